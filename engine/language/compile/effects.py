"""What a piece of a rule might do, as far as its text tells."""

from typing import NamedTuple

ME, ANYONE = "me", "*"


class Effect(NamedTuple):
    what: str  # a track's `per`, "place", "pile", "name", or one of those below
    which: int | str = 0  # the track's place, the pile's name (or ANYONE), or the rule's own name
    whose: str = ANYONE  # ME, ANYONE, or the name in the rule that holds the player
    where: str = ANYONE  # the name in the rule that holds the space, if one does


Effects = frozenset[Effect]

ROLLS, DRAWS, CHOOSES, PLAYS, SAYS, PREFERS = map(Effect, ("roll", "draw", "choice", "play", "say", "prefer"))
ENDS_TURN, GIVES_TURN, SETS_FIRST, ENDS_GAME = map(Effect, ("turn", "extra", "first", "over"))
ENDS_PHASE, SETS_ORDER = Effect("phase"), Effect("next order")
MILESTONE, LATE_GAME, NAMES_WINNER, NAMES_RESULT = map(Effect, ("milestone", "late", "winner", "result"))
ASKING = frozenset({ROLLS, DRAWS, CHOOSES, PLAYS})


def outside(effects: Effects) -> Effects:
    """Return the effects as a caller sees them, to whom a rule's own names mean nothing."""
    return frozenset(
        effect._replace(whose=ME if effect.whose == ME else ANYONE, where=ANYONE)
        for effect in effects
        if effect.what != "name"
    )
