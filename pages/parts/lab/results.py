"""A stored run: its figures, its games, and saving one of its versions."""

import streamlit as st

from engine.bots.playing import CAVEAT, GAMES_PER_SEED
from engine.lab.cure.aims import aim_of
from engine.lab.experiments.versions import caveats
from engine.lab.statistics.comparison import INTERVALS, METHOD
from engine.measures.metrics import FIGURES, figures_of
from engine.rulesets import game_for, name_of, thaw
from engine.rulesets.differences import describe_change
from engine.words import count, listing, shorten
from logs.lab.results import open_game, stored_run
from logs.sessions.catalog import StoredCatalog, next_name, save_ruleset, saved_as
from pages.figures.version_tables import run_table
from pages.figures.versions import differences
from pages.parts.address import database, link
from pages.parts.charts import show_charts
from pages.parts.choices import choose_figure
from pages.parts.forms import Form, within
from pages.parts.lab.chosen_run import choose_result
from pages.parts.play.button import play_button
from pages.parts.text import plain, refusals_shown
from schema.lab import Bounds, LabRun


def version_names(run: LabRun) -> list[str]:
    baseline, *others = map(thaw, run.versions)
    return [
        name_of(baseline),
        *(describe_change(baseline, rules) if rules.is_variant else rules.id for rules in others),
    ]


def run_label(run: LabRun) -> str:
    """Name a run. What was tried comes first, since a phone cuts off the rest."""
    baseline, *others = version_names(run)
    if run.kind == "cure":
        tried = f"A cure for {baseline} ({aim_of(run.aim).wish.lower()})"
    elif others:
        tried = f"{shorten(listing(others), 120)}, against {baseline}"
    else:
        tried = baseline
    parts = [
        f"From step {run.step}" if run.kind == "what-if" else "",
        tried,
        count(run.players, "player"),
        ", ".join(run.line_up),
        f"{run.results[0].games:,} games",
        f"seed {run.first_seed // GAMES_PER_SEED}" if run.kind == "compare" else "",
        _bounds_in_words(run.bounds or Bounds()),
        f"{run.at.astimezone():%Y-%m-%d %H:%M:%S}",
    ]
    return " · ".join(filter(None, parts))


def _bounds_in_words(bounds: Bounds) -> str:
    """Return the bounds in per cent, or nothing if they are the usual ones."""
    own, usual = (", ".join(f"{share * 100:.0f}" for _, share in each) for each in (bounds, Bounds()))
    return "" if own == usual else f"bounds {own}"


def choose_run(
    runs: list[LabRun], if_none: str, players: int | None = None, *, is_busy: bool, **about: object
) -> LabRun | None:
    """Return the run in the address, or else the newest, for so many players if there is one."""
    linked = stored_run(database(), st.query_params.get("run", ""))
    by_id = {run.id: run for run in [*runs, *filter(None, [linked])]}
    usual = next((run.id for run in runs if run.players == players), next(iter(by_id), ""))
    labels = {id_: run_label(run) for id_, run in by_id.items()}
    if not (run_id := choose_result(labels, usual, is_busy=is_busy, about=about)):
        if not (by_id or is_busy):
            st.info(if_none)
        return None
    chosen = linked or stored_run(database(), run_id) or by_id[run_id]
    for caveat in caveats(chosen):
        st.warning(plain(caveat))
    if chosen.method < METHOD:
        st.caption(
            "An earlier Playtrace made this run and did not keep its games. "
            "Where an interval is missing, run it again."
        )
    return chosen


def show_differences(run: LabRun, first: str = "") -> None:
    if len(run.results) > 1:
        figures = figures_of(game_for(thaw(run.versions[0])), is_simulated=True)
        key = choose_figure({first: FIGURES[first], **figures} if first else figures)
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
        if run.kind == "what-if":
            link("play", "Play on yourself", session=run.session, step=run.step)
        else:
            play_button(thaw(run.versions[version]), run.id, run.players)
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
        link("play", "Play a game under it", rules=name)
        link("record", "Record a game under it", rules=name)
        link("rules", "Read its rulebook", rules=name)
