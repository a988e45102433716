#!/usr/bin/env python3
"""Checks irscope against mlir-opt-22 on the folder that IRSCOPE_CORPUS names.

usage: check_corpus.py IRSCOPE CHECK [FILE...]

The slower checks take every third file, unless IRSCOPE_WHOLE_CORPUS is set.
"""

import collections
import functools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

SKIPPED = 77
OPT = "mlir-opt-22"
LLVM = Path(shutil.which(OPT) or OPT).resolve().parent.parent
BUFFERIZE = "one-shot-bufferize{bufferize-function-boundaries%s}"
LEDGER_OPS = ("memref.alloc", "memref.alloca", "memref.copy", "memref.cast", "bufferization.clone")
LARGEST_AUDITED = 1000
SAMPLED = ("loops", "analysis", "full", "llvm", "opt")
TO_BUFFERS = BUFFERIZE % "" + ",buffer-deallocation-pipeline,convert-bufferization-to-memref,canonicalize"
TO_LLVM = (
    "convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,"
    "convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts"
)


def run(*command, stdin=None):
    return subprocess.run(
        [str(word) for word in command], input=stdin, capture_output=True, text=True, check=False
    )


def stable(text):
    """MLIR names and orders its constant globals differently from run to run."""
    numbers = {}

    def rename(line):
        return re.sub(r"@__constant_\S+", lambda m: f"@g{numbers.setdefault(m[0], len(numbers))}", line)

    lines = text.splitlines()
    is_global = re.compile(r"\s*memref\.global .*@__constant_").match
    uses = [rename(line) for line in lines if not is_global(line)]
    return uses + sorted(rename(line) for line in lines if is_global(line))


def generic_ops(text):
    printed = run(OPT, "--mlir-print-op-generic", stdin=text).stdout
    return collections.Counter(re.findall(r'"(\w+\.[\w.]+)"\(', printed))


class Session:
    def __init__(self, path, *options):
        self.folder = tempfile.TemporaryDirectory()
        self.file = Path(self.folder.name) / "run.irscope"
        self.recorded = run(sys.argv[1], "record", path, "-o", self.file, *options)

    def text(self, command, *options):
        done = run(sys.argv[1], command, self.file, *options)
        assert done.returncode == 0, f"{command}: {done.stderr}"
        return done.stdout

    def json(self, command, *options):
        return json.loads(self.text(command, *options, "--json"))


def expect_same_as_mlir(path, preset, audit):
    session = Session(path, "--preset", preset, *(["--audit"] if audit else []))
    code = session.recorded.returncode
    assert code in (0, 1, 3), f"{preset}: exit {code}: {session.recorded.stderr[-600:]}"
    report = session.json("report")
    theirs = run(OPT, path, "--mlir-disable-threading", "--pass-pipeline=" + report["pipeline"])
    assert code == {0: 0, 1: 1}.get(theirs.returncode, 3), f"{preset}: exit {code}, not {theirs.returncode}"
    if code == 0:
        ours = run(OPT, stdin=session.text("show"))
        assert ours.returncode == 0, f"{preset}: {ours.stderr[:400]}"
        assert stable(ours.stdout) == stable(run(OPT, stdin=theirs.stdout).stdout), f"{preset}: other IR"
    elif code == 1:
        error = next(line for line in theirs.stderr.splitlines() if "error:" in line)
        assert error in session.recorded.stderr, f"{preset}: lacks {error}"
    return session, report


def is_small(path):
    return "models" not in path.parts or sum(generic_ops(path.read_text()).values()) < LARGEST_AUDITED


def check_default(path):
    session, report = expect_same_as_mlir(path, "default", is_small(path))
    counts = collections.Counter()
    made = set()
    for step in session.json("steps"):
        changes = sum(len(step[key]) for key in ("inserted", "erased", "modified", "moved"))
        counts["changes"] += changes
        counts["changes in pass steps"] += changes * (step["kind"] == "pass")
        made.update(step["inserted"])
    survivors = [entry for entry in report["inserted"] if entry["survives"]]
    assert {entry["op"] for entry in survivors} <= made, "the ledger lists an op of the input"
    before, after = generic_ops(session.text("show", "--step", 0)), generic_ops(session.text("show"))
    for name in LEDGER_OPS:
        listed = sum(entry["name"] == name for entry in survivors)
        assert after[name] - before[name] <= listed <= after[name], f"the ledger has {listed} {name}"
    for item in survivors + report["hoisting"]:
        counts["reasons"] += 1
        counts["unknown reasons"] += item["cause"] == "unknown"
    counts.update("finding " + finding["kind"] for finding in report["findings"])
    return counts


