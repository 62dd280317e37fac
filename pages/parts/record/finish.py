"""The end of a session: its result, the players' feedback, and its details."""

import os
from urllib.parse import urljoin

import segno
import streamlit as st

from engine.measures.synopsis import result_in_words
from engine.replay import Replay
from engine.replay.step import Rating
from engine.words import listing
from logs.design.feedback_form import yet_to_answer
from logs.sessions.details import earlier_values
from logs.sessions.store import change_details
from pages.figures.session_tables import result_table
from pages.parts.address import link
from pages.parts.forms import Form, within
from pages.parts.game.second_sets import settle_answers
from pages.parts.record.endings import ending_form
from pages.parts.record.next_version import offer_next_version
from pages.parts.record.saving import Screen
from pages.parts.text import plain
from pages.server.access import LINK_VARIABLE
from pages.server.feedback import RECORDER, form_address
from pages.templates import render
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
        if replay.ended and ends and (form := screen.form("reopen")).button("Reopen the session"):
            screen.save(form, lambda: [Entry(kind="remove", target=key) for key in ends])
    with st.container():
        if (replay.state.over or replay.ended) and (table := result_table(replay)):
            st.html(table)
    # Final scores can end a game by themselves, and must still be open to correction.
    form, is_open = screen.form("finish"), not replay.ended and not (replay.state.over and replay.state.round)
    with st.container():  # the ratings that were typed in are saved with the result, but stand below it
        result = st.container(border=True) if is_open else None
    _ask_the_players(screen)
    with st.container():
        offer_next_version(screen.snapshot)
    with st.expander("Type in ratings", key=form.key("ratings")):
        ratings = _typed_ratings(form, replay)
        if not is_open and form.button("Save the ratings", "save-ratings"):
            screen.save(form, lambda: _rating_entries(ratings))
    with st.expander("Title, date and goal", key=form.key("details")):
        _details_form(screen)
    if result:
        with result:
            _result_form(screen, form, ratings)


def _result_form(screen: Screen, form: Form, ratings: list[Row]) -> None:
    replay, shown = screen.snapshot.replay, screen.snapshot.session.details
    with st.container():
        ending = ending_form(form, replay)
        minutes = (
            None
            if replay.state.round
            else form.number("minutes", "Minutes, if known", shown.minutes, width=160)
        )

    def entries() -> list[Entry]:
        saved = [*ending(), *(Entry(row=row) for row in ratings)]
        if minutes:
            length = {"minutes": within("Minutes", round(minutes), 1, MAX_MINUTES)}
            change_details(screen.live.database, screen.live.id, shown, shown.model_copy(update=length))
        return saved

    if form.button("End the session", type="primary"):
        screen.save(form, entries)


def _rating_entries(rows: list[Row]) -> list[Entry]:
    if not rows:
        raise Refused("Every rating here is saved already.")
    return [Entry(row=row) for row in rows]


def _ask_the_players(screen: Screen) -> None:
    replay = screen.snapshot.replay
    waiting = yet_to_answer(replay)
    done = [name for name in replay.players if name not in (*waiting, *replay.bots)]
    with st.container(border=True):
        st.markdown("**Feedback**")
        so_far = f"Answered: {listing(done)}. Still to answer: {listing(waiting)}."
        st.text("Nobody has answered yet." if not done else so_far if waiting else "Everybody has answered.")
        settle_answers(screen.live)
        try:
            address = form_address(screen.live)
        except Refused as refused:  # a database that can't be written can still be looked at
            st.caption(plain(refused.reasons))
            return
        if shared := os.environ.get(LINK_VARIABLE):
            link_to_form = urljoin(shared, address)  # which leaves the access code behind
            st.image(segno.make(link_to_form).png_data_uri(scale=5))
            st.caption(f"Each player scans this. It opens [the form]({link_to_form}) and nothing else.")
        else:
            st.caption("For a QR code for the players' phones, start with `playtrace serve --share`.")
        st.html(render("parts/pass_round", address=f"{address}&passed={RECORDER}"))


def _typed_ratings(form: Form, replay: Replay) -> list[Row]:
    """Ask for the players' ratings, and return rows for those that differ from what is saved."""
    st.caption("1 is dull, 5 is great.")
    rows = []
    for seat, name in enumerate(replay.players):
        before = replay.ratings.get(seat, Rating(None, None, ""))
        with st.container(horizontal=True):
            marks = {
                "fun": form.mark(f"fun-{seat}", f"{name}: fun", before.fun),
                "late_fun": form.mark(f"late-{seat}", f"{name}: the late game", before.late_fun),
            }
        one_line = " ".join(before.comment.split())  # the input can hold no more
        comment = form.text(
            f"comment-{seat}",
            f"{name}: comment",
            one_line,
            max_chars=MAX_TEXT,
            placeholder="Comment",
            label_visibility="collapsed",
        )
        if (*marks.values(), comment) != before._replace(comment=one_line):
            cells = {cell: str(mark) for cell, mark in marks.items() if mark}
            note = before.comment if comment == one_line else comment
            rows.append(Row(player=name, action="rating", cells=cells, note=note))
    return rows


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
    for field, value in earlier_values(screen.snapshot.session):
        st.text(f"An earlier {field}: {value}")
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
