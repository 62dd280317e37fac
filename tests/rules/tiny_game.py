"""A whole game in one file, as docs/architecture.md describes: throw a die, first to 20 wins."""

from dataclasses import dataclass, field

from engine.contract.actions import Action
from engine.contract.core import Track
from engine.contract.game import Game
from engine.contract.notation import Notation
from engine.contract.offers import Offer, die, turn_row
from engine.contract.referee import Deed, Referee
from engine.contract.state import State
from schema.ruleset import Ruleset, setting


class ClimbRules(Ruleset):
    summit: int = setting(20, "Height of the summit", ge=1, le=100)


@dataclass(slots=True, kw_only=True)
class ClimbState(State):
    heights: list = field(default_factory=list)
    climbed: bool = False


class ClimbReferee(Referee):
    def read(self, state, action, cells):
        cells.require("roll", "a die")
        roll = cells.die("roll")
        return Deed(lambda: self.game.climb(state, roll), needs_new_turn=state.climbed)

    def offers(self, state):
        roll = die("roll", "Die", unseen=False)
        climb = Offer("climb", "Climb", turn_row(state, "climb"), (roll,), main=True)
        return [] if state.climbed else [climb]

    def set_track(self, state, seat, key, value):
        state.heights[seat] = value


class Climb(Game):
    key, title, model = "climb", "Climb", ClimbRules
    tracks = (Track("height", "Height"),)
    notation = Notation({"climb": Action("Climb", {"roll": "Die"})})

    def __init__(self, rules):
        super().__init__(rules)
        self.referee = ClimbReferee(self)

    def new_state(self):
        return ClimbState()

    def add_player(self, state, place):
        state.heights.append(0)

    def begin_turn(self, state, again):
        state.climbed = False

    def turn_is_done(self, state):
        return state.climbed

    def values(self, state, seat):
        return (state.heights[seat],)

    def climb(self, state, roll):
        state.tally.milestone |= state.heights[state.seat] + roll > max(state.heights)
        state.heights[state.seat] += roll
        state.climbed = True
        state.spend_turn_on(1)
        state.told.say(f"{state.names[state.seat]} climbs {roll}.")
        if state.heights[state.seat] >= self.rules.summit:
            state.win(state.seat, "reaching the summit")
