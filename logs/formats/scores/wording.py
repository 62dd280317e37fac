"""How a sheet was read, in one sentence, and the other readings that its evidence leaves."""

from engine.words import listing, quote
from logs.formats.scores import columns as roles
from logs.formats.scores import players as where
from logs.formats.scores.layout import GAMES, ROUNDS, Layout
from logs.formats.scores.played import TABLE, Answers, Scores
from logs.formats.scores.totals import PER_ROUND, RUNNING
from logs.formats.scores.vocabulary import says


def uses_of(layout: Layout) -> dict[int, str]:
    def use(column: roles.Column) -> str:
        if column.at in layout.tracks:
            track = layout.tracks[column.at]
            if column.role == roles.ACROSS:
                return f"{track} in a {layout.rows[:-1]}"
            return (
                f"{track} of {column.owner}"
                if layout.players.kind == where.A_COLUMN_EACH
                else f"track: {track}"
            )
        if any(slot.names is column for slot in layout.players.slots):
            return roles.PLAYER
        is_text = column.role in (roles.NUMBER, roles.DETAIL)
        return (roles.NOTE if layout.rows == ROUNDS else roles.DETAIL) if is_text else column.role

    return {column.at: use(column) for column in layout.columns[: len(layout.block.headings)]}


def describe(
    scores: Scores, layout: Layout, asked: Answers, numbers_are_clear: bool, *, has_rules: bool
) -> None:
    kind, headings = (
        layout.players.kind,
        [quote(slot.names.name) for slot in layout.players.slots if slot.names],
    )
    one = layout.rows[:-1]
    if layout.having(roles.ACROSS):
        shape = f"a row for each player and a column for each {one}"
    elif kind == where.IN_A_COLUMN:
        shape = f"a row for each player in each {one}"
    elif kind == where.A_COLUMN_EACH:
        shape = f"a column for each player and a row for each {one}"
    elif headings:
        shape = f"a row for each {one} with its players under {listing(headings[:4])}"
    else:
        shape = f"a row for each {one}" + f" with the numbers under a player called {TABLE}" * (
            layout.rows == ROUNDS and bool(layout.tracks)
        )
    by_scores = [game for game in scores.games if game.is_by_scores]
    end = "lowest" if scores.answers.lowest_wins else "highest"
    said = any(game.winners and not game.is_by_scores for game in scores.games)
    result = ["the winners as the sheet gives them"] * said + [
        f"the {end} score winning{' where it gives none' * said}"
    ] * bool(by_scores)
    scores.how = [shape, *scores.how, *result]
    scores.notices += _doubts(scores, layout, numbers_are_clear)
    if by_scores and not (said or has_rules or asked.lowest_wins is not None):
        hint = next((text for text in (*layout.block.headings, scores.title) if says(text, "low_wins")), "")
        scores.notices.append(
            (
                f"By {quote(hint)}, the lowest score may be the one that wins."
                if hint
                else "Nothing says which score wins."
            )
            + " If the lowest does, use --lowest-wins."
        )


def _doubts(scores: Scores, layout: Layout, numbers_are_clear: bool) -> list[str]:
    doubts, players = [], layout.players
    if not players.is_clear:
        names = (
            [slot.name for slot in players.slots]
            or [*layout.tracks.values()]
            or [c.name for c in layout.columns if c.role == roles.NUMBER]
        )
        now, other = ("players", "tracks") if players.slots else ("things that were counted", "players")
        doubts.append(f"{listing(names[:4])} are read as {now}. If they are {other}, use --columns {other}.")
    if not layout.rows_are_clear:
        other = GAMES if layout.rows == ROUNDS else ROUNDS
        doubts.append(
            f"Nothing says whether these are rounds or whole games. For {other}, use --rows {other}."
        )
    if not numbers_are_clear:
        is_running = scores.answers.scores == RUNNING
        other, flag = ("each round's own points", PER_ROUND) if is_running else ("running totals", RUNNING)
        doubts.append(f"The numbers may also be {other}. If so, use --scores {flag}.")
    if not layout.tracks and layout.rows == ROUNDS:
        doubts.append(
            "No column holds numbers, so the sheet is kept as notes. A sheet of turns needs a column called 'action'."
        )
    if layout.left_out:
        doubts.append(
            f"Left out, as a table of their own beside the games: {listing(quote(c.name) for c in layout.left_out[:10])}."
        )
    others = [
        c for c in layout.columns if c.role == roles.NUMBER and not c.owner and not says(c.heading, "total")
    ]
    if others and players.kind == where.A_COLUMN_EACH:
        names = [quote(column.name) for column in others[:10]]
        doubts.append(f"Not read as players: {listing(names)}. If one is, give the column another name.")
    return doubts
