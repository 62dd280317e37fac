"""The clauses that tell a gain, a loss or a total."""

from engine.contract.game import AnyGame
from engine.words import to_number
from logs.formats.notes.clauses import IDLE, Clause
from logs.formats.notes.facts import Count
from schema.row import Number

# Words such as "from the mill" or "at the start of his turn", with no number and no player in them.
_ASIDE = f"(?:now |(?:onto|way|by|with) (?:{IDLE}|place |track )*)?"
_AMOUNT = "(?:(?:number|signed) (?:more )?(?:track )*|an (?:more )?(?:track )+)"
_CHANGE = f"(?:gain|score|get|lose) {_AMOUNT}{_ASIDE}"
_ONE_MORE = f"(?:gain|get) (?:the|an) (?:ordinal )?(?:track )+{_ASIDE}"
TOTAL = f"(?:has|total|colon) (?!.*more ){_AMOUNT}(?:left |now )?"
BARE_TOTAL = "(?:sum )?(?:colon )?(?:track )?(?:colon )?number (?:track )*(?:left |sum )?"


def add_its_total(clause: Clause, count: Count) -> bool:
    """Take a total that follows a change, as in "(Total: 7)", and return whether the clause was one."""
    is_a_total = clause.fits(TOTAL) or (clause.joint.kind == "bracket" and clause.fits(BARE_TOTAL))
    is_of_its_track = set(clause.values("track")) <= {count.track}
    if count.total is None and is_a_total and is_of_its_track and clause.has("number"):
        count.total = _number(clause)
        return True
    return False


def fill_in(count: Count, clause: Clause, game: AnyGame, *, is_shared: bool) -> bool:
    """Fill in a count from a clause. Return False unless the clause has one track and a plain number."""
    if not clause.tags or len(tracks := _tracks_in(clause, game)) != 1:
        return False
    verb, count.track = clause.tags[0], tracks[0]
    is_taken = verb.kind == "get" and verb.text not in ("get", "gets", "got")
    if is_taken and (clause.has("way") or not clause.has("track")):  # it may be taken off somebody
        return False
    if _is_a_bare_change(clause):
        count.change = _number(clause)
    elif clause.fits(TOTAL) or clause.fits("(?:colon )?track (?:colon )?number "):
        count.total = _number(clause)
    elif clause.fits(_CHANGE) and not clause.fits("lose signed .*"):
        count.change = -_number(clause) if verb.kind == "lose" else _number(clause)
    elif clause.fits(_ONE_MORE) and _is_one_each(clause, count.track, is_shared=is_shared):
        # "Gets the crystal" may only mean that she gets there.
        count.change, count.is_sure = 1, not (verb.kind == "get" and clause.tags[1].text == "the")
    else:
        return False
    return True


def _is_a_bare_change(clause: Clause) -> bool:
    """Tell whether a signed number with no verb is a change. After a colon or a track, -2 may be a total."""
    if clause.fits("signed (?:track )*"):
        return True
    return clause.fits("(?:colon signed (?:track )*|track signed )") and "+" in clause.tags[1].text


def _tracks_in(clause: Clause, game: AnyGame) -> list[str]:
    """Return the tracks that the clause's number may count."""
    asides = (at for at, tag in enumerate(clause.tags) if tag.kind in ("way", "onto", "by", "with"))
    if named := {tag.value for tag in clause.tags[: next(asides, None)] if tag.kind == "track"}:
        return [*named]
    keys = [track.key for track in game.tracks]
    return [keys[game.score_track]] if keys and clause.fits("score .*") else keys


def _is_one_each(clause: Clause, track: str, *, is_shared: bool) -> bool:
    """Tell whether a clause gives one of a track, as `the crystal` does and `the gold` does not."""
    noun = next(tag.text for tag in clause.tags if tag.kind == "track")
    is_one = not noun.endswith("s") or (is_shared and clause.tags[1].text == "their")
    return clause.has("ordinal") or (track.endswith("s") and is_one)


def _number(clause: Clause) -> Number:
    """Return a clause's number. An article counts as one."""
    return to_number(next(iter(clause.values("number", "signed")), "1")) or 0
