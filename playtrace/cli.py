"""The commands and their options. Each command imports what it needs, so that help is instant."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from playtrace import APP_ROOT, __version__

DONE, FINDINGS, REFUSED, INTERRUPTED = 0, 1, 2, 130


def _column_and_role(text: str) -> tuple[str, str]:
    column, _, role = text.rpartition("=")
    if not (column.strip() and role.strip()):
        raise argparse.ArgumentTypeError('write a column and its role, as in "Pkt=score"')
    return column.strip(), role.strip()


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="playtrace",
        description="Record, replay and measure board-game playtests. With no command, opens the app.",
        epilog="Exit status: 0 done, 1 findings (check only), 2 refused.",
    )
    top.add_argument("--version", action="version", version=f"playtrace {__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(
        name: str, module: str, does: str, example: str, *, json: bool = False
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name, help=does, description=does, epilog=f"Example: playtrace {name} {example}".strip()
        )
        sub.set_defaults(module=module)
        sub.add_argument(
            "--db",
            type=Path,
            metavar="PATH",
            help="the database (default: PLAYTRACE_DB, or one in your data folder)",
        )
        if json:
            sub.add_argument("--json", action="store_true", help="print JSON")
        return sub

    def rules_option(sub: argparse.ArgumentParser) -> None:
        sub.add_argument(
            "--rules", metavar="RULES", help="a ruleset's id or TOML file, in place of the log's own"
        )
        sheet = sub.add_argument_group("a score sheet, where its own evidence leaves two readings")
        sheet.add_argument("--columns", choices=("players", "tracks"), help="what its columns of numbers are")
        sheet.add_argument("--rows", choices=("rounds", "games"), help="what its rows are")
        sheet.add_argument(
            "--scores", choices=("running", "per-round"), help="running totals, or each round's points"
        )
        best = sheet.add_mutually_exclusive_group()
        best.add_argument("--lowest-wins", action="store_const", const=True, help="the lowest score wins")
        best.add_argument(
            "--highest-wins", action="store_const", const=False, dest="lowest_wins", help="the highest does"
        )
        sheet.add_argument("--game", metavar="NAME", help="names the game, or picks one out of several")
        sheet.add_argument(
            "--role",
            action="append",
            default=[],
            type=_column_and_role,
            dest="roles",
            metavar="COLUMN=ROLE",
            help='what a column is, by heading or number: "Pkt=score", "3=score of Kit", "Elo=ignore"',
        )
        sheet.add_argument("--header", type=int, metavar="ROW", help="the row of the headings, or 0 for none")
        sheet.add_argument(
            "--slips", choices=("mend", "keep"), help="what to do with a name that is nearly another's"
        )
        sheet.add_argument("--zero", choices=("score", "absent"), help="what a 0 under a player's name is")
        text = sub.add_argument_group("a text file")
        text.add_argument("--encoding", metavar="NAME", help="its code page, such as cp1250")
        text.add_argument("--players", type=_names, default=(), metavar="A,B", help="who plays in a write-up")
        text.add_argument("--as-notes", action="store_true", help="it is notes on an evening, with no turns")

    def set_option(sub: argparse.ArgumentParser, where: str = "") -> None:
        does = f"change a setting, dials.NAME or cards.NAME.FIELD{where}"
        sub.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help=does)

    def bots_options(
        sub: argparse.ArgumentParser, bots: str = "seat these bots in this order, repeated if too few"
    ) -> None:
        sub.add_argument(
            "--players",
            type=int,
            metavar="N",
            help="players in a game (default: 4 or one for each bot named, as far as the rules allow)",
        )
        sub.add_argument(
            "--seed", type=int, default=1, metavar="N", help="the same seed gives the same games (default: 1)"
        )
        sub.add_argument("--bots", default="", metavar="A,B", help=bots)
        sub.add_argument("--workers", type=int, metavar="N", help="processes (default: one for each core)")

    serve = command("serve", "serve", "Open the app.", "--share")
    serve.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    serve.add_argument("--no-browser", action="store_true", help="don't open a browser")
    serve.add_argument(
        "--share", action="store_true", help="let phones on this network in, behind an access code"
    )
    serve.add_argument(
        "--public-url",
        metavar="URL",
        help="your HTTPS proxy's address, for seats' links; sets an access code",
    )
    serve.add_argument("--new-code", action="store_true", help="replace the kept access code")

    for name, does in (
        ("check", "List a log's findings."),
        ("replay", "Tell a session round by round."),
        ("metrics", "Print a session's figures."),
    ):
        sub = command(name, "reading", does, "session-1", json=name != "check")
        sub.add_argument("log", metavar="LOG", help="a file, or a stored session's id")
        rules_option(sub)

    importing = command(
        "import",
        "storing",
        "Store the sessions in sheets, workbooks and apps' exports.",
        "friday.csv",
        json=True,
    )
    importing.add_argument("files", nargs="+", metavar="FILE")
    rules_option(importing)
    importing.add_argument(
        "--again",
        choices=("correction", "another"),
        help="what a game is that may be a stored one with other scores",
    )
    importing.add_argument("--draft", type=Path, metavar="FILE", help="write a write-up's draft there")
    command("sessions", "storing", "List the stored sessions.", "--json", json=True)

    export = command("export", "storing", "Write a session to a file.", "session-1 -o report.html")
    export.add_argument(
        "session",
        nargs="?",
        metavar="SESSION",
        help="a stored session's id; with --table, leave it out for all",
    )
    export.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help=".csv, .xlsx, .json, .txt, .md or .html; for a table, .csv or .parquet",
    )
    export.add_argument(
        "--table", choices=("sessions", "rounds", "tracks"), help="a tidy table in place of the log"
    )

    rules = command("rules", "storing", "List the rulesets, or print one as TOML.", "crystals-2")
    rules.add_argument("rules", nargs="?", metavar="RULES", help="an id or a TOML file")
    rules.add_argument(
        "--save", action="store_true", help="store the file's ruleset, so that its id works everywhere"
    )
    rules.add_argument(
        "--paper", type=Path, metavar="FILE", help="write a one-page record sheet to print, as .html"
    )

    for name, does, example, many in (
        ("simulate", "Let bots play.", "crystals-2 --set steal_on_win=true", 1),
        ("compare", "Let bots play versions side by side, on the same seeds.", "crystals-1 crystals-2", "+"),
    ):
        sub = command(name, "lab", does, example, json=True)
        sub.add_argument("rules", nargs=many, metavar="RULES", help="an id or a TOML file")
        sub.add_argument(
            "--games", type=int, default=2000, metavar="N", help="games of each version (default: 2000)"
        )
        set_option(
            sub, " in every version but the first; with one RULES, in a copy of it" if many == "+" else ""
        )
        bots_options(sub)
        if name == "simulate":
            sub.add_argument(
                "--keep", type=Path, metavar="FOLDER", help="write each game there as a .csv sheet"
            )

    cure = command(
        "cure",
        "lab",
        "Search for the change of rules that best cures a dull late game, or meets another aim.",
        "crystals-2",
        json=True,
    )
    cure.add_argument("rules", nargs=1, metavar="RULES", help="an id or a TOML file")
    cure.add_argument(
        "--aim",
        default="",
        help="seats, roles, a figure, or a target such as rounds=12 (default: the game's headline)",
    )
    bots_options(cure)

    advise = command(
        "advise", "advising", "Weigh the options of a log's next decision.", "session-2 --step 20", json=True
    )
    advise.add_argument("log", metavar="LOG", help="a file, or a stored session's id")
    rules_option(advise)
    advise.add_argument(
        "--step", type=int, metavar="N", help="after this step of the replay (default: the last)"
    )
    advise.add_argument(
        "--playouts", type=int, metavar="N", help="shared among the options (default: what a moment allows)"
    )

    balance = command(
        "balance",
        "examining",
        "Examine what a version's cards are worth, and whether its choices matter.",
        "pig --seconds 20",
        json=True,
    )
    balance.add_argument("rules", nargs=1, metavar="RULES", help="an id or a TOML file")
    balance.add_argument(
        "--seconds", type=float, default=60, metavar="N", help="the time to take (default: 60)"
    )
    set_option(balance)
    bots_options(balance, "examine these bots in place of the game's own")

    for name, does in (
        ("backup", "Copy everything to a new file."),
        ("restore", "Bring back what a backup holds, keeping newer work."),
    ):
        command(name, "storing", does, "playtests.backup").add_argument("file", type=Path, metavar="FILE")
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        words.insert(0, "serve")
    options = parser().parse_args(words)
    if str(APP_ROOT) not in sys.path[:1]:
        sys.path.insert(0, str(APP_ROOT))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected, Windows would write a code page. An old console can't show every name.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")

    from playtrace.terminal import warn
    from schema.problems import Refused

    try:
        module = importlib.import_module(f"playtrace.commands.{options.module}")
        status = getattr(module, f"run_{options.command}")(options) or DONE
        sys.stdout.flush()
        return status
    except Refused as refused:
        for refusal in refused.refusals:
            warn(str(refusal))
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as under `| head`
        _drop_output()
        return DONE
    except OSError as error:  # such as output that is redirected to a full disk
        warn(f"Playtrace had to stop. The system says: {error.strerror or error}.")
        _drop_output()
        return REFUSED


def _drop_output() -> None:
    """Discard the output that is left, or Python would try to write it again as it exits, and fail aloud."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
