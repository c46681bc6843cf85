"""Long benchmarks that can be stopped and resumed, and spread over cores."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from joblib import Parallel, delayed


def results(work: Callable[[int], Any], count: int, journal: Path | None, jobs: int) -> list[Any]:
    """Returns `work` of each number under `count`. The journal keeps each result, as a line of JSON."""
    if journal is None:
        return list(Parallel(jobs)(map(delayed(work), range(count))))
    journal.parent.mkdir(parents=True, exist_ok=True)
    journal.touch()
    done = [json.loads(line) for line in journal.read_text(encoding="utf-8").splitlines()]
    for result in Parallel(jobs, return_as="generator")(map(delayed(work), range(len(done), count))):
        done.append(result)
        with journal.open("a", encoding="utf-8") as file:
            print(json.dumps(result), file=file)
    return done[:count]
