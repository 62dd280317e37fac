"""What the lab keeps: results, and each game's seed and summary rather than its steps."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from engine.bots.playing import GAMES_PER_SEED, Outcome, play
from engine.bots.search import has_search
from engine.bots.seating import BOTS_VERSION, bots_of
from engine.contract.asking import BrokenRule
from engine.lab.experiments.what_if import branch, continuation, rows_until
from engine.lab.statistics.comparison import METHOD
from engine.replay import Replay, replay_of
from engine.rulesets import game_for, name_of, thaw
from logs.db.database import Database, insert
from logs.lab.reworking import reworked
from logs.live import start_session
from logs.sessions.store import load_session
from logs.sessions.summary import fingerprint
from schema.choices import Examination, SessionStakes
from schema.lab import LabRun, WinChances
from schema.problems import Refused
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import Details, Session, now

GAMES_IN_A_WRITE = 5000
MOST_ROWS_TO_WATCH = 20_000
_GAME_IS_KNOWN = """EXISTS (
    FROM lab_games old WHERE old.seed BETWEEN {first} AND {last} AND old.seed = new.seed
    AND old.rules_key = new.rules_key AND old.player_count = new.player_count
    AND old.bots_version = new.bots_version AND old.line_up = new.line_up)"""

_COURSE_IS_KNOWN = """EXISTS (
    FROM lab_courses old WHERE old.seed = new.seed AND old.rules_key = new.rules_key
    AND old.player_count = new.player_count AND old.bots_version = new.bots_version)"""
_OF_A_COURSE = ("rules_key", "bots_version", "player_count", "seed", "winner_seats", "outcome")


class GameKeeper:
    """A writer of games in batches, so that memory stays flat and no write holds up a table for long."""

    def __init__(self, database: Database, line_up: Sequence[str] = ()) -> None:
        self._database, self._line_up = database, ",".join(line_up)
        self._games: dict[tuple[str, int], dict[str, Any]] = {}  # by rules and seed, so each once
        self._courses: dict[tuple[str, int], dict[str, Any]] = {}
        self._rules: dict[str, Ruleset] = {}

    def __call__(self, rules: Ruleset, players: int, outcomes: list[Outcome]) -> None:
        key = rules.fingerprint()
        self._rules.setdefault(key, rules)
        shared = {
            "rules_key": key,
            "bots_version": BOTS_VERSION,
            "player_count": players,
            "line_up": self._line_up,
            "made_on": now().astimezone().date(),
        }
        self._games |= {
            (key, o.seed): {
                **shared,
                "seed": o.seed,
                "mix": o.mix,
                "finished": o.finished,
                "winner_seat": o.winner + 1 or None,
                "won_by": o.won_by or None,
                "outcome": o.result or None,
                "winner_seats": [seat + 1 for seat in o.winners],
                "cards": o.cards,
                "roles": o.roles or None,
                **o.figures,
                **o.scores._asdict(),
            }
            for o in outcomes
        }
        for outcome in outcomes:
            if outcome.course:
                game = self._games[key, outcome.seed]
                self._courses[key, outcome.seed] = {
                    name: game[name] for name in _OF_A_COURSE
                } | outcome.course
        if len(self._games) >= GAMES_IN_A_WRITE:
            self._write()

    def finish(self, run: LabRun) -> LabRun:
        self._write()
        save_result(self._database, run)
        return run

    def _write(self) -> None:
        if not self._games:
            return
        seeds = [seed for _, seed in self._games]
        versions = [
            {"rules_key": key, "rules_id": r.id, "game": r.game, "rules": r.model_dump_json()}
            for key, r in self._rules.items()
        ]
        with self._database.writing() as connection:
            insert(
                connection, "lab_rules", versions, unless="new.rules_key IN (SELECT rules_key FROM lab_rules)"
            )
            insert(
                connection,
                "lab_games",
                list(self._games.values()),
                unless=_GAME_IS_KNOWN.format(first=min(seeds), last=max(seeds)),
            )
            insert(connection, "lab_courses", [*self._courses.values()], unless=_COURSE_IS_KNOWN)
        self._games, self._courses = {}, {}


def save_result(database: Database, result: LabRun | WinChances | SessionStakes | Examination) -> None:
    with database.writing() as connection:
        record = {
            "id": result.id,
            "kind": result.kind,
            "made_at": result.at,
            "body": result.model_dump_json(),
        }
        insert(connection, "lab_results", [record], unless="new.id IN (SELECT id FROM lab_results)")


def stored_runs(database: Database, kind: str, limit: int = 100) -> list[LabRun]:
    """Return runs as they were stored, the newest first. `stored_run` gives the one to show."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT body FROM lab_results WHERE kind = ? ORDER BY made_at DESC LIMIT ?", [kind, limit]
        ).fetchall()
    return [LabRun.model_validate_json(body) for (body,) in rows]


