"""A write-up cut into sessions, passages under a round's heading, and sentences."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

from logs.formats.text.prose.headings import DRESSING, NUMBER, ORDINAL, finder_for
from schema.row import Row

LONGEST_SENTENCE = 1000
_SESSION = re.compile(
    rf"""(?imx) ^[ \t>\#*_=-]{{0,12}} (?:(?:play[ -]?test(?:ing)?|test|game|play)[ ])?
    (?: (?:session|game|play[ -]?test|play[ -]?through|play[ ]log|evening)[ ]?\#?{NUMBER}
      | {ORDINAL}[ ](?:session|game|play[ -]?test)\b )"""
)
_BREAK = re.compile(
    r"""(?x) (?<=[.!?])(?<!\bvs\.)(?<!e\.g\.)(?<!i\.e\.)["”)]?\s+(?![\s(])
    | (?<=[a-z0-9)][.!?])(?=[A-Z][a-z]) | (?<=[.!?]\))\s+
    | (?<=[0-9]\))[ ]+(?=(?:Player|P[0-9]|He|She|They)\b)
    | \n(?=[ \t]{0,8}(?:\n|[-*•>\#]|[0-9]{1,2}[.)][ ]))"""
)
_BLANK_LINE = re.compile(r"\n[ \t]*\n[ \t]*$")
_WRAPPED = 55  # a line so long that breaks off in mid-sentence goes on in the next


@dataclass(eq=False)
class Sentence:
    text: str
    line: int
    opens_a_paragraph: bool = False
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
                    words = " ".join(piece.split()).lstrip(DRESSING.replace("-", "")).removeprefix("- ")
                    at = cut - len(piece.lstrip())
                    is_apart = _BLANK_LINE.search(self.text[max(0, at - 12) : at]) is not None
                    found.append(Sentence(words, self.line_at(at), is_apart))
                here = cut
        return found

    def _a_space_in(self, start: int) -> int:
        end = start + LONGEST_SENTENCE
        return self.text.rfind(" ", start, end) + 1 or end


def sentences_of(text: str) -> list[Sentence]:
    return _Text(text).sentences(0, len(text))


def outlines_of(whole: str) -> list[Outline]:
    """One for each session that has a round."""
    text, found, headings_in = _Text(whole), list[Outline](), finder_for(whole)
    starts = [*dict.fromkeys([0, *(match.start() for match in _SESSION.finditer(whole))])]
    waiting: list[Sentence] = []
    for start, end in zip(starts, [*starts[1:], len(whole)], strict=True):
        if not (headings := headings_in(whole, start, end)):
            waiting += text.sentences(start, end)
            continue
        title = match[0].strip(DRESSING) if (match := _SESSION.match(whole, start)) else ""
        outline = Outline(title, waiting, text.sentences(start, headings[0].start), [])
        found.append(outline)
        waiting = []
        for heading, stop in zip(headings, [*(each.start for each in headings[1:]), end], strict=True):
            if heading.first == 1 and outline.passages and outline.passages[-1].first > 1:
                outline = Outline("", [], _handed_on(outline.passages[-1]), [])
                found.append(outline)
            line, sentences = text.line_at(heading.start), text.sentences(heading.end, stop)
            outline.passages.append(Passage(heading.first, heading.last, heading.text, line, sentences))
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
    headings = finder_for(sample.text)(sample.text, 0, len(sample.text))
    told = [each.text for each in sample.sentences(headings[0].start, len(sample.text))] if headings else []
    wordy = sum(len(words) for words in told if len(words.partition("#")[0].split()) > 5)
    runs_on = sum(bool(sample.text[each.end : each.end + 40].partition("\n")[0].strip()) for each in headings)
    is_listed = len(re.findall(r"(?m)^[ \t]*[-*•][ ]", sample.text)) > len(headings)
    return bool(told) and (is_listed or 2 * wordy > sum(map(len, told)) or 2 * runs_on > len(headings))
