"""Where each round's passage begins: at a heading, a list's number, or a mention in a story."""

import re
from collections.abc import Callable
from typing import NamedTuple

from logs.formats.text.prose.grammar.english import NUMBERS, ORDINALS, number_in, ordinal_in
from schema.limits import MAX_ROUNDS

DRESSING = " \t>#*_-•=|"
LONGEST_RANGE = 12  # a longer run of rounds is told in sum
LONGEST_LEAP = 3  # from one round that is told to the next
NUMBER = rf"(?:[0-9]{{1,5}}|{'|'.join(sorted(NUMBERS, key=len, reverse=True))})\b"
ORDINAL = rf"(?:[0-9]{{1,3}}(?:st|nd|rd|th)|{'|'.join(ORDINALS)})\b"
_LEAD = r"(?<![^\W_]) (?P<lead>(?:in|on|during|for|by|from|at)[ ](?:the[ ]|our[ ])?|the[ ]|our[ ])?"
_ROUND = re.compile(
    rf"""(?imx) {_LEAD}
    (?: (?:turns?|rounds?|rn?d\.?|(?<![^\n])move|(?P<short>[tr]))[ ]{{0,2}}\#?(?P<first>{NUMBER})
        (?: (?:[ ]?(?:[-–—/&]|,(?=[ ]?[0-9]+(?:,|[ ]and|:))|,?[ ]?and|to|through|thru)
            [ ]?(?:turn[ ]|round[ ]|[tr])?) (?P<last>{NUMBER})){{0,6}}
      | (?P<nth>{ORDINAL}|opening|next|following)
        (?:[ ]and[ ](?:(?P<last_nth>{ORDINAL})|last|final))?[ ](?:go[ ]round|turn|round)s?\b
      | (?P<bare>{ORDINAL})(?=[,:.]|[ ](?-i:[A-Z]|s?he\b|they\b)) )
    (?P<open> [ ]?\+ | [ ]?[-–][ ]?(?:end|\?) | [ ]to[ ](?:the[ ])?end
      | [ ](?:and[ ])?(?:onwards?|beyond|after(?=:)|later|up(?=:)|on(?=[:,.])) )?
    (?P<mark>[*_]{{0,2}}[ ]?(?:\([^()\n]{{0,30}}\))?(?:[:.),]|[ ][-–—]|[ \t]*$))?"""
)
_LIST_ITEM = re.compile(
    r"""(?mx) ^[ \t]{0,8} (?P<sign>\#)? (?P<first>[0-9]{1,3}) (?:[-–](?P<last>[0-9]{1,3}))?
    (?: [.):] | [ ][-–—] | (?(sign)|(?!)) ) (?=[ \t]{1,8}\S)"""
)
_NO_NEWS = re.compile(r"(?i)\b(?:before|since|than|like|as) $")
_ONE_OF_MANY = re.compile(r"(?i)\b(?:his|her|their|my|its|a|every|each|one) $")  # "her second turn"
_JOINT = re.compile(r"(?i)(?:[,;] (?:and|but|so|while|then)|[,;]| and| but| so| while| then) ")
_SENTENCE_END = re.compile(r"[.!?][\")”]?\s+|\n\s*\n|\n(?![a-z])")


class Heading(NamedTuple):
    start: int
    end: int  # its start, if its words are part of a sentence
    first: int
    last: int | None  # None for "Turn 9+"
    text: str
    is_plain: bool = False  # it begins a line, and a mark follows it


Finder = Callable[[str, int, int], list[Heading]]


def finder_for(text: str) -> Finder:
    """A text keeps to one way, so its pages of rules aren't taken for a story or a list."""
    standing = _standing(text, 0, len(text))
    plain = sum(heading.is_plain for heading in standing)
    is_late = bool(standing) and standing[0].first > 2  # the first rounds are told as a story
    for finder in (_mentioned, _listed):
        if (found := len(finder(text, 0, len(text)))) > max(2, len(standing)) and (
            plain < found / 2 or is_late
        ):
            return _standing if finder is _listed and plain > 1 else finder
    return _standing


def _leads(text: str, at: int) -> str:
    """Whether this place begins a "line", a "sentence", or neither."""
    before = text[max(0, at - 14) : at].rstrip(DRESSING)
    return "line" if not before or before.endswith("\n") else "sentence" * before.endswith((*".!?)]",))


