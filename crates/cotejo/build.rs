//! Rebuilds the program when a file is added to a folder that it embeds.

fn main() {
    for embedded in ["templates", "docs-src"] {
        println!("cargo::rerun-if-changed={embedded}");
    }
}
