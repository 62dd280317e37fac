import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.replay import Replay
from engine.rulesets import bundled, game_for
from logs.formats.text.lines import read_line
from logs.formats.text.prose.cast import cast_of
from logs.formats.text.prose.dictation import read_sentence
from logs.formats.text.prose.grammar import english
from logs.formats.text.prose.grammar.lexicon import lexicon_of
from logs.formats.text.prose.readings import read_write_ups, trouble_with
from schema.problems import Refused
from schema.row import Row
from tests.support.write_ups import cases_in, read, track_by_round

TUNED = cases_in("tuned")["write_up"]
OPENING = """Crystals: A3, C5, D9, F4
Turn 1: Player 1 moves to A3. Player 2 goes to a $ tile. Player 3 moves to C5. Player 4 moves.
Turn 2: Player 3 has 6 health.
"""


def play_of(reading):
    return [
        (row.round, row.player, row.action, row.cells | row.tracks)
        for row in reading.replay.rows
        if row.round and row.action != "note"
    ]


FLOORS = {
    "tuned": 0.97,
    "unseen": 0.80,
    "tuned_in_part/assorted": 0.94,
    "tuned_in_part/blog_posts": 0.88,
    "tuned_in_part/class_reports": 0.90,
    "tuned_in_part/evenings": 0.85,
    "tuned_in_part/hobbyists": 0.88,
    "tuned_in_part/journals": 0.92,
    "tuned_in_part/letters": 0.72,
    "tuned_in_part/mixed": 0.97,
    "tuned_in_part/play_logs": 0.91,
    "tuned_in_part/reports": 0.92,
    "tuned_in_part/samples_retold": 0.84,
}


@pytest.mark.parametrize(("corpus", "floor"), FLOORS.items())
def test_the_rounds_of_write_ups_in_many_voices_come_out_right(corpus, floor):
    right, total = Counter(), Counter()
    for case in cases_in(corpus)["write_up"]:
        replay = read(case["text"], case["rules"]).reading.replay
        got = zip(track_by_round(replay, "health"), track_by_round(replay, "crystals"), strict=True)
        told, voice = zip(case["health"], case["crystals"], strict=True), case.get("voice", "any")
        right[voice] += sum(a == b for a, b in zip(got, told, strict=False))
        total[voice] += len(case["health"])
    print(corpus, *(f"{voice}: {right[voice]} of {total[voice]} rounds." for voice in total))
    assert right.total() / total.total() > floor


def test_each_rewording_changes_its_example(monkeypatch):
    lexicon, cast = lexicon_of(game_for(bundled()["crystals-1"])), cast_of(["Ada", "Bo", "Cy", "Me"])
    patterns = lexicon.rewordings.patterns
    for example in patterns:
        reworded = cast.tags(example, lexicon)
        with monkeypatch.context() as patch:
            patch.setattr(lexicon.rewordings, "patterns", {k: v for k, v in patterns.items() if k != example})
            assert cast.tags(example, lexicon) != reworded, example


@pytest.mark.parametrize(
    "text",
    [
        "1. Ada moves to a crystal. Bo stays.\n2. Bo attacks Ada and wins by 3.\n3) Ada heals 1.",
        "#1 Ada moves to a crystal. Bo stays.\n#2 Bo attacks Ada and wins by 3.\n#3 Ada heals 1.",
        "Ada moved to a crystal on the first turn, and Bo stayed. Bo attacked Ada on turn two and won by 3. "
        "Ada healed one in the third.",
        "Ada moved and Bo sat in round 1, and Bo beat Ada by 3 in round 2. The next round, Ada healed one.",
    ],
)
def test_rounds_may_be_a_list_or_a_story(text):
    replay = read(text).reading.replay
    assert (replay.players, track_by_round(replay, "health")) == (["Ada", "Bo"], [[10, 10], [7, 10], [8, 10]])


def test_a_numbered_list_of_rules_is_no_session():
    rules = "Rules\n1. Player 1 rolls a die.\n2. Player 2 moves.\n3. Player 3 attacks.\n\nSession 1\n"
    replay = read(rules + OPENING).reading.replay
    assert track_by_round(replay, "health") == [[10, 10, 10, 10], [10, 10, 6, 10]]


