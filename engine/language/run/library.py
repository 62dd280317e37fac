"""The functions that rules call, as bots run them: everything is known, and nothing is told."""

from bisect import insort
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NoReturn

from engine.contract.state import DRAWN, LOST, WON, OnDraw
from engine.language.parts.limits import DEEPEST_PLAY, MOST_ITEMS, MOST_TO_PICK_FROM, MOST_TURNS
from engine.language.parts.names import Names, identifier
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
    describe,
)
from engine.language.run.knowledge import ORDER
from engine.language.run.operations import (
    PEEKING,
    a_list,
    compared,
    distinct,
    key_of,
    option_like,
    scan,
    spend,
    weight,
    whole,
)
from engine.language.run.state import ScriptState
from engine.words import count, quote, suggest

_LISTS = frozenset({list, Pile, Selections})


class Library:
    def __init__(self, names: Names) -> None:
        self.names, self.terrain, self.role_piles = names, names.terrain, names.role_piles
        self.card_rules: Mapping[str, tuple[Any, Any]] = {}  # a card's target and its do, once compiled

    # What a value must be.

    def player(self, value: Any) -> Player:
        if type(value) is not Player:
            raise Mistake(f"This needs a player, and got {describe(value)}.")
        return value

    def card(self, value: Any) -> Card:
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

    # Fields, where the text doesn't tell whose they are.

    def field(self, state: ScriptState, owner: Any, name: str, looker: Player | None = None) -> Any:
        track, pile = self.names.tracks.get(name), self.names.piles.get(name)
        per = track.part.per if track else ""
        if type(owner) is Player:
            if track and per == "player":
                return state.values[owner.at][track.at]
            if pile and pile.per == "player":
                found = state.piles[self.names.pile_at(pile, owner.at)]
                return self.look(found, looker) if looker else found
            if name == "seat" or (name == "place" and self.terrain.spaces):
                return owner.at + 1 if name == "seat" else state.places[owner.at]
        elif isinstance(owner, str | int | float):
            if not isinstance(owner, Space) and owner in self.names.cards and name in self.names.card_fields:
                return getattr(self.card(owner), f"f_{name}")
            if (space := self.terrain.find(owner)) is not None:
                if track and per == "space":
                    return state.on_spaces[track.at][space.at]
                if name in self.space_fields:
                    return (
                        {"number": space.at, "name": str(space)}.get(name)
                        if name in ("number", "name")
                        else getattr(space, name)
                    )
        raise Mistake(f"{_capital(describe(owner))} has no {quote(name)}.")

    @property
    def space_fields(self) -> tuple[str, ...]:
        if self.terrain.is_track:
            return ("number",)
        if self.terrain.board.grid:
            return ("row", "column", "name")
        return ("name",) if self.terrain.spaces else ()

    def look(self, pile: Pile, looker: Player) -> Pile | SealedPile:
        return pile if self.names.is_visible(pile.at, looker.at) else SealedPile(pile)

    def peek(self, state: ScriptState, pile: Pile) -> Pile:
        """Return a secret pile whose cards the rule looks at. Only the careful library takes note of that."""
        return pile

    def best(
        self, state: ScriptState, pick: Callable[..., Any], items: Any, name: Any, looker: Player | None
    ) -> list[Any]:
        """Return the items with the most or the least of a field. A pile counts by its size."""
        items = scan(state, items)
        if not isinstance(name, str):
            raise Mistake(f"This needs the name of a field in quotes, and got {describe(name)}.")
        keys = [self.field(state, each, identifier(name), looker) for each in items]
        keys = [len(key) if isinstance(key, Pile | SealedPile) else compared(state, key) for key in keys]
        top = pick(keys, default=None)
        return [each for each, key in zip(items, keys, strict=True) if key == top]

    # The board and the players.

    def space(self, name: Any, column: Any = None) -> Any:
        if column is None:
            if not isinstance(name, str | int | float | None):
                raise Mistake(f"This needs the name or number of a space, and got {describe(name)}.")
            return None if name is None else self.terrain.find(name)
        rows, columns = self.terrain.board.grid or (0, 0)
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
        reach, steps = (
            whole(reach // 1 if isinstance(reach, float) else reach),
            self.terrain.steps_from(self.a_space(space).at),
        )
        return [other for other, far in zip(self.terrain.spaces, steps, strict=True) if far and far <= reach]

    def ahead(self, space: Any, steps: Any) -> Any:
        return self.terrain.on_track(self.a_space(space).at + whole(steps))

    def living(self, state: ScriptState) -> list[Player]:
        return state.players

    def fallen(self, state: ScriptState) -> list[Player]:
        living = self.living(state)
        return [player for player in PLAYERS[: len(state.names)] if player not in living]

    def this_round(self, state: ScriptState) -> Any:
        return state.round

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
        if len(options) < 2:
            return options[0] if options else None
        answer = state.policies[by.at](state, by, options, state.asking, question)
        return answer if options[options.index(answer)] is answer else option_like(options, answer)

    def sealed(self, value: Any, looker: Player) -> Any:
        """Seal a value's piles that a player can't see, since to be offered one is not to see into it."""
        if isinstance(value, Pile):
            return self.look(value, looker)
        return [self.sealed(each, looker) for each in value] if isinstance(value, list) else value

    def unsealed(self, state: ScriptState, value: Any) -> Any:
        if type(value) is SealedPile:
            return state.piles[value.at]
        return [self.unsealed(state, each) for each in value] if type(value) is list else value

    def choose(self, state: ScriptState, options: Any, by: Any, question: Any, cell: str = "choice") -> Any:
        options, by, question = distinct(state, options), self.player(by), as_question(question)
        if _LISTS.isdisjoint(map(type, options)):
            chosen = self.pick(state, options, by, question, cell)
            if state.is_charted and cell != "target" and type(chosen) is Card:
                state.tally.offered += tuple((each, state.asking) for each in options if type(each) is Card)
                state.tally.taken += ((chosen, state.asking),)
            return chosen
        return self.unsealed(state, self.pick(state, self.sealed(options, by), by, question, cell))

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
        options = selections(state, self.sealed(items, by), *sizes)
        return self.unsealed(state, self.pick(state, options, by, as_question(question)))

    def refill_of(self, state: ScriptState, pile: Pile, me: Player | None) -> Pile | None:
        slot, owner = self.names.pile_and_owner(pile.at)
        seat = owner if owner is not None else me.at if me else None
        if not slot.refill or ((other := self.names.piles[slot.refill]).per == "player" and seat is None):
            return None
        return state.piles[self.names.pile_at(other, seat or 0)]

    def draw(self, state: ScriptState, source: Any, to: Any, me: Player | None, is_read: bool) -> Any:
        if type(source) is not Pile or type(to) is not Pile:
            self.pile(source), self.pile(to)
        if not source and (refill := self.refill_of(state, source, me)) is not None:
            self.move(state, refill, refill, source)
        if not source:
            return None
        card = source[at := int(state.random() * len(source))]
        if state.on_draw:
            self.announce(state.on_draw, card, source, to, me, is_read=is_read)
        del source[at]
        insort(to, card, key=ORDER)
        if to.at in self.role_piles:
            state.note_role(self.role_piles[to.at], [card])
        if state.journal is not None:
            state.note(((card,), source.at, to.at, False))
        return card

    def announce(
        self, on_draw: OnDraw, card: Card, source: Pile, to: Pile, me: Player | None, *, is_read: bool
    ) -> None:
        """Tell who gets a drawn card, if anybody does.

        One that goes to the table or from a player's pile to their discard counts only if the rule reads it.
        """
        (pile, giver), (goal, taker) = map(self.names.pile_and_owner, (source.at, to.at))
        if taker is not None and (taker != giver or goal.name != "discard"):
            on_draw(taker, pile.name, source, card)
        elif is_read and giver is not None:
            on_draw(giver, pile.name, source, card)
        elif is_read and me:
            on_draw(me.at, pile.name, source, card)

    def move(self, state: ScriptState, cards: Any, source: Any, to: Any) -> None:
        source, to, is_whole = self.pile(source), self.pile(to), cards is source
        moving = scan(state, cards) if isinstance(cards, list) else [] if cards is None else [cards]
        if is_whole:
            source.clear()
        else:
            spend(state, len(moving) * (len(source) // 20))
            for card in (moving := [*map(self.card, moving)]):
                if card not in source:
                    self.not_there(card, source)
                source.remove(card)
        to += moving
        to.sort(key=ORDER)
        if to.at in self.role_piles:
            state.note_role(self.role_piles[to.at], moving)
        spend(state, len(to) // 20)
        if state.journal is not None and moving:
            state.note((tuple(moving), source.at, to.at, is_whole))

    def not_there(self, card: Card, pile: Pile) -> NoReturn:
        raise Mistake(
            f"{quote(card)} is not in {quote(self.names.pile_and_owner(pile.at)[0].name)}, so it can't "
            "be moved from there."
        )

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
        state.next_first = self.player(player).at
        state.unsure_of -= {"first"}
        self.tell(state, player, "will go first")

    def eliminate(self, state: ScriptState, player: Any) -> None:
        if state.out[at := self.player(player).at]:
            return
        state.out[at] = state.fell = True
        state.players = [other for other in state.players if other is not player]
        state.may_be_out -= {at}
        state.first_fall = state.round if state.first_fall is None else state.first_fall
        self.tell(state, player, "is out", "out")

    def _seats(self, state: ScriptState, players: Any) -> list[int]:
        return sorted(
            {self.player(each).at for each in (players if isinstance(players, list) else [players])}
        )

    def win(self, state: ScriptState, players: Any) -> NoReturn:
        seats = self._seats(state, players)
        state.finish(WON if seats else LOST, seats, quote(state.asking))
        raise Ended

    def tie(self, state: ScriptState, players: Any) -> NoReturn:
        state.finish(DRAWN, self._seats(state, players))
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


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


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
