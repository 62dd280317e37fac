"""Bots play on from a moment in a session."""

from contextlib import suppress
from typing import Any

from engine.bots.playing import Outcome, play_on
from engine.bots.seating import BOTS_VERSION, bots_of
from engine.contract.actions import SWITCH
from engine.contract.asking import BrokenRule
from engine.contract.state import State
from engine.lab.experiments.practising import practise
from engine.lab.experiments.versions import in_tasks, score
from engine.lab.statistics.comparison import METHOD, Scoreboard
from engine.lab.workers import Workers
from engine.replay import Replay
from engine.replay.step import Logged
from engine.rulesets import game_for, thawed_game, to_toml
from engine.rulesets.mid_game import check_its_cards
from schema.lab import LabRun
from schema.problems import Refused
from schema.row import Row
from schema.ruleset import Ruleset


def rows_until(replay: Replay, step: int) -> list[Row]:
    """Return the rows up to a step. How the session ended is left out, since the bots go on."""
    return [s.logged.row for s in replay.steps[: step + 1] if s.logged and s.action and not s.action.closes]


def rules_in_force(played_under: Ruleset, rows: list[Row]) -> Ruleset:
    """Return the rules after these rows, which may have changed them."""
    rules: Ruleset = Replay.of_rows(game_for(played_under), rows).game.rules
    return rules


def branch(played_under: Ruleset, rows: list[Row], rules: Ruleset) -> Replay:
    """Return the game so far, ready to go on under `rules`."""
    replay = Replay.of_rows(game_for(played_under), rows)
    (so_far := replay.fork()).stop_looking_ahead()  # an end that is only foreseen may not come under `rules`
    if len(replay.players) < min(2, played_under.min_players):
        raise Refused("The players are not seated yet at this step. Choose a later one.")
    if not so_far.state.over and rules.version_key() != replay.game.rules.version_key():
        check_its_cards(replay.game.rules, rules)
        text = to_toml(rules).rstrip()  # as it comes back from a sheet
        replay.add(Logged(Row(action=SWITCH, cells={"value": text})))
        if replay.refusals:
            raise Refused(*(refusal.message for refusal in replay.refusals))
    if replay.state.over:
        raise Refused("The game is over at this step. Choose an earlier one.")
    bots_of(replay.game)
    return replay


def what_if(workers: Workers, branches: list[Replay], seeds: range) -> LabRun:
    starts = [start_of(replay) for replay in branches]
    players = len(branches[0].players)
    practise(workers, [replay.game.rules for replay in branches], players, ())
    boards = [Scoreboard(replay.game, players) for replay in branches]
    workers.expected = len(seeds) * len(branches)
    for batch in workers.map(play_on_from, ((starts, task) for task in in_tasks(seeds, len(starts)))):
        score(workers, boards, batch)
    return LabRun(
        kind="what-if",
        bots_version=BOTS_VERSION,
        method=METHOD,
        players=players,
        first_seed=seeds[0],
        versions=[frozen for frozen, _, _ in starts],
        results=[board.result() for board in boards],
    )


def continuation(replay: Replay, seed: int, *, is_instant: bool = False) -> list[Row]:
    """Return the rows of one game of a what-if, as far as its rules work."""
    rows = [row.model_copy(update={"line": None}) for row in replay.rows]
    rows.append(
        Row(action="note", note="Bots play on from here. Whatever the log left unknown is sampled to fit it.")
    )
    with suppress(BrokenRule):
        play_on(replay.game, replay.to_play_on().state, seed, replay.late_mark, rows, is_instant=is_instant)
    return rows


Start = tuple[dict[str, Any], State, int | None]


def start_of(replay: Replay) -> Start:
    return replay.game.rules.model_dump(mode="json"), replay.to_play_on().state, replay.late_mark


def play_on_from(starts: list[Start], seeds: range) -> list[list[Outcome]]:
    batch = []
    for frozen, state, late_mark in starts:
        game, outcomes = thawed_game(frozen), []
        for seed in seeds:
            try:
                outcomes.append(play_on(game, state, seed, late_mark))
            except BrokenRule as broken:
                broken.rules, broken.game = frozen, (len(state.names), seed, ())
                raise
        batch.append(outcomes)
    return batch
