//! Plays the scenes of a corpus, one mention at a time.

use crate::Result;
use crate::reference::world::entity::Entity;
use crate::reference::{Dialogue, Options};
use crate::scene::{Mention, Scene, SceneEvent};

/// Plays a scene, and calls `visit` before each mention that has a text. What it returns replaces the mention's answer.
/// Returns every object of the scene, once for each set of attributes that it had.
pub fn replay(
    scene: &Scene,
    options: &Options,
    mut visit: impl FnMut(&Dialogue, &Mention, &str, &Options) -> Result<Option<Vec<String>>>,
) -> Result<Vec<Entity>> {
    let start = Scene { version: scene.version, objects: scene.objects.clone(), ..Scene::default() };
    let mut dialogue = Dialogue::without_rewind(&start, options.clone())?;
    let mut entities = Vec::new();
    for (index, event) in scene.events.iter().enumerate() {
        let mut answered = None;
        if let SceneEvent::Mention(mention @ Mention { text: Some(text), .. }) = event {
            let options = Options {
                now: Some(mention.t),
                speaker: mention.speaker.clone(),
                start: mention.start,
                ..Options::default()
            };
            let ids =
                visit(&dialogue, mention, text, &options).map_err(|error| error.at(format_args!("events[{index}]")))?;
            answered = ids.map(|ids| SceneEvent::Mention(Mention { ids, either: false, ..mention.clone() }));
        }
        if let SceneEvent::Remove { id, .. } | SceneEvent::Attributes { id, .. } = event {
            entities.extend(dialogue.entities().iter().find(|entity| entity.id == *id).cloned());
        }
        dialogue.replay(index, answered.as_ref().unwrap_or(event))?;
    }
    entities.extend_from_slice(dialogue.entities());
    Ok(entities)
}

/// Puts the scene's name, or its place in the corpus, before an error.
pub fn in_scene(index: usize, scene: &Scene) -> impl Fn(crate::Error) -> crate::Error {
    move |error| error.at(format_args!("scene {}", scene.id.clone().unwrap_or_else(|| (index + 1).to_string())))
}
