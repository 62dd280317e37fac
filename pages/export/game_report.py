"""One HTML file about a whole game, for a publisher. It has no script, fetches nothing, and prints."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from engine.contract.picture import Paragraph
from engine.lab.examination.words import answers, method
from engine.measures.metrics import lead_key
from engine.rulesets import Catalog, game_for, rulebook_of
from engine.words import count, listing
from logs.db.database import Database, Fields
from logs.design.disclosure import Disclosure, WithoutNames
from logs.design.feedback import feedback_of
from logs.design.games import DesignedGame, games_in
from logs.design.last_change import what_it_did
from logs.design.questions import DRAGGING, Question, questions_of
from logs.design.second_sets import sessions_to_settle
from logs.design.testers import testers_of
from logs.design.versions import History, Version, history_of
from logs.sessions.overviews import overviews_of
from logs.sessions.queries import (
    BY_BOTS,
    RECORDED,
    Filters,
    compare_groups,
    list_sessions,
    played_versions,
    result_label,
)
from pages import web
from pages.export.disclosed import (
    BOTS,
    CHARTS,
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
from pages.figures.plots import as_html
from pages.figures.questions.answers import Answer
from pages.figures.questions.asking import answers_about, panels_of
from pages.figures.questions.wins import likeliest_role
from pages.figures.tables import Cell, html_table
from pages.templates import render
from schema.ruleset import Ruleset
from schema.session import now

MOST_ROWS = 60
MOST_VERSIONS = 4  # on the charts
_NAMELESS_ANSWERS = ("skill", "seats")  # the bots' other answers may name a card, an action or a strategy


class _Examined(NamedTuple):
    table: Markup
    about: str


class _Excerpt(NamedTuple):
    """An excerpt has the first rows of a table, and counts those that it lacks."""

    table: Markup
    earlier: int
    undisclosed: int


class _Rulebook(NamedTuple):
    sections: list[tuple[str, list[Paragraph]]]
    undisclosed: int


def game_report(database: Database, game: DesignedGame, *, with_names: bool = True) -> bytes:
    return _report(database, game, Disclosure() if with_names else WithoutNames(database, game))


def texts_to_tick(database: Database, game: DesignedGame) -> dict[str, list[str]]:
    """Return, by group, all that people wrote and the report without names would show if it were ticked."""
    _report(database, game, words := WithoutNames(database, game))
    groups = {group: [text for text, its in words.offered.items() if its == group] for group in GROUPS}
    return {group: texts for group, texts in groups.items() if texts}


def _report(database: Database, game: DesignedGame, words: Disclosure) -> bytes:
    name = words.text(GAME, game.name, "A game")
    history, catalog = shown_history(history_of(database, game), words), games_in(database).catalog
    sessions = [
        shown_session(session, words)
        for session in list_sessions(database, game=game.keys, archived=False)
        if not (session["simulated"] or session["with_bots"]) and (session["rounds"] or session["outcome"])
    ]
    sessions.sort(key=lambda session: str(session["date"] or ""), reverse=True)
    archived = {session["id"] for session in list_sessions(database, game=game.keys, archived=True)}
    questions = [
        each
        for each in questions_of(database, game)
        if each.kind != DRAGGING and not (each.is_open and each.moment and each.moment.session in archived)
    ]
    feedback = [shown_feedback(answered, words) for answered in feedback_of(database, game)]
    charted = _charted_versions(database, history)
    return render(
        "reports/game",
        name=name,
        byline=_byline(history, sessions, len(testers_of(database, game))),
        last_change=what_it_did(history, advises=False),
        versions=history_chart(history, has_links=False),
        charted=listing(version.name for version in charted),
        answers=_answers(database, charted, words),
        as_html=as_html,
        feedback=feedback_html(feedback, has_links=False),
        unsettled=len(sessions_to_settle(database, game)),
        examined=_examined(history, words),
        settled_questions=_questions([each for each in questions if not each.is_open], words),
        open_questions=_questions([each for each in questions if each.is_open], words),
        latest_version=version_name(game.latest.id, words),
        rulebook=_rulebook(game.latest, catalog, words),
        playtests=_playtests(sessions),
        today=now().astimezone().date(),
        styles=web.styles("report", "tables", "history", "plots", "feedback"),
    ).encode(errors="replace")


def _byline(history: History, sessions: list[Fields], testers: int) -> str:
    line = f"A playtest report: {count(len(sessions), 'game')} of {count(len(history.versions), 'version')}"
    if testers:
        line += f" by {count(testers, 'tester')}"
    if dates := [session["date"] for session in sessions if session["date"]]:
        first, last = min(dates), max(dates)
        line += f", on {first}" if first == last else f", from {first} to {last}"
    return f"{line}."


def _charted_versions(database: Database, history: History) -> list[Version]:
    """Return the latest versions that were played, by people if any were."""
    played = [version for version in history.versions if version.sessions]
    if not played:
        tried = played_versions(database)
        played = [version for version in history.versions if version.rules.version_key() in tried]
    return played[-MOST_VERSIONS:]


def _answers(database: Database, latest: list[Version], words: Disclosure) -> list[Answer]:
    """Answer the questions that Compare asks."""
    versions = {version.rules.version_key(): version.rules for version in latest}
    if not versions:
        return []
    filters, track = Filters([*versions], (RECORDED, BY_BOTS)), lead_key(game_for(latest[-1].rules))
    overviews = overviews_of(database, filters, compare_groups(database, filters, "rounds"), track)
    for overview in overviews.values():  # a chart on paper shows no other names of players
        overview.times_by_player = {
            words.player(name): each for name, each in overview.times_by_player.items()
        }
    panels = [
        panel._replace(shown=partial(words.numbered, CHARTS))
        for panel in panels_of(overviews, versions, {v.rules.version_key(): v.name for v in latest})
    ]
    return [*answers_about(panels, track, likeliest_role(panels)).values()]


def _examined(history: History, words: Disclosure) -> _Examined | None:
    version = next((each for each in reversed(history.versions) if each.examination), None)
    if not version or not (found := version.examination):
        return None
    rows = [
        (question, sentence if key in _NAMELESS_ANSWERS else words.text(BOTS, sentence, "Left out."))
        for key, question, sentence in answers(found)
    ]
    about = f"Of {version.name}. {method(found)} {words.text(BOTS, found.caveat)}"
    return _Examined(html_table((), rows), about)


def _questions(questions: list[Question], words: Disclosure) -> _Excerpt:
    rows = [
        (
            Cell(each.kind.capitalize(), each.moment.rules if each.moment else ""),
            Cell(each.text, "" if each.is_open else each.outcome),
        )
        for each in filter(None, (shown_question(question, words) for question in questions))
    ]
    return _excerpt((), rows, undisclosed=len(questions) - len(rows))


def _playtests(sessions: list[Fields]) -> _Excerpt:
    rows = [
        (
            Cell(str(session["date"] or "No date"), _played_under(session)),
            ", ".join(session["players"]),
            Cell(result_label(session), count(session["rounds"], "round") if session["rounds"] else ""),
        )
        for session in sessions
    ]
    return _excerpt(("Date", "Players", "Result"), rows)


def _played_under(session: Fields) -> str:
    name = str(session["rules_name"])
    return f"{name}, changed in mid-game" if session["rules_changed"] else name


def _excerpt(header: Sequence[str], rows: Sequence[Sequence[str | Cell]], undisclosed: int = 0) -> _Excerpt:
    shown = rows[:MOST_ROWS]
    return _Excerpt(html_table(header, shown) if shown else Markup(), len(rows) - len(shown), undisclosed)


def _rulebook(rules: Ruleset, catalog: Catalog, words: Disclosure) -> _Rulebook:
    book = [*rulebook_of(rules, catalog)]
    if rules.house_rules:
        book.append(Paragraph("House rules", rules.house_rules))
    shown = [*filter(None, (words.paragraph(RULES, paragraph) for paragraph in book))]
    sections = [
        (heading, [*paragraphs])
        for heading, paragraphs in groupby(shown, lambda paragraph: paragraph.section)
    ]
    return _Rulebook(sections, undisclosed=len(book) - len(shown))
