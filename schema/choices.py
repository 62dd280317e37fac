"""Whether the choices matter: advice on one decision, a session's stakes, and a version's examination."""

from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, Field

from schema.lab import Estimate
from schema.session import new_id, now

PHASES = ("early", "middle", "late")
Verdict = Literal["dominant", "dead", "fine", "unclear"]
Strength = Literal["strong", "weak", "level", "unclear"]
How = Literal["drawn", "picked"]
Ruler = Literal["choices", "luck", "both", "neither", "unclear"]


class WeighedOption(BaseModel):
    label: str
    action: str  # as the row would have it
    cells: dict[str, str]
    win_chance: float
    low: float
    high: float
    count: int  # of playouts; none if every line was searched to its end
    place: str = ""  # on the board
    taken: bool = False


class Advice(BaseModel):
    player: str
    seat: int
    round: int
    question: str
    options: list[WeighedOption]  # the best first
    method: str  # how the chances were found, in words
    is_ahead: bool = False  # it follows the log's last row


class Moment(BaseModel):
    """A row with a choice in it."""

    row: int  # counts the rows of play from 1
    seat: int
    stakes: float
    gain: float | None  # of the option taken, over the mean option
    is_confirmed: bool = False  # by a second and longer look


class SessionStakes(BaseModel):
    id: str
    kind: Literal["stakes"] = "stakes"
    at: AwareDatetime = Field(default_factory=now)
    moments: list[Moment]
    left_out: int = 0  # rows with a choice, of a session too long to weigh them all


class Match(BaseModel):
    """One bot at a table of another, in every seat by turns."""

    bot: str
    against: str
    share: float | None
    low: float | None
    high: float | None
    count: int
    fair: float  # what one more of the others would win
    fair_margin: float = 0  # of its interval, where wins are shared and it had to be measured


class Worth(BaseModel):
    """What getting something adds to the chance of winning, against getting another in its place."""

    name: str
    how: How
    among: str  # the pile that it is drawn from, or what asks for the pick
    worth: float | None = None  # none until it has come often enough
    low: float | None = None
    high: float | None = None
    count: int  # of the draws or random picks in which it could have come
    taken: float | None  # the share of the picks in which the bots took it, of those in which they could
    verdict: Strength = "unclear"
    is_card: bool

    @property
    def margin(self) -> float:
        return 1.0 if self.low is None or self.high is None else (self.high - self.low) / 2


class FieldLine(BaseModel):
    """The straight line that the worths of one place's cards follow, beside one of their fields."""

    how: How
    among: str
    field: str
    slope: float
    intercept: float
    values: dict[str, float]  # of the field, by card
    off: dict[str, float]  # how far above the line each card lies that is clearly off it, the farthest first


class LateGame(BaseModel):
    """How far all of a late game's choices move a player's chance of winning, and all its dice and draws."""

    games: int  # that were finished, with or without a late game
    choices: Estimate
    luck: Estimate
    decisions: float  # in a late game, on average
    dice_and_draws: float
    verdict: Ruler


class OptionUse(BaseModel):
    name: str
    offered: int  # times, beside something else
    taken: float | None  # the share of those
    low: float | None = None
    high: float | None = None
    verdict: Verdict
    edge: Estimate  # its worth
    never_offered: bool = False  # to any bot


class Seats(BaseModel):
    players: int
    games: int
    count: int  # of the games that somebody won
    shares: list[float]  # of those, in turn order
    low: list[float]
    high: list[float]
    favoured: int | None  # a seat from 1, if it is clearly ahead
    unfinished: int | None = None  # games that were cut off, which earlier releases did not count
    problem: str = ""  # a rule that fails with so many


class Examination(BaseModel):
    id: str = Field(default_factory=new_id)
    kind: Literal["balance"] = "balance"
    at: AwareDatetime = Field(default_factory=now)
    bots_version: int
    rules: dict[str, Any]
    players: int
    seed: int
    allowed: float  # seconds
    seconds: float  # that it took
    line_up: list[str] = Field(default_factory=list)
    skill: list[Match]
    playouts: int  # of `search` for a decision
    is_hurried: bool = False  # that is fewer than its usual, for want of time
    stakes: dict[str, Estimate]  # by phase
    depth: dict[str, Estimate] | None
    options: list[OptionUse]
    strategies: list[Match]
    seats: list[Seats]
    # Earlier releases measured neither of these two.
    worth: list[Worth] | None = None
    late: LateGame | None = None
    worth_games: int = 0
    worth_bots: list[str] = Field(default_factory=list)  # none for the game's own mixes
    is_one_sided: bool = False  # nearly all of those games had the same result
    lines: list[FieldLine] = Field(default_factory=list)
    practised: list[str] = Field(default_factory=list)  # what that bot learned, in sentences
    has_choices: bool = True
    quick_bot: str = ""  # the best one, by which depth is measured
    is_cut_off: bool = False  # playouts stopped early, and a learned value judged the rest
    caveat: str = ""
