"""Sessions: what is stored, and the way to everything else."""

from typing import Any

import streamlit as st

from engine.words import count
from logs.sessions.queries import list_sessions, result_label
from logs.sessions.store import set_archived
from pages.parts.address import database, from_address, go, in_address, link, set_address
from pages.parts.desk import desk
from pages.parts.game.chosen import chosen_game, page_title
from pages.parts.sharing import share_button
from pages.parts.text import plain

PAGE_SIZE = 12
MOST_NAMED = 12


def move(session_id: str, archived: bool) -> None:
    """The list keeps its rows until it is left, or a second tap would hit the next session."""
    visit["kept"] = query, [session["id"] for session in sessions]
    set_archived(database(), session_id, archived)
    st.rerun()


def _players(session: dict[str, Any]) -> str:
    """With their scores, once there is a result."""
    shown = [
        f"{name} {score}"
        if score is not None and session["status"] not in ("in progress", "unfinished")
        else name
        for name, score in [*session["final"].items()][:MOST_NAMED]
    ]
    return ", ".join(shown) + f" and {len(session['final']) - MOST_NAMED} more" * (
        len(session["final"]) > MOST_NAMED
    )


def show(session: dict[str, Any]) -> None:
    id_ = session["id"]
    with st.container(
        border=True, horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
    ):
        with st.container(gap=None, width=620):
            badges = [":violet-badge[Simulated]"] * session["simulated"] + [
                f":orange-badge[{count(session['findings'], 'finding')}]"
            ] * bool(session["findings"])
            st.markdown(f"**{plain(session['title'] or id_)}** {' '.join(badges)}")
            facts = [
                session["rules_name"],
                session["date"] or "no date",
                _players(session),
                session["rounds"] is not None and count(session["rounds"], "round"),
                (session["minutes"] or 0) >= 2 and f"{session['minutes']:.0f} minutes",
                result_label(session),
            ]
            st.caption(plain(" · ".join(str(fact) for fact in facts if fact)))
        with st.container(horizontal=True, width="content", vertical_alignment="center", gap="xsmall"):
            if session["archived"] != archived:
                if st.button("Undo", key=f"undo-{id_}", type="tertiary", icon=":material/undo:"):
                    move(id_, archived)
                st.button(
                    "Brought back" if archived else "Archived",
                    key=f"moved-{id_}",
                    type="tertiary",
                    disabled=True,
                    width=100,
                )
                return
            link("record", "Continue" if session["status"] == "in progress" else "Edit", session=id_)
            link("replay", "Replay", session=id_)
            link("dashboard", "Dashboard", session=id_)
            if st.button("Bring back" if archived else "Archive", key=f"archive-{id_}", type="tertiary"):
                move(id_, not archived)


page_title("Sessions")
search, archived = st.query_params.get("search", ""), "archived" in st.query_params
page = from_address("page", range(1, 10_000), 1)
with st.container(horizontal=True, vertical_alignment="center"):
    if st.button("Record a new session", type="primary"):
        go("record")
    if st.button("Import a sheet"):
        go("files")
    share_button()
    st.text_input(
        "Search",
        placeholder="Search games, players, details",
        label_visibility="collapsed",
        width=250,
        **in_address("search", search, lambda text: text or None, drops=["page"]),
    )
    st.toggle(
        "Archived", **in_address("archived", archived, lambda on: "yes" if on else None, drops=["page"])
    )

visit, query = desk().visit, (search, archived, page)
if visit.get("kept", [None])[0] == query:
    ids = visit["kept"][1]
    sessions = sorted(list_sessions(database(), ids=ids), key=lambda session: ids.index(session["id"]))
else:
    visit.pop("kept", None)
    sessions = list_sessions(
        database(),
        game=chosen_game().keys,
        archived=archived,
        search=search,
        limit=PAGE_SIZE + 1,
        offset=(page - 1) * PAGE_SIZE,
    )
for session in sessions[:PAGE_SIZE]:
    show(session)
if not sessions:
    st.info("No session matches. Clear the search, or switch between archived and current sessions.")
with st.container(horizontal=True):
    if page > 1:
        st.button("Newer", on_click=set_address, kwargs={"page": page - 1})
    if len(sessions) > PAGE_SIZE:
        st.button("Older", on_click=set_address, kwargs={"page": page + 1})
