"""Which triggers come due at a moment: the ruleset's own, and then those of the cards in play."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

from engine.contract.state import NOBODY, Due
from engine.language.compile.effects import Effects
from engine.language.parts.declarations import TriggerPart
from engine.language.parts.names import Names, PileSlot
from engine.language.parts.values import Card, Pile, UnseenCard, Unsure, UnsurePile
from engine.language.run import knowledge
from engine.language.run.state import ScriptState


class Trigger(NamedTuple):
    name: str
    part: TriggerPart
    only_if: Callable[..., Any] | None
    do: Callable[..., Any]
    effects: Effects
    asks: float
    after: frozenset[str] = frozenset()  # the only moves that it follows, if it names any
    # Of a card's `then`, where a copy must lie, and whether it runs in the turns of others too.
    pile: PileSlot | None = None
    on_any_turn: bool = False


MOST_UNSEEN_COPIES = 12
_Cards = dict[PileSlot, dict[str, int]]  # for each pile, each card's trigger
_Place = tuple[
    int, list[tuple[int, dict[str, int]]]
]  # a seat, and its piles by index with their cards' triggers


class Listeners:
    """The triggers of one moment."""

    def __init__(self, names: Names, triggers: Sequence[Trigger], listening: Sequence[int]) -> None:
        self.names = names
        self.own = [at for at in listening if not triggers[at].pile]
        self.of_the_table, self.in_own_turn, self.in_any_turn = _Cards(), _Cards(), _Cards()
        for at in listening:
            if not (pile := (trigger := triggers[at]).pile):
                continue
            groups = [self.in_own_turn, self.in_any_turn] if trigger.on_any_turn else [self.in_own_turn]
            for group in groups if pile.per == "player" else [self.of_the_table]:
                group.setdefault(pile, {})[trigger.name] = at
        self.has_cards = len(self.own) < len(listening)
        self._places: dict[tuple[int, tuple[int, ...]], list[_Place]] = {}

    @cached_property
    def _all_cards(self) -> list[Card]:
        piles = knowledge.starting_piles(self.names, self.names.script.most_players)
        return [card for pile in piles for card in pile]

    def queue(self, state: ScriptState, seat: int, given: tuple[Any, ...]) -> None:
        due = [Due(at, seat, given) for at in self.own]
        if self.has_cards:
            given = given[:2]  # in `after_action`, the copy takes the place of the card that was played
            for owner, piles in self._where_to_look(
                seat, state.seats_from(state.order[0] if seat == NOBODY else seat)
            ):
                found = [
                    each for at, triggers in piles for each in self._in_pile(state, state.piles[at], triggers)
                ]
                if len(piles) > 1:
                    found.sort(key=itemgetter(0))
                due += [Due(trigger, owner, (*given, card)) for trigger, card in found]
            state.steps += len(due) * (1 + len(due) // 100)
        state.due += tuple(due)

    def _where_to_look(self, seat: int, seats: tuple[int, ...]) -> list[_Place]:
        if (places := self._places.get((seat, seats))) is None:
            groups = [
                (owner, self.in_own_turn if seat in (owner, NOBODY) else self.in_any_turn) for owner in seats
            ]
            places = self._places[seat, seats] = [
                (
                    owner,
                    [
                        (at, triggers)
                        for slot, triggers in cards.items()
                        for at in self.names.all_like(slot, [owner])
                    ],
                )
                for owner, cards in (*groups, (seat, self.of_the_table))
                if cards
            ]
        return places

    def _in_pile(self, state: ScriptState, pile: Pile, triggers: dict[str, int]) -> list[tuple[int, Any]]:
        """Return the copies in a pile that have one of these triggers, each after its trigger."""
        if type(pile) is Pile and not (pile and type(pile[-1]) is UnseenCard):
            return [(triggers[card], card) for card in pile if card in triggers]
        known = [] if type(pile) is UnsurePile else knowledge.known(pile)
        maybe = [(trigger, Unsure(0)) for trigger in self._maybe(state, pile, triggers)]
        return sorted(
            [*((triggers[card], card) for card in known if card in triggers), *maybe], key=itemgetter(0)
        )

    def _maybe(self, state: ScriptState, pile: Pile, triggers: dict[str, int]) -> list[int]:
        """Return a trigger for each copy that may lie in a pile, though the log doesn't say so."""
        hidden = pile if type(pile) is UnsurePile else knowledge.unseen(pile)
        most = MOST_UNSEEN_COPIES if type(pile) is UnsurePile else min(len(hidden), MOST_UNSEEN_COPIES)
        possible = Counter[str](knowledge.could_hold(state, hidden, self._all_cards))
        return [trigger for card, trigger in triggers.items() for _ in range(min(most, possible[card]))]
