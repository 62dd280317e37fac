"""Making a new version of a ruleset."""

from collections.abc import Callable
from contextlib import AbstractContextManager

import streamlit as st

from engine.games import EXAMPLES, STARTER_RULESET
from engine.language.compile.completions import completions
from engine.language.ruleset import ScriptedRules
from engine.rulesets import changed, name_of, with_text
from engine.rulesets.ideas import shelf
from engine.rulesets.titles import is_a_starting_point, title_from
from engine.words import shorten
from logs.design.new_game import version_name
from logs.design.questions import Fate, questions_of, settle
from logs.design.ruleset_texts import save_with_its_text, text_changed, text_to_edit
from logs.sessions.catalog import StoredCatalog, next_name, save_ruleset
from pages.figures.version_tables import settings_table
from pages.parts.address import database, link
from pages.parts.desk import desk
from pages.parts.forms import Form
from pages.parts.game.chosen import chosen_game
from pages.parts.game.welcome import NEW_GAME, ask_its_name
from pages.parts.rules.board_editor import board_settings
from pages.parts.rules.settings_form import simple_settings
from pages.parts.rules.tables_form import tables
from pages.parts.rules.text_editor import TEXT, code_editor, look_at, show_look
from pages.parts.text import plain, show_refusals
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.ruleset import Ruleset

AS_FORMS, AS_TEXT = "Forms", "Text"
FROM_FORMS = "text-from-forms"
UNNAMED = "My game"
_NOTHING_DIFFERS = (
    "<p>Nothing differs from the original yet. Write a change that no setting covers under House rules, "
    "or Compare will count the games of both together.</p>"
)

Attempt = tuple[Ruleset | None, Refused | None]


def new_version(base: Ruleset, catalog: StoredCatalog) -> None:
    form = Form(f"version-of[{base.id}]")
    if base.id == STARTER_RULESET:
        _examples()
    else:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            kept = "The original, and every session played under it, stay as they are."
            st.caption(plain(f"A copy of {name_of(base)} to change. {kept}"), width="content")
            link("rules", "Define your own game", rules=STARTER_RULESET, view="new")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title, usual = _new_game(base, catalog)
        name = form.text("id", "Name", usual, max_chars=100, width=240)
        why = form.text("why", "Why this version", max_chars=MAX_TEXT, width=600)
        as_text = isinstance(base, ScriptedRules) and _choose_mode(form, base)
    about = {"id": name, "why": why, "house_rules": form.held("house_rules", base.house_rules)}
    about |= {"title": title} if title else {}
    if as_text:
        editing, beside = st.columns([3, 2], gap="medium")
        with editing:
            _save(form, base, _from_text(form, base, about, beside), shows_mistakes=False)
    else:
        _save(form, base, _from_forms(form, base, about), shows_mistakes=True)


def _new_game(base: Ruleset, catalog: StoredCatalog) -> tuple[str, str]:
    """Return the name of the game that this version begins, if it begins one, and a name for the version."""
    if not is_a_starting_point(base):
        return "", next_name(base, catalog)
    is_blank = base.id == STARTER_RULESET
    hint = UNNAMED if is_blank else f"Blank for a version of {title_from(base.id)}"
    title = " ".join(ask_its_name(placeholder=hint, width=280).split())
    return title, version_name(title or UNNAMED, catalog) if title or is_blank else next_name(base, catalog)


