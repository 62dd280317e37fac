import pytest

from engine.measures.metrics import measure_replay
from tests.support.sheets import REAL, read


def lead(reading):
    rules = reading.replay.game.rules
    return rules.tracks[rules.lead].name


def test_a_real_score_sheet_needs_no_set_up():
    (reading,) = read(REAL)
    played = reading.replay
    assert played.round_tracks() == [
        {"Ada": {"Gold": 3, "VP": 1, "Cards": 2}, "Bo": {"Gold": 2, "VP": 0, "Cards": 4}},
        {"Ada": {"Gold": 3, "VP": 4, "Cards": 1}, "Bo": {"Gold": 5, "VP": 2.5, "Cards": 4}},
    ]
    assert (played.findings, lead(reading), str(reading.session.details.date)) == (
        [],
        "VP",
        "2026-03-31",
    )


def test_text_goes_into_the_notes_and_the_preview_says_what_was_done():
    (reading,) = read(REAL)
    assert [note.text for note in reading.replay.notes] == [
        "Gold: two each; Mood: Set up in 5 minutes",
        "Mood: fine",
        "Gold: forgot",
        "Mood: bored",
        "Bo: Mood: we stopped here",
    ]
    assert list(reading.draft.uses.values()) == [
        "date",
        "round",
        "player",
        "track",
        "score",
        "detail",
        "track",
    ]
    assert "'forgot' in row 5" in reading.notices[0]
    assert "Dropped 3 rows" in reading.notices[1]


def test_without_players_the_tracks_are_the_tables_and_the_last_one_leads():
    (reading,) = read("round,wood,damage\n1,4,1\n2,3,2\nTotal,7,3\n")
    assert reading.replay.round_tracks()[-1] == {"Table": {"wood": 3, "damage": 2}}
    assert lead(reading) == "damage"


def test_a_column_that_is_only_half_numbers_is_text():
    assert read("round,gold,remark\n1,3,good\n2,4,\n3,,2\n")[0].replay.round_tracks() == [
        {"Table": {"gold": 3}},
        {"Table": {"gold": 4}},
    ]


def test_a_sheet_sorted_by_player():
    (reading,) = read("player,round,score\nAda,1,1\nAda,2,5\nBo,1,2\nBo,2,3\n")
    assert reading.replay.round_tracks()[0] == {"Ada": {"score": 1}, "Bo": {"score": 2}}


def test_scores_below_zero_have_milestones_too():
    (reading,) = read("round,gold\n1,-5\n2,-4\n3,-2\n4,-1\n5,-1\n6,-1\n")
    assert measure_replay(reading.replay).figures["longest_drought"] == 2


@pytest.mark.parametrize(
    ("rows", "gold", "warned"),
    [
        ('round,gold\n1,2.5\n2,"1,200"', 1200, False),
        ("round;gold\n1;2,5\n2;1.200", 1200, False),
        ("round;gold\n1;2,5\n2;1,125", 1.125, False),
        ("round;gold\n1;2\n2;1 200", 1200, False),
        ('round,gold\n1,2\n2E+00,"1,200,000.5"', 1200000.5, False),
        ("round;gold\n1;2\n2;1.200", 1200, True),
        ("round,gold\n1,2\n2,1.200", 1.2, True),
    ],
)
def test_separators_for_thousands_follow_the_rest_of_the_sheet(rows, gold, warned):
    (reading,) = read(rows)
    assert (reading.replay.round_tracks()[1]["Table"]["gold"], bool(reading.notices)) == (gold, warned)


def test_a_name_typed_in_several_ways_is_one_player():
    assert read("round,player,points\n1,Zoë.,1\n2,zoë,2\n3, Zoe\u0308 ,3")[0].replay.players == ["Zoë."]


def test_a_row_of_totals_is_no_player():
    played = read("round,player,points\n1,Kit,3\n1,Lou,4\n,Total,7\n")[0].replay
    assert (played.players, played.notes[0].text) == (["Kit", "Lou"], "Total; points: 7")


def test_a_note_has_no_say_in_how_numbers_are_read():
    played = read("round;player;points;comment\n1;Kit;1,125;19.30")[0].replay
    assert played.tracks() == ((1.125,),)


@pytest.mark.parametrize("heading", ["position", "time", "rank"])
def test_a_word_for_a_result_is_a_track_where_it_changes_by_the_round(heading):
    (reading,) = read(f"round,{heading}\n1,4\n2,7\n")
    assert reading.replay.round_tracks() == [{"Table": {heading: 4}}, {"Table": {heading: 7}}]


def test_totals_of_things_are_a_note_and_the_notice_names_the_other_reading():
    (reading,) = read("round,wood\n1,4\n2,3\nTotal,7\n")
    assert (reading.replay.notes[0].text, "--scores per-round" in reading.notices[0]) == (
        "Total; wood: 7",
        True,
    )
