//! Reads a 3×3×3 cube from photos or from the frames of a film.
//!
//! [`find`] gives the pose of the cube in one [`Picture`], and with it the one, two or three faces in view. A
//! [`Scanner`] gathers those from any number of pictures, in any order. Its [`Progress`] is either a cube that it is
//! sure of, or the view that is [`Wanted`] next. The fit of a legal cube to the colours is [`rubik_cube::scan`].

#[cfg(feature = "decode")]
mod decode;
mod find;
mod group;
mod look;
mod picture;
mod progress;
mod scanner;
mod sighting;
mod sketch;
mod wanted;

pub use find::find;
pub use picture::{MAX_PIXELS, Picture, PictureError};
pub use progress::Progress;
pub use scanner::Scanner;
pub use sighting::{SeenFace, Sighting};
pub use wanted::Wanted;
