"""The end of a session: its result, the players' ratings, and its details."""

import streamlit as st

from engine.measures.synopsis import result_in_words
from engine.replay import Replay
from engine.replay.step import Rating
from logs.sessions.store import change_details
from pages.parts.address import link
from pages.parts.record.saving import Screen
from pages.parts.text import plain
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.row import Row
from schema.session import Details, Entry

UNFINISHED = "Unfinished"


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
    result, details = st.columns([3, 2], gap="medium")
    with result.container(border=True):
        _result_form(screen)
    with details.container(border=True):
        _details_form(screen)


def _endings(replay: Replay) -> dict[str, list[Row]]:
    wins = {f"{name} won": [Row(action="end", player=name)] for name in replay.players}
    together = {
        "Everybody won together": [row for rows in wins.values() for row in rows],
        "Everybody lost": [Row(action="end", cells={"value": "lost"})],
    }
    draw = {"A draw": [Row(action="end", cells={"value": "draw"})]}
    return {UNFINISHED: [Row(action="end")]} | wins | draw | (together if replay.game.shares_wins else {})


def _likely_ending(replay: Replay) -> str:
    leaders = replay.game.leaders(replay.state) if replay.state.round else []
    return f"{replay.players[leaders[0]]} won" if len(leaders) == 1 else UNFINISHED


def _result_form(screen: Screen) -> None:
    replay, form = screen.snapshot.replay, screen.form("finish")
    still_open = not replay.state.over and not replay.ended
    rows = []
    with st.container():
        if still_open:
            endings = _endings(replay)
            rows += endings[form.choice("winner", "Result", [*endings], _likely_ending(replay))]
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
        if not rows:
            raise Refused("Every rating here is saved already.")
        return [Entry(row=row) for row in rows]

    if form.button("End the session" if still_open else "Save the ratings", type="primary"):
        screen.save(form, entries)


def _details_form(screen: Screen) -> None:
    form, stored = screen.form("details"), screen.snapshot.session.details
    wanted = Details(
        title=form.text("title", "Title", stored.title, max_chars=300),
        date=form.date("date", "Date", stored.date),
        goal=form.text("goal", "Goal", stored.goal, lines=True, max_chars=MAX_TEXT),
        archived=form.tick(
            "archived",
            "Archived",
            stored.archived,
            help="Hidden from the list and from comparisons. Nothing is deleted.",
        ),
    )
    if not form.button("Save the details"):
        return
    shown = Details(**{name: form.shown(name) for name in Details.model_fields})
    try:
        change_details(screen.live.database, screen.live.id, shown, wanted)
    except Refused as refused:
        form.overrule()
        screen.tell("error", refused.reasons)
    else:
        form.clear()
        screen.live.current(force=True)
        screen.tell("success", "The details are saved.")
