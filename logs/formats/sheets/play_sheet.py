"""The reader of a sheet that has a row for each thing that happened."""

from collections.abc import Iterable

from engine.contract.actions import NEW_ACTION, NEW_TRACK, SEAT_CELLS, SWITCH, details_in
from engine.contract.game import AnyGame
from engine.language.run.answers import JOINERS
from engine.rulesets import Catalog, game_for, look_up, resolve
from engine.rulesets.toml_text import parse_toml
from engine.words import did_you_mean, fold, listing, quote, to_number
from logs.formats.sheets.draft import IGNORED, Draft, cell_at, round_in
from logs.formats.tables.delimited import swallowed_rows
from logs.formats.tables.table import first_few
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.row import Number, Row
from schema.ruleset import Ruleset
from schema.session import MAX_MINUTES, kept_facts

ROW_COLUMNS = ("round", "player", "action", "note")
SESSION_COLUMNS = ("title", "date", "goal", "simulated", "ruleset")
LATER_COLUMNS = {"minutes": "session minutes", "facts": "session details"}  # spelt so as to be no track's
TRACK_PREFIX = "track:"  # for a track whose name is also a column's
CELL_PREFIX = "cell:"
_SEATING = ("seat", "join")
# What people write in a cell to say that it is empty.
_NOT_RECORDED = frozenset(
    {"-", "--", "–", "—", "n/a", "N/A", "NA", "#N/A", "null", "NULL", "None", "NaN", "nan"}
)


def cell_columns(game: AnyGame, *, switches: bool = False) -> dict[str, str]:
    """Return each cell's heading. A track keeps its column from a cell that Playtrace gained later.

    A session that `switches` to other rules may need any cell that a rule can ask for.
    """
    tracks = {fold(track_heading(game, track.key)) for track in (*game.tracks, *game.table_tracks)}
    cells = [cell for action in game.notation.all_actions.values() for cell in action.cells]
    if switches:
        cells += JOINERS
    return {cell: f"{CELL_PREFIX} {cell}" if fold(cell) in tracks else cell for cell in cells}


def track_heading(game: AnyGame, key: str) -> str:
    """Return a track's heading. A name that Playtrace took after the first release stays the track's."""
    first = {
        cell for action in game.notation.all_actions.values() if action.since == 1 for cell in action.cells
    }
    taken = {*ROW_COLUMNS, *SESSION_COLUMNS, *(first - _seat_cells(game))}
    return f"{TRACK_PREFIX} {key}" if fold(key) in map(fold, taken) else key


def _seat_cells(game: AnyGame) -> set[str]:
    """Return the cells that tell of a seat, unless the game's own actions have them too."""
    return SEAT_CELLS.keys() - {cell for action in game.notation.actions.values() for cell in action.cells}


def known_columns(game: AnyGame) -> list[str]:
    return [
        *ROW_COLUMNS,
        *cell_columns(game).values(),
        *(track_heading(game, track.key) for track in (*game.tracks, *game.table_tracks)),
        *SESSION_COLUMNS,
        *LATER_COLUMNS.values(),
    ]


def read_play_sheet(draft: Draft, catalog: Catalog, override: Ruleset | None) -> None:
    action_at = draft.column("action")
    lines = list(draft.lines())
    actions = [fold(cell_at(cells, action_at)) for _, cells in lines]
    rules_lines = [line for line, action in zip(lines, actions, strict=True) if action == "rules"]
    draft.rules = override or _named_rules(draft, catalog, rules_lines)
    if draft.rules is None:
        return
    game = game_for(draft.rules)
    tracks = _find_tracks(draft, game)
    switches = not {fold(SWITCH), fold(NEW_ACTION), fold(NEW_TRACK)}.isdisjoint(actions)
    at = _find_columns(draft, game, tracks, switches=switches)
    if switches:  # later rules may have tracks and cells that the first ones lack
        taken = {*at.values(), *tracks}
        tracks |= _prefixed_columns(draft, TRACK_PREFIX, taken)
        at |= {name: index for index, name in _prefixed_columns(draft, CELL_PREFIX, taken).items()}
    seats = [cells for (_, cells), action in zip(lines, actions, strict=True) if action in _SEATING]
    for name in _seat_cells(game) & at.keys():
        if not any(cell_at(cells, at[name]) for cells in seats):  # the table's own column, by that name
            del at[name]
    _describe_columns(draft, game, at, tracks)
    _read_details(draft, at, lines)
    seated = {cell_at(cells, at.get("player")) for cells in seats}
    _read_rows(draft, game, at, tracks, seated)
    draft.refusals += swallowed_rows(draft.table, len(draft.headings), action_at, game.notation.all_actions)
    draft.rows = _with_rounds_filled_down(draft.rows, game)
    if not seated:
        draft.unseated = list({fold(row.player): row.player for row in draft.rows if row.player}.values())


