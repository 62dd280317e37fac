"""The manual's proxy, as a real nginx on loopback."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from pages.server.access import kept_code
from scripts.browser import ROOT, Server
from tests.support.phones import fetch, link_of
from tests.support.playing import HIDDEN_HANDS, table_of

NGINX = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
pytestmark = pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="needs nginx and openssl")
(DOCUMENTED,) = re.findall(
    r"```nginx\n(.*?)```", (ROOT / "docs/play.md").read_text(encoding="utf-8"), re.DOTALL
)
PASSES_ALL = "server { listen 443; location / { proxy_pass http://127.0.0.1:8501; %s } }"


@contextmanager
def nginx(folder, site, upstream):
    proxy = Server([NGINX, "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"])
    site = site.replace("443", f"127.0.0.1:{proxy.port}", 1).replace(":8501;", f":{upstream.port};")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} "
        f"http {{ access_log off; {scratch} {site.replace('/etc/ssl', str(folder))} }}"
    )
    with proxy:
        yield proxy


def test_a_friend_plays_through_the_manuals_proxy_and_reaches_nothing_else(browser, database, tmp_path):
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout play.key -out play.crt"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    table = table_of(database, HIDDEN_HANDS, "Ada@", "Bo:random")
    app = Server.playtrace(database.path, options=["--public-url", "https://play.example.org"])
    with app, nginx(tmp_path, DOCUMENTED, app) as proxy:
        site, code = f"https://127.0.0.1:{proxy.port}", kept_code(database.path)
        with browser.new_context(base_url=site, ignore_https_errors=True) as friend:
            (page := friend.new_page()).goto(link_of(table, 0))
            page.get_by_role("button", name="Lay").press("Enter")
            page.locator(".answers").get_by_role("button", name="Gem").first.press("Enter")
            expect(page.locator(".seat > .bar")).to_contain_text("Round 2")
            page.get_by_role("link", name="Feedback").click()
            page.get_by_role("radio", name="4").first.check()
            page.get_by_role("button", name="Send").click()
            expect(page.get_by_role("status")).to_contain_text("Thank you, Ada")
            for path in ("/", f"/?code={code}", "/table", f"/api/play/{table.id}", "/_stcore/health"):
                assert friend.request.get(path).status == 404, path
            assert friend.request.get("/seat/").status == 401
        with browser.new_context(base_url=app.url) as host:
            assert host.request.get(f"/api/play/{table.id}").status == 401
            view = host.request.get(f"/api/play/{table.id}?code={code}").json()
            assert view["host"]["links"][0][0] == f"https://play.example.org{link_of(table, 0)}"


@pytest.mark.parametrize(
    "settings",
    ["", "proxy_http_version 1.1; proxy_set_header X-Forwarded-For $remote_addr;"],
    ids=["as it comes", "with headers"],
)
def test_with_no_access_code_nothing_gets_through_a_proxy(shared_server, tmp_path, settings):
    with nginx(tmp_path, PASSES_ALL % settings, shared_server) as proxy:
        for path in ("/", "/api/sessions/session-1/table", "/seat/session-1/key"):
            status, text = fetch(proxy.port, path)
            assert (status, "access code" in text) == (403, True)
    assert fetch(shared_server.port, "/").status == 200


@pytest.mark.parametrize("url", ["http://play.example.org", "https://example.org/play", "play.example.org"])
def test_a_public_address_is_https_with_no_path(cli, url):
    assert "takes an HTTPS address" in cli("serve", "--public-url", url).err
