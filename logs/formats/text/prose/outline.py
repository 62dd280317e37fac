"""A write-up cut into sessions, passages under a round's heading, and sentences."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

from logs.formats.text.prose.english import NUMBERS, ORDINALS, number_in, ordinal_in
from schema.limits import MAX_ROUNDS
from schema.row import Row

LONGEST_SENTENCE = 1000
LONGEST_RANGE = 12  # a longer run of rounds is told in sum
_NUMBER = rf"(?:[0-9]{{1,5}}|{'|'.join(sorted(NUMBERS, key=len, reverse=True))})\b"
_ORDINAL = rf"(?:[0-9]{{1,3}}(?:st|nd|rd|th)|{'|'.join(ORDINALS)})\b"
_ROUND = re.compile(
    rf"""(?imx) (?<![^\W_]) (?P<lead>(?:in|on|during|for|by|from|at)[ ](?:the[ ])?|the[ ])?
    (?: (?:turns?|rounds?|rd\.?|(?P<short>[tr]))[ ]{{0,2}}\#?(?P<first>{_NUMBER})
        (?: (?:[ ]?(?:[-–—/&]|,(?=[ ]?[0-9]+(?:,|[ ]and|:))|,?[ ]?and|to|through|thru)
            [ ]?(?:turn[ ]|round[ ]|[tr])?) (?P<last>{_NUMBER})){{0,6}}
      | (?P<nth>{_ORDINAL})[ ](?:turn|round)\b )
    (?P<open> [ ]?\+ | [ ]?[-–][ ]?(?:end|\?) | [ ]to[ ](?:the[ ])?end
      | [ ](?:and[ ])?(?:onwards?|beyond|after(?=:)|later|up(?=:)|on(?=[:,.])) )?
    (?P<mark>[*_]{{0,2}}[ ]?(?:\([^()\n]{{0,30}}\))?(?:[:.),]|[ ][-–—]|[ \t]*$))?"""
)
_SESSION = re.compile(
    rf"""(?imx) ^[ \t>\#*_=-]{{0,12}} (?:(?:play[ -]?test(?:ing)?|test|game|play)[ ])?
    (?: (?:session|game|play[ -]?test|play[ -]?through|play[ ]log|evening)[ ]?\#?{_NUMBER}
      | {_ORDINAL}[ ](?:session|game|play[ -]?test)\b )"""
)
_DRESSING = " \t>#*_-•=|"
_BREAK = re.compile(
    r"""(?x) (?<=[.!?])(?<!\bvs\.)(?<!e\.g\.)(?<!i\.e\.)["”)]?\s+(?![\s(])
    | (?<=[a-z0-9)][.!?])(?=[A-Z][a-z]) | (?<=[.!?]\))\s+
    | (?<=[0-9]\))[ ]+(?=(?:Player|P[0-9]|He|She|They)\b)
    | \n(?=[ \t]{0,8}(?:\n|[-*•>\#]|[0-9]{1,2}[.)][ ]))"""
)
_WRAPPED = 55  # a line so long that breaks off in mid-sentence goes on in the next


@dataclass(eq=False)
class Sentence:
    text: str
    line: int
    round: int = 0
    rows: list[Row] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    is_of_play: bool = False  # it stands under a round's heading, and is no summary

    def doubt(self, why: str) -> None:
        if why not in self.doubts:
            self.doubts.append(why)


@dataclass
class Passage:
    first: int
    last: int | None  # None for "Turn 9+"
    heading: str
    line: int
    sentences: list[Sentence]


@dataclass
class Outline:
    title: str
    before: list[Sentence]  # what stands above the session's own heading, such as pages of rules
    opening: list[Sentence]
    passages: list[Passage]


class _Text:
    def __init__(self, text: str) -> None:
        self.text = text
        self._starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def line_at(self, at: int) -> int:
        return bisect_right(self._starts, at)

    def sentences(self, start: int, end: int) -> list[Sentence]:
        cuts = {start, end, *(match.end() for match in _BREAK.finditer(self.text, start, end))}
        for line in range(self.line_at(start), self.line_at(end)):
            at = self._starts[line]
            is_short = at - self._starts[line - 1] < _WRAPPED
            if (is_short and not self.text[at : at + 1].islower()) or (
                is_short and self.text[max(0, at - _WRAPPED) : at].islower()
            ):
                cuts.add(at)
        found, ordered = [], sorted(cuts)
        for here, there in pairwise(ordered):
            while here < there:
                cut = there if there - here <= LONGEST_SENTENCE else self._a_space_in(here)
                piece = self.text[here:cut]
                if any(map(str.isalnum, piece)):
                    words = " ".join(piece.split()).lstrip(_DRESSING.replace("-", "")).removeprefix("- ")
                    found.append(Sentence(words, self.line_at(cut - len(piece.lstrip()))))
                here = cut
        return found

    def _a_space_in(self, start: int) -> int:
        end = start + LONGEST_SENTENCE
        return self.text.rfind(" ", start, end) + 1 or end

    def leads(self, at: int) -> str:
        """Whether this place begins a "line", a "sentence", or neither."""
        before = self.text[max(0, at - 14) : at].rstrip(_DRESSING)
        return (
            "line"
            if not before or before.endswith("\n")
            else "sentence" * before.endswith((".", "!", "?", ")"))
        )


def _rounds_of(match: re.Match[str]) -> tuple[int, int | None]:
    first = ordinal_in(match["nth"].lower()) if match["nth"] else number_in(match["first"].lower())
    last = number_in(match["last"].lower()) if match["last"] else first
    first, last = first or 0, last or 0
    is_open = (
        match["open"] or (match["lead"] or "").lower().startswith("from") or last - first > LONGEST_RANGE
    )
    return first, None if is_open else max(first, last)


def _headings(text: _Text, start: int, end: int) -> list[re.Match[str]]:
    """A mention of a round is a heading if it stands like one, and the count of rounds bears it out."""
    found: list[re.Match[str]] = []
    reached = 0
    is_dictated = text.text.count(".", start, end) * 400 < end - start
    for match in _ROUND.finditer(text.text, start, end):
        (first, last), leads = _rounds_of(match), text.leads(match.start())
        is_next = first == reached + 1
        if not 0 < first <= MAX_ROUNDS - LONGEST_RANGE or (match["short"] and leads != "line"):
            continue
        is_plain = leads == "line" and match["mark"] and not match["lead"]
        if (
            is_plain
            or (leads and reached < first <= reached + 3 and (reached or is_next))
            or (is_next and (is_dictated or (match["mark"] or "").endswith(":")) and not match["nth"])
        ):
            if is_plain and first == 1 and found and not any(_rounds_of(m)[0] > 1 for m in found):
                found.clear()  # the rules spoke of the first turn
            found.append(match)
            reached = last or first
    return found


def sentences_of(text: str) -> list[Sentence]:
    return _Text(text).sentences(0, len(text))


def outlines_of(whole: str) -> list[Outline]:
    """One for each session that has a round."""
    text, found = _Text(whole), list[Outline]()
    starts = [*dict.fromkeys([0, *(match.start() for match in _SESSION.finditer(whole))])]
    waiting: list[Sentence] = []
    for start, end in zip(starts, [*starts[1:], len(whole)], strict=True):
        if not (headings := _headings(text, start, end)):
            waiting += text.sentences(start, end)
            continue
        title = match[0].strip(_DRESSING) if (match := _SESSION.match(whole, start)) else ""
        outline = Outline(title, waiting, text.sentences(start, headings[0].start()), [])
        found.append(outline)
        waiting = []
        for heading, stop in zip(headings, [*(each.start() for each in headings[1:]), end], strict=True):
            first, last = _rounds_of(heading)
            if first == 1 and outline.passages and outline.passages[-1].first > 1:
                outline = Outline("", [], _handed_on(outline.passages[-1]), [])
                found.append(outline)
            sentences = text.sentences(heading.end(), stop)
            outline.passages.append(
                Passage(
                    first,
                    last,
                    heading[0].strip(f"{_DRESSING}:.,)"),
                    text.line_at(heading.start()),
                    sentences,
                )
            )
    if found and waiting:
        closing = found[-1].passages[-1]
        found[-1].passages.append(Passage(closing.last or closing.first, None, "", waiting[0].line, waiting))
    return found


def _handed_on(passage: Passage) -> list[Sentence]:
    """With no heading between two sessions, the next one's set-up is the paragraph before its round 1."""
    sentences = passage.sentences
    gaps = [at for at in range(1, len(sentences)) if sentences[at].line > sentences[at - 1].line + 1]
    opening = sentences[gaps[-1] :] if gaps else []
    del sentences[len(sentences) - len(opening) :]
    return opening


def is_prose(text: str) -> bool:
    """Whether it tells of rounds in sentences. Shorthand has a round on a line of its own, and few words."""
    sample = _Text(text[:200_000])
    headings = _headings(sample, 0, len(sample.text))
    told = [each.text for each in sample.sentences(headings[0].start(), len(sample.text))] if headings else []
    wordy = sum(len(words) for words in told if len(words.partition("#")[0].split()) > 5)
    runs_on = sum(
        bool(sample.text[each.end() : each.end() + 40].partition("\n")[0].strip()) for each in headings
    )
    is_listed = len(re.findall(r"(?m)^[ \t]*[-*•][ ]", sample.text)) > len(headings)
    return bool(told) and (is_listed or 2 * wordy > sum(map(len, told)) or 2 * runs_on > len(headings))
