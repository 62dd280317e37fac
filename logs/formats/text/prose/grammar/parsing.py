"""A sentence's tags cut into clauses."""

import re
from dataclasses import replace

from logs.formats.text.prose.grammar.clauses import (
    DENIED,
    DONE,
    EARLIER,
    MEANT,
    TRIED,
    Clause,
    is_seat,
    is_verb,
    seats_in,
)
from logs.formats.text.prose.grammar.english import BASE, GERUND, PAST, PRESENT

_BEFORE_AN_OBJECT = frozenset(
    [
        "to",
        "toward",
        "with",
        "against",
        "from",
        "on",
        "at",
        "by",
        "for",
        "of",
        "off",
        "than",
        "upon",
        "around",
        "past",
        "behind",
        "beside",
    ]
)
_NEVER_SUBJECTS = ("@him", "@her", "@them")
_MOODS = {"not": DENIED, "will": MEANT, "wishes": MEANT, "tries": TRIED}
_LEADING_ON = ("does", "ongoing", "starts", "causes", "will", "wishes", "tries")
_SAME_IN_THE_PAST = ("V:beat", "V:deal", "V:bring")
_BEFORE_A_SUBJECT = (
    "",
    "(",
    ")",
    "because",
    "sees",
    "earlier",
    "that",
    "when",
    "where",
    "if",
    "will",
    "before",
    "so_that",
    "measure",
    "again",
    "time",
)
_GENDERS = {"@he": "@he", "@him": "@he", "@she": "@she", "@her": "@she"}
_OWNERS = {"@his": "@he", "@her": "@she", "@their": ""}
_BRIEF = ("have", "get", "gain", "claim", "heal")  # of "before he scores" and "while she is down"
_BREAKS = (",", ";", "and", "but", "while", "so", ":", "-", "which")


def clauses_of(tags: list[str]) -> list[Clause]:
    if "you" in tags and not any(tag[0] == "@" for tag in tags):  # a remark on the game
        return []
    parser = _Parser(_without_auxiliaries(tags))
    while parser.at < len(parser.tags):
        parser.take()
    clauses = [clause for clause in parser.clauses if clause.verb or clause.rest]
    # "After rolling a 4, Ada moves": what comes before any subject has the first one.
    first = next((clause for clause in parser.clauses if clause.subject), None)
    for clause in clauses:
        if clause.subject or not first:
            break
        if clause.form == GERUND or clause.rest[:1] == ["with"]:
            clause.subject = first.subject
    return clauses


def _without_auxiliaries(tags: list[str]) -> list[str]:
    """ "Is attacked" and "gets attacked" become "passive attacked". "Has to" and "ends up" only lead on."""
    kept = []
    for at, tag in enumerate(tags):
        ahead = [*(other for other in tags[at + 1 : at + 4] if other != "each"), "", ""]
        verb = ahead[1] if ahead[0] == "not" else ahead[0]
        is_auxiliary, is_be = tag.startswith(("V:have", "V:be:")), tag.startswith(("V:be:", "V:get"))
        if is_auxiliary and (verb in _LEADING_ON or (verb == "to" and is_verb(ahead[1]))):
            kept += ["does"] * (verb == "to")
        elif (
            (is_auxiliary or is_be)
            and is_verb(verb)
            and (not verb.endswith(BASE) or (is_be and verb.startswith(_SAME_IN_THE_PAST)))
        ):
            kept += ["ongoing" if verb.endswith(GERUND) else "passive"] * is_be
            kept += ["had"] * (tag == "V:have:past" and verb.endswith(PAST))
        else:
            kept.append(tag.replace("V:be:", "V:have:"))
    return kept


