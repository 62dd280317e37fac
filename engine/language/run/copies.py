"""Copies of a card as options, in a game where each copy has tracks of its own."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from engine.language.parts.names import Names
from engine.language.parts.values import Card, Pile, Player, spell
from engine.language.run.state import Policy, ScriptState


def pile_with(state: ScriptState, copy: Any) -> Pile | None:
    """Return the pile in which that very copy lies."""
    wanted = id(copy)
    return next((pile for pile in state.piles if wanted in map(id, list.__iter__(pile))), None)


def with_labels(names: Names, state: ScriptState, items: list[Any]) -> list[Any]:
    """Return a question's items, with a label in the place of each copy that differs from an earlier one."""
    with suppress(TypeError):  # some are lists
        if len(set(items)) == len(items):
            return items
    return [*map(Labeller(names, state), items)]


class Labeller:
    """Makes the options of one question differ as their copies do: Wolf, Wolf #2 and so on.

    Copies are alike if they lie in the same open pile with the same tracks, or in no open pile.
    """

    def __init__(self, names: Names, state: ScriptState) -> None:
        self.names, self.state = names, state
        self._different: dict[str, list[Card]] = {}  # by name, in the order that they were met

    def __call__(self, value: Any) -> Any:
        if type(value) is list:
            return [*map(self, value)]
        if type(value) is not Card or value.token is None:
            return value
        if (different := self._different.get(value)) is None:
            self._different[value] = [value]
            return value
        at = next((at for at, other in enumerate(different) if self._are_alike(value, other)), len(different))
        if at == len(different):
            different.append(value)
        return self._labelled(value, at + 1) if at else value

    def _are_alike(self, one: Card, other: Card) -> bool:
        values = [self.names.card_values(self.state.on_cards, copy) for copy in (one, other)]
        return one is other or (values[0] == values[1] and self._open_pile(one) == self._open_pile(other))

    def _open_pile(self, copy: Card) -> int | None:
        pile = pile_with(self.state, copy)
        return None if pile is None or self.names.is_secret(pile.at) else pile.at

    def _labelled(self, copy: Card, number: int) -> Card:
        text = f"{copy} #{number}"
        while text in self.names.cards:
            text += "'"
        label = Card(text)
        vars(label).update(vars(copy), stands_for=copy)
        return label


def hints_for(names: Names, state: ScriptState, options: Sequence[Any]) -> dict[str, str]:
    """Return where each copy lies and what its tracks hold, if it shares its name with another option."""
    cards = [option for option in options if type(option) is Card]
    repeated, found = {card.stands_for for card in cards}, {}
    for card in cards:
        if (copy := unlabelled(card)) in repeated:
            pile = pile_with(state, copy)
            values = zip(names.tracks_per["card"], names.card_values(state.on_cards, copy), strict=True)
            tracks = [f"{track.name} {spell(value, ())}" for track, value in values if track.chart]
            is_open = pile is not None and not names.is_secret(pile.at)
            found[str(card)] = (
                ", ".join([names.pile_in_words(pile.at, state.names), *tracks]) if pile and is_open else ""
            )
    return found


def unlabelled(value: Any) -> Any:
    if type(value) is list:
        return [*map(unlabelled, value)]
    return value.stands_for or value if type(value) is Card else value


def among_copies(strategy: Policy) -> Policy:
    """Return the strategy, made to see the copies themselves and not their labels."""

    def policy(state: ScriptState, me: Player, options: Sequence[Any], asking: str, question: str) -> Any:
        if not isinstance(options, list):
            return strategy(state, me, options, asking, question)
        copies = type(options)(map(unlabelled, options))
        chosen = strategy(state, me, copies, asking, question)
        return next((option for option, copy in zip(options, copies, strict=True) if copy is chosen), chosen)

    return policy
