//! `tureen-bindgen INPUT.wasm FOLDER keep-names|drop-names`: the part of the `wasm-bindgen` command
//! that we use, which builds in a fraction of the time. The names are those of the functions.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, folder, names] = &arguments[..] else {
        return Err("usage: tureen-bindgen INPUT.wasm FOLDER keep-names|drop-names".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(input).out_name("tureen").web(true)?.typescript(true);
    // The package finds the file itself, and starts a new instance after a panic.
    bindgen.omit_default_module_path(true).reset_state_function(true);
    let keeps_names = names == "keep-names";
    bindgen.demangle(keeps_names).remove_name_section(!keeps_names).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
