"""The rules under which each part of a text was played."""

import re
from collections.abc import Iterable

from engine.rulesets import Catalog, look_up
from logs.formats.questions import Answers
from schema.problems import Refused
from schema.ruleset import Ruleset

RULES_LINE = re.compile(r"rules:? (\S{1,200}?)\.?", re.IGNORECASE)


class Versions:
    """The rules in force: those given, or a `rules` line's until the next, or the game's newest version."""

    def __init__(self, catalog: Catalog, given: Ruleset | None, answers: Answers) -> None:
        self.catalog, self.given, self.answers = catalog, given, answers
        self.in_force: Ruleset | None = None

    def of(self, lines: Iterable[str], *, may_be_a_remark: bool) -> Ruleset | None:
        """Return the rules for these lines. In notes, a line such as `Rules: fiddly` names no rules."""
        if self.given:
            return self.given
        for named in filter(None, map(RULES_LINE.fullmatch, lines)):
            try:
                self.in_force = look_up(named[1], self.catalog)
            except Refused:
                if not may_be_a_remark:
                    raise
        if not self.in_force and self.answers.game and self.answers.newest_version:
            self.in_force = self.answers.newest_version(self.answers.game)
        return self.in_force
