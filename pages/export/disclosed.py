"""The parts of a game's report, with only those of people's words that may be shown."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from engine.rulesets import bundled
from logs.db.database import Fields
from logs.design.disclosure import Disclosure
from logs.design.feedback import Answered, Answers, Said
from logs.design.questions import Question
from logs.design.versions import History, Version

GAME, CHARTS, ASKED, SAID, TITLES, BOTS, QUESTIONS, RULES = GROUPS = (
    "The game and its versions",
    "The tracks, cards, actions and roles on the charts",
    "What the players were asked",
    "What the players wrote",
    "The sessions' titles, beside what the players wrote",
    "What the bots found",
    "Questions and ideas",
    "The rules",
)


@dataclass
class _ShownVersion(Version):
    shown_name: str = ""
    shown_change: str = ""

    @property
    def name(self) -> str:
        return self.shown_name

    @property
    def change(self) -> str:
        return self.shown_change


def version_name(name: str, words: Disclosure) -> str:
    return words.numbered(GAME, name, "Version")


def shown_history(history: History, words: Disclosure) -> History:
    def shown(version: Version) -> Version:
        rules = version.rules
        name, why = version_name(version.name, words), words.text(GAME, rules.why)
        is_bundled = bundled().get(rules.id) == rules
        parts: dict[str, Any] = vars(version) | {
            "rules": rules.model_copy(update={"why": why}),
            "base": None,
            "closes": [*filter(None, (words.text(QUESTIONS, text) for text in version.closes))],
        }
        change = version.change if is_bundled else words.text(GAME, version.change, "the change is left out")
        return _ShownVersion(**parts, shown_name=name, shown_change=change)

    versions = {id(version): shown(version) for version in history.versions}
    for version in history.versions:
        if version.base:  # it has no row of its own if it is a variant that nobody played
            versions[id(version)].base = versions.get(id(version.base)) or shown(version.base)
    return history._replace(versions=[*versions.values()])


def shown_feedback(answered: Answered, words: Disclosure) -> Answered:
    def option(text: str) -> str:
        return text if answered.question.is_a_scale else words.numbered(ASKED, text, "Option")

    def shown(answers: Answers) -> Answers:
        counts = Counter[str]()
        for answer, times in answers.counts.items():
            counts[option(answer)] += times
        every = [
            Said(
                words.text(SAID, said.text),
                words.player(said.player),
                "",
                words.text(TITLES, said.title),
                said.date,
            )
            for said in answers.texts
        ]
        texts = [said for said in every if said.text]
        return replace(answers, version=version_name(answers.version, words), counts=counts, texts=texts)

    question = answered.question._replace(
        text=words.numbered(ASKED, answered.question.text, "Question"),
        options=tuple(map(option, answered.question.options)),
        low=words.text(ASKED, answered.question.low),
        high=words.text(ASKED, answered.question.high),
    )
    return answered._replace(question=question, versions=[*map(shown, answered.versions)])


def shown_question(question: Question, words: Disclosure) -> Question | None:
    text, fate, moment = words.text(QUESTIONS, question.text), question.fate, question.moment
    answer = "" if question.is_open else words.text(QUESTIONS, fate.answer)
    if question.text and not text:
        return None
    return question._replace(
        text=text,
        moment=moment and moment._replace(rules=version_name(moment.rules, words)),
        fate=fate._replace(answer=answer, version=fate.version and version_name(fate.version, words)),
    )


def shown_session(session: Fields, words: Disclosure) -> Fields:
    return session | {
        "rules_name": version_name(session["rules_name"], words),
        "players": [*map(words.player, session["players"])],
        "winners": [*map(words.player, session["winners"])],
    }
