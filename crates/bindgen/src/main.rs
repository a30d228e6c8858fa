//! The one job of `wasm-bindgen-cli` that the web page needs.
//!
//! It builds far sooner than that program, and `Cargo.lock` keeps it at the exact version of the
//! `wasm-bindgen` crate, as it must be.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [modules @ .., folder] = &arguments[..] else {
        bail!("usage: parlour-bindgen MODULE.wasm... FOLDER");
    };
    modules.iter().try_for_each(|module| {
        Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .generate(folder)
    })
}
