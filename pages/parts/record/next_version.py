"""Saves the rules that a session changed, or grew, as the next version."""

import streamlit as st

from engine.rulesets import name_of
from logs.design.next_version import base_of, reason_for, rules_at_the_end, save_next_version
from logs.live.snapshot import Snapshot
from logs.sessions.catalog import StoredCatalog, next_name, saved_as
from pages.figures.version_tables import settings_table
from pages.parts.address import database, link
from pages.parts.forms import Form
from pages.parts.text import plain, show_refusals
from schema.limits import MAX_TEXT
from schema.problems import Refused


def offer_next_version(snapshot: Snapshot) -> None:
    session, _, replay = snapshot
    if not (rules := rules_at_the_end(session, replay)):
        return
    catalog = StoredCatalog(database())
    if saved := saved_as(rules, catalog):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(plain(f"The rules that it ended with are saved as {name_of(saved)}."), width="content")
            link("rules", "See them", rules=saved.id)
        return
    base, form = base_of(session, rules, catalog), Form(f"next-version[{session.id}]")
    with st.expander("Save its rules as the next version", key=form.key("open")):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = form.text("id", "Name", next_name(base, catalog), max_chars=100, width=240)
            why = form.text("why", "Why this version", reason_for(base, rules), max_chars=MAX_TEXT, width=600)
        if form.button("Save this version", type="primary"):
            try:
                version = save_next_version(database(), base, rules, name, why)
            except Refused as refused:
                show_refusals(Refused("Not saved.", *refused.refusals), placed=False)
            else:
                form.clear()
                form.lead_to("rules", rules=version.id)
        st.html(settings_table([base, rules.model_copy(update={"id": name or "The next version"})]))
