//! `resolve`, `describe`, `findExpressions`, `Dialogue` and `ReferenceModel`.

use wasm_bindgen::convert::TryFromJsValue;
use wasm_bindgen::prelude::*;

use super::convert::{from_js, text_from_js, to_js};
use super::field_names::refuse_near_misses;
use super::meanings::loaded_meanings;
use super::reference_scene::{read_event, read_scene};
use crate::model_file::MAX_UNPACKED_BYTES;
use crate::reference::limits::{MAX_EXPRESSION_CHARS, MAX_LEXICON_BYTES, MAX_UTTERANCE_CHARS};
use crate::reference::{self, Options};
use crate::{Error, ErrorCode, Result};

#[wasm_bindgen]
extern "C" {
    type CallOptions;
    #[wasm_bindgen(method, getter)]
    fn model(this: &CallOptions) -> JsValue;

    type SharedModel;
    #[wasm_bindgen(method, catch)]
    fn copy(this: &SharedModel) -> std::result::Result<JsValue, JsValue>;
}

/// The meanings join at each call, so that a dialogue from before they were loaded has them too.
fn read_options(options: &JsValue) -> Result<Options> {
    Ok(Options { meanings: loaded_meanings(), ..given_options(options)? })
}

fn given_options(options: &JsValue) -> Result<Options> {
    if options.is_null_or_undefined() {
        return Ok(Options::default());
    }
    let mut read: Options = from_js(options, "options", ErrorCode::InvalidArgument)?;
    refuse_near_misses(options, Options::NAMES)
        .map_err(|message| ErrorCode::InvalidArgument.because(message).at("options"))?;
    let model = options.unchecked_ref::<CallOptions>().model();
    if !model.is_null_or_undefined() {
        // Taking a Rust value out of JavaScript empties its wrapper, so it is a copy that is taken.
        let copy = model
            .unchecked_ref::<SharedModel>()
            .copy()
            .ok()
            .and_then(|copy| ReferenceModel::try_from_js_value(copy).ok());
        let refused =
            || ErrorCode::InvalidArgument.because("options.model: expected a ReferenceModel that has not been freed");
        read.model = Some(copy.ok_or_else(refused)?.0);
    }
    Ok(read)
}

/// A lexicon and weights, for the option `model`.
#[wasm_bindgen]
pub struct ReferenceModel(reference::ReferenceModel);

#[wasm_bindgen]
impl ReferenceModel {
    /// The model in a file that `kosoado train reference` wrote.
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: &JsValue,
    ) -> Result<ReferenceModel> {
        if !bytes.is_instance_of::<js_sys::Uint8Array>() && !bytes.is_instance_of::<js_sys::ArrayBuffer>() {
            return Err(ErrorCode::InvalidArgument.because("bytes: expected a Uint8Array or an ArrayBuffer"));
        }
        let bytes = js_sys::Uint8Array::new(bytes);
        Error::check_limit("bytes in a model", bytes.length() as usize, MAX_UNPACKED_BYTES)?;
        reference::ReferenceModel::from_bytes(&bytes.to_vec()).map(Self)
    }

    /// The built-in model, with the words and concepts of a lexicon file added.
    #[wasm_bindgen(js_name = fromLexicon)]
    pub fn from_lexicon(#[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue) -> Result<ReferenceModel> {
        Self(reference::ReferenceModel::default()).with_lexicon(text)
    }

    /// This model, with the words and concepts of a lexicon file added.
    #[wasm_bindgen(js_name = withLexicon)]
    pub fn with_lexicon(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    ) -> Result<ReferenceModel> {
        self.0.with_lexicon(&text_from_js(text, "text", MAX_LEXICON_BYTES)?).map(Self)
    }

    #[doc(hidden)]
    #[wasm_bindgen(skip_typescript)]
    pub fn copy(&self) -> ReferenceModel {
        Self(self.0.clone())
    }
}

/// A scene with a growing history.
#[wasm_bindgen]
pub struct Dialogue(reference::Dialogue);

