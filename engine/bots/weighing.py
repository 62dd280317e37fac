"""What hangs on a choice: each option's chance, the stakes of a decision, and its swing beside a die's."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from engine.bots.decision import Choice, Decision, Guess, Option
from engine.bots.flat import DEALS_FOR_AN_OPTION, Comparison, quick_picks, shortlist
from engine.bots.lookahead import Lookahead
from engine.bots.tree import Tree
from engine.contract.asking import CHANCE
from engine.contract.state import State

FEWEST_DEALS = 8
OPTIONS_SWUNG, DEALS_SWUNG = 4, 8


class Prospect(NamedTuple):
    """The chance of winning after one option."""

    chance: float
    playouts: int  # none if the chance is exact
    seen: list[float]  # each playout's result; a tree keeps only their mean
    appeal: float


class Stakes(NamedTuple):
    """The chance after the best option, less that after others."""

    over_the_mean: float
    over_the_quick_bot: float | None
    taken_over_the_mean: float | None = None


def prospects_of(
    lookahead: Lookahead, choice: Choice, options: Sequence[Option], playouts: int, rng: Random
) -> list[Prospect | None]:
    """Return each option's prospect, or None for one that no guess at the hidden cards allowed."""
    each = max(FEWEST_DEALS, playouts // len(options))
    if not lookahead.study.has_luck:
        return _by_tree(lookahead, choice, options, each, rng)
    comparison, prospects = Comparison(lookahead, choice, options, rng), list[Prospect | None]()
    for _ in range(each):
        comparison.deal(range(len(options)))
    for at, results in enumerate(comparison.results):
        seen = [result.chance for result in results if result]
        prospects.append(Prospect(fmean(seen), len(seen), seen, comparison.mean(at)) if seen else None)
    return prospects


def _by_tree(
    lookahead: Lookahead, choice: Choice, options: Sequence[Option], each: int, rng: Random
) -> list[Prospect | None]:
    guess, tree, seat = choice.guess(lookahead.game, rng), Tree(lookahead, rng), choice.seat
    if guess is None:
        return [None] * len(options)
    nodes, spent = [tree.node_after(guess, option) for option in options], lookahead.playouts
    for node in nodes:
        tree.search(node, each)
    if unsolved := [node for node in nodes if not node.exact]:  # these get what the others didn't need
        left = (each * len(options) - lookahead.playouts + spent) // len(unsolved)
        for node in unsolved:
            tree.search(node, left)
    return [
        Prospect(chance, 0, [], chance * (1 + 0.01 / (1 + node.distance)))
        if node.exact
        else Prospect(chance, node.visits, [], node.appeals[seat] / max(1, node.visits))
        for node in nodes
        for chance in [node.chance(seat)]
    ]


def stakes_of(
    lookahead: Lookahead,
    choice: Choice,
    options: Sequence[Option],
    playouts: int,
    rng: Random,
    taken: Option | None = None,
) -> Stakes | None:
    """Return what hangs on a choice.

    The best is picked on half of the playouts and measured on the rest, or luck would flatter it.
    """
    picks, half = quick_picks(lookahead, choice, options, rng), playouts // 2
    listed = shortlist(lookahead, choice, options, picks, max(4, half // DEALS_FOR_AN_OPTION), rng)
    listed += [taken] if taken is not None and taken not in listed else []
    if not lookahead.study.has_luck and len(listed) == len(options):
        prospects = prospects_of(lookahead, choice, listed, playouts, rng)
        if all(
            prospect and not prospect.playouts for prospect in prospects
        ):  # exact values have no luck in them
            exact = [prospect.chance for prospect in prospects if prospect]
            return _stakes(
                max(exact),
                exact,
                exact[0] if picks else None,
                None if taken is None else exact[listed.index(taken)],
            )
        best = _greatest(listed, prospects)
    else:
        best = _best_among(lookahead, choice, listed, half, rng)
    # The mean of many options is that of a few drawn at random.
    drawn = rng.sample(options, min(len(options), max(4, half // (2 * FEWEST_DEALS))))
    measured: list[Option] = []
    for option in (best, *picks[:1], taken, *drawn):
        measured += [option] if option is not None and option not in measured else []
    prospects = prospects_of(lookahead, choice, measured, half, rng)

    def chance_after(option: Option | None) -> float | None:
        prospect = None if option is None else prospects[measured.index(option)]
        return prospect.chance if prospect else None

    others = [chance for option in drawn if (chance := chance_after(option)) is not None]
    top, quick, own = map(chance_after, (best, next(iter(picks), None), taken))
    return None if top is None or not others else _stakes(top, others, quick, own)


def _stakes(top: float, others: list[float], quick: float | None, taken: float | None) -> Stakes:
    mean = fmean(others)
    return Stakes(top - mean, None if quick is None else top - quick, None if taken is None else taken - mean)


def _greatest(options: Sequence[Option], prospects: Sequence[Prospect | None]) -> Option:
    appeals = [prospect.appeal if prospect else -1 for prospect in prospects]
    return options[appeals.index(max(appeals))]


def _best_among(
    lookahead: Lookahead, choice: Choice, options: Sequence[Option], playouts: int, rng: Random
) -> Option:
    if len(options) == 1:
        return options[0]
    if lookahead.study.has_luck:
        return options[Comparison(lookahead, choice, options, rng).best(playouts)]
    return _greatest(options, prospects_of(lookahead, choice, options, playouts, rng))


def swing_of(lookahead: Lookahead, decision: Decision, rng: Random) -> float:
    """Return the variance of a player's chance of winning over a choice's options, or a die's or draw's.

    Only what one deal's playouts show again in another deal's counts. So the noise of playouts adds nothing
    on average, and a single swing may come out below zero.
    """
    options, start = decision.ask.options, decision.start
    tried, living = rng.sample(options, min(len(options), OPTIONS_SWUNG)), _living(start)
    deals = [*filter(None, (_chances_after(lookahead, decision, tried, rng) for _ in range(DEALS_SWUNG)))]
    if len(deals) < 2:
        return 0.0
    products = 0.0
    for gaps in zip(*deals, strict=True):
        products += sum(gaps) ** 2 - sum(gap**2 for gap in gaps)
    among_tried = products / (len(deals) * (len(deals) - 1)) / (len(tried) - 1) / len(living)
    return among_tried * (len(options) - 1) / len(options)


def _living(state: State) -> list[int]:
    return [seat for seat, is_out in enumerate(state.out) if not is_out] or [0]


def _chances_after(lookahead: Lookahead, decision: Decision, tried: list[Any], rng: Random) -> list[float]:
    """Return, for one deal, how far each option leaves each player's chance from the options' mean."""
    start, seed, seat = decision.start, rng.getrandbits(48), decision.seat
    if seat == CHANCE:
        guess: Guess | None = Guess(start, [given for _, given in decision.trail])
        seat = max(0, start.seat)
    else:  # a blind guess would seem to be skill, if the cards lay as they do
        guess = decision.guess(lookahead.game, rng)
    ends = [guess and lookahead.play_out(guess, seat, (option,), seed) for option in tried]
    if not all(ends):
        return []
    gaps = []
    for player in _living(start):
        chances = [lookahead.judge(end, player, start.round).chance for end in ends if end]
        gaps += [chance - fmean(chances) for chance in chances]
    return gaps
