"""The exports of BG Stats and BoardGameGeek. The plays are invented."""

import json

import pytest

from engine.rulesets import bundled, changed
from logs.formats.exporting import game_name
from logs.formats.opening import MAX_APP_BYTES
from schema.limits import MAX_FILE_BYTES
from schema.problems import Refused
from tests.support.sheets import fates, read, result

HARBOUR, FLOOD, GOLF = 1, 2, 3
KIT, LOU, MO, ANYBODY = 1, 2, 3, 4


def stats(*plays, names=("Kit", "Lou", "Mo", "Anonymous player"), harbour="Harbour"):
    games = [
        {"id": HARBOUR, "name": harbour, "cooperative": False, "highestWins": True},
        {"id": FLOOD, "name": "Flood", "cooperative": True, "highestWins": True},
        {"id": GOLF, "name": "Golf", "cooperative": 0, "highestWins": 0},
    ]
    return json.dumps(
        {
            "games": games,
            "players": [{"id": number, "name": name} for number, name in enumerate(names, 1)],
            "locations": [{"id": 1, "name": "Club"}],
            "plays": [{"uuid": f"u{number}", **play} for number, play in enumerate(plays)],
        }
    )


def play(*seats, game=HARBOUR, **more):
    return {"gameRefId": game, "playDate": "2026-02-01 19:30:00", "playerScores": seats, **more}


def seat(player, score=None, winner=False, **more):
    return {"playerRefId": player, "score": score, "winner": winner, "seatOrder": 0, **more}


def one(*seats, **more):
    (reading,) = read(stats(play(*seats, **more)), "play.bgsplay")
    return reading


def geek(*plays, total=0):
    return f'<?xml version="1.0"?>\n<plays total="{total}" page="1">\n{"".join(plays)}</plays>\n'


def logged(number, players="", about="", more="", game="Mills"):
    players = "".join(f"<player {each}/>" for each in players.split(";") if each)
    return (
        f'<play id="{number}" date="2026-04-05" {about}><item name="{game}"><subtypes/></item>{more}'
        f"<players>{players}</players></play>\n"
    )


LOU_WON = 'name="Kit" score="12" win="0"; name="Lou" score="15" win="1"'


def test_a_play_keeps_all_that_was_logged():
    reading = one(
        seat(KIT, "20+14-2", True, role="Pilot", seatOrder=2),
        seat(LOU, "31.5", newPlayer=True, seatOrder=1),
        durationMin=45,
        locationRefId=1,
        board="North",
        comments="Close",
        expansionPlays=[{"gameRefId": GOLF}],
    )
    details, replay = reading.session.details, reading.replay
    assert result(reading) == ({"Lou": 31.5, "Kit": 32}, ["Kit"], "won")
    assert (replay.players, [*replay.facts]) == (["Lou", "Kit"], [{"First play": "yes"}, {"Role": "Pilot"}])
    assert (str(details.date), details.minutes, replay.notes[0].text) == ("2026-02-01", 45, "Close")
    assert details.facts == {"Location": "Club", "Board": "North", "Expansions": "Golf"}
    assert (game_name(reading.session, replay), replay.findings) == ("Harbour", [])


@pytest.mark.parametrize(
    ("seats", "about", "winners", "outcome"),
    [
        ([seat(KIT, "5", True), seat(LOU, "9")], {}, ["Kit"], "won"),
        ([seat(KIT, "5", True), seat(LOU, "5", True), seat(MO, "1")], {}, ["Kit", "Lou"], "won"),
        ([seat(KIT, "5"), seat(LOU, "9")], {}, ["Lou"], "won"),
        ([seat(KIT, "5"), seat(LOU, "9")], {"game": GOLF}, ["Kit"], "won"),
        ([seat(KIT, "5"), seat(LOU, "9")], {"manualWinner": True}, [], ""),
        ([seat(KIT, ""), seat(LOU)], {}, [], ""),
        ([seat(KIT, "50")], {}, [], ""),
        ([seat(KIT, "", True), seat(LOU, "", True)], {"game": FLOOD}, ["Kit", "Lou"], "won"),
        ([seat(KIT, "7"), seat(LOU, "3")], {"game": FLOOD}, [], "lost"),
        ([], {}, [], ""),
    ],
)
def test_who_won(seats, about, winners, outcome):
    replay = one(*seats, **about).replay
    assert (replay.winners, replay.state.outcome, replay.state.over) == (winners, outcome, True)


