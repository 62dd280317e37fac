"""An examination in six plain answers. None says more than its games can bear."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.bots.lookahead import HORIZON
from engine.bots.search import budget_in
from engine.bots.study import LONGEST
from engine.contract.playout import PRACTISED, RANDOM
from engine.lab.statistics.intervals import FEWEST_GAMES, share_estimate, widening
from engine.lab.worth.words import AGAIN, LONGER, headline, named
from engine.words import count, listing
from schema.choices import Examination, LateGame, Match, OptionUse, Seats, Verdict
from schema.lab import Estimate

NO_SKILL = 0.1  # above a fair share
MOST_NAMED = 6
FEWEST_WEIGHED = FEWEST_GAMES
LOOKING_AHEAD = "a player who looks ahead"
_RULERS = {
    "choices": "Yes, choices rule the late game.",
    "luck": "Less than luck, which rules the late game.",
    "both": "Yes, about as much as luck, so neither rules the late game.",
    "neither": "Hardly, and nor do the dice and draws.",
    "unclear": "It is not clear whether choices or luck rule the late game.",
}


class Answer(NamedTuple):
    key: str
    question: str
    sentence: str


class SkillRow(NamedTuple):
    """A match of better play against worse, with both sides in a designer's words."""

    who: str
    against: str
    match: Match


def answers(found: Examination) -> list[Answer]:
    return [
        Answer("worth", "Is anything too strong or too weak?", headline(found)),
        Answer("skill", "Does skill win?", _skill(found)),
        Answer("stakes", "Do the choices still matter late?", _late(found)),
        Answer("options", "Is any card or action dominant or dead?", _options(found)),
        Answer("strategies", "Which strategy beats which?", _strategies(found.strategies)),
        Answer("seats", "Is a seat favoured?", _seats(found)),
    ]


def method(found: Examination) -> str:
    remarks = [
        f"Simulated for {count(found.players, 'player')} in {count(round(found.seconds), 'second')}.",
        "Lines and brackets are 95% intervals.",
    ]
    if found.worth:
        remarks.append(
            "A worth is what getting something adds to the chance of winning, against getting another in its "
            f"place. The worths come from {found.worth_games:,} games with some picks made at random. "
            "A verdict asks for more than the interval does, since one of many may stand out by luck."
        )
    remarks.append(
        f"The player who looks ahead tries {found.playouts:,} ways that the game could go for each decision"
        + (", which is less than usual, for want of time." if found.is_hurried else ".")
    )
    if found.is_cut_off:
        remarks.append(
            f"Each look goes {HORIZON} rounds ahead, "
            "and the chance of winning is then judged from the tracks."
        )
    remarks.append("Better players than the bots may find more in a card or a choice.")
    return " ".join(remarks)


def bot_name(style: str) -> str:
    """Return what a designer would call a bot."""
    if (budget := budget_in(style)) is not None:
        return f"{LOOKING_AHEAD} {budget:,} times" if budget else LOOKING_AHEAD
    return {RANDOM: "random play", PRACTISED: "the self-taught bot"}.get(style, f"the {named(style)} bot")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def has_enough(match: Match) -> bool:
    return match.count >= FEWEST_GAMES


def is_ahead(match: Match, tests: int = 1) -> bool:
    """Tell whether a bot clearly wins more than is fair, though one of so many `tests` may be lucky."""
    if not has_enough(match) or match.share is None or match.low is None:
        return False
    return match.share - widening(tests) * (match.share - match.low) > match.fair + match.fair_margin


def skill_rows(found: Examination) -> list[SkillRow]:
    """Return the matches that show what skill is good for, without those that had too few games."""
    random, *simple, ladder = found.skill
    rows = [SkillRow(LOOKING_AHEAD, "random play", random)]
    if any(match.count for match in simple):
        rows.append(SkillRow(LOOKING_AHEAD, "the quick bots", _pooled(simple)))
    rows += [
        SkillRow(bot_name(found.quick_bot), "random play", match)
        for match in found.strategies
        if (match.bot, match.against) == (found.quick_bot, RANDOM)
    ]
    rows.append(SkillRow("one who looks four times as hard", LOOKING_AHEAD, ladder))
    return [row for row in rows if has_enough(row.match)]


