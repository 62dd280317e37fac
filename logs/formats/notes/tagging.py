"""A sentence as tags: each word or phrase with its kind, such as a player, an action or a number."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.contract.game import AnyGame
from engine.words import to_number
from logs.formats.notes import english
from logs.formats.shorthand.tokens import NUMBER_WORDS
from logs.formats.shorthand.vocabulary import COORDINATE, noun_forms, verb_forms, vocabulary_of

WRITER = "Me"  # the player whom a text calls "I"
_WORD = re.compile(
    r"(?<!\w)[-+]?[0-9]++(?:[.,:/-][0-9]++)*+(?!\w)|\w++(?:['-]\w++)*+|\.{2,}|[^\s\"“”*_.!]", re.IGNORECASE
)
_LOOKALIKES = str.maketrans("’‘−–", "''--")
_THOUSANDS = re.compile(r"[-+]?[0-9]{1,3}(,[0-9]{3})+")
_PLAIN_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]{1,2})?")  # 1.200 and 2,5 depend on who wrote them
_SMALL = rf"(?:[0-9]{{1,2}}|{'|'.join(word for word, number in NUMBER_WORDS.items() if 0 < number < 13)})\b"
LABEL = re.compile(rf"\b(?:players? ?|p(?=[0-9]))({_SMALL}|(?<= )(?-i:[A-H])\b)", re.IGNORECASE)
_LABELS = re.compile(rf"\bplayers? {_SMALL}(?:(?:, ?{_SMALL}){{0,12}},? (?:and|&) {_SMALL})", re.IGNORECASE)
_OF_MANY = re.compile(r"\b(?:for|from|on|of|in|at|with) (?:each|all|both)\b")  # these are no fillers
_NOUNS = ("track", "place", "named")
_BEFORE_A_NOUN = ("an", "the", "ordinal", "number", "signed", "more")

Phrases = dict[tuple[str, ...], list["Tag"]]


class Tag(NamedTuple):
    kind: str
    value: str = ""  # the game's name for it, or a number in digits
    text: str = ""  # as it was written, in lower case


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.translate(_LOOKALIKES))


def with_labels_spelt_out(text: str) -> str:
    """Spell labels out: `P2` becomes `Player 2`, and `Players 1 and four` `Player 1 and Player 4`."""

    def each(found: re.Match[str]) -> str:
        return " and ".join(f"Player {number}" for number in re.findall(rf"(?i)\b{_SMALL}", found[0]))

    def one(found: re.Match[str]) -> str:
        return f"Player {NUMBER_WORDS.get(found[1].lower(), found[1])}"

    return LABEL.sub(one, _LABELS.sub(each, text))


def _enter(phrases: Phrases, spellings: Iterable[str], tag: Tag) -> None:
    for spelling in spellings:
        if words := tuple(words_in(spelling.lower().replace("_", " "))):
            phrases.setdefault(words, []).append(tag)


@lru_cache(maxsize=16)
def _phrases_of(game: AnyGame) -> Phrases:
    """Return the meanings of each known phrase. Where one has several, the game's come first."""
    phrases: Phrases = {}
    words = vocabulary_of(game)

    def spellings(name: str) -> list[str]:
        return [name, *game.notation.synonyms.get(name, ())]

    for name, action in game.notation.actions.items():
        if game.referee.keeps_turns and action.needs_player and not action.by_program:
            verbs = spellings(name)
            _enter(
                phrases, [*verbs, *(form for verb in verbs for form in verb_forms(verb))], Tag("action", name)
            )
    for track in game.tracks:
        nouns = [*spellings(track.key), track.label]
        forms = [form for noun in nouns for form in noun_forms(noun)]
        _enter(phrases, [*nouns, *forms], Tag("track", track.key))
    for card in words.cards.names:
        _enter(
            phrases,
            (word for word in spellings(card) if len(word) > 1 and not word.isdigit()),
            Tag("named", card),
        )
    taken = {*game.notation.all_actions, *words.track, *words.cards.names}
    for place in [*words.places.names, *(name for name in game.notation.synonyms if name not in taken)]:
        _enter(phrases, (word for word in spellings(place) if not word.isdigit()), Tag("place", place))
    for kind, verbs_listed in english.VERBS.items():
        verbs = verbs_listed.split(", ")
        _enter(phrases, [*verbs, *(form for verb in verbs for form in verb_forms(verb))], Tag(kind))
    for kind, listed in english.WORDS.items():
        _enter(phrases, listed.split(", "), Tag(kind))
    _enter(phrases, ",", Tag("comma"))
    return phrases


