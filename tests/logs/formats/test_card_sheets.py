"""Cards from a spreadsheet, as designers keep them."""

import json
import tomllib

import pytest

from engine.rulesets import bundled, game_for, resolve, thaw
from logs.formats.cards.sheet import open_tables, read_cards, surely_lists_cards
from logs.formats.ruleset_files import find_written_rules
from logs.sessions.catalog import StoredCatalog
from schema.problems import Refused
from tests.logs.formats.test_score_sheets import CASES as SCORE_SHEETS
from tests.support.own_games import told
from tests.support.workbooks import WRITERS, Formula, Tab, as_xlsx

PLAIN = "Name,Qty,Price,Text\nMint,3,2,Gain a coin.\nCafé,1,4,\n"
MINT = {"name": "Mint", "price": 2, "text": "Gain a coin.", "copies": 3}
CAFE = {"name": "Café", "price": 4, "copies": 1}


def sheet(content, name="cards.csv"):
    return read_cards(open_tables(content.encode() if isinstance(content, str) else content, name), name)


@pytest.fixture
def written(file):
    def load(toml="", cards=PLAIN, catalog=None, head='game = "custom"\ncards_from = "cards.csv"\n'):
        file(cards, "cards.csv")
        return find_written_rules(str(file(head + toml, "town.toml")), catalog or bundled())

    return load


def cards_of(rules):
    return {card.pop("name"): card for card in rules.settings()["cards"]}


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace(",", ";").encode("cp1252"),
        PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "Harbour Town,,,\nVersion,3,,\n,,,\n" + PLAIN,
        "Title,Harbour Town\n" + PLAIN,
        PLAIN + ",,,\nTotal,4,6,\n",
        PLAIN + ",4,,\n\nPrices are still guesses.\n",
        "NAME,COPIES,price,effect\nMint,3x,2.0,Gain a coin.\n\nCafé,1,+4,-\n",
        "Card Name,# of copies,Price,Card Text\nMint,3,2,Gain a coin.\nCafé,,4\nTotal cards,4\n",
        "Qty,Price,Building,Ability\n3,2,Mint,Gain a coin.\n1,4,Café,\n",
        ",Title,Count,Price,Description\n,Banks\n,Mint,3,2,Gain a coin.\n,\n,Inns\n,Café,1,4\n",
        PLAIN.replace("Café", "Name,Qty,Price,Text\nCafé"),
    ],
)
def test_the_same_cards_however_the_sheet_is_kept(content):
    assert sheet(content).rows == [MINT, CAFE]


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value"),
    [
        ("Victory Points", "3", "victory_points", 3),
        ("Cost (gold)", "2", "cost_gold", 2),
        ("#", "17", "number", 17),
        ("Fame", "2", "fame", 2),
        ("Grain", "1", "grain", 1),
        ("Type", "Spell", "type", "Spell"),
        ("Class", "Mage", "class_", "Mage"),
        ("2P", "1", "_2p", 1),
        ("Stärke", "1.5", "stärke", 1.5),
        ("⚔", "4", "column_2", 4),
        ("Power", "X-2", "power", "X-2"),
        ("Faces", "1 2 3", "faces", "1 2 3"),
        ("Unique", "FALSE", "unique", False),
        ("Cost", "3", "cost", 3),
        ("Cost", "2G", "cost", "2G"),
        ("Target", "Any enemy", "target", "Any enemy"),
        ("Gain", "2", "gain", 2),
        ("When", "At dawn", "when", "At dawn"),
        ("Title", "the Bold", "title", "the Bold"),
    ],
)
def test_any_other_column_is_a_field(written, heading, cell, field, value):
    found = written(cards=f"Name,{heading}\nMint,{cell}\n")
    assert (found.rules.cards[0].fields, found.rules.cards[0].is_playable) == ({field: value}, False)
    assert not [warning for warning in found.warnings() if warning.startswith("The card")]


def test_a_rule_reads_a_cost_that_is_text_and_a_target_that_is_no_rule(written):
    rule = """actions = [{ name = "look", do = "say([c.cost for c in deck], [c.target for c in deck])" }]"""
    rules = written(rule, "Name,Cost,Target\nZap,X-2,Enemy\nHut,3,Self\n").rules
    sentence = told(game_for(rules), "1 Ada look").steps[-1].text
    assert [word for word in ("X-2", "3", "Enemy", "Self") if word not in sentence] == []


