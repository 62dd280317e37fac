"""Download buttons. A file is made only when its button is pressed."""

import re
from collections.abc import Callable
from functools import partial

import streamlit as st

from engine.replay import replay_of
from logs.live import LiveSession
from logs.sessions.store import load_session
from pages.export import EXPORTS


def download(label: str, name: str, make: Callable[[], bytes]) -> None:
    st.download_button(
        label,
        make,
        file_name=re.sub(r"[^\w.+-]+", "-", name)[-100:],
        mime="application/octet-stream",
        on_click="ignore",
        key=f"download-{label}-{name}",
    )


def session_downloads(live: LiveSession) -> None:
    def make(suffix: str) -> bytes:
        session = load_session(live.database, live.id)
        return EXPORTS[suffix].make(session, replay_of(session, scenes=True))

    with st.popover("Download"):
        for suffix, export in EXPORTS.items():
            download(
                export.label,
                f"{live.current().session.details.title or live.id}{suffix}",
                partial(make, suffix),
            )
