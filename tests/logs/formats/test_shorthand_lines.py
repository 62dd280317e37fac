"""One line of shorthand, against a table."""

from collections import defaultdict
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.bots.playing import play
from engine.replay import Replay
from engine.replay.step import Logged
from engine.rulesets import bundled, changed, game_for, resolve, settings_as_text, to_toml
from engine.rulesets.toml_text import parse_toml
from logs.formats.lines import completions, read_line
from logs.formats.shorthand.cheat_sheet import cheat_sheet, renamed
from logs.formats.shorthand.scribe import Scribe
from schema.problems import Refused
from tests.engine.language.run.test_belongings import THINGS
from tests.support.own_games import MECHANISMS, own

SET_UP = "players Ada A1, Bo A12; crystals A3 C5 D9 F4"
FIGHT = f"{SET_UP}; Ada 6 A7; Bo 5 A7"


def table(rules, text):
    replay = Replay(game_for(bundled()[rules] if isinstance(rules, str) else rules))
    for row in read_line(replay, text):
        replay.add(Logged(row))
    return replay


def said(replay, text):
    return "; ".join(
        " ".join(
            map(
                str,
                [
                    row.round,
                    row.player,
                    row.action,
                    *(f"{k}={v}" for k, v in (row.cells | row.tracks).items()),
                ],
            )
        )
        for row in read_line(replay, text)
    )


@pytest.mark.parametrize(
    ("rules", "before", "lines", "meaning"),
    [
        (
            "crystals-2",
            SET_UP,
            "Ada 4 A3|4a3|ad m 4 a3|Four a three.|Ada rolled a 4 and moved to A3",
            "1 Ada move roll=4 to=A3",
        ),
        ("crystals-2", SET_UP, "s|Ada stays|ADA WAITED|“Ada” stay", "1 Ada stay"),
        ("crystals-2", SET_UP, "Bo 6 ?|Bo 6|bo six unseen", "1 Bo move roll=6"),
        ("crystals-2", SET_UP, "1 $|1$|one dollar|1 energy tile", "1 Ada move roll=1 to=$"),
        ("crystals-2", SET_UP, "b k|Ada bought a king|buy card=K", "1 Ada buy card=K"),
        ("crystals-2", SET_UP, "h|heal", "1 Ada heal"),
        ("crystals-2", SET_UP, "Bo health 8|Bo hp is eight|Bo has 8 health", "None Bo observe health=8"),
        ("crystals-2", SET_UP, "Bo wins|winner Bo", "None Bo end"),
        ("crystals-2", SET_UP, "# dragging|#Dragging.", "None None note value=dragging"),
        (
            "crystals-2",
            FIGHT,
            "5-3|5 3|5–3|five to three|Bo fights Ada 5-3|f 5 - 3",
            "1 Bo fight target=Ada roll=5 target_roll=3",
        ),
        (
            "crystals-2",
            FIGHT,
            "A 5-3|Bo fights Ada A 5-3|fight ace 5-3",
            "1 Bo fight target=Ada card=A roll=5 target_roll=3",
        ),
        ("crystals-2", FIGHT, "- A 5-3", "1 Bo fight target=Ada target_card=A roll=5 target_roll=3"),
        (
            "crystals-2",
            FIGHT,
            "Bo fights Ada, loser Ada, damage 2",
            "1 Bo fight target=Ada loser=Ada damage=2",
        ),
        ("crystals-2", f"{FIGHT}; 5-3", "c7|C seven|Ada retreats C7|r c7", "1 Ada retreat to=C7"),
        ("score-pad", "players Ada Bo", "Ada 12|12|Ada points twelve|Ada 12 points", "1 Ada score points=12"),
        ("score-pad", "players Ada Bo; +1; +1", "Ada +5|Ada+5|plus five", "2 Ada add value=5"),
        ("score-pad", "players Ada Bo; +1; +1", "Ada 21|twenty one", "2 Ada score points=21"),
        ("score-pad", "players Ada Bo; 1", "Mary Ann joins", "1 Mary Ann join"),
        ("score-pad", "players Mary Ann, Åsa, 李明", "mary ann 3|Mary 3|m 3", "1 Mary Ann score points=3"),
        ("score-pad", "players Mary Ann, Åsa, 李明", "李明 3|李 3", "1 李明 score points=3"),
        ("crystals-2", "players Stay, Bo", "Stay stay|stay", "1 Stay stay"),
        ("pig", "players 2", "P2 roll 3|Player two rolled three|p 2 3", "1 P2 roll roll=3"),
        ("swords-and-agiels-1", "players Ada, Bo", "6|Ada throws 6|Ada rolled a six", "1 Ada throw roll=6"),
        ("skirmish", "players Ada, Bo", "B2|m b2|Ada moves to B2", "1 Ada move target=B2"),
        ("skirmish", "players Ada, Bo", "Ada shoots Bo 2", "1 Ada shoot target=Bo roll=2"),
        (
            "village-work",
            "players Ada, Bo",
            "market wood|Ada sends a worker to Mar w",
            "1 Ada send a worker target=Market choice=wood",
        ),
    ],
)
def test_these_lines_mean_the_same(rules, before, lines, meaning):
    replay = table(rules, before)
    steps = [*replay.steps]
    assert {line: said(replay, line) for line in lines.split("|")} == dict.fromkeys(lines.split("|"), meaning)
    assert replay.steps == steps


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("b 5", ["Ada buys a card: 5", "Bo rolls 5"]),
        ("Ada e 1", ["moves to E1", "could mean"]),
        ("Ada c 1", ["moves to C1", "could mean"]),
        ("Ada b 2", ["moves to B2", "Ada buys a card: 2"]),
        ("Ada 9 A3", ["'9'", "1 to 6", "or ? if nobody saw it."]),
        ("Ada 4 Z99", ["'Z99'", "A1 to F12", "or ? if nobody saw it."]),
        ("Adda 4 A3", ["'Adda'", "'Ada'"]),
        ("Ada 4 A3 banana", ["'banana'", "#"]),
        ("Ada health -2", ["'-2'"]),
        ("5-3", ["Move or Stay"]),
        ('"Ada 4', ["never closed"]),
    ],
)
def test_a_refusal_names_the_word_and_the_fix(line, words):
    with pytest.raises(Refused) as refused:
        read_line(table("crystals-2", SET_UP), line)
    assert [word for word in words if word not in str(refused.value)] == []


