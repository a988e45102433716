#!/usr/bin/env python3
"""Times `irscope reduce` beside mlir-reduce-22, in the same run, and prints a Markdown table.

Each case crashes or is miscompiled under the pipeline of its `// Pipeline:` line, or else the
default one. Its last function is spliced into the middle of the function that make_model.py prints.
"""

import argparse
import json
import os
import re
import shlex
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from benchmark import BIN, PIPELINE, Column, Figure, print_table, ratio

IRSCOPE = str(BIN / "irscope")
FUNCTION = re.compile(
    r"(?P<before>.*)^func\.func @(?P<name>\w+)\((?P<arguments>[^\n]*?)\)"
    r"(?: -> \(?(?P<types>[^\n]*?)\)?)? \{\n(?P<body>.*)^  return(?: (?P<values>[^:\n]*) :[^\n]*)?\n\}",
    re.DOTALL | re.MULTILINE,
)


def splice(case: str, model: str) -> str:
    host = FUNCTION.match(model)
    guest = FUNCTION.match(re.sub(r"%(?=\w)", "%case_", case))
    if not host or not guest:
        raise SystemExit("the model and each case must end with a function that has one return")
    functions = (host, guest)

    def both(part: str) -> str:
        return ", ".join(each[part] for each in functions if each[part])

    lines = host["body"].splitlines(keepends=True)
    middle = next(n for n in range(len(lines) // 2, len(lines)) if lines[n].startswith("  %"))
    return (
        f"{host['before']}{guest['before']}"
        f"func.func @{guest['name']}({both('arguments')}) -> ({both('types')}) {{\n"
        f"{''.join(lines[:middle])}{guest['body']}{''.join(lines[middle:])}"
        f"  return {both('values')} : {both('types')}\n}}\n"
    )


def count_ops(path: Path) -> int:
    generic = subprocess.check_output(["mlir-opt-22", "--mlir-print-op-generic", path], text=True)
    return len(re.findall(r'"\w+\.[\w.]+"\(', generic))


def reduce_with_peer(source: Path, test: str, seconds: float) -> tuple[int, float]:
    """The peer writes nothing when it is stopped, so its test keeps the shortest case so far."""
    best, script = source.with_name("best.mlir"), source.with_name("test.sh")
    best.write_text(subprocess.check_output(["mlir-opt-22", source], text=True))
    kept = shlex.quote(str(best))
    script.write_text(
        f'#!/bin/sh\n{test} || exit 0\n[ "$(wc -l <"$1")" -ge "$(wc -l <{kept})" ] ||\n'
        f'  {{ cp "$1" {kept}.new && mv {kept}.new {kept}; }}\nexit 1\n'
    )
    script.chmod(0o755)
    start = time.perf_counter()
    with subprocess.Popen(
        ["mlir-reduce-22", source, f"--reduction-tree=traversal-mode=0 test={script}", "-o", os.devnull],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "TMPDIR": str(source.parent)},
        start_new_session=True,
    ) as peer:
        try:
            peer.wait(seconds)
        except subprocess.TimeoutExpired:
            os.killpg(peer.pid, signal.SIGKILL)
    taken = time.perf_counter() - start
    return count_ops(best), taken


def column(case: Path, model: str, folder: Path, peer_seconds: float) -> Column:
    source, session, reduced = (folder / name for name in ("in.mlir", "in.irscope", "out.mlir"))
    text = case.read_text()
    stated = re.search(r"^// Pipeline: (.*)", text, re.MULTILINE)
    pipeline = f"--pass-pipeline={stated[1] if stated else PIPELINE}"
    source.write_text(splice(text, model))

    start = time.perf_counter()
    subprocess.run([IRSCOPE, "record", source, pipeline, "-o", session], capture_output=True, check=False)
    result = json.loads(subprocess.check_output([IRSCOPE, "reduce", session, "-o", reduced, "--json"]))
    seconds = time.perf_counter() - start
    if not result["confirmed"]:
        raise SystemExit(f"what {case} was reduced to does not fail on its own")

    irscope, flag, scratch = (shlex.quote(str(word)) for word in (IRSCOPE, pipeline, session))
    if result["kind"] == "crash":
        test = f'mlir-opt-22 --mlir-disable-threading "$1" {flag} -o /dev/null; [ $? -gt 128 ]'
    else:
        test = f'{irscope} record "$1" {flag} -o {scratch} && {irscope} check {scratch}; [ $? = 6 ]'
    own, ours = count_ops(case), count_ops(reduced)
    theirs, their_seconds = reduce_with_peer(source, test, peer_seconds)
    return {
        "Its own ops": Figure(str(own)),
        "`reduce`: ops": ratio(ours / own, 2, f"{ours}, "),
        "`reduce`: time": Figure(f"{seconds:.1f} s"),
        "Peer: ops": Figure(f"{theirs:,}"),
        "Peer: time": Figure("stopped" if their_seconds >= peer_seconds else f"{their_seconds:.1f} s"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blocks", default="500")
    parser.add_argument("--peer-seconds", type=float, default=300, help="when to stop the peer")
    parser.add_argument("cases", nargs="+", type=Path)
    arguments = parser.parse_args()
    model = subprocess.check_output([Path(__file__).with_name("make_model.py"), arguments.blocks], text=True)
    with tempfile.TemporaryDirectory() as name:
        print_table({p.stem: column(p, model, Path(name), arguments.peer_seconds) for p in arguments.cases})


if __name__ == "__main__":
    main()
