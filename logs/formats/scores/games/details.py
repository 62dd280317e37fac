"""What else a game's rows say: its name, date and length, and the details that stay the same throughout."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.words import quote
from logs.formats.dates import Calendar
from logs.formats.scores import values
from logs.formats.scores.games.records import Game, Record, Text
from logs.formats.scores.played import Line, Played, Scores
from logs.formats.scores.roles import Role
from logs.formats.scores.vocabulary import is_only

NO_ROUND = -1
_STATABLE = (Role.GAME, Role.DATE, Role.MINUTES, Role.WINNER)


class Said(NamedTuple):
    record: Record
    text: str


def fields_of(records: Game, game: Played) -> dict[Role, str]:
    """The first that the rows give, or else what stands above their header."""
    fields = {role: text for record in reversed(records) for role, text in record.fields.items()}
    for name, text in records[0].block.stated.items():
        if role := next((role for role in _STATABLE if is_only(name, role)), None):
            fields.setdefault(role, text)
        else:
            game.facts.setdefault(name, text)
    return fields


def take_details(records: Game, game: Played) -> set[str]:
    """Gives the headings whose text stays the same through the game, or for each player."""
    said: defaultdict[str, defaultdict[str, list[Said]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        for name, text in _details_in(record):
            said[text.heading][name].append(Said(record, text.text))
    first_round = min((record.round for record in records if record.has_numbers), default=0)
    steady = {
        heading: {name: own[0] for name, own in by_player.items()}
        for heading, by_player in said.items()
        if all(_is_steady(own, first_round) for own in by_player.values())
    }
    seats = {seat.name: seat for seat in game.seats}
    for heading, by_player in steady.items():
        is_shared = _is_the_games(by_player, records[0], len(seats))
        for name, first in by_player.items():
            facts = game.facts if is_shared or name not in seats else seats[name].facts
            facts[heading] = first.text.removesuffix(".0")
    return set(steady)


def _details_in(record: Record) -> Iterator[tuple[str, Text]]:
    owned = ((record.name, record.texts), *((part.name, part.texts) for part in record.parts))
    for name, texts in owned if record.is_play else ():
        yield from ((name, text) for text in texts if text.role is Role.DETAIL)


def _is_steady(own: list[Said], first_round: float) -> bool:
    return len({said.text for said in own}) == 1 and own[0].record.round <= first_round


def _is_the_games(by_player: Mapping[str, Said], first: Record, seats: int) -> bool:
    """With a row for each player, a game's detail is on all of its rows, or on its first alone."""
    is_on_the_first_row = [said.record for said in by_player.values()] == [first]
    is_unanimous = len({said.text for said in by_player.values()}) == 1 and len(by_player) >= seats
    return first.is_one_players and (is_on_the_first_row or is_unanimous)


def take_fields(game: Played, fields: Mapping[Role, str]) -> None:
    game.game = fields.get(Role.GAME, "")
    game.label = fields.get(Role.GAME_NUMBER, "").removesuffix(".0")
    if text := fields.get(Role.MINUTES):
        minutes = values.minutes_in(text)
        game.minutes = minutes or None
        if minutes is None:
            game.facts["Length"] = text
    if (text := fields.get(Role.COUNT)) and values.number_in(text) != len(game.seats):
        game.facts["Players"] = text


def dates_of(records: Game, fields: Mapping[Role, str]) -> dict[str, int]:
    """As they are written, each with its first row."""
    dates = {fields[Role.DATE]: records[0].line} if Role.DATE in fields else {}
    for record in records:
        if text := record.fields.get(Role.DATE):
            dates.setdefault(text, record.line)
    return dates


def take_dates(game: Played, dates: Mapping[str, int], calendar: Calendar, scores: Scores) -> None:
    """The first is the game's, and any other a note."""
    if not dates:
        return
    first = next(iter(dates))
    game.date = calendar.read(first)
    if not game.date:
        game.unclear_date = first
        message = "Kept as notes, since they are unclear as dates. Write them as 2026-03-31"
        scores.remark(message, f"{quote(first)} in row {dates[first]}")
    for text, line in dates.items():
        if not game.date or calendar.read(text) != game.date:
            game.lines.append(Line(line, NO_ROUND, None, {}, f"Date: {text}"))
