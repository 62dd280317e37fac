"""A sentence as tags: each word, or phrase, replaced by what it means in one game.

@0 is a seat, and @he a pronoun. #3 is a number, and %3 an ordinal. V:move:past is a verb, and A:0:past one of
the game's own actions. T:0 is a track, P:0 a place, S:0 some station that pays a track, C:0 a card, and R:9 a
round that a sentence names.
"""

import re
from collections.abc import Mapping, Sequence

from logs.formats.text.prose.grammar.english import Phrase, number_in, ordinal_in, phrase_of
from logs.formats.text.prose.grammar.lexicon import Lexicon
from logs.formats.text.prose.grammar.neighbours import in_its_place, tidied, with_unknown_verbs
from schema.limits import MAX_PLAYERS

SLIP = "@?"  # a numbered player who isn't at the table
FIRST_PERSON = {"i": "", "me": "", "i'm": "", "i've": "", "my": "'s"}
_PLAYER = re.compile(r"(?:p|pl|player)([0-9]{1,2})")
_MISHEARD = {"to": 2, "too": 2, "for": 4, "won": 1}
_OBJECTS = ("him", "her", "them", "me", "it", "himself", "herself", "myself")


def numbered_players(words: Sequence[str], at: int) -> tuple[list[int], int]:
    """Of "P2", "player two" and "Players 1, 2 and 4": the numbers, and how many words that took."""
    word, rest = words[at], [*words[at + 1 : at + 14], "", "", ""]
    if match := _PLAYER.fullmatch(word):
        return [int(match[1])], 1
    if rest[0] == "player" and (place := ordinal_in(word)) and number_in(rest[1]) is None:
        return [place], 2
    if word not in ("player", "players", "p"):
        return [], 0
    if not (first := number_in(rest[0])):
        is_misheard = word == "player" and rest[0] in _MISHEARD and rest[1].endswith(("s", "ed"))
        return ([_MISHEARD[rest[0]]], 2) if is_misheard else ([], 0)
    if (
        word == "players"
        and rest[1] in ("-", "to", "through")
        and first < (last := number_in(rest[2]) or 0) <= MAX_PLAYERS
    ):
        return [*range(first, last + 1)], 4
    numbers, taken = [first], 1
    while True:
        joins = 2 if rest[taken : taken + 2] == [",", "and"] else int(rest[taken] in (",", "and", "&", "/"))
        following = rest[taken + joins :]
        is_listed = word == "players" or (
            rest[taken] in ("and", "&") and following[1:2] not in (["health"], ["hp"], ["damage"], ["for"])
        )
        if not (joins and is_listed and len(following) > 3 and (number := number_in(following[0]))):
            return numbers, taken + 1
        numbers.append(number)
        taken += joins + 1


def tags_of(
    text: str, lexicon: Lexicon, names: Mapping[Phrase, str], numbers: Mapping[int, str]
) -> list[str]:
    """`names` and `numbers` give the players' tags."""
    called = {word for phrase in names for word in phrase}
    words = [word if word in called else lexicon.mended(word) for word in phrase_of(text)]
    _join_phrasal_verbs(words, lexicon, called)
    tags: list[str] = []
    at = 0
    while at < len(words):
        players, length = numbered_players(words, at)
        if players and tuple(words[at : at + length]) not in names:
            tags += " and ".join(numbers.get(number, SLIP) for number in players).split()
        elif words[at : at + 2] == ["the", "players"] and numbered_players(words, at + 1)[0]:
            length = 1
        elif words[at] in FIRST_PERSON and (me := names.get(("i",))):
            tags += [me, *FIRST_PERSON[words[at]].split(), *["V:have:present"] * ("'" in words[at])]
            length = 1
        elif place := _spoken_place(words, at, lexicon):
            tags.append(place)
            length = 2
        else:
            tag, length = lexicon.meaning_at(words, at, names)
            tags += in_its_place(tag, words, at, tags)
        at += length
    return lexicon.rewordings.applied_to(with_unknown_verbs(tidied(tags)), len(numbers))


def _join_phrasal_verbs(words: list[str], lexicon: Lexicon, called: set[str]) -> None:
    """ "Knocks her out" becomes "knocks out her"."""
    for at in range(len(words) - 2):
        length = numbered_players(words, at + 1)[1] or int(
            words[at + 1] in called or words[at + 1] in _OBJECTS
        )
        particle = words[at + 1 + length : at + 2 + length]
        if length and particle in (["out"], ["off"], ["up"], ["down"], ["on"]):
            rest = words[at + 2 + length : at + 4 + length]
            is_of_a_place = rest[:1] == ["of"] and rest[1:] != ["the"]
            if lexicon.meanings.get((words[at], *particle), "").startswith("V:") and not is_of_a_place:
                words[at + 1 : at + 2 + length] = [*particle, *words[at + 1 : at + 1 + length]]


def _spoken_place(words: Sequence[str], at: int, lexicon: Lexicon) -> str:
    """Dictation writes "b four". Since "a four" may be a roll, that needs "to" or "on" before it."""
    letter, number = words[at], number_in(words[at + 1]) if at + 1 < len(words) else None
    if len(letter) > 1 or number is None or not letter.isalpha():
        return ""
    if letter == "a" and (
        not at
        or words[at - 1] not in ("to", "on", "onto", "at")
        or any(number_in(word) is not None for word in words[max(0, at - 3) : at - 1])
    ):
        return ""
    tag = lexicon.meanings.get((f"{letter}{number}",), "")
    return tag if tag.startswith("P:") else ""
