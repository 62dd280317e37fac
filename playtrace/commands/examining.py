"""balance: what a version's cards are worth, and whether its choices matter."""

from argparse import Namespace
from collections.abc import Sequence

from engine.bots.playing import usual_players
from engine.lab.examination.words import (
    FEWEST_WEIGHED,
    answers,
    bot_name,
    has_enough,
    method,
    seats_shown,
    skill_rows,
)
from engine.lab.worth.judging import by_place
from engine.lab.worth.words import change_sentence, line_sentence, place_name
from engine.rulesets import changed, game_for, name_of
from engine.rulesets.card_fields import cards_changed
from engine.words import count
from logs.lab.jobs import run_examination
from logs.lab.results import best_examination
from playtrace.commands.bots_options import FEW_GAMES, changes_named, line_up_named, rules_named, workers_for
from playtrace.terminal import say, say_json, say_table, share_with_interval
from schema.choices import PHASES, Examination, Match, Worth


def run_balance(options: Namespace) -> None:
    database, (baseline,) = rules_named(options)
    rules = changed(baseline, changes_named(options))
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
    tables, (worth, *others) = _tables(found), answers(found)
    say()
    say(f"{worth.question} {worth.sentence}")
    for card in cards_changed(baseline, rules):
        old = best_examination(database, baseline, players)
        before = old.worth if old and old.players == players else None
        say(change_sentence(card, found.worth or [], before or []))
    for place in by_place(found.worth or []):
        _say_place(found, place)
    if found.practised:
        say()
        say(" ".join(["What did the self-taught bot learn?", *found.practised]))
    for answer in others:
        say()
        say(f"{answer.question} {answer.sentence}")
        say_table([(f"  {first}", *rest) for first, *rest in tables[answer.key]])


def _say_place(found: Examination, place: Sequence[Worth]) -> None:
    rows = [
        [
            f"    {item.name}",
            _points(item.worth, item.low, item.high),
            item.verdict,
            "" if item.taken is None else f"taken: {item.taken:.0%}",
        ]
        for item in place
        if item.worth is not None
    ]
    rare = f" ({len(place) - len(rows)} came too seldom to tell)" if len(rows) < len(place) else ""
    say(f"  {place_name(place[0])}{rare}")
    say_table(rows)
    lines = [line for line in found.lines if (line.how, line.among) == (place[0].how, place[0].among)]
    for line in lines:
        if line.off or line is lines[0]:
            say(f"    {line_sentence(line)}")


def _points(mean: float | None, low: float | None, high: float | None) -> str:
    if mean is None or low is None or high is None:
        return "none"
    return f"{mean * 100:+z.1f} points ({low * 100:+z.1f} to {high * 100:+z.1f})"


def _match(who: str, against: str, match: Match) -> list[str]:
    return [
        f"{who}, against {against}",
        share_with_interval(match.share, match.low, match.high),
        f"fair: {match.fair:.0%}",
        count(match.count, "game"),
    ]


def _tables(found: Examination) -> dict[str, list[list[str]]]:
    """Return each answer's rows, without those that rest on too few games."""
    rivals = {"an average option": found.stakes}
    if found.depth:
        rivals[f"the choice of {bot_name(found.quick_bot)}"] = found.depth
    return {
        "skill": [_match(*row) for row in skill_rows(found) if found.has_choices],
        "stakes": [
            [
                f"the best option over {rival}, {phase}",
                _points(gap.mean, gap.low, gap.high),
                f"{gap.count} weighed",
            ]
            for rival, gaps in rivals.items()
            for phase in PHASES
            if (gap := gaps[phase]).count >= FEWEST_WEIGHED
        ],
        "options": [
            [use.name, use.verdict, f"taken: {share_with_interval(use.taken, use.low, use.high)}"]
            for use in found.options
            if use.verdict in ("dominant", "dead") and not use.never_offered
        ],
        "strategies": [
            _match(bot_name(match.bot), bot_name(match.against), match)
            for match in found.strategies
            if has_enough(match)
        ],
        "seats": [
            [
                count(s.players, "player"),
                f"{s.count:,} won",
                s.problem or ", ".join(map(share_with_interval, s.shares, s.low, s.high)),
            ]
            for s in found.seats
            if s.problem or s in seats_shown(found)
        ],
    }
