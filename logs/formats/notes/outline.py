"""A write-up cut into sessions, rounds and sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from logs.formats.notes.english import ORDINALS
from logs.formats.shorthand.tokens import NUMBER_WORDS
from schema.limits import MAX_ROUNDS
from schema.row import Row

LONGEST_SENTENCE = 1000
LONGEST_LEAP = 12  # from one round that is told to the next
WRAPPED = 55  # a line so long that breaks off in mid-sentence goes on in the next
DRESSING = " \t>#*_•="
_NUMBER = rf"(?:[0-9]{{1,5}}|{'|'.join(sorted(NUMBER_WORDS, key=len, reverse=True))})\b"
_ORDINAL = rf"(?:[0-9]{{1,3}}(?:st|nd|rd|th)|{'|'.join(ORDINALS)})\b"
_ROUND = rf"""
    (?: (?:turns?[ ]?|rounds?[ ]?|(?:t|r|rd[ ]?)(?=[0-9]+[ ]?[-–:]))\#?(?P<first>{_NUMBER})
        (?:[ ]?(?:[-–—&]|and|to|through)[ ]?(?P<last>{_NUMBER})(?=[:.,*]|$))?
      | (?P<nth>{_ORDINAL})[ ](?:turn|round)\b )"""
_HEADING = re.compile(
    rf"""(?P<lead>(?:in|on|during)[ ](?:the[ ])?)? {_ROUND}
    (?P<open>[ ]?\+|[ ]?[-–][ ]?end|[ ](?:and[ ])?onwards?)? [*_]*
    (?P<mark>[ ]?[:.)]|[ ][-–—]|$)? ,? [*_ ]*""",
    re.IGNORECASE | re.VERBOSE,
)
_MENTION = re.compile(rf"\b(?:in|on|during|by|from)[ ](?:the[ ])?{_ROUND}", re.IGNORECASE | re.VERBOSE)
SESSION = re.compile(rf"(?:session|game|play[ -]?test)[ ]?\#?{_NUMBER}(?=$|[:.,]| [-–—(])", re.IGNORECASE)
_SET_UP = re.compile(
    r"(?:rules|players|date)(?::| (?!.* [a-z]+ [a-z]+ )(?![0-9]+ ?(?:,|and|&)))", re.IGNORECASE
)
_BREAK = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!e\.g\.)(?<!i\.e\.)(?<!\.\.)\s+(?!\()|(?<=[.!?][)\"”])\s+")
_BULLET = re.compile(r"[-+] ")


@dataclass(eq=False)
class Sentence:
    text: str
    line: int
    round: int = 0  # 0 before the first
    is_told: bool = True  # False if it can't be placed in one round, so that it is only a note
    rows: list[Row] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def doubt(self, why: str) -> None:
        if why not in self.doubts:
            self.doubts.append(why)


@dataclass
class Outline:
    """One session's part of a text."""

    sentences: list[Sentence] = field(default_factory=list)
    headings: int = 0
    plain_headings: int = 0  # such as "Turn 3:", which no remark about a round begins with
    round: int = 0  # that the text has reached

    @property
    def opening(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if not sentence.round]

    @property
    def goes_by_rounds(self) -> bool:
        return self.headings > 2 or self.plain_headings > (self.round > 1)


def sentences_in(text: str) -> Iterator[Sentence]:
    for line, paragraph in _unwrapped(text):
        for piece in _BREAK.split(paragraph):
            for start in range(0, len(piece), LONGEST_SENTENCE):
                if any(map(str.isalnum, part := piece[start : start + LONGEST_SENTENCE])):
                    yield Sentence(part, line, is_told=len(piece) <= LONGEST_SENTENCE)


def _unwrapped(text: str) -> Iterator[tuple[int, str]]:
    joined: list[tuple[int, list[str]]] = []
    goes_on = False
    for number, written in enumerate(text.split("\n"), 1):
        line = " ".join(written.split()).lstrip(DRESSING)
        heading = _HEADING.match(line)
        is_new = (
            _BULLET.match(line) or written.lstrip().startswith(tuple("#*•")) or (heading and heading["mark"])
        )
        if goes_on and line and not is_new:
            joined[-1][1].append(line)
        else:
            joined.append((number, [line[2:] if _BULLET.match(line) else line]))
        goes_on = len(line) >= WRAPPED and not line.endswith((".", "!", "?", ":", ")"))
    return ((number, " ".join(lines)) for number, lines in joined)


def _number(word: str) -> int:
    word = word.lower()
    return ORDINALS.get(word) or NUMBER_WORDS.get(word) or int(re.sub("[^0-9]", "", word) or 0)


def outlines_of(text: str) -> list[Outline]:
    """Cut a write-up into its sessions. Round 1, when it comes again, begins another."""
    outlines = [outline := Outline()]
    span, is_open, is_summary, is_titled = "", False, False, False
    for sentence in sentences_in(text):
        heading = _HEADING.match(sentence.text)
        first = _number(heading["first"] or heading["nth"]) if heading else 0
        if heading and first == 1 and heading["mark"] is not None and (outline.round > 1 or is_titled):
            outlines.append(outline := Outline(_handed_on(outline)))
            is_titled = False
        is_titled |= bool(outline.round and SESSION.match(sentence.text))  # the next session has its title
        last = max(first, _number(heading["last"] or "")) if heading else 0
        if (
            heading
            and first
            and outline.round <= first
            and last <= min(outline.round + LONGEST_LEAP, MAX_ROUNDS)
        ):
            outline.round, is_summary = last, False
            outline.headings += 1
            if heading["mark"] is not None and not heading["lead"]:
                outline.plain_headings += 1
            span = heading[0].strip(f"{DRESSING}:.,") if heading["open"] or last > first else ""
            is_open = bool(heading["open"])
            sentence.text = sentence.text[heading.end() :]
        elif outline.round and (other := heading or _MENTION.search(sentence.text)):
            # What follows a mention of a later round may belong to that round too.
            named = _number(other["first"] or other["nth"])
            is_summary = is_summary or named > outline.round or bool(heading)
            sentence.is_told = sentence.is_told and named == outline.round
        if not sentence.text:
            continue
        sentence.round, sentence.is_told = outline.round, sentence.is_told and not is_summary
        if span and sentence.is_told:
            sentence.doubt(f"'{span}' doesn't say in which round this was, so it is put in {outline.round}.")
            is_summary = is_open
        outline.sentences.append(sentence)
    return outlines


def _handed_on(outline: Outline) -> list[Sentence]:
    """Take the next session's title and set-up from the end of this one's last round, and return them."""
    start = next(
        (
            at
            for at, sentence in enumerate(outline.sentences)
            if sentence.round == outline.round
            and (SESSION.match(sentence.text) or _SET_UP.match(sentence.text))
        ),
        len(outline.sentences),
    )
    opening = [Sentence(each.text, each.line) for each in outline.sentences[start:]]
    del outline.sentences[start:]
    return opening
