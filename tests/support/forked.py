"""Runs a command in a process of its own, forked from one that has already done the slow loading."""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

_FORKING = multiprocessing.get_context("forkserver")
_FORKING.set_forkserver_preload(
    [
        "voice_agent.cli.main",
        "voice_agent.cli.chat",
        "voice_agent.simulation.simulator",
        "tests.support.loaded_reader",
    ]
)
_STREAMS = ("stdin", "stdout", "stderr")


def run_forked(arguments, folder, typed="", timeout_s=240):
    arguments = list(map(str, arguments))
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, name) for name in _STREAMS]
        files[0].write_text(typed)
        process = _FORKING.Process(target=_command, args=(arguments, folder, dict(os.environ), files))
        process.start()
        process.join(timeout_s)
        process.kill()
        process.join()
        return CompletedProcess(arguments, process.exitcode, files[1].read_text(), files[2].read_text())


def _command(arguments, folder, environment, files):
    from voice_agent.cli.main import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, (name, file) in enumerate(zip(_STREAMS, files, strict=True)):
        stream = file.open("w" if number else "r")
        os.dup2(stream.fileno(), number)
        setattr(sys, name, stream)
    sys.argv = ["voice-agent", *arguments]
    main()
