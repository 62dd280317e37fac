"""Where cards are, as far as a log or a seat knows.

An unseen draw makes the pile's whole middle unseen, since any of its cards may have left. Their names go
into a pool, which the unseen cards share wherever they move on to.
"""

from collections.abc import Collection, Iterable
from operator import attrgetter
from typing import Any

from engine.language.parts.names import Names
from engine.language.parts.values import Card, Pile, UnseenCard, UnsurePile
from engine.language.run import stacks
from engine.language.run.journal import How, Journal, Movement
from engine.language.run.stacks import Holder, cards_at, lift, stack_of
from engine.language.run.state import ScriptState, new_pile
from engine.words import quote
from schema.problems import Refused

ANY_POOL = -1  # after a slip in the log, a card may be any at all
ORDER = attrgetter("order")


def known(cards: list[Any]) -> list[Card]:
    return [card for card in list.copy(cards) if type(card) is Card]


def unseen(cards: list[Any]) -> list[UnseenCard]:
    return [card for card in list.copy(cards) if type(card) is UnseenCard]


def put(pile: Pile, cards: Iterable[Any]) -> None:
    pile.extend(cards)
    pile[:] = sorted(known(pile), key=ORDER) + unseen(pile)


def make_sure(pile: Pile) -> None:
    pile.__class__ = Pile


def make_unsure(held: Holder, pile: Pile) -> None:
    pile.__class__ = UnsurePile
    held.stacks.pop(pile.at, None)


def could_hold(held: Holder, cards: list[Any], everything: Iterable[Card]) -> list[Card]:
    """Return the cards that a pile or a part of one could hold, each as often as it might be there."""
    pools = {card.pool for card in unseen(cards)}
    if type(cards) is UnsurePile or ANY_POOL in pools:
        return list(everything)
    return sorted([*known(cards), *(card for pool in pools for card in held.pools[pool])], key=ORDER)


def _fitting(held: Holder, cards: list[Any], card: Card) -> list[Any]:
    """Return those of some cards that are of this kind, or may be. The known ones come first."""
    pools = {pool for pool in {c.pool for c in unseen(cards)} if pool == ANY_POOL or card in held.pools[pool]}
    return [other for other in known(cards) if other == card] + [c for c in unseen(cards) if c.pool in pools]


def mix(held: Holder, pile: Pile, depths: Collection[int]) -> None:
    """Forget which of the cards at these depths is which, unless they are all alike."""
    cards = [card for depth in depths for card in cards_at(held, pile, depth)]
    named, hidden = known(cards), unseen(cards)
    if hidden or len(set(named)) > 1:
        pool = _merged(held, {card.pool for card in hidden})
        if pool != ANY_POOL:
            held.pools[pool] += named
        stacks.rewrite(held, pile, lambda depth, card: UnseenCard(pool) if depth in depths else card)
        put(pile, ())


def take_unseen(held: Holder, pile: Pile, depth: int) -> Any:
    """Take whatever lies at a depth, and return it. A card of the middle is known only if all are alike."""
    if type(pile) is UnsurePile or not cards_at(held, pile, depth):
        del pile[max(0, list.__len__(pile) - 1) :]
        return UnseenCard(ANY_POOL)
    if (card := stack_of(held, pile)[depth]) is not stacks.MIDDLE:
        return lift(held, pile, depth, card)
    mix(held, pile, [depth])
    return lift(held, pile, depth, cards_at(held, pile, depth)[-1])


def take_any(held: Holder, pile: Pile) -> Any:
    """Take a card that a rule picked out unseen, so that it may have been any of the pile's."""
    if pile.at in held.stacks:
        mix(held, pile, range(len(held.stacks[pile.at])))
    return take_unseen(held, pile, stacks.depth_to_draw(held, pile))


def show_at(held: Holder, pile: Pile, depth: int, card: Card) -> Card | None:
    """Note that a card turns out to be at a depth, and return the copy there, or None if it can't be."""
    fitting = _fitting(held, cards_at(held, pile, depth), card)
    if not fitting or type(fitting[0]) is Card:
        return next(iter(fitting), None)
    pool = _merged(held, {other.pool for other in fitting})
    hidden = next(other for other in unseen(cards_at(held, pile, depth)) if other.pool == pool)
    return reveal(held, pile, depth, hidden, card)


