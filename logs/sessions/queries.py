"""Listings and aggregates. Games of people, of bots and of both are never pooled."""

import datetime as dt
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from engine.bots.practised import LEARNERS, PRACTISED
from engine.bots.seating import BOTS_VERSION
from engine.games import STARTER_RULESET
from engine.lab.statistics.comparison import LEVEL_OF_A_DIFFERENCE, direction
from engine.lab.statistics.intervals import Pairs, Sample
from engine.lab.statistics.luck import Luck, with_luck
from engine.measures.metrics import FIGURES
from engine.measures.overview import Wins
from engine.rulesets import name_of, thaw
from engine.words import listing
from logs.db.database import Database, Fields, select
from logs.sessions.catalog import renamed_versions
from logs.sessions.search import DETAILS, EVERYTHING, Narrowing, conditions
from logs.sessions.store import refresh_summaries
from schema.lab import Estimate
from schema.limits import MAX_PLAYERS
from schema.ruleset import FINGERPRINT_LENGTH, Ruleset
from schema.session import GAME_FACT, NOT_KNOWN, ROLE_FACT, TURN_ORDER_FACT, Session

RECORDED, BY_BOTS, BOT_SESSIONS = "recorded", "simulated", "simulated, step by step"
WITH_BOTS = "played with bots"
SOURCES = (RECORDED, WITH_BOTS, BY_BOTS, BOT_SESSIONS)
MOST_POINTS = 60

# What ties a session to its game: the id of its rules, or on the blank pad the name that its sheet gave.
PLAYED_UNDER = (
    f"if(rules_id = '{STARTER_RULESET}', coalesce('game: ' || facts['{GAME_FACT}'], rules_id), rules_id)"
)

_FIGURES = ", ".join(FIGURES)
RESULTS = ("mean_score", "winning_score", "margin", "minutes")
_SHARED = f"version_key, player_count, finished, outcome, winner_seats, won_by, {_FIGURES}"
IS_A_GAME = "(rounds > 0 OR finished)"
# Such a session was no whole game of one version, or its early rounds would count twice.
IS_LEFT_OUT = "(rules_changed OR played_on)"
MINUTES_PLAYED = "coalesce(minutes, timed_minutes)"
# A session that was broken off would have run longer, so it counts toward no mean. A game of the bots
# that never ends is a result of the rules, and counts as it does in the lab.
_GAMES = f"""
    SELECT finished AS counts,
           CASE WHEN simulated THEN '{BOT_SESSIONS}' WHEN with_bots THEN '{WITH_BOTS}'
                ELSE '{RECORDED}' END AS source,
           id, title, date, number, {IS_LEFT_OUT} AS is_left_out, fun, late_fun, {_SHARED},
           mean_score, winning_score, margin, {MINUTES_PLAYED} AS minutes, details
    FROM sessions JOIN summaries USING (number) WHERE NOT archived AND {IS_A_GAME}
    UNION ALL BY NAME
    SELECT true AS counts, '{BY_BOTS}' AS source, {_SHARED}, mean_score, winning_score, margin, roles,
           if(lower(mix) = '{PRACTISED}', seed % {LEARNERS}, NULL) AS learner
    FROM lab_games JOIN (SELECT unnest($versions::VARCHAR[]) AS version_key)
    ON rules_key = left(version_key, {FINGERPRINT_LENGTH}) -- bots know no house rules
    WHERE bots_version = {BOTS_VERSION} AND line_up = ''"""
CHOSEN = f"""WITH games AS NOT MATERIALIZED (
    FROM ({_GAMES}) WHERE list_contains($versions::VARCHAR[], version_key)
    AND list_contains($sources::VARCHAR[], source)
    AND player_count = coalesce($players, player_count)
    AND (source = '{BY_BOTS}' OR ( -- the rest is about evenings, and bots have none
        ($among::VARCHAR IS NULL OR number IN (SELECT unnest($among::VARCHAR::INTEGER[])))
        AND ($changed OR NOT is_left_out)
        AND ($detail = '' OR list_contains({DETAILS}, $detail))
        AND coalesce(
            ($since::DATE IS NULL OR date >= $since) AND ($until::DATE IS NULL OR date <= $until),
            $undated))))"""


