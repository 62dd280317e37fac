"""One row of a race, played by asking."""

from random import Random

from engine.contract.asking import CHANCE, D6, Answer, Ask
from engine.contract.sight import Sight
from engine.games.race import rules
from engine.games.race.rules import THROW, RaceState
from engine.games.race.ruleset import SWAP

# Some boards bounce a token between a card and a jump for ever.
MOST_STEPS_IN_A_TURN = 100

_DIE = Ask("roll", CHANCE, D6, THROW, "die")


def step(state: RaceState, answer: Answer) -> bool:
    if state.over or state.steps_taken >= MOST_STEPS_IN_A_TURN:
        return False
    if state.draw_due:
        _draw(state, answer)
    elif state.throws_due > 0:
        rules.throw(state, die := answer(_DIE))
        if state.written is not None:
            state.write("throw", state.seat, roll=die)
    else:
        return False
    state.steps_taken += 1
    return True


def _draw(state: RaceState, answer: Answer) -> None:
    left = rules.effects_left(state)
    effect, partner = answer(Ask("card", CHANCE, left, "draw", "draw")), None
    if state.on_draw:
        state.on_draw(state.seat, "deck", left, effect)
    if state.added and effect in state.added.rules.cards:
        state.added.play_card(state, effect, answer)
        return
    if effect == SWAP and (partners := rules.swap_partners(state)):
        partner = answer(Ask("target", state.seat, partners, SWAP, spell=state.names.__getitem__))
    rules.take_card(state, effect)
    rules.obey(state, effect, partner)
    if state.added:
        state.added.after_action(state, effect)
    state.write("draw", state.seat, card=effect, target=None if partner is None else state.names[partner])


class RaceSight(Sight[RaceState]):
    """Cards are drawn in the open, so only those that the log missed are unseen."""

    def redeal(self, state: RaceState, seat: int, rng: Random) -> None:
        if unseen := state.drawn.count(""):
            state.drawn = [*filter(None, state.drawn), *rng.sample(rules.effects_left(state), unseen)]