class _Parser:
    def __init__(self, tags: list[str]) -> None:
        self.tags, self.at = tags, 0
        self.clauses, self.round = [Clause()], 0
        self.joint = ""
        self.is_unreal = False  # after "could have"
        self.is_relative = False  # within "the tile that Bo left"
        self.lead: list[str] = []  # the words since the last verb or break
        self.main: tuple[str, ...] = ()  # the subject that an aside interrupts
        self.is_aside = self.interrupts = False  # the second of "before he could take it, and wins"
        self.outside: tuple[str, ...] | None = None  # the subject before an open bracket

    @property
    def clause(self) -> Clause:
        return self.clauses[-1]

    def _tag(self, ahead: int) -> str:
        return self.tags[self.at + ahead] if 0 <= self.at + ahead < len(self.tags) else ""

    def take(self) -> None:
        tag = self._tag(0)
        if is_verb(tag):
            self._verb(tag)
        elif tag[0] == "@":
            self._player(tag)
        elif tag[:2] == "R:":  # it tells of the clause that it ends, or else of those that follow
            if self.clause.verb and self._tag(-3) not in _BREAKS:
                self.clause.round = int(tag[2:])
            else:
                self.round = int(tag[2:])
        elif tag == "(":
            self.outside = self.clause.subject
            self.clauses.append(Clause(self.clause.subject, verb="bracket"))
        elif tag == ")":
            before = next(
                (c for c in self.clauses[:-6:-1] if c.verb != "bracket" and c.subject == self.outside),
                Clause(),
            )
            self.clauses.append(
                replace(
                    before, is_named=False, rest=[], verb=before.verb * (before.verb in ("roll", "move", ""))
                )
            )
        else:
            self._word(tag)
        self.at += 1

    def _word(self, tag: str) -> None:
        if self.is_relative and tag in _BREAKS and (self.clause.verb or self.clause.rest):
            follows = self._tag(1 + (self._tag(1) in ("and", "does", "tries")))
            is_of_who = self.clause.subject == self.main and tag != ","
            self.is_relative = is_of_who
            if is_verb(follows) and not follows.endswith(GERUND) and not is_of_who:
                self.lead, self.is_aside = [], False
                self._begin(self.main)
                return
        if tag in ("because", "sees"):
            self.is_aside = True
        elif self.is_aside and (
            tag in (",", ";", "but", "so")
            or (tag == "and" and self.clause.verb == "have" and is_verb(self._tag(1)))
        ):
            is_over = self.clause.verb in ("have", "stay", "") or not self.clause.is_aside or tag != ","
            is_over |= self.clause.mood == EARLIER
            self.is_aside = False
            if is_over and self.main and self.clause.subject != self.main:
                self.clauses.append(Clause(self.main))
        elif (
            self.interrupts
            and self.main
            and (
                (tag == "," and self._tag(1) in ("and", "but"))
                or (
                    tag == "and"
                    and is_verb(self._tag(1))
                    and self.clause.verb in _BRIEF
                    and len(self.clause.rest) < 2
                )
            )
        ):
            self.interrupts = False
            self.clauses.append(Clause(self.main))
        if tag == "earlier":
            self.clause.mood = EARLIER
        elif tag == "will" and self.clause.verb and not is_verb(self._tag(1)) and not self._tag(1):
            self.clause.mood = MEANT
        self.lead = [] if tag in _BREAKS else [*self.lead[-8:], tag]
        if (
            self.clause.verb
            or self.clause.rest
            or tag not in ("all", ":", "-", ",", "each", "passive", "had", "ongoing", "does", "and")
        ):
            self.clause.rest.append(tag)

    def _player(self, tag: str) -> None:
        before, after = self._tag(-1), self._tag(1)
        if after == "'s":
            self._owner(tag)
        elif self._is_object(tag, before, after):
            if tag in ("@him", "@her"):
                self.clause.object_gender, tag = _GENDERS[tag], "@him"
            self.clause.rest.append(tag)
            self.lead = [*self.lead, tag]
            if "who" in (after, self._tag(2) * (after == ",")):
                self.at += 1 + (after == ",")
                self.main, self.is_aside = self.clause.subject, True
                self._begin((tag,))
        else:
            group, self.joint = [tag], before
            while step := self._next_in_group():
                self.at += step
                group.append(self._tag(0))
            if "because" in self.lead and before not in ("because", "that"):  # "because of the card, Ada"
                self.is_aside = False
            self.interrupts = before in ("before", "so_that", "will", "when") or (
                before == "while" and not is_seat(tag)
            )
            is_of_a_thing = before in ("tile", "card", "one") or before[:2] in ("S:", "T:", "C:", "P:")
            self.is_relative |= bool(self.main) and (before == "that" or (is_of_a_thing and after == "had"))
            if not (self.is_aside or self.interrupts or self.is_relative) and before != "causes":
                self.main = tuple(group)
            if self._tag(1) == "who" or (self._tag(1), self._tag(2)) == (",", "who"):
                self.is_relative = self._tag(1) == "," and before in ("", *_BREAKS)
                self.at += 1 + (self._tag(1) == ",")
            self._begin(tuple(group))

    def _begin(self, subject: tuple[str, ...]) -> None:
        self.lead = [word for word in self.lead if word in ("will", "wishes", "causes", "before", "so_that")]
        gender = _GENDERS.get(subject[0], "")
        subject = ("@he", *subject[1:]) if gender else subject
        self.clauses.append(
            Clause(
                subject, all(map(is_seat, subject)), is_aside=self.is_aside, gender=gender, joint=self.joint
            )
        )

    def _next_in_group(self) -> int:
        joins = 2 if (self._tag(1), self._tag(2)) == (",", "and") else int(self._tag(1) in (",", "and", "/"))
        return joins + 1 if joins and (is_seat(following := self._tag(joins + 1)) or following == "@?") else 0

    def _is_object(self, tag: str, before: str, after: str) -> bool:
        if before == "causes" or (before == "in" and is_verb(after)):
            return False
        if tag in _NEVER_SUBJECTS or (tag in ("@loser", "@winner") and before.startswith("V:have")):
            return True
        is_finite = after == "had" or (is_verb(after) and not after.endswith((GERUND, BASE)))
        wants_an_object = self.clause.verb in (
            "fight",
            "beat",
            "kill",
            "head",
            "push",
            "move",
            "other",
        ) and not (self.clause.is_noun or self.clause.is_impersonal)
        if tag in ("@he", "@she", "@they") or (is_finite and (self._has_object() or not wants_an_object)):
            return False
        if (
            before in ("with", "to")
            and after.endswith(GERUND)
            and (self.clause.verb != "fight" or self._has_object() or self._tag(-2) == ",")
        ):
            return False
        if before == "with" and after in ("at", "on", "down", "left") and self._tag(2)[:1] != "P":
            return False
        if (
            before == "and"
            and len(self.clause.subject) > 1
            and is_seat(self._tag(-2))
            and not (is_verb(after) or after == "and")
        ):
            return True  # "... attack Bo and Cy, respectively"
        if before == "after":
            return self.clause.verb in ("move", "head") and not self.clause.rest[:-1]
        if before in _BEFORE_AN_OBJECT or (is_verb(before) and not self.clause.is_noun):
            return True
        leads_on = is_verb(after) or after in (*_LEADING_ON, "passive", "had", "not")
        return (
            bool(self.clause.subject)
            and not leads_on
            and before not in (*_BREAKS, *_BEFORE_A_SUBJECT)
            and not before.startswith(("#", "T:", "P:"))
        )

    def _has_object(self) -> bool:
        return any(map(is_seat, self.clause.rest))

    def _owner(self, tag: str) -> None:
        """ "Ada's health drops", "Ada's roll" and "on Ada's turn" are about Ada."""
        thing, then = self._tag(2), self._tag(3)
        is_topic = (
            (thing[:2] == "T:" or thing == "card")
            and (is_verb(then) or then == "passive")
            and not is_verb(self._tag(-1))
        )
        gender = _OWNERS.get(tag)
        self.at += 1
        if gender is None and (thing.startswith("V:roll") or (thing == "measure" and not self.clause.verb)):
            self._begin((tag,))
        elif is_topic:
            self._begin((tag if gender is None else gender or "@he",))
        else:
            self.clause.rest += [tag if gender is None else "@his", "'s"]
            self.clause.owner_gender = self.clause.owner_gender or gender or ""

    def _verb(self, tag: str) -> None:
        sign, name, form = tag.split(":")
        verb, clause, lead = name if sign == "V" else f"A:{name}", self.clause, self.lead
        is_noun = self._tag(-1) in ("the", "'s", "this", "that", "in", "of") or self._tag(-1)[:1] == "%"
        is_noun &= form != PAST and self._tag(-1) != "that" and (form != GERUND or self._tag(-1) == "the")
        if (
            (is_noun or form == BASE)
            and verb in ("fight", "roll")
            and clause.verb in ("win", "lose", "tie")
            and len(clause.rest) < 2
        ):
            return
        new = Clause(clause.subject, verb=verb, form=form, is_aside=self.is_aside, is_noun=is_noun)
        new.round = self.round
        new.mood, new.is_passive = self._mood(new), "passive" in lead
        new.is_impersonal = bool({"it", "which", "when", "game"} & {*lead[-2:], self._tag(-1)}) and bool(
            clause.verb or not clause.is_named
        )
        # In "The cat walked in", something other than a player does it.
        doer = next((word for word in reversed(lead) if word not in ("passive", "had")), "")
        is_anothers = doer.isalpha() and doer not in (
            *_LEADING_ON,
            *_BEFORE_AN_OBJECT,
            "not",
            "each",
            "again",
        )
        new.is_impersonal |= (
            is_anothers
            and (not clause.subject or (verb == "have" and bool(clause.verb)))
            and form in (PAST, PRESENT)
        )
        new.is_passive |= (
            clause.is_passive
            and self._tag(-1) == "and"
            and verb in ("beat", "kill", "push")
            and form == PAST
            and self._tag(1)[:1] != "@"
        )
        new.is_ongoing = bool({"starts", "ongoing"} & {*lead})
        self.is_unreal = "will" in lead
        new.gender, new.is_starting = clause.gender, "starts" in lead
        if not clause.verb and not any(re.match(r"[#PS]|[+-]\d", word) for word in clause.rest):
            new.is_named, new.rest = (
                clause.is_named,
                [word for word in clause.rest if word[:2] == "T:" and clause.rest == [word]],
            )
            new.joint = clause.joint
            new.named_before = seats_in(self.clauses.pop().rest)
        elif lead and lead[-1] != "@him":
            del clause.rest[len(clause.rest) - (clause.rest[-1:] == ["to"]) :]
        self.clauses.append(new)
        self.lead = []

    def _mood(self, new: Clause) -> str:
        lead = self.lead
        before = next(
            (clause for clause in self.clauses[:-4:-1] if clause.verb not in ("", "bracket")), Clause()
        )
        if moods := [
            _MOODS[word] for word in lead if word in _MOODS and (word != "not" or "#" not in "".join(lead))
        ]:
            return DENIED if DENIED in moods else MEANT if MEANT in moods else TRIED
        if "had" in lead and (self.is_aside or self.is_relative):
            return EARLIER
        if "so_that" in lead and new.form != PAST and new.verb not in ("lose", "drop", "have"):
            return MEANT
        if "before" in lead and new.verb in ("gain", "get", "claim", "fight", "die"):
            return MEANT
        if lead[-1:] == ["to"] and not {"does", "ongoing", "starts", "causes"} & {*lead}:
            is_its_point = before.verb in ("spend", "play") or (
                before.verb == "roll" and new.verb in ("move", "get", "win", "beat", "head")
            )
            return before.mood if is_its_point else MEANT
        if new.form == GERUND and lead[-1:] in (["for"], ["of"], ["from"], ["on"], ["about"], ["toward"]):
            return MEANT
        if new.form == GERUND and lead == ["by"] and before.mood == MEANT:
            return MEANT
        is_joined = self._tag(-1) in ("and", "or") and new.form == before.form
        is_joined &= new.form == BASE or (new.form == PAST and before.mood == MEANT and self.is_unreal)
        return before.mood if is_joined and before.mood != EARLIER else DONE