def _pooled(matches: Sequence[Match]) -> Match:
    games = sum(match.count for match in matches)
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
    if not (rows := skill_rows(found)):
        return f"Too few games were played to tell. {LONGER}"
    if ahead := [row for row in rows if is_ahead(row.match, len(rows))]:
        return f"Yes: {_wins(ahead)}."
    if all((row.match.high or 1) < row.match.fair + NO_SKILL for row in rows):
        return f"Not that the bots could find: {_wins(rows)}."
    return f"Not clearly: {_wins(rows)}. {LONGER}"


def _wins(rows: Sequence[SkillRow]) -> str:
    clauses = []
    for who in dict.fromkeys(row.who for row in rows):
        shares = (
            f"{row.match.share:.0%} of {row.match.count:,} games against {row.against}"
            for row in rows
            if row.who == who
        )
        clauses.append(f"{who} wins {listing(shares)}")
    fair = [f"{row.match.fair:.0%}" for row in rows]
    return f"{'; '.join(clauses)}, where {listing(fair if len({*fair}) > 1 else fair[:1])} would be fair"


def points(share: float | None) -> str:
    size = max(0.0, share or 0) * 100
    return f"{size:.1f} points" if size < 10 else f"{size:.0f} points"


def swing_in_words(swing: Estimate) -> str:
    mean, low, high = (round(100 * (end or 0)) for end in (swing.mean, swing.low, swing.high))
    return f"{count(mean, 'point')} ({low} to {high})"


def _late(found: Examination) -> str:
    if not found.has_choices:
        return "No: there are none."
    if (late := found.late) is None:
        return f"This examination is from before choices were set beside luck. {AGAIN}"
    if late.choices.count < FEWEST_GAMES:
        if late.games >= FEWEST_GAMES and not late.choices.count:
            return f"None of {late.games:,} finished games had a late game."
        return f"Too few late games were weighed to tell. {LONGER}"
    sentences = [_RULERS[late.verdict], _swings(late)]
    if late.verdict == "unclear":
        sentences.append(LONGER)
    elif late.verdict in ("choices", "both") and found.depth:
        sentences += _how_obvious(found.stakes["late"], found.depth["late"], bot_name(found.quick_bot))
    return " ".join(sentences)


def _swings(late: LateGame) -> str:
    games, chance = f"In {late.choices.count:,} late games", "a player's chance of winning"
    if not late.decisions:
        return (
            f"{games}, no choice came up, and dice and draws moved {chance} by {swing_in_words(late.luck)}."
        )
    luck = (
        f"dice and draws by {swing_in_words(late.luck)}" if late.dice_and_draws else "no die or draw came up"
    )
    return f"{games}, choices moved {chance} by {swing_in_words(late.choices)} in all, and {luck}."


def _how_obvious(stakes: Estimate, depth: Estimate, bot: str) -> list[str]:
    if depth.count < FEWEST_WEIGHED:
        return []
    if (depth.low or 0) > 0:
        return [f"The best option is not obvious: {bot} misses {points(depth.mean)} at each late choice."]
    if (depth.high or 0) < (stakes.low or 0) / 2:
        return [f"But the best option is mostly obvious: {bot} finds it."]
    return []


def verdict_of(use: OptionUse) -> Verdict:
    """Return an option's verdict. An earlier release gave some that their own interval didn't bear out."""
    is_borne_out = use.never_offered or (use.edge.low or 0) > 0 or (use.edge.high or 0) < 0
    return "unclear" if use.verdict in ("dominant", "dead") and not is_borne_out else use.verdict


def _are(uses: Sequence[OptionUse], what: str) -> list[str]:
    shown = [named(use.name) for use in uses[:MOST_NAMED]]
    if len(uses) > MOST_NAMED:
        shown.append(f"{len(uses) - MOST_NAMED} more")
    return [f"{listing(shown)} {'is' if len(uses) == 1 else 'are'} {what}"] if uses else []


