"""A session in a few plain sentences, and the time that its rounds took."""

from itertools import accumulate, groupby
from operator import or_

from engine.contract.state import LOST, NOBODY, UNTOLD, WON
from engine.measures.metrics import Measures
from engine.replay import Replay
from engine.replay.step import Note
from engine.replay.verdicts import VERDICT
from engine.words import count, listing


def result_in_words(replay: Replay) -> str:
    state, rounds = replay.state, replay.state.round
    when = f" in round {rounds}" if rounds else ""
    if (result := state.outcome) == WON:
        teams = {replay.teams[seat] for seat in state.winners}
        team = f" ({teams.pop()})" if len(teams) == 1 and all(teams) else ""
        how = "" if state.won_by == VERDICT and replay.game.referee.takes_newcomers else f" by {state.won_by}"
        return f"{listing(replay.winners)}{team} won{when}{how}."
    if result == LOST:
        return f"Everybody lost{when}."
    if result:
        level = f" {listing(replay.winners)} tied." if 1 < len(replay.winners) < len(replay.players) else ""
        return f"The game ended in a draw{when}.{level}"
    if state.over:
        why = "was not recorded" if state.won_by == UNTOLD else "rests on something that nobody saw"
        return f"The game ended{when}. Who won {why}."
    if replay.has_only_notes and replay.notes:
        return "Notes on an evening, with no turns and no result."
    if replay.has_only_a_result:
        return "The session ended unfinished."
    if rounds == 0:
        return "No turn has been recorded yet."
    return (
        f"The session ended unfinished after {count(rounds, 'round')}."
        if replay.ended
        else f"The log reaches round {rounds}, with no winner so far."
    )


def synopsis(replay: Replay, measures: Measures) -> list[str]:
    game, sentences = replay.game, [result_in_words(replay)]
    if not measures.rounds:
        return sentences
    if measures.late_round is None:
        sentences.append(
            "It was over before any late game." if replay.state.over else "Its late game was not recorded."
        )
    elif game.figures.late_words and not replay.late_mark:
        sentences.append(f"{game.figures.late_words} in round {measures.late_round - 1}.")
    else:
        sentences.append(f"The late game began in round {measures.late_round}.")
    first, last = max(
        spans(_droughts(measures)),
        key=lambda s: (s[1] - s[0], s[0]),
        default=(0, 0),
    )
    if last - first >= 2:
        sentences.append(
            f"{game.figures.drought_words} for {last - first + 1} rounds, from round {first} to {last}."
        )
    sentences.append(_staleness(replay, measures))
    sentences += game.figures.late_remarks(measures.late)
    sentences += _unsure_numbers(replay)
    if dragging := sorted({note.round for note in replay.notes if note.tag == "dragging"}):
        rounds = "rounds" if len(dragging) > 1 else "round"
        sentences.append(f"The table said that it dragged in {rounds} {listing(dragging)}.")
    return sentences


def _staleness(replay: Replay, measures: Measures) -> str:
    stale, rounds = sum(measures.stale), len(measures.rounds)
    if replay.state.over:
        return f"It had {count(stale, 'stale round')} in {rounds}." if stale else "No round was stale."
    if stale:
        return f"It had {count(stale, 'stale round')} in the {rounds} that the log covers."
    return f"The log can't say whether the game went stale: up to round {rounds}, where it stops, it had not."


def _unsure_numbers(replay: Replay) -> list[str]:
    """Return a sentence on the numbers that were unsure as a round ended, if any were."""
    game, ends = replay.game, [replay.steps[end] for end in replay.round_ends()[1:]]
    rounds = [number for number, step in enumerate(ends, 1) if step.unsure]
    if not rounds:
        return []
    names = dict.fromkeys(
        (game.table_tracks if seat == NOBODY else game.tracks)[track].label.lower()
        for step in ends
        for seat, track in step.unsure
    )
    return [
        f"The log leaves {listing(names)} unsure in {count(len(rounds), 'round')}, "
        f"first in round {rounds[0]}, and the figures take the numbers as they stand."
    ]


def closing_notes(replay: Replay) -> list[Note]:
    """Return what was written down after the last turn of a session that has ended, such as a verdict."""
    if not (replay.state.over or replay.ended):
        return []
    last_turn = max((index for index, step in enumerate(replay.steps) if step.is_play), default=0)
    return [note for note in replay.notes if note.step > last_turn and not note.tag]


def _droughts(measures: Measures) -> list[bool]:
    """Flag the rounds with no milestone. The wait for the first one is the opening, and is not flagged."""
    begun = accumulate((tally.milestone for tally in measures.rounds), or_)
    return [
        after_first and not tally.milestone for after_first, tally in zip(begun, measures.rounds, strict=True)
    ]


def spans(flags: list[bool]) -> list[tuple[int, int]]:
    """Return the first and last round of each run of flagged rounds."""
    runs = (
        [number for number, _ in run]
        for flag, run in groupby(enumerate(flags, 1), lambda pair: pair[1])
        if flag
    )
    return [(run[0], run[-1]) for run in runs]
