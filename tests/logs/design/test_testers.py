"""People, their spellings, and their plays."""

import pytest

from engine.rulesets import bundled, changed
from logs.design import testers
from logs.design.testers import is_placeholder, merge_testers, part_testers, people_in, spellings_of
from logs.design.testers_names import likely_pairs, without_names
from logs.design.testers_plays import BANDS, fun_by_plays, sessions_at
from logs.sessions.catalog import save_ruleset
from logs.sessions.queries import Filters, compare_groups
from logs.transfer.backup import back_up, restore
from logs.transfer.opening import open_database
from schema.problems import Refused
from tests.support.tables import RULES, evening, game_of


def listed(database, rules=RULES):
    return [
        (each.person.name, each.plays, each.wins, each.first and each.first.day, each.last and each.last.day)
        for each in testers.testers_of(database, game_of(database, rules))
    ]


def merge(database, other, kept):
    merge_testers(database, people_in(database)[other], people_in(database)[kept])


def test_stand_ins_are_nobody():
    nobody = "P1,p 12,Player 2,Player B,Table,Me,Me (2),Anonymous player,Hunter 3,Greedy 1,Bot,AI,3,?"
    assert [name for name in nobody.split(",") if not is_placeholder(name)] == []
    assert [
        name for name in ("Hunter", "Mel", "P", "Pia", "Ai", "Ada 2", "Tabea") if is_placeholder(name)
    ] == []


def test_plays_and_wins_are_of_this_game_and_of_real_evenings(database):
    evening(database, "Ada,Bo,P3", 5)
    evening(database, "b o,Ada", 2)
    evening(database, "Bo,Cy", None)
    evening(database, "Ada,Di", archived=True)
    evening(database, "Ada,Eli", simulated=True)
    evening(database, "Ada,Flo", rules=bundled()["pig"])
    assert listed(database) == [("Bo", 3, 2, 2, 5), ("Ada", 2, 1, 2, 5), ("Cy", 1, 0, None, None)]


def test_a_merge_holds_in_every_game_and_in_backups_and_can_be_undone(database, tmp_path):
    pig = bundled()["pig"]
    for names, rules in (("Ada,Bo", RULES), ("Ada L,Bo", RULES), ("Addy,Cy", RULES), ("ada l,Bo", pig)):
        evening(database, names, rules=rules)
    before = listed(database)
    with pytest.raises(Refused, match="two people"):
        merge(database, "bo", "ada")
    back_up(database, tmp_path / "before.backup")
    merge(database, "addy", "adal")
    merge(database, "adal", "ada")
    assert listed(database)[0] == ("Ada", 3, 3, 1, 1)
    assert listed(database, pig)[0][0] == "Ada"
    assert (spellings_of(database, "ADDY"), spellings_of(database, "Ad")) == (
        ["Ada", "Ada L", "Addy", "ada l"],
        [],
    )
    assert sorted(people_in(database)["ada"].merged) == ["Ada L", "Addy"]

    restore(other := open_database(tmp_path / "other.duckdb"), tmp_path / "before.backup")
    merge(other, "ada", "adal")  # the other way round
    back_up(database, tmp_path / "after.backup")
    restore(other, tmp_path / "after.backup")
    assert listed(other) == listed(database)
    part_testers(database, people_in(database)["ada"])
    assert listed(database) == before


def test_likely_pairs_never_sat_together(database):
    for names in ("Ada,Tim,Zoë,Maria", "Ada L.,Tom,Zoe,Sam K", "Marai,Sam B,Jon,John"):
        evening(database, names)
    pairs = likely_pairs(testers.testers_of(database, game_of(database)))
    assert sorted(sorted(each.person.name for each in pair) for pair in pairs) == [
        ["Ada", "Ada L."],
        ["Marai", "Maria"],
        ["Zoe", "Zoë"],
    ]


def test_text_without_names(database):
    assert without_names(database, game_of(database))("Ada") == "Ada"
    evening(database, "Ada,Bo (O'Neil),P3,Cyrus Vale")
    evening(database, "Ada L.,Zoë,美咲", 2)
    evening(database, "Di,Ada", archived=True)
    merge(database, "adal.", "ada")
    assert without_names(database, game_of(database))(
        "ADA's board, ada  l. and Adam; bo (o’neil), Cyrus, ZOE\u0308, P3, 美咲さん, di did"
    ) == ("Tester 1's board, Tester 1 and Adam; Tester 2, Tester 3, Tester 4, P3, Tester 5さん, Tester 6 did")


def test_parts_of_names_go_too_and_ordinary_words_stay(database):
    evening(database, "Anne-Marie Roy,Jo Park,José,Will")
    assert without_names(database, game_of(database))(
        "Anne-Marie, jo, Jose, Park and Will will park on it"
    ) == ("Tester 1, Tester 2, Tester 3, Tester 2 and Tester 4 will park on it")


def test_experience_is_counted_by_date_over_all_versions(database):
    save_ruleset(database, second := changed(RULES, {"id": "market-day-2", "max_players": 3}))
    evening(database, "Ada,Bo,Cy", 20, second, fun=(5, 4, 1), title="regulars and a newcomer")
    for day in range(1, 10):
        evening(database, "Ada,Bo", day, fun=(2, 3) if day == 1 else (), title=str(day))
    evening(database, "Ada,Di", 21, second, fun=(4, 2), title="designer and newcomer")
    evening(database, "P1,P2", 22, fun=(1, 1))
    game, filters = game_of(database), Filters(keys := [RULES.version_key(), second.version_key()])

    def titles(band):
        groups = compare_groups(database, filters._replace(among=sessions_at(database, game, band)), "rounds")
        return sorted(point["title"] for group in groups for point in group.points)

    assert [titles(band) for band in BANDS] == [
        ["1", "designer and newcomer"],
        [*"234"],
        [*"56789"],
        ["regulars and a newcomer"],
    ]
    assert compare_groups(database, filters._replace(among=[]), "rounds") == []
    assert fun_by_plays(database, game, filters) == {
        keys[0]: {"1": (2, 2.5)},
        keys[1]: {"1": (2, 1.5), "10-": (3, pytest.approx(13 / 3))},
    }
    assert fun_by_plays(database, game, filters._replace(players=3)) == {
        keys[1]: {"1": (1, 1), "10-": (2, 4.5)}
    }
