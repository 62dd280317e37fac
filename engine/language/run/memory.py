"""What one seat knows of the cards, from all that it has seen happen to them, and a deal that fits that."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from engine.language.parts.names import Names
from engine.language.parts.values import Card, Pile, UnseenCard, UnsurePile
from engine.language.run import knowledge, stacks
from engine.language.run.journal import How, Journal, Movement, Onto
from engine.language.run.knowledge import ORDER, put, starting_piles
from engine.language.run.stacks import Holder, Stack, stack_of
from engine.language.run.state import ScriptState, copy_of, new_pile


class View(NamedTuple):
    piles: list[Pile]
    stacks: dict[int, Stack]
    pools: dict[int, list[Card]]
    offers: dict[int, Movement]  # the latest choice among each pile's cards


def _copy_of(held: Holder, offers: dict[int, Movement]) -> View:
    pools = {pool: cards.copy() for pool, cards in held.pools.items()}
    return View([*map(copy_of, held.piles)], held.stacks.copy(), pools, offers.copy())


def view_of(names: Names, state: ScriptState, seat: int) -> View:
    """Return the cards as a seat knows them, to be read and not changed."""
    assert state.journal is not None
    view, since = None, []
    for journal in state.journal.back():
        if view := journal.views.get(seat):
            break
        since += [journal.movement] if journal.movement else []
    if view is None or len(view.piles) != len(state.piles):
        view, since = (
            View(starting_piles(names, len(state.names)), {}, {}, {}),
            state.journal.movements()[::-1],
        )
    if since:
        view = _copy_of(view, view.offers)
        for movement in reversed(since):
            _follow(names, view, seat, movement)
        state.journal.views[seat] = view
    return view


def cards_known(names: Names, state: ScriptState, seat: int, at: int) -> list[Card]:
    """Return the cards of a pile that a seat knows, the uppermost first."""
    if not names.is_visible(at, seat) and state.journal is None:
        return []
    held: Holder = state if names.is_visible(at, seat) else view_of(names, state, seat)
    return knowledge.known([card for _, card in stacks.top_down(held, held.piles[at])])


def _follow(names: Names, view: View, seat: int, movement: Movement) -> None:
    how, pile = movement.how, view.piles[movement.source]
    if how is How.SHUFFLED:
        view.stacks.pop(pile.at, None)
    elif how is How.PASSED:
        pass_along(view, movement.ways)
    elif how in (How.SHOWN, How.OFFERED):
        if how is How.OFFERED:
            view.offers[pile.at] = movement
        if seat in movement.seats:
            _look(view, pile, movement)
    elif how is not How.LOST:
        cards = _taken(names, view, seat, movement)
        put(view.piles[movement.to], cards)
        if how is How.SETTLED:
            stacks.settle(view, pile, *cards)
        else:
            stacks.lay(view, view.piles[movement.to], cards, movement.onto)


def pass_along(held: Holder, ways: tuple[tuple[int, int], ...]) -> None:
    """Move whole piles into each other's places, all at once."""
    passed = [(type(pile := held.piles[source]), list.copy(pile), stack_of(held, pile)) for source, _ in ways]
    for (_, to), (kind, cards, stack) in zip(ways, passed, strict=True):
        pile = held.piles[to]
        pile.__class__, pile[:] = kind, cards
        stacks.set_stack(held, pile, stack)


def _within(view: View, pile: Pile, depth: int) -> int:
    """Return a depth that the pile has. After a gap in the log, a seat's stack may be shorter."""
    return min(depth, len(stack_of(view, pile)) - 1)


def _look(view: View, pile: Pile, movement: Movement) -> None:
    lifted = []
    for card, depth in zip(movement.cards, movement.depths, strict=True):
        copy = card and knowledge.show_at(view, pile, depth := _within(view, pile, depth), card)
        if copy and stack_of(view, pile)[depth] is stacks.MIDDLE:  # so that a second like it is another copy
            lifted.append(stacks.lift(view, pile, depth, copy))
    put(pile, lifted)


