"""What a table tells after a gap comes back from a file."""

import pytest

from logs.formats.exporting import as_csv
from logs.formats.incoming import read_data
from logs.formats.shorthand.writing import as_shorthand
from schema.session import Session
from tests.support.own_games import told
from tests.support.tabletop import clean

SCRIPTS = {
    "high-water": "1 Ada pass; 1 Ada pass; 1 Ada flood; observe for_each=Mill|Farm water=1|0 up_next=Bo",
    "outcasts": "1 Ada accuse target=Bo; Bo observe out=1 hand=0; Bo observe for_each=Rogue shown=1",
}


@pytest.mark.parametrize("game", SCRIPTS)
@pytest.mark.parametrize(("name", "write"), [("a.csv", as_csv), ("a.txt", as_shorthand)])
def test_spaces_piles_and_who_is_next_read_back(game, name, write):
    played = clean(told(game, SCRIPTS[game]))
    session = Session(rules=played.game.rules.model_dump(mode="json"))
    catalog = {played.game.rules.id: played.game.rules}
    (reading,) = read_data(write(session, played), name, catalog, None)
    assert [step.text for step in reading.whole()[1].steps] == [step.text for step in played.steps]
