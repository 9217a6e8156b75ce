"""Every refusal is a KosoadoError, with the code that JavaScript gives and the place at fault."""

import contextlib
import copy
import datetime
import math
import random

import pytest

import kosoado
from kosoado import Actions, Dialogue, ReferenceModel, analyze_batch, fill_omissions, parse, read_tree, resolve
from kosoado import zero_anaphora as analyse
from support import LEXICON, ROOT, STORY, circles, refused


def scene_with(**fields):
    return {"objects": [{"id": "a", "center": [0, 0], **fields}]}


def circular():
    scene = circles()
    scene["objects"].append(scene)
    return scene


def nested(depth):
    tree = {}
    for _ in range(depth):
        tree = {"sentences": [tree]}
    return tree


def tree_with(**fields):
    return {"sentences": [{"bunsetsu": [{"head": -1, "words": [{"text": "本", "pos": "名詞"}], **fields}]}]}


REFUSALS = [
    (lambda: parse(None), "invalid_argument", "text: expected a str or a list of turns, not NoneType"),
    (lambda: parse(b"[]"), "invalid_argument", "not bytes"),
    (lambda: parse("本\udc80"), "invalid_argument", "text: it has a surrogate"),
    (lambda: parse([{"text": "\ud83d\ude00"}]), "invalid_argument", "turns: it has a surrogate"),
    (lambda: parse(["本を読んだ。"]), "invalid_argument", "turns[0]: invalid type: string"),
    (lambda: parse("あ" * 1_000_001), "limit_exceeded", "over the limit of 1000000"),
    (lambda: parse("", parser=ROOT / "models/anaphora.bin"), "invalid_model", "anaphora.bin: "),
    (lambda: read_tree("本を読んだ。"), "invalid_tree", "for plain text, use parse"),
    (lambda: read_tree("* 0D\n本\n", "knp"), "invalid_tree", "line 2"),
    (lambda: read_tree("", "xml"), "invalid_argument", "is not knp, cabocha or conllu"),
    (lambda: read_tree(ROOT / "README.md"), "invalid_argument", "expected the text of a file"),
    (lambda: analyse("本を読んだ。"), "invalid_tree", "expected a tree from parse"),
    (lambda: analyse(tree_with(head=0)), "invalid_tree", "tree.sentences[0].bunsetsu[0].head: the heads form a cycle"),
    (lambda: analyse(tree_with(phrases=[{"head": -1}])), "invalid_tree", "missing field `word_count`"),
    (lambda: analyse(nested(100_000)), "invalid_tree", "tree: "),
    (lambda: analyse(parse(""), runners_up=101), "limit_exceeded", "101 runners_up is over the limit of 100"),
    (lambda: analyse(parse(""), runners_up=-1), "invalid_argument", "options.runners_up: "),
    (lambda: analyse(parse(""), model="no-such-file.bin"), "fetch_failed", "no-such-file.bin"),
    (lambda: analyse(parse(""), model=ROOT / "models"), "fetch_failed", "cannot read"),
    (lambda: analyse(parse(""), model=ROOT / "README.md"), "invalid_model", "README.md: "),
    (lambda: analyse(parse(""), model=3), "invalid_argument", "model: expected the path"),
    (lambda: kosoado.coreference(parse(""), model="anaphora-paper"), "invalid_argument", "without coreference"),
    (lambda: fill_omissions(parse(""), analyse(parse(STORY))), "invalid_argument", "it is not in this tree"),
    (lambda: fill_omissions(parse(""), [{}]), "invalid_argument", "predicates[0]: expected a Predicate"),
    (lambda: fill_omissions(parse(""), [], pronouns=True), "invalid_argument", "pronouns: expected a list of Link"),
    (lambda: fill_omissions(parse(""), [], min_probability=2), "invalid_argument", "options.min_probability"),
    (lambda: analyze_batch("本を読んだ。"), "invalid_argument", "documents: expected a list"),
    (lambda: analyze_batch(["本", math.nan]), "invalid_argument", "documents[1]: "),
    (lambda: analyze_batch(["本", "\udc80"]), "invalid_argument", "documents[1]: text: it has a surrogate"),
    (lambda: analyze_batch(["本", "あ" * 1_000_001]), "limit_exceeded", "documents[1]: "),
    (lambda: analyze_batch(["本"], threads=0), "invalid_argument", "threads: "),
    (lambda: resolve(circles(), "右"), "invalid_scene", "scene: invalid type: string"),
    (lambda: resolve(3, circles()), "invalid_argument", "expression: expected a str, not int"),
    (lambda: resolve("右" * 2001, circles()), "limit_exceeded", "over the limit of 2000"),
    (lambda: resolve("", scene_with(id=1)), "invalid_scene", "scene.objects[0].id: invalid type: integer"),
    (lambda: resolve("", scene_with(center=[0, math.nan])), "invalid_scene", "center[1]: it is not a finite number"),
    (lambda: resolve("", scene_with(size=[-math.inf, 0])), "invalid_scene", "size[0]: it is not a finite number"),
    (lambda: resolve("", scene_with(atributes={})), "invalid_scene", "did you mean `attributes`?"),
    (lambda: resolve("", scene_with(name=datetime.date.min)), "invalid_scene", "a value of the type date"),
    (lambda: resolve("", circular()), "invalid_scene", "scene: Circular reference"),
    (lambda: resolve("", circles(), pronounRule=False), "invalid_argument", "there is no option pronounRule"),
    (lambda: resolve("", circles(), actions=Actions()), "invalid_argument", "there is no option actions"),
    (lambda: resolve("", circles(), pronoun_rule=1), "invalid_argument", "options.pronoun_rule: "),
    (lambda: resolve("", circles(), model="anaphora"), "invalid_argument", "options.model: expected a ReferenceModel"),
    (lambda: resolve("", circles(), meanings="no-such-file.bin"), "fetch_failed", "meanings: cannot read"),
    (lambda: kosoado.describe("red", circles()), "invalid_argument", "ids: invalid type: string"),
    (lambda: kosoado.describe(["green"], circles()), "unknown_id", "green"),
    (lambda: kosoado.understand("", circles(), actions=LEXICON), "invalid_argument", "options.actions: "),
    (lambda: Dialogue(circles()).push({"t": 0, "type": "wink"}), "invalid_scene", "event.type: "),
    (lambda: Actions.from_lexicon("word nothing UP: x"), "invalid_lexicon", "nothing"),
    (lambda: ReferenceModel.from_lexicon("\nNOTHING: x"), "invalid_lexicon", "line 2"),
    (lambda: ReferenceModel.from_lexicon(ROOT), "invalid_argument", "text: expected a str"),
    (lambda: ReferenceModel.from_bytes(b"<html>"), "invalid_model", "HTML"),
    (lambda: ReferenceModel.from_bytes("my.model"), "invalid_argument", "data: expected bytes"),
]


