//! Scenes whose centres have a third coordinate.

use kosoado::reference::{Dialogue, Options, ReferenceModel};
use kosoado::scene::Scene;
use serde_json::{Value, json};

use crate::scenes::*;

/// From the front: the book `f`, the mug `m`, the book `n` beside it, the book `b` behind it, and the book `z`.
/// On the screen `b` is the lowest, and it covers the mug.
fn table(depth_scale: Option<f64>) -> Value {
    let object = |(id, label, x, y, z): (&str, &str, f64, f64, f64)| {
        let center: Vec<f64> = [x, y].into_iter().chain(depth_scale.map(|scale| scale * z)).collect();
        json!({ "id": id, "center": center, "size": [40, 40], "attributes": { "label": label } })
    };
    let objects = [
        ("m", "mug", 300.0, 100.0, 400.0),
        ("f", "book", 310.0, 90.0, 100.0),
        ("n", "book", 400.0, 100.0, 420.0),
        ("b", "book", 300.0, 115.0, 700.0),
        ("z", "book", 900.0, 100.0, 900.0),
    ];
    json!(objects.map(object))
}

const BY_DEPTH: &str = "
    the one in front = f
    the book at the back = z
    the nearest = f
    the nearest book = f
    the book closest to me = f
    the farthest book = z
    the second book from the front = n
    the book behind the mug = b
    the one in front of the mug = f
    手前のbook = f
    一番手前 = f
    一番近いやつ = f
    奥のbook = z
    一番奥のやつ = z
    奥から2番目 = b
    mugの後ろのbook = b
    mugの奥のやつ = b
    mugの手前のbook = f
    mugの前にあるbook = f";

#[test]
fn front_and_back_go_by_depth() {
    assert_resolves(&dialogue(&table(Some(1.0)), json!([])), BY_DEPTH);
}

#[test]
fn the_order_holds_with_depth_in_metres_and_boxes_in_pixels() {
    let cases = "the nearest book = f \n 一番奥のやつ = z \n 奥から2番目 = b \n the book behind the mug = b";
    assert_resolves(&dialogue(&table(Some(0.002)), json!([])), cases);
}

#[test]
fn distances_have_three_dimensions() {
    let cases = "
        the book closest to the mug = n
        the book nearest the mug = n
        the closest book to the mug = n
        the nearest one to the mug = n
        the second closest book to the mug = f
        the third closest book to the mug = b
        the farthest book from the mug = z
        the nearest book to me = f
        the book next to the mug = n
        mugに一番近いbook = n
        mugから一番遠いbook = z
        the book farthest from the mug = z";
    let dialogue = dialogue(&table(Some(1.0)), json!([]));
    assert_resolves(&dialogue, cases);
    assert_ne!(resolve(&dialogue, "the book touching the mug").ids, ["b"]);
}

#[test]
fn a_flat_scene_keeps_its_meanings() {
    for depth_scale in [None, Some(0.0)] {
        assert_resolves(
            &dialogue(&table(depth_scale), json!([])),
            "一番手前のbook = b \n the farthest book from the mug = z",
        );
    }
}

#[test]
fn a_position_without_a_depth_keeps_the_old_one() {
    let moved = |center: Value| {
        dialogue(&table(Some(1.0)), json!([{ "t": 0, "type": "position", "id": "z", "center": center }]))
    };
    assert_resolves(&moved(json!([0, 0, 10])), "the nearest book = z");
    assert_resolves(&moved(json!([0, 0])), "the farthest book = z");
}

#[test]
fn a_users_word_keeps_its_meaning_and_a_depth_is_written_back() {
    let scene: Scene = serde_json::from_value(json!({ "objects": table(Some(1.0)) })).unwrap();
    assert_eq!(json!(scene)["objects"][0]["center"], json!([300.0, 100.0, 400.0]));
    let model = ReferenceModel::default().with_lexicon("\"mug\": 奥").unwrap();
    assert_resolves(&Dialogue::new(&scene, Options { model: Some(model), ..Options::default() }).unwrap(), "奥 = m");
}
