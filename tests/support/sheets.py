"""Sample sheets, and ways to write and read them."""

import csv
import io
from pathlib import Path

import openpyxl

from engine.replay import replay_of
from engine.rulesets import bundled
from logs.formats.incoming import read_data
from logs.formats.questions import Answers
from logs.formats.reading import raise_refusals
from logs.transfer.importing import import_files
from tests.support.tabletop import SESSION_1

RELEASED = Path(__file__).parent / "released"  # files that a release wrote, never made again
REAL = """Date,Round,Player,Gold,VP,Mood,Cards
2026-03-31,0,,two each,,Set up in 5 minutes,
,1,Ada,3,1,fine,2
,,Bo,2,0,,4
,2,Ada,forgot,4,,1
,,bo,5,2.5,bored,
,3,Ada,,,,
,,Bo,,,we stopped here,
,4,,,,,
"""
EXAMPLE = """round,player,action,roll,to,target,target_roll,loser,damage,health,value
,,rules,,,,,,,,crystals-1
,Ada,seat,,A1,,,,,,
,Bo,seat,,,,,,,,
,,crystal,,A3,,,,,,
,,crystal,,C5,,,,,,
,,crystal,,D9,,,,,,
,,crystal,,F4,,,,,,
1,Ada,move,4,A3,,,,,,
1,Bo,move,,$,,,,,,
2,Bo,fight,5,,Ada,3,,,,
3,Ada,fight,,,Bo,,Ada,1,6,
"""
TABLE = list(csv.reader(io.StringIO(SESSION_1)))


def written(table, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(table)
    return text.getvalue()


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, table in tabs.items():
        tab = book.create_sheet(title)
        for row in table:
            tab.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


def read(data, name="sheet.csv", rules=None, **answers):
    data = data if isinstance(data, bytes) else data.encode()
    readings = read_data(data, name, bundled(), rules, Answers(**answers))
    raise_refusals(readings)
    return readings


def said(session):
    played = replay_of(session)
    return (
        session.rules,
        session.details,
        session.simulated,
        [row.model_copy(update={"line": None}) for row in played.rows],
    )


def result(reading):
    replay = reading.replay
    return replay.final, replay.winners, replay.state.outcome


def fates(database, *paths, **options):
    """What an import did with each session of these files."""
    report = import_files(database, paths, bundled(), **options)
    assert report.refusals == []
    return [stored.change for stored in report.stored]
