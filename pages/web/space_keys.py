"""The colour and the few letters by which a track or a named value is known on the board."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

from engine.contract.picture import SpaceTrack

_COLOURS = {
    "#E8C547": "yellow wheat grain corn field gold",
    "#2F7545": "wood forest tree jungle",
    "#9ACD68": "green grass meadow pasture plain sheep wool",
    "#6DB3E8": "blue lake water river",
    "#2C5FA8": "sea ocean",
    "#C8443A": "red fire lava volcano",
    "#E8944A": "orange brick clay hill",
    "#EBD9AE": "desert sand beach",
    "#A3A9B2": "grey gray mountain stone rock ore silver",
    "#80603F": "brown swamp marsh mud earth road",
    "#7E57B8": "purple violet castle city town",
    "#F0A6C6": "pink",
    "#F4F4F0": "white snow ice",
    "#33363D": "black mine coal",
}
_SUITED = {word: colour for colour, words in _COLOURS.items() for word in words.split()}
_SPARE = ("#5BC0BE", "#E8944A", "#7E57B8", "#9ACD68", "#F0A6C6", "#2C5FA8", "#E8C547", "#80603F", "#A3A9B2")
_LONGEST_SIGN = 3


def tracks_view(tracks: Sequence[SpaceTrack]) -> list[dict[str, Any]]:
    words = [*dict.fromkeys(word for track in tracks for word in track.words)]
    colours, word_signs = _colours(words), _signs(words)
    signs = _signs([track.name for track in tracks if not track.words])
    return [
        track._asdict()
        | _key(track.name, signs.get(track.name, ""), _suited(track.name))
        | {"words": [_key(word, word_signs[word], colours[word]) for word in track.words]}
        for track in tracks
    ]


def _key(name: str, sign: str, colour: str) -> dict[str, str]:
    return {"name": name, "sign": sign, "colour": colour, "ink": _ink_on(colour) if colour else ""}


def _ink_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return "#111" if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else "#fff"


def _suited(word: str) -> str:
    return _SUITED.get(word.lower()) or _SUITED.get(word.lower().removesuffix("s"), "")


def _colours(words: Sequence[str]) -> dict[str, str]:
    """Give each word the colour that suits it, or if there is none or it is taken, a spare one."""
    given: dict[str, str] = {}
    for word in words:
        if (colour := _suited(word)) and colour not in given.values():
            given[word] = colour
    free = [colour for colour in dict.fromkeys([*_SPARE, *_COLOURS]) if colour not in given.values()]
    return given | dict(zip([word for word in words if word not in given], cycle(free or _SPARE)))


def _signs(words: Sequence[str]) -> dict[str, str]:
    """Give each word its first letters, or if another begins with the same, its initial and a number."""

    def sign(number: int, word: str) -> str:
        for length in range(2, _LONGEST_SIGN + 1):
            start = word[:length].capitalize()
            if sum(other[:length].capitalize() == start for other in words) == 1:
                return start
        return f"{word[:1].upper()}{number}"

    return {word: sign(number, word) for number, word in enumerate(words, 1)}
