"""What a person says of a file, and what a reader asks where it can't know."""

import shlex
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from schema.problems import Refusal, Refused
from schema.ruleset import Ruleset


class Answers(NamedTuple):
    """What a person says of a file.

    Each is a flag on the command line and a control on Files, and None leaves a matter to the evidence.
    """

    columns: str | None = None  # players or tracks
    rows: str | None = None  # rounds or games
    scores: str | None = None  # running or per-round
    lowest_wins: bool | None = None
    game: str | None = None
    roles: tuple[tuple[str, str], ...] = ()  # a column's heading or number from 1, and its role
    header: int | None = None  # its row from 1, or 0 if there is none
    zero: str | None = None  # score or absent
    slips: str | None = None  # mend or keep
    again: str | None = None  # a game that may be a stored one is a correction, or another
    encoding: str | None = None
    players: tuple[str, ...] = ()  # of a write-up
    draft: Path | None = None  # where a write-up's draft is to be written
    as_notes: bool = False  # a text is notes on an evening, even if it tells of rounds
    newest_version: Callable[[str], Ruleset] | None = None  # of a game, by its name
    is_previewed: bool = False  # the person sees what was read before it is stored
    remembered: Mapping[str, Any] = {}  # what was said of earlier sheets

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value != self._field_defaults[name]}

    def then(self, later: "Answers") -> "Answers":
        """Combine these answers with later ones, which stand wherever both speak."""
        roles = dict(self.roles) | dict(later.roles)
        return self._replace(**later.given())._replace(roles=tuple(roles.items()))

    def flags(self) -> Iterator[str]:
        for name, value in self.given().items():
            flag = f"--{name.replace('_', '-')}"
            if name == "roles":
                yield from (f"--role {_quoted(f'{column}={role}')}" for column, role in value)
            elif name == "players":
                yield f"{flag} {_quoted(','.join(value))}"
            elif value is True:
                yield flag
            elif value is False:
                yield "--highest-wins" if name == "lowest_wins" else f"--no-{flag[2:]}"
            else:
                yield f"{flag} {_quoted(str(value))}"


def _quoted(text: str) -> str:
    """Quote text for a shell. Double quotes work in every one, unless the text has a shell's own signs."""
    if any(sign in text for sign in '"$`\\!'):
        return shlex.quote(text)
    return text if text.replace("-", "").isalnum() else f'"{text}"'


NO_ANSWERS = Answers()


class Choice(NamedTuple):
    label: str  # a few words, for a button
    gives: str  # what would be stored, in a sentence
    answers: Answers  # which choose it


class Question(NamedTuple):
    """A question about a file. Nothing of the file is stored while it is open."""

    text: str
    choices: tuple[Choice, ...] = ()
    otherwise: str = ""  # what to do if no choice is right, in the words of the command line

    def as_notice(self) -> str:
        """Word the question for a command that stores nothing, and so goes on with the first choice."""
        others = (f"For “{each.label}”, use {' '.join(each.answers.flags())}." for each in self.choices[1:])
        return " ".join([self.text, *others])

    def refused(self, source: str) -> Refused:
        choices = (
            f"  {each.label}: {each.gives} Use {' '.join(each.answers.flags())}" for each in self.choices
        )
        rest = [Refusal(message=line) for line in (*choices, self.otherwise) if line]
        return Refused(Refusal(source=source, message=self.text), *rest)


def either(text: str, choices: Mapping[str, Answers]) -> Question:
    """Make a question whose first choice is the proposal.

    What each choice would give is worked out only if the question is put.
    """
    return Question(text, tuple(Choice(label, "", answers) for label, answers in choices.items()))
