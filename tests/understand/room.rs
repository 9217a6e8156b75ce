//! A small application, and a short notation for what it is told.

use kosoado::reference::Dialogue;
use kosoado::scene::{Mention, Scene, SceneEvent};
use kosoado::understand::{Actions, Argument, Clause, Conversation, Options, Reply, ReplyKind, understand};
use serde_json::json;

pub const LEXICON: &str = "
action delete object: 消す, 削除, 捨てる, delete, remove, throw * away
action move object place|direction amount?: 動かす, 移動, move
action move UP: 上げる, raise
action put object place: 置く, put
action rotate object rotation? angle?: 回す, rotate
action swap object target: 交換, swap
action paint object color: 塗る, paint
action undo: 取り消す, undo
action undo WITHDRAW: never mind
action thanks: thanks
word color=gold: 金ぴか, gilt
word place=shelf: 棚, shelf
word place=floor: 床下, cellar
";

pub fn actions() -> Actions {
    Actions::from_lexicon(LEXICON).unwrap()
}

/// Red and blue circles, a green square and four labelled things, far apart.
pub fn dialogue() -> Dialogue {
    let shape = |id: &str, shape: &str, center: [f64; 2]| json!({ "id": id, "center": center, "size": [60, 60], "attributes": { "shape": shape, "color": id } });
    let named = |id: &str, label: &str, x: f64| json!({ "id": id, "center": [x, 600], "size": [150, 40], "attributes": { "label": label } });
    let objects = [
        shape("red", "circle", [100.0, 100.0]),
        shape("blue", "circle", [700.0, 100.0]),
        shape("green", "square", [400.0, 300.0]),
        named("coat", "上着", 100.0),
        named("carrot", "にんじん", 400.0),
        named("button", "Delete", 700.0),
        named("ok", "OK", 1000.0),
    ];
    let scene: Scene = serde_json::from_value(json!({ "objects": objects })).unwrap();
    Dialogue::new(&scene, Default::default()).unwrap()
}

pub fn mention(dialogue: &mut Dialogue, t: f64, ids: &[String]) {
    dialogue.push(&SceneEvent::Mention(Mention { t, ids: ids.to_vec(), ..Mention::default() })).unwrap();
}

/// The clauses of `text`, said just after the green square was named.
pub fn clauses(text: &str) -> Vec<Clause> {
    let mut dialogue = dialogue();
    mention(&mut dialogue, 0.0, &["green".into()]);
    understand(text, &actions(), &dialogue, &Options::default()).unwrap()
}

fn words_of(argument: &Argument) -> Vec<String> {
    let arrow =
        |[x, y]: [f64; 2]| ["↖", "↑", "↗", "←", "·", "→", "↙", "↓", "↘"][(3.0 * y + x + 4.0) as usize].to_owned();
    let plain = |value: serde_json::Value| value.as_str().map(str::to_owned);
    let (place, direction) = (argument.place.clone().unwrap_or_default(), argument.direction.unwrap_or_default());
    let amount = argument.amount.clone().unwrap_or_default();
    let words = [
        plain(json!(place.relation)),
        place.side.or(direction.vector).map(arrow),
        place.name,
        plain(json!(direction.spin)),
        plain(json!(amount.size)),
        amount.number.map(|number| number.to_string()),
        amount.unit,
        argument.value.clone(),
        Some(argument.ids.join("+")).filter(|ids| !ids.is_empty()),
    ];
    words.into_iter().flatten().collect()
}

/// Such as "move red ← little; not delete blue". A clause without an action begins with a dash.
pub fn notation(clauses: &[Clause]) -> String {
    let noted = |clause: &Clause| {
        let forbidden = clause.forbidden.as_ref().map(|action| format!("not {action}"));
        let mut words = vec![clause.action.clone().or(forbidden).unwrap_or("-".into())];
        words.extend(clause.arguments.iter().flat_map(words_of));
        words.extend(clause.unknown_words.iter().map(|word| format!("?{word}")));
        words.join(" ")
    };
    clauses.iter().map(noted).collect::<Vec<_>>().join("; ")
}

/// Checks lines of `input => expected`, and reports every miss at once.
pub fn check(table: &str, answer: impl Fn(&str) -> String) {
    let cases =
        table.lines().map(str::trim).filter(|line| !line.is_empty()).map(|line| line.split_once(" => ").unwrap());
    let miss = |(input, expected)| {
        Some(answer(input)).filter(|got| got != expected).map(|got| format!("{input} => {got}, not {expected}"))
    };
    let misses: Vec<String> = cases.filter_map(miss).collect();
    assert!(misses.is_empty(), "\n{}", misses.join("\n"));
}

/// Does what it is told by noting the objects. It refuses an angle of 30 and the cellar.
pub struct Room {
    pub actions: Actions,
    pub dialogue: Dialogue,
    pub conversation: Conversation,
    time: f64,
}

impl Room {
    pub fn new() -> Self {
        Self { actions: actions(), dialogue: dialogue(), conversation: Conversation::default(), time: 0.0 }
    }

    pub fn hear(&mut self, text: &str) -> Reply {
        self.conversation.hear(text, &self.actions, &self.dialogue, &Options::default()).unwrap()
    }

    pub fn say(&mut self, text: &str) -> String {
        let reply = self.hear(text);
        let is_impossible = |clause: &Clause| {
            let noted = notation(std::slice::from_ref(clause));
            noted.contains(" 30") || noted.contains("floor")
        };
        if reply.kind == ReplyKind::Act {
            if let Some(index) = reply.clauses.iter().position(is_impossible) {
                self.conversation.refuse(index).unwrap();
                return "refused".into();
            }
            for object in reply.clauses.iter().filter_map(|clause| clause.argument("object")) {
                self.time += 1000.0;
                mention(&mut self.dialogue, self.time, &object.ids);
            }
        }
        noted_reply(&reply)
    }
}

/// Such as "back, move red →" or "which object blue red".
pub fn noted_reply(reply: &Reply) -> String {
    let mut options: Vec<String> = reply.options.iter().map(|option| option.ids.join("+")).collect();
    options.sort();
    let kind = json!(reply.kind).as_str().unwrap().to_owned();
    let noted = match reply.kind {
        ReplyKind::Act => notation(&reply.clauses),
        ReplyKind::Confirm => format!("confirm {}", notation(&reply.clauses)),
        _ => [vec![kind], Vec::from_iter(reply.role.clone()), options, reply.unknown_words.clone()].concat().join(" "),
    };
    if reply.takes_back { format!("back, {noted}") } else { noted }
}
