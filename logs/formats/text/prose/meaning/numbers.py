"""The amounts and totals that a clause holds."""

import re
from typing import NamedTuple

from logs.formats.text.prose.grammar.clauses import Clause
from logs.formats.text.prose.meaning.telling import Telling

_TRACK = r"(?: (?:of )?(?:@\S+ 's )?T:(?P<track>\d+))"
_NO_OTHER = r"(?! card| damage| against| to #| - #| V:roll| of (?!@\S+ 's T:|T:))"
_TOTALS = (
    rf"(?:from )?#\d+ (?:to|->|→) #(?P<n>\d+){_TRACK}?",
    rf"#(?P<n>\d+) (?:/|out of) #\d+{_TRACK}?",
    rf"#(?P<n>\d+){_TRACK}? left",
    rf"(?:to|at|with|on|=|->|→) #(?P<n>\d+){_TRACK}?{_NO_OTHER}",
    r"T:(?P<track>\d+) (?:left )?(?:: |= |of )?#(?P<n>\d+)(?! T:)",
    r"%(?P<n>\d+) T:(?P<track>\d+)",
)
_AMOUNT = re.compile(rf"(?<= )(?:#|[+-])(?P<n>\d+)(?:{_TRACK}|(?P<damage> damage))?(?! card)(?= )")
_BEFORE_AN_AMOUNT = re.compile(r"(?:^|^ @\S+|^ \w+|(?<= )(?:by|for|and|of|total|[,:=]|T:\d+)) $")
_PATTERNS = [re.compile(f"(?<= )(?:{pattern})(?= )") for pattern in _TOTALS]


class Amount(NamedTuple):
    track: str  # blank if the clause doesn't say
    number: int
    is_total: bool


def amounts_in(telling: Telling, clause: Clause) -> list[Amount]:
    text, found = clause.text.partition(" which ")[0] + " ", []
    text = re.sub(r"#\d+ (?:to @\S+ 's|against(?: @\S+ 's)?) #\d+(?! T:)", "dice", text)
    if clause.verb in ("win", "beat", "defend") or (
        clause.verb == "lose" and not clause.find(r"from #\d+ to")
    ):
        text = re.sub(r"#\d+ (?:to|-) #\d+(?! T:)|with #\d+(?! T:| left)|by #\d+", "dice", text)
    if clause.verb in ("deal", "lose"):  # a card's bonus
        text = re.sub(r"(with|of) [+-]\d+(?! T:| damage)", r"\1 card", text)
    if clause.verb == "bracket":
        text = re.sub(r"from #\d+(?! to)", "", text)

    def track_of(match: re.Match[str]) -> str:
        if match.groupdict().get("damage"):
            return telling.idiom.life
        return telling.lexicon.tracks[int(match["track"])] if match["track"] else ""

    for pattern in _PATTERNS:
        for match in pattern.finditer(text):
            found.append((match.start(), Amount(track_of(match), int(match["n"]), True)))
        text = pattern.sub(lambda match: "x" * len(match[0]), text)
    for match in _AMOUNT.finditer(text):
        # With no track, a number is an amount only where one belongs: not the 1 of "in one go".
        if track_of(match) or _BEFORE_AN_AMOUNT.search(text, 0, match.start()):
            found.append((match.start(), Amount(track_of(match), int(match["n"]), False)))
    return [amount for _, amount in sorted(found)]


def share_of(amounts: list[Amount], place: int, subjects: int) -> list[Amount]:
    """Of "lose 3 and 2 health, respectively"."""
    if subjects < 2 or len(amounts) < subjects or len({amount.track for amount in amounts} - {""}) > 1:
        return amounts
    return [amount._replace(track=amounts[subjects - 1].track) for amount in amounts[place::subjects]]
