"""What the dashboards show of Crystals."""

from collections.abc import Sequence

from engine.contract.figures import BY_STALENESS, LATE_OPTIONS, Breakdown, ByRound, Figures
from engine.contract.state import Tally
from engine.games.crystals import legal
from engine.games.crystals.state import ACTIVITIES, MOVING, CrystalsState, CrystalsTally
from engine.words import count


class CrystalsFigures(Figures):
    def note_choice(self, state: CrystalsState, action: str) -> None:
        if action != "fight":  # which follows from a move
            legal.note_choice(state, action)

    def late_remarks(self, late: Sequence[Tally]) -> list[str]:
        rounds = [tally for tally in late if isinstance(tally, CrystalsTally)]
        fights, bare = sum(tally.fights for tally in rounds), sum(tally.bare_fights for tally in rounds)
        return [f"Of {count(fights, 'late fight')}, {bare} used no card."] if fights else []


FIGURES = CrystalsFigures(
    activities=ACTIVITIES,
    headline=BY_STALENESS,
    resources=("energy",),
    idle_up_to=MOVING,
    marks={"fight": "Fight", "claim": "Claim", "out": "Elimination"},
    breakdowns=(
        Breakdown("Fights and cards by player", "Times", ("Fights won", "Fights lost", "Cards played")),
    ),
    by_round=ByRound(
        "Fights and cards in each round",
        {"bare_fights": "Fights with no card", "armed_fights": "Fights with a card", "cards_played": "Cards"},
    ),
    late_ratios={
        "bare_fight_share": ("bare_fights", "fights"),
        "flight_share": ("flights", "moves"),
        "healing_ratio": ("healed", "lost"),
        **LATE_OPTIONS,
    },
    side_figure="bare_fight_share",
    milestone_words="a crystal taken or changing hands, or a player going out",
    drought_words="Nothing changed hands",
    late_words="The last crystal went",
)
