"""The functions that move and show cards, as a step or a recorded row runs them."""

from contextlib import suppress
from typing import Any

from engine.contract.asking import CHANCE, Ask
from engine.contract.story import secret
from engine.language.parts.names import identifier
from engine.language.parts.values import (
    Card,
    Pile,
    Player,
    Stop,
    UnseenCard,
    Unsure,
    UnsurePile,
    as_told,
    capital,
    sure,
)
from engine.language.run import knowledge, stacks
from engine.language.run.answers import NOT_FOUND, Written, option_written
from engine.language.run.cards import as_logged
from engine.language.run.careful import MOST_SAID, CarefulChoices, refusal
from engine.language.run.journal import How, Movement, Onto
from engine.language.run.operations import spend
from engine.language.run.state import ScriptState
from engine.words import count, listing, quote, suggest

MOST_NAMED = 4  # cards in a sentence
_WHERE = {Onto.MIDDLE: "to", Onto.TOP: "on top of", Onto.BOTTOM: "under"}


class CarefulLibrary(CarefulChoices):
    # Drawing.

    def draw(self, state: ScriptState, source: Any, to: Any, me: Player | None, is_read: bool) -> Any:
        source, to = self.pile(source), self.pile(to)
        if not source and (refill := self.refill_of(state, source, me)) is not None:
            self.move(state, refill, refill, source)
        if not source:
            return None
        spend(state, len(source) // 20)
        depth = stacks.depth_to_draw(state, source)
        ask, card = self._by_chance(state, source, depth, to, self._pile_words(state, to))
        if state.on_draw and card is not None:
            self.announce(state.on_draw, card, [*ask.options], source, to, me, is_read=is_read)
        card = self._taken_as_told(state, source, depth, card, to)
        self._arrive(state, [card], Movement(How.DRAWN, (), source.at, to.at, (depth,)))
        self._note_drawn(state, ask, card, source, to)
        return card

    def out_of_the_middle(self, state: ScriptState, pile: Pile, depth: int) -> Any:
        ask, card = self._by_chance(state, pile, depth, pile, f"the top of {self._pile_words(state, pile)}")
        knowledge.put(pile, [card := self._taken_as_told(state, pile, depth, card, pile)])
        self._note_drawn(state, ask, card, pile, pile)
        return card

    def _by_chance(
        self, state: ScriptState, source: Pile, depth: int, to: Pile, label: str
    ) -> tuple[Ask, Card | None]:
        """Ask which card lies at a depth. Return the ask, and the card unless nobody saw it."""
        cards = knowledge.could_hold(state, stacks.cards_at(state, source, depth), self.names.cards.values())
        ask = self.an_ask(state, "drawn", CHANCE, cards, "draw", label)
        piles = [pile for pile in (source, to) if self.names.is_secret(pile.at) or not state.as_begun]
        seats = range(len(state.names))
        ask.seen_by = tuple(seat for seat in seats if any(self.names.is_visible(p.at, seat) for p in piles))
        card = state.asker.ask(ask) if cards[0] != cards[-1] or state.asker.has_forced("drawn") else cards[0]
        return ask, self._card_drawn(ask, card) if isinstance(card, Written) else card

    def _card_drawn(self, ask: Ask, written: Written) -> Card | None:
        """Return the card that a row says was drawn, or None if nobody saw it."""
        card = NOT_FOUND if self.cards_are_plain else option_written(ask, written.text)
        if card is NOT_FOUND:
            card = None if written.text == "?" else self.card_called(written.text)
        if card is None and not written.is_unseen:
            fix = suggest(written.text, self.names.cards)
            raise refusal("drawn", f"There is no card {quote(written.text)}. {fix}")
        return card if isinstance(card, Card) else None

    def _taken_as_told(
        self, state: ScriptState, source: Pile, depth: int, card: Card | None, to: Pile
    ) -> Any:
        if card is None:
            return knowledge.take_unseen(state, source, depth)
        is_laid = stacks.stack_of(state, source)[depth] is not stacks.MIDDLE
        if (copy := knowledge.take(state, source, depth, card)) is None:
            number = 1 + sum(cell == "drawn" for cell, _ in state.asker.given)
            which = f"Card {number} of this row" if self._is_face_down(source, to) else card
            why = "another on top" if is_laid else "none"
            state.told.flag(f"{which} can't have been drawn: {self._pile_words(state, source)} had {why}.")
        return copy or card.another()

    def _note_drawn(self, state: ScriptState, ask: Ask, card: Any, source: Pile, to: Pile) -> None:
        self.note(state, ask, card)
        state.asker.note_drawn(ask, card, None if source is to else self.names.pile_and_owner(to.at)[1])
        if self._is_face_down(source, to):
            state.asker.has_peeked = True
            if state.story and type(card) is Card:
                state.asker.keep_secret()

    # Moving.

    def carry(self, state: ScriptState, cards: Any, source: Any, to: Any, onto: Onto) -> list[Any]:
        source, to, depths = self.pile(source), self.pile(to), list[int]()
        if type(cards) is UnseenCard and not self.names.is_secret(to.at):
            with suppress(Stop):  # all see it now, but the rule can go on without
                cards = sure(cards)
        if is_whole := cards is source:
            moving = list.copy(source)
            if type(source) is UnsurePile:
                knowledge.make_sure(source)
                knowledge.make_unsure(state, to)
            elif onto is not Onto.MIDDLE and len(moving) > 1 and knowledge.unseen(moving):
                knowledge.mix(state, source, range(len(stacks.stack_of(state, source))))
                moving = list.copy(source)
            source.clear()
            state.stacks.pop(source.at, None)
        else:
            moving = list(cards) if isinstance(cards, list) else [] if cards is None else [cards]
            spend(state, len(moving) * (list.__len__(source) // 20))
            depths = [0] * len(moving)
            # Those that are named go first, since taking an unseen one makes the rest unseen.
            for at in sorted(range(len(moving)), key=lambda at: type(moving[at]) is UnseenCard):
                depths[at], moving[at] = self.take(state, source, moving[at])
        spend(state, len(moving) + (list.__len__(to) + (len(moving) if is_whole else 0)) // 20)
        if moving:
            how = How.ALL if is_whole else How.NAMED
            self._arrive(state, moving, Movement(how, (), source.at, to.at, tuple(depths), onto))
            self._tell_of_cards(state, moving, source, to, onto)
        return moving

    def take(self, state: ScriptState, source: Pile, card: Any) -> tuple[int, Any]:
        if type(card := as_told(card)) is UnseenCard:
            depths = [depth for depth, other in stacks.top_down(state, source) if other is card]
            if depths:
                return depths[0], stacks.lift(state, source, depths[0], card)
            return stacks.depth_to_draw(state, source), knowledge.take_any(state, source)
        card = self.card(card)
        if type(source) is UnsurePile:
            return 0, knowledge.take(state, source, 0, card)
        if (found := self.find(state, source, card) or knowledge.show(state, source, card)) is None:
            self.not_there(card, source)
        stacks.lift(state, source, *found)
        return found

    def _arrive(self, state: ScriptState, cards: list[Any], movement: Movement) -> None:
        source, to = state.piles[movement.source], state.piles[movement.to]
        # Taking a later card may have merged or solved the pool of an earlier one.
        cards = [
            c if type(c) is Card or c.pool in state.pools else UnseenCard(knowledge.ANY_POOL) for c in cards
        ]
        knowledge.put(to, cards)
        if type(to) is not UnsurePile:
            stacks.lay(state, to, cards, movement.onto)
        self.changed_pile(state, cards, source, to)
        state.note(movement._replace(cards=as_logged(cards)))

    def shuffle(self, state: ScriptState, pile: Any) -> None:
        super().shuffle(state, pile)
        if self.names.pile_and_owner(pile.at)[0].chart:
            self._say(state, f"{capital(self._pile_words(state, pile))} is shuffled.")

    def pass_on(self, state: ScriptState, name: Any, seats: Any) -> None:
        super().pass_on(state, name, seats)
        if (
            (pile := self.names.piles[identifier(name)]).chart
            and state.players
            and seats % len(state.players)
        ):
            way = "on" if seats > 0 else "back"
            far = "" if abs(seats) == 1 else f", by {abs(seats)} seats"
            self._say(state, f"Each player passes their {pile.name} {way}{far}.")

    # Showing and telling.

    def show(self, state: ScriptState, cards: Any, to: Any) -> None:
        super().show(state, cards, to)
        listed = list.copy(cards) if isinstance(cards, list) else [] if cards is None else [cards]
        if listed and (seats := self.seats(state, to)):
            who = (
                "Everybody" if len(seats) == len(state.names) > 1 else listing(state.names[s] for s in seats)
            )
            sees = f"{who} {'see' if 1 < len(seats) < len(state.names) else 'sees'}"
            what = self._pile_words(state, cards) if isinstance(cards, Pile) else _counted(listed)
            named = f"{sees} {listing(listed) if _can_be_named(listed) else what}."
            self._say(state, named if len(seats) == len(state.names) else secret(named, f"{sees} {what}."))

    def a_shown_card(self, card: Any) -> Any:
        """Pass over a card that the log lacks or can't place, since nothing is lost but a bot's memory."""
        is_in_a_gap = isinstance(card, Unsure) or type(card) is Card
        return card if is_in_a_gap else super().a_shown_card(card)

    def _is_face_down(self, source: Pile, to: Pile) -> bool:
        return self.names.is_secret(source.at) and self.names.is_secret(to.at)

    def _tell_of_cards(
        self, state: ScriptState, cards: list[Any], source: Pile, to: Pile, onto: Onto
    ) -> None:
        if not state.story:
            return
        is_secret = self._is_face_down(source, to)
        state.asker.note_move(knowledge.known(cards), is_face_up=not is_secret)
        if self.names.pile_and_owner(to.at)[0].chart:
            where = f"{'goes' if len(cards) == 1 else 'go'} {_WHERE[onto]} {self._pile_words(state, to)}."
            counted = f"{capital(_counted(cards))} {where}"
            named = f"{listing(cards)} {where}" if _can_be_named(cards) else counted
            self._say(state, secret(named, counted) if is_secret and named != counted else named)

    def _say(self, state: ScriptState, sentence: str) -> None:
        if state.story and len(state.story.sentences) < MOST_SAID:
            state.story.say(sentence)

    def _pile_words(self, state: ScriptState, pile: Pile) -> str:
        return self.names.pile_in_words(pile.at, state.names)


def _can_be_named(cards: list[Any]) -> bool:
    return len(knowledge.known(cards)) == len(cards) <= MOST_NAMED


def _counted(cards: list[Any]) -> str:
    return "a card" if len(cards) == 1 else count(len(cards), "card")
