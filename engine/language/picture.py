"""What a ruleset's tracks and cards look like, in an own game and in rules that are added to another."""

from typing import Any

from engine.contract.picture import Face, Mark, SpaceTrack
from engine.contract.state import NOBODY
from engine.language.parts.declarations import CardPart
from engine.language.parts.names import PIECES, Names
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
        SpaceTrack(spaced(track.name), written(track.start), tuple(track.values), per == PIECES)
        for per in ("space", PIECES)
        for track in names.tracks_per[per]
        if track.chart
    )


def marks(names: Names, state: ScriptState) -> tuple[tuple[str, tuple[Mark, ...]], ...]:
    # For each of `space_tracks`, what the spaces hold by seat.
    layers = [
        *({NOBODY: state.on_spaces[at]} for at, track in enumerate(names.tracks_per["space"]) if track.chart),
        *(
            {seat: own[at] for seat, own in enumerate(state.pieces)}
            for at, track in enumerate(names.tracks_per[PIECES])
            if track.chart
        ),
    ]
    found: dict[str, list[Mark]] = {}
    for index, layer in enumerate(layers):
        for seat, values in layer.items():
            for space, value in zip(names.terrain.spaces, values, strict=True):
                if type(value) is Unsure or value:
                    found.setdefault(str(space), []).append(Mark(index, seat, written(value)))
    return tuple((place, tuple(on_it)) for place, on_it in found.items())


def words(names: Names, state: ScriptState) -> tuple[tuple[int, str, str], ...]:
    """Return the named values that the table and the players hold."""
    holders = [
        (NOBODY, "table", state.table),
        *((seat, "player", own) for seat, own in enumerate(state.values)),
    ]
    return tuple(
        (seat, spaced(track.name), word)
        for seat, per, values in holders
        for at, track in enumerate(names.tracks_per[per])
        if track.values and track.chart and (word := written(values[at]))
    )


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
