"""Reading shorthand, the play log and a write-up: ten times the text should take ten times as long."""

from functools import partial

from engine.rulesets import bundled
from logs.formats.incoming import read_data
from logs.formats.play_log import as_markdown
from scripts.benchmark.bench import Bench, best_by_turns, report

ROUNDS = 40


def _text(rounds: int, between: str) -> bytes:
    turns = ["1 A2", "Bo stays", "Ada 1 A1", "s"] * (rounds // 2)
    return f"rules crystals-2\nplayers Ada A1, Bo A12\n{between.join(turns)}\n".encode()


def _log(rounds: int) -> bytes:
    return as_markdown(*read_data(_text(rounds, "\n"), "turns.txt", bundled())[0].whole())


def _write_up(rounds: int) -> bytes:
    told = "Player 1 rolled a two and moved to A2, hoping for a crystal. Player 2 stays put (Total: 10)."
    return "\n".join(
        ["rules crystals-2", *(f"Turn {number + 1}: {told}" for number in range(rounds))]
    ).encode()


def growth(bench: Bench) -> None:
    for what, make in (
        ("shorthand", partial(_text, between="\n")),
        ("shorthand on one line", partial(_text, between="; ")),
        ("a play log", _log),
        ("a write-up", _write_up),
    ):
        works = (partial(read_data, make(rounds), "turns.txt", bundled()) for rounds in (ROUNDS, 10 * ROUNDS))
        short, long = best_by_turns(*works)
        baseline = short, f"for {ROUNDS}"
        report(
            f"Reading {10 * ROUNDS:,} rounds of {what}",
            "s",
            long,
            baseline,
            "at most 12×",
            long <= 12 * short,
        )
