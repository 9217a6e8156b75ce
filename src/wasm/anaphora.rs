//! `zeroAnaphora` and `coreference`, and the models that `load` brings for them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js};
use super::syntax::tree_from_js;
use crate::anaphora::{AnaphoraModel, AnaphoraOptions};
use crate::syntax::Tree;
use crate::{ErrorCode, Result};

const DEFAULT_MODEL: &str = "anaphora";

thread_local! {
    static MODELS: RefCell<BTreeMap<String, AnaphoraModel>> = const { RefCell::new(BTreeMap::new()) };
}

/// Replaces the model of this name, unless the file is refused.
pub(super) fn load_anaphora(name: &str, bytes: &[u8]) -> Result<()> {
    let model = AnaphoraModel::from_bytes(bytes)?;
    MODELS.with_borrow_mut(|models| models.insert(name.to_owned(), model));
    Ok(())
}

/// Finds the predicates of a tree and their arguments, spoken or omitted. It needs `await load("anaphora")`.
#[wasm_bindgen(js_name = zeroAnaphora, unchecked_return_type = "Predicate[]")]
pub fn zero_anaphora(
    #[wasm_bindgen(unchecked_param_type = "Tree")] tree: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "AnaphoraOptions")] options: &JsValue,
) -> std::result::Result<JsValue, JsValue> {
    with_model(tree, options, |model, tree, options| to_js(&model.analyze(tree, options)?))
}

/// Finds what pronouns and repeated nouns refer back to. It needs `await load("anaphora")`.
#[wasm_bindgen(unchecked_return_type = "Link[]")]
pub fn coreference(
    #[wasm_bindgen(unchecked_param_type = "Tree")] tree: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Pick<AnaphoraOptions, \"model\">")] options: &JsValue,
) -> std::result::Result<JsValue, JsValue> {
    with_model(tree, options, |model, tree, _| to_js(&model.coreference(tree)?))
}

/// Checks the arguments, and calls `run` with the model that the options name.
fn with_model(
    tree: &JsValue,
    options: &JsValue,
    run: impl FnOnce(&AnaphoraModel, &Tree, &AnaphoraOptions) -> Result<JsValue>,
) -> std::result::Result<JsValue, JsValue> {
    let options =
        from_js::<Option<AnaphoraOptions>>(options, "options", ErrorCode::InvalidArgument)?.unwrap_or_default();
    let name = options.model.as_deref().unwrap_or(DEFAULT_MODEL);
    let missing = || {
        ErrorCode::ModelNotLoaded.because(format!("the model \"{name}\" is not loaded; await load(\"{name}\") first"))
    };
    let tree = tree_from_js(tree)?;
    Ok(MODELS.with_borrow(|models| run(models.get(name).ok_or_else(missing)?, &tree, &options))?)
}