def _find_columns(draft: Draft, game: AnyGame, tracks: dict[int, str], *, switches: bool) -> dict[str, int]:
    headings = {name: name for name in (*ROW_COLUMNS, *SESSION_COLUMNS)} | LATER_COLUMNS
    return {
        name: index
        for name, heading in (headings | cell_columns(game, switches=switches)).items()
        if (index := draft.column(fold(heading))) is not None and index not in tracks
    }


def _prefixed_columns(draft: Draft, prefix: str, taken: set[int]) -> dict[int, str]:
    return {
        index: heading[len(prefix) :].strip()
        for index, heading in enumerate(draft.headings)
        if index not in taken and heading.lower().startswith(prefix)
    }


def _read_rows(
    draft: Draft, game: AnyGame, at: dict[str, int], tracks: dict[int, str], seated: set[str]
) -> None:
    names = {index: name for name, index in at.items() if name not in (*SESSION_COLUMNS, *LATER_COLUMNS)}
    blanks, worded = _NOT_RECORDED - seated, ("note", "action", *game.notation.word_cells)
    of_a_seat, said_of_seats, strays = sorted(_seat_cells(game) & at.keys()), set[str](), []
    carried: int | None = None  # a round that had a row to itself
    for line, cells in draft.lines():
        said, seen = _read_cells(draft, line, cells, names, tracks, blanks, worded)
        if fold(said.get("action", "")) == SWITCH and "value" in said:  # a long ruleset runs on
            said["value"] += "".join(cell_at(cells, index) for index in _ruleset_columns(draft))
        for name in filter(said.__contains__, of_a_seat):
            if fold(said.get("action", "")) in _SEATING:
                said_of_seats.add(said[name])
            elif (text := said.pop(name)) not in said_of_seats:  # a table may repeat a team on every row
                strays.append(f"{quote(text)} in row {line}")
        carried = _add_row(draft, game, line, said, seen, carried)
    if strays:
        draft.notices.append(f"Left out, since only a seat has a team or details: {first_few(strays)}.")


def _read_cells(
    draft: Draft,
    line: int,
    cells: list[str],
    names: dict[int, str],
    tracks: dict[int, str],
    blanks: frozenset[str],
    worded: tuple[str, ...],
) -> tuple[dict[str, str], dict[str, Number]]:
    said: dict[str, str] = {}
    seen: dict[str, Number] = {}
    for index, text in enumerate(cells):
        if not text or (text in blanks and names.get(index) not in worded):
            continue
        if index in names:
            is_dash = text == "—" and names[index] not in ROW_COLUMNS  # as a word processor types it
            said[names[index]] = "-" if is_dash and text in blanks else text
        elif index >= len(draft.headings):  # a comma in a note that nobody quoted
            said["note"] = f"{said['note']}, {text}" if "note" in said else text
        elif index in tracks and (number := draft.number(index, text)) is not None:
            seen[tracks[index]] = number
        elif index in tracks and text != "?":
            draft.refuse(line, tracks[index], f"{quote(text)} is not a number. Write one, or leave it blank.")
    return said, seen


def _add_row(
    draft: Draft, game: AnyGame, line: int, said: dict[str, str], seen: dict[str, Number], carried: int | None
) -> int | None:
    """Add a sheet's row to the draft, or return its round if it held nothing else."""
    round_text, player, action, note = [said.pop(name, "") for name in ROW_COLUMNS]
    round_number = round_in(round_text) if round_text else carried
    if round_text and round_number is None:
        draft.refuse(
            line, "round", f"{quote(round_text)} is not a round. Write a whole number, or leave it blank."
        )
    if action in _NOT_RECORDED and action not in game.notation.actions:
        action = ""
    if fold(action) == "rules":
        action, said, round_number = "", {}, None
    if not action and (said or (player and not seen and not note)):
        draft.refuse(
            line,
            "action",
            f"The row doesn't say what happened. Write {listing([*game.notation.actions][:8], 'or')}.",
        )
    elif action or seen or note:
        draft.add(line, round_number, player, action or ("observe" if seen else "note"), said, seen, note)
        return None
    return round_number


