//! The cube's 48 symmetries, acting on packed cubes. Symmetric cubes are equally far from solved, so a table
//! needs to hold only one of each family.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;
use rubik_cube::geometry::Matrix;
use rubik_cube::{Face, Occupant, Pieces, Slot};

use crate::packed::Packed;

/// The multiplication table of the upright symmetries.
pub type Products = [[u8; Symmetry::UPRIGHT]; Symmetry::UPRIGHT];

/// A rotation or reflection of the whole cube, ready to apply.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    /// Renames each piece after the slot that its home goes to.
    pub renaming: Packed,
    /// Carries the contents of each slot to its new place.
    pub carrying: Packed,
    /// What it does in space.
    pub matrix: Matrix,
    is_mirror: bool,
}

impl Symmetry {
    /// How many symmetries keep the U-D axis in place.
    pub const UPRIGHT: usize = 16;

    /// Prepares `matrix`.
    pub fn new(matrix: Matrix) -> Self {
        let carrying = Pieces { corners: sources(Slot::corners(), matrix), edges: sources(Slot::edges(), matrix) };
        let (renaming, carrying) = (Packed::new(&carrying.inverse()), Packed::new(&carrying));
        Self { renaming, carrying, matrix, is_mirror: matrix.is_mirror() }
    }

    /// The symmetries that keep the U-D axis in place, the identity first.
    pub fn upright() -> &'static [Self; Self::UPRIGHT] {
        static UPRIGHT: LazyLock<[Symmetry; Symmetry::UPRIGHT]> = LazyLock::new(|| {
            let upright = Matrix::symmetries().filter(|&matrix| (matrix * Face::U.axis()).dot(Face::U.axis()) != 0);
            upright.map(Symmetry::new).collect::<Vec<_>>().try_into().expect("a third of the symmetries keep an axis")
        });
        &UPRIGHT
    }

    /// The place in [`Self::upright`] of each of those symmetries followed by each other.
    pub fn upright_products() -> Products {
        let matrices = Self::upright().map(|symmetry| symmetry.matrix);
        let place = |product| matrices.iter().take_while(|&&matrix| matrix != product).count() as u8;
        matrices.map(|first| matrices.map(|next| place(first.then(next))))
    }

    /// The place in [`Self::upright`] of the symmetry that undoes each of them.
    pub fn upright_inverses() -> [usize; Self::UPRIGHT] {
        Self::upright_products().map(|products| products.iter().take_while(|&&product| product != 0).count())
    }

    /// The rotations about a long diagonal, which bring each of the three axes upright. The identity is first.
    pub fn axes() -> [Self; 3] {
        let [x, y, z] = Matrix::IDENTITY.0;
        [[x, y, z], [y, z, x], [z, x, y]].map(|rows| Self::new(Matrix(rows)))
    }

    /// The same pattern, rotated or mirrored.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, cube: Packed) -> Packed {
        // A search cannot tell which symmetry comes next, and a jump would be guessed wrong half the time.
        let cube = [cube, cube.counter_twisted(simd)][usize::from(self.is_mirror)];
        self.renaming.then(simd, cube).then(simd, self.carrying)
    }
}

/// The values of a coordinate that the upright symmetries turn into one another.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Class {
    /// The smallest of them, which stands for the rest.
    pub representative: u16,
    /// One bit for each symmetry that leaves the representative as it is.
    pub stabiliser: u16,
}

/// A value of a coordinate, as its [`Class`] and a symmetry that turns it into that class's representative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct SymCoordinate(u16);

impl SymCoordinate {
    /// From a place among the classes and a place in [`Symmetry::upright`].
    #[inline(always)]
    pub const fn new(class: usize, symmetry: usize) -> Self {
        Self((class * Symmetry::UPRIGHT + symmetry) as u16)
    }

    /// The place of its class.
    #[inline(always)]
    pub fn class(self) -> usize {
        usize::from(self.0) / Symmetry::UPRIGHT
    }

    /// The place of its symmetry.
    #[inline(always)]
    pub fn symmetry(self) -> usize {
        usize::from(self.0) % Symmetry::UPRIGHT
    }

    /// Every sym-coordinate of the same value, this one first. There are several if that value is itself symmetric.
    #[inline(always)]
    pub fn equivalents(self, classes: &[Class], products: &Products) -> impl Iterator<Item = Self> {
        let without_lowest = |&bits: &u16| Some(bits & bits.wrapping_sub(1)).filter(|&rest| rest != 0);
        std::iter::successors(Some(classes[self.class()].stabiliser), without_lowest)
            .map(move |bits| Self::new(self.class(), products[self.symmetry()][bits.trailing_zeros() as usize].into()))
    }

    /// Finds the sym-coordinate of every value below `table.len()`, given what each symmetry makes of each value.
    ///
    /// # Panics
    /// If the classes do not exactly fill `classes`.
    pub fn tabulate(table: &mut [Self], classes: &mut [Class], seen: impl Fn(usize, usize) -> usize) {
        let (places, found) = classify(table.len(), 0..table.len(), seen);
        table.iter_mut().zip(places).for_each(|(entry, place)| *entry = Self(place as u16));
        let class = |(value, stabiliser)| Class { representative: value as u16, stabiliser };
        classes.copy_from_slice(&found.into_iter().map(class).collect::<Vec<_>>());
    }
}

/// Sorts `values`, which are below `limit`, into classes, given what each upright symmetry makes of each value.
///
/// The first list has, for each value, its class times 16 plus a symmetry that turns it into the class's
/// representative. The second has each class's representative and its stabiliser.
pub(crate) fn classify(
    limit: usize,
    values: impl Iterator<Item = usize>,
    seen: impl Fn(usize, usize) -> usize,
) -> (Vec<u32>, Vec<(usize, u16)>) {
    const UNSORTED: u32 = u32::MAX;
    let (inverses, mut places, mut classes) = (Symmetry::upright_inverses(), vec![UNSORTED; limit], Vec::new());
    for value in values {
        if places[value] == UNSORTED {
            let mut stabiliser = 0;
            // The identity comes last, so that it is the representative's own symmetry.
            for symmetry in (0..Symmetry::UPRIGHT).rev() {
                let image = seen(value, symmetry);
                places[image] = (classes.len() * Symmetry::UPRIGHT + inverses[symmetry]) as u32;
                stabiliser |= u16::from(image == value) << symmetry;
            }
            classes.push((value, stabiliser));
        }
    }
    (places, classes)
}

/// For each slot, the slot that `matrix` brings there, and where that slot's first square lands.
fn sources<const N: usize>(slots: &[Slot; N], matrix: Matrix) -> [Occupant; N] {
    let mut sources = [Occupant::default(); N];
    for (source, slot) in slots.iter().enumerate() {
        let landing = slot.stickers[0].transformed(matrix);
        for (target, slot) in slots.iter().enumerate() {
            if let Some(place) = slot.stickers.iter().position(|&square| square == landing) {
                sources[target] = Occupant { piece: source as u8, orientation: place as u8 };
            }
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rubik_cube::Cube;

    use super::*;

    #[test]
    fn packed_symmetries_agree_with_moving_the_stickers() {
        let mut random = fastrand::Rng::with_seed(1);
        for matrix in Matrix::symmetries() {
            for _ in 0..20 {
                let cube = Cube::random(&mut random);
                let seen =
                    dispatch!(Level::new(), simd => Symmetry::new(matrix).apply(simd, Packed::new(cube.pieces())));
                assert_eq!(seen.pieces(), *cube.transformed(matrix).pieces());
            }
        }
    }
}
