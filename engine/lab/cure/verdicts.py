"""Which finalists of a search are cures, and what to tell the designer."""

from engine.lab.cure.aims import STALE, Aim, aim_of
from engine.lab.cure.bounds import only_lacks_choice
from engine.lab.statistics.comparison import share_in_words
from engine.measures.metrics import FIGURES
from engine.rulesets import name_of, thaw
from engine.rulesets.differences import describe_change, differences
from schema.lab import LabRun, VersionResult


def is_a_cure(result: VersionResult, baseline: VersionResult, aim: Aim) -> bool:
    return not result.broken_bounds and aim.is_clearly_nearer(result, baseline)


def cures_in(run: LabRun) -> list[int]:
    """Return the versions that keep within the bounds and are clearly nearer to the aim, best first."""
    aim, (base, *results) = aim_of(run.aim), run.results
    return [index for index, result in enumerate(results, 1) if is_a_cure(result, base, aim)]


def passed_over(run: LabRun) -> list[str]:
    """Say why the changes that come nearest to the aim are no cures."""
    aim, cures, (base, *results) = aim_of(run.aim), cures_in(run), run.results
    seeming = [
        (aim.miss(result), index, result)
        for index, result in enumerate(results, 1)
        if result.broken_bounds
        and aim.is_clearly_nearer(result, base)
        and (not cures or result.with_search or only_lacks_choice(result))
    ]
    return [
        f'"{_change(run, index)}" has {_value(aim, result)}, and was passed over: '
        f"{'; '.join(result.broken_bounds)}."
        for _, index, result in sorted(seeming)[:2]
    ]


def recommendation(run: LabRun) -> str:
    baseline, cures = thaw(run.versions[0]), cures_in(run)
    if not cures:
        aim, (base, *results) = aim_of(run.aim), run.results
        nearer = (i for i, r in enumerate(results, 1) if not r.broken_bounds and aim.miss(r) < aim.miss(base))
        hopeful = next(nearer, None)
        advice = "Loosen the bounds, add a dial, or try a change of your own."
        if hopeful:
            value = _value(aim, run.results[hopeful])
            advice = f'"{_change(run, hopeful)}" came nearest, with {value}, but that may be luck.'
        return (
            f"None of the {run.candidates} changes clearly cures {name_of(baseline)} within the bounds. "
            f"It has {_value(aim, base)}. {advice}"
        )
    singles = (index for index in cures if len(differences(baseline, thaw(run.versions[index]))) == 1)
    single = next(singles, cures[0])
    simpler, aim = "", aim_of(run.aim)
    if single != cures[0] and aim.key in FIGURES:
        simpler = f" The best single change is {_effect(run, single)}"
    elif single != cures[0]:
        shares = aim.value_in_words(run.results[single])
        simpler = f' The best single change is "{_change(run, single)}", with {shares}.'
    return f"The best of {run.candidates} changes is {_effect(run, cures[0])}{simpler}"


def _change(run: LabRun, index: int) -> str:
    return describe_change(thaw(run.versions[0]), thaw(run.versions[index]))


def _value(aim: Aim, result: VersionResult) -> str:
    value, label = aim.value_in_words(result), aim.label.lower()
    return f"{value} {label}" if label.endswith("rounds") else f"{label} at {value}"


def _effect(run: LabRun, index: int) -> str:
    aim, base, result = aim_of(run.aim), run.results[0], run.results[index]

    def shift(key: str) -> str:
        return f"from {Aim(key).value_in_words(base)} to {Aim(key).value_in_words(result)}"

    if aim.key == STALE:
        choice = (
            f" the options in a late turn {shift('late_options')},"
            if result.metrics["late_options"].count
            else ""
        )
        sentences = [
            f"Stale rounds go {shift(STALE)} a game,{choice} and its length {shift('rounds')} rounds."
        ]
    elif aim.key == "rounds":
        sentences = [f"A game's length goes {shift('rounds')} rounds."]
    else:
        if aim.key in FIGURES:
            sentences = [f"The figure “{aim.label}” goes {shift(aim.key)}."]
        else:
            sentences = [
                f"{aim.label} were {aim.value_in_words(base)}, and become {aim.value_in_words(result)}."
            ]
        if aim.is_still_uneven(result):
            sentences.append("That is still uneven.")
        if Aim("rounds").value_in_words(base) != Aim("rounds").value_in_words(result):
            sentences.append(f"A game's length goes {shift('rounds')} rounds.")
    if base.draws or result.draws:
        draws = " to ".join(share_in_words(each.draws, each.games) for each in (base, result))
        sentences.append(f"Drawn games go from {draws}.")
    return f'"{_change(run, index)}". {" ".join(sentences)}'
