"""What a table may tell besides plain numbers: other tracks, a pile's cards, and who is out or next."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from engine.contract.cells import Cells
from engine.contract.counting import UP_NEXT
from engine.contract.referee import Deed
from engine.contract.state import NOBODY
from engine.contract.story import secret
from engine.language.parts.limits import MOST_ITEMS
from engine.language.parts.names import PIECES, TrackSlot
from engine.language.parts.values import PLAYERS, Card, Pile, UnseenCard, Unsure, UnsurePile, spell
from engine.language.record.rows import label_of
from engine.language.record.triggers import RuleAgenda
from engine.language.run import knowledge
from engine.language.run.answers import JOINERS, comparable
from engine.language.run.holdings import holdings
from engine.language.run.operations import stored
from engine.language.run.state import ScriptState
from engine.words import count, fold, listing, quote, shorten, suggest, to_number
from schema.row import Number

FOR_EACH, IS_OUT = "for_each", "is_out"
JOINER = ";"
_UNSEEN = object()
# A pile or a space's track has a column of its name, unless a sheet means something else by that.
_TAKEN = "round player action note title date goal simulated ruleset value to card place team details fun"

HOLDERS = {"space": ", on each space", PIECES: ", on each space", "card": ", on each card"}

Telling = Callable[[], None]


class Observer:
    def __init__(self, agenda: RuleAgenda[Any], but: Collection[str] = ()) -> None:
        """Find the cells that a table may fill.

        `but` names the spaces' tracks that the game has other rows for.
        """
        self.agenda, program = agenda, agenda.program
        self.names = names = program.names
        self.library = agenda.rules.library
        tracks = {fold(track.name) for track in names.script.tracks if track.is_a_plain_number}
        taken = tracks | {*map(fold, (*_TAKEN.split(), *JOINERS, FOR_EACH, IS_OUT, UP_NEXT))}

        def cell_for(name: str) -> str:
            return f"{name} now" if fold(name) in taken else name

        written = {(effect.what, effect.which) for effect in program.effects}
        self.tracks = {
            cell_for(slot.part.name): slot
            for slot in names.tracks.values()
            if (slot.part.per, slot.at) in written or slot.part.by_hand or names.script.played_anyway
            if not slot.part.is_a_plain_number and slot.part.name not in but
        }
        has_piles = names.cards and (program.does("pile") or agenda.rules.cards)
        self.piles = {cell_for(slot.name): slot for slot in names.piles.values() if has_piles}
        self.cells = {
            cell: label_of(cell) + HOLDERS.get(slot.part.per, "") for cell, slot in self.tracks.items()
        }
        self.cells |= {cell: f"{label_of(cell)}: how many cards" for cell in self.piles}
        if self.cells:
            self.cells[FOR_EACH] = "Those spaces or cards, joined by ;"
        if program.does("out"):
            self.cells[IS_OUT] = "Is out: yes or no"
        if program.script.rules():
            self.cells[UP_NEXT] = "Who or what is next"
        self.cells = {cell: label for cell, label in self.cells.items() if fold(cell) not in tracks}

    def read(self, state: ScriptState, cells: Cells, *, overrules: bool) -> Deed | None:
        given = [cell for cell in self.cells if cells.text(cell) not in (None, "?")]
        tellings = []
        for cell in given:
            if cell in self.tracks:
                tellings.append(self._read_track(state, cells, cell, overrules))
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

    def _words(self, cells: Cells, cell: str, wanted: int) -> list[Any]:
        """Read a cell that holds `wanted` named values, with _UNSEEN for each that wasn't seen."""
        words = self.tracks[cell].part.values
        spellings = {fold(word): word for word in words} | {"none": None, "-": None, "?": _UNSEEN}
        parts = [part.strip() for part in (cells.text(cell) or "").split(JOINER)]
        if len(parts) != wanted:
            cells.refuse(cell, f"Write one value for each name under {FOR_EACH}, joined by {JOINER}")
        for part in parts:
            if fold(part) not in spellings:
                cells.refuse(cell, f"It can't be {quote(part)}. {suggest(part, [*words, 'none'])}")
        return [_UNSEEN] * wanted if cells.refusals else [spellings[fold(part)] for part in parts]

    def _read_track(self, state: ScriptState, cells: Cells, cell: str, overrules: bool) -> Telling:
        slot, per = self.tracks[cell], self.tracks[cell].part.per
        if per in ("player", PIECES):
            cells.require("player", f"a player, whose {slot.part.name} it is")
        seat, holders = NOBODY if per in ("table", "space") else cells.seat, [""]
        if per == "card":
            holders = self._each(cells, "card", self._copy_written, [*self.names.cards])
        elif per in HOLDERS:
            holders = [
                *map(str, self._each(cells, "space", self.names.terrain.written, self.names.terrain.spaces))
            ]
        if slot.part.values:
            values = self._words(cells, cell, len(holders))
        else:
            numbers, bounds = self._numbers(cells, cell, len(holders)), (slot.part.min, slot.part.max)
            values = [_UNSEEN if number is None else stored(number, *bounds) for number in numbers]
        seen = {holder: value for holder, value in zip(holders, values, strict=True) if value is not _UNSEEN}
        return partial(self._set_track, state, slot, seat, seen, overrules or slot.part.by_hand)

    def _copy_written(self, text: str) -> str | None:
        """Return "Wolf" or "Wolf #2" in its clean spelling."""
        spellings = {comparable(name): name for name in self.names.cards}
        name, _, number = text.rpartition("#")
        if comparable(text) in spellings or not number.strip().isdigit() or comparable(name) not in spellings:
            return spellings.get(comparable(text))
        return f"{spellings[comparable(name)]} #{number.strip()}".removesuffix(" #1")

    def _set_track(
        self, state: ScriptState, slot: TrackSlot, seat: int, seen: dict[str, Any], overrules: bool
    ) -> None:
        track, held = slot.part, {each.on: each for each in holdings(self.names, state, slot, seat)}
        may_change = self.agenda.is_unsure(state) and (track.per, slot.at) in self.agenda.written_by_triggers
        is_free = overrules or may_change or state.has_unruled_effects
        for holder, value in seen.items():
            if (holding := held.get(holder)) is None:
                state.told.flag(
                    f"The table had {state.owner(seat)} {holder}, but the rules give no such card."
                )
                continue
            if not (is_free or type(holding.value) is Unsure or holding.value == value):
                what = (
                    f"the {track.name} of {holder}"
                    if track.per == "space"
                    else holding.in_words(state, track.name)
                )
                state.told.flag(
                    f"The table had {what} at {spell(value, ())}, "
                    f"but the rules give {spell(holding.value, ())}."
                )
            holding.set(value)
        said = listing(f"{spell(value, ())} on {on}".removesuffix(" on ") for on, value in seen.items())
        state.told.say(f"{label_of(state.owner(seat))} {track.name} is {said or 'not known'}.")

    def _read_pile(self, state: ScriptState, cells: Cells, cell: str, overrules: bool) -> Telling:
        slot, known = self.piles[cell], self.names.cards
        if slot.per == "space":
            return self._read_piles_on_spaces(state, cells, cell, overrules)
        if slot.per == "player":
            cells.require("player", f"a player, whose {slot.name} it is")
        kinds = [UnseenCard(knowledge.ANY_POOL)]
        if cells.text(FOR_EACH):
            spellings = {comparable(name): card for name, card in known.items()}
            kinds = self._each(cells, "card", lambda text: spellings.get(comparable(text)), [*known])
        copies = self._counts(cells, cell, len(kinds))
        cards = [card for card, number in zip(kinds, copies, strict=False) for _ in range(number)]
        return lambda: self._set_pile(
            state, state.piles[self.names.pile_at(slot, cells.seat)], cards, overrules
        )

    def _counts(self, cells: Cells, cell: str, wanted: int) -> list[int]:
        numbers = self._numbers(cells, cell, wanted)
        counts = [number for number in numbers if isinstance(number, int) and number >= 0]
        if len(counts) < len(numbers) or sum(counts) > MOST_ITEMS:
            cells.refuse(cell, f"Write how many cards it holds, as whole numbers from 0 to {MOST_ITEMS:,}.")
            return []
        return counts

    def _read_piles_on_spaces(self, state: ScriptState, cells: Cells, cell: str, overrules: bool) -> Telling:
        spaces = self._each(cells, "space", self.names.terrain.written, self.names.terrain.spaces)
        counts = self._counts(cells, cell, len(spaces))

        def tell() -> None:
            for space, number in zip(spaces, counts, strict=True):
                pile = state.piles[self.names.pile_at(self.piles[cell], space.at)]
                self._set_pile(state, pile, [UnseenCard(knowledge.ANY_POOL)] * number, overrules)

        return tell

    def _set_pile(self, state: ScriptState, pile: Pile, cards: list[Any], overrules: bool) -> None:
        named, where = Counter(knowledge.known(Pile(cards))), self.names.pile_in_words(pile.at, state.names)
        possible = Counter(knowledge.could_hold(state, pile, named.elements()))
        fits = type(pile) is not UnsurePile and len(pile) == len(cards) and named <= possible
        if not (fits or overrules or type(pile) is UnsurePile or state.has_unruled_effects):
            state.told.flag(f"The table had other cards in {where} than the rules give.")
        if not fits or (named and knowledge.unseen(pile)):
            self._replace_cards(state, pile, cards)
        counted = f"{label_of(where)} holds {count(len(cards), 'card')}."
        kinds = listing(card if copies == 1 else f"{copies} × {card}" for card, copies in named.items())
        spelt = f"{label_of(where)} holds {shorten(kinds, 300)}."
        if named:
            state.told.say(secret(spelt, counted) if self.names.is_secret(pile.at) else spelt)
        else:
            state.told.say(counted)

    def _replace_cards(self, state: ScriptState, pile: Pile, cards: list[Any]) -> None:
        """Give a pile these cards. The copies that it has already stay, with their tracks."""
        there = knowledge.known(pile)
        knowledge.make_sure(pile)
        pile.clear()
        state.stacks.pop(pile.at, None)
        for card in cards:
            if type(card) is Card:
                card = there.pop(there.index(card)) if card in there else card.another()
            pile.append(card)
        knowledge.put(pile, ())
        knowledge.lose_track(state)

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


def both(one: Deed | None, other: Deed | None) -> Deed | None:
    if not (one and other):
        return one or other

    def apply() -> None:
        one.apply()
        other.apply()

    return Deed(apply)
