"""The step that makes the games, settles what their numbers are and which score wins, and says how."""

from collections.abc import Iterator, Sequence

from engine.words import quote
from logs.formats.questions import Answers, either
from logs.formats.scores.blocks import Block
from logs.formats.scores.columns import Where, named
from logs.formats.scores.games.layout import Layout
from logs.formats.scores.games.making import make_games
from logs.formats.scores.games.presence import find_comings_and_goings
from logs.formats.scores.games.seating import settle_turn_order
from logs.formats.scores.games.totals import add_up
from logs.formats.scores.games.winners import decide
from logs.formats.scores.played import TABLE, Scores
from logs.formats.scores.proposal.running import BY_THE_LAST, Finding, reading_of
from logs.formats.scores.roles import PER_ROUND, RUNNING, Role
from logs.formats.scores.vocabulary import says

FEW = 4  # columns, which are enough to show which are meant
_NUMBERS_ARE = {RUNNING: "running totals", PER_ROUND: "each round's own points"}


def play_out(scores: Scores, blocks: Sequence[tuple[Block, Layout]], answers: Answers) -> None:
    _, layout = blocks[0]
    counted = {column: track for _, each in blocks for column, track in each.tracks.items()}
    scores.lead, scores.tracks = layout.lead, [*dict.fromkeys(counted.values() or [layout.lead])]
    make_games(scores, blocks, answers)
    scores.notices += filter(None, dict.fromkeys(column.numbers.doubt for column in counted))
    scores.how = [_shape(layout)]
    if any(game.rounds for game in scores.games):
        _settle_the_numbers(scores, layout, answers.scores)
    if not decide(scores.games, scores.lead, answers.lowest_wins):
        texts = (*(column.heading for column in layout.columns), scores.title)
        hints = (
            f"By {quote(t)}, the lowest score may be the one that wins." for t in texts if says(t, "low_wins")
        )
        reason = next(hints, "Nothing says which score wins.")
        scores.notices.append(f"{reason} If the lowest does, use --lowest-wins.")
    if any(game.finals(scores.lead) for game in scores.games):
        scores.answers = scores.answers._replace(lowest_wins=all(game.lowest_wins for game in scores.games))
    if not scores.is_tally:
        settle_turn_order(scores.games, scores.lead, may_be_sorted=layout.where is not Where.A_COLUMN_EACH)
    scores.how += _how_they_were_won(scores)


def _settle_the_numbers(scores: Scores, layout: Layout, wanted: str | None) -> None:
    games, lead = scores.games, scores.lead
    found = (
        Finding(wanted)
        if wanted
        else reading_of(games, lead, layout.lead_heading, leans_to_running=scores.is_tally)
    )
    summed = [lead] if found.reading == PER_ROUND else []
    for track in (track for track in scores.tracks if track != lead and wanted != RUNNING):
        its = reading_of(games, track, "", leans_to_running=True)
        is_told = wanted == PER_ROUND and layout.has_one_player_a_row and its != BY_THE_LAST
        if is_told or (its.reading == PER_ROUND and its.is_clear):
            summed.append(track)
    for game in games:
        if not scores.is_tally:
            find_comings_and_goings(game, scores)
        add_up(game, summed, scores)
    scores.answers = scores.answers._replace(scores=found.reading)
    meaning = "that round's points" if found.reading == PER_ROUND else "a running total"
    scores.how.append(f"each number as {meaning} ({found.why})" if found.why else f"each number as {meaning}")
    other = PER_ROUND if found.reading == RUNNING else RUNNING
    if found.is_a_guess:
        choices = {_NUMBERS_ARE[each].capitalize(): Answers(scores=each) for each in (found.reading, other)}
        scores.doubts.append(
            either("The numbers may be running totals, or each round's own points.", choices)
        )
    elif not found.is_clear:
        scores.notices.append(f"The numbers may also be {_NUMBERS_ARE[other]}. If so, use --scores {other}.")


def _shape(layout: Layout) -> str:
    one = "round" if layout.has_rounds else "game"
    if layout.column(Role.ACROSS):
        return f"a row for each player and a column for each {one}"
    if layout.where is Where.IN_A_COLUMN:
        return f"a row for each player in each {one}"
    if layout.where is Where.A_COLUMN_EACH:
        return f"a column for each player and a row for each {one}"
    if layout.names:
        return f"a row for each {one} with its players under {named(layout.names[:FEW])}"
    if layout.has_rounds and layout.tracks:
        return f"a row for each {one} with the numbers under a player called {TABLE}"
    return f"a row for each {one}"


def _how_they_were_won(scores: Scores) -> Iterator[str]:
    is_said = any(game.winners and not game.is_by_scores for game in scores.games)
    if is_said:
        yield "the winners as the sheet gives them"
    if any(game.is_by_scores for game in scores.games):
        best = f"the {'lowest' if scores.answers.lowest_wins else 'highest'} score winning"
        yield f"{best} where it gives none" if is_said else best
