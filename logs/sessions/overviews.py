"""Sums up the courses, roles and times of many games, for each version and source."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from engine.bots.practised import LEARNERS
from engine.bots.seating import BOTS_VERSION
from engine.contract.state import NOBODY
from engine.measures.course import Course
from engine.measures.overview import (
    EVERYBODY,
    GAP,
    OTHERS,
    WINNERS,
    Evening,
    Middle,
    Overview,
    Span,
    UseTotal,
    Wins,
)
from engine.measures.timing import Times
from logs.db.database import Connection, Database
from logs.sessions.queries import BY_BOTS, CHOSEN, RECORDED, Filters, Group
from schema.limits import MAX_PLAYERS
from schema.ruleset import FINGERPRINT_LENGTH
from schema.session import ROLE_FACT

MOST_CHARTED = 500  # games of a version and source, which keeps a page's time and memory flat
MOST_EVENINGS = 15  # that are drawn as lines
MOST_ROLES = MOST_TIMED_PLAYERS = 16
MOST_DRAGGING = 60
FEWEST_IN_A_BAND = 0.2  # of the games: a band ends at the round that fewer of them reached

_SPANS = (
    *("rounds", "stale_rounds", "longest_freeze", "settled_share", "halfway_leader_won"),
    *("winning_score", "margin"),
)
Overviews = dict[tuple[str, str], Overview]  # by version and source

# A table is a version and a source. Of the bots' games, it has those of one number of players.
_GAMES = f"""CREATE TEMP TABLE chosen AS {CHOSEN}
    SELECT list_position($tables::VARCHAR[], version_key || '/' || source) AS tab, number, player_count,
           left(version_key, {FINGERPRINT_LENGTH}) AS rules_key, counts, outcome, winner_seats, roles,
           learner, rounds > 0 AS has_rounds, {", ".join(_SPANS)}
    FROM games WHERE source <> '{BY_BOTS}' OR player_count = ($bots::INTEGER[])[tab]"""
_KEPT = """[line FOR line IN lines IF line.track = $track] AS lines,
    gaps, leaders, late_round, stale, uses, ends, dragging, turns"""
_COURSES = f"""CREATE TEMP TABLE courses AS
    SELECT tab, number, outcome, winner_seats, {_KEPT} FROM summary_courses JOIN (
        SELECT tab, number, outcome, winner_seats FROM chosen WHERE has_rounds AND number IS NOT NULL
        QUALIFY row_number() OVER (PARTITION BY tab ORDER BY number DESC) <= {MOST_CHARTED}
    ) USING (number)
    UNION ALL
    SELECT tab, NULL, outcome, winner_seats, {_KEPT} FROM lab_courses JOIN (
        SELECT DISTINCT tab, rules_key, player_count FROM chosen WHERE number IS NULL
    ) USING (rules_key, player_count) WHERE bots_version = {BOTS_VERSION}
    QUALIFY row_number() OVER (PARTITION BY tab ORDER BY seed) <= {MOST_CHARTED}"""
# The same as `share_of_the_win`, with seats from 1.
_SHARE_OF_THE_WIN = """CASE
    WHEN outcome = 'drawn' AND winner_seats = [] THEN 1 / player_count
    WHEN outcome = 'lost' OR seat NOT IN winner_seats THEN 0
    WHEN outcome = 'drawn' THEN 1 / len(winner_seats) ELSE 1 END"""


def usual_table(groups: Sequence[Group], version_key: str, source: str = RECORDED) -> int | None:
    """Return the number of players that most games of a version had, or None if it has no games."""
    own = [group for group in groups if (group.version_key, group.source) == (version_key, source)]
    return max(own, key=lambda group: group.games).players if own else None


def overviews_of(database: Database, filters: Filters, groups: Sequence[Group], track: str) -> Overviews:
    """Sum up the games that gave these groups. Their lines and bands are those of one track."""
    found = {key: Overview(key[1]) for key in ((group.version_key, group.source) for group in groups)}
    for (version_key, source), overview in found.items():
        own = [group for group in groups if (group.version_key, group.source) == (version_key, source)]
        if source == BY_BOTS:
            wanted = usual_table(groups, version_key)
            own = [max(own, key=lambda group: (group.players == wanted, group.games))]
            overview.players = own[0].players
        _add_wins(overview, own)
    if not found:
        return found
    tables = dict(enumerate(found.values(), 1))
    more = {"tables": ["/".join(key) for key in found], "bots": [each.players for each in found.values()]}
    with database.reading() as connection:
        connection.execute(_GAMES, filters.parameters() | more)
        connection.execute(_COURSES, {"track": track})
        for add in (_add_spans, _add_roles, _add_rounds, _add_evenings, _add_bands, _add_uses, _add_times):
            add(_Reader(connection, tables))
    return found


class _Reader:
    def __init__(self, connection: Connection, tables: dict[int, Overview]) -> None:
        self._connection, self.tables = connection, tables

    def rows(self, query: str, *parameters: Any) -> Iterator[tuple[Overview, Any]]:
        """Yield the overview that a row's first column names, with the rest of the row."""
        for tab, *rest in self._connection.execute(query, parameters).fetchall():
            yield self.tables[tab], rest


