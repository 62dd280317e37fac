"""Every name that a ruleset declares, and where its value is kept."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, get_args

from engine.contract.sight import SeenBy, can_see
from engine.language.parts import kinds
from engine.language.parts.card_keys import CardKeys
from engine.language.parts.declarations import (
    ActionPart,
    BoardPart,
    CardPart,
    Per,
    PilePart,
    TrackPart,
    TriggerPart,
)
from engine.language.parts.kinds import Kind
from engine.language.parts.limits import MOST_CARDS_WITH_THEN, MOST_ITEMS, MOST_PILES_ON_SPACES
from engine.language.parts.terrain import Terrain
from engine.language.parts.values import PLAYERS, Card, Mistake
from engine.words import fold, listing, quote, repeated, suggest


class Moment(NamedTuple):
    """A moment at which triggers can run, which a trigger names in its `when`."""

    words: str
    has_me: bool = True
    gives: Mapping[str, Kind] = {}


MOMENTS = {
    "setup": Moment("At set-up", has_me=False),
    "round_start": Moment("As a round begins", has_me=False),
    "turn_start": Moment("As a turn begins"),
    "after_action": Moment(
        "After each action", gives={"action": kinds.TEXT, "target": kinds.ANY, "card": kinds.CARD}
    ),
    "turn_end": Moment("As a turn ends"),
    "round_end": Moment("As a round ends", has_me=False),
    "game_end": Moment("At the end of the game", has_me=False),
}


PIECES = "player and space"


class Phase(NamedTuple):
    name: str
    actions: float  # infinite for any number
    can_pass: bool


class Script(NamedTuple):
    """All that the language needs of a ruleset."""

    tracks: Sequence[TrackPart]
    dials: Mapping[str, Any]
    actions: Sequence[ActionPart]
    cards: Sequence[CardPart]
    triggers: Sequence[TriggerPart]
    helpers: str
    strategies: Mapping[str, str]
    most_players: int
    piles: Sequence[PilePart] = ()
    played_to: str = "discard"
    board: BoardPart = BoardPart()
    moments: Mapping[str, Moment] = MOMENTS
    is_own_game: bool = False  # only such a game has phases, an order of its own, and piles with a top
    phases: Sequence[Phase] = ()
    card_keys: Mapping[str, CardKeys] = {}
    played_anyway: frozenset[str] = frozenset()  # cards that can be played, though they have no rule
    keeps_hands: bool = True  # otherwise no rule deals, and a player may turn out to hold any card
    has_turns: bool = True
    # What a game written in Python brings to the rules that are added to it.
    fields_only: frozenset[str] = frozenset()  # tracks of a space whose names stay free for other uses
    built_in_cards: frozenset[str] = frozenset()
    spoken: Mapping[str, str] = {}  # a track as sentences call it
    names_the_fallen: bool = False

    def rules(self) -> list[str]:
        """Return the text of every rule that plays the game.

        Strategies are left out, since they only choose.
        """
        of_moves = (
            code for part in (*self.actions, *self.cards) for code in (part.only_if, part.target, part.do)
        )
        of_triggers = (code for part in self.triggers for code in (part.only_if, part.do))
        of_cards = (keys.then for keys in self.card_keys.values())
        return [*filter(None, (*of_moves, *of_triggers, *of_cards, self.helpers))]

    def calls(self, *functions: str) -> bool:
        """Tell whether a rule or a strategy calls one of these functions of the language."""
        text = "\n".join([*self.rules(), *self.strategies.values()])
        called = set(re.findall(r"(\w+) *\(", text)) - set(re.findall(r"\bdef +(\w+)", self.helpers))
        return not called.isdisjoint(functions)


class TrackSlot(NamedTuple):
    part: TrackPart
    at: int  # among the tracks of its `per`


class PileSlot(NamedTuple):
    name: str
    per: str
    seen_by: SeenBy
    refill: str
    at: int = 0  # among the piles of its `per`
    role: bool = False  # the first card to come into it is its owner's role
    chart: bool = True


BUILT_IN_PILES = (
    PileSlot("deck", "table", "nobody", "discard"),
    PileSlot("discard", "table", "all", ""),
    PileSlot("hand", "player", "owner", ""),
)


@lru_cache(maxsize=1024)
def identifier(name: str) -> str:
    """Return a name as a rule writes it, with underscores for spaces."""
    return "_".join(unicodedata.normalize("NFKC", name).split())


class Names:
    def __init__(self, script: Script) -> None:
        self.script, self.terrain = script, Terrain(script.board)
        self.space_kind = kinds.NUMBERED_SPACE if self.terrain.is_track else kinds.SPACE
        numbers_first = sorted(script.tracks, key=lambda track: bool(track.values))
        self.tracks_per = {per: [t for t in numbers_first if t.per == per] for per in get_args(Per)}
        self.starts = {per: [track.start for track in tracks] for per, tracks in self.tracks_per.items()}
        self.has_card_tracks = bool(self.tracks_per["card"])
        self.cards_in_play = {card: keys for card, keys in script.card_keys.items() if keys.while_in}
        # Whether `is` tells one copy of a card from another, and whether anything at all needs to.
        self.tells_copies_apart = self.has_card_tracks or bool(self.cards_in_play)
        self.has_copies = self.tells_copies_apart or script.calls(
            "top", "put_on_top", "put_under", "show", "seen", "pass_on"
        )
        self.tracks = {
            identifier(track.name): TrackSlot(track, at)
            for group in self.tracks_per.values()
            for at, track in enumerate(group)
        }
        self.piles = self._piles()
        self.piles_per = {
            per: [p for p in self.piles.values() if p.per == per] for per in ("table", "space", "player")
        }
        # The piles that no player owns, in their order among all piles. Each player's follow them.
        self.shared_piles = self.piles_per["table"] + self.piles_per["space"] * len(self.terrain.spaces)
        self.role_piles = {  # each one's owner, by its place among all piles
            self.pile_at(pile, seat): seat
            for pile in self.piles_per["player"]
            if pile.role
            for seat in range(len(PLAYERS))
        }
        self.constants: dict[str, tuple[Any, Kind]] = {
            **{identifier(name): (value, kinds.kind_of(value)) for name, value in script.dials.items()},
            **{
                identifier(name): (zone, kinds.list_of(self.space_kind))
                for name, zone in self.terrain.zones.items()
            },
        }
        self.cards, self.card_fields = self._cards()
        self._check_distinct()
        self._check_spaces()
        self.played_to = self._landing(script.played_to, "played_to")
        self.cards_played_to = {
            card: self._landing(keys.played_to, f"The played_to of {quote(card)}")
            for card, keys in script.card_keys.items()
            if keys.played_to
        }

    @cached_property
    def words(self) -> set[str]:
        """The texts that may be an option: names, and whatever the rules or the cards have in quotes."""
        script = self.script
        quoted = re.findall(r"""["']([^"'\n]{1,80})["']""", " ".join([*script.rules(), repr(script.dials)]))
        values = (value for card in script.cards for value in card.fields.values() if isinstance(value, str))
        return {
            "pass",
            *(part.name for part in (*script.actions, *script.cards)),
            *map(str, self.terrain.spaces),
            *quoted,
            *(word for track in script.tracks for word in track.values),
            *values,
        }

    def _piles(self) -> dict[str, PileSlot]:
        piles = {pile.name: pile for pile in BUILT_IN_PILES}
        for part in self.script.piles:
            before = piles.get(identifier(part.name), PileSlot(part.name, "table", "all", ""))
            pile = before._replace(**part.model_dump())
            if pile.per != "player" and part.seen_by == "owner":
                raise Mistake(f'The pile {quote(pile.name)} has no owner to see it. Add per = "player".')
            if pile.role and pile.per != "player":
                raise Mistake(f'The pile {quote(pile.name)} has no owner to give a role. Add per = "player".')
            if pile.per == "space" and pile.name in ("deck", "discard", "hand"):
                raise Mistake(f"The {pile.name} can't be on a space. Give that pile another name.")
            piles[identifier(part.name)] = (
                pile._replace(seen_by="all") if (pile.per, pile.seen_by) == ("table", "owner") else pile
            )
        counts = {"table": 0, "space": 0, "player": 0}
        for name, pile in piles.items():
            piles[name] = pile._replace(at=counts[pile.per], refill=identifier(pile.refill))
            counts[pile.per] += 1
            if pile.refill and identifier(pile.refill) not in piles.keys() - {name}:
                raise Mistake(
                    f"The pile {quote(pile.name)} can't be refilled from {quote(pile.refill)}. "
                    f"{suggest(pile.refill, (other for other in piles if other != name))}"
                )
            if pile.refill and pile.per != "space" and piles[identifier(pile.refill)].per == "space":
                raise Mistake(f"Only a space's pile can be refilled from {quote(pile.refill)}. Name another.")
        return piles

    def _check_spaces(self) -> None:
        script, spaces = self.script, len(self.terrain.spaces)
        for name in [t.name for t in self.tracks_per[PIECES]] + [p.name for p in self.piles_per["space"]]:
            if not spaces:
                raise Mistake(f"{quote(name)} is kept for each space, so it needs a board. Add one.")
        if len(self.piles_per["space"]) * spaces > MOST_PILES_ON_SPACES:
            raise Mistake(f"The spaces have {MOST_PILES_ON_SPACES:,} piles at most in all. Use fewer.")
        for track in self.tracks_per["card"]:
            if not script.cards:
                raise Mistake(f"{quote(track.name)} is kept for each card, so it needs cards. Add some.")
            if identifier(track.name) in self.card_fields:
                raise Mistake(f"{quote(track.name)} is both a card's field and its track. Rename one.")

    def landing_of(self, card: str) -> PileSlot:
        """Return the pile that a card goes to when it is played."""
        return self.cards_played_to.get(card, self.played_to)

    def _landing(self, name: str, where: str) -> PileSlot:
        if (pile := self.pile_called(name, where)).per == "space":
            raise Mistake(f"{where} names a pile that every space has. Have the rule move() the card there.")
        return pile

    def pile_called(self, name: str, where: str) -> PileSlot:
        if (pile := self.piles.get(identifier(name))) is None:
            raise Mistake(f"{where} names {quote(name)}, which is no pile. {suggest(name, self.piles)}")
        return pile

    def track_called(self, name: str) -> TrackSlot:
        """Find the track that a cost or a gain names, in any case of letters."""
        for slot in self.tracks.values():
            if fold(slot.part.name) == fold(name) and slot.part.is_a_plain_number:
                return slot
        others = (track.name for track in self.script.tracks if track.is_a_plain_number)
        raise Mistake(
            f"There is no track {quote(name)}. Use {listing(others, 'or') or 'a track that is declared'}."
        )

    def spoken(self, track: str) -> str:
        return self.script.spoken.get(track, track)

    def _cards(self) -> tuple[dict[str, Card], dict[str, Kind]]:
        fields = [
            {identifier(key): value for key, value in part.fields.items()} for part in self.script.cards
        ]
        known = {
            name: kinds.joined(*(kinds.kind_of(own.get(name, 0)) for own in fields))
            for name in {n for own in fields for n in own}
        }
        known = {"cost": kinds.WHOLE, **known, "name": kinds.TEXT} if fields else {}
        if len(known) > 100:
            raise Mistake("Cards have 100 different fields at most. Remove some.")
        cards = {}
        for order, (part, own) in enumerate(zip(self.script.cards, fields, strict=True)):
            card = cards[part.name] = Card(part.name)
            card.order, card.has_copies = order, self.has_copies
            vars(card).update({f"f_{name}": own.get(name, 0) for name in known}, f_name=part.name)
        return cards, known

    def copies_in(self) -> dict[PileSlot, list[Card]]:
        """Return the cards that each pile starts with."""
        found: dict[PileSlot, list[Card]] = {pile: [] for pile in self.piles.values()}
        piles = {"table": 1, "space": len(self.terrain.spaces), "player": self.script.most_players}
        total = in_play = 0
        for part in self.script.cards:
            for name, copies in (
                part.copies if isinstance(part.copies, dict) else {"deck": part.copies}
            ).items():
                pile = self.pile_called(name, f"The card {quote(part.name)}")
                total += copies * piles[pile.per]
                in_play += copies * piles[pile.per] if part.name in self.cards_in_play else 0
                if in_play > MOST_CARDS_WITH_THEN:
                    raise Mistake(
                        f"{MOST_CARDS_WITH_THEN:,} cards at most can have a then. Use fewer copies."
                    )
                if total > MOST_ITEMS:
                    raise Mistake(f"A game has {MOST_ITEMS:,} cards at most. Use fewer copies.")
                found[pile] += [self.cards[part.name]] * copies
        return found

    def _check_distinct(self) -> None:
        script = self.script
        named_triggers = [part.name for part in script.triggers if part.name]
        for what, names in (
            ("tracks", [part.name for part in script.tracks]),
            ("actions", [part.name for part in script.actions]),
            ("cards", [part.name for part in script.cards]),
            ("piles", [part.name for part in script.piles]),
            ("phases", [phase.name for phase in script.phases]),
            ("actions and cards", [part.name for part in (*script.actions, *script.cards)]),
            (
                "actions and triggers",
                [*(p.name for p in script.actions), *named_triggers],
            ),
            ("cards and triggers", [*self.cards_in_play, *named_triggers]),
        ):
            if (twice := repeated(names)) is not None:
                raise Mistake(f"Two {what} are called {quote(twice)}. Rename one.")
        declared = [
            *(part.name for part in script.tracks if part.name not in script.fields_only),
            *(part.name for part in script.piles),
            *script.dials,
            *script.board.zones,
        ]
        if (twice := repeated(declared, identifier)) is not None:
            raise Mistake(f"{quote(twice)} names two of the tracks, piles, dials and zones. Rename one.")

    def all_of(self, kind: Kind, players: int) -> list[Any]:
        """Return everything that a target of this kind could be, or nothing if that is not known."""
        if kind == self.space_kind:
            return self.terrain.spaces
        if kind == kinds.PLAYER:
            return [*PLAYERS[:players]]
        return [*self.cards.values()] if kind == kinds.CARD else []

    def pile_at(self, pile: PileSlot, holder: int) -> int:
        """Return a pile's index among all piles. `holder` is its player's seat, or its space's index."""
        if pile.per == "table":
            return pile.at
        first = len(self.shared_piles) if pile.per == "player" else len(self.piles_per["table"])
        return first + holder * len(self.piles_per[pile.per]) + pile.at

    def pile_and_owner(self, at: int) -> tuple[PileSlot, int | None]:
        shared, own = self.shared_piles, self.piles_per["player"]
        if at < len(shared):
            return shared[at], None
        seat, index = divmod(at - len(shared), len(own))
        return own[index], seat

    def space_of(self, at: int) -> Any:
        """Return the space that a pile lies on, or None."""
        first = len(self.piles_per["table"])
        if not first <= at < len(self.shared_piles):
            return None
        return self.terrain.spaces[(at - first) // len(self.piles_per["space"])]

    def all_like(self, pile: PileSlot, seats: Iterable[int]) -> list[int]:
        """Return the indexes of all the piles of this name, of the players' only those of these seats."""
        holders: Iterable[int] = {"table": [0], "space": range(len(self.terrain.spaces)), "player": seats}[
            pile.per
        ]
        return [self.pile_at(pile, holder) for holder in holders]

    def pile_in_words(self, at: int, players: Sequence[str]) -> str:
        pile, owner = self.pile_and_owner(at)
        if pile.per == "space":
            return f"the {pile.name} on {self.space_of(at)}"
        return f"the {pile.name}" if owner is None else f"{players[owner]}'s {pile.name}"

    def card_values(self, on_cards: Mapping[object, list[Any]], card: Card) -> list[Any]:
        """Return a copy's tracks, to be read and not changed."""
        return on_cards.get(card.token) or self.starts["card"]

    def is_secret(self, at: int) -> bool:
        return at in self._secret_piles

    @cached_property
    def _secret_piles(self) -> frozenset[int]:
        secret = [pile for pile in self.piles.values() if pile.seen_by != "all"]
        return frozenset(at for pile in secret for at in self.all_like(pile, range(len(PLAYERS))))

    def is_visible(self, at: int, seat: int) -> bool:
        pile, owner = self.pile_and_owner(at)
        return can_see(seat, pile.seen_by, owner)
