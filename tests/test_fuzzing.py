"""The fuzzer's targets still fit the readers. The fuzzing itself needs atheris, and is a longer check."""

import importlib
from pathlib import Path

import pytest


@pytest.mark.parametrize("module", ["games", "teaching", "messages"])
def test_each_target_takes_its_own_examples(module, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "scripts")
    for target in importlib.import_module(f"fuzzing.{module}").TARGETS.values():
        for example in target.inputs():
            target.check(target.read(example))
