import subprocess
import sys

from scripts.browser import ROOT

HASTY_APP = str(ROOT / "tests" / "support" / "hasty_app.py")

# Records notes for ever, and prints each one's id once it has been acknowledged.
WRITER = """
import itertools, sys
from logs.live import LiveSession
from logs.transfer.opening import open_database
from schema.row import Row
from schema.session import Entry
live = LiveSession(open_database(), sys.argv[1])
for number in range(int(sys.argv[2])):
    entry = Entry(row=Row(action="note", note=str(number)))
    live.submit([entry], None)
    print(entry.id, flush=True)
"""


def python(*words):
    return subprocess.Popen(
        [sys.executable, *map(str, words)],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
