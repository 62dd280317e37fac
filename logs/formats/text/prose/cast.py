"""Who played, from a text that may never introduce them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.cells import seats_called
from logs.formats.text.prose.grammar import english
from logs.formats.text.prose.grammar.english import Phrase, phrase_of, words_of
from logs.formats.text.prose.grammar.lexicon import Lexicon
from logs.formats.text.prose.grammar.tagging import FIRST_PERSON, numbered_players, tags_of
from logs.formats.text.prose.outline import Outline, Sentence
from schema.limits import MAX_NAME, MAX_PLAYERS

WRITER = "Me"
MENTIONS_TO_TELL_A_SLIP = 12
_NO_NAMES = {word for (word,) in english.LISTS["no_names"]}
_CALENDAR = {word for (word,) in english.LISTS["calendar"]}
_LISTED = re.compile(r"(?i)\b(?:players?|order|cast|table|with|seats?|playing|testers)\b")
_THE_WRITER = re.compile(
    r"\b(?:[Mm]e|I|[Mm]yself) \(([A-Z]\w{1,30})\)|(\w{2,30}) \((?:me|myself|that's me)\)"
)
_BESIDE_A_PARTNER = ("with", "w", "against", "vs", "v", "and", "could", "versus")
_LETTERED = re.compile(r"\b[Pp]layer ([A-L])\b")
_STARTS = re.compile(r"(?i)\b(?:go(?:es|ing)?|went|go|plays?|played|moves?|was|is) first\b")


class Cast(NamedTuple):
    players: list[str]
    names: dict[Phrase, str]  # their tags
    numbers: dict[int, str]

    def tags(self, text: str, lexicon: Lexicon) -> list[str]:
        return tags_of(text, lexicon, self.names, self.numbers)


def cast_of(players: Sequence[str], writer: str = WRITER) -> Cast:
    names = {phrase_of(name): f"@{seat}" for seat, name in enumerate(players) if not name.isdigit()}
    firsts = Counter(phrase[:1] for phrase in names)
    names |= {p[:1]: tag for p, tag in names.items() if p[1:] and firsts[p[:1]] == 1 and p[0] != "player"}
    names |= {
        p[1:]: tag for p, tag in names.items() if p[:1] == ("player",) and p[1:] and p[1] in "bcdefghjkl"
    }
    names |= {
        ("players", *p[1:]): tag for p, tag in names.items() if p[:1] == ("player",) and p[-1].isalpha()
    }
    names.pop((), None)
    if writer in players:
        names["i",] = f"@{players.index(writer)}"
        names.pop(("me",), None)
    numbers = {
        number: f"@{(seats_called(f'P{number}', [*players]) or [number - 1])[0]}"
        for number in range(1, min(len(players), MAX_PLAYERS) + 1)
    }
    return Cast([*players], names, numbers)


def find_cast(outline: Outline, lexicon: Lexicon) -> Cast:
    told = [sentence for passage in outline.passages for sentence in passage.sentences]
    lettered = Counter(letter for sentence in told for letter in _LETTERED.findall(sentence.text))
    if lettered.total() > len(told) / 3:
        return cast_of(
            [f"Player {letter}" for letter in sorted(dict(lettered.most_common(lexicon.game.max_players())))]
        )
    numbered, named = _numbered(told, lexicon), _named(told, outline.opening, lexicon)
    if numbered.total() >= named.total():
        return _with_its_first(cast_of(_numbered_table(numbered, told, lexicon)), outline, lexicon)
    match = _THE_WRITER.search(" ".join(sentence.text for sentence in outline.opening))
    writer = (match[1] or match[2]) if match and WRITER in named else WRITER
    if writer != WRITER:
        named[writer] += named.pop(WRITER)
    players = [name for name, _ in named.most_common(lexicon.game.max_players())]
    cast = cast_of(players, writer)
    lists = (_seats_in([sentence], cast, lexicon) for sentence in reversed(outline.opening))
    order = next((seats for seats in lists if len(seats) == len(players)), None) or _seats_in(
        told, cast, lexicon
    )
    return cast_of([*dict.fromkeys([*(players[seat] for seat in order), *players])], writer)


def _numbered(sentences: Iterable[Sentence], lexicon: Lexicon) -> Counter[int]:
    found = Counter[int]()
    for sentence in sentences:
        words = phrase_of(sentence.text)
        for at, word in enumerate(words):
            if word[0] == "p" and (word,) not in lexicon.meanings:
                found.update(numbered_players(words, at)[0])
    return found


def _numbered_table(mentions: Counter[int], told: Sequence[Sentence], lexicon: Lexicon) -> list[str]:
    """A number above the others that comes up once in a long text is a slip of the pen."""
    fewest = 1 + (mentions.total() >= MENTIONS_TO_TELL_A_SLIP)
    seats = max(
        (n for n, times in mentions.items() if times >= fewest and n <= lexicon.game.max_players()), default=0
    )
    text = " ".join(sentence.text for sentence in told)
    is_short = len(re.findall(r"(?i)\bp[0-9]", text)) > len(re.findall(r"(?i)\bplayer", text))
    return [f"P{number}" if is_short else f"Player {number}" for number in range(1, seats + 1)]


def _named(told: Sequence[Sentence], opening: Sequence[Sentence], lexicon: Lexicon) -> Counter[str]:
    """How often each word is the doer of a verb. It takes two, or one and a capital or an introduction."""
    doers, mentions, spellings = Counter[str](), Counter[str](), dict[str, str]()
    sentences = [_words_with_whole_names(sentence.text) for sentence in told]
    lower = {word for written in sentences for word in written if word.islower()}
    for written in sentences:
        words = [word.casefold() for word in written]
        mentions.update(words)
        for at, word in enumerate(words[:-1]):
            if word == "i":
                doers[WRITER] += _is_doer(words, at, lexicon) and not lexicon.knows(word)
            elif _may_be_a_name(words, at, lexicon, lower) and _is_doer(words, at, lexicon):
                doers[word] += 1
                spellings.setdefault(word, written[at][0].upper() + written[at][1:])
    introduced = {
        word for sentence in opening if _LISTED.search(sentence.text) for word in phrase_of(sentence.text)
    }
    inside = {word.casefold() for written in sentences for word in written[1:] if word.istitle()}
    has_capitals = any(word not in lower for word in spellings)
    rounds_told = max(2, len(told) // 10)
    found = Counter[str]()
    for word, times in doers.items():
        if word == WRITER:
            found[word] = times * (times >= rounds_told or bool(introduced & FIRST_PERSON.keys()))
        elif word not in lower if has_capitals else times >= 3:
            is_known = (word in introduced or word in inside) and mentions[word] > 2
            found[spellings[word]] = times * (times > 1 or len(told) < 12 or is_known)
    if [*+found] == [WRITER]:  # the other is named once, and is "she" from then on
        found.update(_partner(opening, told, lexicon))
    return +found


def _partner(opening: Sequence[Sentence], told: Sequence[Sentence], lexicon: Lexicon) -> list[str]:
    """The opening's likeliest name: it does something, stands beside "with", or has a capital of its own."""
    signs, is_lower_case = Counter[str](), not any(s.text[:1].isupper() for s in told)
    for sentence in opening:
        written = [word for word in words_of(sentence.text) if word.isalpha()]
        words = [word.casefold() for word in written]
        for at, word in enumerate(words):
            is_odd = word in _CALENDAR or words[max(0, at - 1)] in ("dear", "hi", "to", "at", "on", "boxing")
            if (
                (written[at].istitle() or is_lower_case)
                and not is_odd
                and _may_be_a_name(words, at, lexicon, {*words})
            ):
                is_beside = {*words[max(0, at - 1) : at + 2]} & {*_BESIDE_A_PARTNER}
                signs[word.title()] += (
                    3 * bool(is_beside)
                    + 2 * _is_doer(words, at, lexicon)
                    + (not is_lower_case and (at > 0 or bool(is_beside)))
                )
    is_spoken_of = any({"he", "she"} & {*phrase_of(sentence.text)} for sentence in told)
    return [name for name, _ in (+signs).most_common(1) if is_spoken_of]


