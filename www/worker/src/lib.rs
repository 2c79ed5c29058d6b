//! The solver as WebAssembly.
//!
//! One module has two faces, which share one [`store`] of tables. The page's worker hands its requests to a
//! [`server`], which works in short bursts. The npm package and the benchmarks make plain [`calls`].

mod cache;
mod calls;
mod host;
mod request;
mod server;
mod store;

use serde::Serialize;
use wasm_bindgen::JsValue;

/// The same plain objects as the command's JSON would parse to.
fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).expect("messages hold only plain data")
}
