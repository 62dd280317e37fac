"""Where in a game of Crystals the added rules run."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from engine.added.agenda import Additions, when_of
from engine.asking import END_TURN, Answer, BrokenRule, Unanswered, stop
from engine.games.crystals import sampling, spending
from engine.games.crystals.added import mirror
from engine.games.crystals.cards import BY_BATTLE_RULE, UNSEEN_CARD, a_card
from engine.games.crystals.fight import close_fight, put_in_force
from engine.games.crystals.holding import check_win
from engine.games.crystals.legal import BUY, HEAL
from engine.games.crystals.referee.tracks import set_health
from engine.games.crystals.ruleset import CrystalsRules
from engine.games.crystals.script import BATTLE_CARD, ENERGY, HEALTH, HELD
from engine.games.crystals.state import PLAYING, CrystalsState, Fight
from engine.language import wording
from engine.language.effects import ME, SAYS, Effect
from engine.language.program import Move
from engine.language.values import PLAYERS, Stop, Unsure
from engine.state import LOST, NOBODY, Due
from schema.limits import MAX_NUMBER

FIGHT_IS_OVER, FALL_IS_FINAL = -3, -4  # in place of a trigger
MOST_FALLS = 20  # that set off triggers in one turn, since two of those might undo each other for ever
_OF_THE_FALLEN = ("wins_fight", "loses_fight", "falls")  # which run though the player is out
_BONUS = Effect("bonus")
Pair = tuple[str | None, str | None]


class CrystalsAdditions(Additions[CrystalsState]):
    own_tracks = 3
    told_otherwise = ("crystal",)

    def __init__(self, settings: CrystalsRules) -> None:
        super().__init__(settings)
        script, cards = self.program.script, self.rules.cards.values()
        words = set(re.findall(r"\w+", " ".join([*script.rules(), *script.strategies.values()])))
        # Only what the rules can reach is mirrored.
        self.reads_cards = self.program.does("pile") or not words.isdisjoint(("hand", "deck", "discard"))
        self.reads_crystals, self.writes_spaces = "crystal" in words, self.program.does("space")
        self.has_walls = "wall" in script.fields_only
        self.fight_cards = [move for move in cards if when_of(move)]
        self.turn_cards = [move for move in cards if move not in self.fight_cards]
        after_a_fight = self.effects_at("wins_fight", "loses_fight", "falls")
        self.changes_losers_health = any(effect[:2] == ("player", HEALTH) for effect in after_a_fight)

    # The pieces.

    def show(self, world: CrystalsState) -> None:
        mirror.show(self, world)
        if (fight := world.fight) and world.acting in (sides := (world.seat, fight.defender)):
            side = sides.index(world.acting)
            world.bonus, world.moment = fight.bonuses[side], (PLAYERS[sides[1 - side]], not side)

    def take_back(self, world: CrystalsState) -> None:
        if (fight := world.fight) and world.acting in (world.seat, fight.defender):
            bonus = world.bonus if type(world.bonus) is Unsure else int(world.bonus // 1)
            mine, theirs = fight.bonuses
            world.fight = fight._replace(
                bonuses=(bonus, theirs) if world.acting == world.seat else (mine, bonus)
            )
        mirror.take_back(self, world)

    def suppose(self, world: CrystalsState, rng: Random) -> None:
        sampling.suppose_tiles(world, rng)

    def has_gaps(self, world: CrystalsState) -> bool:
        is_unsure = world.fight and Unsure in map(type, world.fight.bonuses)
        return bool(is_unsure) or super().has_gaps(world)

    def fill_gaps(self, world: CrystalsState, rng: Random) -> None:
        if world.retreat and world.retreat.tile < 0:
            world.retreat = world.retreat._replace(tile=world.tile[world.beaten_by[world.retreat.loser]])
        for seat, fallen in world.fallen.items():
            world.fallen[seat] = fallen._replace(tile=max(0, fallen.tile))
        if fight := world.fight:
            mine, theirs = (bonus.guess if type(bonus) is Unsure else bonus for bonus in fight.bonuses)
            world.fight = fight._replace(bonuses=(mine, theirs))
        super().fill_gaps(world, rng)

    def standing(self, world: CrystalsState, seat: int) -> tuple[Any, ...]:
        values = world.held[seat], world.health[seat]
        unsure = (seat, HELD) in world.vague, (seat, HEALTH) in world.vague or seat in world.damage_unknown
        return tuple(Unsure(v) if is_so else v for v, is_so in zip(values, unsure, strict=True))

    def worth(self, world: CrystalsState, seat: int) -> float:
        """In points of health."""
        if world.out[seat]:
            return -10
        tile = world.tile[seat]
        steps = (
            min((world.grid.steps[tile][crystal] for crystal in world.crystals), default=0)
            if tile >= 0
            else 0
        )
        return (
            world.health[seat]
            + 0.7 * world.energy[seat]
            + 1.5 * len(world.hands[seat])
            + 8 * world.held[seat]
            + 2 * (world.sitting[seat].get(tile, 0) + (tile in world.crystals))
            + 0.4 * (tile in world.energy_tiles)
            - 0.2 * min(steps, 12)
            - 2 * (tile in world.closed)
            + 2 * (world.extra.count(seat) - world.skips[seat])
        )

    # The endings.

    def reckon(self, world: CrystalsState) -> None:
        check_win(world)
        if world.over and all(world.out):
            world.finish(LOST)

    def holds_back_the_end(self, table: CrystalsState) -> bool:
        """A rule has called the end itself, or one is due that may bring a player back."""
        return table.winding_up or any(due.trigger <= FIGHT_IS_OVER for due in table.due)

    def runs_for(self, world: CrystalsState, due: Due) -> bool:
        return super().runs_for(world, due) or self.rules.triggers[due.trigger].part.when in _OF_THE_FALLEN

    def _next_due(self, world: CrystalsState) -> Due | None:
        if (due := world.due[0]).trigger > FIGHT_IS_OVER:
            return super()._next_due(world)
        world.due = world.due[1:]
        if due.trigger == FIGHT_IS_OVER:
            self._close_fight(world, due.seat, *due.given)
        if not world.winding_up:
            self.reckon(world)
        return None

    # The game's moments.

    def begin_turn(self, world: CrystalsState) -> None:
        world.falls_in_turn = 0
        super().begin_turn(world)

    def after_walk(self, table: CrystalsState, *, has_walked: bool) -> None:
        """A move has ended, in a fight or not. If it had ended before, its landing was no landing."""
        seat, fight = table.seat, table.fight
        if not has_walked:
            self.blur(table, self.effects_at("lands"), seat)
        else:
            if not fight:
                self.queue(table, "lands", seat)
            self.after_action(
                table, "move", self.spaces[tile] if (tile := table.tile[seat]) >= 0 else Unsure(0)
            )
        if fight:
            self.queue(table, "fight_roll", seat, PLAYERS[fight.defender], True)
            self.queue(table, "fight_roll", fight.defender, PLAYERS[seat], False)

    def after_fight(
        self, table: CrystalsState, winner: int, loser: int, damage: int, noted: int | None
    ) -> None:
        """The damage is about to be dealt."""
        dealt = Unsure(damage) if loser in table.damage_unknown and not damage else damage
        self.queue(table, "wins_fight", winner, PLAYERS[loser], dealt)
        self.queue(table, "loses_fight", loser, PLAYERS[winner], dealt)
        table.due += (Due(FIGHT_IS_OVER, winner, (loser, noted)),)

    def has_just_lost(self, table: CrystalsState, seat: int) -> bool:
        return any(due.trigger == FIGHT_IS_OVER and due.given[0] == seat for due in table.due)

    def _close_fight(self, table: CrystalsState, winner: int, loser: int, noted: int | None) -> None:
        if noted is not None and (noted := max(0, noted)) != (health := table.health[loser]):
            if (loser, HEALTH) not in table.vague and loser not in table.damage_unknown:
                name = table.names[loser]
                table.told.flag(f"The fight leaves {name} at {health}, but the table had {noted}.", loser)
            table.vague -= {(loser, HEALTH)}
            set_health(table, loser, noted)
        close_fight(table, winner)
        self.after_action(table, "fight", PLAYERS[winner if loser == table.seat else loser])

    def after_fall(self, table: CrystalsState, seat: int) -> None:
        table.falls_in_turn += 1
        spoils = tuple(due for due in table.due if due.trigger in self.rules.at["wins_fight"])
        table.fallen[seat] = table.fallen[seat]._replace(idle=spoils)
        if self.rules.at["falls"] and table.falls_in_turn <= MOST_FALLS:
            at = next(
                (at for at, due in enumerate(table.due) if due.trigger == FIGHT_IS_OVER), len(table.due)
            )
            falls = (*(Due(trigger, seat) for trigger in self.rules.at["falls"]), Due(FALL_IS_FINAL, NOBODY))
            table.due = table.due[:at] + falls + table.due[at:]

    def follow_due(self, world: CrystalsState, cells: Mapping[str, str] | None) -> None:
        due, told = world.due[0], len(world.told.sentences)
        super().follow_due(world, cells)
        for seat, fallen in world.fallen.items() if len(world.told.sentences) > told else ():
            world.fallen[seat] = fallen._replace(
                idle=tuple(other for other in fallen.idle if other is not due)
            )

    def try_again(self, table: CrystalsState, idle: tuple[Due, ...]) -> None:
        """The table says that a loser didn't fall, so there may be spoils after all."""
        was_milestone, waiting, table.due = (
            table.tally.milestone,
            table.due,
            (*idle, Due(FALL_IS_FINAL, NOBODY)),
        )
        while len(table.due) > 1 and table.due[0] in idle:
            self.run_unrecorded(table)
        table.tally.milestone, table.due = was_milestone, waiting + table.due[1:]

    # Cards and actions.

    def has_moved(self, world: CrystalsState) -> bool:
        return world.moved or world.stayed

    def is_busy(self, world: CrystalsState) -> bool:
        return bool(world.fight or world.retreat)

    def actions(self, table: CrystalsState, own: list[str]) -> list[str]:
        seat = table.seat
        if table.turn_ended:
            return [END_TURN]
        if table.vague or table.is_hazy():
            may_pay = (seat, ENERGY) in table.vague
            may_buy = may_pay or (table.is_hazy() and table.energy[seat] >= table.rules.card_cost)
            may_heal = may_pay or (
                (seat, HEALTH) in table.vague and table.energy[seat] >= table.rules.heal_cost
            )
            own += [name for name, may in ((BUY, may_buy), (HEAL, may_heal)) if may and name not in own]
        held = (
            spending.may_hold(table, seat) if self.turn_cards and (table.hands[seat] or table.story) else ()
        )
        return own + self.legal(
            table, seat, [*self.rules.actions, *(m for m in self.turn_cards if m.name in held)]
        )

    def kinds_open(self, table: CrystalsState) -> list[str]:
        held = (move for move in self.turn_cards if move.name in table.hands[table.seat])
        return self.legal(table, table.seat, [*self.rules.actions, *held])

    def lay_down(self, world: CrystalsState, seat: int, card: str) -> None:
        if self.reads_cards:
            mirror.take_back(self, world)  # choosing the target may have shown a card
        if world.fight and world.effect(card) == BY_BATTLE_RULE:
            self._put_in_force(world, world.fight, seat, str(card))
        else:
            spending.discard(world, seat, str(card))
            spending.count_as_played(world, seat, str(card))
            world.spend_turn_on(PLAYING)
        if self.reads_cards:
            mirror.show_cards(self, world)

    def follow_card(
        self, table: CrystalsState, seat: int, card: str, cells: Mapping[str, str]
    ) -> dict[str, str]:
        move = self.rules.cards[card]
        terms = wording.terms_of(self.names, move.part).removeprefix(card)
        return self.follow(table, seat, move, cells, f"{table.names[seat]} plays {a_card(card)}{terms}")

    def after_card(self, table: CrystalsState, card: str) -> None:
        """One of the game's own, or one that nobody saw."""
        if card != UNSEEN_CARD:
            self.after_action(table, card, None, self.names.cards[card])
            return
        # Unseen healing is left to the row's own tracks, as for a Queen.
        self.blur(table, self.effects_of(self.turn_cards) - {Effect("player", HEALTH, ME)}, table.seat)
        self.after_action(table, Unsure(0), Unsure(0), Unsure(0))

    # Battle cards.

    def battle_cards(self, table: CrystalsState, seat: int, cards: list[str], opponent: int) -> list[str]:
        if (fight := table.fight) and (fight.card if seat == table.seat else fight.defender_card):
            return []
        if not (moves := [move for move in self.fight_cards if move.name in cards]):
            return cards
        legal = self.legal(self._in_a_fight(table, seat, opponent), seat, moves)
        return [card for card in cards if card in legal or card not in self.rules.cards]

    def _in_a_fight(self, table: CrystalsState, seat: int, opponent: int) -> CrystalsState:
        if table.fight:
            return table
        trial = table.copy()
        trial.fight = Fight(opponent if seat == table.seat else seat)
        return trial

    def _put_in_force(self, table: CrystalsState, fight: Fight, seat: int, card: str) -> None:
        in_force = put_in_force(table, seat, card, None)
        table.fight = (
            fight._replace(card=in_force) if seat == table.seat else fight._replace(defender_card=in_force)
        )

    def _fresh(self, table: CrystalsState, cards: Pair) -> Sequence[tuple[int, str]]:
        fight = table.fight
        assert fight
        sides = zip((table.seat, fight.defender), cards, (fight.card, fight.defender_card), strict=True)
        return [(seat, card) for seat, card, earlier in sides if card and not earlier]

    def play_battle_cards(self, table: CrystalsState, cards: Pair, answer: Answer) -> None:
        """Each has a row of its own, if the fight's row might not tell all that happened."""
        fresh = self._fresh(table, cards)
        moves = [self.rules.cards[card] for _, card in fresh if card in self.rules.cards]
        have_rows = any(move.asks for move in moves) or bool(self.effects_of(moves) - {_BONUS, SAYS})
        for seat, card in fresh:
            if table.over or not table.fight:
                return
            if move := self.rules.cards.get(card):
                if self.legal(table, seat, [move]):  # the other card may have changed that
                    self.make(table, seat, move, answer, BATTLE_CARD * have_rows)
            elif have_rows:
                self._put_in_force(table, table.fight, seat, card)
                table.write(BATTLE_CARD, seat, card=card)

    def follow_battle_cards(
        self, table: CrystalsState, cards: Pair, cells: Mapping[str, str] | None = None
    ) -> dict[str, str]:
        """Those of a fight's row, or with its `cells`, one that has a row of its own."""
        self.catch_up(table, whatever_it_asks=True)
        clean: dict[str, str] = {}
        for seat, card in self._fresh(table, cards) if table.fight else ():
            if table.over or not table.fight:
                break
            if table.effect(card) == BY_BATTLE_RULE:
                clean = self.follow_card(table, seat, card, cells or {})
            elif cells is not None:
                self._put_in_force(table, table.fight, seat, card)
            elif card == UNSEEN_CARD:
                self.blur(table, self.effects_of(self.fight_cards) - {_BONUS}, seat)
        return clean

    def greatest_edge(
        self, table: CrystalsState, fight: Fight, winner: int, card: str | None, edge: int
    ) -> int:
        """What may have been added to the winner's die, given the `edge` from the game's own cards."""
        side, loser = (0, fight.defender) if winner == table.seat else (1, table.seat)
        mine, theirs = fight.bonuses[side], fight.bonuses[1 - side]
        is_in_force = table.fight and card and card == (table.fight.card, table.fight.defender_card)[side]
        hidden = card == UNSEEN_CARD or (card is None and table.hands[winner])
        maybe = [m for m in self.fight_cards if hidden or (m.name == card and not is_in_force)]
        edges = [self._edge_of(table, winner, loser, move) for move in maybe]
        if Unsure in map(type, (mine, theirs, *edges)) or (not table.fight and self.rules.at["fight_roll"]):
            return MAX_NUMBER
        return int(max([edge, *edges]) + max(0, mine) + max(0, -theirs))

    def _edge_of(self, table: CrystalsState, seat: int, opponent: int, move: Move) -> Any:
        trial = table.copy()
        trial.story, trial.fight = None, Fight(opponent if seat == table.seat else seat)
        try:
            self.make(trial, seat, move, stop)
        except (Unanswered, Stop, BrokenRule):
            return Unsure(0)
        return trial.fight.bonuses[seat != table.seat] if trial.fight else 0
