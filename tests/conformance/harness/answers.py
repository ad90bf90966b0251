"""What newer releases answer to the repository's transcripts, where it is not what 1.34 answers.

`tests/releases/answers/RELEASE/FOLDER/NAME.txt` has an entry for each such command of that transcript: the command
and its output as in a scenario, under `# 2` if it is the second with that text. A blank line separates entries.
The file is empty if nothing differs, and missing if the transcript was not recorded on that release.
"""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path

from . import releases, transcripts
from .masks import unordered
from .transcripts import Step

TRANSCRIPTS = releases.TESTS / "transcripts"
ANSWERS = releases.TESTS / "releases" / "answers"
OUTPUT = re.compile(r"^[|!?]", re.MULTILINE)


def commands(steps: list[Step]) -> dict[str, Step]:
    """Each command, by the lines that start its entry."""
    seen: Counter[str] = Counter()
    headed = {}
    for step in steps:
        if step.is_command and step.typed:
            text = "".join(f"{line}\n" for line in step.lines)
            seen[text] += 1
            headed[text if seen[text] == 1 else f"# {seen[text]}\n{text}"] = step
    return headed


def is_recorded(name: Path, release: str) -> bool:
    return (ANSWERS / release / name).exists()


def expected(name: Path, release: str) -> list[Step]:
    """A transcript, with the answers of a release in place of its own."""
    steps = transcripts.parse(TRANSCRIPTS / name)
    by_head = commands(steps)
    for entry in filter(None, (ANSWERS / release / name).read_bytes().decode().removesuffix("\n").split("\n\n")):
        output = OUTPUT.search(entry)
        head = entry[: output.start()] if output else f"{entry}\n"
        by_head[head].body = entry[output.start() :].split("\n") if output else []
    return steps


def keep(name: Path, recording: Path, release: str) -> int:
    """Stores the answers of a recorded copy that the transcript does not have, and counts them."""
    before = commands(transcripts.parse(TRANSCRIPTS / name))
    entries = [
        head + "".join(f"{line}\n" for line in step.body)
        for head, step in commands(transcripts.parse(recording)).items()
        if unordered(step.body) != unordered(before[head].body)
    ]
    path = ANSWERS / release / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("\n".join(entries).encode())
    return len(entries)
