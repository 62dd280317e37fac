"""One thing that happened at the table, as somebody said it."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from schema.limits import MAX_NAME, MAX_NUMBER, MAX_ROUNDS, MAX_RULESET_BYTES, MAX_TEXT

Number = int | float
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
TrackValue = (
    Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
    | Annotated[float, Field(ge=-MAX_NUMBER, le=MAX_NUMBER, allow_inf_nan=False)]
)


class Row(BaseModel):
    """A row of a sheet, or a step recorded in the app. What is missing was not recorded."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    round: int | None = Field(default=None, ge=0, le=MAX_ROUNDS)
    player: Name | None = None
    action: Name
    # The game gives the cells their meaning. The longest one holds a ruleset.
    cells: dict[str, Annotated[str, Field(max_length=MAX_RULESET_BYTES)]] = Field(default_factory=dict)
    tracks: dict[str, TrackValue] = Field(default_factory=dict)
    note: Text = ""
    line: int | None = Field(default=None, ge=1, le=2**31 - 1)  # its row in the imported file
