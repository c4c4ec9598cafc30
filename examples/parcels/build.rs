use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=docs-src");
    let module = cotejo::rust_module(".").map_err(|refusal| refusal.to_string())?;
    Ok(std::fs::write(
        Path::new(&std::env::var("OUT_DIR")?).join("catalog.rs"),
        module,
    )?)
}
