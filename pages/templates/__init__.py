"""The HTML that Python writes, as Jinja templates. They escape every value, so users' text stays text."""

from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from engine.words import count, listing, shorten

_TEMPLATES = Environment(
    loader=PackageLoader(__name__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(count=count, listing=listing, shorten=shorten)
_TEMPLATES.policies["json.dumps_kwargs"] = {}  # or `tojson` would sort the keys, whose order is shown


class Link(NamedTuple):
    words: str
    address: str


def render(template: str, /, **values: object) -> Markup:
    """Fill in a template. The result is Markup, which another template takes in without escaping it."""
    return Markup(_TEMPLATES.get_template(f"{template}.html").render(values))
