"""The settings of a race."""

import re
from collections import Counter
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from engine.added.ruleset import AddedRules
from engine.language.parts import kinds
from engine.language.parts.declarations import BoardPart
from engine.language.parts.names import MOMENTS, Moment, Script
from engine.words import fold, quote, repeated, to_number
from schema.limits import MAX_NAME
from schema.ruleset import Editing, keys_and_table, setting

SKIP, EXTRA_THROW, SWAP = "skip", "extra throw", "swap"
_LANDS = Moment("On landing, after any jump", gives={"thrown": kinds.WHOLE})
_MOVING_EFFECT = re.compile(r"(back|forward)([1-9][0-9]?)")


def steps_of(effect: str) -> int:
    """Return how far an effect moves a token, backwards if negative."""
    match = _MOVING_EFFECT.fullmatch(fold(effect))
    return int(match[2]) * (-1 if match[1] == "back" else 1) if match else 0


@lru_cache(maxsize=64)
def _grouped(effects: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(Counter(effects).elements())


class RaceRules(AddedRules):
    finish: int = setting(100, "Finish square", ge=2, le=400)
    throw_to_start: int = setting(0, "Throw needed to start", ge=0, le=6, description="0 is none.")
    overshoot: Literal["stay", "win", "bounce"] = setting("stay", "A throw past the finish")
    cards_trigger_squares: bool = setting(True, "A card's move sets off the square")
    up_name: str = setting("ladder", "A jump up is called", min_length=1, max_length=20)
    down_name: str = setting("chute", "A jump down is called", min_length=1, max_length=20)
    jumps: dict[int, int] = setting({}, "Jumps", Editing("jumps"))
    chance_squares: list[int] = setting([], "Chance squares", Editing("places", kind="violet"))
    deck: dict[Annotated[str, Field(min_length=1, max_length=MAX_NAME)], str] = setting(
        {},
        "Chance cards",
        Editing("pairs", ("Card", "Effect")),
        description="An effect is skip, extra throw, swap, or a move such as back 2 or forward 3.",
        max_length=500,
    )

    @property
    def cards(self) -> dict[str, str]:
        """Each card's effect. That of an added card is its own name."""
        return self.deck | {card.name: card.name for card in self.add_cards} if self.add_cards else self.deck

    @property
    def pile(self) -> tuple[str, ...]:
        """Every card's effect, with like ones together."""
        if not self.add_cards:
            return _grouped(tuple(self.deck.values()))
        added = {fold(card.name) for card in self.add_cards}
        effects = [effect for name, effect in self.deck.items() if fold(name) not in added]
        for card in self.add_cards:  # one that is named after an effect replaces that effect
            if isinstance(card.copies, int):
                effects += [card.name] * card.copies
            elif card.name not in effects:
                effects.append(card.name)
        return _grouped(tuple(effects))

    def script(self) -> Script:
        return Script(
            self.add_tracks,
            self.dials,
            self.with_dials_told(self.add_actions),
            [card.model_copy(update={"copies": {}}) for card in self.with_dials_told(self.add_cards)],
            self.with_dials_told(self.add_triggers),
            self.helpers,
            self.strategies,
            self.max_players,
            board=BoardPart(line=self.finish, zones={"chance_squares": [*self.chance_squares]}),
            moments={**MOMENTS, "lands": _LANDS},
            names_the_fallen=True,
        )

    def overridden(self) -> dict[str, str]:
        added = {fold(card.name) for card in self.add_cards}
        return {
            f"deck.{name}": f"The added card {quote(name)} takes the place of the chance card of that name, "
            "whose effect is not used."
            for name in self.deck
            if fold(name) in added
        }

    def land(self, square: int, throw: int) -> int:
        """Return where a throw takes a token, before any jump."""
        target = square + throw
        if target <= self.finish or self.overshoot == "win":
            return min(target, self.finish)
        return square if self.overshoot == "stay" else max(1, 2 * self.finish - target)

    def carry(self, square: int, steps: int) -> int:
        """Return where a card takes a token."""
        return square if square + steps > self.finish else max(min(1, square), square + steps)

    @field_validator("overshoot", mode="before")
    @classmethod
    def _choice_as_typed(cls, value: Any) -> Any:
        return fold(value) if isinstance(value, str) else value

    @field_validator("jumps", mode="before")
    @classmethod
    def _one_jump_from_a_square(cls, jumps: Any) -> Any:
        starts, jumps = keys_and_table(jumps)
        if (twice := repeated(starts, lambda start: to_number(start) or start)) is not None:
            raise ValueError(f"two start on square {twice}. Keep one of them")
        return jumps

    @field_validator("deck", mode="before")
    @classmethod
    def _one_card_of_a_name(cls, deck: Any) -> Any:
        names, deck = keys_and_table(deck)
        if (twice := repeated(names, str.strip)) is not None:
            raise ValueError(
                f"two are called {quote(twice)}. "
                f"Give each copy a name of its own, such as {quote(f'{twice} 2')}"
            )
        return deck

    @field_validator("chance_squares")
    @classmethod
    def _in_order(cls, squares: list[int]) -> list[int]:
        return sorted(set(squares))

    @field_validator("deck")
    @classmethod
    def _effects_are_known(cls, deck: dict[str, str]) -> dict[str, str]:
        plain = {fold(effect): effect for effect in (SKIP, EXTRA_THROW, SWAP)}
        clean = {}
        for name, effect in deck.items():
            if steps := steps_of(effect):
                clean[name] = f"{'back' if steps < 0 else 'forward'} {abs(steps)}"
            elif fold(effect) in plain:
                clean[name] = plain[fold(effect)]
            else:
                raise ValueError(
                    f"{quote(name)} has the unknown effect {quote(effect)}. "
                    "Use skip, extra throw, swap, back 2, forward 3 or the like"
                )
        return clean

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        for square in [*self.jumps, *self.chance_squares]:
            if not 1 <= square < self.finish:
                raise ValueError(
                    f"Square {square} can't have a jump or a card on a board that finishes at "
                    f"{self.finish}. Move or remove it."
                )
        for start, end in self.jumps.items():
            if not 1 <= end <= self.finish:
                raise ValueError(
                    f"The jump from {start} ends on {end}, off a board that finishes at {self.finish}. "
                    "Move or remove it."
                )
            self._after_jumps(start)
        if both := sorted(set(self.jumps) & set(self.chance_squares)):
            raise ValueError(f"Square {both[0]} has both a jump and a card. Keep one of them.")
        if self.chance_squares and not self.pile:
            raise ValueError("There are chance squares but no chance cards. Add cards or remove the squares.")
        self._check_additions()
        if not (self.has_additions and (self.program.does("place") or self.program.does("over"))):
            self._check_finish_can_be_reached()
        return self

    def _check_additions(self) -> None:
        for card in self.add_cards:
            if card.when or card.asks or isinstance(card.copies, dict) or (card.copies or 0) > 100:
                raise ValueError(
                    f"The card {quote(card.name)} takes effect when it is drawn. "
                    "Give it up to 100 copies, and no when or asks."
                )
        self.check_additions(("throw", "draw"), ("square", "place"))
        if self.has_additions and self.program.does("pile"):
            raise ValueError("Nobody holds cards in a race, so draw() and move() have no use. Remove them.")

    def _after_jumps(self, square: int) -> int:
        path = [square]
        while path[-1] in self.jumps:
            path.append(self.jumps[path[-1]])
            if path[-1] in path[:-1]:
                raise ValueError(f"The jumps {' to '.join(map(str, path))} make a loop. Remove one of them.")
        return path[-1]

    def _check_finish_can_be_reached(self) -> None:
        card_steps = set(map(steps_of, self.deck.values()))
        after_jumps = [self._after_jumps(square) for square in range(self.finish + 1)]
        reached, frontier = {0}, [0]
        while frontier:
            square = frontier.pop()
            ahead = {after_jumps[self.land(square, throw)] for throw in range(1, 7)}
            if square in self.chance_squares:
                carried = {self.carry(square, steps) for steps in card_steps}
                ahead |= {after_jumps[spot] for spot in carried} if self.cards_trigger_squares else carried
            frontier += ahead - reached
            reached |= ahead
        if self.finish not in reached:
            raise ValueError(
                f"The finish can't be reached: no token gets past square {max(reached)}. "
                "Remove a jump just after it."
            )
