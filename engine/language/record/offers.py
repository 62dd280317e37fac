"""What a recorder is asked that no rule asks: the plain facts of an action."""

from engine.contract.offers import FACES, Option, Question, choices
from engine.language.parts.names import Names
from engine.language.run.state import ScriptState


def fact_question(names: Names, state: ScriptState, fact: str) -> Question:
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
