//! The clauses of one utterance.

use kosoado::scene::SceneEvent;
use kosoado::understand::{Actions, Case, Options, Span, understand};

use crate::room::{actions, check, clauses, dialogue, mention, notation};

fn check_clauses(table: &str) {
    check(table, |text| notation(&clauses(text)));
}

#[test]
fn one_declared_form_gives_every_way_to_ask() {
    let japanese = "消して 消す 消せ 消そう 消してください 消してもらえますか？ 消していただけませんか 消しといて 消しちゃって 消したい \
        消してほしいな 消しましょう 消してくれない？ 消さなきゃ 削除 削除して 削除してください 削除をお願いします 削除できますか 捨てて 捨てろ 捨てよう";
    let english = [
        "delete the red one",
        "Could you please remove the red circle?",
        "would you mind deleting the red one",
        "the red one should be deleted",
        "throw the red one away",
        "throw away the red one",
        "why don't you delete the red one",
    ];
    let texts = japanese.split(' ').map(|verb| format!("赤いのを{verb}")).chain(english.map(String::from));
    check_clauses(&texts.map(|text| format!("{text} => delete red\n")).collect::<String>());
}

#[test]
fn roles_take_places_directions_amounts_and_values() {
    check_clauses(
        "赤を右に２０ピクセル動かして => move red → 20 pixel
        赤を少し上げて => move red ↑ little
        赤を青の左に置いて => put red ← blue
        赤を青と緑の間に置いて => put red between blue+green
        赤を棚に置いて => put red shelf
        赤を右上の隅に移動 => move red ↗ edge
        赤を左に九十度回して => rotate red anticlockwise 90 degree
        赤を45度ずつ2回回して => rotate red 90 degree
        赤と青を交換して => swap red blue
        赤を金ぴかに塗って => paint red gold
        move the red one 1.5 cm up and to the left => move red ↖ 1.5 centimetre
        move red all the way to the right => move red → edge
        rotate red by -90 => rotate red -90
        put red next to the square => put red touching green
        put it in the middle => put green center
        put red on the shelf under the square => put red ↓ shelf green
        move red from the shelf => move red away shelf
        赤を棚から床下へ => move red floor
        swap red with blue => swap red blue
        paint the blue one gilt => paint blue gold",
    );
}

#[test]
fn a_phrase_describes_the_object_unless_the_verb_needs_it() {
    check_clauses(
        "delete the circle on the left => delete red
        delete the circle to the right of the square => delete blue
        move the circle on the left up => move red ↑
        put the circle on the left to the right of the square => put red → green
        delete the circle, the blue one => delete blue
        左の丸を右に動かして => move red →
        正方形の右の丸を消して => delete blue
        丸消して、青いやつ => delete blue",
    );
}

#[test]
fn several_clauses_share_objects_and_verbs() {
    check_clauses(
        "赤を回してから少し左に動かして => rotate red; move red ← little
        赤を下に、青を右に動かして => move red ↓; move blue →
        赤を消して、青も => delete red; delete blue
        赤を動かして青の上に置いて => put red ↑ blue
        rotate the red one and move it down => rotate red; move red ↓
        rotate red and put blue next to it => rotate red; put blue touching red
        rotate the red circle and delete the other circle => rotate red; delete blue
        delete the red one, then the blue one => delete red; delete blue
        赤は右すぎるから左に動かして => move red ←
        red is too high, move it down => move red ↓
        move red left, no, right => move red →
        赤を右じゃなくて左に動かして => move red ←",
    );
}

#[test]
fn a_clause_without_a_verb_has_the_action_that_its_words_call_for() {
    check_clauses(
        "もう少し左 => move green ← little
        closer to the red one => move green toward red
        clockwise => rotate green clockwise
        90度 => rotate green 90 degree
        the red one => - red
        ちょっと => - little",
    );
}

#[test]
fn a_label_may_hold_words_of_instructions() {
    check_clauses(
        "上着を消して => delete coat
        にんじんを上着の右に置いて => put carrot → coat
        delete OK => delete ok
        OKを消して => delete ok
        delete please => delete green
        rotate Delete => rotate button
        「Delete」を消して => delete button",
    );
}

#[test]
fn unknown_words_are_reported_as_they_were_written() {
    check_clauses(
        "バナナを消して => delete ?バナナ
        赤をふわふわ右に動かして => move red → ?ふわふわ
        赤を右に投げて => - red → ?投げて
        赤を動かしたい => move red
        赤を裏返しました => - red ?裏返しました
        nobody should delete red => - ?nobody; delete red ?nobody
        juggle the red one => - red ?juggle
        delete the red one clockwise => delete red ?clockwise",
    );
    let sure = clauses("delete the red one")[0].arguments[0].probability;
    let doubtful = clauses("delete the red one tomorrow")[0].arguments[0].probability;
    assert!(sure > 0.9 && doubtful <= 0.5, "{sure} and {doubtful}");
}

#[test]
fn spans_count_utf16_units_and_an_omitted_object_has_its_gap() {
    let found = clauses("😀赤いのを回して、左に動かして");
    let span = |text: &str, start, end| Span { text: text.into(), start, end };
    assert_eq!([&found[0].predicate, &found[1].predicate], [&span("回して", 6, 9), &span("動かして", 12, 16)]);
    let (said, unsaid) = (&found[0].arguments[0], &found[1].arguments[0]);
    assert_eq!((said.case, said.omitted, &said.span), (Some(Case::Wo), false, &Some(span("赤いの", 2, 5))));
    assert_eq!((unsaid.omitted, &unsaid.span, unsaid.gap, &unsaid.ids), (true, &None, Some(10), &said.ids));
    assert_eq!(found[1].argument("direction").unwrap().span, Some(span("左", 10, 11)));
}

#[test]
fn the_dialogue_s_utterances_complete_again_and_too() {
    let after = |turns: &str| {
        let (actions, mut dialogue, mut found) = (actions(), dialogue(), Vec::new());
        for (turn, text) in turns.split(" | ").enumerate() {
            found = understand(text, &actions, &dialogue, &Options::default()).unwrap();
            let t = 1000.0 * turn as f64;
            dialogue.push(&SceneEvent::Utterance { t, text: text.into(), speaker: None }).unwrap();
            for object in found.iter().filter_map(|clause| clause.argument("object")) {
                mention(&mut dialogue, t, &object.ids);
            }
        }
        notation(&found)
    };
    check(
        "delete the red one | the blue one too => delete blue
        赤を消して | 青いのも => delete blue
        move red 5 px left | again | again => move red ← 5 pixel
        赤を左に動かして | もう少し => move red ← little
        rotate red | the other way => rotate red anticlockwise
        move red left | too far => move red → little
        rotate red 90 degrees | move it up | rotate blue the same way => rotate blue 90 degree
        delete red | a bit more => - little
        delete red | juggle the square | blue too => - blue
        don't delete red | blue too => - blue",
        after,
    );
}

#[test]
fn without_actions_or_words_there_is_nothing_to_do() {
    for text in ["", " ", "。", "えーと"] {
        assert_eq!(clauses(text), [], "{text}");
    }
    let found = understand("赤を消して", &Actions::default(), &dialogue(), &Options::default()).unwrap();
    assert_eq!(notation(&found), "- red ?消して");
}
