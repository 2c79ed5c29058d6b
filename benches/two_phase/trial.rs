//! The cubes, and what is asked about them.

use rubik::cube::Face;
use rubik::{Cube, Turn};

#[derive(Clone, Copy)]
pub enum Aim {
    /// The first answer of at most this many moves.
    Within(usize),
    /// The best answer after this many milliseconds.
    After(usize),
    /// The answer after the default effort.
    Default,
}

pub struct Trial {
    pub name: String,
    pub aim: Aim,
    pub cubes: Vec<Cube>,
}

/// Each aim, with as many cubes as the slowest peer gets through in about a minute or less.
const AIMS: [(Aim, usize); 7] = [
    (Aim::Within(21), 20_000),
    (Aim::Within(20), 4_000),
    (Aim::Within(19), 200),
    (Aim::After(1), 200),
    (Aim::After(10), 200),
    (Aim::After(100), 100),
    (Aim::Default, 300),
];

const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

/// Chequerboard, six spots, four spots, a cube in a cube, and a cube in a cube in a cube.
const PATTERNS: [&str; 5] = [
    "U2 D2 F2 B2 L2 R2",
    "U D' R L' F B' U D'",
    "F2 B2 U D' R2 L2 U D'",
    "F L F U' R U F2 L2 U' L' B D' B' L2 U",
    "U' L' U' F' R2 B' R F U B2 U B' L U' F U R F'",
];

impl Trial {
    /// Random cubes at each aim, then the kinds of cube that two-phase solvers find hard.
    pub fn standard() -> Vec<Self> {
        let mut random = fastrand::Rng::with_seed(2027);
        let cubes: Vec<_> = (0..AIMS[0].1).map(|_| Cube::random(&mut random)).collect();
        let parse = |moves: &str| moves.parse::<Cube>().expect("these are moves");
        let keeps_phase_two = |turn: &Turn| turn.quarters() == 2 || matches!(turn.face(), Face::U | Face::D);
        let mut in_phase_two = || {
            let turns = std::iter::from_fn(|| random.choice(Turn::ALL)).filter(keeps_phase_two);
            turns.take(100).fold(Cube::SOLVED, |cube, turn| cube.after(turn))
        };
        let hard = [
            ("in phase 2", (0..2_000).map(|_| in_phase_two()).collect()),
            (
                "patterns",
                PATTERNS.map(parse).into_iter().flat_map(|cube| [cube, cube.then(&parse(SUPERFLIP))]).collect(),
            ),
            ("superflip", vec![parse(SUPERFLIP)]),
        ];
        let hard = hard.map(|(kind, cubes): (_, Vec<_>)| Self::new(kind, Aim::Within(20), &cubes));
        Self::at_each_aim("random", &cubes).into_iter().chain(hard).collect()
    }

    /// The cubes in the last column of a file, at each aim.
    pub fn on_file(text: &str) -> Vec<Self> {
        let cubes: Vec<_> = text.lines().filter_map(|line| line.rsplit('\t').next()?.parse().ok()).collect();
        Self::at_each_aim("given", &cubes)
    }

    fn at_each_aim(kind: &str, cubes: &[Cube]) -> Vec<Self> {
        AIMS.map(|(aim, count)| Self::new(kind, aim, &cubes[..count.min(cubes.len())])).into()
    }

    fn new(kind: &str, aim: Aim, cubes: &[Cube]) -> Self {
        let name = match aim {
            Aim::Within(length) => format!("{kind}, within {length}"),
            Aim::After(millis) => format!("{kind}, after {millis} ms"),
            Aim::Default => format!("{kind}, by default"),
        };
        Self { name, aim, cubes: cubes.to_vec() }
    }
}
