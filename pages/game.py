"""Game: one game over many evenings, or the ways in for a new one."""

import streamlit as st

from pages.parts.address import choose_view, go
from pages.parts.game.chosen import game_so_far
from pages.parts.game.feedback import show_feedback
from pages.parts.game.header import header
from pages.parts.game.nameless_report import choose_what_it_shows
from pages.parts.game.questions import show_questions
from pages.parts.game.testers import show_testers
from pages.parts.game.versions import show_versions
from pages.parts.game.welcome import welcome

VIEWS = {
    "versions": ("Versions", show_versions),
    "questions": ("Questions", show_questions),
    "feedback": ("Feedback", show_feedback),
    "testers": ("Testers", show_testers),
}

if st.query_params.keys() & {"search", "archived", "page"}:  # the list of sessions once had this address
    go("sessions", among="all", **st.query_params.to_dict())
if st.query_params.get("view") == "new" or not (game := game_so_far()):
    welcome()
elif st.query_params.get("view") == "report":
    choose_what_it_shows(game)
else:
    header(game)
    _, show = VIEWS[choose_view({name: label for name, (label, _) in VIEWS.items()})]
    show(game)
