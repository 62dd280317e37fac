"""Rules: read a ruleset, make a new version, or define a game of one's own."""

import streamlit as st

from engine.games import STARTER_RULESET
from engine.rulesets.ideas import shelf
from engine.rulesets.sheet_cards import takes_a_sheet
from logs.design.ruleset_texts import text_of_its_file
from logs.sessions.catalog import StoredCatalog
from pages.export.paper import record_sheet
from pages.parts.address import choose_view, database, link
from pages.parts.choices import choose_rules
from pages.parts.downloads import download
from pages.parts.game.chosen import page_title
from pages.parts.play.button import play_button
from pages.parts.rules.editor import new_version
from pages.parts.rules.from_file import add_from_a_file
from pages.parts.rules.reader import rulebook, versions
from pages.parts.rules.shelf import idea_shelf

if (st.query_params.get("rules"), st.query_params.get("view")) == (STARTER_RULESET, "new"):
    st.title("Rules :gray[· a new game]", anchor=False)
else:
    page_title("Rules")
catalog = StoredCatalog(database())
with st.container(horizontal=True, vertical_alignment="bottom"):
    rules = choose_rules("Version", catalog)
    if st.query_params.get("view") != "new":  # the editor has a button for the rules as they are typed
        play_button(rules, "version")
    link("record", "Record a game", rules=rules.id)
    if takes_a_sheet(rules) and st.query_params.get("view") != "new":
        link("rules", "Drop a sheet of cards", rules=rules.id, view="new")
ideas = {"ideas": "Ideas"} if shelf(rules.game) else {}
view = choose_view(
    {"book": "Rulebook", **ideas, "new": "New version", "differences": "Differences", "file": "File"}
)

if view == "book":
    rulebook(rules, catalog)
elif view == "ideas":
    idea_shelf(rules, catalog)
elif view == "new":
    new_version(rules, catalog)
elif view == "differences":
    versions(rules, catalog)
else:
    with st.container(horizontal=True):
        download(
            "Download this ruleset as TOML",
            f"{rules.id}.toml",
            lambda: text_of_its_file(database(), rules, catalog).encode(),
        )
        download("Record sheet to print", f"{rules.id}-record-sheet.html", lambda: record_sheet(rules))
    add_from_a_file(rules, catalog)
