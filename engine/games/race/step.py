"""One row of a race, played by asking."""

from random import Random

from engine.asking import CHANCE, D6, Answer, Ask
from engine.games.race import course as rules
from engine.games.race.course import THROW, Course
from engine.games.race.ruleset import SWAP

# Some boards bounce a token between a card and a jump for ever.
MOST_STEPS_IN_A_TURN = 100

_DIE = Ask("roll", CHANCE, D6, THROW, "die")


def step(course: Course, answer: Answer) -> bool:
    if course.over or course.steps_taken >= MOST_STEPS_IN_A_TURN:
        return False
    if course.draw_due:
        _draw(course, answer)
    elif course.throws_due > 0:
        rules.throw(course, die := answer(_DIE))
        if course.written is not None:
            course.write("throw", course.seat, roll=die)
    else:
        return False
    course.steps_taken += 1
    return True


def _draw(course: Course, answer: Answer) -> None:
    effect, partner = answer(Ask("card", CHANCE, rules.effects_left(course), "draw", "draw")), None
    if course.added and effect in course.added.rules.cards:
        course.added.play_card(course, effect, answer)
        return
    if effect == SWAP and (partners := rules.swap_partners(course)):
        partner = answer(Ask("target", course.seat, partners, SWAP, spell=course.names.__getitem__))
    rules.take_card(course, effect)
    rules.obey(course, effect, partner)
    if course.added:
        course.added.after_action(course, effect)
    course.write("draw", course.seat, card=effect, target=None if partner is None else course.names[partner])


def redeal(course: Course, rng: Random) -> None:
    """Cards are drawn in the open, so only those that the log missed are unknown."""
    if unseen := course.drawn.count(""):
        course.drawn = [*filter(None, course.drawn), *rng.sample(rules.effects_left(course), unseen)]
