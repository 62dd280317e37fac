"""The docs and the product say the same."""

import re
import shlex
from textwrap import dedent

import pytest

from engine.bots.playing import play, usual_players
from engine.games.own.ruleset import OwnRules
from engine.lab.experiments.first_look import first_look
from engine.language.compile.calls import FUNCTIONS
from engine.language.compile.completions import completions
from engine.language.parts import declarations as parts
from engine.language.parts import limits
from engine.language.parts.names import MOMENTS
from engine.measures.metrics import FIGURES
from engine.replay import Replay
from engine.rulesets import bundled, game_for, settings_as_text, with_text
from engine.rulesets.ideas import shelf
from logs.formats.ruleset_files import read_ruleset
from playtrace.cli import parser
from schema.problems import Refused
from schema.row import Row
from schema.ruleset import Ruleset
from scripts.browser import ROOT
from tests.support.sheets import read
from tests.support.tabletop import clean

DOCS = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}
EVERYTHING = "\n".join(DOCS.values())
COMMANDS = parser()._subparsers._group_actions[0].choices


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)```", EVERYTHING, re.DOTALL | re.MULTILINE)


def is_excerpt(snippet):
    return any(f"\n{snippet}" in path.read_text("utf-8") for path in ROOT.glob("engine/games/*/rulesets/*"))


# Any other snippet must be a whole ruleset, but for the one that is indented in the five-minute path.
RULESETS = [
    *(snippet for snippet in blocks("toml") if not is_excerpt(snippet)),
    *(path.read_text("utf-8") for path in sorted((ROOT / "docs" / "examples").glob("*.toml"))),
]


def load(text):
    return read_ruleset(text.encode(), "example.toml", bundled())[0]


def test_the_commands_and_their_options():
    (of_a_sheet,) = re.findall(r"^`SHEET` stands for(?:.+\n)+", DOCS["commands.md"], re.MULTILINE)
    documented = {
        name: set(re.findall(r"--[a-z-]+", usage.replace("SHEET", of_a_sheet)))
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
        own = {part["name"] for key in ("tracks", "piles") for part in rules.settings().get(key, [])}
        cells = {cell for action in actions.values() for cell in action.cells} - own
        names |= {rules.id, *rules.settings(), *cells}
        declared = (part for key in ("actions", "triggers") for part in rules.settings().get(key, []))
        names |= set(actions) - {part.get("name") for part in (*declared, *rules.settings().get("cards", []))}
    assert {name for name in names if f"`{name}`" not in EVERYTHING} == set()


def test_every_name_in_bold_is_on_a_screen():
    patterns = ("app.py", "pages/**/*.py", "pages/**/*.js", "pages/**/*.html", "engine/**/*.py")
    source = "".join(path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern))
    # The tutorial has its own test, in a browser, and the developers' pages use bold for emphasis.
    others = {"tutorial.md", "architecture.md", "performance.md"}
    reference = " ".join(text for name, text in DOCS.items() if name not in others)
    names = {" ".join(name.split()) for name in re.findall(r"\*\*([^*`]+)\*\*", reference)}
    sentences = {name for name in names if name.endswith(".")}
    assert {name for name in names - sentences if name not in source} == set()


def test_the_example_files_work():
    assert [clean(read(sheet)[0].replay).state.round for sheet in blocks("csv")] == [3, 3, 2]
    assert len({load(text).id for text in RULESETS}) == len(RULESETS) == 16


@pytest.mark.parametrize("text", RULESETS, ids=lambda text: text.partition("\n")[0])
def test_every_example_ruleset_can_be_played(text):
    game, rows = game_for(load(text)), []
    if game.bots:
        has_no_ending = game.rules.id == "harbour-log"
        assert play(game, usual_players(game), 1, rows).finished != has_no_ending
    else:
        rows = [Row(player="Kit", action="seat"), Row(player="Kit", action="score", tracks={"points": 3})]
    assert clean(Replay.of_rows(game, rows[:200])).state.round


def test_the_five_minute_path():
    def look(text):
        return first_look(game_for(with_text(pig, text, {"id": "mine"})), 4, lambda: True)

    def edited(text, before, after):
        assert before in text
        assert f"`{before}` to `{after}`" in DOCS["own-games.md"]
        return text.replace(before, after)

    pig = bundled()["pig"]
    (action,) = re.findall(r"^ +```toml\n(.*?) +```", EVERYTHING, re.DOTALL | re.MULTILINE)
    text = edited(original := settings_as_text(pig), "goal = 100", "goal = 50")
    assert look(text).result.metrics["rounds"].mean < look(original).result.metrics["rounds"].mean
    text += dedent(action)
    assert look(text).never_taken == ["gamble"]
    text = edited(text, 'prefer("roll")', 'prefer(["roll", "gamble"])')
    assert look(text).never_taken == []
    with pytest.raises(Refused, match=r"line 2.*Did you mean .?pot"):
        look(text.replace("pot * 2", "pott * 2"))


def test_the_reference_has_the_whole_language():
    page = DOCS["rule-language.md"]
    models = [
        model for model in vars(parts).values() if isinstance(model, type) and parts.Part in model.mro()
    ]
    names = {
        *(OwnRules.model_fields.keys() - Ruleset.model_fields.keys()),
        *(key for model in models for key in model.model_fields),
        *MOMENTS,
        *(name for name, _ in completions(bundled()["score-pad"].program.names) if not name.endswith("(")),
        *(f"{name}({function.signature})" for name, function in FUNCTIONS.items()),
    }
    assert {name for name in names if f"`{name}`" not in page} == set()
    assert set(re.findall(r"`(\w+)\(", page)) == set(FUNCTIONS)
    figures = re.findall(r"\d[\d,]*\d", page.partition("## Mistakes and limits")[2])
    unlisted = {name for name, n in vars(limits).items() if name.isupper() and f"{n:,}" not in figures}
    assert unlisted == set()


def test_the_shelf_and_the_added_names_are_documented():
    names = set()
    for rules in (bundled()["crystals-2"], bundled()["swords-and-agiels-1"]):
        script = rules.script()
        names |= {name for key, idea in shelf(rules.game).items() for name in (key, *idea.dials)}
        names |= {
            name for when in script.moments.keys() - MOMENTS for name in (when, *script.moments[when].gives)
        }
        names |= {*script.board.zones, *(f"s.{name}" for name in script.fields_only)}
    assert {name for name in names if f"`{name}`" not in DOCS["added-rules.md"]} == set()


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
    for target, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)", DOCS[name]):
        headings = re.findall(r"^#+ (.*)", DOCS[target.removeprefix("docs/") or name], re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    assert name == "README.md" or f"(docs/{name})" in DOCS["README.md"]
