"""What a ruleset's tracks and cards look like, in an own game and in rules that are added to another."""

from typing import Any

from engine.contract.picture import Face, Mark, SpaceTrack
from engine.contract.state import NOBODY
from engine.language.parts.declarations import CardPart
from engine.language.parts.names import Names
from engine.language.parts.values import Unsure
from engine.language.run.state import ScriptState
from engine.words import amount_of


def spaced(name: str) -> str:
    return name.replace("_", " ")


def written(value: Any) -> str:
    """Return a track's value as it is drawn. It is empty for 0 and for None, which are not drawn."""
    if isinstance(value, Unsure):
        return f"{written(value.guess)}?"
    if isinstance(value, float) and value:
        return f"{value:.12g}"
    return str(value or "")


def space_tracks(names: Names) -> tuple[SpaceTrack, ...]:
    return tuple(
        SpaceTrack(spaced(track.name), written(track.start))
        for track in names.tracks_per["space"]
        if track.chart
    )


def marks(names: Names, state: ScriptState) -> tuple[tuple[str, tuple[Mark, ...]], ...]:
    shown = [
        values
        for track, values in zip(names.tracks_per["space"], state.on_spaces, strict=True)
        if track.chart
    ]
    found: dict[str, list[Mark]] = {}
    for index, values in enumerate(shown):
        for space, value in zip(names.terrain.spaces, values, strict=True):
            if text := written(value):
                found.setdefault(str(space), []).append(Mark(index, NOBODY, text))
    return tuple((place, tuple(on_it)) for place, on_it in found.items())


def faces(names: Names) -> tuple[Face, ...]:
    script = names.script
    return tuple(_face(names, part) for part in script.cards if part.name not in script.built_in_cards)


def _face(names: Names, part: CardPart) -> Face:
    def amounts(side: Any) -> str:
        if not isinstance(side, dict):
            return ""
        tracks = (spaced(names.spoken(names.track_called(key).part.name)) for key in side)
        return ", ".join(map(amount_of, side.values(), tracks))

    fields = {spaced(key): _printed(value) for key, value in part.fields.items()}
    cost = amounts(part.cost) or fields.pop("cost", "") or fields.pop("price", "")
    printed = tuple((label, value) for label, value in fields.items() if value)
    return Face(part.name, cost, amounts(part.gain), printed, part.text)


def _printed(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_printed, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.12g}" if isinstance(value, float) else str(value)
