//! Owners and containers, rows and reading order, and numbers. The cases are model-written and model-labelled.

use kosoado::reference::{Language, Options};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::scenes::*;

/// `bounds` is the left, top, width and height.
fn element(id: &str, kind: &str, label: &str, bounds: [f64; 4]) -> Value {
    let [left, top, width, height] = bounds;
    let attributes = if label.is_empty() { json!({ "type": kind }) } else { json!({ "type": kind, "label": label }) };
    json!({ "id": id, "center": [left + width / 2.0, top + height / 2.0], "size": [width, height], "attributes": attributes })
}

/// Three people, each with a name and two buttons: `ked`, `mfg` and `shi`.
fn people(place: impl Fn(f64) -> [[f64; 4]; 3]) -> Vec<Value> {
    let mut objects = Vec::new();
    for (index, name, ids) in [(0.0, "Kato", "ked"), (1.0, "Mori", "mfg"), (2.0, "佐藤", "shi")] {
        let [text, edit, share] = place(index);
        objects.push(element(&ids[0..1], "text", name, text));
        objects.push(element(&ids[1..2], "button", "Edit", edit));
        objects.push(element(&ids[2..3], "button", "共有", share));
    }
    objects
}

const OWNERS: &str = "
    the edit button for Mori = f
    Mori's edit button = f
    click the Edit button of Kato = e
    佐藤の共有ボタン = i
    佐藤さんの共有のボタンを押してください = i
    all the buttons for Kato = ed
    the second button for Mori = g
    Moriのボタン全部 = fg
";

#[test]
fn a_name_owns_its_row() {
    let mut objects = people(|row| {
        [[0.0, row * 40.0 + 6.0, 90.0, 16.0], [500.0, row * 40.0, 60.0, 30.0], [570.0, row * 40.0, 60.0, 30.0]]
    });
    assert_resolves(&dialogue(&json!(objects), json!([])), OWNERS);
    objects.push(element("t", "table", "", [-10.0, -10.0, 700.0, 150.0]));
    let in_table = dialogue(&json!(objects), json!([]));
    assert_resolves(&in_table, OWNERS);
    for text in ["all the buttons for Suzuki", "鈴木さんの共有ボタン", "Suzuki's edit button"] {
        assert!(resolve(&in_table, text).ids.is_empty(), "{text}");
    }
    assert_resolves(&in_table, "the edit button in Mori's row = f \n 佐藤と同じ行の共有 = i");
}

#[test]
fn a_name_owns_its_card() {
    let mut objects = people(|card| {
        [
            [card * 200.0 + 10.0, 10.0, 90.0, 16.0],
            [card * 200.0 + 10.0, 150.0, 60.0, 30.0],
            [card * 200.0 + 120.0, 150.0, 60.0, 30.0],
        ]
    });
    objects.extend(
        [0, 1, 2].map(|card| element(&card.to_string(), "card", "", [f64::from(card) * 200.0, 0.0, 190.0, 190.0])),
    );
    let dialogue = dialogue(&json!(objects), json!([]));
    assert_resolves(&dialogue, OWNERS);
    let cases = "
        the edit button in the second card = f
        3番目のカードの共有ボタン = i
        最初のカードの中の共有ボタン = d
        Mori's card = 1
        the card with Kato = 0
        the buttons in Mori's card = fg
        the button right of the edit button for Kato = d
        共有のボタン全部 = dgi
    ";
    assert_resolves(&dialogue, cases);
}

#[test]
fn things_are_in_and_on_others() {
    let objects = json!([
        element("m", "mug", "マグ", [0.0, 200.0, 80.0, 80.0]),
        element("s", "spoon", "スプーン", [30.0, 170.0, 12.0, 90.0]),
        element("z", "spoon", "スプーン", [120.0, 200.0, 12.0, 90.0]),
        element("t", "tray", "トレイ", [200.0, 150.0, 300.0, 200.0]),
        element("a", "apple", "", [400.0, 260.0, 50.0, 50.0]),
        element("b", "apple", "", [320.0, 40.0, 50.0, 50.0])
    ]);
    let cases = "
        the spoon in the mug = s
        マグの中のスプーン = s
        マグに入っているスプーン = s
        the thing on the tray = a
        the apple on top of the tray = a
        トレイの上のもの = a
        トレイにのってるやつ = a
        what's on the tray = a
        the spoon that is not in the mug = z
        the apple above the tray = b
    ";
    assert_resolves(&dialogue(&objects, json!([])), cases);
}

