"""CRDs and policies on which Kubernetes 1.30 to 1.33 may disagree with one another or with 1.34."""

from __future__ import annotations

from typing import Any

Object = dict[str, Any]

CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
ADMISSION = "/apis/admissionregistration.k8s.io/v1"

TEXT: Object = {"type": "string", "maxLength": 250}
TEXTS: Object = {"type": "array", "maxItems": 20, "items": TEXT}
PORT: Object = {"type": "object", "properties": {"name": TEXT, "host": {"type": "string", "maxLength": 9000}}}
FIELDS: Object = {
    "text": TEXT,
    "namespace": TEXT,
    "count": {"type": "integer"},
    "limit": {"x-kubernetes-int-or-string": True, "maxLength": 40},
    "texts": TEXTS,
    "labels": {"type": "object", "maxProperties": 10, "additionalProperties": TEXT},
    "ports": {"type": "array", "maxItems": 8, "items": PORT},
}

# Each is tried in a CRD and in a policy.
EXPRESSIONS = [
    "isIP(self.text)",
    "cidr('10.0.0.0/8').containsIP(self.text)",
    "type(self.text) == net.IP",
    "type(self.text) == duration",
    "format.dns1123Label().validate(self.text).hasValue()",
    "format.named('uuid').hasValue()",
    "self.namespace != ''",
    "has(self.namespace)",
    "self.__namespace__ != ''",
    "self.?namespace.hasValue()",
    "self.labels.namespace != ''",
    "self.labels.all(key, value, key != value)",
    "self.texts.transformList(index, text, index).size() > 0",
    "self.texts.existsOne(index, text, index == 0)",
    "isSemver(self.text)",
    "self.texts.first().hasValue()",
    "optional.unwrap([self.?text]).size() == 1",
    "[self.?text].unwrapOpt().size() == 1",
    "self.texts.sort() == self.texts",
    "self.text != '\\ud800'",
    "self.text != '\\U00110000'",
    "self.texts.map(__result__, 1).size() > 0",
    "self.texts.all(__result__, true)",
    "type(self.?text) == optional_type",
    "self.?text.optMap(text, text + '!').optMap(loud, loud.size()).hasValue()",
    "self.texts.filter(text, text != '')[?0].optMap(first, first.size()).hasValue()",
    "[self.text][?0].optFlatMap(first, optional.of(first)).hasValue()",
    "sets.contains(self.texts, ['a'])",
    "'%d'.format([self.text]) != ''",
    "strings.quote(self.text) != ''",
    "quantity(self.text).isInteger()",
]
POLICY_EXPRESSIONS = [
    "authorizer.group('').resource('pods').labelSelector('a=b').check('list').allowed()",
    "request.namespace != ''",
    "namespaceObject.metadata.namespace != ''",
    "1",
]
# A refusal gives the cost with six decimals only just above the budget, so each is tried at several cardinalities.
COSTLY_RULES = [
    "url(self.text) == url(self.text)",
    "quantity(self.text) == quantity('1')",
    "ip(self.text) == ip('::1')",
    "['a', 'bb'].all(word, self.text.contains(word))",
    "['a', 'bb'].all(word, word.matches('^a+$'))",
    "self.texts.map(text, text + '!').all(text, text.matches('^a+$'))",
    "self.texts.filter(text, text != '').all(text, self.text.contains(text))",
    "self.texts.all(text, text != '') == self.texts.exists(text, text == 'a')",
    "self.texts.exists_one(text, text.startsWith('a'))",
    "dyn(self.text).contains('a')",
    "dyn(self.texts).all(text, true)",
    "self.?count == optional.of(1)",
    "self.?text.optMap(text, text.contains('a')).orValue(true)",
    "self.?text.orValue('').matches('^a+$')",
    "{'a': 'b'}[self.text].contains('b')",
    "self.texts[0].contains(self.labels['a'])",
    "self.ports.all(one, self.ports.all(other, one.name != other.host))",
    "self.ports.all(port, port.host.contains(port.name))",
    "self.ports.all(port, (has(port.name) ? port.host : port.name).contains('a'))",
    "self.labels.all(key, self.labels[key].contains(key))",
    "self.text.split(',').all(part, part.contains('a'))",
    "type(self.limit) == int || self.limit.matches('^[0-9]+%$')",
]
CARDINALITIES = [1_000, 100_000]


def definition(spec: Object, **version: Any) -> Object:
    schema = {"type": "object", "properties": {"spec": spec}}
    entry = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}} | version
    names = {"plural": "probes", "kind": "Probe"}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "probes.example.com"},
        "spec": {"group": "example.com", "scope": "Cluster", "names": names, "versions": [entry]},
    }


def with_rule(rule: str, **fields: Any) -> Object:
    used = {name: schema for name, schema in FIELDS.items() if name in rule}
    return {"type": "object", "properties": used, "x-kubernetes-validations": [{"rule": rule} | fields]}


def repeated(schema: Object, times: int) -> Object:
    return {"type": "object", "maxProperties": times, "additionalProperties": schema}


def policy(expression: str) -> Object:
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]}
    return {
        "apiVersion": "admissionregistration.k8s.io/v1",
        "kind": "ValidatingAdmissionPolicy",
        "metadata": {"name": "probe"},
        "spec": {"matchConstraints": {"resourceRules": [rule]}, "validations": [{"expression": expression}]},
    }


def cases() -> list[tuple[str, str, Object]]:
    """The name, the path and the body of each."""
    definitions = {rule: definition(with_rule(rule)) for rule in EXPRESSIONS}
    for rule in COSTLY_RULES:
        for times in CARDINALITIES:
            definitions[f"{times} times {rule}"] = definition(repeated(with_rule(rule), times))
    short_name = {"type": "string", "format": "k8s-short-name", "default": "Not A Name"}
    definitions |= {
        "a selectable field that does not exist": definition(PORT, selectableFields=[{"jsonPath": ".spec.gone"}]),
        "a default that is no short name": definition(short_name),
        "a field path that leads nowhere": definition(with_rule("true", fieldPath=".gone")),
        "a message of two lines": definition(with_rule("true", message="one\ntwo")),
        "a faulty rule with every field": definition(
            with_rule("oldSelf.gone", message="m", reason="FieldValueForbidden", optionalOldSelf=True)
        ),
        "a message with an address": definition(with_rule("self.text != ''", messageExpression="string(ip('::1'))")),
        "no schema": definition({}, schema=None),
    }
    expressions = [rule.replace("self", "object.spec") for rule in EXPRESSIONS] + POLICY_EXPRESSIONS
    return [(f"CRD: {name}", CRDS, body) for name, body in definitions.items()] + [
        (f"policy: {expression}", f"{ADMISSION}/validatingadmissionpolicies", policy(expression))
        for expression in expressions
    ]
