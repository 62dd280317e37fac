"""The people behind the names in the seats. Merging two spellings changes no session."""

import datetime as dt
import json
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from engine.games import BOT_STYLES
from engine.words import fold, quote
from logs.db.database import Database
from logs.design.games import DesignedGame
from logs.design.records import keep_records, read_records
from logs.sessions.queries import PLAYED_UNDER
from logs.sessions.store import refresh_summaries
from schema.problems import Refused

_MERGED = "same tester"  # a folded spelling, and the one that it was merged into
_STYLES = BOT_STYLES | {"search"}
_PLACEHOLDER = re.compile(  # of a folded name
    r"(?:(?:p|player|seat|tester|guest|team|bot|cpu|computer|automa|dummy)?[#.-]?[0-9]*(?<!^p)"
    rf"|player[a-l]|table|me|you|anonymous(?:player)?|unknown|\?+|(?:ai|{'|'.join(sorted(_STYLES))})[0-9]+)"
    r"(?:\([0-9]+\))?"
)

# A row for each person in each of a game's sessions. It takes what `seats_of` gives.
SEATS = f"""seats AS (
    SELECT number, date, person, bool_or(won) AS won, list(player) AS spellings,
           bool_and(NOT archived AND (rounds > 0 OR status <> 'in progress')) AS is_a_play
    FROM (
        SELECT number, date, archived, rounds, status, bots, unnest(players) AS player,
               outcome = 'won' AND generate_subscripts(players, 1) IN winner_seats AS won
        FROM sessions JOIN summaries USING (number)
        WHERE {PLAYED_UNDER} IN (SELECT unnest($game::VARCHAR[])) AND NOT simulated
    ) JOIN (
        SELECT unnest(from_json($people, '[{{"player": "VARCHAR", "person": "VARCHAR"}}]'), recursive := true)
    ) USING (player) WHERE player NOT IN bots GROUP BY ALL)"""


@dataclass
class Person:
    key: str
    seats: Counter[str] = field(default_factory=Counter)  # in all games, by spelling

    @property
    def spellings(self) -> list[str]:
        """The spellings of the person's name. The one that they go by comes first."""
        return sorted(self.seats, key=lambda name: (fold(name) != self.key, -self.seats[name], name))

    @property
    def name(self) -> str:
        return self.spellings[0]

    @property
    def merged(self) -> list[str]:
        """One spelling for each name that was merged into theirs."""
        return [*{fold(name): name for name in self.spellings[::-1]}.values()][-2::-1]


class Tester(NamedTuple):
    """A person in one game."""

    person: Person
    plays: int
    wins: int
    first: dt.date | None
    last: dt.date | None
    sessions: list[int]  # the numbers of all where they have a seat, archived or not yet begun too


def is_placeholder(name: str) -> bool:
    return name == "AI" or bool(_PLACEHOLDER.fullmatch(fold(name)))


def people_in(database: Database) -> dict[str, Person]:
    """Return the person behind each folded spelling of a name. Placeholders are among them."""
    refresh_summaries(database)
    return _people_in(database, database.stamp())


@lru_cache(maxsize=2)
def _people_in(database: Database, _stamp: tuple[int, ...]) -> dict[str, Person]:
    with database.reading() as connection:
        merged = read_records(connection, _MERGED)
        seats = connection.execute(
            """SELECT player, count(*) FROM (SELECT unnest(players) AS player, bots FROM summaries)
               WHERE player NOT IN bots GROUP BY ALL"""
        ).fetchall()
    people: dict[str, Person] = {}
    for name, times in seats:
        key = _merged_into(fold(name), merged)
        person = people[fold(name)] = people.setdefault(key, Person(key))
        person.seats[name] = times
    return people


def _merged_into(key: str, merged: dict[str, str]) -> str:
    """Follow a name's merges to their end.

    Two databases may have merged a pair in opposite ways, so a restore can close a ring.
    """
    passed = []
    while key in merged and key not in passed:
        passed.append(key)
        key = merged[key]
    return min(passed[passed.index(key) :]) if key in passed else key


def spellings_of(database: Database, text: str) -> list[str]:
    person = people_in(database).get(fold(text))
    return person.spellings if person else []


def seats_of(database: Database, game: DesignedGame) -> dict[str, object]:
    """Return the SQL parameters of SEATS."""
    people = [
        {"player": name, "person": key}
        for key, person in people_in(database).items()
        if key == person.key
        for name in person.seats
        if not is_placeholder(name)
    ]
    return {"game": game.keys, "people": json.dumps(people)}


def testers_of(database: Database, game: DesignedGame) -> list[Tester]:
    """Return the testers who have played a game, those with the most plays first."""
    played = (tester for tester in ever_seated(database, game) if tester.plays)
    return sorted(played, key=lambda tester: (-tester.plays, tester.person.key))


def ever_seated(database: Database, game: DesignedGame) -> list[Tester]:
    """Return all who have had a seat at a game, in the order in which they were first entered."""
    people, parameters = people_in(database), seats_of(database, game)
    with database.reading() as connection:
        rows = connection.execute(
            f"""WITH {SEATS}
            SELECT person, count(*) FILTER (is_a_play) AS plays, count(*) FILTER (is_a_play AND won) AS wins,
                   min(date) FILTER (is_a_play) AS first, max(date) FILTER (is_a_play) AS last,
                   list(number) AS sessions
            FROM seats GROUP BY person ORDER BY min(number), person""",
            parameters,
        ).fetchall()
    return [Tester(people[key], *figures) for key, *figures in rows if key in people]


def merge_testers(database: Database, other: Person, kept: Person) -> None:
    """Make two names one person's, in every game."""
    if other.key == kept.key:
        raise Refused(f"Both are {quote(kept.name)}. Choose two different names.")
    with database.reading() as connection:
        together = connection.execute(
            """SELECT title FROM sessions JOIN summaries USING (number)
               WHERE list_has_any(players, ?) AND list_has_any(players, ?) AND NOT archived LIMIT 1""",
            [other.spellings, kept.spellings],
        ).fetchall()
    if together:
        raise Refused(
            f"{quote(other.name)} and {quote(kept.name)} both have a seat in "
            f"{quote(together[0][0] or 'a session')}, so they are two people. If not, correct that session."
        )
    keep_records(database, _MERGED, {other.key: kept.key})


def part_testers(database: Database, person: Person) -> None:
    keep_records(database, _MERGED, dict.fromkeys([person.key, *map(fold, person.seats)]))
