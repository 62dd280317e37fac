"""The table's page, and the pad that it falls back on."""

import re

import pytest

from engine.rulesets import bundled
from pages.web.table_page import table_page, table_styles
from pages.web.vocabulary import vocabulary_view
from tests.support.tabletop import replay

# Safari 14 or Chrome 90 lacks each of these.
NEWER_CSS = (
    r"color-mix|light-dark|okl(ch|ab)|@container|@layer|:has\(|:focus-visible|subgrid|aspect-ratio|accent-color"
    r"|\d([dsl]v[hw]|cq[wihb])|[{;]\s*(inset|translate|scale|rotate):|&|@media \([^)]*[<>]"
)


def vocabulary(rules):
    return vocabulary_view(replay(rules, "Ada seat; Bo seat"))


def test_the_styles_suit_old_phones_and_every_colour_is_defined():
    css = table_styles("seat")
    assert re.search(NEWER_CSS, css) is None
    assert set(re.findall(r"var\((--[\w-]+)\)", css)) <= set(re.findall(r"(--[\w-]+):", css))
    assert "--ink-6-paper: #f2f2f3;" in css


def test_the_page_is_small_and_loads_nothing_else():
    html = table_page().html
    assert (len(html) < 120_000, re.search(r"<script[^>]* src|^import ", html, re.MULTILINE)) == (True, None)


@pytest.mark.parametrize("rules", bundled())
def test_every_game_has_a_pad_whose_questions_can_be_answered(rules):
    found = vocabulary(rules)
    assert {"Ada", "Bo"} < set(found["words"])
    for offer in found["offers"]:
        assert all(q["options"] or q["typed"] or q["kind"] == "place" for q in offer["questions"])
        assert not offer["questions"] or not all(q["optional"] for q in offer["questions"])


def test_the_pad_asks_what_the_board_would_and_who_it_is_where_two_may_be_meant():
    found = vocabulary("crystals-2")
    offers = {offer["id"]: offer for offer in found["offers"]}
    asked = {name: [q["cell"] for q in o["questions"] if not q["optional"]] for name, o in offers.items()}
    assert (asked["move"], asked["fight"]) == (["roll", "to"], ["target", "roll", "target_roll"])
    flags = ("main", "sets_up", "is_open_to_two")
    assert [{name for name, offer in offers.items() if offer[flag]} for flag in flags] == [
        {"move"},
        {"crystal"},
        {"buy", "heal", "play"},
    ]
    assert not any(offer["is_open_to_two"] for offer in vocabulary("pig")["offers"])