def test_beside_a_rule_the_columns_are_keys(written):
    text = 'Name,Cost,Target,Free,Do\nZap,points: 1,others,yes,"x = 2\ntarget.points -= x"\nHut,3,,,\n'
    assert cards_of(written(cards=text).rules) == {
        "Zap": {"cost": {"points": 1}, "free": True, "target": "others", "do": "x = 2\ntarget.points -= x"},
        "Hut": {"cost": 3},
    }


def test_a_sheet_can_keep_a_card_in_play(written):
    text = "Name,While in,When,Then,On any turn,Played to\nFarm,town,turn_start,points += 1,x,town\nHut\n"
    found = written('piles = [{ name = "town", per = "player" }]', text)
    farm = found.rules.script().card_keys["Farm"]
    assert (farm.while_in, farm.then, farm.on_any_turn, farm.played_to) == (
        "town",
        "points += 1",
        True,
        "town",
    )
    assert (found.warnings(), [card.name for card in found.rules.cards]) == ([], ["Farm", "Hut"])


def test_what_was_assumed_is_told():
    text = "Name,Qty,Cost,#\nTotal War,,X,1\nMint,0,2,1\nTotal,1,2,\n"
    assert [row["name"] for row in sheet(text).rows] == ["Total War", "Mint"]
    notices = " ".join(sheet(text).notices)
    for words in ("'Total' (row 4)", "taken as 1, for Total War", "Total War (X)", "no copies: Mint"):
        assert words in notices


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,Qty\nMint,1\nHut,1\nmint,2\n", r"cards.csv, row 4: .* row 2 are both called 'mint'"),
        ("Name,Qty\nMint,lots\n", "row 2, cell 'Qty': 'lots' is no number of copies"),
        ("Name,Qty\nMint,-1\n", "row 2: Copies"),
        ("Name,Text,Qty\nMint,Draw, then pass,2\n", "row 2: The row has 4 cells"),
        ("Mint,1\nHut,2\n", "No cards were found"),
        ("Name,Qty\n", "No cards were found"),
        ("", "No cards were found"),
    ],
)
def test_refusals_name_the_row(text, words):
    with pytest.raises(Refused, match=words):
        sheet(text)


@pytest.mark.parametrize("kind", WRITERS)
def test_a_workbook_gives_the_cards_of_all_its_lists_and_of_no_other_tab(kind):
    book = WRITERS[kind](
        Tab("Read me", [["Prices are guesses."]]),
        Tab(
            "Banks",
            [["Banks"], ["Name", "Qty", "Price", "Text"], ["Mint", 3, 2, "Gain a coin."]],
            [(0, 0, 0, 3)],
        ),
        Tab("Inns", [["Name", "Qty", "Price"], ["Café", 1, 4.0], ["Total", Formula("SUM(B2:B2)")]]),
        Tab("Summary", [["Type", "Count"], ["Bank", 3], ["Inn", 1]]),
        Tab("Changes", [["Date", "Card", "Description"], ["May", "Mint", "Cheaper"]]),
        Tab("Old", [["Name", "Qty"], ["Mint", 9]], is_hidden=True),
    )
    read = sheet(book, f"cards.{kind}")
    assert (read.rows, "not of 'Read me', 'Summary', 'Changes'" in " ".join(read.notices)) == (
        [MINT, CAFE],
        True,
    )


def test_a_card_on_two_tabs_is_refused_until_one_is_chosen():
    book = as_xlsx(
        *(Tab(title, [["Name", "Cost"], ["Mint", cost]]) for title, cost in (("v1", 1), ("v2", 2)))
    )
    with pytest.raises(Refused, match=r"tab 'v2', row 2: .* row 2 of the tab 'v1'"):
        sheet(book, "cards.xlsx")
    assert read_cards(open_tables(book, "a.xlsx"), "a.xlsx", ["v2"]).rows == [{"name": "Mint", "cost": 2}]


