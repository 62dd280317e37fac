"""An examination in five plain sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.bots.lookahead import HORIZON
from engine.contract.playout import RANDOM
from engine.lab.statistics.intervals import share_estimate
from engine.words import count, listing
from schema.choices import Examination, Match
from schema.lab import Estimate

NO_SKILL = 0.1  # above a fair share
NO_STAKES = 0.01
MOST_NAMED = 6
FEWEST_WEIGHED = 5
LONGER = "A longer examination will tell more."


class Answer(NamedTuple):
    key: str
    question: str
    sentence: str


def answers(found: Examination) -> list[Answer]:
    return [
        Answer("skill", "Does skill win?", _skill(found)),
        Answer("stakes", "Do the choices still matter late?", _stakes(found)),
        Answer("options", "Is any card or action dominant or dead?", _options(found)),
        Answer("strategies", "Which strategy beats which?", _strategies(found.strategies)),
        Answer("seats", "Is a seat favoured?", _seats(found)),
    ]


def method(found: Examination) -> str:
    remarks = [
        f"Simulated for {count(found.players, 'player')} in {count(round(found.seconds), 'second')}.",
        "Lines and brackets are 95% intervals.",
        f"The bot search looks ahead {found.playouts:,} times for each decision"
        + (", which is less than usual, for want of time." if found.is_hurried else "."),
    ]
    if found.is_cut_off:
        remarks.append(
            f"Each look goes {HORIZON} rounds ahead, "
            "and the chance of winning is then judged from the tracks."
        )
    remarks.append("Stakes are of the best option that a search finds, so a better player may find more.")
    return " ".join(remarks)


def is_ahead(match: Match) -> bool:
    return match.low is not None and match.low > match.fair + match.fair_margin


def _pooled(matches: Sequence[Match]) -> Match | None:
    if not (games := sum(match.count for match in matches)):
        return None
    wins, fair, margin = (
        sum((getattr(match, key) or 0) * match.count for match in matches)
        for key in ("share", "fair", "fair_margin")
    )
    share = share_estimate(wins, games)
    update = {"share": share.mean, "low": share.low, "high": share.high, "count": games}
    return matches[0].model_copy(update=update | {"fair": fair / games, "fair_margin": margin / games})


def _skill(found: Examination) -> str:
    if not found.has_choices:
        return "No: no player ever has a choice."
    random, simple, ladder = found.skill[0], _pooled(found.skill[1:-1]), found.skill[-1]
    tables = [
        (match, name)
        for match, name in ((random, "random players"), (simple, "the simple bots"))
        if match and match.count
    ]
    if not tables:
        return f"No game was finished in the time. {LONGER}"
    figures = listing(f"{match.share:.0%} against {name}" for match, name in tables)
    fair = listing(dict.fromkeys(f"{match.fair:.0%}" for match, _ in tables))
    wins = f"a player who looks ahead wins {figures}, where {fair} would be fair"
    if any(is_ahead(match) for match, _ in tables):
        further = ", and looking further wins more still" if is_ahead(ladder) else ""
        return f"Yes: {wins}{further}."
    if all((match.high or 1) < match.fair + NO_SKILL for match, _ in tables):
        return f"No: {wins}."
    return f"Too few games to tell: {wins}. {LONGER}"


def points(share: float | None) -> str:
    size = max(0.0, share or 0) * 100
    return f"{size:.1f} points" if size < 10 else f"{size:.0f} points"


def _is_real(gap: Estimate) -> bool:
    return gap.low is not None and gap.low > 0


def _stakes(found: Examination) -> str:
    early, late = found.stakes["early"], found.stakes["late"]
    if not found.has_choices:
        return "No: there are none."
    if not late.count:
        return (
            "No choice came up in a late game."
            if early.count >= 20
            else f"No late choice was weighed. {LONGER}"
        )
    if late.count < FEWEST_WEIGHED:
        return f"Too few late choices were weighed to tell. {LONGER}"
    worth = f"late on, the best option beats an average one by {points(late.mean)} of the chance to win"
    if early.count >= FEWEST_WEIGHED:
        worth += f", against {points(early.mean)} early on"
    if (late.high or 0) < NO_STAKES:
        return f"{'Hardly' if _is_real(late) else 'No'}: {worth}."
    if not _is_real(late):
        return f"Not clearly: {worth}. It may be nothing, or as much as {points(late.high)}. {LONGER}"
    depth = found.depth and found.depth["late"]
    if depth and _is_real(depth):
        return f"Yes: {worth}. It is not obvious: the bot {found.quick_bot} misses {points(depth.mean)}."
    if depth and (depth.high or 0) < (late.mean or 0) / 2:
        return f"Yes: {worth}. But it is obvious: the bot {found.quick_bot} finds it."
    return f"Yes: {worth}."


def _named(names: list[str], what: str) -> str:
    shown = names[:MOST_NAMED]
    if len(names) > MOST_NAMED:
        shown.append(f"{len(names) - MOST_NAMED} more")
    return f"{listing(shown)} {'is' if len(names) == 1 else 'are'} {what}" if names else ""


def _options(found: Examination) -> str:
    if not found.options:
        return "There are no cards or actions to choose among."

    def named(verdict: str, what: str, *, never: bool = False) -> str:
        return _named(
            [f"“{o.name}”" for o in found.options if (o.verdict, o.never_offered) == (verdict, never)], what
        )

    parts = [named("dominant", "dominant"), named("dead", "dead"), named("dead", "never offered", never=True)]
    unclear = sum(option.verdict == "unclear" for option in found.options)
    if unclear == len(found.options):
        return f"The evidence is too thin to tell. {LONGER}"
    rest = f"; for {unclear} of the {len(found.options)} the evidence is too thin" if unclear else ""
    if any(parts):
        return f"Yes: {'; '.join(filter(None, parts))}{rest}."
    return (
        f"None is clearly either{rest}."
        if unclear
        else "No: none is clearly best or worst nearly every time."
    )


def _strategies(matches: Sequence[Match]) -> str:
    if not matches:
        return "The game has no strategies to set against each other. Write some on the Rules page."
    bots = [*dict.fromkeys(match.bot for match in matches)]
    bots = [bot for bot in bots if bot != RANDOM] if len(bots) > 2 else bots
    ahead = {(match.bot, match.against) for match in matches if is_ahead(match)}
    beaten = {
        bot: [other for other in bots if (bot, other) in ahead and (other, bot) not in ahead] for bot in bots
    }
    ranked = sorted((bot for bot in bots if beaten[bot]), key=lambda bot: -len(beaten[bot]))
    if not ranked:
        return "None clearly beats another."
    if len(bots) > 2 and len(beaten[ranked[0]]) == len(bots) - 1:
        return f"The bot {ranked[0]} beats each of the others."
    return f"The bot {'; '.join(f'{bot} beats {listing(beaten[bot])}' for bot in ranked[:3])}."


def _seats(found: Examination) -> str:
    failing = [seats.players for seats in found.seats if seats.problem]
    fails = f" A rule fails with {listing(failing)} players." if failing else ""
    if not (tables := [seats for seats in found.seats if seats.count]):
        return ("No game that the bots played was won." if found.seats else "There is only one seat.") + fails
    if all(share == 1 for seats in tables for share in seats.shares):
        return f"No: the players win together.{fails}"
    if not (skewed := [seats for seats in tables if seats.favoured]):
        return (
            f"No seat is clearly favoured with {listing((s.players for s in tables), 'or')} players.{fails}"
        )
    parts = [
        f"seat {seat} with {listing(s.players for s in skewed if s.favoured == seat)} players"
        for seat in dict.fromkeys(seats.favoured for seats in skewed)
    ]
    worst = max(skewed, key=lambda seats: max(seats.shares) / sum(seats.shares) * seats.players)
    return (
        f"Yes: {'; '.join(parts)}. With {worst.players}, it has {max(worst.shares):.0%} of the wins, "
        f"where {sum(worst.shares) / worst.players:.0%} is fair.{fails}"
    )
