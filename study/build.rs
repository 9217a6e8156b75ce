//! Rebuilds the server when a file is added to an embedded folder, which the embedding alone would not notice.

fn main() {
    for folder in ["goals", "../www", "../js", "../pkg"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
