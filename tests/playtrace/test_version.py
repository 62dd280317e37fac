import re

from scripts.browser import ROOT
from tests.support.processes import python


def test_the_version_is_that_of_the_changelogs_top_heading():
    headings = re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.MULTILINE)
    process = python("-m", "playtrace", "--version")
    assert (*process.communicate(), process.returncode) == (f"playtrace {headings[0]}\n", "", 0)
