//! The slips that people make in entering a cube, and how to undo each.
//!
//! A slip's chance is the prior of its kind, divided by the ways to make that kind. The priors are guesses, and only
//! their rough order matters: two kinds seldom lead to different legal cubes.

use super::{Found, Mended, assembly, differences, familiarity};
use crate::words::{self, Names};
use crate::{Colour, Face, Scheme, Sticker, Stickers};

const PAIRS: f32 = 54.0 * 53.0 / 2.0;
const ONE_STICKER: f32 = 0.3 / (54.0 * 5.0);
const TWO_STICKERS: f32 = 0.05 / (PAIRS * 5.0 * 5.0);
const ANY_SWAP: f32 = 0.05 / PAIRS;
const ADJACENT_SWAP: f32 = 0.1 / (6.0 * 12.0);
/// For one, two, three and four of the 18 red and orange stickers.
const RED_FOR_ORANGE: [f32; 4] = [0.05 / 18.0, 0.1 / 153.0, 0.02 / 816.0, 0.02 / 3060.0];
const TURNED_FACE: f32 = 0.2 / (6.0 * 3.0);
const MIRRORED_FACE: f32 = 0.03 / (6.0 * 4.0);
const TWO_TURNED_FACES: f32 = 0.03 / (15.0 * 3.0 * 3.0);
const EXCHANGED_FACES: f32 = 0.02 / 15.0;
const OTHER_ORDER: f32 = 0.02 / 2.0;
/// Shared by the slips that are tried only when no common one fits.
const RARE: f32 = 1e-8;

