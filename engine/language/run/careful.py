"""The functions that rules call, as a step or a recorded row runs them: they ask, tell, and bear gaps.

Those that move cards are in `careful_cards.py`.
"""

import re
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
    as_told,
    guess,
    spell,
    sure,
)
from engine.language.run import knowledge, stacks
from engine.language.run.answers import JOINERS, NOT_FOUND, Written, comparable, option_written
from engine.language.run.cards import CardLibrary
from engine.language.run.choices import as_question, selections
from engine.language.run.copies import hints_for, pile_with
from engine.language.run.journal import How, Movement
from engine.language.run.operations import a_list, compared, distinct, option_like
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


class UnseenAnswer(Stop):
    """A row lacks the answer to a question of its rule."""


class CarefulChoices(CardLibrary):
    def field(self, state: ScriptState, owner: Any, name: str, me: Player | None, is_strategy: bool) -> Any:
        if isinstance(owner := as_told(owner), Unsure):
            is_a_field = type(owner) is UnseenCard and name in self.names.card_fields
            return getattr(owner, f"f_{name}") if is_a_field else Unsure(0)
        found = super().field(state, owner, name, me, is_strategy)
        return (
            self.peek(state, found) if isinstance(found, Pile) and self.names.is_secret(found.at) else found
        )

    def peek(self, state: ScriptState, pile: Pile) -> Pile:
        if state.asker:
            state.asker.has_peeked = True
            state.asker.piles_read.add(pile.at)
        return pile

    def a_space(self, value: Any) -> Any:
        return super().a_space(sure(value))

    def card(self, value: Any) -> Card:
        return super().card(sure(value))

    def as_place(self, value: Any) -> Any:
        if type(value := as_told(value)) is Unsure:
            return Unsure(self.space(value.guess) if isinstance(value.guess, str | int) else None)
        return super().as_place(value)

    def as_word(self, value: Any, track: str) -> Any:
        if isinstance(value := as_told(value), Unsure):
            return Unsure(value.guess if value.guess in self.names.tracks[track].part.values else None)
        return super().as_word(value, track)

    def card_tracks(self, state: ScriptState, card: Any) -> list[Any]:
        if isinstance(card := as_told(card), Unsure):
            return [Unsure(0) for _ in self.names.starts["card"]]
        return super().card_tracks(state, card)

    def card_tracks_to_set(self, state: ScriptState, card: Any) -> list[Any]:
        if type(card := sure(card)) is Card and card.token not in state.on_cards:
            pile = pile_with(state, card)
            if type(pile) is UnsurePile or (pile is None and any(map(knowledge.unseen, state.piles))):
                raise Stop("cards that are unsure")
        return super().card_tracks_to_set(state, card)

    def ahead(self, space: Any, steps: Any) -> Any:
        if Unsure in (type(space), type(steps)):
            return Unsure(guess(space), super().ahead, (space, steps))
        return super().ahead(space, steps)

    def distance(self, one: Any, other: Any) -> Any:
        if Unsure in (type(one), type(other)):
            return Unsure(0, super().distance, (one, other))
        return super().distance(one, other)

    def living(self, state: ScriptState) -> list[Player]:
        if state.may_be_out:
            raise Stop("not knowing who is still in")
        return state.players

    def this_round(self, state: ScriptState) -> Any:
        return Unsure(state.round) if "round" in state.unsure_of else state.round

    def this_phase(self, state: ScriptState) -> Any:
        return (
            Unsure(state.phase_name) if state.phase_name and "phase" in state.unsure_of else state.phase_name
        )

    def this_order(self, state: ScriptState) -> list[Player]:
        if not state.unsure_of.isdisjoint(("order", "whole order")):
            raise Stop("not knowing the order of turns")
        return super().this_order(state)

    def say(self, state: ScriptState, *things: Any) -> None:
        if state.story and len(state.story.sentences) < MOST_SAID:
            words = " ".join(self._in_words(state, thing) for thing in things).strip()
            words = shorten(words[:1].upper() + words[1:], 300)
            sentence = words if words.endswith((".", "!", "?")) else f"{words}."
            state.story.say(secret(sentence, "") if state.asker.has_peeked else sentence)

    def _in_words(self, state: ScriptState, thing: Any) -> str:
        if not isinstance(thing, list):
            return spell(as_told(thing), state.names)
        return (
            listing("a list" if isinstance(t, list) else spell(t, state.names) for t in list.copy(thing)[:30])
            or "nothing"
        )

    def tell(self, state: ScriptState, player: Player, words: str, mark: str = "") -> None:
        if state.story and (mark or len(state.story.sentences) < MOST_SAID):
            super().tell(state, player, words, mark)

    # Asking.

    def an_ask(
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
        return self.cards_are_plain if kinds == {Card} else kinds in _PLAIN_KINDS

    @cached_property
    def cards_are_plain(self) -> bool:
        return are_plain(tuple(self.names.cards))

    def _spell(self, state: ScriptState, option: Any) -> str:
        """Spell an option.

        A pile goes by its name, since its cards may be hidden, or the same as another's.
        """
        if isinstance(option, Pile | SealedPile):
            return self.names.pile_in_words(option.at, state.names).removeprefix("the ")
        if isinstance(option, list):
            return "+".join(self._spell(state, each) for each in option) or "-"
        return shorten(spell(option, state.names), LONGEST_OPTION)

    def note(self, state: ScriptState, ask: Ask, value: Any) -> Any:
        state.asker.written += len(text := ask.spell(value)) + 1
        if state.asker.written > MAX_RULESET_BYTES:
            raise Mistake("This asks for more than one row can hold. Spread it over several actions.")
        state.asker.note(ask, text)
        if state.story and ask.kind != "draw" and state.asker.has_peeked:
            parts = [value] if type(value) is not list else value
            if cards := [part for part in parts if type(part) is Card]:
                state.asker.keep_secret(cards)
            elif ask.kind != "die" and not isinstance(value, Player | Space):
                state.asker.keep_secret()
        return value

    def _unseen(self, state: ScriptState, ask: Ask, what: str) -> Stop:
        state.asker.note(ask, "?")
        return UnseenAnswer(f"{what} that nobody saw")

    def faces(self, state: ScriptState, die: Any) -> Sequence[Any]:
        faces = super().faces(state, die)
        if isinstance(faces, list) and any(isinstance(face, Unsure) for face in faces):
            raise Stop
        return faces

    def throw(self, state: ScriptState, faces: Sequence[Any]) -> Any:
        ask = self.an_ask(state, "roll", CHANCE, faces, "die")
        ask.seen_by = () if state.as_begun else None
        face = state.asker.ask(ask)
        if isinstance(written := face, Written) and (face := option_written(ask, written.text)) is NOT_FOUND:
            if written.is_unseen:
                raise self._unseen(state, ask, "a die")
            if isinstance(faces, range):
                sides = f"1 to {len(faces)}"
            elif state.asker.has_peeked:
                sides = "what it showed"
            else:
                sides = listing(dict.fromkeys(map(ask.spell, faces[:20])), "or")
            raise refusal(
                "roll", f"This die can't show {quote(written.text)}. Write {sides}, or ? if nobody saw it."
            )
        return self.note(state, ask, face)

    def choose(self, state: ScriptState, options: Any, by: Any, question: Any, cell: str = "choice") -> Any:
        try:
            return self._choose(state, options, by, question, cell)
        except UnseenAnswer:
            if not state.as_begun:
                raise
        # The others chose at the same time, so their answers stand.
        if type(options) is not Pile:
            return Unsure(0)
        knowledge.mix(state, options, range(len(stacks.stack_of(state, options))))
        return options[-1]

    def _choose(self, state: ScriptState, options: Any, by: Any, question: Any, cell: str) -> Any:
        items, by, question = list(a_list(options)), self.player(by), as_question(question)
        items = [*map(as_told, items)]
        if not any(isinstance(each, Unsure) for each in items):
            are_alike = len(items) > 1 and all(type(each) is Card and each == items[0] for each in items)
            are_alike &= not any(state.on_cards.get(each.token) for each in items if type(each) is Card)
            is_hidden = are_alike and state.asker.has_peeked and not state.asker.has_forced(cell)
            if is_hidden and state.asker.has_forced(cell, by_a_secret=True):
                return self.answered(state, self.an_ask(state, cell, by.at, items[:1], "choice", question))
            return super().choose(state, items, by, question, cell)
        if not self.has_turns:
            self.count_choice(state, by, len(items))
        may_have_an_entry = cell == "target" or state.as_begun
        if len(items) == 1 and not (may_have_an_entry and state.asker.has_forced(cell)):
            return items[0]
        chosen = self._pick_unseen(
            state,
            self.an_ask(
                state, cell, by.at, distinct(state, self._possible(state, items)), "choice", question
            ),
            items,
        )
        if cell != "target":
            state.tally.maybe_offered += ((SOME_CARD, state.asking),)
            state.tally.taken += ((chosen, state.asking),)
        copies = (copy for pile in state.piles for copy in knowledge.known(pile) if copy == chosen)
        if state.on_cards and any(copy.token in state.on_cards for copy in copies):
            raise Stop("not knowing which copy it was")
        return self.turns_out_in(state, options, chosen) if isinstance(options, Pile) else chosen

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
        may_be_forced = (
            ask.cell != "target"
            and not state.as_begun
            and any(n >= len(items) and known <= {card} for card, n in copies.items())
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
        ask = self.an_ask(state, cell, by.at, options, kind, question)
        if len(options) == 1 and not state.asker.has_forced(cell):
            if (
                state.as_begun and state.written is not None
            ):  # or a reader couldn't tell whose entries are whose
                state.asker.forced += 1
                return self.note(state, ask, options[0])
            return self.note(state, ask, options[0]) if cell == "target" else options[0]
        return self.answered(state, ask)

    def choose_some(
        self, state: ScriptState, items: Any, fewest: Any, most: Any, by: Any, question: Any
    ) -> Any:
        held = list(a_list(items))
        fewest, most = self.sizes(held, fewest, most)
        by, label = self.player(by).at, as_question(question)
        ask = AskSome("choice", by, (), state.asking, "some", label, items=held, fewest=fewest, most=most)
        if not any(isinstance(each, Unsure) for each in held):
            held = self.offer(state, held, PLAYERS[by]) if self.names.has_copies else held
            held = self.sealed(compared(state, held), PLAYERS[by])
            ask.offer(held, partial(self._spell, state))
            ask.options = selections(state, held, fewest, most)
            if not self.has_turns:
                self.count_choice(state, PLAYERS[by], len(ask.options))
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
        ask.is_together, ask.shown = state.as_begun is not None, state.asker.shown_to(ask.by)
        if ask.is_together or (
            all(type(card) is Card for card in cards) and self._hidden_cards(state).issuperset(cards)
        ):
            ask.seen_by = (ask.by,)
        if self.names.has_card_tracks:
            ask.hints = hints_for(self.names, state, cards)
        reply = state.asker.ask(ask)
        if not isinstance(reply, Written):
            return self.note(state, ask, option_like(ask.options, reply))
        if isinstance(ask, AskSome) and reply.text not in ("", "?"):
            return self.note(state, ask, self._some_written(state, ask, reply.text))
        if (chosen := option_written(ask, reply.text)) is not NOT_FOUND:
            return self.note(state, ask, chosen)
        if reply.is_unseen or "?" in reply.text.split("+"):
            raise self._unseen(state, ask, f"a {ask.cell}")
        chosen = self._like(state, ask, ask.options[0], reply.text)
        if chosen not in ask.options and state.asker.has_peeked:
            whose = f"What {state.names[ask.by]} chose was not among their options."
            state.told.flag(whose if ask.is_together else SECRET_SLIP)
        elif chosen not in ask.options:
            others = ["others"] if len(ask.options) > 8 else []
            offered = listing([*map(ask.spell, ask.options[:8]), *others], "or")
            state.told.flag(f"{ask.spell(chosen)} could not be chosen here. The choice was {offered}.")
        return self.note(state, ask, chosen)

    def _some_written(self, state: ScriptState, ask: AskSome, text: str) -> list[Any]:
        if (whole := option_written(ask, text)) is not NOT_FOUND:
            return list(whole)
        parts, left, chosen = [] if text == "-" else text.split("+"), list(ask.items), []
        if any(part.strip() == "?" for part in parts):
            raise self._unseen(state, ask, "a choice")
        for part in parts:
            if not ask.items:
                raise refusal(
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
            name = re.sub(r" *#\d+$", "", text) if self.names.has_card_tracks else text
            found, known = self.card_called(text) or self.card_called(name), list(self.names.cards)
        elif type(example) in (int, float):
            found = to_number(text)
        if found is None:
            fix = suggest(text, known) if known else "Write what was chosen, or ? if nobody saw it."
            raise refusal(ask.cell, f"There is no {quote(text)} to choose. {fix}")
        return found

    def card_called(self, text: str) -> Card | None:
        cards = self.names.cards
        return cards.get(text) or next(
            (card for card in cards.values() if comparable(card) == comparable(text)), None
        )

    def turns_out_in(self, state: ScriptState, pile: Pile, card: Card) -> Card:
        """Note that a pile has a card that the log didn't know to be there, and return that copy."""
        was_known = card in knowledge.known(pile)
        depth, copy = knowledge.show(state, pile, card) or (None, card)
        if depth is not None and not was_known:
            seats = tuple(seat for seat in range(len(state.names)) if self.names.is_visible(pile.at, seat))
            state.note(Movement(How.SHOWN, (copy,), pile.at, depths=(depth,), seats=seats))
        return copy

    def let_see(self, state: ScriptState, how: How, cards: list[Any], seats: tuple[int, ...]) -> None:
        super().let_see(state, how, cards, seats)
        if state.asker:
            state.asker.note_shown(knowledge.known(cards), seats)

    def fields(self, state: ScriptState, items: list[Any], name: Any, *whose: Any) -> list[Any]:
        return super().fields(state, [*map(sure, items)], name, *whose)


def refusal(cell: str, message: str) -> Refused:
    return Refused(Refusal(cell=cell, message=message))
