"""These parts show what a file would change, store it, and say what became of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import is_

import streamlit as st

from engine.replay import replay_of
from engine.rulesets import thaw
from engine.words import shorten
from logs.db.database import Fields
from logs.design.remembered_sheets import remember_answers
from logs.formats.incoming import Found
from logs.sessions.queries import list_sessions
from logs.sessions.revising import revised
from logs.sessions.store import load_session
from logs.transfer.arrivals import ArrivedFile, arrived
from logs.transfer.history import in_words
from logs.transfer.importing import Imported, Importer
from logs.transfer.planning import Plan, Planned
from pages.figures.tables import Cell, html_table
from pages.parts.address import database, link
from pages.parts.files.answering import ask, given_for
from pages.parts.game.chosen import choose_game_of
from pages.parts.text import plain, show_refusals
from schema.problems import Refused
from schema.ruleset import Ruleset

MOST_NOTICES, GAMES_LISTED, GAMES_IN_VIEW, FILES_HELD = 5, 100, 8, 50
LONG_WAIT = 200  # games
_STORED = {
    "new": "Stored.",
    "updated": "This session was stored already, and is now updated.",
    "same": "This session was stored already.",
}
_LABELS = {"updated": "Updated", "new": "New", "same": "The same"}  # in the order of their interest


@dataclass
class _Foreseen:
    """A file's sessions are made once for each reading, and compared again when the database changes."""

    found: Sequence[Found]
    file: ArrivedFile
    asked: object = None
    plan: Plan | None = None


def show_changes(file_id: str, found: Sequence[Found], name: str, rules: Ruleset | None) -> Plan | None:
    """Show what storing the file would change, and return that plan, or None if the file is refused."""
    try:
        plan = _plan(file_id, found, name, rules)
    except Refused as refused:
        show_refusals(refused)
        return None
    if plan.question:
        ask(file_id, plan.question)
        return plan
    sentence = in_words(game.change for game in plan.games)
    if len({game.change for game in plan.games}) == 1 and plan.games[0].change != "updated":
        st.markdown(f"**{sentence}**")
    else:
        with st.expander(f"**{sentence}**", expanded=len(plan.games) <= GAMES_IN_VIEW):
            _list(plan.games)
    for notice in plan.notices:
        st.info(plain(notice))
    return plan


def _plan(file_id: str, found: Sequence[Found], name: str, rules: Ruleset | None) -> Plan:
    files: dict[str, _Foreseen] = st.session_state.setdefault("foreseen-files", {})
    held, bar = files.get(file_id), st.empty()

    def show_progress(done: int, games: int) -> None:
        if games >= LONG_WAIT and done % 100 == 0:
            bar.progress(done / games, f"Checking {games:,} games")

    if held is None or len(held.found) != len(found) or not all(map(is_, held.found, found)):
        held = files[file_id] = _Foreseen(found, arrived(found, name, rules, [], show_progress))
        while len(files) > FILES_HELD:
            del files[next(iter(files))]
    again = given_for(file_id).get("again")
    if held.plan is None or held.asked != (again, database().stamp()):
        held.plan = Importer(database()).foreseen(held.file, again)
        held.asked = again, database().stamp()
    bar.empty()
    return held.plan


def _list(games: Sequence[Planned]) -> None:
    shown = games
    if len(games) > GAMES_IN_VIEW:
        shown = sorted(games, key=lambda game: [*_LABELS].index(game.change))[:GAMES_LISTED]
    ids = [game.id for game in shown if game.change != "new"]
    stored = {each["id"]: each for each in list_sessions(database(), ids=ids)}
    rows = [_row(game, stored.get(game.id)) for game in shown]
    st.html(html_table(("Session", "Final scores", "Change"), rows))
    if len(games) > len(shown):
        st.caption(f"And {len(games) - len(shown):,} more.")


def _row(game: Planned, stored: Fields | None) -> list[str | Cell]:
    summary, details = game.arrival.prepared.summary, game.arrival.prepared.session.details
    scores = _scores(dict(zip(summary["players"], summary["finals"], strict=True)))
    before = _scores(stored["final"]) if stored else scores
    if (
        stored and game.telling
    ):  # a person's own corrections stay, so the file's scores may not be the outcome
        scores = _scores(replay_of(revised(load_session(database(), game.id), game.telling).session).final)
    elif stored:
        scores = before
    was = f"Was {before}" if game.change == "updated" and before != scores else ""
    title = stored["title"] if stored else details.title
    return [Cell(title, str(details.date or "")), scores, Cell(_LABELS[game.change], was)]


def _scores(finals: Mapping[str, float | None]) -> str:
    scores = (name if score is None else f"{name} {score:.10g}" for name, score in finals.items())
    return shorten(", ".join(scores), 200)


def store_file(file_id: str, file: ArrivedFile, found: Sequence[Found]) -> None:
    importer = Importer(database())
    with st.spinner(f"Storing {len(file.games):,} games"):
        plan = importer.plan(file, given_for(file_id).get("again"))
        if plan.question:
            raise Refused("Nothing was stored, since another import came first. Look at the preview again.")
        importer.add(plan)
        importer.flush()
    remember_answers(database(), found)
    ((_, games),) = importer.files
    first = next((game for game in games if game.change != "same"), games[0])
    designed = choose_game_of(first.id)
    for notice in importer.notices[:MOST_NOTICES]:
        st.info(plain(notice))
    st.success(_STORED[first.change] if len(games) == 1 else _what_was_stored(games))
    with st.container(horizontal=True):
        which = "its" if len(games) == 1 else "the first one's"
        link("dashboard", f"Open {which} dashboard", session=first.id)
        link("replay", f"Open {which} replay", session=first.id)
        if designed:
            link("game", plain(f"Go to {designed.name}"), game=designed.name)
        if len(games) > 1:
            version = thaw(load_session(database(), first.id).rules).version_key()
            link("compare", "Compare them", rules=version)
            link("sessions", "See them all", among="all")


def _what_was_stored(games: Sequence[Imported]) -> str:
    tally = Counter(game.change for game in games)
    updated = f", and updated {tally['updated']:,}" if tally["updated"] else ""
    others = " The others were stored already." if tally["same"] else ""
    return f"Stored {tally['new']:,} of the {len(games):,} sessions{updated}.{others}"
