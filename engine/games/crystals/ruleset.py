"""A ruleset of Crystals: its settings, checked together with whatever rules were added."""

from typing import Self

from pydantic import model_validator

from engine.games.crystals import script
from engine.games.crystals.cards import JACK, SPELLINGS
from engine.games.crystals.settings import CrystalsSettings
from engine.language.parts.names import Script
from engine.words import count, fold, quote


class CrystalsRules(CrystalsSettings):
    def script(self) -> Script:
        return script.script_of(self)

    def overridden(self) -> dict[str, str]:
        found = {}
        for card in self.add_cards:
            name = SPELLINGS.get(fold(card.name))
            if name == JACK:
                found["jack_effect"] = (
                    f"The added card {quote(card.name)} says what the Jack does, "
                    f"so {quote(self.title_of('jack_effect'))} has no effect."
                )
            if name and card.copies is not None:
                found[f"deck.{name}"] = (
                    f"The added card {quote(card.name)} has its own copies, "
                    "so its number in the deck has no effect."
                )
        return found

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        grid = self.grid
        for tile in self.energy_tiles + self.healing_tiles:
            if tile not in grid.names:
                raise ValueError(
                    f"The station {quote(tile)} is off the board, which runs from A1 to "
                    f"{grid.names[-1]}. Move or remove it."
                )
        if both := sorted(set(self.energy_tiles) & set(self.healing_tiles)):
            raise ValueError(
                f"{both[0]} is both an energy tile and a healing station. Make it one or the other."
            )
        if self.crystals > len(grid.dice_odds):
            raise ValueError(
                f"The dice can place only {count(len(grid.dice_odds), 'crystal')} on this board. "
                "Use fewer crystals or a larger board."
            )
        if self.crystals_to_win > self.crystals:
            raise ValueError(
                f"Nobody can hold {self.crystals_to_win} of {count(self.crystals, 'crystal')}. "
                "Lower the crystals to win."
            )
        if self.start_health > self.max_health:
            raise ValueError(
                f"The starting health ({self.start_health}) is above the most health "
                f"({self.max_health}). Change one of them."
            )
        if self.starting_cards * self.max_players > sum(script.deck_of(self).copies.values()):
            raise ValueError(
                f"The deck is too small to deal {count(self.starting_cards, 'card')} to each player. "
                "Deal fewer or add cards."
            )
        if self.retreat_distance > max(grid.steps[0]):
            raise ValueError(f"No two tiles are {self.retreat_distance} steps apart. Shorten the retreat.")
        self.check_additions(script.ROWS, script.TRACKS)
        return self
