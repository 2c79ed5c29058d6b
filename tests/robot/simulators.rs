//! Each shipped robot as a machine with parts, which obeys the names of actions and refuses what would break it.
//!
//! Nothing here reads a description or uses the library's cube. A cube is 54 letters, and is moved with two
//! permutations that are typed in from a net, and what follows from those.

/// 54 stickers: the faces U R F D L B, each row by row as seen from outside.
#[derive(Clone, Debug, PartialEq)]
pub struct Facelets(pub Vec<u8>);

const U: usize = 0;
const R: usize = 1;
const F: usize = 2;
const D: usize = 3;
const L: usize = 4;
const B: usize = 5;

impl Facelets {
    pub fn is_solved(&self) -> bool {
        self.0.chunks(9).all(|face| face.iter().all(|&sticker| sticker == face[4]))
    }

    /// Turns the stickers of one face clockwise, and nothing beside it.
    fn spin_face(&mut self, face: usize, quarters: usize) {
        for _ in 0..quarters {
            let old = self.0[9 * face..][..9].to_vec();
            self.0[9 * face..][..9].copy_from_slice(&[6, 3, 0, 7, 4, 1, 8, 5, 2].map(|place| old[place]));
        }
    }

    /// Turns horizontal layers, numbered from the top, clockwise as seen from above.
    fn turn_layers(&mut self, layers: &[usize], quarters: i32) {
        for _ in 0..quarters.rem_euclid(4) {
            let old = self.0.clone();
            for &layer in layers {
                for (from, to) in [(F, L), (L, B), (B, R), (R, F)] {
                    self.0[9 * to + 3 * layer..][..3].copy_from_slice(&old[9 * from + 3 * layer..][..3]);
                }
                self.spin_face(U, usize::from(layer == 0));
                self.spin_face(D, 3 * usize::from(layer == 2));
            }
        }
    }

    /// Rolls the whole cube forwards, so that the front goes to the bottom.
    fn roll(&mut self, quarters: i32) {
        for _ in 0..quarters.rem_euclid(4) {
            let old = self.0.clone();
            for (from, to) in [(F, D), (D, B), (B, U), (U, F)] {
                self.0[9 * to..][..9].copy_from_slice(&old[9 * from..][..9]);
            }
            for (face, quarters) in [(B, 2), (U, 2), (L, 1), (R, 3)] {
                self.spin_face(face, quarters);
            }
        }
    }

    /// Turns a face clockwise, by bringing it to the bottom and taking it back.
    fn turn_face(&mut self, face: usize, quarters: i32) {
        let (spins, rolls) = [(0, 2), (1, 1), (0, 1), (0, 0), (-1, 1), (0, -1)][face];
        self.turn_layers(&[0, 1, 2], spins);
        self.roll(rolls);
        self.turn_layers(&[2], -quarters);
        self.roll(-rolls);
        self.turn_layers(&[0, 1, 2], -spins);
    }
}

/// Makes the actions on a shipped robot, and gives the milliseconds that they took.
pub fn run<'a>(robot: &str, cube: &mut Facelets, actions: impl IntoIterator<Item = &'a str>) -> usize {
    let (mut base, mut wrists, actions) = (0, [0, 0], actions.into_iter());
    match robot {
        "six-motors" => actions.map(|action| motors(cube, "URFDLB", action)).sum(),
        "five-motors" => actions.map(|action| motors(cube, "RFDLB", action)).sum(),
        "two-grippers" => actions.map(|action| two_grippers(cube, &mut wrists, action)).sum(),
        "one-arm" => actions.map(|action| one_arm(cube, &mut base, action)).sum(),
        _ => panic!("{robot} has no simulator"),
    }
}

fn motors(cube: &mut Facelets, fitted: &str, action: &str) -> usize {
    let (mut running, mut millis) = (Vec::new(), 0);
    for command in action.split('+') {
        let (motor, amount) = command.split_at(1);
        assert!(fitted.contains(motor), "there is no motor {motor}");
        let face = "URFDLB".find(motor).unwrap();
        assert!(running.iter().all(|&other: &usize| other.abs_diff(face) == 3), "the motors of {action} jam");
        running.push(face);
        let quarters: i32 = [("", 1), ("2", 2), ("'", -1)].iter().find(|(name, _)| *name == amount).unwrap().1;
        cube.turn_face(face, quarters);
        millis = millis.max(50 * quarters.unsigned_abs() as usize);
    }
    millis
}

/// `wrists` are the angles of the lower and the right gripper, in quarter turns.
fn two_grippers(cube: &mut Facelets, wrists: &mut [i32; 2], action: &str) -> usize {
    let words: Vec<_> = action.split('-').collect();
    let gripper = ["down", "right"].iter().position(|&name| name == words[0]).unwrap();
    assert!(wrists[1 - gripper] % 2 == 0, "{action} hits the other gripper");
    let quarters: i32 = match words[1..] {
        ["swing"] | [_, "cw"] => 1,
        [_, "ccw"] => -1,
        [_, "half"] => 2,
        _ => panic!("no such action: {action}"),
    };
    wrists[gripper] += quarters;
    let turning = 100 + 100 * quarters.unsigned_abs() as usize;
    match (words[1], gripper) {
        ("swing", _) => return 350,
        ("turn", _) => cube.turn_face([D, R][gripper], quarters),
        ("rotate", 0) => cube.turn_layers(&[0, 1, 2], -quarters),
        ("rotate", _) => cube.roll(-quarters),
        _ => panic!("no such action: {action}"),
    }
    if words[1] == "rotate" { turning + 200 } else { turning }
}

/// `base` is the angle of the base in quarter turns, clockwise as seen from above.
fn one_arm(cube: &mut Facelets, base: &mut i32, action: &str) -> usize {
    match action.split_once('-') {
        None if action == "flip" => cube.roll(1),
        Some((kind @ ("spin" | "turn"), position)) => {
            let angle = ["left", "middle", "right"].iter().position(|&name| name == position).unwrap() as i32 - 1;
            assert_ne!(angle, *base, "the base is already there");
            cube.turn_layers(if kind == "spin" { &[0, 1, 2] } else { &[2] }, angle - *base);
            *base = angle;
        }
        _ => panic!("no such action: {action}"),
    }
    1000
}