/// What went wrong between the real cube and the stickers as entered.
pub(super) enum Slip {
    /// Some stickers have the wrong colour.
    Colours,
    /// Each face needs so many clockwise quarter turns, and perhaps one sticker is wrong too.
    Turned([u8; 6]),
    Mirrored(Face),
    Exchanged(Face, Face),
    /// The stickers were listed in this order.
    Order(&'static str),
    /// The stickers were listed in this order, and when they are put in the usual one they have another slip.
    OrderAnd(&'static str, Box<(Stickers, Slip)>),
    /// The cube itself needs this done by hand.
    Assembly(Vec<String>),
}

impl Slip {
    /// Whether it is put right on the real cube.
    pub fn is_by_hand(&self) -> bool {
        match self {
            Self::OrderAnd(_, next) => next.1.is_by_hand(),
            _ => matches!(self, Self::Assembly(_)),
        }
    }

    /// Says how to get from what was `entered` to the `mended` stickers.
    pub fn describe(&self, entered: &Stickers, mended: &Stickers, names: &Names) -> String {
        let recolour = |from: &Stickers| {
            let changes = differences(from, mended).into_iter();
            words::list(changes.map(|at| {
                format!("the {} from {} to {}", words::sticker(at), names.of(from[at]), names.of(mended[at]))
            }))
        };
        match self {
            Self::Colours => format!("Change {}.", recolour(entered)),
            Self::Turned(quarters) => {
                let turns = Face::ALL.into_iter().filter(|face| quarters[face.index()] > 0).map(|face| {
                    let amounts = ["a quarter turn clockwise", "half a turn", "a quarter turn anticlockwise"];
                    format!("the {} face {}", words::face(face), amounts[usize::from(quarters[face.index()] - 1)])
                });
                let rest = recolour(&turned(entered, *quarters));
                let also = if rest.is_empty() { "" } else { ", then change " };
                format!("Entered the wrong way up: rotate the picture of {}{also}{rest}.", words::list(turns))
            }
            Self::Mirrored(face) => {
                format!("Entered as a mirror image: flip the picture of the {} face.", words::face(*face))
            }
            Self::Exchanged(first, second) => {
                format!("Exchange the pictures of the {} and {} faces.", words::face(*first), words::face(*second))
            }
            Self::Order(order) => format!("Read the stickers {order}."),
            Self::OrderAnd(order, next) => {
                format!("Read the stickers {order}. {}", next.1.describe(&next.0, mended, names))
            }
            Self::Assembly(steps) => format!("By hand, {}.", steps.join(", then ")),
        }
    }
}

pub(super) fn undo_common(entered: &Stickers, names: &Names, found: &mut Found) {
    let any_colour = every_change(entered, Sticker::all());
    recolour(entered, &any_colour, 1, &mut |mended| found.offer(mended, ONE_STICKER, || Slip::Colours));
    recolour(entered, &any_colour, 2, &mut |mended| {
        found.offer(mended, TWO_STICKERS + chance_as_swap(entered, &mended), || Slip::Colours);
    });
    // Letters most likely stand for a cube held the standard way.
    let scheme = names.scheme.unwrap_or(Scheme::STANDARD);
    let is_warm = |colour: Face| matches!(scheme[colour], Colour::Red | Colour::Orange);
    let warm: Vec<_> = any_colour.into_iter().filter(|&(at, colour)| is_warm(entered[at]) && is_warm(colour)).collect();
    for (index, chance) in RED_FOR_ORANGE.into_iter().enumerate() {
        recolour(entered, &warm, index + 1, &mut |mended| found.offer(mended, chance, || Slip::Colours));
    }
    if surplus(entered) == [0; 6] {
        undo_faces(entered, found);
        for (meant, order) in other_orders(entered) {
            found.offer(meant, OTHER_ORDER, || Slip::Order(order));
        }
        assembly::undo(entered, names, found);
    }
}

pub(super) fn undo_rare(entered: &Stickers, names: &Names, suspects: &[Sticker], found: &mut Found) {
    for (meant, order) in other_orders(entered) {
        let mut further = Found::default();
        undo_common(&meant, names, &mut further);
        for Mended { stickers, slip, chance, .. } in further.0 {
            // Offering it counts its familiarity again.
            let chance = OTHER_ORDER * chance / familiarity(&stickers);
            found.offer(stickers, chance, || Slip::OrderAnd(order, Box::new((meant, slip))));
        }
    }
    // Three wrong stickers spoil at most three corners, and make three more appear twice.
    if suspects.len() <= 6 * 3 {
        let changes = every_change(entered, suspects.iter().copied());
        recolour(entered, &changes, 3, &mut |mended| found.offer(mended, RARE, || Slip::Colours));
    }
    let balanced = surplus(entered) == [0; 6];
    for (quarters, faces) in face_turnings() {
        if balanced {
            found.offer(turned(entered, quarters), RARE, || Slip::Turned(quarters));
        } else if faces == 1 {
            let upright = turned(entered, quarters);
            let changes = every_change(&upright, Sticker::all());
            recolour(&upright, &changes, 1, &mut |mended| found.offer(mended, RARE, || Slip::Turned(quarters)));
        }
    }
}

/// How many stickers over nine each colour has.
fn surplus(stickers: &Stickers) -> [i8; 6] {
    let mut surplus = [-9; 6];
    stickers.0.iter().for_each(|colour| surplus[colour.index()] += 1);
    surplus
}

fn every_change(entered: &Stickers, squares: impl Iterator<Item = Sticker>) -> Vec<(Sticker, Face)> {
    squares.flat_map(|at| Face::ALL.map(|colour| (at, colour))).filter(|&(at, colour)| entered[at] != colour).collect()
}

/// Visits every way to make `count` of the `changes`, each to another sticker, that leaves nine of each colour.
fn recolour(stickers: &Stickers, changes: &[(Sticker, Face)], count: usize, visit: &mut dyn FnMut(Stickers)) {
    let surplus = surplus(stickers);
    let excess: i8 = surplus.iter().filter(|&&over| over > 0).sum();
    for (index, &(at, colour)) in changes.iter().enumerate() {
        // One change removes at most one excess sticker, so the remaining ones must be enough.
        let excess = excess - i8::from(surplus[stickers[at].index()] > 0) + i8::from(surplus[colour.index()] >= 0);
        if usize::from(excess.unsigned_abs()) < count {
            let mut changed = *stickers;
            changed[at] = colour;
            let others = changes[index..].iter().position(|&(other, _)| other != at);
            match (count, others) {
                (1, _) => visit(changed),
                (_, Some(skip)) => recolour(&changed, &changes[index + skip..], count - 1, visit),
                (_, None) => {}
            }
        }
    }
}

/// The chance of the swap that turns one into the other, where they differ in two stickers.
fn chance_as_swap(entered: &Stickers, mended: &Stickers) -> f32 {
    let mut changed = Sticker::all().filter(|&at| entered[at] != mended[at]);
    match (changed.next(), changed.next()) {
        (Some(first), Some(second)) if entered[first] == mended[second] && entered[second] == mended[first] => {
            let steps = first.row().abs_diff(second.row()) + first.column().abs_diff(second.column());
            if first.face() == second.face() && steps == 1 { ANY_SWAP + ADJACENT_SWAP } else { ANY_SWAP }
        }
        _ => 0.0,
    }
}

/// Every way to rotate the pictures of the faces, with the number of faces that it rotates.
fn face_turnings() -> impl Iterator<Item = ([u8; 6], usize)> {
    (1..4u16.pow(6)).map(|digits| {
        let quarters = Face::ALL.map(|face| (digits >> (2 * face.index()) & 3) as u8);
        (quarters, quarters.iter().filter(|&&amount| amount > 0).count())
    })
}

/// Rotates the picture of each face clockwise, leaving its neighbours alone.
fn turned(stickers: &Stickers, quarters: [u8; 6]) -> Stickers {
    let back = |at: Sticker, _| Sticker::on(at.face(), 2 - at.column(), at.row());
    Stickers::from_fn(|at| stickers[(0..quarters[at.face().index()]).fold(at, back)])
}

fn undo_faces(entered: &Stickers, found: &mut Found) {
    for (quarters, faces) in face_turnings().filter(|&(_, faces)| faces <= 2) {
        let chance = if faces == 1 { TURNED_FACE } else { TWO_TURNED_FACES };
        found.offer(turned(entered, quarters), chance, || Slip::Turned(quarters));
    }
    for face in Face::ALL {
        let mirrored = Stickers::from_fn(|at| {
            entered[if at.face() == face { Sticker::on(face, at.row(), 2 - at.column()) } else { at }]
        });
        for amount in 0..4 {
            let quarters = Face::ALL.map(|other| if other == face { amount } else { 0 });
            found.offer(turned(&mirrored, quarters), MIRRORED_FACE, || Slip::Mirrored(face));
        }
        for other in Face::ALL.into_iter().filter(|&other| other > face) {
            let mut order = Face::ALL;
            order.swap(face.index(), other.index());
            found.offer(reordered(entered, order), EXCHANGED_FACES, || Slip::Exchanged(face, other));
        }
    }
}

/// The stickers that were meant, if they were listed with the faces in this `order`.
fn reordered(entered: &Stickers, order: [Face; 6]) -> Stickers {
    let mut meant = *entered;
    for at in Sticker::all() {
        meant[Sticker::on(order[at.face().index()], at.row(), at.column())] = entered[at];
    }
    meant
}

/// Other programs list the faces in other orders, and a net loses its shape when it is pasted as one line.
fn other_orders(entered: &Stickers) -> [(Stickers, &'static str); 2] {
    use Face::{B, D, F, L, R, U};
    let mut from_net = *entered;
    for (at, colour) in Sticker::net_rows().flatten().zip(entered.0) {
        from_net[at] = colour;
    }
    [
        (reordered(entered, [U, L, F, R, B, D]), "with the faces in the order top, left, front, right, back, bottom"),
        (from_net, "as the nine rows of a net"),
    ]
}
