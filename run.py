"""Set Playtrace up and open it: python run.py

python run.py test      runs the tests; further words go to pytest
python run.py COMMAND   runs any other playtrace command

This file keeps to what Python 3.6 can read, so that an old one can say which it needs.
"""

import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# One worker more than two cores, since tests often wait. Stealing shares out the slow browser tests.
SIDE_BY_SIDE = ["--numprocesses=3", "--dist=worksteal"]
NETWORK_TROUBLE = r"ConnectionError|ConnectTimeout|ReadTimeout|ProxyError|SSLError|Retrying \("


def install(target: str) -> None:
    """Install the pinned versions, unless that was done since they last changed."""
    wanted = (ROOT / "constraints.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / ("installed" if target == "." else "installed-dev")
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up Playtrace. The first time takes a minute or two.", flush=True)
    if not (PYTHON.exists() and any(VENV.glob("installed*"))):
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    point_at_checkout()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Compiling a package would take many silent minutes, and most designers have no compiler.
    words = [*pip, "--only-binary", ":all:", "--constraint", "constraints.txt", "--editable", target]
    done = subprocess.run(words, cwd=ROOT, stderr=subprocess.PIPE, errors="replace")
    point_at_checkout()
    if done.returncode:
        sys.exit(f"{done.stderr}\nThe installation failed. {advice_on(done.stderr)}")
    stamp.write_bytes(wanted)


def point_at_checkout() -> None:
    """By a relative path: Python 3.11 on Windows can't read a .pth file that isn't plain ASCII."""
    for folder in (*VENV.glob("Lib/site-packages"), *VENV.glob("lib/*/site-packages")):
        for file in folder.glob("*playtrace*.pth"):
            file.write_text(os.path.relpath(ROOT.resolve(), folder.resolve()) + "\n", encoding="utf-8")


def advice_on(complaints: str) -> str:
    if re.search(r"Errno 28|WinError 112", complaints):
        return "The disk is full. Free some space and run this again."
    if re.search(NETWORK_TROUBLE, complaints):
        return "Check the network connection and run this again."
    if re.search(r"No matching distribution|ResolutionImpossible", complaints):
        version = ".".join(map(str, sys.version_info[:2]))
        return (
            f"A package named above has no ready-made build for Python {version} on this machine. "
            "Try a 64-bit Python 3.11 to 3.15."
        )
    return "The lines above give the reason."


def run_to_its_end(words: "list[str]", folder: "Path | None") -> int:
    """Ctrl+C reaches the child too, which needs time to close the database."""
    child = subprocess.Popen(words, cwd=folder)
    while True:
        try:
            status = child.wait()
        except KeyboardInterrupt:
            continue
        return status if status >= 0 else 128 - status


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Playtrace needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = words[:1] == ["test"]
    try:
        install(".[dev]" if testing else ".")
    except KeyboardInterrupt:
        return 130
    except subprocess.CalledProcessError:
        sys.exit("This Python can't make an environment. On Debian or Ubuntu, install python3-venv.")
    command = ["pytest", *SIDE_BY_SIDE, *words[1:]] if testing else ["playtrace", *words]
    return run_to_its_end([str(PYTHON), "-m", *command], ROOT if testing else None)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
