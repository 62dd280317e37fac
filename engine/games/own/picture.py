"""An own game's board and table, as the pages draw them."""

from collections import Counter
from functools import cached_property
from itertools import takewhile
from typing import Any

from engine.contract.picture import Board, Cards, Paragraph, Picture, Scene
from engine.contract.state import NOBODY
from engine.games.own.agenda import OwnState
from engine.games.own.layout import laid_out
from engine.games.own.rulebook import rulebook
from engine.games.own.ruleset import OwnRules
from engine.language import picture
from engine.language.parts.declarations import TrackPart
from engine.language.parts.names import Names
from engine.language.parts.values import Card, Pile, Unsure, UnsurePile
from engine.language.run import knowledge, stacks
from engine.language.run.state import ScriptState
from engine.words import count

OUT = "out"


class OwnPicture(Picture[OwnState]):
    def __init__(self, rules: OwnRules, names: Names) -> None:
        self.rules, self.names = rules, names

    def rulebook(self) -> list[Paragraph]:
        return rulebook(self.rules)

    def board(self) -> Board:
        return self._board

    @cached_property
    def _board(self) -> Board:
        return laid_out(self.names.terrain)._replace(
            tracks=picture.space_tracks(self.names),
            faces=picture.faces(self.names),
            phases=tuple(phase.name for phase in self.names.script.phases),
        )

    def scene(self, state: OwnState) -> Scene:
        return Scene(
            tokens=tuple(
                None if out or place is None or type(place) is Unsure else str(place)
                for place, out in zip(state.places, state.out, strict=True)
            ),
            remarks=tuple(_remark(state, seat) for seat in range(len(state.names))),
            piles=_piles(self.names, state),
            marks=picture.marks(self.names, state),
            sitting_out=_sitting_out(self.names, state),
            words=picture.words(self.names, state),
            phase=_phase(self.names, state),
        )


def _remark(state: ScriptState, seat: int) -> str:
    remarks = []
    if state.skips[seat]:
        remarks.append(f"misses {count(state.skips[seat], 'turn')}")
    if type(state.places[seat]) is Unsure:
        remarks.append("place unsure")
    if seat in state.may_be_out:
        remarks.append("may be out")
    return ", ".join(remarks)


def _sitting_out(names: Names, state: ScriptState) -> tuple[int, ...]:
    """Return the seats that a ruleset has put out for a while, with a named value or a flag called "out"."""

    def says_out(track: TrackPart, value: Any) -> bool:
        if type(value) is Unsure:
            return False
        return value == OUT if track.values else track.name == OUT and value == 1

    tracks = names.tracks_per["player"]
    return tuple(seat for seat, values in enumerate(state.values) if any(map(says_out, tracks, values)))


def _phase(names: Names, state: ScriptState) -> str:
    """Return the phase that the turn's next action belongs to, or "" if there is none or it is unsure."""
    phases = names.script.phases
    if not phases or state.seat == NOBODY or state.over or "phase" in state.unsure_of:
        return ""
    present = state.phase if state.actions_left > 0 else min(state.phase + 1, len(phases) - 1)
    return phases[present].name


def _piles(names: Names, state: ScriptState) -> tuple[Cards, ...]:
    piles = (pile for pile in state.piles if list.__len__(pile) or type(pile) is UnsurePile)
    charted = (pile for pile in piles if names.cards and names.pile_and_owner(pile.at)[0].chart)
    return tuple(_cards(names, state, pile) for pile in charted)


def _cards(names: Names, state: ScriptState, pile: Pile) -> Cards:
    (slot, owner), space = names.pile_and_owner(pile.at), names.space_of(pile.at)
    seat, is_open = NOBODY if owner is None else owner, slot.seen_by == "all"
    if is_open and pile.at in state.stacks and type(pile) is Pile:
        top, middle, bottom = _in_order(state, pile)
    else:
        top, middle, bottom = [], knowledge.known(pile) if names.is_visible(pile.at, seat) else [], []

    def looks(card: Card) -> tuple[str, tuple[str, ...]]:
        return str(card), _tracks_on(names, state, card) if is_open and names.has_card_tracks else ()

    shown = [
        *((looks(card), 1) for card in top),
        *Counter(map(looks, middle)).items(),
        *((looks(card), 1) for card in bottom),
    ]
    tracks = tuple(held for (_, held), _ in shown)
    return Cards(
        slot.name,
        seat,
        tuple((name, copies) for (name, _), copies in shown),
        hidden=list.__len__(pile) - sum(copies for _, copies in shown),
        unsure=type(pile) is UnsurePile,
        seen_by=slot.seen_by,
        place="" if space is None else str(space),
        tracks=tracks if any(tracks) else (),
        on_top=len(top),
        beneath=len(bottom),
    )


def _in_order(state: ScriptState, pile: Pile) -> tuple[list[Card], list[Card], list[Card]]:
    """Return a pile's known cards: on top, in the middle and at the bottom.

    An unseen card ends the top or the bottom, so that no card is drawn at a depth that it doesn't have.
    """

    def is_known(card: Any) -> bool:
        return type(card) is Card

    stack, cards = state.stacks[pile.at], [card for _, card in stacks.top_down(state, pile)]
    top, bottom = [*takewhile(is_known, stack)], [*takewhile(is_known, reversed(stack))][::-1]
    return top, [*filter(is_known, cards[len(top) : len(cards) - len(bottom)])], bottom


def _tracks_on(names: Names, state: ScriptState, card: Card) -> tuple[str, ...]:
    """Word a copy's tracks, but for those that start at nothing and are still there."""
    found = []
    for track, value in zip(names.tracks_per["card"], names.card_values(state.on_cards, card), strict=True):
        text = picture.written(value)
        if track.chart and (text or (track.start and not track.values)):
            found.append(f"{picture.spaced(track.name)} {text or 0}")
    return tuple(found)
