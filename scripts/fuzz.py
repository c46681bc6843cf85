"""Fuzzes one of our readers with atheris: `python scripts/fuzz.py positions --seconds 60`.

Each input must quickly give a sound result or the documented error. One that does not is written to the
current folder; give its file as a further argument to run it again. The readers are in `fuzzing/`.
"""

import argparse
import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["istanbul_widget"]):
    from fuzzing import games, messages, teaching
    from fuzzing.target import WORDS, slots, with_value_changed

MOST_SECONDS = 10  # for one input, slowed by the instrumentation
TARGETS = games.TARGETS | teaching.TARGETS | messages.TARGETS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=60)
    options, further = parser.parse_known_args()
    target = TARGETS[options.target]
    examples = target.inputs()
    donors = [slot for data in examples if data.startswith((b"{", b"[")) for slot in slots(json.loads(data))]

    def mutated(data: bytes, most: int, seed: int) -> bytes:
        rng = Random(seed)
        with suppress(ValueError, IndexError, RecursionError):
            if target.vary and rng.random() < 0.6:
                return target.vary(data, rng)[:most]
            if donors and rng.random() < 0.8:
                return with_value_changed(data, rng, donors)[:most]
        return bytes(atheris.Mutate(data, most))

    with tempfile.TemporaryDirectory() as folder:
        corpus, words = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, example in enumerate(examples):
            target.check(target.read(example))
            (corpus / str(number)).write_bytes(example)
        words.write_text("".join(f'"{word} "\n' for word in WORDS))
        flags = [f"-max_total_time={options.seconds}", f"-timeout={MOST_SECONDS}", f"-dict={words}"]
        inputs = further if any(not each.startswith("-") for each in further) else [*further, str(corpus)]
        atheris.Setup([sys.argv[0], *flags, *inputs], target.try_on, custom_mutator=mutated)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