def _add_wins(overview: Overview, groups: Sequence[Group]) -> None:
    overview.games = sum(group.games for group in groups)
    overview.finished = overview.games - sum(group.unfinished for group in groups)
    overview.draws = sum(group.draws for group in groups)
    overview.with_a_result = sum(group.with_a_result for group in groups)
    if together := [group.wins_together for group in groups if group.is_cooperative]:
        games, wins, by_learner = zip(*together, strict=True)
        overview.together = Wins(sum(games), sum(wins), [*chain.from_iterable(by_learner)])
    for group in groups:
        if group.won_in_seats and 1 < group.players <= MAX_PLAYERS and not group.is_cooperative:
            overview.seats[group.players] = [*map(group.wins_of_seat, range(1, group.players + 1))]


def _add_spans(reader: _Reader) -> None:
    spans = ", ".join(f"(count({key}), min({key}), median({key}), max({key}), sum({key}))" for key in _SPANS)
    for overview, row in reader.rows(f"SELECT tab, {spans} FROM chosen WHERE counts GROUP BY tab"):
        overview.spans = {key: Span(*span) for key, span in zip(_SPANS, row, strict=True) if span[0]}


def _add_roles(reader: _Reader) -> None:
    by_learner = ", ".join(
        f"(count(*) FILTER (learner = {each}), sum({_SHARE_OF_THE_WIN}) FILTER (learner = {each}))"
        for each in range(LEARNERS)
    )
    query = f"""
        SELECT tab, kind, min(role) AS spelt, count(*) AS games, sum({_SHARE_OF_THE_WIN}), [{by_learner}]
        FROM (
            SELECT * EXCLUDE (detail, players), detail.name AS kind, detail.value AS role,
                   list_position(players, detail.player) AS seat
            FROM (
                SELECT tab, c.outcome, c.winner_seats, c.player_count, players, unnest(details) AS detail
                FROM chosen c JOIN summaries USING (number)
            ) WHERE detail.player IS NOT NULL
            UNION ALL BY NAME
            SELECT tab, outcome, winner_seats, player_count, '{ROLE_FACT}' AS kind, unnest(roles) AS role,
                   generate_subscripts(roles, 1) AS seat, learner
            FROM chosen
        ) WHERE outcome IS NOT NULL AND role <> ''
        GROUP BY tab, kind, lower(role)
        QUALIFY row_number() OVER (PARTITION BY tab, kind ORDER BY games DESC, spelt) <= {MOST_ROLES}
        ORDER BY kind, spelt"""
    for overview, (kind, role, games, wins, learners) in reader.rows(query):
        overview.roles.setdefault(kind, {})[role] = Wins(
            games, wins, [(plays, won) for plays, won in learners if plays]
        )


