//! What it means to reach one cube from another that may be held differently.

use super::Reading;
use crate::{Cube, Error, ErrorKind, Face, Layers, Move, Stickers, Turn, words};

/// The cube that `start` must become to look like `goal`, with its colours named by the centres of `start`.
///
/// If both name their colours, the target is those colours, however each cube is held. Moves and the letters URFDLB
/// name none, so then the target is the pattern as it is held.
///
/// ```
/// use rubik_cube::read;
///
/// let green_in_front = read::any("WWWWWWWWW BBBRRRRRR RRRGGGGGG YYYYYYYYY GGGOOOOOO OOOBBBBBB")?;
/// let yellow_on_top = read::any("YYYYYYYYY OOOOOOGGG GGGGGGRRR WWWWWWWWW RRRRRRBBB BBBBBBOOO")?;
/// assert_eq!(read::target(&green_in_front, &yellow_on_top)?, green_in_front.cube()?);
/// # Ok::<(), rubik_cube::Error>(())
/// ```
///
/// # Errors
/// If `goal` is impossible, or if no way of holding it puts its centres where `start` has those colours.
pub fn target(start: &Reading, goal: &Reading) -> Result<Cube, Error> {
    let as_held = goal.cube()?;
    let centres = |reading: &Reading, stickers: &Stickers| {
        let names = reading.names();
        Face::ALL.map(|face| names.of(stickers.centre(face)))
    };
    let (wanted, shown) = (centres(start, &start.stickers), centres(goal, &goal.stickers));
    let names_colours = |reading: &Reading| reading.scheme.is_some() || reading.symbols.is_some();
    if !(names_colours(start) && names_colours(goal) && shown.iter().all(|colour| wanted.contains(colour))) {
        return Ok(as_held);
    }
    let rotated = |stickers: Stickers, face| stickers.after(Move { turn: Turn::new(face, 1), layers: Layers::All });
    // Quarter rotations about these axes bring each face to the top in turn.
    let mut held = goal.stickers;
    for axis in [Face::R, Face::F].repeat(3) {
        for _ in 0..4 {
            if centres(goal, &held) == wanted {
                return held.try_into();
            }
            held = rotated(held, Face::U);
        }
        held = rotated(held, axis);
    }
    let message = format!(
        "The two cubes have their colours arranged differently, so no turns lead from one to the other. The top, right, \
         front, bottom, left and back centres are {} at the start, but {} in the target.",
        words::list(wanted),
        words::list(shown)
    );
    Err(Error::new(ErrorKind::Centres, message))
}
