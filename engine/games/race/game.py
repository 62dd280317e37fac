"""A race, as the rest of Playtrace sees it."""

from engine.added.game import WithAdditions
from engine.contract.actions import Action
from engine.contract.asking import Answer
from engine.contract.core import Track
from engine.contract.figures import BY_STALENESS, LATE_OPTIONS, Breakdown, Figures
from engine.contract.game import AnyGame, Game
from engine.contract.notation import Notation
from engine.games.race import referee, step
from engine.games.race import rules as play
from engine.games.race.added import AddedRacePlayout, RaceAdditions
from engine.games.race.bots import RaceBots
from engine.games.race.picture import RacePicture
from engine.games.race.rules import RaceState, ledger_name
from engine.games.race.ruleset import RaceRules
from engine.language.record.rows import PHRASE, cells_of
from schema.problems import Refused
from schema.row import Number

NOTATION = Notation(
    {
        "throw": Action("Throw", {"roll": "Die"}, phrase="{player} throws[ {roll}]"),
        "draw": Action(
            "Draw a card",
            {"card": "Card or its effect", "target": "Swap with"},
            phrase="{player} draws a card[: {card}][ with {target}]",
            players_in=("target",),
        ),
    },
    synonyms={"throw": ("roll",), "square": ("space",)},
)


class Race(Game[RaceRules, RaceState]):
    key = "race"
    title = "Race"
    model = RaceRules
    sight = step.RaceSight()

    @classmethod
    def for_rules(cls, rules: RaceRules) -> AnyGame:
        return AddedRace(rules) if rules.has_additions else cls(rules)

    def __init__(self, rules: RaceRules) -> None:
        super().__init__(rules)
        self._pile = rules.pile
        self.tracks = (Track("square", "Square", ceiling=rules.finish),)
        self.notation = NOTATION.with_synonyms(rules.synonyms)
        self.referee, self.picture = referee.RaceReferee(self), RacePicture(rules)
        self.bots, self.figures = RaceBots(self), _figures(rules)

    def new_state(self) -> RaceState:
        return RaceState(rules=self.rules, pile=self._pile)

    def add_player(self, state: RaceState, place: str | None) -> None:
        state.square.append(0)
        state.started.append(not self.rules.throw_to_start)

    def step(self, state: RaceState, answer: Answer) -> bool:
        return step.step(state, answer)

    def begin_turn(self, state: RaceState, again: bool) -> None:
        state.throws_due, state.draw_due, state.unclear, state.steps_taken = 1, False, False, 0
        added = state.added
        state.tally.count_options(
            1 + len(added.legal(state, state.seat, added.rules.actions)) if added else 1
        )

    def end_turn(self, state: RaceState) -> None:
        referee.flag_unfinished_turn(state)
        play.end_turn(state)

    def turn_is_done(self, state: RaceState) -> bool:
        return state.throws_due <= 0 and not state.draw_due

    def values(self, state: RaceState, seat: int) -> tuple[Number, ...]:
        return (state.square[seat],)

    def standing(self, state: RaceState, seat: int) -> tuple[Number, ...]:
        return (state.square[seat],)  # the same as the default, which takes a tenth of a bots' game

    def adopt(self, state: RaceState) -> RaceState:
        if state.rules.finish != self.rules.finish:
            raise Refused("A race in progress keeps its finish. Choose rules that share it.")
        state.drop_additions()
        state.rules, state.pile = self.rules, self._pile
        state.drawn.clear()
        state.draw_due = state.draw_due and bool(self.rules.pile)
        state.started = [started or not self.rules.throw_to_start for started in state.started]
        return state


class AddedRace(WithAdditions[RaceRules, RaceState], Race):
    def __init__(self, rules: RaceRules) -> None:
        super().__init__(rules)
        added, actions = RaceAdditions(rules), dict(NOTATION.actions)
        if asked := cells_of(added.program, *added.rules.cards.values()):
            cells, phrase = {**actions["draw"].cells, **asked}, "{player} draws a card[: {card}]" + PHRASE
            actions["draw"] = Action("Draw a card", cells, phrase=phrase, players_in=("target", "choice"))
        self.add_to(Race(rules), added, actions, AddedRacePlayout)

    def step_own(self, state: RaceState, answer: Answer) -> bool:
        assert isinstance(self.added, RaceAdditions)
        return self.added.step(state, answer)


def _figures(rules: RaceRules) -> Figures:
    up, down = ledger_name(rules.up_name), ledger_name(rules.down_name)
    return Figures(
        activities=play.ACTIVITIES,
        headline=BY_STALENESS,
        marks={"up": rules.up_name.capitalize(), "down": rules.down_name.capitalize(), "card": "Card"},
        breakdowns=(
            Breakdown("Rounds spent stuck", "Rounds", (play.IN_START_BOX, play.AT_FINISH)),
            Breakdown(
                f"What {up.lower()}, {down.lower()} and cards did",
                "Squares gained or lost",
                (up, down, play.BY_CARDS),
            ),
            Breakdown("Turns that cards gave and took", "Times", ("Extra throws", "Turns missed")),
        ),
        late_ratios=LATE_OPTIONS,
        milestone_words="someone ending a turn further than anyone has",
        drought_words="Nobody got further than before",
        late_words="Someone first came within six squares of the finish",
    )
