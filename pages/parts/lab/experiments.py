"""Trying a change, and searching for a cure."""

import streamlit as st

from engine.lab.cure import cures_in, recommendation
from engine.lab.experiment import MAX_GAMES
from engine.rulesets import changed, game_for, is_unsaved_variant, thaw
from logs.catalog import StoredCatalog
from logs.lab_jobs import run_comparison, run_cure
from logs.lab_store import stored_runs
from pages.figures.version_tables import cures_table
from pages.parts.address import database, open_live
from pages.parts.choices import choose_players, choose_rules
from pages.parts.lab import results
from pages.parts.lab.jobs import job_status, start_job
from pages.parts.rules.settings_form import simple_settings
from pages.parts.text import plain, show_refusals
from schema.lab import Bounds, LabRun
from schema.problems import Refused
from schema.ruleset import Ruleset


def _baseline() -> tuple[Ruleset, dict[str, Ruleset]]:
    """The rules to start from, and all that bots can play. A linked session brings its own."""
    catalog = {name: rules for name, rules in StoredCatalog(database()).items() if game_for(rules).bots}
    default = st.query_params.get("rules", "")
    if session_id := st.query_params.get("session"):
        own = thaw(open_live(session_id).current().session.rules)
        catalog, default = (catalog | {own.id: own}, own.id) if game_for(own).bots else (catalog, default)
    return choose_rules("Baseline", catalog, default=default), catalog


def _runs_from(baseline: Ruleset, kind: str) -> list[LabRun]:
    return [run for run in stored_runs(database(), kind) if run.results[0].rules == baseline.id]


def try_a_change() -> None:
    store = database()
    with st.container(horizontal=True):
        baseline, catalog = _baseline()
        players = choose_players(game_for(baseline))
    with st.form(f"try-{baseline.id}"):
        st.caption(
            "Change any settings. Boards and decks are edited on the Rules page; add such a version below."
        )
        changes = simple_settings(baseline, f"try-{baseline.id}", leave_out=("min_players", "max_players"))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            kin = [
                name for name, rules in catalog.items() if rules.game == baseline.game and name != baseline.id
            ]
            others = st.multiselect("Saved versions to add", kin, width=340)
            games = st.number_input("Games of each", 20, MAX_GAMES, 2000, step=500, width=160)
            seed = st.number_input("Seed", 0, 2**31 - 1, 1, width=130)
            running = st.form_submit_button("Run", type="primary")
    if running:
        try:
            versions = [
                baseline,
                *[changed(baseline, changes)] * bool(changes),
                *(catalog[name] for name in others),
            ]
            start_job(
                "Bots play", lambda workers: run_comparison(workers, store, versions, players, games, seed)
            )
        except Refused as refused:
            show_refusals(refused, placed=False)
    job_status()
    if run := results.choose_run(
        _runs_from(baseline, "compare"), "Change a setting and press Run to see what it does."
    ):
        results.show_differences(run)
        results.show_figures(run)
        results.save_a_version(
            run,
            [index for index, result in enumerate(run.results) if index and is_unsaved_variant(result.rules)],
        )
        results.watch_a_game(run)


def find_a_cure() -> None:
    store, default = database(), Bounds()
    with st.container(horizontal=True):
        baseline, _ = _baseline()
        players = choose_players(game_for(baseline))
    with st.form("cure"):
        st.caption(
            "Bots try single changes and pairs, drop the poor ones early and confirm the best on fresh "
            "seeds. A rule that only cuts the game short is no cure, hence these bounds."
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            length = st.number_input(
                "Least length, % of the baseline", 0, 200, round(default.least_length * 100), 5, width=220
            )
            late = st.number_input(
                "Least games with a late game, %",
                0.0,
                100.0,
                default.least_late_games * 100,
                5.0,
                "%.0f",
                width=220,
            )
            gap = st.number_input(
                "Most seat advantage, points", 1, 100, round(default.most_seat_gap * 100), width=220
            )
            if st.form_submit_button("Find a cure", type="primary"):
                bounds = Bounds(
                    least_length=length / 100, least_late_games=late / 100, most_seat_gap=gap / 100
                )
                start_job(
                    "Searching for a cure",
                    lambda workers: run_cure(workers, store, baseline, players, bounds, 1),
                )
    job_status()
    runs = _runs_from(baseline, "cure")
    if run := results.choose_run(
        runs, "Press Find a cure. The search takes a minute or two, and you can leave this page meanwhile."
    ):
        st.markdown(f"##### {plain(recommendation(run))}", anchors=False)
        st.html(cures_table(run, results.version_names(run)))
        st.caption(
            "A change that makes milestones easier gains partly by definition, so read the length, the "
            "bare fights and the seats beside the stale rounds."
        )
        results.save_a_version(run, cures_in(run))
        results.show_differences(run)
        results.show_figures(run)
        results.watch_a_game(run)
