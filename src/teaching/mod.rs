//! Solves as a person would, a piece at a time, and says why.
//!
//! A method is data: a list of [stages](rules::StageRules), in [`beginner`] and [`cfop`]. One A* [`search`] serves
//! every stage, [`plan`] strings its results together, and [`words`] describes them.

mod beginner;
mod cfop;
mod held;
mod plan;
mod rules;
mod search;
mod words;

use std::sync::LazyLock;

use rubik_cube::stage::{Hold, Part, Stage, Step, Words};
use rubik_cube::{Cube, Face, Method, Options, Turns};

use crate::Status;
use crate::engine::Engine;
use crate::findings::Findings;
use search::StageSearch;

static BEGINNER: LazyLock<Vec<StageSearch>> = LazyLock::new(|| beginner::STAGES.iter().map(StageSearch::new).collect());
static CFOP: LazyLock<Vec<StageSearch>> = LazyLock::new(|| cfop::STAGES.iter().map(StageSearch::new).collect());

/// A teaching method at work on one cube. One call to `advance` finishes it.
pub(crate) struct Teaching {
    cube: Cube,
    target: Cube,
    method: &'static [StageSearch],
    first_layer: Face,
}

impl Teaching {
    /// Prepares for a cube that is given [relative to](Cube::relative_to) the target.
    pub fn new(relative: &Cube, options: &Options) -> Self {
        let method = if options.method == Method::Cfop { &CFOP } else { &BEGINNER };
        Self { cube: options.to.then(relative), target: options.to, method, first_layer: options.first_layer }
    }

    /// The words of a method describe the way to the solved cube, so a pattern is made from there.
    fn stages(&self) -> Vec<Stage> {
        if self.cube == self.target {
            return Vec::new();
        }
        let mut stages = plan::stages(self.method, self.first_layer, self.cube);
        if !self.target.is_solved() {
            let hold = stages.iter().flat_map(|stage| &stage.steps).last().map(|step| step.hold);
            stages.push(pattern_stage(&self.target, hold.unwrap_or_default()));
        }
        stages
    }
}

impl Engine for Teaching {
    fn advance(&mut self, findings: &mut Findings) -> Status {
        let stages = self.stages();
        let turns: Turns = stages.iter().flat_map(|stage| stage.moves.iter().copied()).collect();
        findings.offer_in_stages(&turns, stages);
        findings.rule_out_below(usize::from(self.cube != self.target));
        Status::Finished
    }

    fn answers_at_once(&self) -> bool {
        true
    }
}

/// The stage that takes the solved cube to a pattern.
fn pattern_stage(pattern: &Cube, hold: Hold) -> Stage {
    let solution = crate::solve(pattern, &Options::default()).expect("the default options solve every cube");
    let moves = solution.moves().inverse();
    let step = Step {
        what: Words("The cube is solved, and one sequence now makes the pattern.".to_owned()),
        why: Words("A search found this sequence, so there is nothing to learn by heart.".to_owned()),
        pieces: Vec::new(),
        parts: vec![Part { name: "makes the pattern".to_owned(), as_held: hold.as_held(&moves), written: None }],
        moves,
        hold,
    };
    Stage::of("Pattern", Words("Make the pattern from the solved cube.".to_owned()), vec![step])
}
