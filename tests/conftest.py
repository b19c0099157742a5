import compileall

import pytest
from hypothesis import HealthCheck, settings

from cribpi.storage.folder import Folder
from cribpi.table.table import Table
from tests.support.serving import Served

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Hundreds of servers are started, and each would compile the source again where bytecode is not written."""
    if not hasattr(session.config, "workerinput"):
        for package in ("cribpi", "web", "firmware_bridge"):
            compileall.compile_dir(session.config.rootpath / package, quiet=1)


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """No test reads or writes the real user's games or settings, or reaches this computer's NetworkManager."""
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    empty = tmp_path / "no-settings.toml"
    empty.touch()
    monkeypatch.setenv("CRIBPI_CONFIG", str(empty))


@pytest.fixture
def serve(tmp_path):
    """Makes servers, and ends them after the test."""
    made = []

    def make(*flags, folder=None, **options):
        made.append(Served(folder or tmp_path / f"server-{len(made)}", *flags, **options))
        return made[-1].start()

    yield make
    for server in made:
        server.kill()
    assert not [server.output for server in made if "Traceback" in server.output]


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def table(tmp_path):
    table = Table(Folder(tmp_path / "data"))
    yield table
    table.close()
