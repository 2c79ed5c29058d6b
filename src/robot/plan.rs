//! Actions that are known to solve a cube. Replaying them is the only way to make a plan.

use std::fmt;

use rubik_cube::{Answer, Cube, Layers, Method, Move, Moves, Problem, Ranked, Solution, read};

use super::axial::AxialMove;
use super::{Action, Robot};

/// The actions with which a robot solves a cube. It prints as their names, parted by spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    actions: Vec<Action>,
    solution: Solution,
}

impl Plan {
    /// What the robot is to do, in order.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// How many milliseconds that takes.
    pub fn cost(&self) -> usize {
        self.actions.iter().map(|action| action.ms() as usize).sum()
    }

    /// The face turns that the actions come to, named for the cube as it is held at the start.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The plan as plain data, given that it took `millis` to find.
    pub fn answer(&self, millis: f64) -> Answer {
        let Ranked { actions, cost, .. } = self.ranked();
        Answer { actions, cost, ..Answer::new(&self.solution, millis) }
    }

    /// The plan as one of several in [`Answer::answers`].
    pub fn ranked(&self) -> Ranked {
        let (moves, names) =
            (self.solution.written().clone(), self.actions.iter().map(|action| action.name().to_owned()));
        Ranked { length: moves.len(), moves, cost: self.cost(), actions: Some(names.collect()) }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.actions.iter().map(Action::name).collect::<Vec<_>>().join(" "))
    }
}

impl Robot {
    /// The quickest actions that make the turns of a solution, with opposite faces turned in either order or together.
    /// There are none if it turns a face that the robot cannot.
    ///
    /// ```
    /// let robot = rubik::robot::Robot::shipped("one-arm").unwrap();
    /// let solution = rubik::solve(&"F".parse()?, &Default::default())?;
    /// assert_eq!(robot.plan(&solution).unwrap().to_string(), "flip turn-right");
    /// # Ok::<(), rubik::Error>(())
    /// ```
    pub fn plan(&self, solution: &Solution) -> Option<Plan> {
        let places = self.mechanism.quickest(&AxialMove::join_turns(solution.moves()))?;
        self.replay(solution.cube(), solution.target(), &places, solution.method())
    }

    /// Makes a plan of the actions at these places in the description, if the arms allow each in its turn and they take
    /// `start` to `target`. It reads only the description, and trusts nothing that was worked out from it.
    pub(super) fn replay(&self, start: &Cube, target: &Cube, places: &[u16], method: Method) -> Option<Plan> {
        let actions: Vec<_> = places.iter().map(|&place| self.actions()[usize::from(place)].clone()).collect();
        actions.iter().try_fold(0, |state, action| action.from.contains(&state).then(|| action.to.unwrap_or(state)))?;
        let moves: Vec<Move> = actions.iter().flat_map(|action| action.does().iter().copied()).collect();

        // The stickers are moved just as the robot moves them, and must show the target as the robot then holds it.
        let carry_centres = moves.iter().filter(|movement| movement.layers != Layers::Face);
        let rotations: Vec<_> = carry_centres.map(|&movement| Move { layers: Layers::All, ..movement }).collect();
        if start.stickers().after_all(&moves) != target.stickers().after_all(&rotations) {
            return None;
        }
        let problem = Problem { target: *target, ..Problem::new(*start) };
        let solution = Solution::replay(&problem, Moves::from(&read::face_turns(&moves)), method)?;
        Some(Plan { actions, solution })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replaying_refuses_actions_that_miss_the_target_or_that_the_arms_do_not_allow() {
        let robot = Robot::shipped("one-arm").unwrap();
        let place = |name, state| {
            let is_it = |action: &Action| action.name() == name && action.from.contains(&state);
            robot.actions().iter().position(is_it).unwrap() as u16
        };
        let replay = |cube: &str, places: &[u16]| {
            robot.replay(&cube.parse().unwrap(), &Cube::SOLVED, places, Method::TwoPhase).map(|plan| plan.cost())
        };
        let (flip, turn) = (place("flip", 0), place("turn-right", 0));
        assert_eq!(replay("F", &[flip, turn]), Some(2000));
        assert_eq!(replay("F", &[turn]), None);
        // The base cannot go twice in one direction from the middle, though that would solve the cube.
        assert_eq!(replay("D2", &[turn, turn]), None);
    }
}