@pytest.mark.parametrize(
    ("words", "crystals"),
    [
        ("Player 4 moves onto the third crystal. Player 2 takes the empty crystal.", [0, 0, 0]),
        ("Player 2 collects. Player 3 is one turn from her second crystal.", [0, 0, 0]),
        ("Player 3 collects.", [0, 1, 0]),
        ("The crystal was given to Player 3, who finishes her count and owns it.", [0, 1, 0]),
    ],
)
def test_a_vague_claim_counts_only_from_one_who_has_waited(words, crystals):
    opening = (
        "Turn 1: Player 1 stays. Player 2 goes to a $ tile. Player 3 moves to a crystal. Player 4 stays.\n"
    )
    replay = read(f"{opening}Turns 2-3: Player 4 stays. Player 2 stays.\nTurn 4: {words}").reading.replay
    assert track_by_round(replay, "crystals")[-1][1:] == crystals


def test_a_death_that_later_rounds_contradict_is_marked_and_not_entered():
    reading = read(
        f"{OPENING}Turn 3: Player 3 is out.\nTurn 4: Player 3 stays.\nTurn 5: Player 3 moves to C6."
    ).reading
    assert track_by_round(reading.replay, "health")[-1] == [10, 10, 6, 10]
    assert "Player 3 plays on" in reading.notices[0]


@pytest.mark.parametrize("case", TUNED[:4], ids=lambda case: case["name"])
def test_the_documented_sessions_read_from_prose(case):
    replay = read(case["text"], case["rules"]).reading.replay
    assert track_by_round(replay, "health") == case["health"]
    assert track_by_round(replay, "crystals") == case["crystals"]
    assert replay.status == "unfinished"


def test_no_word_is_lost_and_no_tile_or_die_is_invented():
    for case in TUNED:
        reading = read(case["text"], case["rules"]).reading
        rows, text = reading.replay.rows, case["text"].lower()
        kept = set(
            re.findall(
                r"[a-z]{3,}", " ".join([reading.session.details.title, *(row.note for row in rows)]).lower()
            )
        )
        headings = {"turn", "turns", "round", "rounds", "and", *english.NUMBERS, *english.ORDINALS}
        assert set(re.findall(r"[a-z]{3,}", text)) - kept <= headings, case["name"]
        numbers = {
            english.number_in(word) for word in english.phrase_of(text.replace("+", " ").replace("-", " "))
        }
        for row in rows:
            assert row.cells.get("to", "$") in ("$", "heal") or row.cells["to"].lower() in text.replace(
                " ", ""
            )
            assert {
                int(face)
                for cell in ("roll", "target_roll")
                for face in re.findall(r"\d", row.cells.get(cell, ""))
            } <= numbers


@pytest.mark.parametrize(("healths", "phrasings"), cases_in("phrasings").items())
def test_a_round_may_be_told_in_many_ways(healths, phrasings):
    for phrasing in phrasings:
        replay = read(f"{OPENING}Turn 3: {phrasing}\nTurn 4: Nothing.").reading.replay
        assert track_by_round(replay, "health")[-1] == [*map(int, healths.split())], phrasing
        assert track_by_round(replay, "crystals")[-1] == [0, 0, 0, 0], phrasing


def test_several_subjects_a_range_of_rounds_and_a_summary():
    reading, sentences = read(
        "rules crystals-2\nGame 7. The crystals lie on B4, C9, E6 and D2.\n\n"
        "Turn 1: Players 1 and 2 threw a three and a five, respectively, and reached B4 and C9.\n"
        "Turns 2-3: Player 2 goes for Player 1 and attacks. He rolls a two and Player 1 a six (Total: 6).\n"
        "Turn 4+: Everyone ran in circles. It dragged.",
        rules=None,
    )
    assert (reading.session.details.title, reading.session.rules["id"]) == ("Game 7", "crystals-2")
    fight = {"target": "Player 1", "roll": "2", "target_roll": "6", "loser": "Player 2", "loser_health": "6"}
    assert play_of(reading) == [
        (1, "Player 1", "move", {"roll": "3", "to": "B4"}),
        (1, "Player 2", "move", {"roll": "5", "to": "C9"}),
        (2, "Player 2", "move", {}),
        (3, "Player 2", "fight", fight),
    ]
    assert [(note.round, note.tag) for note in reading.replay.notes[-2:]] == [(4, ""), (4, "dragging")]
    assert [bool(trouble_with(sentence)) for sentence in sentences[-4:]] == [True, False, False, False]


