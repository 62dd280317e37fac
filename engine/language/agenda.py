"""Triggers, for any game that has a script, and the doubts that gaps leave about who is next."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, TypeVar, cast

from engine import turns
from engine.agenda import Agenda
from engine.asking import Answer, BrokenRule, Unanswered, in_order
from engine.language import gaps, secrecy
from engine.language.answers import Asker
from engine.language.compiler import FAILURES
from engine.language.effects import Effects, outside
from engine.language.program import Program, Rules
from engine.language.questions import next_question
from engine.language.referee import Referee
from engine.language.rows import label_of
from engine.language.world import World
from engine.offers import Offer, Question
from engine.state import NOBODY, Due
from engine.story import Story
from schema.row import Row

W = TypeVar("W", bound=World)
TRIGGER_OFFER = "trigger"
_OF_A_TURN = ("turn_start", "turn_end")
_OF_A_ROUND = ("round_start", "round_end")
DECIDE, ROUND_IS_OVER = -1, -2  # in place of a trigger


class RuleAgenda(Agenda[W]):
    def __init__(self, program: Program) -> None:
        self.program, self.rules, self.referee = program, program.careful, Referee(program)

    def before_rule(self, world: W, seat: int) -> None:
        """For a game that keeps its pieces in a form of its own."""

    def runs_for(self, world: W, due: Due) -> bool:
        return due.seat == NOBODY or not world.out[due.seat]

    @abstractmethod
    def after_rule(self, world: W, ended: bool) -> None:
        """The game's own consequences. `ended` is whether the rule called for the end."""

    @abstractmethod
    def decide(self, world: W) -> None:
        """The best standing wins."""

    def check_round_limit(self, world: W) -> None:
        """After the triggers of a round's end."""

    def wind_up(self, world: W) -> None:
        if not world.winding_up:
            world.winding_up, world.due = True, ()
            self.rules.queue(world, "game_end", NOBODY)
            if world.due:
                world.due += (Due(DECIDE, NOBODY),)
            else:
                self.decide(world)

    # Queueing.

    def begin_round(self, state: W) -> None:
        state.turns_taken = 0
        if "first" in state.doubts:
            state.doubts = state.doubts - {"first"} | {"order"}
        self._queue_unless(state, "round" in state.doubts, "round_start", NOBODY)

    def end_round(self, state: W) -> None:
        self._queue_unless(state, "round" in state.doubts, "round_end" if state.round else "setup", NOBODY)

    def begin_turn(self, world: W) -> None:
        world.turns_taken += 1
        world.turn_ended, world.actions_taken = world.is_absent, 0
        if not world.is_absent and (world.may_skip or world.may_be_out):
            world.may_skip, world.may_be_out = world.may_skip - {world.seat}, world.may_be_out - {world.seat}
        self._queue_unless(world, world.is_absent, "turn_start", world.seat)

    def end_turn(self, world: W) -> None:
        if world.doubts:
            world.doubts -= {"turn"}
        if not world.winding_up and not world.out[world.seat]:
            self._queue_unless(
                world, world.is_absent or world.seat in world.may_be_out, "turn_end", world.seat
            )
        world.is_absent = False

    def _queue_unless(self, world: W, is_in_doubt: bool, when: str, seat: int) -> None:
        if is_in_doubt:
            self.blur(world, self.effects_at(when), seat)
        else:
            self.rules.queue(world, when, seat)

    def effects_at(self, *whens: str) -> Effects:
        triggers = self.rules.triggers
        return frozenset().union(
            *(outside(triggers[at].effects) for when in whens for at in self.rules.at[when])
        )

    def blur(self, world: W, effects: Effects, seat: int) -> None:
        gaps.blur(self.rules, world, effects, seat)

    # Running.

    def _next_due(self, world: W) -> Due | None:
        """Takes the first off the queue, and gives it unless there is nothing of it to run."""
        due, world.due = world.due[0], world.due[1:]
        if due.trigger == DECIDE:
            self.decide(world)
        elif due.trigger == ROUND_IS_OVER:
            self.check_round_limit(world)
        elif self.runs_for(world, due):
            return due
        return None

    def run_due(self, world: W, rules: Rules) -> None:
        if due := self._next_due(world):
            self.before_rule(world, due.seat)
            self.after_rule(world, rules.fire(world, due))

    def step_due(self, world: W, answer: Answer) -> None:
        due = world.due[0]
        name = self.rules.triggers[due.trigger].name if due.trigger >= 0 else ""
        with self.asking(world, answer) as asker:
            try:
                self.run_due(world, self.rules)
            finally:
                if asker.given:
                    world.write(name, None if due.seat == NOBODY else due.seat, **asker.cells())

    @contextmanager
    def asking(self, world: W, answer: Answer) -> Iterator[Asker]:
        world.asker = asker = Asker(answer, is_face_down=world.face_up is not None)
        try:
            yield asker
        except FAILURES as error:
            raise self.broken(error) from None
        finally:
            world.asker = None

    def broken(self, error: Exception) -> Exception:
        mistake = self.program.explain(error)
        return BrokenRule(mistake.refusal()) if mistake else error

    def run_unrecorded(self, state: W) -> None:
        self.follow_due(state, None)

    def follow_due(self, world: W, cells: Mapping[str, str] | None) -> None:
        """With the cells of its row, if it has one."""
        if not (due := self._next_due(world)):
            return
        if cells is not None:
            world.doubts -= {"over"}
        self.before_rule(world, due.seat)
        result, before = self.referee.follow(
            world, due.seat, cells or {}, lambda: self.rules.fire(world, due, surely=cells is not None)
        )
        label = label_of(self.rules.triggers[due.trigger].name.replace("_", " "))
        opening = label if due.seat == NOBODY else f"{label}, for {world.names[due.seat]}"
        self.referee.tell(world, before, due.seat, opening, result, quiet=cells is None)
        self.after_rule(world, result.ended)

    def asks(self, state: W) -> set[str]:
        if (due := state.due[0]).trigger < 0 or not self.runs_for(state, due):
            return set()
        self.before_rule(state, due.seat)
        return self.referee.asks(state, due)

    def is_next(self, state: W, action: str, seat: int) -> bool:
        due = state.due[0]
        is_it = due.trigger >= 0 and self.rules.triggers[due.trigger].name == action
        return is_it and (NOBODY in (seat, due.seat) or seat == due.seat) and bool(self.asks(state))

    # Asking a recorder.

    def offers_for_due(self, world: W) -> list[Offer]:
        """None for a trigger that has nothing to ask but which of some like cards is drawn."""
        due, answers = world.due[0], list[str]()
        if not self.asks(cast(W, world.face_up or world)):
            return []
        trigger = self.rules.triggers[due.trigger]
        row = Row(
            round=world.round or None,
            player=None if due.seat == NOBODY else world.names[due.seat],
            action=trigger.name,
        )
        offer = Offer(
            TRIGGER_OFFER, label_of(trigger.name.replace("_", " ")), row, main=True, grows=trigger.asks
        )
        questions: list[Question] = []
        while len(answers) < 60 and (question := self.next_question(world, self.step_due, [], answers)):
            questions.append(question)
            if question.kind != "draw" or len(question.options) > 1:
                return [offer.with_questions(questions[:1])]
            answers.append(question.options[0].value)
        return []

    def next_question(
        self, world: W, step: Any, chosen: Sequence[Any], answers: Sequence[str]
    ) -> Question | None:
        def next_ask(start: World, written: Sequence[Any]) -> Any:
            trial = start.copy()
            trial.story, trial.journal, trial.face_up = Story(0), None, world.face_up
            try:
                step(trial, in_order([*chosen, *written]))
            except Unanswered as unanswered:
                return unanswered.ask
            return None

        question = next_question(partial(next_ask, world), world.names, answers)
        if question or not (face_up := world.face_up):
            return question

        # The rule may have stopped at a secret card. The row must still answer all that it truly asks.
        def widened(written: Sequence[Any]) -> Any:
            ask = next_ask(face_up, written)
            return ask and secrecy.widened(self.program.names, world, ask)

        question = next_question(widened, world.names, answers)
        return question and replace(question, follows_a_secret=True)

    # Doubts.

    def is_in_doubt(self, state: W) -> bool:
        return not state.doubts.isdisjoint(("over", "extra", "turn"))

    def may_play_on(self, state: W) -> bool:
        if "turn" in state.doubts and state.seat != NOBODY and not self.is_spent(state):
            return True
        return "extra" in state.doubts and state.last_seat != NOBODY and not state.round_closed

    def with_doubts_of(self, ahead: W, now: W) -> W:
        if now.due or not self.may_be_next(now):
            return ahead
        doubting = ahead.copy()
        doubting.doubts |= {"next"}
        doubting.may_be_out |= {seat for seat in now.may_be_out if not ahead.out[seat]}
        return doubting

    def go_on(self, state: W, *, knows_the_round: bool) -> None:
        state.doubts -= {"over", "turn", "round"} if knows_the_round else {"over", "turn"}
        state.may_be_out -= {state.seat}

    def pass_into(self, state: W, seat: int) -> None:
        state.is_absent = not state.skips[seat] and (seat in state.may_skip or seat in state.may_be_out)

    def expect(self, state: W, seat: int, written_round: int | None) -> None:
        is_now = written_round in (None, state.round) and not state.round_closed
        if "extra" in state.doubts:
            if seat != state.last_seat or not is_now:
                state.doubts -= {"extra"}
            elif seat not in state.extra:
                state.extra += (seat,)
        absent = state.may_skip | state.may_be_out | {at for at, skips in enumerate(state.skips) if skips}
        if written_round is None and state.may_skip and all(p.at in absent for p in state.players):
            # Whole rounds may have gone by in which nobody played.
            state.may_skip |= {at for at, skips in enumerate(state.skips) if skips}
            state.skips = [0] * len(state.skips)
            state.doubts |= {"round"}
            self.blur(state, self.effects_at(*_OF_A_ROUND), NOBODY)
        if "order" in state.doubts and is_now and state.reached == NOBODY:
            state.next_first = seat if state.next_first == state.first else state.next_first
            state.first, state.doubts = seat, state.doubts - {"order"}

    def excuses(self, state: W, action: str, seat: int) -> bool:
        trigger = next(t for t in self.rules.triggers if t.name == action)
        if trigger.part.when == "game_end" and not state.over and gaps.has_gaps(state):
            state.doubts |= {"over"}  # a trigger that has no row may have ended it, on something unsure
        if is_in_doubt := bool(state.doubts or state.may_skip or state.may_be_out):
            self.blur(state, outside(trigger.effects), seat)
        return is_in_doubt

    def may_be_next(self, state: W) -> list[int]:
        living = [player.at for player in state.players]
        is_new_round = turns.next_in_round(state) == NOBODY
        if "order" in state.doubts or ("first" in state.doubts and is_new_round):
            return living
        seats = [state.last_seat] * (
            not state.doubts.isdisjoint(("extra", "turn")) and state.last_seat in living
        )
        absent, start = (
            state.may_skip | state.may_be_out,
            state.next_first if is_new_round else state.first + state.reached + 1,
        )
        order = sorted(living, key=lambda seat: (seat - start) % len(state.names))
        for seat, following in pairwise(order):
            if seat not in absent:
                break
            seats.append(following)
        return seats

    def go_on_in_doubt(self, world: W, written_round: int | None) -> bool:
        """A row follows in a turn that may have ended. Gives whether it may as well be of a new one."""
        others = [p.at for p in world.players if p.at != world.seat]
        is_alone = all(seat in world.may_skip | world.may_be_out or world.skips[seat] for seat in others)
        may_be_new_round = written_round is None and (
            is_alone or "first" in world.doubts or world.next_first != world.first
        )
        if may_be_new_round:
            world.doubts |= {"round"}
            self.blur(world, self.effects_at(*_OF_A_ROUND), NOBODY)
        if may_be_new_round or "extra" in world.doubts or world.seat in world.extra:
            self.blur(world, self.effects_at(*_OF_A_TURN), world.seat)
            world.doubts |= {"extra"} if world.seat in world.extra else set()
            world.extra = tuple(seat for seat in world.extra if seat != world.seat)
            return True
        return False

    @cached_property
    def written_by_triggers(self) -> set[tuple[str, int | str]]:
        """(per, track) of what may be noted before or after them, while it is unsure that they are due."""
        return {
            (effect.what, effect.which) for effect in self.rules.expanded(self.effects_at(*self.rules.at))
        }
