"""A file that comes again adds, updates or leaves each game, and an import can be taken back."""

import gzip

import pytest

from engine.replay import replay_of
from logs.design.games import games_in
from logs.design.new_game import first_version
from logs.live import LiveSession
from logs.sessions.queries import list_sessions
from logs.sessions.store import change_details, load_session
from logs.transfer.backup import back_up, restore
from logs.transfer.history import imports_in, take_back
from logs.transfer.opening import open_database
from pages.export import export
from schema.row import Row
from schema.session import Entry
from tests.support.sheets import EXAMPLE, RELEASED

DIARY = "Date,Kit,Lou\n2026-03-14,52,31\n2026-03-14,40,44\n2026-03-20,18,27\n"
CORRECTED = DIARY.replace("52", "25")
UNDATED = "Game,Kit,Lou\n1,52,31\n2,40,44\n3,18,27\n"
TALLY = "Round,Kit,Lou\n1,3,5\n2,8,9\n3,15,12\n4,21,19\n"
NOTES = (
    "# 2026-04-17\nPlayers: Kit, Lou\n\n- The middle dragged.\n- May a player pass twice?\n- Cheap boats.\n"
)
NEW, SAME, UPDATED = "new", "same", "updated"
AGAIN = RELEASED / "again"


@pytest.fixture
def imported(cli, file):
    def run(text, *flags, name="Harbour.csv"):
        outcome = cli("import", file(text, name), "--json", *flags)
        assert outcome.status == 0, outcome.err
        return outcome.json

    return run


@pytest.fixture
def changes(imported):
    return lambda *arguments, **options: [each["change"] for each in imported(*arguments, **options)]


def own(database):
    sessions = list_sessions(database, archived=False)
    return [each for each in sessions if "Kit" in each["players"] or "Lou" in each["players"]]


def kits(database):
    return sorted(each["final"]["Kit"] for each in own(database))


def enter(database, session_id, *entries):
    live = LiveSession(database, session_id)
    live.submit(entries, live.current().seq, anyway=True)


def correct(database, session_id, action, player, **said):
    steps = replay_of(load_session(database, session_id)).steps
    old = next(s.logged for s in steps if (s.logged.row.action, s.logged.row.player) == (action, player))
    row = old.row.model_copy(update=said.pop("row", {}) or {"tracks": said})
    enter(database, session_id, Entry(kind="amend", target=old.key, row=row))


def undo(database, *places):
    return [take_back(database, imports_in(database)[at].id) for at in places]


@pytest.mark.parametrize("text", [DIARY, UNDATED, TALLY])
@pytest.mark.parametrize("flags", [((), ("--game", "Quay")), (("--game", "Quay"), ())])
def test_the_same_sheet_is_the_same_with_or_without_a_name(imported, database, text, flags):
    first = imported(text, *flags[0])
    again = imported(text.replace(",", ";"), *flags[1], name="copy (2).csv")
    assert [(s["id"], s["game"], s["change"]) for s in again] == [(s["id"], s["game"], SAME) for s in first]
    assert len(imports_in(database)) == 1


@pytest.mark.parametrize(("text", "more"), [(DIARY, "2026-03-20,18,27\n"), (UNDATED, "4,18,27\n")])
def test_further_rows_are_new_and_join_the_same_game(imported, database, text, more):
    imported(text)
    later = imported(text + more, name="April.csv")
    assert [each["change"] for each in later] == [SAME, SAME, SAME, NEW]
    assert {(each["game"], each["rules"]) for each in later} == {("Harbour", "harbour")}
    assert (later[-1]["title"], games_in(database).called("Harbour").sessions) == ("Harbour, game 4", 4)


@pytest.mark.parametrize("text", [DIARY, UNDATED])
def test_a_corrected_score_amends_the_log_and_keeps_what_was_added(imported, cli, file, database, text):
    session = imported(text)[0]["id"]
    rating = Row(player="Kit", action="rating", cells={"fun": "4"})
    enter(database, session, Entry(row=Row(action="note", note="Too long")), Entry(row=rating))
    before = load_session(database, session)
    change_details(database, session, before.details, before.details.model_copy(update={"title": "Ours"}))
    outcome = cli("import", file(text.replace("52", "25")), "--json")
    assert "Of 3 sessions, 1 is updated and 2 are the same." in outcome.err
    first = outcome.json[0]
    assert (first["id"], first["title"], first["final"]["Kit"]) == (session, "Ours", 25)
    assert (first["winners"], first["findings"]) == (["Lou"], 0)
    after = load_session(database, session)
    assert after.entries[: len(before.entries)] == before.entries
    assert ([note.text for note in replay_of(after).notes], replay_of(after).ratings[0].fun) == (
        ["Too long"],
        4,
    )


