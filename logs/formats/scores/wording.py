"""How a sheet was read, in one sentence, and the other readings that its evidence leaves."""

from collections.abc import Iterator

from engine.words import listing, quote
from logs.formats.scores.columns import Column, Role, having
from logs.formats.scores.layout import Layout
from logs.formats.scores.played import TABLE, UNKNOWN, Scores
from logs.formats.scores.players import PLAYERS, TRACKS
from logs.formats.scores.rows import GAMES, ROUNDS
from logs.formats.scores.slots import Where
from logs.formats.scores.totals import PER_ROUND, RUNNING, Finding
from logs.formats.scores.vocabulary import names_a_thing, says

FEW = 4  # names, which are enough to show which columns are meant
MOST_NAMED = 10


def uses_of(layout: Layout) -> dict[int, str]:
    return {column.at: _use_of(column, layout) for column in layout.columns[: len(layout.block.headings)]}


def _use_of(column: Column, layout: Layout) -> str:
    if track := layout.tracks.names.get(column.at):
        if column.role is Role.ACROSS:
            return f"{track} in a {_one_row(layout)}"
        return f"{track} of {column.owner}" if layout.where is Where.A_COLUMN_EACH else f"track: {track}"
    if any(slot.names is column for slot in layout.players.slots):
        return Role.PLAYER.value
    if column.role in (Role.NUMBER, Role.DETAIL):
        return Role.NOTE.value if layout.has_rounds else Role.DETAIL.value
    return column.role.value


def _one_row(layout: Layout) -> str:
    return "round" if layout.has_rounds else "game"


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
    one = _one_row(layout)
    if layout.column(Role.ACROSS):
        return f"a row for each player and a column for each {one}"
    if layout.where is Where.IN_A_COLUMN:
        return f"a row for each player in each {one}"
    if layout.where is Where.A_COLUMN_EACH:
        return f"a column for each player and a row for each {one}"
    if names := [slot.names for slot in layout.players.slots if slot.names]:
        return f"a row for each {one} with its players under {_quoted(names[:FEW])}"
    if layout.has_rounds and layout.tracks.names:
        return f"a row for each {one} with the numbers under a player called {TABLE}"
    return f"a row for each {one}"


def _quoted(columns: list[Column]) -> str:
    return listing(quote(column.name) for column in columns[:MOST_NAMED])


def doubts(layout: Layout, numbers: Finding | None) -> Iterator[str]:
    if not layout.players.is_clear:
        yield _doubt_of_the_headings(layout)
    if not layout.rows.is_clear:
        other = GAMES if layout.has_rounds else ROUNDS
        yield f"Nothing says whether these are rounds or whole games. For {other}, use --rows {other}."
    if numbers and not numbers.is_clear:
        is_running = numbers.reading == RUNNING
        other, flag = ("each round's own points", PER_ROUND) if is_running else ("running totals", RUNNING)
        yield f"The numbers may also be {other}. If so, use --scores {flag}."
    if guessed := layout.tracks.guessed:
        how = "are added up to make" if guessed[1:] else "is read as"
        yield f"{_quoted(guessed)} {how} the score. If another column holds it, call that one Score."
    if in_turn := layout.players.unkeyed_scores:
        yield f"{_quoted(in_turn)} are read as the players' scores, in the order of their columns."
    yield from _what_is_left_out(layout)


def _doubt_of_the_headings(layout: Layout) -> str:
    if players := [slot.name for slot in layout.players.slots]:
        return f"{listing(players[:FEW])} are read as players. If they are tracks, use --columns {TRACKS}."
    things = listing(column.name for column in having(layout.columns, Role.NUMBER)[:FEW])
    return f"{things} are read as things that were counted. If they are players, use --columns {PLAYERS}."


def _what_is_left_out(layout: Layout) -> Iterator[str]:
    if layout.side_table:
        yield f"Left out, as a table of their own beside the games: {_quoted(layout.side_table)}."
    others = [c for c in having(layout.columns, Role.NUMBER) if not c.owner and not says(c.heading, "total")]
    if others and layout.where is Where.A_COLUMN_EACH:
        yield f"Not read as players: {_quoted(others)}. If one is, give the column another name."
    parts = [column for column in others if names_a_thing(column.heading)]
    has_a_total = any(column.at in layout.tracks.names for column in having(layout.columns, Role.NUMBER))
    if parts and layout.column(Role.ACROSS) and layout.has_rounds and not has_a_total:
        yield f"Not added to the rounds' scores: {_quoted(parts)}. If they count, add a column called Total."


def what_is_missing(scores: Scores, layout: Layout) -> Iterator[str]:
    if layout.tracks.names:
        return
    if layout.has_rounds:
        yield (
            "No column holds numbers, so the sheet is kept as notes. "
            "A sheet of turns needs a column called 'action'."
        )
    elif all(game.outcome == UNKNOWN and not game.finals(scores.lead) for game in scores.games):
        yield "No scores or winners were found. If a column holds them, call it Score or Winner."


def doubt_of_the_best(layout: Layout, title: str) -> str:
    hint = next((text for text in (*layout.block.headings, title) if says(text, "low_wins")), "")
    reason = f"By {quote(hint)}, the lowest score may be the one that wins."
    return f"{reason if hint else 'Nothing says which score wins.'} If the lowest does, use --lowest-wins."