class Tagger:
    def __init__(self, game: AnyGame, players: Sequence[str]) -> None:
        self.players: Phrases = {}
        for name in players:
            also = ["I"] if name.lower() == WRITER.lower() else []
            _enter(self.players, [with_labels_spelt_out(name), *also], Tag("player", name))
        self.phrases = _phrases_of(game)
        self.longest = max(map(len, [*self.players, *self.phrases]))

    def tags(self, sentence: str) -> list[Tag]:
        written = words_in(_OF_MANY.sub("every", with_labels_spelt_out(sentence)))
        written = [word for word in written if not self._is_a_filler(word.lower())]
        words, at = [word.lower() for word in written], 0
        found: list[Tag] = []
        while at < len(words):
            before = found[-1].kind if found else ""
            meanings, length = self._meanings(words, at, before)
            if written[at].islower() and meanings[0].kind == "player" and len(meanings) > 1:
                meanings = meanings[1:]  # "will" is not Will
            found.append(self._chosen(meanings, before, words[at + length :][:2], words[at : at + length]))
            at += length
        return [*_with_signs(found)]

    def _is_a_filler(self, word: str) -> bool:
        return word in english.FILLERS and (word,) not in self.players and (word,) not in self.phrases

    def _meanings(self, words: list[str], at: int, before: str) -> tuple[list[Tag], int]:
        """Return the meanings of the longest known phrase that begins here, and its length."""
        for length in range(min(self.longest, len(words) - at), 0, -1):
            phrase = tuple(words[at : at + length])
            if length == 1 and before in ("to", "onto") and at + 1 < len(words):  # dictation writes "B four"
                spoken = phrase[0] + (_digits(words[at + 1]) or "?")
                if COORDINATE.fullmatch(spoken) and (spoken,) in self.phrases:
                    return self.phrases[spoken,], 2
            meanings = self.players.get(phrase, []) + self.phrases.get(phrase, [])
            has_a_number = any(_digits(word) or word == "minus" for word in words[at + length :][:1])
            if meanings and (
                has_a_number or meanings[0].kind != "total"
            ):  # "back to 7", and not "back to A3"
                return meanings, length
        word, following = words[at], words[at + 1] if at + 1 < len(words) else ""
        if f"{word}-{following}" in NUMBER_WORDS:
            return [Tag("number", str(NUMBER_WORDS[f"{word}-{following}"]))], 2
        if (digits := _digits(word)) is not None:
            return [Tag("signed" if word[0] in "+-" else "number", digits)], 1
        if word.endswith("n't"):
            return [Tag("hedge")], 1
        is_a_players = word.endswith("'s") and (word[:-2],) in self.players
        is_odd = is_a_players or any(map(str.isdigit, word))
        return [Tag("odd" if is_odd else "word")], 1

    def _chosen(self, meanings: list[Tag], before: str, after: list[str], words: list[str]) -> Tag:
        tag = meanings[0]
        if before in _BEFORE_A_NOUN:  # "the battle" and "a roll" are no verbs
            nouns = [each for each in meanings if each.kind in _NOUNS]
            tag = (
                nouns[0]
                if nouns
                else Tag("deed", tag.value)
                if tag.kind in ("action", "roll", "try")
                else tag
            )
        elif tag.kind == "action" and len(after) > 1 and _digits(after[0]):  # "heals 1 health" tells a gain
            is_counted = any(each.kind == "track" for each in self.phrases.get((after[1],), ()))
            gains = [each for each in meanings if each.kind in ("gain", "score", "get", "lose")]
            tag = gains[0] if gains and is_counted else tag
        return tag._replace(text=" ".join(words))


def _digits(word: str) -> str | None:
    if word in NUMBER_WORDS:
        return str(NUMBER_WORDS[word])
    plain = word.replace(",", "") if _THOUSANDS.fullmatch(word) else word
    number = to_number(plain) if _PLAIN_NUMBER.fullmatch(plain) else None
    return None if number is None else str(number)


def _with_signs(tags: list[Tag]) -> Iterator[Tag]:
    """Join the tags that belong together: `minus 3` is one number, and `2 card` is one card."""
    at = 0
    while at < len(tags):
        tag, following = tags[at], tags[at + 1] if at + 1 < len(tags) else Tag("")
        if tag.text == "minus" and following.kind == "number":
            tag, at = Tag("signed", f"-{following.value}", f"-{following.value}"), at + 1
        elif tag.kind in ("number", "named") and following.kind == "card":
            tag, at = tag._replace(kind="named"), at + 1
        yield tag
        at += 1
