"""The real appliance inside the test's own process."""

import http.client
import threading

from cribpi.appliance import Appliance
from cribpi.cli.options import settings_from
from tests.support.serving import PATIENCE, Client, Reply, WithFolder
from tests.support.templates import share_compiled_templates


class InProcess(WithFolder):
    """It is reached through Flask's test client, and nothing answers at its port."""

    def __init__(self, folder, settings="", simulate=True, installed=False):
        super().__init__(folder, settings)
        self._simulate, self._installed, self._appliance = simulate, installed, None

    def start(self):
        share_compiled_templates()
        settings = settings_from(self.config, host="127.0.0.1", port=self.port, data=str(self.data))
        self._appliance = Appliance(settings, self._simulate, self._installed)
        self.port = self._appliance.server.address.port
        return self

    def stop(self):
        appliance, self._appliance = self._appliance, None
        if appliance:
            appliance.parts.close()

    def send(self, method, path, data, headers):
        client = self._appliance.app.test_client(use_cookies=False)
        here = f"http://127.0.0.1:{self.port}"
        with client.open(path, here, method=method, data=data, headers=headers) as response:
            received = http.client.HTTPMessage()
            for name, value in response.headers:
                received[name] = value
            return Reply(response.status_code, received, response.data)


class Threaded(InProcess):
    """It answers at its port, for browsers and streams. Signals and kills need `Served`."""

    send = Client.send

    def start(self):
        super().start()
        self._thread = threading.Thread(target=self._appliance.run, name="server", daemon=True)
        self._thread.start()
        self.state()
        return self

    def stop(self):
        appliance, self._appliance = self._appliance, None
        if appliance:
            appliance.server.stop()
            self._thread.join(PATIENCE)
