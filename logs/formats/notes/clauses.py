"""A sentence's tags cut into clauses, each with a subject if it names one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from logs.formats.notes.tagging import Tag

IDLE = "(?:word|way|onto|to|by|with|the|an|tile|deed|now) "  # the shape of a word that counts nothing
_JOINTS = ("joint", "comma", "bracket", "who", "leaving")
_VERBS = ("action", "gain", "score", "get", "lose", "total", "win", "deal", "roll", "out", "has")
_BEFORE_A_SECOND_VERB = ("track", "place", "named", "number", "tile", "by")


@dataclass
class Clause:
    joint: Tag  # that stands before it
    subject: list[Tag] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)  # the rest

    def fits(self, shape: str) -> bool:
        """Tell whether the tags fit a shape: a pattern over their kinds, with a space after each kind."""
        return re.fullmatch(shape, "".join(f"{tag.kind} " for tag in self.tags)) is not None

    def values(self, *kinds: str) -> list[str]:
        return [tag.value for tag in self.tags if tag.kind in kinds]

    def has(self, *kinds: str) -> bool:
        return any(tag.kind in kinds for tag in self.tags)


def clauses_of(tags: list[Tag]) -> list[Clause]:
    """Cut a sentence's tags into clauses. A purpose, as in "goes to attack Bo", is a clause of its own."""
    clauses = [Clause(Tag("start"))]
    for before, tag, following in zip([Tag(""), *tags], tags, [*tags[1:], Tag("")], strict=False):
        clause = clauses[-1]
        is_listed = tag.kind == "comma" or tag.text == "and"
        if is_listed and clause.subject and not clause.tags and following.kind == "player":
            continue
        if tag.kind == "reason":
            clauses.append(Clause(tag, tags=[Tag("hedge")]))
        elif tag.kind in _JOINTS or (tag.kind == "to" and following.kind in _VERBS and clause.tags):
            if clause.subject or clause.tags:
                clauses.append(Clause(tag))
            elif tag.kind != "comma" and tag.text != "then":
                clause.joint = tag
        elif tag.kind in ("player", "pronoun", "they") and not clause.tags:
            clause.subject.append(tag)
        elif tag.kind in _VERBS and tag.text.endswith("ing") and before.kind in _BEFORE_A_SECOND_VERB:
            clauses.append(Clause(Tag("joint"), tags=[tag]))
        else:
            clause.tags.append(tag)
    return [clause for clause in clauses if clause.subject or clause.tags]


def one_for_each(tags: list[Tag], players: int) -> Iterator[list[Tag]]:
    """Yield a sentence for each player of one such as `A and B rolled 4 and 5, respectively`."""
    tags = [tag for tag in tags if tag.kind != "respectively"]
    for place in range(players):
        own, at = list[Tag](), 0
        while at < len(tags):
            items, end = _listed(tags, at)
            own.append(items[place] if len(items) == players else tags[at])
            at = end if len(items) == players else at + 1
        yield own


def _listed(tags: list[Tag], start: int) -> tuple[list[Tag], int]:
    """Return the items of a list of one kind that begins here, and where it ends."""
    items, end = [tags[start]], start + 1
    while items[0].kind in ("player", "number", "place"):
        at = end
        while at < len(tags) and (tags[at].kind in ("comma", "an") or tags[at].text == "and"):
            at += 1
        if at == end or at == len(tags) or tags[at].kind != items[0].kind:
            break
        items.append(tags[at])
        end = at + 1
    return items, end
