"""Models by name or by path. Each is loaded when it is first used, and kept."""

import os
import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, Self, TypeVar

from . import _native
from ._errors import KosoadoError, wrong_type

Model = TypeVar("Model")
FilePath = str | os.PathLike[str]
AnaphoraModelName = Literal["anaphora", "anaphora-paper"] | FilePath

#: How many models from files are kept.
_KEPT_FILES = 4
# Threads that start together, as Dask's do, would each load a copy.
_loading = threading.Lock()


@lru_cache(maxsize=_KEPT_FILES)
def _load(kind: Callable[[str], Any], path: str, _version: tuple[int, int]) -> Any:
    return kind(path)


def _from_file(kind: Callable[[str], Model], file: object, option: str) -> Model:
    """The file is read again once it has changed."""
    if not isinstance(file, str | os.PathLike):
        raise wrong_type(option, "the path of a model file", file)
    path = os.path.abspath(os.fsdecode(file))
    try:
        status = os.stat(path)
    except (OSError, ValueError) as error:
        raise KosoadoError("fetch_failed", f"{option}: cannot read the file: {error}") from error
    with _loading:
        return _load(kind, path, (status.st_mtime_ns, status.st_size))


def load_parser(file: FilePath | None) -> _native.Parser:
    return _native.Parser(None) if file is None else _from_file(_native.Parser, file, "parser")


def load_anaphora(model: AnaphoraModelName | None) -> _native.AnaphoraModel:
    if model is None or model == "anaphora":
        return _native.AnaphoraModel(None)
    if model == "anaphora-paper":
        return _native.AnaphoraModel.paper()
    if model == "anaphora-large":
        step = "copy models/anaphora-large.bin from the repository, and give its path as the model"
        raise KosoadoError("model_not_loaded", f"model: the package leaves the large model out; {step}")
    return _from_file(_native.AnaphoraModel, model, "model")


def load_meanings(meanings: bool | FilePath | None) -> _native.Meanings | None:
    if meanings is None or meanings is False:
        return None
    return _native.Meanings(None) if meanings is True else _from_file(_native.Meanings, meanings, "meanings")


class _WithLexicons:
    """Something compiled that lexicon files add to. It pickles as what it was made from."""

    _compiled: Any
    _arguments: tuple[object, ...] = ()
    _lexicons: tuple[str, ...] = ()

    @classmethod
    def from_lexicon(cls, text: str) -> Self:
        """What is built in, with the text of a lexicon file added."""
        return cls().with_lexicon(text)

    def with_lexicon(self, text: str) -> Self:
        """A copy with the text of a further lexicon file added."""
        extended = object.__new__(type(self))
        extended._compiled = self._compiled.with_lexicon(text)
        extended._arguments, extended._lexicons = self._arguments, (*self._lexicons, text)
        return extended

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._arguments, self._lexicons

    def __setstate__(self, lexicons: tuple[str, ...]) -> None:
        for text in lexicons:
            self._compiled = self._compiled.with_lexicon(text)
        self._lexicons = lexicons

    def __repr__(self) -> str:
        count = len(self._lexicons)
        return f"<{type(self).__name__} with {count} added lexicon{'' if count == 1 else 's'}>"


class ReferenceModel(_WithLexicons):
    """A lexicon and weights, for the option `model` of the scene functions. `ReferenceModel()` is the built-in one."""

    def __init__(self, _trained: bytes | None = None, /) -> None:
        self._compiled, self._arguments = _native.ReferenceModel(_trained), (_trained,)

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Self:
        """The model in a file that `kosoado train reference` wrote."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise wrong_type("data", "bytes", data)
        return cls(bytes(data))


class Actions(_WithLexicons):
    """An application's actions and their words, for the option `actions`. `Actions()` has none."""

    def __init__(self) -> None:
        self._compiled = _native.Actions()
