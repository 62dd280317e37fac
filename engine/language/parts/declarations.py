"""What a ruleset declares for its rules to work on."""

import textwrap
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializeAsAny,
    StringConstraints,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from engine.language.parts.limits import LONGEST_RULE, MOST_ITEMS
from engine.words import is_typo_of, quote, repeated, suggest, to_number
from schema.row import Name, Text, TrackValue

MOST_SPACES = 1000
# With a capital, these keys are what is printed on a card: `Cost = "X"` is the field `cost`, and no rule.
PRINTED_FIELDS = {key.capitalize(): key for key in ("cost", "gain", "target", "free", "asks")}


def _as_code(value: Any) -> Any:
    if isinstance(value, bool | list):  # TOML writes these as a rule would
        return repr(value)
    return textwrap.dedent(value.replace("\r\n", "\n")).rstrip() if isinstance(value, str) else value


def _amounts_as_typed(value: Any) -> Any:
    """Read amounts that a form gives as text, such as "gold: 2, wood: 1"."""
    if not isinstance(value, str):
        return value
    amounts = []
    for part in filter(str.strip, value.split(",")):
        track, _, amount = part.replace("=", ":").rpartition(":")
        if not track.strip() or to_number(amount) is None:
            raise ValueError(
                f"{quote(part.strip())} is not a name with an amount. Write it as gold: 2, wood: 1"
            )
        amounts.append((track.strip(), to_number(amount)))
    if (twice := repeated(track for track, _ in amounts)) is not None:
        raise ValueError(f"{quote(twice)} is there twice. Give its whole amount once")
    return dict(amounts)


def _number_or_amounts(value: Any) -> Any:
    number = to_number(value) if isinstance(value, str) else None
    return _amounts_as_typed(value) if number is None else number


def _words_as_typed(value: Any) -> Any:
    return value.lower().replace(",", " ").split() if isinstance(value, str) else value


def _listed_as_typed(value: Any) -> Any:
    return [*filter(None, map(str.strip, value.split(",")))] if isinstance(value, str) else value


def check_constant(value: Any, depth: int = 0) -> Any:
    """Return the value if a dial or a card's field may hold it, and otherwise raise ValueError."""
    if isinstance(value, list) and depth < 3 and len(value) <= MOST_ITEMS:
        return [check_constant(item, depth + 1) for item in value]
    if isinstance(value, str | bool) or (isinstance(value, int | float) and abs(value) <= 10**12):
        return value
    raise ValueError("write a number within 10¹², text, true or false, or a list of these")


Code = Annotated[
    str, StringConstraints(strip_whitespace=False, max_length=LONGEST_RULE), BeforeValidator(_as_code)
]
Amounts = Annotated[dict[str, TrackValue], BeforeValidator(_amounts_as_typed)]
Constant = Annotated[Any, BeforeValidator(check_constant)]
Copies = Annotated[int, Field(ge=0, le=MOST_ITEMS)]
Per = Literal["player", "table", "space", "card", "player and space"]
OneOrMore = Name | Annotated[list[Name], Field(max_length=1000)]
GridSize = Annotated[list[Annotated[int, Field(ge=1, le=26)]], Field(min_length=2, max_length=2)]


def later(default: Any, **bounds: Any) -> Any:
    """Declare a key that format 1 did not have, and that is not stored at its default."""
    return Field(default, exclude_if=lambda value: value == default, **bounds)


