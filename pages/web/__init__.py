"""The parts that run in the browser. They need no build step: the files are joined in order."""

from functools import cache
from pathlib import Path

_LINE = ("outbox.js", "link.js", "notes.js")
RECORDER = ("dom.js", "board.js", *_LINE, "draft.js", "recorder.js")
PLAYER = ("dom.js", "board.js", *_LINE, "timeline.js", "player.js")
PICKER = ("dom.js", "board.js", "picker.js")
SHELL = ("dom.js", "outbox.js", "mends.js", "shell.js")
STILL = ("dom.js", "board.js", "still.js")


@cache
def joined(*names: str) -> str:
    return "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in names)