@pytest.mark.parametrize("line", ["Ada 1 F9", "Ada plays Q", "Ada fights Bo 5-3", "Ada buys K", "Ada 3+5 A9"])
def test_a_line_that_breaks_a_rule_is_a_finding(line):
    replay = table("crystals-2", f"{SET_UP}; {line}")
    assert (len(replay.findings), replay.refusals) == (1, [])


def test_a_refusal_names_each_action_that_is_due_once():
    with pytest.raises(Refused, match=r"Next is: Draw\. "):
        table("swords-and-agiels-1", "players Ada, Bo; 6; 3; 2; 4; 6")


def test_the_key_shows_a_plain_fight_that_is_no_tie():
    (fight,) = (line for line, _ in cheat_sheet(game_for(bundled()["crystals-2"])) if "fights" in line)
    attack, defence = fight.split()[-1].split("-")
    assert attack != defence


def test_completions_follow_the_table():
    replay = table("crystals-2", SET_UP)
    assert completions(replay, "")[:2] == ["Ada", "stay"]
    assert completions(replay, "Ada 4 b") == ["B1", "B2", "B3", "B4"]
    assert completions(replay, "s; ")[0] == "Bo"
    assert completions(replay, "# dr") == ["dragging"]
    assert completions(table("high-water", "players Ada"), "Ada fill b") == ["bags"]


