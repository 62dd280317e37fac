"""The two kinds of trouble: a finding marks a row and play goes on; a refusal stops it."""

from pydantic import BaseModel, ConfigDict


class Finding(BaseModel):
    """A row that was applied although it disagrees with the rules."""

    model_config = ConfigDict(frozen=True)

    step: int
    row: int | None
    round: int
    player: str | None
    message: str
    setting: str | None = None  # the assumed setting that the finding rests on
    gap: bool = False  # something went unseen, and no rule was broken

    @property
    def full_message(self) -> str:
        """The message for people who edit ruleset files."""
        return f"{self.message} (Setting: {self.setting}.)" if self.setting else self.message


class Refusal(BaseModel):
    """Input that can't be applied: where it is, what is wrong and the likely fix."""

    model_config = ConfigDict(frozen=True)

    message: str
    source: str | None = None
    row: int | None = None
    cell: str | None = None
    setting: str | None = None
    code: str | None = None  # the rule that has the mistake, and the line in it
    line: int | None = None

    def __str__(self) -> str:
        parts = [
            self.source,
            f"row {self.row}" if self.row else "",
            f"cell '{self.cell}'" if self.cell else "",
            f"setting {self.setting}" if self.setting else "",
        ]
        place = ", ".join(part for part in parts if part)
        return f"{place}: {self.message}" if place else self.message


class Refused(Exception):
    """An exception that carries every refusal of one input, so that they are reported together."""

    def __init__(self, *refusals: Refusal | str) -> None:
        self.refusals = [Refusal(message=r) if isinstance(r, str) else r for r in refusals]
        super().__init__(*self.refusals)

    def __str__(self) -> str:
        return "\n".join(map(str, self.refusals))

    @property
    def reasons(self) -> str:
        """The messages alone, for a form whose user can see the place."""
        return " ".join(refusal.message for refusal in self.refusals)

    def within(self, source: str) -> "Refused":
        """Return the same refusals, placed in a file or a tab."""
        return Refused(*(r.model_copy(update={"source": r.source or source}) for r in self.refusals))