def _words_with_whole_names(text: str) -> list[str]:
    """As Hye-jin is."""
    spaced = " ".join(words_of(text))
    for name in re.findall(r"\b[A-Z][a-z]+-[A-Za-z]+", text):
        spaced = spaced.replace(name.replace("-", " - "), name)
    return spaced.split()


def _may_be_a_name(words: Sequence[str], at: int, lexicon: Lexicon, lower: set[str]) -> bool:
    """Will and Nick are names where a verb follows, and they never stand without their capital."""
    word, meaning = words[at], lexicon.meanings.get((words[at],), "will")
    if meaning.endswith(":base") and word not in lower:
        return lexicon.meaning_at(words, at + 1, {})[0].endswith((":past", ":present"))
    is_common = word in _NO_NAMES or word in english.NUMBERS or meaning != "will"
    return word.replace("-", "").isalpha() and 1 < len(word) <= MAX_NAME and not is_common


def _is_doer(words: Sequence[str], at: int, lexicon: Lexicon) -> bool:
    for following in range(at + 1, min(at + 4, len(words))):
        tag, _ = lexicon.meaning_at(words, following, {})
        if tag.startswith(("V:", "A:", "#", "+")) or tag in (
            "does",
            "ongoing",
            "starts",
            "tries",
            ":",
            "to",
            "->",
            "→",
        ):
            return True
        if tag not in ("", "and", "each", "not") and words[following - 1] != "and":
            return False
    return False


def _seats_in(sentences: Iterable[Sentence], cast: Cast, lexicon: Lexicon) -> list[int]:
    tags = (tag for sentence in sentences for tag in cast.tags(sentence.text, lexicon))
    return [*dict.fromkeys(int(tag[1:]) for tag in tags if tag[0] == "@" and tag[1:].isdigit())]


def _with_its_first(cast: Cast, outline: Outline, lexicon: Lexicon) -> Cast:
    for sentence in outline.opening:
        if match := _STARTS.search(sentence.text):
            before = Sentence(sentence.text[: match.start()], sentence.line)
            if len(seats := _seats_in([before], cast, lexicon)) == 1:
                return cast_of(cast.players[seats[0] :] + cast.players[: seats[0]])
    return cast
