"""What the figures and the dashboards need to know of a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.contract.state import State, Tally

NOT_RECORDED = "Not recorded"  # the first of every game's activities
LATE_OPTIONS = {"late_options": ("options", "turns_with_options")}  # for a game that counts them
# The figures that a game may lead with. Rounds can be stale only where the rules say what a milestone is.
BY_STALENESS, BY_SETTLING = ("stale_rounds",), ("settled_share", "longest_freeze")


class Breakdown(NamedTuple):
    """A bar chart by player, of entries in State.ledger."""

    title: str
    unit: str
    entries: tuple[str, ...]


class ByRound(NamedTuple):
    """A chart of stacked bars by round."""

    title: str
    series: Mapping[str, str]  # an attribute of the game's tally: its name in the legend


CARDS_BY_ROUND = ByRound("Cards in each round", {"cards_played": "Cards"})


@dataclass(frozen=True)
class Figures:
    activities: tuple[str, ...]  # what a turn is spent on, least eventful first
    headline: tuple[str, ...] = BY_SETTLING
    fixed: frozenset[str] = frozenset()  # figures that follow from the rules, which the pages leave out
    table_lead: str = ""  # the lead track, if it is the table's
    # What players may choose among, so that a page can name what never came on offer.
    actions: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()  # if there are more than the notation has
    resources: tuple[str, ...] = ()  # the tracks that players spend
    resets: frozenset[str] = frozenset()  # the tracks that every turn or round sets anew
    idle_up_to: int | None = None  # the last activity that counts as idle, if any does
    marks: Mapping[str, str] = field(default_factory=dict)  # moments that charts mark and the replay jumps to
    breakdowns: tuple[Breakdown, ...] = ()
    by_round: ByRound = CARDS_BY_ROUND
    # Figures of this game's own, as (part, whole) of two of its tally's fields over the late game.
    late_ratios: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    side_figure: str = ""  # the one that best shows what a cure leaves uncured
    milestone_words: str = "a new best on the lead track"
    drought_words: str = "Nobody set a new best"
    late_words: str = ""  # what happens in the round before the late game begins
    late_is_last_third: bool = False  # otherwise the rules set `state.late_round`

    def late_round(self, state: State) -> int | None:
        """Return the first round of the late game, or None if the game never got there."""
        return state.round - state.round // 3 + 1 if self.late_is_last_third else state.late_round

    def note_choice(self, state: Any, action: str) -> None:
        """Tally what was on offer and what was taken, before a turn's row is applied.

        A game whose rules tally that as they run has nothing to do here.
        """

    def late_remarks(self, late: Sequence[Tally]) -> list[str]:
        """Return sentences on the late rounds, for a session's summary."""
        return []