class Filters(NamedTuple):
    versions: Sequence[str]
    sources: Sequence[str] = SOURCES
    players: int | None = None
    since: dt.date | None = None
    until: dt.date | None = None
    undated: bool = False  # whether sessions with no date pass a filter by date
    detail: str = ""  # as "name: value"
    among: Sequence[int] | None = None  # the numbers of sessions
    changed: bool = False  # whether a session that IS_LEFT_OUT counts for the version that it began under

    def parameters(self) -> Fields:
        """Return the SQL parameters for CHOSEN. A long list is quicker as text."""
        return self._asdict() | {"among": None if self.among is None else json.dumps(self.among)}


@dataclass
class Group:
    """The games of one version of the rules, from one source, with one number of players."""

    version_key: str
    source: str
    players: int
    games: int
    unfinished: int
    draws: int
    lost: int
    won_together: int  # by everybody at the table
    samples: dict[str, Sample]  # by figure
    results: dict[str, Sample]  # by the keys of RESULTS
    ratings: dict[str, tuple[int, float | None]]  # how many, and their mean
    seat_wins: dict[int, int]
    won_in_seats: int  # the games that were won, and whose turn order is known
    won_by: dict[str, int]
    spread: dict[float, int]  # games for each value of the figure in focus
    points: list[Fields]  # the latest sessions
    learners: list["Group"] = field(default_factory=list)  # the games that each of `practised`'s played

    @cached_property
    def figures(self) -> dict[str, Estimate]:
        return {
            key: with_luck(
                self.samples[key].estimate(share=figure.share),
                self._luck(key),
                ends=(0, 1 if figure.share else math.inf),
            )
            for key, figure in FIGURES.items()
        }

    def _luck(self, key: str) -> Luck:
        return Luck(learner.samples[key] for learner in self.learners)

    def clearly_differs(self, other: "Group", key: str) -> bool:
        """Apply the lab's test to a figure, without the gain in precision that shared seeds give there."""
        level, pairs = LEVEL_OF_A_DIFFERENCE, Pairs(self.samples[key], other.samples[key])
        difference = pairs.difference(share=FIGURES[key].share, level=level)
        return bool(direction(with_luck(difference, self._luck(key), other._luck(key), level=level)))

    def wins_of_seat(self, seat: int) -> Wins:
        by_learner = [(each.won_in_seats, each.seat_wins.get(seat, 0)) for each in self.learners]
        return Wins(self.won_in_seats, self.seat_wins.get(seat, 0), by_learner)

    @property
    def wins_together(self) -> Wins:
        by_learner = [(each.won_together + each.lost, each.won_together) for each in self.learners]
        return Wins(self.won_together + self.lost, self.won_together, by_learner)

    @property
    def unknown_results(self) -> int:
        """The finished games whose result is unsure, or was not recorded."""
        return self.games - self.unfinished - self.won - self.draws - self.lost

    @property
    def with_a_result(self) -> int:
        """The games of which draws are a share. For bots, never to end is a result of the rules."""
        return self.games if self.source == BY_BOTS else self.won + self.draws + self.lost

    @property
    def won(self) -> int:
        return sum(self.won_by.values())

    def points_with(self, key: str) -> list[Fields]:
        """Return the latest sessions that have this figure, the oldest first."""
        return [point for point in reversed(self.points) if point[key] is not None]

    @property
    def is_cooperative(self) -> bool:
        """Whether most games were won or lost by all. Alone, that shows only once one is lost."""
        together = self.won_together + self.lost
        return together > (self.games - self.unfinished) / 2 and (self.players > 1 or self.lost > 0)


def game_key(session: Session) -> str:
    """Return what ties a session to its game, as PLAYED_UNDER does in SQL."""
    rules_id, name = str(session.rules["id"]), session.details.facts.get(GAME_FACT)
    return f"game: {name}" if rules_id == STARTER_RULESET and name is not None else rules_id


