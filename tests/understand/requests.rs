//! A clause that is not plainly a request is never carried out without a question.

use kosoado::scene::SceneEvent;
use kosoado::understand::{Actions, Conversation, Options, ReplyKind, understand};

use crate::room::{Room, actions, check, clauses, dialogue, notation};

/// Neither `understand` nor a conversation may give an action to do.
fn check_never_done(texts: impl IntoIterator<Item = String>) {
    let outcome = |text: &str| {
        let (found, reply) = (clauses(text), Room::new().hear(text));
        let acts = reply.kind == ReplyKind::Act && reply.clauses.iter().any(|clause| clause.action.is_some());
        match acts || found.iter().any(|clause| clause.action.is_some()) {
            true => format!("{:?} and {}", reply.kind, notation(&found)),
            false => "nothing".into(),
        }
    };
    check(&texts.into_iter().map(|text| format!("{text} => nothing\n")).collect::<String>(), outcome);
}

fn check_turns(table: &str) {
    check(table, |turns| {
        let mut room = Room::new();
        turns.split(" | ").map(|text| room.say(text)).last().unwrap()
    });
}

#[test]
fn a_japanese_verb_that_states_wonders_or_asks_is_not_done() {
    let verbs = "消しますか 消しますか？ 消すか 消すかな 消すかしら 消すの？ 消すの 消すんだ 消すんです 消すんだけど 消すけど 消すよ 消すね 消しますね 消しますよ \
        消すでしょう 消すみたい 消すと思う 消すと思います 消すっけ 消す気がする 消そうかな 消そうかなあ 消そうと思う 消しましょうかね 消してみようかな \
        消しとこうかな 消したかった 消してほしかった 消したい？ 消したいですか 消してほしいですか 消したいと思う 消したほうがいい？ 消したほうがいいかな \
        消せばいいですか 消さなきゃだめ？ 消せる 消せます 消せるかな 消しちゃう 消しとく 消しときます 消してみる 消してしまった 消してごめん 捨てますか 捨てられます 消されます \
        削除しますか 削除？ 削除かな 削除ですか 削除できます 削除するね 削除しようかな 回して消そうかな 回して消した 回してから消しますか 回して、消しました \
        消しますな 消すなよ 消すといいですか 消して大丈夫？ 消してほしいと思いますか";
    check_never_done(verbs.split(' ').map(|verb| format!("赤を{verb}")));
}

#[test]
fn a_japanese_statement_about_an_object_is_not_done() {
    let texts = "赤が回転する 赤が移動します 赤は回転します たぶん赤を消す 私が赤を消します 赤は青の左です 赤は青の左だね 赤が青の上にあります 赤は右だよ 赤は青の左？ 赤は棚ですか \
        赤は金ぴかだ 青の左だった 右ですか 消しますか、赤を 赤を右に、青を左に動かそうかな 取り消そうかな 取り消しますか";
    check_never_done(texts.split(' ').map(String::from));
}

#[test]
fn an_english_clause_with_a_subject_or_a_question_mark_is_not_done() {
    let texts = "I will delete the red one | I'll delete the red one | I delete the red one | we will delete red | you delete red | \
        you will delete red | I should delete red | I can delete red | can I delete the red one? | may I delete red | let me delete red | \
        I'm deleting the red one | I wanted to delete red | they delete red | do you delete red | deleting the red one | delete red? | \
        the red one rotates | red moves left | I think red moves left | the circles rotate | red and blue move left | red now moves left | \
        red will rotate | red might move left | red can be deleted | red will be deleted | red does move left | what goes left? | red should move left? | \
        red is left of blue | the red one is on the shelf | it's next to blue | red sits on the shelf | there is a circle on the shelf | \
        red is gilt | the delete button is left of blue | left? | I will undo | I will rotate red and delete blue | \
        I will rotate red, then delete it | I will move red left and blue right | should I rotate red and delete it? | \
        I rotated red and put it on the shelf | now you deleted red | then you delete red? | then I delete red";
    check_never_done(texts.split(" | ").map(String::from));
}

#[test]
fn a_plain_request_beside_a_statement_is_done() {
    check(
        "I mean the red one, delete it => - red; delete red
        I think you should delete red => delete red
        red should move left => move red ←
        red goes left => move red ←
        I rotated blue, now delete red => - blue; delete red
        try rotating red and moving it left => rotate red; move red ←
        red move left => move red ←
        now you rotate red, then you delete it => rotate red; delete red
        the red one needs rotating => rotate red
        can I get you to delete red? => delete red
        can I have red on the shelf? => move red shelf
        would you be able to delete red? => delete red
        I just want to delete red => delete red
        both circles move left please => move red+blue ←
        赤を消しなよ => delete red
        赤を消してもらおうかな => delete red
        赤を消していただければと思います => delete red
        赤を回したほうがいいと思う => rotate red
        赤を回すといいよ => rotate red
        赤は右ね => move red →
        maybe rotate red => rotate red
        delete red, ok? => delete red
        赤を消してくれるかな => delete red
        赤を消したいんですけど => delete red
        赤を消したらどう？ => delete red
        赤を消そっか => delete red
        私は赤を消してほしい => delete red
        赤を消せますか => delete red
        赤は消してね => delete red
        赤は回してから消して => rotate red; delete red
        赤は削除 => delete red
        赤は右がいい => move red →
        青を消そうかな。赤を回して => - blue; rotate red",
        |text| notation(&clauses(text)),
    );
}

#[test]
fn a_conversation_asks_whether_it_was_meant() {
    check_turns(
        "赤を消そうかな => confirm delete red
        赤を消そうかな | はい => delete red
        赤を消そうかな | いいえ => declined
        赤を消そうかな | 消して => delete red
        赤を消そうかな | 消そうかな => confirm delete red
        I will delete the circle | the blue one => confirm delete blue
        red is left of blue | yes => move red ← blue
        rotate red | no, I will rotate blue => confirm rotate blue
        rotate red | no, I wanted to rotate blue => back, rotate blue
        赤を回して | 違う、青を回したかった => back, rotate blue
        丸を消して | 青いほうかな => delete blue",
    );
}

#[test]
fn again_does_not_reach_past_what_may_have_been_a_request() {
    let mut dialogue = dialogue();
    for text in ["rotate red", "I will delete blue"] {
        dialogue.push(&SceneEvent::Utterance { t: 0.0, text: text.into(), speaker: None }).unwrap();
    }
    let found = understand("red too", &actions(), &dialogue, &Options::default()).unwrap();
    assert_eq!(notation(&found), "- red");
}

#[test]
fn a_lexicon_can_declare_a_question_to_be_a_request() {
    let actions =
        Actions::from_lexicon("action hint REQUEST: ヒント, what now\naction reset: リセット, reset").unwrap();
    check(
        "ヒント？ => Act\nwhat now? => Act\nリセット？ => Confirm\nreset? => Confirm\nreset => Act",
        |text| {
            let reply = Conversation::default().hear(text, &actions, &dialogue(), &Options::default());
            format!("{:?}", reply.unwrap().kind)
        },
    );
}