def _add_rounds(reader: _Reader) -> None:
    counts = """SELECT tab, count(*), (SELECT count_if(has_rounds) FROM chosen WHERE tab = courses.tab)
                FROM courses GROUP BY tab"""
    for overview, (charted, with_rounds) in reader.rows(counts):
        overview.charted, overview.is_a_sample = charted, charted < with_rounds
    shares = """
        SELECT tab, round, avg(coalesce(round >= late_round, false)::INTEGER), avg((round IN stale)::INTEGER)
        FROM (SELECT tab, late_round, stale, unnest(range(1, len(leaders))) AS round FROM courses)
        GROUP BY ALL ORDER BY round"""
    for overview, (number, late, stale) in reader.rows(shares):
        overview.late[number], overview.stale[number] = late, stale
    dragging = f"""
        SELECT tab, moment.round, moment.step, id
        FROM (SELECT tab, number, unnest(dragging) AS moment FROM courses) JOIN sessions USING (number)
        QUALIFY row_number() OVER (PARTITION BY tab ORDER BY number DESC) <= {MOST_DRAGGING}
        ORDER BY number"""
    for overview, (number, step, session) in reader.rows(dragging):
        overview.dragging.append((number, step, session))


def _add_evenings(reader: _Reader) -> None:
    few = [tab for tab, overview in reader.tables.items() if overview.charted <= MOST_EVENINGS]
    query = f"""
        SELECT tab, id, concat_ws(', ', nullif(title, ''), date), players, c.outcome,
               [seat - 1 FOR seat IN c.winner_seats], struct_pack({", ".join(Course.__annotations__)})
        FROM courses c JOIN sessions USING (number)
        JOIN (SELECT number, players FROM summaries) USING (number)
        WHERE list_contains(?::INTEGER[], tab) ORDER BY number"""
    for overview, row in reader.rows(query, few):
        overview.evenings.append(Evening(*row))


def _add_bands(reader: _Reader) -> None:
    many = [tab for tab, overview in reader.tables.items() if not overview.evenings]
    query = f"""
        WITH many AS (FROM courses WHERE list_contains(?::INTEGER[], tab)),
        reached AS (
            SELECT tab, quantile_disc(len(leaders) - 1, {1 - FEWEST_IN_A_BAND}) AS last_round
            FROM many GROUP BY tab
        ),
        lines AS (
            SELECT tab, line.points, CASE
                WHEN outcome = 'won' AND (line.seat = {NOBODY} OR line.seat + 1 IN winner_seats)
                THEN '{WINNERS}'
                WHEN outcome IN ('won', 'lost') THEN '{OTHERS}' END AS side
            FROM (SELECT tab, outcome, winner_seats, unnest(lines) AS line FROM many)
        )
        SELECT tab, side, round, quantile_cont(value, [0.1, 0.5, 0.9]) FROM (
            SELECT tab, side, last_round, unnest(points) AS value, generate_subscripts(points, 1) - 1 AS round
            FROM (
                SELECT tab, points, side FROM lines WHERE side IS NOT NULL
                UNION ALL SELECT tab, points, '{EVERYBODY}' FROM lines
                UNION ALL SELECT tab, gaps, '{GAP}' FROM many
            ) JOIN reached USING (tab)
        ) WHERE value IS NOT NULL AND round <= last_round GROUP BY ALL ORDER BY round"""
    for overview, (side, number, middle) in reader.rows(query, many):
        overview.bands.setdefault(side, {})[number] = Middle(*middle)


def _add_uses(reader: _Reader) -> None:
    query = """
        SELECT tab, name, among, sum(taken), coalesce(sum(offered), 0), sum(if(offered IS NULL, 0, taken))
        FROM (SELECT tab, unnest(uses, recursive := true) FROM courses) GROUP BY ALL ORDER BY ALL"""
    for overview, (name, among, *totals) in reader.rows(query):
        overview.uses[name, among] = UseTotal(*totals)


def _add_times(reader: _Reader) -> None:
    query = f"""
        SELECT tab, player, round, median(seconds), median(wait) FROM (
            SELECT tab, players[turn.seat + 1] AS player, turn.round, turn.seconds, turn.wait
            FROM (SELECT tab, number, unnest(turns) AS turn FROM courses) JOIN summaries USING (number)
        ) GROUP BY GROUPING SETS ((tab), (tab, player), (tab, round))
        QUALIFY player IS NULL OR row_number() OVER (
            PARTITION BY tab, player IS NULL ORDER BY count(*) DESC, player) <= {MOST_TIMED_PLAYERS}
        ORDER BY player, round"""
    for overview, (player, number, *seconds) in reader.rows(query):
        if player is not None:
            overview.times_by_player[player] = Times(*seconds)
        elif number is not None:
            overview.times_by_round[number] = Times(*seconds)
        else:
            overview.times = Times(*seconds)