@pytest.mark.parametrize(("score", "number"), [("21-15", 6), ("5+-2+", 3), ("-3", -3), ("1,5", 1.5), (7, 7)])
def test_a_score_may_be_a_sum(score, number):
    assert one(seat(KIT, score)).replay.final == {"Kit": number}


def test_teams_count_only_where_the_play_uses_them():
    seats = seat(KIT, None, True, team="0"), seat(LOU, team="1"), seat(MO, None, True, team="0")
    replay = one(*seats, usesTeams=True).replay
    assert (replay.teams, replay.winners) == (("Team 1", "Team 2", "Team 1"), ["Kit", "Mo"])
    assert one(*seats, usesTeams=False).replay.teams == ("", "", "")


def test_one_anonymous_player_fills_several_seats():
    reading = one(seat(ANYBODY, "1"), seat(ANYBODY, "3", True), seat(ANYBODY, "2", anonymousName="Gran"))
    finals = {"Anonymous player": 1, "Anonymous player (2)": 3, "Gran": 2}
    assert result(reading) == (finals, ["Anonymous player (2)"], "won")


def test_the_turn_order_is_used_only_if_it_is_whole():
    assert one(seat(KIT, seatOrder=2), seat(LOU)).replay.players == ["Kit", "Lou"]
    assert one(seat(KIT, startPosition="2"), seat(LOU, startPosition="1")).replay.players == ["Lou", "Kit"]


def test_an_ignored_play_is_archived():
    reading = one(seat(KIT), ignored=True)
    assert (reading.session.details.archived, "archived: 1" in reading.notices[0]) == (True, True)


def test_what_is_no_score_or_date_is_kept_and_named():
    reading = one(seat(KIT, "lots", True), seat(LOU, 4), playDate="last spring", durationMin="?")
    assert result(reading) == ({"Kit": None, "Lou": 4}, ["Kit"], "won")
    assert (reading.replay.facts[0], reading.replay.notes[0].text) == ({"Score": "lots"}, "Date: last spring")
    assert reading.notices == [
        "Kept as details, since they are not numbers: 'lots' in Harbour.",
        "Kept as notes, since they are unclear as dates: 'last spring' in Harbour.",
    ]


@pytest.mark.parametrize("wrong", [None, True, -1, 1e300, "x", [1], {"a": 1}, "\ud83d"])
def test_a_field_of_the_wrong_type_costs_no_other(wrong):
    of_a_play = ("uuid", "playDate", "durationMin", "comments", "locationRefId", "rounds", "expansionPlays")
    of_a_seat = ("score", "role", "seatOrder", "team")
    lou = seat(LOU) | dict.fromkeys(of_a_seat, wrong)
    replay = one(seat(KIT, "5", True), lou, **dict.fromkeys(of_a_play, wrong)).replay
    assert (replay.players, replay.winners, replay.final["Kit"]) == (["Kit", "Lou"], ["Kit"], 5)


@pytest.mark.parametrize("name", ["1", "Kit; Lou", "=Kit", "Table", "-", "🎲", "玩家", "K" * 300, "pig"])
def test_any_name_will_do_for_a_player_or_a_game(name):
    (reading,) = read(stats(play(seat(1, "5", True), seat(2, "1")), names=(name, "Lou"), harbour=name))
    replay = reading.replay
    assert (replay.winners, replay.facts[0].get("Name", replay.players[0])) == (replay.players[:1], name)
    assert game_name(reading.session, replay) == name


def test_a_very_long_comment_is_kept_whole():
    comments = "0123456789" * 2500
    assert "".join(note.text for note in one(seat(KIT), comments=comments).replay.notes) == comments


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (stats(), "The export holds no plays"),
        (stats(play(), play()).replace('{"uuid": "u1"', '7, {"uuid": "u1"'), "Play 2 is not as BG Stats"),
        (stats(play(playerScores="Kit")), "Play 1 is not as BG Stats"),
        (stats(play(seat(KIT)))[:-9], "not valid JSON at line 1"),
        (stats(play(*[seat(KIT)] * 101)), r"Play 1 \(Harbour, 2026-02-01\): This game has 101 players"),
        (geek(), "The export holds no plays"),
        (geek(logged(1), logged(2, LOU_WON))[:-40], "Play 2, at line 4, is cut off"),
        ('<?xml version="1.0"?><items/>', "none of BoardGameGeek's plays"),
    ],
    ids=range(8),
)
def test_a_bad_export_is_refused(text, reason):
    with pytest.raises(Refused, match=reason):
        read(text, "export")


