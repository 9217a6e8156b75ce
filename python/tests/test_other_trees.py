"""The documents of rhoknp and of GiNZA. GiNZA is large, so its own tests run only where it is installed."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
import rhoknp

import kosoado
from support import ROOT, TREES, assert_spans_slice, refused

TEXT = "  太郎は😀を買った。\n\n家に帰った。\n"

#: What GiNZA 5.3 makes of TEXT. Each token has its text, lemma, two tags, inflection, head, relation and bunsetsu label.
SENTENCES = [
    [
        ("  ", "  ", "SYM", "空白", [], 0, "ROOT", "B"),
    ],
    [
        ("太郎", "太郎", "PROPN", "名詞-固有名詞-人名-名", [], 5, "nsubj", "B"),
        ("は", "は", "ADP", "助詞-係助詞", [], 1, "case", "I"),
        ("😀", "😀", "NOUN", "補助記号-一般", [], 5, "obj", "B"),
        ("を", "を", "ADP", "助詞-格助詞", [], 3, "case", "I"),
        ("買っ", "買う", "VERB", "動詞-一般", ["五段-ワア行;連用形-促音便"], 5, "ROOT", "B"),
        ("た", "た", "AUX", "助動詞", ["助動詞-タ;終止形-一般"], 5, "aux", "I"),
        ("。", "。", "PUNCT", "補助記号-句点", [], 5, "punct", "I"),
    ],
    [
        ("\n\n", "\n\n", "NOUN", "空白", [], 9, "compound", "B"),
        ("家", "家", "NOUN", "名詞-普通名詞-一般", [], 11, "obl", "I"),
        ("に", "に", "ADP", "助詞-格助詞", [], 9, "case", "I"),
        ("帰っ", "帰る", "VERB", "動詞-一般", ["五段-ラ行;連用形-促音便"], 11, "ROOT", "B"),
        ("た", "た", "AUX", "助動詞", ["助動詞-タ;終止形-一般"], 11, "aux", "I"),
        ("。", "。", "PUNCT", "補助記号-句点", [], 11, "punct", "I"),
    ],
    [
        ("\n", "\n", "NUM", "空白", [], 14, "ROOT", "B"),
    ],
]
HEAD = 5


class Sentence(list):
    """The tokens of a spaCy `Span`."""

    @property
    def start(self):
        return self[0].i


class RecordedDoc:
    """The part of a spaCy `Doc` that is read."""

    lang_, text = "ja", TEXT

    def __init__(self, sentences):
        rows = [row for sentence in sentences for row in sentence]
        self.tokens, self.user_data = [], {"bunsetu_bi_labels": [row[-1] for row in rows]}
        for index, (text, lemma, pos, tag, inflection, _, relation, _) in enumerate(rows):
            tags = {"pos_": pos, "tag_": tag, "dep_": relation, "morph": {"Inflection": inflection}}
            self.tokens.append(SimpleNamespace(i=index, text=text, lemma_=lemma, ancestors=[], **tags))
        for token in self.tokens:
            above = token.i
            while rows[above][HEAD] != above:
                above = rows[above][HEAD]
                token.ancestors.append(self.tokens[above])
        remaining = iter(self.tokens)
        self.sents = [Sentence(next(remaining) for _ in sentence) for sentence in sentences]

    def __len__(self):
        return len(self.tokens)

    def has_annotation(self, attr):
        return attr == "DEP"


@pytest.fixture(scope="module")
def ginza():
    return pytest.importorskip("ja_ginza").load()


def test_a_doc_keeps_its_text_and_white_space_is_no_word():
    tree = kosoado.read_tree(RecordedDoc(SENTENCES))
    assert tree.text == TEXT
    assert_spans_slice(TEXT, tree.to_dict(), at_least=10)
    outline = [("".join(word.text for word in one.words), one.head) for part in tree.sentences for one in part.bunsetsu]
    assert outline == [("太郎は", 2), ("😀を", 2), ("買った。", -1), ("家に", 1), ("帰った。", -1)]
    subject = kosoado.zero_anaphora(RecordedDoc(SENTENCES))[-1].arguments[0]
    assert subject.antecedent == kosoado.Span("太郎", 2, 4)


def test_what_depends_on_white_space_goes_to_its_head():
    sentences = [[list(row) for row in sentence] for sentence in SENTENCES]
    space, house = sentences[2][:2]
    space[HEAD], house[HEAD] = house[HEAD], sum(map(len, sentences[:2]))
    assert kosoado.read_tree(RecordedDoc(sentences)) == kosoado.read_tree(RecordedDoc(SENTENCES))


def test_a_doc_whose_tokens_are_not_in_its_text_is_refused():
    doc = RecordedDoc(SENTENCES)
    doc.text = TEXT.replace("家", "")
    with refused("invalid_tree", '"家" is not in the text'):
        kosoado.read_tree(doc)


def test_the_recorded_doc_is_what_ginza_makes(ginza):
    assert kosoado.read_tree(ginza(TEXT)) == kosoado.read_tree(RecordedDoc(SENTENCES))


def test_a_doc_gives_the_tree_of_the_ginza_commands_output(ginza):
    from ginza.analyzer import format_conllu

    texts = (ROOT / "benches/lib/sample.txt").read_text(encoding="utf-8").split("\n\n")
    docs = list(ginza.pipe(text.replace("\n", "") for text in texts))
    for doc, analysis in zip(docs, kosoado.analyze_batch(docs), strict=True):
        assert analysis.tree == kosoado.read_tree("".join(format_conllu(one, False, True) for one in doc.sents))
    assert kosoado.read_tree(ginza("")).sentences == ()


def test_a_doc_without_a_japanese_parse_is_refused(ginza):
    import spacy

    with refused("invalid_tree", "the Doc has no dependencies"):
        kosoado.zero_anaphora(ginza.make_doc("本を読んだ。"))
    with refused("invalid_tree", 'the language of the Doc is "en"'):
        kosoado.zero_anaphora(spacy.blank("en")("I read it."))


@pytest.mark.parametrize(
    "file", [TREES / "cat.knp", ROOT / "tests/fixtures/anaphora/corpus/bakery.knp"], ids=["cat", "bakery"]
)
def test_a_document_of_rhoknp_gives_the_tree_of_its_file(file):
    knp = file.read_text(encoding="utf-8")
    document = rhoknp.Document.from_knp(knp)
    analysis = kosoado.analyze(document)
    assert analysis.tree == kosoado.read_tree(knp)
    assert_spans_slice(document.text, analysis.to_dict(), at_least=3)
    assert kosoado.read_tree(document.sentences[0]).text == document.sentences[0].text


def test_a_document_of_rhoknp_without_a_parse_is_refused():
    with refused("invalid_tree", "apply KNP or KWJA"):
        kosoado.zero_anaphora(rhoknp.Document.from_raw_text("本を読んだ。"))


def test_the_package_imports_only_the_standard_library():
    program = "import sys; before = set(sys.modules); import kosoado; print(*set(sys.modules) - before)"
    imported = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert {name.split(".")[0] for name in imported.split()} - sys.stdlib_module_names == {"kosoado"}
