"""The real appliance inside the test's own process, reached through Flask's test client."""

import http.client

from cribpi.appliance import Appliance
from cribpi.cli.options import settings_from
from tests.support.serving import Reply, WithFolder
from tests.support.templates import share_compiled_templates


class InProcess(WithFolder):
    """Nothing answers at its port. Streams, signals and commands that ask the server need `Served`."""

    def __init__(self, folder, settings="", simulate=True, installed=False):
        super().__init__(folder, settings)
        self._simulate, self._installed, self._appliance = simulate, installed, None

    def start(self):
        share_compiled_templates()
        settings = settings_from(self.config, host="127.0.0.1", port=0, data=str(self.data))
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
