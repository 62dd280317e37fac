"""The rules after a change in the middle of a game, and the dials that a table can turn."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple, get_args, get_origin

from engine.language.ruleset import ScriptedRules
from engine.rulesets import changed, resolve
from engine.rulesets.differences import choice_in_words
from engine.rulesets.toml_text import parse_toml, write_toml
from engine.words import fold, quote
from schema.problems import Refused
from schema.ruleset import Ruleset, editing_of

_SETTLED_BY_THE_SEATS = ("min_players", "max_players")


class Dial(NamedTuple):
    """A dial, a simple setting, or an amount that an action costs or gains."""

    key: str
    label: str
    value: Any
    options: Mapping[str, str] = {}  # of a choice, each with its words


def is_a_whole_ruleset(text: str) -> bool:
    return any(fold(key) in ("game", "basedon") for key in parse_toml(text))


def switched(rules: Ruleset, text: str) -> Ruleset:
    """Return the rules after a `switch` row, whose TOML is a whole ruleset or only the keys that change."""
    if is_a_whole_ruleset(text):
        return resolve(parse_toml(text), {})
    return changed(rules, parse_toml(text))


def check_its_cards(old: Ruleset, new: Ruleset) -> None:
    """Refuse rules with more or fewer copies of a card, since an own game in progress can't deal those in."""
    if trouble := trouble_with_cards(old, new):
        raise Refused(trouble)


def trouble_with_cards(old: Ruleset, new: Ruleset) -> str:
    before, after = _copies_in_play(old), _copies_in_play(new)
    if not (differing := sorted({card for _, card in (before - after) + (after - before)})):
        return ""
    return (
        "A game in progress keeps its cards, and these rules have another number of "
        f"{quote(differing[0])}. Play them in a new game."
    )


def _copies_in_play(rules: Ruleset) -> Counter[tuple[str, str]]:
    if not (isinstance(rules, ScriptedRules) and rules.script().is_own_game and rules.program.does("pile")):
        return Counter()
    return Counter(
        (pile.name, card) for pile, cards in rules.program.names.copies_in().items() for card in cards
    )


def grown(rules: Ruleset, kind: str, name: str) -> Ruleset:
    """Return the rules with one more action or track, which has a name and nothing else."""
    return changed(rules, rules.changes_to_name(kind, name) | {"id": f"{rules.id}+{kind}={name}"[:200]})


def dials_of(rules: Ruleset) -> list[Dial]:
    settings = rules.settings()
    dials = [
        Dial(f"dials.{name}", name.replace("_", " ").capitalize(), value)
        for name, value in settings.get("dials", {}).items()
        if not isinstance(value, list)
    ]
    dials += [dial for dial, _, _, _ in _amounts(settings)]
    for key, value in settings.items():
        field = type(rules).model_fields[key]
        if get_origin(field.annotation) is Literal:
            options = {option: choice_in_words(option) for option in get_args(field.annotation)}
            dials.append(Dial(key, rules.title_of(key), value, options))
        elif isinstance(value, int | float | None) and not editing_of(field).editor:
            dials.append(Dial(key, rules.title_of(key), value))
    return [dial for dial in dials if dial.key not in _SETTLED_BY_THE_SEATS]


def turning(rules: Ruleset, key: str, value: Any) -> str:
    """Return the TOML of the `switch` row that turns a dial."""
    if not (dial := next((dial for dial in dials_of(rules) if dial.key == key), None)):
        raise Refused(f"These rules have no dial {quote(key)}. Choose another.")
    if value == dial.value:
        raise Refused(f"{quote(dial.label)} has that value already. Give it another.")
    for dial, action, side, track in _amounts(rules.settings()):
        if dial.key == key:
            return write_toml({"add_actions": [action | {side: action[side] | {track: value}}]}).strip()
    return write_toml({key: value}).strip()


def _amounts(settings: Mapping[str, Any]) -> Iterator[tuple[Dial, dict[str, Any], str, str]]:
    """Yield a dial for each cost and gain, with its action, which of the two it is, and its track."""
    for action in settings.get("actions", ()):
        for side, verb in (("cost", "costs"), ("gain", "gains")):
            for track, amount in action[side].items():
                label = f"{track[:1].upper()}{track[1:]} that {action['name']} {verb}"
                yield Dial(f"{action['name']}.{side}.{track}", label, amount), action, side, track