def test_listed_synonyms_are_read_and_change_no_fingerprint():
    pig = bundled()["pig"]
    worded = changed(pig, {"id": "worded", "synonyms": {"Hold": ["bank", "cash in"], "pot": "kitty"}})
    assert (
        said(table(worded, "players Ada Bo; 4"), "cashes in; Ada kitty 0")
        == "1 Ada hold; 1 Ada observe pot=0"
    )
    assert worded.fingerprint() == pig.fingerprint()
    assert "synonyms" not in pig.model_dump()
    assert resolve(parse_toml(to_toml(worded)), {}).synonyms == worded.synonyms
    assert "kitty" in settings_as_text(worded)


@pytest.mark.parametrize("rules", bundled())
def test_the_key_has_each_action(rules):
    game = game_for(bundled()[rules])
    key = " ".join(f"{line} {meaning}" for line, meaning in cheat_sheet(game)).lower()
    names = [
        name
        for name, action in game.notation.actions.items()
        if not action.by_program and game.referee.keeps_turns
    ]
    assert "ada" in key
    assert [name for name in names if name.lower() not in key] == []


def test_a_turn_of_crystals_takes_about_six_keystrokes():
    """With each line as short as still reads the same. `strokes` also counts the Enter after each."""
    game, strokes, typed = game_for(bundled()["crystals-2"]), [], []
    for seed in range(3):
        play(game, 4, seed, rows := [])
        rows = [renamed(row, [seat.player for seat in rows[:4]]) for row in rows]
        replay, keys = Replay.of_rows(game, (row for row in rows if not row.round)), defaultdict(list)
        for row in (row for row in rows if row.round):
            cells = {cell: text for cell, text in row.cells.items() if cell not in ("loser", "damage")}
            line = next(line for line in _short_lines(row) if _reads_as(replay, line, row, cells))
            replay.add(Logged(row))
            keys[replay.steps[-1].turn].append(line)
        typed += [len("".join(lines)) for lines in keys.values()]
        strokes += [len("".join(lines)) + len(lines) for lines in keys.values()]
    assert mean(typed) < 6.5
    assert mean(strokes) < 8.5


def _short_lines(row):
    cells, words = row.cells, [*row.cells.values()]
    if row.action == "fight":
        cards = [cells.get("card", "-" * ("target_card" in cells)), cells.get("target_card")]
        words = [*cards, "-".join(filter(None, map(cells.get, ("roll", "target_roll"))))]
    plain = " ".join(filter(None, words))
    cut, named = f"{row.action[0]} {plain}".strip(), f"{row.action} {plain}"
    return [plain.replace(" ", ""), plain, cut, f"{row.player[0]} {cut}", named, f"{row.player} {named}"]


def _reads_as(replay, line, row, cells):
    try:
        found = read_line(replay, line)
    except Refused:
        return False
    return [(r.round, r.player, r.action, r.cells) for r in found] == [
        (row.round, row.player, row.action, cells)
    ]


WORDS = [
    *[
        "Ada",
        "Bo",
        "a",
        "b",
        "4",
        "5-3",
        "3+5",
        "+5",
        "-",
        "?",
        "$",
        "A3",
        "K",
        ";",
        "#",
        "=",
        '"',
        "“",
        ",",
        ":",
    ],
    *[
        "fights",
        "stays",
        "play",
        "round",
        "players",
        "health",
        "points",
        "roll",
        "to=",
        "note=",
        "round=",
        "end",
    ],
    *[
        "joins",
        "action=seat",
        "Penny",
        "first hands",
        "crystals",
        "twenty",
        "plus",
        "²",
        "٣",
        "1e999",
        "9" * 30,
    ],
]
TABLES = [("crystals-2", SET_UP), ("crystals-2", FIGHT), *((name, "players Ada Bo") for name in bundled())]


