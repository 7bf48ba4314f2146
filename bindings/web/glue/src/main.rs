//! `waterline-web-glue MODULE.wasm FOLDER`. The `wasm-bindgen` command would have to be installed at just this version.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("give a wasm module and a folder".into());
    };
    let mut glue = wasm_bindgen_cli_support::Bindgen::new();
    glue.input_path(module).out_name("waterline").web(true)?.typescript(true).omit_default_module_path(false);
    Ok(glue.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
