//! Solving to something other than the solved cube: one from a small gallery, or any cube that is typed in.

use rubik_cube::geometry::Matrix;
use rubik_cube::{Cube, Turns, read};

use super::{Position, Screen, State};

/// Traditional patterns, each with the moves that make it from the solved cube.
pub const GALLERY: [(&str, &str); 8] = [
    ("Plain faces", ""),
    ("Chequerboard", "U2 D2 F2 B2 L2 R2"),
    ("Six spots", "U D' R L' F B' U D'"),
    ("Cube in a cube", "F L F U' R U F2 L2 U' L' B D' B' L2 U"),
    ("Three cubes", "U' L' U' F' R2 B' R F U B2 U B' L U' F U R F'"),
    ("Anaconda", "L U B' U' R L' B R' F B' D R D' F'"),
    ("Zigzags", "L R F B U' D' L' R'"),
    ("Superflip", "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"),
];

/// The name of a pattern in the gallery, and the moves that make it, however it is held.
pub fn find(pattern: Cube) -> Option<(&'static str, Turns)> {
    GALLERY.into_iter().find_map(|(name, moves)| {
        let moves: Turns = moves.parse().ok()?;
        let made = Cube::SOLVED.after_all(&moves);
        let rotation = Matrix::rotations().find(|&rotation| made.transformed(rotation) == pattern)?;
        Some((name, moves.iter().map(|turn| turn.transformed(rotation)).collect()))
    })
}

impl State {
    /// The cube that Solve reaches, as the cube is held now.
    pub fn target(&self) -> Cube {
        self.aim.held_as(self.position.scheme).unwrap_or(self.aim).cube
    }

    /// Whether there is nothing to solve.
    pub fn is_at_aim(&self) -> bool {
        self.position.cube == self.target()
    }

    /// Why the text of a pattern was refused.
    pub fn pattern_error(&self) -> Option<&str> {
        self.pattern_error.as_deref()
    }

    pub(super) fn aim_at(&mut self, pattern: Cube) {
        self.go_to(Screen::Home);
        if !self.entry.is_pending() || self.load_text() {
            self.set_aim(pattern);
            self.solve(self.settings.method);
        }
    }

    pub(super) fn aim_at_text(&mut self, text: &str) {
        // Text that names its colours means those colours, however it has the cube held.
        let target = read::any(&self.position.cube.to_string()).and_then(|mut start| {
            start.scheme = Some(self.position.scheme);
            read::target(&start, &read::any(text)?)
        });
        match target {
            Ok(pattern) => self.aim_at(pattern),
            Err(error) => self.pattern_error = Some(error.message),
        }
    }

    pub(super) fn clear_aim(&mut self) {
        self.go_to(Screen::Home);
        self.set_aim(Cube::SOLVED);
    }

    pub(super) fn set_aim(&mut self, pattern: Cube) {
        if pattern != self.target() {
            (self.aim, self.plan) = (Position { cube: pattern, ..self.position }, None);
        }
    }
}
