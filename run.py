"""Set Playtrace up and open it: python run.py

python run.py test      runs the tests; further words go to pytest
python run.py COMMAND   runs any other playtrace command
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(target: str) -> None:
    """Install the pinned versions, unless that was done since they last changed."""
    wanted = (ROOT / "constraints.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / ("installed" if target == "." else "installed-dev")
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up Playtrace. The first time takes a minute or two.", flush=True)
    if not (PYTHON.exists() and any(VENV.glob("installed*"))):
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", "constraints.txt", "--editable", target], cwd=ROOT):
        sys.exit("The installation failed. Check the network connection and run this again.")
    stamp.write_bytes(wanted)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Playtrace needs Python 3.11 or later.")
    testing = words[:1] == ["test"]
    install(".[dev]" if testing else ".")
    command = ["pytest", "--numprocesses=2", *words[1:]] if testing else ["playtrace", *words]
    try:
        return subprocess.call([str(PYTHON), "-m", *command], cwd=ROOT if testing else None)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
