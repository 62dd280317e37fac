"""What users wrote and stored against a release keeps its meaning as Playtrace grows."""

from dataclasses import dataclass, field

from engine.contract.actions import COMMON_ACTIONS, Action
from engine.contract.state import State
from engine.games import GAMES
from engine.replay import replay_of
from engine.rulesets import bundled, changed, resolve, to_toml
from engine.rulesets.toml_text import parse_toml
from logs.formats.exporting import as_csv
from logs.sessions.store import load_session
from schema.ruleset import later_setting
from tests.rules.tiny_game import Climb
from tests.support.sheets import read, said
from tests.support.tabletop import clean, seated

RELEASED = {
    "crystals-1": "b84fd63b0967114a",
    "crystals-2": "723a19e09f4ada5a",
    "crystals-2-passive": "e71316421f9ba31a",
    "chutes-and-ladders": "680ac3f3a29caf09",
    "swords-and-agiels-1": "fe917361ec6f8260",
    "market-day": "d5e87db18311499a",
    "score-pad": "2e92fe5c5966efbc",
}


def test_released_rulesets_keep_their_fingerprints():
    assert {name: bundled()[name].fingerprint() for name in RELEASED} == RELEASED


def test_a_later_setting_counts_only_when_it_is_not_at_its_default(monkeypatch):
    class WindyRules(Climb.model):
        wind: int = later_setting(0, "Wind")

    class Windy(Climb):
        model = WindyRules

    monkeypatch.setitem(GAMES, "climb", Windy)
    before, calm = Climb.model(id="a", game="climb"), WindyRules(id="a", game="climb")
    windy = changed(calm, {"id": "b", "wind": 3})
    assert (calm.fingerprint(), calm.model_dump()) == (before.fingerprint(), before.model_dump())
    assert (windy.fingerprint() != calm.fingerprint(), calm.settings()["wind"]) == (True, 0)
    calm_again = changed(windy, {"id": "c", "wind": 0})
    assert resolve(parse_toml(to_toml(calm_again)), {"b": windy}) == calm_again


def test_an_own_games_names_win_over_those_that_come_later(database, monkeypatch):
    settings = {"tracks": [{"name": "mood"}], "actions": [{"name": "Doze", "gain": {"mood": 2}}]}
    session = load_session(database, seated(database, "score-pad", "Kit seat; 1 Kit doze", **settings))
    sheet = as_csv(session, replay_of(session)).replace(b"Doze,,,", b"Doze,,2,")
    monkeypatch.setitem(COMMON_ACTIONS, "doze", Action("Doze off", in_turn=False, since=2))
    monkeypatch.setitem(COMMON_ACTIONS, "sulk", Action("Sulk", {"mood": "Mood"}, in_turn=False, since=2))
    assert changed(bundled()["score-pad"], settings).actions[0].name == "Doze"
    assert clean(replay_of(session)).tracks() == ((2,),)
    assert read(sheet)[0].replay.rows[-1].tracks == {"mood": 2}
    assert said(read(as_csv(session, replay_of(session)))[0].session) == said(session)


def test_a_game_with_no_copy_of_its_own_shares_no_list_inside_a_dict():
    @dataclass(slots=True, kw_only=True)
    class Bags(State):
        bags: dict = field(default_factory=lambda: {"Ada": [1]})

    (state := Bags()).copy().bags["Ada"].append(2)
    assert state.bags == {"Ada": [1]}
