"""Times `validate` on a large repository of valid objects, beside kubeconform if that is on the PATH."""

from __future__ import annotations

import json
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import workload
from contestants import BINARY

OBJECTS = 28_000
FILES = 300
ROUNDS = 5
PLAIN = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z][\w./-]*")


@dataclass
class Run:
    seconds: float
    processor_seconds: float
    peak_mb: float
    status: int
    output: str


def main() -> None:
    work = workload.load()
    with tempfile.TemporaryDirectory() as name:
        commands = prepare(work, Path(name))
        rounds = [{program: run(argv) for program, argv in commands.items()} for _ in range(ROUNDS)]
    for runs in rounds:
        for program, done in runs.items():
            if done.status != 0 or not re.search(rf"\b{OBJECTS} valid|Valid: {OBJECTS}\b", done.output):
                raise SystemExit(f"{program} should have found every object valid:\n{done.output[-1000:]}")

    print(f"{work['name']}: {OBJECTS:,} objects in {FILES} files, all found valid.\n")
    print("| | Time | Processor time | Peak memory |\n| --- | --- | --- | --- |")
    times = {}
    for program in commands:
        seconds, processor, peak = (
            statistics.median(getattr(runs[program], measure) for runs in rounds)
            for measure in ("seconds", "processor_seconds", "peak_mb")
        )
        times[program] = seconds
        print(f"| `{program}` | {seconds:.2f} s | {processor:.2f} s | {peak:.0f} MB |")
    if "kubeconform" in times:
        print(f"\n`validate` is {times['kubeconform'] / times['validate']:.1f}× as fast (goal 4×, and under 60 MB).\n")
    else:
        print("\nkubeconform is not on the PATH, so there is no ratio.\n")


def prepare(work: workload.Workload, folder: Path) -> dict[str, list[str]]:
    """Writes the repository, and gives the command line of each contestant."""
    crds, objects, schemas = folder / "crds.json", folder / "objects", folder / "schemas"
    crds.write_text("\n".join(work["crds"]))
    subprocess.run([BINARY, "schema", crds, "--output-dir", schemas], stdout=subprocess.DEVNULL, check=True)
    valid = [json.loads(create["body"]) for create in work["creates"] if create["valid"]]
    objects.mkdir()
    for file in range(FILES):
        documents = []
        for number in range(file, OBJECTS, FILES):
            sample = valid[number % len(valid)]
            named = {**sample, "metadata": {**sample["metadata"], "name": f"object-{number}"}}
            documents.append("\n".join(yaml_lines(named)))
        (objects / f"{file}.yaml").write_text("\n---\n".join(documents) + "\n")

    commands = {"validate": [str(BINARY), "validate", "--crd", str(crds), str(objects)]}
    if kubeconform := shutil.which("kubeconform"):
        location = f"{schemas}/{{{{.Group}}}}/{{{{.ResourceKind}}}}_{{{{.ResourceAPIVersion}}}}.json"
        commands["kubeconform"] = [kubeconform, "-summary", "-schema-location", location, str(objects)]
    return commands


def yaml_lines(value: dict[str, Any] | list[Any]) -> Iterator[str]:
    """Block style, as people write it."""
    if isinstance(value, list):
        for item in value:
            lines = yaml_lines(item) if is_block(item) else [scalar(item)]
            yield from (f"{'  ' if number else '- '}{line}" for number, line in enumerate(lines))
        return
    for key, item in value.items():
        if is_block(item):
            yield f"{scalar(key)}:"
            yield from (line if isinstance(item, list) else f"  {line}" for line in yaml_lines(item))
        else:
            yield f"{scalar(key)}: {scalar(item)}"


def is_block(value: object) -> bool:
    return isinstance(value, dict | list) and len(value) > 0


def scalar(value: object) -> str:
    return value if isinstance(value, str) and PLAIN.fullmatch(value) else json.dumps(value)


def run(argv: list[str]) -> Run:
    """The peak is read from /proc while the program runs: `ru_maxrss` would count Python's own, from before `exec`."""
    with tempfile.TemporaryFile("w+") as output:
        start, before = time.perf_counter(), os.times()
        process = subprocess.Popen(argv, stdout=output, stderr=output)
        peak_kb = 0
        while process.poll() is None:
            if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
                peak_kb = int(found[1])
            time.sleep(0.005)
        seconds, after = time.perf_counter() - start, os.times()
        processor = after.children_user + after.children_system - before.children_user - before.children_system
        output.seek(0)
        return Run(seconds, processor, peak_kb * 1024 / 1e6, process.returncode, output.read())


if __name__ == "__main__":
    main()
