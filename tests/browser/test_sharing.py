"""The access code, on loopback."""

import http.client
import os
import signal
import socket
import sys

import psutil
import pytest
from playwright.sync_api import expect

from playtrace.cli import main
from scripts.browser import ROOT, Server

CODE = "abcd2345"
WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}


@pytest.fixture
def server(browser, database):
    elsewhere = database.path.parent
    with Server.playtrace(
        database.path, cwd=elsewhere, PYTHONPATH=str(ROOT), PLAYTRACE_ACCESS_CODE=CODE
    ) as guarded:
        yield guarded


def status(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    try:
        connection.request(method, path, headers=headers)
        return connection.getresponse().status
    finally:
        connection.close()


def test_the_code_opens_a_deep_link_and_nothing_opens_without_it(server, device):
    page = device(f"/replay?session=session-1&step=23&code={CODE.upper()}", 1280)
    page.reload()
    expect(page.locator(".told")).to_contain_text("Round 4")
    assert CODE not in page.url.lower()
    # The theme shows that the app found its config, although it was started in another folder.
    expect(page.get_by_test_id("stApp")).to_have_css("color", "rgb(31, 41, 51)")
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as started:
        page.get_by_role("button", name="Sheet (CSV)").click()
    download = started.value.url.removeprefix(server.url)
    for path in (
        "/",
        "/replay?session=session-1",
        "/api/sessions/session-1/table",
        "/_stcore/health",
        download,
    ):
        assert status(server, path) == status(server, path, Cookie=f"playtrace_access={CODE}") == 401
    assert status(server, "/api/sessions/session-1/table", "POST") == 401
    assert status(server, "/_stcore/stream", **WEBSOCKET) == 403

    assert [status(server, f"/?code=wrong{n}") for n in range(4)] == [401, 401, 401, 429]
    assert status(server, f"/?code={CODE}") == 429
    assert page.request.get("/api/sessions/session-1/table").status == 200  # guesses lock no table out


def test_by_default_it_listens_on_loopback_and_other_sites_are_turned_away(shared_server):
    listening = [
        c.laddr.ip
        for c in psutil.Process(shared_server.process.pid).net_connections()
        if c.status == psutil.CONN_LISTEN
    ]
    assert listening == ["127.0.0.1"]
    assert [
        status(shared_server, "/", **headers)
        for headers in ({}, {"Host": "site.example"}, {"Origin": "http://site.example"})
    ] == [200, 403, 403]


def test_share_keeps_a_random_code_until_it_is_renewed_and_prints_a_qr_code(monkeypatch, capsys):
    launches, codes = [], []
    monkeypatch.setattr("streamlit.App.run", lambda _, config: launches.append(config))
    monkeypatch.setattr("sys.argv", [])
    monkeypatch.setattr("playtrace.commands.serve._free_port", lambda *_: 8501)
    for more in ([], [], ["--new-code"], []):
        monkeypatch.setattr("os.environ", {"PLAYTRACE_DB": os.environ["PLAYTRACE_DB"]})
        assert main(["serve", "--share", "--no-browser", *more]) == 0
        printed = capsys.readouterr().out
        codes.append(printed.partition("?code=")[2][:8])
    assert codes[0] == codes[1] != codes[2] == codes[3]
    assert ("█" in printed, launches[0]["server.address"]) == (True, "0.0.0.0")


def test_a_port_in_use_is_refused(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in cli("serve", "--port", taken.getsockname()[1], "--no-browser").err


def test_a_code_typed_at_the_door_keeps_the_link(server, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}/replay?session=session-2&step=9")
        page.get_by_label("Access code").fill(CODE)
        page.keyboard.press("Enter")
        expect(page.locator(".told")).to_contain_text("P2 rolls 5 and moves to B9")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_the_server_cleanly(server):
    assert status(server, "/") == 401
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(30) == 0


def test_a_made_up_forwarded_address_is_no_way_round_the_wait(server):
    guesses = [status(server, "/?code=wrong", **{"X-Forwarded-For": f"127.0.1.{n}"}) for n in range(4)]
    assert guesses == [401, 401, 401, 429]


def test_the_link_is_copied_over_plain_http(browser, database):
    """The browser's clipboard is taken away, as it is from any address but this machine's own."""
    link = f"http://localhost/?code={CODE}"
    with (
        Server.playtrace(database.path, PLAYTRACE_ACCESS_CODE=CODE, PLAYTRACE_SHARE_LINK=link) as shared,
        browser.new_context() as context,
    ):
        context.add_init_script("delete Navigator.prototype.clipboard")
        page = context.new_page()
        page.goto(f"{shared.url}/?code={CODE}")
        page.get_by_role("button", name="Share").click()
        page.get_by_test_id("stCode").hover()
        page.get_by_role("button", name="Copy to clipboard").click()
        page.keyboard.press("Escape")
        page.get_by_role("textbox", name="The game's name").press("ControlOrMeta+v")
        expect(page.get_by_role("textbox", name="The game's name")).to_have_value(link)
