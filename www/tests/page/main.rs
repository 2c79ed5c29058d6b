//! The page's state, driven as the browser drives it.

mod draft;
mod entering;
mod following;
mod keeping;
mod lessons;
mod person;
mod scanning;
mod tab;
mod tally;
mod workbench;
