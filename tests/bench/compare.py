"""Runs the real server and our two builds on the same work, and prints the ratios."""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import workload
from contestants import BINARY, OurServer, RealServer, Round, package_round, server_round

ROUNDS = 3
# The measure, its unit, and the ratios to reach, if any, in the npm package and in `serve`.
ROWS = [
    ("Launch to first answer", "launch_ms", "ms", 30, 100),
    ("Register the CRDs", "register_ms", "ms", 10, 30),
    ("One dry-run create", "create_ms", "ms", 8, 12),
    ("The same, through the conformance harness", "harness_create_ms", "ms", 8, None),
    ("Resident memory", "memory_mb", "MB", 5, 15),
]


def main() -> int:
    work = workload.load()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "workload.json")
        file.write_text(json.dumps(work))
        rounds = [
            (
                server_round(RealServer(controllers=False), work),
                package_round(file),
                server_round(OurServer(BINARY), work),
            )
            for _ in range(ROUNDS)
        ]
        real, package, serve = (list(column) for column in zip(*rounds, strict=True))
        if any(ours.statuses != real[0].statuses for ours in package + serve):
            print("The verdicts differ from the real server's, so the times would mean nothing.", file=sys.stderr)
            return 1
        print(f"{work['name']}: {len(work['crds'])} CRDs and {len(work['creates'])} creates, all verdicts alike.\n")
        print_table(real, package, serve)
        print(f"\n`validate` judges {validate_rate(work, Path(folder)):,.0f} objects a second.\n")
    return 0


def print_table(real: list[Round], package: list[Round], serve: list[Round]) -> None:
    print("| | kube-apiserver + etcd | npm package in Node.js | `serve`, over HTTPS |\n| --- | --- | --- | --- |")
    for title, measure, unit, *goals in ROWS:
        theirs, *ours = (statistics.median(getattr(r, measure) for r in rounds) for rounds in (real, package, serve))
        cells = [
            f"{rounded(value)} {unit}, {theirs / value:.1f}×" + (f" (goal {goal}×)" if goal else "")
            for value, goal in zip(ours, goals, strict=True)
        ]
        print(f"| {title} | {rounded(theirs)} {unit} | {' | '.join(cells)} |")


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def validate_rate(work: workload.Workload, folder: Path) -> float:
    """Objects a second over the whole run of the program, reading and registering included."""
    files = 100
    (folder / "crds.json").write_text("\n".join(work["crds"]))
    (folder / "objects").mkdir()
    for number in range(files):
        (folder / "objects" / f"{number}.yaml").write_text("\n---\n".join(c["body"] for c in work["creates"]))
    argv = [str(BINARY), "validate", "--crd", str(folder / "crds.json"), str(folder / "objects")]
    seconds = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        done = subprocess.run(argv, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        seconds.append(time.perf_counter() - start)
        if done.returncode != 1:
            raise SystemExit(f"validate should have found the invalid objects: {done.stderr.decode()[-500:]}")
    return files * len(work["creates"]) / statistics.median(seconds)


if __name__ == "__main__":
    sys.exit(main())
