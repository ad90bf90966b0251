"""The work that every contestant does: CRDs to register, and objects to create as dry runs."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any, TypedDict

from harness import corpus
from harness.targets import CRDS

CORPUS = Path(os.environ.get("CRD_CORPUS") or "../shared/conformance/corpus")
GATEWAY_API = CORPUS / "gateway-api.jsonl.gz"
PROMETHEUS_OPERATOR = CORPUS / "prometheus-operator.jsonl.gz"


class Create(TypedDict):
    path: str
    body: str
    valid: bool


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
        "creates": [
            {"path": call["path"], "body": json.dumps(call["body"]), "valid": is_valid(call)}
            for call in posts
            if "dryRun" in call["path"]
        ],
    }


def is_valid(call: corpus.Call) -> bool:
    """The real server accepted the object, and pruned nothing."""
    return call["expect"]["status"] == 201 and is_part_of(call["body"], call["expect"]["object"])


def is_part_of(part: object, whole: object) -> bool:
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(key in whole and is_part_of(value, whole[key]) for key, value in part.items())
    if isinstance(part, list) and isinstance(whole, list):
        return len(part) == len(whole) and all(map(is_part_of, part, whole))
    return part == whole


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
    path = f"/apis/bench.example.com/v1/namespaces/default/route{kind}s?dryRun=All"
    return {"path": path, "body": json.dumps(body), "valid": number % 3 != 0}
