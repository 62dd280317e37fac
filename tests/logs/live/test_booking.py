"""A turn that was entered without the server goes to whoever took it, or is held."""

import random

import pytest

from engine.bots.playing import play, usual_players
from engine.replay import Replay
from engine.rulesets import bundled, game_for
from logs.formats.shorthand.cheat_sheet import less_outcome
from logs.live import LiveSession, start_session
from logs.live.held import held_in
from logs.live.parcels import Parcel, preview, take
from pages.web.table_view import table_view
from pages.web.views import replay_view
from pages.web.vocabulary import vocabulary_view
from schema.problems import Refused
from schema.session import Details
from tests.logs.live.test_catching_up import deliver, held, run, turns
from tests.support.tabletop import TABLE, enter_elsewhere, seated, track

DEAL = (
    "1 deal drawn='"
    + "|".join(
        f"{suit} {rank}"
        for suit, rank in [
            *[("Red", 1), ("Blue", 1), ("Green", 1), ("Green", 2), ("Green", 3)],
            *[("Red", 5), ("Blue", 5), ("Gold", 1), ("Gold", 2), ("Gold", 3)],
        ]
    )
    + "'"
)
TRICKS = ["Red 1", "Red 5", "Blue 5", "Blue 1"]


def table(database, rules="crystals-1", script=TABLE, **settings):
    return LiveSession(database, seated(database, rules, script, **settings))


def blind(live, *said):
    return deliver(live, run(*said, seen=live.current(force=True).seq))


def mend(live, line):
    now = live.current(force=True)
    return take(
        live, Parcel(entry={}, seen=now.seq, line=line, mends=held_in(now.replay)[0].key, anyway=True)
    )


def players(snapshot, action):
    return [row.player for row in snapshot.replay.rows if row.action == action]


@pytest.mark.parametrize("deal", ["", DEAL])
@pytest.mark.parametrize("form", ["tap lay target='{}'", "lay {}"])
def test_the_winner_of_a_trick_leads(database, deal, form):
    live = table(database, "five-tricks", f"Kit seat; Lou seat; {deal}")
    stored = blind(live, *map(form.format, TRICKS))
    assert (players(stored, "lay"), track(stored.replay, "points")) == (["Kit", "Lou", "Lou", "Kit"], [0, 2])
    assert (held(stored), stored.replay.findings) == ([], [])


def test_after_an_unseen_card_nobody_knows_who_leads_and_one_name_settles_the_rest(database):
    live = table(database, "five-tricks", "Kit seat; Lou seat")
    stored = blind(live, "lay Red 1", "lay ?", "lay Blue 5", "# close", "lay Blue 1")
    assert held(stored) == ["lay Blue 5", "lay Blue 1"]
    assert "may be Kit's or Lou's" in held_in(stored.replay)[0].reason
    with pytest.raises(Refused, match="Say whose"):
        mend(live, "lay Blue 5")
    stored = mend(live, '"Lou" lay Blue 5')
    assert (players(stored, "lay"), held(stored)) == (["Kit", "Lou", "Lou", "Kit"], [])
    undone = take(live, Parcel(entry={"kind": "undo"}, seen=stored.seq))
    assert held(undone) == ["lay Blue 5", "lay Blue 1"]


def test_mending_stops_at_the_next_entry_that_has_a_fault_of_its_own(database):
    blind(live := table(database), "2 Z99", "stay", "Ada stays", "1 Z98", "stay")
    stored = mend(live, "2 A3")
    assert held(stored) == ["1 Z98", "stay"]
    assert "Z98" in held_in(stored.replay)[0].reason
    steps = mend(live, "1 F2").replay.steps[6:]
    assert [(step.round, step.seat) for step in steps] == [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0)]


def test_held_entries_are_dropped_together(database):
    stored = blind(live := table(database), "2 Z99", "stay", "stay")
    keys = [item.key for item in held_in(stored.replay)]
    assert held(take(live, Parcel(entry={}, seen=stored.seq, dismisses=keys))) == []


def test_a_retreat_is_no_turn(database):
    live = table(database, script=f"{TABLE}; 1 Ada move to=F1")
    stored = blind(live, "tap fight target=Bo roll=6 target_roll=1", "Bo retreats E1", "tap stay", "tap stay")
    assert turns(stored)[1:] == [
        (1, "Ada", "fight"),
        (1, "Bo", "retreat"),
        (1, "Bo", "stay"),
        (2, "Ada", "stay"),
    ]


