"""One HTML file about a whole game, for a publisher. It has no script, fetches nothing, and prints."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from engine.contract.picture import Paragraph
from engine.lab.examination.words import answers, method
from engine.replay import replay_of
from engine.rulesets import Catalog, rulebook_of
from engine.words import count
from logs.db.database import Database, Fields
from logs.design.disclosure import Disclosure, WithoutNames
from logs.design.feedback import feedback_of
from logs.design.games import DesignedGame, games_in
from logs.design.last_change import what_it_did
from logs.design.questions import DRAGGING, Question, questions_of
from logs.design.second_sets import sessions_to_settle
from logs.design.testers import testers_of
from logs.design.versions import History, history_of
from logs.sessions.queries import list_sessions, result_label
from logs.sessions.store import load_session
from pages import web
from pages.export.disclosed import (
    BOTS,
    GAME,
    GROUPS,
    RULES,
    shown_feedback,
    shown_history,
    shown_question,
    shown_session,
    version_name,
)
from pages.figures.feedback import feedback_html
from pages.figures.history import history_chart
from pages.figures.sketch import score_sketch
from pages.figures.tables import Cell, html_table
from schema.ruleset import Ruleset
from schema.session import now

MOST_ROWS = 60
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_NAMELESS_ANSWERS = ("skill", "seats")  # the bots' other answers may name a card, an action or a strategy


def game_report(database: Database, game: DesignedGame, *, with_names: bool = True) -> bytes:
    return _report(database, game, Disclosure() if with_names else WithoutNames(database, game))


def texts_to_tick(database: Database, game: DesignedGame) -> dict[str, list[str]]:
    """All that people wrote and the report without names would show if it were ticked, by group."""
    _report(database, game, words := WithoutNames(database, game))
    groups = {group: [text for text, its in words.offered.items() if its == group] for group in GROUPS}
    return {group: texts for group, texts in groups.items() if texts}


def _report(database: Database, game: DesignedGame, words: Disclosure) -> bytes:
    name = words.text(GAME, game.name, "A game")
    history, catalog = shown_history(history_of(database, game), words), games_in(database).catalog
    sessions = [
        shown_session(session, words)
        for session in list_sessions(database, game=game.keys, archived=False)
        if not session["simulated"] and (session["rounds"] or session["outcome"])
    ]
    sessions.sort(key=lambda session: str(session["date"] or ""), reverse=True)
    archived = {session["id"] for session in list_sessions(database, game=game.keys, archived=True)}
    questions = [
        each
        for each in questions_of(database, game)
        if each.kind != DRAGGING and not (each.is_open and each.moment and each.moment.session in archived)
    ]
    feedback = [shown_feedback(answered, words) for answered in feedback_of(database, game)]
    sections = (
        ("The versions", history_chart(history, has_links=False)),
        ("How a game goes", _a_game(database, sessions, words)),
        ("What the players said", feedback_html(feedback, has_links=False) + _unsettled(database, game)),
        ("What the bots found (simulated)", _examined(history, words)),
        ("Questions that were settled", _questions([each for each in questions if not each.is_open], words)),
        ("Still open", _questions([each for each in questions if each.is_open], words)),
        (f"The rules of {version_name(game.latest.id, words)}", _rules(game.latest, catalog, words)),
        ("The playtests", _playtests(sessions)),
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><title>{escape(name)}</title>
<style>{web.styles("report", "tables", "history", "feedback")}</style></head><body>
<h1>{escape(name)}</h1><p>{escape(_byline(history, sessions, len(testers_of(database, game))))}</p>
<p><strong>{escape(" ".join(what_it_did(history, advises=False)))}</strong></p>
{"".join(f"<h2>{escape(heading)}</h2>{body}" for heading, body in sections if body)}
<p><small>Made with Playtrace on {now().astimezone():%Y-%m-%d}.</small></p>
</body></html>""".encode(errors="replace")


