"""What a browser needs to go on recording without the server: the game's words, and a pad made of them.

A game declares its actions and their cells, but not how many dice a cell takes, what else may stand in it,
or who plays next. A few games by bots show that. The pad offers it all, legal or not.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from engine.actions import Action
from engine.asking import BrokenRule
from engine.bots.playout import play, usual_players
from engine.game import AnyGame
from engine.offers import FACES, Offer, Question, choices
from engine.replay import Replay
from logs.formats.text.cheat_sheet import cheat_sheet, less_outcome
from pages.web.views import View, offer_view
from schema.problems import Refused
from schema.row import Row

ENOUGH_ROWS, MOST_GAMES, ENOUGH_ALIKE = 400, 6, 8
MOST_BUTTONS, MOST_DICE = 24, 5
USUALLY = 0.8


def vocabulary_view(replay: Replay) -> View:
    game = replay.game
    rows, seated = _sample(game)
    often = Counter(row.action for row in rows)
    offers = [
        _offer(game, name, action, [row for row in rows if row.action == name], seated, replay.players)
        for name, action in game.actions.items()
        if not action.by_program
    ]
    quick = [
        offer
        for offer in offers
        if game.actions[offer.id].in_turn and offer.questions and offer.questions[0].kind in ("die", "place")
    ]
    main = max(quick, key=lambda offer: often[offer.id], default=None)
    words = [
        *replay.players,
        *(offer.id for offer in offers),
        *(track.key for track in (*game.tracks, *game.table_tracks)),
        *game.card_names(),
        *(option.value for offer in offers for question in offer.questions for option in question.options),
        *(place.id for place in game.board().places),
    ]
    return {
        "offers": [offer_view(offer) | {"main": offer is main} for offer in offers],
        "habits": _habits(game, rows),
        "words": [*dict.fromkeys(words)],
        "help": cheat_sheet(game),
        "tracks": [track.key for track in game.tracks],
        "lead": game.lead_track,
        "is_pad": not game.keeps_turns,
    }


@lru_cache(maxsize=16)
def _sample(game: AnyGame) -> tuple[list[Row], set[str]]:
    """Rows of bots' games, and the bots' names."""
    rows: list[Row] = []
    for seed in range(MOST_GAMES if game.bots else 0):
        if len(rows) < ENOUGH_ROWS:
            with suppress(Refused, BrokenRule):  # a faulty rule ends that game, and its rows so far will do
                play(game, usual_players(game), seed, one_game := list[Row]())
            rows += [less_outcome(game, row) for row in one_game[:ENOUGH_ROWS]]
    return rows, {row.player for row in rows if row.player}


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

    places = {place.id for place in game.board().places}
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
    if cell.endswith("card") and game.card_names() and set(values) <= set(game.card_names()):
        return choice(game.card_names())
    return choice(sorted({value for value in values if ";" not in value} - seated), typed=True)


def _habits(game: AnyGame, rows: Sequence[Row]) -> View:
    """Whether each action `follows` others in a turn, and whether its player goes `again`, by the roll."""
    turns = [row for row in rows if row.action in game.actions and game.actions[row.action].in_turn]
    before_play = {row.action for row in rows} - {row.action for row in rows if row.round}
    later: dict[str, list[bool]] = {name: [] for name in game.actions}
    for one, other in pairwise(turns):
        later[other.action] += [one.player == other.player] * (one.action != other.action)
    first = Counter(other.action for one, other in pairwise(turns) if one.player != other.player)
    opener = max(first, key=first.__getitem__, default="")
    following = {name for name, seen in later.items() if name != opener and 4 * sum(seen) > len(seen)}
    again: dict[str, dict[str, list[bool]]] = {name: {"": []} for name in game.actions}
    for one, other in pairwise(turns):
        if one.player != other.player or other.action not in following:  # those have a row of their own
            for roll in {"", one.cells.get("roll", "")}:
                again[one.action].setdefault(roll, []).append(one.player == other.player)
    return {
        name: {
            "needs_player": action.needs_player,
            "in_turn": action.in_turn,
            "sets_up": name in before_play,
            "follows": name in following,
            "again": {
                roll: 2 * sum(seen) > len(seen)
                for roll, seen in again[name].items()
                if not roll or (len(seen) >= ENOUGH_ALIKE and len(set(seen)) == 1)
            },
        }
        for name, action in game.actions.items()
    }
