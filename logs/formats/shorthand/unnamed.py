"""Whose a row is, where it names nobody and its maker could not see whose turn it was."""

from collections.abc import Sequence

from engine.contract.offers import Prompt
from engine.replay import Replay, pacing
from engine.replay.prompts import outlook
from engine.words import listing
from logs.formats.shorthand.table import Table, tried
from schema.problems import Refused
from schema.row import Row

SAY_WHOSE = "Say whose it was."


def with_its_player(table: Table, row: Row) -> Row:
    """Give a row the player and the round that the rules leave for it, or refuse it."""
    replay = table.replay
    offered = _as_offered(table.prompts, row) or _as_offered(_after_the_triggers(table), row)
    lawful = [each for each in offered if _is_lawful(replay, each)]
    if len(lawful) == 1:
        return lawful[0]
    if not offered:
        raise Refused(f"It names no player, and the rules ask nobody for it here. {SAY_WHOSE}")
    if not lawful:
        # A broken rule may be the sign of a turn that nobody entered.
        number = row.round if replay.state.round else offered[0].round
        others = (row.model_copy(update={"player": name, "round": number}) for name in replay.players)
        offered += [each for each in others if _is_lawful(replay, each)]
    if len(names := dict.fromkeys(each.player or "" for each in lawful or offered)) > 1:
        whose = listing([f"{name}'s" for name in names], "or")
        raise Refused(f"It names no player, and may be {whose}. {SAY_WHOSE}")
    return offered[0]


def _as_offered(prompts: Sequence[Prompt], row: Row) -> list[Row]:
    """Return the row as each player would enter it who is offered its action."""
    rounds: dict[str | None, int | None] = {}
    for offer in (offer for prompt in prompts for offer in prompt.offers):
        if offer.row.action == row.action:
            rounds.setdefault(offer.row.player, offer.row.round)
    return [
        row.model_copy(update={"player": player, "round": row.round or number})
        for player, number in rounds.items()
    ]


def _after_the_triggers(table: Table) -> list[Prompt]:
    """Return the prompts after the triggers, since a deal or the like may be left out, all unseen."""
    later = table.replay.fork()
    later.stop_looking_ahead()
    pacing.enter_round(later, table.written_round or 0)
    pacing.run_on(later, lambda: False, until=lambda: pacing.is_before_a_turn(later))
    return outlook(later).prompts


def _is_lawful(replay: Replay, row: Row) -> bool:
    trial = tried(replay, row)
    findings = (finding for at, finding in trial.after.flagged.items() if at not in replay.flagged)
    return not trial.step.refusals and all(finding.gap for finding in findings)
