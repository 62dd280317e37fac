"""The settings of Crystals."""

from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from engine.added.ruleset import AddedRules
from engine.games.crystals.cards import EFFECTS, SPELLINGS
from engine.games.crystals.grid import Grid, grid_of
from engine.words import fold, listing, quote, repeated
from schema.limits import MAX_ROUNDS
from schema.ruleset import Editing, keys_and_table, setting

JackEffect = Literal["none", "A", "2", "3", "4", "5", "6", "7", "8", "Q", "K"]


class CrystalsSettings(AddedRules):
    min_players: int = setting(2, "Fewest players", ge=2, le=4)
    max_players: int = setting(4, "Most players", ge=2, le=4)
    rows: int = setting(6, "Rows", ge=2, le=26)
    columns: int = setting(12, "Columns", ge=2, le=26)
    crystals: int = setting(4, "Crystals", ge=1, le=30)
    crystals_to_win: int = setting(4, "Crystals to win", ge=1, le=30)
    turns_to_claim: int = setting(3, "Turns to take a crystal", ge=1, le=100)
    leaving_resets: bool = setting(True, "Leaving a crystal resets the count")
    start_health: int = setting(10, "Starting health", ge=1, le=1000)
    max_health: int = setting(10, "Most health", ge=1, le=1000)
    diagonal_moves: bool = setting(False, "Diagonal moves")
    retreat_distance: int = setting(2, "Steps of a retreat", ge=1, le=50)
    heal_cost: int = setting(2, "Beads to heal", ge=1, le=100)
    heal_amount: int = setting(2, "Health from healing", ge=1, le=1000)
    card_cost: int = setting(3, "Beads for a card", ge=1, le=100)
    crystal_income: Literal["none", "station", "passive", "per_crystal"] = setting(
        "none", "Income from crystals"
    )
    fallen_crystals: Literal["to_winner", "dropped", "lost"] = setting(
        "to_winner", "A fallen player's crystals"
    )
    jack_effect: JackEffect = setting("none", "The Jack plays as")
    steal_on_win: bool = setting(False, "A fight's winner steals a crystal")
    sudden_death_round: int = setting(
        0, "Sudden death from round", ge=0, le=MAX_ROUNDS, description="0 is never."
    )
    minimum_damage: int = setting(0, "Least damage in a fight", ge=0, le=1000)
    starting_cards: int = setting(0, "Starting cards", ge=0, le=50)
    energy_tiles: list[str] = setting(
        ["B3", "B10", "C7", "D6", "E3", "E10"], "Energy tiles", Editing("places", kind="gold", sign="$")
    )
    healing_tiles: list[str] = setting(
        ["A6", "F7"], "Healing stations", Editing("places", kind="green", sign="+")
    )
    deck: dict[str, Annotated[int, Field(ge=0, le=100)]] = setting(
        {card: 2 if card == "K" else 4 for card in EFFECTS},
        "Deck",
        Editing("pairs", ("Card", "Copies")),
    )

    @property
    def grid(self) -> Grid:
        return grid_of(self.rows, self.columns, self.diagonal_moves)

    @field_validator("crystal_income", "fallen_crystals", mode="before")
    @classmethod
    def _choice_as_typed(cls, value: Any) -> Any:
        return "_".join(value.lower().split()) if isinstance(value, str) else value

    @field_validator("jack_effect", mode="before")
    @classmethod
    def _card_as_typed(cls, value: Any) -> Any:
        return SPELLINGS.get(fold(str(value)), fold(str(value)))

    @field_validator("energy_tiles", "healing_tiles")
    @classmethod
    def _tiles_as_typed(cls, tiles: list[str]) -> list[str]:
        return sorted({fold(tile).upper() for tile in tiles}, key=lambda tile: (tile[:1], len(tile), tile))

    @field_validator("deck", mode="before")
    @classmethod
    def _deck_as_typed(cls, deck: Any) -> Any:
        cards, deck = keys_and_table(deck)
        if isinstance(deck, list):
            deck = Counter(SPELLINGS.get(fold(str(card)), str(card)) for card in deck)
        if not isinstance(deck, dict):
            return deck
        for card in deck:
            if SPELLINGS.get(fold(str(card))) not in EFFECTS:
                raise ValueError(
                    f"there is no card {quote(str(card))}. Use {listing(EFFECTS, 'or')}. A new card goes "
                    "under add_cards"
                )
        if (twice := repeated(cards, lambda card: SPELLINGS[fold(card)])) is not None:
            raise ValueError(f"the card {quote(twice)} is listed twice. Give all its copies in one place")
        return {SPELLINGS[fold(str(card))]: copies for card, copies in deck.items()}
