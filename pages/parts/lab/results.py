"""A stored run: its figures, its games, and saving one of its versions."""

import streamlit as st

from engine.bots.playout import CAVEAT
from engine.lab.experiment import caveats
from engine.lab.statistics import INTERVALS, METHOD
from engine.measures.metrics import figures_of
from engine.rulesets import game_for, name_of, thaw
from engine.rulesets.differences import describe_change
from logs.lab.results import open_game, stored_run
from logs.sessions.catalog import StoredCatalog, next_name, save_ruleset, saved_as
from pages.figures.version_tables import run_table
from pages.figures.versions import differences
from pages.parts.address import database, from_address, in_address, link
from pages.parts.charts import show_charts
from pages.parts.choices import choose_figure
from pages.parts.forms import Form, within
from pages.parts.text import plain, refusals_shown
from schema.lab import LabRun


def version_names(run: LabRun) -> list[str]:
    baseline, *others = map(thaw, run.versions)
    return [
        name_of(baseline),
        *(describe_change(baseline, rules) if rules.is_variant else rules.id for rules in others),
    ]


def choose_run(runs: list[LabRun], if_none: str) -> LabRun | None:
    """The run in the address, or else the newest."""
    by_id = {run.id: run for run in runs}
    if (linked := st.query_params.get("run")) and linked not in by_id:
        if found := stored_run(database(), linked):
            by_id[linked] = found
        else:
            st.warning("The link names a result that is not stored here.")
    if not by_id:
        st.info(if_none)
        return None
    labels = {
        run.id: (
            f"{run.at.astimezone():%Y-%m-%d %H:%M:%S}: "
            f"{name_of(thaw(run.versions[0]))}, {run.results[0].games:,} games, {run.players} players"
            + f" ({', '.join(run.line_up)})"
            * bool(run.line_up)
        )
        for run in by_id.values()
    }
    st.subheader("Result :violet-badge[Simulated]", anchor=False)
    chosen = by_id[from_address("run", by_id, next(iter(by_id)))]
    st.selectbox(
        "Run",
        list(labels),
        format_func=labels.__getitem__,
        label_visibility="collapsed",
        width=480,
        **in_address("run", chosen.id),
    )
    for caveat in caveats(chosen):
        st.warning(plain(caveat))
    if chosen.method < METHOD:
        st.warning(
            "An earlier Playtrace worked this out. Its intervals may be too narrow, and its differences "
            "count only the seeds that gave a figure in both versions. Run it again."
        )
    return chosen


def show_differences(run: LabRun) -> None:
    if len(run.results) > 1:
        key = choose_figure(figures_of(game_for(thaw(run.versions[0]))))
        show_charts([differences(run, version_names(run), key)], f"differences-{run.id}")


def show_figures(run: LabRun, seats: list[str] | None = None) -> None:
    st.html(run_table(run, version_names(run), seats or ()))
    st.caption(f"{INTERVALS} {CAVEAT}")


def watch_a_game(run: LabRun) -> None:
    names, form, version = version_names(run), Form(f"watch-{run.id}"), 0
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(names) > 1:
            version = form.choice("version", "Version", range(len(names)), 1, names.__getitem__, width=340)
        number = form.number("game", "Game", 1, width=130)
        watching = form.button("Watch this game")
    with refusals_shown():
        if watching:
            session_id = open_game(database(), run, version, within("Game", number, 1, run.results[0].games))
            form.lead_to("replay", session=session_id, **({"step": run.step} if run.step else {}))


def save_a_version(run: LabRun, candidates: list[int]) -> None:
    if not candidates:
        return
    names, baseline, form = version_names(run), thaw(run.versions[0]), Form(f"keep-{run.id}")
    catalog = StoredCatalog(database())
    with st.container(border=True, horizontal=True, vertical_alignment="bottom"):
        index = form.choice(
            "change", "Change to keep", candidates, candidates[0], names.__getitem__, width=520
        )
        rules = thaw(run.versions[index])
        # A change that is saved proposes its own name, so that another press stores nothing new.
        saved = saved_as(rules, catalog)
        saved = None if saved and saved.is_variant else saved
        name = form.text(
            f"name-{index}",
            "Name",
            saved.id if saved else next_name(baseline, catalog),
            max_chars=100,
            width=170,
        )
        saving = form.button("Save as a new version", type="primary")
    with refusals_shown():
        if name in catalog and catalog[name].version_key() == rules.version_key():
            _show_saved(name)
        elif saving:
            why = f"From the lab. {describe_change(baseline, rules)}."[:1000]
            save_ruleset(
                database(), thaw(run.versions[index] | {"id": name, "why": why, "based_on": baseline.id})
            )
            _show_saved(name)


def _show_saved(name: str) -> None:
    st.success(plain(f"Saved as {name}."))
    with st.container(horizontal=True):
        link("record", "Record a game under it", rules=name)
        link("rules", "Read its rulebook", rules=name)
