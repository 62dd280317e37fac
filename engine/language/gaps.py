"""What follows when a rule stops at something that nobody saw: all that it might have changed is unsure."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from engine.language import knowledge
from engine.language.effects import ANYONE, ME, Effect, Effects
from engine.language.names import Names, identifier
from engine.language.program import Rules
from engine.language.values import HazyPile, Player, Stop, Unsure, guess
from engine.language.world import World
from engine.state import NOBODY

_DOUBTS = ("turn", "extra", "first", "over")


def blur_after(rules: Rules, world: World, stop: Stop, me: int) -> Effects:
    """From the line at which each running rule stood. Gives the effects that were not run."""
    blur(rules, world, stop.unrun, me)
    unrun = stop.unrun
    for _, line, frame in rules.compiler.frames(stop):
        blur(rules, world, line.rest, me, frame.f_locals)
        unrun |= line.rest
    return rules.expanded(unrun)


def blur(rules: Rules, world: World, effects: Effects, me: int, held: Mapping[str, Any] = {}) -> None:
    names = rules.names
    world.was_blurred |= bool(effects)
    for what, which, whose in rules.expanded(effects):
        named = None if Effect("name", whose) in effects else held.get(f"v_{whose}")
        seats: Iterable[int] = range(len(world.names))
        if (whose == ME and me != NOBODY) or type(named) is Player:
            seats = [named.at if type(named) is Player else me]
        if what in _DOUBTS:
            world.doubts |= {what}
        elif what == "skip":
            world.may_skip |= set(seats)
        elif what == "out":
            world.may_be_out |= {seat for seat in seats if not world.out[seat]}
            world.doubts |= {"over", "turn"}
        elif what == "pile":
            knowledge.lose_track(world)
            slots = names.piles.values() if which == ANYONE else [names.piles[identifier(str(which))]]
            for at in {
                names.pile_at(slot, seat)
                for slot in slots
                for seat in (seats if which != ANYONE else range(len(world.names)))
            }:
                world.piles[at].__class__ = HazyPile
        elif what == "bonus":
            world.bonus = Unsure(guess(world.bonus))
        elif what == "place":
            _blur(world.places, seats)
        elif isinstance(which, int) and what == "player":
            for seat in seats:
                _blur(world.values[seat], [which])
        elif isinstance(which, int) and what in ("table", "space"):
            values = world.table if what == "table" else world.on_spaces[which]
            _blur(values, [which] if what == "table" else range(len(values)))


def _blur(values: list[Any], places: Iterable[int]) -> None:
    for at in places:
        values[at] = Unsure(guess(values[at]))


def unsure_tracks(world: World) -> tuple[tuple[int, int], ...]:
    owners = (*enumerate(world.values), (NOBODY, world.table))
    return tuple(
        (seat, at) for seat, values in owners for at, value in enumerate(values) if type(value) is Unsure
    )


def has_gaps(world: World) -> bool:
    return is_blurred(world) or any(map(knowledge.unseen, world.piles))


def is_blurred(world: World) -> bool:
    """Whether a rule that stopped has left anything unsure."""
    lists = (*world.values, *world.on_spaces, world.table, world.places, *(due.given for due in world.due))
    return bool(
        world.doubts
        or world.may_skip
        or world.may_be_out
        or any(isinstance(value, Unsure) for values in lists for value in values)
        or any(type(pile) is HazyPile for pile in world.piles)
    )


def fill_gaps(names: Names, world: World, rng: Random) -> None:
    """Unseen cards are dealt to fit. What is unsure is taken as it stands."""
    knowledge.redeal(names, world, NOBODY, rng)
    for values in (*world.values, *world.on_spaces, world.table, world.places):
        values[:] = map(guess, values)
    world.due = tuple(due for due in world.due if not any(isinstance(value, Unsure) for value in due.given))
    world.doubts = world.may_skip = world.may_be_out = frozenset()  # type: ignore[assignment]
