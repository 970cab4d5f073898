"""A real server and a real Chromium."""

import shutil
import socket
import threading
from contextlib import closing

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from adjudica.web.server import create_app

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs Chromium on PATH")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=chromium)) as browser,
    ):
        yield browser


@pytest.fixture
def server(workspace):
    """The address of a server on the test's workspace."""
    with closing(socket.create_server(("127.0.0.1", 0))) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        running = uvicorn.Server(uvicorn.Config(create_app(workspace), log_level="warning"))
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        running.should_exit = True
        thread.join()


@pytest.fixture
def page(browser, server):
    """A tab. The test fails if a script does, or if the content security policy is broken."""
    failures = []
    with closing(
        browser.new_context(base_url=server, viewport={"width": 1280, "height": 800})
    ) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: failures.append(str(error)))
        page.on(
            "console",
            lambda message: "Content Security" in message.text and failures.append(message.text),
        )
        yield page
    assert failures == []
