"""Random schemas, faults to put in them, and values that mostly fit them."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from .session import Json

NAMES = ["a", "b", "name", "size", "x-y", "namespace", "kind", "metadata"]
STRINGS = {
    "": ["", "a", "web", "Web-1", "été😀", "a long piece of text"],
    "date-time": ["2024-01-02T03:04:05Z", "2024-01-02T03:04:05.5+01:00", "2024-01-02", "2024-13-02T03:04:05Z"],
    "date": ["2024-02-29", "2023-02-29"],
    "duration": ["1h", "3 days", "1.5"],
    "byte": ["aGk=", "aGk", ""],
    "ipv4": ["10.0.0.1", "10.0.0.01", "::1"],
    "uuid": ["123e4567-e89b-12d3-a456-426614174000", "123"],
    "email": ["a@example.com", "A <a@b>", "a"],
    "hostname": ["example.com", "-a", "a_b.c"],
    "uri": ["https://example.com", "/a", "a b"],
    "unknown": ["a"],
}
NUMBERS = [0, 1, 2, 5, 10, -1, 2**31, 2**53 + 1, 0.5, 2.5, 0.3, 1e21]
ODD_VALUES: list[Json] = [None, True, 3, 1.5, "text", [], {}, [None], [1, 1], {"extra": 1}, {"a": None}]
LIMITS: dict[str, Json] = {
    "string": {"minLength": [1, 3], "maxLength": [3, 10], "pattern": ["^[a-z]+$", "\\d", "^$|-"]},
    "integer": {"minimum": [0, 2, 0.5], "maximum": [5, 2**31], "multipleOf": [2, 5, 0.5], "exclusiveMaximum": [True]},
    "number": {"minimum": [0, 0.5], "maximum": [2.5], "multipleOf": [0.1, 2], "exclusiveMinimum": [True]},
    "array": {"minItems": [1, 2], "maxItems": [2, 3]},
    "object": {"minProperties": [1, 2], "maxProperties": [2, 3]},
    "boolean": {},
}
RULES = {
    "string": ["self != 'a'", "self == oldSelf", "size(self) < 5"],
    "integer": ["self != 2", "self >= oldSelf", "10 / self > 0"],
    "number": ["self < 2.0", "self == oldSelf"],
    "boolean": ["self", "self || !oldSelf"],
    "array": ["size(self) != 1", "self == oldSelf", "size(self + oldSelf) < 4"],
    "object": ["self == oldSelf", "has(self.a)", "has(self.b) == has(oldSelf.b)", "self != oldSelf"],
}
FAULTS: dict[str, list[Json]] = {
    "type": ["", "null", "object", "array", "string"],
    "default": ODD_VALUES,
    "nullable": [True],
    "items": [{}, {"type": "string"}, [{"type": "string"}]],
    "properties": [{}, {"a": {}}, {"metadata": {"type": "string"}}],
    "additionalProperties": [True, False, {}, {"type": "string"}],
    "required": [["missing"], []],
    "enum": [[], [None], [1, "a"]],
    "pattern": ["(", "(?=a)"],
    "format": ["int32", "float", "date"],
    "multipleOf": [0, -1],
    "maxLength": [-1, 0],
    "uniqueItems": [True],
    "$ref": ["#/a"],
    "anyOf": [[{"type": "string"}], [{"type": "integer"}, {"type": "string"}], [{"properties": {"z": {}}}]],
    "not": [{"description": "d"}, {"nullable": True}, {}],
    "x-kubernetes-list-type": ["map", "set", "atomic", "bag"],
    "x-kubernetes-list-map-keys": [["a"], ["a", "a"], []],
    "x-kubernetes-map-type": ["atomic", "granular", "bag"],
    "x-kubernetes-int-or-string": [True],
    "x-kubernetes-embedded-resource": [True],
    "x-kubernetes-preserve-unknown-fields": [True, False],
    "x-kubernetes-validations": [[{"rule": "self == oldSelf"}], [{"rule": "true", "fieldPath": ".a"}], [{"rule": " "}]],
}


def schema(random: Random, depth: int) -> Json:
    kinds = ["string", "string", "integer", "number", "boolean", "either", "open"] + ["array", "object", "map"] * depth
    node = bare(random, random.choice(kinds), depth)
    constrain(random, node)
    if random.random() < 0.12:
        node["nullable"] = True
    if random.random() < 0.15:
        node["default"] = value(random, node, 0)
    return node


def bare(random: Random, kind: str, depth: int) -> Json:
    if kind == "either":
        return {"x-kubernetes-int-or-string": True}
    if kind == "open":
        typed = {"type": "object"}
        return {"x-kubernetes-preserve-unknown-fields": True} | random.choice(
            [{}, typed, typed | {"x-kubernetes-embedded-resource": True}]
        )
    if kind == "map":
        return {"type": "object", "additionalProperties": schema(random, depth - 1)}
    if kind == "object":
        fields = {name: schema(random, depth - 1) for name in random.sample(NAMES, random.randint(1, 4))}
        extras: list[Json] = [
            {"x-kubernetes-map-type": "atomic"},
            {"x-kubernetes-preserve-unknown-fields": True},
            *[{}] * 8,
        ]
        return {"type": "object", "properties": fields} | random.choice(extras)
    if kind == "array" and random.random() < 0.4:
        items = bare(random, "object", depth - 1) | {"required": ["id"]}
        items["properties"]["id"] = {"type": random.choice(["string", "integer"])}
        return {"type": "array", "items": items, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["id"]}
    if kind == "array":
        items = schema(random, depth - 1)
        is_set = items.get("type") in ("string", "integer") and random.random() < 0.5
        return {"type": "array", "items": items} | ({"x-kubernetes-list-type": "set"} if is_set else {})
    return {"type": kind} | (
        {"format": random.choice(list(STRINGS))} if kind == "string" and random.random() < 0.3 else {}
    )


def constrain(random: Random, node: Json) -> None:
    """Adds some limits, which values may or may not keep."""
    limits = LIMITS.get(node.get("type", ""))
    if limits is None:
        return

    def some(share: float) -> Json:
        return {keyword: random.choice(choices) for keyword, choices in limits.items() if random.random() < share}

    def branch() -> Json:
        return {"required": [random.choice(list(node["properties"]))]} if "properties" in node else some(0.4)

    node.update(some(0.1))
    if "properties" in node and random.random() < 0.2:
        node["required"] = sorted({*node.get("required", []), random.choice(list(node["properties"]))})
    if random.random() < 0.05:
        node["enum"] = [value(random, node, 0) for _ in range(3)]
    if random.random() < 0.08:
        junctor = random.choice(["allOf", "anyOf", "oneOf", "not"])
        node[junctor] = branch() if junctor == "not" else [branch(), branch()]
    if random.random() < 0.12:
        extras: list[Json] = [{}, {}, {"reason": "FieldValueForbidden"}, {"message": "no"}, {"optionalOldSelf": False}]
        node["x-kubernetes-validations"] = [{"rule": random.choice(RULES[node["type"]])} | random.choice(extras)]


def nodes(node: Json) -> Iterator[Json]:
    yield node
    for child in [*node.get("properties", {}).values(), node.get("items"), node.get("additionalProperties")]:
        if isinstance(child, dict):
            yield from nodes(child)


def break_somewhere(random: Random, root: Json) -> None:
    keyword = random.choice(list(FAULTS))
    random.choice(list(nodes(root)))[keyword] = random.choice(FAULTS[keyword])


def value(random: Random, node: Json, oddness: float) -> Json:
    """With probability `oddness`, a part is anything at all."""
    kind = node.get("type")
    if random.random() < oddness or node.get("nullable") and random.random() < 0.2:
        return random.choice(ODD_VALUES) if random.random() < oddness * 8 else None
    if "enum" in node and random.random() < 0.8:
        return random.choice(node["enum"])
    if node.get("x-kubernetes-embedded-resource"):
        metadata = random.choice([{"name": "a"}, {"name": "a", "odd": 1}, {"labels": {"a b": "c"}}, {}])
        return {"apiVersion": "v1", "kind": random.choice(["Pod", "Pod", "Pod", ""]), "metadata": metadata, "spec": 1}
    if kind == "object":
        values = node.get("additionalProperties", {})
        fields = node.get("properties") or dict.fromkeys(random.sample(NAMES, 2), values)
        kept = [name for name in fields if name in node.get("required", []) or random.random() < 0.7]
        unknown = {"extra": {"a": None}} if random.random() < oddness * 2 else {}
        return {name: value(random, fields[name], oddness) for name in kept} | unknown
    if kind == "array":
        return [value(random, node["items"], oddness) for _ in range(random.randrange(4))]
    scalars: dict[str | None, list[Json]] = {
        "string": STRINGS[node.get("format", "")],
        "integer": NUMBERS[:8],
        "number": NUMBERS,
        "boolean": [True, False],
    }
    return random.choice(scalars.get(kind, [1, 2, "50%"]))
