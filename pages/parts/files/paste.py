"""Paste a write-up: the text beside the draft that is made of it. Either can be mended."""

import hashlib
from itertools import zip_longest

import streamlit as st

from engine.measures.synopsis import result_in_words
from engine.replay.step import round_name
from engine.words import count
from logs.formats.exporting import byline
from logs.formats.incoming import Found
from logs.formats.reading import Reading, raise_refusals
from logs.formats.text.kinds import Written, is_a_write_up, is_written, read_text
from logs.formats.text.prose.readings import ReadWriteUp, names_its_rules, read_write_ups, trouble_with
from logs.formats.text.writing import as_shorthand
from logs.sessions.catalog import StoredCatalog
from pages.figures.tables import html_table
from pages.figures.write_up import beside_its_draft
from pages.parts.desk import desk
from pages.parts.files.import_preview import PREVIEWED_STEPS, preview
from pages.parts.files.storing import store_found
from pages.parts.files.uploads import Upload
from pages.parts.forms import Form
from pages.parts.text import plain, show_refusals
from schema.problems import Refused
from schema.ruleset import Ruleset

TITLE = "Write-up"
LONGEST_PASTE = 500_000
SESSIONS_SHOWN = 10
_EXAMPLE = (
    "Crystals: B4, C9, E6 and D2\n"
    "Turn 1: Ada rolled a two and got onto B4. Bo went to a $ tile.\n"
    "Turn 2: Bo attacks Ada and loses three health (Total: 7)."
)


def pasted_text() -> str:
    form = Form("paste")
    return form.text(
        "text", "Your write-up", lines=True, height=220, placeholder=_EXAMPLE, max_chars=LONGEST_PASTE
    )


def read_the_paste(text: str, catalog: StoredCatalog, rules: Ruleset | None) -> None:
    """Shorthand, a play log and a table are previewed as a file of theirs would be."""
    if not text:
        return
    if not is_written(text) and all(line.endswith((".", "!", "?")) for line in _lines_of(text)):
        st.info("No round was found. Begin each round with its number, as in “Round 1: Ada ...”.")
        return
    if not is_a_write_up(text, catalog, rules):
        preview(Upload("Pasted text.txt", text.encode(errors="replace")), catalog, rules)
        return
    if not (rules or names_its_rules(text)):
        st.info("Choose the rules that were played.")
        return
    try:
        write_ups = _read(text, catalog, rules)
    except Refused as refused:
        show_refusals(refused)
        return
    storing = st.container()
    found, drafts = [], [draft for _, draft in write_ups[:SESSIONS_SHOWN]]
    for number, write_up in enumerate(write_ups):
        found += _show(write_up, number, drafts[:number].count(write_up[1]), catalog)
    label = "Store this session" if len(found) == 1 else f"Store these {len(found):,} sessions"
    with storing:
        if st.button(label, type="primary", disabled=not found or any(each.refusals for each in found)):
            try:
                store_found(found, TITLE, None, len(found))
            except Refused as refused:
                show_refusals(refused)


def _lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _read(text: str, catalog: StoredCatalog, rules: Ruleset | None) -> list[tuple[ReadWriteUp, str]]:
    """Each with its draft in shorthand. They are made again only when the text or the rules change."""
    visit = desk().visit
    if visit.get("pasted") != (text, rules):
        write_ups = read_write_ups(text, TITLE, TITLE, catalog, rules)
        drafts = [as_shorthand(*each.reading.whole()).decode() for each in write_ups[:SESSIONS_SHOWN]]
        visit["write-ups"] = [*zip_longest(write_ups, drafts, fillvalue="")]
        visit["pasted"] = text, rules
    found: list[tuple[ReadWriteUp, str]] = visit["write-ups"]
    return found


def _show(write_up: tuple[ReadWriteUp, str], number: int, twins: int, catalog: StoredCatalog) -> list[Found]:
    """Gives what is to be stored of it. `twins` earlier ones have the same draft."""
    (reading, sentences), draft = write_up
    if number >= SESSIONS_SHOWN:
        return [reading]
    session, replay = reading.whole()
    marked = sum(bool(trouble_with(sentence)) for sentence in sentences)
    with st.container(border=True):
        st.subheader(plain(session.details.title), anchor=False)
        st.text(
            f"{byline(session, replay)}\n{result_in_words(replay)} {count(marked, 'sentence')} to check, "
            f"and {count(len(replay.findings), 'finding')}."
        )
        # By its content, so that mending one session's text leaves another's mended draft alone.
        form = Form(f"draft-{hashlib.sha256(draft.encode()).hexdigest()[:16]}-{twins}")
        with st.expander("Mend the draft", key=f"mend-{number}"):
            st.caption(
                "It is in shorthand, a line for each entry. A change to the text above makes a new draft."
            )
            mended = form.text(
                "lines", "The draft", draft.strip(), lines=True, height=360, label_visibility="collapsed"
            )
            form.button("Check the draft")
        if mended == draft.strip():
            st.html(beside_its_draft(sentences, replay))
            return [reading]
        return _mended(form, mended, catalog)


def _mended(form: Form, draft: str, catalog: StoredCatalog) -> list[Found]:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**The mended draft is what will be stored.**", width="content")
        if form.button("Go back to the text's", "discard", type="tertiary"):
            form.clear()
    try:
        readings = read_text(Written(draft, TITLE), "The draft", catalog)
        raise_refusals(readings)
    except Refused as refused:
        show_refusals(refused)
        return [Reading(TITLE, refusals=refused.refusals)]
    for _, replay in (each.whole() for each in readings):
        st.html(
            html_table((), [(round_name(f.round), f.message) for f in replay.findings])
            if replay.findings
            else "<p>No findings.</p>"
        )
        st.text("\n".join(step.sentence for step in replay.steps[:PREVIEWED_STEPS]))
    return [*readings]
