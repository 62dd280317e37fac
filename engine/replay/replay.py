"""A session, replayed from its log, and how it stands."""

from collections.abc import Iterable
from typing import Self

from engine.contract.game import AnyGame
from engine.replay import pacing
from engine.replay.history import fold_history
from engine.replay.late_notes import Told, with_notes_in_place
from engine.replay.rows import apply_row
from engine.replay.score_order import rounds_to_write
from engine.replay.step import Change, Logged, Step
from engine.replay.transcript import Mark, Pace, Transcript, Watcher
from engine.rulesets import game_for, thaw
from schema.limits import MAX_TEXT
from schema.problems import Finding, Refusal
from schema.row import Number, Row
from schema.session import BOT_FACT, STAND_IN_FACT, Session


class Replay(Transcript):
    """Applies a log. It never raises on a row: one that can't be applied becomes a step that says why."""

    def __init__(
        self,
        game: AnyGame,
        log: Iterable[Logged] = (),
        *,
        scenes: bool = False,
        before_play: Watcher | None = None,
    ) -> None:
        log = list(log)
        super().__init__(game, Pace(has_rounds=not log or any(item.row.round for item in log)))
        self.scenes, self.before_play = scenes, before_play
        self._before_looking_ahead: Mark | None = None
        self._before_placing_notes: Told | None = None  # in the steps that were looked ahead to
        # The replay as it was before its last row of play, and the rows from there.
        self._last_rows: tuple[Replay, list[Logged]] | None = None
        self._apply_all(log)
        self._look_ahead()

    @classmethod
    def of_rows(
        cls, game: AnyGame, rows: Iterable[Row], *, scenes: bool = False, before_play: Watcher | None = None
    ) -> Self:
        log = (Logged(row, key) for key, row in enumerate(rows, 1))
        return cls(game, log, scenes=scenes, before_play=before_play)

    def add(self, logged: Logged) -> None:
        self.stop_looking_ahead()
        log = [logged]
        if self._last_rows and self.awaits_the_table and not self._is_aside(logged):
            # The last rows are applied again, as they would be in a whole log that has this one next.
            before, rows = self._last_rows
            vars(self).update(vars(before.fork()), before_play=self.before_play, scenes=self.scenes)
            log = [*rows, logged]
        self._apply_all(log)
        self._look_ahead()

    def _is_aside(self, logged: Logged) -> bool:
        action = self.actions.get(self.game.notation.action_called(logged.row.action))
        return bool(action and action.is_remark and not action.closes)

    def _apply_all(self, log: list[Logged]) -> None:
        of_play = [at for at, logged in enumerate(log) if not self._is_aside(logged)]
        upcoming = iter(of_play)
        following = next(upcoming, None)
        for at, logged in enumerate(log):
            if at == following:
                following, self._last_rows, self.awaits_the_table = next(upcoming, None), None, False
                if following is None and self.game.agenda and self.game.agenda.asks_the_table:
                    self._last_rows = self.fork(), []
            if self._last_rows:
                self._last_rows = self._last_rows[0], [*self._last_rows[1], logged]
            action = None if following is None else log[following].row.action
            self.next_action = action and self.game.notation.action_called(action)
            self._apply(logged)

    def _apply(self, logged: Logged) -> None:
        first_new = len(self.steps)
        apply_row(self, logged)
        if len(self.steps) > first_new + 1:
            self._place_notes(first_new)

    def _place_notes(self, first_new: int) -> Told | None:
        """Move late notes to their steps, and return what was told before if any has moved."""
        before = Told(self.steps, self.notes, self.flagged)
        if placed := with_notes_in_place(before, first_new):
            self.steps, self.notes, self.flagged = placed
        return before if placed else None

    def _look_ahead(self) -> None:
        """Show what follows the last row by itself. The next row takes it back, since it may tell more."""
        if self.game.agenda and not self.state.over and not self.ended:
            self._before_looking_ahead = mark = self.mark()
            if not pacing.play_to_an_end(self):
                pacing.wrap_up(self, surely=False)
                pacing.tell(self)
            if len(self.steps) == mark.steps:
                self.stop_looking_ahead()
            else:
                self._before_placing_notes = self._place_notes(mark.steps)

    def to_play_on(self) -> Self:
        """Return the log as bots take it over, with no answer to what the rules still ask the table."""
        if not self.awaits_the_table:
            return self
        (twin := self.fork()).stop_looking_ahead()
        twin.next_action = ""  # a row follows, and it is no trigger's
        pacing.wrap_up(twin)
        twin._look_ahead()
        return twin

    def stop_looking_ahead(self) -> None:
        if told := self._before_placing_notes:
            self.steps, self.notes, self._before_placing_notes = told.steps.copy(), told.notes.copy(), None
        if mark := self._before_looking_ahead:
            self.go_back(mark)
            self._before_looking_ahead = None

    @property
    def findings(self) -> list[Finding]:
        return [self.flagged[index] for index in sorted(self.flagged)]

    @property
    def refusals(self) -> list[Refusal]:
        return [refusal for step in self.steps for refusal in step.refusals]

    @property
    def rows(self) -> list[Row]:
        """The log's rows in their clean spelling, refused ones too."""
        return [step.logged.row for step in self.steps if step.logged]

    def written_rows(self) -> list[Row]:
        """Return the rows as a sheet holds them. A refused row would spoil the file, so it is a note."""
        unwritten = set() if self.game.referee.keeps_turns else set(rounds_to_write(self.steps))

        def written(step: Step, logged: Logged) -> Row:
            if step.refusals:
                return _as_note(logged.row)
            return (
                logged.row.model_copy(update={"round": step.round}) if logged.key in unwritten else logged.row
            )

        return [written(step, step.logged) for step in self.steps if step.logged]

    @property
    def final(self) -> dict[str, Number | None]:
        """Each player's score where the log ends."""
        return {name: self.game.referee.score_of(self.state, seat) for seat, name in enumerate(self.players)}

    @property
    def bots(self) -> list[str]:
        """The players who are bots, in a game that was played in Playtrace."""
        return [name for name, facts in zip(self.players, self.facts, strict=True) if BOT_FACT in facts]

    @property
    def has_bots(self) -> bool:
        """Whether a bot has had a seat, or has stood in for a person."""
        return any(BOT_FACT in facts or STAND_IN_FACT in facts for facts in self.facts)

    @property
    def changes(self) -> list[Change]:
        found = []
        for index, step in enumerate(self.steps):
            if step.changes_a_rule and step.logged:
                turns = (later for later in self.steps[index:] if later.action and later.action.in_turn)
                words = "" if step.logged.row.cells.get("value") else step.logged.row.note.strip()
                found.append(Change(index, max(1, next(turns, step).round), words))
        return found

    @property
    def has_only_a_result(self) -> bool:
        return not self.state.round and (self.state.over or self.ended)

    @property
    def has_only_notes(self) -> bool:
        """Whether the session is over, and tells of no turn, no score and no winner."""
        return self.has_only_a_result and not self.state.over and not self.state.stated

    @property
    def status(self) -> str:
        if self.state.over:
            return self.state.outcome or "ended"
        return "unfinished" if self.ended else "in progress"

    def round_ends(self) -> list[int]:
        """Return the index of the last step in or before each round, from round 0."""
        last = {step.round: index for index, step in enumerate(self.steps)}
        ends = [last.get(0, 0)]
        for round_number in range(1, self.state.round + 1):
            ends.append(last.get(round_number, ends[-1]))
        return ends

    def round_tracks(self) -> list[dict[str, dict[str, Number]]]:
        """Return each player's tracks after each round, from round 1."""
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


def _as_note(row: Row) -> Row:
    said = row.model_dump_json(exclude_defaults=True, exclude={"line"})
    return Row(action="note", note=f"An entry that no longer applies: {said}"[:MAX_TEXT])


def replay_of(session: Session, *, scenes: bool = False) -> Replay:
    game = game_for(thaw(session.rules))
    return Replay(game, fold_history(session.entries, game).log, scenes=scenes)
