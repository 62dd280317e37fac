"""What a game's report may show of all that people wrote.

No pattern finds every name in free text. So without names it shows only what the designer has ticked.
"""

import hashlib
from collections.abc import Iterable

from engine.contract.picture import Paragraph
from engine.rulesets import bundled, game_for, lineage, rulebook_of
from engine.rulesets.titles import game_title
from engine.words import fold
from logs.db.database import Database
from logs.design.feedback import USUAL
from logs.design.games import DesignedGame, games_in
from logs.design.records import keep_records, records_of
from logs.design.testers import is_placeholder
from logs.design.testers_names import tester_labels, without_names
from schema.session import ROLE_FACT

_TICKED = "ticked for the report"


class Disclosure:
    """A disclosure that shows everything."""

    def text(self, _group: str, text: str, _instead: str = "") -> str:
        return text

    def numbered(self, _group: str, text: str, _kind: str) -> str:
        return text

    def paragraph(self, _group: str, paragraph: Paragraph) -> Paragraph | None:
        return paragraph

    def player(self, name: str) -> str:
        return name


class WithoutNames(Disclosure):
    """A disclosure that hides names. It notes each text that it is asked about, for the designer to tick."""

    def __init__(self, database: Database, game: DesignedGame) -> None:
        self.offered: dict[str, str] = {}  # the group of each text
        self._ticks = ticks_of(database, game)
        self._own_words = _playtraces_own_words(database, game)
        self._scrubbed = without_names(database, game)
        self._testers = {fold(name): label for name, label in tester_labels(database, game).items()}
        self._numbers: dict[str, dict[str, int]] = {}

    def text(self, group: str, text: str, instead: str = "") -> str:
        if not text or text in self._own_words:
            return text
        self.offered.setdefault(shown := self._scrubbed(text), group)
        return shown if tick_for(shown) in self._ticks else instead

    def numbered(self, group: str, text: str, kind: str) -> str:
        """Return a text, or if it is left out a label such as "Version 2", the same in every place."""
        numbers = self._numbers.setdefault(kind, {})
        return self.text(group, text, f"{kind} {numbers.setdefault(text, len(numbers) + 1)}")

    def paragraph(self, group: str, paragraph: Paragraph) -> Paragraph | None:
        if (whole := _in_one_text(paragraph)) in self._own_words:
            return paragraph
        if not self.text(group, whole):
            return None
        section, text, code = map(self._scrubbed, (paragraph.section, paragraph.text, paragraph.code))
        return paragraph._replace(section=section, text=text, code=code)

    def player(self, name: str) -> str:
        return name if is_placeholder(name) else self._testers.get(fold(name), "A tester")


def tick_for(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]


def ticks_of(database: Database, game: DesignedGame) -> set[str]:
    ids = (id_.rpartition("/") for id_ in records_of(database, _TICKED))
    return {tick for title, _, tick in ids if title == game.titles[0]}


def set_ticks(database: Database, game: DesignedGame, texts: Iterable[str], *, is_ticked: bool) -> None:
    """Tick or untick texts for the report. A tick holds for these very words, so an edit needs a new one."""
    keep_records(
        database, _TICKED, {f"{game.titles[0]}/{tick_for(text)}": is_ticked or None for text in texts}
    )


def _in_one_text(paragraph: Paragraph) -> str:
    return f"{paragraph.section}: {paragraph.text}\n{paragraph.code}".strip()


def _playtraces_own_words(database: Database, game: DesignedGame) -> set[str]:
    """Return the usual questions, and the words of the bundled rules that the game's versions come from."""
    catalog = games_in(database).catalog
    ancestors = {each.id: each for rules in game.versions.values() for each in lineage(rules, catalog)}
    words = {text for question in USUAL for text in (question.text, question.low, question.high)}
    words.add(ROLE_FACT)
    for rules in ancestors.values():
        if bundled().get(rules.id) == rules:
            words |= {rules.id, rules.why, game_title(rules, catalog)}
            played = game_for(rules)
            words |= {track.label for track in (*played.tracks, *played.table_tracks)}
            words |= {*played.notation.actions, *played.notation.cards, *played.figures.cards}
            words |= set(map(_in_one_text, rulebook_of(rules, catalog)))
    return words
