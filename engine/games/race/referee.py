"""Reads the rows of a race, checks them, and offers the next one."""

from engine.contract.cells import Cells
from engine.contract.core import Track
from engine.contract.offers import Offer, Question, choices, die, turn_row
from engine.contract.referee import Deed, Referee
from engine.contract.story import Flag, Shown
from engine.games.race import rules
from engine.games.race.rules import MOVING, THROW, RaceState
from engine.games.race.ruleset import SWAP
from engine.words import fold
from schema.row import Number


class RaceReferee(Referee[RaceState]):
    def read(self, state: RaceState, action: str, cells: Cells) -> Deed:
        return read_throw(state, cells) if action == THROW else read_draw(state, cells)

    def offers(self, state: RaceState) -> list[Offer]:
        return offers(state)

    def unsure(self, state: RaceState) -> tuple[tuple[int, int], ...]:
        return tuple((seat, 0) for seat in sorted(state.lost_track))

    def dispute(
        self, state: RaceState, seat: int, track: Track, computed: Number, seen: Number
    ) -> Flag | None:
        return None if seat in state.lost_track else super().dispute(state, seat, track, computed, seen)

    def set_track(self, state: RaceState, seat: int, key: str, value: Number) -> None:
        set_square(state, seat, int(value))


def read_throw(state: RaceState, cells: Cells) -> Deed:
    roll = cells.die("roll")

    def apply() -> None:
        story, name = state.told, state.names[state.seat]
        flag_undrawn_card(state)
        if state.throws_due <= 0:
            if state.unclear:
                state.started[state.seat] = True
            else:
                story.flag(f"{name} has no throw left in this turn.")
            state.throws_due = 1
        state.last_step, state.unclear = story.step, False
        if roll is not None:
            story.shown.append(Shown(state.seat, (roll,)))
            rules.throw(state, roll)
            if state.added:
                state.added.after_action(state, THROW)
            return
        story.say(f"{name} throws, unseen.")
        state.throws_due -= 1
        state.spend_turn_on(MOVING)
        _lose_track(state, cells, "throw")
        if state.added:
            state.added.after_the_unseen(state, was_card=False)

    return Deed(apply, needs_new_turn=state.throws_due <= 0)


def read_draw(state: RaceState, cells: Cells) -> Deed:
    deck, ruled = state.rules.cards, state.added.rules.cards if state.added else {}
    card = cells.word("card", "card", {fold(word): word for word in [*deck.values(), *deck]})
    effect = deck.get(card or "", card or "")
    named = cells.player("target") if effect == SWAP and effect not in ruled else None
    if named is not None and named == cells.seat:
        cells.refuse("target", f"{state.names[named]} can't swap with themselves. Name the other player.")

    def apply() -> None:
        story, seat = state.told, state.seat
        name = state.names[seat]
        if not (state.draw_due or state.unclear or seat in state.lost_track):
            story.flag(
                f"{name} draws a card on {state.square[seat]}, without having landed on a chance square."
            )
        elif effect and effect not in rules.effects_left(state):
            story.flag(f"Every '{effect}' card has been drawn since the pile was last shuffled.")
        state.last_step, state.unclear = story.step, False
        what = "a card, unseen" if not card else card if card == effect else f"{card}: {effect}"
        opening = f"{name} draws {what}"
        story.marks.append(("card", seat))
        story.shown.append(Shown(seat, card=effect or "?"))
        if state.added and effect in ruled:
            cells.clean |= state.added.follow_card(state, effect, cells.row.cells, opening)
            return
        story.say(f"{opening}.")
        rules.take_card(state, effect)
        if not effect:
            _lose_track(state, cells, "card")
            if state.added:
                state.added.after_the_unseen(state, was_card=True)
            return
        partner = _swapped_with(state, cells) if effect == SWAP and named is None else named
        if effect == SWAP and partner is None and (others := rules.swap_partners(state)):
            state.lost_track.update([seat, *others])
            story.flag_gap(f"Nobody recorded whom {name} swapped with, so no token moves here.")
        elif partner is not None and not state.started[partner]:
            story.flag(f"{name} swaps with {state.names[partner]}, who has not started.")
            state.started[partner] = True
        rules.obey(state, effect, partner)
        if state.added:
            state.added.after_action(state, effect)

    return Deed(apply)


