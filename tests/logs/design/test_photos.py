import base64
import io
import json
from random import Random

import pytest
from PIL import Image

from logs.design import photos
from logs.design.photos import fit_to_keep, keep_photo, photo_of, pictures_of, shelve, shrunk
from logs.transfer.backup import back_up, restore
from logs.transfer.opening import open_database
from tests.support.laptops import FRIDAY, begin


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        saved(Image.new("RGBA", (9, 9))),
        saved(Image.new("LA", (2000, 9))),
        saved(Image.new("P", (9, 9)), transparency=0),
        saved(Image.new("RGB", (9, 9)), transparency=(0, 0, 0)),
        saved(Image.new("RGBA", (9, 9)), "WEBP"),
    ],
    ids=["alpha", "grey", "palette", "keyed", "webp"],
)
def test_what_is_transparent_becomes_white(data):
    assert Image.open(io.BytesIO(shrunk(data))).getpixel((2, 2)) == (255, 255, 255)


def test_the_json_export_carries_a_photo_to_the_byte(cli, database, tmp_path, file):
    begin(database)
    keep_photo(
        database, "toll", f"data:,{base64.b64encode(saved(Image.effect_noise((50, 50), 40))).decode()}"
    )
    cli("export", FRIDAY, "-o", path := tmp_path / "friday.json")
    other = open_database(tmp_path / "other.duckdb")
    export = json.loads(path.read_text())
    for name, text, reason in (("toll", "AAAA", "can't be read"), ("r1", "AAAA", "belongs to no note")):
        damaged = file(json.dumps(export | {"attachments": {"photos": {name: text}}}), "damaged.json")
        assert reason in cli("import", damaged, "--db", other.path).err
    assert cli("import", path, "--db", other.path).status == 0
    assert photo_of(other, "toll") == photo_of(database, "toll") is not None


def test_a_photo_from_a_file_loses_what_is_not_pixels():
    assert b"at home" not in fit_to_keep(saved(Image.new("RGB", (9, 9)), "JPEG", comment=b"at home"))


def test_a_photo_is_written_beside_only_a_few_others(database, tmp_path, monkeypatch):
    monkeypatch.setattr(photos, "SHELF_BYTES", 1000)
    pictures = {f"note-{number}": Random(number).randbytes(400) for number in range(7)}
    with database.writing() as connection:
        for entry, jpeg in [*pictures.items(), ("note-0", b"again")]:
            shelve(connection, entry, jpeg)
        sizes = connection.execute("SELECT count(*) FROM photos GROUP BY shelf ORDER BY shelf").fetchall()
    assert sizes == [(2,), (2,), (2,), (1,)]
    back_up(database, tmp_path / "backup")
    restore(other := open_database(tmp_path / "other.duckdb"), tmp_path / "backup")
    assert pictures_of(other, pictures) == pictures
