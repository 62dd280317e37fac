"""The dealer plays a game as far as the seats' answers take it. It rolls, draws and writes the rows."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from engine.bots.seating import ROUND_CAP, bots_of
from engine.contract import turns
from engine.contract.asking import ACTION, CHANCE, Ask, BrokenRule, Unanswered
from engine.contract.game import AnyGame
from engine.contract.state import NOBODY, State
from engine.language.run.state import ScriptState
from schema.play import Given, TurnSoFar
from schema.row import Row

GO_AHEAD = "go ahead"  # the cell of the tap that sets off a die or a draw, where a turn has no choice
Trail = list[tuple[Ask, Any]]


class Waiting(NamedTuple):
    """A question that a seat has yet to answer."""

    ask: Ask
    state: State  # the table as it lies meanwhile
    trail: Trail  # what the row has asked before
    is_secret: bool  # that it is asked at all may tell of hidden cards
    is_decoy: bool  # it has one option, and is put only so that silence tells nothing
    may_reconsider: bool  # the row has only the seat's own choices so far, by which it has learned nothing


class Beginning(NamedTuple):
    """How many answers and rows there were as a row began."""

    answers: int
    rows: int


class Dealer:
    """The same start, seed and answers always give the same game."""

    def __init__(
        self,
        game: AnyGame,
        start: State,
        seed: str,
        answers: Iterable[Given] = (),
        turn: TurnSoFar | None = None,
    ) -> None:
        """Play on from a state. The answers are given for as long as they fit what is asked."""
        self.game, self.seed = game, seed
        self.state = start.copy()  # bots look at this one, which every try at a row plays on
        self.state.story = None
        self.rows: list[Row] = []
        self.draws: dict[int, Trail] = {}  # by place in `rows`
        self.shown: dict[int, list[list[str]]] = {}  # likewise, the hidden cards that each seat was shown
        self.answers: list[Given] = []
        self.beginnings: list[Beginning] = []
        self.waiting: dict[int, Waiting] = {}  # by seat
        self.trouble: BrokenRule | None = None
        self._last_round = start.round + ROUND_CAP
        self.thrown = Counter[tuple[int, int, str, str]]()  # the dice and draws so far, by turn and kind
        if turn:
            self.thrown.update({(turn.round, turn.seat, about, cell): n for about, cell, n in turn.thrown})
        self._playout = bots_of(game).seated(self.state, [], Random(seed), self.rows)
        self._playout.prepare()
        state = self.state
        is_resumed = turn and (turn.round, turn.seat) == (state.round, state.seat)
        goes_on = state.seat != NOBODY and bool(is_resumed or state.due or not game.turn_is_done(state))
        if self._begin_row(goes_on=goes_on):
            self._play_on()
        for given in answers:
            if given.seat not in self.waiting or given.option >= len(self.waiting[given.seat].ask.options):
                break
            self.give(given)

    def give(self, given: Given) -> None:
        self.answers.append(given)
        self._play_on()

    def consult(self, seat: int, decide: Callable[[Ask, Trail], Any]) -> int | None:
        """Return the place of the option that `decide` picks as the rule asks the seat, unless it fails."""
        options, picks = self.waiting[seat].ask.options, []

        def on_waiting(ask: Ask, trail: Trail) -> None:
            if ask.by == seat:
                picks.append(decide(ask, trail))

        attempt = self._attempt(on_waiting)
        if not picks:
            self.trouble = attempt.failure
        return options.index(picks[0]) if picks else None

    def answers_before_the_last_move(self) -> int | None:
        """Return how many answers there were before the last row in which a person had a say."""
        said = [at for at, given in enumerate(self.answers) if given.by_person]
        return max(each.answers for each in self.beginnings if each.answers <= said[-1]) if said else None

    def may_reconsider(self, seat: int) -> bool:
        return seat in self.waiting and self.waiting[seat].may_reconsider

    def turn_so_far(self) -> TurnSoFar:
        """Return the turn as the row in progress began, which will therefore get its own dice again."""
        turn = self.start.round, self.start.seat
        thrown = ((about, cell, n) for (*at, about, cell), n in self.thrown.items() if tuple(at) == turn)
        return TurnSoFar(*turn, tuple(thrown))

    def answers_before_row(self, place: int) -> int:
        return max((each.answers for each in self.beginnings if each.rows <= place), default=0)

    def _play_on(self) -> None:
        while True:
            attempt = self._attempt()
            self.waiting = attempt.waiting
            if self.waiting:  # a failure may be due only to an answer that stood in
                return
            if attempt.failure:
                self.trouble = attempt.failure
                return
            self.thrown += attempt.thrown
            if attempt.rows:
                self.rows += attempt.rows
                self.draws[len(self.rows) - 1] = [each for each in attempt.trail if each[0].kind == "draw"]
                seats, sight = range(len(self.state.names)), self.game.sight
                self.shown[len(self.rows) - 1] = [sight.shown(self.start, self.state, seat) for seat in seats]
            if not self._begin_row(goes_on=attempt.goes_on):
                return

    def _begin_row(self, *, goes_on: bool) -> bool:
        """Move on to where the next row begins, and return whether there is one."""
        state = self.state
        state.written = self.rows
        has_more = not state.over and (goes_on or turns.next_turn(self.game, state, self._last_round))
        if has_more and state.over:  # won as the turn began, which a game may want a row for
            self._playout.play_turn()
        elif not has_more and not state.over:
            self.trouble = BrokenRule(f"The game has not ended in {ROUND_CAP:,} rounds.")
        self.start = state.copy()
        self.beginnings.append(Beginning(len(self.answers), len(self.rows)))
        return has_more and not state.over

    def _attempt(self, on_waiting: Callable[[Ask, Trail], None] | None = None) -> "_Attempt":
        self.state.become(self.start.copy())
        attempt = _Attempt(self, on_waiting)
        attempt.run()
        return attempt


class _Attempt:
    """One try at a dealer's row in progress, with the answers so far."""

    def __init__(self, dealer: Dealer, on_waiting: Callable[[Ask, Trail], None] | None) -> None:
        self.dealer, self.on_waiting = dealer, on_waiting
        self.start = start = dealer.start
        self.state = dealer.state
        self.given = dealer.answers[dealer.beginnings[-1].answers :]
        is_of_a_turn = start.seat != NOBODY and not start.due
        self.decoys = dealer.game.sight.decoys(start) if is_of_a_turn else []
        self.needs_a_tap = is_of_a_turn  # no turn plays itself, even where it has no choice
        self.only_action: Ask | None = None  # which is that tap, unless it leads straight to a choice
        self.thrown = Counter[tuple[int, int, str, str]]()
        self.trail: Trail = []
        self.rows: list[Row] = []
        self.waiting: dict[int, Waiting] = {}
        self.goes_on = False
        self.failure: BrokenRule | None = None

    def run(self) -> None:
        self.state.written = self.rows
        try:
            with suppress(Unanswered):
                self.goes_on = self.dealer.game.step(self.state, self._answer)
                for decoy in self.decoys:
                    self._put(decoy, self.start, is_decoy=True)
                if self.needs_a_tap and self.only_action:
                    self._put(self.only_action, self.start)
        except BrokenRule as broken:
            self.failure = broken

    def _answer(self, ask: Ask) -> Any:
        while self.decoys and ((decoy := self.decoys.pop(0)).by, decoy.cell) != (ask.by, ask.cell):
            self._put(decoy, self.start, is_decoy=True)
        if self.needs_a_tap and self.only_action and (ask.by != self.only_action.by or ask.is_together):
            self._put(self.only_action, self.start)
        elif self.needs_a_tap and ask.by == CHANCE:
            word = "Roll" if ask.kind == "die" else "Draw"
            self._put(Ask(GO_AHEAD, self.start.seat, [word], ask.about), self.start)
        if ask.by == CHANCE:
            answer = self._throw(ask)
        elif self.needs_a_tap and ask.about == ACTION and len(ask.options) == 1:
            self.only_action, answer = ask, ask.options[0]
        else:
            answer = self._put(ask, self.state.as_begun or self.state)
        self.trail.append((ask, answer))
        return answer

    def _throw(self, ask: Ask) -> Any:
        """Roll or draw. The same action in the same turn gets the same, whatever was taken back."""
        kind = self.start.round, self.start.seat, str(ask.about), ask.cell
        self.thrown[kind] += 1
        number = self.dealer.thrown[kind] + self.thrown[kind]
        return Random(f"{self.dealer.seed} {kind} {number}").choice(ask.options)

    def _put(self, ask: Ask, table: State, *, is_decoy: bool = False) -> Any:
        """Return a seat's answer. If it has given none, note its question and the table that it sees."""
        self.needs_a_tap = False
        if self.waiting and not ask.is_together:
            raise Unanswered(ask)
        if given := next((each for each in self.given if each.seat == ask.by), None):
            self.given.remove(given)
            if given.option >= len(ask.options):
                raise BrokenRule("In a choice that is made together, one's options depend on another's.")
            return ask.options[given.option]
        if ask.by not in self.waiting:
            self.waiting[ask.by] = Waiting(
                ask,
                table.copy(),
                self.trail.copy(),
                self._is_secret(ask),
                is_decoy,
                self._may_reconsider(ask.by),
            )
            if self.on_waiting:
                self.on_waiting(ask, self.trail.copy())
        if not ask.is_together:
            raise Unanswered(ask)
        return ask.options[0]  # it stands in, to find what the others are asked

    def _may_reconsider(self, seat: int) -> bool:
        answers = self.dealer.answers[self.dealer.beginnings[-1].answers :]
        if {given.seat for given in answers} != {seat} or any(ask.by != seat for ask, _ in self.trail):
            return False
        return not self.dealer.game.sight.has_learned(self.start, self.state, seat)

    def _is_secret(self, ask: Ask) -> bool:
        has_peeked = isinstance(self.state, ScriptState) and self.state.asker and self.state.asker.has_peeked
        return bool(has_peeked) or (ask.seen_by is not None and not ask.is_together)
