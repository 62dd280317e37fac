"""What a passage says happened, before it is put into turns and rows."""

from dataclasses import dataclass, field

from logs.formats.text.prose.outline import Sentence
from schema.row import Row

HIGHEST_FACE = 6
LOSER = -5  # whoever lost the fight, where a pronoun leaves that open


@dataclass(eq=False)
class Happening:
    seat: int
    sentence: Sentence
    round: int = field(default=0, kw_only=True)  # where its own words give one


@dataclass(eq=False)
class Deed(Happening):
    action: str
    cells: dict[str, str] = field(default_factory=dict)
    has_arrived: bool = True  # False of a move that is only a roll so far, or toward something


@dataclass(eq=False)
class Count(Happening):
    """What the text says of a track."""

    track: str
    value: int | None  # None for a gain of no told size
    is_change: bool = False
    is_track_a_guess: bool = False
    is_only_if_due: bool = False  # words that mean a prize only from one who has waited long enough


@dataclass(eq=False)
class Fight(Happening):
    """Its seat is the attacker's."""

    defender: int
    is_sure: bool = True  # or only meant, until an outcome shows that it took place
    throws: list[dict[int, int]] = field(default_factory=lambda: [{}])  # by seat; each but the last was a tie
    cards: dict[int, str] = field(default_factory=dict)
    is_over: bool = False  # the defender's own turn has begun
    outright: int | None = None  # who played a card that wins by itself; their die is the damage
    place: str = ""
    loser: int | None = None
    is_attacker_a_guess: bool = False  # a pronoun
    is_loser_a_guess: bool = False
    damage: int | None = None
    lives: dict[int, int] = field(default_factory=dict)  # what each is said to have left, or LOSER
    sentences: list[Sentence] = field(default_factory=list)  # the later ones that tell of it
    rows: list[Row] = field(default_factory=list)

    @property
    def seats(self) -> tuple[int, int]:
        return self.seat, self.defender

    def other(self, seat: int) -> int:
        return self.seat if seat == self.defender else self.defender

    @property
    def by_the_dice(self) -> int | None:
        """The loser, if two dice and no card decide it."""
        last = self.throws[-1]
        return min(last, key=last.__getitem__) if len(set(last.values())) == 2 and not self.cards else None

    @property
    def beaten(self) -> int | None:
        return (
            self.by_the_dice
            if self.loser is None or (self.is_loser_a_guess and self.by_the_dice is not None)
            else self.loser
        )

    @property
    def cost(self) -> int | None:
        faces = self.throws[-1].values()
        return self.damage or (None if self.by_the_dice is None else max(faces) - min(faces))

    @property
    def is_decided(self) -> bool:
        return self.beaten is not None or self.damage is not None or bool(self.lives)

    @property
    def has_its_cost(self) -> bool:
        return (
            self.damage is not None
            or bool(self.lives)
            or self.by_the_dice is not None
            or self.outright in self.throws[-1]
        )

    @property
    def took_place(self) -> bool:
        return self.is_decided or len(self.throws[-1]) + bool(self.cards) >= 2 or len(self.throws) > 1


@dataclass(eq=False)
class Verdict(Happening):
    """Its seat won the game."""
