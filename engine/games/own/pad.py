"""An own game with no actions: each round, the table writes down what every player has."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from engine.actions import Action
from engine.cells import Cells
from engine.game import Deed, Game, Track
from engine.games.own.course import BY_LEADING
from engine.games.own.rulebook import pad_rulebook
from engine.games.own.ruleset import OwnRules
from engine.language.rows import tracks_of
from engine.offers import Offer, Question, turn_row
from engine.scene import Paragraph
from engine.state import DRAWN, State
from engine.story import Flag
from engine.words import count, listing
from schema.problems import Refused
from schema.row import Number

SCORE = "score"


@dataclass(slots=True, kw_only=True)
class PadState(State):
    values: list[list[Number]] = field(default_factory=list)
    best: Number = 0  # the best standing that anybody has had
    has_scored: bool = True  # in the turn in progress
    any_scored: bool = False

    def copy(self) -> Self:
        twin = self.copy_common()
        twin.values = [values.copy() for values in self.values]
        return twin


class ScorePad(Game[OwnRules, PadState]):
    key, title, model = "custom", "Own game", OwnRules
    actions: Mapping[str, Action] = {SCORE: Action("Score")}
    activities = ("Not recorded", "Score")
    marks: Mapping[str, str] = {"best": "New best"}
    keeps_turns = False

    def __init__(self, rules: OwnRules) -> None:
        super().__init__(rules)
        self.tracks, self.lead_track = tracks_of(rules.tracks, "player"), rules.lead
        self._sign = 1 if rules.high_is_good else -1

    def new_state(self) -> PadState:
        return PadState(best=self._sign * self.rules.tracks[self.lead_track].start)

    def add_player(self, state: PadState, place: str | None) -> None:
        state.values.append([track.start for track in self.rules.tracks])

    def read(self, state: PadState, action: str, cells: Cells) -> Deed:
        def apply() -> None:
            """The scores count before the end of the game is judged."""
            story, values, name = state.told, state.values[state.seat], state.names[state.seat]
            if state.has_scored:
                story.flag(
                    f"{name} has acted already, and a turn has "
                    f"{count(self.rules.actions_per_turn or 1, 'action')}."
                )
            state.has_scored = True
            state.spend_turn_on(1)
            for index, track in enumerate(self.tracks):
                value = cells.row.tracks.get(track.key, values[index])
                if flag := self.dispute(state, state.seat, track, values[index], value):
                    story.flag(flag.message)
                values[index] = value if track.floor is None else max(value, track.floor)
            story.say(
                f"{name} has "
                f"{listing(f'{v} {track.key}' for v, track in zip(values, self.tracks, strict=True))}."
            )
            self._take_stock(state, state.seat)

        return Deed(apply, needs_new_turn=state.has_scored)

    def _take_stock(self, state: PadState, seat: int) -> None:
        rules, (standing,) = self.rules, self.standing(state, seat)
        # The first score is the best so far, even if it is worse than the start.
        if standing > state.best or (not state.any_scored and standing != state.best):
            state.any_scored, state.best, state.tally.milestone = True, standing, True
            if state.story and state.round:
                state.story.marks.append(("best", seat))
        start, goal, last = rules.tracks[self.lead_track].start, rules.end_at, rules.end_after_round
        reached = goal is not None and any(
            (row[self.lead_track] - goal) * (goal - start) >= 0 for row in state.values
        )
        is_last_turn = 0 < last <= state.round and state.reached == len(state.names) - 1 and state.has_scored
        if reached or is_last_turn or 0 < last < state.round:
            if len(leaders := self.leaders(state)) == 1:
                state.win(leaders[0], BY_LEADING)
            else:
                state.finish(DRAWN, leaders)
        elif state.won_by in (BY_LEADING, ""):
            state.reopen()

    def begin_turn(self, state: PadState, again: bool) -> None:
        state.has_scored = False

    def turn_is_done(self, state: PadState) -> bool:
        return state.has_scored

    def offers(self, state: PadState) -> list[Offer]:
        if state.has_scored:
            return []
        values = zip(self.tracks, state.values[state.seat], strict=True)
        numbers = tuple(Question(track.key, track.label, "number", start=value) for track, value in values)
        return [Offer(SCORE, "Score", turn_row(state, SCORE), numbers, main=True)]

    def values(self, state: PadState, seat: int) -> tuple[Number, ...]:
        return tuple(state.values[seat])

    def dispute(
        self, state: PadState, seat: int, track: Track, computed: Number, seen: Number
    ) -> Flag | None:
        most = self.rules.tracks[self.tracks.index(track)].max
        if most is None or seen <= most:
            return None
        return Flag(f"{track.label} can't exceed {most}, but the table had {seen}.", seat)

    def set_track(self, state: PadState, seat: int, key: str, value: Number) -> None:
        index = next(index for index, track in enumerate(self.tracks) if track.key == key)
        if state.values[seat][index] != value:
            state.values[seat][index] = value
            if index == self.lead_track:
                self._take_stock(state, seat)

    def standing(self, state: PadState, seat: int) -> tuple[Number, ...]:
        return (self._sign * state.values[seat][self.lead_track],)

    def leaders(self, state: PadState) -> list[int]:
        standings = [self.standing(state, seat) for seat in range(len(state.names))]
        return [seat for seat, standing in enumerate(standings) if standing == max(standings)]

    def late_round(self, state: PadState) -> int | None:
        return state.round - state.round // 3 + 1

    def rulebook(self) -> list[Paragraph]:
        return pad_rulebook(self.rules)

    def adopt(self, state: PadState) -> None:
        if not isinstance(state, PadState) or any(len(row) != len(self.tracks) for row in state.values):
            raise Refused("A game in progress keeps its tracks. Choose rules that share them.")
