"""The lab's runs, from plan to stored result, and a way to leave one running."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from engine.bots.playing import check_line_up
from engine.contract.asking import BrokenRule
from engine.lab.advice import chances
from engine.lab.advice.turning_points import session_stakes
from engine.lab.cure import search as cure
from engine.lab.examination.examine import examine
from engine.lab.experiments import versions as experiment
from engine.lab.experiments import what_if
from engine.lab.workers import Cancelled, Workers
from engine.replay import replay_of
from engine.rulesets import game_for, thaw
from logs.db.database import Database
from logs.lab.results import (
    GameKeeper,
    chances_id,
    examination_prefix,
    save_result,
    stakes_id,
    with_game_to_watch,
)
from logs.sessions.summary import fingerprint
from schema.choices import Examination, SessionStakes
from schema.lab import Bounds, LabRun, WinChances
from schema.problems import Refused
from schema.ruleset import Ruleset
from schema.session import Session


def run_comparison(
    workers: Workers,
    database: Database,
    versions: Sequence[Ruleset],
    players: int,
    games: int,
    seed: int,
    line_up: Sequence[str] = (),
    run_id: str = "",
) -> LabRun:
    """Compare versions, and store the run.

    A page draws `run_id` beforehand, so that its address can name the result while the bots play.
    """
    with _keeping(database, versions[0], line_up) as keeper:
        run = experiment.compare(
            workers, versions, players, experiment.seeds_for(seed, games), keeper, line_up
        )
        run.id = run_id or run.id
        return keeper.finish(run)


def run_cure(
    workers: Workers,
    database: Database,
    baseline: Ruleset,
    players: int,
    bounds: Bounds,
    seed: int,
    line_up: Sequence[str] = (),
    run_id: str = "",
    aim: str = "",
) -> LabRun:
    with _keeping(database, baseline, line_up) as keeper:
        run = cure.find_cure(
            workers, baseline, players, bounds, seed, keeper, line_up=line_up, aim_as_typed=aim
        )
        run.id = run_id or run.id
        return keeper.finish(run)


@contextmanager
def _keeping(database: Database, rules: Ruleset, line_up: Sequence[str]) -> Iterator[GameKeeper]:
    try:
        yield GameKeeper(database, check_line_up(game_for(rules), line_up))
    except BrokenRule as broken:
        raise with_game_to_watch(database, broken) from None


def run_what_if(
    workers: Workers,
    database: Database,
    session: Session,
    step: int,
    other: Ruleset,
    games: int,
    run_id: str = "",
) -> LabRun:
    own, rows = thaw(session.rules), what_if.rows_until(replay_of(session), step)
    in_force = what_if.rules_in_force(own, rows)
    versions = [in_force] if other.version_key() == in_force.version_key() else [in_force, other]
    branches = [what_if.branch(own, rows, rules) for rules in versions]
    try:
        run = what_if.what_if(workers, branches, experiment.seeds_for(1, games))
    except BrokenRule as broken:
        raise with_game_to_watch(database, broken, (own, rows)) from None
    run.id = run_id or run.id
    run.session, run.step, run.start = session.id, step, fingerprint(own.fingerprint(), rows)
    save_result(database, run)
    return run


def run_chances(workers: Workers, database: Database, session: Session) -> WinChances:
    rules, replay = thaw(session.rules), replay_of(session)
    shares, after_rows = chances.win_chances(workers, rules, replay, experiment.seeds_for(1, chances.GAMES))
    result = WinChances(
        id=chances_id(session, replay), games=chances.GAMES, shares=shares, after_rows=after_rows
    )
    save_result(database, result)
    return result


def run_stakes(workers: Workers, database: Database, session: Session) -> SessionStakes:
    replay = replay_of(session)
    result = session_stakes(workers, thaw(session.rules), replay, stakes_id(session, replay))
    save_result(database, result)
    return result


def run_examination(
    workers: Workers,
    database: Database,
    rules: Ruleset,
    players: int,
    seconds: float,
    seed: int = 1,
    line_up: Sequence[str] = (),
    run_id: str = "",
) -> Examination:
    try:
        result = examine(workers, rules, players, time.time, seconds, seed, line_up)
    except BrokenRule as broken:
        raise with_game_to_watch(database, broken) from None
    result.id = run_id or examination_prefix(rules) + result.id
    save_result(database, result)
    return result


class Job:
    """A run in the background. It belongs to the server, so it outlives a reload of the page."""

    def __init__(self, label: str, work: Callable[[Workers], object]) -> None:
        self.label = label
        self.workers = Workers()
        self.problem = ""
        self.session = ""  # one that shows the problem
        self.thread = threading.Thread(target=self._run, args=(work,), daemon=True)

    def _run(self, work: Callable[[Workers], object]) -> None:
        try:
            with self.workers:
                work(self.workers)
        except Cancelled:
            self.problem = "The run was cancelled."
        except Refused as refused:
            self.problem, self.session = (
                str(refused),
                refused.session if isinstance(refused, BrokenRule) else "",
            )
        except Exception:
            logging.getLogger(__name__).exception("A lab run failed")
            self.problem = "The run failed. The terminal that started Playtrace has the details."

    @property
    def running(self) -> bool:
        return self.thread.is_alive()

    @property
    def progress(self) -> float:
        return min(1.0, self.workers.done / max(1, self.workers.expected))

    def cancel(self) -> None:
        self.workers.cancelled = True


class Bench:
    """The place where jobs run, one at a time, since each uses every core."""

    def __init__(self) -> None:
        self.job: Job | None = None
        self._lock = threading.Lock()

    def start(self, label: str, work: Callable[[Workers], object]) -> Job:
        with self._lock:
            if self.job and self.job.running:
                raise Refused("The bots are busy with another run. Wait for it, or cancel it.")
            self.job = Job(label, work)
            self.job.thread.start()
            return self.job


BENCH = Bench()
