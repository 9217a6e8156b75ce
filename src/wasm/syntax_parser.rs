//! `parse`, and the parser that `load("parser")` brings.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use super::convert::{json_to_js, object, text_from_js};
use crate::syntax::{MAX_SPEAKER_LENGTH, MAX_TEXT_LENGTH, Parser, SentenceJson, Tree, Turn};
use crate::{Error, ErrorCode, Result};

thread_local! {
    static PARSER: RefCell<Option<Parser>> = const { RefCell::new(None) };
}

/// Replaces the parser, unless the file is refused.
pub(super) fn load_parser(bytes: &[u8]) -> Result<()> {
    PARSER.set(Some(Parser::from_bytes(bytes)?));
    Ok(())
}

/// Finds the sentences, words, phrases and dependencies of Japanese text, or of the turns of a dialogue. It needs
/// `await load("parser")`.
#[wasm_bindgen(unchecked_return_type = "Tree")]
pub fn parse(#[wasm_bindgen(unchecked_param_type = "string | Turn[]")] text: &JsValue) -> Result<JsValue, JsValue> {
    let Tree { text, sentences } = parse_input(text)?;
    // One by one, since the JSON of a whole book would double the memory, which is never given back.
    let array = js_sys::Array::new();
    for sentence in sentences {
        array.push(&json_to_js(&SentenceJson::from(sentence))?);
    }
    Ok(object([("text", &text.into()), ("sentences", &array)])?.into())
}

pub(super) fn parse_input(text: &JsValue) -> Result<Tree> {
    let turns = text.dyn_ref::<js_sys::Array>().map(turns_from_js).transpose()?;
    let text = if turns.is_none() { text_from_js(text, "text", MAX_TEXT_LENGTH)? } else { String::new() };
    let parse = |parser: &Parser| turns.map_or_else(|| parser.parse(&text), |turns| parser.parse_turns(&turns));
    let missing = || ErrorCode::ModelNotLoaded.because("the parser is not loaded; await load(\"parser\") first");
    PARSER.with_borrow(|parser| parse(parser.as_ref().ok_or_else(missing)?))
}

/// It stops at the limit of a text, since the memory that it takes is never given back.
fn turns_from_js(array: &js_sys::Array) -> Result<Vec<Turn>> {
    let mut turns = Vec::new();
    let mut length = 0;
    for index in 0..array.length() {
        let turn = array.get(index);
        let field = |name: &str| js_sys::Reflect::get(&turn, &name.into()).unwrap_or_default();
        let read = |value: &JsValue, name: &str, limit| text_from_js(value, &format!("turns[{index}].{name}"), limit);
        let text = read(&field("text"), "text", MAX_TEXT_LENGTH)?;
        let speaker = Some(field("speaker")).filter(|speaker| !speaker.is_null_or_undefined());
        let speaker = speaker.map(|speaker| read(&speaker, "speaker", MAX_SPEAKER_LENGTH)).transpose()?;
        length += text.encode_utf16().count() + usize::from(index > 0);
        Error::check_limit("characters", length, MAX_TEXT_LENGTH).map_err(|error| error.at("turns"))?;
        turns.push(Turn { speaker, text });
    }
    Ok(turns)
}
