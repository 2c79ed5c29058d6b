//! The exhaustive search for solutions of one length, cut into prefixes that threads and shares divide among them.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;
use rubik_cube::geometry::Matrix;
use rubik_cube::{Cube, Share, Turns};
use rubik_tables::optimal::PruningTable;
use rubik_tables::packed::Packed;
use rubik_tables::symmetry::Symmetry;
use rubik_tables::turn_set::TurnSet;

use super::node::{Axes, FRONT, Node, STILL};
use super::thread::SearchThread;

/// The most turns in a prefix. There are 3,240 prefixes of three.
const LONGEST_PREFIX: usize = 3;
/// How many turns more than the largest depth a prefix leaves at least, so that it fills a few batches.
const LEAST_MARGIN: usize = 4;

/// How an iteration stands.
pub enum Outcome {
    Unfinished,
    Found(Turns),
    /// This share has no solution of the iteration's length.
    Exhausted,
}

/// The search for solutions of one length, when there is none shorter.
pub struct Iteration {
    pub length: usize,
    prefix_length: usize,
    prefixes: Vec<Node>,
    /// How many prefixes the search threads have taken.
    taken: AtomicUsize,
}

impl Iteration {
    /// Prepares to search a share of the sequences of `length` turns. `depth` is that of the largest pruning table.
    pub fn new(cube: &Cube, length: usize, depth: usize, share: Share) -> Self {
        let prefix_length = length.saturating_sub(depth + LEAST_MARGIN).min(LONGEST_PREFIX);
        let prefixes = if prefix_length == 0 {
            // An iteration so small is not worth dividing, so every share does the whole of it.
            vec![Node::root(cube)]
        } else {
            let all = dispatch!(Level::new(), simd => prefixes(simd, cube, prefix_length));
            all.into_iter().skip(share.index).step_by(share.count).collect()
        };
        Self { length, prefix_length, prefixes, taken: AtomicUsize::new(0) }
    }

    /// The part of it that has been begun.
    pub fn fraction(&self) -> f64 {
        self.taken.load(Relaxed).min(self.prefixes.len()) as f64 / (self.prefixes.len() + 1) as f64
    }

    /// Runs the search threads side by side, until one of them has done so much more work or found a solution.
    pub fn advance(&self, pruning_tables: &[PruningTable], threads: &mut [SearchThread], work: u64) -> Outcome {
        // Whoever sets this stops the rest, so that no thread waits for a slower one.
        let stop = AtomicBool::new(false);
        let run = |thread: &mut SearchThread| dispatch!(Level::new(), simd => self.run(simd, pruning_tables, thread, work, &stop));
        let found = match threads {
            [only] => run(only),
            _ => threads.par_iter_mut().with_max_len(1).filter_map(run).reduce_with(|first, _| first),
        };
        let is_exhausted = self.taken.load(Relaxed) >= self.prefixes.len() && threads.iter().all(SearchThread::is_idle);
        found.map_or(if is_exhausted { Outcome::Exhausted } else { Outcome::Unfinished }, Outcome::Found)
    }

    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        pruning_tables: &[PruningTable],
        thread: &mut SearchThread,
        work: u64,
        stop: &AtomicBool,
    ) -> Option<Turns> {
        let end = thread.work() + work;
        while !stop.load(Relaxed) {
            if thread.is_idle() {
                thread.push(*self.prefixes.get(self.taken.fetch_add(1, Relaxed))?, self.length - self.prefix_length);
            }
            let solution = thread.expand(simd, pruning_tables, self.length);
            if solution.is_some() || thread.work() >= end {
                stop.store(true, Relaxed);
                return solution;
            }
        }
        None
    }
}

