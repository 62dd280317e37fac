"""The tag of every word and phrase that means something in one game."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from engine.game import AnyGame
from engine.words import is_typo_of
from logs.formats.text.prose.grammar import english
from logs.formats.text.prose.grammar.english import Phrase, number_in, ordinal_in, phrase_of
from logs.formats.text.prose.grammar.rewording import Rewordings

LONGEST_PHRASE = 5


def _meanings_of_a_verb(tag: str, verb: Phrase) -> dict[Phrase, str]:
    return {form: f"{tag}:{kind}" for form, kind in english.forms_of(verb).items()}


@cache
def _everyday_meanings() -> dict[Phrase, str]:
    meanings = dict.fromkeys(english.LISTS["fillers"], "")
    for heading, verbs in english.HELPERS.items():
        meanings |= {form: heading for verb in verbs for form in english.forms_of(verb)}
    for heading, verbs in english.VERBS.items():
        for verb in verbs:
            meanings |= _meanings_of_a_verb(f"V:{heading}", verb)
    for heading, words in english.WORDS.items():
        meanings |= dict.fromkeys(words, heading)
    return meanings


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
        self.meanings |= _everyday_meanings()
        for role in ("life", "money"):
            if key := getattr(self.idiom, role):
                self.meanings |= dict.fromkeys(english.THINGS[role], self.track_tag(key))
                if key in self.idiom.stations:
                    self.meanings |= dict.fromkeys(
                        english.THINGS[f"{role}_station"], f"S:{self.tracks.index(key)}"
                    )

    def _add_the_game(self) -> None:
        def names(*keys: str) -> list[Phrase]:
            return [*filter(None, map(phrase_of, (*keys, *self.game.synonyms.get(keys[0], ()))))]

        for index, name in enumerate(self.actions):
            for verb in names(name):
                self.meanings |= _meanings_of_a_verb(f"A:{index}", verb)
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
