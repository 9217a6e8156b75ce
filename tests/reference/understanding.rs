//! What expressions mean under the default options. The cases are model-written and model-labelled.

use kosoado::reference::{Dialogue, Options, ReferenceModel};
use serde_json::json;

use crate::scenes::*;

#[test]
fn descriptions_at_any_scale() {
    let cases = "
        えーと、アカイ シカクをお願いします = r
        ﾐﾄﾞﾘのﾔﾂ = g
        #2050e0の三角 = u
        the crimson triangle = t
        一番大きいやつ = t
        右から２番目の三角 = k
        the second triangle from the left = g
        下向きの三角 = u
        the triangle with its tip down = u
        右、じゃなくて左の正方形 = r
        正方形じゃなくて丸 = c
        the left, no, the right square = b
        of the squares, the left one = r
        正方形の右の方 = b
        下、上の三角 = u
        not the left, the right square = b
        the triangle closest to the left edge = u
        from the right, the second triangle = k
        六角形 =
        緑の正方形 =
        バナナ =
    ";
    for scale in [1e-5, 1.0, 1e6] {
        assert_resolves(&dialogue(&shapes(scale), json!([])), cases);
    }
}

#[test]
fn landmarks() {
    let cases = "
        赤い正方形の右の三角 = g
        丸の隣 = r
        緑の右 = b
        丸の右の正方形の上の三角 = u
        (三角 (上 (正方形 (右 (丸))))) = u
        the triangle under the square to the right of the green one = k
        丸と緑の三角の間 = r
        the triangle between the two squares = g
        丸に一番近い三角 = u
        丸に2番目に近い三角 = g
        the triangle farthest from the circle = t
        赤い正方形と同じ大きさのやつ = b
        青い正方形と同じ色の三角 = u
        the triangle that is bigger than the green one = t
        the triangle right of the red square and left of the blue square = g
        六角形の右の三角 =
    ";
    assert_resolves(&dialogue(&shapes(1.0), json!([])), cases);
}

#[test]
fn sets_and_denials() {
    let cases = "
        the squares = rb
        小さい三角3つ = guk
        右の三角2つ = tk
        the first two triangles from the left = gu
        丸と黒い三角と青い正方形 = cbk
        the circle, the black triangle and the blue square = cbk
        赤と青の正方形 = rb
        the big and red one = t
        赤いの全部 = rt
        丸、黒い三角の二つ = ck
        赤くない正方形 = b
        三角と丸以外 = rb
        三角でも四角でもないやつ = c
        everything that is not red or blue = cgk
        all the triangles except the red one and the black one = gu
    ";
    assert_resolves(&dialogue(&shapes(1.0), json!([])), cases);
}

#[test]
fn operations_and_earlier_mentions() {
    let events = json!([
        operation(0, "g", "rotate"),
        operation(900, "g", "release"),
        mention(1_000, "u"),
        operation(2_000, "k", "flip"),
        operation(2_100, "k", "release"),
        mention(3_000, "t"),
        operation(4_000, "r", "move"),
        operation(5_000, "r", "release")
    ]);
    let cases = "
        さっき回したやつ = g
        the one that you flipped = k
        まだ動かしてない正方形 = b
        まだ動かしてへん四角 = b
        もう一つの正方形 = b
        最初に言った三角 = u
        最初に触ったやつ = g
    ";
    assert_resolves(&dialogue(&shapes(1.0), events), cases);
}

#[test]
fn the_three_demonstratives_differ() {
    let events =
        json!([mention(0, "u"), pointer(25_000, 850.0, 200.0), mention(25_500, "g"), pointer(26_000, 851.0, 200.0)]);
    assert_resolves(&dialogue(&shapes(1.0), events), "この三角 = t \n その三角 = g \n あの三角 = u");
}

#[test]
fn sono_migi_is_read_as_the_history_suggests() {
    assert_resolves(
        &dialogue(&shapes(1.0), json!([mention(0, "r")])),
        "その右の三角形 = g \n the triangle to its right = g",
    );
    assert_resolves(
        &dialogue(&shapes(1.0), json!([mention(0, "uk")])),
        "その右の三角形 = k \n 両方 = uk \n それ = uk \n 残りの三角 = gt",
    );
}

#[test]
fn the_other_one_is_the_twin() {
    assert_resolves(&dialogue(&figure_1(), json!([mention(0, "5")])), "もう片方 = 4 \n the other one = 4");
}

