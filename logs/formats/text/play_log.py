"""Reads the Markdown play log back: for each step, the row that makes the replay say the same."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from engine.actions import details_in
from engine.replay import Replay
from engine.rulesets import Catalog, changed, game_for, name_of
from engine.words import shorten
from logs.formats.reading import Reading, reading_of_a_sheet
from logs.formats.tables.table import Table, first_few
from logs.formats.text.drafts import Line, TextDraft, lines_of
from logs.formats.text.sayings import Sayings
from logs.formats.text.spelt_out import made_row, with_named
from logs.formats.text.table import Trial, tried
from logs.formats.text.tokens import entry_of
from schema.limits import MAX_ROUNDS, MAX_ROWS, MAX_TEXT
from schema.problems import Refused
from schema.ruleset import Ruleset
from schema.session import kept_facts

MOST_TRIALS = 150  # for one step
_SET_UP = re.compile(r"^## Set-up *\n+[-*] .", re.MULTILINE)
_HEADING = re.compile(r"## (?:Set-up|Round ([0-9]{1,4}|10000)) *")
_ASIDE = re.compile(r" +[-*] (?:\*\*)?(Note|Finding|Recorded):(?:\*\*)? (.*)")
_ESCAPE = re.compile(r"\\([^\w\s]|_)|&lt;|&gt;")
_INDENT = "    "  # before each line of the ruleset


@dataclass
class _Told:
    line: int
    round: int | None
    text: str
    note: str = ""
    finding: str = ""
    recorded: str = ""  # what the sentence leaves out, as name=value


def is_play_log(text: str) -> bool:
    return bool(_SET_UP.search(text[:200_000])) and (" takes seat 1" in text or text.startswith("# "))


def read_play_log(table: Table, catalog: Catalog, override: Ruleset | None) -> Reading:
    draft, head, steps, toml = TextDraft(table), list[Line](), list[_Told](), list[str]()
    has_begun, round_number = False, None
    for number, text in lines_of(table):
        if heading := _HEADING.fullmatch(text):
            has_begun, round_number = True, min(int(heading[1] or 0), MAX_ROUNDS) or None
        elif not has_begun:
            head += [Line(number, text.strip())] * bool(text.strip())
        elif (aside := _ASIDE.fullmatch(text)) and steps and not toml:
            setattr(steps[-1], aside[1].lower(), _unescaped(aside[2]))
        elif text.startswith(_INDENT) or (toml and not text):
            toml.append(text.removeprefix(_INDENT))
        elif text.strip() and text != "## Rules":
            steps.append(_Told(number, round_number, _unescaped(text.removeprefix("- ").removeprefix("* "))))
    named = _read_head(draft, head)
    versions = (
        {name_of(rules): rules for rules in catalog.values()} if named and named.text not in catalog else {}
    )
    known = override or (
        None if toml or not named else versions.get(named.text) or variant(named.text, catalog)
    )
    draft.take_rules(named, "\n".join(toml), catalog, known)
    if draft.rules:
        _read_steps(draft, Replay(game_for(draft.rules)), steps[: MAX_ROWS + 1], catalog)
    reading = reading_of_a_sheet(draft)
    if draft.rules and reading.replay:
        reading.how = f"Read as the play log of one session under {draft.rules.id}."
        said = {_spaced(step.text) for step in reading.replay.steps}
        if others := [f"line {told.line}" for told in steps if told.text not in said]:
            reading.notices.append(
                f"The replay words these steps otherwise, so check them: {first_few(others)}."
            )
    return reading


def variant(name: str, catalog: Catalog) -> Ruleset | None:
    """From an id such as crystals-1+card_cost=2."""
    base, *settings = name.split("+")
    changes = {key: value for key, _, value in (setting.partition("=") for setting in settings)}
    for key, value in changes.items():
        with suppress(ValueError, RecursionError):
            changes[key] = json.loads(value)
    with suppress(Refused):
        return changed(catalog[base], changes) if base in catalog else None
    return None


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda mark: mark[1] or {"&lt;": "<", "&gt;": ">"}[mark[0]], text.strip())


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _read_head(draft: TextDraft, head: list[Line]) -> Line | None:
    """Gives the name of the rules."""
    if head and head[0].text.startswith("# "):
        draft.title = _unescaped(head.pop(0).text[2:])
    for _, text in head[1:]:
        if text.startswith("Goal: "):
            draft.goal = _unescaped(text.removeprefix("Goal: "))[:MAX_TEXT]
        elif text.startswith("- "):
            draft.facts = kept_facts(draft.facts | details_in(_unescaped(text[2:])))
    if not head:
        return None
    parts = _unescaped(head[0].text).split(" · ")
    draft.simulated = len(parts) > 1 and parts[0].partition(",")[0] == "Simulated"
    name, *others = parts[draft.simulated :]
    for part in others:
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", part):
            draft.read_date(part)
        elif minutes := re.fullmatch(r"([1-9][0-9]{0,4}) minutes", part):
            draft.minutes = int(minutes[1])
    return Line(head[0].number, name)


def _read_steps(draft: TextDraft, replay: Replay, steps: list[_Told], catalog: Catalog) -> None:
    sayings = Sayings(lambda name: catalog.get(name) or variant(name, catalog))
    for told in steps:
        try:
            trial = _best_trial(replay, told, sayings)
        except Refused as refused:
            draft.refuse(told.line, None, refused.reasons)
            if replay.state.over or not replay.players:
                return
            continue
        if trial:
            replay = trial.after
            draft.rows.append(trial.row.model_copy(update={"line": told.line}))
        elif told.note or told.text.startswith("This entry does not apply"):
            draft.add(told.line, told.round, "", "note", {}, {}, shorten(told.note or told.text, MAX_TEXT))


def _best_trial(replay: Replay, told: _Told, sayings: Sayings) -> Trial | None:
    """None for a step that had no row, such as a missed turn."""
    best: tuple[tuple[int, bool], Trial] | None = None
    sentences, refusals, named = set(told.text.split(". ")), [], entry_of(told.recorded).named
    if action := dict(named).get("action"):  # the row is spelt out in full
        row = made_row(round=told.round, action=action, note=told.note)
        return tried(replay, with_named(row, named, replay.game))
    for saying, fields in islice(sayings.rows_for(replay, told.text), MOST_TRIALS):
        row = with_named(made_row(round=told.round, note=told.note, **fields), named, replay.game)
        if (trial := tried(replay, row)).step.refusals:
            refusals.append(trial.step.refusals[0].message)
            continue
        text = _spaced(trial.step.text)
        finding = trial.after.flagged.get(trial.at)
        agrees = _spaced(finding.message if finding else "") == told.finding
        if text == told.text and agrees:
            return trial
        fit = (-len(sentences ^ set(text.split(". "))), agrees)
        is_a_turn = trial.step.action and trial.step.action.in_turn
        if (f"{saying}." in text or is_a_turn) and (not best or fit > best[0]):
            best = fit, trial
    if refusals and not best:
        raise Refused(refusals[0])
    return best[1] if best else None
