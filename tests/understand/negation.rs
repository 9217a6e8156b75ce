//! What is forbidden, reported or asked about is never an order.

use crate::room::{check, clauses, notation};

#[test]
fn a_negated_clause_has_no_action() {
    let japanese = "消さないで 消すな 消さないでください 消しちゃだめ 消してはいけません 消さなくていい 消したくない 消さない 消しません \
        消すのはやめて 消すのはだめ 消す必要はない 消してほしくない 消したらダメ 削除しないで 削除はしないで 削除禁止 削除は不要 削除するな 削除はなしで \
        捨てるな 捨てないで 消さんといて 消さずに 消して、いや";
    let english = [
        "don't delete the red one",
        "Do not remove red!",
        "never delete the red one",
        "please don’t throw the red one away",
        "the red one shouldn't be deleted",
        "I don't want you to delete the red one",
        "don't, um, delete the red one",
        "no deleting the red one",
        "stop deleting the red one",
        "delete the red one, no, wait",
        "delete the red one. No, don't.",
    ];
    let texts = japanese.split(' ').map(|verb| format!("赤は{verb}")).chain(english.map(String::from));
    check(&texts.map(|text| format!("{text} => not delete red\n")).collect::<String>(), |text| {
        notation(&clauses(text))
    });
}

#[test]
fn a_negation_reaches_as_far_as_its_clause() {
    check(
        "don't rotate or delete the red one => not rotate green; not delete red
        don't delete red and blue => not delete red+blue
        don't delete red, rotate it => not delete red; rotate red
        rotate red without deleting it => rotate red; not delete red
        Keep red where it is and move blue down => - red; move blue ↓
        赤は消さないで青を消して => not delete red; delete blue
        赤を消す代わりに青を消して => not delete red; delete blue
        赤を削除する代わりに青を消して => not delete red; delete blue
        赤も青も消さないで => not delete red+blue
        delete red and rotate blue, no, wait => not delete red; not rotate blue
        赤じゃなくて青を消して => delete blue",
        |text| notation(&clauses(text)),
    );
}

#[test]
fn a_report_or_a_question_is_no_order() {
    let texts = [
        "赤を消した",
        "赤を消しましたか？",
        "赤は消してある",
        "赤を消すかどうか",
        "赤の削除は明日",
        "なぜ赤を消すの",
        "赤を消す？",
        "赤を消していい？",
        "赤を消してもいいですか",
        "赤を消すかも",
        "赤を消したらどうなる？",
        "赤を消してくれて",
        "赤を消すところだった",
        "赤を消すべきだった",
        "should we delete the red one?",
        "shall I delete the red one?",
        "where do I delete the red one",
        "do we need to delete the red one",
        "ok, is the red one moving?",
        "does red move left?",
        "are you deleting the red one",
        "is red next to blue?",
        "does the red one move left?",
        "the red one is moving",
        "do you want to delete the red one",
        "I might delete the red one",
        "thanks for deleting the red one",
        "I deleted the red one",
        "the red one doesn't move",
        "did you delete the red one?",
        "what happens if I delete the red one",
        "how do I delete the red one",
    ];
    for text in texts {
        let found = clauses(text);
        assert!(
            !found.is_empty() && found.iter().all(|clause| clause.action.is_none()),
            "{text}: {}",
            notation(&found)
        );
    }
}

#[test]
fn what_one_clause_protects_is_left_out_of_a_set() {
    check(
        "delete the circles but keep the red one => delete blue; - red
        丸を全部消して。でも赤は消さないで => delete blue; not delete red
        赤を残して丸を全部消して => - red; delete blue
        don't delete the red one, rotate the circles => not delete red; rotate red+blue",
        |text| notation(&clauses(text)),
    );
}
