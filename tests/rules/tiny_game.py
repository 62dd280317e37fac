"""A whole game in one file, as docs/architecture.md describes: throw a die, first to 20 wins."""

from dataclasses import dataclass, field

from engine.contract.game import Action, Bots, Deed, Game, Track
from engine.contract.offers import Offer, die, turn_row
from engine.contract.picture import Paragraph
from engine.contract.state import State
from schema.ruleset import Ruleset, setting


class ClimbRules(Ruleset):
    summit: int = setting(20, "Height of the summit", ge=1, le=100)


@dataclass(slots=True, kw_only=True)
class Slope(State):
    summit: int
    heights: list = field(default_factory=list)
    climbed: bool = False


def climb(slope, roll):
    """The one rule, for recorded rows and bots alike."""
    slope.tally.milestone |= slope.heights[slope.seat] + roll > max(slope.heights)
    slope.heights[slope.seat] += roll
    slope.climbed = True
    slope.spend_turn_on(1)
    if slope.story:
        slope.story.say(f"{slope.names[slope.seat]} climbs {roll}.")
    if slope.heights[slope.seat] >= slope.summit:
        slope.win(slope.seat, "reaching the summit")


class Climbers(Bots):
    mixes = {"Climbers": ("climber",)}

    def prepare(self):
        """Nothing is hidden."""

    def play_turn(self):
        climb(self.state, roll := self.roll())
        self.write("climb", self.state.seat, roll=roll)


class Climb(Game):
    key, title, model, bots = "climb", "Climb", ClimbRules, Climbers
    tracks = (Track("height", "Height"),)
    actions = {"climb": Action("Climb", {"roll": "Die"})}
    activities = ("Not recorded", "Climb")

    def new_state(self):
        return Slope(summit=self.rules.summit)

    def add_player(self, state, place):
        state.heights.append(0)

    def read(self, state, action, cells):
        cells.require("roll", "a die")
        roll = cells.die("roll")
        return Deed(lambda: climb(state, roll), needs_new_turn=state.climbed)

    def begin_turn(self, state, again):
        state.climbed = False

    def turn_is_done(self, state):
        return state.climbed

    def offers(self, state):
        return (
            []
            if state.climbed
            else [
                Offer(
                    "climb", "Climb", turn_row(state, "climb"), (die("roll", "Die", unseen=False),), main=True
                )
            ]
        )

    def values(self, state, seat):
        return (state.heights[seat],)

    standing = values

    def set_track(self, state, seat, key, value):
        state.heights[seat] = value

    def rulebook(self):
        return [Paragraph("Winning", f"Climb by a die. The first to {self.rules.summit} wins.")]
