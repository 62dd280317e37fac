"""Triggers, for any game that has a script, and what gaps leave unsure about who is next."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, TypeVar, cast

from engine.contract import turns
from engine.contract.agenda import Agenda
from engine.contract.asking import Answer, BrokenRule, Unanswered, in_order
from engine.contract.offers import Offer, Question
from engine.contract.state import NOBODY, Due, chore
from engine.contract.story import Story, secret
from engine.language.compile.compiler import FAILURES
from engine.language.compile.effects import ANYONE, Effects, outside
from engine.language.compile.program import Program
from engine.language.compile.rules import Rules
from engine.language.record import gaps, secrecy
from engine.language.record.inquiry import inquiring
from engine.language.record.questions import next_question
from engine.language.record.referee import Referee
from engine.language.record.rows import asks_the_table, label_of
from engine.language.run.answers import Asker, Habit
from engine.language.run.state import ScriptState
from schema.row import Row

W = TypeVar("W", bound=ScriptState)
TRIGGER_OFFER = "trigger"
_OF_A_TURN = ("turn_start", "turn_end")
_OF_A_ROUND = ("round_start", "round_end")
_OF_THE_NEXT_ORDER = frozenset({"first", "next order", "whole order"})
DECIDE, ROUND_IS_OVER = "decide", "round is over"  # chores


class RuleAgenda(Agenda[W]):
    def __init__(self, program: Program) -> None:
        self.program, self.rules, self.referee = program, program.careful, Referee(program)
        self.has_turns = program.script.has_turns
        self.asks_the_table = any(asks_the_table(program, trigger) for trigger in self.rules.triggers)

    def before_rule(self, state: W, seat: int) -> None:
        """Ready the state for a rule, in a game that keeps its pieces in a form of its own."""

    def runs_for(self, state: W, due: Due) -> bool:
        return due.seat == NOBODY or not state.out[due.seat]

    @abstractmethod
    def after_rule(self, state: W, ended: bool) -> None:
        """Apply the game's own consequences of a rule. `ended` is whether the rule called for the end."""

    @abstractmethod
    def decide(self, state: W) -> None:
        """End the game, with the best standing as its winner."""

    def check_round_limit(self, state: W) -> None:
        """End the game if the round whose triggers have just run was its last."""

    def wind_up(self, state: W) -> None:
        if not state.winding_up:
            state.winding_up, state.due, state.phase_name = True, (), None
            self.rules.queue(state, "game_end", NOBODY)
            if state.due:
                state.due += (chore(DECIDE),)
            else:
                self.decide(state)

    # Queueing.

    def begin_round(self, state: W) -> None:
        state.turns_taken = 0
        if "first" in state.unsure_of:
            state.unsure_of = state.unsure_of - {"first"} | {"order"}
        if "next order" in state.unsure_of:
            state.unsure_of = state.unsure_of - {"next order"} | {"whole order"}
        if not self.has_turns:
            state.reached = len(state.order) - 1
        self._queue_unless(state, "round" in state.unsure_of, "round_start", NOBODY)

    def end_round(self, state: W) -> None:
        self._queue_unless(state, "round" in state.unsure_of, "round_end" if state.round else "setup", NOBODY)

    def begin_turn(self, state: W) -> None:
        state.turns_taken += 1
        state.turn_ended, state.actions_taken = state.is_absent, 0
        if not state.is_absent and (state.may_skip or state.may_be_out):
            state.may_skip, state.may_be_out = state.may_skip - {state.seat}, state.may_be_out - {state.seat}
        self._queue_unless(state, state.is_absent, "turn_start", state.seat)

    def end_turn(self, state: W) -> None:
        state.phase_name = None
        if state.unsure_of:
            state.unsure_of -= {"turn", "phase"}
        if not state.winding_up and not state.out[state.seat]:
            self._queue_unless(
                state, state.is_absent or state.seat in state.may_be_out, "turn_end", state.seat
            )
        state.is_absent = False

    def _queue_unless(self, state: W, is_unsure: bool, when: str, seat: int) -> None:
        if is_unsure:
            self.make_unsure(state, self.effects_at(when), seat)
        else:
            self.rules.queue(state, when, seat)

    def effects_at(self, *whens: str) -> Effects:
        return self.effects_of_triggers(at for when in whens for at in self.rules.at[when])

    def effects_of_triggers(self, places: Iterable[int]) -> Effects:
        """Return what some triggers may do. A card's `me` is its owner, who may be anybody."""
        return frozenset(
            effect._replace(whose=ANYONE) if trigger.pile else effect
            for trigger in map(self.rules.triggers.__getitem__, places)
            for effect in outside(trigger.effects)
        )

    def make_unsure(self, state: W, effects: Effects, seat: int) -> None:
        gaps.make_unsure(self.rules, state, effects, seat)

    # Running.

    def _next_due(self, state: W) -> Due | None:
        """Take the first off the queue, and return it unless there is nothing of it to run."""
        due, state.due = state.due[0], state.due[1:]
        if due.chore == DECIDE:
            self.decide(state)
        elif due.chore == ROUND_IS_OVER:
            self.check_round_limit(state)
        elif self.runs_for(state, due):
            return due
        return None

    def run_due(self, state: W, rules: Rules) -> None:
        if due := self._next_due(state):
            self.before_rule(state, due.seat)
            self.after_rule(state, rules.fire(state, due))

    def step_due(self, state: W, answer: Answer) -> None:
        due = state.due[0]
        name = "" if due.chore else self.rules.triggers[due.trigger].name
        with self.asking(state, answer) as asker:
            try:
                with inquiring(self.program.names, state):
                    self.run_due(state, self.rules)
            finally:
                if len(asker.given) > asker.forced:
                    state.write(name, None if due.seat == NOBODY else due.seat, **asker.cells())

    @contextmanager
    def asking(self, state: W, answer: Answer) -> Iterator[Asker]:
        state.asker = asker = Asker(answer, is_face_down=state.face_up is not None)
        try:
            yield asker
        except FAILURES as error:
            raise self.broken(error) from None
        finally:
            state.asker = None

    def broken(self, error: Exception) -> Exception:
        mistake = self.program.explain(error)
        return BrokenRule(mistake.refusal()) if mistake else error

    def run_unrecorded(self, state: W) -> None:
        self.follow_due(state, None)

    def follow_due(self, state: W, cells: Mapping[str, str] | None) -> None:
        """Run the first trigger that is due, with the cells of its row if it has one."""
        if not (due := self._next_due(state)):
            return
        if cells is not None:
            state.unsure_of -= {"over"}
        self.before_rule(state, due.seat)
        trigger, choices = self.rules.triggers[due.trigger], (cells or {}).get("choice", "").split(";")
        is_for_each = trigger.part.together and any(choices) and len(choices) == len(state.players)
        run = partial(self.referee.fire, state, due, surely=cells is not None)
        result, before = self.referee.follow(
            state, due.seat, cells or {}, run, Habit(forced_choices=is_for_each)
        )
        label = label_of(trigger.name.replace("_", " "))
        opening = label if due.seat == NOBODY else f"{label}, for {state.names[due.seat]}"
        if trigger.pile and trigger.pile.per == "player":
            opening = f"{state.names[due.seat]}'s {trigger.name}"
        if trigger.pile and trigger.pile.seen_by != "all":
            opening = secret(opening, "A hidden card")
        self.referee.tell(state, before, due.seat, opening, result, quiet=cells is None)
        self.after_rule(state, result.ended)

    def asks(self, state: W) -> set[str]:
        if (due := state.due[0]).chore or not self.runs_for(state, due):
            return set()
        self.before_rule(state, due.seat)
        return self.referee.asks(state, due)

    def is_next(self, state: W, action: str, seat: int) -> bool:
        due = state.due[0]
        is_it = not due.chore and self.rules.triggers[due.trigger].name == action
        return is_it and (NOBODY in (seat, due.seat) or seat == due.seat) and bool(self.asks(state))

    # Asking a recorder.

    def offers_for_due(self, state: W) -> list[Offer]:
        """Return the offer for the trigger that is due, or none if it only draws one of some like cards."""
        due, answers = state.due[0], list[str]()
        if not self.asks(cast(W, state.face_up or state)):
            return []
        trigger = self.rules.triggers[due.trigger]
        row = Row(
            round=state.round or None,
            player=None if due.seat == NOBODY else state.names[due.seat],
            action=trigger.name,
        )
        grows = math.inf if self.referee.may_ask_the_table(state.face_up or state, due) else trigger.asks
        offer = Offer(TRIGGER_OFFER, label_of(trigger.name.replace("_", " ")), row, main=True, grows=grows)
        questions: list[Question] = []
        while len(answers) < 60 and (question := self.next_question(state, self.step_due, [], answers)):
            questions.append(question)
            if question.kind != "draw" or len(question.options) > 1:
                return [offer.with_questions(questions[:1])]
            answers.append(question.options[0].value)
        if not (questions or self.has_turns) and trigger.part.together:
            # The rule stops before it asks. With no turn to wait at, the game would run to its end.
            return [Offer(TRIGGER_OFFER, f"{offer.label}: go on unrecorded", row, is_gap=True)]
        return []

    def next_question(
        self, state: W, step: Any, chosen: Sequence[Any], answers: Sequence[str]
    ) -> Question | None:
        def next_ask(start: ScriptState, written: Sequence[Any]) -> Any:
            trial = start.copy()
            trial.story, trial.journal, trial.face_up = Story(0), None, state.face_up
            try:
                step(trial, in_order([*chosen, *written]))
            except Unanswered as unanswered:
                return unanswered.ask
            return None

        question = next_question(partial(next_ask, state), state.names, answers)
        if question or not (face_up := state.face_up):
            return question

        # The rule may have stopped at a secret card. The row must still answer all that it truly asks.
        def widened(written: Sequence[Any]) -> Any:
            ask = next_ask(face_up, written)
            return ask and secrecy.widened(self.program.names, state, ask)

        question = next_question(widened, state.names, answers)
        return question and replace(question, follows_a_secret=True)

    # What gaps leave unsure.

    def rests_on_guesses(self, state: W) -> bool:
        return state.was_made_unsure

    def is_unsure(self, state: W) -> bool:
        return not state.unsure_of.isdisjoint(("over", "extra", "turn"))

    def may_play_on(self, state: W) -> bool:
        if "turn" in state.unsure_of and state.seat != NOBODY and not self.is_spent(state):
            return True
        return "extra" in state.unsure_of and state.last_seat != NOBODY and not state.round_closed

    def as_unsure_as(self, ahead: W, now: W) -> W:
        if now.due or not self.may_be_next(now):
            return ahead
        unsure = ahead.copy()
        unsure.unsure_of |= {"next"}
        unsure.may_be_out |= {seat for seat in now.may_be_out if not ahead.out[seat]}
        return unsure

    def go_on(self, state: W, *, knows_the_round: bool) -> None:
        state.unsure_of -= {"over", "turn", "round"} if knows_the_round else {"over", "turn"}
        state.may_be_out -= {state.seat}

    def pass_into(self, state: W, seat: int) -> None:
        state.is_absent = not state.skips[seat] and (seat in state.may_skip or seat in state.may_be_out)

    def expect(self, state: W, seat: int, written_round: int | None) -> None:
        is_now = written_round in (None, state.round) and not state.round_closed
        if "extra" in state.unsure_of:
            if seat != state.last_seat or not is_now:
                state.unsure_of -= {"extra"}
            elif seat not in state.extra:
                state.extra += (seat,)
        absent = state.may_skip | state.may_be_out | {at for at, skips in enumerate(state.skips) if skips}
        if written_round is None and state.may_skip and all(p.at in absent for p in state.players):
            # Whole rounds may have gone by in which nobody played.
            state.may_skip |= {at for at, skips in enumerate(state.skips) if skips}
            state.skips = [0] * len(state.skips)
            state.unsure_of |= {"round"}
            self.make_unsure(state, self.effects_at(*_OF_A_ROUND), NOBODY)
        if "order" in state.unsure_of and is_now and state.reached == NOBODY:
            self._reorder(state, state.seats_from(seat))
            state.unsure_of -= {"order"}
        if (
            "whole order" in state.unsure_of
            and is_now
            and seat in (to_come := state.order[state.reached + 1 :])
        ):
            rest = [other for other in to_come if other != seat]
            self._reorder(state, (*state.order[: state.reached + 1], seat, *rest))
            if sum(not state.out[other] for other in rest) < 2:
                state.unsure_of -= {"whole order"}

    def _reorder(self, state: W, order: tuple[int, ...]) -> None:
        state.next_order = order if state.next_order == state.order else state.next_order
        state.order = order

    def excuses(self, state: W, action: str, seat: int) -> bool:
        trigger = next(t for t in self.rules.triggers if t.name == action)
        if trigger.part.when == "game_end" and not state.over and gaps.has_gaps(state):
            state.unsure_of |= {"over"}  # a trigger that has no row may have ended it, on something unsure
        if is_unsure := bool(state.unsure_of or state.may_skip or state.may_be_out):
            self.make_unsure(state, outside(trigger.effects), seat)
        return is_unsure

    def may_be_next(self, state: W) -> list[int]:
        living = [player.at for player in state.players]
        is_new_round = turns.next_in_round(state) == NOBODY
        if not self.has_turns:
            return []
        if "order" in state.unsure_of or (is_new_round and state.unsure_of & _OF_THE_NEXT_ORDER):
            return living
        order = state.next_order if is_new_round else state.order[state.reached + 1 :] + state.order
        if "whole order" in state.unsure_of:
            return [seat for seat in state.order[state.reached + 1 :] if seat in living]
        may_play_again = not state.unsure_of.isdisjoint(("extra", "turn")) and state.last_seat in living
        seats = [state.last_seat] if may_play_again else []
        absent = state.may_skip | state.may_be_out
        for seat, following in pairwise(seat for seat in dict.fromkeys(order) if seat in living):
            if seat not in absent:
                break
            seats.append(following)
        return seats

    def go_on_unsure(self, state: W, written_round: int | None) -> bool:
        """Take a row in a turn that may have ended, and return whether it may as well be of a new one."""
        others = [p.at for p in state.players if p.at != state.seat]
        is_alone = all(seat in state.may_skip | state.may_be_out or state.skips[seat] for seat in others)
        may_be_new_round = written_round is None and (
            is_alone or bool(state.unsure_of & _OF_THE_NEXT_ORDER) or state.next_order != state.order
        )
        if may_be_new_round:
            state.unsure_of |= {"round"}
            self.make_unsure(state, self.effects_at(*_OF_A_ROUND), NOBODY)
        if may_be_new_round or "extra" in state.unsure_of or state.seat in state.extra:
            self.make_unsure(state, self.effects_at(*_OF_A_TURN), state.seat)
            state.unsure_of |= {"extra"} if state.seat in state.extra else set()
            state.extra = tuple(seat for seat in state.extra if seat != state.seat)
            return True
        return False

    @cached_property
    def written_by_triggers(self) -> set[tuple[str, int | str]]:
        """The (per, track) that triggers write. A table may note those before or after an unsure trigger."""
        return {
            (effect.what, effect.which) for effect in self.rules.expanded(self.effects_at(*self.rules.at))
        }
