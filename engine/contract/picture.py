"""A picture of any game, in terms that the pages can draw without knowing which it is."""

from typing import Generic, NamedTuple

from engine.contract.sight import SeenBy, can_see
from engine.contract.state import NOBODY, S


class Place(NamedTuple):
    id: str  # what a sheet calls it
    x: float
    y: float
    label: str = ""
    kind: str = ""  # gold, green, red, violet or goal; the legend says what each means
    width: float = 1  # in cells


class Arrow(NamedTuple):
    start: str
    end: str
    kind: str


class SpaceTrack(NamedTuple):
    """A number, or one of some words, that every place has."""

    name: str
    start: str = ""  # as a mark would have it
    words: tuple[str, ...] = ()
    is_per_player: bool = False


class Face(NamedTuple):
    """What is printed on a kind of card."""

    name: str
    cost: str = ""
    gain: str = ""
    fields: tuple[tuple[str, str], ...] = ()  # (label, value)
    text: str = ""


class Board(NamedTuple):
    """All of the picture that no step changes."""

    places: tuple[Place, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    legend: tuple[tuple[str, str], ...] = ()  # (kind, meaning); the kind "item" is Scene.items
    row_labels: tuple[str, ...] = ()
    column_labels: tuple[str, ...] = ()
    winding: bool = False  # the places form one path, in order
    links: tuple[tuple[str, str], ...] = ()  # places that are one step apart, where that doesn't show
    everyone_has_a_place: bool = True  # so that a token without one is listed as unknown
    hexes: bool = False
    grows: bool = False  # only the part that is in use is drawn
    tracks: tuple[SpaceTrack, ...] = ()
    faces: tuple[Face, ...] = ()
    phases: tuple[str, ...] = ()


class Mark(NamedTuple):
    """What a place holds of one track."""

    track: int  # among Board.tracks
    seat: int  # whose it is, or NOBODY
    text: str  # it ends in "?" if it is unsure


class Cards(NamedTuple):
    """A pile, as the table shows it."""

    label: str
    seat: int  # its owner, or NOBODY for the table
    cards: tuple[tuple[str, int], ...]  # those that are shown, and how many of each
    hidden: int = 0  # how many more it holds
    unsure: bool = False
    seen_by: SeenBy = "all"
    place: str = ""  # where it lies on the board
    tracks: tuple[tuple[str, ...], ...] = ()  # for each of `cards`, such as "damage 2"; or none for any
    on_top: int = 0  # how many of the first of `cards` lie on top, in this order
    beneath: int = 0  # how many of the last lie at the bottom

    def view(self, seat: int) -> "Cards":
        if can_see(seat, self.seen_by, self.seat):
            return self
        hidden = self.hidden + sum(copies for _, copies in self.cards)
        return self._replace(cards=(), hidden=hidden, tracks=(), on_top=0, beneath=0)


class Scene(NamedTuple):
    tokens: tuple[str | None, ...] = ()  # each player's place; None if unknown or out
    badges: tuple[str, ...] = ()  # a few characters on each token
    remarks: tuple[str, ...] = ()  # a few words beside each player's tracks
    items: tuple[str, ...] = ()  # places that hold a prize
    piles: tuple[Cards, ...] = ()
    marks: tuple[tuple[str, tuple[Mark, ...]], ...] = ()  # for each place that has any
    closed: tuple[str, ...] = ()  # places where nobody may end a move
    walls: tuple[str, ...] = ()  # those of them that nobody may pass through either
    words: tuple[tuple[int, str, str], ...] = ()  # (seat or NOBODY, a track of named values, its word)
    sitting_out: tuple[int, ...] = ()  # seats that are out for now, though not out of the game
    phase: str = ""

    @property
    def secret_seats(self) -> tuple[int, ...]:
        """The seats that hold a secret card which the log knows."""
        return tuple(sorted({pile.seat for pile in self.piles if pile.view(NOBODY).cards != pile.cards}))

    def view(self, seat: int) -> "Scene":
        """Return the scene as the player in a seat sees it, or an onlooker for NOBODY."""
        return self._replace(piles=tuple(pile.view(seat) for pile in self.piles))


class Paragraph(NamedTuple):
    """A paragraph of the rulebook."""

    section: str
    text: str
    source: str = "stated"  # or played, assumed, or gap for what the rules leave out
    setting: str = ""  # the source holds only while this is left as it came
    code: str = ""  # the rule as the designer wrote it


class Odds(NamedTuple):
    """A chance for each place, drawn on the rulebook's board."""

    title: str
    shares: dict[str, float]


class Picture(Generic[S]):
    """What the pages draw of a game. This default has no board and no rulebook."""

    def rulebook(self) -> list[Paragraph]:
        """Return the rules in words, as the settings have them."""
        return []

    def board(self) -> Board:
        return Board()

    def scene(self, state: S) -> Scene:
        """Return the tokens and cards, secret ones too: see `Scene.view`."""
        return Scene()

    def odds(self) -> Odds | None:
        return None