def test_a_row_put_in_between_shifts_no_game(imported, changes):
    imported(DIARY)
    text = DIARY.replace("Lou\n", "Lou\n2026-03-14,7,9\n").replace("44", "45")
    assert changes(text) == [NEW, SAME, UPDATED, SAME]


def test_columns_of_minutes_and_notes_update_the_games_but_not_what_was_typed(imported, database):
    session = load_session(database, imported(DIARY)[0]["id"])
    change_details(database, session.id, session.details, session.details.model_copy(update={"minutes": 99}))
    text = DIARY.replace("\n", ",45,Close\n").replace("45,Close", "Minutes,Notes", 1)
    assert [(s["change"], s["minutes"]) for s in imported(text)] == [(UPDATED, 99), *[(UPDATED, 45)] * 2]
    assert [s["change"] for s in imported(text)] == [SAME] * 3


@pytest.mark.parametrize(
    ("text", "flags", "winners"),
    [(DIARY, ["--lowest-wins"], ["Lou"]), (TALLY.replace("3,5", "3,6"), ["--scores", "per-round"], ["Kit"])],
)
def test_another_flag_updates_the_games(imported, database, text, flags, winners):
    first, again = imported(text), imported(text, *flags)
    assert [(s["id"], s["game"], s["change"]) for s in again] == [
        (s["id"], s["game"], UPDATED) for s in first
    ]
    assert (again[0]["winners"], again[0]["findings"]) == (winners, 0)
    undo(database, 1)
    now = {each["id"]: (each["final"], each["winners"]) for each in own(database)}
    assert now == {each["id"]: (each["final"], each["winners"]) for each in first}


def test_a_sheet_that_is_read_as_other_games_replaces_its_first_reading(imported, database):
    for rows, scores in (("games", [7, 18, 40]), ("rounds", [65]), ("games", [7, 18, 40])):
        imported("Kit,Lou\n18,22\n40,11\n7,26\n", "--rows", rows)
        assert kits(database) == scores


def test_rules_chosen_for_a_longer_sheet_are_those_of_its_further_games(imported, database):
    for name in ("Quay", "Dock"):
        first_version(database, name, ["points"])
    imported(DIARY, "--rules", "quay-1")
    later = imported(DIARY + "2026-04-22,9,3\n", "--rules", "dock-1")
    assert [(s["change"], s["rules"]) for s in later] == [*[(SAME, "quay-1")] * 3, (NEW, "dock-1")]
    latest = imported(DIARY + "2026-04-22,9,3\n2026-04-23,4,6\n")
    assert [(s["change"], s["rules"]) for s in latest[2:]] == [
        (SAME, "quay-1"),
        (SAME, "dock-1"),
        (NEW, "dock-1"),
    ]


def test_a_persons_own_corrections_stay(imported, cli, file, database):
    first, second, _ = (each["id"] for each in imported(DIARY))
    correct(database, first, "final", "Kit", points=53)
    correct(database, second, "seat", "Lou", row={"player": "Louise"})
    assert [each["change"] for each in imported(DIARY)] == [SAME] * 3
    outcome = cli(
        "import", file(DIARY.replace("52", "25").replace("18,27", "18,27\n2026-03-21,1,7")), "--json"
    )
    assert (outcome.json[0]["change"], outcome.json[0]["final"]["Kit"]) == (SAME, 53)
    assert (outcome.json[0]["winners"], outcome.json[0]["findings"]) == (["Kit"], 0)
    assert "that stays: 'Harbour, game 1'" in outcome.err
    assert imported(DIARY.replace("44", "46"))[1]["final"] == {"Kit": 40, "Louise": 46}


def test_a_corrected_name_or_date_makes_no_second_game(imported, database):
    text = "Date,Player,Score\n" + "".join(
        f"2026-03-2{n},Kit,{n}0\n2026-03-2{n},Lou,1{n}\n" for n in range(1, 6)
    )
    session = imported(text.replace("21,Lou", "21,Bernadette").replace("03-25", "03-26"))[0]["id"]
    enter(database, session, Entry(row=Row(player="Bernadette", action="rating", cells={"fun": "2"})))
    assert [each["change"] for each in imported(text)] == [UPDATED, SAME, SAME, SAME, UPDATED]
    replay = replay_of(load_session(database, session))
    assert (replay.players, replay.ratings[1].fun, replay.refusals) == (["Kit", "Lou"], 2, [])


