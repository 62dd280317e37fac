"""Uploads that outlast a change of view."""

from typing import NamedTuple

import streamlit as st
from streamlit.typing import UploadedFile

from engine.words import listing
from pages.parts.address import go
from pages.parts.text import plain


class Upload(NamedTuple):
    name: str
    data: bytes


def hand_to(kind: str, upload: Upload) -> None:
    """Pass a file that was dropped in the wrong place on to the right one."""
    st.session_state[f"held-{kind}"] = [upload]


def cards_for(rules_id: str) -> str:
    """Return the kind of upload that is the cards of the next version of these rules."""
    return f"cards[{rules_id}]"


def send_cards_to(rules_id: str, upload: Upload) -> None:
    hand_to(cards_for(rules_id), upload)
    go("rules", rules=rules_id, view="new")


def put_away(kind: str) -> None:
    """Forget a file. An uploader can't be emptied, so the next run draws another."""
    st.session_state.pop(f"held-{kind}", None)
    st.session_state[f"emptied-{kind}"] = st.session_state.get(f"emptied-{kind}", 0) + 1


def uploads(kind: str, label: str, *, several: bool) -> list[Upload]:
    key, held = f"upload-{kind}{st.session_state.get(f'emptied-{kind}', '')}", f"held-{kind}"
    given = st.file_uploader(
        label, accept_multiple_files=several, key=key, on_change=st.session_state.pop, args=(held, None)
    )
    if files := [file for file in (given if isinstance(given, list) else [given]) if file]:
        st.session_state[held] = [Upload(file.name, file.getvalue()) for file in files]
    elif _was_lost(st.session_state.get(key)):
        st.warning(
            "Playtrace was restarted and no longer has the file. Drop it again; what you typed is kept."
        )
    elif earlier := st.session_state.get(held):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(plain(f"In hand: {listing(upload.name for upload in earlier)}"), width="content")
            st.button("Put away", type="tertiary", on_click=st.session_state.pop, args=(held, None))
    return list(st.session_state.get(held, []))


def _was_lost(state: object) -> bool:
    """After a restart, the uploader's state has a stand-in for each file that the browser still shows."""
    files = state if isinstance(state, list) else [state]
    return any(file is not None and not isinstance(file, UploadedFile) for file in files)
