"""The scene functions and `Dialogue`."""

from concurrent.futures import ThreadPoolExecutor
from types import MappingProxyType

import numpy as np
import pytest

import kosoado
from support import LEXICON, ROOT, assert_spans_slice, circles, refused

ACTIONS = kosoado.Actions.from_lexicon(LEXICON)


def object_of(clause):
    [argument] = [one for one in clause.arguments if one.case == "ヲ"]
    return argument


def test_resolve_and_describe_agree():
    for language in ("ja", "en"):
        description = kosoado.describe({"blue"}, circles(), language=language)
        assert description.text.isascii() == (language == "en")
        assert kosoado.resolve(description.text, circles()).ids == ["blue"]


def test_an_explanation_comes_on_request():
    assert kosoado.resolve("赤い丸", circles(), explain=None).explanation is None
    explanation = kosoado.resolve("赤い丸", circles(), explain=True).explanation
    assert [word.concepts for word in explanation.words[:2]] == [["RED"], ["CIRCLE"]]


def test_the_keys_of_scores_and_attributes_stay_as_they_are():
    scene = {"objects": [{"id": id, "center": [x, 0]} for x, id in enumerate(["start", "my_end"])]}
    assert kosoado.resolve("ぴよ", scene, scores={"ぴよ": {"my_end": 1}}).ids == ["my_end"]


def test_a_scene_may_hold_tuples_mappings_and_numpy():
    outline = np.array([[0, 0], [90, 0], [0, 90]])
    objects = ({"id": "a", "outline": outline}, MappingProxyType({"id": np.str_("b"), "center": (np.int64(300), 0)}))
    assert kosoado.resolve("三角", {"objects": objects}, now=np.float32(5)).ids == ["a"]


def test_expressions_and_clauses_count_code_points():
    text = "😀😀赤い丸を青い丸の左に動かして🎉、消して"
    assert_spans_slice(text, [one.to_dict() for one in kosoado.find_expressions(text, circles())], at_least=2)
    clauses = kosoado.understand(text, circles(), actions=ACTIONS)
    assert_spans_slice(text, [one.to_dict() for one in clauses], at_least=4)
    assert clauses[0].arguments[1].place.side == (-1, 0)
    assert text[clauses[1].arguments[0].gap :] == "消して"


@pytest.mark.parametrize("is_pushed", [False, True])
def test_a_mention_starts_in_code_points_of_its_utterance(is_pushed):
    text = "😀😀😀😀😀😀。マグを持ってきて。"

    def omitted_object(start):
        """Only the mention tells which mug the words meant."""
        mugs = [{"id": id, "center": [x, 0], "attributes": {"type": "mug"}} for id, x in [("a", 0), ("b", 99)]]
        events = [
            {"t": 0, "type": "utterance", "speaker": "host", "text": text},
            {"t": 0, "type": "mention", "text": "マグ", "start": start, "ids": ["b"]},
        ]
        dialogue = kosoado.Dialogue({"objects": mugs, "events": [] if is_pushed else events})
        for event in events if is_pushed else []:
            dialogue.push(event)
        return object_of(dialogue.understand("お持ちしました。", speaker="helper")[0])

    # Taken as UTF-16 units, the first offset would lie among the emoji too.
    placed, misplaced = omitted_object(text.index("マグ")), omitted_object(0)
    assert placed.ids == ["b"]
    assert placed.probability > misplaced.probability


def test_a_dialogue_takes_events_and_winds_back():
    dialogue = kosoado.Dialogue(circles())
    dialogue.push({"t": 1000, "type": "pointer", "x": 0, "y": 0})
    dialogue.push({"t": 9000, "type": "pointer", "x": 300, "y": 0})
    with refused("unknown_id", "green"):
        dialogue.push({"t": 9500, "type": "hover", "ids": ["green"]})
    assert dialogue.resolve("これ", now=9400).ids == ["blue"]
    assert dialogue.resolve("これ", now=2000).ids == ["red"]


def test_a_dialogues_options_are_the_defaults_of_its_calls():
    dialogue = kosoado.Dialogue(circles(), language="en", actions=ACTIONS)
    assert dialogue.describe(["red"]).text == "the red circle"
    assert dialogue.describe(["red"], language="ja").text == "赤い丸"
    assert dialogue.understand("delete the red one", actions=None)[0].action == "delete"
    assert dialogue.understand("delete the red one", actions=kosoado.Actions())[0].action is None


def test_the_options_of_a_call_reach_the_resolver_of_understand():
    dialogue, model = kosoado.Dialogue(circles(), actions=ACTIONS), kosoado.ReferenceModel.from_lexicon("BLUE: zorp")
    assert dialogue.understand("delete the zorp one")[0].unknown_words == ["zorp"]
    assert dialogue.understand("delete the zorp one", model=model)[0].arguments[0].ids == ["blue"]


def test_timed_words_reach_past_now():
    events = [{"t": 1000, "type": "pointer", "x": 300, "y": 0}, {"t": 2000, "type": "pointer", "x": 150, "y": 200}]
    words = [{"text": "これ", "t": 1600}, {"text": "ここ", "t": 2600}]
    [clause] = kosoado.understand(
        "これをここに", circles() | {"events": events}, actions=ACTIONS, now=1500, words=words
    )
    assert (clause.arguments[0].ids, clause.arguments[1].place.point) == (["blue"], (150, 200))


def test_other_verbs_are_read_unless_only_actions_are_wanted():
    [clause] = kosoado.understand("赤い丸を磨いた。", circles())
    assert (clause.predicate.text, object_of(clause).ids) == ("磨いた", ["red"])
    assert kosoado.understand("赤い丸を磨いた。", circles(), actions_only=True)[0].unknown_words


def test_meanings_are_an_option():
    scene = {
        "objects": [{"id": id, "center": [x, 0], "attributes": {"type": id}} for x, id in enumerate(["couch", "lamp"])]
    }
    assert kosoado.resolve("ソファ", scene).ids == []
    assert kosoado.resolve("ソファ", scene, meanings=True).ids == ["couch"]
    assert kosoado.Dialogue(scene, meanings=ROOT / "models/meanings.bin").resolve("ソファ").ids == ["couch"]


def test_a_released_trained_model_opens():
    data = (ROOT / "tests/fixtures/released/e2f8eb1/german-colours-from-built-in.model").read_bytes()
    model = kosoado.ReferenceModel.from_bytes(bytearray(data)).with_lexicon("BLUE: zorp")
    assert kosoado.resolve("das rote", circles(), model=model).ids == ["red"]
    assert kosoado.resolve("zorp", circles(), model=model).ids == ["blue"]


def test_threads_share_a_dialogue():
    dialogue = kosoado.Dialogue(circles())

    def take_turn(_):
        dialogue.push({"t": 0, "type": "utterance", "text": "丸があります。"})
        return object_of(dialogue.understand("青い丸を磨いた。")[0]).ids

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(take_turn, range(16))) == [["blue"]] * 16
