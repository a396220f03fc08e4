"""What an installed copy needs, short of building one."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a checkout")
def test_the_wheel_leaves_out_none_of_the_packages_files():
    """Hatchling takes the whole package, except what git ignores: a new .wav or .db would go missing."""
    build = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    assert build == {"targets": {"wheel": {"packages": ["voice_agent"]}}}
    listing = ("git", "ls-files", "--cached", "--others", "--ignored", "--exclude-standard", "voice_agent")
    ignored = subprocess.run(listing, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert [path for path in ignored.splitlines() if "__pycache__" not in path] == []


def test_the_pytest_plugin_brings_nothing_into_other_projects_runs():
    code = "import sys, pytest; a = set(sys.modules); import voice_agent.simulation.pytest_plugin; "
    code += "print(*{name.split('.')[0] for name in set(sys.modules) - a} - sys.stdlib_module_names)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["voice_agent"]
