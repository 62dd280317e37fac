"""The functions that rules call, as bots run them: everything is known, and nothing is told.

Those that move cards are in `cards.py`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NoReturn

from engine.contract.state import DRAWN, LOST, NOBODY, WON
from engine.language.parts.limits import DEEPEST_PLAY, MOST_ITEMS, MOST_TO_PICK_FROM, MOST_TURNS
from engine.language.parts.names import PIECES, Names, identifier
from engine.language.parts.values import (
    PLAYERS,
    Card,
    Ended,
    Mistake,
    Pile,
    Player,
    SealedPile,
    Selections,
    Space,
    capital,
    describe,
)
from engine.language.run import stacks
from engine.language.run.copies import Labeller, pile_with, unlabelled, with_labels
from engine.language.run.journal import How, Movement
from engine.language.run.operations import (
    PEEKING,
    a_list,
    compared,
    distinct,
    in_order,
    key_of,
    option_like,
    scan,
    spend,
    weight,
    whole,
)
from engine.language.run.state import ScriptState
from engine.words import count, listing, quote, suggest

_LISTS = frozenset({list, Pile, Selections})
CHOSE_AT_ONCE = 1  # the activity of a player in a round without turns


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

    # Dice, choices and cards.

    def faces(self, state: ScriptState, die: Any) -> Sequence[Any]:
        if faces := scan(state, die) if isinstance(die, list) else range(1, whole(die) + 1):
            return faces
        raise Mistake("A die needs at least one side.")

    def throw(self, state: ScriptState, faces: Sequence[Any]) -> Any:
        return faces[int(state.random() * len(faces))]

    def roll(self, state: ScriptState, die: Any) -> Any:
        return self.throw(state, self.faces(state, die))

    def dice(self, state: ScriptState, how_many: Any, die: Any) -> list[Any]:
        how_many, faces = whole(how_many), self.faces(state, die)
        if (
            how_many * (1 + max(weight(state, face) for face in faces) if isinstance(faces, list) else 1)
            > MOST_ITEMS
        ):
            raise Mistake(f"A list holds {MOST_ITEMS:,} items at most.")
        spend(state, max(0, how_many))
        return [self.throw(state, faces) for _ in range(how_many)]

    def pick(
        self, state: ScriptState, options: list[Any], by: Player, question: str, cell: str = "choice"
    ) -> Any:
        if len(options) < 2 and not (state.is_a_trial and options):
            return options[0] if options else None
        as_seen: Any = state.as_begun or state
        answer = state.policies[by.at](as_seen, by, options, state.asking, question)
        return answer if options[options.index(answer)] is answer else option_like(options, answer)

    def offer(self, state: ScriptState, items: Any, by: Player) -> Any:
        """Let a player see the cards among some items, and return the items as options."""
        if state.journal is not None:
            self.let_see(state, How.OFFERED, a_list(items), (by.at,))
        return with_labels(self.names, state, a_list(items)[:]) if self.names.has_card_tracks else items

    def let_see(self, state: ScriptState, how: How, cards: list[Any], seats: tuple[int, ...]) -> None:
        """Note in the journal that some seats see those of these copies that lie in a secret pile."""
        shown = {id(card) for card in list.copy(cards) if type(card) is Card}
        for pile in state.piles if shown else ():
            if self.names.is_secret(pile.at) and not shown.isdisjoint(map(id, list.__iter__(pile))):
                found = [(card, depth) for depth, card in stacks.top_down(state, pile) if id(card) in shown]
                copies, depths = zip(*found, strict=True)
                state.note(Movement(how, copies, pile.at, depths=depths, seats=seats))

    def count_choice(self, state: ScriptState, by: Player, options: int) -> None:
        """Let a player's first choice in a round without turns stand for their turn, in the figures."""
        if state.round and by.at not in state.tally.turns:
            state.tally.turns[by.at] = CHOSE_AT_ONCE
            state.tally.count_options(options)

    def sealed(self, value: Any, looker: Player) -> Any:
        """Seal a value's piles that a player can't see, since to be offered one is not to see into it."""
        if isinstance(value, Pile):
            return self.look(value, looker)
        return [self.sealed(each, looker) for each in value] if isinstance(value, list) else value

    def unsealed(self, state: ScriptState, value: Any) -> Any:
        """Return what an option stands for: the piles and the copies themselves."""
        if type(value) is SealedPile:
            return state.piles[value.at]
        return [self.unsealed(state, each) for each in value] if type(value) is list else unlabelled(value)

    def choose(self, state: ScriptState, options: Any, by: Any, question: Any, cell: str = "choice") -> Any:
        by, question = self.player(by), as_question(question)
        options = distinct(state, self.offer(state, options, by) if self.names.has_copies else options)
        if not self.has_turns:
            self.count_choice(state, by, len(options))
        if not _LISTS.isdisjoint(map(type, options)):
            return self.unsealed(state, self.pick(state, self.sealed(options, by), by, question, cell))
        chosen = self.pick(state, options, by, question, cell)
        if type(chosen) is Card:
            chosen = chosen.stands_for or chosen
            if state.is_charted and cell != "target":
                cards = (each for each in options if type(each) is Card and not each.stands_for)
                state.tally.offered += tuple((each, state.asking) for each in cards)
                state.tally.taken += ((chosen, state.asking),)
        return chosen

    def sizes(self, items: list[Any], fewest: Any, most: Any) -> tuple[int, int]:
        if len(items) > MOST_TO_PICK_FROM:
            raise Mistake(f"choose_some() takes {MOST_TO_PICK_FROM} items at most, and got {len(items)}.")
        least, top = max(0, whole(fewest)), len(items) if most is None else whole(most)
        if top < least and most is not None:
            raise Mistake(f"choose_some() can't take at least {least} and at most {top}.")
        return min(least, len(items)), min(top, len(items))

    def choose_some(
        self, state: ScriptState, items: Any, fewest: Any, most: Any, by: Any, question: Any
    ) -> Any:
        items = compared(state, a_list(items))
        sizes, by = self.sizes(items, fewest, most), self.player(by)
        items = self.offer(state, items, by) if self.names.has_copies else items
        options = selections(state, self.sealed(items, by), *sizes)
        if not self.has_turns:
            self.count_choice(state, by, len(options))
        return self.unsealed(state, self.pick(state, options, by, as_question(question)))

    def play(self, state: ScriptState, me: Player, card: Any) -> None:
        if card is None:
            return
        card = self.card(card)
        if card not in self.card_rules:
            raise Mistake(f"play() can't run {quote(card)}. It runs added cards that are played in a turn.")
        targets, do = self.card_rules[card]
        if state.depth >= DEEPEST_PLAY:
            raise Mistake(f"Cards play each other over {DEEPEST_PLAY} deep. Check that this ends.")
        spend(state, 2)
        asking, state.asking, state.depth = state.asking, card, state.depth + 1
        options = targets(state, me, card) if targets else None
        if do and (not targets or a_list(options)):
            state.tally.cards.append(card)
            do(state, me, self.choose(state, options, me, "") if targets else None, card)
        state.asking, state.depth = asking, state.depth - 1

    def prefer(self, state: ScriptState, wanted: Any, options: Sequence[Any]) -> list[Any]:
        """Return the wanted option to take, in a list that is empty if none is offered."""
        if isinstance(wanted, SealedPile) and wanted not in options:
            raise Mistake(PEEKING)
        if len(options) >= 8:
            spend(state, len(options) // 8)
        if not self.names.has_card_tracks:
            return self._wanted_among(state, wanted, options)
        label = Labeller(self.names, state)
        labels = (Selections if type(options) is Selections else list)(map(label, scan(state, [*options])))
        wanted = label(scan(state, wanted) if isinstance(wanted, list) else wanted)
        return [options[labels.index(each)] for each in self._wanted_among(state, wanted, labels)]

    def _wanted_among(self, state: ScriptState, wanted: Any, options: Sequence[Any]) -> list[Any]:
        if not isinstance(wanted, list):
            return [wanted] if wanted in options else []
        weight(state, wanted)
        keys: Iterable[Any]
        if _LISTS.isdisjoint(map(type, [*options, *wanted])):  # each is its own key, which is much quicker
            offered, keys = {option: option for option in options}, wanted
        else:
            key_for = _unordered if type(options) is Selections else key_of
            offered, keys = {key_for(option): option for option in options}, map(key_for, wanted)
            for whole_of_it in (key_for(wanted), key_for([*wanted])):  # a pile may be offered, or its cards
                if whole_of_it in offered:
                    return [offered[whole_of_it]]
        members = [offered[key] for key in dict.fromkeys(keys) if key in offered]
        return [members[int(state.random() * len(members))]] if members else []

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


def as_question(text: Any) -> str:
    if not isinstance(text, str):
        raise Mistake(f"ask= needs text, and got {describe(text)}.")
    return text


def _unordered(value: Any) -> Any:
    return tuple(sorted(map(key_of, value), key=repr)) if isinstance(value, list) else value


def selections(state: ScriptState, items: list[Any], fewest: int, most: int) -> list[list[Any]]:
    """Return every distinct way to take some of the items, in their order."""
    keys = [*map(key_of, items)]
    ways = _ways(tuple(map(keys.index, keys)), fewest, most)
    spend(state, len(ways))
    return Selections([items[at] for at in way] for way in ways)


@lru_cache(maxsize=256)
def _ways(alike: tuple[int, ...], fewest: int, most: int) -> list[list[int]]:
    groups = [[at for at, kind in enumerate(alike) if kind == first] for first in dict.fromkeys(alike)]
    ways = (
        sorted(at for group, taken in zip(groups, counts, strict=True) for at in group[:taken])
        for counts in product(*(range(len(group) + 1) for group in groups))
        if fewest <= sum(counts) <= most
    )
    return sorted(ways, key=lambda way: (len(way), way))
