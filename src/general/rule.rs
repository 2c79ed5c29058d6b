//! Which sequences count as answers.
//!
//! In an answer no two neighbours merge, moves that commute stand in one order only, no position comes twice, and the
//! goal comes only at the end. All of that must hold however the commuting moves are reordered.

use super::grammar::Letter;
use super::position::{Position, after};

/// A set of places in a sequence.
type Places = u128;

/// Whether these letters are an answer that takes `start` to one of the goal's `appearances`.
pub fn is_answer(letters: &[Letter], start: Position, appearances: &[Position], sequence: &[u8]) -> bool {
    if sequence.len() >= Places::BITS as usize {
        return false;
    }
    let Some(needs) = prerequisites(letters, sequence) else { return false };
    // Every position that some order of the moves comes to, with the moves that have been made by then.
    let mut stops: Vec<(Places, Position)> = Vec::with_capacity(2 * sequence.len() + 1);
    stops.push((0, start));
    let mut visited = 0;
    while let Some(&(made, position)) = stops.get(visited) {
        let is_repeated = stops[..visited].iter().any(|(earlier, seen)| *seen == position && earlier & !made == 0);
        if is_repeated || appearances.contains(&position) != (made.count_ones() as usize == sequence.len()) {
            return false;
        }
        // Adding only later moves reaches each set of moves once, and after all of its subsets.
        for place in (Places::BITS - made.leading_zeros()) as usize..sequence.len() {
            if needs[place] & !made == 0 {
                stops.push((made | 1 << place, after(position, letters[usize::from(sequence[place])].effect)));
            }
        }
        visited += 1;
    }
    true
}

/// For each move, those that come before it in every order. There are none if two moves could be brought together and
/// merged, or if another order comes first.
fn prerequisites(letters: &[Letter], sequence: &[u8]) -> Option<Vec<Places>> {
    let mut needs: Vec<Places> = Vec::with_capacity(sequence.len());
    for (place, &letter) in sequence.iter().enumerate() {
        let Letter { commuting, merging, .. } = letters[usize::from(letter)];
        let (mut needed, all_earlier): (Places, Places) = (0, (1 << place) - 1);
        for (earlier, &other) in sequence[..place].iter().enumerate().rev() {
            if needed == all_earlier {
                break;
            } else if commuting >> other & 1 == 0 {
                needed |= needs[earlier] | 1 << earlier;
            } else if needed >> earlier & 1 == 0 && (merging >> other & 1 == 1 || (needed == 0 && other > letter)) {
                return None;
            }
        }
        needs.push(needed);
    }
    Some(needs)
}
