"""The classes have the fields of the crate's types, and their annotations hold."""

import dataclasses
import re
import subprocess
import sys

import pytest

import kosoado
from kosoado._records import Record, camel_case
from support import ROOT

RECORDS = [
    name for name in kosoado.__all__ if isinstance(kind := vars(kosoado)[name], type) and issubclass(kind, Record)
]


def fields_in_javascript(name):
    """pkg/ has the types that are generated from the crate."""
    types = "".join((ROOT / f"pkg/{one}.d.ts").read_text(encoding="utf-8") for one in ("text", "scene", "understand"))
    body = re.search(rf"^export interface {name} \{{$(.*?)^\}}", types, re.MULTILINE | re.DOTALL)[1]
    return set(re.findall(r"^    (\w+)\??:", body, re.MULTILINE))


@pytest.mark.parametrize("name", RECORDS)
def test_a_result_has_every_field(name):
    names = [field.name for field in dataclasses.fields(vars(kosoado)[name]) if not field.name.startswith("_")]
    assert set(map(camel_case, names)) == fields_in_javascript(name)


def test_the_scene_functions_have_every_option():
    own = {"model", "meanings", "actions", "actionsOnly"}
    expected = own | fields_in_javascript("Options") | fields_in_javascript("UtteranceOptions")
    assert set(map(camel_case, kosoado.UnderstandOptions.__optional_keys__)) == expected


def test_the_stub_declares_the_compiled_part(tmp_path):
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "kosoado._native"], cwd=tmp_path, check=True)
