"""What a game's last change did, in a few sentences that claim no more than the games show."""

from statistics import fmean

from engine.lab.examination.words import FEWEST_WEIGHED, points
from engine.lab.statistics.few_games import FEWEST, could_tell, differ
from engine.measures.metrics import amount
from engine.rulesets import bundled
from engine.words import count, listing, shorten
from logs.design.versions import FUN, MINUTES, ROUNDS, SETTLED, STALE, History, Version
from schema.lab import Estimate

# A figure's name in a sentence, and what a fall and a rise of it mean.
_WORDS = {
    ROUNDS: ("rounds", "shorter", "longer"),
    MINUTES: ("minutes", "shorter", "longer"),
    STALE: ("stale rounds", "less stale", "staler"),
    SETTLED: (
        "the share of rounds played after the winner took the lead for good",
        "settled later",
        "settled sooner",
    ),
    FUN: ("fun", "less fun", "more fun"),
}


def last_changed(history: History) -> Version | None:
    """Return the designer's newest version, or of a sample the last that was played."""
    changed = [version for version in history.versions if version.base]
    known = [
        version for version in changed if version.sessions or bundled().get(version.rules.id) != version.rules
    ]
    return next(reversed(known or changed), None)


def what_it_did(history: History, *, advises: bool = True) -> list[str]:
    if not (new := last_changed(history)) or not (old := new.base):
        only = history.versions[-1]
        played = {0: "not played yet", 1: "played once"}.get(only.sessions, f"played {only.sessions:,} times")
        if only.evenings and not only.sessions:
            played = (
                "played only in part or with changes" if only.changed else "with notes but no recorded game"
            )
        elif only.with_bots and not only.sessions:
            played = "played only with bots"
        if len(history.versions) > 1:
            sentences = ["No version was made from another."]
        else:
            sentences = [f"There is one version so far, {played}."]
        if advises:
            sentences.append("Change a rule, and this says what the change did.")
        return sentences
    plays_alike = old.rules.version_key() == new.rules.version_key()
    change = new.rules.why if plays_alike and new.rules.why else new.change
    return [
        f"The last change was from {old.name} to {new.name} ({shorten(change.rstrip('.'), 200)}).",
        *_at_the_table(old, new, history.figures),
        *([] if plays_alike else _with_bots(old, new, history.figures)),
    ]


def _why_no_games(versions: list[Version]) -> str:
    names = listing([version.name for version in versions], "or")
    if any(version.changed for version in versions):
        return f"No game was played all through under {names}"
    if any(version.evenings for version in versions):
        return f"No game of {names} is recorded"
    if any(version.with_bots for version in versions):
        return f"No table without bots has played {names} yet"
    return f"Nobody has played {names} yet"


def _at_the_table(old: Version, new: Version, figures: list[str]) -> list[str]:
    if unplayed := [version for version in (new, old) if not version.sessions]:
        return [f"{_why_no_games(unplayed)}, so the table can't say what it did."]
    clear, unclear, early = [], [], []
    for figure in figures:
        was, now = old.mean(figure), new.mean(figure)
        if was is not None and now is not None:
            before, after = old.values(figure), new.values(figure)
            name, fall, rise = _WORDS[figure]
            means = f"{name} {_moved(figure, was, now)}"
            # A table's ratings are tested as one, so a large table may tip their mean the other way.
            if differ(before, after) and (now > was) == (fmean(after) > fmean(before)):
                clear.append(f"{rise if now > was else fall} ({means})")
            elif could_tell(len(before), len(after)):
                unclear.append(means)
            else:
                early.append(means)
    sentences = []
    if clear:
        sentences.append(f"At the table it was {listing(clear)}.")
    if unclear:
        opening = "The rest may be chance" if clear else "No difference is clear"
        sentences.append(f"{opening}: {listing(unclear)}.")
    finished = min(version.sessions - version.unfinished for version in (old, new))
    if not (clear or unclear) and finished >= FEWEST:
        sentences.append(
            "Too few of the games have a length or a rating to tell. "
            f"It takes at least {FEWEST} of each version."
        )
    elif not (clear or unclear):
        games = f"{count(new.sessions, 'game')} of {new.name} and {old.sessions:,} of {old.name}"
        broken_off = new.unfinished + old.unfinished
        if broken_off:
            games += f", {broken_off:,} of them unfinished"
        sentences.append(
            f"There are too few games to tell: {games}. It takes at least {FEWEST} finished ones of each."
        )
    if early:
        sentences.append(f"{'Too few to tell' if clear or unclear else 'So far'}: {listing(early)}.")
    if clear and _usual_table(old) != _usual_table(new):
        sentences.append(
            f"Mind that it mostly had {_usual_table(new)} players, and {old.name} {_usual_table(old)}."
        )
    return sentences


def _moved(figure: str, was: float, now: float) -> str:
    unit = {SETTLED: "%", FUN: " of 5"}.get(figure, "")
    before, after = amount(was) + unit, amount(now) + unit
    return f"stayed at {after}" if before == after else f"went from {before} to {after}"


def _usual_table(version: Version) -> int:
    return version.tables.most_common(1)[0][0]


def _with_bots(old: Version, new: Version, figures: list[str]) -> list[str]:
    clear, unclear = [], []
    for figure in figures:
        was, now = old.bots_mean(figure), new.bots_mean(figure)
        if old.bots and new.bots and was is not None and now is not None:
            name, fall, rise = _WORDS[figure]
            means = f"{name} {_moved(figure, was, now)}"
            if new.bots.clearly_differs(old.bots, figure):
                clear.append(f"{rise if now > was else fall} ({means})")
            else:
                unclear.append(means)
    sentences = []
    if clear:
        sentences.append(f"In simulated games it is {listing(clear)}.")
    elif unclear:
        sentences.append(f"Simulated games show no clear difference: {listing(unclear)}.")
    if old.examination and new.examination:
        before, after = old.examination.stakes["late"], new.examination.stakes["late"]
        if min(before.count, after.count) >= FEWEST_WEIGHED:
            caveat = "" if _are_apart(before, after) else ", which is no clear difference"
            sentences.append(
                "For bots, the chance of winning that is at stake in a late choice went "
                f"from {points(before.mean)} to {points(after.mean)}{caveat}."
            )
    return sentences


def _are_apart(one: Estimate, other: Estimate) -> bool:
    if one.low is None or one.high is None or other.low is None or other.high is None:
        return False
    return one.low > other.high or other.low > one.high