def _save(form: Form, base: Ruleset, attempt: Attempt, *, shows_mistakes: bool) -> None:
    rules, refused = attempt
    form.text(
        "house_rules",
        "House rules that no setting covers",
        base.house_rules,
        lines=True,
        max_chars=MAX_TEXT,
        placeholder="In words. Nothing checks them, and the bots can't follow them.",
    )
    closes = _questions_closed(form)
    # The buttons stand above what changes with each input, so that they keep still under a finger.
    with st.container(horizontal=True):
        saving = form.button("Save this version", type="primary")
        if form.button("Discard the changes", "discard", type="tertiary"):
            form.clear()
    try:
        if refused and (saving or shows_mistakes):
            raise refused
        if rules and saving:
            if text := form.held(TEXT, None):
                save_with_its_text(database(), rules, text)
            else:
                save_ruleset(database(), rules)
            if closes:
                settle(database(), closes, Fate("closed", version=rules.id))
            form.clear()
            if is_a_starting_point(base):
                Form(NEW_GAME).clear()
            form.lead_to("rules", rules=rules.id)
        if rules:
            st.html(settings_table([base, rules]) or _NOTHING_DIFFERS)
    except Refused as problem:
        show_refusals(Refused("Not saved.", *problem.refusals) if saving else problem, placed=False)


def _questions_closed(form: Form) -> list[str]:
    questions = questions_of(database(), chosen_game())
    texts = {each.id: shorten(" ".join(each.text.split()), 90) for each in questions if each.is_open}
    with st.container():
        return (
            form.several(
                "closes", "Questions and ideas that it closes", [*texts], format_func=texts.__getitem__
            )
            if texts
            else []
        )


def _examples() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(
            "Name your tracks and actions below. For dice, cards or a board, start from an example:",
            width="content",
        )
        for name, kind in EXAMPLES.items():
            link("rules", kind, rules=name, view="new")


def _choose_mode(form: Form, base: ScriptedRules) -> bool:
    usual = AS_TEXT if base.script().rules() else AS_FORMS
    return (
        form.choice("mode", "Edit as", [AS_FORMS, AS_TEXT], usual, widget=st.radio, horizontal=True)
        == AS_TEXT
    )


def _text_of(base: Ruleset) -> str:
    visit, key = desk().visit, f"text-of[{base.id}]"
    if key not in visit:
        visit[key] = text_to_edit(database(), base, StoredCatalog(database()))
    return str(visit[key])


def _text_in_hand(form: Form, base: Ruleset) -> tuple[str, str]:
    """Return the text as the forms would have it, and as it is. It follows the forms until it is typed in."""
    start = form.held(FROM_FORMS, _text_of(base))
    return start, form.unseen(TEXT, start)


def _from_forms(form: Form, base: Ruleset, about: dict[str, str]) -> Attempt:
    start, text = _text_in_hand(form, base)
    if text != start:
        st.info(
            "The text has been changed, and the forms can't show that. "
            "Go on under Text, or discard the changes."
        )
        return _attempt(lambda: with_text(base, text, about))
    changes = simple_settings(form, base)
    changes |= board_settings(form, base, changes)
    changes |= tables(form, base)
    rules, refused = _attempt(lambda: changed(base, changes | about))
    if rules:
        form.unseen(FROM_FORMS, original := _text_of(base))
        is_changed = rules.settings() != base.settings()
        form.hold(FROM_FORMS, text_changed(original, base, rules) if is_changed else original)
    return rules, refused


def _from_text(
    form: Form, base: Ruleset, about: dict[str, str], beside: AbstractContextManager[object]
) -> Attempt:
    _, text = _text_in_hand(form, base)
    rules, refused = _attempt(lambda: with_text(base, text, about))
    known = desk().visit[form.key("known")] = rules or desk().visit.get(form.key("known"), base)
    look = look_at(rules) if rules else None
    names = completions(known.program.names) if isinstance(known, ScriptedRules) else []
    if shelf(base.game):
        st.caption(
            "Add your own under [[add_cards]], [[add_actions]] or [[add_triggers]]. "
            "Each entry under Ideas shows how it is written."
        )
    code_editor(form, text, names, refused.refusals[0] if refused else look and look.mistake)
    with beside:
        if rules and look:
            show_look(rules, look)
        else:
            st.caption("Bots play here once the rules can be read, and have something to choose.")
    return rules, refused


def _attempt(make: Callable[[], Ruleset]) -> Attempt:
    try:
        return make(), None
    except Refused as refused:
        return None, refused
