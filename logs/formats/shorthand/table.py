"""The table as an entry finds it: who is to act, what is offered, and what a row would do."""

from functools import cached_property
from typing import NamedTuple

from engine.contract import turns
from engine.contract.offers import Offer, Prompt
from engine.contract.referee import Deed
from engine.contract.state import NOBODY, State
from engine.replay import Replay, pacing
from engine.replay.prompts import outlook
from engine.replay.step import Logged, Step
from engine.words import listing
from schema.limits import MAX_ROUNDS
from schema.problems import Refused
from schema.row import Row


class TooManyRounds(Refused):
    def __init__(self) -> None:
        super().__init__(
            f"A session has {MAX_ROUNDS:,} rounds at most. Correct the round, or split the session."
        )


class Open(NamedTuple):
    offer: Offer
    state: State  # in which it grows
    is_prompted: bool  # the tap board shows it now


class Trial(NamedTuple):
    """A row, applied to a copy of the table."""

    after: Replay
    at: int  # of the row's step

    @property
    def step(self) -> Step:
        return self.after.steps[self.at]

    @property
    def row(self) -> Row:
        assert self.step.logged
        return self.step.logged.row


def tried(replay: Replay, row: Row) -> Trial:
    after = replay.fork()
    after.scenes, after.before_play = False, None
    after.add(Logged(row))
    return Trial(after, next(at for at in reversed(range(len(after.steps))) if after.steps[at].logged))


def waiting_for(prompt: Prompt) -> str:
    labels: dict[str, str] = {}
    for offer in (offer for offer in prompt.offers if not offer.hidden):
        labels.setdefault(offer.row.action, offer.label)  # further offers are other ways to tap the same
    return f"Next is: {listing([*labels.values()][:6], 'or')}."


class Table:
    """The table after a replay. It works out only what is asked of it, and never changes the replay."""

    def __init__(self, replay: Replay, written_round: int | None = None, *, face_down: bool = False) -> None:
        """Take a replay. With `face_down`, no completion or refusal gives a hidden card away."""
        self.face_down = face_down
        self.replay, self.game, self.written_round = replay, replay.game, written_round
        self._own_turns: dict[int, list[Open]] = {}

    @cached_property
    def prompts(self) -> list[Prompt]:
        now, written = outlook(self.replay, face_down=self.face_down), self.written_round or 0
        is_set_up = bool(now.prompts) and not now.state.round
        if written <= now.state.round or not now.prompts or (is_set_up and written == 1 and now.state.due):
            return now.prompts
        (later := self.replay.fork()).stop_looking_ahead()
        pacing.enter_round(later, written)
        return outlook(later, face_down=self.face_down).prompts

    @cached_property
    def actor(self) -> str | None:
        state = self.replay.state
        seat = self.prompts[0].seat if self.prompts else NOBODY
        if seat == NOBODY and state.names:
            seat = turns.next_due(state)[1]
        return None if seat == NOBODY else state.names[seat]

    def open_to(self, player: str | None) -> list[Open]:
        """Return the offers that are open to a player, or for None to whoever is to act."""
        prompts = [prompt for prompt in self.prompts if prompt.offers]
        return [
            Open(offer, prompt.state or self.replay.state, True)
            for prompt in (prompts if player else prompts[:1])
            for offer in prompt.offers
            if not (offer.hidden or offer.is_gap) and player in (None, offer.row.player)
        ]

    def in_a_turn_of(self, player: str | None) -> list[Open]:
        """Return what a player would be offered if the turns before theirs were passed over."""
        state, first = self.replay.state, self.prompts[0] if self.prompts else None
        if (name := player or self.actor) is None or state.over:
            return []
        seat = state.names.index(name)
        is_theirs = first and first.seat == seat and not (first.state and first.state.due)
        if state.out[seat] or (is_theirs and not player):
            return []
        if seat not in self._own_turns:
            (later := self.replay.fork()).stop_looking_ahead()
            pacing.enter_turn(later, seat, None, Deed(lambda: None, needs_new_turn=True))
            if later.state.round > MAX_ROUNDS:
                raise TooManyRounds
            state = later.state
            if self.face_down:
                state = self.game.sight.view(state, NOBODY) or state
            offers = self.game.referee.offers(state) if state.seat == seat else []
            self._own_turns[seat] = [Open(o, state, False) for o in offers if not (o.hidden or o.is_gap)]
        return self._own_turns[seat]
