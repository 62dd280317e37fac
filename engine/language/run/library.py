"""The functions that rules call, as bots run them: everything is known, and nothing is told.

`choices.py` adds those that roll and ask, and `cards.py` those that move cards.
"""

from collections.abc import Callable, Mapping
from typing import Any, NoReturn

from engine.contract.state import DRAWN, LOST, NOBODY, WON
from engine.language.parts.limits import MOST_TURNS
from engine.language.parts.names import PIECES, Names, identifier
from engine.language.parts.values import (
    PLAYERS,
    Card,
    Ended,
    Mistake,
    Pile,
    Player,
    SealedPile,
    Space,
    capital,
    describe,
)
from engine.language.run.copies import pile_with
from engine.language.run.operations import (
    compared,
    in_order,
    scan,
    spend,
    whole,
)
from engine.language.run.state import ScriptState
from engine.words import count, listing, quote, suggest


class Library:
    def __init__(self, names: Names) -> None:
        self.names, self.terrain, self.role_piles = names, names.terrain, names.role_piles
        self.has_turns = names.script.has_turns
        self.card_rules: Mapping[str, tuple[Any, Any]] = {}  # a card's target and its do, once compiled

    # What a value must be.

    def player(self, value: Any) -> Player:
        if type(value) is not Player:
            raise Mistake(f"This needs a player, and got {describe(value)}.")
        return value

    def card(self, value: Any) -> Card:
        if type(value) is Card and value.token:
            return value
        if not isinstance(value, str):
            raise Mistake(f"This needs a card, and got {describe(value)}.")
        if (card := self.names.cards.get(value)) is None:
            raise Mistake(f"There is no card {quote(value)}. {suggest(value, self.names.cards)}")
        return card

    def pile(self, value: Any) -> Pile:
        if not isinstance(value, Pile):
            raise Mistake(f"This needs a pile, and got {describe(value)}.")
        return value

    def a_space(self, value: Any) -> Any:
        if isinstance(value, Space):
            return value
        if (space := self.space(value) if isinstance(value, str | int | float) else None) is None:
            raise Mistake(f"This needs a space of the board, and got {describe(value)}.")
        return space

    def as_place(self, value: Any) -> Any:
        if self.terrain.is_track and isinstance(value, int | float):
            return self.terrain.on_track(whole(value))
        return None if value is None else self.a_space(value)

    def as_word(self, value: Any, track: str) -> Any:
        """Return a value as a track of named values keeps it."""
        words = self.names.tracks[track].part.values
        if value is None or (isinstance(value, str) and value in words):
            return value and str(value)
        raise Mistake(f"{quote(track)} can't hold {describe(value)}. {suggest(str(value), words)}")

    # The tracks of cards.

    def a_copy(self, value: Any) -> Card:
        if type(value) is not Card:
            raise Mistake(f"Only a card from a pile has this track, and this is {describe(value)}.")
        return value

    def card_tracks(self, state: ScriptState, card: Any) -> list[Any]:
        return state.on_cards.get(self.a_copy(card).token) or self.names.starts["card"]

    def card_tracks_to_set(self, state: ScriptState, card: Any) -> list[Any]:
        if (values := state.on_cards.get(self.a_copy(card).token)) is None:
            if (pile := pile_with(state, card)) is None or self.names.is_secret(pile.at):
                raise Mistake("A card's track can be set only while it lies in a pile that all see.")
            values = state.on_cards[card.token] = self.names.starts["card"].copy()
        return values

    # Fields, where the text doesn't tell whose they are.

    def field(self, state: ScriptState, owner: Any, name: str, me: Player | None, is_strategy: bool) -> Any:
        if type(owner) is Card and name in self.names.card_fields:
            return getattr(owner, f"f_{name}")
        track, pile = self.names.tracks.get(name), self.names.piles.get(name)
        per = track.part.per if track else ""
        if type(owner) is Player:
            if track and per == "player":
                return state.values[owner.at][track.at]
            if pile and pile.per == "player":
                found = state.piles[self.names.pile_at(pile, owner.at)]
                return self.look(found, me) if me and is_strategy else found
            if name == "seat" or (name == "place" and self.terrain.spaces):
                return owner.at + 1 if name == "seat" else state.places[owner.at]
        elif track and per == "card":
            return self.card_tracks(state, owner)[track.at]
        elif isinstance(owner, str | int | float):
            if not isinstance(owner, Space) and owner in self.names.cards and name in self.names.card_fields:
                return getattr(self.card(owner), f"f_{name}")
            if (space := self.terrain.find(owner)) is not None:
                if track and per == "space":
                    return state.on_spaces[track.at][space.at]
                if track and per == PIECES and me:
                    return state.pieces[me.at][track.at][space.at]
                if pile and pile.per == "space":
                    found = state.piles[self.names.pile_at(pile, space.at)]
                    return self.look(found, me) if me and is_strategy else found
                if name in self.space_fields:
                    return (
                        {"number": space.at, "name": str(space)}.get(name)
                        if name in ("number", "name")
                        else getattr(space, name)
                    )
        raise Mistake(f"{capital(describe(owner))} has no {quote(name)}.")

    @property
    def space_fields(self) -> tuple[str, ...]:
        if self.terrain.is_track:
            return ("number",)
        if self.terrain.board.rows_and_columns:
            return ("row", "column", "name")
        return ("name",) if self.terrain.spaces else ()

    def look(self, pile: Pile, looker: Player) -> Pile | SealedPile:
        return pile if self.names.is_visible(pile.at, looker.at) else SealedPile(pile)

    def peek(self, state: ScriptState, pile: Pile) -> Pile:
        """Return a secret pile whose cards the rule looks at. Only the careful library takes note of that."""
        return pile

    def fields(self, state: ScriptState, items: list[Any], name: Any, *whose: Any) -> list[Any]:
        """Return a field of each item, to rank them by. A pile counts by its size."""
        if not isinstance(name, str):
            raise Mistake(f"This needs the name of a field in quotes, and got {describe(name)}.")
        keys = [self.field(state, each, identifier(name), *whose) for each in items]
        return [len(key) if isinstance(key, Pile | SealedPile) else compared(state, key) for key in keys]

    def best(
        self, state: ScriptState, pick: Callable[..., Any], items: Any, name: Any, *whose: Any
    ) -> list[Any]:
        """Return the items with the most or the least of a field."""
        top = pick(keys := self.fields(state, items := scan(state, items), name, *whose), default=None)
        return [each for each, key in zip(items, keys, strict=True) if key == top]

    def ordered(self, state: ScriptState, items: Any, reverse: Any, name: Any, *whose: Any) -> list[Any]:
        if name is None:
            return in_order(state, items, reverse)
        keys = self.fields(state, items := scan(state, items, 2), name, *whose)
        return [items[at] for at in sorted(range(len(items)), key=keys.__getitem__, reverse=bool(reverse))]

    # The board and the players.

    def space(self, name: Any, column: Any = None) -> Any:
        if column is None:
            if not isinstance(name, str | int | float | None):
                raise Mistake(f"This needs the name or number of a space, and got {describe(name)}.")
            return None if name is None else self.terrain.find(name)
        rows, columns = self.terrain.board.rows_and_columns or (0, 0)
        row, column = whole(name), whole(column)
        return (
            self.terrain.spaces[(row - 1) * columns + column - 1]
            if 0 < row <= rows and 0 < column <= columns
            else None
        )

    def distance(self, one: Any, other: Any) -> int | None:
        return self.terrain.steps_from(self.a_space(one).at)[int(self.a_space(other).at)]

    def within(self, state: ScriptState, space: Any, reach: Any) -> list[Any]:
        spend(state, len(self.terrain.spaces) // 8)
        if type(reach) is int and reach == 1:
            return self.terrain.beside(self.a_space(space).at)
        reach, steps = (
            whole(reach // 1 if isinstance(reach, float) else reach),
            self.terrain.steps_from(self.a_space(space).at),
        )
        return [other for other, far in zip(self.terrain.spaces, steps, strict=True) if far and far <= reach]

    def connected(self, state: ScriptState, start: Any, among: Any) -> list[Any]:
        spaces = {space.at: space for space in map(self.a_space, scan(state, among, 2))}
        reached = [at] if (at := self.a_space(start).at) in spaces else []
        unreached = spaces.keys() - reached
        for at in reached:
            reached += (found := unreached.intersection(self.terrain.neighbours[at]))
            unreached -= found
        return [space for at, space in spaces.items() if at not in unreached]

    def ahead(self, space: Any, steps: Any) -> Any:
        return self.terrain.on_track(self.a_space(space).at + whole(steps))

    def living(self, state: ScriptState) -> list[Player]:
        return state.players

    def fallen(self, state: ScriptState) -> list[Player]:
        living = self.living(state)
        return [player for player in PLAYERS[: len(state.names)] if player not in living]

    def this_round(self, state: ScriptState) -> Any:
        return state.round

    def this_phase(self, state: ScriptState) -> Any:
        return state.phase_name

    def active(self, state: ScriptState) -> Player | None:
        is_outside = state.last_seat == NOBODY or state.round_closed or state.winding_up
        return None if is_outside else PLAYERS[state.last_seat]

    def this_order(self, state: ScriptState) -> list[Player]:
        living = self.living(state)
        return [PLAYERS[seat] for seat in state.order if PLAYERS[seat] in living]

    def others(self, state: ScriptState, me: Player) -> list[Player]:
        return [player for player in self.living(state) if player is not me]

    def players_on(self, state: ScriptState, space: Any) -> list[Player]:
        space = None if space is None else self.a_space(space)
        return [p for p in self.living(state) if space is not None and state.places[p.at] == space]

    def after(self, state: ScriptState, player: Any) -> Player | None:
        at, living = self.player(player).at, self.living(state)
        return next((other for other in living if other.at > at), living[0] if living else None)

    # Turns and endings.

    def tell(self, state: ScriptState, player: Player, words: str, mark: str = "") -> None:
        if state.story:
            state.story.say(f"{state.names[player.at]} {words}.", mark, player.at)

    def say(self, state: ScriptState, *things: Any) -> None:
        return

    def end_turn(self, state: ScriptState) -> None:
        state.turn_ended = True

    def end_phase(self, state: ScriptState) -> None:
        state.actions_left = 0

    def extra_turn(self, state: ScriptState, me: Player) -> None:
        if state.turns_taken + len(state.extra) >= MOST_TURNS:
            raise Mistake(f"A round has {MOST_TURNS:,} turns at most. Check that extra turns come to an end.")
        if state.skips[me.at]:
            state.skips[me.at] -= 1
        else:
            state.extra += (me.at,)
        self.tell(state, me, "gets an extra turn")

    def skip_turn(self, state: ScriptState, player: Any) -> None:
        at = self.player(player).at
        if at in state.extra:
            place = state.extra.index(at)
            state.extra = state.extra[:place] + state.extra[place + 1 :]
        elif state.skips[at] >= MOST_TURNS:
            raise Mistake(f"A player can have {count(MOST_TURNS, 'turn')} to miss at most.")
        else:
            state.skips[at] += 1
        self.tell(state, player, "will miss a turn")

    def first_player(self, state: ScriptState, player: Any) -> None:
        state.next_order = state.seats_from(self.player(player).at)
        state.unsure_of -= {"first", "next order"}
        self.tell(state, player, "will go first")

    def set_order(self, state: ScriptState, players: Any) -> None:
        seats = tuple(self.player(each).at for each in scan(state, players))
        if len(set(seats)) < len(seats):
            raise Mistake("set_order() takes each player once at most. Use distinct().")
        state.next_order = seats + tuple(seat for seat in range(len(state.names)) if seat not in seats)
        state.unsure_of -= {"first", "next order"}
        if is_now := is_before_the_turns(state):
            state.order, state.unsure_of = state.next_order, state.unsure_of - {"order", "whole order"}
        if state.story:
            order = listing(state.names[seat] for seat in state.next_order if not state.out[seat])
            state.story.say(f"The order {'is' if is_now else 'will be'} {order}.")

    def eliminate(self, state: ScriptState, player: Any) -> None:
        if state.out[at := self.player(player).at]:
            return
        state.out[at] = state.fell = True
        state.players = [other for other in state.players if other is not player]
        state.may_be_out -= {at}
        state.first_fall = state.round if state.first_fall is None else state.first_fall
        self.tell(state, player, "is out", "out")

    def seats(self, state: ScriptState, players: Any) -> list[int]:
        return sorted(
            {self.player(each).at for each in (players if isinstance(players, list) else [players])}
        )

    def win(self, state: ScriptState, players: Any) -> NoReturn:
        seats = self.seats(state, players)
        state.finish(WON if seats else LOST, seats, quote(state.asking))
        raise Ended

    def tie(self, state: ScriptState, players: Any) -> NoReturn:
        state.finish(DRAWN, self.seats(state, players))
        raise Ended

    def lose(self, state: ScriptState) -> NoReturn:
        state.finish(LOST)
        raise Ended

    def end_game(self, state: ScriptState) -> NoReturn:
        raise Ended

    def milestone(self, state: ScriptState) -> None:
        state.tally.milestone = True

    def late_game(self, state: ScriptState) -> None:
        if state.late_round is None:
            state.late_round = state.round + 1


def is_before_the_turns(state: ScriptState) -> bool:
    """Tell whether the set-up or the start of a round is running."""
    return not state.round or (state.last_seat == NOBODY and not state.round_closed)
