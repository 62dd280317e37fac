"""The settings by which a designer adds to a game."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import Field, field_validator

from engine.contract.asking import END_TURN
from engine.language.parts.declarations import ActionPart, AddedCard, TrackPart, TriggerPart, as_parts
from engine.language.parts.names import identifier
from engine.language.ruleset import AS_TEXT, ScriptedRules
from engine.words import fold, quote
from schema.problems import Refusal, Refused
from schema.ruleset import later_setting

ASSUME = "assume"  # the row by which bots fill the gaps that added rules have left
MOST_ADDED_TRACKS = 30
P = TypeVar("P", bound=ActionPart | TriggerPart)


class AddedRules(ScriptedRules):
    add_tracks: Annotated[list[TrackPart], Field(max_length=MOST_ADDED_TRACKS)] = later_setting(
        [], "Added tracks", AS_TEXT
    )
    add_actions: Annotated[list[ActionPart], Field(max_length=50)] = later_setting(
        [], "Added actions", AS_TEXT
    )
    add_cards: Annotated[list[AddedCard], Field(max_length=100)] = later_setting([], "Added cards", AS_TEXT)
    add_triggers: Annotated[list[TriggerPart], Field(max_length=200)] = later_setting(
        [], "Added triggers", AS_TEXT
    )

    @field_validator("add_tracks", "add_actions", "add_cards", "add_triggers", mode="before")
    @classmethod
    def _tables_by_name(cls, value: Any) -> Any:
        return as_parts(value)

    @property
    def has_additions(self) -> bool:
        return bool(
            self.add_tracks or self.add_actions or self.add_cards or self.add_triggers or self.strategies
        )

    def unfollowed(self) -> list[str]:
        parts: list[ActionPart | TriggerPart] = [
            p for p in (*self.add_actions, *self.add_cards) if not p.gain
        ]
        only_words = (part for part in parts + self.add_triggers if part.text and not part.do)
        return super().unfollowed() + [f"{part.name}: {part.text}".lstrip(": ") for part in only_words]

    def overridden(self) -> dict[str, str]:
        """Return why each setting has no effect beside these additions.

        An item of a table is named as `deck.K`.
        """
        return {}

    def check_changes_count(self, base: "AddedRules") -> None:
        """Refuse a change from `base` that the additions would swallow."""
        for name, why in self.overridden().items():
            setting, _, item = name.partition(".")
            new, old = getattr(self, setting), getattr(base, setting)
            if item:
                new, old = new.get(item), old.get(item)
            # To clear such a setting is only to tidy up.
            if new not in (old, None, type(self).model_fields[setting].default):
                fix = "Change that card instead, or take it out."
                raise Refused(Refusal(setting=setting, message=f"{why} {fix}"))

    def with_dials_told(self, parts: Sequence[P]) -> list[P]:
        """Return the parts with each dial that their texts name in braces filled in."""
        dials = {identifier(name): value for name, value in self.dials.items()}

        def told(text: str) -> str:
            return re.sub(r"\{(\w+)\}", lambda name: str(dials.get(name[1], name[0])), text)

        return [part.model_copy(update={"text": told(part.text)}) for part in parts]  # type: ignore[misc]

    def check_additions(self, rows: Iterable[str], tracks: Iterable[str]) -> None:
        """Refuse additions whose names clash with the game's own rows or tracks."""
        taken = {fold(name) for name in (*rows, END_TURN, ASSUME, "?")}
        for parts, names in (
            (self.add_actions, taken),
            (self.add_cards, taken),
            (self.add_tracks, set(map(fold, tracks))),
        ):
            for part in parts:
                if fold(part.name) in names:
                    raise ValueError(f"This game has its own {quote(part.name)}. Choose another name.")
        for track in self.add_tracks:
            if track.values or track.per not in ("player", "table", "space"):
                raise ValueError(f"Only a game of your own can have a track such as {quote(track.name)}.")
        if any(trigger.after or trigger.together for trigger in self.add_triggers):
            raise ValueError("Only in a game of your own can a trigger have after or together.")
        if self.has_additions or self.helpers:
            self.check_script()
            for trigger in self.program.careful.triggers:
                if trigger.asks and fold(trigger.name) in taken:
                    raise ValueError(f"This game has its own {quote(trigger.name)}. Choose another name.")
