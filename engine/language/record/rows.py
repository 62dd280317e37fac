"""The kinds of row that a script gives rise to, and their columns."""

import ast
from collections.abc import Iterable
from functools import lru_cache

from engine.contract.actions import COMMON_ACTIONS, Action, reserved_names
from engine.contract.cells import Cells, seats_called
from engine.contract.core import Track
from engine.contract.state import State
from engine.contract.story import Shown
from engine.language.compile import effects as does
from engine.language.compile.calls import FUNCTIONS
from engine.language.compile.effects import Effects
from engine.language.compile.moments import Trigger
from engine.language.compile.program import Program
from engine.language.compile.rules import PLAY, Move
from engine.language.compile.syntax import parse
from engine.language.parts import kinds
from engine.language.parts.declarations import TrackPart
from engine.language.run.answers import TABLE_SAYS, Written
from engine.words import fold, to_number

_CELLS = {
    "roll": (does.ROLLS, "Dice, joined by +"),
    "drawn": (does.DRAWS, "Cards drawn, joined by ;"),
    "choice": (does.CHOOSES, "Choices, joined by ;"),
}
_TABLES_CELL = {TABLE_SAYS: "What the table says, joined by ;"}
_NEVER_DECIDE = (
    "draw",
    "move",
    "say",
    "len",
    "min",
    "max",
    "abs",
    "pass_on",
    "shuffle",
    "show",
    "eliminate",
    "win",
)
SUPPOSE = "suppose"  # the row by which bots fill the gaps of a log
_OTHER_ROWS = (PLAY, SUPPOSE, "pass")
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
    return found | _TABLES_CELL if may_ask_the_table(program, *(move.part.do for move in moves)) else found


def may_ask_the_table(program: Program, *rules: str) -> bool:
    """Tell whether one of these rules may have to decide on something that a log leaves open."""
    return program.script.is_own_game and any(map(_decides, rules))


@lru_cache(maxsize=4096)
def _decides(rule: str) -> bool:
    for node in ast.walk(ast.Module(parse(rule), [])):
        if isinstance(node, ast.If | ast.IfExp | ast.While | ast.BoolOp | ast.Subscript | ast.comprehension):
            return True
        if isinstance(node, ast.Call) and (name := ast.unparse(node.func)) not in _NEVER_DECIDE:
            is_given_constants = all(isinstance(argument, ast.Constant) for argument in node.args)
            if not (name in FUNCTIONS and is_given_constants):
                return True
    return False


def asks_the_table(program: Program, trigger: Trigger) -> bool:
    """Tell whether a trigger may ask the table. It needs a row for that, under a name that is free."""
    is_free = trigger.asks or fold(trigger.name) not in {
        *map(fold, COMMON_ACTIONS),
        *reserved_names(),
        *_OTHER_ROWS,
    }
    is_conditional = program.script.is_own_game and bool(trigger.part.only_if)
    return bool(is_free) and (is_conditional or may_ask_the_table(program, trigger.part.do))


def secret_cells(program: Program, *moves: Move) -> tuple[str, ...]:
    """Return the cells that may tell of a secret card, in the row of one of these moves or of a trigger."""
    names = program.names
    if not names.cards:
        return ()
    is_aimed_openly = all(
        not move.targets or move.target_kind in (kinds.PLAYER, names.space_kind) for move in moves
    )
    return (*_CELLS, TABLE_SAYS) if is_aimed_openly else (*_CELLS, TABLE_SAYS, "target")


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
            cells_for(rules.expanded(trigger.effects))
            | (_TABLES_CELL if asks_the_table(program, trigger) else {}),
            needs_player=False,
            in_turn=False,
            phrase="[{player}: ]{label}" + PHRASE,
            players_in=("choice",),
            secret_cells=secret_cells(program),
            trigger=trigger.part.when,
            is_of_its_players_turn=not trigger.on_any_turn,
        )
        for trigger in rules.triggers
        if trigger.asks or asks_the_table(program, trigger)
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
        Track(t.name, label_of(t.name), t.min, whole=False, charted=t.chart, by_hand=t.by_hand)
        for t in parts
        if t.per == per and not t.values
    )


def label_of(name: str) -> str:
    return name[:1].upper() + name[1:]
