import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import missing, need
from tools.get_programs import NETWORK_MANAGER, WANTS_NETWORK_MANAGER

HERE, ROOT = Path(__file__).parent, Path(__file__).parents[2]
PRIVATE = ["--net", "--mount", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc"]


@pytest.mark.skipif(
    not WANTS_NETWORK_MANAGER, reason="On a throwaway machine: CRIBPI_TEST_NETWORK_MANAGER=1 make test"
)
@pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="Private namespaces need root on Linux."
)
def test_a_real_network_manager_lets_the_service_do_its_work_and_no_more(tmp_path):
    need("ip", "iproute2")
    need("dbus-daemon", "dbus")
    if not any((root / "usr/sbin/NetworkManager").exists() for root in (NETWORK_MANAGER, Path("/"))):
        missing("NetworkManager is not unpacked: python tools/get_programs.py")
    inside = [HERE / "private_network.sh", NETWORK_MANAGER, tmp_path, ROOT / "hardware"]
    program = [sys.executable, HERE / "on_a_virtual_cable.py"]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [ROOT, *sys.path]))}
    done = subprocess.run(
        [need("unshare"), *PRIVATE, *inside, *program], capture_output=True, env=env, timeout=120
    )
    assert done.returncode == 0, done.stderr.decode()
    assert json.loads(done.stdout) == {
        "allowed": ["network-control", "settings.modify.system", "wifi.scan", "wifi.share.protected"],
        "without a radio": "failed",
        "files on trial": [],
        "files once saved": ["0o600"],
        "names": ["../café \n[x]", "Open"],
        "hotspot": [None, "hotspot", "10.42.0.1"],
    }
