"""Sessions: what is stored, and the way to everything else."""

from typing import Any

import streamlit as st

from engine.words import count, shorten
from logs.design.questions import answers_holding, written_down_holding
from logs.play.store import played_among
from logs.sessions.queries import list_sessions, result_label
from logs.sessions.search import where_found, words_in
from logs.sessions.store import set_archived
from pages.figures.tables import replay_link
from pages.parts.address import database, from_address, go, in_address, link, set_address
from pages.parts.desk import desk
from pages.parts.game.chosen import chosen_game, page_title
from pages.parts.sessions.filters import NAMES, choose_filters
from pages.parts.sharing import share_button
from pages.parts.text import plain
from pages.templates import render

PAGE_SIZE = 12
MOST_NAMED = 12


def move(session_id: str, archived: bool) -> None:
    """Archive a session or bring it back.

    The list keeps its rows until it is left, or a second tap would hit the next session.
    """
    visit["kept"] = query, [session["id"] for session in sessions]
    set_archived(database(), session_id, archived)
    st.rerun()


def _players(session: dict[str, Any]) -> str:
    """List a session's players, with their scores once there is a result."""
    shown = [
        f"{name} {score}"
        if score is not None and session["status"] not in ("in progress", "unfinished")
        else name
        for name, score in [*session["final"].items()][:MOST_NAMED]
    ]
    if others := len(session["final"]) - len(shown):
        return f"{', '.join(shown)} and {others} more"
    return ", ".join(shown)


def _around(text: str, words: list[str]) -> str:
    at = min((place for word in words if (place := text.lower().find(word)) >= 0), default=0)
    start = text.rfind(" ", 0, max(0, at - 30)) + 1
    excerpt = shorten(text[start:], 140)
    return f"...{excerpt}" if start else excerpt


def show(session: dict[str, Any], hit: dict[str, Any] | None) -> None:
    id_ = session["id"]
    with st.container(
        border=True, horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
    ):
        with st.container(gap=None, width=620):
            badges = []
            if session["simulated"]:
                badges.append(":violet-badge[Simulated]")
            elif session["with_bots"]:
                badges.append(":violet-badge[With bots]")
            if session["rules_changed"]:
                badges.append(":blue-badge[Rules changed]")
            if session["played_on"]:
                badges.append(":blue-badge[Played on]")
            if session["findings"]:
                badges.append(f":orange-badge[{count(session['findings'], 'finding')}]")
            st.markdown(f"**{plain(session['title'] or id_)}** {' '.join(badges)}")
            facts = [
                is_everywhere and session["game"] != session["rules_name"] and session["game"],
                session["rules_name"],
                session["date"] or "no date",
                _players(session),
                session["rounds"] is not None and count(session["rounds"], "round"),
                (session["minutes"] or 0) >= 2 and f"{session['minutes']:.0f} minutes",
                result_label(session),
            ]
            st.caption(plain(" · ".join(str(fact) for fact in facts if fact)))
            if hit:
                said = f"{hit['kind'].capitalize()}: {_around(hit['text'], words_in(search))}"
                to = replay_link(id_, hit["step"]) if hit["step"] is not None else ""
                st.html(render("parts/search_hit", text=said, address=to))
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
            if session["status"] == "in progress":
                link("play" if id_ in played else "record", "Continue", session=id_)
            else:
                link("record", "Edit", session=id_)
            link("replay", "Replay", session=id_)
            link("dashboard", "Dashboard", session=id_)
            if st.button("Bring back" if archived else "Archive", key=f"archive-{id_}", type="tertiary"):
                move(id_, not archived)


game, is_everywhere = chosen_game(), st.query_params.get("among") == "all"
if is_everywhere:
    st.title("Sessions :gray[· all games]", anchor=False)
else:
    page_title("Sessions")
search, archived = st.query_params.get("search", ""), "archived" in st.query_params
page = from_address("page", range(1, 10_000), 1)
with st.container(horizontal=True, vertical_alignment="center"):
    if st.button("Record a new session", type="primary"):
        go("record")
    share_button()
    st.text_input(
        "Search",
        placeholder="Search titles, notes, answers, players",
        label_visibility="collapsed",
        width=255,
        **in_address("search", search, lambda text: text or None, drops=["page"]),
    )
    narrowing, narrowed = choose_filters(game)
with st.container(horizontal=True, vertical_alignment="center"):
    if narrowed:
        st.caption(plain(f"Only sessions: {narrowed}."), width="content")
        st.button("Clear", type="tertiary", on_click=set_address, kwargs=dict.fromkeys([*NAMES, "page"]))

answers = answers_holding(database(), words_in(search)) if search.strip() else {}
visit, query = desk().visit, (game.name, st.query_params.to_dict())
if visit.get("kept", [None])[0] == query:
    ids = visit["kept"][1]
    sessions = sorted(list_sessions(database(), ids=ids), key=lambda session: ids.index(session["id"]))
else:
    visit.pop("kept", None)
    sessions = list_sessions(
        database(),
        game=None if is_everywhere else game.keys,
        archived=archived,
        search=search,
        narrowing=narrowing._replace(also=[*answers]),
        limit=PAGE_SIZE + 1,
        offset=(page - 1) * PAGE_SIZE,
    )
played = played_among(database(), [session["id"] for session in sessions])
hits = {id_: {"kind": "answer", "text": text, "step": None} for id_, text in answers.items()}
hits |= where_found(database(), [session["id"] for session in sessions], search)
if search.strip() and (written := written_down_holding(database(), game, words_in(search))):
    more = f" (and {len(written) - 1:,} more)" if len(written) > 1 else ""
    link("game", plain(f"Under Questions: {shorten(written[0].text, 60)}{more}"), view="questions")
for session in sessions[:PAGE_SIZE]:
    show(session, hits.get(session["id"]))
if not sessions:
    st.info(
        "No session matches. Clear the search or the filters."
        if search or narrowed
        else plain(f"{game.name} has no sessions yet.")
    )
with st.container(horizontal=True):
    if not (sessions or search or narrowed):
        link("files", "Import a sheet")
    if page > 1:
        st.button("Newer", on_click=set_address, kwargs={"page": page - 1})
    if len(sessions) > PAGE_SIZE:
        st.button("Older", on_click=set_address, kwargs={"page": page + 1})
    if search or is_everywhere:
        label = plain(f"Only {shorten(game.name, 40)}") if is_everywhere else "Search all games"
        st.button(
            label,
            type="tertiary",
            on_click=set_address,
            kwargs={"among": None if is_everywhere else "all", "page": None},
        )
