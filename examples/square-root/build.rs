//! Packs the table, and leaves its look-up in `OUT_DIR`.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let packed = gridlut::pack::Table::new((0..65_536_u32).map(u32::isqrt))?.pack()?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("root.rs"), packed.rust("root")?)?;
    Ok(())
}
