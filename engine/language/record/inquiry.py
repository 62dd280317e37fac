"""Asking the table for a hidden card or an unsure number, at the moment that a rule must decide on it."""

import operator
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import product
from math import prod
from typing import Any, NamedTuple

from engine.contract.asking import CHANCE, Ask
from engine.contract.story import secret
from engine.language.parts.limits import MOST_STEPS
from engine.language.parts.names import Names
from engine.language.parts.values import (
    TABLE,
    Card,
    Pile,
    Stop,
    UnseenCard,
    Unsure,
    UnsurePile,
    capital,
    spell,
)
from engine.language.run import knowledge, stacks
from engine.language.run.answers import NOT_FOUND, TABLE_SAYS, Written, option_written
from engine.language.run.holdings import all_holdings
from engine.language.run.journal import How, Movement
from engine.language.run.operations import spend, stored
from engine.language.run.state import ScriptState
from engine.words import listing, quote, to_number

MOST_CARDS_ASKED = 12  # of one pile, at once
MOST_KINDS_NAMED = 8  # in one question
MOST_CASES = 400  # that are tried, to see whether the cards make any difference
MOST_YES_OR_NO = 3  # about one card, before it is quicker to name it
_RELATIONS = {
    operator.eq: "",
    operator.lt: "less than",
    operator.le: "at most",
    operator.gt: "more than",
    operator.ge: "at least",
}


class AskNumber(Ask):
    """An ask for any number. Its one option is the likeliest."""

    __slots__ = ()


class _Spot(NamedTuple):
    pile: Pile
    depth: int


class _Spread(NamedTuple):
    """A pile that a rule has read as a list: what it held then, and what stands for each of its cards."""

    pile: Pile
    held: list[Any]
    items: list[Any]

    @property
    def is_current(self) -> bool:
        return [*map(id, list.copy(self.pile))] == [*map(id, self.held)]


@contextmanager
def inquiring(names: Names, state: ScriptState) -> Iterator[None]:
    """Let the rules that run meanwhile ask the table."""
    can_ask = names.script.is_own_game and state.story and not state.is_face_down
    if can_ask:  # a question counts its steps, even in a rule that has nothing else to count
        state.limit = min(state.steps + MOST_STEPS, state.budget)
    token = TABLE.set(_Inquiry(names, state) if can_ask else None)
    try:
        yield
    finally:
        TABLE.reset(token)


def _unknowns(value: Any) -> Iterator[Unsure]:
    """Yield the unsure values that one was worked out from."""
    if isinstance(value, Unsure):
        yield from (leaf for part in value.parts for leaf in _unknowns(part)) if value.work else [value]


def _worked_out(value: Any, truths: dict[int, Any]) -> Any:
    if not isinstance(value, Unsure):
        return value
    return (
        value.work(*(_worked_out(part, truths) for part in value.parts)) if value.work else truths[id(value)]
    )


def _field_of(attribute: str, card: str) -> str:
    return f"the {attribute.removeprefix('f_').replace('_', ' ')} of {card}"