def test_an_export_may_be_larger_than_a_sheet_but_has_its_limits():
    export = stats(play(seat(KIT, "5", True)))
    assert read(export + " " * MAX_FILE_BYTES)[0].replay.winners == ["Kit"]
    with pytest.raises(Refused, match="larger than 60 MB"):
        read(export + " " * MAX_APP_BYTES)
    with pytest.raises(Refused, match="20,000 games at most"):
        read(geek(logged(1, about='quantity="20001"')))


def test_a_game_is_picked_or_named():
    both = stats(play(seat(KIT)), play(seat(LOU), game=FLOOD))
    assert [reading.replay.players for reading in read(both, game="flood")] == [["Lou"]]
    with pytest.raises(Refused, match=r"no game called 'Flod'\. Did you mean 'Flood'"):
        read(both, game="Flod")
    (reading,) = read(geek(logged(1, LOU_WON)), game="Mills 2")
    assert game_name(reading.session, reading.replay) == "Mills 2"


def test_a_flag_or_the_rules_say_which_score_wins():
    export = stats(play(seat(KIT, "5"), seat(LOU, "9")))
    rules = changed(bundled()["score-pad"], {"tracks": [{"name": "strokes"}], "high_is_good": False})
    for (reading,) in (read(export, lowest_wins=True), read(export, rules=rules)):
        assert (result(reading), reading.replay.findings) == (({"Kit": 5, "Lou": 9}, ["Kit"], "won"), [])
    assert reading.session.rules["tracks"][0]["name"] == "strokes"


def test_a_geek_play_keeps_all_that_was_logged():
    players = 'username="kit9" name="" startposition="2" score="3" color="red"; name="Lou" startposition="1"'
    comments = "<comments>R&D &amp; more&nbsp;fun\x0b&#33;</comments>"
    (reading,) = read(geek(logged(1, f'{players} win="1" new="1"', 'length="30" location="Club"', comments)))
    details, replay = reading.session.details, reading.replay
    assert result(reading) == ({"Lou": None, "kit9": 3}, ["Lou"], "won")
    assert (replay.players, [*replay.facts]) == (["Lou", "kit9"], [{"First play": "yes"}, {"Colour": "red"}])
    assert (details.minutes, details.facts) == (30, {"Location": "Club"})
    assert replay.notes[0].text == "R&D & more\xa0fun !"


def test_pasted_pages_may_overlap_and_missing_ones_are_pointed_out():
    pages = geek(logged(1, LOU_WON), logged(2), total=5) + geek(logged(2), '<play id="3" date="0000-00-00"/>')
    readings = read(f"This XML file does not appear to have any style information.\n{pages}", "plays.txt")
    assert [reading.replay.winners for reading in readings] == [["Lou"], [], []]
    assert readings[0].notices == [
        "The file has 3 of 5 plays. Import the other pages too, or paste them into it."
    ]


def test_a_quantity_is_that_many_games_and_an_incomplete_play_is_unfinished():
    unfinished = logged(2, LOU_WON.replace('win="1"', 'win="0"'), 'incomplete="1"')
    readings = read(geek(logged(1, LOU_WON, 'quantity="2"'), unfinished))
    assert [(r.replay.winners, r.replay.state.over) for r in readings] == [(["Lou"], True)] * 2 + [
        ([], False)
    ]
    assert "read as that many equal games: Mills on 2026-04-05" in readings[0].notices[0]


def test_a_games_winners_show_that_its_lowest_score_wins():
    low, unticked = 'name="Kit" score="2" win="1"; name="Lou" score="8"', LOU_WON.replace('win="1"', "")
    readings = read(geek(logged(1, low), logged(2, unticked), logged(3, unticked, game="Harbour")))
    assert [(r.replay.winners, r.replay.findings) for r in readings] == [(["Kit"], [])] * 2 + [(["Lou"], [])]


def test_next_months_export_adds_only_the_new_plays(database, file):
    equal = play(seat(KIT, "5", True))
    assert fates(database, file(stats(equal, equal)), file(geek(logged(1)), "a.xml")) == ["new"] * 3
    later = file(stats(equal, equal, equal, names=["Kitty"]), "b.json"), file(geek(logged(2), logged(1)))
    assert fates(database, *later) == ["updated", "updated", "new", "new", "same"]  # Kit is Kitty now
