"""Suites for CEL: syntax errors, type errors, estimated costs, and values with their counted costs."""

from __future__ import annotations

from random import Random

from harness.targets import CRDS

from .expressions import expression, schema, slip, value
from .session import Json, Session, collection, crd, resource

RULES = "x-kubernetes-validations"
RULES_IN_A_CRD = 20
METER_LENGTH = 1200


def holding(**properties: Json) -> Json:
    return {"type": "object", "properties": properties}


def syntax(session: Session, random: Random, count: int) -> None:
    for _ in range(count):
        rule = slip(random, expression(random, "bool", 2))
        session.try_crd(rule, holding(spec={"type": "integer", RULES: [{"rule": rule}]}))


def types(session: Session, random: Random, count: int) -> None:
    for _ in range(count):
        rule = expression(random, "bool", 3, errors=0.15)
        session.try_crd(rule, holding(spec=schema(random, 0) | {RULES: [{"rule": rule}]}))


def estimates(session: Session, random: Random, count: int) -> None:
    """A cost shows only as the factor by which it is too high, so the rule stands in lists of several lengths."""
    for _ in range(count):
        rule = expression(random, "bool", random.choice((2, 3, 4)))
        items = schema(random, 0.1) | {RULES: [{"rule": rule}]}
        lists = {f"n{power}": {"type": "array", "maxItems": 10**power, "items": items} for power in (0, 3, 6, 7)}
        session.try_crd(rule, holding(**lists))


def values(session: Session, random: Random, count: int) -> None:
    """Each expression's value shows as a message. Its cost shows in where the budget runs out:
    the root's rules burn nearly all of it, and then each item of `meter` costs one."""
    kinds = {f"Value{number}": probes(session, random) for number in range(max(1, count // (RULES_IN_A_CRD * 4)))}
    burn = [{"rule": "self.fuel.all(key, key.contains(key))"}] * 10
    for kind, fields in kinds.items():
        fuel = {"type": "object", "maxProperties": 10, "additionalProperties": {"type": "boolean"}}
        session.ask(f"register {kind}", "POST", CRDS, crd(kind, holding(fuel=fuel, **fields) | {RULES: burn}))
    session.wait_for_crds()
    fuel = {"a" * 9990: True, "b" * 430: True, "c" * 50: True}  # 999² + 43² + 5², ten times
    for kind, fields in kinds.items():
        for name, field in list(fields.items()) * 3:
            body = resource(kind, "probe", {"fuel": fuel, name: value(random) | {"meter": [True] * METER_LENGTH}})
            session.ask(field[RULES][1]["messageExpression"], "POST", f"{collection(kind)}?dryRun=All", body)


def probes(session: Session, random: Random) -> Json:
    meter = {"type": "array", "maxItems": METER_LENGTH, "items": {"type": "boolean", RULES: [{"rule": "self"}]}}
    shown = (
        "bool",
        "bool",
        "bool",
        "int",
        "int",
        "string",
        "string",
        "double",
        "dyn",
        "ints",
        "strings",
        "map",
        "time",
    )
    fields: Json = {}
    for number in range(RULES_IN_A_CRD):
        text = expression(random, random.choice(shown), random.choice((2, 3)))
        rules = [{"rule": f"size([{text}]) == 1"}, {"rule": "false", "messageExpression": f"'<%s>'.format([{text}])"}]
        field = schema(random, 0) | {RULES: rules}
        field["properties"]["meter"] = meter
        if session.try_crd(text, holding(spec=field)):
            fields[f"p{number}"] = field
    return fields
