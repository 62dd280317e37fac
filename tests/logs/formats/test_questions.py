"""Answers as flags, and a question as the command line puts it."""

import shlex

import pytest

from logs.formats.questions import Answers, Choice, Question
from playtrace.cli import parser


@pytest.mark.parametrize(
    "answers",
    [
        Answers(rows="games", lowest_wins=True, game="Tide & Time"),
        Answers(lowest_wins=False, header=0, encoding="cp1250"),
        Answers(roles=(("a=b", "score of Kit"), ('The "$" column', "ignore")), players=("Ada", "Bo Li")),
    ],
)
def test_the_flags_that_a_question_names_give_its_answers(answers):
    options = vars(parser().parse_args(["import", "a.csv", *shlex.split(" ".join(answers.flags()))]))
    options["roles"] = tuple(options["roles"])
    assert Answers(**{name: options[name] for name in Answers._fields if name in options}) == answers


def test_a_later_answer_stands_and_the_rest_are_kept():
    earlier = Answers(rows="games", lowest_wins=True, roles=(("1", "date"), ("2", "note")))
    later = Answers(lowest_wins=False, roles=(("2", "player"),))
    assert earlier.then(later) == Answers(
        rows="games", lowest_wins=False, roles=(("1", "date"), ("2", "player"))
    )


def test_a_question_names_each_reading_and_its_flags():
    choices = (
        Choice("Rounds", "1 game.", Answers(rows="rounds")),
        Choice("Games", "3.", Answers(rows="games")),
    )
    assert str(Question("What is a row?", choices).refused("a.csv")).split("\n") == [
        "a.csv: What is a row?",
        "  Rounds: 1 game. Use --rows rounds",
        "  Games: 3. Use --rows games",
    ]


def test_the_encoding_can_be_named(cli, tmp_path):
    (path := tmp_path / "games.csv").write_bytes("Round,Noè,Kit\n1,3,4\n2,5,6\n".encode("cp850"))
    assert cli("import", path, "--encoding", "cp850", "--json").json[0]["players"] == ["Noè", "Kit"]
    assert "nonesuch" in cli("import", path, "--encoding", "nonesuch").err
