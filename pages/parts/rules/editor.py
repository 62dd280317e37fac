"""Making a new version of a ruleset."""

from collections.abc import Callable
from contextlib import AbstractContextManager

import streamlit as st

from engine.games import EXAMPLES, STARTER_RULESET
from engine.language.compile.completions import completions
from engine.language.ruleset import ScriptedRules
from engine.rulesets import changed, name_of, with_text
from engine.rulesets.ideas import shelf
from engine.rulesets.sheet_cards import takes_a_sheet
from engine.rulesets.slips import slips_in
from engine.rulesets.titles import is_a_starting_point, title_from
from engine.words import shorten
from logs.design.new_game import version_name
from logs.design.questions import Fate, questions_of, settle
from logs.design.ruleset_texts import save_with_its_text, text_changed, text_to_edit
from logs.formats.ruleset_files import strays_beside
from logs.sessions.catalog import StoredCatalog, next_name
from pages.figures.version_tables import settings_table
from pages.parts.address import database, link
from pages.parts.desk import desk
from pages.parts.files.uploads import cards_for, put_away
from pages.parts.forms import Form
from pages.parts.game.chosen import chosen_game
from pages.parts.game.welcome import NEW_GAME, ask_its_name
from pages.parts.play.button import play_button
from pages.parts.rules.board_editor import board_settings
from pages.parts.rules.card_sheet import DroppedSheet, ask_for_a_sheet
from pages.parts.rules.settings_form import simple_settings
from pages.parts.rules.tables_form import tables
from pages.parts.rules.text_editor import TEXT, code_editor, look_at, show_look
from pages.parts.text import plain, show_refusals
from schema.limits import MAX_TEXT
from schema.problems import Refusal, Refused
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
    dropped = ask_for_a_sheet(form, base, catalog) if takes_a_sheet(base) else None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title, usual = _new_game(base, catalog)
        name = form.text("id", "Name", usual, max_chars=100, width=240)
        news = dropped.changes_in_words()[:MAX_TEXT] if dropped else ""
        why = form.text("why", "Why this version", news, max_chars=MAX_TEXT, width=600)
        as_text = isinstance(base, ScriptedRules) and _choose_mode(form, base)
    about = {"id": name, "why": why, "house_rules": form.held("house_rules", base.house_rules)}
    about |= {"title": title} if title else {}
    if as_text:
        editing, beside = st.columns([3, 2], gap="medium")
        with editing:
            _save(form, base, dropped, _from_text(form, base, dropped, about, beside), shows_mistakes=False)
    else:
        # With a sheet in hand the forms are shut, so that the button to save is right under its cards.
        with st.expander("Change other rules too") if dropped else st.container():
            attempt = _from_forms(form, base, dropped, about)
        _save(form, base, dropped, attempt, shows_mistakes=True)


def _new_game(base: Ruleset, catalog: StoredCatalog) -> tuple[str, str]:
    """Return the name of the game that this version begins, if it begins one, and a name for the version."""
    if not is_a_starting_point(base):
        return "", next_name(base, catalog)
    is_blank = base.id == STARTER_RULESET
    hint = UNNAMED if is_blank else f"Blank for a version of {title_from(base.id)}"
    title = " ".join(ask_its_name(placeholder=hint, width=280).split())
    return title, version_name(title or UNNAMED, catalog) if title or is_blank else next_name(base, catalog)


def _save(
    form: Form, base: Ruleset, dropped: DroppedSheet | None, attempt: Attempt, *, shows_mistakes: bool
) -> None:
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
        play_button(rules or base, "draft", is_disabled=not rules)
        if form.button("Discard the changes", "discard", type="tertiary"):
            form.clear()
            put_away(cards_for(base.id))
    try:
        if refused and (saving or shows_mistakes):
            raise refused
        if rules and saving:
            save_with_its_text(database(), rules, form.held(TEXT, ""), dropped.sheet if dropped else None)
            if closes:
                settle(database(), closes, Fate("closed", version=rules.id))
            form.aim_at("rules", rules=rules.id)
            form.clear()
            if is_a_starting_point(base):
                Form(NEW_GAME).clear()
            put_away(cards_for(base.id))
            form.lead_to("rules", rules=rules.id)
        if rules and shows_mistakes:
            for slip in _slips(rules, dropped):
                st.warning(plain(slip.message))
        if rules and not (dropped and is_a_starting_point(base)):  # all its cards would be listed again
            st.html(settings_table([base, rules]) or _NOTHING_DIFFERS)
    except Refused as problem:
        show_refusals(Refused("Not saved.", *problem.refusals) if saving else problem, placed=False)


def _slips(rules: Ruleset, dropped: DroppedSheet | None) -> list[Refusal]:
    return [*(strays_beside(dropped.sheet, rules) if dropped else ()), *slips_in(rules)]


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


def _text_in_hand(form: Form, base: Ruleset, dropped: DroppedSheet | None) -> tuple[str, str]:
    """Return the text as the forms would have it, and as it is. It follows the forms until it is typed in."""
    start = form.held(FROM_FORMS, _text_of(base))
    if dropped and start == _text_of(base):
        start = text_changed(start, base, dropped.groundwork)
    if dropped:
        start = dropped.named_in(start)
    return start, form.unseen(TEXT, start)


def _read(text: str, base: Ruleset, dropped: DroppedSheet | None, about: dict[str, str]) -> Attempt:
    if dropped:  # a text that was typed before the sheet came doesn't name it yet
        return _attempt(lambda: with_text(base, dropped.named_in(text), about, dropped.sheet.rows))
    return _attempt(lambda: with_text(base, text, about))


def _from_forms(form: Form, base: Ruleset, dropped: DroppedSheet | None, about: dict[str, str]) -> Attempt:
    start, text = _text_in_hand(form, base, dropped)
    if text != start:
        st.info(
            "The text has been changed, and the forms can't show that. "
            "Go on under Text, or discard the changes."
        )
        return _read(text, base, dropped, about)
    shown = dropped.groundwork if dropped else base
    changes = simple_settings(form, shown)
    changes |= board_settings(form, shown, changes)
    changes |= tables(form, shown, leave_out=("cards",) if dropped else ())
    cards = {"cards": dropped.cards()} if dropped else {}
    rules, refused = _attempt(lambda: changed(shown, changes | cards | about))
    # The text leaves the sheet's cards out, so that it still holds when the sheet is put away.
    typed = _attempt(lambda: changed(shown, changes | about))[0] if dropped else rules
    if typed:
        form.unseen(FROM_FORMS, original := _text_of(base))
        is_changed = typed.settings() != shown.settings()
        form.hold(FROM_FORMS, text_changed(original, base, typed) if is_changed else original)
    return rules, refused


def _from_text(
    form: Form,
    base: Ruleset,
    dropped: DroppedSheet | None,
    about: dict[str, str],
    beside: AbstractContextManager[object],
) -> Attempt:
    _, text = _text_in_hand(form, base, dropped)
    rules, refused = _read(text, base, dropped, about)
    known = desk().visit[form.key("known")] = rules or desk().visit.get(form.key("known"), base)
    look = look_at(rules) if rules else None
    names = completions(known.program.names) if isinstance(known, ScriptedRules) else []
    if shelf(base.game):
        st.caption(
            "Add your own under [[add_cards]], [[add_actions]] or [[add_triggers]]. "
            "Each entry under Ideas shows how it is written."
        )
    mistake = refused.refusals[0] if refused else look and look.mistake
    code_editor(form, text, names, mistake, _slips(rules, dropped) if rules else [])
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
