"""Write-ups that go turn by turn, and sentences that are dictated at the table."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.replay import Replay
from engine.rulesets import bundled, game_for, resolve
from logs.formats.lines import read_line
from logs.formats.notes import english
from logs.formats.notes.write_ups import WriteUp
from logs.sessions.summary import fingerprint
from schema.problems import Refused
from schema.row import Row
from tests.support.write_ups import read, read_all, track_by_round

OPENING = """Crystals: A3, C5, D9, F4
Turn 1: Player 1 moves to A3. Player 2 goes to a $ tile. Player 3 moves to C5. Player 4 moves.
Turn 2: Player 3 has 6 health.
"""


def on_a_pad(words):
    """Ada has 10 and Bo 20 before these words."""
    found = read(
        f"players Ada, Bo\nRound 1: Ada scored 10 points, and Bo got 20.\nRound 2: {words}", "score-pad"
    )
    return [*found.whole()[1].final.values()], bool(found.notices)


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("Ada scored 5 points.", [15, 20]),
        ("Ada: 5 points.", [5, 20]),
        ("Ada: -3 points.", [-3, 20]),
        ("Ada scored twenty-five points.", [35, 20]),
        ("Ada scored twenty five.", [35, 20]),
        ("Ada scored 2.5 points.", [12.5, 20]),
        ("Ada scored -3 points, and Bo scored minus four.", [7, 16]),
        ("Ada scored 1,200 points.", [1210, 20]),
        ("Ada scored 5 and Bo 7.", [15, 27]),
        ("Ada scored 5. She scored 5 more points.", [20, 20]),
        ("Ada lost a point. Bo is now at 31.", [9, 31]),
        ("Ada and Bo each earned 2 points from the market.", [12, 22]),
        ("Ada and Bo scored 1 and 2 points, respectively.", [11, 22]),
        ("Ada gained 4 points (Total: 14).", [14, 20]),
        ("Ada drops to 9. It was a slow round.", [9, 20]),
    ],
)
def test_a_plain_number_is_read(words, points):
    assert on_a_pad(words) == (points, False)


@pytest.mark.parametrize(
    "words",
    [
        "Ada gave Bo 4 points.",
        "Ada took 4 points from Bo.",
        "Ada took 4 points away.",
        "Ada scored 4 points for Bo.",
        "Ada didn't score 4 points.",
        "Ada almost scored 4 points.",
        "Ada could have scored 4 points.",
        "Ada wanted to pass and score 4 points.",
        "Ada passed to score 4 points.",
        "Ada scores 4 points if the mill stands.",
        "Ada scored 4 points?",
        "Bo thinks Ada scored 4 points.",
        "Ada scored 4 or 5 points.",
        "Ada scored 4-5 points.",
        "Ada scored about 4 points.",
        "Ada scored 4 points twice.",
        "Ada scored 4 points for each barge.",
        "Ada scored 4 points per barge.",
        "Ada scored 4 points more than Bo.",
        "Ada scored 14 points in all.",
        "Ada scored 4 points last round.",
        "Ada scored 4 points in round 1.",
        "Ada had scored 4 points.",
        "Ada scored 4 goals.",
        "Ada scored two hundred points.",
        "Ada scored 1.200 points.",
        "Ada and Bo scored 4 points.",
        "Ada's barge scored 4 points.",
        "Ada lost by 4.",
        "Ada won.",
        "Everybody doubled.",
        "Ada passed and a heron came and scored 4 points.",
        "Ada 4, Bo 7.",
        "Cy scored 4 points.",
        "Ada watched Bo. He scored 4 points.",
        "The Heron came and scored 4 points.",
    ],
)
def test_anything_else_is_marked_and_changes_nothing(words):
    assert on_a_pad(words) == ([10, 20], True)


@pytest.mark.parametrize(
    ("words", "healths"),
    [
        ("Player 2 attacks Player 1 and wins by three.", [7, 10, 6, 10]),
        ("Player 2 went back to battle Player 1 and loses 3 health (Total: 7).", [10, 7, 6, 10]),
        ("Player 2 fights Player 1. Player 1 rolled a 1 and Player 2 a 4.", [7, 10, 6, 10]),
        ("Player 2 attacks Player 1, who ends up losing and having only 7 health.", [7, 10, 6, 10]),
        ("Player 2 challenges Player 1 and lost 5 to 2.", [10, 7, 6, 10]),
        ("Player 2 attacks Player 1, dealing 3 damage.", [7, 10, 6, 10]),
        ("Player 4 attacks Player 3, resulting in Player 3 having 0 health.", [10, 10, 0, 10]),
        ("Player 3 gains one health, limping to a healing station.", [10, 10, 7, 10]),
        ("Player 3 runs towards the healing station.", [10, 10, 6, 10]),
        ("Player 2 attacks Player 1. He loses 3 health.", [10, 10, 6, 10]),
        ("Player 2 attacks Player 1 with some trick. Player 1 rolls a 1 and Player 2 a 4.", [10, 10, 6, 10]),
    ],
)
def test_a_fight_is_read_by_its_outcome_and_counted_once(words, healths):
    replay = read(f"{OPENING}Turn 3: {words}\nTurn 4: Player 4 stays.").whole()[1]
    assert track_by_round(replay, "health")[2] == healths


def test_what_the_rules_give_anyway_is_not_given_twice():
    text = f"{OPENING}Turn 3: Player 2 gains a bead.\nTurn 4: Player 3 gained the crystal. Player 1 stays.\n"
    replay = read(f"{text}Turn 5: Player 1 stays.").whole()[1]
    assert track_by_round(replay, "energy")[2] == [0, 3, 0, 0]
    assert track_by_round(replay, "crystals")[3:] == [[1, 0, 1, 0]] * 2


def test_a_slip_in_a_total_is_a_finding_and_a_mark_on_its_line():
    found = read(
        f"{OPENING}Turn 3: Player 2 attacks Player 1.\n"
        "Player 2 rolls 6 against 2, and Player 1 is left with 4 health."
    )
    (finding,) = [each for each in found.replay.findings if each.round == 3]
    assert (finding.row, finding.player) == (4, "Player 1")
    assert "from 10 to 6, but the table had 4" in finding.message
    assert finding.message in found.notices[-1]


@pytest.mark.parametrize(
    ("rules", "text", "track", "expected"),
    [
        (
            "market-day",
            "Round 1: Ada picked apples. Bo picks.\nRound 2: Ada sold and gained 3 gold. Bo picks.",
            "gold",
            [[2, 2], [5, 2]],
        ),
        ("pig", "Round 1: Ada rolled a 4, rolled a 6, then held. Bo rolls a 1.", "points", [[10, 0]]),
        ("chutes-and-ladders", "Turn 1: Ada rolls a 4. Bo threw a two.", "square", [[14, 2]]),
    ],
)
def test_any_game_is_read_by_its_own_words(rules, text, track, expected):
    found = read(text, rules, players=("Ada", "Bo"))
    assert (track_by_round(found.replay, track), found.notices) == (expected, [])


def test_scored_adds_also_where_shorthand_could_read_the_line():
    found = read("players Ada, Bo\nRound 1: Ada scored 5 points.\nRound 2: Ada scored 3 points.", "score-pad")
    assert (type(found), found.replay.final["Ada"]) == (WriteUp, 8)


def test_a_capital_letter_makes_nobody_a_player():
    text = "Round 1: The Ferry passed the Mill. Kit scored 3 points, and I scored 2.\nRound 2: Kit scored 1."
    assert '--players "Kit,Me"' in read(text, "score-pad").refusals[0].message
    assert read(text, "score-pad", players=("Me", "Kit")).replay.final == {"Me": 2, "Kit": 4}
    assert read(f"Players: Kit and me\n{text}", "score-pad").replay.final == {"Kit": 4, "Me": 2}


def test_totals_label_their_players():
    rules = resolve({"id": "mills", "game": "custom", "tracks": [{"name": "points", "start": 4}]}, {})
    text = "Round 1: My cart passes the Oak.\n\nKit: 4 points.\nMe: 4 points.\n\nRound 2:\nKit: 9 points."
    assert read(text, rules).replay.final == {"Kit": 9, "Me": 4}


def test_a_label_beyond_the_seats_is_a_slip():
    found = read(f"{OPENING}Turn 3: Player 5 has 2 health.")
    assert len(found.replay.players) == 4
    assert found.notices[-1].startswith("Line 4, 'Player 5 has 2 health.': Kept as a note.")


def test_a_range_of_rounds_and_a_summary_are_marked():
    found = read(
        "Turn 1: P1 scored 1. P2 scored 1.\nTurns 2-3: P1 scored 2.\nTurn 4+: P2 scored 3. P1 scored 50.",
        "score-pad",
    )
    assert track_by_round(found.replay, "points") == [[1, 1], [1, 1], [3, 1], [3, 4]]
    assert len(found.notices) == 3


def test_pages_of_rules_and_several_sessions():
    text = (
        "How to play\nIf Player 1 rolls a 6 and Player 2 rolls a 1, Player 2 loses 5 health.\n\n"
        "rules crystals-1\nSession 1\nTurn 1: Player 1 stays. Player 2 stays.\n\n"
        "Session 2\nrules crystals-2\nplayers Ada, Bo\nDate: 2026-03-04\n"
        "Round one: Ada moves to B3. Bo attacks Ada and wins by 2. Bo won the game."
    )
    first, second = read_all(text, None)
    assert [each.session.rules["id"] for each in (first, second)] == ["crystals-1", "crystals-2"]
    assert track_by_round(first.replay, "health") == [[10, 10]]
    assert "loses 5 health" in first.replay.notes[1].text
    assert (second.session.details.title, str(second.session.details.date)) == ("Session 2", "2026-03-04")
    assert (track_by_round(second.replay, "health"), second.replay.winners) == ([[8, 10]], ["Bo"])


def test_the_draft_is_shorthand_that_keeps_every_sentence_and_shows_its_marks():
    found = read(f"{OPENING}Turn 3: The cat sat down. Player 2 hits Player 1 for 3.")
    assert "# Check: Player 2 hits Player 1 for 3." in found.shorthand
    assert all(sentence.text in found.shorthand for sentence in found.sentences)
    again = read(found.shorthand, None)
    assert not isinstance(again, WriteUp)
    assert fingerprint("", again.whole()[1].rows) == fingerprint("", found.replay.rows)


def test_the_command_line_stores_only_the_draft(cli, file, tmp_path):
    path, draft = file(f"{OPENING}Turn 3: Player 5 is healing.", "evening.txt"), tmp_path / "draft.txt"
    before = cli("sessions", "--json").json
    assert "which rules" in cli("import", path).err
    printed = cli("import", path, "--rules", "crystals-1")
    assert (printed.status, printed.out.split("\n")[0]) == (2, "rules crystals-1")
    assert "'Player 5 is healing.': Kept as a note." in printed.err
    assert "would overwrite" in cli("import", path, "--game", "Crystals", "--draft", path).err
    assert cli("import", path, "--rules", "crystals-1", "--draft", draft).status == 2
    assert (draft.read_text(encoding="utf-8"), cli("sessions", "--json").json) == (printed.out, before)
    assert cli("import", draft, "--json").json[0]["rounds"] == 2
    assert cli("replay", path, "--rules", "crystals-1", "--json").json["rounds"][1]["round"] == 2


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
            (2, "Bo", "fight", {"target": "Ada", "roll": "5", "target_roll": "3"}),
        ),
        ("Ada runs off to C3", (2, "Ada", "retreat", {"to": "C3"})),
        ("Ada has eight health left", (2, "Ada", "observe", {"health": 8})),
    ]:
        (row,) = read_line(Replay.of_rows(game, rows), spoken)
        assert (row.round, row.player, row.action, row.cells | row.tracks) == expected
        rows.append(row)
    replay = Replay.of_rows(game, rows)
    assert not replay.findings
    with pytest.raises(Refused, match="die can't show '9'"):
        read_line(replay, "Ada rolled a nine and walked to C4")
    for spoken in (
        "Who wants some tea",
        "Cy rolled a four and moved to A3",
        "Ada rolled a 3 and moved to G14",
        "Ada move 4 A3 banana",
    ):
        with pytest.raises(Refused):
            read_line(replay, spoken)


def test_a_dictated_score_is_added_each_time():
    game = game_for(bundled()["score-pad"])
    rows = [Row(player=name, action="seat") for name in ("Ada", "Bo")]
    for spoken in ("Ada scored five points and Bo got seven", "Ada scored 5"):
        rows += read_line(Replay.of_rows(game, rows), spoken)
    assert Replay.of_rows(game, rows).final == {"Ada": 10, "Bo": 7}


WORDS = [
    *re.split(", ", ", ".join([*english.VERBS.values(), *english.WORDS.values()])),
    *["Player 1", "Player 2", "attacks Player 1", "3", "and", ".", "health", "points", "rolls", "to"] * 12,
    *["\nTurn 2:", "\nTurn 3-5:", "moves", "A3", "holds", "-2", "2.5", "99999999999999", "king", "uses"] * 4,
]
SOUP = st.lists(st.sampled_from(WORDS), max_size=60).map(" ".join)
GAMES = ["crystals-1", "pig", "score-pad", "skirmish", "chutes-and-ladders"]


@given(SOUP | st.text(max_size=200), st.sampled_from(GAMES))
def test_any_text_gives_a_draft_that_reads_back(soup, rules):
    try:
        found = read_all(f"Turn 1: Player 1 had some tea. Player 2 had some too. {soup}", rules)
    except Refused as refused:
        assert refused.reasons
    else:
        for each in (each for each in found if isinstance(each, WriteUp)):
            assert read(each.shorthand, None).whole()[1].round_tracks() == each.replay.round_tracks()


@given(SOUP)
def test_any_sentence_is_read_or_refused(soup):
    replay = Replay.of_rows(game_for(bundled()["crystals-1"]), table())
    try:
        rows = read_line(replay, soup.replace("Player 1", "Ada").replace("Player 2", "Bo")[:200])
    except Refused as refused:
        assert refused.reasons
    else:
        assert not Replay.of_rows(replay.game, [*table(), *rows]).refusals
    assert len(replay.steps) == len(table())


def test_a_remark_after_a_name_loses_neither_the_players_nor_the_remark(cli, file):
    notes = file("Players: Ana, Ben, Cy (new), me\n\n- The market felt too small today.\n", "notes.md")
    (session,) = cli("import", notes, "--game", "Lanterns", "--json").json
    assert session["players"] == ["Ana", "Ben", "Cy", "Me"]
    assert "Cy (new)" in cli("replay", session["id"]).out


def test_a_round_with_no_plain_sentence_keeps_its_notes_and_marks_what_everybody_did(cli, file):
    text = "Players: Ana, Ben\n\nRound 1: Ana scored 3 points.\nRound 2: Both fish.\n"
    text += "Round 3: It rained.\nRound 4: Ben scored 1 point.\n"
    done = cli("replay", file(text, "evening.txt"), "--rules", "score-pad")
    lines = done.out.splitlines()
    assert lines[lines.index("    Note: Check: Both fish.") - 1] == "Round 2: A note."
    assert lines[lines.index("    Note: It rained.") - 1] == "Round 3: A note."
