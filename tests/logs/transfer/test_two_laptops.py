"""Two laptops go their own ways with one evening, and are merged both ways round."""

import json

import pytest

from engine.replay import replay_of
from engine.rulesets import changed
from logs.design import feedback, questions
from logs.design.feedback_links import form_key, session_opened_by
from logs.design.games import games_in, rename_game
from logs.design.second_sets import sessions_to_settle
from logs.sessions.catalog import save_ruleset
from logs.sessions.details import earlier_values
from logs.sessions.store import load_session
from logs.transfer.backup import restore
from schema.row import Row
from schema.session import Entry
from tests.support.laptops import (
    END,
    FRIDAY,
    UNDO,
    all_of,
    begin,
    copy_of,
    edit,
    enter,
    harbour,
    listed,
    note,
    rating,
    released_laptop,
    score,
    tables_of,
)
from tests.support.sheets import RELEASED

CLEAR, BEST = feedback.Question("scale", "Were the rules clear?"), feedback.Question("text", "What was best?")


@pytest.fixture
def laptops(database):
    begin(database)
    return database, copy_of(database, "other")


def merge(one, other):
    """Each gets the other's backup. Gives what the first is told."""
    backup = copy_of(one, "backup")
    told = restore(one, other.path)
    restore(other, backup.path)
    assert all_of(one) == all_of(other)
    before = tables_of(other)
    restore(other, backup.path)
    assert tables_of(other) == before
    restore(one, other.path)
    assert all_of(one) == all_of(other)
    return told


def the_game(database):
    (session,) = listed(database)
    replay = replay_of(load_session(database, session["id"]))
    assert replay.refusals == []
    return replay


def notes(replay):
    return [each.text for each in replay.notes]


@pytest.mark.parametrize("by_json", [False, True])
def test_both_end_and_rate_one_game_and_edit_other_details(laptops, cli, tmp_path, by_json):
    one, other = laptops
    enter(one, END, rating("Ada", 5))
    enter(other, END, rating("Bo", 2))
    edit(one, goal="Too long?", minutes=45)
    edit(other, title="At the inn")
    questions.settle(other, ["friday/toll"], questions.Fate("answered", "Two coins."))
    keys = [form_key(each, FRIDAY) for each in laptops]
    if by_json:
        for name, source in (("one", one), ("other", other)):
            cli("export", FRIDAY, "-o", tmp_path / f"{name}.json", "--db", source.path)
        assert not any(key in (tmp_path / "one.json").read_text() for key in keys)
        for name, target in (("one", other), ("other", one)) * 2:
            assert cli("import", tmp_path / f"{name}.json", "--db", target.path).status == 0
        assert all_of(one) == all_of(other)
    else:
        assert merge(one, other) == "Of the backup's 4 sessions: 1 brought up to date and 3 here already."
    replay, details = the_game(one), load_session(one, FRIDAY).details
    assert (replay.winner, [each.fun for each in replay.ratings.values()]) == ("Ada", [5, 2])
    assert [row.action for row in replay.rows].count("end") == 1
    assert (details.title, details.goal, details.minutes) == ("At the inn", "Too long?", 45)
    assert questions.questions_of(one, harbour(one))[0].outcome == "Answered: Two coins."
    assert [session_opened_by(each, FRIDAY, key) for each in laptops for key in keys] == [FRIDAY] * 4


def test_where_both_wrote_in_one_place_the_later_stands_and_the_other_is_kept(laptops):
    for laptop, text in zip(laptops, ("first", "second"), strict=True):
        edit(laptop, goal=text)
        rename_game(laptop, harbour(laptop), f"The {text} port")
        enter(
            laptop,
            Entry(kind="amend", target=5, row=note(f"A {text} toll", "idea")),
            rating("Bo", len(text) - 2),
        )
        questions.settle(laptop, ["friday/toll"], questions.Fate("answered", text))
    told, one = merge(*laptops), laptops[0]
    assert "The goal was 'second' on one side and 'first' on the other" in told
    assert "Both sides changed 'A note, idea: A toll'" in told
    assert "two sets of answers by Bo" in told
    assert "Both sides settled 1 question." in told
    assert "renamed 'The second port' on one side and 'The first port' on the other" in told
    assert games_in(one).called("The first port").name == "The second port"
    assert ("goal", "first") in earlier_values(load_session(one, FRIDAY))
    (idea,) = questions.questions_of(one, harbour(one))
    assert (idea.text, idea.fate.answer, idea.earlier) == ("A second toll", "second", ("first",))
    assert (the_game(one).ratings[1].fun, sessions_to_settle(one, harbour(one))) == (3, [FRIDAY])


def test_an_undo_and_an_amendment_keep_their_meaning(laptops):
    one, other = laptops
    enter(one, note("Mine"), score(2, "Ada", 7))
    enter(other, UNDO, note("Tpyo"), Entry(kind="amend", target=7, row=note("Typo")), note("Gone"), UNDO)
    merge(one, other)
    assert (notes(the_game(one)), the_game(one).final["Ada"]) == (["Mine", "Typo"], 7)


def test_a_name_and_a_score_are_corrected_while_the_other_plays_on_and_rates(laptops):
    one, other = laptops
    enter(one, Entry(kind="amend", target=2, row=Row(player="Beau", action="seat")))
    enter(one, Entry(kind="amend", target=3, row=score(1, "Ada", 4)))
    enter(other, score(2, "Bo", 9), rating("Bo", 4))
    merge(one, other)
    assert (the_game(one).final, the_game(one).ratings[1].fun) == ({"Ada": 4, "Beau": 9}, 4)


