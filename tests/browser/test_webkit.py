"""A deal in WebKitGTK, the nearest thing to Safari that runs on Linux."""

import os
import signal
import socket
import subprocess
from contextlib import suppress

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import Remote
from selenium.webdriver.common.by import By
from selenium.webdriver.webkitgtk.options import Options

from tests.support.programs import need
from tests.support.serving import eventually
from tests.support.talk import DEAL, actions, as_json


@pytest.fixture
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [
        need("xvfb-run", "xvfb"),
        "-a",
        need("WebKitWebDriver", "webkit2gtk-driver"),
        f"--port={port}",
        "--host=127.0.0.1",
    ]
    direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    with subprocess.Popen(command, env=direct, start_new_session=True, stderr=subprocess.DEVNULL) as driver:
        try:
            eventually(lambda: socket.socket().connect_ex(("127.0.0.1", port)) == 0)
            options = Options()
            options.ignore_local_proxy_environment_variables()
            with Remote(f"http://127.0.0.1:{port}", options=options) as browser:
                yield browser
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


@pytest.mark.thorough
def test_a_whole_deal_and_a_fix(webkit, server):
    def tap(selector):
        def tapped():
            with suppress(WebDriverException):
                webkit.find_element(By.CSS_SELECTOR, f"{selector}:not([aria-disabled])").click()
                return True

        revision = server.state()["revision"]
        eventually(tapped)
        return revision

    def shown_after(revision):
        screen = "return JSON.parse(document.getElementById('screen').dataset.page).revision"
        eventually(lambda: webkit.execute_script(screen) > revision)

    server.new_game()
    webkit.set_window_size(400, 760)
    webkit.get(f"http://127.0.0.1:{server.port}/?seating=across")
    webkit.execute_script(
        "window.errors = []; addEventListener('error', (event) => errors.push(event.message))"
    )
    for action in map(as_json, actions(DEAL)):
        pad = "#far-pad" if action.get("seat") else "#near-pad"
        key = f"{pad} [data-key^='{action['card'].lower()}']" if "card" in action else "#confirm-pad .main"
        shown_after(tap(key))
    assert server.scores() == [7, 19]
    tap("#near .card")
    tap("#edit-pad [data-key='8']")
    shown_after(tap("#dialog .main:enabled"))
    assert (server.scores(), webkit.execute_script("return errors")) == ([7, 20], [])
