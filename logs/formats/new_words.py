"""Finds the action or track that a typed line needs, in a game whose ruleset may grow as it is played."""

from contextlib import suppress
from typing import NamedTuple

from engine.contract.actions import NEW_ACTION, NEW_TRACK
from engine.replay import Replay
from engine.words import is_close, listing, quote, singular, to_number
from logs.formats.lines import read_line
from logs.formats.shorthand.scribe import Scribe
from logs.formats.shorthand.spelling import in_full
from logs.formats.shorthand.tokens import as_value, entry_of, split_line
from logs.formats.shorthand.vocabulary import (
    COMMON_WORDS,
    IRREGULAR_VERBS,
    players_called,
    verb_forms,
    vocabulary_of,
)
from schema.problems import Refused

_KINDS = {NEW_ACTION: "action", NEW_TRACK: "track"}
_SAID_OF_A_PLAYER = ("joins", "leaves", "wins")
# Before a number, as in `Bo gets 3 wood`, these tell of a track and are no action.
_VERBS_OF_CHANGE = {
    form
    for verb in ("get", "gain", "earn", "receive", "lose", "spend", "pay")
    for form in (verb, *verb_forms(verb))
}


class Growth(NamedTuple):
    label: str  # of the button that accepts it
    line: str  # which adds the words, and then says what was typed if that can be read
    unread: str  # what was typed, if it still needs mending


def growth_for(replay: Replay, line: str) -> Growth | None:
    """Return what a line such as `Bo builds` or `Bo gold 3` needs added, unless it is a slip."""
    try:
        entries, _ = split_line(line)
        words = dict.fromkeys(word for entry in entries for word in _new_words(replay, entry))
        adding = "; ".join(f"{row} value={as_value(name)}" for row, name in words)
        if not [*(scribe := Scribe(replay, is_live=True)).take(adding)]:
            return None
    except Refused:
        return None
    label = f"Add {listing(f'the {_KINDS[row]} {quote(name)}' for row, name in words)}"
    with suppress(Refused):
        read_line(replay, whole := f"{adding}; {line}")
        return Growth(label, whole, "")
    with suppress(Refused):  # a sentence can't follow shorthand in one line, but its rows can
        said = [in_full(row, scribe.replay.game) for row in read_line(scribe.replay, line)]
        return Growth(label, "; ".join([adding, *said]), "")
    return Growth(label, adding, line)


def _new_words(replay: Replay, entry: str) -> list[tuple[str, str]]:
    """Return the row and the name for each unknown word after a player's name.

    Words that each have a number are tracks. Otherwise the first is an action.
    """
    game, tokens = replay.game, entry_of(entry).tokens
    whole_names = [who for who in players_called(tuple(replay.players)).at(tokens, 0) if not who.guesses]
    if not whole_names:
        return []
    said = [token for token in tokens[whole_names[-1].end :] if token.key not in COMMON_WORDS["observe"]]
    if len(said) > 2 and said[0].key in _VERBS_OF_CHANGE and to_number(said[1].key) is not None:
        said = said[1:]
    words = [token.text for token in said if to_number(token.key) is None]
    known = [*game.notation.actions, *vocabulary_of(game).track, *replay.players]
    known += [other for others in game.notation.synonyms.values() for other in others]
    known += [form for action in game.notation.actions for form in verb_forms(action)]
    if len(said) == 2 * len(words):
        return [(NEW_TRACK, word) for word in words if _is_new(word, known)]
    if words and words[0] == said[0].text and _is_new(words[0], [*known, *_SAID_OF_A_PLAYER]):
        return [(NEW_ACTION, _plain_verb(words[0].lower()))]
    return []


def _is_new(word: str, known: list[str]) -> bool:
    return len(word) > 1 and word[0].isalpha() and not any(is_close(word, other) for other in known)


def _plain_verb(word: str) -> str:
    """Return `build` for `builds` or `built`. Any other form stays, since `traded` might be of `trad`."""
    return next((verb for verb in IRREGULAR_VERBS if word in verb_forms(verb)), singular(word))
