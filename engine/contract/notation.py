"""How a game is written down: the kinds of row that it has, and the words that may stand in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from engine.contract.actions import COMMON_ACTIONS, Action
from engine.words import fold


@dataclass(frozen=True)
class Notation:
    actions: Mapping[str, Action]  # the game's own
    cards: Sequence[str] = ()  # the names of those that are held until they are played
    card_titles: Mapping[str, str] = field(default_factory=dict)  # where a card's face has a longer name
    numbered_cards: Sequence[str] = ()  # those whose copies may be written as Wolf #2
    observed_cells: Mapping[str, str] = field(default_factory=dict)  # what `observe` may set besides tracks
    word_cells: tuple[str, ...] = ()  # the cells in which "-" and "None" may be answers
    # Other words for an action, track, card or place, by its name in a sheet. Text is read with them.
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    seat_label: str = "Starts on"  # what a form calls a starting place

    def with_synonyms(self, more: Mapping[str, Sequence[str]]) -> "Notation":
        added = {name: (*self.synonyms.get(name, ()), *words) for name, words in more.items()}
        return replace(self, synonyms={**self.synonyms, **added})

    @cached_property
    def all_actions(self) -> Mapping[str, Action]:
        """The game's own actions, and the common ones whose names it leaves free."""
        taken = set(map(fold, self.actions))
        common = {
            name: action._replace(cells=self.observed_cells) if action.states_tracks else action
            for name, action in COMMON_ACTIONS.items()
            if fold(name) not in taken
        }
        return {**self.actions, **common}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {fold(name): name for name in self.all_actions}

    def action_called(self, text: str) -> str:
        """Return an action's name in its clean spelling, and any other text as it is."""
        return self._spellings.get(fold(text), text)

    @property
    def final_action(self) -> str:
        """The row that states final scores. It is `adjust` where the game has an action called `final`."""
        return "final" if "final" in self.all_actions and "final" not in self.actions else "adjust"