@pytest.mark.parametrize("stray", [score(2, "Bo", 1), Entry(kind="remove", target=4)])
def test_play_that_went_two_ways_is_kept_twice_and_counted_once(laptops, stray):
    one, other = laptops
    enter(one, stray, rating("Bo", 2), note("A tax", "idea"))
    edit(one, goal="Too long?")
    enter(other, score(2, "Ada", 7), END)
    key = form_key(one, FRIDAY)
    assert "'Friday' is archived and 'Friday (other version)' counts" in merge(one, other)
    first, second = listed(one)
    assert [(each["archived"], each["winner"]) for each in (first, second)] == [(True, None), (False, "Ada")]
    counted = load_session(one, second["id"])
    assert (counted.details.goal, replay_of(counted).ratings[1].fun) == ("Too long?", 2)
    assert [each.text for each in questions.questions_of(one, harbour(one))] == ["A toll", "A tax"]
    assert session_opened_by(other, FRIDAY, key) == counted.id

    edit(one, archived=False)  # they were two games after all
    enter(other, note("Later"), session=counted.id)
    merge(one, other)
    assert [each["archived"] for each in listed(one)] == [False, False]


def test_the_feedback_questions_of_both_are_asked(laptops):
    one, other = laptops
    feedback.remove_question(one, harbour(one), feedback.USUAL[1])
    for laptop, question, option in ((one, CLEAR, "No"), (other, BEST, "Maybe")):
        feedback.add_question(laptop, harbour(laptop), question)
        feedback.add_question(laptop, harbour(laptop), feedback.Question("choice", "Again?", ("Yes", option)))
    merge(one, other)
    assert {each.text: each.options for each in feedback.questions_of(one, harbour(one))} == {
        **dict.fromkeys(["Fun", "Comment", CLEAR.text, BEST.text], ()),
        "Again?": ("Yes", "No", "Maybe"),
    }


def closing_rules(database):
    (idea,) = questions.questions_of(database, harbour(database))
    return harbour(database).versions[idea.fate.version].house_rules


def test_an_idea_stays_closed_by_the_rules_that_closed_it(laptops):
    for laptop, rule in zip(laptops, ("A tax.", "A toll."), strict=True):
        first = harbour(laptop).latest
        save_ruleset(laptop, changed(first, {"id": "harbour-2", "house_rules": rule}))
        save_ruleset(laptop, changed(first, {"id": "harbour-long", "end_at": 50, "why": rule}))
    questions.settle(laptops[1], ["friday/toll"], questions.Fate("closed", version="harbour-2"))
    merge(*laptops)
    for laptop in laptops:
        versions = harbour(laptop).versions
        assert (closing_rules(laptop), len(versions), versions["harbour-long"].why) == (
            "A toll.",
            4,
            "A tax.\nA toll.",
        )


def test_a_sheet_that_was_rated_on_the_other_laptop_is_still_the_same_game(cli, database, tmp_path):
    cli("sessions")
    other = copy_of(database, "other")
    begin(database, note("Slip"), UNDO, END)
    cli("export", FRIDAY, "-o", tmp_path / "friday.csv")
    (sheet,) = cli("import", tmp_path / "friday.csv", "--db", other.path, "--json").json
    enter(database, rating("Ada", 5))
    enter(other, rating("Bo", 2), session=sheet["id"])
    edit(other, sheet["id"], goal="Too long?")
    questions.settle(other, [f"{sheet['id']}/r5"], questions.Fate("answered", "Two coins."))
    key, old = form_key(other, sheet["id"]), copy_of(other, "old")
    for target, source in ((other, database), (database, old), (other, old), (database, other)):
        restore(target, source.path)
        (session,) = listed(target)
        assert sorted(each.fun for each in the_game(target).ratings.values()) == [2, 5]
        assert load_session(target, session["id"]).details.goal == "Too long?"
        assert [each.outcome for each in questions.questions_of(target, harbour(target))] == [
            "Answered: Two coins."
        ]
        assert session_opened_by(target, sheet["id"], key) == session["id"]


def test_two_laptops_that_the_last_release_wrote(tmp_path):
    one, other = (released_laptop(tmp_path, name) for name in ("one", "two"))
    listed(one)
    assert "The title was 'Friday at the inn' on one side and 'Friday' on the other" in merge(one, other)
    details, keys = (
        load_session(one, FRIDAY).details,
        json.loads((RELEASED / "feedback-keys.json").read_text()),
    )
    assert (details.title, details.goal, details.minutes) == ("Friday at the inn", "Is it too long?", 45)
    assert [each.fun for each in the_game(one).ratings.values()] == [5, 2]
    assert {CLEAR, BEST} < set(feedback.questions_of(one, harbour(one)))
    assert closing_rules(one) == closing_rules(other) == "The toll is two."
    assert [session_opened_by(one, FRIDAY, keys[name]) for name in ("one", "two")] == [FRIDAY] * 2


def test_a_copy_that_the_last_release_made_is_not_copied_again(database, tmp_path):
    merged = released_laptop(tmp_path, "merged")
    restore(database, merged.path)
    assert all_of(database) == all_of(merged)
    restore(merged, released_laptop(tmp_path, "two").path)
    (counted,) = [each["id"] for each in listed(merged) if not each["archived"]]
    assert (len(listed(merged)), len(replay_of(load_session(merged, counted)).ratings)) == (2, 2)
