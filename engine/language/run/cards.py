"""The functions that move and show cards, as bots run them."""

from bisect import insort
from collections.abc import Sequence
from typing import Any, NoReturn

from engine.contract.state import OnDraw
from engine.language.parts.names import identifier
from engine.language.parts.values import Card, Mistake, Pile, Player, SealedPile, describe
from engine.language.run import memory, stacks
from engine.language.run.choices import ChoiceLibrary
from engine.language.run.journal import How, Movement, Onto
from engine.language.run.knowledge import ORDER
from engine.language.run.operations import scan, spend, whole
from engine.language.run.state import ScriptState
from engine.words import quote, suggest

_INTO_THE_MIDDLE = Onto.MIDDLE  # an enum's member is slow to look up


class CardLibrary(ChoiceLibrary):
    # Drawing.

    def refill_of(self, state: ScriptState, pile: Pile, me: Player | None) -> Pile | None:
        slot, owner = self.names.pile_and_owner(pile.at)
        if not slot.refill:
            return None
        if (other := self.names.piles[slot.refill]).per == "space":
            return state.piles[self.names.pile_at(other, self.names.space_of(pile.at).at)]
        seat = owner if owner is not None else me.at if me else None
        return (
            None
            if other.per == "player" and seat is None
            else state.piles[self.names.pile_at(other, seat or 0)]
        )

    def draw(self, state: ScriptState, source: Any, to: Any, me: Player | None, is_read: bool) -> Any:
        if type(source) is not Pile or type(to) is not Pile:
            self.pile(source), self.pile(to)
        if not source and (refill := self.refill_of(state, source, me)) is not None:
            self.move(state, refill, refill, source)
        if not source:
            return None
        depth, cards = 0, source
        if is_stacked := source.at in state.stacks:
            spend(state, len(source) // 20)
            cards = stacks.cards_at(state, source, depth := stacks.depth_to_draw(state, source))
        card = cards[at := int(state.random() * len(cards))]
        if state.on_draw:
            self.announce(state.on_draw, card, cards, source, to, me, is_read=is_read)
        if is_stacked:
            stacks.lift(state, source, depth, card)
        else:
            del source[at]
        insort(to, card, key=ORDER)
        if state.on_cards or self.role_piles:
            self.changed_pile(state, [card], source, to)
        if state.journal is not None:
            state.note(Movement(How.DRAWN, (card,), source.at, to.at, (depth,)))
        return card

    def announce(
        self,
        on_draw: OnDraw,
        card: Card,
        among: list[Any],
        source: Pile,
        to: Pile,
        me: Player | None,
        *,
        is_read: bool,
    ) -> None:
        """Tell who gets a drawn card, if anybody does.

        One that goes to the table or from a player's pile to their discard counts only if the rule reads it.
        """
        (pile, giver), (goal, taker) = map(self.names.pile_and_owner, (source.at, to.at))
        if taker is not None and (taker != giver or goal.name != "discard"):
            on_draw(taker, pile.name, among, card)
        elif is_read and giver is not None:
            on_draw(giver, pile.name, among, card)
        elif is_read and me:
            on_draw(me.at, pile.name, among, card)

    def top(self, state: ScriptState, pile: Any, how_many: Any) -> list[Any]:
        pile, wanted = self.pile(pile), max(0, whole(how_many))
        spend(state, len(pile) // 4)
        while stacks.middle_depth(stacks.stack_of(state, pile)) < wanted and stacks.middle_size(state, pile):
            spend(state, 1 + len(pile) // 20)
            depth = stacks.middle_depth(stacks.stack_of(state, pile))
            stacks.settle(state, pile, card := self.out_of_the_middle(state, pile, depth))
            if state.journal is not None:
                state.note(Movement(How.SETTLED, as_logged([card]), pile.at, pile.at, (depth,)))
        return [card for card in stacks.stack_of(state, pile) if card is not stacks.MIDDLE][:wanted]

    def out_of_the_middle(self, state: ScriptState, pile: Pile, depth: int) -> Any:
        """Return the card of a pile's middle that comes to lie on top."""
        middle = stacks.middle_of(state, pile)
        return middle[int(state.random() * len(middle))]

    def open_top(self, state: ScriptState, pile: Any, how_many: Any) -> list[Any]:
        """Work out top() for a rule that may only look."""
        is_hidden = isinstance(pile, Pile | SealedPile) and self.names.is_secret(pile.at)
        if is_hidden or (len(self.pile(pile)) and stacks.middle_size(state, pile)):
            raise Mistake(
                "Here top() works only on a pile that all see and whose cards were all laid in order, "
                "since it can't settle anything by chance. Call it in do."
            )
        return self.top(state, pile, how_many)

    def shuffle(self, state: ScriptState, pile: Any) -> None:
        if state.stacks.pop(self.pile(pile).at, None) is not None:
            state.note(Movement(How.SHUFFLED, source=pile.at))

    # Moving.

    def carry(self, state: ScriptState, cards: Any, source: Any, to: Any, onto: Onto) -> list[Any]:
        """Move cards, and return the copies that moved."""
        if type(source) is not Pile or type(to) is not Pile:
            self.pile(source), self.pile(to)
        is_whole = cards is source
        moving = scan(state, cards) if isinstance(cards, list) else [] if cards is None else [cards]
        depths: Sequence[int] = ()
        if is_whole:
            source.clear()
            state.stacks.pop(source.at, None)
        elif moving:
            spend(state, len(moving) * (len(source) // 20))
            if self.names.has_copies and (self.names.tells_copies_apart or state.stacks or state.journal):
                depths, copies = zip(*[self.take(state, source, card) for card in moving], strict=True)
                moving = [*copies]
            else:
                for at, card in enumerate(moving := [*map(self.card, moving)]):
                    if card not in source:
                        self.not_there(card, source)
                    moving[at] = source.pop(source.index(card))
        to += moving
        to.sort(key=ORDER)
        if onto is not _INTO_THE_MIDDLE:
            stacks.lay(state, to, moving, onto)
        if state.on_cards or self.role_piles:
            self.changed_pile(state, moving, source, to)
        spend(state, len(to) // 20)
        if state.journal is not None and moving:
            how = How.ALL if is_whole else How.NAMED
            state.note(Movement(how, tuple(moving), source.at, to.at, tuple(depths), onto))
        return moving

    def move(self, state: ScriptState, cards: Any, source: Any, to: Any) -> None:
        self.carry(state, cards, source, to, _INTO_THE_MIDDLE)

    def put_on_top(self, state: ScriptState, cards: Any, source: Any, to: Any) -> None:
        self.carry(state, cards, source, to, Onto.TOP)

    def put_under(self, state: ScriptState, cards: Any, source: Any, to: Any) -> None:
        self.carry(state, cards, source, to, Onto.BOTTOM)

    def take(self, state: ScriptState, source: Pile, card: Any) -> tuple[int, Any]:
        """Take from a pile the copy that a rule means, and return its depth and that copy."""
        if (found := self.find(state, source, card := self.card(card))) is None:
            self.not_there(card, source)
        stacks.lift(state, source, *found)
        return found

    def find(self, state: ScriptState, pile: Pile, card: Card) -> tuple[int, Card] | None:
        """Return the copy that a rule means, and its depth: that very one, or else the uppermost like it."""
        if pile.at not in state.stacks and stacks.index_of(pile, card) is not None:
            return 0, card
        like = [(depth, c) for depth, c in stacks.top_down(state, pile) if type(c) is Card and c == card]
        if not like:
            return None
        depth, _ = like[0]
        are_told_apart = self.names.tells_copies_apart and not self.names.is_secret(pile.at)
        return next(((at, c) for at, c in like if c is card and (are_told_apart or at == depth)), like[0])

    def changed_pile(self, state: ScriptState, cards: list[Any], source: Pile, to: Pile) -> None:
        if state.on_cards and source is not to:
            for card in cards:
                if type(card) is Card:
                    state.on_cards.pop(card.token, None)
        if to.at in self.role_piles:
            state.note_role(self.role_piles[to.at], cards)

    def not_there(self, card: Card, pile: Pile) -> NoReturn:
        raise Mistake(
            f"{quote(card)} is not in {quote(self.names.pile_and_owner(pile.at)[0].name)}, so it can't "
            "be moved from there."
        )

    def pass_on(self, state: ScriptState, name: Any, seats: Any) -> None:
        own = {key: pile for key, pile in self.names.piles.items() if pile.per == "player"}
        if not isinstance(name, str):
            raise Mistake(
                f'pass_on() needs the name of a pile in quotes, as in "hand", and got {describe(name)}.'
            )
        if (slot := own.get(identifier(name))) is None:
            raise Mistake(f"The players have no pile {quote(name)}. {suggest(name, own)}")
        piles, seats = [self.names.pile_at(slot, player.at) for player in self.living(state)], whole(seats)
        if not piles or not seats % len(piles):
            return
        ways = tuple((at, piles[(place + seats) % len(piles)]) for place, at in enumerate(piles))
        memory.pass_along(state, ways)
        state.note(Movement(How.PASSED, ways=ways))
        for source, to in ways:
            spend(state, 1 + list.__len__(pile := state.piles[to]) // 20)
            self.changed_pile(state, list.copy(pile), state.piles[source], pile)
            if state.journal is not None and slot.seen_by == "owner":
                self.let_see(state, How.SHOWN, pile, (self.names.pile_and_owner(to)[1] or 0,))

    # Showing.

    def show(self, state: ScriptState, cards: Any, to: Any) -> None:
        listed = scan(state, cards) if isinstance(cards, list) else [] if cards is None else [cards]
        seats, copies = tuple(self.seats(state, to)), [*map(self.a_shown_card, listed)]
        spend(state, len(state.piles))
        if state.journal is not None:
            self.let_see(state, How.SHOWN, copies, seats)

    def a_shown_card(self, card: Any) -> Any:
        if self.card(card).token is None:
            raise Mistake(f"show() needs cards from a pile, and can't tell where {quote(card)} lies.")
        return card

    def seen(self, state: ScriptState, pile: Any, me: Player) -> list[Card]:
        if not isinstance(pile, Pile | SealedPile):
            raise Mistake(f"This needs a pile, and got {describe(pile)}.")
        spend(state, len(pile))
        return memory.cards_known(self.names, state, me.at, pile.at)


def as_logged(cards: list[Any]) -> tuple[Card | None, ...]:
    return tuple(card if type(card) is Card else None for card in cards)
