//! Reading a real cube from its measured colours. The crate `rubik-scan` measures them in pictures.
//!
//! [`fit`] turns 54 colours into the likeliest *legal* cube, which is right far more often than each sticker's
//! nearest colour. [`assemble`] does the same for six faces in any order and rotation, and [`Evidence`] also takes how
//! well each sticker was seen and which faces were seen together.
//!
//! A *cost* is a negative log-likelihood: a reading that costs 5 more is about 150 times less likely.

mod arrange;
mod assign;
mod contest;
mod evidence;
mod names;
mod palette;
mod reading;
mod search;
mod shade;

pub use arrange::{edge_towards, turned};
pub use evidence::{Evidence, Joint};
pub use names::name_centres;
pub use reading::{Reading, Verdict, assemble, fit};
pub use shade::{Shade, shade, usual_shade};

/// A colour as a camera gives it: red, green and blue in sRGB.
pub type Rgb = [u8; 3];

/// The colours of one face, row by row.
pub type Side = [Rgb; 9];
