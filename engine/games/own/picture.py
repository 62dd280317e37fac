"""An own game's board and table, as the pages draw them."""

from collections import Counter
from functools import cached_property

from engine.contract.picture import Board, Cards, Paragraph, Picture, Scene
from engine.contract.state import NOBODY
from engine.games.own.agenda import OwnState
from engine.games.own.layout import laid_out
from engine.games.own.rulebook import rulebook
from engine.games.own.ruleset import OwnRules
from engine.language import picture
from engine.language.parts.names import Names
from engine.language.parts.values import Unsure, UnsurePile
from engine.language.run import knowledge
from engine.language.run.state import ScriptState
from engine.words import count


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
            tracks=picture.space_tracks(self.names), faces=picture.faces(self.names)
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
    """Return the seats whose track `out` is set, which is how a ruleset puts somebody out for one hand."""
    track = names.tracks.get("out")
    if track is None or track.part.per != "player" or track.part.chart:
        return ()
    flags = (values[track.at] for values in state.values)
    return tuple(seat for seat, flag in enumerate(flags) if type(flag) is not Unsure and flag)


def _piles(names: Names, state: ScriptState) -> tuple[Cards, ...]:
    found = []
    for pile in state.piles:
        (slot, owner), size = names.pile_and_owner(pile.at), list.__len__(pile)
        cards = knowledge.known(pile) if names.is_visible(pile.at, NOBODY if owner is None else owner) else []
        if size or type(pile) is UnsurePile:
            counts = tuple((str(card), copies) for card, copies in Counter(cards).items())
            found.append(
                Cards(
                    slot.name,
                    NOBODY if owner is None else owner,
                    counts,
                    size - len(cards),
                    type(pile) is UnsurePile,
                    slot.seen_by,
                )
            )
    return tuple(found) if names.cards else ()
