"""Lab: let bots play other rules before the table does."""

import streamlit as st

from logs.lab.results import stored_run
from pages.parts.address import choose_view, database, keep_in_address
from pages.parts.game.chosen import page_title
from pages.parts.lab.examination import examine_a_version
from pages.parts.lab.experiments import find_a_cure, try_a_change
from pages.parts.lab.what_if import what_if

page_title("Lab")
if run := stored_run(database(), st.query_params.get("run", "")):  # a result is shown in its own view
    keep_in_address(view="change" if run.kind == "compare" else run.kind)
    if run.session:
        keep_in_address(session=run.session)
view = choose_view(
    {"cure": "Find a cure", "change": "Try a change", "examine": "Examine", "what-if": "What if"}
)
{"cure": find_a_cure, "change": try_a_change, "examine": examine_a_version, "what-if": what_if}[view]()
