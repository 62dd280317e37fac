"""A game of a score sheet or an app, written as the rows of a log."""

from collections.abc import Iterator

from engine.contract.actions import details_cell
from engine.contract.game import AnyGame
from engine.contract.state import DRAWN, LOST, WON
from engine.replay import Replay
from engine.replay.step import Logged
from logs.formats.reading import check_seats
from logs.formats.scores.played import POINTS, UNFINISHED, Played, Scores, Seat
from logs.formats.sheets.draft import Draft
from logs.formats.tables.table import Table
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.row import Row

_ENDINGS = {DRAWN: {"value": "draw"}, LOST: {"value": "lost"}, UNFINISHED: {}}


def replayed(game: Played, scores: Scores, rules: AnyGame) -> Replay:
    check_seats(len(game.seats), rules)
    draft = Draft(Table("", ""), {})
    _write_rows(game, rules, draft)
    if draft.refusals:
        raise Refused(*draft.refusals)
    rows = draft.rows if scores.draft else [_on_the_score_track(row, rules) for row in draft.rows]
    replay = _up_to_the_ending(rows, rules, scores)
    is_decided = replay.state.over and game.is_by_scores and game.lowest_wins == rules.lowest_wins
    for row in () if is_decided else _end_rows(game, scores.lead):
        replay.add(Logged(row, len(replay.steps) + 1))
    return replay


def _on_the_score_track(row: Row, rules: AnyGame) -> Row:
    """Put an app's one score on the rules' score track, which they may call otherwise."""
    key = rules.tracks[rules.score_track].key if rules.tracks else POINTS
    return (
        row.model_copy(update={"tracks": {key: row.tracks[POINTS]}}) if row.tracks and key != POINTS else row
    )


def _up_to_the_ending(rows: list[Row], rules: AnyGame, scores: Scores) -> Replay:
    """Replay the rows. Under rules that end the game, any later round is kept as notes."""
    replay = Replay.of_rows(rules, rows)
    if not replay.state.over:
        return replay
    last = replay.state.round
    late = next((row for row in rows if row.tracks and (row.round or 0) > last), None)
    if late is None:
        return replay
    kind = f"By {rules.rules.id} the game was over, so later scores are kept as notes"
    scores.remark(kind, f"from row {late.line}")

    def is_late(row: Row) -> bool:
        return (row.round or 0) > last or row.action == rules.notation.final_action

    return Replay.of_rows(rules, [_as_note(row) if is_late(row) else row for row in rows])


def _as_note(row: Row) -> Row:
    when = f"Round {row.round}" if row.round else "At the end"
    said = [
        f"{when}, {row.player}" if row.player else when,
        *([row.action] if row.action in ("join", "leave") else []),
        *(f"{key}: {value}" for key, value in row.tracks.items()),
        row.note,
    ]
    return Row(action="note", note="; ".join(filter(None, said))[:MAX_TEXT], line=row.line)


def _write_rows(game: Played, rules: AnyGame, draft: Draft) -> None:
    """Write a game's rows into the draft, which refuses whatever is too long."""
    is_on_a_pad = not rules.referee.keeps_turns
    for seat in game.seats:
        if not (seat.joins and is_on_a_pad):
            draft.add(seat.line, None, seat.name, "seat", _seat_cells(seat), {}, "")
    _write_rounds(game, draft, may_come_and_go=is_on_a_pad)
    for seat in game.seats:
        if seat.final:
            draft.add(seat.line, None, seat.name, rules.notation.final_action, {}, seat.final, "")
    for note in game.notes:
        for start in range(0, len(note), MAX_TEXT):
            draft.add(game.line, None, "", "note", {}, {}, note[start : start + MAX_TEXT])


def _seat_cells(seat: Seat) -> dict[str, str]:
    cells = {"team": seat.team, "details": details_cell(seat.facts)}
    return {cell: text for cell, text in cells.items() if text}


def _write_rounds(game: Played, draft: Draft, *, may_come_and_go: bool) -> None:
    first_lines = {line.seat.name: line for line in reversed(game.lines) if line.seat}
    last_lines = {line.seat.name: line for line in game.lines if line.seat}
    for line in game.lines:
        if (seat := line.seat) is None:
            draft.add(line.number, None if line.round < 0 else line.round, "", "note", {}, {}, line.text)
            continue
        if may_come_and_go and seat.joins and line is first_lines[seat.name]:
            draft.add(line.number, line.round, seat.name, "join", _seat_cells(seat), {}, "")
        draft.add(line.number, line.round, seat.name, "observe", {}, line.tracks, line.text)
        if may_come_and_go and seat.leaves and line is last_lines[seat.name]:
            draft.add(line.number, line.round, seat.name, "leave", {}, {}, "")


def _end_rows(game: Played, lead: str) -> Iterator[Row]:
    """Yield the rows that end a game. The best winner goes first, as the one whom the scores bear out."""
    if game.outcome not in (WON, DRAWN) or not game.winners:
        yield Row(action="end", cells=_ENDINGS.get(game.outcome, {"value": "finished"}))
        return
    finals, sign = game.finals(lead), 1 if game.lowest_wins else -1
    names = [seat.name for seat in game.winners]
    for name in sorted(names, key=lambda name: (name not in finals, sign * finals.get(name, 0))):
        yield Row(player=name, action="end", cells=_ENDINGS.get(game.outcome, {}))
