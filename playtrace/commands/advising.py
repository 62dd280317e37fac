"""advise: the options of a log's next decision."""

from argparse import Namespace
from typing import Any

from engine.lab.advice.options import advise
from engine.lab.experiments.what_if import rows_until
from engine.replay import Replay
from engine.rulesets import game_for, thaw
from playtrace.commands.reading import only_session
from playtrace.terminal import say, say_json, say_table, share_with_interval
from schema.problems import Refused

_FOR_THE_REPLAY: Any = {"seat": True, "is_ahead": True, "options": {"__all__": {"place", "taken"}}}


def run_advise(options: Namespace) -> None:
    session, replay = only_session(options)
    last = len(replay.steps) - 1
    step = last if options.step is None else options.step
    if not 0 <= step <= last:
        raise Refused(f"{options.log} has steps 0 to {last}, not {step}. The replay shows their numbers.")
    advice = advise(Replay.of_rows(game_for(thaw(session.rules)), rows_until(replay, step)), options.playouts)
    if options.json:
        say_json({"simulated": True, "step": step, **advice.model_dump(exclude=_FOR_THE_REPLAY)})
        return
    say(f"After step {step}, round {advice.round}, {advice.player}. {advice.question}:")
    say_table([(f"  {o.label}", share_with_interval(o.win_chance, o.low, o.high)) for o in advice.options])
    say(advice.method)
