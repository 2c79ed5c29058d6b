//! The four lists of quick sequences that the guided search joins, and how they are built for a robot.

use std::collections::HashSet;
use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use rubik_tables::BuildProgress;
use rubik_tables::packed::Packed;
use rubik_tables::rules::Rules;
use rubik_tables::symmetry::Symmetry;
use rubik_tables::two_phase::Coset;

use super::automaton::{Automaton, Construction, State};
use super::path_table::PathTable;
use super::walks::{AXIAL, Walk, Walks};
use crate::TableError;
use crate::robot::Robot;
use crate::robot::axial::{AxialMove, AxialPath};
use crate::robot::pose::Pose;
use crate::tables::memory::has_room_for;
use crate::two_phase::tables::move_tables;

/// The shares of the memory, in hundredths: for the endings, the middles, and the openings and closings together.
const SHARES: [u64; 3] = [57, 25, 18];

/// What a walk of [`End::walks`] takes, with its share of [`End::premoves`].
const BYTES_PER_END: u64 = 56;

/// How many walks a burst lists, and how many fronts of an automaton it explores.
const WALKS_PER_BURST: usize = 1 << 18;
const FRONTS_PER_BURST: usize = 64;

/// Everything that the guided search reads for one robot.
pub(in crate::robot) struct Tables {
    /// The robot's time for a sequence that begins in `start`.
    pub(super) automaton: Automaton,
    pub(super) start: State,
    /// The openings, and the inverses of the closings.
    pub(super) ends: [End; 2],
    /// Walks that leave phase 2 with their first move, by the key of their coset and in its standard view.
    pub(super) endings: PathTable,
    /// Walks within phase 2, by the key of their cube.
    pub(super) middles: PathTable,
}

/// The quickest ways for an answer to begin, or for its inverse to begin.
#[derive(Default)]
pub(super) struct End {
    pub walks: List,
    /// The inverses of some of the walks, to go before the cube. Each last move could not belong to phase 2, and of
    /// those that differ only by half turns, which phase 2 can make, only the quickest is here.
    pub premoves: List,
}

/// Sequences, quickest first, in blocks that are searched together.
#[derive(Default)]
pub(super) struct List {
    pub cubes: Vec<Packed>,
    pub paths: Vec<AxialPath>,
    /// Where each block starts, and the time of its first sequence.
    pub blocks: Vec<(usize, u64)>,
}

impl List {
    /// The first blocks are small, because there the times rise quickly from one sequence to the next.
    fn push(&mut self, cube: Packed, walk: &Walk, longest_block: usize) {
        if self.blocks.last().is_none_or(|&(start, _)| self.paths.len() - start >= (start / 2).clamp(1, longest_block))
        {
            self.blocks.push((self.paths.len(), walk.ms));
        }
        self.cubes.push(cube);
        self.paths.push(walk.path);
    }

    pub fn block(&self, block: usize) -> std::ops::Range<usize> {
        self.blocks[block].0..self.blocks.get(block + 1).map_or(self.paths.len(), |&(start, _)| start)
    }
}

impl End {
    fn new(mut walks: Vec<Walk>) -> Self {
        walks.sort_by_key(|walk| walk.ms);
        let (mut end, mut met) = (Self::default(), HashSet::new());
        for walk in &walks {
            end.walks.push(walk.cube, walk, 128);
            let quarters = walk.path.last().modulo_half_turns();
            let could_leave = quarters != AxialMove::NONE || walk.path == AxialPath::default();
            if could_leave && met.insert(walk.path.without_last().then(quarters)) {
                end.premoves.push(walk.cube.inverse(), walk, 32);
            }
        }
        end
    }
}

/// A robot's tables under construction, which can be left between any two bursts of work and taken up again.
pub(in crate::robot) struct Build {
    tables: Tables,
    /// For the robot, and for the robot run backwards.
    constructions: Vec<Construction>,
    automata: Vec<Automaton>,
    /// What is still to be listed, the next job last.
    jobs: Vec<Job>,
    /// The walks of the [`End`] that is being listed.
    listed: Vec<Walk>,
    /// How many walks all the jobs list.
    total: usize,
}

struct Job {
    purpose: Purpose,
    walks: Walks,
    wanted: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Openings,
    Closings,
    Endings,
    Middles,
}

