"""The designer's questions, and the answers in a session's log."""

import pytest

from engine.replay import Replay
from engine.rulesets import bundled, changed, game_for
from logs.design.feedback import (
    USUAL,
    Question,
    add_question,
    feedback_of,
    move_question_up,
    questions_of,
    remove_question,
)
from logs.design.feedback_form import questions_for, store_answers, yet_to_answer
from logs.design.feedback_links import form_key, session_opened_by
from logs.design.games import rename_game
from logs.formats.incoming import read_data
from logs.sessions.catalog import save_ruleset
from logs.transfer.backup import back_up, restore
from logs.transfer.opening import open_database
from pages.export import EXPORTS
from pages.figures.feedback import feedback_html
from pages.figures.session_tables import ratings_table
from schema.problems import Refused
from schema.row import Row
from tests.support.tables import RULES, evening, game_of

FUN, LATE, COMMENT = USUAL
CLEAR = Question("scale", "Were the rules clear?", (), "muddy", "clear")
AGAIN = Question("choice", "Again: yes or no?", ("Yes", "None", "-"))
BEST = Question("text", 'Say. Bo leaves. Ada stays. What was "best" # <b>?')


def test_questions_are_added_moved_and_removed_and_outlast_a_new_name(database):
    game = game_of(database)
    assert questions_of(database, game) == [FUN, LATE, COMMENT]
    add_question(database, game, AGAIN._replace(options=(" Yes", "", "None", "Yes", "-")))
    move_question_up(database, game, AGAIN)
    move_question_up(database, game, FUN)
    remove_question(database, game, LATE)
    rename_game(database, game, "Fair")
    assert questions_of(database, game_of(database)) == [FUN, AGAIN, COMMENT]
    assert questions_of(database, game_of(database, bundled()["pig"])) == [FUN, LATE, COMMENT]
    for question, reason in (
        (Question("text", " "), "Write one"),
        (Question("scale", "fun"), "asked already"),
        (Question("choice", "Which?", ("A", "A")), "2 to 12 options"),
        (Question("choice", "Which?", ("A", "B" * 81)), "Shorten it"),
    ):
        with pytest.raises(Refused, match=reason):
            add_question(database, game, question)


def test_a_devices_later_answer_replaces_its_earlier_and_a_repeat_adds_nothing(database):
    live = evening(database, "Ada,Bo")
    first = {FUN: "4", COMMENT: "Long.", CLEAR: "2", AGAIN: "Yes"}
    store_answers(live, "Bo", first, "phone")
    entries = live.current().seq
    store_answers(live, "Bo", first, "phone")
    assert (live.current().seq, yet_to_answer(live.current().replay)) == (entries, ["Ada"])
    store_answers(live, "Bo", {FUN: "", LATE: "1", CLEAR: "5"}, "phone")
    for player, answers in (("Cy", first), ("Ada", {}), ("Ada", {FUN: "6"}), ("Ada", {AGAIN: "No"})):
        with pytest.raises(Refused):
            store_answers(live, player, answers)
    feedback_of(database, game_of(database))
    with database.reading() as connection:
        stored = connection.execute("SELECT player, question, kind, answer FROM feedback").fetchall()
    assert stored == [
        ("Bo", "Fun", "rating", "4"),
        ("Bo", "The late game", "rating", "1"),
        ("Bo", "Comment", "comment", "Long."),
        ("Bo", "Were the rules clear? (1 is muddy, 5 is clear)", "scale", "5"),
        ("Bo", "Again: yes or no?", "choice", "Yes"),
    ]
    assert {note.text for note in live.current().replay.notes} == {"Long."}  # no answer is a note


@pytest.mark.parametrize("rules", ["market-day", "crystals-2", "score-pad"])
def test_every_export_that_reads_back_carries_the_answers(database, rules):
    live = evening(database, "Ada,Bo", rules=bundled()[rules])
    store_answers(live, "Ada", {CLEAR: "2", AGAIN: "None", BEST: '=The "end"; 5 # of *it*'})
    store_answers(live, "Bo", {AGAIN: "-"})
    session, _, replay = live.current()
    assert len(replay.feedback) == 4
    assert f"2<small>{CLEAR.wording}</small>" in ratings_table(replay)
    for ending in ("json", "csv", "xlsx", "txt", "md"):
        (reading,) = read_data(EXPORTS[f".{ending}"].make(session, replay), f"a.{ending}", bundled(), None)
        assert reading.whole()[1].feedback == replay.feedback, ending