def check_loops(path):
    for preset in ("parallel", "affine"):
        expect_same_as_mlir(path, preset, False)
    return collections.Counter()


def check_full(path):
    _, report = expect_same_as_mlir(path, "full", True)
    survivors = [entry for entry in report["inserted"] if entry["survives"]]
    unknown = sum(entry["cause"] == "unknown" for entry in survivors)
    return collections.Counter({"reasons": len(survivors), "unknown reasons": unknown})


def check_llvm(path):
    """The audit is clean all the way down, and lowering changes no total."""
    lowered = Session(path, "--audit", "-p", f"{TO_BUFFERS},{TO_LLVM}")
    code = lowered.recorded.returncode
    assert code in (0, 1, 3), f"exit {code}: {lowered.recorded.stderr[-600:]}"
    if code != 0:
        return collections.Counter({"files that MLIR cannot lower": 1})
    before, after = (each.json("report")["totals"] for each in (Session(path, "-p", TO_BUFFERS), lowered))
    same = all(after[key] == before[key] for key in ("copies", "allocations", "peak_bytes"))
    # Lowering vectors makes buffers of its own, and other passes on the way erase dead code.
    grew = after["copies"] == before["copies"] and after["allocations"] > before["allocations"]
    shrank = before["allocations"] > after["allocations"] == lowered.text("show").count("llvm.call @malloc")
    assert same or grew or (shrank and after["copies"] <= before["copies"]), f"{before} became {after}"
    return collections.Counter({"files with the same totals after lowering": same})


def check_analysis(path):
    counts = collections.Counter()
    for heuristic in ("bottom-up", "top-down", "bottom-up-from-terminators"):
        options = f" analysis-heuristic={heuristic} test-analysis-only dump-alias-sets"
        session = Session(path, "--pass-pipeline", "builtin.module(%s)" % (BUFFERIZE % options))
        if session.recorded.returncode != 0:
            continue
        # The last step holds MLIR's own annotations, and in them MLIR's own names for values.
        annotated = run(OPT, "--mlir-print-op-generic", stdin=session.text("show")).stdout
        theirs = collections.Counter(
            (name, index, verdict == '"true"')
            for name, verdicts in operand_annotations(annotated)
            for index, verdict in enumerate(verdicts.split(", "))
            if verdict != '"none"'
        )
        decisions = {(d["op"], d["operand"]): d for d in session.json("report")["decisions"]}
        names = {step["index"]: step["name"] for step in session.json("steps")}
        ours = collections.Counter((names[d["step"]], d["operand"], d["in_place"]) for d in decisions.values())
        assert ours == theirs, f"{heuristic}: {ours - theirs} against {theirs - ours}"
        counts["decisions"] += len(decisions)
        counts["unexplained decisions"] += sum(d["cause"] == "unknown" for d in decisions.values())
        if decisions:
            last = max(d["step"] for d in decisions.values())
            sizes = collections.Counter()
            for each in session.json("aliases", "--step", last):
                sizes[each["tensors"]] += each["tensors"]
            dumped = alias_set_sizes(annotated)
            assert all(sizes[size] == dumped[size] for size in sizes | dumped if size > 1), (
                f"{heuristic}: alias sets {sizes} against {dumped}"
            )
    return counts


def operand_annotations(generic):
    """Each annotated op's name and verdicts. The attributes of an op come after its regions."""
    open_ops = []
    for line in generic.splitlines():
        stripped = line.strip()
        start = re.match(r'(?:%\S+ = )?"([\w.]+)"\(', stripped)
        name = open_ops.pop() if stripped.startswith("})") else start[1] if start else None
        if start and stripped.endswith("({"):
            open_ops.append(name)
        verdicts = re.search(r"__inplace_operands_attr__ = \[([^\]]*)\]", line)
        if verdicts:
            yield name, verdicts[1]


