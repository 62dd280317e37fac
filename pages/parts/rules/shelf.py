"""The shelf of rule ideas: pick one, turn its dial, try it, keep it."""

import streamlit as st

from engine.language.ruleset import ScriptedRules
from engine.rulesets import changed, game_for, name_of
from engine.rulesets.differences import describe_change
from engine.rulesets.ideas import Idea, ideas_in, shelf
from engine.rulesets.toml_text import write_toml
from logs.lab.jobs import run_comparison
from logs.sessions.catalog import StoredCatalog, next_name, save_ruleset
from pages.parts.address import database, from_address, in_address
from pages.parts.choices import choose_players
from pages.parts.forms import Form
from pages.parts.lab.experiments import GAMES_OF_AN_IDEA, change_form
from pages.parts.lab.jobs import start_run
from pages.parts.rules.settings_form import idea_form, idea_settings
from pages.parts.text import plain, refusals_shown
from schema.limits import MAX_TEXT
from schema.ruleset import Ruleset


def idea_shelf(base: Ruleset, catalog: StoredCatalog) -> None:
    ideas, settings = shelf(base.game), base.settings()
    key = from_address("idea", ideas, next(iter(ideas)))
    listed, chosen = st.columns([1, 2], gap="medium")
    listed.radio("Idea", list(ideas), format_func=lambda key: ideas[key].title, **in_address("idea", key))
    idea = ideas[key]
    with chosen, st.container(border=True):
        st.subheader(idea.title, anchor=False)
        st.text(idea.about)
        if idea in ideas_in(settings, base.game):
            st.info(plain(f"{name_of(base)} has this already. You can still turn its dial."))
        with st.container(horizontal=True):
            changes = idea_settings(base, idea)
        with refusals_shown():
            _offer(idea_form(base, idea), base, changed(base, changes), idea, catalog)
        with st.expander("As it is written"):
            st.code(write_toml({"dials": idea.dials, **idea.parts}), language="toml", wrap_lines=True)
            st.caption("To change more than the dial, save it, and edit that version as text.")


def _offer(form: Form, base: Ruleset, rules: Ruleset, idea: Idea, catalog: StoredCatalog) -> None:
    assert isinstance(rules, ScriptedRules)
    script = rules.script()
    names = {part["name"] for parts in idea.parts.values() for part in parts}
    for name, text in [(p.name, p.text) for p in (*script.cards, *script.actions)] + [
        (p.name, p.text) for p in script.triggers
    ]:
        if name in names:
            st.markdown(f"**{plain(name[:1].upper() + name[1:])}.** {plain(text)}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        players = choose_players(game_for(base))
        trying = form.button("Try it in the Lab", "try", type="primary")
        name = form.text("name", "Name", next_name(base, catalog), max_chars=100, width=170)
        saving = form.button("Save as a new version")
    if trying:
        store, games = database(), GAMES_OF_AN_IDEA
        if started := start_run(
            "Bots play",
            lambda workers, run_id: run_comparison(
                workers, store, [base, rules], players, games, 1, (), run_id
            ),
        ):
            change_form(base).clear()  # it is to show what runs, and nothing else
            form.lead_to(
                "lab", view="change", rules=base.id, idea=idea.key, players=players, games=games, run=started
            )
    if saving:
        why = f"{describe_change(base, rules)}. {idea.about}"[:MAX_TEXT]
        save_ruleset(
            database(), changed(rules, {"id": name, "why": why}).model_copy(update={"based_on": base.id})
        )
        form.clear()
        form.lead_to("rules", rules=name)
