//! Solves as a person would, a piece at a time, and says why.
//!
//! A method is data: a list of [lessons](lesson::Lesson), in [`beginner`] and [`cfop`]. One A* [`search`] serves
//! every lesson, [`plan`] strings its results together, and [`words`] describes them.

mod beginner;
mod cfop;
mod lesson;
mod plan;
mod search;
mod view;
mod words;

use std::sync::LazyLock;

use rubik_cube::{Cube, Face, Method, Options, Turns};

use crate::Status;
use crate::engine::Engine;
use crate::findings::Findings;
use search::Solver;

static BEGINNER: LazyLock<Vec<Solver>> = LazyLock::new(|| beginner::LESSONS.iter().map(Solver::new).collect());
static CFOP: LazyLock<Vec<Solver>> = LazyLock::new(|| cfop::LESSONS.iter().map(Solver::new).collect());

/// The words speak of a solved cube, so a pattern needs this said first.
const PATTERN_NOTE: &str = "You are making a pattern, so each colour named here stands for a side: a {U} sticker is \
    one that must end on the side with the {U} centre. ";

/// A teaching method at work on one cube. It needs a single burst of work.
pub(crate) struct Teaching {
    cube: Cube,
    method: &'static [Solver],
    first_layer: Face,
    makes_pattern: bool,
}

impl Teaching {
    pub fn new(cube: &Cube, options: &Options) -> Self {
        let method = if options.method == Method::Cfop { &CFOP } else { &BEGINNER };
        Self { cube: *cube, method, first_layer: options.first_layer, makes_pattern: !options.to.is_solved() }
    }
}

impl Engine for Teaching {
    fn advance(&mut self, findings: &mut Findings) -> Status {
        let mut stages = plan::stages(self.method, self.first_layer, self.cube);
        for stage in stages.iter_mut().filter(|_| self.makes_pattern) {
            stage.explanation.0.insert_str(0, PATTERN_NOTE);
        }
        let turns: Turns = stages.iter().flat_map(|stage| stage.moves.iter().copied()).collect();
        findings.offer_in_stages(&turns, stages);
        findings.rule_out_below(usize::from(!self.cube.is_solved()));
        Status::Finished
    }

    fn answers_at_once(&self) -> bool {
        true
    }
}
