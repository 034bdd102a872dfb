"""Each public name is a lasting promise, so one may come or go only together with a change to public_names.toml."""

import importlib
import tomllib
from pathlib import Path

import pytest

from areagame import hookspecs

PROMISED = tomllib.loads(Path(__file__).with_name("public_names.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("package", "names"), PROMISED["packages"].items(), ids=PROMISED["packages"])
def test_a_package_exports_just_what_is_promised(package, names):
    module = importlib.import_module(package)

    assert sorted(module.__all__) == sorted(names.split())
    assert [name for name in module.__all__ if not hasattr(module, name)] == []


def test_the_hooks_are_just_those_promised():
    assert {name for name in vars(hookspecs) if name.startswith("areagame_")} == set(PROMISED["hooks"].split())
