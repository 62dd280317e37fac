"""The steps of a session so far, and all that was said about them."""

import copy
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Self

from engine.contract.actions import Action
from engine.contract.game import AnyGame, Track
from engine.contract.state import NOBODY, State
from engine.contract.story import Secret, Story, joined
from engine.replay.history import fold_history
from engine.replay.late_notes import Told, with_notes_in_place
from engine.replay.pacing import Pacer
from engine.replay.rows import apply_row
from engine.replay.score_order import rounds_to_write
from engine.replay.step import Logged, Note, Rating, Step
from engine.rulesets import game_for, thaw
from schema.limits import MAX_TEXT
from schema.problems import Finding, Refusal
from schema.row import Number, Row
from schema.session import Session

Watcher = Callable[["Replay"], None]


class Mark(NamedTuple):
    """A moment to go back to."""

    state: State
    steps: int
    flagged: dict[int, Finding]
    pacer: Pacer


class Replay:
    """Never raises on a row: one that can't be applied becomes a step that says why."""

    def __init__(
        self,
        game: AnyGame,
        log: Iterable[Logged] = (),
        *,
        scenes: bool = False,
        before_play: Watcher | None = None,
    ) -> None:
        log = list(log)
        self.before_play = before_play  # sees the game as each row of a turn or a trigger finds it
        self.game = game
        self.state: State = game.new_state()
        self.state.story = Story(0)
        self.scenes = scenes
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
        self.pacer = Pacer(has_rounds=not log or any(item.row.round for item in log))
        self._before_looking_ahead: Mark | None = None
        self._before_placing_notes: Told | None = None  # in the steps that were looked ahead to
        for logged in log:
            self._apply(logged)
        self._look_ahead()

    @classmethod
    def of_rows(
        cls, game: AnyGame, rows: Iterable[Row], *, scenes: bool = False, before_play: Watcher | None = None
    ) -> Self:
        log = (Logged(row, key) for key, row in enumerate(rows, 1))
        return cls(game, log, scenes=scenes, before_play=before_play)

    def add(self, logged: Logged) -> None:
        self.stop_looking_ahead()
        self._apply(logged)
        self._look_ahead()

    def _apply(self, logged: Logged) -> None:
        first_new = len(self.steps)
        apply_row(self, logged)
        if len(self.steps) > first_new + 1:
            self._place_notes(first_new)

    def _place_notes(self, first_new: int) -> Told | None:
        """Gives what was told before, if a note has moved."""
        before = Told(self.steps, self.notes, self.flagged)
        if placed := with_notes_in_place(before, first_new):
            self.steps, self.notes, self.flagged = placed
        return before if placed else None

    def _look_ahead(self) -> None:
        """Show what follows the last row by itself. The next row takes it back, since it may tell more."""
        if self.game.agenda and not self.state.over and not self.ended:
            self._before_looking_ahead = mark = self.mark()
            if not self.play_to_an_end():
                self.pacer.wrap_up(self, surely=False)
                self.pacer.tell(self)
            if len(self.steps) == mark.steps:
                self.stop_looking_ahead()
            else:
                self._before_placing_notes = self._place_notes(mark.steps)

    def stop_looking_ahead(self) -> None:
        if told := self._before_placing_notes:
            self.steps, self.notes, self._before_placing_notes = told.steps.copy(), told.notes.copy(), None
        if mark := self._before_looking_ahead:
            self.go_back(mark)
            self._before_looking_ahead = None

    def play_to_an_end(self) -> bool:
        """End the game, if it ends with no further row. Unseen draws need none."""
        agenda, state = self.game.agenda, self.state
        if not agenda or state.over or len(state.names) < self.game.rules.min_players:
            return False
        mark = self.mark()

        def needs_an_answer() -> bool:
            return "question" in agenda.asks(state) and bool(self.game.offers(state))

        self.pacer.run_on(self, needs_an_answer, lambda: not state.due and agenda.may_play_on(state))
        if state.over and not agenda.needs_a_row(state):
            self.pacer.tell(self)
        else:
            self.go_back(mark)
        return state.over

    def mark(self) -> Mark:
        state = self.state.copy()
        state.story = self.state.told.copy()
        return Mark(state, len(self.steps), self.flagged.copy(), copy.copy(self.pacer))

    def go_back(self, mark: Mark) -> None:
        self.state.become(mark.state.copy())
        self.state.story, self.flagged = mark.state.told.copy(), mark.flagged.copy()
        vars(self.pacer).update(vars(mark.pacer))
        del self.steps[mark.steps :]

    def fork(self) -> Self:
        """An independent copy, to try a row on."""
        twin = copy.copy(self)
        twin.state, twin.pacer = self.state.copy(), copy.copy(self.pacer)
        twin.state.story = Story(len(self.steps))
        twin.steps, twin.notes = self.steps.copy(), self.notes.copy()
        twin.flagged, twin.ratings = self.flagged.copy(), self.ratings.copy()
        twin.feedback = self.feedback.copy()
        return twin

    @property
    def actions(self) -> Mapping[str, Action]:
        return self.game.all_actions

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
                self.pacer.turn,
                seat,
                str(text),
                story.marks,
                story.shown,
                self.tracks(),
                tuple(state.out),
                game.scene(state) if self.scenes else None,
                refusals,
                action,
                game.table_values(state),
                game.unsure(state),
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
        """What has not changed is shared with the step before, so memory follows the changes."""
        now = tuple([self.game.values(self.state, seat) for seat in range(len(self.state.names))])
        before = self.steps[-1].tracks if self.steps else ()
        if now == before:
            return before
        if len(now) != len(before):
            return now
        return tuple([old if old == new else new for old, new in zip(before, now, strict=True)])

    def change_rules(self, game: AnyGame) -> None:
        """Earlier steps take the new rules' tracks. One that is new stands at its start."""
        old, self.game = self.game, game
        game.adopt(self.state)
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
                unsure=(),
            )
            for step in self.steps
        ]

    @property
    def players(self) -> list[str]:
        return self.state.names

    @property
    def findings(self) -> list[Finding]:
        return [self.flagged[index] for index in sorted(self.flagged)]

    @property
    def refusals(self) -> list[Refusal]:
        return [refusal for step in self.steps for refusal in step.refusals]

    @property
    def rows(self) -> list[Row]:
        """The rows in their clean spelling, refused ones too."""
        return [step.logged.row for step in self.steps if step.logged]

    def written_rows(self) -> list[Row]:
        """As a sheet holds them. A refused row would have the whole file refused, so it is a note."""
        unwritten = set() if self.game.keeps_turns else set(rounds_to_write(self.steps))

        def written(step: Step, logged: Logged) -> Row:
            if step.refusals:
                return _as_note(logged.row)
            return (
                logged.row.model_copy(update={"round": step.round}) if logged.key in unwritten else logged.row
            )

        return [written(step, step.logged) for step in self.steps if step.logged]

    @property
    def winner(self) -> str | None:
        return None if self.state.winner == NOBODY else self.players[self.state.winner]

    @property
    def winners(self) -> list[str]:
        """Those who won, or who tied."""
        return [self.players[seat] for seat in self.state.winners] or [*filter(None, [self.winner])]

    @property
    def final(self) -> dict[str, Number | None]:
        """Each player's score where the log ends."""
        return {name: self.game.score_of(self.state, seat) for seat, name in enumerate(self.players)}

    @property
    def has_only_a_result(self) -> bool:
        return not self.state.round and (self.state.over or self.ended)

    @property
    def has_only_notes(self) -> bool:
        """The session is over, and tells of no turn, no score and no winner."""
        return self.has_only_a_result and not self.state.over and not self.state.stated

    @property
    def status(self) -> str:
        if self.state.over:
            return self.state.result() or "ended"
        return "unfinished" if self.ended else "in progress"

    def round_ends(self) -> list[int]:
        """The index of the last step in or before each round, from round 0."""
        last = {step.round: index for index, step in enumerate(self.steps)}
        ends = [last.get(0, 0)]
        for round_number in range(1, self.state.round + 1):
            ends.append(last.get(round_number, ends[-1]))
        return ends

    def round_tracks(self) -> list[dict[str, dict[str, Number]]]:
        """Each player's tracks after each round, from round 1."""
        keys = [track.key for track in self.game.tracks]
        rounds: list[dict[str, dict[str, Number]]] = []
        before = None
        for end in self.round_ends()[1:]:
            now = self.steps[end].tracks
            named = (
                (name, dict(zip(keys, values, strict=True)))
                for name, values in zip(self.players, now, strict=False)
            )
            rounds.append(rounds[-1] if now is before else dict(named))
            before = now
        return rounds


def _rearranged(
    values: tuple[Number, ...], old: tuple[Track, ...], new: tuple[Track, ...], starts: tuple[Number, ...]
) -> tuple[Number, ...]:
    known = dict(zip((track.key for track in old), values, strict=True))
    return tuple(known.get(track.key, start) for track, start in zip(new, starts, strict=True))


def _as_note(row: Row) -> Row:
    said = row.model_dump_json(exclude_defaults=True, exclude={"line"})
    return Row(action="note", note=f"An entry that no longer applies: {said}"[:MAX_TEXT])


def replay_of(session: Session, *, scenes: bool = False) -> Replay:
    game = game_for(thaw(session.rules))
    return Replay(game, fold_history(session.entries, game).log, scenes=scenes)
