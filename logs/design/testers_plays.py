"""How often a session's players had played the game by then, over all its versions."""

from collections.abc import Sequence
from typing import NamedTuple

from logs.db.database import Database
from logs.design.games import DesignedGame
from logs.design.testers import SEATS, seats_of
from logs.sessions.queries import CHOSEN, Filters
from logs.sessions.summary import RATING_QUESTIONS


class Band(NamedTuple):
    label: str
    least: int


BANDS = {  # by their names in an address
    "1": Band("First play", 1),
    "2-4": Band("Plays 2 to 4", 2),
    "5-9": Band("Plays 5 to 9", 5),
    "10-": Band("Play 10 or later", 10),
}

_PLAYS = f"""{SEATS}, plays AS (
    SELECT number, spellings,
           row_number() OVER (PARTITION BY person ORDER BY date NULLS FIRST, number) AS play
    FROM seats WHERE is_a_play)"""


def _band(play: str) -> str:
    cases = (f"WHEN {play} >= {band.least} THEN '{name}'" for name, band in reversed(BANDS.items()))
    return f"CASE {' '.join(cases)} END"


def sessions_at(database: Database, game: DesignedGame, band: str) -> Sequence[int]:
    """Return the sessions whose table was in this band of plays.

    A table goes by its middle player, so that a designer who sits in doesn't make newcomers old hands.
    """
    parameters = seats_of(database, game) | {"band": band}
    with database.reading() as connection:
        rows = connection.execute(
            f"""WITH {_PLAYS} SELECT number FROM plays GROUP BY number
                HAVING {_band("quantile_disc(play, 0.5)")} = $band ORDER BY number""",
            parameters,
        ).fetchall()
    return [number for (number,) in rows]


def fun_by_plays(
    database: Database, game: DesignedGame, filters: Filters
) -> dict[str, dict[str, tuple[int, float]]]:
    """Return the number of ratings and their mean, by version and by the band of the rater's own play."""
    kind, question = RATING_QUESTIONS[0]
    parameters = seats_of(database, game) | filters.parameters()
    with database.reading() as connection:
        rows = connection.execute(
            f"""{CHOSEN}, {_PLAYS}
                SELECT version_key, {_band("play")}, count(*), avg(answer::INTEGER)
                FROM games JOIN plays USING (number) JOIN summary_answers USING (number)
                WHERE kind = '{kind}' AND question = '{question}' AND list_contains(spellings, player)
                GROUP BY ALL""",
            parameters,
        ).fetchall()
    found: dict[str, dict[str, tuple[int, float]]] = {}
    for version, band, ratings, mean in rows:
        found.setdefault(version, {})[band] = ratings, mean
    return found
