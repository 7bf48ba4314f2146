//! Both ends of a bake in a worker. The two share no memory, since that would need special headers from the server.

use std::cell::RefCell;
use std::path::Path;

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::page;
use crate::files::disk;
use crate::viewer::job::Progress;
use crate::{Error, ErrorKind, Preset, Result, Sea};

pub(in crate::viewer) async fn built(preset: &Preset, old: &Sea, progress: &Progress) -> Result<Sea> {
    if let Some(outcome) = old.retuned_at_once(preset) {
        return outcome;
    }
    let report = Closure::<dyn Fn(f32)>::new(progress.setter()).into_js_value();
    let refusal = |cause: JsValue| match cause.as_string() {
        Some(message) => Error::new(ErrorKind::BadInput, message),
        None => Error::machine("the coast could not be baked, perhaps for want of memory"),
    };
    let bake = JsFuture::from(page::current().bake(preset.to_toml(), report)).await.map_err(refusal)?;
    Sea::unbaked(preset, Some(old), &js_sys::Uint8Array::from(bake).to_vec())?.retuned(preset)
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_progress(done: f32);
}

/// Makes a file known by its name, on the page or in its worker.
#[wasm_bindgen(js_name = putFile)]
pub fn put_file(name: &str, bytes: &[u8]) {
    disk::put(Path::new(name), bytes);
}

/// For the worker. It posts each share that is done as a number, and throws the text of any refusal.
#[wasm_bindgen]
pub fn bake(preset: &str) -> std::result::Result<Vec<u8>, String> {
    thread_local! {
        /// An edit of the waves keeps its land.
        static LAST: RefCell<Option<Sea>> = const { RefCell::new(None) };
    }
    let baked = LAST.with_borrow_mut(|last| {
        let sea = Sea::build(&Preset::from_toml(preset)?, None, last.as_ref(), &post_progress)?;
        last.insert(sea).bake()
    });
    baked.map_err(|error| error.to_string())
}
