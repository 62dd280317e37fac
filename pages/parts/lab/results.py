"""A stored run: its figures, its games, and saving one of its versions."""

import streamlit as st

from engine.lab.playout import CAVEAT
from engine.rulesets import describe_change, is_unsaved_variant, thaw
from logs.catalog import StoredCatalog, next_name, save_ruleset
from logs.lab_store import open_game
from pages.figures.version_tables import run_table
from pages.figures.versions import differences
from pages.parts.address import database, go, link
from pages.parts.charts import show_charts
from pages.parts.choices import choose_figure
from pages.parts.text import plain, show_refusals
from schema.lab import LabRun
from schema.problems import Refused


def version_names(run: LabRun) -> list[str]:
    baseline, *others = map(thaw, run.versions)
    return [
        baseline.id,
        *(describe_change(baseline, rules) if is_unsaved_variant(rules.id) else rules.id for rules in others),
    ]


def choose_run(runs: list[LabRun], if_none: str) -> LabRun | None:
    if not runs:
        st.info(if_none)
        return None
    labels = {
        run.id: (
            f"{run.at.astimezone():%Y-%m-%d %H:%M:%S}: "
            f"{run.results[0].rules}, {run.results[0].games:,} games, {run.players} players"
        )
        for run in runs
    }
    st.subheader("Result :violet-badge[Simulated]", anchor=False)
    chosen = st.selectbox(
        "Run",
        list(labels),
        format_func=labels.__getitem__,
        key=f"run-{runs[0].id}",
        label_visibility="collapsed",
        width=480,
    )
    return next(run for run in runs if run.id == chosen)


def show_differences(run: LabRun) -> None:
    if len(run.results) > 1:
        key = choose_figure()
        show_charts([differences(run, version_names(run), key)], f"differences-{run.id}")


def show_figures(run: LabRun, seats: list[str] | None = None) -> None:
    st.html(run_table(run, version_names(run), seats or ()))
    st.caption(f"Brackets hold 95% intervals. Differences are taken between games of the same seed. {CAVEAT}")


def watch_a_game(run: LabRun) -> None:
    names = version_names(run)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        version = (
            st.selectbox(
                "Version",
                range(len(names)),
                1,
                format_func=names.__getitem__,
                key=f"watch-{run.id}",
                width=340,
            )
            if len(names) > 1
            else 0
        )
        number = st.number_input("Game", 1, run.results[0].games, key=f"game-{run.id}", width=130)
        if st.button("Watch this game"):
            start = {"step": run.step} if run.step else {}
            go("replay", session=open_game(database(), run, version, number), **start)


def save_a_version(run: LabRun, candidates: list[int]) -> None:
    if not candidates:
        return
    names, baseline = version_names(run), thaw(run.versions[0])
    with st.form(f"save-{run.id}"), st.container(horizontal=True, vertical_alignment="bottom"):
        index = st.selectbox("Change to keep", candidates, format_func=names.__getitem__, width=520)
        name = st.text_input(
            "Name", next_name(baseline, StoredCatalog(database())), max_chars=100, width=170
        ).strip()
        saving = st.form_submit_button("Save as a new version", type="primary")
    if saving:
        try:
            why = f"From the lab. {describe_change(baseline, thaw(run.versions[index]))}."
            save_ruleset(
                database(),
                thaw(run.versions[index] | {"id": name, "why": why[:1000], "based_on": baseline.id}),
            )
        except Refused as refused:
            show_refusals(refused, placed=False)
        else:
            st.success(plain(f"Saved as {name}."))
            with st.container(horizontal=True):
                link("record", "Record a game under it", rules=name)
                link("rules", "Read its rulebook", rules=name)