def list_sessions(
    database: Database,
    *,
    ids: Sequence[str] | None = None,
    game: Sequence[str] | None = None,
    archived: bool | None = None,
    search: str = "",
    narrowing: Narrowing = EVERYTHING,
    limit: int | None = None,
    offset: int = 0,
) -> list[Fields]:
    """List sessions, the newest first. `game` holds the keys of one game."""
    refresh_summaries(database)
    wanted, parameters = conditions(search, narrowing)
    with database.reading() as connection:
        sessions = select(
            connection,
            f"""
            SELECT id, title, date, rules_id AS rules, players, rounds, status, winner,
                   list_select(players, winner_seats) AS winners, outcome,
                   finding_count AS findings, simulated, with_bots, rules_changed, played_on, archived,
                   game_name AS game,
                   finals AS final, {MINUTES_PLAYED} AS minutes, details, version_key,
                   if(contains(rules_id, '='), sessions.rules, NULL) AS rules_name
            FROM sessions JOIN summaries USING (number)
            WHERE ($ids::VARCHAR[] IS NULL OR id IN (SELECT unnest($ids::VARCHAR[])))
              AND ($game::VARCHAR[] IS NULL OR {PLAYED_UNDER} IN (SELECT unnest($game::VARCHAR[])))
              AND archived = coalesce($archived, archived)
              AND {wanted}
            ORDER BY changed_at DESC, number LIMIT $limit OFFSET $offset""",
            {
                "ids": ids,
                "game": game,
                "archived": archived,
                **parameters,
                "limit": limit,
                "offset": offset,
            },
        )
        renamed = renamed_versions(connection)
    for session in sessions:
        scores = (
            int(score) if score is not None and score.is_integer() else score for score in session["final"]
        )
        session["final"] = dict(zip(session["players"], scores, strict=True))
        frozen = session["rules_name"]
        session["rules_name"] = name_of(thaw(json.loads(frozen))) if frozen else session["rules"]
        if here := renamed.get((session["rules"], session.pop("version_key"))):
            session["rules_name"] = name_of(here)
    return sessions


def players_of(database: Database, game: Sequence[str], most: int = 300) -> list[str]:
    """Return the commonest names at a game's tables."""
    with database.reading() as connection:
        rows = connection.execute(
            f"""SELECT name FROM (
                    SELECT unnest(players) AS name, bots FROM sessions JOIN summaries USING (number)
                    WHERE {PLAYED_UNDER} IN (SELECT unnest(?::VARCHAR[])))
                WHERE name NOT IN bots GROUP BY name ORDER BY count(*) DESC, name LIMIT ?""",
            [game, most],
        ).fetchall()
    return sorted((name for (name,) in rows), key=str.casefold)


def roles_played(database: Database, game: Sequence[str], most: int = 100) -> list[str]:
    """Return the commonest roles at a game's tables."""
    with database.reading() as connection:
        rows = connection.execute(
            f"""SELECT detail.value FROM (
                    SELECT unnest(details) AS detail FROM sessions JOIN summaries USING (number)
                    WHERE {PLAYED_UNDER} IN (SELECT unnest(?::VARCHAR[])))
                WHERE detail.player IS NOT NULL AND detail.name = '{ROLE_FACT}'
                GROUP BY ALL ORDER BY count(*) DESC, 1 LIMIT ?""",
            [game, most],
        ).fetchall()
    return [role for (role,) in rows]


def result_label(session: Fields) -> str:
    winners, outcome = session["winners"], session["outcome"]
    if outcome == "won":
        return "everybody won" if 2 < len(winners) == len(session["players"]) else f"{listing(winners)} won"
    if outcome == "drawn" and len(winners) > 1:
        return f"drawn by {listing(winners)}"
    if session["rounds"] is None and session["status"] == "unfinished":  # such as notes on an evening
        return "no result"
    return "everybody lost" if outcome == "lost" else str(session["status"])


def played_versions(database: Database) -> dict[str, Ruleset]:
    """Return every version that people or bots have played, by its key."""
    refresh_summaries(database)
    with database.reading() as connection:
        rows = connection.execute("""
            SELECT rules, 0 AS bots, number AS place FROM sessions
            JOIN (SELECT min(number) AS number FROM summaries GROUP BY version_key) USING (number)
            UNION ALL SELECT rules, 1, rowid FROM lab_rules ORDER BY bots, place""").fetchall()
    versions: dict[str, Ruleset] = {}
    for frozen, *_ in rows:
        versions.setdefault((rules := thaw(json.loads(frozen))).version_key(), rules)
    return versions


def recorded_versions(database: Database) -> set[str]:
    """Return the keys of the versions that people have played."""
    with database.reading() as connection:
        rows = connection.execute(
            f"""SELECT DISTINCT version_key FROM sessions JOIN summaries USING (number)
                WHERE NOT archived AND NOT simulated AND {IS_A_GAME}"""
        ).fetchall()
    return {key for (key,) in rows}


def details_among(database: Database, versions: Sequence[str], most: int = 300) -> list[str]:
    """Return the commonest named details of these versions' sessions, as "name: value"."""
    with database.reading() as connection:
        rows = connection.execute(
            f"""SELECT detail FROM (
                    SELECT detail, count(*) AS times FROM (
                        SELECT unnest({DETAILS}) AS detail FROM summaries
                        WHERE list_contains(?::VARCHAR[], version_key))
                    GROUP BY detail ORDER BY times DESC, detail LIMIT ?)
                ORDER BY detail""",
            [versions, most],
        ).fetchall()
    return [detail for (detail,) in rows]


