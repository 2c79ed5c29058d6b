//! A fast 3×3×3 cube solver whose every answer is certified.
//!
//! ```
//! let cube = "R U R' F2".parse()?;
//! let solution = rubik::solve(&cube, &rubik::Options::default())?;
//! assert_eq!(solution.to_string(), "F2 R U' R'");
//! # Ok::<(), rubik::Error>(())
//! ```
//!
//! [`Options`] set a [`Problem`] and a [`Budget`]. A method takes both, and yields answers and a lower bound. There are
//! three ways to run one: [`solve`] for one cube, a [`Solver`] for many, and a [`Search`] that the caller advances.
//! [`search()`] lists every answer instead, to any [`Goal`] and in any moves.

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("build with `-Ctarget-feature=+simd128`; setting RUSTFLAGS drops the flag in .cargo/config.toml");

#[cfg(feature = "cache")]
pub mod cache;
mod clock;
mod engine;
mod error;
mod findings;
mod general;
#[doc(hidden)]
pub mod learned;
mod listing;
mod optimal;
#[cfg(feature = "robot")]
pub mod robot;
mod search;
mod solver;
pub mod tables;
mod teaching;
mod two_phase;

#[doc(hidden)]
pub use clock::TimedSearch;
pub use engine::method_for;
pub use error::{Error, Shortfall, SolveError, TableError};
#[doc(no_inline)]
pub use fastrand::Rng;
pub use listing::{Listing, search};
pub use rubik_cube as cube;
pub use rubik_cube::{
    Answer, Budget, Cube, Error as ReadError, ErrorKind, Goal, Method, Metric, MoveSet, Moves, Options, Problem,
    Solution, Turn, Turns,
};
pub use search::{Search, Status};
pub use solver::{Solver, scramble, scramble_to, solve};
