"""advise and balance, and where their results go."""

import pytest

from engine.rulesets import to_toml
from scripts.browser import ROOT
from tests.support.choices import forty_cards
from tests.support.own_games import SCRIPTED
from tests.support.pages import page, words

NIM = ROOT / "tests/support/games/nim.toml"


def test_advise_weighs_the_decision_after_a_step(cli, file):
    sheet = file("player,action,target\nAda,seat\nBo,seat\nAda,take,1\nBo,take,3\n")
    last, earlier = (
        cli("advise", sheet, "--rules", NIM, "--json", *step).json for step in ([], ["--step", 2])
    )
    assert [(a["player"], a["options"][0]["cells"]) for a in (last, earlier)] == [
        ("Ada", {"target": "2"}),
        ("Bo", {"target": "1"}),
    ]
    assert last["options"][0] == {
        "label": "Take: 2",
        "action": "take",
        "cells": {"target": "2"},
        "win_chance": 1,
        "low": 1,
        "high": 1,
        "count": 0,
    }


def test_advise_on_a_documented_session_says_that_it_is_simulated(cli):
    told = cli("advise", "session-2", "--step", 20, "--playouts", 30).out
    assert ("round 4, P1" in told, "Heal" in told, "Simulated" in told) == (True, True, True)


@pytest.mark.parametrize(
    ("command", "fix"),
    [
        (["advise", "session-1", "--step", 48], "steps 0 to 47"),
        (["advise", "session-1", "--step", -1], "steps 0 to 47"),
        (["advise", "session-1", "--step", 0], "not seated"),
        (["balance", "score-pad"], "no actions"),
        (["balance", "pig", "--players", 9], "2 to 6 players"),
        (["balance", "pig", "--seconds", "nan"], "1 to 3,600 seconds"),
        (["balance", "pig", "--set", "dials.gaol=50"], "goal"),
        (["balance", "pig", "--bots", "twnety"], "twenty"),
    ],
)
def test_refusals(cli, command, fix):
    status, out, err = cli(*command)
    assert (status, out, fix in err) == (2, "", True)


def test_an_examination_is_kept_for_the_lab_compare_and_the_report(cli, file, tmp_path):
    rules = file(to_toml(SCRIPTED["nim"]).replace("perfect", '"<b>best"'), "nim.toml")
    cli("rules", rules, "--save")
    found = cli("balance", "nim", "--seconds", 2, "--workers", 1, "--json").json
    assert {"bot", "against", "share", "low", "high", "fair"} <= set(found["skill"][0])
    assert [(match["bot"][:7], match["against"][:7]) for match in found["skill"]] == [
        ("search", "random"),
        ("search", "<b>best"),
        ("search", "practis"),
        ("search:", "search:"),
    ]
    assert [*found["stakes"]] == [*found["depth"]] == ["early", "middle", "late"]
    assert {"name", "offered", "taken", "verdict"} <= set(found["options"][0])

    (session,) = cli("import", file("player,action\nAda,seat\nBo,seat\n"), "--rules", "nim", "--json").json
    cli("export", session["id"], "-o", tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    for text in (
        words(page("lab", view="examine", rules="nim")),
        words(page("compare", rules="nim")),
        report,
    ):
        assert "Is a seat favoured?" in text and "<b>best" not in text
    assert "Does skill win? " in cli("balance", "nim", "--seconds", 1, "--workers", 1).out


def test_a_card_at_another_price_is_examined_and_shown_as_text(cli, file):
    text = to_toml(forty_cards(Crown=6, Blank=0)).replace("Crown", "<b>*Crown*")
    cli("rules", file(text, "mine.toml"), "--save")
    key, options = "cards.<b>*Crown*.pays", ["--seconds", 2, "--workers", 1, "--bots", "random"]
    found = cli("balance", "mine", *options, "--set", f"{key}=30", "--json").json
    keys = {"name", "how", "among", "worth", "low", "high", "count", "taken", "verdict"}
    assert (keys <= set(found["worth"][0]), found["rules"]) == (True, f"mine+{key}=30")
    assert {"late", "lines", "practised"} <= set(found) and "worth" in found["sentences"]

    changed = words(page("lab", view="examine", rules="mine", change=key, to="30"))
    assert "Is anything too strong or too weak?" in changed and "<b>*Crown" not in changed
    assert "Press Examine this version" in words(page("lab", view="examine", rules="mine", change=key))
    refused = page("lab", view="examine", rules="mine", change="end_after_round", to="-1")
    assert "The game ends after round" in refused.error[0].value
