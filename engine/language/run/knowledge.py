"""Where cards are, as far as a log or a seat knows.

An unseen draw makes the whole pile unseen, since any of its cards may have left. Their names go
into a pool, which the unseen cards share wherever they move on to.
"""

from bisect import insort
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple, Protocol

from engine.language.parts.names import Names
from engine.language.parts.values import Card, Pile, UnseenCard, UnsurePile
from engine.language.run.state import Movement, ScriptState, copy_of, new_pile
from engine.words import quote
from schema.problems import Refused

ANY_POOL = -1  # after a slip in the log, a card may be any at all
ANY_PILE = -1
ORDER = attrgetter("order")


class Holder(Protocol):
    @property
    def piles(self) -> list[Pile]: ...
    @property
    def pools(self) -> dict[int, list[Card]]: ...


class View(NamedTuple):
    piles: list[Pile]
    pools: dict[int, list[Card]]


def known(pile: Pile) -> list[Card]:
    return [card for card in list.copy(pile) if type(card) is Card]


def unseen(pile: Pile) -> list[UnseenCard]:
    return [card for card in list.copy(pile) if type(card) is UnseenCard]


def put(pile: Pile, cards: Iterable[Any]) -> None:
    pile.extend(cards)
    pile[:] = sorted(known(pile), key=ORDER) + unseen(pile)


def make_sure(pile: Pile) -> None:
    pile.__class__ = Pile


def could_hold(held: Holder, pile: Pile, everything: Iterable[Card]) -> list[Card]:
    """Return the cards that a pile could hold, each as often as it might be there."""
    pools = {card.pool for card in unseen(pile)}
    if type(pile) is UnsurePile or ANY_POOL in pools:
        return list(everything)
    return sorted([*known(pile), *(card for pool in pools for card in held.pools[pool])], key=ORDER)


def take_unseen(held: Holder, pile: Pile) -> Any:
    """Take some card from the pile, and return it. It is known only if all the cards are alike."""
    cards, hidden = known(pile), unseen(pile)
    if type(pile) is UnsurePile or not (cards or hidden):
        if cards or hidden:
            pile.pop()
        return UnseenCard(ANY_POOL)
    if not hidden and cards[0] == cards[-1]:
        return pile.pop()
    pool = _merged(held, {card.pool for card in hidden})
    if pool != ANY_POOL:
        held.pools[pool] += cards
    pile[:] = [UnseenCard(pool)] * (len(pile) - 1)
    return UnseenCard(pool)


def show(held: Holder, pile: Pile, card: Card) -> bool:
    """Note that a card turns out to be in a pile, or return False if it can't be."""
    if type(pile) is UnsurePile or card in known(pile):  # anything may have come into an unsure one
        return True
    pools = {pool for pool in {c.pool for c in unseen(pile)} if pool == ANY_POOL or card in held.pools[pool]}
    if not pools:
        return False
    pool = _merged(held, pools)
    del pile[next(at for at, c in enumerate(list.copy(pile)) if type(c) is UnseenCard and c.pool == pool)]
    put(pile, [card])
    if pool != ANY_POOL:
        (rest := held.pools[pool]).remove(card)
        if len(set(rest)) == 1:
            _replace(held, {pool}, rest[0])
    return True


def take(held: Holder, pile: Pile, card: Card) -> bool:
    """Take a card from a pile. Return False if it can't have been there; some card has left all the same."""
    if not (was_there := show(held, pile, card)):
        pile[:] = [UnseenCard(ANY_POOL)] * max(0, len(pile) - 1)
    elif card in (cards := known(pile)):
        del pile[cards.index(card)]
    elif unseen(pile) or cards:
        pile.pop()
    return was_there


def _merged(held: Holder, pools: set[int]) -> int:
    if not pools:
        held.pools[pool := max(held.pools, default=0) + 1] = []
        return pool
    pool, *others = sorted(pools)
    if others:
        cards = [card for other in others for card in held.pools[other]]
        _replace(held, set(others), UnseenCard(pool))
        if pool != ANY_POOL:
            held.pools[pool] += cards
    return pool


def _replace(held: Holder, pools: set[int], by: Any) -> None:
    for pile in held.piles:
        if any(card.pool in pools for card in unseen(pile)):
            pile[:] = [by if type(c) is UnseenCard and c.pool in pools else c for c in list.copy(pile)]
            put(pile, ())
    for pool in pools:
        del held.pools[pool]


