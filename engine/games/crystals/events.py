"""What a state of Crystals remembers of things that have begun, or that may have to be taken back."""

from typing import Any, NamedTuple

from engine.contract.state import Due
from engine.games.crystals.grid import UNKNOWN


class Fight(NamedTuple):
    """A fight that has begun and is not yet decided. The attacker is the player whose turn it is."""

    defender: int
    card: str | None = None
    defender_card: str | None = None
    step: int = 0  # the last step that left it undecided
    bonuses: tuple[Any, Any] = (0, 0)  # from added rules, the attacker's first; they may be unsure


class Retreat(NamedTuple):
    loser: int
    tile: int  # where the fight was


class Landing(NamedTuple):
    """What a move collected, to be handed back if it turns out to have led to a fight."""

    beads: int
    health: int
    step: int


class Slip(NamedTuple):
    """Where a player was by the rules, when a row had them stay somewhere else."""

    tile: int
    counted: int
    round: int


class Fall(NamedTuple):
    """What a player lost by going out, in case the table turns out to have left them standing."""

    beads: int
    hand: tuple[str, ...]
    crystals: int
    victor: int | None
    tile: int = UNKNOWN
    idle: tuple[Due, ...] = ()  # the victor's triggers that found nothing to do