@settings(max_examples=150, deadline=None)
@given(
    st.sampled_from(TABLES),
    st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=7),
    st.integers(0, 9),
)
def test_any_line_is_rows_that_apply_or_a_refusal(start, words, seed):
    replay, rng = table(*start), Random(seed)
    line = "".join(word + rng.choice([" ", " ", ""]) for word in words)
    assert len(completions(replay, line)) <= 12
    try:
        rows = [*Scribe(replay, is_live=True).take(line)]
    except Refused as refused:
        assert str(refused)
        return
    for row in rows:
        replay.add(Logged(row))
    assert replay.refusals == []


def test_the_table_says_yes_or_no_in_a_bare_word_and_anything_else_by_name():
    court = table(MECHANISMS["court-whispers"], "players Ada Bo Cy; Ada plays guard Bo Baron no")
    assert court.rows[-1].cells == {"card": "Guard", "choice": "Bo;Baron", "table_says": "no"}
    bonus = {"name": "bonus", "when": "turn_end", "only_if": "gold > 3", "do": "points += 1"}
    rules = own(actions=[{"name": "build", "do": "gold += roll(6)"}], triggers=[bonus]).rules
    played = table(rules, "players Ada Bo; Ada b; Ada bonus table_says=5; Bo b 2")
    assert (played.tracks(), played.findings) == (((1, 5), (0, 2)), [])


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("Bo draws Priest", "1 Bo take a card drawn=Priest"),
        ("Bo plays Priest", "1 Bo play card=Priest"),
        ("Bo Guard Baron no", "1 Bo play card=Guard choice=Baron table_says=no"),
        # With Ada shielded only Cy can be accused, so the board doesn't ask whom.
        ("Bo Guard Cy Baron no", "1 Bo play card=Guard choice=Cy;Baron table_says=no"),
        ("Bo plays Baron Ada", "1 Bo play card=Baron choice=Ada"),
    ],
)
def test_a_cards_name_is_read_as_it_was_meant(line, meaning):
    assert said(table(MECHANISMS["court-whispers"], "players Ada Bo Cy; Ada plays Maid"), line) == meaning


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Bo Maid", 'could mean "Bo plays Maid" or "Bo: Take a card, draws Maid"'),
        ("Bo plays Guard Ada Baron", "no 'Ada' to choose"),
    ],
)
def test_a_card_is_never_guessed_to_be_a_draw_or_a_choice(line, words):
    with pytest.raises(Refused, match=words):
        read_line(table(MECHANISMS["court-whispers"], "players Ada Bo Cy; Ada plays Maid"), line)


@pytest.mark.parametrize("line", ["Ada gold +2", "Ada +2 gold", "Ada gets 2 gold"])
def test_a_gain_is_added_to_the_track(line):
    assert said(table(own().rules, "players Ada Bo; Ada gold 3"), line).endswith("Ada observe gold=5")


@pytest.mark.parametrize("line", ["Ada go 2 wood", "Ada wood -1", "Ada -1 wood"])
def test_what_may_be_an_amount_is_never_taken_for_a_total(line):
    rules = own(tracks=[{"name": "points"}, {"name": "wood", "by_hand": True}]).rules
    played = table(rules, "players Ada Bo; Ada wood 8")
    with pytest.raises(Refused):
        read_line(played, line)
    for clear, total in (("Ada has wood -1", -1), ("Ada loses 1 wood", 7), ("Ada go wood 2", 2)):
        assert said(played, clear).endswith(f"wood={total}")


BEASTS = own(
    piles=[{"name": "field", "per": "player"}],
    actions=[{"name": "pray", "do": "points += sum(c.hide for c in hand if c.hide > 1)"}],
    cards=[
        {"name": "Wolf", "hide": 2, "copies": 8, "played_to": "field"},
        {"name": "Spark", "hide": 1, "copies": 8, "target": "others[0].field", "do": "points += target.hide"},
    ],
    triggers=[
        {"when": "setup", "do": "for p in players: draw(deck, p.hand)"},
        {"name": "upkeep", "when": "turn_start", "do": "draw()"},
    ],
).rules


