"""Suites for schemas and requests: CRDs with faults, objects, and sequences of writes to one object."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from random import Random

from harness.targets import CRDS

from .schemas import ODD_VALUES, bare, break_somewhere, constrain, nodes, value
from .session import APPLY_PATCH, JSON_PATCH, MERGE_PATCH, Json, Session, collection, crd, resource

CALLS_FOR_A_CRD = 40


def root(random: Random) -> Json:
    return {"type": "object", "properties": {"spec": bare(random, "object", 3), "status": bare(random, "object", 1)}}


def definitions(session: Session, random: Random, count: int) -> None:
    for number in range(count):
        schema = deepcopy(root(random))
        for _ in range(random.randrange(3)):
            break_somewhere(random, schema)
        session.try_crd(f"definition {number}", schema)


def register(session: Session, random: Random, prefix: str, count: int) -> dict[str, Json]:
    """CRDs that the real server accepts, by kind."""
    accepted: dict[str, Json] = {}
    while len(accepted) < max(1, count // CALLS_FOR_A_CRD):
        kind = f"{prefix}{len(accepted)}"
        definition = crd(kind, root(random), random.choice([None, {"status": {}}]))
        if session.ask(f"register {kind}", "POST", CRDS, definition):
            accepted[kind] = definition
    session.wait_for_crds()
    return accepted


def schema_of(definition: Json) -> Json:
    return definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]


def content(random: Random, schema: Json, oddness: float) -> Json:
    return {name: value(random, part, oddness) for name, part in schema["properties"].items()}


def creates(session: Session, random: Random, count: int) -> None:
    for kind, definition in register(session, random, "Thing", count).items():
        for number in range(CALLS_FOR_A_CRD):
            body = resource(kind, "thing", content(random, schema_of(definition), random.choice((0, 0.05, 0.15))))
            validation = random.choice(["Ignore", "Ignore", "Strict"])
            path = f"{collection(kind)}?dryRun=All&fieldManager=m&fieldValidation={validation}"
            session.ask(f"{kind} {number}", "POST", path, body)


def sequences(session: Session, random: Random, count: int) -> None:
    """Writes of every kind to one object, before and after its CRD gets more limits."""
    accepted = register(session, random, "Story", count)
    for kind, definition in accepted.items():
        write_many(session, random, kind, schema_of(definition))
    for kind, definition in accepted.items():
        stricter = deepcopy(definition)
        for node in list(nodes(schema_of(stricter)))[1:]:
            constrain(random, node)
        session.ask(f"tighten {kind}", "PUT", f"{CRDS}/{definition['metadata']['name']}", stricter)
    session.wait_for_crds()
    for kind, definition in accepted.items():
        write_many(session, random, kind, schema_of(definition))


def write_many(session: Session, random: Random, kind: str, schema: Json) -> None:
    known: Json = {}
    for number in range(CALLS_FOR_A_CRD // 2):
        fresh = content(random, schema, random.choice((0, 0, 0.05)))
        fields = blend(random, known, fresh)
        door = random.choice(["", "", "", "/status"]) if known else ""
        path = f"{collection(kind)}/story{door}?fieldManager={random.choice('mn')}&fieldValidation=Ignore"
        apply = (
            "PATCH",
            f"{path}&force={random.choice(['true', 'false'])}",
            resource(kind, "story", fields),
            APPLY_PATCH,
        )
        writes = [
            ("PUT", path, resource(kind, "story", fields), ""),
            ("PATCH", path, blend(random, fields, None), MERGE_PATCH),
            ("PATCH", path, [operation(random, known, fresh) for _ in range(random.randint(1, 2))], JSON_PATCH),
            ("PATCH", path, resource(kind, "story", fresh), APPLY_PATCH),
        ]
        if session.ask(f"{kind} {number}", *random.choice([apply, *writes] if known else [apply])):
            stored = session.calls[-1]["expect"]["object"]
            known = {"spec": {}} | {name: stored[name] for name in ("spec", "status") if name in stored}


def blend(random: Random, old: Json, new: Json) -> Json:
    """Mostly `old`, with some parts from `new`."""
    if isinstance(old, dict) and old:
        other = new if isinstance(new, dict) else {}
        added = {name: field for name, field in other.items() if random.random() < 0.3}
        return added | {name: blend(random, field, other.get(name, new and field)) for name, field in old.items()}
    if isinstance(old, list) and isinstance(new, list) and random.random() < 0.3:
        return random.sample(old, len(old)) + new[:1]
    return new if not old or random.random() < 0.2 else old


def pointers(document: Json, pointer: str = "") -> Iterator[tuple[str, Json]]:
    entries = (
        enumerate(document) if isinstance(document, list) else document.items() if isinstance(document, dict) else ()
    )
    for key, child in entries:
        yield f"{pointer}/{key}", child
        yield from pointers(child, f"{pointer}/{key}")


def operation(random: Random, known: Json, fresh: Json) -> Json:
    places = [*pointers(known), *pointers(fresh), ("/spec/a/-", random.choice(ODD_VALUES))]
    (path, operand), (source, _) = random.choice(places), random.choice(places)
    name = random.choice(["add", "add", "replace", "replace", "remove", "test", "copy", "move"])
    return {"op": name, "path": path} | ({"from": source} if name in ("copy", "move") else {"value": operand})
