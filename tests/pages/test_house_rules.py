"""House rules in words make a version of their own, and bots say that they play without them."""

import pytest

from engine.lab.workers import Workers
from engine.rulesets import bundled, changed
from logs.lab.jobs import run_comparison
from logs.sessions.catalog import StoredCatalog, save_ruleset
from logs.sessions.queries import BY_BOTS, RECORDED, Filters, compare_groups
from logs.transfer.samples import DOCUMENTED
from tests.support.pages import page, words

TWO = bundled()["crystals-2"]
WARNING = "t follow"


@pytest.fixture
def polite(database):
    save_ruleset(database, rules := changed(TWO, {"id": "polite", "house_rules": "No attacks in round 1."}))
    return rules


def test_compare_keeps_the_two_versions_apart(cli, database, polite):
    assert (
        cli("import", DOCUMENTED / "session-2.csv", "--rules", "polite", "--json").json[0]["rules"]
        == "polite"
    )
    run_comparison(Workers(0), database, [TWO], 4, 20, 1)
    keys = [TWO.version_key(), polite.version_key()]
    groups = compare_groups(database, Filters(keys, [RECORDED, BY_BOTS]), "rounds")
    assert [(g.version_key, g.source, g.games) for g in groups] == [
        (key, source, games) for key in keys for source, games in ((RECORDED, 1), (BY_BOTS, 20))
    ]
    shown = words(page("compare", rules="polite"))
    assert "No attacks in round 1" in shown and WARNING in shown
    assert WARNING not in words(page("compare", versions=TWO.fingerprint()))


def test_every_simulated_result_says_so(cli, database, polite, tmp_path):
    assert WARNING in cli("simulate", "polite", "--games", 2, "--keep", tmp_path).out
    assert WARNING in cli("simulate", "polite", "--games", 2, "--json").json["caveat"]
    results = cli("compare", "crystals-2", "polite", "--games", 2, "--json").json["results"]
    assert [WARNING in result["caveat"] for result in results] == [False, True]
    assert WARNING in cli("replay", tmp_path / "game-1.csv").out
    assert WARNING in words(page("lab", view="change", rules="polite"))
    assert WARNING not in cli("simulate", "crystals-2", "--games", 2).out
    assert StoredCatalog(database)["polite"].fingerprint() == TWO.fingerprint()


def test_a_card_that_is_only_words_is_a_house_rule_too():
    rules = changed(TWO, {"add_cards": [{"name": "Truce", "text": "Nobody attacks for a round."}]})
    assert rules.unfollowed() == ["Truce: Nobody attacks for a round."]
