"""Which sessions a listing wants, as SQL over sessions and their summaries."""

import datetime as dt
from collections.abc import Sequence
from typing import Any, NamedTuple

from logs.db.database import Database, Fields, select

MOST_WORDS = 8
RESULTS = {
    "won": "Won",
    "drawn": "Drawn",
    "lost": "Lost",
    "unfinished": "Unfinished",
    "in progress": "In progress",
}
DETAILS = "[detail.name || ': ' || detail.value FOR detail IN details]"
_ABOUT = f"""concat_ws(' ', title, id, goal, rules_id, game_name, date,
                       array_to_string(players || teams || {DETAILS}, ' '))"""
_SAID = """SELECT number, step, kind, text FROM summary_remarks
           UNION ALL SELECT number, NULL, 'feedback', answer FROM summary_answers
           WHERE kind NOT IN ('rating', 'scale')"""
_SEATS = "[seat FOR seat IN range(1, len(players) + 1) IF players[seat] IN $player::VARCHAR[]]"


class Narrowing(NamedTuple):
    """What a listing is narrowed to. A field that is left blank narrows nothing."""

    version: str | None = None  # its key
    since: dt.date | None = None
    until: dt.date | None = None
    player: Sequence[str] = ()  # the spellings of one
    result: str | None = None  # of RESULTS; that player's, if one is given
    also: Sequence[str] = ()  # ids of sessions that count as holding the words


EVERYTHING = Narrowing()


def words_in(search: str) -> list[str]:
    return [*dict.fromkeys(search.lower().split())][:MOST_WORDS]


def _holds(text: str, word: int) -> str:
    """Return SQL for whether a text holds a word. Accents make no difference."""
    return f"contains(strip_accents(lower({text})), strip_accents($word{word}))"


def conditions(search: str, narrowing: Narrowing) -> tuple[str, dict[str, Any]]:
    """Return a search's SQL and its parameters. Every word must stand somewhere in the session."""
    words = {f"word{at}": word for at, word in enumerate(words_in(search))}
    everywhere = " AND ".join(
        f"({_holds(_ABOUT, at)} OR number IN (SELECT number FROM ({_SAID}) WHERE {_holds('text', at)}))"
        for at in range(len(words))
    )
    theirs = f"list_has_any({_SEATS}, winner_seats)"
    by_result = {
        "won": f"outcome = 'won' AND {theirs}",
        "drawn": f"outcome = 'drawn' AND ({theirs} OR winner_seats = [])",
        "lost": f"outcome = 'lost' OR (outcome NOTNULL AND winner_seats <> [] AND NOT {theirs})",
    }
    tests = {
        "version": "version_key = $version",
        "since": "date >= $since",
        "until": "date <= $until",
        "player": f"len({_SEATS}) > 0",
        "result": "status = $result",
    }
    given = {name: value for name, value in narrowing._asdict().items() if value and name in tests}
    if narrowing.player and narrowing.result in by_result:
        tests["player"] += f" AND ({by_result[given.pop('result')]})"
    parts = [tests[name] for name in given]
    if words:
        parts.append(f"(({everywhere}) OR id IN (SELECT unnest($also::VARCHAR[])))")
        given |= {**words, "also": narrowing.also}
    return " AND ".join(parts) or "true", given


def where_found(database: Database, ids: Sequence[str], search: str) -> dict[str, Fields]:
    """Return, for each of these sessions, the note, finding or answer that holds most of the words."""
    if not (words := words_in(search)) or not ids:
        return {}
    held = " + ".join(f"{_holds('text', at)}::INTEGER" for at in range(len(words)))
    with database.reading() as connection:
        rows = select(
            connection,
            f"""SELECT id, step, kind, text FROM ({_SAID}) JOIN sessions USING (number)
                WHERE id IN (SELECT unnest($ids::VARCHAR[])) AND {held} > 0 ORDER BY {held}, step DESC""",
            {"ids": ids, **{f"word{at}": word for at, word in enumerate(words)}},
        )
    return {row["id"]: row for row in rows}
