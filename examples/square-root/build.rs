//! Packs the table, and leaves its look-up in `OUT_DIR`.

use gridlut::pack::{Options, Table, Target};
use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let options = Options::new().target(Target::for_triple(&env::var("TARGET")?));
    let packed = Table::new((0..65_536_u32).map(u32::isqrt))?.pack_with(options)?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("root.rs"), packed.rust("root")?)?;
    Ok(())
}
