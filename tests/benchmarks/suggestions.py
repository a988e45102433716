#!/usr/bin/env python3
"""Prints a Markdown table of what the best suggestion gains on each input file."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

IRSCOPE = Path(__file__).resolve().parents[2] / "build" / "bin" / "irscope"


def irscope(*arguments: str) -> str:
    return subprocess.run([IRSCOPE, *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout


def row(source: Path, session: str) -> str:
    irscope("record", str(source), "-o", session)
    before: dict[str, Any] = json.loads(irscope("report", session, "--json"))["totals"]
    found: list[dict[str, Any]] = json.loads(irscope("suggest", session, "--json"))
    after = found[0] if found else before
    change = after["explanation"].split(":")[0] if found else "None helps"
    cells = [f"{before[key]} → {after[key]}" for key in ("copies", "allocations", "peak")]
    return f"| {source.stem} | {' | '.join(cells)} | {change} |"


def main() -> None:
    print("| Model | Copies | Allocations | Peak | Best suggestion |\n" + "| --- " * 5 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:]:
            print(row(Path(name), f"{folder}/run.irscope"), flush=True)


if __name__ == "__main__":
    main()