def starting_piles(names: Names, players: int) -> list[Pile]:
    copies = names.copies_in()
    slots = [*names.piles_per["table"], *names.piles_per["player"] * players]
    return [new_pile(at, copies[slot]) for at, slot in enumerate(slots)]


def redeal(names: Names, state: ScriptState, seat: int, rng: Random) -> None:
    """Deal the unseen cards.

    For a seat, hidden cards change places among the piles that they could have reached.
    """
    _deal(names, state, rng)
    if seat < 0 or state.journal is None:
        return
    view = _view_of(names, len(state.names), seat, (*state.journal_pages, tuple(state.journal)))
    dealt = View([*map(copy_of, view.piles)], view.pools.copy())
    _deal(names, dealt, rng)
    state.piles = dealt.piles if _agree(names, state, dealt, seat) else _shuffled(names, state, seat, rng)


def _agree(names: Names, state: ScriptState, dealt: View, seat: int) -> bool:
    return all(
        mine == theirs if names.is_visible(mine.at, seat) else len(mine) == len(theirs)
        for mine, theirs in zip(state.piles, dealt.piles, strict=True)
    )


def _shuffled(names: Names, state: ScriptState, seat: int, rng: Random) -> list[Pile]:
    """Shuffle the piles that a seat can't see, as if it remembered nothing.

    This is for a log with gaps, whose journal doesn't tell what the seat saw.
    """
    hidden = [pile for pile in state.piles if not names.is_visible(pile.at, seat)]
    cards = sorted((card for pile in hidden for card in pile), key=ORDER)
    rng.shuffle(cards)
    for pile in hidden:
        pile[:] = sorted((cards.pop() for _ in range(len(pile))), key=ORDER)
    return state.piles


@lru_cache(maxsize=32)
def _view_of(names: Names, players: int, seat: int, pages: tuple[tuple[Movement, ...], ...]) -> View:
    view = View(starting_piles(names, players), {})
    for cards, source, to, whole in (movement for page in pages for movement in page):
        if source == ANY_PILE:
            continue
        pile = view.piles[source]
        if (names.is_visible(source, seat) or names.is_visible(to, seat)) and not (whole and None in cards):
            for card in cards:
                if card is not None:
                    take(view, pile, card)
                put(view.piles[to], [take_unseen(view, pile) if card is None else card])
        elif whole:
            moved, pile[:] = list.copy(pile), []
            put(view.piles[to], moved)
        else:
            for _ in cards:
                put(view.piles[to], [take_unseen(view, pile)])
    return view


def _deal(names: Names, held: Holder, rng: Random) -> None:
    """Turn every unseen card into one of the cards in its pool."""
    if not any(type(pile) is UnsurePile or (pile and type(pile[-1]) is UnseenCard) for pile in held.piles):
        return
    stock = {pool: rng.sample(sorted(cards, key=ORDER), len(cards)) for pool, cards in held.pools.items()}
    lacking = []
    for pile in held.piles:
        make_sure(pile)
        hidden = unseen(pile)
        del pile[len(pile) - len(hidden) :]
        for card in hidden:
            if cards := stock.get(card.pool):
                insort(pile, cards.pop(), key=ORDER)
            else:
                lacking.append(pile)
    held.pools.clear()
    if lacking:
        players = (len(held.piles) - len(names.piles_per["table"])) // max(1, len(names.piles_per["player"]))
        everything = Counter(card for pile in starting_piles(names, players) for card in pile)
        spare = list((everything - Counter(card for pile in held.piles for card in pile)).elements())
        for pile, card in zip(lacking, rng.sample(spare, len(spare)), strict=False):
            insort(pile, card, key=ORDER)


def adopt_cards(names: Names, state: ScriptState) -> None:
    """Give the cards in play the fields that other rules give them, and leave them where they are."""
    for cards in (*state.piles, *state.pools.values()):
        if lacking := {card for card in list.copy(cards) if type(card) is Card and card not in names.cards}:
            raise Refused(
                f"A game in progress keeps its cards, and these rules have no {quote(min(lacking))}."
            )
        cards[:] = [names.cards[card] if type(card) is Card else card for card in list.copy(cards)]
    for pile in state.piles:
        put(pile, ())
    if state.journal is not None:
        state.journal = []
        lose_track(state)


def lose_track(state: ScriptState) -> None:
    """Note that cards may have gone from any pile to any other, in movements that the journal lacks."""
    if state.journal is not None:
        state.note(((), ANY_PILE, ANY_PILE, False))
