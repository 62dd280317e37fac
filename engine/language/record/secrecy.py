"""The state as an onlooker knows it, from which a recorder can be asked without being told a secret."""

from dataclasses import replace
from typing import TypeVar

from engine.contract.asking import Ask
from engine.language.parts.names import Names
from engine.language.parts.values import PLAYERS, Card, Pile, Player, UnseenCard, UnsurePile
from engine.language.run import knowledge, stacks
from engine.language.run.careful import AskSome
from engine.language.run.journal import How, Movement
from engine.language.run.knowledge import ANY_POOL
from engine.language.run.state import ScriptState

W = TypeVar("W", bound=ScriptState)


def face_down(names: Names, state: W, but: int) -> W | None:
    """Copy the state with the cards that the seat `but` can't see unseen. Return None if it sees all."""
    hidden = [pile.at for pile in state.piles if not names.is_visible(pile.at, but)]
    if not any(list.__len__(state.piles[at]) for at in hidden):
        return None
    twin = state.copy()
    twin.face_up, twin.is_face_down = state, True
    for group in _mixed(state, hidden):
        _turn_over(twin, [twin.piles[at] for at in group])
    return twin


def _mixed(state: ScriptState, hidden: list[int]) -> set[frozenset[int]]:
    """Group the piles among which cards have moved unseen. Everybody knows what a whole group holds."""
    movements = state.journal.movements() if state.journal else [Movement(How.LOST)]
    if any(movement.how is How.LOST for movement in movements):
        return {frozenset(hidden)}
    ways = {way for movement in movements for way in movement.ways or [(movement.source, movement.to)]}
    groups = {at: frozenset([at]) for at in hidden}
    for source, to in ways:
        if source in groups and to in groups:
            both = groups[source] | groups[to]
            groups |= dict.fromkeys(both, both)
    return set(groups.values())


def _turn_over(state: ScriptState, piles: list[Pile]) -> None:
    pools = {card.pool for pile in piles for card in knowledge.unseen(pile)}
    cards = [card for pile in piles for card in knowledge.known(pile)]
    if ANY_POOL in pools or UnsurePile in map(type, piles):
        pool = ANY_POOL
    elif pools or len(set(cards)) > 1:
        pool = max(state.pools, default=0) + 1
        state.pools[pool] = cards + [card for other in pools for card in state.pools[other]]
    else:
        return  # they are all alike, so turning them over hides nothing
    some_card = UnseenCard(pool)
    for pile in piles:
        stacks.rewrite(state, pile, lambda *_: some_card)


def widened(names: Names, state: ScriptState, ask: Ask) -> Ask:
    """Widen an ask that only the true cards led to, so that it offers every card or player, legal or not."""
    offered = ask.items if isinstance(ask, AskSome) else ask.options
    if all(type(option) is Player for option in offered):
        everything = [*PLAYERS[: len(state.names)]]
        return (
            replace(ask, items=everything) if isinstance(ask, AskSome) else replace(ask, options=everything)
        )
    if not all(type(option) is Card for option in offered):
        return ask
    if isinstance(ask, AskSome):
        return replace(ask, items=[*names.cards.values()] * max(1, ask.most))
    return replace(ask, options=[*names.cards.values()])
