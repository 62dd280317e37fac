"""Starting a run, and showing how far it is."""

from collections.abc import Callable

import streamlit as st

from engine.lab.workers import Workers
from logs.lab.jobs import BENCH, Job
from pages.parts.address import link
from pages.parts.game.chosen import chosen_game
from pages.parts.text import plain, show_refusals
from schema.problems import Refused
from schema.session import new_id


def start_job(label: str, work: Callable[[Workers], object]) -> bool:
    try:
        st.session_state["job"] = BENCH.start(f"{label} ({chosen_game().name})", work)
    except Refused as refused:
        show_refusals(refused)
        return False
    return True


def start_run(label: str, work: Callable[..., object], prefix: str = "") -> str | None:
    """Start work that stores its result under a `run_id`, and return that id for the address."""
    run_id = st.session_state["awaited_run"] = prefix + new_id()
    return run_id if start_job(label, lambda workers: work(workers, run_id=run_id)) else None


def job_status() -> bool:
    """Show how far the bots are, and return whether they are still at work."""
    with st.container():
        if BENCH.job and BENCH.job.running:
            st.session_state["job"] = BENCH.job
            _progress(BENCH.job)
            return True
        if (job := st.session_state.pop("job", None)) and job.problem:
            st.warning(plain(job.problem))
            if job.session:
                link("replay", "Watch that game", session=job.session)
    return False


@st.fragment(run_every=0.7)
def _progress(job: Job) -> None:
    if not job.running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        workers = job.workers
        how_far = (
            "the bots practise the rules first"
            if workers.is_practising
            else f"{workers.done:,} {workers.unit} so far"
        )
        st.progress(job.progress, plain(f"{job.label}: {how_far}"))
        st.button("Cancel", on_click=job.cancel, key="cancel-run")
