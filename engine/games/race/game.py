"""A race, as the rest of Playtrace sees it."""

from collections.abc import Mapping
from random import Random
from typing import Any

from engine.added.game import WithAdditions
from engine.contract.actions import Action
from engine.contract.asking import Answer
from engine.contract.cells import Cells
from engine.contract.game import LATE_OPTIONS, AnyGame, Bots, Deed, Game, Track
from engine.contract.offers import Offer
from engine.contract.picture import Board, Breakdown, Paragraph, Scene
from engine.contract.story import Flag
from engine.games.race import course, picture, referee, step
from engine.games.race.added import AddedRaceBots, RaceAdditions
from engine.games.race.bots import RaceBots
from engine.games.race.course import RaceState, ledger_name
from engine.games.race.ruleset import RaceRules
from engine.language.record.rows import PHRASE, cells_of
from schema.problems import Refused
from schema.row import Number


class Race(Game[RaceRules, RaceState]):
    key = "race"
    title = "Race"
    model = RaceRules
    actions: Mapping[str, Action] = {
        "throw": Action("Throw", {"roll": "Die"}, phrase="{player} throws[ {roll}]"),
        "draw": Action(
            "Draw a card",
            {"card": "Card or its effect", "target": "Swap with"},
            phrase="{player} draws a card[: {card}][ with {target}]",
            players_in=("target",),
        ),
    }
    synonyms: Mapping[str, tuple[str, ...]] = {"throw": ("roll",), "square": ("space",)}
    activities = course.ACTIVITIES
    late_ratios = LATE_OPTIONS
    bots: type[Bots[RaceState]] = RaceBots
    milestone_words = "someone ending a turn further than anyone has"
    drought_words = "Nobody got further than before"
    late_words = "Someone first came within six squares of the finish"

    @classmethod
    def for_rules(cls, rules: RaceRules) -> AnyGame:
        return AddedRace(rules) if rules.has_additions else cls(rules)

    def __init__(self, rules: RaceRules) -> None:
        super().__init__(rules)
        self._pile = rules.pile
        self.tracks = (Track("square", "Square", ceiling=rules.finish),)
        self.marks = {"up": rules.up_name.capitalize(), "down": rules.down_name.capitalize(), "card": "Card"}
        up, down = ledger_name(rules.up_name), ledger_name(rules.down_name)
        self.breakdowns = (
            Breakdown("Rounds spent stuck", "Rounds", (course.IN_START_BOX, course.AT_FINISH)),
            Breakdown(
                f"What {up.lower()}, {down.lower()} and cards did",
                "Squares gained or lost",
                (up, down, course.BY_CARDS),
            ),
            Breakdown("Turns that cards gave and took", "Times", ("Extra throws", "Turns missed")),
        )

    def new_state(self) -> RaceState:
        return RaceState(rules=self.rules, pile=self._pile)

    def add_player(self, state: RaceState, place: str | None) -> None:
        state.square.append(0)
        state.started.append(not self.rules.throw_to_start)
        state.skips.append(0)

    def read(self, state: RaceState, action: str, cells: Cells) -> Deed:
        return referee.read_throw(state, cells) if action == "throw" else referee.read_draw(state, cells)

    def step(self, state: RaceState, answer: Answer) -> bool:
        return step.step(state, answer)

    def redeal(self, state: RaceState, seat: int, rng: Random) -> None:
        step.redeal(state, rng)

    def begin_turn(self, state: RaceState, again: bool) -> None:
        state.throws_due, state.draw_due, state.unclear, state.steps_taken = 1, False, False, 0
        added = state.added
        state.tally.count_options(
            1 + len(added.legal(state, state.seat, added.rules.actions)) if added else 1
        )

    def end_turn(self, state: RaceState) -> None:
        referee.flag_unfinished_turn(state)
        course.end_turn(state)

    def turn_is_done(self, state: RaceState) -> bool:
        return state.throws_due <= 0 and not state.draw_due

    def turns_to_miss(self, state: RaceState, seat: int) -> int:
        return state.skips[seat]

    def miss_turn(self, state: RaceState, seat: int) -> None:
        state.skips[seat] -= 1

    def offers(self, state: RaceState) -> list[Offer]:
        return referee.offers(state)

    def values(self, state: RaceState, seat: int) -> tuple[Number, ...]:
        return (state.square[seat],)

    def unsure(self, state: RaceState) -> tuple[tuple[int, int], ...]:
        return tuple((seat, 0) for seat in sorted(state.lost_track))

    def dispute(
        self, state: RaceState, seat: int, track: Track, computed: Number, seen: Number
    ) -> Flag | None:
        return None if seat in state.lost_track else super().dispute(state, seat, track, computed, seen)

    def set_track(self, state: RaceState, seat: int, key: str, value: Number) -> None:
        referee.set_square(state, seat, int(value))

    def standing(self, state: RaceState, seat: int) -> tuple[Number, ...]:
        return (state.square[seat],)

    def move_names(self) -> list[str]:
        return []  # a throw is no choice

    def rulebook(self) -> list[Paragraph]:
        return picture.rulebook(self.rules)

    def board(self) -> Board:
        return picture.board(self.rules)

    def scene(self, state: RaceState) -> Scene:
        return picture.scene(state)

    def cures(self) -> list[tuple[str, Any]]:
        jumps = self.rules.jumps
        last_fall = max((start for start, end in jumps.items() if end < start), default=None)
        return [
            ("throw_to_start", 0),
            ("overshoot", "win"),
            ("overshoot", "bounce"),
            ("overshoot", "stay"),
            ("cards_trigger_squares", not self.rules.cards_trigger_squares),
            ("jumps", {start: end for start, end in jumps.items() if start != last_fall}),
        ]

    def adopt(self, state: RaceState) -> None:
        if state.rules.finish != self.rules.finish:
            raise Refused("A race in progress keeps its finish. Choose rules that share it.")
        state.drop_additions()
        state.rules, state.pile = self.rules, self._pile
        state.drawn.clear()
        state.draw_due = state.draw_due and bool(self.rules.pile)
        state.started = [started or not self.rules.throw_to_start for started in state.started]


class AddedRace(WithAdditions[RaceRules, RaceState], Race):
    bots = AddedRaceBots

    def __init__(self, rules: RaceRules) -> None:
        super().__init__(rules)
        added, actions = RaceAdditions(rules), dict(Race.actions)
        if asked := cells_of(added.program, *added.rules.cards.values()):
            cells, phrase = {**actions["draw"].cells, **asked}, "{player} draws a card[: {card}]" + PHRASE
            actions["draw"] = Action("Draw a card", cells, phrase=phrase, players_in=("target", "choice"))
        self.add_to(Race(rules), added, actions)

    def step_own(self, state: RaceState, answer: Answer) -> bool:
        assert state.added
        return state.added.step(state, answer)
