"""What things are worth, place by place, and beside their fields."""

from collections.abc import Sequence

import streamlit as st

from engine.lab.worth.judging import by_place
from engine.lab.worth.words import field_name, headline, line_sentence, place_name, place_sentence
from pages.figures.worth import line_chart, worth_chart
from pages.parts.charts import show_charts
from pages.parts.text import plain
from schema.choices import Examination, FieldLine, Worth

MOST_PLACES_OPEN = 2


def show_worths(found: Examination, before: Sequence[Worth]) -> None:
    places = [place for place in by_place(found.worth or []) if any(item.worth is not None for item in place)]
    _show_places(found, places[:MOST_PLACES_OPEN], before)
    if rest := places[MOST_PLACES_OPEN:]:
        names = [place_name(place[0]) for place in rest[:3]]
        with st.expander(plain(" · ".join([*names, "and more"] if len(rest) > 3 else names))):
            _show_places(found, rest, before)


def _show_places(found: Examination, places: list[list[Worth]], before: Sequence[Worth]) -> None:
    """Show the charts two abreast, so that a place's line is always beside it."""
    free: list[st.delta_generator.DeltaGenerator] = []
    for place in places:
        how, among = place[0].how, place[0].among
        lines, key = (
            [line for line in found.lines if (line.how, line.among) == (how, among)],
            f"{how}-{among}",
        )
        if lines or not free:
            free = [*st.columns(2, gap="large")]
        with free.pop(0):
            show_charts([worth_chart(place, before)], f"worth-{key}-{found.id}")
            if (sentence := place_sentence(place)) not in headline(found):
                st.markdown(plain(sentence))
        if lines:
            with free.pop(0):
                _show_line(place, lines, f"line-{key}-{found.id}")


def _show_line(place: list[Worth], lines: list[FieldLine], key: str) -> None:
    by_field, above = {line.field: line for line in lines}, st.container()
    line = lines[0]
    if len(lines) > 1:
        line = by_field[
            st.selectbox("Set worth beside", [*by_field], 0, field_name, f"field-{key}", width=240)
        ]
    with above:
        show_charts([line_chart(line, place)], key)
        st.markdown(plain(line_sentence(line)))