#[test]
fn both_phrases_may_describe_one_object() {
    let mail = |id, y, from| json!({ "id": id, "center": [0, y], "size": [400, 30], "attributes": { "type": "mail", "from": from } });
    let objects = json!([mail("a", 0, "Mori"), mail("b", 32, "Kato"), mail("c", 64, "Sato")]);
    assert_resolves(&dialogue(&objects, json!([])), "the mail from Kato = b \n Kato's mail = b \n Satoからのmail = c");
}

/// A heading, and then three rows of three images, `a` to `i`, that differ in size and do not quite line up.
fn gallery() -> Value {
    let image = |(index, id): (u32, char)| {
        let (shift, height) = (f64::from(index * 7 % 5), 60.0 + f64::from(index * 4 % 7) * 5.0);
        let (left, top) = (f64::from(index % 3) * 120.0 + shift, f64::from(index / 3) * 110.0 + 40.0 - shift);
        element(&id.to_string(), "image", "", [left, top, 100.0 - 3.0 * shift, height])
    };
    (0..).zip('a'..='i').map(image).chain([element("t", "heading", "Trips", [0.0, 0.0, 60.0, 20.0])]).collect()
}

#[test]
fn rows_columns_and_reading_order() {
    let cases = "
        the second image in the second row = e
        third image in first row = c
        1st row 2nd image = b
        the image in the second row third column = f
        the first image in the last row = g
        the last image in the top row = c
        the first image in the second row from the bottom = d
        the images in row 3 = ghi
        the images in the middle column = beh
        2行目の左から3番目の画像 = f
        下から1段目の右端の画像 = i
        3行2列の画像 = h
        2段目の画像 = def
        the fifth image = e
        the last image = i
        the last image from the top in the first column = g
        the first image at the top right = c
        the second to last image = h
        後ろから3番目の画像 = g
        the second image from bottom left = h
        the third image below Trips = c
        the image in the top right corner of the page = c
        the second image at the bottom = h
        the image after the third image = d
        the image before the fifth image = d
        5番目の画像の次の画像 = f
        4番目の画像の一つ前 = c
    ";
    assert_resolves(&dialogue(&gallery(), json!([])), cases);
    let cases = "the next one = g \n 次の画像 = g \n 一つ前の = e \n the previous one = e \n the one before it = e";
    assert_resolves(&dialogue(&gallery(), json!([mention(0, "f")])), cases);
}

#[test]
fn the_other_one_is_of_the_same_kind() {
    let objects = json!([
        element("a", "mug", "", [0.0, 0.0, 50.0, 50.0]),
        element("b", "phone", "", [100.0, 0.0, 50.0, 50.0]),
        element("c", "mug", "", [200.0, 0.0, 80.0, 70.0])
    ]);
    assert_resolves(&dialogue(&objects, json!([mention(0, "a")])), "the other one = c \n もう一つのほう = c");
    let named = json!([{ "t": 0, "type": "mention", "ids": ["a"], "text": "the dirty mug" }]);
    assert_resolves(&dialogue(&objects, named), "the other mug = c");
}

#[test]
fn boxes_go_by_their_edges() {
    let objects = json!([
        element("a", "icon", "", [0.0, 0.0, 24.0, 24.0]),
        element("t", "text", "Wallpapers", [30.0, 2.0, 300.0, 20.0]),
        element("b", "icon", "", [120.0, 30.0, 24.0, 24.0]),
        element("c", "icon", "", [600.0, 0.0, 24.0, 24.0]),
        element("d", "icon", "", [350.0, 34.0, 24.0, 24.0])
    ]);
    let cases = "
        click on the icon left to Wallpapers = a
        the icon which is to the immediate left of Wallpapers = a
        the icon on the left side to Wallpapers = a
        the icon before Wallpapers = a
        the icon which is left to Wallpapers = a
        the icon on right side Wallpapers = c
        the icon beside Wallpapers = a
        the icon rigth to Wallpapers = c
        the icon bellow Wallpapers = b
        select the icon which is present at the top right corner of the web page = c
    ";
    assert_resolves(&dialogue(&objects, json!([])), cases);
}

