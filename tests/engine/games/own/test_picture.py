"""What the pages are given to draw of an own game."""

import pytest

from engine.contract.picture import Face, Mark, SpaceTrack
from engine.contract.state import NOBODY
from engine.rulesets import game_for
from tests.support.own_games import ADDED, own, told

CARDS = [
    {"name": "Wolf", "copies": {"den": 3}, "cost": {"gold": 1}, "power": 2, "text": "Bites."},
    {"name": "Mill", "copies": {"den": 1}, "price": 3, "wet": True},
    {"name": "Owl", "copies": {"den": 1}, "cost": 0, "gain": {"points": 2}},
]
GRID = {"grid": [2, 2]}


def scene_after(do, script="1 Ada go", **settings):
    return told(own(do, **settings), script).steps[-1].scene


def with_tracks(*tracks):
    return [{"name": "points"}, {"name": "gold"}, *tracks]


def test_a_face_has_the_cost_apart_from_the_other_fields():
    assert own(cards=CARDS, piles=["den"]).picture.board().faces == (
        Face("Wolf", "1 gold", "", (("power", "2"),), "Bites."),
        Face("Mill", "3", "", (("wet", "yes"),)),
        Face("Owl", "0", "2 points"),
    )


def test_copies_lie_together_only_while_their_tracks_are_alike():
    tracks = with_tracks({"name": "wounds", "per": "card"}, {"name": "tired", "per": "card", "chart": False})
    do = "den[0].wounds = 2; den[1].tired = 1"
    (den,) = scene_after(do, cards=CARDS, piles=["den"], tracks=tracks).piles
    assert den.cards == (("Wolf", 1), ("Wolf", 2), ("Mill", 1), ("Owl", 1))
    assert den.tracks == (("wounds 2",), (), (), ())


def test_an_open_pile_is_in_order_and_a_hidden_one_tells_only_its_size():
    do = "put_on_top('Wolf', den, den); put_on_top('Owl', den, den); put_under('Mill', den, den)"
    (den,) = scene_after(do, cards=CARDS, piles=["den"]).piles
    assert den.cards == (("Owl", 1), ("Wolf", 1), ("Wolf", 2), ("Mill", 1))
    assert (den.on_top, den.beneath, den.hidden) == (2, 1, 0)
    (den,) = scene_after(do, cards=CARDS, piles=[{"name": "den", "seen_by": "nobody"}]).piles
    assert (den.cards, den.on_top, den.beneath, den.hidden) == ((), 0, 0, 5)


def test_a_pile_lies_on_its_space_and_a_working_pile_is_left_out():
    piles = [{"name": "den", "chart": False}, {"name": "camp", "per": "space"}]
    (camp,) = scene_after("move('Owl', den, space('B1').camp)", cards=CARDS, piles=piles, board=GRID).piles
    assert (camp.label, camp.seat, camp.place, camp.cards) == ("camp", NOBODY, "B1", (("Owl", 1),))


def test_marks_name_their_track_and_their_owner():
    tracks = with_tracks(
        {"name": "scratch", "per": "space", "chart": False},
        {"name": "land", "per": "space", "values": ["wheat", "lake"]},
        {"name": "armies", "per": "player and space"},
    )
    do = "s = space('A2'); s.scratch = 1; s.land = 'lake'; s.armies[others[0]] = 3; s.armies = roll(6)"
    played = told(own(do, tracks=tracks, board=GRID), "1 Ada go")
    assert played.game.picture.board().tracks == (
        SpaceTrack("land", "", ("wheat", "lake")),
        SpaceTrack("armies", is_per_player=True),
    )
    assert dict(played.steps[-1].scene.marks)["A2"] == (
        Mark(0, NOBODY, "lake"),
        Mark(1, 0, "?"),
        Mark(1, 1, "3"),
    )


def test_every_second_row_of_hexes_is_shifted():
    board = own(board={"hexes": [3, 1], "grows": True}).picture.board()
    assert [(place.id, place.x, place.y) for place in board.places] == [
        ("A1", 0, 0),
        ("B1", 0.5, 1),
        ("C1", 0, 2),
    ]
    assert (board.hexes, board.grows) == (True, True)


def test_named_values_are_told_with_their_holders():
    tracks = with_tracks(
        {"name": "mood", "values": ["bold", "shy"]},
        {"name": "weather", "per": "table", "values": ["sun", "rain"], "start": "sun"},
    )
    assert scene_after("mood = 'shy'", tracks=tracks).words == (
        (NOBODY, "weather", "sun"),
        (0, "mood", "shy"),
    )


@pytest.mark.parametrize(
    ("track", "do", "seats"),
    [
        ({"name": "out", "chart": False}, "out = 1", (0,)),
        ({"name": "standing", "values": ["safe", "out"]}, "others[0].standing = 'out'", (1,)),
        ({"name": "standing", "values": ["safe", "out"]}, "standing = 'safe'", ()),
        ({"name": "out"}, "out = roll(2)", ()),
    ],
)
def test_a_player_may_be_out_for_a_while(track, do, seats):
    assert scene_after(do, tracks=with_tracks(track)).sitting_out == seats


def test_the_phase_is_that_of_the_next_action():
    played = told(own("gold += 1", phases=[{"name": "dig", "actions": 2}, "sell"]), "1 Ada go; 1 Ada go")
    assert played.game.picture.board().phases == ("dig", "sell")
    assert [step.scene.phase for step in played.steps] == ["", "", "dig", "sell"]


def test_added_cards_join_the_faces_of_the_game_that_they_are_added_to():
    rules = ADDED["crystals-everything"]
    names = {face.name for face in game_for(rules).picture.board().faces}
    assert {"Ace", *(card.name for card in rules.add_cards)} <= names
