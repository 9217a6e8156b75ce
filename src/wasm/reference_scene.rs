//! Reads a scene one event at a time, so that a long history is never copied whole.

use std::collections::BTreeMap;

use js_sys::Array;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::convert::from_js;
use super::field_names::{names_in, refuse_near_misses};
use crate::reference::{Dialogue, Options, check_size};
use crate::scene::{Attribute, Center, Point, Scene, SceneEvent, SceneObject};
use crate::{ErrorCode, Result};

#[wasm_bindgen]
extern "C" {
    type Fields;
    #[wasm_bindgen(method, getter)]
    fn objects(this: &Fields) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn object(this: &Fields) -> JsValue;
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
struct Start<Object> {
    version: Option<u32>,
    objects: Vec<Object>,
    now: Option<f64>,
}

/// An object with none but the documented fields. The general reader asks JavaScript for twelve more.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct PlainObject {
    id: String,
    outline: Option<Vec<Point>>,
    center: Option<Center>,
    size: Option<Point>,
    attributes: Option<BTreeMap<String, Attribute>>,
}

impl PlainObject {
    fn fits(object: &JsValue) -> bool {
        names_in(object).split('\0').all(|name| ["id", "outline", "center", "size", "attributes"].contains(&name))
    }

    fn into_object(self) -> SceneObject {
        let Self { id, outline, center, size, attributes } = self;
        SceneObject { id, outline, center, size, attributes: attributes.unwrap_or_default() }
    }
}

fn read_start(scene: &JsValue) -> Result<Start<SceneObject>> {
    let given = array(scene, Fields::objects).unwrap_or_default();
    if given.iter().all(|object| PlainObject::fits(&object)) {
        let Start { version, objects, now } = from_js(scene, "scene", ErrorCode::InvalidScene)?;
        return Ok(Start { version, objects: objects.into_iter().map(PlainObject::into_object).collect(), now });
    }
    let start: Start<SceneObject> = from_js(scene, "scene", ErrorCode::InvalidScene)?;
    for (index, (given, object)) in given.iter().zip(&start.objects).enumerate() {
        check_names(&given, &object.lacking(), &|| format!("scene.objects[{index}]"))?;
    }
    Ok(start)
}

/// `start` is the constructor of the dialogue.
pub fn read_scene(
    scene: &JsValue,
    options: Options,
    start: fn(&Scene, Options) -> Result<Dialogue>,
) -> Result<Dialogue> {
    check_size_before_copying(scene)?;
    let Start { version, objects, now } = read_start(scene)?;
    let events = scene.unchecked_ref::<Fields>().events();
    check_names(scene, &Scene::lacking(!events.is_null_or_undefined(), now), &|| "scene".into())?;
    let mut dialogue = start(&Scene { version, objects, now, ..Scene::default() }, options)?;
    if !events.is_null_or_undefined() {
        let events: &Array =
            events.dyn_ref().ok_or_else(|| ErrorCode::InvalidScene.because("scene.events: expected an array"))?;
        for (index, event) in events.iter().enumerate() {
            dialogue.replay(index, &read_event(&event, || format!("scene.events[{index}]"))?)?;
        }
    }
    Ok(dialogue)
}

fn array(owner: &JsValue, field: fn(&Fields) -> JsValue) -> Option<Array> {
    owner.is_object().then(|| field(owner.unchecked_ref()))?.dyn_into().ok()
}

fn check_size_before_copying(scene: &JsValue) -> Result<()> {
    let vertices = |object| array(&object, Fields::outline).map_or(0, |outline| outline.length() as usize);
    array(scene, Fields::objects).map_or(Ok(()), |objects| check_size(objects.iter().map(vertices)))
}

pub fn read_event(event: &JsValue, name: impl Fn() -> String) -> Result<SceneEvent> {
    if let Some(pointer) = pointer_event(event) {
        return Ok(pointer);
    }
    let read: SceneEvent = from_js(event, &name(), ErrorCode::InvalidScene)?;
    check_names(event, &read.lacking(), &name)?;
    if let SceneEvent::Add { object, .. } = &read {
        check_names(&event.unchecked_ref::<Fields>().object(), &object.lacking(), &|| format!("{}.object", name()))?;
    }
    Ok(read)
}

fn check_names(value: &JsValue, lacking: &[&str], name: &dyn Fn() -> String) -> Result<()> {
    refuse_near_misses(value, lacking).map_err(|message| ErrorCode::InvalidScene.because(message).at(name()))
}

/// Nearly all events are the cursor's. This reads their four fields, where the general reader would try seventeen.
fn pointer_event(event: &JsValue) -> Option<SceneEvent> {
    let fields: &Fields = Some(event).filter(|event| event.is_object())?.unchecked_ref();
    POINTER.with(|pointer| fields.kind() == *pointer).then_some(())?;
    let by = fields.by();
    let by = if by.is_undefined() { None } else { Some(by.as_string()?) };
    Some(SceneEvent::Pointer { t: fields.t().as_f64()?, x: fields.x().as_f64()?, y: fields.y().as_f64()?, by })
}
