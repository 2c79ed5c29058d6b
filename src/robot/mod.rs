//! Answers for a robot: the actions that solve a cube, chosen to take that robot little time.
//!
//! ```
//! use rubik::Options;
//! use rubik::robot::{Planner, Robot};
//!
//! let robot = Robot::shipped("one-arm").unwrap();
//! let planner = Planner::new(&robot, &Options { memory: Some(4_000_000), ..Options::default() })?;
//! let plan = planner.plan(&"F".parse()?)?;
//! for action in plan.actions() {
//!     println!("{} takes {} ms", action.name(), action.ms());
//! }
//! assert_eq!(plan.cost(), 2000);
//! # Ok::<(), rubik::Error>(())
//! ```
//!
//! A [`Robot`] is read from a description of its arms and actions. A [`Planner`] builds tables of the sequences that it
//! makes most quickly, and searches with those. A [`Plan`] has been replayed on the cube, and its turns are certified.

mod ability;
mod axial;
mod description;
mod guided;
mod mechanism;
mod plan;
mod planner;
mod pose;
mod search;
mod unguided;

pub use description::{Action, Robot};
pub use plan::Plan;
pub use planner::Planner;
pub use search::PlanSearch;
