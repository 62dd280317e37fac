"""Storing a photo, in a new database and in one that has hundreds."""

import base64
import io
from functools import partial
from itertools import count

from PIL import Image

from logs.db.database import Database
from logs.design.photos import keep_photo, shelve, shrunk
from scripts.benchmark.bench import Bench, best_by_turns, report

STORED, TIMED = 600, 8  # enough are timed to fill a shelf


def storing(bench: Bench) -> None:
    Image.effect_noise((1280, 960), 12).save(file := io.BytesIO(), "JPEG")
    photo, numbers = f"data:,{base64.b64encode(file.getvalue()).decode()}", count()
    new, full, jpeg = bench.database("no-photos"), bench.database("photos"), shrunk(file.getvalue())
    with full.writing() as connection:
        for _ in range(STORED):
            shelve(connection, f"note-{next(numbers)}", jpeg)

    def store(database: Database) -> None:
        for _ in range(TIMED):
            keep_photo(database, f"note-{next(numbers)}", photo)

    first, later = (1000 * time / TIMED for time in best_by_turns(partial(store, new), partial(store, full)))
    what = f"Storing a photo of {len(jpeg) // 1000} kB after {STORED} others"
    report(what, "ms", later, (first, "for the first ones"), "at most 1.5×", later <= 1.5 * first)
