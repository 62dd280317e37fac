"""Trying a change, and searching for a cure."""

from typing import Any

import streamlit as st

from engine.lab.cure.aims import Aim, aim_of, aims_of, read_aim
from engine.lab.cure.verdicts import cures_in, passed_over, recommendation
from engine.lab.experiments.versions import MAX_GAMES
from engine.measures.metrics import FIGURES
from engine.rulesets import changed, game_for, name_of, thaw
from engine.rulesets.ideas import shelf
from logs.lab.jobs import run_comparison, run_cure
from logs.lab.results import stored_run, stored_runs
from logs.sessions.catalog import StoredCatalog
from pages.figures.version_tables import cures_table
from pages.parts.address import database, from_address, in_address, link, open_live, set_address
from pages.parts.choices import choose_bots, choose_players, choose_rules
from pages.parts.forms import Form, within
from pages.parts.game.chosen import chosen_game
from pages.parts.lab import results
from pages.parts.lab.jobs import job_status, start_run
from pages.parts.rules.settings_form import idea_settings, simple_settings
from pages.parts.text import plain, refusals_shown
from schema.lab import Bounds, LabRun
from schema.ruleset import Ruleset

GAMES, GAMES_OF_AN_IDEA = 2000, 1000
BOUNDS = {  # each with its label and its greatest value
    "least_length": ("Least length, % of the baseline", 200),
    "least_late_games": ("Least games with a late game, %", 100),
    "most_seat_gap": ("Most seat advantage, points", 100),
    "most_more_draws": ("Most further drawn games, points", 100),
}


def choose_baseline(label: str = "Baseline") -> tuple[Ruleset, dict[str, Ruleset]]:
    """Return the rules to start from, and the versions that bots can play.

    A linked session brings its own.
    """
    everything, default = dict(StoredCatalog(database())), ""
    if session_id := st.query_params.get("session"):
        own = thaw(open_live(session_id).current().session.rules)
        if game_for(own).bots:
            everything[default := own.id] = own
    rules = choose_rules(label, everything, default)
    if not game_for(rules).bots:
        st.info("Bots need actions to choose among, and this version only keeps scores.")
        link("rules", "Give it actions in a new version", rules=rules.id, view="new")
        st.stop()
    return rules, {name: other for name, other in chosen_game().versions.items() if game_for(other).bots}


def baseline_in_address(baseline: Ruleset) -> dict[str, str]:
    """Return the query that pins the baseline, since the game's newest version is only today's default.

    A linked session says its rules itself.
    """
    return {} if "session" in st.query_params else {"rules": baseline.id}


def _choose_idea(baseline: Ruleset) -> dict[str, Any]:
    """Offer the shelf's ideas, and return the changes that add one, with its dials as they are turned."""
    if not (ideas := shelf(baseline.game)):
        return {}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = from_address("idea", ideas, None)
        st.selectbox(
            "An idea to add",
            list(ideas),
            None,
            lambda key: ideas[key].title,
            placeholder="None",
            width=260,
            **in_address("idea", key),
        )
        return idea_settings(baseline, ideas[key]) if key else {}


def _runs_from(baseline: Ruleset, kind: str) -> list[LabRun]:
    key = baseline.version_key()
    return [run for run in stored_runs(database(), kind) if thaw(run.versions[0]).version_key() == key]


def change_form(baseline: Ruleset) -> Form:
    return Form(f"try[{baseline.id}]")


