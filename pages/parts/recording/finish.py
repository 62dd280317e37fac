"""The end of a session: its result, the players' ratings, and its details."""

import streamlit as st

from engine.step import Rating
from engine.synopsis import result_in_words
from logs.live import LiveSession
from logs.snapshot import Snapshot
from logs.store import set_details
from pages.parts.address import link
from pages.parts.recording.saving import saver, show_outcome, tell
from pages.parts.text import plain
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.row import Row
from schema.session import Details, Entry


def finish(live: LiveSession, snapshot: Snapshot) -> None:
    replay = snapshot.replay
    show_outcome()
    st.subheader(plain(result_in_words(replay)), anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        link("replay", "Replay", session=live.id)
        link("dashboard", "Dashboard", session=live.id)
        ends = [item.key for item in snapshot.history.log if item.row.action == "end"]
        if replay.ended and ends:
            st.button(
                "Reopen the session",
                on_click=saver(
                    live, snapshot, "reopen", lambda: [Entry(kind="remove", target=key) for key in ends]
                ),
            )
    result, details = st.columns([3, 2], gap="medium")
    with result:
        _result_form(live, snapshot)
    with details:
        _details_form(live, snapshot.session.details)


def _result_form(live: LiveSession, snapshot: Snapshot) -> None:
    replay, prefix, values = snapshot.replay, "finish", st.session_state
    still_open = not replay.state.over and not replay.ended
    before = [replay.ratings.get(seat, Rating(None, None, "")) for seat in range(len(replay.players))]

    def key(part: str, seat: int) -> str:
        """A rating saved on another device gives fresh inputs, or the blank ones here would erase it."""
        return f"{prefix}-{part}-{seat}-{hash(before[seat])}"

    def entries() -> list[Entry]:
        rows = [Row(action="end", player=values[f"{prefix}-winner"] or None)] if still_open else []
        for seat, name in enumerate(replay.players):
            rating = Rating(*(values[key(part, seat)] for part in Rating._fields))
            if rating != before[seat]:
                cells = {
                    cell: str(mark) for cell, mark in zip(("fun", "late_fun"), rating, strict=False) if mark
                }
                rows.append(Row(player=name, action="rating", cells=cells, note=rating.comment.strip()))
        if not rows:
            raise Refused("No rating has changed, so there is nothing to save.")
        return [Entry(row=row) for row in rows]

    with st.form(prefix):
        if still_open:
            st.selectbox(
                "Result",
                ["", *replay.players],
                format_func=lambda name: f"{name} won" if name else "Unfinished",
                key=f"{prefix}-winner",
            )
        st.caption("Ratings are optional: 1 is dull, 5 is great.")
        for seat, name in enumerate(replay.players):
            with st.container(horizontal=True):
                st.segmented_control(
                    plain(f"{name}: fun"), range(1, 6), default=before[seat].fun, key=key("fun", seat)
                )
                st.segmented_control(
                    plain(f"{name}: the late game"),
                    range(1, 6),
                    default=before[seat].late_fun,
                    key=key("late_fun", seat),
                )
            st.text_input(
                plain(f"{name}: comment"),
                before[seat].comment,
                key=key("comment", seat),
                max_chars=MAX_TEXT,
                placeholder="Comment",
                label_visibility="collapsed",
            )
        st.form_submit_button(
            "End the session" if still_open else "Save the ratings",
            type="primary",
            on_click=saver(live, snapshot, "finish", entries),
        )


def _details_form(live: LiveSession, details: Details) -> None:
    with st.form("details"):
        title = st.text_input("Title", details.title, max_chars=300)
        date = st.date_input("Date", details.date)
        goal = st.text_area("Goal", details.goal, max_chars=MAX_TEXT)
        archived = st.checkbox(
            "Archived",
            details.archived,
            help="Hidden from the list and from comparisons. Nothing is deleted.",
        )
        if st.form_submit_button("Save the details"):
            set_details(
                live.database,
                live.id,
                Details(title=title.strip(), date=date, goal=goal.strip(), archived=archived),
            )
            live.current(force=True)
            tell("success", "The details are saved.")
            st.rerun()
