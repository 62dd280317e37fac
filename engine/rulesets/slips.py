"""Likely slips in a ruleset that can be played. They are warnings, since whatever was stored must open."""

import ast
import re
from collections.abc import Iterator, Mapping
from typing import Any

from engine.added.ruleset import AddedRules
from engine.contract.asking import END_TURN
from engine.language.compile.syntax import parse
from engine.language.parts.declarations import CardPart
from engine.language.parts.names import MOMENTS, identifier
from engine.language.ruleset import ScriptedRules
from engine.rulesets import game_for
from engine.words import count, did_you_mean, fold, is_close, quote
from schema.problems import Refusal
from schema.ruleset import Ruleset

# What each key of a card may hold. A field that holds anything else was not meant for that key.
_HOLDS: Mapping[str, tuple[type, ...]] = {
    "copies": (int,),
    "cost": (int, float),
    "free": (bool,),
    "asks": (list,),
    "phase": (str, list),
    "after": (str, list),
    "on_any_turn": (bool,),
    "together": (bool,),
    **dict.fromkeys(("text", "only_if", "target", "while_in", "when", "then", "played_to"), (str,)),
}
_OF_A_CARD_IN_PLAY = ("when", "then", "after", "on_any_turn")


def slips_in(rules: Ruleset) -> list[Refusal]:
    if not isinstance(rules, ScriptedRules):
        return []
    return [*_slips_on_cards(rules), *_never_offered(rules)]


def _slips_on_cards(rules: ScriptedRules) -> Iterator[Refusal]:
    """Yield each kind of slip once, at the first card that has it."""
    script, settings = rules.script(), rules.settings()
    has_phases = bool(settings.get("phases"))
    read = set(re.findall(r"""[."'](\w+)""", "\n".join([*script.rules(), *rules.strategies.values()])))
    cards_with: dict[str, list[str]] = {}
    for card in settings.get("cards") or settings.get("add_cards", []):
        for field in (key for key in card if key.lower() not in CardPart.model_fields):
            if identifier(field) not in read and (slip := _slip_at(field, card, has_phases=has_phases)):
                cards_with.setdefault(slip, []).append(card["name"])
    for slip, (first, *others) in cards_with.items():
        more = f" The same goes for {count(len(others), 'more card')}." if others else ""
        yield Refusal(message=f"The card {quote(first)} has {slip}{more}")


def _slip_at(field: str, keys: Mapping[str, Any], *, has_phases: bool) -> str:
    """Say what is amiss with a key that no rule reads as a field, or nothing if it may well be one."""
    value, stays_in_play = keys[field], "while_in" in keys
    if field == "while_in" and "then" not in keys:
        return "'while_in' but no 'then', so it does nothing while it lies there. Add the rule as then."
    if not stays_in_play and (field == "then" or (field == "when" and value in [*MOMENTS])):
        if field == "when" and "then" in keys:
            return ""  # it is said of `then`
        return (
            f"{quote(field)} but no 'while_in', so that never runs. Name its pile, as in while_in = \"town\"."
        )
    if field == "phase" and not has_phases and ("do" in keys or "gain" in keys):
        return "a 'phase', but the ruleset has no 'phases', so it can be played at any time. List the phases."
    if field == "together" and value is True and "do" not in keys:
        return "'together' but no 'do', so nobody is asked anything. Add the rule, or remove it."
    if field in _HOLDS:
        return ""
    meant = [
        key
        for key in _keys_to_expect(keys, has_phases=has_phases)
        if type(value) in _HOLDS[key] and _is_a_near_miss(field, key)
    ]
    return (
        f"{quote(field)}, which is no key, and which no rule reads. Did you mean {quote(meant[0])}?"
        if meant
        else ""
    )


def _keys_to_expect(keys: Mapping[str, Any], *, has_phases: bool) -> list[str]:
    """Return the keys that would mean something on a card, but for the short ones that it has already."""
    idle = [key for key in keys if len(key) <= 4]
    if "while_in" not in keys:
        idle += _OF_A_CARD_IN_PLAY
    if not has_phases:
        idle.append("phase")
    if "do" not in keys:
        idle.append("together")
    return [key for key in _HOLDS if key not in idle]


def _is_a_near_miss(field: str, key: str) -> bool:
    """Tell a misspelt key from a word of its own, such as `tree` beside `free`, or `cost_in_gold`."""
    if (fold(field), key) == ("copy", "copies"):
        return True
    begins_alike = fold(field)[:1] == key[0]
    return (
        begins_alike and not field[-1].isdigit() and abs(len(field) - len(key)) < 3 and is_close(field, key)
    )


def _never_offered(rules: ScriptedRules) -> Iterator[Refusal]:
    """Yield a warning for each name in a `prefer` that can be no option."""
    codes = {f"The strategy {quote(name)}": code for name, code in rules.strategies.items()}
    preferred = [
        (who, code, node)
        for who, code in (codes | {"A helper": rules.helpers}).items()
        for node in _preferred_in(code)
    ]
    known = _possible_options(rules) if preferred else {}
    for who, code, node in preferred:
        if (name := str(node.value)) in known:
            continue
        hint = did_you_mean(name, known)
        # A game that is written in Python has options that its ruleset doesn't name.
        if hint or not isinstance(rules, AddedRules):
            message = f"{who} prefers {quote(name)}, but nothing is called that. {hint}"
            yield Refusal(message=message.strip(), code=code, line=node.lineno)


def _preferred_in(code: str) -> Iterator[ast.Constant]:
    for node in (node for statement in parse(code) for node in ast.walk(statement)):
        match node:
            case ast.Call(func=ast.Name(id="prefer"), args=[wanted]):
                yield from _quoted_options(wanted)


def _quoted_options(node: ast.expr) -> Iterator[ast.Constant]:
    """Yield the quoted texts that an expression may give, and not those that it only tests."""
    match node:
        case ast.Constant(value=str()):
            yield node
        case ast.IfExp(body=one, orelse=other):
            yield from (*_quoted_options(one), *_quoted_options(other))
        case ast.List(elts=items) | ast.BoolOp(values=items):
            for item in items:
                yield from _quoted_options(item)


def _possible_options(rules: ScriptedRules) -> dict[str, None]:
    """Return every text that the game knows, in a steady order."""
    game, settings = game_for(rules), rules.settings()
    helpers = re.sub(r"\bprefer\(.*", "", rules.helpers)
    texts = [*_texts_in(settings | {"strategies": {}, "helpers": ""}), helpers]
    quoted = (text for code in texts for _, text in re.findall(r"""(["'])(.{1,80}?)\1""", code))
    spaces = map(str, rules.program.names.terrain.spaces)
    codes = {*rules.script().rules(), helpers}
    names = (text for text in texts if text not in codes)
    return dict.fromkeys([*game.notation.actions, *game.notation.cards, END_TURN, *names, *quoted, *spaces])


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(item)
