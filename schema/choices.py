"""Whether the choices matter: advice on one decision, a session's stakes, and a version's examination."""

from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, Field

from schema.lab import Estimate
from schema.session import new_id, now

PHASES = ("early", "middle", "late")
Verdict = Literal["dominant", "dead", "fine", "unclear"]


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


class OptionUse(BaseModel):
    name: str
    offered: int  # times, to `search`
    taken: float | None  # the share of those
    low: float | None = None
    high: float | None = None
    verdict: Verdict
    edge: Estimate  # the chance of winning with it, less that without it
    never_offered: bool = False  # to any bot


class Seats(BaseModel):
    players: int
    games: int
    count: int  # of the games that somebody won
    shares: list[float]  # of those, in turn order
    low: list[float]
    high: list[float]
    favoured: int | None  # a seat from 1, if it is clearly ahead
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
    has_choices: bool = True  # `search` met one
    quick_bot: str = ""  # the best one, by which depth is measured
    is_cut_off: bool = False  # playouts stopped early, and a learned value judged the rest
    caveat: str = ""
