"""What every ruleset has. Each game adds its settings in a subclass."""

import hashlib
import json
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator, model_validator
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from schema.limits import MAX_PLAYERS, MAX_TEXT
from schema.problems import Refused

FINGERPRINT_LENGTH = 16
DESCRIPTIVE_KEYS = frozenset({"id", "game", "based_on", "why", "house_rules", "synonyms"})


class Editing(NamedTuple):
    """How the Rules page edits a setting that is not a plain number, switch, choice or text."""

    editor: Literal["places", "jumps", "pairs", "records", "dials", "text"] | None = None
    columns: tuple[str, ...] = ()  # of pairs and records
    kind: str = ""  # how places look on the board
    sign: str = ""


def setting(default: Any, title: str, editing: Editing | None = None, **bounds: Any) -> Any:
    """Declare a ruleset's field, with the words that people see in place of its key."""
    extra: dict[str, Any] = (editing or Editing())._asdict()
    return Field(default, title=title, json_schema_extra=extra, **bounds)


def later_setting(default: Any, title: str, editing: Editing | None = None, **bounds: Any) -> Any:
    """Declare a setting that format 1 did not have. At its default it is neither stored nor fingerprinted."""
    return setting(default, title, editing, exclude_if=lambda value: value == default, **bounds)


def editing_of(field: FieldInfo) -> Editing:
    extra: Any = field.json_schema_extra or {}
    return Editing(**extra)


def keys_and_table(value: Any) -> tuple[list[Any], Any]:
    """Return a table's keys and the table. A form gives (key, value) tuples, so a key typed twice shows."""
    if isinstance(value, list) and all(isinstance(pair, tuple) for pair in value):
        return [key for key, _ in value], dict(value)
    return list(value) if isinstance(value, dict) else [], value


class Ruleset(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True)

    id: str = setting(..., "Name", min_length=1, max_length=200)
    game: str
    based_on: str = Field(default="", max_length=200)
    why: str = setting("", "Why this version", max_length=MAX_TEXT)
    house_rules: str = setting("", "House rules", max_length=MAX_TEXT)
    min_players: int = setting(1, "Fewest players", ge=1, le=MAX_PLAYERS)
    max_players: int = setting(MAX_PLAYERS, "Most players", ge=1, le=MAX_PLAYERS)

    @field_validator("*", mode="before")
    @classmethod
    def _as_meant(cls, value: Any, info: ValidationInfo) -> Any:
        field = cls.model_fields[info.field_name or ""]
        if isinstance(value, bool) and field.annotation is int:
            raise ValueError("write a number")
        return None if value == "" and field.default is None else value  # TOML has no word for none

    @model_validator(mode="after")
    def _player_range_is_not_empty(self) -> Self:
        if self.min_players > self.max_players:
            raise ValueError(
                f"The fewest players ({self.min_players}) can't exceed the most ({self.max_players})."
            )
        return self

    @property
    def is_variant(self) -> bool:
        """Whether these rules come from changes in the lab or --set, and are not saved under a name."""
        return bool(self.based_on) and self.id.startswith(f"{self.based_on}+"[:200]) and "=" in self.id

    def settings(self) -> dict[str, Any]:
        """Return the values that decide how the game plays."""
        stored = self.model_dump(mode="json")
        return {
            key: stored[key] if key in stored else to_jsonable_python(field.get_default())
            for key, field in type(self).model_fields.items()
            if key not in DESCRIPTIVE_KEYS
        }

    def fingerprint(self) -> str:
        """Return a hash that is equal for two rulesets that play alike, whatever they are called."""
        stored = self.model_dump(mode="json", exclude=set(DESCRIPTIVE_KEYS))
        text = json.dumps([self.game, stored], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:FINGERPRINT_LENGTH]

    def version_key(self) -> str:
        """Return the fingerprint, and a hash of any house rules, which make a version of their own."""
        if not (words := " ".join(self.house_rules.split())):
            return self.fingerprint()
        return f"{self.fingerprint()}-{hashlib.sha256(words.encode()).hexdigest()[:8]}"

    def changes_to_name(self, kind: str, name: str) -> dict[str, Any]:
        """Return the changes that add an action or a track which has only a name, and alters no rule."""
        raise Refused(f"Only an own game with no rule text takes a new {kind} here. Make a new version.")

    def unfollowed(self) -> list[str]:
        """Return the rules that only people can follow."""
        return [self.house_rules] if self.house_rules else []

    def unfollowed_cards(self) -> list[str]:
        """Return the cards that can be played, but whose effects only people can follow."""
        return []

    @classmethod
    def title_of(cls, key: str) -> str:
        return cls.model_fields[key].title or key
