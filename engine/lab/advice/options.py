"""A decision's options, each with its chance of winning."""

from collections.abc import Sequence
from random import Random
from typing import Any

from engine.bots.decision import Option
from engine.bots.flat import quick_picks, shortlist
from engine.bots.lookahead import HORIZON, Lookahead
from engine.bots.playing import house_rules_ignored
from engine.bots.search import MOST_PLAYOUTS
from engine.bots.study import study_of
from engine.bots.weighing import Prospect, prospects_of
from engine.contract.asking import ACTION, CHANCE, Ask
from engine.lab.advice.moments import Situation, next_situation, rows_with_states, situations_in
from engine.lab.advice.option_rows import row_of
from engine.lab.statistics.intervals import sample_of, share_estimate
from engine.language.record.rows import label_of
from engine.replay import Replay
from engine.rulesets import thawed_game
from schema.choices import Advice, WeighedOption
from schema.problems import Refused
from schema.row import Row

EFFORT = 70_000  # for one step, which is about a second. A command spends half, since it has to start first.
MOST_OPTIONS, MOST_FOR_AN_OPTION = 100, 500
FEW_OPTIONS = 8  # for which playouts to the end are to be had sooner than a learned value
LEAST_REACH = 0.1
STEPS_AHEAD = 200  # among which the next choice is looked for
_QUESTIONS = {"to": "Where to", "card": "Which card", "target_card": "Which card", "target": "Whom or what"}


def advise(replay: Replay, playouts: int | None = None) -> Advice:
    """Weigh the options of the decision that follows a log."""
    if playouts is not None and not 1 <= playouts <= MOST_PLAYOUTS:
        raise Refused(f"--playouts takes a number from 1 to {MOST_PLAYOUTS:,}, not {playouts}.")
    if replay.state.over:
        raise Refused("The game is over at this step, so nothing is left to decide. Choose an earlier step.")
    if len(replay.players) < max(1, min(2, replay.game.rules.min_players)):
        raise Refused("The players are not seated yet at this step. Choose a later one.")
    if (situation := next_situation(replay, rng := Random(1))) is None:
        raise Refused("From this step the game ends with nothing more to decide. Choose an earlier step.")
    return weigh(situation, rng, playouts, EFFORT / 2)


def what_else(
    frozen: dict[str, Any], rows: Sequence[Row], step: int, onward: bool
) -> tuple[int, list[Advice]]:
    """Weigh the choices in a step, or if `onward` in the first step from there that has any.

    That step's number is returned too. After the last row of a game in progress comes the decision that is
    next.
    """
    game, reach = thawed_game(frozen), step + STEPS_AHEAD if onward else step
    for before in rows_with_states(game, rows, lambda at: step <= at <= reach):
        if situations := situations_in(before, rng := Random(1)):
            each = EFFORT / sum(len(situation.options) for situation in situations)
            return before.step, [
                weigh(situation, rng, None, max(EFFORT / 5, each * len(situation.options)), learns=True)
                for situation in situations
            ]
    if (
        onward
        and reach >= len((replay := Replay.of_rows(game, rows)).steps)
        and not (replay.state.over or replay.ended)
    ):
        advice = advise(replay)
        if len(advice.options) > 1:
            return len(replay.steps) - 1, [advice.model_copy(update={"is_ahead": True})]
    return step, []


def weigh(
    situation: Situation, rng: Random, playouts: int | None, effort: float, *, learns: bool = False
) -> Advice:
    """Give each option of a decision its chance of winning.

    `learns` is for a process that will be asked again, and so gains by studying the game.
    """
    game, state, options = situation.game, situation.start, situation.options
    study = study_of(game, len(state.names))
    lookahead = Lookahead(study, learned=learns or not study.is_long or len(options) > FEW_OPTIONS)
    if len(options) > MOST_OPTIONS:
        first = quick_picks(lookahead, situation, options, rng)
        if situation.taken and situation.taken not in first:
            first.append(situation.taken)
        options = shortlist(lookahead, situation, options, first, MOST_OPTIONS, rng)
    playouts = playouts or lookahead.affords(
        effort, 1, MOST_FOR_AN_OPTION * len(options) // (3 if lookahead.value else 1)
    )
    prospects = prospects_of(lookahead, situation, options, playouts, rng)
    pairs = [(option, prospect) for option, prospect in zip(options, prospects, strict=True) if prospect]
    pairs.sort(key=lambda pair: (round(pair[1].chance, 9), pair[1].appeal), reverse=True)
    weighed = [
        _weighed(situation, option, prospect, rng, bool(lookahead.value)) for option, prospect in pairs
    ]
    return Advice(
        player=state.names[situation.seat],
        seat=situation.seat,
        round=state.round,
        question=_question(situation.ask),
        options=weighed,
        method=_method(situation, lookahead, weighed, len(options)),
    )


def _question(ask: Ask) -> str:
    if ask.by == CHANCE:
        return "Nothing to choose: chance comes first"
    if ask.about == ACTION:
        return "What to do"
    return label_of(ask.label) or f"{_QUESTIONS.get(ask.cell, 'Which')} ({ask.about})"


def _weighed(
    situation: Situation, option: Option, prospect: Prospect, rng: Random, is_judged: bool
) -> WeighedOption:
    action, cells, words = row_of(situation, option, rng)
    if prospect.seen:
        # Judged chances keep close together, unlike wins and losses.
        least, most = min(prospect.seen), max(prospect.seen)
        reach = max(LEAST_REACH, most - least) if is_judged else 1
        estimate = sample_of(prospect.seen).between(max(0, least - reach), min(1, most + reach))
    else:
        estimate = share_estimate(prospect.chance * prospect.playouts, prospect.playouts)
    places = {place.id for place in situation.game.picture.board().places}
    return WeighedOption(
        label=": ".join(words),
        action=action,
        cells=cells,
        win_chance=prospect.chance,
        low=prospect.chance if estimate.low is None else min(prospect.chance, estimate.low),
        high=prospect.chance if estimate.high is None else max(prospect.chance, estimate.high),
        count=prospect.playouts,
        place=words[-1] if words[-1] in places and (len(words) > 1 or situation.ask.about != ACTION) else "",
        taken=option == situation.taken,
    )


def _method(situation: Situation, lookahead: Lookahead, options: list[WeighedOption], listed: int) -> str:
    most, player = max((o.count for o in options), default=0), situation.start.names[situation.seat]
    if not most:
        how = "Every line was searched to its end: this is the result if all play their best."
    elif lookahead.value:
        how = (
            f"Simulated: from what {player} could know, bots played {HORIZON} more rounds {most:,} times "
            "for each option, and the chance was judged from the tracks. "
            "The intervals leave out that judge's errors."
        )
    else:
        how = (
            f"Simulated: from what {player} could know, bots played on up to {most:,} times for each option."
        )
    remarks = [how, "A draw counts as a shared win."]
    if situation.is_unsure:
        remarks.append(
            "The log doesn't say quite which options there were, so some may be missing or not open."
        )
    if listed < len(situation.options):
        remarks.append(f"These are {listed} of the {len(situation.options):,} options.")
    remarks.append(house_rules_ignored(situation.game.rules))
    return " ".join(filter(None, remarks))
