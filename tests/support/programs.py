"""Programs from outside Python's packages. A test without its program skips with a hint, but never in CI."""

import importlib
import os
import shutil
import sys

import pytest


def missing(hint):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(hint)


def need(program, package=None):
    return shutil.which(program) or missing(
        f"{program} is not installed: sudo apt install {package or program}"
    )


def need_module(name, hint):
    try:
        return importlib.import_module(name)
    except ImportError:
        return missing(hint)


def need_linux_compiler():
    return need("cc", "gcc") if sys.platform == "linux" else missing("This test needs Linux.")
