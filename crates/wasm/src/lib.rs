//! What the web page's three WebAssembly modules share. Each is a program in `src/bin`.
//!
//! Boards, goals, moves and hands cross as the text that the libraries read, and results as JSON.
//! A `types.ts` in `web/src` gives each module's shapes, and the page's tests cover this crate.

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("the page needs `-C target-feature=+simd128`: build it with scripts/web");

use serde_json::Value;
use wasm_bindgen::prelude::*;

/// An error reaches JavaScript as an exception with the library's message.
pub type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = globalThis, js_name = reportProgress)]
    fn report_progress(json: &str);
}

/// Tells the page how far the work is. Only a worker listens, so long work is called nowhere else.
pub fn report(progress: Value) {
    report_progress(&record(progress));
}

/// A record as JSON, without the fields that don't apply.
pub fn record(mut fields: Value) -> String {
    if let Value::Object(fields) = &mut fields {
        fields.retain(|_, value| !value.is_null());
    }
    fields.to_string()
}
