"""An own game with no actions: each round, the table writes down what every player has."""

from dataclasses import dataclass, field
from typing import Self

from engine.contract.actions import Action
from engine.contract.cells import Cells
from engine.contract.core import Core, Track
from engine.contract.figures import NOT_RECORDED, Figures
from engine.contract.game import Game
from engine.contract.notation import Notation
from engine.contract.offers import Offer, Question, turn_row
from engine.contract.picture import Paragraph, Picture
from engine.contract.referee import Deed, Referee
from engine.contract.state import DRAWN, State
from engine.contract.story import Flag
from engine.games.own.agenda import BY_LEADING
from engine.games.own.rulebook import pad_rulebook
from engine.games.own.ruleset import OwnRules
from engine.language.record.rows import tracks_of
from engine.words import count, listing, quote, to_number
from schema.limits import MAX_PLAYERS, MAX_SEATS_ON_A_PAD
from schema.problems import Refused
from schema.row import Number

SCORE, ADD = "score", "add"
_ACTIONS = {
    SCORE: Action("Score"),
    ADD: Action("The round's points", {"value": "Points"}, phrase="{player} scores[ {value}]"),
}


@dataclass(slots=True, kw_only=True)
class PadState(State):
    tracks: tuple[str, ...] = ()  # their names, by which other rules take the game over
    values: list[list[Number]] = field(default_factory=list)
    best: Number = 0  # the best standing that anybody has had
    has_scored: bool = True  # in the turn in progress
    any_scored: bool = False
    scored: frozenset[int] = frozenset()  # the seats that have a score in `scored_in`
    scored_in: int = 0  # a round
    goal_round: int = 0  # in which the goal was reached
    by_points: bool = False  # the latest score was a round's points, and not a total

    def copy(self) -> Self:
        twin = self.copy_common()
        twin.values = [values.copy() for values in self.values]
        return twin


class ScorePad(Game[OwnRules, PadState]):
    key, title, model = "custom", "Own game", OwnRules
    shares_wins = True
    lead_in_standing = 1

    def __init__(self, rules: OwnRules) -> None:
        super().__init__(rules)
        self.tracks, self.lead_track = tracks_of(rules.tracks, "player"), rules.lead
        self.lowest_wins = not rules.high_is_good
        self.notation = Notation(_ACTIONS).with_synonyms(rules.synonyms)
        self.referee, self.picture, self.bots = PadReferee(self), PadPicture(rules), None
        self.figures = Figures(
            (NOT_RECORDED, "Score"),
            fixed=rules.fixed_figures(),
            marks={"best": "New best"},
            late_is_last_third=True,
        )

    @property
    def name(self) -> str:
        return self.rules.title or super().name

    def new_state(self) -> PadState:
        start = self.rules.tracks[self.lead_track].start
        return PadState(
            tracks=tuple(track.key for track in self.tracks), best=-start if self.lowest_wins else start
        )

    def add_player(self, state: PadState, place: str | None) -> None:
        state.values.append([track.start for track in self.rules.tracks])

    def begin_turn(self, state: PadState, again: bool) -> None:
        state.has_scored = False

    def turn_is_done(self, state: PadState) -> bool:
        return state.has_scored

    def values(self, state: PadState, seat: int) -> tuple[Number, ...]:
        return tuple(state.values[seat])

    def standing(self, state: PadState, seat: int) -> tuple[Number, ...]:
        return not state.out[seat], *super().standing(state, seat)

    def adopt(self, state: PadState) -> PadState:
        if not isinstance(state, PadState):
            raise Refused("A game with actions can't become a score pad. Choose rules that have actions.")
        starts = {track.name: track.start for track in self.rules.tracks}
        if starts.keys() >= {*state.tracks}:
            named = (starts | dict(zip(state.tracks, row, strict=True)) for row in state.values)
            state.values = [[*row.values()] for row in named]
        elif len(starts) != len(state.tracks):  # as many as before are taken to be renamed
            raise Refused("A game in progress keeps its tracks. Choose rules that share them.")
        state.tracks = (*starts,)
        return state


class PadPicture(Picture[PadState]):
    def __init__(self, rules: OwnRules) -> None:
        self.rules = rules

    def rulebook(self) -> list[Paragraph]:
        return pad_rulebook(self.rules)


