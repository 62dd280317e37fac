"""The functions that rules call, as a step or a recorded row runs them: they ask, tell, and bear gaps."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from engine.contract.asking import CHANCE, Ask
from engine.contract.cells import seats_called
from engine.contract.state import SOME_CARD
from engine.contract.story import secret
from engine.language.parts.values import (
    PLAYERS,
    Card,
    Mistake,
    NamedSpace,
    NumberedSpace,
    Pile,
    Player,
    SealedPile,
    Space,
    Stop,
    UnseenCard,
    Unsure,
    UnsurePile,
    spell,
)
from engine.language.run import knowledge
from engine.language.run.answers import JOINERS, NOT_FOUND, Written, comparable, option_written
from engine.language.run.library import Library, as_question, selections
from engine.language.run.operations import a_list, compared, distinct, option_like, spend
from engine.language.run.spelling import LONGEST_OPTION, Spelling, are_plain
from engine.language.run.state import ScriptState
from engine.words import listing, quote, shorten, span, suggest, to_number
from schema.limits import MAX_RULESET_BYTES
from schema.problems import Refusal, Refused

MOST_SAID = 30  # sentences in a step
_PLAIN_KINDS = ({int}, {Player}, {NamedSpace}, {NumberedSpace})
SECRET_SLIP = "What the row names could not be chosen here."  # everybody reads a finding


@dataclass(slots=True)
class AskSome(Ask):
    """An ask whose options are the ways to take some of its items."""

    items: Sequence[Any] = field(default_factory=list)
    fewest: int = 0
    most: int = 0
    spell_item: Callable[[Any], str] = str

    def offer(self, items: Sequence[Any], plainly: Callable[[Any], str]) -> None:
        spelling = Spelling(plainly, items, JOINERS[self.cell], are_joined=True)
        self.items, self.spell, self.spell_item = items, spelling.of_some, spelling.of_one


class CarefulLibrary(Library):
    def field(self, state: ScriptState, owner: Any, name: str, looker: Player | None = None) -> Any:
        if isinstance(owner, Unsure):
            return Unsure(0)
        found = super().field(state, owner, name, looker)
        return (
            self.peek(state, found) if isinstance(found, Pile) and self.names.is_secret(found.at) else found
        )

    def peek(self, state: ScriptState, pile: Pile) -> Pile:
        if state.asker:
            state.asker.has_peeked = True
        return pile

    def as_place(self, value: Any) -> Any:
        if type(value) is Unsure:
            return Unsure(self.space(value.guess) if isinstance(value.guess, str | int) else None)
        return super().as_place(value)

    def ahead(self, space: Any, steps: Any) -> Any:
        if Unsure in (type(space), type(steps)):
            return space if type(space) is Unsure else Unsure(space)
        return super().ahead(space, steps)

    def distance(self, one: Any, other: Any) -> Any:
        return Unsure(0) if Unsure in (type(one), type(other)) else super().distance(one, other)

    def living(self, state: ScriptState) -> list[Player]:
        if state.may_be_out:
            raise Stop("not knowing who is still in")
        return state.players

    def this_round(self, state: ScriptState) -> Any:
        return Unsure(state.round) if "round" in state.unsure_of else state.round

    def say(self, state: ScriptState, *things: Any) -> None:
        if state.story and len(state.story.sentences) < MOST_SAID:
            words = " ".join(self._in_words(state, thing) for thing in things).strip()
            words = shorten(words[:1].upper() + words[1:], 300)
            sentence = words if words.endswith((".", "!", "?")) else f"{words}."
            state.story.say(secret(sentence, "") if state.asker.has_peeked else sentence)

    def _in_words(self, state: ScriptState, thing: Any) -> str:
        if not isinstance(thing, list):
            return spell(thing, state.names)
        return (
            listing("a list" if isinstance(t, list) else spell(t, state.names) for t in list.copy(thing)[:30])
            or "nothing"
        )

    def tell(self, state: ScriptState, player: Player, words: str, mark: str = "") -> None:
        if state.story and (mark or len(state.story.sentences) < MOST_SAID):
            super().tell(state, player, words, mark)

    # Asking.

    def _ask(
        self, state: ScriptState, cell: str, by: int, options: Sequence[Any], kind: Any, label: str = ""
    ) -> Ask:
        spelling: Callable[[Any], str] = partial(self._spell, state)
        if not self._are_plain(options, kind):
            spelling = Spelling(spelling, options, JOINERS[cell]).of_one
        return Ask(cell, by, options, state.asking, kind, label, None, spelling)

    def _are_plain(self, options: Sequence[Any], kind: str) -> bool:
        """Tell whether no two options can be spelt alike. That is so of most, and bots ask often."""
        if isinstance(options, range):
            return True
        kinds = {Card} if kind == "draw" else set(map(type, options))
        if str in kinds and kinds <= {int, str}:
            return are_plain(tuple(options))
        return self._cards_are_plain if kinds == {Card} else kinds in _PLAIN_KINDS

    @cached_property
    def _cards_are_plain(self) -> bool:
        return are_plain(tuple(self.names.cards))

    def _spell(self, state: ScriptState, option: Any) -> str:
        """Spell an option.

        A pile goes by its name, since its cards may be hidden, or the same as another's.
        """
        if isinstance(option, Pile | SealedPile):
            return self.pile_in_words(state, option).removeprefix("the ")
        if isinstance(option, list):
            return "+".join(self._spell(state, each) for each in option) or "-"
        return shorten(spell(option, state.names), LONGEST_OPTION)

    def _note(self, state: ScriptState, ask: Ask, value: Any) -> Any:
        state.asker.written += len(text := ask.spell(value)) + 1
        if state.asker.written > MAX_RULESET_BYTES:
            raise Mistake("This asks for more than one row can hold. Spread it over several actions.")
        state.asker.given.append((ask.cell, text))
        if state.story and ask.kind != "draw" and state.asker.has_peeked:
            parts = [value] if type(value) is not list else value
            if cards := [part for part in parts if type(part) is Card]:
                state.asker.keep_secret(cards)
            elif ask.kind != "die" and not isinstance(value, Player | Space):
                state.asker.keep_secret()
        return value

    def _unseen(self, state: ScriptState, cell: str, what: str) -> Stop:
        state.asker.given.append((cell, "?"))
        return Stop(f"{what} that nobody saw")

    def faces(self, state: ScriptState, die: Any) -> Sequence[Any]:
        faces = super().faces(state, die)
        if isinstance(faces, list) and any(isinstance(face, Unsure) for face in faces):
            raise Stop
        return faces

    def throw(self, state: ScriptState, faces: Sequence[Any]) -> Any:
        face = state.asker.ask(ask := self._ask(state, "roll", CHANCE, faces, "die"))
        if isinstance(written := face, Written) and (face := option_written(ask, written.text)) is NOT_FOUND:
            if written.is_unseen:
                raise self._unseen(state, "roll", "a die")
            if isinstance(faces, range):
                sides = f"1 to {len(faces)}"
            elif state.asker.has_peeked:
                sides = "what it showed"
            else:
                sides = listing(dict.fromkeys(map(ask.spell, faces[:20])), "or")
            raise _refusal(
                "roll", f"This die can't show {quote(written.text)}. Write {sides}, or ? if nobody saw it."
            )
        return self._note(state, ask, face)

    def choose(self, state: ScriptState, options: Any, by: Any, question: Any, cell: str = "choice") -> Any:
        items, by, question = list(a_list(options)), self.player(by), as_question(question)
        if not any(isinstance(each, Unsure) for each in items):
            are_alike = len(items) > 1 and all(type(each) is Card and each == items[0] for each in items)
            if are_alike and state.asker.has_peeked and state.asker.has_forced(cell, by_a_secret=True):
                return self.answered(state, self._ask(state, cell, by.at, items[:1], "choice", question))
            return super().choose(state, items, by, question, cell)
        if len(items) == 1 and not (cell == "target" and state.asker.has_forced(cell)):
            return items[0]
        chosen = self._pick_unseen(
            state,
            self._ask(state, cell, by.at, distinct(state, self._possible(state, items)), "choice", question),
            items,
        )
        if cell != "target":
            state.tally.maybe_offered += ((SOME_CARD, state.asking),)
            state.tally.taken += ((chosen, state.asking),)
        if isinstance(options, Pile):
            self.shown(state, options, chosen)
        return chosen

    def _possible(self, state: ScriptState, items: list[Any]) -> list[Any]:
        if not all(isinstance(each, Card | UnseenCard) for each in items):
            raise Stop
        return knowledge.could_hold(state, Pile(items), [*self.names.cards.values()] * len(items))

    def _pick_unseen(self, state: ScriptState, ask: Ask, items: list[Any]) -> Any:
        """Ask for a choice among cards of which some are unseen, or stop if it may never have been asked.

        If the cards were all alike nothing was asked, and the row's entry answers a later question.
        """
        known = {each for each in items if type(each) is Card}
        copies = Counter(self._possible(state, items))
        may_be_forced = ask.cell != "target" and any(
            n >= len(items) and known <= {card} for card, n in copies.items()
        )
        if may_be_forced and not state.asker.trusts_a_guess():
            raise Stop("a card that nobody saw")
        return self.answered(state, ask)

    def pick(
        self, state: ScriptState, options: list[Any], by: Player, question: str, cell: str = "choice"
    ) -> Any:
        if not options:
            return None
        kind = "place" if all(isinstance(option, Space) for option in options) else "choice"
        ask = self._ask(state, cell, by.at, options, kind, question)
        if len(options) == 1 and not state.asker.has_forced(cell):
            return self._note(state, ask, options[0]) if cell == "target" else options[0]
        return self.answered(state, ask)

    def choose_some(
        self, state: ScriptState, items: Any, fewest: Any, most: Any, by: Any, question: Any
    ) -> Any:
        held = list(a_list(items))
        fewest, most = self.sizes(held, fewest, most)
        by, label = self.player(by).at, as_question(question)
        ask = AskSome("choice", by, (), state.asking, "some", label, None, str, held, fewest, most)
        if not any(isinstance(each, Unsure) for each in held):
            held = self.sealed(compared(state, held), PLAYERS[by])
            ask.offer(held, partial(self._spell, state))
            ask.options = selections(state, held, fewest, most)
            by_a_secret = state.asker.has_peeked and most > 0 and fewest < len(held)
            is_asked = len(ask.options) > 1 or state.asker.has_forced("choice", by_a_secret=by_a_secret)
            return self.unsealed(state, self.answered(state, ask) if is_asked else ask.options[0])
        if fewest == len(held) or not most:
            return held[:most]
        ask.offer(self._possible(state, held), partial(self._spell, state))
        chosen = self._pick_unseen(state, ask, held) if fewest == most else self.answered(state, ask)
        return (
            sorted(chosen, key=knowledge.ORDER)
            if isinstance(items, Pile) or len(chosen) < 2
            else self._unordered(chosen)
        )

    def _unordered(self, cards: list[Any]) -> list[Any]:
        if len(set(cards)) > 1:
            raise Stop("the order of cards that nobody saw")
        return cards

    def _hidden_cards(self, state: ScriptState) -> set[Card]:
        hidden = (pile for pile in state.piles if self.names.is_secret(pile.at))
        return {card for pile in hidden for card in knowledge.known(pile)}

    def answered(self, state: ScriptState, ask: Ask) -> Any:
        cards = ask.items if isinstance(ask, AskSome) else ask.options
        if all(type(card) is Card for card in cards) and self._hidden_cards(state).issuperset(cards):
            ask.seen_by = (ask.by,)
        reply = state.asker.ask(ask)
        if not isinstance(reply, Written):
            return self._note(state, ask, option_like(ask.options, reply))
        if isinstance(ask, AskSome) and reply.text not in ("", "?"):
            return self._note(state, ask, self._some_written(state, ask, reply.text))
        if (chosen := option_written(ask, reply.text)) is not NOT_FOUND:
            return self._note(state, ask, chosen)
        if reply.is_unseen or "?" in reply.text.split("+"):
            raise self._unseen(state, ask.cell, f"a {ask.cell}")
        chosen = self._like(state, ask, ask.options[0], reply.text)
        if chosen not in ask.options and state.asker.has_peeked:
            state.told.flag(SECRET_SLIP)
        elif chosen not in ask.options:
            others = ["others"] if len(ask.options) > 8 else []
            offered = listing([*map(ask.spell, ask.options[:8]), *others], "or")
            state.told.flag(f"{ask.spell(chosen)} could not be chosen here. The choice was {offered}.")
        return self._note(state, ask, chosen)

    def _some_written(self, state: ScriptState, ask: AskSome, text: str) -> list[Any]:
        if (whole := option_written(ask, text)) is not NOT_FOUND:
            return list(whole)
        parts, left, chosen = [] if text == "-" else text.split("+"), list(ask.items), []
        if any(part.strip() == "?" for part in parts):
            raise self._unseen(state, ask.cell, "a choice")
        for part in parts:
            if not ask.items:
                raise _refusal(
                    ask.cell, f"There was nothing to choose, but the row has {quote(text)}. Write -."
                )
            item = option_written(Ask(ask.cell, ask.by, ask.items, spell=ask.spell_item), part)
            chosen.append(item := self._like(state, ask, ask.items[0], part) if item is NOT_FOUND else item)
            if item in left:
                left.remove(item)
            elif state.asker.has_peeked:
                state.told.flag(SECRET_SLIP)
            else:
                so_often = " so often" if item in ask.items else ""
                state.told.flag(f"{ask.spell_item(item)} could not be chosen here{so_often}.")
        if not ask.fewest <= len(chosen) <= ask.most:
            state.told.flag(f"The choice was of {span(ask.fewest, ask.most)}, but the row has {len(chosen)}.")
        return next(
            (option for option in ask.options if Counter(map(repr, option)) == Counter(map(repr, chosen))),
            chosen,
        )

    def _like(self, state: ScriptState, ask: Ask, example: Any, text: str) -> Any:
        """Find what the text names among things of the example's kind.

        What the table chose stands, if it exists.
        """
        found: Any = None
        known = [] if state.asker.has_peeked else [*map(ask.spell, ask.options[:200])]
        if isinstance(example, Player):
            seats, known = seats_called(text.strip(), state.names), state.names
            found = PLAYERS[seats[0]] if len(seats) == 1 else None
        elif isinstance(example, Space):
            found = self.terrain.find(number if (number := to_number(text)) is not None else text)
        elif isinstance(example, Card):
            found, known = self.card_called(text), list(self.names.cards)
        elif type(example) in (int, float):
            found = to_number(text)
        if found is None:
            fix = suggest(text, known) if known else "Write what was chosen, or ? if nobody saw it."
            raise _refusal(ask.cell, f"There is no {quote(text)} to choose. {fix}")
        return found

    def card_called(self, text: str) -> Card | None:
        cards = self.names.cards
        return cards.get(text) or next(
            (card for card in cards.values() if comparable(card) == comparable(text)), None
        )

    # Cards.

    def shown(self, state: ScriptState, pile: Pile, card: Card) -> None:
        if (
            card not in knowledge.known(pile)
            and knowledge.show(state, pile, card)
            and state.journal is not None
        ):
            state.note(((card,), pile.at, pile.at, False))

    def draw(self, state: ScriptState, source: Any, to: Any, me: Player | None, is_read: bool) -> Any:
        source, to = self.pile(source), self.pile(to)
        if not source and (refill := self.refill_of(state, source, me)) is not None:
            self.move(state, refill, refill, source)
        if not source:
            return None
        spend(state, len(source) // 20)
        cards = knowledge.could_hold(state, source, self.names.cards.values())
        ask = self._ask(state, "drawn", CHANCE, cards, "draw", self.pile_in_words(state, to))
        ask.seen_by = tuple(
            seat
            for seat in range(len(state.names))
            if any(self.names.is_visible(p.at, seat) for p in (source, to))
        )
        card = state.asker.ask(ask) if cards[0] != cards[-1] or state.asker.has_forced("drawn") else cards[0]
        if isinstance(card, Written):
            card = self._card_drawn(ask, card)
        if state.on_draw and card is not None:
            self.announce(state.on_draw, card, source, to, me, is_read=is_read)
        is_secret = self._is_face_down(source, to)
        if card is None:
            card = knowledge.take_unseen(state, source)
        elif not knowledge.take(state, source, card):
            number = 1 + sum(cell == "drawn" for cell, _ in state.asker.given)
            which = f"Card {number} of this row" if is_secret else card
            state.told.flag(f"{which} can't have been drawn: {self.pile_in_words(state, source)} had none.")
        self._arrive(state, [card], source, to, is_whole=False)
        self._note(state, ask, card)
        state.asker.has_peeked |= is_secret
        if state.story and is_secret and type(card) is Card:
            state.asker.keep_secret()
        return card

    def _card_drawn(self, ask: Ask, written: Written) -> Card | None:
        """Return the card that a row says was drawn, or None if nobody saw it."""
        card = NOT_FOUND if self._cards_are_plain else option_written(ask, written.text)
        if card is NOT_FOUND:
            card = None if written.text == "?" else self.card_called(written.text)
        if card is None and not written.is_unseen:
            fix = suggest(written.text, self.names.cards)
            raise _refusal("drawn", f"There is no card {quote(written.text)}. {fix}")
        return card if isinstance(card, Card) else None

    def _is_face_down(self, source: Pile, to: Pile) -> bool:
        return self.names.is_secret(source.at) and self.names.is_secret(to.at)

    def move(self, state: ScriptState, cards: Any, source: Any, to: Any) -> None:
        source, to = self.pile(source), self.pile(to)
        if cards is source:
            moving = list.copy(source)
            if type(source) is UnsurePile:
                knowledge.make_sure(source)
                to.__class__ = UnsurePile
            source.clear()
        else:
            listed = list(cards) if isinstance(cards, list) else [] if cards is None else [cards]
            spend(state, len(listed) * (list.__len__(source) // 20))
            # Those that are named go first, since taking an unseen one makes the rest unseen.
            moving = [
                self._take(state, source, card)
                for card in sorted(listed, key=lambda c: type(c) is UnseenCard)
            ]
        spend(state, len(moving) + (list.__len__(to) + (len(moving) if cards is source else 0)) // 20)
        if moving:
            self._arrive(state, moving, source, to, is_whole=cards is source)
            self._tell_of_cards(state, moving, source, to)

    def _take(self, state: ScriptState, source: Pile, card: Any) -> Any:
        if type(card) is not UnseenCard:
            if not knowledge.show(state, source, card := self.card(card)):
                self.not_there(card, source)
            knowledge.take(state, source, card)
            return card
        for at, other in enumerate(list.copy(source)):
            if other is card:
                return source.pop(at)
        return knowledge.take_unseen(state, source)

    def _arrive(
        self, state: ScriptState, cards: list[Any], source: Pile, to: Pile, *, is_whole: bool
    ) -> None:
        # Taking a later card may have merged or solved the pool of an earlier one.
        cards = [
            c if type(c) is Card or c.pool in state.pools else UnseenCard(knowledge.ANY_POOL) for c in cards
        ]
        knowledge.put(to, cards)
        if to.at in self.role_piles:
            state.note_role(self.role_piles[to.at], cards)
        if state.journal is not None:
            state.note((tuple(c if type(c) is Card else None for c in cards), source.at, to.at, is_whole))

    def _tell_of_cards(self, state: ScriptState, cards: list[Any], source: Pile, to: Pile) -> None:
        if not state.story:
            return
        known, is_secret = [card for card in cards if type(card) is Card], self._is_face_down(source, to)
        state.asker.note_move(known, is_face_up=not is_secret)
        if len(state.story.sentences) < MOST_SAID:
            where = f"{'goes' if len(cards) == 1 else 'go'} to {self.pile_in_words(state, to)}."
            counted = f"A card {where}" if len(cards) == 1 else f"{len(cards)} cards {where}"
            if len(known) == len(cards) <= 4:
                named = f"{listing(cards)} {where}"
                state.story.say(secret(named, counted) if is_secret else named)
            else:
                state.story.say(counted)

    def pile_in_words(self, state: ScriptState, pile: Pile | SealedPile) -> str:
        slot, owner = self.names.pile_and_owner(pile.at)
        return f"the {slot.name}" if owner is None else f"{state.names[owner]}'s {slot.name}"

    def best(
        self, state: ScriptState, pick: Callable[..., Any], items: Any, name: Any, looker: Player | None
    ) -> list[Any]:
        if any(isinstance(each, Unsure) for each in a_list(items)):
            raise Stop
        return super().best(state, pick, items, name, looker)


def _refusal(cell: str, message: str) -> Refused:
    return Refused(Refusal(cell=cell, message=message))
