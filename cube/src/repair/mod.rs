//! The solvable cubes that impossible stickers may have been meant to be.
//!
//! Every slip that a person might have made is undone, and the legal results are kept. A result scores the chance of
//! making just that slip, summed over the slips that lead to it. A repair is only ever offered, never applied.

mod assembly;
mod forced;
mod slips;

use crate::words::{self, Names};
use crate::{Cube, Face, Pieces, Repair, Sticker, Stickers};

pub use forced::forced;
use slips::Slip;

/// The most repairs that are offered.
pub const MOST: usize = 5;

/// A repair this many times less likely than the best would only distract from it.
const NEGLIGIBLE: f32 = 2000.0;

impl Repair {
    /// The stickers of `original` that this repair changes.
    pub fn changed(&self, original: &Stickers) -> Vec<Sticker> {
        differences(original, &self.stickers)
    }
}

/// The repairs of an impossible cube, likeliest first. The `suspects` are the stickers of its impossible pieces.
pub(crate) fn rank(stickers: &Stickers, names: &Names, suspects: &[Sticker]) -> Vec<Repair> {
    let mut found = Found::default();
    slips::undo_common(stickers, names, &mut found);
    if found.0.is_empty() {
        slips::undo_rare(stickers, names, suspects, &mut found);
    }
    let best = found.likeliest();
    let repair = |Mended { cube, stickers: mended, slip, .. }| Repair {
        cube,
        message: Slip::describe(&slip, stickers, &mended, names),
        stickers: mended,
    };
    best.into_iter().map(repair).collect()
}

/// The repairs of a list with one sticker too many or too few, or with some whose colour is not known.
pub(crate) fn of_list(colours: &[Option<Face>], names: &Names) -> Vec<Repair> {
    let mut repairs: Vec<Repair> = Vec::new();
    let mut offer = |list: &[Option<Face>], message: &dyn Fn(&Stickers) -> String| {
        let Some(whole) = list.iter().copied().collect::<Option<Vec<_>>>() else { return };
        let stickers = Stickers::from_fn(|sticker| whole[sticker.index()]);
        if let Some(cube) = legal(&stickers).filter(|cube| repairs.iter().all(|repair| repair.cube != *cube)) {
            repairs.push(Repair { cube, message: message(&stickers), stickers });
        }
    };
    if colours.len() == Sticker::COUNT + 1 {
        for extra in 0..colours.len() {
            let without = [&colours[..extra], &colours[extra + 1..]].concat();
            offer(&without, &|_| format!("Leave out sticker number {}.", extra + 1));
        }
    } else if colours.len() == Sticker::COUNT - 1 {
        for (sticker, colour) in Sticker::all().flat_map(|sticker| Face::ALL.map(|colour| (sticker, colour))) {
            let (before, after) = colours.split_at(sticker.index());
            offer(&[before, &[Some(colour)], after].concat(), &|_| {
                let (colour, number, place) = (names.of(colour), sticker.index() + 1, words::sticker(sticker));
                format!("Add {colour} as sticker number {number}, the {place}.")
            });
        }
    } else if let Some(filled) = colours.try_into().ok().and_then(forced) {
        offer(&filled, &|stickers| {
            let unknown = Sticker::all().filter(|sticker| colours[sticker.index()].is_none());
            let fills = unknown.map(|at| format!("the {} {}", words::sticker(at), names.of(stickers[at])));
            format!("Make {}.", words::list(fills))
        });
    }
    repairs.truncate(MOST);
    repairs
}

/// The piece check alone, which is all that thousands of guesses can afford.
fn legal(stickers: &Stickers) -> Option<Cube> {
    Cube::from_pieces(Pieces::showing(&stickers.named_by_centres()?)?)
}

fn differences(first: &Stickers, second: &Stickers) -> Vec<Sticker> {
    Sticker::all().filter(|&sticker| first[sticker] != second[sticker]).collect()
}

/// How many stickers match their centre. This decides between repairs that are otherwise equal.
fn tidiness(stickers: &Stickers) -> usize {
    Sticker::all().filter(|&sticker| stickers[sticker] == stickers.centre(sticker.face())).count()
}

/// How much likelier than a random cube this one is, as real cubes are often partly solved. A random cube has about
/// 14 stickers that match their centre, and hardly ever 27.
fn familiarity(stickers: &Stickers) -> f32 {
    (1u32 << tidiness(stickers).saturating_sub(27)) as f32
}

/// A legal cube, and how likely it is to have been meant.
struct Mended {
    cube: Cube,
    stickers: Stickers,
    /// The likeliest single way from it to what was entered.
    slip: Slip,
    slip_chance: f32,
    /// The sum over all the ways.
    chance: f32,
}

#[derive(Default)]
struct Found(Vec<Mended>);

impl Found {
    /// Keeps `stickers` if they are legal.
    fn offer(&mut self, stickers: Stickers, chance: f32, slip: impl FnOnce() -> Slip) {
        let Some(cube) = legal(&stickers) else { return };
        let chance = chance * familiarity(&stickers);
        let mut mended = Mended { cube, stickers, slip: slip(), slip_chance: chance, chance };
        match self.0.iter_mut().find(|known| known.cube == cube) {
            None => self.0.push(mended),
            Some(known) if known.slip_chance >= chance => known.chance += chance,
            Some(known) => {
                mended.chance += known.chance;
                *known = mended;
            }
        }
    }

    fn likeliest(mut self) -> Vec<Mended> {
        let mut best: Vec<Mended> = Vec::new();
        while best.len() < MOST
            && let Some(next) = self.take_likeliest(&|_| true)
            && best.first().is_none_or(|first| next.chance * NEGLIGIBLE > first.chance)
        {
            best.push(next);
        }
        // Whoever has entered a wrongly assembled cube correctly needs one repair that is made by hand.
        let is_by_hand = |mended: &Mended| mended.slip.is_by_hand();
        if !best.iter().any(is_by_hand)
            && let Some(by_hand) = self.take_likeliest(&is_by_hand)
        {
            best.truncate(MOST - 1);
            best.push(by_hand);
        }
        best
    }

    fn take_likeliest(&mut self, is_wanted: &dyn Fn(&Mended) -> bool) -> Option<Mended> {
        let wanted = self.0.iter().enumerate().rev().filter(|(_, mended)| is_wanted(mended));
        // Positive floats are ordered as their bits are.
        let (index, _) = wanted.max_by_key(|(_, mended)| (mended.chance.to_bits(), tidiness(&mended.stickers)))?;
        Some(self.0.remove(index))
    }
}
