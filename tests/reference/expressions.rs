//! Finding the expressions of an utterance.

use kosoado::reference::Options;
use serde_json::json;

use crate::scenes::*;

#[test]
fn each_expression_is_found_and_sees_those_before_it() {
    let dialogue = dialogue(&shapes(1.0), json!([mention(0, "k")]));
    let cases = [
        ("それを赤い正方形の隣に置いて", "それ=k 赤い正方形=r"),
        ("丸を取って、それを右に回して", "丸=c それ=c"),
        ("丸の右にある正方形は動かさないで。黒いのは裏返して", "丸の右にある正方形=r 黒いの=k"),
        ("正方形2つで六角形を作って", "正方形2つ=rb 六角形="),
        ("take the green triangle and put it next to the circle", "the green triangle=g it=g the circle=c"),
        ("put the red square next to the triangle on the right", "the red square=r the triangle on the right=t"),
        ("move the circle to the left", "the circle=c"),
        ("これから説明します", ""),
        ("OK, wait one second", ""),
    ];
    for (utterance, wanted) in cases {
        let found = dialogue.find_expressions(utterance, &Options::default()).unwrap();
        let found: Vec<String> =
            found.iter().map(|found| format!("{}={}", found.text, found.resolution.ids.concat())).collect();
        assert_eq!(found.join(" "), wanted);
    }
    assert_eq!(resolve(&dialogue, "それ").ids, ["k"], "the history is as it was");
}

#[test]
fn tags_follow_the_words() {
    let found =
        dialogue(&shapes(1.0), json!([])).find_expressions("その大きい三角をこれに", &Options::default()).unwrap();
    assert_eq!(found.iter().map(|found| found.tags.join(" ")).collect::<Vec<_>>(), ["dad siz typ", "dpr"]);
}
