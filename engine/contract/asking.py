"""How a rule asks for a die, a draw or a choice. Whoever answers, the rule is the same."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from engine.contract.cells import Cells
from engine.contract.offers import UNSEEN, Offer
from engine.contract.state import State
from engine.contract.story import Story
from schema.problems import Refused

if TYPE_CHECKING:
    from engine.contract.game import AnyGame

CHANCE = -2
ACTION = "action"
END_TURN = "end turn"  # an option once nothing more has to be done
D6 = (1, 2, 3, 4, 5, 6)


@dataclass(slots=True)
class Ask:
    """Never changed once made, so a game may use one many times."""

    cell: str  # of the row that the answer goes into
    by: int  # a seat, or CHANCE
    options: Sequence[Any]  # all legal; chance takes each entry as often as any other
    about: str = ACTION  # or the action, card or trigger that asks
    kind: Literal["choice", "place", "some", "die", "draw"] = "choice"
    label: str = ""
    seen_by: tuple[int, ...] | None = None  # the seats that learn the answer at once; None for all
    spell: Callable[[Any], str] = str  # an option as a cell holds it


Answer = Callable[[Ask], Any]


class Unanswered(Exception):
    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class BrokenRule(Refused):
    """A designer's rule failed while bots played. Whoever ran the game says which it was."""

    rules: dict[str, Any] | None = None
    game: tuple[int, int, tuple[str, ...]] | None = None  # players, seed, line-up
    session = ""  # where that game is stored


def stop(ask: Ask) -> Any:
    raise Unanswered(ask)


def in_order(answers: Iterable[Any], then: Answer = stop) -> Answer:
    """Gives these answers one by one. A rule is resumed by running it again with them."""
    waiting = [*answers][::-1]
    return lambda ask: waiting.pop() if waiting else then(ask)


def step_by_offers(game: "AnyGame", state: State, answer: Answer) -> bool:
    """For a game with no step of its own: what a recorder would be offered, put to the referee."""
    offers = {offer.id: offer for offer in game.offers(state) if not offer.hidden}
    if state.over or not offers:
        return False
    options = [*offers, *[END_TURN] * game.turn_is_done(state)]
    if (chosen := answer(Ask(ACTION, state.seat, options))) == END_TURN:
        return False
    row = offers[chosen].answered(_answers_to(offers[chosen], state, answer))
    story, state.story = state.story, state.story or Story(0)  # a referee always tells one
    cells = Cells(row, state)
    cells.seat = state.names.index(row.player or state.names[state.seat])
    deed = game.read(state, row.action, cells)
    if cells.refusals:
        raise Refused(*cells.refusals)
    deed.apply()
    state.story = story
    if state.written is not None:
        state.written.append(row)
    return True


def _answers_to(offer: Offer, state: State, answer: Answer) -> list[str]:
    given: list[str] = []
    for question in offer.questions:
        legal = offer.legal_after(given)
        # A place with a label stands for some place of a kind, which only a recorder needs.
        options = [option.value for option in legal if question.kind != "place" or not option.label]
        if question.kind == "number" or not options:
            given.append(UNSEEN)
        elif question.kind == "die":
            given.append(answer(Ask(question.cell, CHANCE, options, offer.id, "die", question.label)))
        else:
            options += [UNSEEN] * question.optional
            given.append(
                answer(Ask(question.cell, state.seat, options, offer.id, question.kind, question.label))
            )
    return given
