"""Bots for Crystals. A style says where it wants to be, and the rest follows from that."""

from collections.abc import Sequence
from random import Random
from typing import Any

from engine.contract.asking import ACTION, END_TURN, Answer, Ask
from engine.contract.bots import Bots
from engine.contract.core import Core
from engine.contract.playout import Playout
from engine.games.crystals import legal, spending
from engine.games.crystals.cards import BATTLE, HEALING, JACK, SHIFT, SPRINT
from engine.games.crystals.legal import BUY, HEAL, MOVE, STAY
from engine.games.crystals.state import CrystalsState
from engine.games.crystals.step import FIGHT, NO_CARD, RETREAT, step
from engine.games.crystals.styles import FLEE, STYLES, WEAK, Style
from schema.row import Row

FULL_HAND = 7


class CrystalsPlayout(Playout[CrystalsState]):
    def policy(self, style: str) -> Answer:
        return Stylist(self.state, STYLES[style], self.rng).answer

    def prepare(self) -> None:
        super().prepare()
        self.shuffled = self.state.deck.copy()

    def play_turn(self) -> None:
        state, answer = self.state, self.answer
        if state.over:  # won by the claim that began the turn
            state.write(STAY, state.seat)
        if self.is_watched:
            self.play_turn_with_trail()
            return
        while step(state, answer):
            pass


class Stylist:
    def __init__(self, state: CrystalsState, style: Style, rng: Random) -> None:
        self.state, self.style, self.rng = state, style, rng
        self.goal: int | None = None  # of the move in hand
        self.moment = (0, False)  # the round, and whether the move is made
        self.untried: list[str] = []  # the cards held as that moment began

    def answer(self, ask: Ask) -> Any:
        if ask.about == ACTION:
            return self._action(ask.by, ask.options)
        if ask.about == MOVE:
            return self._destination(ask.by, ask.options)
        if ask.about == FIGHT:
            return self._first_of(BATTLE, ask.by, ask.options) or NO_CARD
        if ask.about == RETREAT:
            return self._refuge(ask.options)
        wanted = self._pull(ask.by) if ask.cell == "target" else self.state.tile[ask.by]
        return wanted if wanted in ask.options else ask.options[0]

    def _action(self, seat: int, options: Sequence[str]) -> str:
        state, has_moved = self.state, END_TURN in options
        if self.moment != (moment := (state.round, has_moved)):
            self.moment, self.goal, self.untried = moment, None, state.hands[seat][::-1]
        elif self.goal is not None:
            return MOVE
        while self.untried:
            if (card := self.untried.pop()) in options and self._is_worth_playing(seat, card):
                return card
        if HEAL in options and state.health[seat] <= WEAK:
            return HEAL
        if BUY in options and len(state.hands[seat]) < FULL_HAND:
            return BUY
        if has_moved:
            return END_TURN
        here, goal = state.tile[seat], self.style(state, seat, self.rng)
        if goal == here:
            return STAY
        self.goal = goal
        far = state.hands[seat] and not state.sprinting and (goal == FLEE or state.grid.steps[here][goal] > 4)
        return (far and self._first_of((SPRINT,), seat, options)) or MOVE

    def _is_worth_playing(self, seat: int, card: str) -> bool:
        effect = self.state.effect(card)
        if effect in HEALING:
            return self.state.rules.max_health - self.state.health[seat] >= min(HEALING[effect], 4)
        return effect == JACK or (effect == SHIFT and self._pull(seat) is not None)

    def _pull(self, seat: int) -> int | None:
        """Return a crystal that a 7 would bring under this player."""
        return next(
            (start for start, end in spending.shifts(self.state) if end == self.state.tile[seat]), None
        )

    def _first_of(self, effects: tuple[str, ...], seat: int, options: Sequence[str]) -> str | None:
        held = {self.state.effect(card): card for card in reversed(self.state.hands[seat]) if card in options}
        return next((held[effect] for effect in effects if effect in held), None) if held else None

    def _destination(self, seat: int, options: Sequence[int]) -> int:
        state, goal, self.goal = self.state, self.goal, None
        if goal is None:  # somebody else chose to move
            goal = self.style(state, seat, self.rng)
        if goal in options:
            return goal
        free = set(options).difference(state.tile[:seat], state.tile[seat + 1 :]) or set(options)
        if goal != FLEE:
            return self.nearest(goal, free)
        threats = [state.grid.steps[state.tile[other]] for other in state.opponents(seat)]
        if not threats:
            return min(free)
        safety = threats[0] if len(threats) == 1 else [*map(min, *threats)]
        return max(sorted(free), key=safety.__getitem__)

    def nearest(self, goal: int, free: set[int]) -> int:
        return next(filter(free.__contains__, self.state.grid.nearest_first(goal)))

    def _refuge(self, tiles: Sequence[int]) -> int:
        state = self.state
        good = [
            t for t in tiles if t in state.crystals or t in state.energy_tiles or t in state.healing_tiles
        ]
        return self.rng.choice(good or tiles)


class CrystalsBots(Bots[CrystalsState]):
    mixes = {
        "One of each": ("collector", "hunter", "farmer"),
        "Mostly collectors": ("collector", "collector", "hunter", "collector"),
        "Mostly hunters": ("hunter", "hunter", "farmer", "hunter"),
        "Mostly farmers": ("farmer", "farmer", "collector", "farmer"),
    }

    cure_must_add_options = True

    def __init__(self, game: Core[Any, CrystalsState], cards: Sequence[str]) -> None:
        super().__init__(game)
        self.cards = cards

    def seated(
        self, state: CrystalsState, styles: Sequence[str], rng: Random, rows: list[Row] | None
    ) -> CrystalsPlayout:
        return CrystalsPlayout(self.game, state, styles, rng, rows)

    def move_names(self) -> list[str]:
        return [MOVE, STAY, BUY, HEAL, *self.cards]

    def kinds_open(self, state: CrystalsState) -> list[str]:
        return legal.kinds_open(state)

    def cures(self) -> list[tuple[str, Any]]:
        rules = self.game.rules
        return [
            ("steal_on_win", not rules.steal_on_win),
            ("crystals_to_win", rules.crystals_to_win - 1),
            ("card_cost", rules.card_cost - 1),
            ("card_cost", rules.card_cost - 2),
            ("heal_cost", rules.heal_cost + 1),
            ("sudden_death_round", 12),
            ("sudden_death_round", 20),
            ("minimum_damage", rules.minimum_damage + 3),
            ("starting_cards", rules.starting_cards + 2),
            ("crystal_income", "passive"),
            ("crystal_income", "per_crystal"),
            ("fallen_crystals", "dropped"),
            ("jack_effect", "K"),
        ]
