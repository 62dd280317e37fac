"""Starting a session: the rules, the players and their order."""

import datetime as dt
from itertools import product
from typing import Any

import streamlit as st

from engine.contract.actions import details_cell, details_in
from engine.contract.game import AnyGame
from engine.lab.experiments.first_look import roles_in
from engine.replay import Replay
from engine.rulesets import game_for, name_of, thaw
from engine.words import listing, shorten
from logs.design.questions import next_goal
from logs.live import start_session
from logs.sessions.catalog import StoredCatalog, as_named_here
from logs.sessions.queries import list_sessions, roles_played
from pages.parts.address import database, link, open_live
from pages.parts.choices import choose_players, choose_rules
from pages.parts.desk import desk
from pages.parts.forms import Form
from pages.parts.game.chosen import chosen_game, page_title
from pages.parts.text import plain, show_refusals
from schema.limits import MAX_NAME, MAX_TEXT
from schema.problems import Refused
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import ROLE_FACT, Details, new_id

NOT_SEEN = "Not recorded"


def new_session() -> None:
    page_title("Record a session")
    recent = [
        session
        for session in list_sessions(database(), game=chosen_game().keys, archived=False, limit=20)
        if session["date"] and not (session["simulated"] or session["with_bots"])
    ]
    catalog, earlier = dict(StoredCatalog(database())), None
    if again := st.query_params.get("again"):
        earlier = open_live(again).current()
        own = thaw(as_named_here(database(), earlier.session).rules)
        catalog[own.id] = own
    else:
        _shortcuts(recent)
    if earlier:
        seats = [row for row in earlier.replay.written_rows() if row.action == "seat"]
    else:
        seats = [Row(player=name, action="seat") for session in recent[:1] for name in session["players"]]
    with st.container(horizontal=True):
        rules = choose_rules("Version", catalog, own.id if earlier else "")
        count = choose_players(game_for(rules), len(earlier.replay.players if earlier else seats))
    st.caption(plain(rules.why))
    with st.container(border=True, width=640):
        _table_form(
            Form(f"new-session-{again or 'any'}"),
            rules,
            count,
            seats,
            earlier.session.details if earlier else Details(),
        )


def _shortcuts(recent: list[dict[str, Any]]) -> None:
    for session in [session for session in recent if session["status"] == "in progress"][:3]:
        link(
            "record",
            plain(f"Continue {session['title']}, in round {session['rounds']}"),
            session=session["id"],
        )
    for session in recent[:1]:
        table = shorten(f"{session['rules_name']} with {listing(session['players'])}", 80)
        link("record", plain(f"Same again: {table}"), again=session["id"])


def _seat(
    form: Form, game: AnyGame, seat: int, before: Row | None, roles: list[str] | None, *, has_teams: bool
) -> Row:
    with st.container(horizontal=True, wrap=roles is not None and bool(has_teams or game.seat_places)):
        unnamed, place = f"P{seat + 1}", NOT_SEEN
        name = form.text(
            f"name-{seat}",
            f"Player {seat + 1}",
            (before and before.player) or "",
            placeholder=unnamed,
            max_chars=MAX_NAME,
        )
        if game.seat_places:
            places = [*game.seat_places, NOT_SEEN]
            last = before and before.cells.get("to")
            place = form.choice(
                f"place-{seat}",
                game.notation.seat_label,
                places,
                last if last and last in places else places[seat],
                width=140,
            )
        last_team = before.cells.get("team", "") if before else ""
        team = (
            form.text(f"team-{seat}", "Team", last_team, max_chars=MAX_NAME, width=110) if has_teams else ""
        )
        role = None
        if roles is not None:
            options = {
                each: each
                for each in filter(None, (*roles, _role_in(before), form.held(f"role-{seat}", None)))
            }
            role = form.open_choice(
                f"role-{seat}",
                "Role",
                options,
                _role_in(before),
                placeholder="Choose or type",
                accept_new_options=True,
                width=170,
            )
    details = details_cell({ROLE_FACT: role[:MAX_NAME]}) if role else ""
    cells = {"to": "" if place == NOT_SEEN else place, "team": team, "details": details}
    return Row(
        player=name or unnamed, action="seat", cells={cell: text for cell, text in cells.items() if text}
    )


def _role_in(seat: Row | None) -> str | None:
    return details_in(seat.cells.get("details", "")).get(ROLE_FACT) if seat else None


def _roles_set_up(game: AnyGame, seats: list[Row]) -> list[Row]:
    """Return the row of the set-up that gives the players these roles, if the rules have such a row."""
    roles = tuple(_role_in(seat) or "" for seat in seats)
    triggers = [name for name, action in game.notation.actions.items() if action.trigger == "setup"]
    for name, cell in product(triggers if all(roles) else (), ("choice", "drawn")):
        row = Row(action=name, cells={cell: ";".join(roles)})
        replay = Replay.of_rows(game, [*seats, row])
        is_whole = not (replay.findings or replay.refusals or "?" in "".join(replay.rows[-1].cells.values()))
        if is_whole and game.roles(replay.state) == roles:
            return [row]
    return []


def _table_form(form: Form, rules: Ruleset, count: int, last_table: list[Row], last: Details) -> None:
    game, untitled = game_for(rules), f"Playtest of {name_of(rules)}"[:300]
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        st.caption("The players, in turn order.", width="content")
        has_teams = count > 2 and form.tick(
            "teams", "In teams", any("team" in row.cells for row in last_table)
        )
        of_the_rules = roles_in(game)
        has_roles = form.tick("roles", "With roles", bool(of_the_rules) or any(map(_role_in, last_table)))
    roles = sorted({*of_the_rules, *roles_played(database(), chosen_game().keys)}) if has_roles else None
    with st.container():
        seats = [
            _seat(
                form,
                game,
                seat,
                last_table[seat] if seat < len(last_table) else None,
                roles,
                has_teams=has_teams,
            )
            for seat in range(count)
        ]
    with st.container(horizontal=True, wrap=False):
        title = form.text("title", "Title", placeholder=untitled, max_chars=300)
        date = form.date("date", "Date", dt.date.today(), width=140)
    question = next_goal(database(), chosen_game())
    goal = form.text(
        "goal",
        "Goal",
        " ".join(question.text.split()) if question else last.goal,
        placeholder="What should this session find out?",
        max_chars=MAX_TEXT,
    )
    with st.container(horizontal=True):
        is_starting = form.button("Start", type="primary")
        is_only_a_result = form.button("Record only the result", "result")
    if not (is_starting or is_only_a_result):
        return
    try:
        if findings := Replay.of_rows(game, seats).findings:
            raise Refused(*(finding.message for finding in findings))
        # The id is drawn once, so that a double tap starts one session.
        session_id = desk().visit.setdefault("new_id", new_id())
        start_session(
            database(),
            rules,
            seats if is_only_a_result else seats + _roles_set_up(game, seats),
            Details(title=title or untitled, date=date, goal=goal),
            session_id=session_id,
        )
    except Refused as refused:
        show_refusals(refused, placed=False)
    else:
        form.clear()
        form.lead_to("record", session=session_id, **({"view": "finish"} if is_only_a_result else {}))
