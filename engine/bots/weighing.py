"""What a choice is worth: each option's chance, the stakes of a decision, and the edge of one move."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine.bots.decision import Choice, Option
from engine.bots.flat import DEALS_FOR_AN_OPTION, Comparison, Edge, edge_of, quick_picks, shortlist
from engine.bots.lookahead import Lookahead, Without
from engine.bots.tree import Tree

FEWEST_DEALS = 8


class Worth(NamedTuple):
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


class Trial(NamedTuple):
    """The best chance of winning with a move, less the best without it."""

    chance: float
    appeal: Edge


def worths_of(
    lookahead: Lookahead, choice: Choice, options: Sequence[Option], playouts: int, rng: Random
) -> list[Worth | None]:
    """Return each option's worth, or None for one that no guess at the hidden cards allowed."""
    each = max(FEWEST_DEALS, playouts // len(options))
    if not lookahead.study.has_luck:
        return _by_tree(lookahead, choice, options, each, rng)
    comparison, worths = Comparison(lookahead, choice, options, rng), list[Worth | None]()
    for _ in range(each):
        comparison.deal(range(len(options)))
    for at, results in enumerate(comparison.results):
        seen = [result.chance for result in results if result]
        worths.append(Worth(fmean(seen), len(seen), seen, comparison.mean(at)) if seen else None)
    return worths


def _by_tree(
    lookahead: Lookahead, choice: Choice, options: Sequence[Option], each: int, rng: Random
) -> list[Worth | None]:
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
        Worth(chance, 0, [], chance * (1 + 0.01 / (1 + node.distance)))
        if node.exact
        else Worth(chance, node.visits, [], node.appeals[seat] / max(1, node.visits))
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
        worths = worths_of(lookahead, choice, listed, playouts, rng)
        if all(worth and not worth.playouts for worth in worths):  # exact values have no luck in them
            exact = [worth.chance for worth in worths if worth]
            return _stakes(
                max(exact),
                exact,
                exact[0] if picks else None,
                None if taken is None else exact[listed.index(taken)],
            )
        best = _greatest(listed, worths)
    else:
        best = _best_among(lookahead, choice, listed, half, rng)
    # The mean of many options is that of a few drawn at random.
    drawn = rng.sample(options, min(len(options), max(4, half // (2 * FEWEST_DEALS))))
    measured: list[Option] = []
    for option in (best, *picks[:1], taken, *drawn):
        measured += [option] if option is not None and option not in measured else []
    worths = worths_of(lookahead, choice, measured, half, rng)

    def chance_after(option: Option | None) -> float | None:
        worth = None if option is None else worths[measured.index(option)]
        return worth.chance if worth else None

    others = [chance for option in drawn if (chance := chance_after(option)) is not None]
    top, quick, own = map(chance_after, (best, next(iter(picks), None), taken))
    return None if top is None or not others else _stakes(top, others, quick, own)


def _stakes(top: float, others: list[float], quick: float | None, taken: float | None) -> Stakes:
    mean = fmean(others)
    return Stakes(top - mean, None if quick is None else top - quick, None if taken is None else taken - mean)


def _greatest(options: Sequence[Option], worths: Sequence[Worth | None]) -> Option:
    appeals = [worth.appeal if worth else -1 for worth in worths]
    return options[appeals.index(max(appeals))]


def _best_among(
    lookahead: Lookahead,
    choice: Choice,
    options: Sequence[Option],
    playouts: int,
    rng: Random,
    without: Without | None = None,
) -> Option:
    if len(options) == 1:
        return options[0]
    if lookahead.study.has_luck or without:
        return options[Comparison(lookahead, choice, options, rng, without).best(playouts)]
    return _greatest(options, worths_of(lookahead, choice, options, playouts, rng))


def trial_of(
    lookahead: Lookahead, choice: Choice, options: Sequence[Option], name: str, playouts: int, rng: Random
) -> Trial | None:
    """Return what a move adds. One that is only put off would show no edge, so the player goes without it."""
    without = Without(name, for_good=name in lookahead.game.notation.cards)
    picks, pair = quick_picks(lookahead, choice, options, rng), []
    for has_it in (True, False):
        side = [option for option in options if (option[0] == name) == has_it]
        if not side:
            return None
        listed = shortlist(lookahead, choice, side, [pick for pick in picks if pick in side], 4, rng)
        pair.append(_best_among(lookahead, choice, listed, playouts // 4, rng, without))
    if not lookahead.study.has_luck:
        mine, other = _by_tree(lookahead, choice, pair, playouts // 4, rng)
        if mine and other and not (mine.playouts or other.playouts):
            return Trial(mine.chance - other.chance, Edge(mine.appeal - other.appeal, 0))
    comparison = Comparison(lookahead, choice, pair, rng, without)
    for _ in range(max(FEWEST_DEALS, playouts // 4)):
        comparison.deal((0, 1))
    gaps = [
        one.chance - other.chance for one, other in zip(*comparison.results, strict=True) if one and other
    ]
    return Trial(edge_of(gaps).mean, comparison.edge(0, 1)) if len(gaps) > 1 else None
