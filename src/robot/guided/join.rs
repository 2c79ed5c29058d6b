//! The inner loop: joining a block of premoves and a block of walks to the endings and the middles.

use std::sync::LazyLock;

use fearless_simd::Simd;
use rubik_tables::packed::Packed;
use rubik_tables::rules::Rules;
use rubik_tables::symmetry::Symmetry;
use rubik_tables::two_phase::Coset;

use super::path_table::Address;
use super::tables::Tables;
use super::walks::AXIAL;
use crate::robot::axial::{AxialMove, AxialPath};
use crate::two_phase::tables::move_tables;

/// What trying a whole answer costs, in probes.
const PROBES_PER_TRIAL: u64 = 100;

/// A way to bring one axis upright.
struct Axis {
    symmetry: Symmetry,
    /// Takes moves back to the cube as it is held.
    unseen: [AxialMove; AxialMove::LIMIT],
    /// The axis that it brings upright.
    number: usize,
}

static AXES: LazyLock<[Axis; 3]> = LazyLock::new(|| {
    Symmetry::axes().map(|symmetry| {
        let unseen = AxialMove::transformed(symmetry.matrix.inverse());
        Axis { symmetry, unseen, number: unseen[AxialMove::new(0, 1).index()].axis() }
    })
});

/// A piece of the search: every pair from a block of walks and a block of premoves, on the cube or on its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tile {
    /// The least time of a pair.
    pub ms: u64,
    /// 0 for the cube, whose walks are the openings, and 1 for its inverse.
    pub side: usize,
    pub premoves: usize,
    pub walks: usize,
}

/// The cube after one of the premoves, with an axis on its way to being upright.
struct Row {
    cube: Packed,
    axis: &'static Axis,
    premove: AxialPath,
}

/// One thread's working memory, and what it has found.
#[derive(Default)]
pub(super) struct Joiner {
    rows: Vec<Row>,
    addresses: Vec<Address>,
    endings: Vec<(usize, AxialPath)>,
    middles: Vec<(usize, AxialPath)>,
    /// The cube in phase 2 that each of `endings` leaves, and the symmetry through which the ending was stored.
    entered: Vec<(Packed, usize)>,
    /// Answers, each with the automaton's time for it.
    pub found: Vec<(u64, Vec<AxialMove>)>,
    pub probes: u64,
}

impl Joiner {
    /// Adds the answers in `tile` whose time is below `limit`. `cubes` are the cube and its inverse.
    #[inline(always)]
    pub fn search<S: Simd>(&mut self, simd: S, tables: &Tables, cubes: &[Packed; 2], tile: Tile, limit: u64) {
        let (axial, moves) = (&*AXIAL, move_tables(Rules::FACE_TURNS));
        let (walks, premoves) = (&tables.ends[tile.side].walks, &tables.ends[1 - tile.side].premoves);
        let block = walks.block(tile.walks);
        let (walk_cubes, walk_paths) = (&walks.cubes[block.clone()], &walks.paths[block]);

        self.rows.clear();
        for place in premoves.block(tile.premoves) {
            let (cube, premove) = (premoves.cubes[place].then(simd, cubes[tile.side]), premoves.paths[place]);
            // A premove about the upright axis could be part of the middle, and so is found without it.
            for axis in
                AXES.iter().filter(|axis| premove == AxialPath::default() || axis.number != premove.last().axis())
            {
                self.rows.push(Row { cube: axis.symmetry.renaming.then(simd, cube), axis, premove });
            }
        }

        self.addresses.resize(self.rows.len() * walk_cubes.len(), Address::default());
        for (row, addresses) in self.rows.iter().zip(self.addresses.chunks_mut(walk_cubes.len())) {
            for (address, &walk) in addresses.iter_mut().zip(walk_cubes) {
                *address = tables.endings.address(moves.one.key(Coset::of(simd, row.after(simd, walk))));
            }
        }
        self.probes += self.addresses.len() as u64;
        tables.endings.find(simd, &self.addresses, &mut self.endings);

        let pair = |place: usize| (&self.rows[place / walk_cubes.len()], place % walk_cubes.len());
        self.addresses.clear();
        self.entered.clear();
        for &(place, ending) in &self.endings {
            let (row, walk) = pair(place);
            let mut cube = row.after(simd, walk_cubes[walk]);
            let symmetry = moves.one.sym_twist(Coset::of(simd, cube)).symmetry();
            for movement in ending.backwards() {
                cube = cube.then(simd, axial.undoing[symmetry][movement.index()]);
            }
            self.entered.push((cube, symmetry));
        }
        for &(cube, _) in &self.entered {
            self.addresses.push(tables.middles.address(moves.two.key(simd, moves.two.arrangement(cube))));
        }
        tables.middles.find(simd, &self.addresses, &mut self.middles);

        for &(entry, middle) in &self.middles {
            let ((place, ending), (cube, symmetry)) = (self.endings[entry], self.entered[entry]);
            let ((row, walk), ending) = (pair(place), ending.through(&axial.unseen[symmetry]));
            let mut made = Packed::SOLVED;
            for movement in middle.backwards().rev() {
                made = made.then(simd, axial.cubes[movement.index()]);
            }
            for (symmetry, seen) in axial.symmetries.iter().zip(&axial.seen) {
                // This also finds out a fingerprint that matched by chance, in either table.
                if symmetry.apply(simd, made) != cube {
                    continue;
                }
                let [ending, middle] = [ending, middle.through(seen)].map(|path| path.through(&row.axis.unseen));
                let parts = walk_paths[walk].backwards().rev().chain(ending.undoing()).chain(middle.undoing());
                let mut answer = AxialMove::join(parts.chain(row.premove.undoing()));
                if tile.side == 1 {
                    answer = answer.into_iter().rev().map(AxialMove::inverse).collect();
                }
                self.found.extend(tables.automaton.time(tables.start, &answer, limit).map(|ms| (ms, answer)));
                self.probes += PROBES_PER_TRIAL;
            }
        }
    }
}

impl Row {
    /// The cube after a walk, with the axis upright.
    #[inline(always)]
    fn after<S: Simd>(&self, simd: S, walk: Packed) -> Packed {
        self.cube.then(simd, walk).then(simd, self.axis.symmetry.carrying)
    }
}