def undated_sessions(database: Database, filters: Filters) -> int:
    """Count the sessions that would pass the filters if only they had a date."""
    with database.reading() as connection:
        query = f"{CHOSEN} SELECT count(*) FROM games WHERE date IS NULL AND source <> '{BY_BOTS}'"
        return int(connection.execute(query, filters._replace(undated=True).parameters()).fetchall()[0][0])


def changed_sessions(database: Database, filters: Filters) -> int:
    """Count the sessions that pass the other filters, and whose rules changed or that were played on."""
    with database.reading() as connection:
        query = f"{CHOSEN} SELECT count(*) FROM games WHERE source <> '{BY_BOTS}' AND is_left_out"
        return int(connection.execute(query, filters._replace(changed=True).parameters()).fetchall()[0][0])


def _sample(value: str) -> str:
    """Return SQL for the fields of a Sample."""
    return (
        f"(count({value}), sum({value}), sum({value} ** 2), sum({value} ** 3), min({value}), max({value}), "
        f"count_if({value} = 0))"
    )


def compare_groups(database: Database, filters: Filters, focus: str) -> list[Group]:
    if focus not in FIGURES:
        raise ValueError(focus)
    groups = _groups(database, filters, focus, "GROUP BY ALL")
    if of_bots := {(group.version_key, group.players): group for group in groups if group.source == BY_BOTS}:
        by_learner = "WHERE learner IS NOT NULL GROUP BY version_key, source, player_count, learner"
        for learner in _groups(database, filters, focus, by_learner):
            if group := of_bots.get((learner.version_key, learner.players)):  # a run may have begun since
                group.learners.append(learner)
    return sorted(
        groups,
        key=lambda group: (
            filters.versions.index(group.version_key),
            -group.players,
            SOURCES.index(group.source),
        ),
    )


def _groups(database: Database, filters: Filters, focus: str, grouping: str) -> list[Group]:
    samples = ", ".join(f"{_sample(f'if(counts, {key}, NULL)')} AS {key}" for key in (*FIGURES, *RESULTS))
    ratings = ", ".join(
        f"(coalesce(sum(len({key})), 0), sum(list_sum({key})) / nullif(sum(len({key})), 0)) AS {key}"
        for key in ("fun", "late_fun")
    )
    is_seated = f"NOT coalesce(list_contains({DETAILS}, '{TURN_ORDER_FACT}: {NOT_KNOWN}'), false)"
    won = f"outcome = 'won' AND {is_seated}"
    wins = (f"count(*) FILTER ({won} AND {seat + 1} IN winner_seats)" for seat in range(MAX_PLAYERS))
    seats = f"[{', '.join(wins)}] AS seat_wins, count(*) FILTER ({won}) AS won_in_seats"
    parameters = filters.parameters()
    with database.reading() as connection:
        totals = select(
            connection,
            f"""{CHOSEN}
            SELECT version_key, source, player_count, count(*) AS games, count_if(NOT finished) AS unfinished,
                   {samples}, {ratings},
                   count(*) FILTER (outcome = 'drawn') AS draws, count(*) FILTER (outcome = 'lost') AS lost,
                   count(*) FILTER (outcome = 'won' AND len(winner_seats) = player_count) AS won_together,
                   {seats}, histogram(won_by) FILTER (outcome = 'won') AS ways,
                   histogram(round({focus}::DOUBLE, 3)) FILTER (counts) AS spread,
                   max_by(struct_pack(id, title, finished, {_FIGURES}, {", ".join(RESULTS)}),
                          number, {MOST_POINTS}) AS points
            FROM games {grouping}""",
            parameters,
        )
    return [
        Group(
            row["version_key"],
            row["source"],
            row["player_count"],
            row["games"],
            row["unfinished"],
            row["draws"],
            row["lost"],
            row["won_together"],
            {key: Sample(*row[key]) for key in FIGURES},
            {key: Sample(*row[key]) for key in RESULTS},
            {key: row[key] for key in ("fun", "late_fun")},
            {seat: wins for seat, wins in enumerate(row["seat_wins"], 1) if wins},
            row["won_in_seats"],
            row["ways"] or {},
            row["spread"] or {},
            row["points"] or [],
        )
        for row in totals
    ]
