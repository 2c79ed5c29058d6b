//! Reading cubes from colours and pictures, made up and real.

mod colours;
mod files;
mod gathering;
mod pictures;
mod real;
mod studio;
