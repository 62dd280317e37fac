"""The versions' examinations, side by side."""

from collections.abc import Mapping

import streamlit as st

from engine.bots.playing import usual_players
from engine.lab.examination.words import answers
from engine.rulesets import game_for
from engine.words import count
from logs.lab.results import best_examination
from logs.sessions.catalog import StoredCatalog
from pages.figures.examination import late_chart, stakes_chart
from pages.parts.address import database, link
from pages.parts.charts import show_charts
from pages.parts.text import plain
from schema.ruleset import Ruleset


def show_examinations(versions: Mapping[str, Ruleset], names: Mapping[str, str], players: int | None) -> None:
    store = database()
    found = {
        key: best_examination(store, rules, players or usual_players(game_for(rules)))
        for key, rules in versions.items()
        if game_for(rules).bots
    }
    if not found:
        return
    st.subheader("Do the choices matter? :violet-badge[Simulated]", anchor=False)
    examined = {key: result for key, result in found.items() if result}
    titles = {key: f"{names[key]}, {count(result.players, 'player')}" for key, result in examined.items()}
    stakes = stakes_chart(
        "The best option over an average one",
        {titles[key]: result.stakes for key, result in examined.items()},
    )
    late = late_chart({titles[key]: result.late for key, result in examined.items() if result.late})
    show_charts([chart for chart in (late, stakes) if chart["data"]], "stakes")
    saved = {rules.version_key(): name for name, rules in reversed([*StoredCatalog(store).items()])}
    for index, (key, result) in enumerate(examined.items()):
        if index % 2 == 0:
            columns = st.columns(min(2, len(examined)), border=True)
        with columns[index % 2]:
            lines = [f"- **{answer.question}** {plain(answer.sentence)}" for answer in answers(result)]
            st.markdown("\n".join([f"##### {plain(titles[key])}", *lines]), anchors=False)
            if result.caveat:
                st.caption(plain(result.caveat))
            if key in saved:
                link("lab", "See its charts", view="examine", rules=saved[key], run=result.id)
    with st.container(horizontal=True):
        for key in found:
            if key not in examined and key in saved:
                link("lab", f"Examine {plain(names[key])}", view="examine", rules=saved[key])
