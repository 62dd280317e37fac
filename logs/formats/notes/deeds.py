"""The clauses that tell one of the game's actions."""

from engine.contract.game import AnyGame
from logs.formats.notes.clauses import IDLE, Clause
from logs.formats.notes.facts import Deed

_OBJECT = "(?:an |the )?(?:number|named|card|player|track|place) "
DEED = f"action (?:{_OBJECT}|way |onto |to |with |now |word $|$).*"
_ARRIVAL = f"action (?:way )?(?:to|onto) (?:(?!way){IDLE}|track )*place (?:{IDLE}|track )*"
_ON_THE_WAY = f"action (?:way )+(?:{IDLE}|track )*place (?:tile )?"
_NO_PLACE = f"action (?:number tile )?(?:(?:way|to|onto) (?:{IDLE}|track |player )*)?"


def fill_in(deed: Deed, clause: Clause, game: AnyGame) -> bool:
    """Fill in a deed from a clause. Return False if the clause says more than the action can hold."""
    cells = game.notation.actions[deed.action].cells
    if clause.has("odd") or clause.fits("action .*(?:action|gain|score|get|lose|signed) .*"):
        return False
    if "to" not in cells or "card" in cells:
        known = clause.values("number", "named", "place", "player")
        words = [tag.value or tag.text for tag in clause.tags[1:] if tag.kind not in ("an", "the", "card")]
        deed.answers = [known] if clause.has("track") else [words, known]
        return True
    if clause.fits(_ARRIVAL):
        deed.cells["to"] = clause.values("place")[0]
        return True
    # Whoever goes towards a place or off it is on an unknown one, but who runs for it may have got there.
    return clause.fits(_NO_PLACE) or (clause.fits(_ON_THE_WAY) and clause.tags[1].text != "for")


def rolling_action(game: AnyGame) -> str | None:
    """Return the action of rolling and going somewhere, if the game has one."""
    return next(
        (name for name, action in game.notation.actions.items() if [*action.cells] == ["roll", "to"]), None
    )
