"""The link and QR code that let the table's phones in."""

import os

import segno
import streamlit as st

from pages.server.access import CODE_VARIABLE, LINK_VARIABLE


def share_button(session_id: str | None = None) -> None:
    if not (link := os.environ.get(LINK_VARIABLE)):
        return
    if session_id:
        link = link.replace("/?", f"/table?session={session_id}&")
    with st.popover("Share"):
        st.image(segno.make(link).png_data_uri(scale=6))
        st.code(link, language=None, wrap_lines=True)
        st.text(f"Access code: {os.environ[CODE_VARIABLE]}")