class PadReferee(Referee[PadState]):
    keeps_turns = False
    takes_newcomers = True
    most_seats = MAX_SEATS_ON_A_PAD

    def __init__(self, game: Core[OwnRules, PadState]) -> None:
        super().__init__(game)
        self.rules, self.tracks, self.lead_track = game.rules, game.tracks, game.lead_track
        if (
            self.max_players == MAX_PLAYERS
        ):  # a pad that allows as many as any rules can has no limit of its own
            self.max_players = self.most_seats

    def read(self, state: PadState, action: str, cells: Cells) -> Deed:
        given, lead = cells.row.tracks, self.tracks[self.lead_track]
        if action == ADD:
            cells.require("value", "the round's points")
            if (points := to_number(text := cells.text("value") or "0")) is None:
                cells.refuse("value", f"{quote(text)} is not a number. Write the round's points.")

        def apply() -> None:
            """Count the scores, and only then judge the end of the game."""
            story, values, name = state.told, state.values[state.seat], state.names[state.seat]
            if state.has_scored:
                story.flag(
                    f"{name} has acted already, and a turn has "
                    f"{count(self.rules.actions_per_turn or 1, 'action')}."
                )
            state.has_scored, state.by_points = True, action == ADD
            state.spend_turn_on(1)
            totals = (
                {**given, lead.key: round(values[self.lead_track] + (points or 0), 9)}
                if action == ADD
                else given
            )
            for index, track in enumerate(self.tracks):
                value = totals.get(track.key, values[index])
                if flag := self.dispute(state, state.seat, track, values[index], value):
                    story.flag(flag.message)
                values[index] = value if track.floor is None else max(value, track.floor)
            holdings = listing(
                f"{value} {track.key}" for value, track in zip(values, self.tracks, strict=True)
            )
            story.say(f"{name} {f'scores {points} and ' if action == ADD else ''}has {holdings}.")
            state.stated |= {state.seat}
            self._note_best(state, state.seat)
            self._take_score(state, state.seat)

        return Deed(apply, needs_new_turn=state.has_scored)

    def _note_best(self, state: PadState, seat: int) -> None:
        _, standing = self.game.standing(state, seat)
        # The first score is the best so far, even if it is worse than the start.
        if standing > state.best or (not state.any_scored and standing != state.best):
            state.any_scored, state.best, state.tally.milestone = True, standing, True
            if state.story and state.round:
                state.story.marks.append(("best", seat))

    def _take_score(self, state: PadState, seat: int) -> None:
        if state.scored_in != state.round:
            state.scored_in, state.scored = state.round, frozenset()
        state.scored |= {seat}
        self._judge(state)

    def _judge(self, state: PadState, *, has_stopped: bool = False) -> None:
        """End the game if its goal or last round is reached.

        The ending waits for the round's other scores, unless the table goes on or stops without them.
        """
        rules = self.rules
        if state.won_by not in (BY_LEADING, "") or (rules.end_at is None and not rules.end_after_round):
            return
        start, goal = rules.tracks[self.lead_track].start, rules.end_at
        reached = goal is not None and any(
            (row[self.lead_track] - goal) * (goal - start) >= 0 for row in state.values
        )
        state.goal_round = (state.goal_round or state.round) if reached else 0
        last = min(filter(None, (state.goal_round, rules.end_after_round)), default=0)
        is_complete = state.scored_in == state.round and all(
            out or seat in state.scored for seat, out in enumerate(state.out)
        )
        if last and (state.round > last or (state.round == last and (is_complete or has_stopped))):
            if len(leaders := self.leaders(state)) == 1:
                state.win(leaders[0], BY_LEADING)
            else:
                state.finish(DRAWN, leaders)
        elif state.over and not has_stopped:
            state.reopen()

    def after_table_change(self, state: PadState, *, has_stopped: bool = False) -> None:
        if not state.over:
            self._judge(state, has_stopped=has_stopped)

    def offers(self, state: PadState) -> list[Offer]:
        if state.has_scored:
            return []
        values = zip(self.tracks, state.values[state.seat], strict=True)
        numbers = tuple(Question(track.key, track.label, "number", start=value) for track, value in values)
        lead = self.tracks[self.lead_track]
        points = Question("value", f"{lead.label} in this round", "number", is_a_track=False)
        others = tuple(question for question in numbers if question.cell != lead.key)
        offers = [
            Offer(SCORE, "The total", turn_row(state, SCORE), numbers, main=not state.by_points),
            Offer(ADD, "The round's points", turn_row(state, ADD), (points, *others), main=state.by_points),
        ]
        return sorted(offers, key=lambda offer: not offer.main)

    def dispute(
        self, state: PadState, seat: int, track: Track, computed: Number, seen: Number
    ) -> Flag | None:
        most = self.rules.tracks[self.tracks.index(track)].max
        if most is None or seen <= most:
            return None
        return Flag(f"{track.label} can't exceed {most}, but the table had {seen}.", seat)

    def set_track(self, state: PadState, seat: int, key: str, value: Number) -> None:
        index = next(index for index, track in enumerate(self.tracks) if track.key == key)
        is_new, state.values[seat][index] = state.values[seat][index] != value, value
        if index == self.lead_track and is_new:
            self._note_best(state, seat)
        if index == self.lead_track or not state.over:
            self._take_score(state, seat)

    def score_of(self, state: PadState, seat: int) -> Number | None:
        return state.values[seat][self.lead_track] if seat in state.stated else None

    def leaders(self, state: PadState) -> list[int]:
        """Return the best of those who are still there. With no rounds, everybody must have a score first."""
        present = [seat for seat, out in enumerate(state.out) if not out]
        if not state.round and not state.stated.issuperset(present):
            return []
        standings = {
            seat: self.game.standing(state, seat)
            for seat in present
            if seat in state.stated or not state.stated
        }
        best = max(standings.values(), default=())
        return [seat for seat, standing in standings.items() if standing == best]
