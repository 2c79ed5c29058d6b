//! The colour space in which stickers are compared.

use super::Rgb;
use crate::Colour;

/// Brightness, red against green, and yellow against blue, in units of their usual spread within one colour.
///
/// The scale is logarithmic, so a change of exposure or of white balance shifts every shade nearly alike.
pub type Shade = glam::Vec3;

/// The shade of a colour.
pub fn shade(colour: Rgb) -> Shade {
    // The floor keeps noise in a dark channel small. It grows with the brightness, so that exposure leaves hues alone.
    let floor = 0.2 * f32::from(colour.into_iter().max().unwrap_or(0)) + 8.0;
    let [red, green, blue] = colour.map(|channel| (f32::from(channel) + floor).ln());
    Shade::new((red + green + blue) / 0.6, (red - green) / 0.06, (red + green - 2.0 * blue) / 0.104)
}

/// How cameras tend to record each colour, which is duller than a screen draws it.
pub fn usual_shade(colour: Colour) -> Shade {
    shade(match colour {
        Colour::White => [200, 205, 210],
        Colour::Red => [175, 28, 38],
        Colour::Green => [50, 145, 70],
        Colour::Yellow => [195, 185, 45],
        Colour::Orange => [215, 90, 35],
        Colour::Blue => [25, 70, 160],
    })
}
