"""The steps of a session so far, and all that was said about them. Rows are applied to this."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from engine.contract.actions import Action
from engine.contract.core import Track
from engine.contract.figures import NOT_RECORDED
from engine.contract.game import AnyGame
from engine.contract.state import NOBODY, State
from engine.contract.story import Secret, Story, joined
from engine.replay.step import Logged, Note, Rating, Step
from schema.problems import Finding, Refusal
from schema.row import Number

Watcher = Callable[["Transcript"], None]


@dataclass(slots=True)
class Pace:
    """What `pacing.py` remembers between rows, to tell which turn the next one belongs to."""

    has_rounds: bool  # the log's rows say which round they are in
    turn: int = 0  # counts up through the session
    passed: tuple[int, ...] = ()  # seats whose turns had no row, since the last that had
    is_lagging: bool = False  # the written rounds trail the replay's: one slip, flagged once
    has_rows: bool = True  # the turn in progress has any
    untold: int = NOBODY  # whose turn the story so far is about


class Mark(NamedTuple):
    """A moment to go back to."""

    state: State
    steps: int
    flagged: dict[int, Finding]
    pace: Pace


class Transcript:
    def __init__(self, game: AnyGame, pace: Pace) -> None:
        self.before_play: Watcher | None = None  # sees the game as each row of a turn or a trigger finds it
        self.game = game
        self.state: State = game.new_state()
        self.state.story, self.state.is_charted = Story(0), True
        self.scenes = False  # whether each step keeps a picture
        self.steps: list[Step] = []
        self.flagged: dict[int, Finding] = {}  # by step
        self.notes: list[Note] = []
        self.ratings: dict[int, Rating] = {}
        self.feedback: dict[tuple[int, str, str], str] = {}  # answers by seat, kind and question
        self.late_mark: int | None = None
        self.ended = False  # an `end` row stands, with no play after it
        self.named: frozenset[int] = frozenset()  # the seats in those rows
        self.teams: tuple[str, ...] = ()  # by seat; blank for none
        self.facts: tuple[dict[str, str], ...] = ()  # each seat's named details
        self.pace = pace
        self.next_action: str | None = None  # of the row after the one in hand, if the log has that yet
        self.awaits_the_table = False  # a trigger was left due, since the log's next row may answer it

    def mark(self) -> Mark:
        state = self.state.copy()
        state.story = self.state.told.copy()
        return Mark(state, len(self.steps), self.flagged.copy(), copy.copy(self.pace))

    def go_back(self, mark: Mark) -> None:
        self.state.become(mark.state.copy())
        self.state.story, self.flagged = mark.state.told.copy(), mark.flagged.copy()
        self.pace = copy.copy(mark.pace)
        del self.steps[mark.steps :]

    def fork(self) -> Self:
        """Return an independent copy, to try a row on."""
        twin = copy.copy(self)
        twin.state, twin.pace = self.state.copy(), copy.copy(self.pace)
        twin.state.story, twin.state.is_charted = Story(len(self.steps)), True
        twin.steps, twin.notes = self.steps.copy(), self.notes.copy()
        twin.flagged, twin.ratings = self.flagged.copy(), self.ratings.copy()
        twin.feedback = self.feedback.copy()
        return twin

    @property
    def actions(self) -> Mapping[str, Action]:
        return self.game.notation.all_actions

    def close_step(
        self,
        logged: Logged | None,
        seat: int,
        action: Action | None = None,
        refusals: tuple[Refusal, ...] = (),
    ) -> None:
        """Make a step of all that the rules have said since the last one."""
        game, state, story = self.game, self.state, self.state.told
        text = joined(story.sentences)
        self.steps.append(
            Step(
                logged,
                state.round,
                self.pace.turn,
                seat,
                str(text),
                story.marks,
                story.shown,
                self.tracks(),
                tuple(state.out),
                game.picture.scene(state) if self.scenes else None,
                refusals,
                action,
                game.table_values(state),
                game.referee.unsure(state),
                text.openly if isinstance(text, Secret) else None,
            )
        )
        for index, flag in story.flags.items():
            if flag is None:
                self.flagged.pop(index, None)
            elif index not in self.flagged:
                step = self.steps[index]
                whose = step.seat if flag.seat is None else flag.seat
                self.flagged[index] = Finding(
                    step=index,
                    row=step.logged.row.line if step.logged else None,
                    round=step.round,
                    player=None if whose == NOBODY else state.names[whose],
                    message=flag.message,
                    setting=flag.setting,
                    gap=flag.gap,
                )
        state.story = Story(len(self.steps))

    def tracks(self) -> tuple[tuple[Number, ...], ...]:
        """Return each seat's numbers. Those that have not changed are shared with the step before."""
        now = tuple([self.game.values(self.state, seat) for seat in range(len(self.state.names))])
        before = self.steps[-1].tracks if self.steps else ()
        if now == before:
            return before
        if len(now) != len(before):
            return now
        return tuple([old if old == new else new for old, new in zip(before, now, strict=True)])

    def change_rules(self, game: AnyGame) -> None:
        """Go on under other rules. Earlier steps take their tracks, with a new one at its start."""
        old, self.game = self.game, game
        self.state = game.adopt(self.state)
        if old.figures.activities != game.figures.activities:
            self._renumber_activities(old.figures.activities, game.figures.activities)
        if (old.tracks, old.table_tracks) == (game.tracks, game.table_tracks):
            return
        starts, of_table = self.tracks(), game.table_values(self.state)
        self.steps[:] = [
            step._replace(
                tracks=tuple(
                    _rearranged(values, old.tracks, game.tracks, start)
                    for values, start in zip(step.tracks, starts, strict=False)
                ),
                table=_rearranged(step.table, old.table_tracks, game.table_tracks, of_table),
                unsure=_renumbered(step.unsure, old, game),
            )
            for step in self.steps
        ]

    def _renumber_activities(self, old: Sequence[str], new: Sequence[str]) -> None:
        """Keep what each turn was spent on. One that the new rules lack counts as not recorded."""
        numbers = [new.index(name if name in new else NOT_RECORDED) for name in old]
        tallies = [tally.copy() for tally in (*self.state.past, self.state.tally)]
        for tally in tallies:
            tally.turns = {seat: numbers[number] for seat, number in tally.turns.items()}
        *self.state.past, self.state.tally = tallies

    @property
    def players(self) -> list[str]:
        return self.state.names

    @property
    def winner(self) -> str | None:
        return None if self.state.winner == NOBODY else self.players[self.state.winner]

    @property
    def winners(self) -> list[str]:
        """The players who won, or who tied."""
        return [self.players[seat] for seat in self.state.winners]


def _renumbered(
    unsure: tuple[tuple[int, int], ...], old: AnyGame, new: AnyGame
) -> tuple[tuple[int, int], ...]:
    def keys(game: AnyGame, seat: int) -> list[str]:
        return [track.key for track in (game.table_tracks if seat == NOBODY else game.tracks)]

    named = ((seat, keys(old, seat)[at]) for seat, at in unsure)
    return tuple((seat, keys(new, seat).index(key)) for seat, key in named if key in keys(new, seat))


def _rearranged(
    values: tuple[Number, ...], old: tuple[Track, ...], new: tuple[Track, ...], starts: tuple[Number, ...]
) -> tuple[Number, ...]:
    known = dict(zip((track.key for track in old), values, strict=True))
    return tuple(known.get(track.key, start) for track, start in zip(new, starts, strict=True))
