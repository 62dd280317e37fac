"""What "A rule changes here" offers, and the row that an answer to it makes."""

from pydantic import BaseModel, FiniteFloat, ValidationError

from engine.replay import Replay
from engine.replay.rule_changes import taking_over
from engine.rulesets import look_up, name_of, to_toml
from engine.rulesets.mid_game import check_its_cards, dials_of, switched, turning
from logs.db.database import Database
from logs.design.games import games_in
from logs.live.snapshot import Snapshot
from pages.web.views import View
from schema.problems import Refused
from schema.ruleset import Ruleset


class Wanted(BaseModel):
    """A dial with its new value, or else a version."""

    dial: str = ""
    value: bool | int | FiniteFloat | str = ""
    version: str = ""


def changes_view(database: Database, snapshot: Snapshot) -> View:
    replay = snapshot.replay
    game = games_in(database).of_session(snapshot.session)
    versions = reversed([*game.versions.values()]) if game else ()
    return {
        "dials": [dial._asdict() for dial in dials_of(replay.game.rules)],
        "versions": [(rules.id, name_of(rules)) for rules in versions if _can_follow(replay, rules)],
    }


def _check(replay: Replay, rules: Ruleset) -> None:
    taking_over(replay, rules)
    check_its_cards(replay.game.rules, rules)


def _can_follow(replay: Replay, rules: Ruleset) -> bool:
    if rules.version_key() == replay.game.rules.version_key():
        return False
    try:
        _check(replay, rules)
    except Refused:
        return False
    return True


def switch_view(database: Database, snapshot: Snapshot, wanted: str) -> View:
    """Return the value of the `switch` row that makes a change, or why there is none."""
    rules = snapshot.replay.game.rules
    try:
        change = Wanted.model_validate_json(wanted)
        if change.version:
            text = to_toml(look_up(change.version, games_in(database).catalog)).rstrip()
        else:
            text = turning(rules, change.dial, change.value)
        _check(snapshot.replay, switched(rules, text))
    except ValidationError:
        return {"refusal": "That is no value for a dial. Write a number or a word."}
    except Refused as refused:
        return {"refusal": refused.reasons}
    return {"value": text}
