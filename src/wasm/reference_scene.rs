//! Reads a scene one event at a time, so that a long history is never copied whole.

use js_sys::Array;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::convert::from_js;
use crate::reference::{Dialogue, Options, check_size};
use crate::scene::{Scene, SceneEvent, SceneObject};
use crate::{ErrorCode, Result};

#[wasm_bindgen]
extern "C" {
    type Fields;
    #[wasm_bindgen(method, getter)]
    fn objects(this: &Fields) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn outline(this: &Fields) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn events(this: &Fields) -> JsValue;
    #[wasm_bindgen(method, getter = type)]
    fn kind(this: &Fields) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn t(this: &Fields) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn x(this: &Fields) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn y(this: &Fields) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn by(this: &Fields) -> JsValue;
}

thread_local! {
    static POINTER: JsValue = "pointer".into();
}

#[derive(Deserialize)]
#[serde(expecting = "a scene")]
struct Start {
    version: Option<u32>,
    objects: Vec<SceneObject>,
    now: Option<f64>,
}

pub fn read_scene(scene: &JsValue, options: Options) -> Result<Dialogue> {
    check_size_before_copying(scene)?;
    let Start { version, objects, now } = from_js(scene, "scene", ErrorCode::InvalidScene)?;
    let mut dialogue = Dialogue::new(&Scene { version, objects, now, ..Scene::default() }, options)?;
    let events = scene.unchecked_ref::<Fields>().events();
    if !events.is_null_or_undefined() {
        let events: &Array =
            events.dyn_ref().ok_or_else(|| ErrorCode::InvalidScene.because("scene.events: expected an array"))?;
        for (index, event) in events.iter().enumerate() {
            dialogue.replay(index, &read_event(&event, || format!("scene.events[{index}]"))?)?;
        }
    }
    Ok(dialogue)
}

fn check_size_before_copying(scene: &JsValue) -> Result<()> {
    let array = |owner: &JsValue, field: fn(&Fields) -> JsValue| {
        owner.is_object().then(|| field(owner.unchecked_ref()))?.dyn_into::<Array>().ok()
    };
    let vertices = |object| array(&object, Fields::outline).map_or(0, |outline| outline.length() as usize);
    array(scene, Fields::objects).map_or(Ok(()), |objects| check_size(objects.iter().map(vertices)))
}

pub fn read_event(event: &JsValue, name: impl Fn() -> String) -> Result<SceneEvent> {
    pointer_event(event).map_or_else(|| from_js(event, &name(), ErrorCode::InvalidScene), Ok)
}

/// Nearly all events are the cursor's. This reads their four fields, where the general reader would try fifteen.
fn pointer_event(event: &JsValue) -> Option<SceneEvent> {
    let fields: &Fields = Some(event).filter(|event| event.is_object())?.unchecked_ref();
    POINTER.with(|pointer| fields.kind() == *pointer).then_some(())?;
    let by = fields.by();
    let by = if by.is_undefined() { None } else { Some(by.as_string()?) };
    Some(SceneEvent::Pointer { t: fields.t().as_f64()?, x: fields.x().as_f64()?, y: fields.y().as_f64()?, by })
}
