//! Writes wasm-bindgen's JavaScript for a module: `MODULE.wasm FOLDER`. As a member of the workspace
//! it always has the library's version, which an installed `wasm-bindgen` command need not.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("give a module and a folder".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("goseki").typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true);
    Ok(bindgen.web(true)?.generate(folder)?)
}
