"""The `end` row: how the table says that the game came out."""

from engine.contract.cells import Cells
from engine.contract.referee import Deed
from engine.contract.state import DRAWN, LOST, NOBODY, UNTOLD, WON
from engine.replay.transcript import Transcript
from engine.words import fold, listing

VERDICT = "the table's verdict"
_ENDINGS = {"draw": DRAWN, "drawn": DRAWN, "tie": DRAWN, "lost": LOST}


def read_end(replay: Transcript, cells: Cells) -> Deed:
    """Read an `end` row, of which there is one for each winner."""
    state, seat, word = replay.state, cells.seat, fold(cells.text("value") or "")
    outcome = _ENDINGS.get(word, "" if seat == NOBODY else WON)

    def apply() -> None:
        replay.game.referee.after_table_change(state, has_stopped=True)
        is_further = replay.ended and state.outcome == outcome and bool(replay.named or outcome != WON)
        named = {*(replay.named if is_further else ()), seat} - {NOBODY}
        replay.ended, replay.named = True, frozenset(named)
        if word == "finished" and not outcome and not state.over:
            state.finish("", (), UNTOLD)
        elif not outcome or (outcome == state.outcome and named <= set(state.winners)):
            state.told.say("The session ends." if state.over else "The session ends unfinished.")
        else:
            if problem := _wrong_with_verdict(
                replay, outcome, NOBODY if outcome == LOST else seat, is_further
            ):
                state.told.flag(problem)
            if is_further and outcome != WON:
                state.told.say(f"{state.names[seat]} shares in that.")
            state.finish(outcome, [] if outcome == LOST else sorted(named), VERDICT if outcome == WON else "")

    return Deed(apply)


def _wrong_with_verdict(replay: Transcript, outcome: str, seat: int, is_further: bool) -> str:
    state, game = replay.state, replay.game
    said = (
        f"The table named {state.names[seat]} as the winner"
        if outcome == WON
        else f"The table had the game {outcome}"
    )
    team = replay.teams[seat] if seat != NOBODY else ""
    if is_further and (game.shares_wins or team or state.won_by in (VERDICT, "")):
        return ""
    if state.outcome == WON and not (team and team in (replay.teams[other] for other in state.winners)):
        return f"{said}, but by the rules {listing(replay.winners)} won."
    if state.outcome == LOST or (state.outcome == DRAWN and outcome == LOST):
        return f"{said}, but by the rules it was {state.outcome}."
    if outcome == WON and state.out[seat] and not game.shares_wins:
        return f"{said}, who is out."
    if outcome == WON and not team and (leaders := game.referee.leaders(state)) and seat not in leaders:
        ahead = listing(state.names[other] for other in leaders)
        return f"{said}, but {ahead} {'is' if len(leaders) == 1 else 'are'} ahead."
    return ""