#[wasm_bindgen]
impl Dialogue {
    /// Starts from the scene's objects and events. `options` are the defaults of every later call.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Scene")] scene: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Options & { model?: ReferenceModel }")] options: JsValue,
    ) -> Result<Dialogue> {
        read_scene(scene, read_options(&options)?, reference::Dialogue::new).map(Self)
    }

    /// Adds an event. One that is refused changes nothing.
    pub fn push(&mut self, #[wasm_bindgen(unchecked_param_type = "SceneEvent")] event: &JsValue) -> Result<()> {
        self.0.push(&read_event(event, || "event".into())?).map_err(|error| error.at("event"))
    }

    /// What the expression, raw text or a REX-graph, refers to.
    #[wasm_bindgen(unchecked_return_type = "Resolution")]
    pub fn resolve(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] expr: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Options & { model?: ReferenceModel }")] options: JsValue,
    ) -> Result<JsValue> {
        to_js(&self.0.resolve(&text_from_js(expr, "expr", MAX_EXPRESSION_CHARS)?, &read_options(&options)?)?)
    }

    /// The shortest expression that `resolve` takes back to `ids`.
    #[wasm_bindgen(unchecked_return_type = "Description")]
    pub fn describe(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string[]")] ids: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Options & { model?: ReferenceModel }")] options: JsValue,
    ) -> Result<JsValue> {
        if !js_sys::Array::is_array(ids) {
            return Err(ErrorCode::InvalidArgument.because("ids: expected an array of strings"));
        }
        let ids: Vec<String> = from_js(ids, "ids", ErrorCode::InvalidArgument)?;
        to_js(&self.0.describe(&ids, &read_options(&options)?)?)
    }

    /// The referring expressions of an utterance, each resolved after those before it. The history is not changed.
    #[wasm_bindgen(js_name = findExpressions, unchecked_return_type = "Expression[]")]
    pub fn find_expressions(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Options & { model?: ReferenceModel }")] options: JsValue,
    ) -> Result<JsValue> {
        to_js(&self.0.find_expressions(&text_from_js(text, "text", MAX_UTTERANCE_CHARS)?, &read_options(&options)?)?)
    }

    /// For `understand`: the pointer and the last utterances.
    #[wasm_bindgen(unchecked_return_type = "Moment")]
    pub fn moment(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
    ) -> Result<JsValue> {
        to_js(&self.0.moment(&read_options(&options)?)?)
    }

    /// For `understand`: the latest talk and the objects.
    #[wasm_bindgen(unchecked_return_type = "DialogueContext")]
    pub fn context(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
    ) -> Result<JsValue> {
        to_js(&self.0.context(&read_options(&options)?)?)
    }
}

fn for_one_call(scene: &JsValue, options: &JsValue) -> Result<Dialogue> {
    read_scene(scene, read_options(options)?, reference::Dialogue::without_rewind).map(Dialogue)
}

/// What the expression, raw text or a REX-graph, refers to in the scene.
#[wasm_bindgen(unchecked_return_type = "Resolution")]
pub fn resolve(
    #[wasm_bindgen(unchecked_param_type = "string")] expr: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Scene")] scene: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Options & { model?: ReferenceModel }")] options: JsValue,
) -> Result<JsValue> {
    for_one_call(scene, &options)?.resolve(expr, JsValue::UNDEFINED)
}

/// The shortest expression that `resolve` takes back to `ids` in the scene.
#[wasm_bindgen(unchecked_return_type = "Description")]
pub fn describe(
    #[wasm_bindgen(unchecked_param_type = "string[]")] ids: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Scene")] scene: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Options & { model?: ReferenceModel }")] options: JsValue,
) -> Result<JsValue> {
    for_one_call(scene, &options)?.describe(ids, JsValue::UNDEFINED)
}

/// The referring expressions of an utterance, each resolved after those before it.
#[wasm_bindgen(js_name = findExpressions, unchecked_return_type = "Expression[]")]
pub fn find_expressions(
    #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Scene")] scene: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Options & { model?: ReferenceModel }")] options: JsValue,
) -> Result<JsValue> {
    for_one_call(scene, &options)?.find_expressions(text, JsValue::UNDEFINED)
}