/// The nodes after each sequence of `length` turns, with only one of those that the cube's own symmetry makes alike.
#[inline(always)]
fn prefixes<S: Simd>(simd: S, cube: &Cube, length: usize) -> Vec<Node> {
    let whole = Packed::new(cube.pieces());
    let mut symmetries: Vec<_> = Matrix::symmetries().skip(1).map(Symmetry::new).collect();
    symmetries.retain(|symmetry| symmetry.apply(simd, whole) == whole);
    let (axes, mut nodes, mut seen) = (Axes::get(), vec![Node::root(cube)], HashSet::new());
    for _ in 0..length {
        for parent in std::mem::take(&mut nodes) {
            for turn in parent.allowed[FRONT] {
                let mut node = parent.after(simd, axes, [turn.index() as u8, STILL]);
                if !symmetries.is_empty() {
                    if !seen.insert(node.cubes[FRONT][0]) {
                        continue;
                    }
                    seen.extend(symmetries.iter().map(|symmetry| symmetry.apply(simd, node.cubes[FRONT][0])));
                    // A symmetry can exchange opposite faces, so this node stands for both of their orders.
                    node.allowed[FRONT] = !TurnSet::of_face(turn.face());
                }
                nodes.push(node);
            }
        }
    }
    nodes
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use rubik_tables::optimal::{Size, TABLES};

    use super::*;
    use crate::tables::{self, LoadedTable};

    fn built(size: Size) -> LoadedTable {
        tables::build(&TABLES[size as usize], drop).unwrap()
    }

    static SMALL: LazyLock<LoadedTable> = LazyLock::new(|| built(Size::Small));

    fn search(pruning_tables: &[PruningTable], cube: &Cube, length: usize, share: Share) -> Option<Turns> {
        let (iteration, mut threads) =
            (Iteration::new(cube, length, pruning_tables.len() - 1, share), [(); 2].map(|()| SearchThread::default()));
        loop {
            match iteration.advance(pruning_tables, &mut threads, 20_000) {
                Outcome::Unfinished => {}
                Outcome::Found(moves) => return Some(moves),
                Outcome::Exhausted => return None,
            }
        }
    }

    /// Two-phase would hide an iteration that prunes too much, so these iterations go without it.
    fn assert_no_scramble_is_missed(pruning_tables: &[PruningTable]) {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (0..=12).flat_map(|length| [length; 60]).chain([13; 30]).chain([14; 10]) {
            let scramble = Turns::random(length, &mut random);
            let cube = Cube::SOLVED.after_all(&scramble);
            let found = (0..=length).find_map(|length| search(pruning_tables, &cube, length, Share::WHOLE));
            assert!(found.is_some_and(|moves| cube.after_all(&moves).is_solved()), "{scramble}");
        }
    }

    #[test]
    fn the_small_table_hides_no_solution() {
        assert_no_scramble_is_missed(&Size::Small.pruning_tables(SMALL.contents()));
    }

    #[test]
    fn the_medium_table_hides_no_solution() {
        assert_no_scramble_is_missed(&Size::Medium.pruning_tables(built(Size::Medium).contents()));
    }

    #[test]
    fn some_share_finds_each_solution() {
        let (pruning_tables, mut random) = (Size::Small.pruning_tables(SMALL.contents()), fastrand::Rng::with_seed(2));
        for count in [2, 3, 7, 40] {
            let cube = Cube::SOLVED.after_all(&Turns::random(14, &mut random));
            let finders = |length| {
                (0..count)
                    .filter(|&index| search(&pruning_tables, &cube, length, Share { index, count }).is_some())
                    .count()
            };
            assert_eq!(finders(13), 0);
            assert!((1..count).contains(&finders(14)));
        }
    }

    #[test]
    fn the_prefixes_of_a_symmetric_cube_stand_for_all_the_others() {
        let superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
        for (scramble, most) in [(superflip, 100), ("U", 1000), ("U2 D2 F2 B2 L2 R2", 100), ("R L'", 1000)] {
            let cube: Cube = scramble.parse().unwrap();
            let prefixes = dispatch!(Level::new(), simd => prefixes(simd, &cube, 3));
            assert!(prefixes.len() < most, "{scramble}: {}", prefixes.len());
            let continued = |node: &Node| {
                let opened = Cube::from_pieces(node.cubes[FRONT][0].pieces()).unwrap();
                node.allowed[FRONT].map(move |turn| opened.after(turn))
            };
            let reached: HashSet<_> = prefixes.iter().flat_map(continued).collect();
            let own: Vec<_> = Matrix::symmetries().filter(|&symmetry| cube.transformed(symmetry) == cube).collect();
            let mut random = fastrand::Rng::with_seed(3);
            for turns in (0..2000).map(|_| Turns::random(4, &mut random)) {
                let image =
                    |&symmetry: &Matrix| turns.iter().fold(cube, |cube, turn| cube.after(turn.transformed(symmetry)));
                assert!(own.iter().any(|symmetry| reached.contains(&image(symmetry))), "{scramble}, then {turns}");
            }
        }
    }
}
