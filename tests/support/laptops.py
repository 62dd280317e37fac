"""Two or three laptops with one evening's game on each, and whatever a designer might do on them."""

import datetime as dt
import gzip
import shutil

from engine.replay import replay_of
from logs.design import feedback, questions
from logs.design.games import games_in
from logs.design.new_game import first_version
from logs.design.photos import photos_in
from logs.live import LiveSession, start_session
from logs.sessions.details import earlier_values
from logs.sessions.queries import list_sessions
from logs.sessions.store import change_details, load_session
from logs.transfer.opening import open_database
from schema.row import Row
from schema.session import Details, Entry
from tests.support.sheets import RELEASED

FRIDAY = "friday"
END = Row(action="end", player="Ada")
UNDO, REDO = "undo", "redo"


def note(text, tag=""):
    return Row(action="note", cells={"value": tag} if tag else {}, note=text)


def score(round_number, player, points):
    return Row(round=round_number, player=player, action="observe", tracks={"points": points})


def rating(player, fun):
    return Row(player=player, action="rating", cells={"fun": str(fun)})


def enter(database, *items, session=FRIDAY):
    for item in items:
        entry = (
            Entry(row=item) if isinstance(item, Row) else Entry(kind=item) if isinstance(item, str) else item
        )
        LiveSession(database, session).submit([entry], None, anyway=True)


def begin(database, *more):
    """Entries 1 and 2 are the seats, 3 and 4 the first round, and 5 is an idea."""
    seats = [Row(player=name, action="seat") for name in ("Ada", "Bo")]
    details = Details(title="Friday", date=dt.date(2026, 3, 6))
    start_session(database, first_version(database, "Harbour", ["points"]), seats, details, session_id=FRIDAY)
    enter(
        database, score(1, "Ada", 3), score(1, "Bo", 2), Entry(id="toll", row=note("A toll", "idea")), *more
    )


def copy_of(database, name):
    with database.reading():  # which waits until the last entry's writer has closed the file
        return open_database(shutil.copyfile(database.path, database.path.with_name(f"{name}.duckdb")))


def released_laptop(folder, name):
    (path := folder / f"{name}.duckdb").write_bytes(
        gzip.decompress((RELEASED / "laptops" / f"{name}.gz").read_bytes())
    )
    return open_database(path)


def edit(database, session=FRIDAY, **changes):
    shown = load_session(database, session).details
    change_details(database, session, shown, shown.model_copy(update=changes))


def harbour(database):
    return games_in(database).called("Harbour")


def listed(database):
    return sorted(list_sessions(database, game=harbour(database).keys), key=lambda session: session["id"])


def all_of(database):
    """All that a designer has of the game. A version stands for its rules, since a clash renames it."""
    game = harbour(database)
    sessions = [load_session(database, each["id"]) for each in listed(database)]
    return {
        "name": game.name,
        "sessions": {
            each.id: (each.details, earlier_values(each), replay_of(each).rows) for each in sessions
        },
        "photos": [photos_in(database, each) for each in sessions],
        "versions": [(rules.version_key(), rules.why) for rules in game.versions.values()],
        "asked": feedback.questions_of(database, game),
        "questions": {
            each.id: (each.text, each.earlier, each.fate._replace(version=rules and rules.version_key()))
            for each in questions.questions_of(database, game)
            for rules in [game.versions.get(each.fate.version)]
        },
    }


def tables_of(database):
    with database.reading() as connection:
        names = ("sessions", "entries", "rulesets", "design_records", "photos")
        return [
            connection.execute(f"SELECT t::VARCHAR FROM {name} t ORDER BY 1").fetchall() for name in names
        ]
