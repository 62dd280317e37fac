"""What a reader keeps in mind through a passage: who "he" is, which fight is on, what a total is of."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from engine.replay import Replay
from logs.formats.text.prose.clauses import DENIED, DONE, Clause, is_seat, seats_in
from logs.formats.text.prose.english import GERUND, PAST
from logs.formats.text.prose.happenings import Deed, Fight, Happening
from logs.formats.text.prose.outline import Sentence
from logs.formats.text.prose.tagging import Lexicon

H = TypeVar("H", bound=Happening)
REMEMBERED = 60
DIE = "a die"  # as a topic


@dataclass
class Background:
    """What holds for a whole write-up."""

    lexicon: Lexicon
    genders: dict[int, str] = field(default_factory=dict)  # by seat, where the text shows one
    repeats_pronouns: bool = False  # as in "Ada moves and she heals"
    opponents: dict[int, int] = field(default_factory=dict)  # whom each last fought or went after
    acting: dict[int, list[int]] = field(default_factory=dict)  # by seat, the rounds of its own deeds
    due: list[int] = field(default_factory=list)  # who may have waited long enough for a prize
    damage: int | None = None  # of the last fight
    subjects: list[int] = field(default_factory=list)  # the last that the passage before named


class Telling:
    def __init__(self, replay: Replay, background: Background, *, spans_rounds: bool = False) -> None:
        self.replay, self.lexicon, self.idiom = replay, background.lexicon, background.lexicon.idiom
        self.genders, self.opponents, self.spans_rounds = (
            background.genders,
            background.opponents,
            spans_rounds,
        )
        self.life, self.money, self.prize = (  # their tags
            self.lexicon.track_tag(key) for key in (self.idiom.life, self.idiom.money, self.idiom.prize)
        )
        self.earlier_subjects, self.repeats_pronouns = background.subjects, background.repeats_pronouns
        self.earlier_damage = background.damage
        self.acting, self.due = background.acting, background.due
        self.genders = dict(self.genders)  # this passage's pronouns add to them
        self.living = [seat for seat, is_out in enumerate(replay.state.out) if not is_out]
        self.places = dict(enumerate(replay.game.scene(replay.state).tokens))  # as the passage begins
        self.happenings: list[Happening] = []
        self.sentence = Sentence("", 0)
        self.previous = self.following = self.last_deed = Clause()
        self.subjects: list[int] = []  # the latest that were named
        self.mentioned: list[int] = []  # the latest last
        self.mentioned_in_this_sentence: list[int] = []
        self.round_told = 0  # by the clause that is being read
        self.ahead: list[Clause] = []  # the rest of the sentence
        self.fight: Fight | None = None
        self.topic: tuple[str, int] | None = None  # the track last spoken of, and whose

    def add(self, happening: H) -> H:
        happening.round = self.round_told
        self.happenings.append(happening)
        return happening

    @property
    def latest(self) -> list[Happening]:
        """The newest first. No turn is told in more, and time stays in proportion to the text."""
        return self.happenings[:-REMEMBERED:-1]

    def recent(self, kind: type[H], seat: int) -> list[H]:
        return [each for each in self.latest if isinstance(each, kind) and each.seat == seat]

    def deed(self, seat: int, action: str) -> Deed | None:
        return next((deed for deed in self.recent(Deed, seat) if deed.action == action), None)

    def fight_of(self, seat: int) -> Fight | None:
        """A seat's latest fight. One that is still open goes before one that was only meant."""
        fights = [each for each in self.latest if isinstance(each, Fight) and seat in each.seats]
        if self.fight in fights:
            return self.fight
        return next(
            (each for each in fights if each.is_sure or each.took_place), fights[0] if fights else None
        )

    def is_in_this_breath(self, fight: Fight) -> bool:
        return self.sentence in (fight.sentence, *fight.sentences[-1:])

    def since(self, happening: Happening) -> list[Happening]:
        latest = self.latest[::-1]
        return latest[latest.index(happening) + 1 :] if happening in latest else []

    def speaks_of(self, fight: Fight) -> Fight:
        self.fight = fight
        if not self.is_in_this_breath(fight):
            fight.sentences.append(self.sentence)
        return fight

    def seats_of(self, clause: Clause) -> list[int]:
        named = seats_in(clause.subject)
        if named and clause.gender:  # "she and I"
            return [*dict.fromkeys([*self.seats_of(replace(clause, subject=("@he",))), *named])]
        if named:
            return named
        tag, fight = (*clause.subject, "@he")[0], self.fight
        if (seat := self.by_gender(clause)) is not None:
            return [seat]
        if (
            fight
            and tag == "@he"
            and fight.beaten == fight.defender
            and self.may_be(fight.defender, clause.gender)
        ):
            is_hurt = clause.verb in ("heal", "retreat") or self.idiom.stations.get(
                self.idiom.life
            ) in self.places_in(clause.rest)
            if is_hurt and clause.gender and {*self.subjects} <= {*fight.seats}:
                self.subjects = [fight.defender]
        is_a_claim = clause.verb in ("gain", "get", "claim") and not self.subjects and clause.subject
        if is_a_claim and (clause.find(self.prize) or clause.begins(r"#1(?! T:)") or clause.verb == "claim"):
            due = [seat for seat in self.due if self.may_be(seat, clause.gender)]
            if len(due) > 1 if tag in ("@they", "@all") else tag == "@he" and len(due) == 1:
                return due
        if tag.startswith("@all-but:"):
            return [seat for seat in self.living if str(seat) not in tag.partition(":")[2].split(",")]
        if tag == "@all" and fight and not fight.is_decided and clause.verb in ("roll", "get", "tie", "play"):
            return [*fight.seats]
        if tag in ("@all", "@rest"):
            busy = {each.seat for each in self.latest} | (
                {fight.defender} if fight and tag == "@rest" else set()
            )
            return [seat for seat in self.living if seat not in busy]
        if tag == "@they" and len(self.living) == 2 and not self.subjects[1:]:
            return self.living
        if fight and tag in ("@attacker", "@defender"):
            return [fight.seats[tag == "@defender"]]
        if fight and tag in ("@loser", "@winner") and (beaten := fight.beaten) is not None:
            return [beaten if tag == "@loser" else fight.other(beaten)]
        if tag == "@?":
            return []
        if not clause.subject:  # in a diary, a sentence with none is the writer's
            writer = [seat for seat, gender in self.genders.items() if gender == "@i"]
            return self.subjects or writer * (clause.form == PAST and not clause.is_impersonal)
        subjects = self.subjects or self.earlier_subjects
        if (
            tag == "@they"
            and clause.verb == "heal"
            and (patients := self._at_the_station(self.idiom.life))[1:]
        ):
            return subjects if subjects[1:] else patients
        return subjects if tag == "@they" else subjects[-1:]

    def _at_the_station(self, track: str) -> list[int]:
        return [seat for seat in self.living if self.places.get(seat) == self.idiom.stations.get(track, "")]

    @property
    def last_damage(self) -> int | None:
        told = (each.cost for each in self.latest if isinstance(each, Fight))
        return next(filter(None, told), self.earlier_damage)

    def plays_on(self, seat: int) -> bool:
        """One later deed may be a slip of the pen, but two are not."""
        return all(n > self.sentence.round for n in [0, 0, *self.acting.get(seat, [])][-2:])

    def may_be(self, seat: int, gender: str) -> bool:
        return not gender or self.genders.get(seat, gender) == gender

    def by_gender(self, clause: Clause) -> int | None:
        """Whom "he" or "she" means, where the text shows that it isn't the last subject."""
        subjects, fight = self.subjects or self.earlier_subjects, self.fight
        if fight and clause.joint == "causes" and not fight.is_decided and not seats_in(clause.subject):
            # "Making him lose" is of the other fighter.
            others = [seat for seat in fight.seats[::-1] if self.may_be(seat, clause.gender)]
            return min(others, key=subjects.__contains__, default=None)
        if not clause.gender:
            return None
        if subjects and self.may_be(subjects[-1], clause.gender):
            # In "attacks Bo and he loses", no pronoun would be needed for the attacker.
            is_a_switch = (
                fight
                and clause.joint == "and"
                and self.previous.verb == "fight"
                and self.previous.form != GERUND
                and (not self.repeats_pronouns or self.previous.object_gender == clause.gender)
                and (
                    self.genders.get(fight.seat) != clause.gender
                    or self.genders.get(fight.defender) == clause.gender
                )
                and (clause.verb in ("lose", "drop") or clause.find(f"damage|with #\\d+ {self.life}"))
                and self.may_be(fight.defender, clause.gender)
            )
            # Nor is it the attacker in "attacks Bo, but he wins".
            is_a_contrast = (
                clause.joint == "but"
                and self.previous.verb in ("fight", "push")
                and clause.verb in ("win", "defend", "beat")
            )
            is_a_switch = is_a_switch or (
                fight and is_a_contrast and self.may_be(fight.defender, clause.gender)
            )
            return fight.defender if fight and is_a_switch else None
        near = [*(fight.seats if fight else ()), *(self.mentioned or self.earlier_subjects)[:-4:-1]]
        anywhere = [seat for seat in self.living if self.may_be(seat, clause.gender)]
        is_clear = len(anywhere) == 1 and not (fight and not fight.has_its_cost)
        others = [*(seat for seat in near if self.may_be(seat, clause.gender)), *anywhere * is_clear]
        return others[0] if others else None

    def object_of(self, clause: Clause, seat: int | None) -> int | None:
        """The other player in a clause, by name or as "him"."""
        if named := [int(tag[1:]) for tag in clause.rest if is_seat(tag) and int(tag[1:]) != seat]:
            return named[0]
        return self.somebody_else(seat, clause.object_gender) if clause.find("@him|@them") else None

    def somebody_else(self, seat: int | None, gender: str = "") -> int | None:
        """A second attacker goes for the same defender."""
        if seat is not None and self.fight and seat in self.fight.seats:
            return self.fight.other(seat)
        is_the_last_news = (
            self.fight and self.mentioned and not {*self.mentioned[-2:]} - {*self.fight.seats, seat}
        )
        others = [
            other
            for other in (
                *([self.fight.defender] if self.fight and self.fight.sentence is self.sentence else []),
                *self.mentioned_in_this_sentence[::-1],
                *([] if self.fight else self.mentioned[::-1]),
                *self.hurt_ahead(),
                *([self.fight.defender] if self.fight and is_the_last_news else []),
                *self.mentioned[::-1],
                *self.earlier_subjects,
                self.opponents.get(-1 if seat is None else seat),
                *self.living * (len(self.living) == 2),
            )
            if other is not None and other != seat and other in self.living
        ]
        return next((other for other in others if self.may_be(other, gender)), others[0] if others else None)

    def hurt_ahead(self) -> list[int]:
        """Those whom the rest of the sentence names as a fight's other side."""
        seats = []
        for clause in self.ahead:
            if clause.is_named and clause.verb in ("fight", "move", "head", "stay", "buy", "heal"):
                break
            is_of_a_fight = clause.verb in (
                "lose",
                "win",
                "drop",
                "retreat",
                "push",
                "beat",
                "deal",
                "bring",
                "fight",
            )
            if is_of_a_fight or clause.find(self.life):
                seats += seats_in((*clause.subject, *clause.rest))
        return seats

    def note_mentions(self, clause: Clause) -> None:
        if (seat := self.by_gender(clause)) is not None and not clause.is_aside:
            self.subjects = [seat]
            self.genders.setdefault(seat, clause.gender)
        elif self.fight and len(self.subjects) == 1 and not clause.is_aside and clause.mood == DONE:
            is_on = not self.fight.is_decided or self.is_in_this_breath(self.fight)
            if clause.gender and is_on and not (self.fight.is_decided and clause.verb not in ("win", "beat")):
                self.genders.setdefault(self.subjects[0], clause.gender)
        doers = seats_in(clause.subject)
        if clause.object_gender and self.fight and len(doers) == 1 and doers[0] in self.fight.seats:
            if clause.find("(?:against|on|at) @him"):
                self.genders.setdefault(self.fight.other(doers[0]), clause.object_gender)
        is_nobody = not clause.subject and clause.mood == DENIED
        if is_nobody or clause.subject in (("@all",), ("@rest",)):  # no "he" means them
            self.subjects = seats_in(clause.rest)[:1] or self.subjects
        if named := seats_in(clause.subject):
            self.subjects = named if not clause.is_aside or not self.subjects else self.subjects
        named = [*named, *(int(tag[1:]) for tag in clause.rest if is_seat(tag))]
        self.mentioned = [*self.mentioned[-8:], *named]
        self.mentioned_in_this_sentence = [*self.mentioned_in_this_sentence[-8:], *named]

    def places_in(self, tags: Sequence[str]) -> list[str]:
        """Places and stations, as a cell holds them."""
        lexicon = self.lexicon
        return [
            lexicon.places[int(tag[2:])]
            if tag[0] == "P"
            else self.idiom.stations[lexicon.tracks[int(tag[2:])]]
            for tag in tags
            if tag[:2] in ("P:", "S:")
        ]

    def wins_outright(self, card: str) -> bool:
        return card in self.idiom.fight_cards and card not in self.idiom.bonuses.values()

    def value_of(self, seat: int, track: str) -> float:
        """As the passage begins."""
        return self.replay.game.values(self.replay.state, seat)[self.lexicon.tracks.index(track)]


def full_life(replay: Replay, seat: int) -> int:
    """What the player sat down with."""
    seated = next(step for step in replay.steps if len(step.tracks) > seat)
    return int(seated.tracks[seat][[track.key for track in replay.game.tracks].index(replay.game.idiom.life)])
