//! The web page.
//!
//! [`state`] is plain Rust, and holds everything that the page knows. The rest runs in a browser, and only shows that
//! state, sends it commands, and carries out the effects that it asks for. Each module uses only those above it here:
//!
//! | Module | Job |
//! |---|---|
//! | `state` | What the page knows, and what every command means |
//! | `tally` | Adds up what several workers say about one cube. It is plain Rust too |
//! | `dom` | Short ways to find, fill and listen to elements. It knows nothing of the app |
//! | `store` | Holds the state, and applies commands to it one at a time |
//! | `browser` | The address, storage, speech, the wake lock and the facts about the device |
//! | `workers` | Runs the state's jobs in the solver's workers |
//! | `views` | The cube in three dimensions and as a net, both drawn from one [`Picture`](state::Picture) |
//! | `panels` | The controls. Each has its HTML in `parts/` |
//! | `app` | Starts all of these, and hands each effect to the one that carries it out |

pub mod state;
pub mod tally;

#[cfg(target_arch = "wasm32")]
pub mod app;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(target_arch = "wasm32")]
mod dom;
#[cfg(target_arch = "wasm32")]
mod panels;
#[cfg(target_arch = "wasm32")]
mod store;
#[cfg(target_arch = "wasm32")]
mod views;
#[cfg(target_arch = "wasm32")]
mod workers;