class _Inquiry:
    """The questions of one run of a rule. Copies of a state share their unsure values, so none is changed."""

    def __init__(self, names: Names, state: ScriptState) -> None:
        self.names, self.state = names, state
        self.truths: dict[int, Any] = {}  # by the id of an unsure value
        self.spreads: dict[int, _Spread] = {}
        self.ruled_out: dict[int, set[Card]] = {}
        self.times_asked = Counter[int]()
        self._kept: list[Any] = []  # so that no other object comes to have one of those ids

    def recall(self, value: Unsure) -> Any:
        unknowns = self._open(value)
        if unknowns and self.state.winding_up and all(type(each) is UnseenCard for each in unknowns):
            with suppress(Stop):  # the final count decides the game, so its hidden cards are worth asking for
                return self.ask(value)
        return self._so_far(value)

    def _so_far(self, value: Unsure) -> Any:
        return value if self._open(value) else _worked_out(value, self.truths)

    def ask(self, value: Unsure) -> Any:
        spend(self.state, value.size)
        self._kept.append(value)
        for unknown in self._open(value):
            if type(unknown) is not UnseenCard:
                self.truths[id(unknown)] = truth = self._ask_for_a_track(unknown)
                self.state.asker.tracks_told.append((unknown, truth))
        if (cards := self._open(value)) and value.work:
            outcomes = self._outcomes(value, cards)
            if outcomes and all(outcome == outcomes[0] for outcome in outcomes):
                return outcomes[0]
            if (answer := self._ask_yes_or_no(value, cards)) is not None:
                return answer
        while cards := self._open(value):
            self._ask_which(cards[0])
        return _worked_out(value, self.truths)

    def has(self, pile: Pile, card: str) -> bool:
        where, kind = self.names.pile_in_words(pile.at, self.state.names), self.names.cards.get(card)
        if kind is None:
            return False
        like = next((place for secret_card, place in self._secrets_read() if secret_card is card), "")
        if type(card) is Card and like:
            words = f"Was any card in {where} the same as {like}?"
        elif len(pile) == 1:
            words = f"Was {self._card_in(_Spot(pile, 0))} the {card}?"
        else:
            words = f"Was there any {card} in {where}?"
        if not self._put(words, [True, False]):
            return False
        was = list.copy(pile)
        if found := knowledge.show(self.state, pile, kind):
            self._note_shown(_Spot(pile, found[0]), found[1])
            if len(was) == 1:
                self._kept.append(was[0])
                self.truths[id(was[0])] = found[1]
        return True

    def any_is(self, wanted: bool, tests: Iterable[Any]) -> bool:
        of_cards: list[Unsure] = []
        for test in tests:
            if type(test) is Unsure and self._pile_tested(test) is not None:
                of_cards.append(test)
            elif bool(test) == wanted:
                return True
        answer = self._ask_for_any(wanted, of_cards) if of_cards else None
        return wanted in map(bool, of_cards) if answer is None else answer

    def spread(self, pile: Pile) -> list[Any]:
        spend(self.state, len(self.spreads) // 10)
        spread = next((each for each in self.spreads.values() if each.pile is pile and each.is_current), None)
        if spread is None:
            spread = _Spread(
                pile, list.copy(pile), [UnseenCard(knowledge.ANY_POOL) for _ in range(len(pile))]
            )
            self.spreads |= {id(item): spread for item in spread.items}
        return spread.items.copy()

    def _open(self, value: Unsure) -> list[Any]:
        return [*{id(each): each for each in _unknowns(value) if id(each) not in self.truths}.values()]

    # Questions.

    def _put(
        self, words: str, options: Sequence[Any], *, is_secret: bool = False, kind: Any = "choice"
    ) -> Any:
        return self._answer(
            Ask(TABLE_SAYS, CHANCE, options, self.state.asking, kind, words, None, self._spell), is_secret
        )

    def _spell(self, option: Any) -> str:
        return spell(option, self.state.names)

    def _answer(self, ask: Ask, is_secret: bool = False) -> Any:
        reply = self.state.asker.ask(ask)
        text = reply.text if isinstance(reply, Written) else self._spell(reply)
        found = to_number(text) if isinstance(ask, AskNumber) else option_written(ask, text)
        if found is NOT_FOUND or (found is None and isinstance(ask, AskNumber)):
            if not Written(text).is_unseen:
                answer = "The answer" if is_secret else quote(text)
                self.state.told.flag(f"{answer} under {TABLE_SAYS} doesn't fit the question: {ask.label}")
            raise Stop
        self.state.asker.note(ask, self._spell(found))
        sentence = f"{ask.label} {capital(self._spell(found))}."
        self.state.asker.heard.append(secret(sentence, "") if is_secret else sentence)
        return found

    def _ask_for_a_track(self, unknown: Unsure) -> Any:
        state = self.state
        if (seat := stacks.index_of(state.places, unknown)) is not None:
            where = self._put(f"Where was {state.names[seat]}?", self.names.terrain.spaces, kind="place")
            state.places[seat] = where
            return where
        if (
            holding := next((h for h in all_holdings(self.names, state) if h.value is unknown), None)
        ) is None:
            raise Stop
        track = holding.track.part
        words = f"What was {holding.in_words(state, track.name)} at that point?"
        if track.values:
            holding.set(self._put(words, [*track.values, None]))
        else:
            number = self._answer(
                AskNumber(TABLE_SAYS, CHANCE, [unknown.guess], state.asking, "choice", words)
            )
            holding.set(stored(number, track.min, track.max))
        return holding.value

    # Cards.

    def _candidates(self, card: UnseenCard) -> list[Card]:
        cards = spread.held if (spread := self.spreads.get(id(card))) else [card]
        if any(each.pool not in (*self.state.pools, knowledge.ANY_POOL) for each in knowledge.unseen(cards)):
            return [*self.names.cards.values()]  # its pool has joined another
        possible = knowledge.could_hold(self.state, cards, self.names.cards.values())
        return [each for each in dict.fromkeys(possible) if each not in self.ruled_out.get(id(card), ())]

    def _outcomes(self, value: Unsure, cards: list[UnseenCard]) -> list[Any]:
        """Return what a value comes to for each card that the unseen may be, or nothing for too many."""
        candidates = [*map(self._candidates, cards)]
        if (cases := prod(map(len, candidates))) > MOST_CASES:
            return []
        spend(self.state, cases // 10)
        try:
            return [
                _worked_out(value, self.truths | dict(zip(map(id, cards), case, strict=True)))
                for case in product(*candidates)
            ]
        except (ArithmeticError, TypeError):  # for some card that it needn't be
            return []

    def _ask_yes_or_no(self, value: Unsure, cards: list[UnseenCard]) -> bool | None:
        """Ask for the outcome of a comparison alone, since the card itself may stay hidden."""
        relation = _RELATIONS.get(operator.eq if value.work is operator.ne else value.work)  # type: ignore[arg-type]
        if relation is None or any(self.times_asked[id(card)] >= MOST_YES_OR_NO for card in cards):
            return None
        left, right = value.parts
        one, other = (
            self._in_words(left),
            self._in_words(right) if isinstance(right, Unsure) else self._unsaid(right, left),
        )
        if not (one and other):
            return None
        relation = relation or ("the same as" if " card" in other else "")
        self.times_asked.update(map(id, cards))
        is_so = self._put(" ".join(filter(None, ("Was", one, relation, other))) + "?", [True, False])
        outcome: bool = not is_so if value.work is operator.ne else is_so
        if len(cards) == 1:
            self._narrow(cards[0], value, outcome)
        return outcome

    def _pile_tested(self, test: Unsure) -> Pile | None:
        """Return the pile that a rule goes through, if a test rests on one of its cards and nothing else."""
        card, *others = self._open(test) or [None]
        if others or type(card) is not UnseenCard:
            return None
        if spread := self.spreads.get(id(card)):
            return spread.pile if spread.is_current else None
        spot = self._spot_of(card)
        return spot.pile if spot and len(spot.pile) == 1 else None

    def _ask_for_any(self, wanted: bool, tests: list[Unsure]) -> bool | None:
        """Ask whether a pile has any card that passes a test, or return None if that can't be put plainly."""
        pile, state, every = self._pile_tested(tests[0]), self.state, [*self.names.cards.values()]
        cards = [self._open(test)[0] for test in tests if self._pile_tested(test) is pile]
        if pile is None or not len(tests) == len({*map(id, cards)}) == len(pile):
            return None
        spend(state, len(tests) * len(every) // 10)
        try:
            kinds, *others = {self._kinds_for(wanted, *each) for each in zip(tests, cards, strict=True)}
        except (ArithmeticError, TypeError):
            return None
        if others:
            return None
        fits = [[kind in kinds for kind in knowledge.could_hold(state, [card], every)] for card in pile]
        if any(map(all, fits)):
            return True
        if not any(map(any, fits)):
            return False
        # The kinds might tell of another secret card that the rule has read.
        read = (state.piles[at] for at in state.asker.piles_read - {pile.at})
        if len(kinds) > MOST_KINDS_NAMED or any(map(knowledge.known, read)):
            return None
        where = self.names.pile_in_words(pile.at, state.names)
        return bool(self._put(f"Was there any {listing(kinds, 'or')} in {where}?", [True, False]))

    def _kinds_for(self, wanted: bool, test: Unsure, card: UnseenCard) -> tuple[Card, ...]:
        """Return the kinds that an unseen card would have to be, for a test to come out as wanted."""
        every = self.names.cards.values()
        return tuple(
            kind for kind in every if bool(_worked_out(test, self.truths | {id(card): kind})) == wanted
        )

    def _narrow(self, card: UnseenCard, value: Unsure, outcome: bool) -> None:
        candidates = self._candidates(card)
        fitting = [
            each for each in candidates if _worked_out(value, self.truths | {id(card): each}) == outcome
        ]
        self.ruled_out.setdefault(id(card), set()).update(set(candidates) - set(fitting))
        if len(fitting) == 1 and (spot := self._spot_of(card)):
            self._reveal(card, spot, fitting[0])

    def _secrets_read(self) -> list[tuple[Card, str]]:
        """Return the hidden cards that the log knows and the rule has read, each with its place in words."""
        piles = (self.state.piles[at] for at in sorted(self.state.asker.piles_read))
        lying = (pile for pile in piles if type(pile) is not UnsurePile)
        found = ((pile, *each) for pile in lying for each in stacks.top_down(self.state, pile))
        return [
            (card, self._card_in(_Spot(pile, depth), card))
            for pile, depth, card in found
            if type(card) is Card
        ]

    def _unsaid(self, known: Any, beside: Unsure) -> str:
        """Word what an unseen card is compared with. Everybody reads a question, so it may name no secret."""
        if type(known) is str or not (secrets := self._secrets_read()):
            return self._in_words(known)
        field = beside.parts[1] if beside.work is getattr else ""
        for card, where in secrets:
            if (getattr(card, field) if field else card) == known:
                return _field_of(field, where) if field else where
        return ""

    def _in_words(self, part: Any) -> str:
        """Word one side of a comparison, or return nothing if that can't be done plainly."""
        part = self._so_far(part) if isinstance(part, Unsure) else part
        if not isinstance(part, Unsure):
            return f"the {part}" if isinstance(part, str) and part in self.names.cards else self._spell(part)
        if part.work is getattr and (card := self._in_words(part.parts[0])):
            return _field_of(part.parts[1], card)
        spot = self._spot_of(part) if type(part) is UnseenCard else None
        return self._card_in(spot, part) if spot else ""

    def _spot_of(self, card: UnseenCard) -> _Spot | None:
        piles = [pile for pile in self.state.piles if stacks.index_of(pile, card) is not None]
        if len(piles) != 1 or type(piles[0]) is UnsurePile:
            return None
        return _Spot(piles[0], next(at for at, c in stacks.top_down(self.state, piles[0]) if c is card))

    def _card_in(self, spot: _Spot, card: Any = None) -> str:
        pile, state = spot.pile, self.state
        (slot, owner), where = (
            self.names.pile_and_owner(pile.at),
            self.names.pile_in_words(pile.at, state.names),
        )
        if stacks.stack_of(state, pile)[spot.depth] is not stacks.MIDDLE:
            is_on_top = spot.depth < stacks.middle_depth(stacks.stack_of(state, pile))
            place = f"card {spot.depth + 1} from the top" if is_on_top else "that card at the bottom"
            return f"{place if spot.depth else 'the top card'} of {where}"
        if len(pile) > 1:
            return f"the card {'just drawn to' if state.asker.has_drawn(card) else 'picked from'} {where}"
        return (
            f"{state.owner(owner)} card"
            if slot.name == "hand" and owner is not None
            else f"the card in {where}"
        )

    def _ask_which(self, card: UnseenCard) -> None:
        if spread := self.spreads.get(id(card)):
            self._ask_for_all(spread)
            return
        if (spot := self._spot_of(card)) is None:
            raise Stop
        options, words = self._candidates(card), f"Which was {self._card_in(spot, card)}?"
        is_secret = self.names.is_secret(spot.pile.at)
        self._reveal(
            card, spot, options[0] if len(options) == 1 else self._put(words, options, is_secret=is_secret)
        )

    def _ask_for_all(self, spread: _Spread) -> None:
        """Ask for every card of a pile, since nobody at the table can tell which of them the log knows."""
        pile, size = spread.pile, len(spread.held)
        if not spread.is_current or size > MOST_CARDS_ASKED:
            raise Stop
        where, named = self.names.pile_in_words(pile.at, self.state.names), Counter[Card]()
        while knowledge.unseen(pile) or 0 < named.total() < size:
            unnamed = Counter(knowledge.known(pile)) - named
            fitting = {kind: card for card in knowledge.unseen(pile) for kind in self._candidates(card)}
            kind = self._put(
                f"Which was card {named.total() + 1} of {size} in {where}?",
                sorted({*unnamed, *fitting}, key=knowledge.ORDER),
                is_secret=self.names.is_secret(pile.at),
            )
            named[kind] += 1
            if kind not in unnamed:
                if (spot := self._spot_of(fitting[kind])) is None:
                    raise Stop
                self._reveal(fitting[kind], spot, kind)
        self.truths |= dict(zip(map(id, spread.items), pile, strict=True))

    def _reveal(self, card: UnseenCard, spot: _Spot, kind: Card) -> None:
        self._kept.append(card)
        self.truths[id(card)] = copy = knowledge.reveal(self.state, spot.pile, spot.depth, card, kind)
        self._note_shown(spot, copy)

    def _note_shown(self, spot: _Spot, copy: Card) -> None:
        seats = tuple(
            seat for seat in range(len(self.state.names)) if self.names.is_visible(spot.pile.at, seat)
        )
        self.state.note(Movement(How.SHOWN, (copy,), spot.pile.at, depths=(spot.depth,), seats=seats))
