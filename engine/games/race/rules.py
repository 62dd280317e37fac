"""The state of a race and the rules that change it."""

from dataclasses import dataclass, field
from typing import Self

from engine.added.state import AddedState
from engine.contract.figures import NOT_RECORDED
from engine.games.race.hooks import RaceHooks
from engine.games.race.ruleset import EXTRA_THROW, SKIP, SWAP, RaceRules, steps_of
from engine.words import count

ACTIVITIES = (NOT_RECORDED, "Waiting to start", "Stuck at the finish", "Move", "Jump", "Draw a card")
WAITING, STUCK, MOVING, JUMPING, DRAWING = range(1, 6)
IN_START_BOX, AT_FINISH, BY_CARDS = "In the start box", "At the finish", "Cards"
THROW, DRAW = "throw", "draw"
LATE_SQUARES = 6
BY_FINISHING = "reaching the finish"


@dataclass(slots=True, kw_only=True)
class RaceState(AddedState):
    rules: RaceRules
    added: "RaceHooks[RaceState] | None" = None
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


def throw(state: RaceState, die: int) -> None:
    seat, rules, story = state.seat, state.rules, state.story
    name, square = state.names[seat], state.square[seat]
    if not state.started[seat] and die == rules.throw_to_start:
        state.started[seat] = True
        state.spend_turn_on(WAITING)
        if story:
            story.say(f"{name} throws {die} and starts.")
        return
    state.throws_due -= 1
    if not state.started[seat]:
        state.spend_turn_on(WAITING)
        if story:
            story.say(f"{name} throws {die} and stays in the start box.")
    elif square + die > rules.finish and rules.overshoot == "stay":
        state.spend_turn_on(STUCK)
        if story:
            story.say(f"{name} throws {die}, needs exactly {rules.finish - square} and stays on {square}.")
    else:
        state.spend_turn_on(MOVING)
        target = rules.land(square, die)
        if story:
            story.say(
                f"{name} throws {die} and "
                f"{'bounces back' if target < square + die and target < rules.finish else 'moves'} to "
                f"{target}."
            )
        arrive(state, seat, target, set_off=True, thrown=die)


def arrive(state: RaceState, seat: int, square: int, *, set_off: bool, thrown: int = 0) -> None:
    rules = state.rules
    while set_off and square in rules.jumps:
        start, square = square, rules.jumps[square]
        up = square > start
        jump = rules.up_name if up else rules.down_name
        state.credit(ledger_name(jump), seat, square - start)
        state.spend_turn_on(JUMPING)
        if state.story:
            state.story.say(
                f"The {jump} takes {state.names[seat]} {'up' if up else 'down'} to {square}.",
                "up" if up else "down",
                seat,
            )
    state.square[seat] = square
    if seat == state.seat:
        state.draw_due = set_off and square in rules.chance_squares
    if square == rules.finish:
        state.win(seat, BY_FINISHING)
    elif state.added and set_off:
        state.added.queue(state, "lands", seat, thrown)


def swap_partners(state: RaceState) -> list[int]:
    starters = [seat for seat, started in enumerate(state.started) if started and seat != state.seat]
    return [seat for seat in starters if not state.out[seat]]


def effects_left(state: RaceState) -> list[str]:
    """Return the effect of each card that may still be in the pile."""
    left = list(state.pile)
    for effect in state.drawn:
        if effect in left:
            left.remove(effect)
    return left


def take_card(state: RaceState, effect: str) -> None:
    state.draw_due = False
    state.drawn.append(effect)
    if len(state.drawn) >= len(state.pile):
        state.drawn.clear()
    state.tally.cards.append(effect or "?")
    state.spend_turn_on(DRAWING)


def obey(state: RaceState, effect: str, partner: int | None) -> None:
    seat, story = state.seat, state.story
    name, square = state.names[seat], state.square[seat]
    if effect == SKIP:
        state.skips[seat] += 1
        state.credit("Turns missed", seat)
        outcome = f"{name} will miss a turn."
    elif effect == EXTRA_THROW:
        state.throws_due += 1
        state.credit("Extra throws", seat)
        outcome = f"{name} throws again."
    elif effect == SWAP and partner is not None:
        theirs = state.square[partner]
        state.square[seat], state.square[partner] = theirs, square
        state.credit(BY_CARDS, seat, theirs - square)
        state.credit(BY_CARDS, partner, square - theirs)
        outcome = f"{name} goes to {theirs} and {state.names[partner]} to {square}."
    elif (target := state.rules.carry(square, steps_of(effect))) != square:
        state.credit(BY_CARDS, seat, target - square)
        if story:
            story.say(
                f"{name} goes {'on' if target > square else 'back'} "
                f"{count(abs(target - square), 'square')} to {target}."
            )
        arrive(state, seat, target, set_off=state.rules.cards_trigger_squares)
        return
    else:
        outcome = "It does nothing."
    if story:
        story.say(outcome)


def end_turn(state: RaceState) -> None:
    seat = state.seat
    square = state.square[seat]
    if not state.started[seat]:
        state.credit(IN_START_BOX, seat)
    elif state.tally.turns.get(seat) == STUCK:
        state.credit(AT_FINISH, seat)
    if square > state.furthest:
        state.furthest = square
        state.tally.milestone = True
    if state.late_round is None and state.started[seat] and state.rules.finish - square <= LATE_SQUARES:
        state.late_round = state.round + 1
