"""Examining one version: five questions, each with a sentence and a chart."""

import streamlit as st

from engine.lab.examination.words import answers, method
from engine.rulesets import game_for
from engine.words import count
from logs.lab.jobs import run_examination
from logs.lab.results import examinations_of
from pages.figures.examination import examination_charts
from pages.figures.version_tables import moves_table
from pages.parts.address import database, from_address, in_address, link
from pages.parts.charts import show_charts
from pages.parts.choices import choose_players
from pages.parts.lab.experiments import choose_baseline
from pages.parts.lab.jobs import job_status, start_job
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
    if examining:
        start_job("Examining", lambda workers: run_examination(workers, store, rules, players, seconds))
    job_status()
    stored = {found.id: found for found in examinations_of(store, rules)}
    if not stored:
        st.info(
            "Press Examine this version. Bots that look ahead find out whether skill wins, which cards and "
            "strategies are too strong, and which seat is favoured. You can leave this page meanwhile."
        )
        return
    newest = next((found.id for found in stored.values() if found.players == players), next(iter(stored)))
    found = stored[from_address("run", stored, newest)]
    st.subheader("Result :violet-badge[Simulated]", anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.selectbox(
            "Run",
            [*stored],
            format_func=lambda id_: _label(stored[id_]),
            label_visibility="collapsed",
            width=400,
            **in_address("run", found.id),
        )
        link("compare", "Compare with other versions", rules=rules.id)
    _show(found)


def _label(found: Examination) -> str:
    bots = f" ({', '.join(found.line_up)})" * bool(found.line_up)
    when = f"{found.at.astimezone():%Y-%m-%d %H:%M:%S}"
    return f"{when}: {count(found.players, 'player')}{bots}, {found.allowed:g} s"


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