def test_other_files_whose_games_happen_to_be_equal_are_new(changes, database):
    changes(UNDATED)
    assert changes("Game,Kit,Lou\n1,52,31\n2,9,7\n3,5,6\n", name="Mills.csv") == [NEW] * 3
    assert changes("Game,Kit,Lou\n1,40,44\n2,18,27\n", name="Kelp.csv") == [NEW] * 2
    assert len(own(database)) == 8


def test_another_named_game_of_the_same_evening_is_new(changes):
    changes(DIARY, "--game", "Harbour")
    assert (
        changes(DIARY.replace("52", "25").replace("44", "4").replace("27", "2"), "--game", "Mills")
        == [NEW] * 3
    )


def test_another_name_for_the_very_same_sheet_is_a_question(imported, cli, file):
    first = imported(DIARY, "--game", "Harbor")
    assert cli("import", file(DIARY), "--game", "Quay").status == 2
    again = imported(DIARY, "--game", "Quay", "--again", "correction")
    assert [(s["id"], s["game"]) for s in again] == [(s["id"], "Quay") for s in first]
    assert {s["change"] for s in imported(DIARY, "--game", "Quay")} == {SAME}


def test_two_tallies_of_wins_on_the_same_evenings_are_never_taken_for_one(changes, cli, file):
    def wins(*results):
        return "Date,Kit,Lou\n" + "".join(f"2026-03-2{n},{won},{1 - won}\n" for n, won in enumerate(results))

    changes(wins(1, 0, 1, 1))
    assert cli("import", mills := file(wins(1, 1, 0, 1), "Mills.csv")).status == 2
    assert [s["change"] for s in cli("import", mills, "--again", "another", "--json").json] == [NEW] * 4


@pytest.mark.parametrize(
    ("name", "text", "old", "new", "flags"),
    [
        ("a.csv", "Date,Kit,Lou\n2026-03-14,52,31\n", "52,31", "7,9", []),
        ("a.csv", TALLY, "21", "22", []),
        ("a.csv", EXAMPLE, "1,Ada,move,4,A3", "1,Ada,move,4,A2", []),
        ("a.md", NOTES, "Cheap", "Dear", ["--game", "Harbour"]),
    ],
)
@pytest.mark.parametrize(("answer", "change"), [("correction", UPDATED), ("another", NEW)])
def test_a_lone_game_that_differs_is_a_question(
    changes, cli, file, name, text, old, new, flags, answer, change
):
    changes(text, *flags, name=name)
    before, other = cli("sessions", "--json").json, text.replace(old, new)
    asked = cli("import", file(other, name), *flags)
    assert (asked.status, cli("sessions", "--json").json) == (2, before)
    assert all(words in asked.err for words in ("or another game?", "--again correction", "--again another"))
    assert changes(other, *flags, "--again", answer, name=name) == [change]
    assert changes(other, *flags, name=name) == [SAME]


def test_a_game_that_goes_on_is_updated_and_another_evenings_is_new(changes):
    changes(TALLY)
    assert changes(TALLY + "5,30,33\n", name="later.csv") == [UPDATED]
    assert changes("Round,Kit,Lou\n1,3,4\n2,7,9\n3,11,16\n4,20,25\n") == [NEW]


def test_notes_gain_a_note_and_an_evening_and_keep_their_version(imported, database):
    (first,) = imported(NOTES, "--game", "Harbour", name="notes.md")
    later = imported(f"{NOTES}- Try six.\n\n# 2026-04-24\n- Better.\n", "--game", "Harbour", name="notes.md")
    assert [(s["id"] == first["id"], s["change"]) for s in later] == [(True, UPDATED), (False, NEW)]
    assert len(replay_of(load_session(database, first["id"])).notes) == 4


def test_a_longer_sheet_overwrites_no_notes_and_no_other_sheets_game(changes, cli, file):
    changes(DIARY)
    changes(NOTES, "--game", "Harbour", name="notes.md")
    assert changes(longer := DIARY + "2026-04-17,9,3\n") == [SAME, SAME, SAME, NEW]
    changes("Date,Kit,Lou\n2026-04-24,70,71\n", "--game", "Harbour", name="Lou's.csv")
    assert "or another game?" in cli("import", file(longer + "2026-04-24,6,2\n", "Harbour.csv")).err