def _byline(history: History, sessions: list[Fields], testers: int) -> str:
    dates = sorted(session["date"] for session in sessions if session["date"])
    span = (
        ""
        if not dates
        else f", on {dates[0]}"
        if dates[0] == dates[-1]
        else f", from {dates[0]} to {dates[-1]}"
    )
    by = f" by {count(testers, 'tester')}" * bool(testers)
    games, versions = count(len(sessions), "game"), count(len(history.versions), "version")
    return f"A playtest report: {games} of {versions}{by}{span}."


def _unsettled(database: Database, game: DesignedGame) -> str:
    if not (sessions := len(sessions_to_settle(database, game))):
        return ""
    return (
        f"<p><small>In {count(sessions, 'session')}, a second set of answers came in under one name. "
        "It is not settled yet, and only the first counts here.</small></p>"
    )


def _a_game(database: Database, sessions: list[Fields], words: Disclosure) -> str:
    """The latest that was finished, and not the best one."""
    played = [session for session in sessions if (session["rounds"] or 0) > 1]
    if not (latest := next((s for s in played if s["outcome"]), next(iter(played), None))):
        return ""
    replay = replay_of(load_session(database, latest["id"]))
    label = replay.game.tracks[replay.game.score_track].label if replay.game.tracks else ""
    if words.text(GAME, label) != label:  # the sketch is headed by it
        return ""
    sketch = score_sketch(replay, words.player)
    which = "finished game" if latest["outcome"] else "game"
    return sketch and f"<p>The latest {which}, under {escape(latest['rules_name'])}.</p>{sketch}"


def _examined(history: History, words: Disclosure) -> str:
    version = next((each for each in reversed(history.versions) if each.examination), None)
    if not version or not (found := version.examination):
        return ""
    rows = [
        (question, sentence if key in _NAMELESS_ANSWERS else words.text(BOTS, sentence, "Left out."))
        for key, question, sentence in answers(found)
    ]
    table, about = (
        html_table((), rows),
        f"Of {version.name}. {method(found)} {words.text(BOTS, found.caveat)}",
    )
    return f"{table}<p><small>{escape(about)}</small></p>"


def _questions(questions: list[Question], words: Disclosure) -> str:
    rows = [
        (
            Cell(each.kind.capitalize(), each.moment.rules if each.moment else ""),
            Cell(each.text, "" if each.is_open else each.outcome),
        )
        for each in filter(None, (shown_question(question, words) for question in questions))
    ]
    return _at_most(rows, (), len(rows)) + _left_out(len(questions) - len(rows), "item")


def _left_out(number: int, what: str) -> str:
    return f"<p><small>Left out: {count(number, what)}.</small></p>" if number else ""


def _playtests(sessions: list[Fields]) -> str:
    rows = [
        (
            Cell(str(session["date"] or "No date"), session["rules_name"]),
            ", ".join(session["players"]),
            Cell(result_label(session), count(session["rounds"], "round") if session["rounds"] else ""),
        )
        for session in sessions[:MOST_ROWS]
    ]
    return _at_most(rows, ("Date", "Players", "Result"), len(sessions))


def _at_most(rows: Sequence[Sequence[str | Cell]], header: Sequence[str], total: int) -> str:
    more = total - MOST_ROWS
    return (
        html_table(header, rows[:MOST_ROWS]) + f"<p>And {more:,} earlier ones.</p>" * (more > 0)
        if rows
        else ""
    )


def _rules(rules: Ruleset, catalog: Catalog, words: Disclosure) -> str:
    book = [
        *rulebook_of(rules, catalog),
        *[Paragraph("House rules", rules.house_rules)] * bool(rules.house_rules),
    ]

    def item(paragraph: Paragraph) -> str:
        code = f"<pre>{escape(paragraph.code)}</pre>" * bool(paragraph.code)
        return (
            f"<li>{escape(paragraph.text)}{' <i>(assumed)</i>' * (paragraph.source == 'assumed')}{code}</li>"
        )

    shown = [*filter(None, (words.paragraph(RULES, paragraph) for paragraph in book))]
    return _left_out(len(book) - len(shown), "paragraph") + "".join(
        f"<h3>{escape(section)}</h3><ul>{''.join(map(item, paragraphs))}</ul>"
        for section, paragraphs in groupby(shown, lambda paragraph: paragraph.section)
    )