def stored_run(database: Database, run_id: str) -> LabRun | None:
    """Return a run by its id. An earlier release's run is worked out again as it is first read."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT body FROM lab_results WHERE id = ? AND kind IN ('compare', 'cure', 'what-if')", [run_id]
        ).fetchall()
    if not rows:
        return None
    if (run := LabRun.model_validate_json(rows[0][0])).method >= METHOD:
        return run
    if (run := reworked(database, run)).method == METHOD:
        with suppress(Refused), database.writing() as connection:  # it is kept only to save the time
            connection.execute(
                "UPDATE lab_results SET body = ? WHERE id = ?", [run.model_dump_json(), run_id]
            )
    return run


def _play_key(session: Session, replay: Replay) -> str:
    """Return a key that changes with a session's play, and not with a note."""
    play_only = (step.logged.row for step in replay.steps if step.logged and step.is_play)
    return f"{BOTS_VERSION}-{fingerprint(thaw(session.rules).fingerprint(), play_only)}"


def chances_id(session: Session, replay: Replay) -> str:
    return f"chances-by-step-{_play_key(session, replay)}"


def stakes_id(session: Session, replay: Replay) -> str:
    return f"stakes-{_play_key(session, replay)}"


def worked_out_for(
    database: Database, session: Session, replay: Replay
) -> tuple[WinChances | None, SessionStakes | None]:
    key = _play_key(session, replay)
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT kind, body FROM lab_results WHERE id IN (?, ?)",
            [f"chances-by-step-{key}", f"stakes-{key}"],
        ).fetchall()
    bodies = dict(rows)
    return (
        WinChances.model_validate_json(bodies["chances"]) if "chances" in bodies else None,
        SessionStakes.model_validate_json(bodies["stakes"]) if "stakes" in bodies else None,
    )


def examination_prefix(rules: Ruleset) -> str:
    """Return how the ids of a version's examinations begin, so they are found without reading others."""
    return f"balance-{rules.version_key()}-"


def examinations_of(database: Database, rules: Ruleset, limit: int = 30) -> list[Examination]:
    """Return a version's examinations, the newest first."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT body FROM lab_results WHERE starts_with(id, ?) ORDER BY made_at DESC LIMIT ?",
            [examination_prefix(rules), limit],
        ).fetchall()
    return [Examination.model_validate_json(body) for (body,) in rows]


def best_examination(database: Database, rules: Ruleset, players: int | None = None) -> Examination | None:
    """Pick the examination to show.

    One with the game's own bots and for so many players goes first, then the longest, and the newest.
    """
    return max(
        examinations_of(database, rules),
        key=lambda found: (not found.line_up, found.players == players, found.allowed),
        default=None,
    )


def open_game(database: Database, run: LabRun, version: int, game_number: int) -> str:
    """Play one game of a run again from its seed, store it step by step, and give its id."""
    # Version 1 differs only in having no `practised`, which now sits by default and plays out for `search`.
    is_instant = run.bots_version == 1 and not (
        has_search(run.line_up) and bots_of(game_for(thaw(run.versions[version]))).senses
    )
    if run.bots_version != BOTS_VERSION and not is_instant:
        raise Refused(
            "The bots have changed since this run, so its games can't be played again. Run it anew."
        )
    rules, seed = thaw(run.versions[version]), run.first_seed + game_number - 1
    title, played_under = f"Bots, {name_of(rules)[:200]}, game {game_number}", rules
    rows: list[Row] = []
    if run.kind == "what-if":
        session = load_session(database, run.session)
        played_under, so_far = thaw(session.rules), rows_until(replay_of(session), run.step)
        if fingerprint(played_under.fingerprint(), so_far) != run.start:
            raise Refused("The session has been edited since this run. Let the bots play on again.")
        rows = continuation(branch(played_under, so_far, rules), seed, is_instant=is_instant)
        title = f"{session.details.title[:100]}, played on by bots under {name_of(rules)[:150]}"
    else:
        play(game_for(rules), run.players, seed, rows, run.line_up, is_instant=is_instant)
    return _store_game(database, played_under, rows, title)


def _store_game(database: Database, rules: Ruleset, rows: list[Row], title: str) -> str:
    session_id = f"bots-{fingerprint(rules.model_dump_json(), rows)[:10]}"
    return start_session(database, rules, rows, Details(title=title), simulated=True, session_id=session_id)


def with_game_to_watch(
    database: Database, broken: BrokenRule, start: tuple[Ruleset, list[Row]] | None = None
) -> BrokenRule:
    """Store the game in which a rule failed, as far as it went, and add where it is to the error.

    `start` is the play that the bots went on from, with its rules.
    """
    if not (broken.rules and broken.game):
        return broken
    rules, (players, seed, line_up), rows = thaw(broken.rules), broken.game, list[Row]()
    title = f"Bots meet a mistake in {name_of(rules)[:200]}"
    if start:
        rules, rows = start[0], continuation(branch(*start, rules), seed)
    else:
        with suppress(BrokenRule):
            play(game_for(rules), players, seed, rows, line_up)
    run_seed, index = divmod(seed, GAMES_PER_SEED)
    where = f"This was game {index + 1:,} of seed {run_seed}."
    told = BrokenRule(*broken.refusals, where)
    with suppress(Refused):  # such as one too long to store
        told_of = _store_game(database, rules, rows[:MOST_ROWS_TO_WATCH], title)
        told = BrokenRule(*broken.refusals, f"{where} To watch it, open the replay of session {told_of}.")
        told.session = told_of
    return told
