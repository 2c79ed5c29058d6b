//! One piece as the model has it: a home vector, a rotation matrix, their product, and the dot products that decide
//! which faces carry it. The axes are those of the cube as it is held.

use rubik_cube::geometry::{Piece, Vector};
use rubik_cube::{Face, Layers, Scheme, Turn, words};
use three_d::{InnerSpace, Mat3, Matrix as _, Vec3, degrees};

use crate::dom::{self, Shown};
use crate::state::pieces::squares;
use crate::state::{Command, Screen, State, Turning};
use crate::store;

pub fn start() -> impl FnMut(&State) {
    for (id, columns) in [("geometry-rotation", 3), ("geometry-home", 1), ("geometry-position", 1)] {
        for _ in 0..3 {
            let row = dom::append(&dom::element(id), "tr", "", "");
            (0..columns).for_each(|_| drop(dom::append(&row, "td", "", "")));
        }
    }
    for face in [Face::R, Face::L, Face::U, Face::D, Face::F, Face::B] {
        let button = dom::append(&dom::element("geometry-faces"), "button", "", "");
        let id = format!("geometry-{face}");
        button.set_id(&id);
        dom::append(&button, "span", "", &written(face.axis()));
        dom::append(&button, "strong", "", "").set_id(&format!("{id}-dot"));
        store::on_click(&id, Command::Turn(Turn::new(face, 1).into()));
    }
    store::on_click("geometry-open", Command::Inspect(Vector([1, 1, 1])));
    dom::on_choice("geometry-piece", |index| {
        index.parse().ok().and_then(|index| homes().nth(index)).map(Command::Inspect).into_iter().for_each(store::send);
    });
    let mut listed = Shown::new();
    move |state| {
        if state.screen() == Screen::Geometry {
            let position = state.position();
            if listed.changes_to(position.scheme) {
                list_pieces("geometry-piece", position.scheme);
            }
            let home = state.inspected(&position).home;
            dom::set_choice(
                "geometry-piece",
                &homes().position(|listed| listed == home).unwrap_or_default().to_string(),
            );
        }
    }
}

/// The corners, then the edges, then the centres.
pub fn homes() -> impl Iterator<Item = Vector> {
    (1..=3).rev().flat_map(|faces| Vector::homes().filter(move |home| home.dot(*home) == faces))
}

/// Fills a `<select>` with the pieces, by their colours and in the order of [`homes`].
pub fn list_pieces(id: &str, scheme: Scheme) {
    dom::emptied(id);
    for (index, home) in homes().enumerate() {
        let names: Vec<_> = squares(home).map(|square| scheme[square.face()].name()).collect();
        let name = format!("{} {}", names.join("-"), ["centre", "edge", "corner"][names.len() - 1]);
        dom::add_option(id, &index.to_string(), &name);
    }
}

/// Shows the piece's numbers, part of the way through a turn if one is carrying it.
pub fn show_numbers(state: &State, turning: Option<Turning>) {
    if state.screen() != Screen::Geometry {
        return;
    }
    let piece = state.inspected(&state.shown().0);
    dom::set_text("geometry-verdict", &state.last_face().map(|face| verdict(piece, face)).unwrap_or_default());
    let turning = turning.filter(|turning| !is_centre(piece) || turning.movement.layers != Layers::Face);
    let real = |vector: Vector| Vec3::from(vector.0.map(f32::from));
    let mut rotation = Mat3::from(piece.rotation.inverse().0.map(|column| column.0.map(f32::from)));
    if let Some(Turning { movement, quarters }) = turning.filter(|turning| turning.movement.carries(piece.position())) {
        rotation = Mat3::from_axis_angle(real(movement.turn.face().axis()), degrees(-90.0 * quarters)) * rotation;
    }
    let position = rotation * real(piece.home);
    let fill = |id, numbers: &[f32]| {
        for (cell, &value) in dom::all(&dom::element(id), "td").zip(numbers) {
            cell.set_text_content(Some(&number(value)));
        }
    };
    fill("geometry-rotation", AsRef::<[f32; 9]>::as_ref(&rotation.transpose()));
    fill("geometry-home", &piece.home.0.map(f32::from));
    fill("geometry-position", &[position.x, position.y, position.z]);
    for face in Face::ALL {
        let carries = face.axis().dot(piece.position()) > 0;
        let dot = number(real(face.axis()).dot(position));
        dom::set_text(&format!("geometry-{face}-dot"), &format!("{}: {dot}", words::face(face)));
        dom::set_flag(&dom::element(&format!("geometry-{face}")), "data-carries", carries);
    }
}

/// Why a face does or does not carry the piece. Turning that face never changes the answer.
fn verdict(piece: Piece, face: Face) -> String {
    let dot = face.axis().dot(piece.position());
    let outcome = match dot {
        1.. if is_centre(piece) => "only spins this centre. A spin cannot be seen, so R is shown as the identity",
        1.. => "multiplies R by a quarter-turn matrix",
        _ => "leaves R as it is",
    };
    let (axis, position, side) = (written(face.axis()), written(piece.position()), words::face(face));
    format!("{axis}·{position} = {}, so turning the {side} face {outcome}.", number(dot.into()))
}

fn is_centre(piece: Piece) -> bool {
    piece.home.dot(piece.home) == 1
}

fn written(vector: Vector) -> String {
    format!("({})", vector.0.map(|coordinate| number(coordinate.into())).join(", "))
}

/// To two places at most, with a true minus sign.
fn number(value: f32) -> String {
    let hundredths = (value * 100.0).round() as i32;
    let (sign, whole, rest) = (if hundredths < 0 { "−" } else { "" }, hundredths.abs() / 100, hundredths.abs() % 100);
    if rest == 0 { format!("{sign}{whole}") } else { format!("{sign}{whole}.{rest:02}") }
}
