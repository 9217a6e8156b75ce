"""The scene functions, and `Dialogue`."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NoReturn, Unpack

from . import _native
from ._drawing import Picture
from ._models import Actions
from ._options import OPTIONS, UNDERSTAND_OPTIONS, CompiledOptions, Options, UnderstandOptions, compiled_options
from ._pictures import clause_notes, expression_notes
from ._records import decode, decode_list, encode
from ._scene_results import Clause, Description, Expression, Resolution

#: A dict with `objects` and perhaps `events`, in the scene format.
Scene = Mapping[str, Any]

#: The defaults that each call brings to the compiled dialogue. It keeps the others itself.
_DEFAULTS_BY_CALL = ("start", "actions", "actions_only")


class Expressions(list[Expression]):
    """A list of the referring expressions of `text`. In a notebook, it draws itself."""

    def __init__(self, expressions: Iterable[Expression], text: str) -> None:
        super().__init__(expressions)
        self.text = text

    def _repr_html_(self) -> str:
        return Picture(self.text, expression_notes(self)).to_html()


class Clauses(list[Clause]):
    """A list of the clauses of `text`. In a notebook, it draws itself."""

    def __init__(self, clauses: Iterable[Clause], text: str) -> None:
        super().__init__(clauses)
        self.text = text

    def _repr_html_(self) -> str:
        return Picture(self.text, clause_notes(self)).to_html()


class Dialogue:
    """A scene with a growing history. It does not slow down as events add up, and threads can share it."""

    def __init__(self, scene: Scene, **options: Unpack[UnderstandOptions]) -> None:
        """Starts from the scene's objects and events. `options` are the defaults of every later call."""
        self._start(scene, options, UNDERSTAND_OPTIONS, rewinds=True)

    def _start(self, scene: Scene, options: Mapping[str, Any], known: frozenset[str], *, rewinds: bool) -> "Dialogue":
        self._compiled = _native.Dialogue(
            encode(scene, "scene", "invalid_scene"), compiled_options(options, known), rewinds
        )
        self._defaults = {name: options.get(name) for name in _DEFAULTS_BY_CALL}
        return self

    def _with_defaults(self, options: Mapping[str, Any], known: frozenset[str]) -> dict[str, Any]:
        defaults = {name: value for name, value in self._defaults.items() if name in known}
        return {**options, **{name: value for name, value in defaults.items() if options.get(name) is None}}

    def _compiled_options(self, options: Options) -> CompiledOptions:
        return compiled_options(self._with_defaults(options, OPTIONS), OPTIONS)

    def push(self, event: Mapping[str, Any]) -> None:
        """Adds an event. One that is refused changes nothing."""
        self._compiled.push(encode(event, "event", "invalid_scene"))

    def resolve(self, expression: str, **options: Unpack[Options]) -> Resolution:
        """What the expression, raw text or a REX-graph, refers to."""
        given = self._compiled_options(options)
        return decode(Resolution, self._compiled.resolve(expression, given))

    def describe(self, ids: Collection[str], **options: Unpack[Options]) -> Description:
        """The shortest expression that `resolve` takes back to `ids`."""
        given = self._compiled_options(options)
        return decode(Description, self._compiled.describe(encode(ids, "ids"), given))

    def find_expressions(self, text: str, **options: Unpack[Options]) -> Expressions:
        """The referring expressions of an utterance, each resolved after those before it. The history stays as it is."""
        given = self._compiled_options(options)
        return Expressions(decode_list(Expression, self._compiled.find_expressions(text, given)), text)

    def understand(self, text: str, **options: Unpack[UnderstandOptions]) -> Clauses:
        """The clauses of an utterance, with arguments that are objects of the scene. The history stays as it is."""
        merged = self._with_defaults(options, UNDERSTAND_OPTIONS)
        given, actions = compiled_options(merged, UNDERSTAND_OPTIONS), merged["actions"] or Actions()
        found = self._compiled.understand(text, given, actions._compiled, bool(merged["actions_only"]))
        return Clauses(decode_list(Clause, found), text)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Dialogue keeps only its latest events, so it cannot be pickled; send its scene instead")


def _for_one_call(scene: Scene, options: Options) -> Dialogue:
    """A dialogue that keeps no events, which is quicker to start."""
    return object.__new__(Dialogue)._start(scene, options, OPTIONS, rewinds=False)


def resolve(expression: str, scene: Scene, **options: Unpack[Options]) -> Resolution:
    """What the expression, raw text or a REX-graph, refers to in the scene."""
    return _for_one_call(scene, options).resolve(expression)


def describe(ids: Collection[str], scene: Scene, **options: Unpack[Options]) -> Description:
    """The shortest expression that `resolve` takes back to `ids` in the scene."""
    return _for_one_call(scene, options).describe(ids)


def find_expressions(text: str, scene: Scene, **options: Unpack[Options]) -> Expressions:
    """The referring expressions of an utterance, each resolved after those before it."""
    return _for_one_call(scene, options).find_expressions(text)


def understand(text: str, scene: Scene, **options: Unpack[UnderstandOptions]) -> Clauses:
    """The clauses of an utterance, with arguments that are objects of the scene."""
    return Dialogue(scene, **options).understand(text, **options)
