//! `parse` and `zeroAnaphora` of the text's wasm file, as the text models of this one.

use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;

use super::convert::to_js;
use super::js_resolver::answer;
use crate::Result;
use crate::syntax::Tree;
use crate::understand::{FoundPredicate, TextModels};

#[wasm_bindgen]
extern "C" {
    pub(super) type JsTextModels;
    #[wasm_bindgen(method, catch, js_name = parse)]
    fn call_parse(this: &JsTextModels, text: &str) -> std::result::Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = zeroAnaphora)]
    fn zero_anaphora(this: &JsTextModels, tree: &JsValue, options: &Object) -> std::result::Result<JsValue, JsValue>;
}

impl TextModels for JsTextModels {
    fn parse(&self, text: &str) -> Result<Tree> {
        answer(self.call_parse(text))
    }

    fn predicates(&self, tree: &Tree, runners_up: usize) -> Result<Vec<FoundPredicate>> {
        let options = Object::new();
        // Setting a property of a new object cannot fail.
        let _ = Reflect::set(&options, &"runnersUp".into(), &runners_up.into());
        answer(self.zero_anaphora(&to_js(tree)?, &options))
    }
}
