"""Charts on a page."""

from collections.abc import Sequence

import streamlit as st

from pages.figures.frame import Chart


def show_charts(charts: Sequence[Chart], name: str) -> list[object]:
    """Show the charts two abreast where there is room, and return the custom data of any clicked point."""
    clicked = []
    for index, item in enumerate(charts):
        if index % 2 == 0:
            columns = st.columns(min(2, len(charts)))
        event = columns[index % 2].plotly_chart(
            item,
            key=f"{name}-{index}",
            config={"displayModeBar": False},
            on_select="rerun",
            selection_mode="points",
        )
        clicked += [
            value
            for point in event.selection.points
            if (data := point.get("customdata"))
            for value in (data.values() if isinstance(data, dict) else data)
        ]
    return clicked
