"""The table's page as one text, with its styles rewritten for browsers that are five years old."""

import hashlib
import re
from functools import cache
from typing import NamedTuple

from pages.templates import render
from pages.web import script, styles, text_of

_LIGHT = {"ink": "#1f2933", "paper": "#ffffff", "accent": "#2563eb"}
_DARK = {"ink": "#e6e9ee", "paper": "#12161c", "accent": "#4c86f5"}
_MIX = re.compile(
    r"color-mix\(in srgb, var\(--(?P<top>\w+)\) (?P<share>\d+)%, (?:var\(--(?P<under>\w+)\)|transparent)\)"
)
_NAMED_COLOUR = re.compile(r"--(\w+): (#[0-9a-f]{6})\b")


class TablePage(NamedTuple):
    html: str
    build: str  # changes whenever the page does


@cache
def table_page() -> TablePage:
    code = script("table/page.js")
    build = hashlib.sha256((code + table_styles()).encode()).hexdigest()[:12]
    return TablePage(in_table_frame("server/table", build=build, script=code), build)


def in_table_frame(template: str, *more_styles: str, **values: object) -> str:
    """Fill in a template that extends server/table_frame.html."""
    return render(template, styles=table_styles(*more_styles), icon=text_of("icon.svg"), **values)


@cache
def table_styles(*more: str) -> str:
    """Return the page's CSS, with mixed colours worked out for both themes, and no container queries."""
    css = styles("base", "board", "areas", "recorder", *more, "table").replace("@container (", "@media (")
    mixes = sorted(set(_MIX.findall(css)))

    def theme(own: dict[str, str]) -> str:
        colours = dict(_NAMED_COLOUR.findall(css)) | own
        mixed = "".join(
            f"--{top}-{share}-{under}: {_mixed(colours[top], int(share) / 100, colours.get(under))};"
            for top, share, under in mixes
        )
        return (
            f":root {{ --st-text-color: {own['ink']}; --st-background-color: {own['paper']}; "
            f"--st-primary-color: {own['accent']}; {mixed} }}"
        )

    named = _MIX.sub(r"var(--\g<top>-\g<share>-\g<under>)", css)
    return f"{theme(_LIGHT)}\n@media (prefers-color-scheme: dark) {{ {theme(_DARK)} }}\n{named}"


def _mixed(top: str, share: float, under: str | None) -> str:
    if under is None:
        return f"{top}{round(255 * share):02x}"
    pairs = zip(bytes.fromhex(top[1:]), bytes.fromhex(under[1:]), strict=True)
    return "#" + bytes(round(one * share + other * (1 - share)) for one, other in pairs).hex()