def test_a_row_needs_its_question_and_an_answer_that_fits():
    def replay(value, note):
        row = Row(player="Ada", action="feedback", cells={"value": value}, note=note)
        return Replay.of_rows(game_for(RULES), [Row(player="Ada", action="seat"), row])

    assert replay("Scale: Clear?", "4.0").feedback == {(0, "scale", "Clear?"): "4"}
    assert replay("Tell me: why?", "So.").feedback == {(0, "text", "Tell me: why?"): "So."}
    for value, note, cell in (("scale:", "4", "value"), ("scale: A", "2.5", "note"), ("text: A", "", "note")):
        assert [refusal.cell for refusal in replay(value, note).refusals] == [cell]


def test_a_game_s_own_action_keeps_the_name(database):
    actions = [action.model_dump() for action in RULES.actions]
    actions[0]["name"] = "Feedback"
    save_ruleset(database, rules := changed(RULES, {"id": "market-day-2", "actions": actions}))
    add_question(database, game_of(database), CLEAR)
    assert questions_for(evening(database, "Ada,Bo", rules=rules)) == [*USUAL]
    assert questions_for(evening(database, "Ada,Bo")) == [*USUAL, CLEAR]


def test_answers_are_counted_by_version_and_keep_their_wording(database):
    save_ruleset(database, second := changed(RULES, {"id": "market-day-2", "max_players": 3}))
    for question in (CLEAR, AGAIN, BEST):
        add_question(database, game_of(database), question)
    later, first = evening(database, "Ada,Bo", 9, second), evening(database, "Ada,Bo", title="Ada's inn")
    store_answers(later, "Ada", {CLEAR: "5", AGAIN: "Yes"})
    store_answers(first, "Ada", {CLEAR: "1", AGAIN: "Yes", BEST: "Beating Bo <i>"})
    store_answers(first, "Bo", {CLEAR: "4", AGAIN: "-"})
    for uncounted in (evening(database, "Cy,Di", simulated=True), evening(database, "Cy,Di", archived=True)):
        store_answers(uncounted, "Cy", {CLEAR: "3", FUN: "3"})
    remove_question(database, game_of(database), CLEAR)
    again, best, clear = feedback = feedback_of(database, game_of(database))
    assert (clear.question.text, clear.is_asked) == (CLEAR.wording, False)
    assert [(each.version, each.total, each.mean) for each in clear.versions] == [
        ("market-day", 2, 2.5),
        ("market-day-2", 1, 5),
    ]
    assert [each.counts for each in again.versions] == [{"Yes": 1, "-": 1}, {"Yes": 1}]
    assert [said[:3] for said in best.versions[0].texts] == [("Beating Bo <i>", "Ada", first.id)]
    shown = feedback_html(feedback, has_links=True)
    assert all(part in shown for part in ("50%", "2.5", "Bo &lt;i&gt;", f"session={first.id}", "no longer"))
    assert "href" not in feedback_html(feedback, has_links=False)


def test_a_backup_keeps_questions_answers_and_keys(database, tmp_path):
    add_question(database, game_of(database), CLEAR)
    store_answers(live := evening(database, "Ada,Bo"), "Ada", {CLEAR: "2"})
    key, other_key = form_key(database, live.id), form_key(database, evening(database, "Cy,Di").id)
    back_up(database, tmp_path / "kept.backup")
    restore(fresh := open_database(tmp_path / "fresh.duckdb"), tmp_path / "kept.backup")
    assert feedback_of(fresh, game_of(fresh)) == feedback_of(database, game_of(database)) != []
    assert [session_opened_by(fresh, live.id, each) for each in (key, other_key, "", "é")] == [
        live.id,
        *[None] * 3,
    ]
