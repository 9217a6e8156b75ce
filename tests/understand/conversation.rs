//! Questions, answers, corrections and refusals.

use kosoado::ErrorCode;
use kosoado::scene::SceneEvent;
use kosoado::understand::{Conversation, Options, ReplyKind};

use crate::room::{Room, check, noted_reply};

/// The last reply to turns that are parted by bars. The state goes through JSON after each.
fn check_turns(table: &str) {
    check(table, |turns| {
        let (mut room, mut last) = (Room::new(), String::new());
        for text in turns.split(" | ") {
            last = room.say(text);
            room.conversation = serde_json::from_str(&serde_json::to_string(&room.conversation).unwrap()).unwrap();
        }
        last
    });
}

#[test]
fn it_asks_which_one_and_takes_the_answer() {
    check_turns(
        "丸を消して => which object blue red
        丸を消して | 青 => delete blue
        丸を消して | 左 => delete red
        丸を消して | 両方 => delete red+blue
        丸を消して | どっちでもいい => delete red
        丸を消して | 赤じゃない => delete blue
        丸を消して | やめて => declined
        丸を消して | はい => which object blue red
        丸を消して | 正方形 => delete green
        丸を消して | 正方形を回して => rotate green
        rotate the circle and move it up | the one on the right => rotate blue; move blue ↑
        put the square under the circle => which place blue red
        put the square under the circle | red => put green ↓ red
        delete the black circle => notFound object
        delete the black circle | the blue one => delete blue
        put the square next to the square => which place button carrot coat ok
        put the green square next to the green square => itself place",
    );
}

#[test]
fn an_unknown_word_in_an_answer_keeps_the_question_open() {
    check_turns(
        "丸を消して | ぽよぽよのやつ => unknown ぽよぽよ
        丸を消して | ぽよぽよのやつ | 青 => delete blue
        move red | yonderly | left => move red ←",
    );
}

#[test]
fn the_next_turn_fills_a_missing_role() {
    check_turns(
        "赤を動かして => missing place
        赤を動かして | 少し右 => move red → little
        赤を置いて | 青の上 => put red ↑ blue
        put red | the shelf => put red shelf
        put red here => missing place
        swap red => missing target
        swap red | with blue => swap red blue
        swap red | blue => swap red blue
        paint red | gilt => paint red gold
        put blue between green => missing place
        put blue between green | and red => put blue between red+green
        move red | delete blue => delete blue",
    );
}

#[test]
fn no_takes_the_last_turn_back() {
    check_turns(
        "赤を回して | 違う、青 => back, rotate blue
        赤を左に動かして | 違う、右 => back, move red →
        赤を左に動かして | 逆 => back, move red →
        赤を青の上に置いて | 青じゃなくて緑 => back, put red ↑ green
        右の丸を回して | 違う => back, rotate red
        赤を回して | 違う => back, which object
        赤を左に動かして | 違う | もっと上 => move red ↑
        赤を回して | 違う | 青 => rotate blue
        rotate red and move it up | no, blue => back, rotate blue; move blue ↑
        rotate red 90 degrees | no, 45 => back, rotate red 45 degree
        rotate red | the blue one instead => back, rotate blue
        rotate red | no, the other circle => back, rotate blue
        rotate red | no, don't rotate it => back, declined
        move red left | no, a bit more => move red ← little
        rotate red | undo | no => declined
        rotate red | put it back => undo
        rotate red | never mind => undo
        赤を回して | 戻して、青を回して => undo; rotate blue
        rotate red | thanks, blue too => thanks; rotate blue
        no => declined",
    );
}

#[test]
fn after_a_refusal_the_talk_is_about_the_refused_object() {
    check_turns(
        "赤を回して | 青を30度回して => refused
        赤を回して | 青を30度回して | 45度 => rotate blue 45 degree
        赤を回して | 青を30度回して | 右に => move blue →
        赤を回して | 青を30度回して | もう少し右 => move blue → little
        赤を棚に置いて | 青を床下に置いて | 違う、棚 => put blue shelf
        rotate red | put blue in the cellar | no, the shelf => put blue shelf
        rotate red | rotate blue 30 degrees | delete it => delete blue
        rotate red | rotate blue 30 degrees and move it up | 45 => rotate blue 45 degree; move blue ↑
        rotate red | no, 30 degrees | 90 degrees => back, rotate red 90 degree
        rotate red | rotate blue 30 degrees | never mind => declined
        rotate red | rotate blue 30 degrees | undo => undo
        rotate red | juggle blue | no, delete it => delete blue
        rotate red | juggle blue | rotate it => rotate blue
        rotate red | don't delete blue | rotate it => rotate blue",
    );
}

