"""The docs and the product say the same."""

import re
import shlex

import pytest

from engine.measures.metrics import FIGURES
from engine.replay import Replay
from engine.rulesets import bundled, game_for
from logs.formats.ruleset_files import read_ruleset
from playtrace.cli import parser
from scripts.browser import ROOT
from tests.support.sheets import read
from tests.support.tabletop import clean

DOCS = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
}
EVERYTHING = "\n".join(DOCS.values())
COMMANDS = parser()._subparsers._group_actions[0].choices


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", EVERYTHING, re.DOTALL)


def test_the_commands_and_their_options():
    documented = {
        name: set(re.findall(r"--[a-z-]+", usage))
        for name, usage in re.findall(r"^\| `playtrace (\w+)(.*?)` \|", DOCS["commands.md"], re.MULTILINE)
    }
    actual = {
        name: {option for option in sub._option_string_actions if option.startswith("--")}
        - {"--help", "--db"}
        for name, sub in COMMANDS.items()
    }
    assert documented == actual


def test_every_example_command_parses():
    examples = re.findall(r"^playtrace .*", EVERYTHING, re.MULTILINE) + [
        sub.epilog.removeprefix("Example: ") for sub in COMMANDS.values()
    ]
    assert all(parser().parse_args(shlex.split(example, comments=True)[1:]).command for example in examples)


def test_every_setting_action_cell_and_figure_is_documented():
    names = set(FIGURES)
    for rules in bundled().values():
        actions = Replay(game_for(rules)).actions
        names |= {
            rules.id,
            *rules.settings(),
            *(cell for action in actions.values() for cell in action.cells),
        }
        names |= set(actions) - {action["name"] for action in rules.settings().get("actions", [])}
    assert {name for name in names if f"`{name}`" not in EVERYTHING} == set()


def test_the_example_files_work():
    assert [clean(read(sheet)[0].replay).state.round for sheet in blocks("csv")] == [3, 1]
    files = [*blocks("toml"), *(path.read_text() for path in (ROOT / "docs" / "examples").glob("*.toml"))]
    assert len({read_ruleset(text.encode(), "example.toml", bundled()).id for text in files}) == 5


def test_the_views_have_the_documented_columns(database):
    views = re.findall(r"^\| `(\w+)` \| .*? \| (.*) \|$", DOCS["storage.md"], re.MULTILINE)
    with database.reading() as connection:
        assert {name for name, _ in views} == {
            name
            for (name,) in connection.execute(
                "SELECT view_name FROM duckdb_views() WHERE NOT internal"
            ).fetchall()
        }
        for name, columns in views:
            documented = {*re.findall(r"`(\w+)`", columns), *(FIGURES if "the figures" in columns else ())}
            assert {column[0] for column in connection.execute(f"FROM {name}").description} == documented
        assert sorted(connection.execute(blocks("sql")[0]).fetchall()) == [
            ("crystals-1", 1, 1),
            ("crystals-2", 1, 0),
        ]


@pytest.mark.parametrize("name", DOCS)
def test_every_link_leads_somewhere(name):
    folder = ROOT if name == "README.md" else ROOT / "docs"
    assert [
        target for target in re.findall(r"\]\(([^)#]+)", DOCS[name]) if not (folder / target).exists()
    ] == []
    assert name == "README.md" or f"(docs/{name})" in DOCS["README.md"]