def _heading_of(text: str, match: re.Match[str], reached: int) -> Heading:
    nth, lead = (match["nth"] or match["bare"] or "").lower(), (match["lead"] or "").lower()
    first = (
        {"opening": 1, "next": reached + 1, "following": reached + 1}.get(nth, ordinal_in(nth))
        if nth
        else number_in(match["first"].lower())
    ) or 0
    last = number_in((match["last"] or "").lower()) or ordinal_in((match["last_nth"] or "").lower()) or first
    is_open = match["open"] or (lead.startswith("from") and last == first) or last - first > LONGEST_RANGE
    return Heading(
        *match.span(),
        first if first <= MAX_ROUNDS - LONGEST_RANGE else 0,
        None if is_open else max(first, last),
        match[0].strip(f"{DRESSING}:.,)"),
        _leads(text, match.start()) == "line"
        and bool(match["mark"])
        and not lead
        and not _is_relative(match),
    )


def _is_relative(match: re.Match[str]) -> bool:
    """Such as "the next turn" and "On the third,", which only a story's order makes a round."""
    return bool(match["bare"]) or (match["nth"] or "").lower() in ("next", "following")


def _is_dictated(text: str, start: int, end: int) -> bool:
    return text.count(".", start, end) * 400 < end - start


def _standing(text: str, start: int, end: int) -> list[Heading]:
    """A mention of a round is a heading if it stands like one, and the count of rounds bears it out."""
    found: list[Heading] = []
    reached = 0
    is_dictated = _is_dictated(text, start, end)
    for match in _ROUND.finditer(text, start, end):
        heading, leads = _heading_of(text, match, reached), _leads(text, match.start())
        first = heading.first
        if not first or (match["short"] and leads != "line") or _is_relative(match):
            continue
        is_next = first == reached + 1
        if (
            heading.is_plain
            or (leads and reached < first <= reached + LONGEST_LEAP and (reached or is_next))
            or (is_next and (is_dictated or (match["mark"] or "").endswith(":")) and not match["nth"])
        ):
            if heading.is_plain and first == 1 and all(each.first == 1 for each in found):
                found.clear()  # the rules spoke of the first turn
            found.append(heading)
            reached = heading.last or first
    return found


def _mentioned(text: str, start: int, end: int) -> list[Heading]:
    """In "I spent two beads on turn seven", the round begins with its sentence or its clause."""
    found: list[Heading] = []
    reached, told_up_to, is_dictated = 0, start, _is_dictated(text, start, end)
    matches = [
        match
        for match in _ROUND.finditer(text, start, end)
        if not _NO_NEWS.search(before := text[max(0, match.start() - 8) : match.start()])
        and (match["lead"] or not _ONE_OF_MANY.search(before))
    ]
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        heading, leads = _heading_of(text, match, reached), _leads(text, match.start())
        is_a_forecast = (
            following
            and not _is_relative(following)
            and reached < _heading_of(text, following, reached).first < heading.first
        )
        is_afresh = heading.first == 1 and leads == "line" and reached > 1
        if not is_afresh and (
            not reached < heading.first <= reached + LONGEST_LEAP
            or is_a_forecast
            or (
                _is_relative(match)
                and not (
                    (leads or (match["lead"] or "").lower() == "in the ")
                    and reached
                    and heading.first < reached + LONGEST_LEAP
                )
            )
        ):
            continue
        if not (leads or is_dictated):
            cut = _start_of_clause(text, told_up_to, match.start(), is_first=not found)
            heading = heading._replace(start=cut, end=cut)
        found.append(heading)
        reached, told_up_to = heading.last or heading.first, match.end() - bool(match["mark"])
    return found


def _start_of_clause(text: str, earliest: int, at: int, *, is_first: bool) -> int:
    ends = [match.end() for match in _SENTENCE_END.finditer(text, earliest, at)]
    joints = [*_JOINT.finditer(text, ends[-1] if ends else earliest, at)]
    if joints and joints[-1].end() == at and at - (ends[-1] if ends else earliest) > 12:
        return at
    if ends or is_first:
        return ends[-1] if ends else earliest
    return next((each for each in joints if each[0][0] in ",;"), joints[0]).end() if joints else at


def _listed(text: str, start: int, end: int) -> list[Heading]:
    found: list[Heading] = []
    reached = 0
    for match in _LIST_ITEM.finditer(text, start, end):
        first = int(match["first"])
        last = max(first, int(match["last"] or 0))
        if first in (1, reached + 1) and last - first <= LONGEST_RANGE:
            found.append(Heading(*match.span(), first, last, match[0].strip(" \t#.):-–—"), is_plain=True))
            reached = last
    return found
