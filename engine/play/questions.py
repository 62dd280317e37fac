"""A dealer's question in words, and a person's answer to it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.contract.asking import ACTION, END_TURN, Ask
from engine.contract.game import AnyGame
from engine.language.parts.values import Card
from engine.language.record.rows import label_of
from engine.language.run.careful import AskSome
from engine.play.dealer import GO_AHEAD, Dealer, Trail, Waiting
from schema.problems import Refused

MOST_BUTTONS = 40  # of numbers in a row; with more, one is typed
_TITLES = {"place": "Tap a lit place", "card": "Play a card?", "target_card": "Play a card?"}


class Option(NamedTuple):
    label: str
    hint: str = ""


class Question(NamedTuple):
    kind: str  # choice, place, some or number
    about: str
    title: str
    options: list[Option]  # a place's label is its id
    bounds: tuple[int, int] = (0, 0)  # of a number, or of how many to take


def question_of(game: AnyGame, waiting: Waiting) -> Question:
    ask = waiting.ask
    about = _subject(game, waiting)
    if ask.cell == GO_AHEAD or ask.about == ACTION:
        title = "Your turn"
    else:
        title = ask.label or _TITLES.get(ask.kind) or _TITLES.get(ask.cell, "Choose")
    if isinstance(ask, AskSome):
        items = [Option(text, (ask.hints or {}).get(text, "")) for text in map(ask.spell_item, ask.items)]
        return Question("some", about, title, items, (ask.fewest, ask.most))
    if _are_many_numbers(ask.options):
        return Question("number", about, title, [], (ask.options[0], ask.options[-1]))
    captions = _captions(game, waiting)
    options = [captions.get(text, Option(text)) for text in map(ask.spell, ask.options)]
    return Question("place" if ask.kind == "place" else "choice", about, title, options)


def _subject(game: AnyGame, waiting: Waiting) -> str:
    """Name the action, card or trigger that asks, unless it is a card that another played face down."""
    ask, notation = waiting.ask, game.notation
    if ask.about in notation.actions:
        return notation.actions[ask.about].label.replace("_", " ")
    may_be_face_down = any("card" in action.secret_cells for action in notation.actions.values())
    if ask.about == ACTION or (may_be_face_down and ask.by != waiting.state.seat):
        return ""
    return label_of(ask.about.replace("_", " "))


def _captions(game: AnyGame, waiting: Waiting) -> dict[str, Option]:
    """Return the words for options that are not shown as a row spells them, such as actions with a cost."""
    captions = {"": Option("No card")} | {
        card: Option(title) for card, title in game.notation.card_titles.items()
    }
    captions |= {text: Option(text, hint) for text, hint in (waiting.ask.hints or {}).items()}
    if waiting.ask.about == ACTION:
        captions[END_TURN] = Option("End turn")
        for offer in game.referee.offers(waiting.state):
            captions[offer.row.cells.get("card", offer.row.action)] = Option(offer.label, offer.hint)
    return captions


def _are_many_numbers(options: Sequence[Any]) -> bool:
    if len(options) <= MOST_BUTTONS or type(first := options[0]) is not int:
        return False
    return list(options) == list(range(first, first + len(options)))


def option_picked(ask: Ask, picks: Sequence[int]) -> int:
    """Return the place among an ask's options of what was picked, by places, on its `Question`."""
    if not isinstance(ask, AskSome):
        if len(picks) == 1 and 0 <= picks[0] < len(ask.options):
            return picks[0]
    elif all(0 <= pick < len(ask.items) for pick in picks):
        wanted = sorted(ask.spell_item(ask.items[pick]) for pick in picks)
        for place, option in enumerate(ask.options):
            if sorted(map(ask.spell_item, option)) == wanted:
                return place
    raise Refused("That is not among the options. Choose again.")


def dice_seen(trail: Trail, seat: int) -> list[str]:
    """Return the faces of the dice that a seat has seen. A die whose faces are cards may be a hand."""
    dice = ((ask, face) for ask, face in trail if ask.kind == "die" and type(face) is not Card)
    return [ask.spell(face) for ask, face in dice if ask.seen_by is None or seat in ask.seen_by]


def cards_seen(dealer: Dealer, trail: Trail, seat: int, *, only_secrets: bool = False) -> list[str]:
    """Return the cards that a seat has seen drawn, or only those that some other seat has not."""

    def counts(ask: Ask) -> bool:
        if ask.seen_by is None or len(ask.seen_by) == len(dealer.state.names):
            return not only_secrets
        return seat in ask.seen_by

    names = (ask.spell(card) for ask, card in trail if ask.kind == "draw" and counts(ask))
    return [dealer.game.notation.card_titles.get(name, name) for name in names]
