"""`help()` on each public name says what it is, in lines that a person can read."""

import inspect
import pydoc
import subprocess
import sys
from pkgutil import resolve_name

import pytest

import istanbul_widget
from tests.test_public_interface import PINNED, path_of

LONGEST_LINE = 200
LONGEST_OF_A_CLASS = 320  # it opens with all its fields


@pytest.mark.parametrize("path", [path_of(line) for line in PINNED])
def test_a_public_name_is_described(path):
    module, _, name = path.partition(":")
    found = resolve_name(f"istanbul_widget{module}:{name}")
    owner, _, member = name.rpartition(".")
    if not owner and not (callable(found) or inspect.ismodule(found)):
        assert isinstance(found, (str, tuple))  # plain data, which speaks for itself
    elif inspect.isroutine(found) or isinstance(found, property) or not owner:
        text = pydoc.render_doc(found, renderer=pydoc.plaintext)
        assert found.__doc__
        assert found.__doc__.strip().splitlines()[0] in text
        assert max(map(len, text.splitlines())) <= (
            LONGEST_OF_A_CLASS if inspect.isclass(found) else LONGEST_LINE
        )
    else:  # a field can have no docstring of its own
        assert f"`{member}`" in resolve_name(f"istanbul_widget{module}:{owner}").__doc__


def test_the_packages_help_loads_every_lazy_name_in_a_new_process():
    program = "import istanbul_widget; help('istanbul_widget.simulate'); help(istanbul_widget)"
    text = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], encoding="utf-8")
    assert "simulate(players,games=100,seed=0," in "".join(text.partition("Help on package")[0].split())
    for name in istanbul_widget.__all__:
        found = getattr(istanbul_widget, name)
        assert inspect.ismodule(found) or found.__doc__.splitlines()[0] in text
    assert istanbul_widget.__version__ in text.partition("\nVERSION")[2]
