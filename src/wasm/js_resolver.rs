//! A `Dialogue` of the scene's wasm file, or a `PageDialogue`, as the resolver of this one.

use js_sys::{Object, Reflect};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js};
use crate::scene::{Context, Moment};
use crate::understand::{Query, Resolved, Resolver, Span};
use crate::{Error, ErrorCode, Result};

// Every call is caught: an exception that passed through the wasm would skip Rust's clean-up.
#[wasm_bindgen]
extern "C" {
    type JsDialogue;
    #[wasm_bindgen(method, catch)]
    fn resolve(this: &JsDialogue, expression: &str, options: &JsValue) -> std::result::Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = findExpressions)]
    fn find_expressions(this: &JsDialogue, text: &str, options: &JsValue) -> std::result::Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn moment(this: &JsDialogue, options: &JsValue) -> std::result::Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn context(this: &JsDialogue, options: &JsValue) -> std::result::Result<JsValue, JsValue>;

    #[wasm_bindgen(js_namespace = Object, catch)]
    fn assign(target: Object, first: &JsValue, second: &JsValue) -> std::result::Result<JsValue, JsValue>;
}

pub(super) struct JsResolver {
    dialogue: JsDialogue,
    /// The caller's options, which each question passes on, so that `model` and `scores` reach the dialogue.
    options: JsValue,
}

impl JsResolver {
    pub(super) fn new(dialogue: &JsValue, options: &JsValue) -> Result<Self> {
        // A page is read once, and then answers through its `resolver`.
        let dialogue = field(dialogue, "resolver")?.unwrap_or_else(|| dialogue.clone());
        if field(&dialogue, "moment")?.is_none() {
            return Err(ErrorCode::InvalidArgument.because("dialogue: expected a Dialogue or a PageDialogue"));
        }
        Ok(Self { dialogue: dialogue.unchecked_into(), options: options.clone() })
    }

    fn options_with(&self, query: &Query) -> Result<JsValue> {
        merged(&self.options, &to_js(query)?)
    }
}

impl Resolver for JsResolver {
    fn resolve(&self, expression: &str, query: &Query) -> Result<Resolved> {
        answer(self.dialogue.resolve(expression, &self.options_with(query)?))
    }

    fn find_expressions(&self, utterance: &str, now: Option<f64>) -> Result<Vec<Span>> {
        answer(self.dialogue.find_expressions(utterance, &self.options_with(&Query { now, ..Query::default() })?))
    }

    fn moment(&self, now: Option<f64>) -> Result<Moment> {
        answer(self.dialogue.moment(&self.options_with(&Query { now, ..Query::default() })?))
    }

    fn context(&self, now: Option<f64>) -> Result<Context> {
        answer(self.dialogue.context(&self.options_with(&Query { now, ..Query::default() })?))
    }
}

/// What a function of another wasm file returned or threw.
pub(super) fn answer<T: DeserializeOwned>(outcome: std::result::Result<JsValue, JsValue>) -> Result<T> {
    from_js(&outcome.map_err(caught)?, "answer", ErrorCode::InvalidArgument)
}

/// A new object with the fields of both. Those of `second` win.
pub(super) fn merged(first: &JsValue, second: &JsValue) -> Result<JsValue> {
    assign(Object::new(), first, second).map_err(|thrown| caught(thrown).at("options"))
}

/// The field, if `owner` is an object and has it.
pub(super) fn field(owner: &JsValue, name: &str) -> Result<Option<JsValue>> {
    if !owner.is_object() {
        return Ok(None);
    }
    let value = Reflect::get(owner, &name.into()).map_err(caught)?;
    Ok((!value.is_null_or_undefined()).then_some(value))
}

/// An exception as an error, with its code if it is one of the package's.
fn caught(thrown: JsValue) -> Error {
    use ErrorCode::{InvalidArgument, InvalidLexicon, InvalidScene, LimitExceeded, UnknownId};
    let text = |name: &str| Reflect::get(&thrown, &name.into()).ok().and_then(|value| value.as_string());
    let name = text("code").unwrap_or_default();
    let code = [InvalidScene, InvalidLexicon, UnknownId, LimitExceeded].into_iter().find(|code| code.as_str() == name);
    code.unwrap_or(InvalidArgument).because(text("message").unwrap_or_else(|| "it cannot be read".into()))
}