def _options(found: Examination) -> str:
    if not (uses := found.options):
        return "There are no actions or playable cards to choose among."
    unclear = sum(verdict_of(use) == "unclear" for use in uses)
    if unclear == len(uses):
        return f"The evidence is too thin to tell. {LONGER}"
    parts = [
        *_are([use for use in uses if verdict_of(use) == "dominant"], "dominant"),
        *_are([use for use in uses if verdict_of(use) == "dead" and not use.never_offered], "dead"),
        *_are([use for use in uses if use.never_offered], "never offered"),
    ]
    rest = f"; for {unclear} of the {len(uses)} the evidence is too thin" if unclear else ""
    if parts:
        return f"Yes: {'; '.join(parts)}{rest}."
    if unclear:
        return f"None is clearly either{rest}."
    return "No: none is both strong and mostly taken, or both weak and seldom taken."


def _strategies(matches: Sequence[Match]) -> str:
    if not matches:
        return "The game has no strategies to set against each other. Write some on the Rules page."
    bots = [*dict.fromkeys(match.bot for match in matches)]
    bots = [bot for bot in bots if bot != RANDOM] if len(bots) > 2 else bots
    rivals = [match for match in matches if match.bot in bots and match.against in bots]
    if not any(map(has_enough, rivals)):
        return f"Too few games were played to tell. {LONGER}"
    ahead = {(match.bot, match.against) for match in rivals if is_ahead(match, len(rivals))}
    beaten = {
        bot: [other for other in bots if (bot, other) in ahead and (other, bot) not in ahead] for bot in bots
    }
    ranked = sorted((bot for bot in bots if beaten[bot]), key=lambda bot: -len(beaten[bot]))
    if not ranked:
        return "None clearly beats another."
    if len(bots) > 2 and len(beaten[ranked[0]]) == len(bots) - 1:
        return capital(f"{bot_name(ranked[0])} beats each of the others.")
    wins = (f"{bot_name(bot)} beats {listing(map(bot_name, beaten[bot]))}" for bot in ranked[:3])
    return capital(f"{'; '.join(wins)}.")


def seats_shown(found: Examination) -> list[Seats]:
    """Return the numbers of players at which enough games were won to say anything of the seats."""
    return [seats for seats in found.seats if seats.count >= FEWEST_GAMES]


def _seats(found: Examination) -> str:
    failing = [seats.players for seats in found.seats if seats.problem]
    fails = f" A rule fails with {listing(failing)} players." if failing else ""
    if not (tables := seats_shown(found)):
        return _without_wins(found.seats) + fails
    if all(share == 1 for seats in tables for share in seats.shares):
        return f"No: the players win together.{fails}"
    if not (skewed := [seats for seats in tables if seats.favoured]):
        counts, games = listing((seats.players for seats in tables), "or"), sum(s.count for s in tables)
        return f"No seat is clearly favoured with {counts} players, in {games:,} games that were won.{fails}"
    parts = [
        f"seat {seat} with {listing(s.players for s in skewed if s.favoured == seat)} players"
        for seat in dict.fromkeys(seats.favoured for seats in skewed)
    ]
    worst = max(skewed, key=lambda seats: max(seats.shares) / sum(seats.shares) * seats.players)
    has = "It has" if len(skewed) == 1 else f"With {worst.players} players, the best seat has"
    return (
        f"Yes: {'; '.join(parts)}. {has} {max(worst.shares):.0%} of the wins, "
        f"where {sum(worst.shares) / worst.players:.0%} is fair.{fails}"
    )


def _without_wins(tables: Sequence[Seats]) -> str:
    if not tables:
        return "There is only one seat."
    games, unfinished = sum(seats.games for seats in tables), sum(seats.unfinished or 0 for seats in tables)
    if games and unfinished == games:
        return f"The bots can't tell, since none of {count(games, 'game')} had ended after {LONGEST} rounds."
    is_counted = all(seats.unfinished is not None for seats in tables)
    if is_counted and games - unfinished >= FEWEST_GAMES and not any(seats.count for seats in tables):
        return f"The bots can't tell, since none of their {games - unfinished:,} finished games was won."
    return f"Too few games were won to tell. {LONGER}"
