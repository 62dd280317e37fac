"""Users' text is escaped here, since Streamlit renders Markdown and would fetch an image in a name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from schema.problems import Refused

MOST_SHOWN = 30
_MARKUP = re.compile(r"[\\`*_\[\]<>#~$&|]|^[-+=:]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
# These become links, emoji or arrows even when escaped, so an invisible joiner breaks them up.
_STILL_ACTIVE = re.compile(r":(?=\S)|@|(?<=ww)w(?=\.)|[-<>~](?=[->=])", re.IGNORECASE)


def plain(text: str) -> str:
    """Escape a text so that any Streamlit label or message shows it as it is."""
    return _MARKUP.sub(r"\\\g<0>", _STILL_ACTIVE.sub("\\g<0>\u2060", " ".join(text.split())))


def show_refusals(refused: Refused, *, placed: bool = True) -> None:
    lines = [str(refusal) if placed else refusal.message for refusal in refused.refusals]
    more = [f"And {len(lines) - MOST_SHOWN} more."] if len(lines) > MOST_SHOWN else []
    st.error("\n\n".join(map(plain, lines[:MOST_SHOWN] + more)))


@contextmanager
def refusals_shown() -> Iterator[None]:
    """Show a refusal without its place, which the form makes plain.

    The slot for it is always there, so nothing below remounts.
    """
    with st.container():
        try:
            yield
        except Refused as refused:
            show_refusals(refused, placed=False)
