"""The work that every contestant does: CRDs to register, and objects to create as dry runs."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, TypedDict

from harness import corpus
from harness.targets import CRDS

GATEWAY_API = Path("../shared/conformance/corpus/gateway-api.jsonl.gz")


class Create(TypedDict):
    path: str
    body: str


class Workload(TypedDict):
    name: str
    crds: list[str]
    creates: list[Create]


def load() -> Workload:
    return gateway_api() if GATEWAY_API.exists() else generated()


def gateway_api() -> Workload:
    posts = [call for call in corpus.parse(GATEWAY_API) if call["method"] == "POST"]
    return {
        "name": "Gateway API",
        "crds": [json.dumps(call["body"]) for call in posts if call["path"] == CRDS],
        "creates": [{"path": c["path"], "body": json.dumps(c["body"])} for c in posts if "dryRun" in c["path"]],
    }


def generated() -> Workload:
    """Ten CRDs with patterns, defaults, map lists and rules; every third object breaks a rule."""
    return {
        "name": "generated",
        "crds": [json.dumps(definition(kind)) for kind in range(10)],
        "creates": [create(number % 10, number) for number in range(500)],
    }


def definition(kind: int) -> dict[str, Any]:
    backend = {
        "type": "object",
        "required": ["name"],
        "properties": {
            "name": {"type": "string", "maxLength": 63, "pattern": "^[a-z]([-a-z0-9]*[a-z0-9])?$"},
            "port": {"type": "integer", "minimum": 1, "maximum": 65535, "default": 80},
            "protocol": {"type": "string", "enum": ["HTTP", "HTTPS"], "default": "HTTP"},
        },
        "x-kubernetes-validations": [{"rule": "self.protocol != 'HTTPS' || self.port != 80"}],
    }
    backends = {
        "type": "array",
        "maxItems": 16,
        "items": backend,
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["name"],
        "x-kubernetes-validations": [{"rule": "self.all(a, self.exists_one(b, a.port == b.port))"}],
    }
    spec = {"type": "object", "properties": {f"pool{number}": backends for number in range(20)}}
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"route{kind}s.bench.example.com"},
        "spec": {
            "group": "bench.example.com",
            "scope": "Namespaced",
            "names": {"plural": f"route{kind}s", "kind": f"Route{kind}"},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
        },
    }


def create(kind: int, number: int) -> Create:
    backends = [{"name": f"backend-{n}", "port": 8000 + (n if number % 3 else 0)} for n in range(4)]
    body = {
        "apiVersion": "bench.example.com/v1",
        "kind": f"Route{kind}",
        "metadata": {"name": f"route-{number}"},
        "spec": {f"pool{number % 20}": backends},
    }
    return {"path": f"/apis/bench.example.com/v1/namespaces/default/route{kind}s?dryRun=All", "body": json.dumps(body)}
