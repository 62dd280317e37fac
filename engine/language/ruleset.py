"""The settings that any ruleset with a script has."""

import json
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field, field_validator

from engine.contract.actions import reserved_names
from engine.language.compile.program import PLAY, Program
from engine.language.parts.declarations import Code, Constant
from engine.language.parts.names import Script
from engine.language.parts.values import Mistake
from engine.words import fold, quote
from schema.problems import Refused
from schema.row import Name
from schema.ruleset import Editing, Ruleset, later_setting

AS_TEXT = Editing("text")
MOST_DIALS_TURNED = 8


class ScriptedRules(Ruleset):
    dials: Annotated[dict[Name, Constant], Field(max_length=200)] = later_setting(
        {}, "Dials", Editing("dials")
    )
    helpers: Code = later_setting("", "Helpers", AS_TEXT)
    strategies: Annotated[dict[Name, Code], Field(max_length=50)] = later_setting({}, "Strategies", AS_TEXT)

    synonyms: Annotated[dict[Name, Annotated[list[Name], Field(max_length=20)]], Field(max_length=500)] = (
        later_setting({}, "Other words", AS_TEXT)
    )

    @field_validator("synonyms", mode="before")
    @classmethod
    def _one_word_or_several(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return {name: [words] if isinstance(words, str) else words for name, words in value.items()}

    def script(self) -> Script:
        raise NotImplementedError

    @property
    def program(self) -> Program:
        return _compiled(_ByContent(self))

    def check_script(self) -> None:
        try:
            rules = self.program.careful
        except Mistake as mistake:
            raise Refused(mistake.refusal()) from None
        with_rows = [move.name for move in rules.actions] + [t.name for t in rules.triggers if t.asks]
        for name in with_rows:
            if fold(name) in reserved_names():
                raise Refused(f"{quote(name)} has a meaning of its own in sheets. Give it another name.")
        if rules.cards and any(fold(t.name) == PLAY for t in rules.triggers):
            raise Refused(f"{quote(PLAY)} is the row of a card. Give the trigger another name.")
        for name in self.strategies:
            if "," in name or fold(name).partition(":")[0] in ("random", "search"):
                raise Refused(
                    f"A strategy can't be called {quote(name)}, since --bots would misread it. Rename it."
                )

    def turned_dials(self) -> list[tuple[str, Any]]:
        """Return each dial turned a little either way, for the search for a cure."""
        found: list[tuple[str, Any]] = []
        numbers = [(name, value) for name, value in self.dials.items() if isinstance(value, int | float)]
        for name, value in numbers[:MOST_DIALS_TURNED]:
            notch = max(1, round(abs(value) / 4)) if isinstance(value, int) else abs(value) / 4
            turned = [not value] if isinstance(value, bool) else [value - notch, value + notch]
            found += [
                (f"dials.{name}", round(new, 6) if isinstance(new, float) else new)
                for new in turned
                if new >= 0 or value < 0
            ]
        return found


class _ByContent:
    """A ruleset as a key that goes by its content, so that rulesets that play alike share a program."""

    def __init__(self, rules: ScriptedRules) -> None:
        self.rules, self.key = rules, json.dumps([rules.game, rules.settings()])

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByContent) and other.key == self.key


@lru_cache(maxsize=256)
def _compiled(wanted: _ByContent) -> Program:
    return Program(wanted.rules.script())
