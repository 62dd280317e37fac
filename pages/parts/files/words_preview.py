"""Notes and write-ups before they are stored: whose they are, and what was made of each sentence."""

import hashlib

import streamlit as st

from engine.measures.synopsis import result_in_words
from engine.replay.step import round_name
from engine.words import count
from logs.design.new_game import NewestVersion
from logs.formats.exporting import byline
from logs.formats.incoming import Found
from logs.formats.notes.evenings import Evening
from logs.formats.notes.write_ups import WriteUp
from logs.formats.questions import Answers
from logs.formats.reading import Reading, raise_refusals
from logs.formats.shorthand.drafts import table_of
from logs.formats.shorthand.files import read_shorthand
from logs.formats.text_kinds import Written
from logs.sessions.catalog import StoredCatalog
from pages.figures.session_tables import remarks_table
from pages.figures.tables import html_table
from pages.figures.write_up import beside_its_draft
from pages.parts.address import database
from pages.parts.files.answering import control, given_for
from pages.parts.forms import Form
from pages.parts.game.chosen import all_games, game_so_far
from pages.parts.text import plain, show_refusals
from schema.problems import Refused

EVENINGS_SHOWN, MOST_DRAFTS, PREVIEWED_STEPS = 10, 20, 500


def _text_id(written: Written) -> str:
    """Identify a text by its beginning alone, so that mending a sentence keeps the answers."""
    return hashlib.sha256(ascii((written.title, written.text[:30])).encode()).hexdigest()[:16]


def about_the_text(written: Written) -> Answers:
    """Return the answers about a text. Its game is the chosen one, until the person names another."""
    given, chosen = given_for(_text_id(written)), game_so_far()
    return Answers(
        game=given.get("game") or (chosen.name if chosen else None),
        players=tuple(given.get("players", ())),
        as_notes=given.get("as_notes", False),
        newest_version=NewestVersion(database()),
    )


def are_words(found: list[Found]) -> bool:
    return isinstance(found[0], Evening | WriteUp)


def show_words(
    written: Written, found: list[Found], catalog: StoredCatalog, *, has_rules: bool
) -> list[Found]:
    """Preview a text and return what is to be stored, which for a mended draft is not what was found."""
    write_ups = [each for each in found if isinstance(each, WriteUp)]
    _controls(written, write_ups, has_rules=has_rules)
    if not write_ups:
        _show_evenings([each for each in found if isinstance(each, Evening)], written)
        return found
    if len(write_ups) > MOST_DRAFTS:
        refused = Refused(f"Each draft must be seen, and {MOST_DRAFTS} are shown at most. Split the text.")
        show_refusals(refused)
        return [Reading(written.title, refusals=refused.refusals)]
    key = _text_id(written)
    return [
        each
        for at, write_up in enumerate(write_ups)
        for each in _show(write_up, written, f"{key}-{at}", catalog)
    ]


def _controls(written: Written, write_ups: list[WriteUp], *, has_rules: bool) -> None:
    key, answers = _text_id(written), about_the_text(written)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if not has_rules:
            names = dict.fromkeys(
                [*filter(None, [answers.game]), *(game.name for game in all_games().listed())]
            )
            st.selectbox(
                "Game",
                [*names],
                None,
                placeholder="Choose one, or type a new name",
                accept_new_options=True,
                help="Its newest version is taken, unless the text names its rules.",
                width=280,
                **control(key, "game", answers.game),
            )
        if write_ups:
            seated = write_ups[0].replay.players if write_ups[0].replay else []
            suggested = (name for each in write_ups for name in each.suggested)
            st.multiselect(
                "Players, in turn order",
                [*dict.fromkeys([*answers.players, *seated, *suggested])],
                placeholder="Tick or type their names",
                accept_new_options=True,
                select_all=False,
                width=440,
                **control(key, "players", [*(answers.players or seated)]),
            )
        if write_ups or answers.as_notes:
            st.checkbox("Keep it as notes, with no turns", **control(key, "as_notes", answers.as_notes))


def _heading(title: str, written: Written) -> None:
    if title != written.title:  # which stands above already
        st.markdown(f"##### {plain(title)}", anchors=False)


def _show_evenings(evenings: list[Evening], written: Written) -> None:
    for evening in evenings[:EVENINGS_SHOWN]:
        if not (evening.session and evening.replay):
            st.info("Choose the game that was played, above.")
            continue
        details = evening.session.details
        _heading(details.title, written)
        goal = [f"Goal: {details.goal}"] if details.goal else []
        st.text("\n".join([byline(evening.session, evening.replay), *goal, evening.how]))
        for notice in evening.notices:
            st.info(plain(notice))
        if evening.refusals:
            show_refusals(Refused(*evening.refusals))
        elif remarks := remarks_table(evening.replay):
            st.html(remarks)
    if evenings[EVENINGS_SHOWN:]:
        st.caption(
            f"{count(len(evenings) - EVENINGS_SHOWN, 'more evening')} of the text are read in the same way."
        )


def _show(write_up: WriteUp, written: Written, key: str, catalog: StoredCatalog) -> list[Found]:
    if not write_up.replay:
        st.info("The text doesn't say who played. Tick the players above.")
        return [write_up]
    if write_up.refusals:
        show_refusals(Refused(*write_up.refusals))
        return [write_up]
    session, replay = write_up.whole()
    marked, draft = sum(bool(sentence.doubts) for sentence in write_up.sentences), write_up.shorthand.strip()
    _heading(session.details.title, written)
    st.text(f"{byline(session, replay)}\n{result_in_words(replay)} {count(marked, 'sentence')} to check.")
    for notice in write_up.draft.notices if write_up.draft else ():
        st.info(plain(notice))
    # By its content, so that mending one session's text leaves another's mended draft alone.
    form = Form(f"draft-{key}-{hashlib.sha256(draft.encode()).hexdigest()[:16]}")
    with st.expander("Mend the draft", key=f"mend-{key}"):
        st.caption("It is in shorthand, a line for each entry. A change to the text makes a new draft.")
        mended = form.text("lines", "The draft", draft, lines=True, height=360, label_visibility="collapsed")
        form.button("Check the draft")
    if mended == draft:
        st.html(beside_its_draft(write_up.sentences, replay))
        return [write_up]
    return _mended(form, mended, session.details.title, catalog)


def _mended(form: Form, draft: str, title: str, catalog: StoredCatalog) -> list[Found]:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**The mended draft is what will be stored.**", width="content")
        if form.button("Discard my changes to the draft", "discard", type="tertiary"):
            form.clear()
    try:
        readings = read_shorthand(table_of(draft, "The draft", title, {}), catalog, None)
        raise_refusals(readings)
    except Refused as refused:
        show_refusals(refused)
        return [Reading(title, refusals=refused.refusals)]
    for _, replay in (each.whole() for each in readings):
        findings = [(round_name(finding.round), finding.message) for finding in replay.findings]
        st.html(html_table((), findings) if findings else "<p>No findings.</p>")
        st.text("\n".join(step.sentence for step in replay.steps[:PREVIEWED_STEPS]))
    return [*readings]
