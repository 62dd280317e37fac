"""The settings of an own game. It is no rules language, and is meant to stay this small."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from engine.actions import reserved_names
from engine.words import fold, listing, quote, repeated, to_number
from schema.limits import MAX_ROUNDS, MAX_TRACKS
from schema.row import Name, TrackValue
from schema.ruleset import Editing, Ruleset, setting

SCORE, PASS = "score", "pass"
USUAL_LEADS = ("points", "score", "vp")

Amounts = dict[str, TrackValue]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


class OwnTrack(_Part):
    name: Name
    start: TrackValue = 0
    min: TrackValue | None = None
    max: TrackValue | None = None


class OwnAction(_Part):
    name: Name
    cost: Amounts = Field(default_factory=dict)
    gain: Amounts = Field(default_factory=dict)

    @field_validator("cost", "gain", mode="before")
    @classmethod
    def _amounts_as_typed(cls, value: Any) -> Any:
        """A form gives "gold: 2, wood: 1"."""
        if not isinstance(value, str):
            return value
        amounts = []
        for part in filter(str.strip, value.split(",")):
            track, _, amount = part.replace("=", ":").rpartition(":")
            if not track.strip() or to_number(amount) is None:
                raise ValueError(
                    f"{quote(part.strip())} is not a track with an amount. Write it as gold: 2, wood: 1"
                )
            amounts.append((track.strip(), to_number(amount)))
        if (twice := repeated(track for track, _ in amounts)) is not None:
            raise ValueError(f"{quote(twice)} is there twice. Give its whole amount once")
        return dict(amounts)


class OwnRules(Ruleset):
    lead_track: str = setting(
        "",
        "The track that leads",
        description="Blank for the one called points, score or VP, or else the last.",
    )
    high_is_good: bool = setting(True, "High is good")
    actions_per_turn: int = setting(1, "Actions in a turn", ge=1, le=20)
    end_after_round: int = setting(
        0, "The game ends after round", ge=0, le=MAX_ROUNDS, description="0 is no limit."
    )
    end_at: TrackValue | None = setting(None, "The game ends when the lead track reaches")
    tracks: Annotated[list[OwnTrack], Field(min_length=1, max_length=MAX_TRACKS)] = setting(
        [OwnTrack(name="points")],
        "Tracks",
        Editing("records", ("name", "start", "min", "max")),
        description="The numbers that each player keeps.",
    )
    actions: Annotated[list[OwnAction], Field(max_length=50)] = setting(
        [],
        "Actions",
        Editing("records", ("name", "cost", "gain")),
        description="Write amounts as gold: 2, wood: 1. With no actions, the game is a score pad.",
    )

    @property
    def lead(self) -> int:
        names = [fold(track.name) for track in self.tracks]
        return self.index_of(
            self.lead_track or next((name for name in USUAL_LEADS if name in names), names[-1])
        )

    def index_of(self, track: str) -> int:
        names = [fold(own.name) for own in self.tracks]
        if fold(track) not in names:
            raise ValueError(
                f"There is no track {quote(track)}. Use {listing((own.name for own in self.tracks), 'or')}."
            )
        return names.index(fold(track))

    @field_validator("tracks", "actions", mode="before")
    @classmethod
    def _tables_by_name(cls, value: Any) -> Any:
        """[tracks.gold] is as good as [[tracks]] with a name."""
        if isinstance(value, dict) and all(isinstance(part, dict) for part in value.values()):
            return [{"name": name, **part} for name, part in value.items()]
        return value

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        for kind, names in (
            ("tracks", [t.name for t in self.tracks]),
            ("actions", [a.name for a in self.actions]),
        ):
            if (twice := repeated(names)) is not None:
                raise ValueError(f"Two {kind} are called {quote(twice)}. Rename one.")
        for track in self.tracks:
            if (track.min is not None and track.start < track.min) or (
                track.max is not None and track.start > track.max
            ):
                raise ValueError(
                    f"{quote(track.name)} starts at {track.start}, outside its bounds. "
                    "Change the start or the bounds."
                )
        for action in self.actions:
            if fold(action.name) in (*reserved_names(), SCORE):
                raise ValueError(
                    f"{quote(action.name)} has a meaning of its own in sheets. Give the action another name."
                )
            for name, amount in [*action.cost.items(), *action.gain.items()]:
                self.index_of(name)
                if amount < 0:
                    raise ValueError(f"{quote(action.name)} has a negative amount. Write a loss as a cost.")
        lead = self.tracks[self.lead]
        if (goal := self.end_at) is not None and (
            goal == lead.start
            or (lead.max is not None and goal > lead.max)
            or (lead.min is not None and goal < lead.min)
        ):
            raise ValueError(
                f"The game can't end when {quote(lead.name)} reaches {goal}. "
                "Choose a value within its bounds, other than its start."
            )
        return self
