"""Asks the real server, and keeps each call with its answer in the corpus's format."""

from __future__ import annotations

import json
from typing import Any

from harness.corpus import Call, digest
from harness.masks import mask
from harness.targets import CRDS, Target, TargetDown

Json = Any
GROUP = "example.com"
MERGE_PATCH = "application/merge-patch+json"
JSON_PATCH = "application/json-patch+json"
APPLY_PATCH = "application/apply-patch+yaml"
HOLD_AFTER_ESTABLISHED_S = 5  # until then the real server delays each create by two seconds


def perform(call: Call, target: Target) -> dict[str, Any]:
    """Like the corpus's, but it also compares who manages which field."""
    body = call["body"]
    if call["method"] == "PUT" and isinstance(body.get("metadata"), dict):
        live = json.loads(target.request("GET", call["path"].partition("?")[0].removesuffix("/status")).body)
        version = live.get("metadata", {}).get("resourceVersion", "1")
        body = {**body, "metadata": {**body["metadata"], "resourceVersion": version}}
    reply = target.request(call["method"], call["path"], "" if body is None else json.dumps(body), call["media"])
    answer = digest(reply)
    if "object" in answer:
        entries = json.loads(mask(reply.body))["metadata"].get("managedFields", [])
        answer["managers"] = sorted(json.dumps(entry, sort_keys=True) for entry in entries)
    return answer


class Session:
    def __init__(self, real: Target) -> None:
        self.real = real
        self.calls: list[Call] = []

    def ask(self, name: str, method: str, path: str, body: Json = None, media: str = "") -> bool:
        """Returns whether the real server accepted the call."""
        call: Call = {"name": name, "method": method, "path": path, "body": body, "media": media}
        call = json.loads(json.dumps(call))
        try:
            call["expect"] = perform(call, self.real)
        except TargetDown:
            # A handler that panics drops the connection. If the whole server is gone, this fails too.
            self.real.request("GET", "/readyz")
            print(f"left out, because the real server gave no answer: {name}")
            return False
        self.calls.append(call)
        return bool(call["expect"]["status"] < 400)

    def try_crd(self, name: str, schema: Json) -> bool:
        return self.ask(name, "POST", f"{CRDS}?dryRun=All", crd("Trial", schema))

    def wait_for_crds(self) -> None:
        self.real.settle()
        self.real.pause(HOLD_AFTER_ESTABLISHED_S)


def crd(kind: str, schema: Json, subresources: Json = None) -> Json:
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural(kind)}.{GROUP}"},
        "spec": {
            "group": GROUP,
            "scope": "Cluster",
            "names": {"plural": plural(kind), "kind": kind},
            "versions": [version | ({"subresources": subresources} if subresources else {})],
        },
    }


def plural(kind: str) -> str:
    return f"{kind.lower()}s"


def collection(kind: str) -> str:
    return f"/apis/{GROUP}/v1/{plural(kind)}"


def resource(kind: str, name: str, fields: Json) -> Json:
    return {"apiVersion": f"{GROUP}/v1", "kind": kind, "metadata": {"name": name}, **fields}
