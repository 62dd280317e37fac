"""Sessions: what is stored, and the way to everything else."""

from typing import Any

import streamlit as st

from engine.words import count
from logs.queries import list_sessions, result_label
from logs.store import set_archived
from pages.parts.address import database, go, link
from pages.parts.sharing import share_button
from pages.parts.text import plain

PAGE_SIZE = 12


def show(session: dict[str, Any]) -> None:
    id_, archived = session["id"], session["archived"]
    with st.container(
        border=True, horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
    ):
        with st.container(gap=None, width=620):
            badges = [":violet-badge[Simulated]"] * session["simulated"] + [
                f":orange-badge[{count(session['findings'], 'finding')}]"
            ] * bool(session["findings"])
            st.markdown(f"**{plain(session['title'] or id_)}** {' '.join(badges)}")
            facts = [
                session["rules"],
                session["date"] or "no date",
                ", ".join(session["players"]),
                count(session["rounds"], "round"),
                result_label(session),
            ]
            st.caption(plain(" · ".join(map(str, facts))))
        with st.container(horizontal=True, width="content", vertical_alignment="center", gap="xsmall"):
            link("record", "Continue" if session["status"] == "in progress" else "Edit", session=id_)
            link("replay", "Replay", session=id_)
            link("dashboard", "Dashboard", session=id_)
            if st.button("Bring back" if archived else "Archive", key=f"archive-{id_}", type="tertiary"):
                set_archived(database(), id_, not archived)
                st.rerun()


st.title("Sessions")
with st.container(horizontal=True, vertical_alignment="center"):
    if st.button("Record a new session", type="primary"):
        go("record")
    if st.button("Import a sheet"):
        go("files")
    share_button()
    search = st.text_input(
        "Search", placeholder="Search titles, players and rules", label_visibility="collapsed", width=250
    )
    archived = st.toggle("Archived")

page_key = f"page-{search}-{archived}"
page = st.session_state.get(page_key, 0)
sessions = list_sessions(
    database(), archived=archived, search=search, limit=PAGE_SIZE + 1, offset=page * PAGE_SIZE
)
for session in sessions[:PAGE_SIZE]:
    show(session)
if not sessions:
    st.info("No session matches. Clear the search, or switch between archived and current sessions.")
with st.container(horizontal=True):
    if page:
        st.button("Newer", on_click=st.session_state.update, args=({page_key: page - 1},))
    if len(sessions) > PAGE_SIZE:
        st.button("Older", on_click=st.session_state.update, args=({page_key: page + 1},))
