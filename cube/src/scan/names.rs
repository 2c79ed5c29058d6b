//! Which of a scan's colours is white, which is red, and so on.

use super::Shade;
use super::arrange::orders;
use crate::Colour;

/// Gives different names to as many as six shades, so that they are nearest to the colours of a `palette`. The names that are
/// left over come last. A change of light shifts six shades alike, and so adds the same to every way of naming them.
pub fn name_centres(shades: &[Shade], palette: &[Shade; 6]) -> [Colour; 6] {
    let miss = |seen: &Shade| palette.map(|colour| ((seen - colour) * Shade::new(0.5, 1.0, 1.0)).length_squared());
    let misses: Vec<[f32; 6]> = shades.iter().map(miss).collect();
    let distance = |order: [usize; 6]| misses.iter().zip(order).map(|(misses, name)| misses[name]).sum::<f32>();
    let nearest = orders().map(|order| (distance(order), order)).min_by(|(one, _), (other, _)| one.total_cmp(other));
    nearest.unwrap_or_default().1.map(|name| Colour::ALL[name])
}
