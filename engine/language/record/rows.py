"""The kinds of row that a script gives rise to, and their columns."""

from collections.abc import Iterable

from engine.contract.actions import Action
from engine.contract.cells import Cells, seats_called
from engine.contract.core import Track
from engine.contract.state import State
from engine.contract.story import Shown
from engine.language.compile import effects as does
from engine.language.compile.effects import Effects
from engine.language.compile.program import Move, Program
from engine.language.parts import kinds
from engine.language.parts.declarations import TrackPart
from engine.language.run.answers import Written
from engine.words import to_number

_CELLS = {
    "roll": (does.ROLLS, "Dice, joined by +"),
    "drawn": (does.DRAWS, "Cards drawn, joined by ;"),
    "choice": (does.CHOOSES, "Choices, joined by ;"),
}
_FACTS = {"roll": "Roll", "target": "Target", "card": "Card"}
PHRASE = "[, {target}][, rolls {roll}][, draws {drawn}][, chooses {choice}]"


def cells_for(effects: Effects) -> dict[str, str]:
    return {
        cell: label
        for cell, (effect, label) in _CELLS.items()
        if effect in effects or (cell == "choice" and does.PLAYS in effects)
    }


def cells_of(program: Program, *moves: Move) -> dict[str, str]:
    found: dict[str, str] = {}
    for move in moves:
        found |= {"target": "Target"} if move.targets else {}
        found |= cells_for(program.careful.expanded(move.effects))
    return found


def secret_cells(program: Program, *moves: Move) -> tuple[str, ...]:
    """Return the cells that may tell of a secret card, in the row of one of these moves or of a trigger."""
    names = program.names
    if not names.cards:
        return ()
    is_aimed_openly = all(
        not move.targets or move.target_kind in (kinds.PLAYER, names.space_kind) for move in moves
    )
    return (*_CELLS,) if is_aimed_openly else (*_CELLS, "target")


def move_actions(program: Program) -> dict[str, Action]:
    found = {}
    for move in program.careful.actions:
        cells = cells_of(program, move) | {str(fact): _FACTS[fact] for fact in move.part.asks}
        phrase = "{player}: {label}[ {card}]" + PHRASE
        found[move.name] = Action(
            label_of(move.name),
            cells,
            phrase=phrase if cells else "",
            players_in=("target", "choice"),
            secret_cells=() if move.part.asks else secret_cells(program, move),
        )
    return found


def trigger_actions(program: Program) -> dict[str, Action]:
    """Return an action for each trigger that can have a row."""
    rules = program.careful
    return {
        trigger.name: Action(
            label_of(trigger.name),
            cells_for(rules.expanded(trigger.effects)),
            needs_player=False,
            in_turn=False,
            phrase="[{player}: ]{label}" + PHRASE,
            players_in=("choice",),
            secret_cells=secret_cells(program),
            trigger=trigger.part.when,
        )
        for trigger in rules.triggers
        if trigger.asks
    }


def facts_in_words(state: State, move: Move, cells: Cells, card: str | None) -> str:
    """Tell the facts that an action `asks` for, which no rule checks."""
    asks, words = move.part.asks, ""
    if "card" in asks and card:
        state.tally.cards.append(card)
        words += f" with {card}"
    if "target" in asks and (target := cells.text("target")) and not Written(target).is_unseen:
        if len(seats := seats_called(target, state.names)) == 1 and to_number(target) is None:
            target = cells.clean["target"] = state.names[seats[0]]
        words += f" on {target}"
    if "roll" in asks and (roll := cells.text("roll")) and not Written(roll).is_unseen:
        state.told.shown.append(Shown(state.seat, faces=tuple(roll.split("+")[:12])))
        words += f", rolls {roll}"
    return words


def tracks_of(parts: Iterable[TrackPart], per: str) -> tuple[Track, ...]:
    return tuple(
        Track(t.name, label_of(t.name), t.min, whole=False, charted=t.chart)
        for t in parts
        if t.per == per and not t.values
    )


def label_of(name: str) -> str:
    return name[:1].upper() + name[1:]
