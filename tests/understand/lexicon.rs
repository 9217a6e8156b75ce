//! Declaring actions.

use kosoado::ErrorCode;
use kosoado::reference::{Options as ResolveOptions, ReferenceModel};
use kosoado::understand::{Actions, MAX_ACTIONS, Options, understand};

use crate::room::{LEXICON, actions, check, dialogue, notation};

fn read_with(actions: &Actions, text: &str) -> String {
    notation(&understand(text, actions, &dialogue(), &Options::default()).unwrap())
}

#[test]
fn every_class_of_verb_is_conjugated() {
    let lexicon = "action use object: 買う, 書く, 脱ぐ, 持つ, 選ぶ, 読む, 取る, 見る, 開ける, 持ってくる, 保存する, コピー, copy, stir";
    let actions = Actions::from_lexicon(lexicon).unwrap();
    let orders = "買って 買おう 書いて 脱いで 持って 選んで 読んでください 取れ 見て 開けて 持ってきて 保存 保存しよう コピーして";
    let prohibitions = "買わないで 書くな 脱がないで 持たないで 選んじゃだめ 読まないで 取らないで 見ないで 開けるな 持ってこないで 保存しないで";
    let lines = |verbs: &str, expected: &str| -> String {
        verbs.split(' ').map(|verb| format!("赤を{verb} => {expected}\n")).collect()
    };
    let english = "try copying red => use red\nI copied red => - red\nred should be stirred => use red";
    check(&(lines(orders, "use red") + &lines(prohibitions, "not use red") + english), |text| {
        read_with(&actions, text)
    });
}

#[test]
fn a_direction_and_an_amount_take_a_turn_unless_an_action_has_a_rotation() {
    let actions = Actions::from_lexicon("action spin object direction? amount?: spin").unwrap();
    assert_eq!(read_with(&actions, "spin red 90 degrees clockwise"), "spin red clockwise 90 degree");
}

#[test]
fn a_count_of_the_only_such_object_is_the_amount() {
    let lexicon = "action add object amount?: 追加, add\naction drop object source?: take * out\nword source=cart: out of the cart";
    let actions = Actions::from_lexicon(lexicon).unwrap();
    check(
        "add 3 of the red circle => add red 3
        add two circles => add red+blue
        にんじん2つ追加 => add carrot 2
        にんじんを2つ追加して => add carrot 2
        take the red one out of the cart => drop red cart",
        |text| read_with(&actions, text),
    );
}

#[test]
fn a_further_file_adds_words_and_leaves_the_first_as_it_was() {
    let first = actions();
    let second = first.with_lexicon("\u{FEFF}ａｃｔｉｏｎ　delete：ぶっ壊す、zap\r\nword LEFT: port\r\n").unwrap();
    assert_eq!(read_with(&second, "zap red and move blue port"), "delete red; move blue ←");
    assert_eq!(read_with(&second, "赤をぶっ壊して"), "delete red");
    assert_eq!(read_with(&first, "zap red"), "- red ?zap");
}

#[test]
fn one_file_serves_the_resolver_too() {
    let text = format!("{LEXICON}\nSQR: 豆腐, とうふ");
    let model = Some(ReferenceModel::default().with_lexicon(&text).unwrap());
    let resolved = dialogue().resolve("とうふ", &ResolveOptions { model, ..ResolveOptions::default() }).unwrap();
    assert_eq!(resolved.ids, ["green"]);
    assert_eq!(read_with(&Actions::from_lexicon(&text).unwrap(), "赤を消して"), "delete red");
}

#[test]
fn a_mistake_is_refused_with_its_cause() {
    check(
        "action: a => lexicon line 1: expected `action NAME ROLES: word, word`
        word: a => lexicon line 1: expected `word MEANING: word, word`
        action a object SIDEWAYS: a => lexicon line 1: unknown meaning SIDEWAYS
        action a object||place: a => lexicon line 1: `` is no name: use letters, digits, _, - and .
        word amount=big: a => lexicon line 1: amount=big: of the built-in roles, only place takes a name
        word size=big: a => size=big: no action has the role size
        word fly: a => word fly: no `action fly` line has any words
        action a objcet: a => unknown role objcet: use one of object, target, place, direction, rotation, amount, angle, or add a line `word objcet=VALUE: …`",
        |text| {
            let error = Actions::from_lexicon(text).unwrap_err();
            assert_eq!(error.code, ErrorCode::InvalidLexicon);
            error.message
        },
    );
    let many: String = (0..=MAX_ACTIONS).map(|number| format!("action a{number}: w{number}\n")).collect();
    assert_eq!(Actions::from_lexicon(&many).unwrap_err().code, ErrorCode::LimitExceeded);
}
