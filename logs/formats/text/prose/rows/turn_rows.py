"""A turn as rows."""

from itertools import takewhile

from logs.formats.text.prose.meaning.happenings import HIGHEST_FACE, Count, Deed, Fight, Happening, Verdict
from logs.formats.text.prose.rows.count_rows import write_count
from logs.formats.text.prose.rows.fight_rows import write_fight
from logs.formats.text.prose.rows.row_writer import RowWriter
from logs.formats.text.prose.rows.turns import Turn


def write_turn(writer: RowWriter, turn: Turn) -> None:
    idiom, (happenings, early) = writer.idiom, _with_a_first_row(writer, turn)
    for at, each in enumerate(happenings):
        if isinstance(each, Fight):
            write_fight(writer, each)
        elif isinstance(each, Count):
            write_count(writer, each, happenings[:at], is_early=each in early)
        elif isinstance(each, Verdict):
            writer.write(each.sentence, "end", each.seat)
        elif isinstance(each, Deed):
            is_needless = each.action == idiom.retreat and writer.replay.state.out[each.seat]
            if not is_needless and not _is_replaced(writer, each, happenings[at + 1 :]):
                _deed(writer, each, happenings, early)


def _is_replaced(writer: RowWriter, deed: Deed, later: list[Happening]) -> bool:
    """A stay before a move of the same turn only says where the turn began."""
    moves = (
        isinstance(each, Fight) or (isinstance(each, Deed) and each.action == writer.idiom.move)
        for each in later
        if each.seat == deed.seat
    )
    return deed.action == writer.idiom.stay and any(moves)


def _with_a_first_row(writer: RowWriter, turn: Turn) -> tuple[list[Happening], list[Count]]:
    """Gains come as a turn begins or a move ends, so they follow that row. Gives those that it moved."""
    idiom, happenings = writer.idiom, turn.happenings
    own = [each for each in happenings if each.seat == turn.seat]
    is_told = [
        isinstance(each, Fight) or (isinstance(each, Deed) and each.action in (idiom.move, idiom.stay))
        for each in own
    ]
    if not idiom.stay or not own:
        return happenings, []
    if True not in is_told:
        counts = [
            each
            for each in own
            if isinstance(each, Count) and each.value != 0 and (each.is_change or not writer.is_live)
        ]
        return [*(Deed(turn.seat, each.sentence, idiom.stay) for each in counts[:1]), *happenings], []
    firsts = [each for each, told in zip(own, is_told, strict=True) if told]
    first = next(
        (each for each in firsts if not (isinstance(each, Deed) and each.action == idiom.stay)), firsts[0]
    )
    at = happenings.index(first)
    early = [
        each
        for each in takewhile(lambda each: not _is_spending(writer, each), happenings[:at])
        if isinstance(each, Count) and each.seat == turn.seat and _comes_with_the_turn(writer, each)
    ]
    if isinstance(first, Fight):  # its damage would hide them
        early_rows: list[Happening] = [
            *(Deed(turn.seat, each.sentence, idiom.move) for each in early[:1]),
            *early,
        ]
        return [
            *(each for each in happenings[:at] if each not in early),
            *early_rows,
            *happenings[at:],
        ], early
    return [
        *(each for each in happenings[: at + 1] if each not in early),
        *early,
        *happenings[at + 1 :],
    ], early


def _is_spending(writer: RowWriter, happening: Happening) -> bool:
    return isinstance(happening, Deed) and happening.action in (writer.idiom.heal, writer.idiom.play)


def _comes_with_the_turn(writer: RowWriter, count: Count) -> bool:
    return count.is_change or (
        count.track in writer.keys and count.value != writer.value(count.seat, count.track)
    )


def _deed(writer: RowWriter, deed: Deed, turn: list[Happening], early: list[Count]) -> None:
    idiom, cells = writer.idiom, dict(deed.cells)
    if deed.action in (idiom.move, idiom.stay) and "to" not in cells:
        cells["to"] = _station_implied(writer, deed, turn, early)
    if deed.action == idiom.move and not all(
        0 < int(face) <= HIGHEST_FACE for face in cells.get("roll", "1").split("+")
    ):
        deed.sentence.doubt(f"A die can't show {cells.pop('roll')}, so the roll is left out.")
    writer.write(deed.sentence, deed.action, deed.seat, cells)


def _station_implied(writer: RowWriter, deed: Deed, turn: list[Happening], early: list[Count]) -> str:
    """Whoever gains what a station pays, by no other means, is on one."""
    idiom, game = writer.idiom, writer.replay.game
    has_means = any(
        isinstance(each, Fight) or (isinstance(each, Deed) and each.action in (idiom.heal, idiom.play))
        for each in turn
    )
    gains = [
        each
        for each in turn
        if isinstance(each, Count)
        and each.seat == deed.seat
        and each.is_change
        and each.track in idiom.stations
        and each.value in (None, 1)
    ]
    totals = (
        each for each in turn if isinstance(each, Count) and each.seat == deed.seat and not each.is_change
    )
    has_means |= any(
        each.track == idiom.life and (each.value or 0) > writer.value(each.seat, idiom.life) + 1
        for each in totals
    )
    is_placed = deed.action == idiom.stay and game.scene(writer.replay.state).tokens[deed.seat] is not None
    is_leaving = deed.action == idiom.move and gains[:1] and gains[0] in early
    return idiom.stations[gains[0].track] if gains and not (has_means or is_placed or is_leaving) else ""
