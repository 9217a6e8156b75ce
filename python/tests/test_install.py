"""The package as users get it: built by pip, and installed into an empty environment outside the checkout."""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.install

# Not from `support`, which needs the package to be built in place.
ROOT = Path(__file__).parents[2]

PROGRAM = """
import kosoado

tree = kosoado.parse("太郎は本を買った。家に帰った。")
scene = {"objects": [{"id": "a", "center": [0, 0], "attributes": {"type": "couch"}}]}
print(kosoado.zero_anaphora(tree)[-1].arguments[0].antecedent, kosoado.resolve("ソファ", scene, meanings=True).ids)
"""
PRINTED = "Span('太郎', 0, 2) ['a']\n"

#: With `--strict`, mypy also fails on an `ignore` that is not needed.
TYPED_PROGRAM = f"""{PROGRAM}
start: int = kosoado.analyze_batch(["本"])[0].predicates[0].predicate.start
ids: list[str] = kosoado.Dialogue(scene, actions=kosoado.Actions()).understand("")[0].arguments[0].ids
kosoado.zero_anaphora(tree)[0].arguments[0].antecedent.text  # type: ignore[union-attr]
kosoado.resolve("", scene, number="dual")  # type: ignore[arg-type]
kosoado.zero_anaphora("本")  # type: ignore[arg-type]
"""

#: These only save time: the dependencies are those that the workspace compiled, and our own code is not optimised.
QUICK_BUILD = {
    "PYO3_CONFIG_FILE": str(ROOT / "python/tests/pyo3-config.txt"),
    "MATURIN_PEP517_ARGS": "--features=as-in-workspace"
    " --config=profile.release.package.kosoado.opt-level=0"
    " --config=profile.release.package.kosoado-python.opt-level=0",
}
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]


@pytest.fixture(scope="module")
def target():
    """A copy of the compiled dependencies. In target/ itself, pip's build would replace the optimised crate."""
    with tempfile.TemporaryDirectory() as folder:
        for pattern in (".fingerprint/*/*", "build/**/*", "deps/lib*", "deps/*.d"):
            for file in filter(Path.is_file, (ROOT / "target/release").glob(pattern)):
                copy = folder / file.relative_to(ROOT / "target")
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, copy)
        yield folder


@pytest.fixture
def run(tmp_path, target):
    """Runs a command in an empty folder, and gives what it prints."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= QUICK_BUILD | {"CARGO_TARGET_DIR": target}
    options = {"cwd": tmp_path, "env": environment, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    return lambda *command: subprocess.run(command, check=True, **options).stdout


@pytest.fixture
def python(run, tmp_path):
    """That of a new environment without any package."""
    run(sys.executable, "-m", "venv", "--without-pip", "empty")
    return tmp_path / "empty/bin/python"


def test_it_installs_from_a_git_url(run, python, tmp_path):
    # The working tree as it would be committed, so that the test does not depend on what has been.
    run("git", "init", "--quiet", "--bare", "repository")
    git = ["git", "--git-dir=repository", f"--work-tree={ROOT}", "-c", "core.compression=0"]
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "--no-gpg-sign", "--message=Test")

    run(*PIP, "--python", python, "install", f"git+{(tmp_path / 'repository').as_uri()}#subdirectory=python")
    assert run(python, "-I", "-c", PROGRAM) == PRINTED


def test_a_wheel_has_the_default_models_their_licences_and_the_types(run, python, tmp_path):
    run(*PIP, "wheel", ROOT / "python")
    [wheel] = tmp_path.glob("kosoado-*-cp311-abi3-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        [licence] = [name for name in archive.namelist() if name.endswith("WORDNET-LICENSE")]
        assert archive.read(licence) == (ROOT / "models/WORDNET-LICENSE").read_bytes()

    run(*PIP, "--python", python, "install", "--no-index", wheel)
    assert run(python, "-I", "-c", PROGRAM) == PRINTED
    run(sys.executable, "-m", "mypy", "--strict", "--python-executable", python, "-c", TYPED_PROGRAM)
