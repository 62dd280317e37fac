"""How a game in progress takes the shape of other rules, which may have more tracks or its first actions."""

from dataclasses import fields
from typing import Any

from engine.contract.state import Due, State
from engine.games.own.agenda import OwnAgenda, OwnState
from engine.games.own.pad import PadState
from engine.language.compile.program import Program
from schema.limits import MAX_PLAYERS
from schema.problems import Refused

_MAY_GROW = ("player", "table")
_KEEPS_ITS_SHAPE = (
    "A game in progress keeps its tracks, piles, board and phases. Choose rules that share them."
)


def shape_of(program: Program) -> tuple[Any, ...]:
    """Return the tracks and triggers in the order in which a state holds them, and the rest of its layout."""
    names = program.names
    tracks = {per: [(part.name, *part.values) for part in parts] for per, parts in names.tracks_per.items()}
    growing = {per: tracks.pop(per) for per in _MAY_GROW}
    piles = [(pile.name, pile.per) for pile in names.piles.values()]
    spaces = [*map(str, names.terrain.spaces)]
    triggers = [trigger.name for trigger in program.careful.triggers]
    return growing, triggers, (tracks, piles, spaces, len(program.script.phases), program.script.has_turns)


def reshape(program: Program, state: OwnState) -> None:
    """Lay a state out for another program. A new track of the players or the table begins at its start."""
    (old, triggers, rest), (new, its_triggers, its_rest) = state.shape, (shape := shape_of(program))
    if rest != its_rest or not all({*old[per]} <= {*new[per]} for per in _MAY_GROW):
        raise Refused(_KEEPS_ITS_SHAPE)

    def rearranged(values: list[Any], per: str) -> list[Any]:
        starts = dict(zip(new[per], program.names.starts[per], strict=True))
        return [*(starts | dict(zip(old[per], values, strict=True))).values()]

    state.due = tuple(due if due.chore else _renumbered(due, triggers, its_triggers) for due in state.due)
    state.values = [rearranged(values, "player") for values in state.values]
    state.table, state.shape = rearranged(state.table, "table"), shape


def _renumbered(due: Due, old: list[str], new: list[str]) -> Due:
    """Find a trigger that is due among other rules' triggers. One that keeps its place may be renamed."""
    name = old[due.trigger]
    if new.count(name) == 1:
        return due._replace(trigger=new.index(name))
    if len(new) == len(old) or new[due.trigger : due.trigger + 1] == [name]:
        return due
    raise Refused("A trigger is due that these rules don't have. Choose a later step.")


def off_the_pad(agenda: OwnAgenda, pad: PadState, state: OwnState) -> OwnState:
    """Fill a new state with a game that began on a score pad. The turn of its last scorer goes on."""
    places = {part.name: at for at, part in enumerate(agenda.program.names.tracks_per["player"])}
    if agenda.settings.has_rule_text:
        raise Refused("A game that began on a score pad can't go on under rule text. Start a new session.")
    if not places.keys() >= {*pad.tracks}:
        raise Refused(_KEEPS_ITS_SHAPE)
    if len(pad.names) > MAX_PLAYERS:
        raise Refused(f"A game with actions has {MAX_PLAYERS} players at most. Write a note instead.")
    for field in fields(State):
        setattr(state, field.name, getattr(pad, field.name))
    for scores in pad.values:
        agenda.program.seat(state)
        for track, value in zip(pad.tracks, scores, strict=True):
            state.values[-1][places[track]] = value
    state.players = [player for player in state.players if not state.out[player.at]]
    state.best, state.actions_left = pad.best, agenda.phases.actions[0]
    return state
