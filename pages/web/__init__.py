"""The parts that run in the browser. They need no build step: the files are joined in order."""

from functools import cache
from pathlib import Path

RECORDER = ("dom.js", "board.js", "link.js", "draft.js", "recorder.js")
PLAYER = ("dom.js", "board.js", "link.js", "timeline.js", "player.js")
PICKER = ("dom.js", "board.js", "picker.js")
STILL = ("dom.js", "board.js", "still.js")


@cache
def joined(*names: str) -> str:
    return "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in names)
