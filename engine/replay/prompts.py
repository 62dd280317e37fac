"""What to show a recorder now: the player to act, and the one who has just finished."""

from typing import NamedTuple

from engine import turns
from engine.offers import Offer, Prompt
from engine.replay import Replay
from engine.replay.step import round_name
from engine.state import NOBODY, State
from schema.limits import MAX_ROUNDS


class Outlook(NamedTuple):
    state: State  # with the next player's sitting and income already counted
    prompts: list[Prompt]  # the player to act comes first
    news: str = ""  # what the start of that turn brings


def outlook(replay: Replay) -> Outlook:
    game, state = replay.game, replay.state
    if state.over or replay.ended or not state.names or state.round > MAX_ROUNDS:
        return Outlook(state, [])
    if state.round == 0 and (setup := game.setup_offers(state)):
        return Outlook(state, [Prompt(round_name(0), NOBODY, setup)])
    playing = state.seat != NOBODY and not state.out[state.seat]
    if state.seat != NOBODY and not game.turn_is_done(state):
        return Outlook(state, [_prompt(state, game.offers(state))])
    ahead = replay.fork().state
    turns.close_turn(game, ahead)
    news = []
    while not ahead.over:
        due = turns.following(ahead, ahead.round, ahead.reached)
        if turns.reach_turn(game, ahead, *due):
            break
        news.append(f"{ahead.names[due[1]]} misses this turn.")
    if ahead.seat == NOBODY or ahead.round > MAX_ROUNDS:
        return Outlook(state, [])
    prompts = [_prompt(ahead, game.offers(ahead))]
    if playing and (leftovers := game.offers(state)):
        prompts.append(Prompt(f"{state.names[state.seat]} can still", state.seat, leftovers))
    return Outlook(ahead, prompts, " ".join(news + ahead.told.sentences))


def _prompt(state: State, offers: list[Offer]) -> Prompt:
    return Prompt(f"{round_name(state.round)}: {state.names[state.seat]}", state.seat, offers)
