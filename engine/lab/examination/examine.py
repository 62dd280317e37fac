"""The examination of one version, within a given time."""

import math
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from engine.bots.lookahead import Lookahead
from engine.bots.playing import check_line_up, check_players, house_rules_ignored
from engine.bots.practised import PRACTISED
from engine.bots.practised.lessons import lessons
from engine.bots.search import SEARCH, budget_in, default_budget
from engine.bots.seating import BOTS_VERSION
from engine.bots.study import GLANCES, LONGEST, study_of
from engine.contract.playout import RANDOM
from engine.lab.examination.questions import (
    Contest,
    LateSwings,
    Question,
    Seating,
    StakesByPhase,
    Worths,
    Yardstick,
)
from engine.lab.examination.schedule import Clock, answer_all
from engine.lab.examination.tables import Table
from engine.lab.experiments.practising import practise
from engine.lab.experiments.versions import seeds_for
from engine.lab.statistics.intervals import FEWEST_GAMES
from engine.lab.workers import Workers
from engine.lab.worth.judging import uses_in, worths_in
from engine.lab.worth.lines import lines_in
from engine.lab.worth.measuring import batch_size, plan_for
from engine.rulesets import game_for
from schema.choices import Examination
from schema.problems import Refused
from schema.ruleset import Ruleset

SECONDS, MOST_SECONDS = 60, 3600
MOST_STRATEGIES = 8
SHARE_SPENT = 0.6  # of a budget, since a search stops once the best option is plain
GAMES_IN_A_MATCH, FEWEST_PLAYOUTS, LOWEST_RUNG = 32, 16, 4
MARGIN = 0.01  # to which each worth is wanted, in an examination of a minute
ONE_SIDED = 0.99  # of all games


class Allowance(NamedTuple):
    share: float  # of the examination's time
    enough: int  # games, in an examination of a minute


WORTH_SHARE = 0.42
# A search is slow, so most of its time goes to the one match that says most: that with the quick bots.
SKILL, FURTHER_SKILL = Allowance(0.19, 240), Allowance(0.05, 240)
LATE, STAKES = Allowance(0.15, 1500), Allowance(0.11, 300)
STRATEGIES, SEATS = Allowance(0.04, 400), Allowance(0.04, 2000)


def examine(
    workers: Workers,
    rules: Ruleset,
    players: int,
    clock: Clock,
    seconds: float = SECONDS,
    seed: int = 1,
    line_up: Sequence[str] = (),
) -> Examination:
    """Examine a version for about so many seconds, which begin once any practice is over.

    With a `line_up`, those bots stand in for the game's own.
    """
    if not 1 <= seconds <= MOST_SECONDS:
        raise Refused(f"An examination takes 1 to {MOST_SECONDS:,} seconds, not {seconds:g}.")
    seeds_for(seed, 1)
    check_players(game := game_for(rules), players)
    line_up = check_line_up(game, line_up)
    practise(workers, [rules], players)
    began, study = clock(), study_of(game, players)
    lookahead = Lookahead(study)
    bots = [*dict.fromkeys(line_up or study.quick)][:MOST_STRATEGIES]
    quick = [bot for bot in bots if budget_in(bot) is None]
    for_a_game = seconds * max(1, workers.count) * SKILL.share / GAMES_IN_A_MATCH
    budget = _affordable_budget(lookahead, for_a_game, clock)
    lower = f"{SEARCH}:{(rung := max(LOWEST_RUNG, budget // 8))}"
    learned = lessons(game, players) if PRACTISED in study.quick else []

    def share(of: Allowance, among: int = 1) -> tuple[float, int]:
        return of.share / max(1, among), int(of.enough * max(1, seconds / SECONDS))

    care = min(2, max(0.5, math.sqrt(seconds / SECONDS)))
    usual = Table(players, seed, quick if line_up else (), care=care)
    margin = MARGIN / math.sqrt(max(1, seconds / SECONDS))
    worths = Worths(plan_for(study, usual.line_up), batch_size(study), seed, WORTH_SHARE, margin)
    late, stakes = LateSwings(usual, *share(LATE)), StakesByPhase(usual, *share(STAKES))
    rivals = [*dict.fromkeys([RANDOM, *quick])]
    fair = {
        bot: Yardstick(Table(players, seed, [bot]), *share(SEATS, len(rivals)))
        for bot in [*rivals, *bots, lower]
    }
    foremost = rivals[1:] or rivals
    skill = [
        Contest(
            f"{SEARCH}:{budget}",
            fair[rival],
            *(share(SKILL, len(foremost)) if rival in foremost else share(FURTHER_SKILL, 2)),
        )
        for rival in rivals
    ]
    ladder = Contest(f"{SEARCH}:{4 * rung}", fair[lower], *share(FURTHER_SKILL, 2))
    contestants = [*bots, RANDOM] if len(bots) < 2 or not line_up else bots
    pairs = [*permutations(dict.fromkeys(contestants), 2)]
    strategies = [Contest(bot, fair[other], *share(STRATEGIES, len(pairs))) for bot, other in pairs]
    counts = range(max(2, rules.min_players), rules.max_players + 1)
    seats = [
        Seating(
            usual._replace(players=count, practised_for=players),
            *share(SEATS, len(counts)),
            may_fail=count != players,
        )
        for count in counts
    ]
    questions: list[Question] = [worths, *seats, *strategies, late, stakes, *skill, ladder, *fair.values()]
    left = max(seconds / 2, seconds - (clock() - began))
    answer_all(workers, rules.model_dump(mode="json"), questions, left, clock)
    worth, sums = worths_in(worths.sums, game), worths.sums
    return Examination(
        bots_version=BOTS_VERSION,
        rules=rules.model_dump(mode="json"),
        allowed=seconds,
        players=players,
        seed=seed,
        seconds=round(clock() - began, 1),
        line_up=[*line_up],
        worth=worth,
        worth_games=sums.games,
        worth_bots=[*worths.plan.line_up],
        is_one_sided=max(sums.results.values(), default=0) > ONE_SIDED * sums.games,
        lines=lines_in(worth, rules),
        practised=learned,
        skill=[*(contest.match().model_copy(update={"bot": SEARCH}) for contest in skill), ladder.match()],
        playouts=budget,
        is_hurried=budget < default_budget(lookahead),
        late=late.late_game(),
        stakes=stakes.stakes(),
        depth=stakes.depth() if study.quick else None,
        options=uses_in(sums, game, worth),
        strategies=[contest.match() for contest in strategies],
        seats=[seating.seats(sum(counts)) for seating in seats],
        has_choices=sums.has_choices or sums.games < FEWEST_GAMES,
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
