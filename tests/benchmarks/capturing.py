#!/usr/bin/env python3
"""Times flang-22 under `irscope capture` beside flang-22 alone, in the same run, and prints a Markdown table."""

import argparse
import tempfile
from pathlib import Path

from benchmark import BIN, Column, Figure, measure, print_table, ratio, undisturbed

REPEATS = 15


def column(source: Path, level: str, folder: Path, binaries: Path) -> Column:
    def compile_to(name: str) -> list[str]:
        return ["flang-22", level, "-c", "-module-dir", str(folder), str(source), "-o", str(folder / name)]

    capture = [str(binaries / "irscope"), "capture", "-o", str(folder / "runs"), "--"]
    commands = (compile_to("plain.o"), capture + compile_to("captured.o"))
    rounds = [[measure(command, folder / "output") for command in commands] for _ in range(REPEATS)]
    plain, captured = (undisturbed(costs) for costs in zip(*rounds))
    is_same = (folder / "plain.o").read_bytes() == (folder / "captured.o").read_bytes()
    return {
        "`flang-22`": Figure(f"{plain.seconds:.3f} s"),
        "Under `capture`": ratio(captured.seconds / plain.seconds, 2),
        "The object file": Figure("the same" if is_same else "differs"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=BIN, help="the folder that holds irscope")
    parser.add_argument("inputs", nargs="+", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        print_table(
            {
                f"{path.stem} {level}": column(path, level, Path(name), arguments.bin)
                for path in arguments.inputs
                for level in ("-O0", "-O2")
            }
        )


if __name__ == "__main__":
    main()
