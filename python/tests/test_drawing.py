"""What a notebook shows."""

from xml.etree import ElementTree

import pytest

import kosoado
from support import LEXICON, STORY, circles

HOSTILE = '<script>alert(1)</script>"><img src=x onerror=alert(1)>&amp;$x$\x00'


def drawing_of(result):
    """Markup that the text had broken would not be well formed."""
    return ElementTree.fromstring(result._repr_html_())


def texts_in(drawing):
    return [element.text or "" for element in drawing.iter("text")]


def arrows_in(drawing):
    """Each as the x of its tail and of its head."""
    arrows = [[path.get("d") for path in arrow] for arrow in drawing.iterfind(".//g[@class='arrow']")]
    return [tuple(float(path[1:].split()[0]) for path in arrow) for arrow in arrows]


def middle_of(drawing, text):
    [element] = [one for one in drawing.iter("text") if one.text == text]
    return pytest.approx(float(element.get("x")) + float(element.get("textLength")) / 2, abs=0.1)


def test_an_arrow_leads_from_an_omission_to_its_antecedent():
    tree = kosoado.parse("😀太郎は本を買った。家に帰った。")
    predicates = kosoado.zero_anaphora(tree)
    for result in (predicates, kosoado.fill_omissions(tree, predicates), kosoado.analyze(tree)):
        drawing = drawing_of(result)
        antecedent = predicates[-1].arguments[0].antecedent.text
        assert arrows_in(drawing) == [(middle_of(drawing, f"{antecedent}が"), middle_of(drawing, antecedent))]
        assert "".join(texts_in(drawing)).endswith(tree.text)


def test_an_arrow_leads_from_a_pronoun_to_its_antecedent():
    links = kosoado.coreference(kosoado.parse("山田太郎は医者だ。彼は東京に住んでいる。"))
    drawing = drawing_of(links)
    assert "彼" in [link.mention.text for link in links]
    assert arrows_in(drawing) == [
        (middle_of(drawing, link.mention.text), middle_of(drawing, link.antecedent.text)) for link in links
    ]


def test_an_arrow_from_a_later_line_stops_under_a_caption():
    tree, he = kosoado.parse("彼\n彼"), kosoado.Span("彼", 0, 1)
    links = [kosoado.Link(he, None, "writer", 1), kosoado.Link(kosoado.Span("彼", 2, 3), he, None, 1)]
    drawing = drawing_of(kosoado.Links(links, tree))
    [caption] = [one for one in drawing.iter("text") if one.text == "100% writer"]
    head = drawing.find(".//g[@class='arrow']")[1]
    assert float(head.get("d").split()[1].partition("l")[0]) > float(caption.get("y"))


def test_clauses_and_expressions_show_their_objects():
    clauses = kosoado.understand(
        "赤い丸を右に動かして、消して", circles(), actions=kosoado.Actions.from_lexicon(LEXICON)
    )
    assert {"move", "object red", "direction", "delete", "red"} <= set(texts_in(drawing_of(clauses)))
    assert texts_in(drawing_of(kosoado.find_expressions("青い丸を見て", circles()))) == ["blue", "青い丸", "を見て"]


def test_users_text_stays_text():
    turns = [{"speaker": HOSTILE, "text": f"{HOSTILE}\n昨日は本を買いました。"}]
    scene = {"objects": [{"id": HOSTILE, "center": [0, 0], "attributes": {"shape": "circle"}}]}
    for result in (kosoado.analyze(turns), kosoado.find_expressions(f"丸を{HOSTILE}", scene)):
        drawing = drawing_of(result)
        assert {element.tag for element in drawing.iter()} <= {"div", "svg", "g", "path", "rect", "text"}
        # Once in the text, and once as the speaker or the id.
        assert "".join(texts_in(drawing)).count("<script>alert(1)") == 2
        assert "".join(texts_in(drawing)).endswith(result.text.replace("\x00", " ").replace("\n", ""))
        assert "mathjax_ignore" in drawing.get("class")


def test_a_long_text_is_wrapped_and_cut_short():
    drawing = drawing_of(kosoado.analyze(STORY * 25))
    assert drawing.find("p").text == f"… and {25 * len(STORY) - 1000} more characters"
    assert float(drawing.find("svg").get("width")) < 900


def test_nothing_draws_as_an_empty_picture():
    assert texts_in(drawing_of(kosoado.analyze(""))) == []
