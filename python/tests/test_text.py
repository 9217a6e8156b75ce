"""The text functions, and their offsets in and out."""

import dataclasses
import json
import shutil
import subprocess

import pytest

import kosoado
from kosoado._records import camel_case
from support import COMMAND, ROOT, STORY, TREES, assert_spans_slice, refused, spans_in


def test_the_answers_are_those_of_the_command_with_offsets_in_code_points():
    printed = subprocess.run([COMMAND, "anaphora", "--explain"], input=STORY.encode(), capture_output=True, check=True)
    lines = [json.loads(line) for line in printed.stdout.splitlines()]
    expected = {name: [one for line in lines for one in line[name]] for name in ("predicates", "coreference")}
    for span in spans_in(expected):
        for end in ("start", "end"):
            span[end] = len(STORY.encode("utf-16-le")[: 2 * span[end]].decode("utf-16-le"))

    def as_in_json(plain):
        if isinstance(plain, dict):
            return {camel_case(name): as_in_json(value) for name, value in plain.items() if value is not None}
        return [as_in_json(item) for item in plain] if isinstance(plain, list) else plain

    found = kosoado.analyze(STORY, explain=True).to_dict()
    assert found["predicates"] and found["links"]
    assert as_in_json(found["predicates"]) == as_in_json(expected["predicates"])
    assert as_in_json(found["links"]) == as_in_json(expected["coreference"])


@pytest.mark.parametrize("text", [STORY, "😀" * 3 + STORY, "\ufeff" + STORY.replace("。", "。\r\n"), "𩸽を焼いた。𩸽"])
def test_every_span_slices_the_text(text):
    tree = kosoado.parse(text)
    assert tree.text == text
    assert_spans_slice(text, tree.to_dict(), at_least=4)
    predicates = kosoado.zero_anaphora(tree, runners_up=10, subject_in_sentence=True)
    assert_spans_slice(text, [one.to_dict() for one in [*predicates, *kosoado.coreference(tree)]], at_least=2)


def test_a_word_with_markup_inside_ends_after_it():
    text = "😀𩸽《ほっけ》を齧《かじ》った。"
    words = {word.text: word for one in kosoado.parse(text).sentences[0].bunsetsu for word in one.words}
    assert text[words["齧った"].start : words["齧った"].end] == "齧《かじ》った"


def test_insertions_and_replacements_rebuild_the_filled_text():
    tree = kosoado.parse(STORY)
    predicates, links = kosoado.zero_anaphora(tree), kosoado.coreference(tree)
    filled = kosoado.fill_omissions(tree, predicates, pronouns=links, min_probability=0)
    assert STORY.index("家") in [one.at for one in filled.insertions]
    assert [STORY[one.start : one.end] for one in filled.replacements] == ["彼"]
    characters = list(STORY)
    for one in filled.replacements:
        characters[one.start : one.end] = [f"[{one.text}]"] + [""] * (one.end - one.start - 1)
    for one in filled.insertions:
        characters[one.at] = f"[{one.text}]{characters[one.at]}"
    assert "".join(characters) == filled.text


def test_the_options_of_filling_count():
    tree = kosoado.parse("太郎は服を買いに来た。家に帰った。")
    predicates = kosoado.zero_anaphora(tree)
    assert kosoado.fill_omissions(tree, predicates, brackets=False).text == "太郎は服を買いに来た。太郎が家に帰った。"
    assert kosoado.fill_omissions(tree, predicates, all=True).text.startswith("太郎は[太郎が]服を")
    subject = dataclasses.replace(predicates[-1].arguments[0], probability=0.5, runners_up=[])
    unsure = [dataclasses.replace(predicates[-1], arguments=[subject])]
    assert kosoado.fill_omissions(tree, unsure, min_probability=0.4).insertions
    assert not kosoado.fill_omissions(tree, unsure, min_probability=0.9).insertions
    assert kosoado.fill_omissions(tree, iter(predicates[:1])).text == tree.text