#[test]
fn an_offer_waits_for_a_yes() {
    check_turns(
        "赤をふわふわ右に => confirm move red → ?ふわふわ
        赤をふわふわ右に | はい => move red →
        赤をふわふわ右に | お願いします => move red →
        青を回して | 赤をふわふわ右に | いいえ => declined
        青を回して | 赤をふわふわ右に | 違う、左 => move red ←
        青を回して | 赤をふわふわ右に | いいえ | 回して => rotate red
        yes => acknowledged",
    );
    let mut room = Room::new();
    room.hear("delete red");
    room.conversation.offer().unwrap();
    assert_eq!(room.say("yes please"), "delete red");
}

#[test]
fn a_click_answers_only_the_question_that_it_fits() {
    let (mut room, options, blue) = (Room::new(), Options::default(), ["blue".to_owned()]);
    room.hear("move the circle");
    let Room { actions, dialogue, conversation, .. } = &mut room;
    assert_eq!(conversation.point([1.0, 2.0], actions, dialogue, &options).unwrap(), None);
    assert_eq!(
        noted_reply(&conversation.choose(&blue, actions, dialogue, &options).unwrap().unwrap()),
        "missing place"
    );
    let reply = conversation.point([1.0, 2.0], actions, dialogue, &options).unwrap().unwrap();
    assert_eq!(noted_reply(&reply), "move blue here");
    assert_eq!(reply.clauses[0].argument("place").unwrap().place.as_ref().unwrap().point, Some([1.0, 2.0]));
    assert_eq!(conversation.choose(&blue, actions, dialogue, &options).unwrap(), None);
}

#[test]
fn an_option_may_be_removed_while_its_question_is_open() {
    let mut room = Room::new();
    room.hear("delete the circle");
    room.dialogue.push(&SceneEvent::Remove { t: 0.0, id: "red".into() }).unwrap();
    assert_eq!(room.say("the right one"), "delete blue");
}

#[test]
fn a_call_that_fails_changes_nothing() {
    let mut room = Room::new();
    room.hear("delete the circle");
    let before = room.conversation.clone();
    let Room { actions, dialogue, conversation, .. } = &mut room;
    let too_long = conversation.hear(&"あ".repeat(20_001), actions, dialogue, &Options::default());
    assert_eq!(too_long.unwrap_err().code, ErrorCode::LimitExceeded);
    assert_eq!(conversation.refuse(0).unwrap_err().code, ErrorCode::InvalidArgument);
    assert_eq!(
        conversation.choose(&[], actions, dialogue, &Options::default()).unwrap_err().code,
        ErrorCode::InvalidArgument
    );
    assert_eq!(*conversation, before);

    room.hear("red");
    assert_eq!(room.conversation.refuse(1).unwrap_err().code, ErrorCode::InvalidArgument);
    room.conversation.forget();
    assert_eq!(room.conversation, Conversation::default());
}

#[test]
fn words_that_put_an_order_in_doubt_give_no_act() {
    let talks = [
        "あとで赤を消して",
        "delete the red one later",
        "delete no circles",
        "rotate the blue one before you delete it",
        "delete the red one after you rotate it",
        "move the red one up | no more",
        "赤を消して | 青もきれい",
        "delete the circle | which is the red one?",
        "delete the circle | where is the red one?",
    ];
    for turns in talks {
        let mut room = Room::new();
        let reply = turns.split(" | ").map(|text| room.hear(text)).last().unwrap();
        let acts = reply.kind == ReplyKind::Act && reply.clauses.iter().any(|clause| clause.action.is_some());
        assert!(!acts, "{turns}: {}", noted_reply(&reply));
    }
}

#[test]
fn an_object_that_has_left_the_scene_is_not_acted_on() {
    check(
        "move the red one | left => notFound object
        put the square next to the red one | again => notFound place
        delete the red one | no, rotate it => back, rotate red",
        |turns| {
            let (before, after) = turns.split_once(" | ").unwrap();
            let mut room = Room::new();
            room.say(before);
            let removal = serde_json::json!({ "t": 1000, "type": "remove", "id": "red" });
            room.dialogue.push(&serde_json::from_value::<SceneEvent>(removal).unwrap()).unwrap();
            noted_reply(&room.hear(after))
        },
    );
}