def test_a_slip_in_a_total_is_a_finding_on_its_line():
    replay = read(
        f"{OPENING}Turn 3: Player 2 attacks Player 1, 6 against 2.\nPlayer 1 is left with 4 health."
    ).reading.replay
    (finding,) = [each for each in replay.findings if each.round == 3]
    assert (finding.row, finding.player) == (4, "Player 1")
    assert "from 10 to 6, but the table had 4" in finding.message


def test_what_is_not_understood_is_kept_and_listed():
    reading = read(
        f"{OPENING}Turn 3: The cat sat on the board. Player 2 attacks Player 1. Player 5 buys a card."
    ).reading
    assert "The cat sat on the board." in [note.text for note in reading.replay.notes if note.round == 3]
    assert not any(row.action == "fight" for row in reading.replay.rows)
    cat, attack, slip = reading.notices
    assert cat == "Line 4, 'The cat sat on the board.': Not understood, and kept as a note."
    assert "No outcome is told" in attack
    assert "Read with doubt. There is no such player" in slip


def test_pages_of_rules_and_several_sessions():
    text = (
        "How to play\nIf Player 1 rolls a 6 and Player 2 rolls a 1, Player 2 loses 5 health.\n\n"
        "rules crystals-1\nSession 1\nTurn 1: Player 1 stays. Player 2 stays.\n\n"
        "rules crystals-2\nSession 2\nRound one: Ada moves to B3. Bo attacks Ada and wins by 2."
    )
    first, second = (each.reading for each in read_write_ups(text, "notes.txt", "notes", bundled(), None))
    assert [each.session.rules["id"] for each in (first, second)] == ["crystals-1", "crystals-2"]
    assert track_by_round(first.replay, "health") == [[10, 10]]
    assert "loses 5 health" in first.replay.notes[0].text
    assert (second.replay.players, track_by_round(second.replay, "health")) == (["Ada", "Bo"], [[8, 10]])


@pytest.mark.parametrize(
    ("text", "rules", "said"),
    [
        ("Turn 1: Player 1 stays.", None, "doesn't say which rules"),
        ("rules crystal-1\nTurn 1: Player 1 stays.", None, "row 1: .*crystals-1"),
        ("We had a lovely evening.", "crystals-1", "No round can be made out"),
        ("Turn 1: It rained.", "crystals-1", "row 1: No player can be made out"),
    ],
)
def test_a_refusal_names_the_fix(text, rules, said):
    with pytest.raises(Refused, match=said):
        read(text, rules)


@pytest.mark.parametrize(
    ("rules", "text", "track", "expected"),
    [
        (
            "market-day",
            "Round 1: Ada picked apples. Bo picks too.\nRound 2: Ada sold two apples. Bo passes.",
            "gold",
            [[2, 2], [5, 2]],
        ),
        (
            "pig",
            "Round 1: Ada rolled a 4, a 6 and a 3, then held. Bo rolls 5 and then a 1.",
            "points",
            [[13, 0]],
        ),
        (
            "score-pad",
            "Round 1: Ada scored 12 and Bo got 7 points.\nRound 2: Ada gains 5 and claims. Bo is now at 20.",
            "points",
            [[12, 7], [17, 20]],
        ),
        (
            "score-pad",
            "Round 1: Ada scored 12. Bo got 7.\nRound 2: Ada drops to 9. Bo heals with a card, and gains 2.",
            "points",
            [[12, 7], [9, 9]],
        ),
        (
            "chutes-and-ladders",
            "Turn 1: Player 1 rolls a 4 and climbs to 14. Player 2 threw a two.",
            "square",
            [[14, 2]],
        ),
    ],
)
def test_any_game_is_read_by_its_own_words(rules, text, track, expected):
    replay = read(text, rules).reading.replay
    assert (track_by_round(replay, track), replay.findings) == (expected, [])