def test_a_tree_as_a_dict_is_the_same_tree_and_can_be_corrected():
    tree = kosoado.parse(STORY)
    plain = json.loads(json.dumps(tree.to_dict()))
    assert kosoado.read_tree(plain) == tree
    assert kosoado.zero_anaphora(plain) == kosoado.zero_anaphora(tree)
    plain["sentences"][0]["speaker"] = "母"
    assert kosoado.read_tree(plain).sentences[0].speaker == "母"
    with pytest.raises(dataclasses.FrozenInstanceError):
        tree.sentences[0].speaker = "母"


@pytest.mark.parametrize("text", [None, "𩸽を焼く"])
def test_a_tree_by_hand_has_its_offsets_in_code_points(text):
    fish = {"head": 1, "words": [{"text": "𩸽", "pos": "名詞"}, {"text": "を", "pos": "助詞", "start": 1}]}
    grill = {"head": -1, "words": [{"text": "焼く", "pos": "動詞", "start": 2, "end": 4}]}
    tree = kosoado.read_tree({"text": text, "sentences": [{"bunsetsu": [fish, grill]}]})
    assert_spans_slice("𩸽を焼く", tree.to_dict(), at_least=3)


def test_turns_name_their_speakers():
    tree = kosoado.parse([{"speaker": "𠮷田", "text": "😀食べた？"}, {"speaker": None, "text": "食べた。"}])
    assert tree.text == "😀食べた？\n食べた。"
    assert [sentence.speaker for sentence in tree.sentences] == ["𠮷田", None]


@pytest.mark.parametrize("name", ["cat.knp", "cat.ipadic.cabocha", "cat.ginza.conllu"])
def test_a_file_of_trees_is_read_with_or_without_its_format(name):
    text = (TREES / name).read_text(encoding="utf-8")
    tree = kosoado.read_tree(text)
    assert tree.text == "太郎は猫について調べて、静かな部屋で寝ていた。"
    assert kosoado.read_tree("\ufeff" + text.replace("\n", "\r\n"), name.split(".")[-1]) == tree


def test_an_empty_text_has_no_answers():
    analysis = kosoado.analyze("")
    assert (analysis.tree.sentences, analysis.predicates, analysis.links) == ((), [], [])


def test_results_read_well():
    analysis = kosoado.analyze("本を読んだ。")
    assert repr(analysis) == "<Analysis of '本を読んだ。': predicates=1, links=0>"
    assert repr(analysis.tree) == "<Tree of 1 sentence: '本を読んだ。'>"
    book = dataclasses.replace(analysis.predicates[0].arguments[-1], probability=0.5)
    assert repr(book) == "Argument(case='ヲ', omitted=False, antecedent=Span('本', 0, 1), person=3, probability=0.5)"
    assert len(repr(kosoado.parse(STORY * 10))) < 80


def test_the_large_model_is_given_by_its_path():
    tree = kosoado.parse("新しいカメラを買いました。")
    large = kosoado.zero_anaphora(tree, model=ROOT / "models/anaphora-large.bin")
    assert large[-1].arguments[0].exophor == "writer"
    assert large != kosoado.zero_anaphora(tree)
    with refused("model_not_loaded", "copy models/anaphora-large.bin"):
        kosoado.zero_anaphora(tree, model="anaphora-large")


def test_a_model_file_is_read_again_once_it_has_changed(tmp_path):
    tree, file = kosoado.parse(STORY), tmp_path / "モデル.bin"
    for name in ("anaphora-paper", "anaphora"):
        shutil.copy(ROOT / f"models/{name}.bin", file)
        assert kosoado.zero_anaphora(tree, model=str(file)) == kosoado.zero_anaphora(tree, model=name)
    assert kosoado.zero_anaphora(tree, model="anaphora-paper") != kosoado.zero_anaphora(tree)
    assert kosoado.parse(STORY, parser=ROOT / "models/parser.bin") == tree
