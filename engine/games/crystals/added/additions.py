"""Where in a game of Crystals the added rules run."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from engine.added.additions import when_of
from engine.contract.asking import END_TURN, Answer, BrokenRule, Unanswered, stop
from engine.contract.state import LOST, Due, chore
from engine.games.crystals import sampling, spending
from engine.games.crystals.added import mirror
from engine.games.crystals.cards import BY_BATTLE_RULE, UNSEEN_CARD, a_card
from engine.games.crystals.events import Fight
from engine.games.crystals.fight import close_fight, put_in_force
from engine.games.crystals.holding import check_win
from engine.games.crystals.hooks import CrystalsHooks, Pair
from engine.games.crystals.legal import BUY, HEAL
from engine.games.crystals.referee.tracks import set_health
from engine.games.crystals.ruleset import CrystalsRules
from engine.games.crystals.script import BATTLE_CARD, ENERGY, HEALTH, HELD
from engine.games.crystals.state import PLAYING, CrystalsState
from engine.language import wording
from engine.language.compile.effects import ME, SAYS, Effect
from engine.language.compile.rules import Move
from engine.language.parts.values import PLAYERS, Stop, Unsure
from schema.limits import MAX_NUMBER

FIGHT_IS_OVER, FALL_IS_FINAL = "fight is over", "fall is final"
_OWN_CHORES = (FIGHT_IS_OVER, FALL_IS_FINAL)
MOST_FALLS = 20  # that set off triggers in one turn, since two of those might undo each other for ever
_OF_THE_FALLEN = ("wins_fight", "loses_fight", "falls")  # which run though the player is out
_BONUS = Effect("bonus")


class CrystalsAdditions(CrystalsHooks[CrystalsState]):
    own_tracks = 3
    told_otherwise = ("crystal",)

    def __init__(self, settings: CrystalsRules) -> None:
        super().__init__(settings)
        script, cards = self.program.script, self.rules.cards.values()
        words = set(re.findall(r"\w+", " ".join([*script.rules(), *script.strategies.values()])))
        self.reads_cards = self.program.does("pile") or not words.isdisjoint(("hand", "deck", "discard"))
        self.reads_crystals, self.writes_spaces = "crystal" in words, self.program.does("space")
        self.has_walls = "wall" in script.fields_only
        self.fight_cards = [move for move in cards if when_of(move)]
        self.turn_cards = [move for move in cards if move not in self.fight_cards]
        after_a_fight = self.effects_at("wins_fight", "loses_fight", "falls")
        self.changes_losers_health = any(
            (effect.what, effect.which) == ("player", HEALTH) for effect in after_a_fight
        )

    # The pieces.

    def show(self, state: CrystalsState) -> None:
        mirror.show(self, state)
        if fight := state.fight:
            attackers, defenders = fight.bonuses
            if state.acting == state.seat:
                state.bonus, state.moment = attackers, (PLAYERS[fight.defender], True)
            elif state.acting == fight.defender:
                state.bonus, state.moment = defenders, (PLAYERS[state.seat], False)

    def take_back(self, state: CrystalsState) -> None:
        if (fight := state.fight) and state.acting in (state.seat, fight.defender):
            bonus = state.bonus if type(state.bonus) is Unsure else int(state.bonus // 1)
            mine, theirs = fight.bonuses
            state.fight = fight._replace(
                bonuses=(bonus, theirs) if state.acting == state.seat else (mine, bonus)
            )
        mirror.take_back(self, state)

    def suppose(self, state: CrystalsState, rng: Random) -> None:
        sampling.suppose_tiles(state, rng)

    def has_gaps(self, state: CrystalsState) -> bool:
        is_unsure = state.fight and Unsure in map(type, state.fight.bonuses)
        return bool(is_unsure) or super().has_gaps(state)

    def fill_gaps(self, state: CrystalsState, rng: Random) -> None:
        if state.retreat and state.retreat.tile < 0:
            state.retreat = state.retreat._replace(tile=state.tile[state.beaten_by[state.retreat.loser]])
        for seat, fallen in state.fallen.items():
            state.fallen[seat] = fallen._replace(tile=max(0, fallen.tile))
        if fight := state.fight:
            mine, theirs = (bonus.guess if type(bonus) is Unsure else bonus for bonus in fight.bonuses)
            state.fight = fight._replace(bonuses=(mine, theirs))
        super().fill_gaps(state, rng)

    def standing(self, state: CrystalsState, seat: int) -> tuple[Any, ...]:
        values = state.held[seat], state.health[seat]
        unsure = (
            (seat, HELD) in state.unsure_tracks,
            (seat, HEALTH) in state.unsure_tracks or seat in state.damage_unknown,
        )
        return tuple(Unsure(v) if is_so else v for v, is_so in zip(values, unsure, strict=True))

    def worth(self, state: CrystalsState, seat: int) -> float:
        """Return how well a player stands, in points of health."""
        if state.out[seat]:
            return -10
        tile = state.tile[seat]
        steps = (
            min((state.grid.steps[tile][crystal] for crystal in state.crystals), default=0)
            if tile >= 0
            else 0
        )
        return (
            state.health[seat]
            + 0.7 * state.energy[seat]
            + 1.5 * len(state.hands[seat])
            + 8 * state.held[seat]
            + 2 * (state.sitting[seat].get(tile, 0) + (1 if tile in state.crystals else 0))
            + (0.4 if tile in state.energy_tiles else 0)
            - 0.2 * min(steps, 12)
            - (2 if tile in state.closed else 0)
            + 2 * (state.extra.count(seat) - state.skips[seat])
        )

    # The endings.

    def reckon(self, state: CrystalsState) -> None:
        check_win(state)
        if state.over and all(state.out):
            state.finish(LOST)

    def holds_back_the_end(self, state: CrystalsState) -> bool:
        return state.winding_up or any(due.chore in _OWN_CHORES for due in state.due)

    def runs_for(self, state: CrystalsState, due: Due) -> bool:
        return super().runs_for(state, due) or self.rules.triggers[due.trigger].part.when in _OF_THE_FALLEN

    def _next_due(self, state: CrystalsState) -> Due | None:
        if (due := state.due[0]).chore not in _OWN_CHORES:
            return super()._next_due(state)
        state.due = state.due[1:]
        if due.chore == FIGHT_IS_OVER:
            self._close_fight(state, due.seat, *due.given)
        if not state.winding_up:
            self.reckon(state)
        return None

    # The game's moments.

    def begin_turn(self, state: CrystalsState) -> None:
        state.falls_in_turn = 0
        super().begin_turn(state)

    def after_walk(self, state: CrystalsState, *, has_walked: bool) -> None:
        seat, fight = state.seat, state.fight
        if not has_walked:
            self.make_unsure(state, self.effects_at("lands"), seat)
        else:
            if not fight:
                self.queue(state, "lands", seat)
            self.after_action(
                state, "move", self.spaces[tile] if (tile := state.tile[seat]) >= 0 else Unsure(0)
            )
        if fight:
            self.queue(state, "fight_roll", seat, PLAYERS[fight.defender], True)
            self.queue(state, "fight_roll", fight.defender, PLAYERS[seat], False)

    def after_fight(
        self, state: CrystalsState, winner: int, loser: int, damage: int, noted: int | None
    ) -> None:
        dealt = Unsure(damage) if loser in state.damage_unknown and not damage else damage
        self.queue(state, "wins_fight", winner, PLAYERS[loser], dealt)
        self.queue(state, "loses_fight", loser, PLAYERS[winner], dealt)
        state.due += (chore(FIGHT_IS_OVER, winner, loser, noted),)

    def has_just_lost(self, state: CrystalsState, seat: int) -> bool:
        return any(due.chore == FIGHT_IS_OVER and due.given[0] == seat for due in state.due)

    def _close_fight(self, state: CrystalsState, winner: int, loser: int, noted: int | None) -> None:
        if noted is not None and (noted := max(0, noted)) != (health := state.health[loser]):
            if (loser, HEALTH) not in state.unsure_tracks and loser not in state.damage_unknown:
                name = state.names[loser]
                state.told.flag(f"The fight leaves {name} at {health}, but the table had {noted}.", loser)
            state.unsure_tracks -= {(loser, HEALTH)}
            set_health(state, loser, noted)
        close_fight(state, winner)
        self.after_action(state, "fight", PLAYERS[winner if loser == state.seat else loser])

    def after_fall(self, state: CrystalsState, seat: int) -> None:
        state.falls_in_turn += 1
        spoils = tuple(due for due in state.due if due.trigger in self.rules.at["wins_fight"])
        state.fallen[seat] = state.fallen[seat]._replace(idle=spoils)
        if self.rules.at["falls"] and state.falls_in_turn <= MOST_FALLS:
            at = next((at for at, due in enumerate(state.due) if due.chore == FIGHT_IS_OVER), len(state.due))
            falls = (*(Due(trigger, seat) for trigger in self.rules.at["falls"]), chore(FALL_IS_FINAL))
            state.due = state.due[:at] + falls + state.due[at:]

    def follow_due(self, state: CrystalsState, cells: Mapping[str, str] | None) -> None:
        due, told = state.due[0], len(state.told.sentences)
        super().follow_due(state, cells)
        for seat, fallen in state.fallen.items() if len(state.told.sentences) > told else ():
            state.fallen[seat] = fallen._replace(
                idle=tuple(other for other in fallen.idle if other is not due)
            )

    def try_again(self, state: CrystalsState, idle: tuple[Due, ...]) -> None:
        was_milestone, waiting, state.due = (
            state.tally.milestone,
            state.due,
            (*idle, chore(FALL_IS_FINAL)),
        )
        while len(state.due) > 1 and state.due[0] in idle:
            self.run_unrecorded(state)
        state.tally.milestone, state.due = was_milestone, waiting + state.due[1:]

    # Cards and actions.

    def has_moved(self, state: CrystalsState) -> bool:
        return state.moved or state.stayed

    def is_busy(self, state: CrystalsState) -> bool:
        return bool(state.fight or state.retreat)

    def actions(self, state: CrystalsState, own: list[str]) -> list[str]:
        seat = state.seat
        if state.turn_ended:
            return [END_TURN]
        if state.unsure_tracks or state.has_unsure_cards():
            may_pay = (seat, ENERGY) in state.unsure_tracks
            may_buy = may_pay or (state.has_unsure_cards() and state.energy[seat] >= state.rules.card_cost)
            may_heal = may_pay or (
                (seat, HEALTH) in state.unsure_tracks and state.energy[seat] >= state.rules.heal_cost
            )
            own += [name for name, may in ((BUY, may_buy), (HEAL, may_heal)) if may and name not in own]
        held = (
            spending.may_hold(state, seat) if self.turn_cards and (state.hands[seat] or state.story) else ()
        )
        return own + self.legal(
            state, seat, [*self.rules.actions, *(m for m in self.turn_cards if m.name in held)]
        )

    def kinds_open(self, state: CrystalsState) -> list[str]:
        held = (move for move in self.turn_cards if move.name in state.hands[state.seat])
        return self.legal(state, state.seat, [*self.rules.actions, *held])

    def lay_down(self, state: CrystalsState, seat: int, card: str) -> None:
        if self.reads_cards:
            mirror.take_back(self, state)  # choosing the target may have shown a card
        if state.fight and state.effect(card) == BY_BATTLE_RULE:
            self._put_in_force(state, state.fight, seat, str(card))
        else:
            spending.discard(state, seat, str(card))
            spending.count_as_played(state, seat, str(card))
            state.spend_turn_on(PLAYING)
        if self.reads_cards:
            mirror.show_cards(self, state)

    def follow_card(
        self, state: CrystalsState, seat: int, card: str, cells: Mapping[str, str]
    ) -> dict[str, str]:
        move = self.rules.cards[card]
        terms = wording.terms_of(self.names, move.part).removeprefix(card)
        return self.follow(state, seat, move, cells, f"{state.names[seat]} plays {a_card(card)}{terms}")

    def after_card(self, state: CrystalsState, card: str) -> None:
        if card != UNSEEN_CARD:
            self.after_action(state, card, None, self.names.cards[card])
            return
        # Unseen healing is left to the row's own tracks, as for a Queen.
        self.make_unsure(state, self.effects_of(self.turn_cards) - {Effect("player", HEALTH, ME)}, state.seat)
        self.after_action(state, Unsure(0), Unsure(0), Unsure(0))

    # Battle cards.

    def battle_cards(self, state: CrystalsState, seat: int, cards: list[str], opponent: int) -> list[str]:
        if (fight := state.fight) and (fight.card if seat == state.seat else fight.defender_card):
            return []
        if not (moves := [move for move in self.fight_cards if move.name in cards]):
            return cards
        legal = self.legal(self._in_a_fight(state, seat, opponent), seat, moves)
        return [card for card in cards if card in legal or card not in self.rules.cards]

    def _in_a_fight(self, state: CrystalsState, seat: int, opponent: int) -> CrystalsState:
        if state.fight:
            return state
        trial = state.copy()
        trial.fight = Fight(opponent if seat == state.seat else seat)
        return trial

    def _put_in_force(self, state: CrystalsState, fight: Fight, seat: int, card: str) -> None:
        in_force = put_in_force(state, seat, card, None)
        state.fight = (
            fight._replace(card=in_force) if seat == state.seat else fight._replace(defender_card=in_force)
        )

    def _fresh(self, state: CrystalsState, cards: Pair) -> Sequence[tuple[int, str]]:
        fight = state.fight
        assert fight
        sides = zip((state.seat, fight.defender), cards, (fight.card, fight.defender_card), strict=True)
        return [(seat, card) for seat, card, earlier in sides if card and not earlier]

    def play_battle_cards(self, state: CrystalsState, cards: Pair, answer: Answer) -> None:
        fresh = self._fresh(state, cards)
        moves = [self.rules.cards[card] for _, card in fresh if card in self.rules.cards]
        have_rows = any(move.asks for move in moves) or bool(self.effects_of(moves) - {_BONUS, SAYS})
        for seat, card in fresh:
            if state.over or not state.fight:
                return
            if move := self.rules.cards.get(card):
                if self.legal(state, seat, [move]):  # the other card may have changed that
                    self.make(state, seat, move, answer, BATTLE_CARD if have_rows else "")
            elif have_rows:
                self._put_in_force(state, state.fight, seat, card)
                state.write(BATTLE_CARD, seat, card=card)

    def follow_battle_cards(
        self, state: CrystalsState, cards: Pair, cells: Mapping[str, str] | None = None
    ) -> dict[str, str]:
        self.catch_up(state, whatever_it_asks=True)
        clean: dict[str, str] = {}
        for seat, card in self._fresh(state, cards) if state.fight else ():
            if state.over or not state.fight:
                break
            if state.effect(card) == BY_BATTLE_RULE:
                clean = self.follow_card(state, seat, card, cells or {})
            elif cells is not None:
                self._put_in_force(state, state.fight, seat, card)
            elif card == UNSEEN_CARD:
                self.make_unsure(state, self.effects_of(self.fight_cards) - {_BONUS}, seat)
        return clean

    def greatest_edge(
        self, state: CrystalsState, fight: Fight, winner: int, card: str | None, edge: int
    ) -> int:
        if winner == state.seat:
            loser, (mine, theirs), in_force = fight.defender, fight.bonuses, state.fight and state.fight.card
        else:
            loser, (theirs, mine) = state.seat, fight.bonuses
            in_force = state.fight and state.fight.defender_card
        is_in_force = card and card == in_force
        hidden = card == UNSEEN_CARD or (card is None and state.hands[winner])
        maybe = [m for m in self.fight_cards if hidden or (m.name == card and not is_in_force)]
        edges = [self._edge_of(state, winner, loser, move) for move in maybe]
        if Unsure in map(type, (mine, theirs, *edges)) or (not state.fight and self.rules.at["fight_roll"]):
            return MAX_NUMBER
        return int(max([edge, *edges]) + max(0, mine) + max(0, -theirs))

    def _edge_of(self, state: CrystalsState, seat: int, opponent: int, move: Move) -> Any:
        trial = state.copy()
        trial.story, trial.fight = None, Fight(opponent if seat == state.seat else seat)
        try:
            self.make(trial, seat, move, stop)
        except (Unanswered, Stop, BrokenRule):
            return Unsure(0)
        attackers, defenders = trial.fight.bonuses if trial.fight else (0, 0)
        return attackers if seat == state.seat else defenders
