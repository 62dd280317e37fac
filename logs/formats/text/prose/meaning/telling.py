"""What a reader keeps in mind through a passage: who was named, which fight is on, what a total is of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from engine.replay import Replay
from logs.formats.text.prose.grammar.clauses import Clause
from logs.formats.text.prose.grammar.lexicon import Lexicon
from logs.formats.text.prose.meaning.happenings import Deed, Fight, Happening
from logs.formats.text.prose.outline import Sentence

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
    stations: dict[int, str] = field(default_factory=dict)  # the kind that each is on, if any
    damage: int | None = None  # of the last fight
    subjects: list[int] = field(default_factory=list)  # the last that the passage before named


class Telling:
    def __init__(self, replay: Replay, background: Background, *, spans_rounds: bool = False) -> None:
        self.replay, self.lexicon, self.idiom = replay, background.lexicon, background.lexicon.idiom
        self.background, self.spans_rounds = background, spans_rounds
        self.life, self.money, self.prize = (  # their tags
            self.lexicon.track_tag(key) for key in (self.idiom.life, self.idiom.money, self.idiom.prize)
        )
        self.genders = dict(background.genders)  # this passage's pronouns add to them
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

    @property
    def last_damage(self) -> int | None:
        told = (each.cost for each in self.latest if isinstance(each, Fight))
        return next(filter(None, told), self.background.damage)

    def plays_on(self, seat: int) -> bool:
        """One later deed may be a slip of the pen, but two are not."""
        return all(n > self.sentence.round for n in [0, 0, *self.background.acting.get(seat, [])[-2:]][-2:])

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

    def is_of_a_healing_station(self, clause: Clause) -> bool:
        return self.idiom.stations.get(self.idiom.life) in self.places_in(clause.rest)

    def wins_outright(self, card: str) -> bool:
        return card in self.idiom.fight_cards and card not in self.idiom.bonuses.values()

    def value_of(self, seat: int, track: str) -> float:
        """As the passage begins."""
        return self.replay.game.values(self.replay.state, seat)[self.lexicon.tracks.index(track)]


def full_life(replay: Replay, seat: int) -> int:
    """What the player sat down with."""
    seated = next(step for step in replay.steps if len(step.tracks) > seat)
    return int(seated.tracks[seat][[track.key for track in replay.game.tracks].index(replay.game.idiom.life)])
