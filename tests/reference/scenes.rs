//! Scenes that the tests share.

use kosoado::reference::{Dialogue, Options, Resolution};
use kosoado::scene::Scene;
use serde_json::{Value, json};

pub fn dialogue(objects: &Value, events: Value) -> Dialogue {
    let scene: Scene = serde_json::from_value(json!({ "objects": objects, "events": events })).unwrap();
    Dialogue::new(&scene, Options::default()).unwrap()
}

pub fn resolve(dialogue: &Dialogue, text: &str) -> Resolution {
    dialogue.resolve(text, &Options::default()).unwrap()
}

/// Each case is `text = ids`, with one character for each id. All misses are reported together.
pub fn assert_resolves(dialogue: &Dialogue, cases: &str) {
    let miss = |case: &str| {
        let (text, wanted) = case.rsplit_once('=').unwrap();
        let found = dialogue.resolve(text.trim(), &Options { explain: Some(true), ..Options::default() }).unwrap();
        let is_right = found.ids.concat() == wanted.trim() && found.probability > 0.5;
        (!is_right).then(|| {
            format!("{case}, not {:?} at {:.2} from {}", found.ids, found.probability, found.explanation.unwrap().graph)
        })
    };
    let misses: Vec<String> = cases.lines().map(str::trim).filter(|case| !case.is_empty()).filter_map(miss).collect();
    assert!(misses.is_empty(), "\n{}", misses.join("\n"));
}

/// Like the paper's Figure 1: 1, 2 and 6 touch, and so do 5 and 7.
pub fn figure_1() -> Value {
    json!([
        { "id": "1", "outline": [[400, 300], [600, 300], [500, 200]] },
        { "id": "2", "outline": [[200, 300], [400, 300], [300, 200]] },
        { "id": "3", "outline": [[750, 100], [850, 100], [750, 200]] },
        { "id": "4", "outline": [[850, 500], [950, 500], [900, 450]] },
        { "id": "5", "outline": [[200, 550], [300, 550], [250, 600]] },
        { "id": "6", "outline": [[400, 300], [450, 250], [400, 200], [350, 250]] },
        { "id": "7", "outline": [[100, 550], [200, 550], [250, 600], [150, 600]] }
    ])
}

/// ```text
///          u (blue, points down)
/// c (gray) r (red square)  g (green)  b (blue square)  t (red, large)
///                                     k (black)
/// ```
pub fn shapes(scale: f64) -> Value {
    let place = |x: f64, y: f64, corners: &[[f64; 2]]| {
        corners.iter().map(|[u, v]| [(x + u) * scale, (y + v) * scale]).collect::<Vec<_>>()
    };
    let square = [[-40.0, -40.0], [40.0, -40.0], [40.0, 40.0], [-40.0, 40.0]];
    let triangle = |half: f64| [[-half, half / 3.0], [half, half / 3.0], [0.0, -2.0 * half / 3.0]];
    let circle: Vec<[f64; 2]> = (0..24)
        .map(|step| f64::from(step * 15).to_radians())
        .map(|angle| [30.0 * angle.cos(), 30.0 * angle.sin()])
        .collect();
    let object = |id, outline, color| json!({ "id": id, "outline": outline, "attributes": { "color": color } });
    json!([
        object("c", place(0.0, 200.0, &circle), "gray"),
        object("r", place(200.0, 200.0, &square), "#e02b20"),
        object("g", place(400.0, 200.0, &triangle(50.0)), "rgb(34, 160, 56)"),
        object("b", place(600.0, 200.0, &square), "royalblue"),
        object("t", place(850.0, 200.0, &triangle(100.0)), "hsl(0, 90%, 45%)"),
        object("u", place(190.0, 20.0, &triangle(-50.0)), "青"),
        object("k", place(610.0, 380.0, &triangle(50.0)), "#111")
    ])
}

pub fn mention(t: u32, ids: &str) -> Value {
    json!({ "t": t, "type": "mention", "ids": ids.chars().map(String::from).collect::<Vec<_>>() })
}

pub fn operation(t: u32, id: &str, action: &str) -> Value {
    json!({ "t": t, "type": "operation", "ids": [id], "action": action })
}

pub fn pointer(t: u32, x: f64, y: f64) -> Value {
    json!({ "t": t, "type": "pointer", "x": x, "y": y })
}