def reveal(held: Holder, pile: Pile, depth: int, hidden: UnseenCard, card: Card) -> Card:
    """Put a card of its pool in the place of an unseen one, and return that copy."""
    rest = held.pools.get(hidden.pool, [])
    copy = rest.pop(rest.index(card)) if card in rest else card.another()
    stack = stack_of(held, pile)
    lift(held, pile, depth, hidden)
    put(pile, [copy])
    if stack[depth] is not stacks.MIDDLE:
        stacks.set_stack(held, pile, (*stack[:depth], copy, *stack[depth + 1 :]))
    if len(set(rest)) == 1:
        _replace(held, {hidden.pool}, rest[0])
    return copy


def show(held: Holder, pile: Pile, card: Card) -> tuple[int, Card] | None:
    """Note that a card turns out to be in a pile. Return the uppermost copy's depth and itself."""
    if type(pile) is UnsurePile:  # anything may have come into it
        return 0, card
    stack = stack_of(held, pile)
    fitting = [
        (at, c) for at in range(len(stack)) for c in _fitting(held, cards_at(held, pile, at), card)[:1]
    ]
    if certain := [(depth, other) for depth, other in fitting if type(other) is Card]:
        return certain[0]
    if not fitting:
        return None
    (depth, _), (deepest, _) = fitting[0], fitting[-1]
    if depth != deepest and known([*stack[depth:deepest]]):  # where those lie would be a guess
        mix(held, pile, range(depth, deepest + 1))
    copy = show_at(held, pile, depth, card)
    return None if copy is None else (depth, copy)


def take(held: Holder, pile: Pile, depth: int, card: Card) -> Card | None:
    """Take a card from a depth, and return the copy. If it can't have been there, return None.

    Some card has left all the same.
    """
    if type(pile) is UnsurePile:
        cards = known(pile)
        if card in cards:
            return lift(held, pile, 0, cards[cards.index(card)])  # type: ignore[no-any-return]
        take_unseen(held, pile, 0)
        return card.another()
    if (copy := show_at(held, pile, depth, card)) is not None:
        return lift(held, pile, depth, copy)  # type: ignore[no-any-return]
    pile[:] = [UnseenCard(ANY_POOL)] * max(0, len(pile) - 1)
    held.stacks.pop(pile.at, None)
    return None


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
    def change(_: int, card: Any) -> Any:
        if type(card) is Card or card.pool not in pools:
            return card
        return by.another() if type(by) is Card else UnseenCard(by.pool)

    for pile in held.piles:
        if any(card.pool in pools for card in unseen(pile)):
            stacks.rewrite(held, pile, change)
            put(pile, ())
    for pool in pools:
        del held.pools[pool]


def starting_piles(names: Names, players: int) -> list[Pile]:
    copies = names.copies_in()
    slots = [*names.shared_piles, *names.piles_per["player"] * players]
    return [new_pile(at, [card.another() for card in copies[slot]]) for at, slot in enumerate(slots)]


def adopt_cards(names: Names, state: ScriptState) -> None:
    """Give the cards in play the fields that other rules give them, and leave them where they are."""
    for cards in (*state.piles, *state.pools.values()):
        if lacking := {card for card in known(cards) if card not in names.cards}:
            raise Refused(
                f"A game in progress keeps its cards, and these rules have no {quote(min(lacking))}."
            )
    adopted: dict[int, Card] = {}

    def adopt(card: Any) -> Any:
        if type(card) is not Card:
            return card
        copy = names.cards[card].another()
        if card.token and copy.token:
            copy.token = card.token
            return adopted.setdefault(id(card.token), copy)
        return copy

    for cards in state.pools.values():
        cards[:] = map(adopt, cards)
    for pile in state.piles:
        stacks.rewrite(state, pile, lambda _, card: adopt(card))
        put(pile, ())
    state.due = tuple(due._replace(given=tuple(map(adopt, due.given))) for due in state.due)
    if state.journal is not None:
        movements, state.journal = state.journal.movements(), Journal()
        for movement in movements:
            state.note(movement._replace(cards=tuple(names.cards.get(card or "") for card in movement.cards)))


def lose_track(state: ScriptState) -> None:
    state.note(Movement(How.LOST))
