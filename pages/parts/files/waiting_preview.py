"""A file of entries that waited in a browser, before and after it is stored."""

import streamlit as st

from engine.replay.showing import Showing
from logs.transfer.deliveries import read_waiting_file, store_waiting
from pages.figures.tables import html_table
from pages.parts.address import database, link
from pages.parts.files.uploads import Upload
from pages.parts.text import plain, refusals_shown

PREVIEWED_STEPS = 500


def preview_waiting(upload: Upload, key: str) -> None:
    with refusals_shown(), st.container(border=True):
        st.subheader(plain(upload.name), anchor=False)
        waiting = read_waiting_file(database(), upload.data, upload.name)
        st.text(waiting.in_words())
        if waiting.is_new:
            steps = waiting.after.replay.steps
            new = [step for step in steps if step.logged and step.logged.key > waiting.before.seq]
            showing = Showing.of(waiting.after.replay)
            rows = [(showing.sentence(step), step.note) for step in new[:PREVIEWED_STEPS]]
            with st.expander("How they are read"):
                st.html(html_table(("Step", "Note"), rows))
            if not st.button("Add them to the session", key=key, type="primary"):
                return
            store_waiting(waiting)
            st.success("Stored.")
        link("record", "Open the session", session=waiting.live.id)
