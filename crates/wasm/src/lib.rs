//! Parlour's two libraries, as the web page calls them.
//!
//! Boards, goals, moves and hands cross as the text that the libraries read, and results as JSON.
//! `web/src/engine/types.ts` gives the results' shapes, and the page's tests cover this crate.

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("the page needs `-C target-feature=+simd128`: build it with scripts/web");

mod numbers;
mod tiles;

use serde_json::Value;
use wasm_bindgen::prelude::*;

/// An error reaches JavaScript as an exception with the library's message.
type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen]
extern "C" {
    /// The worker defines it. Functions that take long are called nowhere else.
    #[wasm_bindgen(js_namespace = globalThis, js_name = reportProgress)]
    fn report_progress(json: &str);
}

/// Passes the libraries' progress on to the page.
struct Reporter;

/// A record as JSON, without the fields that don't apply.
fn record(mut fields: Value) -> String {
    if let Value::Object(fields) = &mut fields {
        fields.retain(|_, value| !value.is_null());
    }
    fields.to_string()
}
