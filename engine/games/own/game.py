"""An own game, as the rest of Playtrace sees it."""

from collections.abc import Mapping
from typing import Any

from engine.actions import Action
from engine.asking import ACTION, Answer, Ask
from engine.cells import Cells
from engine.game import Deed, Game, Track
from engine.games.own.bots import OwnBots
from engine.games.own.rulebook import amounts, rulebook, terms_of
from engine.games.own.ruleset import PASS, SCORE, OwnRules
from engine.games.own.state import Move, OwnState, act, shortfall, take_stock
from engine.offers import Offer, Question, turn_row
from engine.scene import Breakdown, Paragraph
from engine.story import Flag
from engine.words import count, fold
from schema.problems import Refused
from schema.row import Number


class OwnGame(Game[OwnRules, OwnState]):
    key = "custom"
    title = "Own game"
    model = OwnRules
    marks: Mapping[str, str] = {"best": "New best"}

    def __init__(self, rules: OwnRules) -> None:
        super().__init__(rules)
        self.tracks = tuple(
            Track(t.name, t.name[:1].upper() + t.name[1:], t.min, whole=False) for t in rules.tracks
        )
        self.lead_track = rules.lead
        moves = [
            Move(
                action.name,
                *(
                    {rules.index_of(name): amount for name, amount in side.items()}
                    for side in (action.cost, action.gain)
                ),
            )
            for action in rules.actions
        ]
        self.keeps_turns = bool(moves)
        if not moves:
            moves = [Move(SCORE, {}, {})]
        elif all(fold(move.name) != PASS for move in moves):
            moves.append(Move(PASS, {}, {}))
        self._moves = {move.name: move for move in moves}
        self.actions = {name: Action(name[:1].upper() + name[1:]) for name in self._moves}
        self.activities = ("Not recorded", *(action.label for action in self.actions.values()))
        if self.keeps_turns:
            self.breakdowns = (Breakdown("Actions by player", "Times", tuple(self._moves)),)
            self.bots = OwnBots if any(not move.cost for move in moves) else None

    def new_state(self) -> OwnState:
        start = self.rules.tracks[self.rules.lead].start
        return OwnState(
            rules=self.rules,
            moves=tuple(self._moves.values()),
            lead=self.rules.lead,
            best=start if self.rules.high_is_good else -start,
        )

    def add_player(self, state: OwnState, place: str | None) -> None:
        state.values.append([track.start for track in self.rules.tracks])

    def read(self, state: OwnState, action: str, cells: Cells) -> Deed:
        move = self._moves[action]

        def apply() -> None:
            story, name = state.told, state.names[state.seat]
            if state.actions_left <= 0:
                story.flag(
                    f"{name} has acted already, and a turn has "
                    f"{count(self.rules.actions_per_turn, 'action')}."
                )
            if (short := shortfall(state, move)) is not None:
                story.flag(
                    f"To {move.name} costs {move.cost[short]} {self.tracks[short].key}, but {name} has "
                    f"{state.values[state.seat][short]}."
                )
            act(state, move)
            if action == SCORE:
                self._score(state, cells.row.tracks)
            else:
                story.say(f"{name}: {terms_of(self.rules, move)}.")
            take_stock(state, state.seat)

        return Deed(apply, needs_new_turn=state.actions_left <= 0)

    def _score(self, state: OwnState, seen: Mapping[str, Number]) -> None:
        """The scores count before the end of the game is judged."""
        values = state.values[state.seat]
        for index, track in enumerate(self.tracks):
            value = seen.get(track.key, values[index])
            if flag := self.dispute(state, state.seat, track, values[index], value):
                state.told.flag(flag.message)
            values[index] = value if track.floor is None else max(value, track.floor)
        state.told.say(f"{state.names[state.seat]} has {amounts(self.rules, dict(enumerate(values)))}.")

    def step(self, state: OwnState, answer: Answer) -> bool:
        if state.over or state.actions_left <= 0:
            return False
        names = [move.name for move in state.moves if shortfall(state, move) is None]
        move = self._moves[answer(Ask(ACTION, state.seat, names))]
        act(state, move)
        take_stock(state, state.seat)
        state.write(move.name, state.seat)
        return True

    def begin_turn(self, state: OwnState, again: bool) -> None:
        state.actions_left = self.rules.actions_per_turn if self.keeps_turns else 1

    def end_turn(self, state: OwnState) -> None:
        if 0 < self.rules.end_after_round <= state.round and state.actions_left > 0 and state.story:
            state.actions_left = 0
            take_stock(state, state.seat)

    def turn_is_done(self, state: OwnState) -> bool:
        return state.actions_left <= 0

    def offers(self, state: OwnState) -> list[Offer]:
        if state.actions_left <= 0:
            return []
        if not self.keeps_turns:
            values = zip(self.tracks, state.values[state.seat], strict=True)
            numbers = tuple(
                Question(track.key, track.label, "number", start=value) for track, value in values
            )
            return [Offer(SCORE, "Score", turn_row(state, SCORE), numbers, main=True)]
        affordable = [
            (number, move) for number, move in enumerate(state.moves, 1) if shortfall(state, move) is None
        ]
        return [
            Offer(
                f"action-{number}",
                (terms := terms_of(self.rules, move))[:1].upper() + terms[1:],
                turn_row(state, move.name),
                key=str(number) if number < 10 else "",
            )
            for number, move in affordable
        ]

    def values(self, state: OwnState, seat: int) -> tuple[Number, ...]:
        return tuple(state.values[seat])

    def dispute(
        self, state: OwnState, seat: int, track: Track, computed: Number, seen: Number
    ) -> Flag | None:
        if self.keeps_turns:
            return super().dispute(state, seat, track, computed, seen)
        most = self.rules.tracks[self.tracks.index(track)].max
        return (
            Flag(f"{track.label} can't exceed {most}, but the table had {seen}.", seat)
            if most is not None and seen > most
            else None
        )

    def set_track(self, state: OwnState, seat: int, key: str, value: Number) -> None:
        index = next(index for index, track in enumerate(self.tracks) if track.key == key)
        if state.values[seat][index] != value:
            state.values[seat][index] = value
            if index == state.lead:
                take_stock(state, seat)

    def standing(self, state: OwnState, seat: int) -> tuple[Number, ...]:
        return (state.standing(seat),)

    def leaders(self, state: OwnState) -> list[int]:
        return state.leaders()

    def late_round(self, state: OwnState) -> int | None:
        return state.round - state.round // 3 + 1

    def rulebook(self) -> list[Paragraph]:
        return rulebook(self.rules, self._moves.values())

    def cures(self) -> list[tuple[str, Any]]:
        rules = self.rules
        found: list[tuple[str, Any]] = [
            ("actions_per_turn", rules.actions_per_turn + 1),
            ("end_after_round", rules.end_after_round * 3 // 4),
        ]
        actions = rules.settings()["actions"]
        for index, action in enumerate(actions[:6]):
            if action["cost"]:
                cheaper = action | {
                    "cost": {track: max(0, amount - 1) for track, amount in action["cost"].items()}
                }
                found.append(("actions", [*actions[:index], cheaper, *actions[index + 1 :]]))
        return found

    def adopt(self, state: OwnState) -> None:
        if [track.name for track in state.rules.tracks] != [track.key for track in self.tracks]:
            raise Refused("A game in progress keeps its tracks. Choose rules that share them.")
        state.rules, state.moves, state.lead = self.rules, tuple(self._moves.values()), self.rules.lead
