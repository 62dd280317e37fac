"""Reads a sheet of numbers by round, from a game that Playtrace has never heard of."""

import re
from typing import NamedTuple

from engine.games import score_pad_settings
from engine.rulesets import game_for, resolve
from engine.words import count, fold, quote
from logs.formats.sheets.draft import IGNORED, Draft, cell_at, round_in
from logs.formats.tables.table import column_key
from schema.problems import Refused
from schema.row import Number
from schema.ruleset import Ruleset

TABLE = "Table"
AS_NOTES, AS_DATE = "note", "date"
_TOTALS = ("total", "totals", "subtotal", "sum", "average")  # in place of a player


class Line(NamedTuple):
    number: int
    round: int
    player: str
    tracks: dict[str, Number]
    text: str


def read_tally_sheet(draft: Draft, override: Ruleset | None) -> None:
    round_at, player_at, date_at = draft.column("round"), draft.column("player"), draft.column("date")
    tracks = _number_columns(draft, {round_at, player_at, date_at}, round_at, override)
    if not tracks:
        draft.refuse(
            draft.header_index + 1,
            None,
            "No column holds numbers. A tally sheet needs one, and any other sheet needs an 'action' column.",
        )
        return
    special = {round_at: "round", player_at: "player", date_at: AS_DATE}
    for index, heading in enumerate(draft.headings):
        draft.uses[index] = special.get(index) or (
            f"track: {tracks[index]}" if index in tracks else IGNORED if heading == IGNORED else AS_NOTES
        )
    try:
        draft.rules = override or _score_pad(list(tracks.values()))
    except Refused as refused:
        draft.refuse(draft.header_index + 1, None, refused.reasons)
        return
    lines = sorted(_read_lines(draft, round_at, player_at, tracks), key=lambda line: line.round)
    last = max((line.round for line in lines if line.tracks), default=0)
    players: dict[str, Line] = {}
    for line in lines:
        if line.player and line.round <= last and (line.tracks or line.round):
            players.setdefault(_person(line.player), line)
    for line in players.values():
        draft.add(line.number, None, line.player, "seat", {}, {}, "")
    for line in lines:
        if line.tracks or (_person(line.player) in players and 0 < line.round <= last):
            draft.add(
                line.number,
                line.round,
                players[_person(line.player)].player,
                "observe",
                {},
                line.tracks,
                line.text,
            )
        elif line.text:
            draft.add(
                line.number,
                min(line.round, last),
                "",
                "note",
                {},
                {},
                line.text if line.player in ("", TABLE) else f"{line.player}: {line.text}",
            )
    _read_dates(draft, date_at)
    _report_strays(draft, round_at, tracks)
    if unplayed := sum(line.round > last for line in lines):
        draft.notices.append(
            f"Dropped {count(unplayed, 'row')} at the end with no numbers, as never played. "
            "Any text there is kept as a note."
        )


def _person(name: str) -> str:
    return fold(name).rstrip(".:")


def _number_columns(
    draft: Draft, taken: set[int | None], round_at: int | None, rules: Ruleset | None
) -> dict[int, str]:
    known = (
        {
            fold(name): track.key
            for track in (*game_for(rules).tracks, *game_for(rules).table_tracks)
            for name in (track.label, track.key)
        }
        if rules
        else None
    )
    rows = [(cells, round_in(cell_at(cells, round_at)) == 0) for _, cells in draft.lines()]
    tracks = {}
    for index, heading in enumerate(draft.headings):
        if index in taken or heading == IGNORED or column_key(heading) == AS_NOTES:
            continue
        # Remarks in round 0 are about the set-up, and say nothing of what a column is for.
        filled = [
            (draft.number(index, text) is not None, setup)
            for cells, setup in rows
            if (text := cell_at(cells, index))
        ]
        numbers = sum(is_number for is_number, _ in filled)
        name = heading or f"column {index + 1}"
        if known is not None and fold(name) in known:
            tracks[index] = known[fold(name)]
        elif (
            known is None
            and numbers
            and numbers > sum(not is_number and not setup for is_number, setup in filled)
        ):
            tracks[index] = " ".join(name.split())
    return tracks


def _score_pad(names: list[str]) -> Ruleset:
    slug = "-".join(re.sub(r"\W+", "", name.lower()) for name in names)[:60]
    return resolve(
        {
            "id": f"tally-{slug}",
            "why": "Made from the columns of a tally sheet.",
            **score_pad_settings(names),
        },
        {},
    )


def _read_lines(
    draft: Draft, round_at: int | None, player_at: int | None, tracks: dict[int, str]
) -> list[Line]:
    lines: list[Line] = []
    current, seen = 0, set[str]()
    for number, cells in draft.lines():
        player = TABLE if player_at is None else cell_at(cells, player_at)
        round_text = cell_at(cells, round_at)
        written = round_in(round_text)
        if (round_text and written is None) or _person(player) in _TOTALS:  # not play, so all of it is text
            labels = [round_text, cell_at(cells, player_at), *_remarks(draft, cells, {round_at, player_at})]
            lines.append(Line(number, current, "", {}, "; ".join(filter(None, labels))))
            continue
        numbers = {i: value for i in tracks if (value := draft.number(i, cell_at(cells, i))) is not None}
        if written is None:  # the round goes on until a player comes up again
            written = current + 1 if numbers and (_person(player) in seen or not current) else current
        if written != current:
            current, seen = written, set()
        seen.add(_person(player))
        if numbers and not player:
            draft.refuse(number, "player", "These numbers belong to nobody. Fill in the player.")
            continue
        remarks = _remarks(draft, cells, {round_at, player_at, *numbers})
        lines.append(
            Line(
                number,
                current,
                player,
                {tracks[i]: value for i, value in numbers.items()},
                "; ".join(remarks),
            )
        )
    return lines


def _remarks(draft: Draft, cells: list[str], used: set[int | None]) -> list[str]:
    remarks = []
    for index, text in enumerate(cells):
        if text and index not in used and draft.uses.get(index) not in (IGNORED, AS_DATE):
            heading = cell_at(draft.headings, index)
            remarks.append(f"{heading}: {text}" if heading and column_key(heading) != AS_NOTES else text)
    return remarks


def _read_dates(draft: Draft, date_at: int | None) -> None:
    """The first is the session's. Any other, or one that is unclear, is kept as a note."""
    dates: dict[str, int] = {}
    for number, cells in draft.lines():
        if text := cell_at(cells, date_at):
            dates.setdefault(text, number)
    for position, (text, number) in enumerate(dates.items()):
        if position or not draft.read_date(text):
            draft.add(number, None, "", "note", {}, {}, f"Date: {text}")


def _report_strays(draft: Draft, round_at: int | None, tracks: dict[int, str]) -> None:
    strays = [
        f"{quote(text)} in row {number}"
        for number, cells in draft.lines()
        if round_in(cell_at(cells, round_at)) != 0
        for index in tracks
        if (text := cell_at(cells, index)) and draft.number(index, text) is None
    ]
    if strays:
        draft.notices.append(
            "Kept as notes, since they are not numbers: "
            f"{', '.join(strays[:10])}{' and more' * (len(strays) > 10)}."
        )
