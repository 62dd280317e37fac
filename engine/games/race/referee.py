"""Reads the rows of a race, checks them, and offers the next one."""

from engine.cells import Cells
from engine.game import Deed
from engine.games.race import course as rules
from engine.games.race.course import MOVING, THROW, Course
from engine.games.race.ruleset import SWAP
from engine.offers import Offer, Question, choices, die, turn_row
from engine.story import Shown
from engine.words import fold


def read_throw(course: Course, cells: Cells) -> Deed:
    roll = cells.die("roll")

    def apply() -> None:
        story, name = course.told, course.names[course.seat]
        flag_undrawn_card(course)
        if course.throws_due <= 0:
            if course.unclear:
                course.started[course.seat] = True
            else:
                story.flag(f"{name} has no throw left in this turn.")
            course.throws_due = 1
        course.last_step, course.unclear = story.step, False
        if roll is not None:
            story.shown.append(Shown(course.seat, (roll,)))
            rules.throw(course, roll)
            if course.added:
                course.added.after_action(course, THROW)
            return
        story.say(f"{name} throws, unseen.")
        course.throws_due -= 1
        course.spend_turn_on(MOVING)
        _lose_track(course, cells, "throw")
        if course.added:
            course.added.after_the_unseen(course, was_card=False)

    return Deed(apply, needs_new_turn=course.throws_due <= 0)


def read_draw(course: Course, cells: Cells) -> Deed:
    deck, ruled = course.rules.cards, course.added.rules.cards if course.added else {}
    card = cells.word("card", "card", {fold(word): word for word in [*deck.values(), *deck]})
    effect = deck.get(card or "", card or "")
    named = cells.player("target") if effect == SWAP and effect not in ruled else None
    if named is not None and named == cells.seat:
        cells.refuse("target", f"{course.names[named]} can't swap with themselves. Name the other player.")

    def apply() -> None:
        story, seat = course.told, course.seat
        name = course.names[seat]
        if not (course.draw_due or course.unclear or seat in course.lost_track):
            story.flag(
                f"{name} draws a card on {course.square[seat]}, without having landed on a chance square."
            )
        elif effect and effect not in rules.effects_left(course):
            story.flag(f"Every '{effect}' card has been drawn since the pile was last shuffled.")
        course.last_step, course.unclear = story.step, False
        what = "a card, unseen" if not card else card if card == effect else f"{card}: {effect}"
        opening = f"{name} draws {what}"
        story.marks.append(("card", seat))
        story.shown.append(Shown(seat, card=effect or "?"))
        if course.added and effect in ruled:
            cells.clean |= course.added.follow_card(course, effect, cells.row.cells, opening)
            return
        story.say(f"{opening}.")
        rules.take_card(course, effect)
        if not effect:
            _lose_track(course, cells, "card")
            if course.added:
                course.added.after_the_unseen(course, was_card=True)
            return
        partner = _swapped_with(course, cells) if effect == SWAP and named is None else named
        if effect == SWAP and partner is None and (others := rules.swap_partners(course)):
            course.lost_track.update([seat, *others])
            story.flag_gap(f"Nobody recorded whom {name} swapped with, so no token moves here.")
        elif partner is not None and not course.started[partner]:
            story.flag(f"{name} swaps with {course.names[partner]}, who has not started.")
            course.started[partner] = True
        rules.obey(course, effect, partner)
        if course.added:
            course.added.after_action(course, effect)

    return Deed(apply)


def _swapped_with(course: Course, cells: Cells) -> int | None:
    """The partner of a swap that names none, if only one fits the row."""
    square = cells.row.tracks.get("square")
    fitting = [seat for seat in rules.swap_partners(course) if square in (None, course.square[seat])]
    return fitting[0] if len(fitting) == 1 else None


def _lose_track(course: Course, cells: Cells, what: str) -> None:
    course.lost_track.add(course.seat)
    course.unclear = True
    if "square" not in cells.row.tracks:
        name, square = course.names[course.seat], course.square[course.seat]
        course.told.flag_gap(
            f"Nobody recorded the {what} or where it led, so {name} stays on {square} until their "
            "square is observed."
        )


def set_square(course: Course, seat: int, square: int) -> None:
    was_lost = seat in course.lost_track
    course.lost_track.discard(seat)
    if square == course.square[seat]:
        return
    course.square[seat] = square
    course.started[seat] = course.started[seat] or square > 0
    if seat == course.seat:
        just_moved = course.last_step == course.told.step
        course.draw_due = just_moved and square in course.rules.chance_squares
        course.unclear |= square in course.rules.chance_squares
        course.throws_due = 0 if was_lost else course.throws_due
    if square == course.rules.finish:
        course.win(seat, rules.BY_FINISHING)
    elif course.winner == seat and course.won_by == rules.BY_FINISHING:
        course.reopen()


def flag_undrawn_card(course: Course) -> None:
    if course.draw_due and course.story and course.seat not in course.lost_track:
        square = course.square[course.seat]
        course.story.flag(
            f"{course.names[course.seat]} landed on chance square {square}, but no card is recorded.",
            step=course.last_step,
        )
    course.draw_due = False


def flag_unfinished_turn(course: Course) -> None:
    flag_undrawn_card(course)
    is_cut_short = course.over or course.turn_ended or course.out[course.seat]
    if course.story and course.throws_due > 0 and course.tally.turns.get(course.seat) and not is_cut_short:
        course.story.flag(
            f"{course.names[course.seat]} had another throw, but none is recorded.", step=course.last_step
        )


def offers(course: Course) -> list[Offer]:
    square = Question("square", "Square after it", "number", start=course.square[course.seat])
    if course.draw_due:
        left, deck = rules.effects_left(course), course.rules.cards
        partners = [course.names[seat] for seat in rules.swap_partners(course)]
        texts, asking = course.added.card_offers(course, left) if course.added else ({}, [])
        partners *= SWAP not in texts
        apart = [*[SWAP] * bool(partners), *(offer.row.cells["card"] for offer in asking)]
        effects = {effect: texts.get(effect, effect) for effect in left if effect not in apart}
        named = {
            name: effects[name] if name in texts else f"{name}: {effects[deck[name]]}"
            for name in sorted(deck)
            if deck[name] in effects
        }
        found = [
            Offer(
                "draw",
                "Draw",
                turn_row(course, "draw"),
                (Question("card", "The card says", "choice", choices(effects)),),
                main=True,
                instead="unseen-draw",
            ),
            Offer(
                "draw-named",
                "Find the card by name",
                turn_row(course, "draw"),
                (Question("card", "The card", "choice", choices(named), unseen=False),),
            ),
            Offer("unseen-draw", "Draw, card unseen", turn_row(course, "draw"), (square,), hidden=True),
        ]
        if SWAP in left and partners:
            partner = Question("target", "Swap with", "choice", choices(partners), unseen=False)
            found.insert(1, Offer("swap", "Swap", turn_row(course, "draw", card=SWAP), (partner,)))
        return [*(offer for offer in found if effects or offer.row.cells or offer.hidden), *asking]
    if course.throws_due > 0:
        return [
            Offer(
                "throw",
                "Throw",
                turn_row(course, "throw"),
                (die("roll", "Throw"),),
                main=True,
                instead="unseen-throw",
            ),
            Offer("unseen-throw", "Throw, die unseen", turn_row(course, "throw"), (square,), hidden=True),
        ]
    return []
