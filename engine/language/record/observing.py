"""What a table may tell besides its tracks: a space's tracks, a pile's cards, and who is out or next."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from engine.contract.cells import Cells
from engine.contract.counting import THE_END, UP_NEXT, observation
from engine.contract.offers import Offer, Question, choices
from engine.contract.referee import Deed
from engine.contract.state import NOBODY
from engine.contract.story import secret
from engine.language.parts.limits import MOST_ITEMS
from engine.language.parts.names import PileSlot, TrackSlot
from engine.language.parts.values import PLAYERS, Pile, UnseenCard, Unsure, UnsurePile, guess
from engine.language.record.rows import label_of
from engine.language.record.triggers import RuleAgenda
from engine.language.run import knowledge
from engine.language.run.answers import JOINERS, comparable
from engine.language.run.operations import stored
from engine.language.run.state import ScriptState
from engine.words import count, fold, listing, quote, shorten, suggest, to_number
from schema.row import Number

FOR_EACH, IS_OUT = "for_each", "is_out"
JOINER = ";"
SPACES_IN_A_FORM = 26  # a row of the widest grid
# A pile or a space's track has a column of its name, unless a sheet means something else by that.
_TAKEN = "round player action note title date goal simulated ruleset value to card place team details fun"

Telling = Callable[[], None]


class Observer:
    def __init__(self, agenda: RuleAgenda[Any], but: Collection[str] = ()) -> None:
        """Find the cells that a table may fill.

        `but` names the spaces' tracks that the game has other rows for.
        """
        self.agenda, program = agenda, agenda.program
        self.names = names = program.names
        self.library = agenda.rules.library
        tracks = {fold(track.name) for track in names.script.tracks if track.per != "space"}
        taken = tracks | {*map(fold, (*_TAKEN.split(), *JOINERS, FOR_EACH, IS_OUT, UP_NEXT))}

        def cell_for(name: str) -> str:
            return f"{name} now" if fold(name) in taken else name

        written = {effect.which for effect in program.effects if effect.what == "space"}
        self.tracks = {
            cell_for(slot.part.name): slot
            for slot in names.tracks.values()
            if slot.part.per == "space" and (slot.at in written or slot.part.by_hand)
            if slot.part.name not in but
        }
        has_piles = names.cards and (program.does("pile") or agenda.rules.cards)
        self.piles = {cell_for(slot.name): slot for slot in names.piles.values() if has_piles}
        self.cells = {cell: f"{label_of(cell)}, on each space" for cell in self.tracks}
        self.cells |= {cell: f"{label_of(cell)}: how many cards" for cell in self.piles}
        if self.cells:
            self.cells[FOR_EACH] = "Those spaces or cards, joined by ;"
        if program.does("out"):
            self.cells[IS_OUT] = "Is out: yes or no"
        if program.script.rules():
            self.cells[UP_NEXT] = "Who or what is next"
        self.cells = {cell: label for cell, label in self.cells.items() if fold(cell) not in tracks}

    # Reading.

    def read(self, state: ScriptState, cells: Cells, *, overrules: bool) -> Deed | None:
        given = [cell for cell in self.cells if cells.text(cell) not in (None, "?")]
        tellings = []
        for cell in given:
            if cell in self.tracks:
                tellings.append(self._read_spaces(state, cells, cell, overrules))
            elif cell in self.piles:
                tellings.append(self._read_pile(state, cells, cell, overrules))
            elif cell == IS_OUT:
                tellings.append(self._read_out(state, cells, overrules))
        if FOR_EACH in given and all(cell not in self.tracks | self.piles for cell in given):
            cells.refuse(
                FOR_EACH, f"These have no numbers. Fill in {listing([*self.tracks, *self.piles], 'or')}."
            )

        def apply() -> None:
            if tellings:
                self.agenda.before_rule(state, NOBODY)
                for tell in tellings:
                    tell()
                self.agenda.after_rule(state, False)

        return Deed(apply) if given else None

    def _numbers(self, cells: Cells, cell: str, wanted: int) -> list[Number | None]:
        """Read a cell that holds `wanted` numbers, with None for each that wasn't seen."""
        parts = [part.strip() for part in (cells.text(cell) or "").split(JOINER)]
        numbers = [to_number(part) for part in parts]
        if len(parts) != wanted or any(n is None and p != "?" for n, p in zip(numbers, parts, strict=True)):
            cells.refuse(
                cell,
                f"{quote(cells.text(cell) or '')} doesn't fit here. "
                f"Write one number for each name under {FOR_EACH}, joined by {JOINER}",
            )
            return [None] * wanted
        return numbers

    def _each(self, cells: Cells, what: str, find: Callable[[str], Any], known: Sequence[Any]) -> list[Any]:
        text = cells.text(FOR_EACH) or ""
        parts = [text] if find(text) is not None else [part.strip() for part in text.split(JOINER)]
        for part in parts:
            if find(part) is None:
                problem = f"There is no {what} {quote(part)}." if part else f"The row names no {what}."
                cells.refuse(FOR_EACH, f"{problem} {suggest(part, map(str, known))}")
        return [*map(find, parts)]

    def _read_spaces(self, state: ScriptState, cells: Cells, cell: str, overrules: bool) -> Telling:
        slot, terrain = self.tracks[cell], self.names.terrain
        spaces = self._each(cells, "space", terrain.written, terrain.spaces)
        numbers = self._numbers(cells, cell, len(spaces))
        seen = [(space, n) for space, n in zip(spaces, numbers, strict=True) if n is not None]
        return partial(self._set_spaces, state, slot, seen, overrules or slot.part.by_hand)

    def _set_spaces(
        self, state: ScriptState, slot: TrackSlot, seen: list[tuple[Any, Number]], overrules: bool
    ) -> None:
        values, track = state.on_spaces[slot.at], slot.part
        may_change = self.agenda.is_unsure(state) and ("space", slot.at) in self.agenda.written_by_triggers
        for space, number in seen:
            before, values[space.at] = values[space.at], stored(number, track.min, track.max)
            if not (overrules or may_change or type(before) is Unsure or before == values[space.at]):
                state.told.flag(
                    f"The table had the {track.name} of {space} at {number}, but the rules give {before}."
                )
        said = listing(f"{values[space.at]} on {space}" for space, _ in seen) or "not known"
        state.told.say(f"The {track.name} is {said}.")

    def _read_pile(self, state: ScriptState, cells: Cells, cell: str, overrules: bool) -> Telling:
        slot, known = self.piles[cell], self.names.cards
        if slot.per == "player":
            cells.require("player", f"a player, whose {slot.name} it is")
        kinds = [UnseenCard(knowledge.ANY_POOL)]
        if cells.text(FOR_EACH):
            spellings = {comparable(name): card for name, card in known.items()}
            kinds = self._each(cells, "card", lambda text: spellings.get(comparable(text)), [*known])
        numbers = self._numbers(cells, cell, len(kinds))
        copies = [number for number in numbers if isinstance(number, int) and number >= 0]
        if len(copies) < len(numbers) or sum(copies) > MOST_ITEMS:
            cells.refuse(cell, f"Write how many cards it holds, as whole numbers from 0 to {MOST_ITEMS:,}.")
            copies = []
        cards = [card for card, number in zip(kinds, copies, strict=False) for _ in range(number)]
        return lambda: self._set_pile(
            state, state.piles[self.names.pile_at(slot, cells.seat)], cards, overrules
        )

    def _set_pile(self, state: ScriptState, pile: Pile, cards: list[Any], overrules: bool) -> None:
        named, where = Counter(knowledge.known(Pile(cards))), self._in_words(state, pile)
        possible = Counter(knowledge.could_hold(state, pile, named.elements()))
        fits = type(pile) is not UnsurePile and len(pile) == len(cards) and named <= possible
        if not (fits or overrules or type(pile) is UnsurePile):
            state.told.flag(f"The table had other cards in {where} than the rules give.")
        if named or not fits:
            knowledge.make_sure(pile)
            pile.clear()
            knowledge.put(pile, cards)
            knowledge.lose_track(state)
        counted = f"{label_of(where)} holds {count(len(cards), 'card')}."
        kinds = listing(card if copies == 1 else f"{copies} × {card}" for card, copies in named.items())
        spelt = f"{label_of(where)} holds {shorten(kinds, 300)}."
        if named:
            state.told.say(secret(spelt, counted) if self.names.is_secret(pile.at) else spelt)
        else:
            state.told.say(counted)

    def _in_words(self, state: ScriptState, pile: Pile) -> str:
        slot, owner = self.names.pile_and_owner(pile.at)
        return f"{state.owner(NOBODY if owner is None else owner)} {slot.name}"

    def _read_out(self, state: ScriptState, cells: Cells, overrules: bool) -> Telling:
        cells.require("player", "a player")
        is_out, seat = cells.word(IS_OUT, "answer", {"yes": "yes", "no": "no"}) == "yes", cells.seat
        if seat != NOBODY and state.out[seat] and not is_out:
            cells.refuse(IS_OUT, f"{state.names[seat]} is out. Correct the row that put them out.")

        def tell() -> None:
            name = state.names[seat]
            if is_out and not (overrules or state.out[seat] or seat in state.may_be_out):
                state.told.flag(f"The table had {name} out, but by the rules they are still in.")
            if is_out and not state.out[seat]:
                self.library.eliminate(state, PLAYERS[seat])
            else:
                state.told.say(f"{name} is {'out' if state.out[seat] else 'still in'}.")
            state.may_be_out -= {seat}
            state.fell = any(state.out)  # whether the last one stands may be known only now

        return tell

    # Offering.

    def questions(self, state: ScriptState, seat: int) -> list[Question]:
        """Return the questions that go with a player's or the table's numbers.

        A secret pile is only counted.
        """
        found = [
            Question(cell, f"Cards in the {slot.name}", "number", start=list.__len__(pile), is_a_track=False)
            for cell, slot, pile in self._unsure_piles(state, seat)
            if slot.seen_by != "all"
        ]
        if seat in state.may_be_out and IS_OUT in self.cells:
            found.append(
                Question(IS_OUT, "Still in the game?", "choice", choices({"no": "In", "yes": "Out"}))
            )
        return found

    def _unsure_piles(self, state: ScriptState, seat: int) -> list[tuple[str, PileSlot, Pile]]:
        slots = {cell: slot for cell, slot in self.piles.items() if (slot.per == "table") == (seat == NOBODY)}
        piles = ((cell, slot, state.piles[self.names.pile_at(slot, seat)]) for cell, slot in slots.items())
        return [(cell, slot, pile) for cell, slot, pile in piles if type(pile) is UnsurePile]

    def offers(self, state: ScriptState) -> list[Offer]:
        """Return the offers for spaces and open piles, which have a number for each space or card."""
        found = [offer for cell in self.tracks for offer in self._space_offers(state, cell)]
        for seat in (*range(len(state.names)), NOBODY):
            for cell, slot, pile in self._unsure_piles(state, seat):
                if slot.seen_by == "all":
                    held = Counter(knowledge.known(pile))
                    starts = {name: held[card] for name, card in self.names.cards.items()}
                    label = label_of(self._in_words(state, pile))
                    found.append(_for_each(state, seat, f"pile-{pile.at}", label, cell, starts))
        return found

    def _space_offers(self, state: ScriptState, cell: str) -> list[Offer]:
        slot, found = self.tracks[cell], []
        values = zip(self.names.terrain.spaces, state.on_spaces[slot.at], strict=True)
        asked = [(str(space), guess(value)) for space, value in values if type(value) is Unsure]
        for at in range(0, len(asked), SPACES_IN_A_FORM):
            some, label = asked[at : at + SPACES_IN_A_FORM], f"The {slot.part.name}"
            if len(asked) > SPACES_IN_A_FORM:
                (first, _), (last, _) = some[0], some[-1]
                label += f", {first} to {last}"
            found.append(_for_each(state, NOBODY, f"spaces-{slot.at}-{at}", label, cell, dict(some)))
        return found

    def next_offers(self, state: ScriptState) -> list[Offer]:
        """Offer to say who is next, if something unseen may have changed that, or ended the game."""
        if (
            state.over
            or UP_NEXT not in self.cells
            or not (self._is_next_open(state) or "over" in state.unsure_of)
        ):
            return []
        ask = self._next_question(state)
        ask = replace(ask, options=ask.options + choices({THE_END: "The game is over"}))
        return [Offer("up-next", "Who is next", observation(state, NOBODY), (ask,))]

    def as_of_now(self, state: ScriptState, offer: Offer) -> Offer:
        """Make the offer's row say what is next, since the table is seen after triggers with no row."""
        if UP_NEXT not in self.cells or not self.agenda.rules.triggers:
            return offer
        if not state.over and self._is_next_open(state):
            return offer.with_questions((self._next_question(state), *offer.questions))
        moment = THE_END if state.over else self._trigger_due(state)
        if not moment and state.seat != NOBODY:
            moment = state.names[state.seat]
        cells = offer.row.cells | {UP_NEXT: moment}
        return replace(offer, row=offer.row.model_copy(update={"cells": cells})) if moment else offer

    def _is_next_open(self, state: ScriptState) -> bool:
        return not state.unsure_of.isdisjoint(("next", "turn"))

    def _trigger_due(self, state: ScriptState) -> str:
        is_due = state.due and not state.due[0].chore and self.agenda.asks(state)
        return self.agenda.rules.triggers[state.due[0].trigger].name if is_due else ""

    def _next_question(self, state: ScriptState) -> Question:
        trigger = self._trigger_due(state)
        options = {trigger: label_of(trigger.replace("_", " "))} if trigger else {}
        options |= {name: name for name, out in zip(state.names, state.out, strict=True) if not out}
        return Question(UP_NEXT, "Who is next", "choice", choices(options), unseen=False)


def both(one: Deed | None, other: Deed | None) -> Deed | None:
    if not (one and other):
        return one or other

    def apply() -> None:
        one.apply()
        other.apply()

    return Deed(apply)


def _for_each(
    state: ScriptState, seat: int, name: str, label: str, cell: str, starts: Mapping[str, Number]
) -> Offer:
    questions = (
        Question(cell, each, "number", start=start, is_a_track=False, joiner=JOINER)
        for each, start in starts.items()
    )
    return Offer(name, label, observation(state, seat, **{FOR_EACH: JOINER.join(starts)}), tuple(questions))
