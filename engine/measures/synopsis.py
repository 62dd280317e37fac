"""A session in a few plain sentences."""

from itertools import accumulate, groupby
from operator import or_

from engine.contract.figures import BY_STALENESS
from engine.contract.state import LOST, NOBODY, UNTOLD, WON
from engine.measures.course import notes_of
from engine.measures.metrics import Measures, amount, has_leaders
from engine.measures.tracks import piled_up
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
        how = "" if state.won_by == VERDICT and not replay.game.referee.keeps_turns else f" by {state.won_by}"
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
    sentences = [result_in_words(replay)]
    if not measures.rounds:
        return sentences
    if changed := sorted({change.round for change in replay.changes}):
        when = f"{'rounds' if len(changed) > 1 else 'round'} {listing(changed)}"
        sentences.append(f"The rules changed in {when}, so this session counts for no version's means.")
    by_staleness = replay.game.figures.headline == BY_STALENESS
    sentences += (
        _how_it_went_stale(replay, measures) if by_staleness else _how_it_was_settled(replay, measures)
    )
    for resource, piles in piled_up(replay).items():
        left = listing(f"{name} with {amount(pile)}" for name, pile in piles.items())
        sentences.append(f"{resource} piled up unspent, leaving {left}.")
    sentences += _unsure_numbers(replay, are_taken=by_staleness)
    if dragging := sorted({note.round for note in notes_of(replay) if note.tag == "dragging"}):
        rounds = "rounds" if len(dragging) > 1 else "round"
        sentences.append(f"The table said that it dragged in {rounds} {listing(dragging)}.")
    return sentences


def _how_it_was_settled(replay: Replay, measures: Measures) -> list[str]:
    game, figures, rounds, sentences = replay.game, measures.figures, len(measures.rounds), []
    has_led = measures.rounds[-1].leader == replay.state.winner and has_leaders(game) and replay.players[1:]
    if has_led and (share := figures["settled_share"]) is not None:
        since = rounds - round(share * rounds)
        when = "only in the last round" if since == rounds else f"for good in round {since} of {rounds}"
        behind = f", after trailing by {amount(comeback)}" if (comeback := figures["comeback"]) else ""
        led = "led after every round" if since == 1 else f"took the lead {when}{behind}"
        sentences.append(f"{replay.winner} {led}.")
    if (freeze := figures["longest_freeze"]) and freeze > 1:
        whose = "The lead track stood still" if game.figures.table_lead else "Nobody's score moved"
        sentences.append(f"{whose} for {freeze} rounds in a row.")
    if measures.late_round and (replay.late_mark or not game.figures.late_is_last_third):
        sentences.append(f"The late game began in round {measures.late_round}.")
    return sentences


def _how_it_went_stale(replay: Replay, measures: Measures) -> list[str]:
    game, sentences = replay.game, []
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
    return sentences + game.figures.late_remarks(measures.late)


def _staleness(replay: Replay, measures: Measures) -> str:
    stale, rounds = sum(measures.stale), len(measures.rounds)
    if replay.state.over:
        return f"It had {count(stale, 'stale round')} in {rounds}." if stale else "No round was stale."
    if stale:
        return f"It had {count(stale, 'stale round')} in the {rounds} that the log covers."
    return f"The log can't say whether the game went stale: up to round {rounds}, where it stops, it had not."


def _unsure_numbers(replay: Replay, *, are_taken: bool) -> list[str]:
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
    taken = ", and the stale rounds take the numbers as they stand" if are_taken else ""
    when = f"in {count(len(rounds), 'round')}, first in round {rounds[0]}"
    return [f"The log leaves {listing(names)} unsure {when}{taken}."]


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
