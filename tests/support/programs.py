"""The outside programs that some tests run, and ports to run them on."""

import os
import shutil
import socket
from pathlib import Path

import pytest


def installed(name, *folders):
    """Skips the test without it, or fails it in CI."""
    if found := shutil.which(name, path=os.pathsep.join((*map(str, folders), os.environ["PATH"]))):
        return Path(found).resolve()
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"{name} is not installed. .ci/run shows the Debian packages that the tests need.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return unused.getsockname()[1]
