"""The rows that change the rules in mid-game, and those that only give them a new word."""

from collections.abc import Callable
from functools import partial

from engine.contract.actions import NEW_ACTION, NEW_TRACK, SWITCH
from engine.contract.cells import Cells
from engine.contract.game import AnyGame
from engine.contract.referee import Deed
from engine.contract.state import NOBODY
from engine.replay.step import RULE_CHANGE
from engine.replay.transcript import Transcript
from engine.rulesets import game_for, name_of
from engine.rulesets.differences import describe_change
from engine.rulesets.mid_game import grown, is_a_whole_ruleset, switched, trouble_with_cards
from engine.words import fold, quote, shorten
from schema.problems import Refused
from schema.ruleset import Ruleset

_LONGEST_CHANGE = 300  # characters that tell it


def taking_over(replay: Transcript, rules: Ruleset) -> AnyGame:
    """Return the game of these rules, and refuse them if they can't carry the session on."""
    game = game_for(rules)
    if game.key != replay.game.key:
        raise Refused(f"These are rules for {game.title}. Give rules for {replay.game.title}.")
    game.adopt(replay.state.copy())
    return game


def _read_switch(replay: Transcript, cells: Cells) -> Deed:
    text, words = cells.text("value"), " ".join(cells.row.note.split())
    game, sentence = None, "A rule changes here."
    try:
        if text:
            game = taking_over(replay, switched(replay.game.rules, text))
            if is_a_whole_ruleset(text):
                sentence = f"From here the rules are {name_of(game.rules)}."
            sentence += shorten(f" {describe_change(replay.game.rules, game.rules)}.", _LONGEST_CHANGE)
        elif not words:
            raise Refused("The row doesn't say what changes. Write that as its note.")
    except Refused as refused:
        cells.refuse("value", refused.reasons)

    def apply() -> None:
        replay.state.told.say(f"{sentence} “{words}”" if words else sentence, RULE_CHANGE, NOBODY)
        if game:
            # A finding and no refusal, since the rest of the log was played under the new rules.
            if trouble := trouble_with_cards(replay.game.rules, game.rules):
                replay.state.told.flag(trouble)
            replay.change_rules(game)

    return Deed(apply)


def _read_new_word(kind: str, replay: Transcript, cells: Cells) -> Deed:
    game, name = replay.game, " ".join((cells.text("value") or "").split())
    taken = [*replay.actions, *(track.key for track in (*game.tracks, *game.table_tracks))]
    cells.require("value", f"the {kind}'s name")
    try:
        if fold(name) in map(fold, taken):
            raise Refused(f"The game has {quote(name)} already. Choose another name.")
        game = taking_over(replay, grown(game.rules, kind, name))
    except Refused as refused:
        cells.refuse("value", refused.reasons)

    def apply() -> None:
        replay.state.told.say(f"The game gets the {kind} {quote(name)}.")
        replay.change_rules(game)

    return Deed(apply)


RULE_READERS: dict[str, Callable[[Transcript, Cells], Deed]] = {
    SWITCH: _read_switch,
    NEW_ACTION: partial(_read_new_word, "action"),
    NEW_TRACK: partial(_read_new_word, "track"),
}
