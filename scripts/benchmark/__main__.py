import os
import platform
import sys
import tempfile
from pathlib import Path

from scripts.benchmark import (
    busy_tables,
    choices,
    collections,
    in_browser,
    on_command_line,
    own_games,
    photos,
    practised,
    shorthand,
)
from scripts.benchmark.bench import Bench
from scripts.benchmark.first_tap import first_tap

BENCHMARKS = {
    "tap": in_browser.taps,
    "table": first_tap,
    "tables": busy_tables.eight_against_one,
    "kills": busy_tables.kills,
    "replay": in_browser.replay_step,
    "scale": in_browser.at_scale,
    "import": on_command_line.importing,
    "plays": collections.plays,
    "photos": photos.storing,
    "bots": on_command_line.bots,
    "noughts": own_games.noughts_and_crosses,
    "mechanisms": own_games.mechanisms,
    "strength": choices.strength,
    "practised": practised.strength,
    "playouts": choices.playouts,
    "choices": choices.commands,
    "worth": choices.worth,
    "busy": choices.on_a_busy_machine,
    "memory": on_command_line.simulation_memory,
    "start": on_command_line.start_up,
    "cure": on_command_line.cure,
    "shorthand": shorthand.growth,
    "growth": on_command_line.growth,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from {', '.join(BENCHMARKS)}.")
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python "
        f"{platform.python_version()}\n"
    )
    print("| What | Measured | Baseline | Ratio | Target | Holds |\n| --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name in names or BENCHMARKS:
            BENCHMARKS[name](bench)


if __name__ == "__main__":
    main(sys.argv[1:])
