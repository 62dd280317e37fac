"""What `practised` notices of an own game: the tracks, the cards that its seat can see, and the board."""

from collections.abc import Sequence
from functools import cached_property
from math import asinh
from typing import Any, cast

from engine.contract.bots import Senses, Traits
from engine.games.own.agenda import OwnAgenda, OwnState
from engine.language.parts.limits import MOST_ACTIONS
from engine.language.parts.names import PIECES
from engine.language.parts.values import Card, NamedSpace, NumberedSpace, Pile, Player, SealedPile
from engine.language.run.copies import pile_with, unlabelled
from schema.limits import MAX_PLAYERS

# More would cost time, and add noise to what is learned. Beyond these, cards count by their fields alone.
MOST_CARDS_COUNTED, MOST_SPACES_READ, MOST_FIELDS, MOST_ZONES, MOST_WORDS = 24, 32, 8, 6, 8
FAR = 20  # steps to a space that can't be reached


def _as_seen(state: OwnState) -> OwnState:
    return cast(OwnState, state.as_begun or state)


class OwnSenses(Senses[OwnState]):
    def __init__(self, agenda: OwnAgenda) -> None:
        self.agenda, self.names = agenda, agenda.program.names
        self.terrain = self.names.terrain
        numbers = {
            per: [t.name for t in tracks if not t.values] for per, tracks in self.names.tracks_per.items()
        }
        self._of_players, self._of_spaces, self._of_table = (
            numbers["player"],
            numbers["space"],
            numbers["table"],
        )
        self._of_pieces, self._of_cards = numbers[PIECES], numbers["card"]
        self._named = [track for track in self.names.tracks.values() if track.part.values]
        self._zones = [*self.terrain.zones.items()][:MOST_ZONES]
        self._lasting: dict[tuple[type, Any], Traits] = {}
        self._piles_of = [self._piles_before(seat) for seat in range(MAX_PLAYERS)]
        self.foremost = 2 + 2 * len(self._of_players) + len(self._of_table)
        if agenda.lead_per == "player":
            self.foremost += 2

    def lead(self, state: OwnState, seat: int) -> float:
        agenda, state = self.agenda, _as_seen(state)
        mine: float = agenda.sign * agenda.lead_of(state, seat)
        if agenda.lead_per != "player" or len(state.values) < 2:
            return mine
        total: float = agenda.sign * sum([values[agenda.lead] for values in state.values])
        return mine - (total - mine) / (len(state.values) - 1)

    def are_rivals(self, seat: int, options: Sequence[Any]) -> bool:
        is_contest = self.agenda.lead_per != "table"
        return is_contest and all(type(option) is Player and option.at != seat for option in options)

    def is_stuck(self, state: OwnState) -> bool:
        return state.actions_taken > MOST_ACTIONS // 5

    # The situation.

    def situation(self, state: OwnState, seat: int) -> list[float]:
        state, numbers = _as_seen(state), len(self._of_players)
        mine = state.values[seat][:numbers]
        rivals = [state.values[player.at][:numbers] for player in state.players if player.at != seat] or [
            mine
        ]
        best = rivals[0] if len(rivals) == 1 else [*map(max, *rivals)]
        found = [state.round, state.actions_taken, *mine, *best, *state.table[: len(self._of_table)]]
        if self.agenda.lead_per == "player":  # a high power is next to nothing until the goal is near
            found += [(values[self.agenda.lead] / 10) ** 5 for values in (mine, best)]
        if self.names.cards:
            found += self._cards(state, seat)
        if self.terrain.spaces:
            found += self._board(state, seat)
        if self.agenda.phases.are_named:
            found.append(state.phase)
        for track in self._named:
            if track.part.per in ("player", "table"):
                values = state.table if track.part.per == "table" else state.values[seat]
                found += [values[track.at] == word for word in track.part.values[:MOST_WORDS]]
        return found

    def _cards(self, state: OwnState, seat: int) -> list[float]:
        """Return the size of the seat's piles and the table's, and what those that it can see hold."""
        every, *visible_groups = self._piles_of[seat]
        found: list[float] = [len(state.piles[at]) for at in every]
        for group in visible_groups:
            cards = [card for at in group for card in state.piles[at]]
            if len(self.names.cards) <= MOST_CARDS_COUNTED:
                found += map(cards.count, self.names.cards.values())
            else:
                found += [sum(map(values.__getitem__, cards)) for values in self._fields.values()]
        return found

    def _piles_before(self, seat: int) -> list[list[int]]:
        """Return the seat's piles with the table's, then its own that it can see, then the table's."""
        own, of_table = (
            [self.names.pile_at(pile, seat) for pile in self.names.piles_per[per]]
            for per in ("player", "table")
        )
        visible = ([at for at in piles if self.names.is_visible(at, seat)] for piles in (own, of_table))
        return [own + of_table, *visible]

    def _board(self, state: OwnState, seat: int) -> list[float]:
        place, found = state.places[seat], list[float]()
        if self.terrain.is_track:
            found.append(place or 0)
        found += [self._steps_to(place, zone) for _, zone in self._zones]
        found.append(self._steps_to(place, self._rivals_places(state, seat)))
        on_spaces = state.on_spaces[: len(self._of_spaces)]
        found += [0 if place is None else values[place.at] for values in on_spaces]
        if len(self.terrain.spaces) * len(self._of_spaces) <= MOST_SPACES_READ:
            for values in on_spaces:
                found += values
                found += [value == seat + 1 for value in values]  # a rule often marks a space with `me.seat`
        for at in range(len(self._of_pieces)):
            totals = [sum(own[at]) for own in state.pieces]
            found += [totals.pop(seat), max(totals, default=0)]
        return found

    # The options.

    def traits(self, state: OwnState, seat: int, option: Any) -> Traits:
        state, option = _as_seen(state), unlabelled(option)
        kind = type(option)
        if kind is Player:
            return self._player(state, seat, option.at)
        if kind is Pile or kind is SealedPile:
            pile, owner = self.names.pile_and_owner(option.at)
            return (f"pile {pile.name}", 1), ("own pile", owner == seat), ("size", asinh(len(option)))
        if isinstance(option, list):
            members = [trait for member in option for trait in self.traits(state, seat, member)]
            return (f"{len(option)} of them", 1), *members
        if (lasting := self._lasting.get((kind, option))) is None:
            lasting = self._lasting[kind, option] = self._lasting_traits(option)
        if kind is NamedSpace or kind is NumberedSpace:
            return *lasting, *self._space(state, seat, option)
        if kind is Card and self.names.has_card_tracks:
            return *lasting, *self._copy(state, seat, option)
        return lasting

    def _lasting_traits(self, option: Any) -> Traits:
        """Return the traits that an option has in every state."""
        found: list[tuple[str, float]] = [(f"is {option}", 1)]
        if type(option) is Card:
            found += [
                (field, asinh(values[option])) for field, values in self._fields.items() if values[option]
            ]
            found += [
                (f"{key} {text}", 1)
                for key, text in sorted(vars(option).items())
                if key != "f_name" and type(text) is str
            ]
        elif type(option) is NamedSpace or type(option) is NumberedSpace:
            for name, zone in self._zones:
                found += [(f"in {name}", option in zone), (f"steps to {name}", self._steps_to(option, zone))]
        if isinstance(option, int | float):
            found.append(("number", asinh(option)))
        return found

    def _copy(self, state: OwnState, seat: int, copy: Card) -> Traits:
        tracks = zip(self.names.tracks_per["card"], self.names.card_values(state.on_cards, copy), strict=True)
        found = [(f"{t.name} {value}", 1.0) if t.values else (t.name, asinh(value)) for t, value in tracks]
        pile = pile_with(state, copy)
        is_open = pile is not None and not self.names.is_secret(pile.at)
        return *found, (
            "is mine",
            pile is not None and is_open and self.names.pile_and_owner(pile.at)[1] == seat,
        )

    def _player(self, state: OwnState, seat: int, other: int) -> Traits:
        if other == seat:
            return (("is me", 1),)
        found = [
            (name, asinh(value)) for name, value in zip(self._of_players, state.values[other], strict=False)
        ]
        if self.agenda.lead_per == "player":
            found.append(("leads", other in self.agenda.leaders(state)))
        if self.terrain.spaces:
            found.append(("steps", self._steps_to(state.places[seat], [state.places[other]])))
        return found

    def _space(self, state: OwnState, seat: int, space: Any) -> Traits:
        found: list[tuple[str, float]] = []
        if state.places[seat] is not None:
            to_a_rival = self._steps_to(space, self._rivals_places(state, seat))
            found += [("steps to a rival", to_a_rival), ("beside a rival", to_a_rival == asinh(1))]
            found.append(("steps", self._steps_to(space, [state.places[seat]])))
        around = self.terrain.neighbours[space.at]
        for name, values in zip(self._of_spaces, state.on_spaces, strict=False):
            near = [values[at] for at in around]
            found += [(name, asinh(values[space.at])), (f"{name} around", asinh(sum(near)))]
            found.append((f"{name} around is mine", near.count(seat + 1)))
        for at, name in enumerate(self._of_pieces):
            here = [own[at][space.at] for own in state.pieces]
            mine, theirs = here.pop(seat), max(here, default=0)
            found += [(f"my {name}", asinh(mine)), (f"their {name}", asinh(theirs))]
            found += [(f"most {name}", mine > theirs), (f"level {name}", mine == theirs)]
            found.append((f"my {name} around", asinh(sum(state.pieces[seat][at][other] for other in around))))
        for track in self._named:
            if track.part.per in ("space", PIECES):
                words = (
                    state.on_spaces[track.at] if track.part.per == "space" else state.pieces[seat][track.at]
                )
                found.append((f"{track.part.name} {words[space.at]}", 1))
                found += [(f"{track.part.name} {words[other]} around", 1) for other in around]
        for pile in self.names.piles_per["space"]:
            found.append((pile.name, asinh(len(state.piles[self.names.pile_at(pile, space.at)]))))
        return found

    @cached_property
    def _fields(self) -> dict[str, dict[str, float]]:
        """The cards' numeric fields, costs and gains, each with its value for every card."""
        found: dict[str, dict[str, float]] = {}
        for name, card in self.names.cards.items():
            numbers = {key: value for key, value in sorted(vars(card).items()) if key.startswith("f_")}
            if move := self.agenda.rules.cards.get(name):
                numbers |= {f"gives {amount.name}": amount.gain - amount.cost for amount in move.amounts}
            for key, value in numbers.items():
                if isinstance(value, int | float):
                    found.setdefault(key, dict.fromkeys(self.names.cards, 0))[name] = value
        return dict([*found.items()][:MOST_FIELDS])

    def _rivals_places(self, state: OwnState, seat: int) -> list[Any]:
        return [state.places[player.at] for player in state.players if player.at != seat]

    def _steps_to(self, space: Any, goals: list[Any]) -> float:
        """Return the steps to the nearest goal, on a scale that makes little of great distances."""
        if space is None:
            return 0
        steps = self.terrain.steps_from(space.at)
        found = [steps[goal.at] for goal in goals if goal is not None]
        return asinh(min([FAR if far is None else far for far in found], default=0))