def try_a_change() -> None:
    store = database()
    with st.container(horizontal=True):
        baseline, catalog = choose_baseline()
        players = choose_players(game_for(baseline))
    form = change_form(baseline)
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.caption(
                "Change any settings. "
                "Boards, decks and rules are edited on the Rules page; add such a version below.",
                width="content",
            )
            if shelf(baseline.game):
                link("rules", "Ideas to try", rules=baseline.id, view="ideas", players=players)
        changes = _choose_idea(baseline)
        changes |= simple_settings(form, baseline, leave_out=("min_players", "max_players", *changes))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            kin = [
                name for name, rules in catalog.items() if rules.game == baseline.game and name != baseline.id
            ]
            others = form.several(
                "others",
                "Saved versions to add",
                kin,
                format_func=lambda name: name_of(catalog[name]),
                width=340,
            )
            bots = choose_bots(form, game_for(baseline))
            games = form.number(
                "games",
                "Games of each",
                from_address("games", [GAMES_OF_AN_IDEA], GAMES),
                step=500,
                width=160,
            )
            seed = form.number("seed", "Seed", 1, width=130)
            running = form.button("Run", type="primary")
            if form.button("Reset", "reset", type="tertiary"):
                form.clear()
                set_address(idea=None, games=None)
    with refusals_shown():
        if running:
            versions = [baseline, changed(baseline, changes)] if changes else [baseline]
            versions += [catalog[name] for name in others]
            size = within("Games of each", games, 20, MAX_GAMES), within("Seed", seed, 0, 2**31 - 1)
            if started := start_run(
                "Bots play",
                lambda workers, run_id: run_comparison(
                    workers, store, versions, players, *size, bots, run_id
                ),
            ):
                set_address(**baseline_in_address(baseline), run=started)
    is_busy = job_status()
    if run := results.choose_run(
        _runs_from(baseline, "compare"),
        "Change a setting and press Run to see what it does.",
        players,
        is_busy=is_busy,
        **baseline_in_address(baseline),
    ):
        results.show_differences(run)
        results.show_figures(run)
        unsaved = [index for index, frozen in enumerate(run.versions) if index and thaw(frozen).is_variant]
        results.save_a_version(run, unsaved)
        results.watch_a_game(run)


def _choose_aim(form: Form, baseline: Ruleset) -> str:
    """Ask what to aim at, and return it as --aim takes it."""
    keys, linked = aims_of(game_for(baseline)), stored_run(database(), st.query_params.get("run", ""))
    usual = aim_of(linked.aim) if linked and linked.kind == "cure" else Aim(keys[0])
    usual = usual if usual.key in keys else Aim(keys[0])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = form.choice(f"aim[{baseline.id}]", "Aim", keys, usual.key, lambda key: Aim(key).wish, width=260)
        if key not in FIGURES:
            return key
        unit = "%" if FIGURES[key].share else ""
        start = usual.target if key == usual.key else None
        if start is not None and unit:
            start = round(100 * start, 6)
        target = form.number(f"target[{key}]", f"Or a target{', %' if unit else ''}", start, width=160)
    return key if target is None else f"{key}={target}{unit}"


def find_a_cure() -> None:
    store, default = database(), Bounds()
    with st.container(horizontal=True):
        baseline, _ = choose_baseline()
        players = choose_players(game_for(baseline))
    form = Form("cure")
    with st.container(border=True):
        st.caption(
            "Bots try single changes and pairs, and confirm the best on fresh games. "
            "A cure must not spoil the game or just cut it short, hence these bounds."
        )
        aim = _choose_aim(form, baseline)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            percents = {
                key: form.number(key, label, round(getattr(default, key) * 100), width=220)
                for key, (label, _) in BOUNDS.items()
            }
            searching = form.button("Find a cure", type="primary")
    with refusals_shown():
        if searching:
            read_aim(aim, game_for(baseline))  # so that a slip is refused here, and not by the run
            shares = {
                key: within(label, percents[key], 0, most) / 100 for key, (label, most) in BOUNDS.items()
            }
            if started := start_run(
                "Searching for a cure",
                lambda workers, run_id: run_cure(
                    workers, store, baseline, players, Bounds(**shares), 1, (), run_id, aim
                ),
            ):
                set_address(**baseline_in_address(baseline), run=started)
    is_busy = job_status()
    runs = _runs_from(baseline, "cure")
    if run := results.choose_run(
        runs,
        "Press Find a cure. The search takes a few minutes, and you can leave this page meanwhile.",
        players,
        is_busy=is_busy,
        **baseline_in_address(baseline),
    ):
        st.markdown(f"##### {plain(recommendation(run))}", anchors=False)
        for why_not in passed_over(run):
            st.text(why_not)
        if (
            run.bots_version == 1
            and not run.results[0].metrics["late_options"].count
            and run.results[0].late_games
        ):
            st.warning("This search did not ask whether a change leaves more to decide. Run it again.")
        st.html(cures_table(run, results.version_names(run)))
        results.save_a_version(run, cures_in(run))
        if (aimed_at := aim_of(run.aim).key) in FIGURES:
            results.show_differences(run, aimed_at)
        results.show_figures(run)
        results.watch_a_game(run)
