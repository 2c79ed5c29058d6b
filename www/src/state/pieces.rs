//! Finding a piece by its colours, which name it wherever it goes and however the cube is held.

use rubik_cube::geometry::{Matrix, Piece, Vector};
use rubik_cube::{Colour, Face, Sticker};

use super::{Edit, Picture, Plan, Position, Screen, State};

/// The squares of the piece at `position`.
pub fn squares(position: Vector) -> impl Iterator<Item = Sticker> {
    Face::ALL.into_iter().filter_map(move |face| Sticker::at(position, face))
}

fn colours_at(position: &Position, at: Vector) -> Vec<Colour> {
    let colours = position.colours();
    squares(at).map(|square| colours[square.index()]).collect()
}

/// The piece with these colours, if this cube has one. A centre's spin cannot be seen, so its rotation is the identity.
fn locate(position: &Position, colours: &[Colour]) -> Option<Piece> {
    let faces = Face::ALL.into_iter().filter(|&face| colours.contains(&position.scheme[face]));
    let home = faces.fold(Vector([0; 3]), |home, face| home + face.axis());
    let stickers = position.cube.stickers();
    let fits = |&rotation: &Matrix| squares(home).all(|square| stickers[square.transformed(rotation)] == square.face());
    let exists = !colours.is_empty() && squares(home).count() == colours.len();
    Some(Piece { home, rotation: Matrix::rotations().find(fits).filter(|_| exists)? })
}

/// Lights the pieces of the step at `place`, their slots, and the centres that the words steer by. An empty slot gets
/// an outline.
pub(super) fn light_step(plan: &Plan, place: usize, shown: &Position, picture: &mut Picture) {
    let Some(at) = plan.step_at(place).filter(|at| !at.step.pieces.is_empty()) else { return };
    let (before, solved) = (plan.at(at.begins).position(), Position::solved(plan.start().scheme));
    let placements = || at.step.pieces.iter();
    let pieces = placements().filter_map(|piece| locate(shown, &colours_at(&before, piece.from)));
    let pieces: Vec<Vector> = pieces.map(Piece::position).collect();
    let slots = placements().filter_map(|piece| locate(shown, &colours_at(&solved, piece.slot)));
    picture.marked = slots.map(|piece| piece.home).filter(|slot| !pieces.contains(slot)).flat_map(squares).collect();
    picture.lit = pieces.into_iter().flat_map(squares).collect();
    picture.lit.extend(&picture.marked);
    picture.lit.extend(Face::ALL.map(|face| Sticker::on(face, 1, 1)));
}

impl State {
    /// The piece whose geometry is shown, as it lies in `position`. At first it is the top front right corner.
    pub fn inspected(&self, position: &Position) -> Piece {
        let first = || locate(position, &colours_at(&Position::solved(position.scheme), Vector([1, 1, 1])));
        locate(position, &self.inspected).or_else(first).expect("every cube has that corner")
    }

    /// The face that was turned last, unless a middle layer has been turned since.
    pub fn last_face(&self) -> Option<Face> {
        self.last_face
    }

    pub(super) fn inspect(&mut self, home: Vector) {
        self.go_to(Screen::Geometry);
        self.inspected = colours_at(&Position::solved(self.position.scheme), home);
    }

    pub(super) fn pick(&mut self, sticker: Sticker) {
        match self.screen {
            Screen::Geometry => self.inspected = colours_at(&self.shown().0, sticker.position()),
            Screen::Workbench => self.pick_piece(sticker),
            Screen::Painting | Screen::Review => self.edit(Edit::Dab(sticker)),
            Screen::Home | Screen::Follow | Screen::Hints => {}
        }
    }
}
