#!/usr/bin/env python3
"""Lists the commands, flags and JSON keys that a release prints: record_interface.py LAUNCHER

The lists go to a new folder of resources/released, named after the release. The keys are those of the commands in
runs.txt, where DATA is a table and OUT a temporary folder.
"""
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
RELEASED = ROOT / "cli/src/test/resources/released"
DATA = ROOT / "io/src/test/resources/models/0.2.0/training-rows.csv"
KINDS = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}


def output(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def flags(launcher: str) -> Iterator[str]:
    """Each command with each of its flags, and VALUE if the flag takes one."""
    for command in re.findall(r"^  ([a-z]+)  ", output(launcher, "--help"), re.MULTILINE):
        usage = output(launcher, command, "--help")
        for short, long, value in re.findall(r"^  (?:(-\w), |    )(--[\w-]+)( \S)?", usage, re.MULTILINE):
            yield from (f"{command} {flag}{' VALUE' if value else ''}" for flag in (short, long) if flag)


def keys(value: object, path: str) -> Iterator[str]:
    """The path of each key, and again with the kind of its value unless that is null."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield f"{path}.{key}"
            if member is not None:
                yield f"{path}.{key} {KINDS[type(member)]}"
            yield from keys(member, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")


def printed_keys(launcher: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        for line in (RELEASED / "runs.txt").read_text().splitlines():
            words = [str(DATA) if word == "DATA" else word.replace("OUT", scratch) for word in line.split()]
            printed = output(launcher, *words)
            if "--json" in words:
                yield from keys(json.loads(printed), words[0])


def main(launcher: str) -> None:
    folder = RELEASED / output(launcher, "--version").split()[1]
    folder.mkdir()
    (folder / "flags.txt").write_text("".join(f"{flag}\n" for flag in flags(launcher)))
    found = set(printed_keys(launcher))
    with_kind = {key.split()[0] for key in found if " " in key}
    (folder / "keys.txt").write_text("".join(f"{key}\n" for key in sorted(found - with_kind)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
