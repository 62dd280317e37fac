"""The settings that any ruleset with a script has."""

import json
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field, field_validator

from engine.contract.actions import reserved_names
from engine.language.compile.program import Program
from engine.language.compile.rules import PLAY
from engine.language.parts.declarations import Code, Constant
from engine.language.parts.names import Script
from engine.language.parts.values import Mistake
from engine.words import fold, quote
from schema.problems import Refused
from schema.row import Name, Number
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

    def turned_dials(self, notches: int = 1) -> list[tuple[str, Any]]:
        """Return the first dials, each turned either way, for the search for a cure."""
        numbers = [(name, value) for name, value in self.dials.items() if isinstance(value, int | float)]
        return [
            (f"dials.{name}", new)
            for name, value in numbers[:MOST_DIALS_TURNED]
            for new in turned(value, notches)
        ]


def turned(value: Number, notches: int) -> list[Number]:
    """Return a number turned down and up by up to so many quarters of itself, but never below zero."""
    if isinstance(value, bool):
        return [not value]
    notch = max(1, round(abs(value) / 4)) if isinstance(value, int) else abs(value) / 4
    values = [round(value + way * notch * times, 6) for times in range(1, notches + 1) for way in (-1, 1)]
    return [new for new in values if new >= 0 or value < 0]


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
