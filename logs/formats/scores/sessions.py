"""A game from a score sheet as a session: its rules, its rows and what makes it the same game next month."""

import hashlib
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from engine.actions import details_cell
from engine.game import AnyGame
from engine.games import score_pad_settings
from engine.rulesets import bundled, resolve
from engine.state import DRAWN, LOST, WON
from engine.words import fold
from logs.formats.scores.played import UNFINISHED, Played, Seat
from logs.formats.scores.values import dates_in
from logs.formats.scores.vocabulary import person, plain
from logs.formats.sheets.draft import Draft
from schema.limits import MAX_NAME, MAX_TEXT
from schema.ruleset import Ruleset


@lru_cache(maxsize=2048)
def pad_for(tracks: tuple[str, ...], lead: str, lowest_wins: bool, name: str) -> Ruleset:
    """Without a name, sheets with the same columns are of one game."""
    slug = "-".join(re.sub(r"\W+", "", track.lower()) for track in tracks)[:60]
    settings: dict[str, Any] = {
        "id": f"tally-{slug}",
        "why": "Made from the columns of a tally sheet.",
        **score_pad_settings([*tracks]),
    }
    if name:
        own = "-".join(re.findall(r"\w+", plain(name)))[:100] or "game"
        settings |= {
            "id": f"{own}-scores" if own in bundled() else own,
            "title": name[:200],
            "why": f"The scores of {name[:200]}.",
        }
    if lowest_wins:
        settings |= {"high_is_good": False} | ({} if name else {"id": f"tally-{slug}-lowest"})
    rules = resolve(settings, {})
    is_lead = fold(rules.settings()["tracks"][getattr(rules, "lead", 0)]["name"]) == fold(lead)
    return rules if is_lead else resolve(settings | {"lead_track": lead}, {})


def write_rows(game: Played, rules: AnyGame, draft: Draft) -> None:
    """Into the draft, which refuses whatever is too long."""
    first, may_join = game.line, rules.takes_newcomers

    def seat_cells(seat: Seat) -> dict[str, str]:
        cells = {"team": seat.team[:MAX_NAME], "details": details_cell(seat.facts)}
        return {cell: text for cell, text in cells.items() if text}

    for seat in game.seats:
        if not (seat.joins and may_join):
            draft.add(seat.line, None, seat.name, "seat", seat_cells(seat), {}, "")
    joined = set[str]()
    last_lines = {line.seat.name: line for line in game.lines if line.seat}
    for line in game.lines:
        if (own := line.seat) is None:
            draft.add(line.number, None if line.round < 0 else line.round, "", "note", {}, {}, line.text)
            continue
        if own.joins and may_join and own.name not in joined:
            joined.add(own.name)
            draft.add(line.number, line.round, own.name, "join", seat_cells(own), {}, "")
        draft.add(line.number, line.round, own.name, "observe", {}, line.tracks, line.text)
        if own.leaves and may_join and last_lines[own.name] is line:
            draft.add(line.number, line.round, own.name, "leave", {}, {}, "")
    for seat in game.seats:
        if seat.final:
            draft.add(seat.line, None, seat.name, rules.final_action, {}, seat.final, "")
    for note in game.notes:
        draft.add(first, None, "", "note", {}, {}, note[:MAX_TEXT])


def endings(game: Played, lead: str) -> Iterator[tuple[str, dict[str, str]]]:
    """The player and the cells of each `end` row. The best winner goes first, as the one that scores can bear out."""
    finals = game.finals(lead)
    sign = 1 if game.lowest_wins else -1
    if game.outcome in (WON, DRAWN) and game.winners:
        for seat in sorted(
            game.winners, key=lambda seat: (seat.name not in finals, sign * finals.get(seat.name, 0))
        ):
            yield seat.name, {"value": "draw"} if game.outcome == DRAWN else {}
    else:
        word = {DRAWN: "draw", LOST: "lost", UNFINISHED: ""}.get(game.outcome, "finished")
        yield "", {"value": word} if word else {}


def identity_of(game: Played, name: str) -> str:
    """Equal for one game however its file was saved, laid out or named. A spreadsheet may swap day and month."""
    if game.source_id:
        return game.source_id
    date = game.date or next(filter(None, dates_in(game.unclear_date)), None)
    day = (date.year, *sorted((date.month, date.day))) if date else game.unclear_date
    said = (
        person(name),
        day,
        game.minutes,
        sorted((person(seat.name), sorted(seat.final.values())) for seat in game.seats),
        sorted(
            (line.round, person(line.seat.name), sorted(line.tracks.values()))
            for line in game.lines
            if line.seat and line.tracks
        ),
        game.outcome,
        sorted(person(seat.name) for seat in game.winners),
        game.lowest_wins,
        []
        if any(line.tracks for line in game.lines) or any(seat.final for seat in game.seats)
        else [line.text for line in game.lines if line.round >= 0],
    )
    return ascii(said)


def id_for(identity: str, earlier: int) -> str:
    """Two equal games in one file are told apart by their order."""
    digest = hashlib.sha256(f"{identity} {earlier}".encode(errors="replace")).hexdigest()
    return f"{digest[:10]}-{int(digest[10:20], 16) % 10**6:06}"
