"""How much better than expected each choice in practice turned out.

One win says little about each of two hundred choices. So a linear judge learns what a situation is worth,
and a choice gets the change in that worth over the next several times that its question comes up. A turn's
small choices are then judged within a turn or two, and a choice that comes once by the whole game.
"""

from typing import NamedTuple

import numpy as np

from engine.bots.practised.network import Array, Pick, Question

FORESIGHT = 0.92  # the weight of each further time that a question comes up
JUDGES_REACH = 0.5  # the share of a game that the judge looks ahead to learn a situation's worth
MEMORY = 0.8  # the weight that earlier lessons keep in the judge, with each new one
CAUTION = 0.02  # the ridge of the judge's regression
LEAD_WEIGHT = 0.35  # of a usual lead beside a win, where the lead is what wins
ENDINGS_KEPT = 200


class Life(NamedTuple):
    """One seat's choices in one game, and how the game ended for it."""

    picks: list[Pick]
    share: float  # of the win
    lead: float


class Judge:
    def __init__(self, width: int) -> None:
        self._weights, self._products, self._squares = (
            np.zeros(width),
            np.zeros(width),
            np.zeros((width, width)),
        )
        self._endings: list[tuple[float, float]] = []

    def edges(self, lives: list[Life], sensed: Array) -> Array:
        """Learn from these lives, and return each pick's edge. `sensed` has a row for each pick."""
        rate = self._rate_of_the_lead(lives)
        leads = rate * np.array([pick.lead for life in lives for pick in life.picks])
        endings = [life.share + rate * life.lead for life in lives]
        worths = leads + sensed @ self._weights
        later = worths + _surprises(lives, endings, worths.tolist(), by_question=False)
        self._squares = MEMORY * self._squares + sensed.T @ sensed
        self._products = MEMORY * self._products + sensed.T @ (later - leads)
        ridge = CAUTION * self._squares[0, 0] * np.eye(len(self._weights))
        ridge[0, 0] = 0  # the first of a situation's numbers is the constant
        self._weights = np.linalg.solve(self._squares + ridge, self._products)
        return _surprises(lives, endings, (leads + sensed @ self._weights).tolist(), by_question=True)

    def _rate_of_the_lead(self, lives: list[Life]) -> float:
        """Return what one point of lead is worth. It counts only as far as it goes with winning."""
        self._endings = [*self._endings, *((life.share, life.lead) for life in lives)][-ENDINGS_KEPT:]
        shares, leads = np.array(self._endings, dtype=float).T
        if leads.std() < 1e-9:
            return 0
        # While nobody wins, or everybody does, the lead is all that there is to learn from.
        agreement = np.corrcoef(shares, leads)[0, 1] if shares.std() > 1e-9 else 0.5
        return float(LEAD_WEIGHT * max(0, agreement) / leads.std())


def _surprises(lives: list[Life], endings: list[float], worths: list[float], *, by_question: bool) -> Array:
    """Return by how much the worths after each pick exceed its own, the nearest counting most."""
    found, at = np.zeros(len(worths)), len(worths)
    for life, ending in zip(reversed(lives), reversed(endings), strict=True):
        weight = FORESIGHT if by_question else 1 - 1 / (1 + JUDGES_REACH * len(life.picks))
        outlooks: dict[Question | None, float] = {}
        for pick in reversed(life.picks):
            at, key = at - 1, pick.question if by_question else None
            found[at] = surprise = outlooks.get(key, ending) - worths[at]
            outlooks[key] = worths[at] + weight * surprise
    return found
