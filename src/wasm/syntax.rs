//! `readTree` and `fillOmissions`, and trees as arguments.

use wasm_bindgen::prelude::*;

use super::convert;
#[cfg(feature = "text")]
use crate::anaphora::Predicate;
use crate::syntax;

/// Reads the output of KNP, CaboCha or a CoNLL-U parser as one document.
#[cfg(feature = "scene")]
#[wasm_bindgen(js_name = readTree, unchecked_return_type = "Tree")]
pub fn read_tree(
    #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "\"knp\" | \"cabocha\" | \"conllu\"")] format: &JsValue,
) -> Result<JsValue, JsValue> {
    let text = convert::text_from_js(text, "text", syntax::read::MAX_FILE_BYTES)?;
    let name = if format.is_null_or_undefined() { None } else { Some(convert::string_from_js(format, "format")?) };
    let format = syntax::TreeFormat::named_or_detected(name.as_deref(), &text)?;
    Ok(convert::to_js(&syntax::TreeJson::from(syntax::read_tree(&text, format)?))?)
}

/// The format that a file's first lines show, or null for plain text.
#[cfg(feature = "scene")]
#[wasm_bindgen(js_name = treeFormat, unchecked_return_type = "\"knp\" | \"cabocha\" | \"conllu\" | null")]
pub fn tree_format(#[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue) -> Result<JsValue, JsValue> {
    let format = syntax::TreeFormat::detect(&convert::text_from_js(text, "text", syntax::read::MAX_FILE_BYTES)?);
    Ok(format.map_or(JsValue::NULL, |format| format.name().into()))
}

/// The tree's text with the omitted arguments that `zeroAnaphora` found written out, where a reader lacks them.
#[cfg(feature = "text")]
#[wasm_bindgen(js_name = fillOmissions, unchecked_return_type = "FilledText")]
pub fn fill_omissions(
    #[wasm_bindgen(unchecked_param_type = "Tree")] tree: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Predicate[]")] predicates: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "FillOptions")] options: &JsValue,
) -> Result<JsValue, JsValue> {
    let tree = tree_from_js(tree)?;
    let predicates: Vec<ForFilling> = convert::from_js(predicates, "predicates", crate::ErrorCode::InvalidArgument)?;
    let predicates: Vec<_> = predicates.into_iter().map(|one| one.0).collect();
    let options: Option<_> = convert::from_js(options, "options", crate::ErrorCode::InvalidArgument)?;
    convert::json_to_js(&crate::filled_text::fill_omissions_with(&tree, &predicates, &options.unwrap_or_default())?)
}

/// Drops what filling in does not read, which is most of a long text's answers.
#[cfg(feature = "text")]
pub fn for_filling(mut predicate: Predicate) -> Predicate {
    predicate.arguments.iter_mut().for_each(|argument| argument.runners_up = Vec::new());
    predicate.arguments.shrink_to_fit();
    predicate
}

/// Does so as each predicate is read.
#[cfg(feature = "text")]
struct ForFilling(Predicate);

#[cfg(feature = "text")]
impl<'de> serde::Deserialize<'de> for ForFilling {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Predicate::deserialize(deserializer).map(for_filling).map(Self)
    }
}

/// Checks a tree that a caller passed.
#[cfg(feature = "text")]
pub fn tree_from_js(tree: &JsValue) -> crate::Result<syntax::Tree> {
    // The slow way names the field at fault, and takes what JSON cannot hold or turns into null.
    let slowly = || convert::from_js::<syntax::TreeJson>(tree, "tree", crate::ErrorCode::InvalidTree)?.try_into();
    tree_by_json(tree).map_or_else(slowly, Ok)
}

/// Each sentence crosses as one string, which is faster than many fields, and smaller than the whole tree as one.
#[cfg(feature = "text")]
fn tree_by_json(tree: &JsValue) -> Option<syntax::Tree> {
    let field = |name: &str| js_sys::Reflect::get(tree, &name.into()).ok();
    let text = convert::text_from_js(&field("text")?, "tree.text", syntax::MAX_TEXT_LENGTH).ok()?;
    let sentences = field("sentences")?.dyn_into::<js_sys::Array>().ok()?;
    let read = |index: u32| {
        let json = js_sys::JSON::stringify(&js_sys::Reflect::get_u32(&sentences, index).ok()?).ok()?.as_string()?;
        serde_json::from_str(Some(&json).filter(|json| !json.contains(":null"))?).ok()
    };
    let unread = || crate::ErrorCode::InvalidTree.because("not plain JSON");
    syntax::Tree::from_json_sentences(text, (0..sentences.length()).map(|index| read(index).ok_or_else(unread))).ok()
}
