"""Notes on an evening, and telling them from other text."""

import datetime as dt

import pytest

from engine.rulesets import bundled
from logs.design.games import games_in
from logs.design.questions import questions_of
from logs.design.versions import history_of
from logs.formats.notes.evenings import Evening
from logs.formats.notes.write_ups import WriteUp
from logs.formats.opening import open_data
from logs.formats.text_kinds import Written
from tests.support.write_ups import read, read_all

NOTES = """# Kitchen test

**Date:** 2026-05-02
Players: Kit, Lou and me
Length: 1h 15 min

## Goal
Find out whether carts are
too cheap.

## What went wrong
- Nobody built a second mill.
- May a cart stand on a bridge? We let it.

See https://example.org/mills?page=2 for the map.

## Next time
Try a smaller map.
"""
DIARY = """Mills, my diary. Is it a family game?

## 2 May 2026
- Too long

## Playtest 2, May 9th, 2026
Players: 3
- Who starts?

3/4/2026
- Better
"""


def notes_of(evening):
    return [(note.tag, note.text) for note in evening.whole()[1].notes]


def test_labelled_details_are_taken_and_all_else_is_a_note():
    evening = read(NOTES, "score-pad")
    details = evening.session.details
    assert (details.title, details.date, details.minutes) == ("Kitchen test", dt.date(2026, 5, 2), 75)
    assert (details.goal, evening.replay.players) == (
        "Find out whether carts are too cheap.",
        ["Kit", "Lou", "Me"],
    )
    assert notes_of(evening) == [
        ("", "What went wrong: Nobody built a second mill."),
        ("question", "What went wrong: May a cart stand on a bridge? We let it."),
        ("", "What went wrong: See https://example.org/mills?page=2 for the map."),
        ("idea", "Next time: Try a smaller map."),
    ]


@pytest.mark.parametrize(
    "line",
    ["Players: seemed bored", "Players: 2-4", "Players: 9", "Time: 19:30", "Length: too long", "Date: May"],
)
def test_a_label_that_gives_no_detail_stays_a_note(line):
    evening = read(f"{line}\nNobody built a second mill this evening.")
    assert (evening.replay.players, notes_of(evening)[0]) == ([], ("", line))


def test_each_dated_heading_begins_an_evening():
    first, second, third = read_all(DIARY, "score-pad")
    assert [each.session.details.date for each in (first, second, third)] == [
        dt.date(2026, 5, 2),
        dt.date(2026, 5, 9),
        None,
    ]
    assert notes_of(first) == [("", "Mills, my diary. Is it a family game?"), ("", "Too long")]
    assert (notes_of(second), len(second.replay.players)) == ([("question", "Who starts?")], 3)
    assert (third.session.details.title, "unclear" in third.notices[0]) == ("3/4/2026", True)


def test_a_date_below_a_heading_belongs_to_it():
    text = "# One\n2026-05-02\n\nGood\n- Quick\n\nBad\n- Dull\n\n# Two\n2026-05-09\n- Slow\n"
    assert [(each.session.details.title, notes_of(each)) for each in read_all(text)] == [
        ("One, 2026-05-02", [("", "Good: Quick"), ("", "Bad: Dull")]),
        ("Two, 2026-05-09", [("", "Slow")]),
    ]


def test_each_labelled_date_begins_an_evening():
    text = "# One\nDate: 2026-05-02\n- Slow\n\n# Two\nDate: 2026-05-09\n- Quick\n"
    assert [(each.session.details.title, notes_of(each)) for each in read_all(text)] == [
        ("One", [("", "Slow")]),
        ("Two", [("", "Quick")]),
    ]


def test_an_evening_may_name_its_rules():
    text = "rules crystals-1\n\n# 2 May 2026\nRules: fiddly\n\n# 9 May 2026\nRules: crystals-2\n\n"
    found = read_all(f"{text}The late game was a little better.", None)
    assert [each.session.rules["id"] for each in found] == ["crystals-1", "crystals-2"]


@pytest.mark.parametrize("rules", bundled())
def test_an_evening_of_any_game_has_no_rounds(rules):
    replay = read(NOTES, rules).whole()[1]
    assert (replay.has_only_notes, replay.findings) == (True, [])


