"""The manual's Python examples print what they say. docs/architecture.md describes the kinds of block."""

import re
import subprocess
import sys

import pytest

from support import COMMAND, ROOT, TREES


def programs():
    """A page's blocks make one program. A block that starts processes or needs GiNZA is a program of its own."""
    for page in [*ROOT.glob("README*.md"), *sorted(ROOT.glob("docs/*.md"))]:
        blocks = re.findall(r"^```python\n(.*?)^```$", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
        apart = [code for code in blocks if "__main__" in code or "ja_ginza" in code]
        together = "".join(code for code in blocks if code not in apart)
        for number, code in enumerate(filter(None, [together, *apart]), 1):
            yield pytest.param(code, id=f"{page.name}-{number}")


@pytest.mark.parametrize("code", list(programs()))
def test_the_examples_print_what_they_say(code, tmp_path):
    if "ja_ginza" in code:
        pytest.importorskip("ja_ginza")
    # The files that the manual takes its reader to have.
    (tmp_path / "anaphora-large.bin").symlink_to(ROOT / "models/anaphora-large.bin")
    (tmp_path / "cat.knp").symlink_to(TREES / "cat.knp")
    with (tmp_path / "output.knp").open("wb") as output:
        subprocess.run([COMMAND, "anaphora", "--to=knp", TREES / "cat.knp"], stdout=output, check=True)
    (tmp_path / "main.py").write_text(code, encoding="utf-8")
    run = subprocess.run(
        [sys.executable, "main.py"], cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    claims = re.findall(r"^ *print\(.*\)  # (.*)$", code, re.MULTILINE)
    assert claims, "an example shows no result"
    assert run.stdout.splitlines() == claims