@pytest.mark.parametrize(
    ("before", "line", "meaning"),
    [
        ("", "Ada draws Wolf", "1 Ada upkeep drawn=Wolf"),
        ("Ada plays Wolf", "Bo Spark Wolf", "1 Bo play card=Spark target=Wolf"),
        ("Ada plays Wolf", "Bo pray Spark Wolf", "1 Bo pray table_says=Spark;Wolf"),
    ],
)
def test_cards_are_a_hand_only_after_the_action_that_asks_for_it(before, line, meaning):
    assert said(table(BEASTS, f"players Ada Bo; {before}"), line) == meaning


AUCTION = own(
    tracks=[{"name": "points"}, {"name": "gold", "start": 3}],
    cards=[{"name": "Silk", "worth": 4, "copies": 4}, {"name": "Tea", "worth": 1, "copies": 4}],
    end_after_round=2,
    triggers=[
        {"when": "setup", "do": "for p in players: draw(deck, p.hand)"},
        {
            "name": "auction",
            "when": "round_end",
            "together": True,
            "do": "for p in players: p.gold -= choose(range(p.gold + 1), by=p)\ndraw(deck, discard)",
        },
        {
            "name": "tally",
            "when": "game_end",
            "do": "for p in players: p.points += sum(c.worth for c in p.hand)",
        },
    ],
).rules
A_ROUND = "Ada go; Bo go; auction"


@pytest.mark.parametrize(
    ("before", "bids", "gold"),
    [("", "Ada 1 Bo 2", (2, 1)), (f"{A_ROUND} 3 0;", "0 2", (0, 1)), (f"{A_ROUND} 3 0;", "Bo 2", (0, 1))],
)
def test_sealed_bids_may_have_their_names_and_one_that_was_forced(before, bids, gold):
    played = table(AUCTION, f"players Ada Bo; {before} {A_ROUND} {bids}")
    assert (tuple(each[1] for each in played.tracks()), played.findings) == (gold, [])


def test_bids_that_do_not_fit_are_never_taken_for_a_drawn_card():
    with pytest.raises(Refused):
        table(AUCTION, f"players Ada Bo; {A_ROUND} Bo 2 Ada 1")
    assert "9 could not be chosen" in table(AUCTION, f"players Ada Bo; {A_ROUND} 9 1").findings[0].message


def test_the_final_count_takes_bare_cards():
    played = table(AUCTION, f"players Ada Bo; {A_ROUND} 0 0; {A_ROUND} 0 0; tally Tea Silk")
    assert (played.final, played.findings) == ({"Ada": 1, "Bo": 4}, [])
    with pytest.raises(Refused, match="'Bo' doesn't fit"):
        table(AUCTION, f"players Ada Bo; {A_ROUND} 0 0; {A_ROUND} 0 0; tally Bo Silk Ada Tea")


def test_a_second_copys_number_begins_no_note():
    bite = {"name": "bite", "target": "field + others[0].field", "do": "target.damage += 1"}
    played = table(own(**THINGS, actions=[bite]).rules, "players Ada Bo; Ada bite wolf #2 # Wolf #3 next")
    assert played.notes[0].text == "Wolf #3 next"
    assert played.steps[-1].text == "Ada: bite Wolf #2. Bo's Wolf: damage 1 → 2."


@pytest.mark.parametrize("line", ["Ada accuse Bo Mole yes Clerk", "Ada accuse Mole yes Clerk"])
def test_a_target_that_leaves_no_choice_may_be_named_before_the_answers(line):
    do = "if choose(['Mole', 'Clerk']) in target.hand: draw()"
    settings = {
        "actions": [{"name": "accuse", "target": "others", "do": do}],
        "cards": [{"name": "Mole", "copies": 3}, {"name": "Clerk", "copies": 3}],
        "triggers": [{"when": "setup", "do": "for p in players: draw(deck, p.hand)"}],
    }
    cells = table(own(**settings).rules, f"players Ada Bo; {line}").rows[-1].cells
    assert (cells["choice"], cells["table_says"], cells["drawn"]) == ("Mole", "yes", "Clerk")