def table():
    seats = [Row(player=name, action="seat", cells={"to": to}) for name, to in (("Ada", "A1"), ("Bo", "A12"))]
    crystals = [Row(action="crystal", cells={"to": tile}) for tile in ("A3", "C5", "D9", "F4")]
    return [*seats, *crystals]


def test_dictated_sentences_follow_the_table():
    game, rows = game_for(bundled()["crystals-1"]), table()
    for spoken, expected in [
        ("Ada rolled a four and moved to A three.", (1, "Ada", "move", {"roll": "4", "to": "A3"})),
        ("rolled a six and went to a seven", (1, "Bo", "move", {"roll": "6", "to": "A7"})),
        ("Ada stays where she is", (2, "Ada", "stay", {})),
        ("Bo rolled a 4 and lands on A3", (2, "Bo", "move", {"roll": "4", "to": "A3"})),
        (
            "Bo rolled a five and Ada a three",
            (2, "Bo", "fight", {"target": "Ada", "roll": "5", "target_roll": "3", "loser": "Ada"}),
        ),
        ("Ada runs off to C3", (2, "Ada", "retreat", {"to": "C3"})),
        ("Ada has eight health left", (2, "Ada", "observe", {"health": 8})),
    ]:
        (row,) = read_line(Replay.of_rows(game, rows), spoken)
        assert (row.round, row.player, row.action, row.cells | row.tracks) == expected
        rows.append(row)
    replay = Replay.of_rows(game, rows)
    assert not replay.findings
    assert read_sentence(replay, "Who wants tea") == []
    with pytest.raises(Refused, match="die can't show 9"):
        read_line(replay, "Ada rolled a nine and walked to C4")
    for spoken in (
        "Cy rolled a four and moved to A3",
        "Ada rolled a 3 and moved to G14",
        "Ada move 4 A3 banana",
    ):
        with pytest.raises(Refused):
            read_line(replay, spoken)


VOCABULARY = sorted(
    {*re.findall(r"\S+", " ".join(case["text"] for case in TUNED[::3])), "Player 0", "99999999999999", "\0"}
)
SOUP = st.lists(
    st.sampled_from([*VOCABULARY, *["Player 1", "Player 2", "Ada", "\nTurn 2:", "\nTurn 3-5:", "."] * 40]),
    max_size=120,
).map(" ".join)


@given(
    SOUP | st.text(max_size=200),
    st.sampled_from(["crystals-1", "crystals-2", "pig", "score-pad", "skirmish", "chutes-and-ladders"]),
)
def test_any_text_is_read_or_refused(soup, rules):
    try:
        found = read_write_ups(
            f"Turn 1: Player 1 stays. Player 2 stays. {soup}", "x", "x", bundled(), bundled()[rules]
        )
    except Refused as refused:
        assert refused.reasons
    else:
        assert not any(each.reading.refusals for each in found)


SENTENCES = [
    re.sub(r"^(Turn|Round)s? \S+ ", "", sentence)
    for case in cases_in("tuned_in_part/blog_posts")["write_up"]
    for sentence in re.split(r"(?<=\.)\s+", case["text"])
]


@given(
    st.lists(st.sampled_from([*SENTENCES, *["\nTurn 2:", "\nTurn 3-4:", "\nTurn 5:"] * 99]), max_size=25),
    st.data(),
)
def test_sentences_in_any_order_and_with_any_slip_are_read(sentences, data):
    text = " ".join(sentences).replace(
        "Player 4", data.draw(st.sampled_from(["Player 4", "Player 9", "she"]))
    )
    found = read_write_ups(OPENING + text, "x", "x", bundled(), bundled()["crystals-1"])
    assert not any(each.reading.refusals for each in found)


@given(SOUP)
def test_any_sentence_is_read_or_refused(soup):
    replay = Replay.of_rows(game_for(bundled()["crystals-1"]), table())
    try:
        rows = read_sentence(replay, soup[:200])
    except Refused as refused:
        assert refused.reasons
    else:
        assert not Replay.of_rows(replay.game, [*table(), *rows]).refusals
    assert len(replay.steps) == len(table())
