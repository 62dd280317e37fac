"""balance: whether a version's choices matter."""

from argparse import Namespace
from collections.abc import Sequence

from engine.bots.playing import usual_players
from engine.lab.examination.words import answers, method
from engine.rulesets import game_for, name_of
from engine.words import count
from logs.lab.jobs import run_examination
from playtrace.commands.bots_options import FEW_GAMES, line_up_named, rules_named, workers_for
from playtrace.terminal import say, say_json, say_table, share_with_interval
from schema.choices import PHASES, Examination, Match
from schema.lab import Estimate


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


def _gap(gap: Estimate) -> str:
    if gap.mean is None or gap.low is None or gap.high is None:
        return "none"
    return f"{gap.mean * 100:.1f} points ({gap.low * 100:.1f} to {gap.high * 100:.1f}), {gap.count} weighed"


def _matches(matches: Sequence[Match]) -> list[list[str]]:
    return [
        [
            f"{m.bot} among {m.against}",
            share_with_interval(m.share, m.low, m.high),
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
                f"taken: {share_with_interval(o.taken, o.low, o.high)} of {o.offered:,}",
                f"edge: {_gap(o.edge)}",
            ]
            for o in found.options
        ],
        "strategies": _matches(found.strategies),
        "seats": [
            [
                count(s.players, "player"),
                f"{s.count:,} won",
                s.problem or ", ".join(map(share_with_interval, s.shares, s.low, s.high)),
            ]
            for s in found.seats
        ],
    }
