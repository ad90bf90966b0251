"""Plays seeded requests against real Kubernetes and against the product, and shows where they differ.

The real answers are kept under `target/differential`, so a second run with the same arguments needs
only the product.
"""

from __future__ import annotations

import argparse
import difflib
import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from random import Random

from harness import corpus, releases
from harness.corpus import Call
from harness.targets import Reference, Target, Wasm

from . import objects, rules
from .session import Session, perform

RECORDINGS = Path("target/differential")
SUITES: dict[str, Callable[[Session, Random, int], None]] = {
    suite.__name__: suite
    for suite in (
        *(rules.syntax, rules.types, rules.estimates, rules.values),
        *(objects.definitions, objects.creates, objects.sequences),
    )
}


class Native(Wasm):
    """The `bridge` example of the core crate."""

    def start(self) -> None:
        argv = [str(self.package), *filter(None, [self.release])]
        bridge = self.spawn(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert bridge.stdin and bridge.stdout
        self._calls, self._answers = bridge.stdin, bridge.stdout
        self.answer()


def recording(suite: str, seed: int, count: int, release: str | None) -> list[Call]:
    path = RECORDINGS / (release or "") / f"{suite}-{seed}-{count}.jsonl.gz"
    if not path.exists():
        with Reference(controllers=False, release=release) as real:
            session = Session(real)
            SUITES[suite](session, Random(f"{suite} {seed}"), count)
        path.parent.mkdir(parents=True, exist_ok=True)
        corpus.write(path, session.calls)
    return corpus.parse(path)


def differences(calls: list[Call], product: Target) -> tuple[list[str], int]:
    """Each difference, and how many of them are wrong verdicts."""
    found, wrong_verdicts = [], 0
    with product:
        for number, call in enumerate(calls):
            answer = perform(call, product)
            if answer != call["expect"]:
                wrong_verdicts += (answer["status"] < 400) != (call["expect"]["status"] < 400)
                sides = [json.dumps(side, indent=1, sort_keys=True).split("\n") for side in (call["expect"], answer)]
                lines = list(difflib.unified_diff(sides[0], sides[1], lineterm="", n=0))[2:]
                found.append(
                    "\n    ".join([f"call {number}: {call['name']}", *(line for line in lines if line[0] != "@")])
                )
    return found, wrong_verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    product = parser.add_mutually_exclusive_group(required=True)
    product.add_argument("--native", type=Path, metavar="BRIDGE", help="the built `bridge` example")
    product.add_argument("--wasm", type=Path, metavar="DIR", help="the built npm package")
    parser.add_argument("--kubernetes", type=releases.named, metavar="RELEASE", help=f"default: {releases.DEFAULT}")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=3000, metavar="N", help="about how many in each suite")
    parser.add_argument("--show", type=int, default=5, metavar="N", help="differences shown a suite")
    parser.add_argument("--suite", action="append", choices=SUITES, help="all if none is named")
    args = parser.parse_args()
    is_same = True
    for suite in args.suite or SUITES:
        calls = recording(suite, args.seed, args.cases, args.kubernetes)
        ours = Native(args.native, args.kubernetes) if args.native else Wasm(args.wasm, args.kubernetes)
        found, wrong_verdicts = differences(calls, ours)
        for difference in found[: args.show]:
            print(difference)
        print(
            f"{suite}: {len(calls) - len(found)} of {len(calls)} identical, {wrong_verdicts} wrong verdicts", flush=True
        )
        is_same &= not found
    return 0 if is_same else 1


if __name__ == "__main__":
    raise SystemExit(main())
