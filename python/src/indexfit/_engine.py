"""The Java process that runs the commands. setup.py uses this module too, so it needs only the standard library."""

import atexit
import base64
import inspect
import json
import os
import subprocess
import sys
import tempfile
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

JAVA = Path(__file__).parent / "java"

_BAD_INPUT = 2
_UNKNOWN_MODEL = 3
_PIPE_BYTES = 1 << 20


class InvalidInputError(ValueError):
    """Bad data or a bad option. The message gives the place, the cause and the remedy."""


class EngineError(RuntimeError):
    """Java is missing, ran out of memory or stopped. The next call starts it again."""


class IndexfitWarning(UserWarning):
    """A reason to doubt a fit."""


class IndexfitNote(IndexfitWarning):
    """What was dropped, filled in or extrapolated."""


class Payload(Protocol):
    def layout(self) -> dict[str, Any]:
        """The request's description of the table."""

    def chunks(self) -> Iterator[memoryview]:
        """The table's bytes. Each chunk is valid until the next is taken."""


@dataclass
class ModelFile:
    """The text of a model file, and the key under which an engine may still hold it."""

    text: str
    key: str | None = None


@dataclass
class Reply:
    output: str
    columns: dict[str, bytes | list[str]]


class _Process:
    def __init__(self) -> None:
        launcher = [str(JAVA / "indexfit.cmd")] if os.name == "nt" else ["/bin/sh", str(JAVA / "indexfit")]
        with ExitStack() as resources:
            self.errors = resources.enter_context(tempfile.TemporaryFile())
            # In a process group of its own, Ctrl-C at a prompt does not reach it.
            self.child = subprocess.Popen(
                [*launcher, "engine"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self.errors,
                start_new_session=True,
            )
            self.resources = resources.pop_all()
        if sys.platform == "linux" and self.child.stdin:
            import fcntl

            # A wider pipe takes a large table in fewer turns. The system may refuse it.
            with suppress(OSError):
                fcntl.fcntl(self.child.stdin, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)

    def exchange(self, request: Mapping[str, Any], chunks: Iterable[memoryview]) -> dict[str, Any]:
        assert self.child.stdin and self.child.stdout
        with suppress(BrokenPipeError):
            self.child.stdin.write(json.dumps(request).encode() + b"\n")
            for chunk in chunks:
                self.child.stdin.write(chunk)
            self.child.stdin.flush()
        line = self.child.stdout.readline()
        if not (line.startswith(b"{") and line.endswith(b"\n")):
            raise EngineError(self._last_words(line))
        return json.loads(line)

    def _last_words(self, line: bytes) -> str:
        with suppress(subprocess.TimeoutExpired):
            self.child.wait(timeout=2)
        self.errors.seek(0)
        said = (line + self.errors.read()).decode(errors="replace").strip()
        return f"The Java engine stopped with status {self.child.returncode}. " + (
            said or "If the system ended it for lack of memory, limit its heap, as in JAVA_OPTS=-Xmx2g."
        )

    def stop(self) -> None:
        self.child.kill()
        # Leaving the block closes the pipes and waits.
        with suppress(BrokenPipeError), self.resources, self.child:
            pass


class _Engine:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.process: _Process | None = None

    def ask(self, request: Mapping[str, Any], table: Payload | None) -> dict[str, Any]:
        with self.lock:
            if self.process is None or self.process.child.poll() is not None:
                self.stop()
                self.process = _Process()
            try:
                return self.process.exchange(request, table.chunks() if table else ())
            except BaseException:
                # After Ctrl-C too: this ends the fit, and leaves no half of a message in a pipe.
                self.stop()
                raise

    def stop(self) -> None:
        process, self.process = self.process, None
        if process is not None:
            process.stop()


# By process id, so that a fork leaves its parent's engine alone.
_engines: dict[int, _Engine] = {}


def _engine() -> _Engine:
    return _engines.setdefault(os.getpid(), _Engine())


atexit.register(lambda: _engine().stop())


def run(
    command: Sequence[str],
    options: Mapping[str, object] | None = None,
    table: Payload | None = None,
    model: ModelFile | None = None,
) -> Reply:
    """Runs a command, with its notes as warnings. An option that is None is left out, and a list holds names."""
    request: dict[str, Any] = {
        "command": command,
        "options": {
            key.replace("_", "-"): _typed(value) for key, value in (options or {}).items() if value is not None
        },
        "table": table.layout() if table else None,
    }
    reply = _engine().ask({**request, "modelKey": model.key}, table) if model and model.key else None
    if reply is None or reply["status"] == _UNKNOWN_MODEL:
        reply = _engine().ask({**request, "model": model.text if model else None}, table)
    if model:
        model.key = reply["modelKey"]
    warn(reply["notes"], IndexfitNote)
    if reply["status"] != 0:
        raise (InvalidInputError if reply["status"] == _BAD_INPUT else EngineError)(reply["error"])
    columns = {c["name"]: c["texts"] if "texts" in c else base64.b64decode(c["numbers"]) for c in reply["columns"]}
    return Reply(reply["output"], columns)


def _typed(value: object) -> str | list[str]:
    if isinstance(value, (list, tuple)):
        return [str(item) for item in value]
    return str(value).lower() if isinstance(value, bool) else str(value)


def warn(messages: Sequence[str], category: type[Warning]) -> None:
    """Warns at the first line outside this package."""
    frame, level = inspect.currentframe(), 1
    while messages and frame and Path(frame.f_code.co_filename).parent == JAVA.parent:
        frame, level = frame.f_back, level + 1
    for message in messages:
        warnings.warn(message, category, stacklevel=level)
