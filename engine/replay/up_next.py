"""The cell by which the table says how far play has come. The rest of its row holds for that moment."""

from engine.contract.cells import Cells, seats_called
from engine.contract.counting import THE_END, UP_NEXT
from engine.contract.state import NOBODY, UNDECIDED
from engine.replay import pacing
from engine.replay.transcript import Transcript
from engine.words import fold, listing, quote
from schema.problems import Refusal, Refused


def play_up_to(replay: Transcript, cells: Cells) -> str:
    """Play what has no row, up to the player, trigger or end that the row names. Gives the sentence."""
    game, state, text = replay.game, replay.state, cells.text(UP_NEXT) or ""
    assert game.agenda
    seats, trigger = seats_called(text, state.names), game.notation.action_called(text)
    triggers = [name for name, action in game.notation.actions.items() if action.trigger]
    if len(seats) == 1 and not state.out[seats[0]]:
        if not state.over:
            pacing.reach_turn(replay, seats[0], cells.row.round)
        name = cells.clean[UP_NEXT] = state.names[seats[0]]
        has_come = not state.over
    elif trigger in triggers:
        name = cells.clean[UP_NEXT] = trigger
        has_come = pacing.reach_trigger(replay, trigger, NOBODY, cells.row.round)
    elif fold(text) == THE_END:
        if not pacing.play_to_an_end(replay):
            state.finish("", (), UNDECIDED)
        return "Play is over."
    else:
        known = [*(name for name, out in zip(state.names, state.out, strict=True) if not out), *triggers]
        message = f"{quote(text)} can't be next. Write {listing([*known, THE_END], 'or')}."
        raise Refused(Refusal(cell=UP_NEXT, message=message))
    if has_come:
        game.agenda.go_on(state, knows_the_round=bool(cells.row.round))
    else:
        state.told.flag(f"The table had {name} next, but by the rules play doesn't get there.")
    return f"Next is {name}."
