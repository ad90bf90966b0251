"""The memory of `serve` with 500 large CRDs: copies of the Prometheus operator's, each set in a group of its own."""

from __future__ import annotations

import json
import time
from typing import Any

import workload
from contestants import BINARY, OurServer, Wire, list_path, resident_mb
from harness import corpus
from harness.targets import CRDS

COUNT = 500


def main() -> None:
    if not workload.PROMETHEUS_OPERATOR.exists():
        print("There is no corpus, so the memory for 500 CRDs is not measured.\n")
        return
    calls = corpus.parse(workload.PROMETHEUS_OPERATOR)
    originals = [call["body"] for call in calls if (call["method"], call["path"]) == ("POST", CRDS)]
    size = 0
    with OurServer(BINARY) as server:
        wire = Wire(server)
        start = time.perf_counter()
        for number in range(COUNT):
            crd = in_group(originals[number % len(originals)], f"set{number // len(originals)}.example.com")
            body = json.dumps(crd)
            size += len(body)
            statuses = [wire.send(wire.encode("POST", CRDS, body)), wire.send(wire.encode("GET", list_path(crd)))]
            if statuses != [201, 200]:
                raise SystemExit(f"{crd['metadata']['name']} is not served: {statuses}")
        seconds = time.perf_counter() - start
        memory = resident_mb([process.pid for process in server.processes])
    print(f"{COUNT} CRDs, {size / 1e6:.0f} MB of JSON, served after {seconds:.1f} s: {memory:.0f} MB (goal 400).\n")


def in_group(crd: dict[str, Any], group: str) -> dict[str, Any]:
    name = f"{crd['spec']['names']['plural']}.{group}"
    return {**crd, "metadata": {**crd["metadata"], "name": name}, "spec": {**crd["spec"], "group": group}}


if __name__ == "__main__":
    main()
