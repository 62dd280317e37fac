"""Laptops that did anything at all after a shared start merge alike in any order, and lose nothing."""

import datetime as dt
import itertools
from contextlib import suppress
from random import Random

import pytest

from engine.replay import replay_of
from engine.replay.history import fold_entries
from engine.rulesets import bundled, changed, game_for
from logs.design import feedback, questions
from logs.design.feedback_form import store_answers
from logs.design.feedback_links import form_key, session_opened_by
from logs.design.games import rename_game
from logs.live import LiveSession
from logs.live.snapshot import extended
from logs.sessions.catalog import save_ruleset
from logs.sessions.changes import changes_of, entries_of
from logs.sessions.joining import joined
from logs.sessions.store import load_session
from logs.transfer.backup import restore
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry, Session
from tests.support.laptops import (
    END,
    FRIDAY,
    all_of,
    begin,
    copy_of,
    edit,
    enter,
    harbour,
    listed,
    note,
    rating,
    score,
    tables_of,
)

RULES = bundled()["score-pad"]
GAME = game_for(RULES)
SEATS = [Entry(id=f"r{n}", row=Row(player=name, action="seat")) for n, name in enumerate(("Ada", "Bo"), 1)]


def snapshot(entries):
    return extended(None, Session(rules=RULES.model_dump(mode="json")), entries)


def some_entry(rng, entries, text, *, plays):
    """One that the app would take. Unless the laptop `plays`, it is about remarks only."""
    now = snapshot(entries)
    rows = [item for item in now.history.log[2:] if item.row.action != "seat"]
    remarks = [item for item in rows if item.row.action in ("note", "rating")]
    choices = [Entry(row=note(text)), Entry(row=rating(rng.choice(["Ada", "Bo"]), rng.randint(1, 5)))]
    if rows:
        choices.append(Entry(kind="insert", target=rng.choice(rows).key, row=note(text)))
    if remarks:
        item = rng.choice(remarks)
        amended = item.row.model_copy(update={"note": text})
        choices += [Entry(kind="amend", target=item.key, row=amended), Entry(kind="remove", target=item.key)]
    for kind, stack in (("undo", now.history.done[2:]), ("redo", now.history.undone)):
        if stack and (plays or now.is_remark(entries[stack[-1] - 1])):
            choices += [Entry(kind=kind)] * 2
    if plays:
        choices += [Entry(row=score(now.replay.state.round + 1, "Ada", rng.randint(1, 99)))] * 3
    return rng.choice(choices)


class Evening:
    def __init__(self, seed):
        self.rng, self.count = Random(seed), itertools.count()

    def more(self, entries, *, plays):
        entries = [*entries]
        for _ in range(self.rng.randint(1, 7)):
            number = next(self.count)
            # The laptops' clocks are up to an hour apart.
            at = dt.datetime(2026, 3, 6, tzinfo=dt.UTC) + dt.timedelta(
                minutes=number + self.rng.randint(0, 60)
            )
            entry = some_entry(self.rng, entries, f"text {number}", plays=plays)
            entries.append(entry.model_copy(update={"id": f"e{number}", "at": at}))
        return entries


def in_force(entries):
    return {entries[seq - 1].id for seq in fold_entries(entries)[0]}


def play(entries):
    return [(row.round, row.tracks) for row in snapshot(entries).replay.rows if row.action == "observe"]


def typed(entries):
    return {entry.id: entry.row for entry in entries if entry.row}


@pytest.mark.parametrize("seeds", [range(start, start + 40) for start in (0, 40)])
def test_logs_of_which_one_has_only_remarks_always_join(seeds):
    for seed in seeds:
        evening = Evening(seed)
        one = other = evening.more(SEATS, plays=True)
        for _ in range(2):  # the second time, only one of them has had the merge
            one, other = evening.more(one, plays=True), evening.more(other, plays=False)
            both = joined(GAME, one, other).entries
            assert joined(GAME, other, one).entries == both, seed
            for side in (one, other):
                assert joined(GAME, both, side).entries == joined(GAME, side, both).entries == both, seed
                assert typed(side).items() <= typed(both).items(), seed
            for side, rest in ((one, other), (other, one)):
                taken_back = {entry.id for entry in rest} - in_force(rest)
                assert in_force(side) - taken_back <= in_force(both), seed
            assert play(both) == play(one), seed
            one = both


def test_logs_that_both_played_on_join_alike_either_way_or_not_at_all():
    outcomes = set()
    for seed in range(60):
        evening = Evening(seed)
        start = evening.more(SEATS, plays=True)
        one, other = (evening.more(start, plays=True) for _ in range(2))
        both = joined(GAME, one, other)
        assert both == joined(GAME, other, one), seed
        assert both is None or play(both.entries) in (play(one), play(other)), seed
        outcomes.add(both is None)
    assert outcomes == {True, False}


def test_a_log_says_the_same_when_it_is_rebuilt_from_its_changes():
    for seed in range(40):
        evening = Evening(seed)
        entries = evening.more(evening.more(SEATS, plays=True), plays=True)
        rebuilt = entries_of(changes_of(entries))
        assert changes_of(rebuilt) == changes_of(entries)
        assert snapshot(rebuilt).replay.rows == snapshot(entries).replay.rows


def work_on(database, rng, laptop):
    """Gives all that was typed."""
    texts = []
    for number in range(7):
        text, game = f"{laptop} {number}", harbour(database)
        version = changed(game.latest, {"id": "harbour-2", "house_rules": text})
        deeds = [
            (enter, note(text, "question")),
            (lambda db, field, text=text: edit(db, **{field: text}), rng.choice(["title", "goal"])),
            (feedback.add_question, game, feedback.Question("text", text)),
            (questions.write_down, game, "idea", text),
            (questions.settle, ["friday/toll"], questions.Fate("closed", text, game.latest.id)),
            (lambda db, text=text: store_answers(LiveSession(db, FRIDAY), "Bo", {feedback.USUAL[2]: text}),),
            (save_ruleset, version),
            (rename_game, game, text),
        ]
        deed, *arguments = rng.choice(deeds)
        with suppress(Refused):  # a second harbour-2
            deed(database, *arguments)
            texts.append(text)
    enter(database, *rng.choice([[], [END], [END], [score(2, "Ada", rng.randint(4, 5)), END]]))
    return texts


@pytest.mark.parametrize("seed", range(3))
def test_three_whole_databases(database, seed):
    begin(database)
    rng = Random(seed)
    laptops = [copy_of(database, name) for name in "abc"]
    texts = [text for each in laptops for text in work_on(each, rng, each.path.stem)]
    keys = [form_key(each, FRIDAY) for each in laptops]
    one, other = copy_of(laptops[0], "one"), copy_of(laptops[2], "other")
    for merged, sources in ((one, laptops[1:]), (other, laptops[1::-1])):
        for source in sources:
            restore(merged, source.path)
    assert all_of(one) == all_of(other)

    before = tables_of(one)
    restore(one, laptops[1].path)
    assert tables_of(one) == before
    restore(one, other.path)
    assert all_of(one) == all_of(other)

    assert [text for text in texts if text not in str(before)] == []
    (counted,) = [each["id"] for each in listed(one) if not each["archived"]]
    assert replay_of(load_session(one, counted)).refusals == []
    assert {session_opened_by(each, FRIDAY, key) for each in (one, other) for key in keys} == {counted}
