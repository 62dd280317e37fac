"""serve: starts the app."""

import os
import re
import socket
import sys
import threading
import time
import webbrowser
from argparse import Namespace
from contextlib import suppress

import segno

from logs.sessions.store import refresh_summaries
from logs.transfer.opening import open_database
from pages.server.access import CODE_VARIABLE, LINK_VARIABLE, PUBLIC_VARIABLE, kept_code
from playtrace import APP_ROOT
from playtrace.terminal import say
from schema.problems import Refused

FIRST_PORT = 8501


def run_serve(options: Namespace) -> None:
    needs_a_code = options.share or options.public_url
    if options.public_url:
        os.environ[PUBLIC_VARIABLE] = _public_address(options.public_url)
    if options.new_code and (not needs_a_code or os.environ.get(CODE_VARIABLE)):
        raise Refused(f"--new-code renews the code of --share. Add --share, and leave {CODE_VARIABLE} unset.")
    database = open_database(options.db)
    refresh_summaries(database)  # so that a bad database is reported here, not in a browser
    os.environ["PLAYTRACE_DB"] = str(database.path)
    address = "0.0.0.0" if options.share else "127.0.0.1"
    port = _free_port(address, options.port)
    link = f"http://localhost:{port}/"
    if needs_a_code:
        code = os.environ.get(CODE_VARIABLE, "").strip() or kept_code(database.path, renew=options.new_code)
        os.environ[CODE_VARIABLE] = code
        link += f"?code={code}"
    if options.public_url:
        say(f"Seats' links begin with {os.environ[PUBLIC_VARIABLE]}/seat/. Pass only that to port {port}.")
    if options.share:
        shared = os.environ[LINK_VARIABLE] = f"http://{_network_address()}:{port}/?code={code}"
        say(f"Phones on this network can open {shared}")
        say(f"The access code is {code}.")
        segno.make(shared).terminal(compact=True)
    say(f"Playtrace is at {link} and keeps its data in {database.path}. Ctrl+C stops it.")
    sys.stdout.flush()
    if not options.no_browser:
        threading.Thread(target=_open_when_ready, args=(port, link), daemon=True).start()

    # Streamlit looks for .streamlit/config.toml beside the program that the command line names.
    sys.argv = [str(APP_ROOT / "app.py")]
    from app import app

    with suppress(KeyboardInterrupt):  # Ctrl+C arrives here once the server has shut down
        app.run(config={"server.address": address, "server.port": port, "server.headless": True})


def _public_address(url: str) -> str:
    if not re.fullmatch(r"https://[^\s/?#@]+/?", url):
        raise Refused("--public-url takes an HTTPS address with no path, such as https://play.example.org.")
    return url.removesuffix("/")


def _free_port(address: str, wanted: int | None) -> int:
    for port in range(FIRST_PORT, FIRST_PORT + 50) if wanted is None else [wanted]:
        try:
            socket.create_server((address, port)).close()
        except (OSError, OverflowError):
            continue
        return port
    raise Refused(f"Port {wanted or FIRST_PORT} is in use or not allowed. Choose another with --port.")


def _network_address() -> str:
    """Return this machine's address on the table's network, from its own interfaces."""
    import psutil

    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        if name in up
        for entry in entries
        if entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]
    # Home routers hand out 192.168; containers and VPNs mostly use the other private ranges.
    return min(
        found,
        key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")),
        default="localhost",
    )


def _open_when_ready(port: int, link: str) -> None:
    for _ in range(300):
        try:
            socket.create_connection(("127.0.0.1", port), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            webbrowser.open(link)
            return
