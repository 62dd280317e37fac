"""On Files, a sheet that gives no games is answered with controls, and not with flags."""

import pytest

from logs.formats.incoming import found_in
from logs.formats.opening import open_data
from pages.parts.files.score_preview import why_no_games


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Kit,34,Lou,28\nKit,19,Lou,31\n", "under “Row of the headings”"),
        ("Name,Phone\nKit,555 0101\nLou,555 0102\n", "their roles below."),
    ],
)
def test_the_message_names_the_controls(text, advice):
    (scores,) = found_in(open_data(text.encode(), "ours.csv"), "ours.csv", {})
    assert "--role" in scores.blank
    assert (advice in why_no_games(scores), "--" in why_no_games(scores)) == (True, False)
