//! `zeroAnaphora`, `coreference` and `analyze`, and the models that `load` brings for them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use js_sys::{Array, Function, Reflect};
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{from_js, json_to_js, object};
use super::syntax::{for_filling, tree_from_js};
use super::syntax_parser::parse_input;
use crate::anaphora::{Analysis, AnaphoraModel, AnaphoraOptions, Wanted};
use crate::filled_text::{FillOptions, fill_omissions_with};
use crate::syntax::Tree;
use crate::{ErrorCode, Result};

const DEFAULT_MODEL: &str = "anaphora";

thread_local! {
    static MODELS: RefCell<BTreeMap<String, AnaphoraModel>> = const { RefCell::new(BTreeMap::new()) };
}

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** What `analyze` finds. `links` is empty without the option `coreference`, and `filled` needs the option `fill`. */
export interface Analysis { predicates: Predicate[]; links: Link[]; filled?: FilledText }
/** The answers that are new since the last call, and how much of the text is done, in UTF-16 units. */
export interface AnalysisProgress { predicates: Predicate[]; links: Link[]; done: number; total: number }
/** The options of `analyze`. */
export interface AnalyzeOptions extends AnaphoraOptions {
  /** Also finds the links of `coreference`, in the same pass. */
  coreference?: boolean;
  /** Also writes the omissions out, as `fillOmissions` does. */
  fill?: boolean | FillRequest;
  /** Is called as each part of the text is done. An exception from it stops the analysis. */
  onProgress?: (progress: AnalysisProgress) => void;
}
"#;

#[derive(Default, Deserialize)]
struct FurtherOptions {
    coreference: Option<bool>,
}

/// The options of `fillOmissions`, as `analyze` takes them.
#[derive(Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct FillRequest {
    /// Writes out every omitted argument of a verbal predicate, and not only those that a reader lacks.
    #[serde(default)]
    all: Option<bool>,
    /// Whether what is added stands in square brackets. The default is true.
    #[serde(default)]
    brackets: Option<bool>,
    /// Replaces pronouns such as 彼 and その会社 by names. It implies the option `coreference`.
    #[serde(default)]
    pronouns: Option<bool>,
    /// An answer that is less likely is left out. The default is 0.6, or 0 with `all`.
    #[serde(default)]
    min_probability: Option<f64>,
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
) -> Result<JsValue, JsValue> {
    let options = read_options(options)?;
    let [predicates, _] = find(&tree_from_js(tree)?, &options, Wanted::Arguments, None, drop)?;
    Ok(predicates.into())
}

/// Finds what pronouns and repeated nouns refer back to. It needs `await load("anaphora")`.
#[wasm_bindgen(unchecked_return_type = "Link[]")]
pub fn coreference(
    #[wasm_bindgen(unchecked_param_type = "Tree")] tree: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Pick<AnaphoraOptions, \"model\">")] options: &JsValue,
) -> Result<JsValue, JsValue> {
    let options = read_options(options)?;
    let [_, links] = find(&tree_from_js(tree)?, &options, Wanted::Links, None, drop)?;
    Ok(links.into())
}

/// Goes from a text to its answers in one call, without handing the tree to JavaScript.
#[wasm_bindgen(unchecked_return_type = "Analysis")]
pub fn analyze(
    #[wasm_bindgen(unchecked_param_type = "string | Turn[] | Tree")] input: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "AnalyzeOptions")] options: &JsValue,
) -> Result<JsValue, JsValue> {
    let (of_model, further): (AnaphoraOptions, FurtherOptions) = (read_options(options)?, read_options(options)?);
    let option = |name: &str| Reflect::get(options, &name.into()).ok().filter(|value| !value.is_null_or_undefined());
    let fill = option("fill").map(|fill| read_fill_request(&fill)).transpose()?.flatten();
    let no_function = |_| ErrorCode::InvalidArgument.because("options.onProgress: expected a function");
    let on_progress = option("onProgress").map(JsValue::dyn_into::<Function>).transpose().map_err(no_function)?;
    let replaces = fill.as_ref().is_some_and(|fill| fill.pronouns == Some(true));
    let wanted = if replaces || further.coreference == Some(true) { Wanted::Both } else { Wanted::Arguments };

    let tree = tree_of(input)?;
    let mut whole = Analysis::default();
    let keep = |part: Analysis| {
        if fill.is_some() {
            whole.predicates.extend(part.predicates.into_iter().map(for_filling));
            whole.links.extend(part.links);
        }
    };
    let [predicates, links] = find(&tree, &of_model, wanted, on_progress.as_ref(), keep)?;
    let analysis = object([("predicates", &predicates), ("links", &links)])?;
    if let Some(FillRequest { all, brackets, min_probability, .. }) = fill {
        let options = FillOptions { all, brackets, min_probability, pronouns: replaces.then_some(whole.links) };
        let filled = json_to_js(&fill_omissions_with(&tree, &whole.predicates, &options)?)?;
        Reflect::set(&analysis, &"filled".into(), &filled)?;
    }
    Ok(analysis.into())
}

fn read_options<T: Default + serde::de::DeserializeOwned>(options: &JsValue) -> Result<T> {
    Ok(from_js::<Option<T>>(options, "options", ErrorCode::InvalidArgument)?.unwrap_or_default())
}

fn read_fill_request(fill: &JsValue) -> Result<Option<FillRequest>> {
    match fill.as_bool() {
        Some(fills) => Ok(fills.then(FillRequest::default)),
        None => from_js(fill, "options.fill", ErrorCode::InvalidArgument),
    }
}

fn tree_of(input: &JsValue) -> Result<Tree> {
    if input.is_string() || input.is_array() { parse_input(input) } else { tree_from_js(input) }
}

/// The predicates and the links. They leave the wasm part by part, since memory that it has taken is never given back.
fn find(
    tree: &Tree,
    options: &AnaphoraOptions,
    wanted: Wanted,
    on_progress: Option<&Function>,
    mut keep: impl FnMut(Analysis),
) -> Result<[Array; 2], JsValue> {
    let name = options.model.as_deref().unwrap_or(DEFAULT_MODEL);
    let missing = || {
        ErrorCode::ModelNotLoaded.because(format!("the model \"{name}\" is not loaded; await load(\"{name}\") first"))
    };
    let all = [Array::new(), Array::new()];
    let total = on_progress.map(|_| tree.text.encode_utf16().count());
    let hand_over = |part: Analysis, done: usize| -> Result<(), JsValue> {
        let [predicates, links] = [json_to_js(&part.predicates)?, json_to_js(&part.links)?];
        for (all, new) in all.iter().zip([&predicates, &links]) {
            new.unchecked_ref::<Array>().iter().for_each(|answer| _ = all.push(&answer));
        }
        keep(part);
        let Some(on_progress) = on_progress else { return Ok(()) };
        let (done, total) = (&done.into(), &total.into());
        let progress = object([("predicates", &predicates), ("links", &links), ("done", done), ("total", total)])?;
        on_progress.call1(&JsValue::UNDEFINED, &progress).map(drop)
    };
    MODELS.with_borrow(|models| {
        models.get(name).ok_or_else(missing)?.analyze_in_parts(tree, options, wanted, hand_over)
    })?;
    Ok(all)
}
