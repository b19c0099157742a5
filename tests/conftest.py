import compileall
import itertools
import os
import sys
import threading
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

from cribpi.storage.folder import Folder
from tests.support.forking import Forker
from tests.support.guard import Guard
from tests.support.in_process import InProcess
from tests.support.serving import Served, new_interpreter
from tests.support.tables import open_table

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Hundreds of servers are started, and each would compile the source again where bytecode is not written."""
    if not hasattr(session.config, "workerinput"):
        for package in ("cribpi", "web", "firmware_bridge"):
            compileall.compile_dir(session.config.rootpath / package, quiet=1)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The first case of a sweep is quick enough for every run, and the others are thorough."""
    begun = set()
    for item in items:
        if item.get_closest_marker("sweep"):
            if item.function in begun:
                item.add_marker(pytest.mark.thorough)
            begun.add(item.function)


@pytest.fixture(scope="session", autouse=True)
def guard(tmp_path_factory):
    guard = Guard(tmp_path_factory.mktemp("decoys"), [*os.get_exec_path(), "/usr/sbin", "/sbin"])
    os.environ["PATH"] = os.pathsep.join([str(guard.folder), *os.get_exec_path()])
    sys.addaudithook(guard.audit)
    return guard


@pytest.fixture(autouse=True)
def _nothing_forbidden(guard):
    yield
    assert guard.attempts() == [], "A test that needs one of these must bring a stand-in."


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """No test reads or writes the real user's games or settings, or reaches this computer's NetworkManager."""
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    empty = tmp_path / "no-settings.toml"
    empty.touch()
    monkeypatch.setenv("CRIBPI_CONFIG", str(empty))


@pytest.fixture(scope="session")
def fork():
    if sys.platform != "linux":  # elsewhere the system's libraries may not survive a fork
        yield new_interpreter
        return
    with closing(Forker()) as forker:
        yield forker.launch


@pytest.fixture
def serve(tmp_path, fork):
    """Makes real server processes, and ends them after the test."""
    made = []

    def make(*flags, folder=None, **options):
        # A loader reads its variables only as a program starts, and the guard checks them then.
        options.setdefault("launch", new_interpreter if options.get("env") else fork)
        made.append(Served(folder or tmp_path / f"server-{len(made)}", *flags, **options))
        return made[-1].start()

    yield make
    for server in made:
        if server.process:
            server.kill()
    assert not [server.output for server in made if "Traceback" in server.output]


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def in_process(tmp_path, monkeypatch, caplog):
    """Makes appliances that need no process. `constants` are set by their dotted names."""
    numbers, crashes = itertools.count(), []
    monkeypatch.setattr(threading, "excepthook", crashes.append)

    def make(folder=None, constants=None, kind=InProcess, **options):
        for name, value in (constants or {}).items():
            monkeypatch.setattr(name, value)
        appliance = kind(folder or tmp_path / f"appliance-{next(numbers)}", **options)
        running.callback(appliance.stop)
        return appliance.start()

    with ExitStack() as running:
        yield make
    logged = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    assert crashes + [record.exc_info for record in logged if record.exc_info] == []


@pytest.fixture
def table(tmp_path):
    with open_table(Folder(tmp_path / "data"), has_camera=True) as table:
        yield table
