"""The kinds of row: what a game declares of its own, and those that all games share."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple


class Action(NamedTuple):
    label: str
    cells: Mapping[str, str] = {}  # cell: what a form calls it
    needs_player: bool = True
    in_turn: bool = True  # False if the row starts nobody's turn
    phrase: str = ""  # a row in a few words; what stands in [brackets] is left out if a cell in it is blank
    players_in: tuple[str, ...] = ()  # the cells that may name a player
    secret_cells: tuple[str, ...] = ()  # those that may tell of a card that stays face down
    is_play: bool = True  # False if it has no bearing on how the game goes on
    is_remark: bool = False  # it conflicts with no other device's entry
    closes: bool = False  # it tells how the session ended, so bots that play on leave it out
    states_tracks: bool = False  # the tracks are all that it says
    overrules: bool = False  # its tracks are never a finding
    by_program: bool = False  # no form offers it
    implies: str = ""  # an action that must have come before it in the turn, though a log may leave it out
    changes_the_table: bool = False  # which only some games allow
    trigger: str = ""  # its `when`, if it is the row of a trigger
    is_of_its_players_turn: bool = True  # False for a card's row that may come in anybody's turn
    # The format that brought a common action. A game's own names win over those after the first.
    since: int = 1


NOTE_TAGS = {"dragging": "This is dragging", "question": "Rule question", "idea": "Idea"}
SCALE, CHOICE, FREE_TEXT = "scale", "choice", "text"  # the kinds of question that players are asked

SWITCH, NEW_ACTION, NEW_TRACK = "switch", "new_action", "new_track"

AFTER_STEPS = "after_steps"  # the cell of a note that was added to a step which has no row

# Format 3 brought these. A game's own track or cell of such a name keeps its column.
SEAT_CELLS = {"team": "Team", "details": "Details"}

_aside = partial(Action, in_turn=False)
_for_all = partial(_aside, needs_player=False)
COMMON_ACTIONS = {
    "seat": _aside(
        "Take a seat",
        {"to": "Starts on", **SEAT_CELLS},
        phrase="{player} takes a seat[ on {to}][ for {team}]",
    ),
    "join": _aside(
        "Join the game", SEAT_CELLS, phrase="{player} joins[ for {team}]", changes_the_table=True, since=3
    ),
    "leave": _aside("Leave the game", phrase="{player} leaves", changes_the_table=True, since=3),
    "final": _aside(
        "Final score", phrase="{player}'s final score", states_tracks=True, overrules=True, since=3
    ),
    "observe": _aside("What the table has", phrase="What the table has[ for {player}]", states_tracks=True),
    "adjust": _aside("House rule", phrase="A house rule[ for {player}]", states_tracks=True, overrules=True),
    "note": _for_all(
        "Note",
        {"value": "Tag", AFTER_STEPS: "After unrecorded steps"},
        phrase="A note[, {value}][: {note}]",
        is_play=False,
        is_remark=True,
    ),
    "late": _for_all("The late game starts", is_remark=True),
    "end": _for_all(
        "End of the session",
        {"value": "draw, lost or finished, if so"},
        phrase="The session ends[{ending}]",
        is_play=False,
        closes=True,
    ),
    "rating": _aside(
        "Rating",
        {"fun": "Fun, 1 to 5", "late_fun": "Late game, 1 to 5"},
        phrase="{player}'s rating",
        is_play=False,
        is_remark=True,
        closes=True,
    ),
    # The answer is the note. A cell of its own would take over a column that older sheets may have.
    "feedback": _aside(
        "Feedback",
        {"value": "Kind: question"},
        phrase="{player}'s feedback",
        is_play=False,
        is_remark=True,
        closes=True,
        by_program=True,
        since=4,
    ),
    SWITCH: _for_all(
        "Change of rules",
        {"value": "Ruleset or changes, as TOML"},
        phrase="A change of rules[: {note}]",
        by_program=True,
    ),
    NEW_ACTION: _for_all(
        "New action", {"value": "Name"}, phrase="The new action {value}", by_program=True, since=7
    ),
    NEW_TRACK: _for_all(
        "New track", {"value": "Name"}, phrase="The new track {value}", by_program=True, since=7
    ),
}


def reserved_names() -> set[str]:
    """Return what no game may call an action: these have meant the same in every sheet from the start."""
    return {"rules", *(name for name, action in COMMON_ACTIONS.items() if action.since == 1)}


def details_cell(facts: Mapping[str, str]) -> str:
    """Return named details as one text: a line for each, as `name: value`."""
    lines = (
        f"{' '.join(name.replace(':', ' ').split())}: {' '.join(text.split())}"
        for name, text in facts.items()
    )
    return "\n".join(lines)


def details_in(cell: str) -> dict[str, str]:
    pairs = (line.partition(":") for line in cell.splitlines() if line.strip())
    return {
        name.strip() if colon else "Detail": (text if colon else name).strip() for name, colon, text in pairs
    }
