"""--public-url, behind a real nginx with TLS, all on loopback."""

import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest
from playwright.sync_api import expect

from tests.needs import needs_program
from tests.recorder.terminal.prompt.screen import PATIENCE

NAME = "table.example"
_CONFIGURATION = """
daemon off; master_process off; pid {folder}/nginx.pid; error_log {folder}/errors; events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder};
    fastcgi_temp_path {folder}; uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {folder}/certificate.pem; ssl_certificate_key {folder}/key.pem;
        {location}
    }}
}}
"""
LOCATIONS = {
    "": "location / {{ proxy_pass http://127.0.0.1:{inner}; proxy_set_header Host $http_host; }}",
    "/stripped": "location /stripped/ {{ proxy_pass http://127.0.0.1:{inner}/; }}",
    "/kept": "location /kept/ {{ proxy_pass http://127.0.0.1:{inner}; }}",
}


@pytest.fixture(params=LOCATIONS)
def tunnel(request, heist, serve, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    served = serve(heist, seats=True, public_url=f"https://localhost:{port}{request.param}")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem"
    more = "-out certificate.pem -addext subjectAltName=DNS:localhost"
    subprocess.run(f"{certify} {more}".split(), check=True, capture_output=True)
    location = LOCATIONS[request.param].format(inner=served.port)
    settings = tmp_path / "nginx.conf"
    settings.write_text(_CONFIGURATION.format(folder=tmp_path, port=port, location=location))
    trust = ssl.create_default_context(cafile="certificate.pem")
    with (
        subprocess.Popen(
            [shutil.which("nginx"), "-e", "errors", "-p", tmp_path, "-c", settings]
        ) as nginx,
        httpx.Client(verify=trust, trust_env=False, timeout=PATIENCE) as client,
    ):

        def answers():
            with suppress(httpx.ConnectError):
                return client.get(served.listener.links.public).status_code == 200

        try:
            served.until(answers)
            yield served, client
        finally:
            nginx.kill()


@needs_program("nginx")
@needs_program("openssl")
def test_a_remote_player_plays_and_nothing_is_served_without_a_key(heist, tunnel, browser):
    served, client = tunnel
    address = served.listener.links.seats_at
    for path in ("/", "/events", "/static/page.js", "/recap/1", "/seat/"):
        assert client.get(address + path).status_code == 404
    link = address + served.path_of("kira")
    assert link in heist.play("seats kira")
    assert str(client.get(link.rstrip("/"), follow_redirects=True).url) == link
    foreign = {"origin": "https://other.example"}
    assert client.post(f"{link}lines", json={"line": "note X"}, headers=foreign).status_code == 403
    with browser.new_context(ignore_https_errors=True) as context:
        page = context.new_page()
        page.goto(link)
        page.get_by_role("button", name="Hack").click()
        page.get_by_role("button", name="Roll", exact=True).click()
        expect(page.locator("#latest")).to_contain_text("Hack")
        heist.play("scene Far away")
        expect(page.locator(".scene")).to_have_text("Far away")


def test_it_answers_under_the_public_name_and_no_other(heist, serve):
    served = serve(heist, public_url=f"https://{NAME}")
    assert [served.get(headers={"host": host}).status_code for host in (NAME, f"a.{NAME}")] == [
        200,
        400,
    ]


@pytest.mark.parametrize(
    "url", ["table.example", "ftp://a.example", "https://a.example/?x", "https://u@a.example"]
)
def test_what_is_no_address_is_refused(heist, url):
    status, _, errors = heist.shell("serve", "--public-url", url)
    assert status == 2 and "https://table.example" in errors