def test_no_score_sheet_passes_for_a_list_of_cards():
    games = {name: case for name, case in SCORE_SHEETS.items() if "games" in case and name.endswith(".csv")}
    assert len(games) > 50
    assert [
        name for name, case in games.items() if surely_lists_cards(*open_tables(case["text"].encode(), name))
    ] == []


def test_the_ruleset_adds_its_keys_to_the_rows(written):
    found = written(
        """piles = [{ name = "market" }]
        cards = [
          { name = "Token" }, { name = "mint", do = "points += card.price" }, { name = "Hut", do = "pass" },
          { name = "Frge", price = 1 },
        ]""",
        "Name,Qty,Price,Pile\nMint,3,2,Market\nHut,0,1,Market\nForge,2,5,\n",
    )
    assert [*cards_of(found.rules).items()] == [
        ("Mint", {"do": "points += card.price", "copies": {"market": 3}, "price": 2}),
        ("Forge", {"copies": 2, "price": 5}),
        ("Token", {}),
        ("Frge", {"price": 1}),
    ]
    assert (
        "'Frge' is not in the sheet, so it is a card of its own. Did you mean 'Forge'?"
        in found.warnings()[-1]
    )


def test_a_variant_with_a_new_sheet_keeps_the_rules_of_its_base(written):
    base = written('cards = [{ name = "Mint", do = "points += 1" }]').rules
    head = 'based_on = "town"\ncards_from = "cards.csv"\nremove_cards = ["Hut"]\n"cards.Mint.price" = 7\n'
    variant = written(cards="Name,Qty,Price\nMint,1,5\nHut,1,1\n", catalog={"town": base}, head=head).rules
    assert cards_of(variant) == {"Mint": {"text": "Gain a coin.", "do": "points += 1", "price": 7}}


@pytest.mark.parametrize(
    "name", ["../cards.csv", "sub/cards.csv", "sub\\cards.csv", "C:cards.csv", "town.toml", "", "a\0.csv", 3]
)
def test_only_a_spreadsheets_bare_name_is_taken(written, name):
    with pytest.raises(Refused, match="not the bare name of a spreadsheet"):
        written(head=f'game = "custom"\ncards_from = {json.dumps(name)}\n')


def test_a_missing_sheet_and_a_link_out_of_the_folder_are_refused(file, tmp_path):
    (folder := tmp_path / "theirs").mkdir()
    rules = str(file('game = "custom"\ncards_from = "cards.csv"', "theirs/town.toml"))
    with pytest.raises(Refused, match=r"no file 'cards\.csv' beside"):
        find_written_rules(rules, {})
    (folder / "cards.csv").symlink_to(file(PLAIN, "private.csv"))
    with pytest.raises(Refused, match=r"no file 'cards\.csv' beside"):
        find_written_rules(rules, {})


def test_no_session_or_export_can_name_a_sheet(cli, file, tmp_path, monkeypatch):
    monkeypatch.chdir(file(PLAIN, "cards.csv").parent)
    named = {"id": "theirs", "game": "custom", "cards_from": "cards.csv"}
    with pytest.raises(Refused, match="never a session, an export or a backup"):
        thaw(named)
    assert cli("export", "session-1", "-o", tmp_path / "out.json").status == 0
    export = json.loads((tmp_path / "out.json").read_text("utf-8"))
    export["session"]["rules"] = named
    refused = cli("import", file(json.dumps(export), "theirs.json"))
    assert (refused.status, "never a session" in refused.err) == (2, True)
    assert "never a session" in cli("simulate", "pig", "--set", "cards_from=cards.csv").err


def test_a_saved_version_holds_its_cards_and_its_comments(cli, file, database):
    cards = file(PLAIN, "cards.csv")
    text = (
        'game = "custom"\ncards_from = "cards.csv"\n\n'
        '[[cards]]\nname = "Café"\ndo = "points += 2"  # cosy\n\n'
        '[[cards]]\nname = "Mint"\ndo = "points += 1"  # dull\n'
    )
    assert cli("rules", file(text, "town.toml"), "--save").status == 0
    cards.unlink()
    printed, saved = cli("rules", "town").out, StoredCatalog(database)["town"]
    assert ("cards_from" in printed, "# cosy" in printed, "# dull" in printed) == (False, True, True)
    assert (resolve(tomllib.loads(printed), {}), saved.cards[0].fields) == (saved, {"price": 2})