def geek(score, minutes=30, game="Mills"):
    return (
        f'<plays><play id="7" date="2026-04-15" length="{minutes}"><item name="{game}"/><players>'
        f'<player name="Kit" score="{score}"/><player name="Lou" score="8"/></players></play></plays>'
    )


def test_a_play_that_was_edited_in_its_app_is_updated(imported):
    (first,) = imported(geek(5), name="a.xml")
    (again,) = imported(geek(12, 50, "Kelp"), name="b.xml")
    assert (again["id"], again["change"], again["winners"]) == (first["id"], UPDATED, ["Kit"])
    assert (again["minutes"], again["game"]) == (50, "Kelp")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".json", ".md", ".txt"])
def test_our_own_export_is_the_same_before_and_after_an_update(imported, changes, database, suffix):
    session = imported(UNDATED)[0]["id"]
    exports = [export(database, load_session(database, session), suffix)]
    enter(database, session, Entry(row=Row(action="note", note="Too long")))
    imported(UNDATED.replace("52", "25"), "--lowest-wins")
    exports.append(export(database, stored := load_session(database, session), suffix))
    assert [changes(data, name=f"out{suffix}") for data in exports] == [[SAME]] * 2
    assert load_session(database, session).entries == stored.entries


def test_taking_back_undoes_updates_and_archives_new_games(imported, changes, database):
    session = imported(DIARY)[0]["id"]
    later = CORRECTED + "2026-04-22,9,3\n"
    imported(later, name="April.csv")
    enter(database, session, Entry(row=Row(action="note", note="Too long")))
    assert undo(database, 1) == ["Took back April.csv: 1 session archived and 1 update undone."]
    assert (kits(database), len(replay_of(load_session(database, session)).notes)) == ([18, 40, 52], 1)
    assert undo(database, 1) == ["This import was taken back already."]
    assert changes(later, name="April.csv") == [UPDATED, SAME, SAME, NEW]
    assert (kits(database), len(list_sessions(database))) == ([9, 18, 25, 40], 3 + 4)


def test_an_earlier_import_leaves_what_a_later_one_has(imported, database):
    for score in ("52", "25", "26"):
        imported(DIARY.replace("52", score))
    assert "1 session left as a later import has it" in undo(database, 1)[0]
    assert kits(database) == [18, 26, 40]
    undo(database, 2)
    assert kits(database) == [18, 40, 52]
    undo(database, 0)
    assert kits(database) == []


def test_a_file_that_was_taken_back_comes_in_under_its_new_name(imported, database):
    imported(DIARY, name="Untitled.csv")
    undo(database, 0)
    assert {(s["change"], s["game"], s["archived"]) for s in imported(DIARY)} == {(NEW, "Harbour", False)}


def test_a_json_export_is_taken_back_and_brought_again(imported, changes, database, tmp_path):
    other = open_database(tmp_path / "other.duckdb")
    data = export(other, load_session(other, imported(TALLY, "--db", other.path)[0]["id"]), ".json")
    assert changes(data, name="a.json") == [NEW]
    undo(database, 0)
    assert (kits(database), changes(data, name="a.json"), kits(database)) == ([], [NEW], [21])


def test_an_older_backup_undoes_no_update_and_a_newer_one_brings_it(imported, database, tmp_path):
    imported(DIARY)
    back_up(database, old := tmp_path / "old.duckdb")
    imported(CORRECTED, "--lowest-wins")
    now = own(database)
    assert "6 here already" in restore(database, old)
    restore(other := open_database(old), database.path)
    assert own(database) == own(other) == now
    undo(other, 1)
    restore(database, old)
    assert (kits(database), [each.is_taken_back for each in imports_in(database)]) == (
        [18, 40, 52],
        [False, True],
    )


def test_two_laptops_that_import_one_correction_merge_to_one(imported, database, tmp_path):
    imported(DIARY)
    back_up(database, laptop := tmp_path / "laptop.duckdb")
    text = CORRECTED.replace("\n", ",Close\n").replace("Close", "Notes", 1)
    for flags in ([], ["--db", laptop]):
        session = imported(text, *flags)[0]["id"]
    restore(database, laptop)
    assert (kits(database), len(replay_of(load_session(database, session)).notes)) == ([18, 25, 40], 1)


