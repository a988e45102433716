#!/usr/bin/env python3
"""Runs the first RUN line of each of MLIR's own tests with irscope-opt in the place of mlir-opt."""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from check_corpus import LLVM, SKIPPED


def first_command(text):
    command = ""
    for line in re.findall(r"RUN:(.*)", text):
        command += line.rstrip().removesuffix("\\")
        if not line.rstrip().endswith("\\"):
            break
    return command


def failure_of(test, tool):
    with tempfile.TemporaryDirectory() as folder:
        command = re.sub(r"(?<![\w-])mlir-opt(?![\w-])", tool, first_command(test.read_text()))
        for name, value in ("%s", test), ("%S", test.parent), ("%p", test.parent), ("%t", folder + "/t"):
            command = command.replace(name, str(value))
        path = {"PATH": f"{LLVM}/bin:" + os.environ["PATH"]}
        ended = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, env=path, capture_output=True)
    return f"{test.name}: {ended.stderr.decode(errors='replace')[:400]}" if ended.returncode else None


def main():
    tests = sorted((Path(os.environ.get("IRSCOPE_CORPUS", "/nonexistent")).resolve() / "lit").glob("*.mlir"))
    if not tests:
        return SKIPPED
    with ThreadPoolExecutor(2) as pool:
        failures = [each for each in pool.map(lambda test: failure_of(test, sys.argv[1]), tests) if each]
    print(*failures, f"{len(tests) - len(failures)} of {len(tests)} pass", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
