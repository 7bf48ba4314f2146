//! The page's side of the viewer, which is `bindings/web/page/main.ts`.

use std::cell::RefCell;

use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const PAGE: &str = "
export interface Page {
  readonly address: string;
  readonly adapter: string;
  readonly isSoftware: boolean;
  announce(text: string): void;
  bake(preset: string, report: (done: number) => void): Promise<Uint8Array>;
  download(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  fail(message: string): void;
  keep(visit: string, isUnsaved: boolean): boolean;
  pause(): Promise<void>;
  pick(): void;
  show(): void;
}";

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Page")]
    pub type Page;

    /// With no fragment.
    #[wasm_bindgen(method, getter)]
    pub fn address(this: &Page) -> String;
    /// The adapter's name, and the browser's.
    #[wasm_bindgen(method, getter)]
    pub fn adapter(this: &Page) -> String;
    #[wasm_bindgen(method, getter, js_name = isSoftware)]
    pub fn is_software(this: &Page) -> bool;
    /// For a screen reader, which cannot read a canvas.
    #[wasm_bindgen(method)]
    pub fn announce(this: &Page, text: &str);
    /// Gives the bytes of `Sea::bake`, from a worker. It gives up any bake that is still running.
    #[wasm_bindgen(method)]
    pub fn bake(this: &Page, preset: &str, report: JsValue) -> Promise;
    #[wasm_bindgen(method)]
    pub fn download(this: &Page, name: &str, bytes: &[u8]);
    /// Ends the viewer.
    #[wasm_bindgen(method)]
    pub fn fail(this: &Page, message: &str);
    /// Holds the work through a reload, if it can.
    #[wasm_bindgen(method)]
    pub fn keep(this: &Page, visit: &str, is_unsaved: bool) -> bool;
    #[wasm_bindgen(method)]
    pub fn pause(this: &Page) -> Promise;
    /// Asks for files, which come back through `Viewer::take_files`.
    #[wasm_bindgen(method)]
    pub fn pick(this: &Page);
    /// The first picture has been drawn.
    #[wasm_bindgen(method)]
    pub fn show(this: &Page);
}

thread_local! {
    pub(super) static CURRENT: RefCell<Option<Page>> = const { RefCell::new(None) };
}

pub(super) fn current() -> Page {
    CURRENT.with_borrow(Clone::clone).expect("the viewer has started")
}