@pytest.mark.parametrize(("call", "code", "cause"), REFUSALS, ids=[cause for _, _, cause in REFUSALS])
def test_a_refusal_names_its_cause(call, code, cause):
    with refused(code, cause):
        call()


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    5,
    2**32 - 1,
    2**64 - 1,
    10**400,
    math.nan,
    0.5,
    "",
    "😀",
    "\udc80",
    b"x",
    [],
    {},
    {1},
]


def damaged(value, chance):
    """A copy of some dicts and lists, with one value replaced."""
    value = inner = copy.deepcopy(value)
    while True:
        key = chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        if not (isinstance(inner[key], dict | list) and inner[key]) or chance.random() < 0.1:
            inner[key] = chance.choice(ODD_VALUES)
            return value
        inner = inner[key]


def test_damaged_trees_and_scenes_are_refused_or_answered():
    """Anything else, such as a panic or a TypeError, fails the test."""
    chance, tree, answered = random.Random(0), parse("😀𩸽を焼いた。食べた。").to_dict(), []
    events = [
        {"t": 0, "type": "utterance", "text": "😀赤い丸"},
        {"t": 0, "type": "mention", "ids": ["red"], "text": "赤い丸", "start": 1},
    ]
    call = {"scene": circles() | {"events": events}, "options": {"start": 1, "now": 0, "speaker": "A", "explain": True}}
    for _ in range(300):
        with contextlib.suppress(kosoado.KosoadoError):
            answered.append(kosoado.analyze(damaged(tree, chance))._repr_html_())
        with contextlib.suppress(kosoado.KosoadoError):
            answered.append(resolve("それ", damaged(call["scene"], chance), **damaged(call["options"], chance)))
    assert 20 < len(answered) < 580
