"""What a search for a cure aims at: a figure, a figure's target, fair seats or fair roles."""

import math
from statistics import fmean
from typing import NamedTuple

from engine.contract.game import AnyGame
from engine.lab.cure.roles import with_roles
from engine.lab.statistics.comparison import direction, holds_for, with_interval
from engine.lab.statistics.intervals import share_estimate
from engine.measures.metrics import FIGURES, figures_of
from engine.words import fold, quote, suggest, to_number
from schema.lab import VersionResult
from schema.problems import Refused

SEATS, ROLES, STALE = "seats", "roles", "stale_rounds"
UNEVEN = 0.05  # the spread of the seats' or roles' shares of wins
MORE_IS_BETTER = ("comeback", "lead_changes", "late_options")


class Aim(NamedTuple):
    key: str  # a figure's, or SEATS or ROLES
    target: float | None = None

    def __str__(self) -> str:
        return self.key if self.target is None else f"{self.key}={self.target:g}"

    @property
    def label(self) -> str:
        """The name of what is measured."""
        return FIGURES[self.key].label if self.key in FIGURES else f"Wins by {self.key.removesuffix('s')}"

    @property
    def wish(self) -> str:
        if self.key not in FIGURES:
            return f"Fair {self.key}"
        if self.target is not None:
            return f"{self.label} near {FIGURES[self.key].format(self.target)}"
        return f"{self.label}: {'higher' if self.key in MORE_IS_BETTER else 'lower'}"

    def miss(self, result: VersionResult) -> float:
        """Return how far a result is from the aim. It is infinite if the games didn't give the figure."""
        if self.key not in FIGURES:
            shares = [share for share, _ in self._shares(result).values()]
            return math.sqrt(fmean((share - fmean(shares)) ** 2 for share in shares)) if shares else math.inf
        if (mean := result.metrics[self.key].mean) is None:
            return math.inf
        if self.target is not None:
            return abs(mean - self.target)
        return -mean if self.key in MORE_IS_BETTER else mean

    def is_clearly_nearer(self, result: VersionResult, baseline: VersionResult) -> bool:
        gain = self.miss(baseline) - self.miss(result)
        if self.key in FIGURES:
            return gain > 0 and direction(result.differences[self.key]) != 0
        return self.is_clearly_better(result, baseline)

    def is_clearly_better(self, one: VersionResult, other: VersionResult) -> bool:
        """Tell whether one result misses the aim by less than another, beyond the luck of both."""
        return self.miss(other) - self.miss(one) > math.hypot(self._margin(one), self._margin(other))

    def is_still_uneven(self, result: VersionResult) -> bool:
        return self.key not in FIGURES and self.miss(result) - self._margin(result) > UNEVEN

    def value_in_words(self, result: VersionResult) -> str:
        if self.key in FIGURES:
            return FIGURES[self.key].format(result.metrics[self.key].mean)
        shares = self._shares(result)
        return ", ".join(f"{name} {share:.0%}".strip() for name, (share, _) in shares.items()) or "no wins"

    def with_evidence(self, result: VersionResult) -> tuple[str, str]:
        """Return a result's value for a table, and what to print under it."""
        if self.key in FIGURES:
            return with_interval(self.key, result.metrics[self.key]), holds_for(result, self.key)
        margins = [margin for _, margin in self._shares(result).values()]
        return self.value_in_words(
            result
        ), f"each to within {max(margins) * 100:.0f} points" if margins else ""

    def _shares(self, result: VersionResult) -> dict[str, tuple[float, float]]:
        """Return each seat's or role's share of wins, with half the width of its interval."""
        if self.key == ROLES:
            return {role: (wins.share, (wins.high - wins.low) / 2) for role, wins in result.role_wins.items()}
        found = {}
        for seat, share in enumerate(result.seat_wins if result.won else (), 1):
            estimate = share_estimate(share * result.won, result.won)
            found[f"seat {seat}"] = share, ((estimate.high or 0) - (estimate.low or 0)) / 2
        return found

    def _margin(self, result: VersionResult) -> float:
        """Return by how much luck may have moved a result's miss."""
        if self.key in FIGURES:
            figure = result.metrics[self.key]
            return math.inf if figure.low is None or figure.high is None else (figure.high - figure.low) / 2
        margins = [margin for _, margin in self._shares(result).values()]
        return fmean(margins) / math.sqrt(max(1, len(margins) - 1)) if margins else math.inf


def aims_of(game: AnyGame) -> list[str]:
    """Return the keys that a cure of this game can aim at, its headline first."""
    headline, *figures = figures_of(game, is_simulated=True)
    if "rounds" not in (headline, *figures):  # the rules fix it, but a cure may change the rules
        figures.insert(0, "rounds")
    return [headline, SEATS, *([ROLES] if with_roles(game.rules) else []), *figures]


def aim_of(text: str) -> Aim:
    """Return the aim that a run has stored."""
    key, _, target = text.partition("=")
    return Aim(key, float(target) if target else None)


def read_aim(text: str, game: AnyGame) -> Aim:
    """Read an aim as it is typed, such as `roles` or `rounds=12`. A blank one is the game's headline."""
    keys = aims_of(game)
    name, equals, wanted = (part.strip() for part in text.partition("="))
    if (key := {fold(key): key for key in keys}.get(fold(name or keys[0]))) is None:
        if fold(name) == ROLES:
            raise Refused("This game has no roles. Add role = true to the pile that holds each player's own.")
        raise Refused(f"A cure of this game can't aim at {quote(name)}. {suggest(name, keys)}")
    if not equals:
        return Aim(key)
    if key not in FIGURES:
        raise Refused(f"A cure aims at fair {key}, which takes no number. Write {quote(key)} alone.")
    number, is_share = to_number(wanted.removesuffix("%")), FIGURES[key].share
    if number is not None and wanted.endswith("%") and is_share:
        number /= 100
    if number is None or number < 0 or (is_share and number > 1):
        example = "a share, such as 0.2 or 20%" if is_share else "a number from 0 up, such as 12"
        raise Refused(f"{quote(wanted)} is no target for {key}. Write {example}.")
    return Aim(key, float(number))
