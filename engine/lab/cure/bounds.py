"""What a cure must leave of the game, and what it must add."""

import math

from engine.lab.statistics.comparison import direction, seat_gap, share_in_words
from schema.lab import Bounds, VersionResult

LEAST_FURTHER_OPTIONS = 0.1  # in a late turn
NO_WORSE = 0.9
NO_MORE_TO_DECIDE = "no more to decide"


def broken_bounds(
    result: VersionResult, baseline: VersionResult, bounds: Bounds, margin: float = 0
) -> list[str]:
    """Return the bounds that a result breaks, in words.

    `margin` is how many standard errors a result may miss a bound by, while games are few.
    """

    def slack(share: float, games: int = result.games, errors: float = margin) -> float:
        return errors * math.sqrt(share * (1 - share) / max(1, games))

    rounds = result.metrics["rounds"]
    longest = rounds.high if margin and rounds.high else rounds.mean
    length = (longest or 0) / (baseline.metrics["rounds"].mean or 1)
    broken = []
    if length < bounds.least_length:
        broken.append(f"only {length:.0%} of the baseline's length")
    # A cure needn't mend a bound that the baseline breaks, but it may not make that worse.
    least_late_games = min(bounds.least_late_games, baseline.late_games * NO_WORSE)
    if result.late_games + slack(least_late_games) < least_late_games:
        broken.append(f"a late game in only {result.late_games:.0%} of games")
    # Where most games are drawn, the few wins would make any seat look unfair.
    luck = slack(1 / len(result.seat_wins), result.won, margin if result.won > result.games / 2 else 2)
    if seat_gap(baseline) > bounds.most_seat_gap + slack(1 / len(baseline.seat_wins), baseline.won, 2):
        most_seat_gap = seat_gap(baseline) + bounds.most_seat_gap
    else:
        most_seat_gap = bounds.most_seat_gap
    if seat_gap(result) > most_seat_gap + luck:
        broken.append(f"a seat is {seat_gap(result) * 100:.1f} points from a fair share")
    if (more_lost := (result.lost - baseline.lost) / result.games) > 2 * bounds.most_more_draws + slack(0.5):
        broken.append(f"everybody loses {more_lost * 100:.0f} points more often")
    if (result.draws - baseline.draws) / result.games > bounds.most_more_draws + slack(0.5):
        broken.append(f"{share_in_words(result.draws, result.games)} of games drawn")
    # A game that never ends may have no stale round, and be no cure for all that.
    if (result.unfinished - baseline.unfinished) / result.games > bounds.most_more_draws + slack(0.5):
        broken.append(f"{share_in_words(result.unfinished, result.games)} of games never end")
    return broken


def lack_of_choice(result: VersionResult, baseline: VersionResult, *, is_final: bool) -> list[str]:
    """Return a broken bound if a change adds no options to a late turn.

    Any card or milestone ends a stale spell, so few stale rounds alone prove nothing.
    """
    mine, base = (version.metrics["late_options"].mean for version in (result, baseline))
    if mine is None or base is None:
        return []
    if mine - base >= LEAST_FURTHER_OPTIONS / (1 if is_final else 2) and (
        not is_final or direction(result.differences["late_options"]) > 0
    ):
        return []
    return [f"{NO_MORE_TO_DECIDE} in a late turn ({mine:.1f} options, against {base:.1f})"]


def only_lacks_choice(result: VersionResult) -> bool:
    return len(result.broken_bounds) == 1 and result.broken_bounds[0].startswith(NO_MORE_TO_DECIDE)
