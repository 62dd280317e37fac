"""The files that were imported, each with the means to take it back."""

from collections import Counter

import streamlit as st

from engine.words import count
from logs.transfer.history import CHANGES_IN_WORDS, Import, imports_in, take_back
from pages.parts.address import database
from pages.parts.text import plain, show_refusals
from schema.problems import Refused

ON_A_PAGE = 20
_ASKED, _DONE, _SHOWN = "import-to-take-back", "import-taken-back", "imports-shown"


def show_imports() -> None:
    st.caption(
        "Taking an import back undoes its updates and archives its new sessions. "
        "What you added in Playtrace stays, and importing the file again brings them back."
    )
    with st.container():
        done = st.session_state.pop(_DONE, None)
        if isinstance(done, Refused):
            show_refusals(done)
        elif done:
            st.success(plain(done))
    imports, shown = imports_in(database())[::-1], st.session_state.get(_SHOWN, ON_A_PAGE)
    if not imports:
        st.info("No import is listed yet. Those that an earlier release made were not noted.")
    for each in imports[:shown]:
        with st.container(border=True):
            _show(each)
    if imports[shown:]:
        st.button("Older", on_click=_keep, args=(_SHOWN, shown + ON_A_PAGE))


def _show(each: Import) -> None:
    tally = Counter(change for _, change in each.games)
    changes = ", ".join(f"{tally[name]:,} {word}" for name, word in CHANGES_IN_WORDS.items() if tally[name])
    is_asked = st.session_state.get(_ASKED) == each.id
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            st.markdown(f"**{plain(each.file)}**")
            st.caption(f"{each.at.astimezone():%Y-%m-%d %H:%M} · {changes}")
        if each.is_taken_back:
            st.badge("Taken back", color="gray")
        elif not is_asked:
            st.button("Take back", key=f"take-back-{each.id}", on_click=_keep, args=(_ASKED, each.id))
    if is_asked and not each.is_taken_back:
        steps = [f"archives {count(tally['new'], 'session')}"] if tally["new"] else []
        steps += [f"undoes {count(tally['updated'], 'update')}"] if tally["updated"] else []
        st.text(f"This {' and '.join(steps)}, except where a later import has them too.")
        with st.container(horizontal=True):
            st.button("Take it back", type="primary", on_click=_take_back, args=(each.id,))
            st.button("Keep it", on_click=_keep, args=(_ASKED, None))


def _keep(key: str, value: object) -> None:
    st.session_state[key] = value


def _take_back(import_id: str) -> None:
    st.session_state[_ASKED] = None
    try:
        st.session_state[_DONE] = take_back(database(), import_id)
    except Refused as refused:
        st.session_state[_DONE] = refused
