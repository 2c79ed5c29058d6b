//! What the browser does for the solver. `host.js` is the other side.

use js_sys::Uint8Array;
use rubik::cube::protocol::Message;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = post)]
    fn post_value(message: JsValue);

    /// Lets waiting messages in, and other tasks take their turn.
    pub async fn pause();

    /// Does nothing for a while.
    pub async fn sleep(millis: u32);

    #[wasm_bindgen(js_name = load)]
    async fn load_value(name: &str, index: u32) -> JsValue;

    /// Stores a block of a table, and says whether it could.
    pub async fn store(name: &str, index: u32, block: &[u8]) -> JsValue;

    /// Deletes every block of a table.
    pub async fn forget(name: &str);

    #[wasm_bindgen(catch, js_name = fetchWeights)]
    async fn fetch_weights() -> Result<JsValue, JsValue>;
}

/// Sends a message to the page.
pub fn post(message: &Message) {
    post_value(crate::to_js(message));
}

/// A stored block of a table, if it can be read.
pub async fn load(name: &str, index: u32) -> Option<Uint8Array> {
    load_value(name, index).await.dyn_into().ok()
}

/// Downloads the network's weights.
pub async fn weights() -> Option<Vec<u8>> {
    Some(Uint8Array::from(fetch_weights().await.ok()?).to_vec())
}
