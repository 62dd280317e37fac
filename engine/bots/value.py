"""Each player's chance of winning from their tracks alone, learned from quick games."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from schema.row import Number

RIDGE = 3.0
CLEAR, CLEAR_CURVE = 3.0, 2.0  # standard errors by which a track must show that it matters, or bends
RIGID = 1e12


class Sighting(NamedTuple):
    """A game as a round ended, and who went on to win it."""

    game: int
    tracks: list[tuple[Number, ...]]  # by seat
    out: list[bool]
    winner: int


class Term(NamedTuple):
    track: int
    centre: float
    low: float  # of what was seen, beyond which the curve is not trusted
    high: float
    slope: float
    curve: float


class Value(NamedTuple):
    terms: tuple[Term, ...]

    def chance(self, tracks: Sequence[tuple[Number, ...]], out: Sequence[bool], seat: int) -> float:
        strengths = [
            0.0 if is_out else math.exp(self._score(values))
            for values, is_out in zip(tracks, out, strict=True)
        ]
        return strengths[seat] / (sum(strengths) or 1)

    def _score(self, values: tuple[Number, ...]) -> float:
        score = 0.0
        for track, centre, low, high, slope, curve in self.terms:
            bent = min(high, max(low, values[track])) - centre
            score += slope * (values[track] - centre) + curve * bent * bent
        return min(300.0, max(-300.0, score))


def learn(sightings: Sequence[Sighting], decisive: Collection[int] = ()) -> Value | None:
    """Fit a conditional logit with a slope and a curve for each track.

    Return None if no track clearly matters.
    """
    import numpy as np  # slow to import, and most commands never get here

    raw = np.array([s.tracks for s in sightings], dtype=float)
    is_in, games = ~np.array([s.out for s in sightings]), np.array([s.game for s in sightings])
    won = np.eye(raw.shape[1])[[s.winner for s in sightings]]
    centres, spreads = raw[is_in].mean(0), raw[is_in].std(0)
    kept = [track for track in range(raw.shape[2]) if spreads[track] > 0]
    straight: set[int] = set()
    while kept:
        ridge = np.array([RIDGE] * len(kept) + [RIGID if track in straight else RIDGE for track in kept])
        x = (raw[:, :, kept] - centres[kept]) / spreads[kept]
        x, weights = np.concatenate([x, x * x], axis=2), np.zeros(2 * len(kept))
        for _ in range(8):  # Newton's method
            scores = np.where(is_in, x @ weights, -np.inf)
            chances = np.exp(scores - scores.max(1, keepdims=True))
            chances /= chances.sum(1, keepdims=True)
            apart = x - np.einsum("ns,nsf->nf", chances, x)[:, None]
            slopes = np.einsum("ns,nsf->nf", won, apart)
            inverse = np.linalg.inv(np.einsum("ns,nsf,nsg->fg", chances, apart, apart) + np.diag(ridge))
            weights += inverse @ (slopes.sum(0) - ridge * weights)
        # One game's sightings share their winner, so the errors are reckoned by game.
        np.add.at(by_game := np.zeros((games.max() + 1, len(weights))), games, slopes)
        errors = np.sqrt(np.diag(inverse @ by_game.T @ by_game @ inverse)) + 1e-9
        sizes = (np.abs(weights) / errors).reshape(2, -1)
        if (
            faint := {track for track, size in zip(kept, sizes[1], strict=True) if size < CLEAR_CURVE}
            - straight
        ):
            straight |= faint
            continue
        clarity = sizes.max(0)
        clarity += [CLEAR if track in decisive else 0 for track in kept]
        if clarity.min() >= CLEAR:
            lows, highs = raw[is_in].min(0), raw[is_in].max(0)
            return Value(
                tuple(
                    Term(
                        t,
                        *(
                            round(float(n), 9)
                            for n in (centres[t], lows[t], highs[t], a / spreads[t], b / spreads[t] ** 2)
                        ),
                    )
                    for t, (a, b) in zip(kept, weights.reshape(2, -1).T, strict=True)
                )
            )
        del kept[int(clarity.argmin())]
    return None
