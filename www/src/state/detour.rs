//! What becomes of a plan when the person turns the cube in another way than it says.

use rubik_cube::stage::{Stage, Step, Words};
use rubik_cube::{Bound, Candidate, Move, Solution, Turn, Turns};

use super::Plan;

/// A lesson is rejoined from no further away than this. Beyond it, a new lesson is the better help.
const LONGEST_WAY_BACK: usize = 10;
/// The name of the stage that leads back into a lesson.
const WAY_BACK: &str = "Back on track";

impl Plan {
    /// The same plan with its next move, a half turn, written as two of `quarter`.
    pub(super) fn halved(&self, quarter: Turn) -> Option<Self> {
        let (place, solution) = (self.place(), self.solution());
        if self.turn(place)? != Turn::new(quarter.face(), 2) || quarter.quarters() == 2 {
            return None;
        }
        let quarter = quarter.transformed(self.hold(place).matrix().inverse());
        let rewrite = |at, turn| if at == place { vec![quarter; 2] } else { vec![turn] };
        let moves = rewritten(solution.moves(), 0, rewrite);
        let stages = rewritten_stages(solution.stages(), rewrite);
        let candidate = Candidate { moves: moves.clone(), method: solution.method(), at_least: Bound::NONE, stages };
        let halved = Solution::certify(solution.cube(), &self.target(), candidate);
        // One move more may be past the limit, and the answer is then another altogether.
        (*halved.moves() == moves).then(|| Self::new(halved, self.start().scheme).at(place))
    }

    /// A plan for someone who has made other moves: back to where they left this one, and on from there.
    pub(super) fn rejoined_after(&self, made: &[Turn]) -> Option<Self> {
        let solution = self.solution();
        let candidate = if solution.method().teaches() {
            let stages = self.stages_after(made)?;
            let moves = stages.iter().flat_map(|stage| stage.moves.iter().copied()).collect();
            Candidate { moves, method: solution.method(), at_least: Bound::NONE, stages }
        } else {
            let moves = way_back(made, solution.moves());
            Candidate { moves, ..Candidate::default() }
        };
        let rejoined = Solution::certify(&solution.cube().after_all(made), &self.target(), candidate);
        Some(Self::new(rejoined, self.start().scheme))
    }

    /// Whether it starts by taking back a wrong turn.
    pub fn starts_with_way_back(&self) -> bool {
        self.solution().stages().first().is_some_and(|stage| stage.name == WAY_BACK)
    }

    /// The way back into a lesson and the rest of it. Solving afresh in the middle of a sequence, which breaks the
    /// finished layers for a moment, would start again from the cross.
    fn stages_after(&self, made: &[Turn]) -> Option<Vec<Stage>> {
        let (moves, stages) = (self.solution().moves(), self.solution().stages());
        let shared = made.iter().zip(moves.iter()).take_while(|(made, planned)| made == planned).count();
        // What is left of an earlier way back becomes part of this one.
        let rejoins = shared.max(if self.starts_with_way_back() { stages[0].moves.len() } else { 0 });
        let back = way_back(&made[shared..], &moves[shared..rejoins]);
        if stages.is_empty() || back.len() > LONGEST_WAY_BACK {
            return None;
        }
        let mut rest = rewritten_stages(stages, |at, turn| if at < rejoins { vec![] } else { vec![turn] });
        let ends = stages.iter().flat_map(|stage| &stage.steps).scan(0, |end, step| {
            *end += step.moves.len();
            Some(*end)
        });
        let step_begins = ends.take_while(|&end| end <= rejoins).last().unwrap_or(0);
        for piece in rest.iter_mut().flat_map(|stage| &mut stage.steps).take(1).flat_map(|step| &mut step.pieces) {
            let carry = |at, movement: Move| if movement.carries(at) { movement.matrix() * at } else { at };
            piece.from = moves[step_begins..rejoins].iter().map(|&turn| turn.into()).fold(piece.from, carry);
        }
        if !back.is_empty() {
            let what = Words("Take back what went wrong, and the lesson goes on from where it was.".to_owned());
            let (hold, name) = (self.hold(self.place()), WAY_BACK.to_owned());
            let steps = vec![Step { what, moves: back.clone(), hold, ..Step::default() }];
            rest.insert(0, Stage { name, as_held: hold.as_held(&back), moves: back, hold, steps, ..Stage::default() });
        }
        Some(rest)
    }
}

/// Undoes `made`, and then makes `planned`.
fn way_back(made: &[Turn], planned: &[Turn]) -> Turns {
    Turns(made.to_vec()).inverse().iter().chain(planned).copied().collect::<Turns>().merged()
}

/// Replaces each turn by what `rewrite` makes of it and of its place, which counts from `first`.
fn rewritten(turns: &[Turn], first: usize, rewrite: impl Fn(usize, Turn) -> Vec<Turn>) -> Turns {
    (first..).zip(turns).flat_map(|(place, &turn)| rewrite(place, turn)).collect()
}

/// The same for a lesson. Whatever is left with no turns is dropped.
fn rewritten_stages(stages: &[Stage], rewrite: impl Fn(usize, Turn) -> Vec<Turn> + Copy) -> Vec<Stage> {
    let (mut stages, mut place) = (stages.to_vec(), 0);
    for stage in &mut stages {
        for step in &mut stage.steps {
            let mut made = 0;
            for part in &mut step.parts {
                let turns = step.moves.iter().skip(made).take(part.as_held.len()).copied().collect::<Turns>();
                part.as_held = step.hold.as_held(&rewritten(&turns, place + made, rewrite));
                made += turns.len();
            }
            step.parts.retain(|part| !part.as_held.is_empty());
            (step.moves, place) = (rewritten(&step.moves, place, rewrite), place + step.moves.len());
        }
        stage.steps.retain(|step| !step.moves.is_empty());
        stage.moves = stage.steps.iter().flat_map(|step| step.moves.iter().copied()).collect();
        stage.as_held = stage.hold.as_held(&stage.moves);
    }
    stages.retain(|stage| !stage.steps.is_empty());
    stages
}
