//! Generates the TypeScript types of what the pages and the server send each other.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use crate::corpus::sheets::{Save, Sheet};
use crate::corpus::{Catalogue, Comparison, CorpusRefusal, Corrected, Saved, TranscriptEdit};
use crate::protocol::{Frame, Hello, Message};
use crate::session::Overview;

const FILE: &str = "www/shared/server.d.ts";
const UPDATE: &str = "UPDATE_PAGE_TYPES=1 cargo test -p kosoado-study --lib page_types";

/// The declarations of the types that it visits, and of those that they use, by name.
struct Declarations {
    config: Config,
    visited: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a derived type has a path. The others are TypeScript's own, such as arrays.
        if T::output_path().is_some() && self.visited.insert(TypeId::of::<T>()) {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            let name = T::ident(&self.config);
            assert!(self.by_name.insert(name.clone(), declaration).is_none(), "two types are called {name}");
            T::visit_dependencies(self);
        }
    }
}

fn generate() -> String {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, visited: HashSet::new(), by_name: BTreeMap::new() };
    declarations.visit::<Hello>();
    declarations.visit::<Frame<'static>>();
    declarations.visit::<Message>();
    declarations.visit::<Overview>();
    declarations.visit::<Catalogue>();
    declarations.visit::<Comparison<'static>>();
    declarations.visit::<Sheet>();
    declarations.visit::<Save>();
    declarations.visit::<Saved>();
    declarations.visit::<TranscriptEdit>();
    declarations.visit::<Corrected>();
    declarations.visit::<CorpusRefusal>();
    let header = format!(
        "// biome-ignore-all format: generated\n\
         // Generated from the Rust in study/src. Do not edit it, but run:\n\
         // {UPDATE}\n\n\
         import type {{ Action, SceneEvent, SceneObject }} from \"../../pkg/scene.js\";\n"
    );
    let parts: Vec<_> = [header].into_iter().chain(declarations.by_name.into_values()).collect();
    parts.join("\n").replace(" \n", "\n")
}

#[test]
fn the_committed_types_are_those_of_the_rust() {
    let (path, generated) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(FILE), generate());
    if std::env::var_os("UPDATE_PAGE_TYPES").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap();
    assert!(committed.lines().eq(generated.lines()), "{FILE} is stale: run `{UPDATE}`");
}
