"""Bots for Crystals. They skip the referee's checks, not the rules."""

from typing import ClassVar

from engine.game import Bots
from engine.games.crystals import movement, sampling, spending
from engine.games.crystals.cards import BATTLE, HEALING, JACK, SHIFT, SPRINT
from engine.games.crystals.fight import engage, judge, settle
from engine.games.crystals.state import CrystalsState, Fight, Retreat
from engine.games.crystals.styles import FLEE, STYLES, WEAK


class CrystalsBots(Bots[CrystalsState]):
    mixes: ClassVar = {
        "One of each": ("collector", "hunter", "farmer"),
        "Mostly collectors": ("collector", "collector", "hunter", "collector"),
        "Mostly hunters": ("hunter", "hunter", "farmer", "hunter"),
        "Mostly farmers": ("farmer", "farmer", "collector", "farmer"),
    }

    def prepare(self) -> None:
        table, names = self.state, self.state.grid.names
        while table.unplaced:
            table.crystals.append(sampling.sample_crystal(table, self.rng))
            table.unplaced -= 1
            self.write("crystal", None, to=names[table.crystals[-1]])
        retreating = table.retreat.loser if table.retreat else None
        for seat, out in enumerate(table.out):
            if table.tile[seat] < 0 and not out and seat != retreating:
                table.tile[seat] = sampling.sample_tile(table, seat, self.rng)
                self.write("suppose", seat, to=names[table.tile[seat]])
        self.pile = sampling.deal_unseen(table, self.rng)

    def play_turn(self) -> None:
        table = self.state
        seat = table.seat
        if table.over:  # won by the claim that began the turn
            self.write("stay", seat)
            return
        if not (table.moved or table.stayed):
            self._spend(seat)
            self._move(seat)
        while table.fight:
            self._fight(table.fight)
        if table.retreat and not table.over:
            self._retreat(table.retreat)
        if not table.over and not table.out[seat]:
            self._spend(seat)

    def _spend(self, seat: int) -> None:
        table, rules = self.state, self.state.rules
        careless = self.styles[seat] == "random"
        if table.hands[seat] and not (careless and self.roll() > 2):
            self._play_cards(seat)
        while table.energy[seat] >= rules.heal_cost and table.health[seat] <= min(rules.max_health - 1, WEAK):
            if careless and self.roll() > 2:
                break
            spending.heal(table)
            self.write("heal", seat)
        while (
            table.energy[seat] >= rules.card_cost
            and len(table.hands[seat]) < 7
            and (table.pile or table.discards)
        ):
            if not self.pile:
                self.pile = self.rng.sample(table.discards, len(table.discards))
            spending.buy(table, card := self.pile.pop())
            self.write("buy", seat, card=card)

    def _play_cards(self, seat: int) -> None:
        table = self.state
        for card in table.hands[seat].copy():
            effect = table.effect(card) or card
            if effect == JACK or (
                effect in HEALING and table.rules.max_health - table.health[seat] >= min(HEALING[effect], 4)
            ):
                spending.play(table, card)
                self.write("play", seat, card=card)
            elif effect == SHIFT and table.crystals:
                self._pull_crystal(seat, card)

    def _pull_crystal(self, seat: int, card: str) -> None:
        table = self.state
        for crystal, tile in spending.shifts(table):
            if tile == table.tile[seat]:
                spending.play(table, card)
                spending.shift_crystal(table, crystal, tile)
                self.write(
                    "play", seat, card=card, target=table.grid.names[crystal], to=table.grid.names[tile]
                )
                return

    def _move(self, seat: int) -> None:
        table = self.state
        here = table.tile[seat]
        goal = STYLES[self.styles[seat]](table, seat, self.rng)
        if goal == here:
            movement.stay(table)
            self.write("stay", seat)
            return
        if (
            not table.sprinting
            and (goal == FLEE or table.grid.steps[here][goal] > 4)
            and (card := self._best(seat, (SPRINT,)))
        ):
            spending.play(table, card)
            self.write("play", seat, card=card)
        dice = (self.roll(), self.roll()) if table.sprinting else (self.roll(),)
        reach = sum(dice)
        tile = (
            self._safest(seat, self._free_within(here, reach))
            if goal == FLEE
            else self._towards(here, goal, reach)
        )
        movement.move(table, tile, reach)
        if self.rows is not None:
            self.write("move", seat, roll="+".join(map(str, dice)), to=table.grid.names[tile])

    def _towards(self, here: int, goal: int, reach: int) -> int:
        table = self.state
        steps = table.grid.steps[here]
        if steps[goal] <= reach:
            return goal
        return next(
            t
            for t in table.grid.nearest_first(goal)
            if steps[t] <= reach and (t == here or t not in table.tile)
        )

    def _free_within(self, here: int, reach: int) -> list[int]:
        taken = self.state.tile
        return [
            t
            for t, steps in enumerate(self.state.grid.steps[here])
            if steps <= reach and (t == here or t not in taken)
        ]

    def _safest(self, seat: int, tiles: list[int]) -> int:
        table = self.state
        threats = [table.grid.steps[table.tile[other]] for other in table.opponents(seat)]
        return max(tiles, key=lambda tile: min([steps[tile] for steps in threats]))

    def _best(self, seat: int, effects: tuple[str, ...]) -> str | None:
        table = self.state
        if not table.hands[seat] or (self.styles[seat] == "random" and self.roll() > 3):
            return None
        return next(
            (card for effect in effects for card in table.hands[seat] if table.effect(card) == effect), None
        )

    def _fight(self, fight: Fight) -> None:
        table = self.state
        seat = table.seat
        cards = (
            (None, None) if table.fought else (self._best(seat, BATTLE), self._best(fight.defender, BATTLE))
        )
        fight = engage(table, fight, *cards)
        rolls = self.roll(), self.roll()
        verdict = judge(table, fight, *rolls)
        if verdict is None:  # an unseen card is in force, from before the bots took over
            verdict = judge(table, Fight(fight.defender), *rolls)
        assert verdict is not None
        if self.rows is not None:
            outcome = (
                {}
                if verdict.loser is None
                else {"loser": table.names[verdict.loser], "damage": verdict.damage}
            )
            self.write(
                "fight",
                seat,
                target=table.names[fight.defender],
                card=cards[0],
                target_card=cards[1],
                roll=rolls[0],
                target_roll=rolls[1],
                **outcome,
            )
        if verdict.loser is not None:
            settle(table, fight, verdict.loser, max(0, table.health[verdict.loser] - (verdict.damage or 0)))

    def _retreat(self, due: Retreat) -> None:
        table = self.state
        winner_tile = due.tile if due.tile >= 0 else table.tile[table.beaten_by[due.loser]]
        tiles = movement.retreat_tiles(table, winner_tile)
        good = [
            t for t in tiles if t in table.crystals or t in table.energy_tiles or t in table.healing_tiles
        ]
        tile = self.rng.choice(tiles if self.styles[due.loser] == "random" else good or tiles)
        movement.retreat(table, due.loser, tile)
        self.write("retreat", due.loser, to=table.grid.names[tile])
