"""The examination of one version, within a given time."""

import math
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from engine.bots.lookahead import Lookahead
from engine.bots.playing import check_line_up, check_players, house_rules_ignored
from engine.bots.search import SEARCH, budget_in, default_budget
from engine.bots.seating import BOTS_VERSION
from engine.bots.study import GLANCES, LONGEST, study_of
from engine.contract.playout import RANDOM
from engine.lab.examination.questions import Contest, Moves, Question, Seating, StakesByPhase, Yardstick
from engine.lab.examination.schedule import Clock, answer_all
from engine.lab.examination.tables import Table
from engine.lab.experiments.versions import seeds_for
from engine.lab.workers import Workers
from engine.rulesets import game_for
from schema.choices import Examination
from schema.problems import Refused
from schema.ruleset import Ruleset

SECONDS, MOST_SECONDS = 60, 3600
MOST_STRATEGIES = 8
SHARE_SPENT = 0.6  # of a budget, since a search stops once the best option is plain
GAMES_IN_A_MATCH, FEWEST_PLAYOUTS, LOWEST_RUNG = 24, 16, 4


class Allowance(NamedTuple):
    share: float  # of the examination's time
    enough: int  # games or trials, in an examination of a minute


SKILL, STAKES, MOVES = Allowance(0.38, 240), Allowance(0.29, 300), Allowance(0.21, 30)
STRATEGIES, SEATS = Allowance(0.05, 400), Allowance(0.07, 2000)


def examine(
    workers: Workers,
    rules: Ruleset,
    players: int,
    clock: Clock,
    seconds: float = SECONDS,
    seed: int = 1,
    line_up: Sequence[str] = (),
) -> Examination:
    """Examine a version for about so many seconds.

    With a `line_up`, those bots stand in for the game's own.
    """
    if not 1 <= seconds <= MOST_SECONDS:
        raise Refused(f"An examination takes 1 to {MOST_SECONDS:,} seconds, not {seconds:g}.")
    seeds_for(seed, 1)
    check_players(game := game_for(rules), players)
    line_up, began = check_line_up(game, line_up), clock()
    study = study_of(game, players)
    lookahead = Lookahead(study)
    bots = [*dict.fromkeys(line_up or study.quick)][:MOST_STRATEGIES]
    quick = [bot for bot in bots if budget_in(bot) is None]
    rivals = [*dict.fromkeys([RANDOM, *quick])]
    for_a_match = seconds * max(1, workers.count) * SKILL.share / (len(rivals) + 1)
    budget = _affordable_budget(lookahead, for_a_match / GAMES_IN_A_MATCH, clock)
    lower = f"{SEARCH}:{(rung := max(LOWEST_RUNG, budget // 8))}"

    def share(of: Allowance, among: int = 1) -> tuple[float, int]:
        return of.share / max(1, among), int(of.enough * max(1, seconds / SECONDS))

    care = min(2, max(0.5, math.sqrt(seconds / SECONDS)))
    usual, matches = Table(players, seed, quick if line_up else (), care=care), len(rivals) + 1
    fair = {
        bot: Yardstick(
            Table(players, seed, [bot]), *share(SKILL if budget_in(bot) is not None else SEATS, 2 * matches)
        )
        for bot in [*rivals, *bots, lower]
    }
    moves, stakes = Moves(game, usual, *share(MOVES)), StakesByPhase(usual, *share(STAKES))
    skill = [Contest(f"{SEARCH}:{budget}", fair[rival], *share(SKILL, matches), moves) for rival in rivals]
    skill.append(Contest(f"{SEARCH}:{4 * rung}", fair[lower], *share(SKILL, matches)))
    contestants = [*bots, RANDOM] if len(bots) < 2 or not line_up else bots
    pairs = [*permutations(dict.fromkeys(contestants), 2)]
    strategies = [Contest(bot, fair[other], *share(STRATEGIES, len(pairs))) for bot, other in pairs]
    counts = range(max(2, rules.min_players), rules.max_players + 1)
    seats = [
        Seating(usual._replace(players=count), *share(SEATS, len(counts)), may_fail=count != players)
        for count in counts
    ]
    questions: list[Question] = [*seats, *strategies, stakes, moves, *skill, *fair.values()]
    left = max(seconds / 2, seconds - (clock() - began))
    answer_all(workers, rules.model_dump(mode="json"), questions, left, clock)
    return Examination(
        bots_version=BOTS_VERSION,
        rules=rules.model_dump(mode="json"),
        allowed=seconds,
        players=players,
        seed=seed,
        seconds=round(clock() - began, 1),
        line_up=[*line_up],
        skill=[*(c.match().model_copy(update={"bot": SEARCH}) for c in skill[:-1]), skill[-1].match()],
        playouts=budget,
        is_hurried=budget < default_budget(lookahead),
        stakes=stakes.stakes(),
        depth=stakes.depth() if study.quick else None,
        options=moves.uses(),
        strategies=[contest.match() for contest in strategies],
        seats=[seating.seats(sum(counts)) for seating in seats],
        has_choices=any(c.choices for c in skill) or any(stakes.found.values()) or not stakes.answered,
        quick_bot=lookahead.own_style or "",
        is_cut_off=lookahead.value is not None,
        caveat=house_rules_ignored(rules),
    )


def _affordable_budget(lookahead: Lookahead, seconds_for_a_game: float, clock: Clock) -> int:
    """Return the playouts that `search` has time for.

    A weaker search in many games tells more than the usual one in three.
    """
    study, budget, began = lookahead.study, default_budget(lookahead), clock()
    for seed in range(GLANCES):
        study.table(seed, study.usual).play_out(LONGEST)
    playout = (clock() - began) / GLANCES * lookahead.effort / study.effort
    while budget > FEWEST_PLAYOUTS and budget * playout * study.choices * SHARE_SPENT > seconds_for_a_game:
        budget = max(FEWEST_PLAYOUTS, budget // 2)
    return budget