@pytest.mark.parametrize("cut", [1, 2, 3])
@pytest.mark.parametrize("said", ["tap stay", "stay", "tap Ada stay"])
def test_turns_after_a_lone_round_line_are_in_that_round(database, cut, said):
    live, parcels = table(database), run("stay", "round 5", said)
    deliver(live, parcels[:cut])
    assert turns(deliver(live, parcels[cut:] or parcels)) == [(1, "Ada", "stay"), (5, "Ada", "stay")]


@pytest.mark.parametrize(
    ("rich", "said", "buyers", "unsettled"),
    [
        ("Ada", "tap buy", ["Ada"], 0),
        ("Bo", "buy", ["Bo"], 0),
        ("Ada Bo", "tap buy", [], 2),
        ("Ada Bo", "buy", [], 2),
        ("Ada Bo", "tap Ada buy", ["Ada"], 0),
    ],
)
def test_the_player_who_just_moved_can_buy(database, rich, said, buyers, unsettled):
    beads = "; ".join(f"{name} adjust energy=9" for name in rich.split())
    stored = blind(table(database, script=f"{TABLE}; {beads}"), "tap move roll=1 to=A2", said, "tap stay")
    assert (players(stored, "buy"), len(held(stored))) == (buyers, unsettled)
    assert players(stored, "stay") == ([] if unsettled else ["Bo"])


def test_a_move_that_only_another_player_could_make_is_held(database):
    stored = blind(table(database), "tap move roll=1 to=F2", "health 6")
    assert "may be Ada's or Bo's" in held_in(stored.replay)[0].reason
    assert (len(held(stored)), stored.replay.rows[-1].action) == (2, "note")


def test_a_number_that_names_nobody_is_held(database):
    assert held(blind(table(database), "stay", "health 6")) == ["health 6"]


def test_a_turn_is_held_if_another_device_has_changed_whose_it_would_be(database):
    live = table(database, script=f"{TABLE}; 1 Ada stay")
    enter_elsewhere(database, live.id, "undo")
    stored = deliver(live, run("tap stay", "tap stay", seen=7))
    assert (turns(stored), len(held(stored))) == ([], 2)


@pytest.mark.parametrize("rules", [name for name, own in bundled().items() if game_for(own).bots])
def test_a_game_by_bots_with_no_names_comes_back_as_it_was_played(database, rules):
    """As the blind pad sends it: cut into deliveries at random, of which some are sent twice."""
    game, rows, rng = game_for(bundled()[rules]), [], random.Random(rules)
    play(game, usual_players(game), 11, rows)
    seats, rows = (
        [row for row in rows if row.action == "seat"],
        [row for row in rows if row.action != "seat"][:60],
    )
    live = LiveSession(database, start_session(database, game.rules, seats, Details()))
    asked = {
        offer["id"] for offer in vocabulary_view(live.current().replay)["offers"] if offer["is_open_to_two"]
    }

    def tapped(row):
        return less_outcome(game, row).model_dump(
            exclude={"round"} if row.action in asked else {"round", "player"}
        )

    parcels = [
        Parcel(entry={"id": f"run-{n}", "row": tapped(row)}, seen=len(seats)) for n, row in enumerate(rows)
    ]
    sent = 0
    while sent < len(parcels):
        stored = deliver(live, parcels[max(0, sent - rng.randrange(3)) : (sent := sent + rng.randint(1, 25))])
    truth = Replay.of_rows(game, [*seats, *rows])
    assert held(stored) == []
    assert [step.sentence for step in stored.replay.steps] == [step.sentence for step in truth.steps]


def test_typing_a_line_tells_nothing_of_the_hand(database):
    other = DEAL.replace("Red 1", "Red 4").replace("Green 3", "Gold 5")
    one, two = (
        table(database, "five-tricks", f"Kit seat; Lou seat; {deal}").current() for deal in (DEAL, other)
    )
    for line in ("", "lay ", "lay r", "lay g", "Kit lay Green", "zzz", "4"):
        assert preview(one, line) == preview(two, line), line
    assert "Red 1" in preview(one, "lay Red 1").steps[0][0]


@pytest.mark.parametrize(
    ("rules", "line", "is_covered"),
    [
        ("five-tricks", "dael Red 1", True),
        ("five-tricks", "deal Gren 1", True),
        ("five-tricks", "zzz 4", False),
        ("crystals-1", "Ada buys 4 zz=1", True),
        ("crystals-1", "Ada bys king", True),
        ("crystals-1", "Ada 2 Z99", False),
    ],
)
def test_a_held_line_is_covered_if_it_may_name_a_card(database, rules, line, is_covered):
    stored = blind(table(database, rules, "Ada seat; Bo seat"), line)
    assert table_view(stored)["held"][0]["is_secret"] == is_covered
    assert (line in str(replay_view(stored.session, stored.replay, show=""))) != is_covered
