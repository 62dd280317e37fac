"""How a sheet was read, in one sentence."""

from collections.abc import Iterator

from engine.words import quote
from logs.formats.scores.columns import Where, named
from logs.formats.scores.games.layout import Layout
from logs.formats.scores.games.totals import Finding
from logs.formats.scores.played import TABLE, Scores
from logs.formats.scores.roles import PER_ROUND, Role
from logs.formats.scores.vocabulary import says

FEW = 4  # columns, which are enough to show which are meant


def how_it_reads(scores: Scores, layout: Layout, numbers: Finding | None) -> Iterator[str]:
    yield _shape(layout)
    if numbers:
        meaning = "that round's points" if numbers.reading == PER_ROUND else "a running total"
        yield f"each number as {meaning} ({numbers.why})" if numbers.why else f"each number as {meaning}"
    is_said = any(game.winners and not game.is_by_scores for game in scores.games)
    if is_said:
        yield "the winners as the sheet gives them"
    if any(game.is_by_scores for game in scores.games):
        best = f"the {'lowest' if scores.answers.lowest_wins else 'highest'} score winning"
        yield f"{best} where it gives none" if is_said else best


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


def doubt_of_the_best(layout: Layout, title: str) -> str:
    texts = (*(column.heading for column in layout.columns), title)
    hint = next((text for text in texts if says(text, "low_wins")), "")
    reason = f"By {quote(hint)}, the lowest score may be the one that wins."
    return f"{reason if hint else 'Nothing says which score wins.'} If the lowest does, use --lowest-wins."
