"""A ruleset as a short rulebook, and beside its other versions."""

from itertools import groupby

import streamlit as st

from engine.contract.game import AnyGame
from engine.contract.picture import Paragraph
from engine.replay.step import round_name
from engine.rulesets import game_for, name_of, rulebook_of
from logs.design.questions import QUESTION, questions_of
from logs.sessions.catalog import StoredCatalog
from pages.figures.tables import Cell, html_table, replay_link
from pages.figures.version_tables import settings_table
from pages.parts import components
from pages.parts.address import database
from pages.parts.game.chosen import chosen_game
from pages.parts.text import plain
from pages.web.views import board_view
from schema.ruleset import Ruleset

MOST_QUESTIONS = 50
_BADGES = {
    "assumed": " :orange-badge[assumed]",
    "gap": " :red-badge[gap in the rules]",
    "played": " :gray-badge[as played]",
}


def rulebook(rules: Ruleset, catalog: StoredCatalog) -> None:
    game = game_for(rules)
    book = rulebook_of(rules, catalog)
    text, side = st.columns(2, gap="large")
    with text:
        if rules.why:
            st.text(rules.why)
        for section, paragraphs in groupby(book, lambda rule: rule.section):
            st.subheader(section, anchor=False)
            _paragraphs([*paragraphs])
        if rules.house_rules:
            st.subheader("House rules", anchor=False)
            st.text(rules.house_rules)
    with side:
        _boards(game)
        asked = [
            (
                Cell(round_name(at.round), f"{at.title}, {at.rules}", replay_link(at.session, at.step)),
                each.text,
            )
            for each in questions_of(database(), chosen_game())
            if each.is_open and each.kind == QUESTION and (at := each.moment)
        ][:MOST_QUESTIONS]
        ours = [
            ("Assumed: is it so?" if rule.source == "assumed" else "Left open", rule.text)
            for rule in book
            if rule.source in ("assumed", "gap")
        ]
        if asked or ours:
            st.subheader("Open questions", anchor=False)
            st.html(html_table((), [*asked, *ours]))


def _paragraphs(paragraphs: list[Paragraph]) -> None:
    lines = []
    for paragraph in paragraphs:
        lines.append(f"- {plain(paragraph.text)}{_BADGES.get(paragraph.source, '')}")
        if paragraph.code or paragraph is paragraphs[-1]:
            st.markdown("\n".join(lines))
            lines.clear()
        if paragraph.code:
            st.code(paragraph.code, language="python", wrap_lines=True)


def _boards(game: AnyGame) -> None:
    board = board_view(game.picture.board())
    if board["places"]:
        st.subheader("Board", anchor=False)
        components.picker({"board": board}, "board")
    if odds := game.picture.odds():
        st.subheader(f"{odds.title}, in percent", anchor=False)
        most = max(odds.shares.values())
        places = [
            place
            | {
                "kind": "",
                "label": f"{odds.shares[place['id']] * 100:.1f}",
                "heat": odds.shares[place["id"]] / most,
            }
            for place in board["places"]
        ]
        components.picker({"board": board | {"places": places, "legend": []}}, "odds")


def versions(rules: Ruleset, catalog: StoredCatalog) -> None:
    kin = [
        name
        for name, other in chosen_game().versions.items()
        if other.game == rules.game and name != rules.id and name in catalog
    ]
    if rules.based_on in catalog and rules.based_on not in kin:
        kin.append(rules.based_on)
    related = [name for name in kin if name == rules.based_on or catalog[name].based_on == rules.id]
    chosen = st.multiselect(
        "Compare with", kin, related or kin[:1], lambda name: name_of(catalog[name]), key=f"kin-{rules.id}"
    )
    st.html(
        settings_table([rules, *(catalog[name] for name in chosen)])
        or "<p>No setting differs. Choose another version to compare with.</p>"
    )
