"""A sentence as tags: each word, or phrase, replaced by what it means in one game.

@0 is a seat, and @he a pronoun. #3 is a number, and %3 an ordinal. V:move:past is a verb, A:0:past one of the
game's own actions. T:0 is a track, P:0 a place, S:0 some station that pays a track, C:0 a card, and R:9 a round.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from engine.game import AnyGame
from engine.words import is_typo_of
from logs.formats.text.prose import english
from logs.formats.text.prose.english import Phrase, number_in, ordinal_in, phrase_of
from logs.formats.text.prose.rewording import Rewordings
from schema.limits import MAX_PLAYERS

SLIP = "@?"  # a numbered player who isn't at the table
FIRST_PERSON = {"i": "", "me": "", "i'm": "", "i've": "", "my": "'s"}
LONGEST_PHRASE = 5
_PLAYER = re.compile(r"(?:p|pl|player)([0-9]{1,2})")
_MISHEARD = {"to": 2, "too": 2, "for": 4, "won": 1}
_OBJECTS = ("him", "her", "them", "me", "it", "himself", "herself", "myself")
_UNKNOWN_VERB = re.compile(
    r"((?:@\d+|@s?he|and|,) (?:each )?)([a-z]{2,}(?:ed|ing|s))(?: up)?(?= (?:[@#%]|T:))"
    r"|((?:^|(?<=[,;] )|(?<=and )|(?<=but ))(?:@\d+|@s?he) (?:each )?)([a-z]{2,}(?:ed|s))(?= (?:to|on|off|back|up|down) )"
)
_HEADINGS = {*english.WORDS, *english.HELPERS, "plus", "minus", "across", "during", "regarding", "including"}
_OWNED = (
    "way",
    "count",
    "position",
    "card",
    "measure",
    "last",
    "left",
    "tile",
    "luck",
    "V:roll:base",
    "V:move:base",
    "V:fight:base",
)
_ARTICLES = ("a", "an", "the", "another", "some")


class Lexicon:
    def __init__(self, game: AnyGame) -> None:
        self.game, self.idiom = game, game.idiom
        self.tracks = [track.key for track in (*game.tracks, *game.table_tracks)]
        self.places = [place.id for place in game.board().places]
        self.cards = game.card_names()
        self.actions = [
            name
            for name, action in game.actions.items()
            if game.keeps_turns and not action.by_program and name not in self.idiom
        ]
        self.meanings: dict[Phrase, str] = {}
        self._add_english()
        self._add_the_game()
        tags = {role: self.track_tag(getattr(self.idiom, role)) for role in ("life", "money", "prize")}
        for station in ("life_station", "money_station"):
            tags[station] = self.meanings.get(english.THINGS[station][0], "tile")
        self.rewordings = Rewordings(tags)
        self._firsts = {phrase[0] for phrase in self.meanings}
        tracks = (
            phrase[0] for phrase, tag in self.meanings.items() if tag[:2] == "T:" and len(phrase[0]) > 5
        )
        self._mendable = [*(word for (word,) in english.LISTS["misspelt"]), *tracks]
        self.mended = lru_cache(maxsize=4096)(self._mended)

    def _add_english(self) -> None:
        self.meanings |= dict.fromkeys(english.LISTS["fillers"], "")
        for heading, verbs in english.HELPERS.items():
            self.meanings |= {form: heading for verb in verbs for form in english.forms_of(verb)}
        for heading, verbs in english.VERBS.items():
            for verb in verbs:
                self._add_verb(f"V:{heading}", verb)
        for heading, words in english.WORDS.items():
            self.meanings |= dict.fromkeys(words, heading)
        for role in ("life", "money"):
            if key := getattr(self.idiom, role):
                self.meanings |= dict.fromkeys(english.THINGS[role], self.track_tag(key))
                if key in self.idiom.stations:
                    self.meanings |= dict.fromkeys(
                        english.THINGS[f"{role}_station"], f"S:{self.tracks.index(key)}"
                    )

    def _add_verb(self, tag: str, verb: Phrase) -> None:
        self.meanings |= {form: f"{tag}:{kind}" for form, kind in english.forms_of(verb).items()}

    def _add_the_game(self) -> None:
        def names(*keys: str) -> list[Phrase]:
            return [*filter(None, map(phrase_of, (*keys, *self.game.synonyms.get(keys[0], ()))))]

        for index, name in enumerate(self.actions):
            for verb in names(name):
                self._add_verb(f"A:{index}", verb)
        for index, track in enumerate((*self.game.tracks, *self.game.table_tracks)):
            for noun in names(track.key, track.label):
                self.meanings |= dict.fromkeys(english.plurals_of(noun), f"T:{index}")
        for sign, things in (("P", self.places), ("C", self.cards)):
            for index, name in enumerate(things):
                # A number or a letter names one only where the sentence says so.
                wordy = (p for p in names(name) if p[1:] or (len(p[0]) > 1 and not p[0].isdigit()))
                self.meanings |= dict.fromkeys(wordy, f"{sign}:{index}")

    def track_tag(self, key: str) -> str:
        return f"T:{self.tracks.index(key)}" if key in self.tracks else "T:none"

    def knows(self, word: str) -> bool:
        return (word,) in self.meanings

    def _mended(self, word: str) -> str:
        if (
            len(word) < 5
            or word in ("player", "players")
            or word in self._firsts
            or word in self._mendable
            or word in english.NUMBERS
            or word in english.ORDINALS
        ):
            return word
        return next(
            (known for known in self._mendable if known[0] == word[0] and is_typo_of(word, known)), word
        )

    def meaning_at(self, words: Sequence[str], at: int, names: Mapping[Phrase, str]) -> tuple[str, int]:
        """The tag of the longest phrase that starts here, and its length."""
        for length in range(min(LONGEST_PHRASE, len(words) - at), 0, -1):
            phrase = tuple(words[at : at + length])
            if (tag := names.get(phrase, self.meanings.get(phrase))) is not None:
                return tag, length
        word = words[at]
        if (number := number_in(word)) is not None:
            return f"#{number}", 1
        return (word if (place := ordinal_in(word)) is None else f"%{place}"), 1


@lru_cache(maxsize=8)
def lexicon_of(game: AnyGame) -> Lexicon:
    return Lexicon(game)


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
            tags += _in_its_place(tag, words, at, tags)
        at += length
    return lexicon.rewordings.applied_to(_with_unknown_verbs(_tidied(tags)), len(numbers))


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


def _in_its_place(tag: str, words: Sequence[str], at: int, before: Sequence[str]) -> list[str]:
    """For the words whose meaning their neighbours settle."""
    word, last = words[at], before[-1] if before else ""
    follows = words[at + 1] if at + 1 < len(words) else ""
    if word == "gone" and words[at - 1] in ("'s", "is") and follows in ("", ",", "and"):
        return ["out"]
    if word == "may" and follows in ("take", "collect", "claim", "keep", "also", "now"):
        return ["does"]
    if word in ("turn", "turns") and (last in ("and", "to") or last[1:].isdigit()) and last[0] in "@at":
        return ["turned"] if follows not in ("", ",", "and") else [tag]
    if (
        word in ("works", "worked", "work")
        and last in ("it", "wishes", "not", "which", "that")
        and follows != "out"
    ):
        return ["V:win:past"]
    if word == "once" and follows in ("he", "she", "they", "i", "player"):
        return ["will"]
    if word == "own" and last in ("@his", "@her", "@their", "'s"):
        return []
    if word == "the" and tag == "@they" and words[at + 2 : at + 3] not in ([], ["of"], ["at"], ["on"]):
        return ["the_two"]
    if word in ("do", "does", "did", "doing") and number_in(follows) is not None:
        return ["V:deal:past"]
    if word == "left" and (last[:1] == "#" or (last[:2] == "T:" and before[-2:-1] != ["the"])):
        return ["left"]
    if word == "left" and follows in ("with", "at", "on") and (follows != "on" or last.startswith("V:be:")):
        return ["V:have:past"]
    if word == "damage" or (word == "hits" and last[:1] != "#" and follows != "back"):
        return ["damage" if word == "damage" else "V:deal:present"]
    if word in ("moves", "steps") and tag == "measure" and last[:1] != "#":
        return ["V:move:present"]
    if word == "die" and last in ("the", "a", "one", "#1", "@his", "@her", "damage"):
        return ["dice"]
    if word == "draw" and last == "a":
        return ["V:tie:base"]
    if word == "down" and follows in ("to", "at") and not last.startswith("V:"):
        return ["down"] if last[:1] in "@#T" and last not in ("@he", "@she", "@they") else ["V:drop:past"]
    if word == "no" and follows.startswith(("health", "hp", "life", "more")) and last.startswith("V:have"):
        return ["#0"]
    if word in ("successful", "victorious", "unsuccessful"):
        return ["V:lose:gerund" if word[0] == "u" or last == "not" else "V:win:gerund"]
    if word in ("fails", "failed") and follows != "to":
        return ["V:lose:past"]
    if word == "one" and last in ("on", "to") and follows in ("", ",", "and", "of", "too"):
        return ["one"] if last == "on" else [tag]
    is_a_thing = words[at - 1] in ("onto", "next", "other", "the", "that", "this", "last") or last == "free"
    if word == "one" and (is_a_thing or [*words[at - 2 : at]] in (["to", "another"], ["on", "another"])):
        return ["one"]
    if word in ("target", "find", "show") and last[:1] != "@" and last not in ("to", "and", "each"):
        return [word]
    if word in ("turn", "round") and (number := number_in(follows)) and last in ("on", "in", "during"):
        return [tag, f"R:{number}"]
    return [tag] if tag else []


def _with_unknown_verbs(tags: list[str]) -> list[str]:
    """A word that stands where a verb would, and has an object, is one. That object says what it means."""
    text = " ".join(
        tag for tag in tags if not (tag.endswith("ly") and tag.isalpha() and tag not in _HEADINGS)
    )
    return _UNKNOWN_VERB.sub(
        lambda m: m[0] if (m[2] or m[4]) in _HEADINGS else f"{m[1] or m[3]}V:other:past", text
    ).split()


def _tidied(tags: list[str]) -> list[str]:
    """Articles go, and so do numbers that count turns or steps."""
    kept: list[str] = []
    for tag, following in zip(tags, [*tags[1:], ""], strict=False):
        last = kept[-1] if kept else ""
        if tag == "the_two":
            kept.append("#2" if following in ("damage", "card", "for") or following[:2] == "T:" else "@they")
        elif tag == "measure" and last[:1] in ("#", "%"):
            kept[-1] = tag
        elif tag[:1] == "#" and (last == "measure" or last[:2] == "R:"):
            continue
        elif tag in ("a", "an", "another") and following[:2] == "T:":
            kept.append("#1")
        elif tag in _ARTICLES:
            kept += ["the"] * following.startswith(
                ("V:fight", "V:roll:base", "V:move", "V:win", "V:heal", "V:beat")
            )
        elif tag == "@her" and following[:2] == "T:" and last in ("", ",", "and", "so"):  # "her health is 8"
            kept.append("@she")
        elif tag == "@her":
            is_an_owner = following[:1] in ("T", "C", "%") or following in _OWNED
            is_an_owner |= following[:1] == "#" and not last.startswith(
                ("V:beat", "V:deal", "V:cost", "give")
            )
            kept += [tag, *["'s"] * is_an_owner]
        elif tag in ("@his", "@their"):
            kept += [tag, "'s"]
        elif not (tag == last and tag[:2] in ("T:", "S:")):
            kept.append(tag)
    return kept