#[test]
fn circling_makes_a_set_and_going_to_and_fro_does_not() {
    let path = |height: f64| {
        let angle = |step: u32| f64::from(step * 10).to_radians();
        (0..38)
            .map(|step| pointer(step * 30, 300.0 + 190.0 * angle(step).cos(), 200.0 + height * angle(step).sin()))
            .collect()
    };
    assert_resolves(&dialogue(&shapes(1.0), path(90.0)), "これ = rg \n 今囲んだやつ = rg \n these = rg");
    assert_resolves(
        &dialogue(&shapes(1.0), path(90.0)),
        "the rest = cbtuk \n 残り = cbtuk \n the other triangles = tuk",
    );
    assert_eq!(resolve(&dialogue(&shapes(1.0), path(2.0)), "これ").ids.len(), 1);
}

#[test]
fn a_square_is_a_diamond_while_it_stands_on_its_corner() {
    let cases = "the diamond = 6 \n ダイヤ = 6 \n the square = 6 \n the rhombus = 7 \n ひし形 = 7";
    assert_resolves(&dialogue(&figure_1(), json!([])), cases);
    let rivals = resolve(&dialogue(&figure_1(), json!([])), "ひし形").candidates;
    assert!(rivals[1].ids == ["6"] && rivals[1].probability > rivals[0].probability / 2.0, "{rivals:?}");
    let outline = json!([[365, 215], [435, 215], [435, 285], [365, 285]]);
    let laid_flat = json!([{ "t": 0, "type": "position", "id": "6", "outline": outline }]);
    assert_resolves(&dialogue(&figure_1(), laid_flat), "the diamond = 7 \n ひし形 = 7");
}

#[test]
fn an_ambiguous_expression_splits_the_posterior() {
    let dialogue = dialogue(&shapes(1.0), json!([]));
    for text in ["正方形", "丸か黒い三角"] {
        let shares: Vec<f64> =
            resolve(&dialogue, text).candidates.iter().take(2).map(|candidate| candidate.probability).collect();
        assert!(shares.iter().all(|share| (share - 0.5).abs() < 0.01), "{text}: {shares:?}");
    }
    assert!(resolve(&dialogue, "その2つ").probability < 0.5);
}

#[test]
fn unknown_words_are_reported_and_change_nothing() {
    let dialogue = dialogue(&shapes(1.0), json!([]));
    for (text, unknown) in [("上品な赤い正方形", "上品"), ("the gorgeous red square", "gorgeous")] {
        let found = resolve(&dialogue, text);
        assert_eq!(found.candidates, resolve(&dialogue, "赤い正方形").candidates);
        assert!(found.unknown_words.len() == 1 && found.unknown_words[0].starts_with(unknown), "{found:?}");
    }
}

#[test]
fn any_attributes_and_a_users_words() {
    let control = |id, x, kind, label, price| json!({ "id": id, "center": [x, 0], "size": [80, 30], "attributes": { "type": kind, "label": label, "price": price } });
    let objects = json!([
        control("s", 0, "button", "保存", 5),
        control("a", 100, "button", "名前を付けて保存", 900),
        control("o", 200, "button", "OK", 20),
        control("h", 300, "link", "Help", 1)
    ]);
    let built_in = dialogue(&objects, json!([]));
    assert_resolves(
        &built_in,
        "保存ボタン = s \n 名前を付けて保存 = a \n the ok button = o \n リンク = h \n 保存の右のボタン = a \n the buttons = sao",
    );

    let lexicon = "\u{FEFF}version 1\r\n\r\n[price>100]： 高級(な|)、ぜいたくな\r\n[price-]: 安い\r\nlanguage de\r\nleft_of: links von\r\n\"link\": Verweis\r\n";
    let options =
        Options { model: Some(ReferenceModel::default().with_lexicon(lexicon).unwrap()), ..Options::default() };
    let extended = Dialogue::new(&serde_json::from_value(json!({ "objects": objects })).unwrap(), options).unwrap();
    assert_resolves(&extended, "高級なやつ = a \n 一番安いボタン = s \n links von Verweis = o");
}

#[test]
fn a_lexicon_compares_numbers_that_are_written_as_text() {
    let model = ReferenceModel::default().with_lexicon("[price>100]: posh\n[price<50]: humble\n[price+]: dear").ok();
    let priced =
        |id: &str, x: u32, price: &str| json!({ "id": id, "center": [x, 0], "attributes": { "price": price } });
    let objects =
        [priced("a", 0, "80"), priced("b", 90, "$1,200"), priced("c", 180, "３５円"), priced("d", 270, "ask")];
    let scene = serde_json::from_value(json!({ "objects": objects })).unwrap();
    let dialogue = Dialogue::new(&scene, Options { model, ..Options::default() }).unwrap();
    assert_resolves(&dialogue, "the posh one = b \n the humble one = c \n the most dear one = b");
}
