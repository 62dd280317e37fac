"""What a browser needs to go on recording without the server: the game's words, and a pad made of them.

A game declares its actions and their cells, but not how many dice a cell takes or what else may stand in it.
A few games by bots show that. The pad offers it all, legal or not.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from engine.bots.playing import play, usual_players
from engine.contract.actions import Action
from engine.contract.asking import BrokenRule
from engine.contract.game import AnyGame
from engine.contract.offers import FACES, Offer, Question, choices
from engine.contract.state import NOBODY
from engine.language.compile.rules import PLAY
from engine.replay import Replay
from engine.replay.step import Logged
from logs.formats.shorthand.cheat_sheet import cheat_sheet, less_outcome
from logs.live.held import telling_words
from pages.web.table_view import offer_view
from pages.web.views import View
from schema.problems import Refused
from schema.row import Row

ENOUGH_ROWS, MOST_GAMES = 400, 6
MOST_BUTTONS, MOST_DICE = 24, 5
USUALLY = 0.8


def vocabulary_view(replay: Replay) -> View:
    game = replay.game
    rows = [less_outcome(game, row) for played in _sample(game) for row in played]
    seated = {row.player for row in rows if row.player}
    before_play = {row.action for row in rows} - {row.action for row in rows if row.round}
    often = Counter(row.action for row in rows)
    offers = [
        _offer(game, name, action, [row for row in rows if row.action == name], seated, replay.players)
        for name, action in game.notation.actions.items()
        if not action.by_program and (name != PLAY or often[name] or game.notation.cards or not rows)
    ]
    quick = [
        offer
        for offer in offers
        if game.notation.actions[offer.id].in_turn
        and offer.questions
        and offer.questions[0].kind in ("die", "place")
    ]
    main = max(quick, key=lambda offer: often[offer.id], default=None)
    words = [
        *replay.players,
        *(offer.id for offer in offers),
        *(track.key for track in (*game.tracks, *game.table_tracks)),
        *game.notation.cards,
        *(option.value for offer in offers for question in offer.questions for option in question.options),
        *(place.id for place in game.picture.board().places),
    ]
    return {
        "offers": [
            offer_view(offer)
            | {
                "main": offer is main,
                "needs_player": game.notation.actions[offer.id].needs_player,
                "secret_cells": game.notation.actions[offer.id].secret_cells,
                "sets_up": offer.id in before_play,
                "is_open_to_two": offer is not main and offer.id in _open_to_two(game),
            }
            for offer in offers
        ],
        "words": [*dict.fromkeys(words)],
        "telling_words": telling_words(game),
        "help": cheat_sheet(game),
    }


@lru_cache(maxsize=16)
def _sample(game: AnyGame) -> list[list[Row]]:
    """Return the rows of a few games by bots."""
    games: list[list[Row]] = []
    for seed in range(MOST_GAMES if game.bots else 0):
        if sum(map(len, games)) < ENOUGH_ROWS:
            with suppress(Refused, BrokenRule):  # a faulty rule ends that game, and its rows so far will do
                play(game, usual_players(game), seed, rows := list[Row](), is_instant=True)
            games.append(rows[:ENOUGH_ROWS])
    return games


def _offer(
    game: AnyGame, name: str, action: Action, rows: Sequence[Row], seated: set[str], players: list[str]
) -> Offer:
    given = {cell: [row.cells[cell] for row in rows if cell in row.cells] for cell in action.cells}
    usual = [cell for cell, values in given.items() if not rows or 2 * len(values) > len(rows)]
    questions = [
        question
        for cell, label in action.cells.items()
        if cell in usual or given[cell]
        for question in _questions(
            game, cell, label, given[cell], seated, players, optional=bool(usual) and cell not in usual
        )
    ]
    return Offer(name, action.label, Row(action=name), tuple(questions))


def _questions(
    game: AnyGame,
    cell: str,
    label: str,
    values: list[str],
    seated: set[str],
    players: list[str],
    *,
    optional: bool,
) -> list[Question]:
    def choice(options: Sequence[str], *, typed: bool = False) -> list[Question]:
        shown = choices(options if len(options) <= MOST_BUTTONS else ())
        return [Question(cell, label, "choice", shown, optional=optional, typed=typed or not shown)]

    places = {place.id for place in game.picture.board().places}
    if cell.endswith("roll"):
        dice, times = Counter(value.count("+") + 1 for value in values or ["1"]).most_common(1)[0]
        faces = {face for value in values for face in value.split("+")}
        if dice > MOST_DICE or times < USUALLY * len(values) or (optional and dice > 1):
            return choice(FACES, typed=True)
        is_plain = bool(values) and faces <= set(FACES)
        options = choices(FACES if faces <= set(FACES) else sorted(faces, key=lambda f: (len(f), f))[:20])
        name = label.partition(",")[0]
        return [Question(cell, name, "die", options, optional=optional, typed=not is_plain)] * dice
    if values and set(values) <= seated:
        return choice(players)
    if places and (set(values) <= places if values else cell == "to"):
        return choice(()) if optional else [Question(cell, f"{label}: tap the board", "place")]
    if cell.endswith("card") and game.notation.cards and set(values) <= set(game.notation.cards):
        return choice(game.notation.cards)
    return choice(sorted({value for value in values if ";" not in value} - seated), typed=True)


@lru_cache(maxsize=16)
def _open_to_two(game: AnyGame) -> set[str]:
    """Return the actions that a player may still take as the next turn begins, so either may be meant."""
    found: set[str] = set()
    for rows in _sample(game):
        replay = Replay(game)
        for row in rows:
            replay.add(Logged(row))
            state = replay.state
            if state.seat != NOBODY and not (state.due or state.over) and game.turn_is_done(state):
                found |= {offer.row.action for offer in game.referee.offers(state)}
    return found