def _taken(names: Names, view: View, seat: int, movement: Movement) -> list[Any]:
    """Take a movement's cards from their pile, and return them as the seat knows them."""
    pile, cards = view.piles[movement.source], movement.cards
    is_seen = names.is_visible(movement.source, seat) or names.is_visible(movement.to, seat)
    if movement.how is How.ALL and (not is_seen or None in cards):
        moved, pile[:] = list.copy(pile), []
        view.stacks.pop(pile.at, None)
        return moved
    if movement.how is How.ALL:
        view.stacks.pop(pile.at, None)
    # They wait in a pile, in their order, since taking one card may tell what another is.
    view.piles.append(taken := new_pile(len(view.piles), ()))
    offer = view.offers.get(pile.at) if movement.how is How.NAMED else None
    for card, true_depth in zip(cards, movement.depths or [0] * len(cards), strict=True):
        depth, pickers = _within(view, pile, true_depth), offer.seats if offer and card in offer.cards else ()
        if card is not None and (is_seen or seat in pickers):
            known_as = knowledge.take(view, pile, depth, card) or card
        else:
            if pickers:  # somebody else picked it out, unseen
                knowledge.mix(view, pile, _part_around(stack_of(view, pile), depth))
            known_as = knowledge.take_unseen(view, pile, depth)
        taken.append(known_as)
        stacks.lay(view, taken, [known_as], Onto.BOTTOM)
    view.piles.pop()
    return [*view.stacks.pop(taken.at, ())[1:]]


def _part_around(stack: Stack, depth: int) -> range:
    """Return the depths of the top, the middle or the bottom, whichever has this one."""
    middle = stacks.middle_depth(stack)
    if depth < middle:
        return range(middle)
    return range(middle + 1, len(stack)) if depth > middle else range(middle, middle + 1)


def redeal(names: Names, state: ScriptState, seat: int, rng: Random) -> None:
    """Deal the unseen cards.

    For a seat, hidden cards change places among the piles that they could have reached.
    """
    _deal(names, state, rng)
    if seat < 0 or state.journal is None:
        return
    view = view_of(names, state, seat)
    _deal(names, dealt := _copy_of(view, {}), rng)
    hidden = [pile for pile in state.piles if not names.is_visible(pile.at, seat)]
    if _agree(names, state, dealt, seat):
        for pile in hidden:
            cards = iter([card for _, card in stacks.top_down(dealt, dealt.piles[pile.at])])
            _fill(state, pile, cards.__next__)
    else:  # the log has gaps, so its journal doesn't tell what the seat saw
        mixed = sorted((card for pile in hidden for card in pile), key=ORDER)
        rng.shuffle(mixed)
        for pile in hidden:
            _fill(state, pile, mixed.pop)
    if names.has_copies:
        state.journal = Journal()
        state.journal.views = {other: _at_a_glance(names, state, other) for other in range(len(state.names))}
        state.journal.views[seat] = view


def _fill(state: ScriptState, pile: Pile, next_card: Callable[[], Card]) -> None:
    stacks.rewrite(state, pile, lambda *_: next_card().another())
    pile.sort(key=ORDER)


def _at_a_glance(names: Names, state: ScriptState, seat: int) -> View:
    """Return what a seat would know if it remembered nothing. What it saw would tell of the true deal."""
    view, some_card = _copy_of(state, {}), UnseenCard(knowledge.ANY_POOL)
    for pile in view.piles:
        if not names.is_visible(pile.at, seat):
            stacks.rewrite(view, pile, lambda *_: some_card)
    return view


def _agree(names: Names, state: ScriptState, dealt: View, seat: int) -> bool:
    return all(
        mine == theirs
        if names.is_visible(mine.at, seat)
        else (len(mine), len(stack_of(state, mine))) == (len(theirs), len(stack_of(dealt, theirs)))
        for mine, theirs in zip(state.piles, dealt.piles, strict=True)
    )


def _deal(names: Names, held: Holder, rng: Random) -> None:
    """Turn every unseen card into one of the cards in its pool."""
    if not any(type(pile) is UnsurePile or (pile and type(pile[-1]) is UnseenCard) for pile in held.piles):
        return
    stock = {pool: rng.sample(sorted(cards, key=ORDER), len(cards)) for pool, cards in held.pools.items()}
    held.pools.clear()
    for pile in held.piles:
        knowledge.make_sure(pile)
    _deal_from(held, lambda card: stock.get(card.pool, []))
    if any(map(knowledge.unseen, held.piles)):
        players = (len(held.piles) - len(names.shared_piles)) // max(1, len(names.piles_per["player"]))
        everything = Counter(card for pile in starting_piles(names, players) for card in pile)
        placed = Counter(card for pile in held.piles for card in knowledge.known(pile))
        spare = [*(everything - placed).elements()]
        spare = rng.sample(spare, len(spare))[::-1]
        _deal_from(held, lambda _: spare)
    for pile in held.piles:
        if knowledge.unseen(pile):  # the log has more cards than the game
            pile[:] = knowledge.known(pile)
            held.stacks.pop(pile.at, None)


def _deal_from(held: Holder, stock_for: Callable[[UnseenCard], list[Card]]) -> None:
    def change(_: int, card: Any) -> Any:
        return stock.pop().another() if type(card) is UnseenCard and (stock := stock_for(card)) else card

    for pile in held.piles:
        if pile and type(pile[-1]) is UnseenCard:
            stacks.rewrite(held, pile, change)
            put(pile, ())
