"""The agenda of an own game: its actions in a turn, and its endings."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.contract.state import DRAWN, LOST, NOBODY, PLAYED, SOME_CARD, UNDECIDED, Pick, chore
from engine.games.own.phases import Phases
from engine.games.own.ruleset import OwnRules
from engine.language.compile import effects as does
from engine.language.compile.rules import PASS, Move, Rules, Targets
from engine.language.parts import kinds
from engine.language.parts.limits import MOST_ACTIONS
from engine.language.parts.values import PLAYERS, Card, Mistake, Pile, Stop, Unsure, UnsurePile, guess
from engine.language.record.triggers import ROUND_IS_OVER, RuleAgenda
from engine.language.run import knowledge
from engine.language.run.copies import with_labels
from engine.language.run.operations import GAME_TOO_LONG, key_of
from engine.language.run.state import ScriptState
from engine.words import fold, quote
from schema.row import Number

BY_LEADING, BY_SURVIVAL = "leading at the end", "being the last one standing"


@dataclass(slots=True, kw_only=True)
class OwnState(ScriptState):
    shape: tuple[Any, ...] = ()  # what other rules must share, to take the game over
    awaits_a_choice: bool = False  # so far in this turn, the player has had one option at most


def _distinct_count(targets: list[Any]) -> int:
    """Count the targets that differ. Each unseen card counts as one."""
    try:
        return len(set(targets))
    except (TypeError, Stop):  # some are lists, or unsure
        known = [key_of(target) for target in targets if not isinstance(target, Unsure)]
        return len(set(map(repr, known))) + len(targets) - len(known)


class OwnAgenda(RuleAgenda[OwnState]):
    def __init__(self, settings: OwnRules) -> None:
        super().__init__(settings.program)
        program, lead = self.program, settings.lead_part
        self.settings, self.lead, self.lead_per = settings, settings.lead, lead.per if lead else ""
        self.sign, self.start = 1 if settings.high_is_good else -1, lead.start if lead else 0
        self.is_scripted = bool(program.script.rules() or settings.cards or settings.phases)
        self.sets_milestones = does.MILESTONE in program.effects
        self.phases = Phases(settings)
        self.passes = {move.name for move in self.rules.actions if fold(move.name) == PASS}
        # What the agenda itself costs for each action, against the game's budget.
        self.steps_for_an_action = 4 + len(self.rules.moves) // 8 + len(settings.triggers) // 2

    @cached_property
    def worths(self) -> dict[str, Number]:
        """What each move's cost and gain do to the lead track, for the moves that have any."""
        lead = self.settings.lead_part
        return {
            name: self.sign * sum(a.gain - a.cost for a in move.amounts if lead and a.name == lead.name)
            for name, move in self.rules.moves.items()
            if move.amounts
        }

    @cached_property
    def _plain_cards(self) -> dict[int, Callable[..., Any]]:
        """The fast rules of the cards in play that bring on no ending, at moments when no card moves."""
        lead, found = (self.lead_per, self.lead), {}
        for at, trigger in enumerate(self.program.fast.triggers):
            of_its_moment = self.rules.expanded(self.effects_at(trigger.part.when))
            is_undisturbed = all(effect.what not in ("pile", "out", "over") for effect in of_its_moment)
            if (
                trigger.pile
                and is_undisturbed
                and lead not in {(what, which) for what, which, *_ in self.rules.expanded(trigger.effects)}
            ):
                found[at] = trigger.do
        return found

    def run_some_due(self, state: OwnState, rules: Rules) -> None:
        """Run the first of what is due, for bots. A row of plain cards needs none of the checks between."""
        plain, done = self._plain_cards, 0
        for at, seat, given, _ in state.due if plain and state.steps <= state.budget else ():
            if at not in plain or seat == NOBODY or state.out[seat]:
                break
            state.asking, state.depth = rules.triggers[at].name, 0
            plain[at](state, PLAYERS[seat], *given)
            done += 1
        if done:
            state.due = state.due[done:]
        else:
            self.run_due(state, rules)

    # A turn.

    def open_turn(self, state: OwnState, again: bool) -> None:
        state.is_repeat = again and state.last_seat == state.seat
        if state.is_repeat:
            state.phase, state.actions_left = self.phases.last, 0
        else:
            state.phase, state.actions_left = 0, self.phases.actions[0]
            self.begin_turn(state)

    def end_turn(self, state: OwnState) -> None:
        if not state.is_repeat:
            super().end_turn(state)
        # Without rules, a log's last round ends with its last seat, even if that one played out of order.
        if state.story and not self.is_scripted and not state.over:
            is_last_seat = state.reached == len(state.names) - 1
            if is_last_seat and self._is_last_round(state):
                self.wind_up(state)

    def has_no_actions(self, state: OwnState) -> bool:
        is_used_up = state.actions_left <= 0 and state.phase == self.phases.last
        return is_used_up or state.turn_ended or state.out[state.seat] or state.winding_up

    def is_spent(self, state: OwnState) -> bool:
        if self.has_no_actions(state):
            return True
        may_always_act = self.settings.can_pass and not self.is_scripted  # even if a pass has a price
        me = PLAYERS[state.seat]
        return not may_always_act and not any(
            self.referee.possible(each, me) for each in self.phases.ahead(state)
        )

    def make(self, state: OwnState, rules: Rules, move: Move, targets: Any = None) -> None:
        """Make a move in a state that has nothing unseen. `targets` are its own, if they are known."""
        me = PLAYERS[state.seat]
        target = rules.aim(state, me, move, targets) if move.targets else None
        copy = None if move.card is None else rules.lay_down(state, me, move.card)
        if move.amounts:
            rules.pay(state, me, move)
        self.after_move(state, move, rules.carry_out(state, me, move, target, copy), target, copy)

    def count_options(self, state: OwnState, legal: list[str], targets: Targets, unseen: int = 0) -> None:
        """Tally a decision. A turn counts with its first that has more than one option, if any has."""
        if state.is_charted:
            state.tally.offered += self._picks(legal, targets)
        if state.actions_taken and not state.awaits_a_choice:
            return
        options = unseen
        for name in legal:
            if name in targets:
                options += _distinct_count(self._as_options(state, targets[name]))
            elif name not in self.passes:
                options += 1
        if not state.actions_taken:
            state.tally.count_options(options)
            state.awaits_a_choice = options == 1
        elif options > 1:
            state.tally.options += options - 1
            state.awaits_a_choice = False

    def _as_options(self, state: OwnState, targets: list[Any]) -> list[Any]:
        if state.on_cards and type(targets) is not UnsurePile:
            with suppress(Stop):
                return with_labels(self.program.names, state, list.copy(targets))
        return targets

    def _picks(self, moves: list[str], targets: Targets) -> tuple[Pick, ...]:
        picks = [
            (name, PLAYED if name in self.rules.cards else "") for name in moves if name not in self.passes
        ]
        for name in moves:
            picks += {(card, name): 0 for card in targets.get(name, ()) if type(card) is Card}
        return tuple(picks)

    def count_recorded_options(self, state: OwnState) -> None:
        me, cards, targets = PLAYERS[state.seat], self.rules.cards_in[state.phase], Targets()
        hand = self.rules.hand(state, me) if cards else Pile()
        held, possible = knowledge.known(hand), self.referee.possible(state, me, targets)
        legal = [name for name in possible if name not in cards or name in held]
        self.count_options(state, legal, targets, min(len(knowledge.unseen(hand)), len(cards)))
        unsure = [name for name, is_sure in possible.items() if not is_sure]
        blind = [name for name, found in targets.items() if any(isinstance(each, Unsure) for each in found)]
        state.tally.maybe_offered += (
            *self._picks(unsure, {}),
            *((SOME_CARD, name) for name in unsure + blind),
        )

    def check_limits(self, state: OwnState, move: Move) -> None:
        state.steps += self.steps_for_an_action
        if state.actions_taken >= MOST_ACTIONS:
            problem = f"A turn has {MOST_ACTIONS:,} actions at most. Check that every turn ends."
            raise Mistake(problem, 1, move.title, move.part.do)
        if state.steps > state.budget:
            raise Mistake(GAME_TOO_LONG, 1, move.title, move.part.do)

    def after_move(self, state: OwnState, move: Move, ended: bool, target: Any, copy: Any = None) -> None:
        if state.is_charted:
            if move.card is None and move.name not in self.passes:
                state.tally.taken += ((move.name, ""),)
            if type(target) is Card:
                state.tally.taken += ((target, move.name),)
            elif isinstance(target, Unsure) and move.target_kind == kinds.CARD:
                state.tally.taken += ((SOME_CARD, move.name),)
        state.actions_taken += 1
        if not move.part.free:
            state.actions_left -= 1
        if move.name in self.passes:
            if self.phases.are_named:
                state.actions_left = 0
            elif not self.settings.actions_per_turn:
                state.turn_ended = True
        self.after_rule(state, ended)
        if self.rules.at["after_action"] and not (state.over or state.winding_up):
            self.rules.queue(state, "after_action", state.seat, move.name, target, copy)

    def leave_turn(self, state: OwnState, *, has_rows: bool) -> bool:
        if state.over or self.has_no_actions(state) or "turn" in state.unsure_of:
            return False
        if not self.is_scripted:
            return True
        while self._pass_over(state, has_rows=has_rows):
            if state.due or state.over or not self.phases.are_named or self.has_no_actions(state):
                return False
        effects = self.referee.effects_of_moves(self.rules.moves.values())
        self.make_unsure(state, effects | self.effects_at("after_action"), state.seat)
        state.turn_ended = True
        return True

    def _pass_over(self, state: OwnState, *, has_rows: bool) -> bool:
        """Leave the present phase with no row, and return False if something had to be done in it."""
        self.phases.enter(state)
        possible = self.referee.possible(state, PLAYERS[state.seat])
        passing = next((self.rules.moves[name] for name in self.passes if possible.get(name)), None)
        if (
            passing
            and (has_rows or len(possible) == 1)
            and not passing.asks
            and state.actions_taken < MOST_ACTIONS
        ):
            self.follow_move(state, passing, {}, quiet=True)  # few tables write a pass down
            state.actions_left = 0 if passing.part.free or not state.due else state.actions_left
        elif any(possible.values()):
            return False
        if self.phases.are_named:
            state.actions_left = 0
        return True

    def in_phase_for(self, state: OwnState, move: Move | None) -> OwnState | None:
        """Return the state as it would be in the first phase that has room for a move, if any has."""
        fitting = [each for each in self.phases.ahead(state) if self.phases.allows(each, move)]
        if move and len(fitting) > 1:
            me = PLAYERS[state.seat]
            fitting.sort(key=lambda each: self.referee.is_possible(each, me, move) is False)
        return next(iter(fitting), None)

    def reach_phase(self, state: OwnState, phase: int) -> None:
        """End the phases before this one, which the log has no more rows for."""
        self.phases.enter(state)
        while state.phase < phase and not (state.over or self.has_no_actions(state)):
            if "phase" in state.unsure_of:  # it may have ended by itself, or by a pass
                self._may_have_made(
                    state, [move for move in self.phases.moves_of(state) if move.name in self.passes]
                )
            elif not self._pass_over(state, has_rows=True):
                state.told.say(
                    f"{state.names[state.seat]}'s phase {quote(state.phase_name or '')} was not recorded."
                )
                self._may_have_made(state, self.phases.moves_of(state))
            while state.due and not state.over:
                self.run_unrecorded(state)
            state.actions_left = 0
            self.phases.enter(state)

    def _may_have_made(self, state: OwnState, moves: list[Move]) -> None:
        following = self.effects_of_triggers(at for move in moves for at in self.rules.following(move.name))
        self.make_unsure(state, self.referee.effects_of_moves(moves) | following, state.seat)

    def follow_move(
        self, state: OwnState, move: Move, cells: dict[str, str], *, quiet: bool = False, opening: str = ""
    ) -> dict[str, str]:
        """Make a move as a row has it, and return the cells that have a cleaner spelling."""
        me, aimed = PLAYERS[state.seat], [None]
        self.count_recorded_options(state)

        def run() -> bool:
            self.check_limits(state, move)
            return self.referee.make(state, me, move, aimed)

        result, before = self.referee.follow(state, me.at, cells, run)
        if not result.mistake:
            self.rules.pay(before, me, move)  # the opening tells of that
        self.referee.tell(
            state,
            before,
            me.at,
            opening or f"{state.names[me.at]}: {move.name}",
            result,
            quiet=quiet,
            is_card=move.card is not None,
            verb=move.name if move.card is None and not (move.amounts or move.part.asks) else "",
        )
        if result.mistake:
            state.unsure_of |= {"turn"}
        else:
            self.after_move(state, move, result.ended, *aimed)
        return {
            cell: text for cell, text in result.asker.cells().items() if cell == "target" and cell in cells
        }

    def end_round(self, state: OwnState) -> None:
        super().end_round(state)
        if self._is_last_round(state):
            state.due += (chore(ROUND_IS_OVER),)

    def review_the_last_round(self, state: OwnState) -> None:
        """Decide anew whether a round that has closed was the last, since the rules have changed."""
        if state.round_closed and not (state.over or state.winding_up):
            state.due = tuple(due for due in state.due if due.chore != ROUND_IS_OVER)
            if self._is_last_round(state):
                state.due += (chore(ROUND_IS_OVER),)

    def _is_last_round(self, state: OwnState) -> bool:
        return 0 < self.settings.end_after_round <= state.round

    def check_round_limit(self, state: OwnState) -> None:
        self.wind_up(state)

    # The lead, and the endings.

    def lead_of(self, state: OwnState, seat: int) -> Any:
        if self.lead_per == "player":
            return state.values[seat][self.lead]
        return state.table[self.lead] if self.lead_per else 0

    def after_rule(self, state: OwnState, ended: bool) -> None:
        has_reached = self.take_stock(state)
        fell, state.fell = state.fell, False
        if state.over:
            state.due = ()
            if "over" in state.unsure_of:
                state.finish("", (), UNDECIDED)
        elif fell and not ended and self._last_one_stands(state):
            state.due = ()
        elif ended or has_reached:
            self.wind_up(state)

    def take_stock(self, state: OwnState) -> bool:
        """Note any new best, and return whether the lead track has reached its goal."""
        goal, has_reached, is_own = self.settings.end_at, False, self.lead_per == "player"
        for player in state.players if self.lead_per else ():
            value = state.values[player.at][self.lead] if is_own else state.table[self.lead]
            if type(value) is Unsure:
                if goal is not None:
                    state.unsure_of |= {"over"}
                continue
            if self.sign * value > state.best:
                state.best = self.sign * value
                state.tally.milestone |= not self.sets_milestones
                if state.story and state.round:
                    state.story.marks.append(("best", player.at if is_own else max(0, state.seat)))
            if goal is not None and (value - goal) * (goal - self.start) >= 0:
                has_reached = True
        return has_reached

    def _last_one_stands(self, state: OwnState) -> bool:
        if not state.players:
            state.finish(LOST)
        elif state.may_be_out:
            state.unsure_of |= {"over"}
        elif len(state.players) == 1 and self.settings.last_standing:
            state.win(state.players[0].at, BY_SURVIVAL)
        return state.over

    def leaders(self, state: OwnState) -> list[int]:
        """Return the seats that are best on the lead track, or none while that is unsure."""
        leads = {player.at: self.lead_of(state, player.at) for player in state.players}
        if state.may_be_out or Unsure in map(type, leads.values()):
            return []
        best = max((self.sign * guess(value) for value in leads.values()), default=0)
        return [seat for seat, value in leads.items() if self.sign * value == best]

    def decide(self, state: OwnState) -> None:
        leaders = self.leaders(state)
        if not state.players:
            state.finish(LOST)
        elif not leaders or ("over" in state.unsure_of and self.program.does("result")):
            state.finish("", (), UNDECIDED)
        elif len(leaders) == 1:
            state.win(leaders[0], BY_LEADING)
        else:
            state.finish(DRAWN, leaders)

    def reconsider(self, state: OwnState) -> None:
        """Judge the ending again, after the table has set a lead track."""
        has_reached = self.take_stock(state)
        if not state.over:
            if has_reached:
                self.wind_up(state)
        elif state.winding_up and state.won_by in (BY_LEADING, UNDECIDED, ""):
            could_be_called = self.program.does("over") or self.rules.at["game_end"]
            if has_reached or could_be_called or (state.round_closed and self._is_last_round(state)):
                self.decide(state)
            else:
                state.reopen()
                state.winding_up = False
