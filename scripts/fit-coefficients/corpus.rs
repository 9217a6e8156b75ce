//! Reads a corpus into questions: an expression, the dialogue up to it, and the right answer.

use std::error::Error;
use std::sync::Arc;

use kosoado::reference::{Dialogue, Meanings, Options, Scene, SceneEvent};
use serde::Deserialize;

pub struct Question {
    pub dialogue: Arc<Dialogue>,
    pub scene: Arc<Scene>,
    pub text: String,
    pub options: Options,
    pub ids: Vec<String>,
    /// Any one of `ids` is right.
    pub either: bool,
}

/// A line that is not a plain scene has its questions beside the objects.
#[derive(Deserialize)]
struct Line {
    scene: Option<Scene>,
    #[serde(default)]
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    text: String,
    ids: Vec<String>,
    #[serde(default)]
    either: bool,
    #[serde(default)]
    events: Vec<SceneEvent>,
}

/// `source` is a file of JSON Lines. `FILE:fit` takes two lines of three, and `FILE:rest` takes the third.
pub fn read(source: &str, meanings: Option<&Meanings>) -> Result<Vec<Question>, Box<dyn Error>> {
    let (path, part) = source.rsplit_once(':').unwrap_or((source, ""));
    let mut questions = Vec::new();
    let options = Options { meanings: meanings.cloned(), ..Options::default() };
    for (number, text) in std::fs::read_to_string(path)?.lines().enumerate() {
        if part == if number % 3 == 0 { "fit" } else { "rest" } {
            continue;
        }
        let Line { scene, mut cases } = serde_json::from_str(text)?;
        let scene = match scene {
            Some(scene) => {
                cases.push(serde_json::from_str(text)?);
                scene
            }
            None => serde_json::from_str(text)?,
        };
        let scene = Arc::new(scene);
        if cases.is_empty() {
            add_mentions(&scene, &options, &mut questions)?;
        }
        for Case { text, ids, either, events } in cases {
            let mut dialogue = Dialogue::new(&scene, options.clone())?;
            for event in &events {
                dialogue.push(event)?;
            }
            let (dialogue, scene) = (Arc::new(dialogue), scene.clone());
            questions.push(Question { dialogue, scene, text, options: Options::default(), ids, either });
        }
    }
    Ok(questions)
}

fn add_mentions(scene: &Arc<Scene>, options: &Options, questions: &mut Vec<Question>) -> kosoado::Result<()> {
    let mut dialogue = Dialogue::new(&Scene { events: Vec::new(), ..Scene::clone(scene) }, options.clone())?;
    for event in &scene.events {
        if let SceneEvent::Mention(mention) = event {
            let (now, speaker, start) = (Some(mention.t), mention.speaker.clone(), mention.start);
            questions.push(Question {
                dialogue: Arc::new(dialogue.clone()),
                scene: scene.clone(),
                text: mention.text.clone().unwrap_or_default(),
                options: Options { now, speaker, start, ..Options::default() },
                ids: mention.ids.clone(),
                either: mention.either,
            });
        }
        dialogue.push(event)?;
    }
    Ok(())
}
