"""advise and balance: commands that ask whether the choices matter."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from engine.bots.playout import usual_players
from engine.lab.advice import advise
from engine.lab.examination.words import answers, method
from engine.lab.what_if import rows_until
from engine.replay import Replay
from engine.rulesets import game_for, name_of, thaw
from engine.words import count
from logs.lab.jobs import run_examination
from playtrace.commands.bots_options import FEW_GAMES, line_up_named, rules_named, workers_for
from playtrace.commands.reading import only_session
from playtrace.terminal import say, say_json, say_table
from schema.choices import PHASES, Examination, Match
from schema.lab import Estimate
from schema.problems import Refused

_FOR_THE_REPLAY: Any = {"seat": True, "is_ahead": True, "options": {"__all__": {"place", "taken"}}}


def run_advise(options: Namespace) -> None:
    session, replay = only_session(options)
    last = len(replay.steps) - 1
    step = last if options.step is None else options.step
    if not 0 <= step <= last:
        raise Refused(f"{options.log} has steps 0 to {last}, not {step}. The replay shows their numbers.")
    advice = advise(Replay.of_rows(game_for(thaw(session.rules)), rows_until(replay, step)), options.playouts)
    if options.json:
        say_json({"simulated": True, "step": step, **advice.model_dump(exclude=_FOR_THE_REPLAY)})
        return
    say(f"After step {step}, round {advice.round}, {advice.player}. {advice.question}:")
    say_table([(f"  {o.label}", _share(o.win_chance, o.low, o.high)) for o in advice.options])
    say(advice.method)


def run_balance(options: Namespace) -> None:
    database, (rules,) = rules_named(options)
    players = usual_players(game_for(rules)) if options.players is None else options.players
    with workers_for(options, FEW_GAMES) as workers:
        found = run_examination(
            workers, database, rules, players, options.seconds, options.seed, line_up_named(options)
        )
    if options.json:
        figures = found.model_dump(exclude={"id", "kind", "at", "rules", "line_up"})
        sentences = {answer.key: answer.sentence for answer in answers(found)}
        say_json(
            {"simulated": True, "rules": rules.id, "bots": found.line_up, **figures, "sentences": sentences}
        )
        return
    say(f"{name_of(rules)}. {method(found)} {found.caveat}".rstrip())
    tables = _tables(found)
    for answer in answers(found):
        say()
        say(f"{answer.question} {answer.sentence}")
        say_table([(f"  {first}", *rest) for first, *rest in tables[answer.key]])


def _share(mean: float | None, low: float | None, high: float | None) -> str:
    if mean is None:
        return "none"
    return f"{mean:.0%}" if low == high else f"{mean:.0%} ({low:.0%} to {high:.0%})"


def _gap(gap: Estimate) -> str:
    if gap.mean is None or gap.low is None or gap.high is None:
        return "none"
    return f"{gap.mean * 100:.1f} points ({gap.low * 100:.1f} to {gap.high * 100:.1f}), {gap.count} weighed"


def _matches(matches: Sequence[Match]) -> list[list[str]]:
    return [
        [
            f"{m.bot} among {m.against}",
            _share(m.share, m.low, m.high),
            f"fair: {m.fair:.0%}",
            count(m.count, "game"),
        ]
        for m in matches
    ]


def _tables(found: Examination) -> dict[str, list[list[str]]]:
    gaps = {"stakes": found.stakes} | ({"depth": found.depth} if found.depth else {})
    return {
        "skill": _matches(found.skill),
        "stakes": [
            [f"{name}, {phase}", _gap(by_phase[phase])] for name, by_phase in gaps.items() for phase in PHASES
        ],
        "options": [
            [
                o.name,
                o.verdict,
                f"taken: {_share(o.taken, o.low, o.high)} of {o.offered:,}",
                f"edge: {_gap(o.edge)}",
            ]
            for o in found.options
        ],
        "strategies": _matches(found.strategies),
        "seats": [
            [
                count(s.players, "player"),
                f"{s.count:,} won",
                s.problem or ", ".join(map(_share, s.shares, s.low, s.high)),
            ]
            for s in found.seats
        ],
    }
