"""Times the suites of tests/operator on the real binaries and on our stand-ins, their start and stop included."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness.releases import kubernetes_bin

OPERATOR = Path("tests/operator")
SUITES = {"controller": "The operator's", "apiserver": "Faulty webhooks, flags and the rest"}
ROUNDS = 3


def main(program: str = "target/release/crd-playground") -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        real, ours = kubernetes_bin(), folder / "bin"
        subprocess.run([program, "envtest", ours], stdout=subprocess.DEVNULL, check=True)
        # With the Makefile's flags, for which `make test` has filled Go's cache.
        build = ["go", "test", "-gcflags=all=-dwarf=false -l", "-vet=off", "-c", "-o", f"{folder}/"]
        packages = [f"./{suite}" for suite in SUITES]
        subprocess.run(build + packages, cwd=OPERATOR, env=os.environ | {"CGO_ENABLED": "0"}, check=True)

        print("| Suite | kube-apiserver + etcd | `crd-playground envtest` |\n| --- | --- | --- |")
        for suite, title in SUITES.items():
            rounds = [[seconds(folder, suite, assets) for assets in (real, ours)] for _ in range(ROUNDS)]
            theirs, own = (statistics.median(column) for column in zip(*rounds, strict=True))
            print(f"| {title} | {theirs:.2f} s | {own:.2f} s, {theirs / own:.1f}× |")
        print()


def seconds(folder: Path, suite: str, assets: Path) -> float:
    environment = os.environ | {"KUBEBUILDER_ASSETS": str(assets)}
    start = time.perf_counter()
    done = subprocess.run(
        folder / f"{suite}.test", cwd=OPERATOR / suite, env=environment, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(f"{suite} fails on {assets}, so its time would mean nothing:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - start


if __name__ == "__main__":
    main(*sys.argv[1:])
