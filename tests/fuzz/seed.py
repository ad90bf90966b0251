"""Cuts the transcripts, lessons and manual into first inputs for each fuzz target: `seed.py FOLDER`."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import transcripts

PARTS = {
    "cel": r"(?:rule|expression): *[\"']?(.*?)[\"']?}?$",
    "jsonpath": r"jsonpath='([^']*)'",
    "pattern": r"pattern: *[\"']?(.*?)[\"']?}?$",
    "selector": r"(?:-l|--field-selector)[ =]'?([^']*)",
    "shell": r"^\$ (.*)",
    "template": r"go-template='([^']*)'",
    "json": r"(?:-p|--patch)[ =]'([^']*)'",
    "cron": r"schedule[:=] *[\"']([^\"']*)",
    "quantity": r"(?:cpu|memory|storage): *[\"']?([\w.+-]+)",
    "url": r"\b\w+://[^\s\"']*",
    "time": r"\d{4}-\d\d-\d\d[\w:.+-]*|\b(?:\d+[hms])+\b",
    "address": r"\b\d+\.\d+\.\d+\.\d+[/\d]*|\b[\da-f:]*::[\da-f:.]*[/\d]*",
    "format": r"Invalid value: \"([^\"]*)\": \S+ in body must be of type",
}
CRDS = "POST /apis/apiextensions.k8s.io/v1/customresourcedefinitions application/yaml"
TYPE_META = re.compile(r"^apiVersion: ([\w./]{1,40})\nkind: (\w{1,40})$", re.MULTILINE)
PATCHES = {
    "merge-patch+json": {"metadata": {"finalizers": ["a/b"]}, "spec": {"replicas": 2}},
    "json-patch+json": [{"op": "copy", "from": "/spec", "path": "/status"}],
    "strategic-merge-patch+json": {"spec": {"ports": [{"$patch": "replace"}]}},
}


def seeds(path: Path) -> Iterator[tuple[str, str]]:
    text = path.read_text()
    yield "scenario", text[:4000]
    for target, pattern in PARTS.items():
        yield from ((target, part) for part in re.findall(pattern, text, re.MULTILINE))
    files = ["\n".join(step.body) for step in transcripts.parse(path) if step.file_name]
    yield from (("yaml", file) for file in files)
    yield from (("editor", f"{files[0]}\n---\n{file}") for file in files[1:])
    crd = ""
    for document in (document for file in files for document in file.split("\n---\n")):
        if "kind: CustomResourceDefinition" in document:
            crd = f"{CRDS}\n{document}"
            yield "pipeline", crd
        else:
            yield from (("pipeline", f"{crd}~{calls}") for calls in requests(document))


def requests(document: str) -> Iterator[str]:
    found = [re.search(rf"\b{field}: ([\w./-]+)", document) for field in ("apiVersion", "kind", "name")]
    if len(fields := [match[1] for match in found if match]) < 3:
        return
    version, kind, name = fields
    path = f"/{'api' if version == 'v1' else 'apis'}/{version}/namespaces/default/{kind.lower()}s"
    apply = f"PATCH {path}/{name}?fieldManager=a application/apply-patch+yaml\n{document}"
    media, patch = list(PATCHES.items())[len(document) % len(PATCHES)]
    yield f"POST {path} application/yaml\n{document}~{apply}~DELETE {path}/{name}"
    yield f"{apply}~PATCH {path}/{name} application/{media}\n{json.dumps(patch)}~GET {path}?limit=1"


def field(number: int, content: bytes) -> bytes:
    """A protobuf field of under 128 bytes."""
    return bytes([number << 3 | 2, len(content)]) + content


def envelope(version: str, kind: str) -> bytes:
    nested = field(1, field(1, b"a")) + field(2, field(2, field(1, b"b")) + field(3, field(2, field(2, b""))))
    return b"k8s\0" + field(1, field(1, version.encode()) + field(2, kind.encode())) + field(2, nested)


def keep(target: str, name: str, content: bytes) -> None:
    folder = Path(sys.argv[1], target)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)


def main() -> None:
    for path in sorted(Path("tests/fuzz/cases").iterdir()):
        keep(path.name.partition("-")[0], path.name, path.read_bytes())
    for path in sorted(Path("docs").glob("*.md")):
        for number, section in enumerate(path.read_bytes().split(b"\n## ")):
            for target in ("markdown", "tutorial") if b"```" in section else ():
                keep(target, f"{path.stem}-{number}", section[:4000])
    for path in sorted(Path("static/lessons").glob("*.txt")):
        keep("link", path.stem, b"1." + path.read_bytes()[:4000])
        keep("lesson", path.stem, path.read_bytes()[:4000])
    for path in sorted(Path("tests").glob("transcripts/*/*.txt")):
        for number, (target, text) in enumerate(seeds(path)):
            keep(target, f"{path.stem}-{number}", text.encode())
        for version, kind in TYPE_META.findall(path.read_text()):
            if "example" not in version:
                keep("protobuf", kind, envelope(version, kind))


if __name__ == "__main__":
    main()
