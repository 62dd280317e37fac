"""A game from a score sheet as a session: its rules, its rows, and what makes it the same game next month."""

import hashlib
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from engine.actions import details_cell
from engine.game import AnyGame
from engine.games import score_pad_settings
from engine.rulesets import bundled, game_for, resolve
from engine.state import DRAWN, LOST, WON
from engine.words import fold
from logs.formats.scores.played import UNFINISHED, Played, Seat
from logs.formats.scores.values import dates_in
from logs.formats.scores.vocabulary import person, plain
from logs.formats.sheets.draft import Draft
from schema.limits import MAX_TEXT
from schema.row import Row
from schema.ruleset import Ruleset

_LONGEST_TITLE = 200
_ENDINGS = {DRAWN: {"value": "draw"}, LOST: {"value": "lost"}, UNFINISHED: {}}


@lru_cache(maxsize=2048)
def pad_for(tracks: tuple[str, ...], lead: str, lowest_wins: bool, name: str) -> Ruleset:
    settings = score_pad_settings([*tracks]) | (_named(name) if name else _unnamed(tracks, lowest_wins))
    if lowest_wins:
        settings["high_is_good"] = False
    rules = resolve(settings, {})
    game = game_for(rules)
    # Naming the track that leads anyway would make other rules than the first release made of the sheet.
    if fold(game.tracks[game.score_track].key) == fold(lead):
        return rules
    return resolve(settings | {"lead_track": lead}, {})


def _named(name: str) -> dict[str, Any]:
    slug, title = "-".join(re.findall(r"\w+", plain(name)))[:100] or "game", name[:_LONGEST_TITLE]
    rules_id = f"{slug}-scores" if slug in bundled() else slug
    return {"id": rules_id, "title": title, "why": f"The scores of {title}."}


def _unnamed(tracks: tuple[str, ...], lowest_wins: bool) -> dict[str, Any]:
    """Sheets with the same columns are taken to be of one game."""
    slug = "-".join(re.sub(r"\W+", "", track.lower()) for track in tracks)[:60]
    rules_id = f"tally-{slug}-lowest" if lowest_wins else f"tally-{slug}"
    return {"id": rules_id, "why": "Made from the columns of a tally sheet."}


def write_rows(game: Played, rules: AnyGame, draft: Draft) -> None:
    """Into the draft, which refuses whatever is too long."""
    for seat in game.seats:
        if not (seat.joins and rules.takes_newcomers):
            draft.add(seat.line, None, seat.name, "seat", _seat_cells(seat), {}, "")
    _write_rounds(game, draft, may_come_and_go=rules.takes_newcomers)
    for seat in game.seats:
        if seat.final:
            draft.add(seat.line, None, seat.name, rules.final_action, {}, seat.final, "")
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


def end_rows(game: Played, lead: str) -> Iterator[Row]:
    """The best winner goes first, as the one that the scores can bear out."""
    if game.outcome not in (WON, DRAWN) or not game.winners:
        yield Row(action="end", cells=_ENDINGS.get(game.outcome, {"value": "finished"}))
        return
    finals, sign = game.finals(lead), 1 if game.lowest_wins else -1
    names = [seat.name for seat in game.winners]
    for name in sorted(names, key=lambda name: (name not in finals, sign * finals.get(name, 0))):
        yield Row(player=name, action="end", cells=_ENDINGS.get(game.outcome, {}))


def identity_of(game: Played) -> str:
    """Equal for one game however its file was saved, laid out or named."""
    finals = sorted((person(seat.name), sorted(seat.final.values())) for seat in game.seats)
    rounds = sorted(
        (line.round, person(line.seat.name), sorted(line.tracks.values()))
        for line in game.lines
        if line.seat and line.tracks
    )
    has_scores = rounds or any(seat.final for seat in game.seats)
    texts = [] if has_scores else [line.text for line in game.lines if line.round >= 0]
    result = game.outcome, sorted(person(seat.name) for seat in game.winners), game.lowest_wins
    return ascii((_occasion(game), game.minutes, finals, rounds, result, texts))


def _occasion(game: Played) -> object:
    """Its day, of which a spreadsheet may swap day and month. Failing that, its number."""
    date = game.date or next(filter(None, dates_in(game.unclear_date)), None)
    return (date.year, *sorted((date.month, date.day))) if date else game.unclear_date or game.label


def id_for(identity: str) -> str:
    digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()
    return f"{digest[:10]}-{int(digest[10:20], 16) % 10**6:06}"
