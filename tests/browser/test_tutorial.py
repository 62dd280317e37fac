"""A reader can follow docs/tutorial.md, word for word."""

import re

import pytest

from logs.sessions.queries import list_sessions
from scripts.screenshots import TUTORIAL_WIDTH, Reader, follow_the_tutorial


@pytest.fixture
def server(own_server):
    return own_server


def test_the_tutorial_names_each_control_as_the_app_does_and_leads_to_a_verdict(device, database):
    reader = Reader(device("/", TUTORIAL_WIDTH))
    pictures = [picture.name for picture in follow_the_tutorial(reader, database)]
    assert pictures == re.findall(r"images/([\w-]+)\.png", reader.text)
    assert reader.controls_met == set(re.findall(r"\*\*(.+?)\*\*", reader.text))
    typed = [session for session in list_sessions(database) if "Playtest of" in session["title"]]
    assert sorted((session["rules"], session["rounds"], session["winner"]) for session in typed) == [
        ("harbour-1", 9, "Kit"),
        ("harbour-2", 8, "Lou"),
    ]
