"""What follows when a rule stops at something that nobody saw: all that it might have changed is unsure."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from engine.contract.state import NOBODY
from engine.language.compile.effects import ANYONE, ME, Effect, Effects
from engine.language.compile.rules import Rules
from engine.language.parts.names import PIECES, Names, identifier
from engine.language.parts.values import Card, Player, Space, Stop, Unsure, UnsurePile, guess
from engine.language.run import knowledge, memory
from engine.language.run.holdings import holdings, owners_of
from engine.language.run.library import is_before_the_turns
from engine.language.run.state import ScriptState

_OF_THE_COURSE_OF_PLAY = ("turn", "extra", "first", "over", "phase")


def make_unsure_after(rules: Rules, state: ScriptState, stop: Stop, me: int) -> Effects:
    """Make unsure all that the stopped rules might still have changed, and return the effects not run."""
    make_unsure(rules, state, stop.unrun, me)
    unrun = stop.unrun
    for _, line, frame in rules.compiler.frames(stop):
        make_unsure(rules, state, line.rest, me, frame.f_locals)
        unrun |= line.rest
    return rules.expanded(unrun)


def make_unsure(
    rules: Rules, state: ScriptState, effects: Effects, me: int, held: Mapping[str, Any] = {}
) -> None:
    names = rules.names
    state.was_made_unsure |= bool(effects)
    for what, which, whose, where in rules.expanded(effects):
        named, space = (None if Effect("name", n) in effects else held.get(f"v_{n}") for n in (whose, where))
        spaces = [space.at] if isinstance(space, Space) else range(len(names.terrain.spaces))
        seats: Iterable[int] = range(len(state.names))
        if (whose == ME and me != NOBODY) or type(named) is Player:
            seats = [named.at if type(named) is Player else me]
        if what in _OF_THE_COURSE_OF_PLAY:
            state.unsure_of |= {what}
        elif what == "next order":
            state.unsure_of |= {"whole order" if is_before_the_turns(state) and state.round else what}
        elif what == "skip":
            state.may_skip |= set(seats)
        elif what == "out":
            state.may_be_out |= {seat for seat in seats if not state.out[seat]}
            state.unsure_of |= {"over", "turn"}
        elif what == "pile":
            knowledge.lose_track(state)
            slots = names.piles.values() if which == ANYONE else [names.piles[identifier(str(which))]]
            for slot in slots:
                every = names.all_like(slot, seats if which != ANYONE else range(len(state.names)))
                for at in [every[index] for index in spaces] if slot.per == "space" else every:
                    knowledge.make_unsure(state, state.piles[at])
        elif what == "bonus":
            state.bonus = Unsure(guess(state.bonus))
        elif what == "place":
            _make_unsure(state.places, seats)
        elif isinstance(which, int) and what == "player":
            for seat in seats:
                _make_unsure(state.values[seat], [which])
        elif isinstance(which, int) and what in ("table", "space"):
            values = state.table if what == "table" else state.on_spaces[which]
            _make_unsure(values, [which] if what == "table" else spaces)
        elif isinstance(which, int) and what == PIECES:
            for seat in seats:
                _make_unsure(state.pieces[seat][which], spaces)
        elif isinstance(which, int) and what == "card" and type(named) is Card and named.token:
            _make_unsure(state.on_cards.setdefault(named.token, [*names.starts[what]]), [which])
        elif isinstance(which, int) and what == "card":
            track = names.tracks[identifier(names.tracks_per[what][which].name)]
            for seat in owners_of(state, track):
                for holding in holdings(names, state, track, seat):
                    _make_unsure(holding.values, [which])


def _make_unsure(values: list[Any], places: Iterable[int]) -> None:
    for at in places:
        values[at] = Unsure(guess(values[at]))


def unsure_tracks(state: ScriptState) -> tuple[tuple[int, int], ...]:
    owners = (*enumerate(state.values), (NOBODY, state.table))
    return tuple(
        (seat, at) for seat, values in owners for at, value in enumerate(values) if type(value) is Unsure
    )


def _all_values(state: ScriptState) -> list[list[Any]]:
    pieces = (values for own in state.pieces for values in own)
    return [*state.values, *state.on_spaces, *pieces, *state.on_cards.values(), state.table, state.places]


def has_gaps(state: ScriptState) -> bool:
    return is_unsure(state) or any(map(knowledge.unseen, state.piles))


def is_unsure(state: ScriptState) -> bool:
    """Tell whether a rule that stopped has left anything unsure."""
    lists = (*_all_values(state), *(due.given for due in state.due))
    return bool(
        state.unsure_of
        or state.may_skip
        or state.may_be_out
        or any(isinstance(value, Unsure) for values in lists for value in values)
        or any(type(pile) is UnsurePile for pile in state.piles)
    )


def fill_gaps(names: Names, state: ScriptState, rng: Random) -> None:
    """Close the state's gaps: deal the unseen cards to fit, and take what is unsure as it stands."""
    memory.redeal(names, state, NOBODY, rng)
    for values in _all_values(state):
        values[:] = map(guess, values)
    state.due = tuple(due for due in state.due if not any(isinstance(value, Unsure) for value in due.given))
    state.unsure_of = state.may_skip = state.may_be_out = frozenset()  # type: ignore[assignment]
