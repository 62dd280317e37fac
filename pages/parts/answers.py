"""A question about some games, with its answer."""

from collections.abc import Callable

import streamlit as st

from pages.figures.plots import for_plotly
from pages.figures.questions.answers import Answer
from pages.parts.charts import show_charts
from pages.parts.text import plain


def show_answer(answer: Answer, name: str, choose: Callable[[], object] = lambda: None) -> list[object]:
    """Show the sentences, any input that `choose` adds, and the charts. Return a clicked point's data."""
    st.subheader(answer.question, anchor=False)
    for sentence in answer.sentences:
        st.markdown(plain(sentence))
    choose()
    clicked = show_charts([*map(for_plotly, answer.plots)], name)
    if answer.note and answer.plots:
        st.caption(answer.note)
    return clicked
