"""Puts the questions to the versions of a game, or to one session."""

from collections.abc import Mapping

from engine.measures.course import recorded_course
from engine.measures.metrics import Measures
from engine.measures.overview import Evening, overview_of
from engine.replay import Replay
from engine.rulesets import game_for
from logs.sessions.overviews import Overviews
from logs.sessions.queries import BOT_SESSIONS, BY_BOTS, RECORDED, WITH_BOTS
from pages.figures.plots import Lines, Plot
from pages.figures.questions.answers import Answer, Panel
from pages.figures.questions.course import how_it_goes, when_it_is_settled
from pages.figures.questions.uses import what_gets_used
from pages.figures.questions.waits import who_waits
from pages.figures.questions.wins import who_wins
from schema.ruleset import Ruleset
from schema.session import Session


def panels_of(overviews: Overviews, versions: Mapping[str, Ruleset], names: Mapping[str, str]) -> list[Panel]:
    """Return a panel for each version that has games, and one for each kind of its sessions that had bots."""
    panels = []
    for key, rules in versions.items():
        recorded, bots = overviews.get((key, RECORDED)), overviews.get((key, BY_BOTS))
        apart = [source for source in (WITH_BOTS, BOT_SESSIONS) if (key, source) in overviews]
        if recorded or (bots and not apart):
            panels.append(Panel(names[key], game_for(rules), recorded, bots))
        for source in apart:
            panels.append(Panel(f"{names[key]}, {source}", game_for(rules), overviews[key, source], bots))
    return [panels[0]._replace(name="")] if len(panels) == 1 else panels


def answers_about(panels: list[Panel], track: str, role: str | None) -> dict[str, Answer]:
    """Return the answers by their keys. A question on which the games have nothing to say is left out."""
    answers = {
        "course": how_it_goes(panels, track),
        "settled": when_it_is_settled(panels),
        "wins": who_wins(panels, role),
        "uses": what_gets_used(panels),
        "waits": who_waits(panels),
    }
    return {key: answer for key, answer in answers.items() if answer.sentences or answer.plots}


def answers_about_one(session: Session, replay: Replay, measures: Measures) -> dict[str, Answer]:
    """Return the answers that a session's own sentences and tracks don't give."""
    if not (course := recorded_course(replay, measures)):
        return {}
    evening = Evening(session.id, "", replay.players, replay.state.outcome, replay.state.winners, course)
    of_people = WITH_BOTS if replay.has_bots else RECORDED
    overview = overview_of(evening, BOT_SESSIONS if session.simulated else of_people)
    panels = [Panel("", replay.game, overview, is_one_session=True)]
    answers = {
        "settled": when_it_is_settled(panels),
        "uses": what_gets_used(panels),
        "waits": who_waits(panels),
    }
    changes = [change.round for change in replay.changes]

    def marked(plot: Plot) -> Plot:
        return plot._replace(changes=changes) if isinstance(plot, Lines) else plot

    return {
        key: answer._replace(plots=[*map(marked, answer.plots)])
        for key, answer in answers.items()
        if answer.plots
    }