def _swapped_with(state: RaceState, cells: Cells) -> int | None:
    """Return the partner of a swap that names none, if only one fits the row."""
    square = cells.row.tracks.get("square")
    fitting = [seat for seat in rules.swap_partners(state) if square in (None, state.square[seat])]
    return fitting[0] if len(fitting) == 1 else None


def _lose_track(state: RaceState, cells: Cells, what: str) -> None:
    state.lost_track.add(state.seat)
    state.unclear = True
    if "square" not in cells.row.tracks:
        name, square = state.names[state.seat], state.square[state.seat]
        state.told.flag_gap(
            f"Nobody recorded the {what} or where it led, so {name} stays on {square} until their "
            "square is observed."
        )


def set_square(state: RaceState, seat: int, square: int) -> None:
    was_lost = seat in state.lost_track
    state.lost_track.discard(seat)
    if square == state.square[seat]:
        return
    state.square[seat] = square
    state.started[seat] = state.started[seat] or square > 0
    if seat == state.seat:
        just_moved = state.last_step == state.told.step
        state.draw_due = just_moved and square in state.rules.chance_squares
        state.unclear |= square in state.rules.chance_squares
        state.throws_due = 0 if was_lost else state.throws_due
    if square == state.rules.finish:
        state.win(seat, rules.BY_FINISHING)
    elif state.winner == seat and state.won_by == rules.BY_FINISHING:
        state.reopen()


def flag_undrawn_card(state: RaceState) -> None:
    if state.draw_due and state.story and state.seat not in state.lost_track:
        square = state.square[state.seat]
        state.story.flag(
            f"{state.names[state.seat]} landed on chance square {square}, but no card is recorded.",
            step=state.last_step,
        )
    state.draw_due = False


def flag_unfinished_turn(state: RaceState) -> None:
    flag_undrawn_card(state)
    is_cut_short = state.over or state.turn_ended or state.out[state.seat]
    if state.story and state.throws_due > 0 and state.tally.turns.get(state.seat) and not is_cut_short:
        state.story.flag(
            f"{state.names[state.seat]} had another throw, but none is recorded.", step=state.last_step
        )


def offers(state: RaceState) -> list[Offer]:
    square = Question("square", "Square after it", "number", start=state.square[state.seat])
    if state.draw_due:
        left, deck = rules.effects_left(state), state.rules.cards
        partners = [state.names[seat] for seat in rules.swap_partners(state)]
        texts, asking = state.added.card_offers(state, left) if state.added else ({}, [])
        if SWAP in texts:  # an added card has taken its place
            partners = []
        apart = [offer.row.cells["card"] for offer in asking]
        if partners:
            apart.append(SWAP)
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
                turn_row(state, "draw"),
                (Question("card", "The card says", "choice", choices(effects)),),
                main=True,
                instead="unseen-draw",
            ),
            Offer(
                "draw-named",
                "Find the card by name",
                turn_row(state, "draw"),
                (Question("card", "The card", "choice", choices(named), unseen=False),),
            ),
            Offer("unseen-draw", "Draw, card unseen", turn_row(state, "draw"), (square,), hidden=True),
        ]
        if SWAP in left and partners:
            partner = Question("target", "Swap with", "choice", choices(partners), unseen=False)
            found.insert(1, Offer("swap", "Swap", turn_row(state, "draw", card=SWAP), (partner,)))
        return [*(offer for offer in found if effects or offer.row.cells or offer.hidden), *asking]
    if state.throws_due > 0:
        return [
            Offer(
                "throw",
                "Throw",
                turn_row(state, "throw"),
                (die("roll", "Throw"),),
                main=True,
                instead="unseen-throw",
            ),
            Offer("unseen-throw", "Throw, die unseen", turn_row(state, "throw"), (square,), hidden=True),
        ]
    return []
