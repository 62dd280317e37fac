"""The end of a session: its result, the players' ratings, and its details."""

import streamlit as st

from engine.measures.synopsis import result_in_words
from engine.replay.step import Rating
from logs.sessions.store import change_details
from pages.figures.session_tables import result_table
from pages.parts.address import link
from pages.parts.forms import within
from pages.parts.record.endings import ending_form
from pages.parts.record.saving import Screen
from pages.parts.text import plain
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.row import Row
from schema.session import MAX_MINUTES, Details, Entry


def finish(screen: Screen) -> None:
    replay, session_id = screen.snapshot.replay, screen.live.id
    screen.show_outcome()
    st.subheader(plain(result_in_words(replay)), anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        link("replay", "Replay", session=session_id)
        link("dashboard", "Dashboard", session=session_id)
        link("record", "Same again", again=session_id)
        ends = [item.key for item in screen.snapshot.history.log if item.row.action == "end"]
        ends += [
            item.key
            for item in screen.snapshot.history.log
            if item.row.action == "final" and replay.has_only_a_result
        ]
        if replay.ended and ends and (form := screen.form("reopen")).button("Reopen the session"):
            screen.save(form, lambda: [Entry(kind="remove", target=key) for key in ends])
    with st.container():
        if (replay.state.over or replay.ended) and (table := result_table(replay)):
            st.html(table)
    result, details = st.columns([3, 2], gap="medium")
    with result.container(border=True):
        _result_form(screen)
    with details.container(border=True):
        _details_form(screen)


def _result_form(screen: Screen) -> None:
    replay, form = screen.snapshot.replay, screen.form("finish")
    still_open = not replay.state.over and not replay.ended
    is_only_a_result = still_open and not replay.state.round
    rows: list[Row] = []
    with st.container():
        ending = ending_form(form, replay) if still_open else list
        minutes = form.number("minutes", "Minutes, if known", None, width=160) if is_only_a_result else None
    early_button = st.container()  # a session with only a result should need no scrolling
    st.caption("Ratings are optional: 1 is dull, 5 is great.")
    for seat, name in enumerate(replay.players):
        before = replay.ratings.get(seat, Rating(None, None, ""))
        with st.container(horizontal=True):
            marks = {
                "fun": form.mark(f"fun-{seat}", f"{name}: fun", before.fun),
                "late_fun": form.mark(f"late-{seat}", f"{name}: the late game", before.late_fun),
            }
        comment = form.text(
            f"comment-{seat}",
            f"{name}: comment",
            before.comment,
            max_chars=MAX_TEXT,
            placeholder="Comment",
            label_visibility="collapsed",
        )
        if (*marks.values(), comment) != before:
            cells = {cell: str(mark) for cell, mark in marks.items() if mark}
            rows.append(Row(player=name, action="rating", cells=cells, note=comment))

    def entries() -> list[Entry]:
        if not (saved := [*ending(), *rows]):
            raise Refused("Every rating here is saved already.")
        if minutes:
            shown = screen.snapshot.session.details
            length = {"minutes": within("Minutes", round(minutes), 1, MAX_MINUTES)}
            change_details(screen.live.database, screen.live.id, shown, shown.model_copy(update=length))
        return [Entry(row=row) for row in saved]

    with early_button if is_only_a_result else st.container():
        if form.button("End the session" if still_open else "Save the ratings", type="primary"):
            screen.save(form, entries)


def _details_form(screen: Screen) -> None:
    form, stored = screen.form("details"), screen.snapshot.session.details
    given = {
        "title": form.text("title", "Title", stored.title, max_chars=300),
        "date": form.date("date", "Date", stored.date),
        "minutes": form.number(
            "minutes", "Minutes", stored.minutes, help="If blank, a live recording's own times count."
        ),
        "goal": form.text("goal", "Goal", stored.goal, lines=True, max_chars=MAX_TEXT),
        "archived": form.tick(
            "archived",
            "Archived",
            stored.archived,
            help="Hidden from the list and from comparisons. Nothing is deleted.",
        ),
    }
    if not form.button("Save the details"):
        return
    shown = stored.model_copy(update={name: form.shown(name) for name in given})
    try:
        length = given["minutes"]
        given["minutes"] = (
            within("Minutes", length, 1, MAX_MINUTES) if isinstance(length, int | float) else None
        )
        change_details(
            screen.live.database, screen.live.id, shown, Details.model_validate(dict(stored) | given)
        )
    except Refused as refused:
        form.overrule()
        screen.tell("error", refused.reasons)
    else:
        form.clear()
        screen.live.current(force=True)
        screen.tell("success", "The details are saved.")
