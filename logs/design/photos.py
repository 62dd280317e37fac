"""Photos of the table. Each belongs to a note, and is kept small and with nothing but its pixels."""

import base64
import binascii
import io
from collections.abc import Iterable

from logs.db.database import Connection, Database
from schema.problems import Refused
from schema.session import Session

LONGEST_SIDE = 1280
MOST_PIXELS = 60_000_000
_QUALITY = 72


def shrunk(data: bytes) -> bytes:
    """Upright, and drawn afresh: no place, time or camera comes along."""
    from PIL import Image, ImageOps  # slow to import

    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP")) as image:
            if image.width * image.height > MOST_PIXELS:
                raise ValueError
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Refused("The photo can't be read. Take it again, or choose a JPEG or PNG.") from None
    Image.frombytes("RGB", upright.size, upright.tobytes()).save(
        file := io.BytesIO(), "JPEG", quality=_QUALITY
    )
    return file.getvalue()


def keep_photo(database: Database, entry_id: str, data_url: str) -> None:
    """Sending it twice keeps one."""
    try:
        jpeg = shrunk(base64.b64decode(data_url.partition(",")[2]))
    except (binascii.Error, ValueError):
        raise Refused("The photo did not arrive whole. Take it again.") from None
    with database.writing() as connection:
        connection.execute(
            "INSERT INTO photos SELECT $entry, $jpeg WHERE $entry NOT IN (SELECT entry FROM photos)",
            {"entry": entry_id, "jpeg": jpeg},
        )


def photo_of(database: Database, entry_id: str) -> bytes | None:
    with database.reading() as connection:
        rows = connection.execute("SELECT jpeg FROM photos WHERE entry = ?", [entry_id]).fetchall()
    return bytes(rows[0][0]) if rows else None


def photos_among(database: Database, entry_ids: Iterable[str], *, embedded: bool = False) -> dict[str, str]:
    """What an image's `src` is for each that has one: an address in the app, or `embedded` for a file."""
    if not (wanted := [*entry_ids]):
        return {}
    source = "'data:image/jpeg;base64,' || base64(jpeg)" if embedded else "'/api/photos/' || entry"
    with database.reading() as connection:
        query = f"SELECT entry, {source} FROM photos WHERE entry IN (SELECT unnest(?::VARCHAR[]))"
        return dict(connection.execute(query, [wanted]).fetchall())


def photos_in(database: Database, session: Session, *, embedded: bool = False) -> dict[str, str]:
    notes = (entry.id for entry in session.entries if entry.at and entry.row and entry.row.action == "note")
    return photos_among(database, notes, embedded=embedded)


def merge_photos(connection: Connection, source: str) -> None:
    """From an attached backup."""
    connection.execute(
        f"INSERT INTO photos FROM {source}.photos AS theirs ANTI JOIN photos AS mine USING (entry)"
    )
