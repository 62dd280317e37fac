"""A one-page record sheet, for a table that wants no phone."""

from typing import NamedTuple

from engine.contract.picture import Board, Place
from engine.rulesets import game_for, name_of
from engine.words import shorten
from logs.formats.shorthand.cheat_sheet import cheat_sheet
from logs.formats.shorthand.forms import is_listed
from pages import web
from pages.templates import render
from schema.ruleset import Ruleset

MOST_COLUMNS, MOST_KEYS, MOST_IN_LEGEND = 6, 18, 6
LAST_KEYS_KEPT = 5  # the last keys are those that all games share
FILLS = {"gold": "#f6e3a1", "green": "#c5e6c0", "red": "#f3c4bf", "violet": "#dccdf0", "goal": "#c9dcf2"}


class _Label(NamedTuple):
    text: str
    y: float
    size: float


class _Box(NamedTuple):
    place: Place
    fill: str
    labels: tuple[_Label, _Label]


class _Drawing(NamedTuple):
    view_box: tuple[float, float, float, float]
    links: list[tuple[Place, Place]]
    boxes: list[_Box]
    legend: list[tuple[str, str]]  # a fill and its meaning


def record_sheet(rules: Ruleset) -> bytes:
    game = game_for(rules)
    board, key = game.picture.board(), cheat_sheet(game)
    if len(key) > MOST_KEYS:
        key = [*key[: MOST_KEYS - LAST_KEYS_KEPT], *key[-LAST_KEYS_KEPT:]]
    return render(
        "reports/paper",
        title=name_of(rules),
        rules_id=rules.id,
        seat_label=game.notation.seat_label.lower() if game.seat_places else "",
        setting_up=[name for name, action in game.notation.actions.items() if is_listed(action)],
        board=_drawing(board) if board.places else None,
        key=key,
        players=max(min(game.referee.max_players, MOST_COLUMNS), game.rules.min_players),
        rounds=_rounds_that_fit(board, len(key)),
        styles=web.styles("paper"),
    ).encode(errors="replace")


def _rounds_that_fit(board: Board, keys: int) -> int:
    if not board.places:
        return 20
    width, height = _size(board)
    return 15 if height > 0.7 * width or keys > 13 else 20


def _size(board: Board) -> tuple[float, float]:
    places = board.places
    left, right = min(p.x - p.width / 2 for p in places), max(p.x + p.width / 2 for p in places)
    return right - left, max(p.y for p in places) - min(p.y for p in places) + 1


def _drawing(board: Board) -> _Drawing:
    places, (width, height) = {place.id: place for place in board.places}, _size(board)
    left, top = min(p.x - p.width / 2 for p in board.places), min(p.y for p in board.places) - 0.5
    jumps = {arrow.start: f"→{arrow.end}" for arrow in board.arrows}

    def box(place: Place) -> _Box:
        name = shorten(place.id, 20)
        sign = jumps.get(place.id) or (place.label if place.label != place.id else "")
        size = min(0.44 if len(places) > 200 else 0.34, 1.6 * place.width / len(name))
        above = _Label(name, place.y + (-0.06 if sign else 0.12), size)
        below = _Label(shorten(sign, 8), place.y + 0.34, 0.8 * size)
        return _Box(place, FILLS.get(place.kind, "#fff"), (above, below))

    return _Drawing(
        view_box=(left - 0.05, top - 0.05, width + 0.1, height + 0.1),
        links=[(places[one], places[other]) for one, other in board.links],
        boxes=[box(place) for place in board.places],
        legend=[(FILLS[kind], meaning) for kind, meaning in board.legend[:MOST_IN_LEGEND] if kind in FILLS],
    )
