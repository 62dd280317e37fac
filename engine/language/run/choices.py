"""The functions that roll dice and put choices, as bots run them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from engine.language.parts.limits import DEEPEST_PLAY, MOST_ITEMS, MOST_TO_PICK_FROM
from engine.language.parts.values import (
    Card,
    Mistake,
    Pile,
    Player,
    SealedPile,
    Selections,
    describe,
)
from engine.language.run import stacks
from engine.language.run.copies import Labeller, unlabelled, with_labels
from engine.language.run.journal import How, Movement
from engine.language.run.library import Library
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
from engine.words import quote

_LISTS = frozenset({list, Pile, Selections})
CHOSE_AT_ONCE = 1  # the activity of a player in a round without turns


class ChoiceLibrary(Library):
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
