"""Download buttons. A file is made only when its button is pressed."""

import re
from collections.abc import Callable
from functools import partial

import streamlit as st

from logs.live import LiveSession
from logs.sessions.store import load_session
from pages.export import EXPORTS, export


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
        return export(live.database, load_session(live.database, live.id), suffix)

    with st.popover("Download"):
        for suffix, kind in EXPORTS.items():
            download(
                kind.label,
                f"{live.current().session.details.title or live.id}{suffix}",
                partial(make, suffix),
            )