def alias_set_sizes(generic):
    """How many values are in a set of each size."""
    sizes = collections.Counter()
    for found in re.finditer(r'\[("%[^"]*"(?:, "%[^"]*")*)\]', generic):
        sizes[found[1].count('"') // 2] += 1
    return sizes


def check_rejected(path):
    session = Session(path, "--timeout", 30)
    code, said = session.recorded.returncode, session.recorded.stderr
    if path.name.startswith("oldsyntax--"):
        assert code == 2 and re.search(r":\d+:\d+: error", said) and "is older syntax" in said, said
        upgraded = Session(path, "--upgrade")
        return collections.Counter({"old files that parse after --upgrade": upgraded.recorded.returncode != 2})
    session, report = expect_same_as_mlir(path, "default", True)
    assert report["status"] != "ok" and report["message"]
    suggestions = session.json("suggest")
    for each in suggestions:
        result = run(OPT, path, "--pass-pipeline=" + each["pipeline"])
        ops = generic_ops(result.stdout)
        clones = ops["bufferization.clone"]
        assert result.returncode == 0, each["pipeline"]
        # Those that were lowered to loops still count, and cannot be seen in the result.
        lowered = sum(e["lowered"] for e in Session(path, "-p", each["pipeline"]).json("report")["inserted"])
        lowered += generic_ops(session.text("show", "--step", 0))["linalg.copy"]
        seen = ops["memref.copy"] + clones
        assert seen <= each["copies"] <= seen + ops["linalg.copy"] + lowered, each["pipeline"]
        assert each["allocations"] == ops["memref.alloc"] + ops["memref.alloca"] + clones, each["pipeline"]
    return collections.Counter({"files with a suggestion that compiles": bool(suggestions)})


def check_dumps(path):
    session = Session(path)
    assert len(session.json("steps")) == path.read_text().count("IR Dump After")
    assert session.text("show").strip() == path.read_text().rsplit("//----- //", 1)[1].strip()
    return collections.Counter()


def check_opt(path):
    """irscope-opt prints and exits as mlir-opt does, and leaves a session."""
    flags = [path, "--pass-pipeline=builtin.module(%s,canonicalize)" % (BUFFERIZE % "")]
    with tempfile.TemporaryDirectory() as folder:
        session = Path(folder) / "run.irscope"
        theirs, ours = run(OPT, *flags), run(sys.argv[1] + "-opt", *flags, "--irscope-session", session)
        assert ours.returncode == theirs.returncode, f"exit {ours.returncode}, not {theirs.returncode}"
        assert stable(ours.stdout) == stable(theirs.stdout), "the output differs"
        assert ours.returncode < 0 or ours.stderr == theirs.stderr, "the diagnostics differ"
        assert ours.returncode != 0 or run(sys.argv[1], "steps", session).returncode == 0, "no session"
    return collections.Counter({f"exit {ours.returncode}": 1})


CHECKS = {
    "opt": (check_opt, ("cases", "models", "rejected")),
    "default": (check_default, ("cases", "models")),
    "loops": (check_loops, ("cases", "models")),
    "full": (check_full, ("cases",)),
    "llvm": (check_llvm, ("cases",)),
    "analysis": (check_analysis, ("cases", "models")),
    "rejected": (check_rejected, ("rejected",)),
    "dumps": (check_dumps, ("dumps",)),
}


def attempt(check, path):
    try:
        return check(path) + collections.Counter(files=1)
    except AssertionError as error:
        print(f"FAIL {path}: {error}", flush=True)
        return collections.Counter(failures=1)


def sweep(check, paths):
    """Runs a check on each file, side by side, and prints and returns the sum of its counts."""
    with ProcessPoolExecutor() as pool:
        totals = sum(pool.map(functools.partial(attempt, check), paths), collections.Counter())
    for name, count in sorted(totals.items()):
        print(f"{name}: {count}")
    return totals


def main():
    corpus = os.environ.get("IRSCOPE_CORPUS")
    if not corpus:
        print("Skipped: IRSCOPE_CORPUS does not name a corpus.")
        return SKIPPED
    check = sys.argv[2]
    paths = [Path(name) for name in sys.argv[3:]] or sorted(
        path for folder in CHECKS[check][1] for path in (Path(corpus) / folder).rglob("*") if path.is_file()
    )
    if check in SAMPLED and len(sys.argv) == 3 and not os.environ.get("IRSCOPE_WHOLE_CORPUS"):
        paths = paths[::3]
    totals = sweep(CHECKS[check][0], paths)
    meets_bounds = (
        totals["changes in pass steps"] * 100 < max(totals["changes"], 1)
        and totals["unknown reasons"] * 100 <= totals["reasons"]
        and (check != "rejected" or totals["files with a suggestion that compiles"] >= 7)
    )
    return 0 if totals["files"] and meets_bounds and not totals["failures"] else 1


if __name__ == "__main__":
    sys.exit(main())
