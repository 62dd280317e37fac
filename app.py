"""Playtrace: page configuration, navigation and the access gate."""

import streamlit as st
from starlette.middleware import Middleware

from pages import web
from pages.parts.desk import at_the_desk
from pages.parts.game.chosen import game_in_the_menu
from pages.parts.text import show_refusals
from pages.server.access import Gate
from pages.server.api import ROUTES
from pages.server.device import NameDevices
from pages.server.feedback import FEEDBACK_ROUTE
from pages.server.seats import SEAT_ROUTES
from pages.server.table import TABLE_ROUTE
from schema.problems import Refused

PAGES = ("Sessions", "Play", "Record", "Replay", "Dashboard", "Compare", "Lab", "Rules", "Files")


def main() -> None:
    st.set_page_config(
        page_title="Playtrace",
        page_icon=web.text_of("icon.svg"),
        layout="wide",
        initial_sidebar_state="collapsed",
    )
    st.html(f"<style>{web.styles('app', 'tables', 'history', 'feedback')}</style>")
    others = [st.Page(f"pages/{title.lower()}.py", title=title) for title in PAGES]
    page = st.navigation([st.Page("pages/game.py", title=game_in_the_menu()), *others], position="top")
    with at_the_desk(page.url_path):
        try:
            page.run()
        except Refused as refused:
            show_refusals(refused)
            st.page_link("pages/sessions.py", label="Back to the sessions")


app = st.App(
    main,
    middleware=[Middleware(Gate), Middleware(NameDevices)],
    routes=[*ROUTES, *SEAT_ROUTES, TABLE_ROUTE, FEEDBACK_ROUTE],
)
