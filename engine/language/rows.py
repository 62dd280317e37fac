"""The kinds of row that a script gives rise to."""

from engine.actions import Action
from engine.language import effects as does
from engine.language.effects import Effects
from engine.language.program import Program

_CELLS = {
    "roll": (does.ROLLS, "Dice, joined by +"),
    "drawn": (does.DRAWS, "Cards drawn, joined by ;"),
    "choice": (does.CHOOSES, "Choices, joined by ;"),
}
PHRASE = "[, {target}][, rolls {roll}][, draws {drawn}][, chooses {choice}]"


def cells_for(effects: Effects) -> dict[str, str]:
    return {
        cell: label
        for cell, (effect, label) in _CELLS.items()
        if effect in effects or (cell == "choice" and does.PLAYS in effects)
    }


def trigger_actions(program: Program) -> dict[str, Action]:
    """One for each trigger that can have a row."""
    rules = program.careful
    return {
        trigger.name: Action(
            label_of(trigger.name),
            cells_for(rules.expanded(trigger.effects)),
            needs_player=False,
            in_turn=False,
            phrase="[{player}: ]{label}" + PHRASE,
            players_in=("choice",),
            trigger=trigger.part.when,
        )
        for trigger in rules.triggers
        if trigger.asks
    }


def label_of(name: str) -> str:
    return name[:1].upper() + name[1:]