def kind_of(text):
    if not isinstance(open_data(text.encode(), "a.txt"), Written):
        return "sheet"
    found = read_all(text, "pig")[0]
    return {Evening: "notes", WriteUp: "write-up"}.get(type(found), "shorthand")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("players Ada, Bo\nAda rolls 4\nAda holds", "shorthand"),
        ("players Ada, Bo\nAda rools 4\nAda hlds", "shorthand"),
        ("players Ada, Bo\nround 1\nAda rolled a four.\nAda holds", "shorthand"),
        ("Ada Bo\n4 8\n11 12\n", "sheet"),
        ("Round 1\nAda 3\nBo 4\nRound 2\nAda 5\nBo 9\n", "sheet"),
        ("Game night\nAda 12\nBo 15\n", "sheet"),
        ("date,winner,notes\n2026-01-02,Ada,it went on for much too long\n", "sheet"),
        ("Round 1: Ada rolled a four, and then she held.", "write-up"),
        ("- too long\n- carts, mills, bridges\n- 3 is the best count", "notes"),
        ("•\tToo long\n•\tCarts are cheap", "notes"),
        ("Players: Ada, Bo\n- too long\n- carts are cheap", "notes"),
        ("Rules were hard to teach\nCarts are cheap", "notes"),
        ("Players seemed bored\nCarts are cheap", "notes"),
        ("It dragged. In round 3 Ada rolled a 4 and held.", "notes"),
        ("Round 1: much too slow.\nRound 2: better.", "notes"),
        ("1. Shorten the game by a third.\n2. Ask Ada about the carts.", "notes"),
        ("We tried the cheaper carts and they ran away with it.\n\n| Ada | 3 |\n| Bo | 9 |", "notes"),
    ],
)
def test_which_kind_a_text_is(text, kind):
    assert kind_of(text) == kind


def test_notes_need_their_game_and_count_only_as_an_evening(cli, file, database):
    path = file(NOTES, "notes.md")
    refused = cli("import", path)
    assert (refused.status, "--game" in refused.err) == (2, True)
    stored = cli("import", path, "--game", "Mills", "--json")
    assert [(each["game"], each["rounds"], each["date"]) for each in stored.json] == [
        ("Mills", None, "2026-05-02")
    ]
    assert "no game 'Mills' yet" in stored.err
    assert cli("import", path, "--game", "mills", "--json").json[0]["id"] == stored.json[0]["id"]
    game = games_in(database).called("Mills")
    assert [(each.kind, each.is_open) for each in questions_of(database, game)] == [
        ("question", True),
        ("idea", True),
    ]
    (version,) = history_of(database, game).versions
    assert (version.evenings, version.sessions, version.unfinished, version.tables) == (1, 0, 0, {})
    assert not any(version.played.values())


@pytest.mark.parametrize("suffix", [".md", ".txt", ".csv", ".json"])
@pytest.mark.parametrize(("text", "game"), [(NOTES, "Crystals"), ("- Kit scored 3, too few", "Mill scores")])
def test_an_evening_comes_back_from_its_export_as_itself(cli, file, tmp_path, text, game, suffix):
    (stored,) = cli("import", file(text, "notes.md"), "--game", game, "--json").json
    cli("export", stored["id"], "-o", out := tmp_path / f"out{suffix}")
    assert cli("import", out, "--json").json[0]["id"] == stored["id"]


def test_a_diary_that_has_grown_adds_only_its_new_evening(cli, file):
    def stored(text):
        return [
            each["id"] for each in cli("import", file(text, "diary.md"), "--game", "Mills", "--json").json
        ]

    before, after = stored(DIARY), stored(f"{DIARY}\n## 16 May 2026\n- Best so far")
    assert (after[:3], len(set(after))) == (before, 4)


def test_a_write_up_can_be_kept_as_notes(cli, file):
    path = file("Round 1: Ada rolled a four.\nRound 2: Bo rolled a one.", "notes.txt")
    assert cli("import", path, "--game", "Pig", "--as-notes", "--json").json[0]["rounds"] is None