def test_a_laptop_that_had_only_the_corrected_sheet_adds_no_game(imported, database, tmp_path):
    imported(DIARY)
    imported(CORRECTED)
    imported(CORRECTED, "--db", laptop := tmp_path / "laptop.duckdb")
    restore(database, laptop)
    assert kits(database) == [18, 25, 40]


@pytest.mark.parametrize("game", ["Quay", "Crystals"])
def test_old_scores_never_become_the_newest_version(imported, database, game):
    first_version(database, "Quay", ["points"])
    latest = games_in(database).called(game).latest
    imported(DIARY, "--game", game)
    imported(DIARY, "--game", game, "--lowest-wins")
    assert games_in(database).called(game).latest == latest


@pytest.fixture
def released(database):
    """The release imported each file of its folder once. `plays.json` has a starter, which it overlooked."""
    database.path.write_bytes(gzip.decompress((AGAIN / "4.duckdb.gz").read_bytes()))
    return lambda name: (AGAIN / name).read_text()


def test_what_the_release_imported_is_recognised(released, changes, database):
    before = len(list_sessions(database))
    for name, expected in {
        "diary.csv": [SAME] * 3,
        "undated.csv": [SAME] * 3,
        "tally.csv": [SAME],
        "log.csv": [SAME],  # it took the date 20260304 for 3 April
        "plays.json": [UPDATED],
    }.items():
        assert changes(released(name), name=f"renamed {name}") == expected, name
    assert len(list_sessions(database)) == before


@pytest.mark.parametrize(("name", "more"), [("diary.csv", "2026-04-22,9,3\n"), ("undated.csv", "4,9,3\n")])
def test_what_the_release_imported_is_corrected_and_taken_back(released, imported, database, name, more):
    before = own(database)
    later = imported(released(name).replace("44", "45") + more, name="April.csv")
    assert [each["change"] for each in later] == [SAME, UPDATED, SAME, NEW]
    assert len({each["game"] for each in later}) == 1
    undo(database, 0)
    assert own(database) == before


def test_what_was_edited_under_the_release_stays(released, imported, database):
    list_sessions(database)
    with database.writing() as connection:  # as it stored an edit
        connection.execute(
            "UPDATE sessions SET date = '2026-05-25', minutes = 9, archived = true WHERE date > '2026-03-15';"
            "UPDATE summaries SET fresh = false"
        )
    for name in ("diary.csv", "plays.json"):
        last = imported(released(name), name=name)[-1]
        assert (last["date"], last["minutes"], last["archived"]) == ("2026-05-25", 9, True)


THREE = ["2026-09-14,41,37,29", "2026-09-21,33,45,38", "2026-09-21,50,31,42", "2026-09-28,28,39,44"]
FIVE = ["41,37", "33,45", "50,31", "28,39", "36,35"]


def dated(rows, third="Cleo"):
    return "\n".join([f"Date,Kit,Lou,{third}", *rows])


def numbered(rows):
    return "\n".join(["Game,Kit,Lou", *(f"{number},{row}" for number, row in enumerate(rows, 1))])


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (numbered(FIVE), numbered([*FIVE[:3], FIVE[4], "19,60"]), [SAME] * 4 + [NEW]),
        (numbered(FIVE), numbered([*FIVE[:3], FIVE[4]]), [SAME] * 4),
        (dated(THREE), dated(THREE, "Chloe"), [UPDATED] * 4),
        (
            dated(THREE),
            dated([THREE[0], "2026-09-15,20,22,61", *THREE[1:3], THREE[3].replace("-28", "-29")]),
            [SAME, NEW, SAME, SAME, UPDATED],
        ),
        (dated(THREE), dated(THREE[::-1]).replace("45", "46"), [SAME, SAME, UPDATED, SAME]),
        (NOTES, NOTES.replace("04-17", "04-16"), [UPDATED]),
    ],
    ids=["row replaced", "row lost", "player renamed", "date corrected", "sorted anew", "date of notes"],
)
def test_a_file_that_was_edited_in_two_ways_is_asked_about(changes, cli, file, first, second, expected):
    name, flags = ("notes.md", ["--game", "Harbour"]) if first == NOTES else ("t.csv", [])
    changes(first, "--game", "Harbour", name=name)
    assert "or another game?" in cli("import", file(second, name), *flags).err
    assert changes(second, *flags, "--again", "correction", name=name) == expected
    assert set(changes(second, *flags, "--again", "correction", name=name)) == {SAME}