def _named_rules(draft: Draft, catalog: Catalog, rules_lines: list[tuple[int, list[str]]]) -> Ruleset | None:
    if not rules_lines:
        draft.refuse(
            None,
            None,
            "The sheet doesn't say which rules were played. Add a row with the action 'rules' and a "
            "ruleset's id as its value, or choose the rules as you import it.",
        )
        return None
    value_at = draft.column("value")
    line, cells = rules_lines[0]
    for other_line, other in rules_lines[1:]:
        if fold(cell_at(other, value_at)) != fold(cell_at(cells, value_at)):
            draft.refuse(
                other_line,
                "value",
                f"Row {line} names other rules. A sheet holds one session: give each its own file or tab.",
            )
    try:
        if embedded := "".join(cell_at(cells, index) for index in _ruleset_columns(draft)):
            return resolve(parse_toml(embedded), {})
        if not (name := cell_at(cells, value_at)):
            raise Refused("The rules row names no ruleset. Put its id in a column called 'value'.")
        return look_up(name, catalog)
    except Refused as refused:
        draft.refuse(line, "ruleset" if embedded else "value", refused.reasons)
        return None


def ruleset_column(number: int) -> str:
    """Return the heading of one of the ruleset's columns. A long ruleset runs on into several."""
    return "ruleset" if number == 1 else f"ruleset (part {number})"


def _ruleset_columns(draft: Draft) -> list[int]:
    found: list[int] = []
    while (index := draft.column(fold(ruleset_column(len(found) + 1)))) is not None:
        found.append(index)
    return found


def _find_tracks(draft: Draft, game: AnyGame) -> dict[int, str]:
    found = {}
    headings = [fold(heading) for heading in draft.headings]
    for track in (*game.tracks, *game.table_tracks):
        for spelling in (
            f"{TRACK_PREFIX} {track.key}",
            *(track_heading(game, n) for n in (track.key, track.label)),
        ):
            if fold(spelling) in headings:
                index = draft.column(fold(spelling))
                found[headings.index(fold(spelling)) if index is None else index] = track.key
                break
    return found


def _describe_columns(draft: Draft, game: AnyGame, at: dict[str, int], tracks: dict[int, str]) -> None:
    draft.uses = {index: name for name, index in at.items()} | {
        index: track_heading(game, key) for index, key in tracks.items()
    }
    draft.uses |= dict.fromkeys(_ruleset_columns(draft), "ruleset")
    for index, heading in enumerate(draft.headings):
        if index not in draft.uses:
            draft.uses[index] = IGNORED
            if heading != IGNORED and any(cell_at(cells, index) for _, cells in draft.lines()):
                hint = did_you_mean(heading, known_columns(game))
                draft.notices.append(f"The column {quote(heading)} is left out. {hint}".strip())


def _read_details(draft: Draft, at: dict[str, int], lines: Iterable[tuple[int, list[str]]]) -> None:
    first = {
        name: next(filter(None, (cell_at(cells, at[name]) for _, cells in lines)), "")
        for name in (*SESSION_COLUMNS, *LATER_COLUMNS)
        if name in at
    }
    draft.title = first.get("title") or draft.title
    draft.goal = first.get("goal", "")[:MAX_TEXT]
    if text := first.get("minutes"):
        _read_minutes(draft, text)
    draft.facts = kept_facts(details_in(first.get("facts", "")))
    draft.simulated = fold(first.get("simulated", "")) in ("yes", "true", "1", "x")
    if (date := first.get("date")) and not draft.read_date(date):
        draft.add(draft.header_index + 1, None, "", "note", {}, {}, f"Date: {date}")


def _read_minutes(draft: Draft, text: str) -> None:
    if (minutes := to_number(text)) and 1 <= minutes <= MAX_MINUTES:
        draft.minutes = round(minutes)
    else:
        draft.notices.append(f"The length {quote(text)} is left out. Write it as a number of minutes.")


def _with_rounds_filled_down(rows: list[Row], game: AnyGame) -> list[Row]:
    """Fill rounds down the rows, where each is written just once, on its first row."""
    written = [row.round for row in rows if row.round]
    if len(written) < 2 or written != list(range(1, len(written) + 1)):
        return rows
    filled, current = [], None
    for row in rows:
        current = row.round or current
        # The last round's rows may run on into further ones, so the turn order decides there.
        known = (
            current is not None
            and current < written[-1]
            and game.notation.action_called(row.action) in game.notation.actions
        )
        filled.append(row.model_copy(update={"round": current}) if known and row.round is None else row)
    return filled
