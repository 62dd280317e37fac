"""The results of simulations, as they are stored and printed."""

from typing import Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, Field, computed_field, model_validator

from schema.session import new_id, now

_LATER_FIGURES = (
    *("late_options", "settled_share", "halfway_leader_won", "comeback", "longest_freeze"),
    *("turn_seconds", "wait_seconds"),
)


class Estimate(BaseModel):
    """A mean and its 95% interval, over the games that give the figure."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None
    count: int = 0


class RoleWins(BaseModel):
    """A role's share of wins, and its 95% interval. Those who tie share a win."""

    games: int  # finished ones; a game counts once for each player who had the role
    share: float
    low: float
    high: float


class WithSearch(BaseModel):
    """A finalist of a search for a cure, with one `search` at each table."""

    games: int
    playouts: int
    stale_rounds: Estimate
    rounds: Estimate
    obvious: list[str]  # cards and actions that it nearly always or hardly ever takes
    real_options: float | None = None  # further late options than the baseline's, besides those


class VersionResult(BaseModel):
    rules: str
    games: int
    unfinished: int
    late_games: float  # the share of games that had a late game
    seat_wins: list[float]  # shares of the games that were won, in turn order
    won_by: dict[str, int]
    lost: int = 0  # by everybody
    final_tracks: dict[str, list[float]] = Field(default_factory=dict)  # each one's mean, by seat
    scores: dict[str, Estimate] = Field(default_factory=dict)  # the mean score, the winner's, and the margin
    role_wins: dict[str, RoleWins] = Field(default_factory=dict)
    metrics: dict[str, Estimate]
    # Against the first version, seed by seed.
    differences: dict[str, Estimate] = Field(default_factory=dict)
    differences_by_mix: dict[str, dict[str, Estimate]] = Field(default_factory=dict)
    broken_bounds: list[str] = Field(default_factory=list)
    with_search: WithSearch | None = None
    caveat: str = ""  # about house rules that the bots played without

    @model_validator(mode="after")
    def _has_the_later_figures(self) -> Self:
        """Add an empty estimate for a figure that did not yet exist when the run was stored."""
        for figures in filter(None, (self.metrics, self.differences, *self.differences_by_mix.values())):
            for key in _LATER_FIGURES:
                figures.setdefault(key, Estimate())
        return self

    @property
    def won(self) -> int:
        return sum(self.won_by.values())

    @computed_field  # type: ignore[prop-decorator]
    @property
    def draws(self) -> int:
        return self.games - self.unfinished - self.won - self.lost

    @computed_field  # type: ignore[prop-decorator]
    @property
    def outcomes(self) -> dict[str, int]:
        return {"won": self.won, "drawn": self.draws, "lost": self.lost}


class Bounds(BaseModel):
    """What a cure must leave of the game."""

    least_length: float = 0.5  # of the baseline's
    least_late_games: float = 1 / 3
    most_seat_gap: float = 0.05  # from a fair share
    most_more_draws: float = 0.1  # of all games, beyond the baseline's


class LabRun(BaseModel):
    id: str = Field(default_factory=new_id)
    kind: Literal["compare", "cure", "what-if"] = "compare"
    at: AwareDatetime = Field(default_factory=now)
    bots_version: int
    method: int = 1  # of its intervals
    players: int
    line_up: list[str] = Field(default_factory=list)  # the bots by seat; none for the game's own mixes
    first_seed: int  # the games' seeds count up from here
    versions: list[dict[str, Any]]  # frozen rulesets, the baseline first
    results: list[VersionResult]
    aim: str = "stale_rounds"  # of a search for a cure, as --aim takes it
    bounds: Bounds | None = None
    candidates: int = 0  # how many a search for a cure began with
    session: str = ""  # where a what-if starts
    step: int = 0
    start: str = ""  # the fingerprint of the log up to that step


class WinChances(BaseModel):
    id: str
    kind: Literal["chances"] = "chances"
    at: AwareDatetime = Field(default_factory=now)
    games: int  # from each moment
    shares: dict[int, list[float]]  # after a round: each seat's share of wins
    # After so many rows of play. Notes don't count, so that adding one leaves these in place.
    after_rows: dict[int, list[float]] = Field(default_factory=dict)
