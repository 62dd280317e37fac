"""The parts that run in the browser. They need no build step: a module is joined with what it imports."""

import re
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).resolve().parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
# Indentation, and comments that begin a line. No string in a module runs over a line's end.
_FOR_READERS = re.compile(r"^ *(?://.*\n|/\*\*(?s:.*?)\*/\n?)?", re.MULTILINE)
_CSS_FOR_READERS = re.compile(r"^ *(?:/\*(?s:.*?)\*/\n?)?", re.MULTILINE)

COMPONENT_STYLES = ("base", "board", "areas", "recorder", "player", "code", "seat")


@cache
def text_of(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def styles(*names: str) -> str:
    return "\n".join(_CSS_FOR_READERS.sub("", text_of(f"styles/{name}.css")) for name in names)


@cache
def script(*modules: str) -> str:
    """Join modules into the one text that a component or a report needs.

    So no two may define the same name.
    """
    bodies: dict[Path, str] = {}

    def include(path: Path) -> None:
        if path not in bodies:
            source = path.read_text(encoding="utf-8")
            for needed in _IMPORT.findall(source):
                include((path.parent / needed).resolve())
            bodies[path] = _FOR_READERS.sub("", _EXPORT.sub("", _IMPORT.sub("", source)))

    for module in modules:
        include(_FOLDER / module)
    return "\n".join(bodies.values())
