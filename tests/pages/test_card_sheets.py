"""A sheet of cards is dropped on Rules or on Files, week after week."""

import pytest

from logs.design.ruleset_texts import save_with_its_text
from logs.formats.ruleset_files import find_written_rules
from logs.sessions.catalog import StoredCatalog
from tests.support.pages import labelled, page, press, run, words

FIRST = "Name,Qty,Cost,Luck,Text\nMint,3,2,1,Gain a coin.\nHut,2,1,1,Does nothing.\nWell,1,1,1,Draw.\n"
SECOND = "Name,Qty,Cost,Text\nMint,3,5,Gain a coin.\nWell,1,1,Draw.\nForge,1,4,Build.\n"
RULES = """game = "custom"
cards_from = "cards.csv"
cards = [{ name = "Mint", do = "points += card.cost" }, { name = "Token", copies = 4 }]
"""


def drop(app, text, name="cards.csv"):
    app.file_uploader[0].upload(name, text.encode())
    return run(app)


def cards_in(database, name):
    return {card.pop("name"): card for card in StoredCatalog(database)[name].settings()["cards"]}


@pytest.fixture
def town(database, file):
    file(FIRST, "cards.csv")
    save_with_its_text(database, *find_written_rules(str(file(RULES, "town-1.toml")), {}))


def test_a_list_alone_makes_a_game_and_next_weeks_says_what_changed(database):
    app = drop(page("rules", rules="score-pad", view="new"), FIRST)
    assert ("6 cards of 3 kinds" in words(app), "Does nothing." in words(app)) == (True, True)
    labelled(app.text_input, "The game's name").set_value("Moon Base")
    press(run(app), "Save this version")
    assert cards_in(database, "moon-base-1")["Mint"] == {
        "text": "Gain a coin.",
        "cost": 2,
        "copies": 3,
        "luck": 1,
    }
    press(drop(page("rules", rules="moon-base-1", view="new"), SECOND), "Save this version")
    second = StoredCatalog(database)["moon-base-2"]
    assert (second.based_on, second.why) == (
        "moon-base-1",
        "From cards.csv. Changed Mint (cost 2 → 5, luck 1 → none) and Well (luck 1 → none). "
        "Added Forge. Took out Hut.",
    )


@pytest.mark.parametrize("mode", ["Forms", "Text"])
def test_the_next_sheet_replaces_only_what_the_last_one_gave(database, town, mode):
    app = page("rules", rules="town-1", view="new")
    labelled(app.radio, "Edit as").set_value(mode)
    press(drop(run(app), SECOND), "Save this version")
    cards = cards_in(database, "town-2")
    assert ([*cards], cards["Token"]) == (["Mint", "Well", "Forge", "Token"], {"copies": 4})
    assert cards["Mint"] == {"text": "Gain a coin.", "do": "points += card.cost", "cost": 5, "copies": 3}


def test_a_card_that_was_left_out_for_a_week_comes_back_with_its_rule(database, town):
    app = drop(page("rules", rules="town-1", view="new"), FIRST.replace("Mint,3", "Mint,0"))
    labelled(app.checkbox, "Take out what is not in the sheet: Token").check()
    press(run(app), "Save this version")
    assert [*cards_in(database, "town-2")] == ["Hut", "Well"]
    press(drop(page("rules", rules="town-2", view="new"), FIRST), "Save this version")
    assert cards_in(database, "town-3")["Mint"]["do"] == "points += card.cost"


def test_the_piles_that_a_sheet_names_are_declared(database):
    app = drop(page("rules", rules="score-pad", view="new"), "Card,Pile\nMint,Market\nHut,Deck\n")
    press(app, "Save this version")
    assert cards_in(database, "my-game-1") == {
        "Mint": {"copies": {"market": 1}},
        "Hut": {"copies": {"deck": 1}},
    }


def test_a_rulesets_file_asks_for_its_sheet(database):
    app = drop(page("rules", rules="pig", view="file"), RULES, "town.toml")
    app.file_uploader[1].upload("cards.csv", FIRST.encode())
    run(app)
    assert [*cards_in(database, "town")] == ["Mint", "Hut", "Well", "Token"]


@pytest.mark.parametrize(
    "text",
    [
        FIRST,
        "Card,Qty,Points\nRose,3,2\nMax,1,5\nJack,2,1\n",
        "My deck,,\n,,\nName,Type,Victory Points\nMint,Action,1\nHut,Land,2\n",
        "Name,Cost,Action\nMint,1,Draw\nHut,2,Pass\n",
        "Card,Round,Effect\nMint,1,Draw two.\nHut,2,Pass.\n",
        "#,Card,Count,Score\n1,Mint,4,2\n2,Hut,2,3\n",
        "Card Name,Attack,Health\nWolf,2,2\nBear,3,5\n",
    ],
)
def test_files_sends_a_list_of_cards_to_rules(text):
    app = press(drop(page("files"), text), "Make a new game of these cards")
    assert dict(app.query_params) == {"rules": "score-pad", "view": "new"}
    assert app.session_state["held-cards[score-pad]"][0].data == text.encode()


@pytest.mark.parametrize(
    "text",
    [
        "Round,Kit,Lou\n1,3,4\n2,5,9\n",
        "Name,Cards,Score\nKit,3,40\nLou,5,31\n",
        "Date,Player,Card,Points\n2026-03-01,Kit,Mint,4\n2026-03-01,Lou,Hut,2\n",
        "round,player,action,card,value\n,,rules,,crystals-1\n,Kit,seat\n,Lou,seat\n",
    ],
)
def test_files_keeps_score_sheets_and_logs(text):
    assert "list of cards, and not" not in words(drop(page("files"), text))
