"""Examining one version: five questions, each with a sentence and a chart."""

import streamlit as st

from engine.lab.examination.words import answers, method
from engine.rulesets import game_for
from engine.words import count
from logs.lab.jobs import run_examination
from logs.lab.results import examination_prefix, examinations_of
from pages.figures.examination import examination_charts
from pages.figures.version_tables import moves_table
from pages.parts.address import database, from_address, in_address, link, set_address
from pages.parts.charts import show_charts
from pages.parts.choices import choose_players
from pages.parts.lab.chosen_run import choose_result
from pages.parts.lab.experiments import baseline_in_address, choose_baseline
from pages.parts.lab.jobs import job_status, start_run
from pages.parts.text import plain
from schema.choices import Examination

TIMES = {15: "15 seconds", 60: "1 minute", 300: "5 minutes", 1200: "20 minutes"}


def examine_a_version() -> None:
    store = database()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rules, _ = choose_baseline("Version")
        players, seconds = choose_players(game_for(rules)), from_address("seconds", TIMES, 60)
        st.selectbox(
            "Time", [*TIMES], format_func=TIMES.__getitem__, width=140, **in_address("seconds", seconds)
        )
        examining = st.button("Examine this version", type="primary")
    if examining and (
        started := start_run(
            "Examining",
            lambda workers, run_id: run_examination(workers, store, rules, players, seconds, run_id=run_id),
            examination_prefix(rules),
        )
    ):
        set_address(**baseline_in_address(rules), run=started)
    is_busy = job_status()
    stored = {found.id: found for found in examinations_of(store, rules)}
    usual = next((found.id for found in stored.values() if found.players == players), next(iter(stored), ""))
    labels = {id_: _label(found) for id_, found in stored.items()}
    if chosen := choose_result(labels, usual, is_busy=is_busy, about=baseline_in_address(rules)):
        link("compare", "Compare with other versions", rules=rules.id)
        _show(stored[chosen])
    elif not (stored or is_busy):
        st.info(
            "Press Examine this version. Bots that look ahead find out whether skill wins, which cards and "
            "strategies are too strong, and which seat is favoured. You can leave this page meanwhile."
        )


def _label(found: Examination) -> str:
    parts = [
        count(found.players, "player"),
        ", ".join(found.line_up),
        TIMES.get(round(found.allowed), f"{found.allowed:g} seconds"),
        f"{found.at.astimezone():%Y-%m-%d %H:%M:%S}",
    ]
    return " · ".join(filter(None, parts))


def _show(found: Examination) -> None:
    if found.caveat:
        st.warning(plain(found.caveat))
    charts = examination_charts(found)
    for index, answer in enumerate(answers(found)):
        if index % 2 == 0:
            columns = st.columns(2, gap="large")
        with columns[index % 2]:
            st.markdown(f"##### {answer.question}\n{plain(answer.sentence)}", anchors=False)
            show_charts([charts[answer.key]] if answer.key in charts else [], f"{answer.key}-{found.id}")
    for seats in found.seats:
        if seats.problem:
            st.warning(plain(f"With {seats.players} players: {seats.problem}"))
    st.caption(plain(method(found)))
    if found.options:
        with st.expander("The figures for each card and action"):
            st.html(moves_table(found.options))
