"""`adjudica serve --url https://…` behind a proxy that is set up as docs/deployment.md says."""

import ssl
import subprocess
import threading
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.processes import served
from tests.team import LAYER, PASSWORD

TYPE = f"/corpora/c/layers/{LAYER}/type?type=word0"


class Forwarder(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        forwarded = {"X-Forwarded-For": self.client_address[0], "X-Forwarded-Proto": "https"}
        with closing(HTTPConnection(self.server.upstream)) as upstream:
            upstream.request(self.command, self.path, body, dict(self.headers) | forwarded)
            response = upstream.getresponse()
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(response.read())

    def do_POST(self):
        self.do_GET()


def self_signed(folder):
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    command = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=127.0.0.1"]
    subprocess.run([*command, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


@pytest.fixture
def public_url(db, team, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as proxy:
        proxy.socket = self_signed(tmp_path).wrap_socket(
            proxy.socket, server_side=True, do_handshake_on_connect=False
        )
        proxy.socket.listen(64)
        url = f"https://127.0.0.1:{proxy.server_port}"
        with served(db, "--url", url) as server:
            proxy.upstream = server.url.removeprefix("http://")
            threading.Thread(target=proxy.serve_forever, daemon=True).start()
            yield url
            proxy.shutdown()


def test_a_reviewer_logs_in_works_and_logs_out_over_tls(browser, public_url):
    with closing(browser.new_context(ignore_https_errors=True)) as context:
        page = context.new_page()
        page.goto(public_url + TYPE, timeout=60_000)
        page.get_by_label("Name").fill("reviewer")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url(public_url + TYPE)
        [cookie] = context.cookies()
        assert (cookie["name"], cookie["secure"]) == ("__Host-adjudica", True)

        error = page.get_by_role("button", name="error", exact=True)
        error.click()
        expect(error).to_have_attribute("aria-pressed", "true")

        page.get_by_role("button", name="Log out").click()
        page.wait_for_url(f"{public_url}/login")
        assert context.cookies() == []
