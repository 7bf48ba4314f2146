//! Presets.

use wasm_bindgen::prelude::*;

/// The description of a sea. It is always valid.
#[wasm_bindgen]
pub struct Preset(pub(crate) model::Preset);

#[wasm_bindgen]
impl Preset {
    /// One of the presets that `builtInNames` lists.
    #[wasm_bindgen(js_name = builtIn)]
    pub fn built_in(name: &str) -> Result<Self, JsError> {
        Ok(Self(model::Preset::built_in(name)?))
    }

    /// The names of the built-in presets.
    #[wasm_bindgen(js_name = builtInNames)]
    pub fn built_in_names() -> Vec<String> {
        model::Preset::built_in_names().map(str::to_owned).collect()
    }

    /// Reads a preset from text. No file that it names can be read, so give a terrain to `Sea.withGround`.
    #[wasm_bindgen(js_name = fromToml)]
    pub fn from_toml(text: &str) -> Result<Self, JsError> {
        Ok(Self(model::Preset::from_toml(text)?))
    }

    /// The preset's text, with its comments.
    #[wasm_bindgen(js_name = toToml)]
    pub fn to_toml(&self) -> String {
        self.0.to_toml().to_owned()
    }

    /// Changes one key, such as "wind.speed_mps", to a number or to text as TOML spells it. On an error nothing changes.
    pub fn set(
        &mut self,
        key: &str,
        #[wasm_bindgen(unchecked_param_type = "number | boolean | string | number[]")] value: &JsValue,
    ) -> Result<(), JsError> {
        let spelt = value.as_string().or_else(|| stringify(value).ok().flatten()).unwrap_or_default();
        Ok(self.0.set(key, spelt)?)
    }

    /// Takes out a table, such as "wind" or "swell.0".
    pub fn remove(&mut self, table: &str) -> Result<(), JsError> {
        Ok(self.0.remove(table)?)
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON, catch)]
    fn stringify(value: &JsValue) -> Result<Option<String>, JsValue>;
}
