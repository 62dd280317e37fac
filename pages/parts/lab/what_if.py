"""Bots play on from a step of a session."""

import streamlit as st

from engine.lab.experiments.what_if import rows_until, rules_in_force
from engine.replay.showing import Showing
from engine.rulesets import thaw
from logs.lab.jobs import run_what_if
from logs.lab.results import stored_runs
from logs.sessions.catalog import StoredCatalog
from pages.parts.address import choose_session, database, in_address, set_address, step_in_address
from pages.parts.choices import choose_rules
from pages.parts.lab import results
from pages.parts.lab.jobs import job_status, start_run
from schema.ruleset import Ruleset
from schema.session import Session

GAMES = 1000


def start_what_if(session: Session, step: int, rules: Ruleset) -> str | None:
    store = database()
    return start_run(
        "Bots play on",
        lambda workers, run_id: run_what_if(workers, store, session, step, rules, GAMES, run_id),
    )


def what_if() -> None:
    session, _, replay = choose_session().current()
    if not replay.game.bots or len(replay.steps) < 2:
        st.info("Bots need a session with turns in it, and a game with actions. Choose another session.")
        return
    last = len(replay.steps) - 1
    linked = step_in_address(last)
    default = replay.round_ends()[replay.state.round // 2] if replay.state.over else last
    step = default if linked is None else linked
    st.slider("From step", 0, last, **in_address("step", step))
    st.text(Showing.of(replay).sentence(replay.steps[step]))
    own = rules_in_force(thaw(session.rules), rows_until(replay, step))
    catalog = {name: rules for name, rules in StoredCatalog(database()).items() if rules.game == own.game} | {
        own.id: own
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rules = choose_rules("Play on under", catalog, own.id, "under")
        if st.button("Let bots play on", type="primary") and (started := start_what_if(session, step, rules)):
            set_address(step=step, run=started)
    st.caption(
        "Tiles and cards that the log leaves unknown are sampled afresh for each game, to fit what is known."
    )
    is_busy = job_status()
    runs = [run for run in stored_runs(database(), "what-if") if run.session == session.id]
    if run := results.choose_run(
        runs, "Choose a step, and let bots play on from it.", is_busy=is_busy, step=step
    ):
        st.text(
            f"From step {run.step}. The figures cover the whole game: "
            "the rounds in the log, and the bots' after them."
        )
        results.watch_a_game(run)
        results.show_figures(run, replay.players if len(replay.players) == run.players else None)
        results.show_differences(run)
