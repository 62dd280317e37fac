"""Photos of the table. Each belongs to a note, and is kept small and with nothing but its pixels.

With every insert DuckDB writes the last 122,880 rows of a table anew. So the pictures lie on
shelves, which are small tables, and the table `photos` says which shelf each is on.
"""

import base64
import binascii
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress

from logs.db.database import Connection, Database
from schema.problems import Refused
from schema.session import Session

LONGEST_SIDE = 1280
MOST_PIXELS = 60_000_000
SHELF_BYTES = 2 * 2**20  # smaller shelves would be more tables, which every action has to load
_QUALITY = 72


def shrunk(data: bytes) -> bytes:
    """Return a small JPEG, upright, on white and drawn afresh: no place, time or camera comes along."""
    from PIL import Image, ImageOps  # slow to import

    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP")) as image:
            if image.width * image.height > MOST_PIXELS:
                raise ValueError
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Refused("The photo can't be read. Take it again, or choose a JPEG or PNG.") from None
    paper = Image.new("RGB", upright.size, "white")
    paper.paste(upright, mask=upright)
    paper.save(file := io.BytesIO(), "JPEG", quality=_QUALITY)
    return file.getvalue()


def fit_to_keep(data: bytes) -> bytes:
    """Shrink a picture, unless it was shrunk before, since each new JPEG loses a little."""
    from PIL import Image

    afresh = shrunk(data)
    with suppress(OSError), Image.open(io.BytesIO(data), formats=("JPEG",)) as image:
        is_bare = all(str(key).startswith("jfif") for key in image.info)
        if is_bare and max(image.size) <= LONGEST_SIDE:
            return data
    return afresh


def keep_photo(database: Database, entry_id: str, data_url: str) -> None:
    _, _, encoded = data_url.partition(",")
    try:
        jpeg = shrunk(base64.b64decode(encoded))
    except (binascii.Error, ValueError):
        raise Refused("The photo did not arrive whole. Take it again.") from None
    with database.writing() as connection:
        shelve(connection, entry_id, jpeg)


def shelve(connection: Connection, entry_id: str, jpeg: bytes) -> None:
    """Store a note's photo. A note that has a photo already keeps it."""
    if connection.execute("FROM photos WHERE entry = ?", [entry_id]).fetchall():
        return
    last = connection.execute("SELECT shelf, sum(bytes) FROM photos GROUP BY 1 ORDER BY 1 DESC LIMIT 1")
    shelf, filled = next(iter(last.fetchall()), (0, SHELF_BYTES))
    if filled + len(jpeg) > SHELF_BYTES:
        shelf += 1
        connection.execute(f"CREATE TABLE photo_shelf_{shelf} (entry VARCHAR NOT NULL, jpeg BLOB NOT NULL)")
    connection.execute(f"INSERT INTO photo_shelf_{shelf} VALUES (?, ?)", [entry_id, jpeg])
    connection.execute("INSERT INTO photos VALUES (?, ?, ?)", [entry_id, shelf, len(jpeg)])


def _pictures(
    connection: Connection, entry_ids: list[str], source: str = "playtrace"
) -> Iterator[tuple[str, bytes]]:
    shelves = connection.execute(
        f"""SELECT shelf, list(entry) FROM {source}.photos WHERE entry IN (SELECT unnest(?::VARCHAR[]))
            GROUP BY shelf ORDER BY shelf""",
        [entry_ids],
    ).fetchall()
    for shelf, wanted in shelves:
        query = f"FROM {source}.photo_shelf_{int(shelf)} WHERE list_contains(?, entry)"
        yield from connection.execute(query, [wanted]).fetchall()


def pictures_of(database: Database, entry_ids: Iterable[str]) -> dict[str, bytes]:
    with database.reading() as connection:
        return dict(_pictures(connection, [*entry_ids]))


def photo_of(database: Database, entry_id: str) -> bytes | None:
    return pictures_of(database, [entry_id]).get(entry_id)


def photos_among(database: Database, entry_ids: Iterable[str], *, embedded: bool = False) -> dict[str, str]:
    """Return an image's `src` for each entry with a photo: an address in the app, or `embedded` data."""
    if not (wanted := [*entry_ids]):
        return {}
    if embedded:
        return {
            entry: f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
            for entry, jpeg in pictures_of(database, wanted).items()
        }
    with database.reading() as connection:
        query = "SELECT entry FROM photos WHERE entry IN (SELECT unnest(?::VARCHAR[]))"
        return {entry: f"/api/photos/{entry}" for (entry,) in connection.execute(query, [wanted]).fetchall()}


def notes_of(session: Session) -> list[str]:
    """Return the ids of the entries that can have a photo."""
    return [entry.id for entry in session.entries if entry.at and entry.row and entry.row.action == "note"]


def photos_in(database: Database, session: Session, *, embedded: bool = False) -> dict[str, str]:
    return photos_among(database, notes_of(session), embedded=embedded)


def merge_photos(connection: Connection, source: str) -> None:
    """Add the photos of an attached backup."""
    missing = connection.execute(f"SELECT entry FROM {source}.photos EXCEPT SELECT entry FROM photos")
    for entry, jpeg in _pictures(connection, [entry for (entry,) in missing.fetchall()], source):
        shelve(connection, entry, jpeg)
