"""What `practised` has learned to prefer, in a few sentences. They come from watching it play."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from statistics import fmean, median, pstdev
from typing import Any, NamedTuple

from engine.bots.practised import PRACTISED
from engine.bots.practised.network import ROUNDS_IN_PRACTICE, Question, question_of
from engine.bots.practised.seats import seat_bots
from engine.bots.seating import bots_of, seat_players
from engine.contract.asking import ACTION, Ask
from engine.contract.game import AnyGame
from engine.words import listing, shorten
from schema.row import Number

GAMES, MOST_CHOICES = 120, 12_000
MOST_QUESTIONS, MOST_NAMED, MOST_SHUNNED, FEWEST_OFFERS = 3, 2, 6, 20
CLEARLY_MORE, HARDLY_EVER = 0.12, 0.05  # than at random; of the times that it could
PLAIN_GAP = 1.4  # standard deviations of a track, between when an option is taken and when it is not


class _Choice(NamedTuple):
    options: Sequence[str]
    taken: str
    tracks: tuple[Number, ...]
    round: int


def lessons(game: AnyGame, players: int) -> list[str]:
    """Return a sentence or two on each of the commonest questions, or none for a game that it can't learn."""
    if not bots_of(game).senses:
        return []
    early, late = defaultdict[Question, list[_Choice]](list), defaultdict[Question, list[_Choice]](list)
    watched = 0
    for seed in range(GAMES):
        choices, rounds = _watch(game, players, seed)
        for question, choice in choices:
            (early if choice.round <= (rounds + 1) // 2 else late)[question].append(choice)
        if (watched := watched + len(choices)) > MOST_CHOICES:
            break
    questions = sorted({*early, *late}, key=lambda one: (-len(early[one]) - len(late[one]), one))
    sentences = (_lesson(game, question, early[question], late[question]) for question in questions)
    return [*filter(None, sentences)][:MOST_QUESTIONS]


def _watch(game: AnyGame, players: int, seed: int) -> tuple[list[tuple[Question, _Choice]], int]:
    """Return a game's choices among named options, and its number of rounds."""
    rng, choices = Random(f"lesson {seed}"), []
    state = seat_players(game, [f"P{seat + 1}" for seat in range(players)], rng, None)
    playout = seat_bots(game, state, [PRACTISED] * players, rng, None, seed)
    choose = playout.guests[0]

    def answer(ask: Ask) -> Any:
        taken = choose(ask)
        if len(ask.options) > 1 and all(isinstance(option, str | int) for option in ask.options):
            choice = _Choice([*map(str, ask.options)], str(taken), game.values(state, ask.by), state.round)
            choices.append((question_of(ask), choice))
        return taken

    playout.guests = dict.fromkeys(range(players), answer)
    playout.prepare()
    playout.play_out(ROUNDS_IN_PRACTICE)
    return choices, state.round


def _lesson(game: AnyGame, question: Question, early: list[_Choice], late: list[_Choice]) -> str:
    about, words = question
    opening = "On its turn" if about == ACTION else f"For “{shorten(words or about, 60)}”"
    first, last, uses = _preferred(_uses(early)), _preferred(_uses(late)), _uses(early + late)
    if first and last and first != last:
        parts = [f"it prefers {first} early, and {last} late"]
    elif first == last or not (early and late):
        parts = (
            [f"it prefers {first or last}{', early and late' if early and late else ''}"]
            if first or last
            else []
        )
    else:
        parts = [f"it prefers {first} early" if first else f"it prefers {last} late"]
    shunned = [name for name, use in uses.items() if use.taken < min(HARDLY_EVER, use.at_random / 3)]
    parts += _turning_point(game, early + late, [name for name in uses if name not in shunned])
    if 0 < len(shunned) <= MOST_SHUNNED:
        parts.append(f"it hardly ever takes {_named(shunned, 'or')}")
    return f"{opening}, {'; '.join(parts)}." if parts else ""


class _Use(NamedTuple):
    """Shares of the times that an option was on offer."""

    taken: float
    at_random: float


def _uses(choices: list[_Choice]) -> dict[str, _Use]:
    offers = defaultdict[str, list[_Choice]](list)
    for choice in choices:
        for name in choice.options:
            offers[name].append(choice)
    return {
        name: _Use(fmean(c.taken == name for c in among), fmean(1 / len(c.options) for c in among))
        for name, among in offers.items()
        if len(among) >= FEWEST_OFFERS
    }


def _preferred(uses: dict[str, _Use]) -> str:
    liking = {name: use.taken - use.at_random for name, use in uses.items()}
    best = sorted(liking, key=liking.__getitem__, reverse=True)[:MOST_NAMED]
    return _named(sorted(name for name in best if liking[name] > CLEARLY_MORE), "and")


def _turning_point(game: AnyGame, choices: list[_Choice], names: list[str]) -> list[str]:
    """Return the one option that goes most plainly with a high track of the player's, if any does.

    The lead track is left out, since it mostly tells how late it is.
    """
    found = []
    for name in names:
        taken = [choice.tracks for choice in choices if choice.taken == name]
        left = [choice.tracks for choice in choices if choice.taken != name and name in choice.options]
        for at, track in enumerate(game.tracks if min(len(taken), len(left)) >= FEWEST_OFFERS else ()):
            when, otherwise = [tracks[at] for tracks in taken], [tracks[at] for tracks in left]
            gap = (fmean(when) - fmean(otherwise)) / (pstdev(when + otherwise) or 1)
            if track.charted and at != game.lead_track and gap > PLAIN_GAP:
                found.append(
                    (
                        gap,
                        f"it takes {_named([name], '')} once its {track.key} is at about {median(when):g}",
                    )
                )
    return [words for _, words in sorted(found)[-1:]]


def _named(names: list[str], last: str) -> str:
    return listing((f"“{shorten(name, 40)}”" for name in names), last)
