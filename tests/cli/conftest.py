import json
import subprocess
import sys

import pytest


class Cli:
    command = (sys.executable, "-m", "voice_agent")

    def __init__(self, folder):
        self.folder = folder

    def run(self, *arguments, typed=""):
        options = {"capture_output": True, "text": True, "timeout": 240, "check": False}
        return subprocess.run([*self.command, *arguments], input=typed, cwd=self.folder, **options)

    def json(self, *arguments, typed=""):
        done = self.run(*arguments, "--json", typed=typed)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    def start(self, *arguments, **options):
        return subprocess.Popen([*self.command, *arguments], cwd=self.folder, text=True, **options)


@pytest.fixture
def cli(tmp_path):
    return Cli(tmp_path)
