import re
import subprocess
import sys
from pathlib import Path

import pytest

from cribpi.appliance import Appliance
from cribpi.config.settings import ServerSettings, Settings
from cribpi_web.api.openapi import ROUTES
from tests.support.talk import DEAL

# Much that fits the schema is against the rules, so "valid data is accepted" is not among them.
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance,negative_data_rejection"


def test_every_api_route_is_described(tmp_path):
    appliance = Appliance(Settings(server=ServerSettings("127.0.0.1", 0, str(tmp_path))), simulate=True)
    rules = {re.sub(r"<int:(\w+)>", r"{\1}", rule.rule) for rule in appliance.app.url_map.iter_rules()}
    appliance.parts.close()
    assert {rule for rule in rules if rule.startswith("/api/")} == {*ROUTES, "/api/openapi.json"}


@pytest.mark.thorough
def test_schemathesis_finds_nothing(server, tmp_path):
    server.new_game()
    server.play(DEAL)
    program = Path(sys.executable).with_name("schemathesis")
    options = ["--checks", CHECKS, "--exclude-path-regex", "events$", "--max-examples", "25", "--seed", "1"]
    options += [
        "--phases",
        "examples,coverage,fuzzing",
        "--generation-database",
        "none",
        "--suppress-health-check",
        "all",
    ]
    url = f"http://127.0.0.1:{server.port}/api/openapi.json"
    done = subprocess.run([program, "run", url, *options], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:]
    assert f"Tested: {len(ROUTES) - 2}" in done.stdout
