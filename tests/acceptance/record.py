"""Records whether the real Kubernetes 1.30 to 1.33 accept CRDs and policies, and why not.

    PYTHONPATH=tests/conformance python3 -B tests/acceptance/record.py [--corpus FOLDER --output FILE]

Without options it records the cases of cases.py in recorded.jsonl, which core/tests/acceptance.rs plays.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
from pathlib import Path

from cases import ADMISSION, CRDS, Object, cases, repeated
from harness import corpus
from harness.targets import Reference, TargetDown

RELEASES = ["1.30.3", "1.31.4", "1.32.3", "1.33.4"]
# A refusal tells a rule's cost only near the budget, so a corpus's schemas are also tried this many times over.
CARDINALITY = 3_000


def install(version: str) -> Path:
    prefix = Path.home() / ".cache" / f"kubernetes-{version}"
    if not (prefix / "bin" / "kube-apiserver").exists():
        packages = [f"kubernetes-server={version}", f"kubernetes-client={version}", "etcd"]
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", *packages], check=True)
    return prefix


def costlier(crd: Object) -> Object:
    """The CRD with its last version only, whose `spec` is repeated in a map."""
    version = crd["spec"]["versions"][-1]
    spec = version["schema"]["openAPIV3Schema"].get("properties", {}).get("spec", {"type": "object"})
    schema = {"type": "object", "properties": {"spec": repeated(spec, CARDINALITY)}}
    only = {"name": version["name"], "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
    return crd | {"spec": crd["spec"] | {"versions": [only]}}


def corpus_cases(folder: Path) -> list[tuple[str, str, Object]]:
    """Every edition of every CRD and policy, as a creation."""
    found: dict[str, tuple[str, str, Object]] = {}
    for path in sorted(folder.glob("*.jsonl.gz")):
        for call in corpus.parse(path):
            if call["method"] not in ("POST", "PUT") or not call["path"].startswith((CRDS, ADMISSION)):
                continue
            collection = "/".join(call["path"].partition("?")[0].split("/")[:5])
            name, body = f"{path.name}: {call['name']}", call["body"]
            text = json.dumps(body, sort_keys=True)
            found.setdefault(text, (name, collection, body))
            is_accepted = call.get("expect", {}).get("status") == 201
            if is_accepted and collection == CRDS and "x-kubernetes-validations" in text and '"spec"' in text:
                repeated_body = costlier(body)
                if "x-kubernetes-validations" in json.dumps(repeated_body):
                    found[f"costlier {text}"] = (f"{name}, costlier", collection, repeated_body)
    return list(found.values())


def answer(server: Reference, path: str, body: Object) -> list[str]:
    """The reasons for the refusal, in order. There are none if the object is accepted."""
    try:
        reply = server.request("POST", f"{path}?dryRun=All", json.dumps(body))
    except TargetDown:  # 1.30 panics on a rule whose node has no type
        server.wait_for("/readyz")
        return ["the server closed the connection"]
    if reply.status == 201:
        return []
    status = json.loads(reply.body)
    causes = status.get("details", {}).get("causes", [])
    reasons = [f"{cause.get('field', '')}: {cause['message']}" for cause in causes] or [status["message"]]
    steady = [re.sub(r"0xc[0-9a-f]{9}\b", "0xc000000000", re.sub(r"selfType\d+", "selfType0", why)) for why in reasons]
    return sorted(steady)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="record the CRDs and policies of a corpus instead")
    parser.add_argument("--output", type=Path)
    options = parser.parse_args()
    if options.corpus and not options.output:
        parser.error("--corpus needs --output")
    chosen = corpus_cases(options.corpus) if options.corpus else cases()
    lines: list[Object] = [{"name": name, "refusals": {}, "path": path, "body": body} for name, path, body in chosen]
    for version in RELEASES:
        os.environ["KUBERNETES_PREFIX"] = str(install(version))
        with Reference(controllers=False) as server:
            for line in lines:
                line["refusals"][version] = answer(server, line["path"], line["body"])
    output = options.output or Path(__file__).with_name("recorded.jsonl")
    output.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))


if __name__ == "__main__":
    main()