def as_list(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names


def _is_a_slip_for(field: str, key: str) -> bool:
    """Tell whether a card's field is surely a misspelt key. Many real words are a letter from a short key."""
    if field in PRINTED_FIELDS:
        return False
    is_scrambled = sorted(field.lower()) == sorted(key)
    return is_typo_of(field, key) and (is_scrambled or len(key) > 4)


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _keys_are_known(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            has_fields = cls.model_config["extra"] == "allow"
            if key not in cls.model_fields and (
                not has_fields or any(_is_a_slip_for(str(key), known) for known in cls.model_fields)
            ):
                raise ValueError(f"there is no key {quote(str(key))}. {suggest(str(key), cls.model_fields)}")
        return given


class TrackPart(Part):
    name: Name
    values: Annotated[list[Name], Field(max_length=100), BeforeValidator(_listed_as_typed)] = later([])
    start: SerializeAsAny[TrackValue] = Field(
        default=0, validate_default=True
    )  # with `values`, one of them or None
    min: TrackValue | None = None
    max: TrackValue | None = None
    per: Per = later("player")
    by_hand: bool = later(False)
    chart: bool = later(True)

    @field_validator("start", mode="wrap")
    @classmethod
    def _word_or_number(
        cls, start: Any, as_number: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> Any:
        if not (words := info.data.get("values")):
            return as_number(start)
        if start and start not in words:
            raise ValueError(f"{quote(str(start))} is not among its values. {suggest(str(start), words)}")
        return start or None

    @model_validator(mode="after")
    def _starts_within_its_bounds(self) -> Self:
        if self.values and (self.min, self.max) != (None, None):
            raise ValueError(f"{quote(self.name)} holds words, so it can't have a min or a max. Remove that.")
        if (twice := repeated(["none", "?", *self.values])) is not None:
            raise ValueError(
                f"{quote(self.name)} can't have the value {quote(twice)}: it is there twice, or a sheet "
                "means something else by it. Every such track can hold None already."
            )
        if (self.min is not None and self.start < self.min) or (
            self.max is not None and self.start > self.max
        ):
            raise ValueError(
                f"{quote(self.name)} starts at {self.start}, outside its bounds. "
                "Change the start or the bounds."
            )
        return self

    @property
    def is_a_plain_number(self) -> bool:
        """Whether it is a player's or the table's number, which alone can be a cost, a gain or the lead."""
        return self.per in ("player", "table") and not self.values


class ActionPart(Part):
    name: Name
    cost: Amounts = Field(default_factory=dict)
    gain: Amounts = Field(default_factory=dict)
    text: Text = later("")
    free: bool = later(False)
    asks: Annotated[list[Literal["roll", "target", "card"]], BeforeValidator(_words_as_typed)] = later([])
    only_if: Code = later("")
    target: Code = later("")
    do: Code = later("")


class Timing(Part):
    """The keys that say when an own game's action or card may be taken, and whether all choose at once."""

    phase: OneOrMore = later([])
    together: bool = later(False)


class OwnAction(Timing, ActionPart):
    pass


class PhasePart(Part):
    """A phase of a turn. A key that is None is as the ruleset has it."""

    name: Name
    actions: Annotated[int, Field(ge=0, le=20)] | None = later(None)
    can_pass: bool | None = later(None)


class CardPart(ActionPart):
    model_config = ConfigDict(extra="allow")

    cost: Annotated[TrackValue | dict[str, TrackValue], BeforeValidator(_number_or_amounts)] = later({})  # type: ignore[assignment]
    gain: Amounts = later({})
    copies: Annotated[Copies | dict[str, Copies], BeforeValidator(_number_or_amounts)] = later(1)

    @model_validator(mode="after")
    def _fields_are_constants(self) -> Self:
        for value in (self.model_extra or {}).values():
            check_constant(value)
        return self

    @property
    def fields(self) -> dict[str, Any]:
        own = {PRINTED_FIELDS.get(key, key): value for key, value in (self.model_extra or {}).items()}
        return {**own, **({} if isinstance(self.cost, dict) else {"cost": self.cost})}

    @property
    def is_playable(self) -> bool:
        return bool(self.do or self.gain or (isinstance(self.cost, dict) and self.cost))


class AddedCard(CardPart):
    """A card for a game written in Python.

    With no copies given, it takes those of the card that it replaces.
    """

    copies: Annotated[Copies | dict[str, Copies] | None, BeforeValidator(_number_or_amounts)] = later(None)  # type: ignore[assignment]
    when: str = later("")

    @property
    def is_playable(self) -> bool:
        return True


class PilePart(Part):
    """A declared pile.

    A key that is None stays at the default, or as the built-in pile of that name has it.
    """

    name: Name
    per: Literal["table", "player", "space"] | None = later(None)
    seen_by: Literal["all", "owner", "nobody"] | None = later(None)
    refill: str | None = later(None)
    role: bool = later(False)
    chart: bool = later(True)


class TriggerPart(Part):
    name: Annotated[str, Field(max_length=80)] = later("")
    when: Name
    text: Text = later("")
    only_if: Code = later("")
    do: Code = ""
    after: OneOrMore = later([])
    together: bool = later(False)

    @model_validator(mode="before")
    @classmethod
    def _after_is_a_moment(cls, given: Any) -> Any:
        if not (isinstance(given, dict) and given.get("after")):
            return given
        if given.get("when") not in (None, "", "after_action"):
            raise ValueError("after is short for after_action, so it can't have another when. Remove one")
        return given | {"when": "after_action"}


class BoardPart(Part):
    grid: GridSize | None = later(None)
    hexes: GridSize | None = later(None)
    grows: bool = later(False)
    diagonal: bool = later(False)
    line: Annotated[int, Field(ge=1, le=MOST_SPACES)] | None = later(None)
    loop: Annotated[int, Field(ge=2, le=MOST_SPACES)] | None = later(None)
    links: Annotated[dict[Name, list[Name]], Field(min_length=1, max_length=200)] | None = later(None)
    zones: Annotated[dict[Name, list[int | str]], Field(max_length=200)] = later({})
    start: list[int | str] = later([])

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        shapes = sum(shape is not None for shape in (self.grid, self.hexes, self.line, self.loop, self.links))
        if shapes > 1 or (not shapes and (self.zones or self.start or self.diagonal)):
            raise ValueError("give exactly one of grid, hexes, line, loop and links")
        if self.grows and not self.rows_and_columns:
            raise ValueError("only a grid or hexes can grow. Remove grows")
        if self.hexes and self.diagonal:
            raise ValueError("hexes have no diagonal steps. Remove diagonal")
        return self

    @property
    def rows_and_columns(self) -> list[int] | None:
        return self.grid or self.hexes


def as_parts(value: Any) -> Any:
    """Bring parts into one shape: [tracks.gold], or a name alone, is as good as [[tracks]] with a name."""
    if isinstance(value, dict) and all(isinstance(part, dict) for part in value.values()):
        return [{"name": name, **part} for name, part in value.items()]
    return (
        [{"name": part} if isinstance(part, str) else part for part in value]
        if isinstance(value, list)
        else value
    )
