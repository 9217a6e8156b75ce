//! `Actions`, and what `understand` and `Conversation` in js/instructions.js call.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wasm_bindgen::convert::TryFromJsValue;
use wasm_bindgen::prelude::*;

use super::convert::{from_js, text_from_js, to_js};
use super::field_names::refuse_near_misses;
use super::js_resolver::{JsResolver, field, merged};
use super::js_text_models::JsTextModels;
use crate::ErrorCode::InvalidArgument;
use crate::Result;
use crate::scene::limits::MAX_UTTERANCE_CHARS;
use crate::understand::{self as engine, Conversation, Options, Query, Reply};
use crate::words::file::MAX_LEXICON_BYTES;

#[wasm_bindgen]
extern "C" {
    type SharedActions;
    #[wasm_bindgen(method, catch, js_name = copyActions)]
    fn copy(this: &SharedActions) -> std::result::Result<JsValue, JsValue>;
}

/// An application's actions and their words, for the option `actions`.
#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Actions(Rc<engine::Actions>);

#[wasm_bindgen]
impl Actions {
    /// The actions that a lexicon file declares.
    #[wasm_bindgen(js_name = fromLexicon)]
    pub fn from_lexicon(#[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue) -> Result<Actions> {
        Self::default().with_lexicon(text)
    }

    /// These actions, with those of a further file.
    #[wasm_bindgen(js_name = withLexicon)]
    pub fn with_lexicon(&self, #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue) -> Result<Actions> {
        Ok(Self(self.0.with_lexicon(&text_from_js(text, "text", MAX_LEXICON_BYTES)?)?.into()))
    }

    #[doc(hidden)]
    #[wasm_bindgen(skip_typescript, js_name = copyActions)]
    pub fn copy(&self) -> Actions {
        self.clone()
    }
}

fn read_options(options: &JsValue) -> Result<Options> {
    let read: Option<Options> = from_js(options, "options", InvalidArgument)?;
    refuse_near_misses(options, &["now", "speaker", "words", "actions"])
        .map_err(|message| InvalidArgument.because(message).at("options"))?;
    Ok(read.unwrap_or_default())
}

/// The call's actions, or else the dialogue's.
fn read_actions(dialogue: &JsValue, options: &JsValue) -> Result<Rc<engine::Actions>> {
    thread_local! {
        static NONE: Actions = Actions::default();
    }
    let Some(given) = field(options, "actions")?.or(field(dialogue, "actions")?) else {
        return Ok(NONE.with(|none| none.0.clone()));
    };
    // Taking a Rust value out of JavaScript empties its wrapper, so it is a copy that is taken.
    let copy =
        given.unchecked_ref::<SharedActions>().copy().ok().and_then(|copy| Actions::try_from_js_value(copy).ok());
    let refused = "options.actions: expected what Actions.fromLexicon returned, and not freed";
    Ok(copy.ok_or_else(|| InvalidArgument.because(refused))?.0)
}

/// What every call needs.
struct Call {
    options: Options,
    actions: Rc<engine::Actions>,
    resolver: JsResolver,
}

impl Call {
    fn read(dialogue: &JsValue, options: &JsValue) -> Result<Self> {
        Ok(Self {
            options: read_options(options)?,
            actions: read_actions(dialogue, options)?,
            resolver: JsResolver::new(dialogue, options)?,
        })
    }
}

/// The clauses of an utterance in a dialogue. `models` has `parse` and `zeroAnaphora`, if both are loaded.
#[wasm_bindgen(unchecked_return_type = "Clause[]")]
pub fn understand(text: &JsValue, dialogue: &JsValue, options: &JsValue, models: &JsValue) -> Result<JsValue> {
    let text = text_from_js(text, "text", MAX_UTTERANCE_CHARS)?;
    let Call { options, actions, resolver } = Call::read(dialogue, options)?;
    if models.is_undefined() {
        return to_js(&engine::understand(&text, &actions, &resolver, &options)?);
    }
    let models: &JsTextModels = models.unchecked_ref();
    to_js(&engine::understand_with_models(&text, &actions, &resolver, models, &options)?)
}

/// The options for reading a scene up to the utterance's last word.
#[wasm_bindgen(js_name = untilLastWord)]
pub fn until_last_word(options: &JsValue) -> Result<JsValue> {
    let now = read_options(options)?.end();
    merged(options, &to_js(&Query { now, ..Query::default() })?)
}

/// Checks a conversation's arguments, and returns its first state.
#[wasm_bindgen(js_name = startConversation)]
pub fn start_conversation(dialogue: &JsValue, options: &JsValue, saved: &JsValue) -> Result<JsValue> {
    Call::read(dialogue, options)?;
    to_js(&from_js::<Option<Conversation>>(saved, "saved", InvalidArgument)?.unwrap_or_default())
}

/// The methods of a conversation.
#[derive(Deserialize, tsify::Tsify)]
#[serde(rename_all = "lowercase")]
enum TurnKind {
    Hear,
    Choose,
    Point,
    Refuse,
    Offer,
    Forget,
}

#[derive(Serialize)]
struct Taken {
    state: Conversation,
    reply: Option<Reply>,
}

/// The next state of a conversation, and its reply. `defaults` are the conversation's options.
#[wasm_bindgen(js_name = takeTurn)]
pub fn take_turn(
    state: &JsValue,
    kind: &JsValue,
    input: &JsValue,
    dialogue: &JsValue,
    defaults: &JsValue,
    options: &JsValue,
) -> Result<JsValue> {
    let mut state: Conversation = from_js(state, "state", InvalidArgument)?;
    let call = || read_options(options).and_then(|_| Call::read(dialogue, &merged(defaults, options)?));
    let reply = match from_js(kind, "kind", InvalidArgument)? {
        TurnKind::Hear => {
            let (text, call) = (text_from_js(input, "text", MAX_UTTERANCE_CHARS)?, call()?);
            Some(state.hear(&text, &call.actions, &call.resolver, &call.options)?)
        }
        TurnKind::Choose => {
            if !js_sys::Array::is_array(input) {
                return Err(InvalidArgument.because("ids: expected an array of strings"));
            }
            let (ids, call) = (from_js::<Vec<String>>(input, "ids", InvalidArgument)?, call()?);
            state.choose(&ids, &call.actions, &call.resolver, &call.options)?
        }
        TurnKind::Point => {
            let (point, call) = (from_js(input, "point", InvalidArgument)?, call()?);
            state.point(point, &call.actions, &call.resolver, &call.options)?
        }
        TurnKind::Refuse => {
            state.refuse(from_js(input, "clause", InvalidArgument)?)?;
            None
        }
        TurnKind::Offer => {
            state.offer()?;
            None
        }
        TurnKind::Forget => {
            state.forget();
            None
        }
    };
    to_js(&Taken { state, reply })
}
