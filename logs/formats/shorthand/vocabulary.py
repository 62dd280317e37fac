"""The words of a game, and how they are found in what somebody typed."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.contract.game import AnyGame
from engine.words import fold
from logs.formats.shorthand.tokens import Token, keys_of

SHORTEST_ASIDE = 3  # letters of a synonym or a common row, so that one letter is left to the game's own words
COMMON_WORDS = {"observe": ("has", "had"), "end": ("wins", "won", "winner"), "rating": ("rates", "rated")}
IRREGULAR_VERBS = {
    "fight": "fought",
    "buy": "bought",
    "throw": "threw",
    "draw": "drew",
    "go": "went",
    "flee": "fled",
    "sit": "sat",
    "hold": "held",
    "lay": "laid",
    "pay": "paid",
    "shoot": "shot",
    "build": "built",
    "sell": "sold",
    "strike": "struck",
    "leave": "left",
    "take": "took",
    "send": "sent",
    "give": "gave",
    "steal": "stole",
    "run": "ran",
    "make": "made",
    "dig": "dug",
    "spend": "spent",
    "choose": "chose",
}
_DRAWS = ("draw", "draws", "drew")  # these name the cell `drawn`, unless an action has the word
COORDINATE = re.compile(r"[a-z]{1,2}[0-9]+")
_NUMBERED_PLAYER = re.compile(r"(?:p|player)([0-9]+)")


class Match(NamedTuple):
    value: str
    end: int  # the token after it
    guesses: int = 0  # 1 if it was cut short or spelt out


class Words:
    def __init__(
        self,
        names: Iterable[str],
        synonyms: Mapping[str, Iterable[str]] | None = None,
        forms: Callable[[str], Iterable[str]] = lambda word: (),
        asides: Iterable[str] = (),
    ) -> None:
        """Index the names. `forms` gives a word's inflections, and `asides` yield to the other names."""
        self.names = [*dict.fromkeys(names)]
        own = [(name, name) for name in self.names]
        other = [(name, name) for name in asides]
        listed = {fold(name): words for name, words in (synonyms or {}).items()}
        other += [(word, name) for _, name in own + other for word in listed.get(fold(name), ())]
        inflected = [(form, name) for word, name in own + other for form in forms(word)]
        self._whole: dict[str, dict[str, int]] = {}  # for each spelling, its names and its number of words
        for spellings in (inflected, other, own):
            level: dict[str, dict[str, int]] = {}
            for word, name in spellings:
                level.setdefault("".join(keys_of(word)), {})[name] = len(keys_of(word))
            self._whole |= level
        self._longest = 1 + max((len(keys_of(word)) for word, _ in own + other), default=0)
        self._sorted = [
            sorted(
                (spaced, name) for word, name in level if not COORDINATE.fullmatch(spaced := _spaced(word))
            )
            for level in (own, other)
        ]

    def at(self, tokens: Sequence[Token], start: int) -> list[Match]:
        """Return the names that begin at a token. A whole word is never taken for a longer one's start."""
        found: list[Match] = []
        keys: list[str] = []
        for end, token in enumerate(tokens[start : start + self._longest], start + 1):
            key = token.link + token.key if keys else token.key
            if keys and (token.is_quoted or tokens[start].is_quoted):
                break
            keys.append(key)
            whole = self._whole.get("".join(keys), {})
            if len(keys) > 1 and keys[-2][-1:].isdigit() and key[:1].isdigit():  # 1 2 is not 12
                whole = {name: words for name, words in whole.items() if words == len(keys)}
            if whole:
                names = [token.text] if len(keys) == 1 and token.text in whole else whole
                found = [match for match in found if not match.guesses]
                found += [Match(name, end, 1 if len(keys) > whole[name] else 0) for name in names]
            elif not token.is_quoted and not key[-1:].isdigit():
                found += [Match(name, end, 1) for name in self._beginning_with(" ".join(keys))]
        return found

    def _beginning_with(self, typed: str) -> list[str]:
        own, asides = self._sorted
        for spellings in (own, asides) if len(typed) >= SHORTEST_ASIDE else (own,):
            first, last = (bisect_left(spellings, (bound,)) for bound in (typed, f"{typed}\U0010ffff"))
            if first < last:
                return [*dict.fromkeys(name for _, name in spellings[first:last])]
        return []


def _spaced(word: str) -> str:
    return " ".join(keys_of(word))


def verb_forms(name: str) -> list[str]:
    verb, space, rest = name.lower().replace("_", " ").partition(" ")
    stem, last = verb.removesuffix("e"), verb[-1:]
    forms = [f"{verb}s", f"{verb}es", f"{stem}ed", f"{stem}ing", f"{verb}{last}ed", f"{verb}{last}ing"]
    if last == "y":
        forms += [f"{verb[:-1]}ies", f"{verb[:-1]}ied"]
    forms.append(IRREGULAR_VERBS.get(verb, verb))
    return [form + space + rest for form in forms] if len(verb) > 1 else []


def noun_forms(name: str) -> list[str]:
    return [name[:-1] if name.endswith("s") else f"{name}s"] if len(name) > 2 else []


@lru_cache(maxsize=64)
def players_called(names: tuple[str, ...]) -> Words:
    numbers = {
        name: match[1] for name in names if (match := _NUMBERED_PLAYER.fullmatch("".join(keys_of(name))))
    }
    return Words(names, {name: (f"P{number}", f"Player {number}") for name, number in numbers.items()})


class Vocabulary:
    def __init__(self, game: AnyGame) -> None:
        self.game, synonyms = game, game.notation.synonyms
        own = [name for name, action in game.notation.actions.items() if not action.by_program]
        common = {name: words for name, words in COMMON_WORDS.items() if name not in game.notation.actions}
        self.actions = Words(
            own,
            {**common, **synonyms},
            verb_forms,
            [name for name in game.notation.all_actions if name not in own],
        )
        self.track = {track.key: track for track in (*game.tracks, *game.table_tracks)}
        labels = {key: (track.label, *synonyms.get(key, ())) for key, track in self.track.items()}
        self.tracks = Words(self.track, labels, noun_forms)
        self.places = Words((place.id for place in game.picture.board().places), synonyms)
        listed = getattr(game.rules, "cards", ())  # also those that can't be played
        cards = (card.name for card in listed if hasattr(card, "name"))
        self.cards = Words([*game.notation.cards, *cards], synonyms)
        verbs = {_spaced(name).partition(" ")[0] for name in own}
        self.draws = Words(["drawn"], {"drawn": _DRAWS} if verbs.isdisjoint(_DRAWS) else {})
        self.among = lru_cache(maxsize=256)(self._among)
        self.labels = lru_cache(maxsize=256)(self._labels)

    def _among(self, options: tuple[str, ...]) -> Words:
        return Words(options, self.game.notation.synonyms)

    def _labels(self, cell: str) -> Words:
        return Words([cell], forms=verb_forms)


@lru_cache(maxsize=16)
def vocabulary_of(game: AnyGame) -> Vocabulary:
    return Vocabulary(game)
