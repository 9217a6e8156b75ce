//! Rebuilds the server when a page is added, which the embedding alone would not notice.

fn main() {
    // Naming a missing folder would rebuild every time, and pkg/ is missing until the wasm is first built.
    for folder in ["goals", "../www", "../js", "../pkg"] {
        if std::path::Path::new(folder).exists() {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
}
