"""AppTest can't run an st.App, so this calls its main function with a chosen page in front."""

from unittest.mock import patch

import streamlit as st

import app
from scripts.browser import ROOT


def page_under_test(source, title, make=st.Page):
    return make(
        ROOT / source, title=title, default=source == f"pages/{st.session_state['page_under_test']}.py"
    )


def from_root(function):
    return lambda source, **options: function(ROOT / source, **options)


with (
    patch.object(st, "Page", page_under_test),
    patch.object(st, "page_link", from_root(st.page_link)),
    patch.object(st, "switch_page", from_root(st.switch_page)),
):
    app.main()
