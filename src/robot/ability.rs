//! Whether a robot can solve every cube, and if it cannot, why not.

use rubik_cube::{Face, MoveSet, Sticker, Turn, words};

use super::axial::AxialMove;
use super::mechanism::Mechanism;
use super::pose::Pose;

/// The six faces, or else five, that the robot can turn in any sequence. Five are enough to solve every cube.
pub(super) fn faces(mechanism: &Mechanism) -> Result<MoveSet, String> {
    let mut choices = [MoveSet::FACES].into_iter().chain(Face::ALL.map(MoveSet::faces_but));
    choices.find(|&faces| can_make_every_sequence(mechanism, faces)).ok_or_else(|| refusal(mechanism))
}

/// Drops the poses from which some face cannot be turned without coming to a dropped pose, until none is left to drop.
/// Quarter turns clockwise are enough to try, since they make the others.
fn can_make_every_sequence(mechanism: &Mechanism, faces: MoveSet) -> bool {
    let turns: Vec<_> = Face::ALL.into_iter().map(|face| Turn::new(face, 1)).filter(|&turn| faces.has(turn)).collect();
    let mut is_kept = vec![true; mechanism.poses().len()];
    loop {
        let can_make = |pose, turn: Turn| mechanism.legs(pose, turn.into()).any(|leg| is_kept[leg.to.index()]);
        let next: Vec<_> = mechanism.poses().map(|pose| turns.iter().all(|&turn| can_make(pose, turn))).collect();
        if next == is_kept {
            return is_kept[Pose::START.index()];
        }
        is_kept = next;
    }
}

/// Says that the robot cannot solve every cube only where something that its actions never change shows this.
fn refusal(mechanism: &Mechanism) -> String {
    let transitions = mechanism.reachable().into_iter().flat_map(|pose| mechanism.transitions(pose));
    let mut moves: Vec<_> = transitions.map(|transition| transition.turns).collect();
    moves.sort();
    moves.dedup();
    let is_turned = |face| moves.iter().flat_map(|movement| movement.turns()).any(|turn| turn.face() == face);
    let unturned: Vec<_> =
        Face::ALL.into_iter().filter(|&face| !is_turned(face)).map(|face| face.letter().to_string()).collect();
    let is_even = |movement: &AxialMove| movement.turns().map(Turn::quarters).sum::<u8>() % 2 == 0;
    let cause = if unturned.len() > 1 {
        format!("it never turns the faces {}, and it takes five faces to solve them all", words::list(unturned))
    } else if let Some((from, to)) = unconnected(&moves) {
        format!("no actions take the {} to the {}", words::sticker(from), words::sticker(to))
    } else if moves.iter().all(is_even) {
        "each of its actions makes an even number of quarter turns, and half of all cubes need an odd number".to_owned()
    } else {
        return "No answers can be planned for this robot. After any turns, it must be able to give any one of five \
                faces a quarter turn with no other face turned. Look for a state that it cannot leave, or a missing \
                action."
            .to_owned();
    };
    format!("This robot cannot solve every cube: {cause}.")
}

/// Two stickers, both on edges or both on corners, of which the moves never take the first to the second.
fn unconnected(moves: &[AxialMove]) -> Option<(Sticker, Sticker)> {
    [2, 3].into_iter().find_map(|squares| {
        let mut alike = Sticker::all().filter(|sticker| sticker.position().dot(sticker.position()) == squares);
        let (mut orbit, mut done) = (vec![alike.next()?], 0);
        while let Some(&sticker) = orbit.get(done) {
            for movement in moves {
                let image = movement.turns().fold(sticker, Sticker::after);
                orbit.extend((!orbit.contains(&image)).then_some(image));
            }
            done += 1;
        }
        Some((orbit[0], alike.find(|sticker| !orbit.contains(sticker))?))
    })
}
