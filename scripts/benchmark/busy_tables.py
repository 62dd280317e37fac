"""Eight tables of four phones that post without a pause, against one."""

import subprocess
import sys
import time
from functools import partial
from random import Random
from statistics import median, quantiles

from scripts.benchmark.bench import Bench, report, seconds
from scripts.browser import ROOT, Server
from scripts.tables import Table, is_whole, play_until_killed, playing

TABLES, TRIALS, TRIAL_SECONDS, KILLS = 8, 3, 4, 20
SHOWN_WITHIN_MS = 250


def eight_against_one(bench: Bench) -> None:
    database = bench.database("tables")
    command = [sys.executable, "-m", "playtrace", "sessions", "--db", str(database.path)]
    list_them = partial(subprocess.run, command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    alone, together = list[Table](), list[Table]()
    with Server.playtrace(database.path) as server:
        for _ in range(TRIALS):
            for played, number in ((alone, 1), (together, TABLES)):
                played += (tables := [Table(database) for _ in range(number)])
                with playing(tables, server.port):
                    time.sleep(TRIAL_SECONDS)
        list_them()  # which brings the summaries up to date
        when_idle = seconds(list_them, 3)
        with playing([Table(database) for _ in range(TABLES)], server.port):
            when_busy = seconds(list_them, 3)
    one, eight = (
        1000 * median(each for table in tables for each in table.seconds_to_save)
        for tables in (alone, together)
    )
    shown = 1000 * quantiles((each for table in together for each in table.seconds_to_show), n=20)[-1]
    what = "An entry saved, at eight tables of four phones"
    report(what, "ms", eight, (one, "at one table"), "at most 2×", eight <= 2 * one)
    what = "Sent until the other phones have it, 95th percentile"
    report(what, "ms", shown, (SHOWN_WITHIN_MS, "the target"), "at most 1×", shown <= SHOWN_WITHIN_MS)
    report("`playtrace sessions` meanwhile", "s", when_busy, (when_idle, "with no table"), "none", True)


def kills(bench: Bench) -> None:
    database, rng = bench.database("kills"), Random(1)
    tables, survived = [Table(database) for _ in range(TABLES)], 0
    for _ in range(KILLS):
        play_until_killed(tables, Server.playtrace(database.path), rng.uniform(0, 2))
        if all(is_whole(table, database) for table in tables):
            survived += 1
    entries = sum(len(table.acknowledged) for table in tables)
    what = f"Kills under that load that lost or doubled none of {entries:,} entries"
    report(what, "kills", survived, (KILLS, "all"), "all", survived == KILLS)
