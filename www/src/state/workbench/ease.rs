//! How hard a sequence is for the hands.
//!
//! This is a rule of thumb, and was not fitted to timed solves. Each layer has a price, and a wrist that would have to
//! turn too far must let go and take hold again.

use rubik_cube::{Face, Layers, Move};

/// The price of letting go and taking hold again.
const REGRIP: u32 = 12;

/// The effort of making the moves, where a quarter turn of R or U is 10. A rotation at the start is made while
/// inspecting the cube, and is free.
pub fn effort(moves: &[Move]) -> u32 {
    // For each hand, its angle in quarter turns and the least and greatest since it took hold. A wrist spans two
    // quarter turns, and may take hold anywhere in that span.
    let (mut wrists, mut total) = ([(0, 0, 0); 2], 0);
    for movement in moves.iter().skip_while(|movement| movement.layers == Layers::All) {
        let (face, quarters) = (movement.turn.face(), movement.turn.quarters());
        total += price(movement) * if quarters == 2 { 3 } else { 2 } / 2;
        let hand = [Face::R, Face::L].iter().position(|&side| side == face);
        match (movement.layers, hand) {
            (Layers::All, _) => wrists = Default::default(),
            (Layers::Face | Layers::Wide, Some(hand)) => {
                let (angle, least, greatest) = wrists[hand];
                // A half turn goes whichever way has more room.
                let half = if angle - least > greatest - angle { -2 } else { 2 };
                let by: i8 = [1, half, -1][usize::from(quarters) - 1];
                wrists[hand] = (angle + by, least.min(angle + by), greatest.max(angle + by));
                if wrists[hand].2 - wrists[hand].1 > 2 {
                    (wrists[hand], total) = ((by, by.min(0), by.max(0)), total + REGRIP);
                }
            }
            _ => {}
        }
    }
    total
}

fn price(movement: &Move) -> u32 {
    match (movement.layers, movement.turn.face()) {
        (Layers::Face, Face::R | Face::U) => 10,
        (Layers::Face, Face::L) | (Layers::Wide, Face::R) => 12,
        (Layers::Face, Face::D) | (Layers::Wide | Layers::Slice, Face::L) | (Layers::Slice, Face::R) => 14,
        (Layers::Face, Face::F) | (Layers::Wide, Face::U) => 16,
        (Layers::Wide, Face::F | Face::D) | (Layers::Slice, _) => 20,
        (_, Face::B) | (Layers::All, _) => 28,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn awkward_layers_and_regrips_cost_more_and_a_first_rotation_nothing() {
        let effort = |text| effort(&rubik_cube::read::moves(text).unwrap());
        assert_eq!(effort("z2 R U R' U'"), 40);
        assert_eq!(effort("R U R U R"), 50 + REGRIP);
        assert_eq!(effort("R U R U R2"), 55);
        assert!(effort("R U R' U'") < effort("F U F' U'") && effort("F U F' U'") < effort("B U B' U'"));
    }
}
