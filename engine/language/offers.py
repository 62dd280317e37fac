"""What a recorder is asked that no rule asks: plain facts, and numbers that only the table can tell."""

from collections.abc import Collection

from engine.language.names import Names
from engine.language.rows import label_of
from engine.language.values import Unsure, guess
from engine.language.world import World
from engine.offers import FACES, Offer, Option, Question, choices
from engine.state import NOBODY
from schema.row import Row


def fact_question(names: Names, state: World, fact: str) -> Question:
    if fact == "roll":
        return Question("roll", "Roll", "die", choices(FACES), typed=True)
    if fact == "card":
        return Question("card", "Card", "choice", choices(names.cards), typed=not names.cards)
    others = choices(name for seat, name in enumerate(state.names) if seat != state.seat)
    if names.terrain.spaces:
        return Question(
            "target", "Target", "place", (*(Option(str(space)) for space in names.terrain.spaces), *others)
        )
    return Question("target", "Target", "choice", others, typed=True)


def counting_offers(
    names: Names, state: World, unsure: Collection[tuple[int, int]], *, places: bool, shift: int = 0
) -> list[Offer]:
    """For the numbers that only the table can tell: those kept by hand, and those that are unsure.

    `shift` is how many of the game's tracks the script lacks.
    """
    found = []
    for seat, values in (*enumerate(state.values), (NOBODY, state.table)):
        numbers = [
            Question(track.name, label_of(names.spoken(track.name)), "number", start=guess(values[at]))
            for at, track in enumerate(names.tracks_per["table" if seat == NOBODY else "player"])
            if track.by_hand or (seat, at + shift * (seat != NOBODY)) in unsure
        ]
        if places and seat != NOBODY and type(state.places[seat]) is Unsure:
            numbers.append(
                Question(
                    "place",
                    "Tap where they are",
                    "place",
                    tuple(Option(str(s)) for s in names.terrain.spaces),
                )
            )
        if numbers and (seat == NOBODY or not state.out[seat]):
            row = Row(player=None if seat == NOBODY else state.names[seat], action="observe")
            found.append(Offer(f"count-{seat + 1}", row.player or "The table", row, tuple(numbers)))
    return found
