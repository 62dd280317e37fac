"""What else a game's rows say: its name, date and length, and the details that stay the same throughout."""

from collections import defaultdict
from collections.abc import Mapping

from engine.words import quote
from logs.formats.dates import Calendar
from logs.formats.scores import values
from logs.formats.scores.games.records import Game
from logs.formats.scores.played import Line, Played, Scores
from logs.formats.scores.roles import Role
from logs.formats.scores.vocabulary import is_only

NO_ROUND = -1
_STATABLE = (Role.GAME, Role.DATE, Role.MINUTES, Role.WINNER)


def fields_of(records: Game) -> dict[Role, str]:
    """Return a game's fields: the first that its rows give, or else what stands above their header."""
    stated = {
        role: text for name, text in records[0].stated.items() for role in _STATABLE if is_only(name, role)
    }
    return stated | {role: text for record in reversed(records) for role, text in record.fields.items()}


def take_details(records: Game, game: Played) -> set[str]:
    """Keep as details the texts that never change, for the game or a player, and return their headings."""
    game.facts |= {name: text for name, text in records[0].stated.items() if not is_only(name, *_STATABLE)}
    start = min((record.round for record in records if record.has_numbers), default=0)
    said, changing = defaultdict[str, dict[str, str]](dict), set[str]()
    for record in (record for record in records if record.is_play):
        for name, texts in ((record.name, record.texts), *((part.name, part.texts) for part in record.parts)):
            for heading, text, _ in (each for each in texts if each.role is Role.DETAIL):
                is_late = name not in said[heading] and record.round > start
                if said[heading].setdefault(name, text) != text or is_late:
                    changing.add(heading)
    seats = {seat.name: seat for seat in game.seats}
    for heading, by_player in said.items():
        # With a row for each player, a game's detail is on all of its rows, or on its first alone.
        is_unanimous = len(set(by_player.values())) == 1 and len(by_player) >= len(seats)
        is_the_games = records[0].name and (is_unanimous or [*by_player] == [records[0].name])
        for name, text in by_player.items() if heading not in changing else ():
            facts = game.facts if is_the_games or name not in seats else seats[name].facts
            facts[heading] = text.removesuffix(".0")
    return said.keys() - changing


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


def take_dates(game: Played, first: str, records: Game, calendar: Calendar, scores: Scores) -> None:
    """Take the first date as the game's, and keep any other as a note."""
    game.date = calendar.read(first)
    if not game.date:
        game.unclear_date = first
        message = "Kept as notes, since they are unclear as dates. Write them as 2026-03-31"
        scores.remark(message, f"{quote(first)} in row {game.line}")
    lines = dict[str, int]()
    for record in records:
        lines.setdefault(record.fields.get(Role.DATE, first), record.line)
    for text, line in lines.items():
        if not game.date or calendar.read(text) != game.date:
            game.lines.append(Line(line, NO_ROUND, None, {}, f"Date: {text}"))