#[test]
fn numbers_in_attributes_and_in_strings() {
    let cases = "
        the one over 5,000 dollars = c
        the one under $1,000 = a
        the ones over fifty dollars = abcd
        the one that is 800 dollars or less = a
        the one between $1,000 and $2,000 = b
        the one cheaper than $2000 = a
        二千円以下の全部 = ab
        ２０００円未満のやつ = a
        3万円以上 = c
        2000円以下のもの = ab
        2千円より高いの全部 = cd
        一番高いの = c
        2番目に安いやつ = b
        the cheapest = a
        the two most expensive = cd
        the one rated above 4.5 = d
        the one with over 4.5 stars = d
        the highest rated = d
        the one with the lowest stock = b
        the one with stock over 20 = a
        the one over $90,000 =
    ";
    let goods = [
        ("a", 800, "$800", 4.5, 30),
        ("b", 2000, "¥2,000", 3.0, 2),
        ("c", 30000, "3万円", 4.0, 9),
        ("d", 2001, "$2,001.00", 4.8, 5),
    ];
    for is_written in [false, true] {
        let object = |(x, (id, number, text, rating, stock))| {
            let (key, price) = if is_written { ("tag", json!(text)) } else { ("price", json!(number)) };
            json!({ "id": id, "center": [x, 0], "attributes": { key: price, "rating": rating, "stock": stock } })
        };
        assert_resolves(&dialogue(&(0..).zip(goods).map(object).collect(), json!([])), cases);
    }
}

#[test]
fn a_bar_is_high_by_its_value_or_else_by_its_top() {
    let bars = |has_values: bool| {
        let bar = |(index, (id, value)): (u32, (&str, f64))| {
            let place = f64::from(index) * 30.0;
            let mut bar = element(
                id,
                "bar",
                "",
                if has_values { [0.0, place, value, 20.0] } else { [place, -value, 20.0, value] },
            );
            if has_values {
                bar["attributes"]["sales"] = json!(value);
            }
            bar
        };
        dialogue(&(0..).zip([("a", 40.0), ("b", 90.0), ("c", 10.0), ("d", 60.0)]).map(bar).collect(), json!([]))
    };
    for has_values in [false, true] {
        assert_resolves(
            &bars(has_values),
            "the highest bar = b \n the lowest bar = c \n the second highest bar = d \n 一番高いの = b",
        );
    }
    assert_eq!(resolve(&bars(true), "the bar above 50").ids.len(), 1);
    assert_resolves(&bars(true), "the bars above 50 = bd \n 20以下のやつ = c");
}

#[test]
fn a_description_uses_the_name() {
    let article = |id, x, label, rating| json!({ "id": id, "center": [x, 0], "size": [80, 80], "attributes": { "type": "article", "label": label, "avg": rating } });
    let dialogue =
        dialogue(&json!([article("a", 0, "Walnut desk lamp", "4.8"), article("b", 100, "Stool", "3.9")]), json!([]));
    let described = dialogue.describe(&["a".into()], &Options { language: Some(Language::En), ..Options::default() });
    assert_eq!(described.unwrap().text, "the \"Walnut desk lamp\" article");
}

#[test]
fn an_owner_or_an_amount_stays_within_its_expression() {
    let objects = people(|row| [0.0, 500.0, 570.0].map(|left| [left, row * 40.0, 60.0, 30.0]));
    let dialogue = dialogue(&json!(objects), json!([]));
    let cases = [
        ("please click the edit button for Mori", "the edit button for Mori"),
        ("press the first button in the last row, thanks", "the first button in the last row"),
        ("show me the buttons under $1,200.50", "the buttons under $1,200.50"),
        ("佐藤さんの共有ボタンを押して", "佐藤さんの共有ボタン"),
        ("2行目のボタンを押して", "2行目のボタン"),
        ("3万円以上のものを見せて", "3万円以上のもの"),
    ];
    for (utterance, wanted) in cases {
        let found = dialogue.find_expressions(utterance, &Options::default()).unwrap();
        assert_eq!(found.iter().map(|found| found.text.as_str()).collect::<Vec<_>>(), [wanted]);
    }
}

#[test]
fn any_run_of_these_words_gives_a_probability() {
    let words = "$ 20 1,200.5 万 円 以下 より 安い over under between and from to than most 一番 の 's in for with of not row 行目 列 \
        0 99999999999999999999 2nd last next before 一つ前 Kato Edit button card 全部 2つ 上 の中の stars price , left";
    let words: Vec<&str> = words.split(' ').collect();
    let scenes = [gallery(), json!(people(|row| [[0.0, row, 0.0, 0.0]; 3])), json!([])];
    let mut random = StdRng::seed_from_u64(2);
    for dialogue in scenes.iter().map(|objects| dialogue(objects, json!([]))) {
        for length in (1..7).cycle().take(600) {
            let text = (0..length).map(|_| *words.choose(&mut random).unwrap()).collect::<Vec<_>>().join(" ");
            let probability = resolve(&dialogue, &text).probability;
            assert!(probability > 0.0 && probability <= 1.0 + 1e-9, "{text}");
        }
    }
}
