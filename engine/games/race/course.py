"""The state of a race and the rules that change it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from engine.added.state import AddedState
from engine.games.race.ruleset import EXTRA_THROW, SKIP, SWAP, RaceRules, steps_of
from engine.words import count

if TYPE_CHECKING:
    from engine.games.race.added import RaceAdditions

ACTIVITIES = ("Not recorded", "Waiting to start", "Stuck at the finish", "Move", "Jump", "Draw a card")
WAITING, STUCK, MOVING, JUMPING, DRAWING = range(1, 6)
IN_START_BOX, AT_FINISH, BY_CARDS = "In the start box", "At the finish", "Cards"
THROW, DRAW = "throw", "draw"
LATE_SQUARES = 6
BY_FINISHING = "reaching the finish"


@dataclass(slots=True, kw_only=True)
class Course(AddedState):
    rules: RaceRules
    added: "RaceAdditions | None" = None
    pile: tuple[str, ...]  # the rules' own, kept at hand
    square: list[int] = field(default_factory=list)
    started: list[bool] = field(default_factory=list)
    furthest: int = 0
    drawn: list[str] = field(default_factory=list)  # the effects drawn since the last shuffle; "" if unseen
    throws_due: int = 0
    draw_due: bool = False
    unclear: bool = False  # something unseen in this turn may have earned a throw or a card
    last_step: int = 0  # the turn's latest row
    lost_track: set[int] = field(default_factory=set)  # seats whose square waits to be observed
    steps_taken: int = 0  # in this turn

    def copy(self) -> Self:
        twin = AddedState.copy(self)
        twin.square, twin.started = self.square.copy(), self.started.copy()
        twin.drawn, twin.lost_track = self.drawn.copy(), self.lost_track.copy()
        return twin


def ledger_name(jump_name: str) -> str:
    return f"{jump_name.capitalize()}s"


def throw(course: Course, die: int) -> None:
    seat, rules, story = course.seat, course.rules, course.story
    name, square = course.names[seat], course.square[seat]
    if not course.started[seat] and die == rules.throw_to_start:
        course.started[seat] = True
        course.spend_turn_on(WAITING)
        if story:
            story.say(f"{name} throws {die} and starts.")
        return
    course.throws_due -= 1
    if not course.started[seat]:
        course.spend_turn_on(WAITING)
        if story:
            story.say(f"{name} throws {die} and stays in the start box.")
    elif square + die > rules.finish and rules.overshoot == "stay":
        course.spend_turn_on(STUCK)
        if story:
            story.say(f"{name} throws {die}, needs exactly {rules.finish - square} and stays on {square}.")
    else:
        course.spend_turn_on(MOVING)
        target = rules.land(square, die)
        if story:
            story.say(
                f"{name} throws {die} and "
                f"{'bounces back' if target < square + die and target < rules.finish else 'moves'} to "
                f"{target}."
            )
        arrive(course, seat, target, set_off=True, thrown=die)


def arrive(course: Course, seat: int, square: int, *, set_off: bool, thrown: int = 0) -> None:
    rules = course.rules
    while set_off and square in rules.jumps:
        start, square = square, rules.jumps[square]
        up = square > start
        jump = rules.up_name if up else rules.down_name
        course.credit(ledger_name(jump), seat, square - start)
        course.spend_turn_on(JUMPING)
        if course.story:
            course.story.say(
                f"The {jump} takes {course.names[seat]} {'up' if up else 'down'} to {square}.",
                "up" if up else "down",
                seat,
            )
    course.square[seat] = square
    if seat == course.seat:
        course.draw_due = set_off and square in rules.chance_squares
    if square == rules.finish:
        course.win(seat, BY_FINISHING)
    elif course.added and set_off:
        course.added.queue(course, "lands", seat, thrown)


def swap_partners(course: Course) -> list[int]:
    starters = [seat for seat, started in enumerate(course.started) if started and seat != course.seat]
    return [seat for seat in starters if not course.out[seat]]


def effects_left(course: Course) -> list[str]:
    """One for each card that may still be in the pile."""
    left = list(course.pile)
    for effect in course.drawn:
        if effect in left:
            left.remove(effect)
    return left


def take_card(course: Course, effect: str) -> None:
    course.draw_due = False
    course.drawn.append(effect)
    if len(course.drawn) >= len(course.pile):
        course.drawn.clear()
    course.tally.cards.append(effect or "?")
    course.spend_turn_on(DRAWING)


def obey(course: Course, effect: str, partner: int | None) -> None:
    seat, story = course.seat, course.story
    name, square = course.names[seat], course.square[seat]
    if effect == SKIP:
        course.skips[seat] += 1
        course.credit("Turns missed", seat)
        outcome = f"{name} will miss a turn."
    elif effect == EXTRA_THROW:
        course.throws_due += 1
        course.credit("Extra throws", seat)
        outcome = f"{name} throws again."
    elif effect == SWAP and partner is not None:
        theirs = course.square[partner]
        course.square[seat], course.square[partner] = theirs, square
        course.credit(BY_CARDS, seat, theirs - square)
        course.credit(BY_CARDS, partner, square - theirs)
        outcome = f"{name} goes to {theirs} and {course.names[partner]} to {square}."
    elif (target := course.rules.carry(square, steps_of(effect))) != square:
        course.credit(BY_CARDS, seat, target - square)
        if story:
            story.say(
                f"{name} goes {'on' if target > square else 'back'} "
                f"{count(abs(target - square), 'square')} to {target}."
            )
        arrive(course, seat, target, set_off=course.rules.cards_trigger_squares)
        return
    else:
        outcome = "It does nothing."
    if story:
        story.say(outcome)


def end_turn(course: Course) -> None:
    seat = course.seat
    square = course.square[seat]
    if not course.started[seat]:
        course.credit(IN_START_BOX, seat)
    elif course.tally.turns.get(seat) == STUCK:
        course.credit(AT_FINISH, seat)
    if square > course.furthest:
        course.furthest = square
        course.tally.milestone = True
    if course.late_round is None and course.started[seat] and course.rules.finish - square <= LATE_SQUARES:
        course.late_round = course.round + 1