impl Build {
    pub fn new(robot: &Robot, bytes: u64) -> Result<Self, TableError> {
        if !has_room_for(bytes) {
            return Err(TableError::TooLarge { name: "robot", bytes });
        }
        let [ending_bytes, middle_bytes, end_bytes] = SHARES.map(|share| bytes / 100 * share);
        let (endings, middles) = (PathTable::new(ending_bytes)?, PathTable::new(middle_bytes)?);
        let ends = (end_bytes / 2 / BYTES_PER_END).max(1) as usize;

        let mut times: Vec<_> = robot.actions().iter().map(|action| action.ms()).collect();
        times.sort_unstable();
        let precision = times[times.len() / 2].div_ceil(8);
        let mut forward = Construction::new(robot.mechanism.clone(), precision);
        let mut backward = Construction::new(Arc::new(robot.mechanism.reversed()), precision);
        let start = forward.start([Pose::START]);
        let finish = backward.start(robot.mechanism.reachable());
        // An entry of a table stands for all its images, so it is worth having if it is quick in any hold.
        let anywhere = backward.start(robot.mechanism.poses());

        let job = |purpose, roots, is_allowed, wanted| Job { purpose, walks: Walks::new(roots, is_allowed), wanted };
        let jobs = vec![
            job(Purpose::Endings, departures(&mut backward, anywhere), (|_| true) as fn(_) -> _, endings.capacity()),
            // Some middles have several keys, and the margin makes room for those.
            job(Purpose::Middles, vec![Walk::empty(anywhere, true)], is_in_phase_two, middles.capacity() * 3 / 4),
            job(Purpose::Closings, vec![Walk::empty(finish, false)], |_| true, ends),
            job(Purpose::Openings, vec![Walk::empty(start, false)], |_| true, ends),
        ];
        let tables = Tables { automaton: Automaton::default(), start, ends: Default::default(), endings, middles };
        let total = jobs.iter().map(|job| job.wanted).sum();
        Ok(Self {
            tables,
            constructions: vec![backward, forward],
            automata: Vec::new(),
            jobs,
            listed: Vec::new(),
            total,
        })
    }

    /// Works for about 20 ms.
    pub fn advance(&mut self) -> BuildProgress {
        if let Some(construction) = self.constructions.last_mut() {
            if !(0..FRONTS_PER_BURST).all(|_| construction.explore()) {
                self.automata.extend(self.constructions.pop().map(Construction::finish));
            }
        } else if let Some(mut job) = self.jobs.pop() {
            let has_more = dispatch!(Level::new(), simd => self.list(simd, &mut job));
            match job.purpose {
                _ if has_more => self.jobs.push(job),
                Purpose::Openings => self.tables.ends[0] = End::new(std::mem::take(&mut self.listed)),
                Purpose::Closings => self.tables.ends[1] = End::new(std::mem::take(&mut self.listed)),
                Purpose::Endings | Purpose::Middles => {}
            }
        }
        let left: usize = self.jobs.iter().map(|job| job.wanted - job.walks.count()).sum();
        if self.jobs.is_empty() {
            BuildProgress::Done
        } else {
            BuildProgress::Building(1.0 - left as f32 / self.total as f32)
        }
    }

    /// The tables, once [`Self::advance`] has said that they are done.
    pub fn finish(mut self) -> Tables {
        Tables { automaton: self.automata.swap_remove(0), ..self.tables }
    }

    /// Lists a burst of the job's walks, and says whether it wants and has more.
    #[inline(always)]
    fn list<S: Simd>(&mut self, simd: S, job: &mut Job) -> bool {
        let (axial, moves) = (&*AXIAL, move_tables(Rules::FACE_TURNS));
        let automaton = &self.automata[usize::from(job.purpose != Purpose::Openings)];
        let table = if job.purpose == Purpose::Endings { &mut self.tables.endings } else { &mut self.tables.middles };
        let stop = job.wanted.min(job.walks.count() + WALKS_PER_BURST);
        let mut entries = Vec::with_capacity(WALKS_PER_BURST);
        while job.walks.count() < stop
            && let Some(walk) = job.walks.next(simd, automaton, axial)
        {
            match job.purpose {
                Purpose::Openings | Purpose::Closings => self.listed.push(walk),
                Purpose::Endings => {
                    let coset = Coset::of(simd, walk.cube);
                    let path = walk.path.through(&axial.seen[moves.one.sym_twist(coset).symmetry()]);
                    entries.push((table.address(moves.one.key(coset)), path));
                }
                Purpose::Middles => {
                    let first = entries.len();
                    for key in moves.two.keys(simd, moves.two.arrangement(walk.cube)) {
                        let entry = (table.address(key), walk.path);
                        if !entries[first..].contains(&entry) {
                            entries.push(entry);
                        }
                    }
                }
            }
        }
        table.insert(&entries);
        job.walks.count() == stop && stop < job.wanted
    }
}

fn is_in_phase_two(movement: AxialMove) -> bool {
    movement.axis() == 0 || movement.modulo_half_turns() == AxialMove::NONE
}

/// The empty ending, and the two first moves of all the others: R, and R with L.
///
/// Every other move that leaves phase 2 is an image of one of these, or differs from one by half turns, which the
/// middle can make. Each is given the time of the quickest move that it stands for.
fn departures(construction: &mut Construction, anywhere: State) -> Vec<Walk> {
    let mut roots = vec![Walk::empty(construction.start([]), false)];
    for first in [0b0001, 0b0101].map(|amounts| AxialMove::new(1, amounts)) {
        let alike: Vec<_> = AxialMove::all().filter(|movement| movement.modulo_half_turns() == first).collect();
        let keeps = |symmetry: &usize| alike.contains(&AXIAL.seen[*symmetry][first.index()]);
        let stabiliser = (0..Symmetry::UPRIGHT).filter(keeps).fold(0, |bits, symmetry| bits | 1 << symmetry);
        let (cube, path) = (AXIAL.cubes[first.index()], AxialPath::default().then(first));
        let after = construction.after_any(anywhere, &alike, 0);
        roots.extend(after.map(|(state, ms)| Walk { cube, path, ms: ms.into(), state, stabiliser }));
    }
    roots
}
