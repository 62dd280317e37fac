"""The offers by which a table tells the numbers that the rules can't."""

from collections.abc import Callable, Collection, Sequence

from engine.contract.core import AnyCore
from engine.contract.offers import Offer, Option, Question
from engine.contract.state import NOBODY, State
from schema.row import Row

OBSERVE = "observe"
PLACE = "place"
UP_NEXT = "up_next"  # the cell that says how far play has come: to a player, a trigger or THE_END
THE_END = "end"


def counting_offers(
    game: AnyCore,
    state: State,
    unsure: Collection[tuple[int, int]],
    by_hand: Collection[str] = (),
    more: Callable[[int], Sequence[Question]] = lambda seat: (),
) -> list[Offer]:
    """Return an offer for each player and the table: its tracks that are unsure or `by_hand`, and `more`."""
    found = []
    owners = [(seat, game.tracks, game.values(state, seat)) for seat in range(len(state.names))]
    for seat, tracks, values in (*owners, (NOBODY, game.table_tracks, game.table_values(state))):
        is_in = seat == NOBODY or not state.out[seat]
        numbers = [
            Question(track.key, track.label, "number", start=values[at], is_a_guess=(seat, at) in unsure)
            for at, track in enumerate(tracks)
            if (is_in and track.key in by_hand) or (seat, at) in unsure
        ]
        if questions := (*numbers, *(more(seat) if is_in else ())):
            row = observation(state, seat)
            found.append(Offer(f"count-{seat + 1}", row.player or "The table", row, questions))
    return found


def observation(state: State, seat: int, **cells: str) -> Row:
    return Row(player=None if seat == NOBODY else state.names[seat], action=OBSERVE, cells=cells)


def place_question(places: Sequence[str]) -> Question:
    return Question(PLACE, "Tap where they are", "place", tuple(map(Option, places)))
