//! The ordinary two-phase search, in the metric that is nearest to a robot's times.
//!
//! It answers at once, and gives an easy cube a cheapest answer in that metric. Where the robot's times are the
//! metric's costs, it is also the better search, and no other is needed.

use rubik_cube::{Cube, Metric, MoveSet, Options};

use super::Robot;
use super::axial::AxialMove;
use super::pose::Hold;
use crate::tables::{self, Tables};
use crate::{Error, Search, TableError};

/// How many answers it keeps when the metric is only a rough guide, since the robot may be quickest over any of them.
const CANDIDATES: usize = 8;

/// A metric is taken for the robot's own if the slowest time for a unit of its cost is within this factor of the
/// quickest.
const CLOSE_ENOUGH: f64 = 1.05;

/// Its options and its table, for one robot.
#[derive(Clone, Debug)]
pub(super) struct Unguided {
    options: Options,
    tables: Tables,
    /// Whether the metric is the robot's own.
    pub is_enough: bool,
}

impl Unguided {
    /// Builds the table that it needs, if any. With the guided search beside it, it takes at most half of `bytes`, and
    /// counts face turns if no other table fits. Alone, it takes a large table only if `memory` was asked for.
    pub fn new(robot: &Robot, memory: Option<u64>, bytes: u64, report: impl FnMut(f32)) -> Result<Self, TableError> {
        let choice = |metric, memory, is_enough| Self {
            options: Options { moves: robot.faces, metric: Some(metric), memory, ..Options::default() },
            tables: Tables::default(),
            is_enough,
        };
        let (metric, spread) = nearest_metric(robot);
        let (rough, plain) = (choice(metric, None, false), choice(Metric::Htm, None, false));
        let mut unguided = match rough.bytes() {
            least if least <= bytes && spread <= CLOSE_ENOUGH => choice(metric, memory, true),
            least if least <= bytes / 2 => rough,
            _ if plain.bytes() <= bytes / 2 => plain,
            _ => return Err(TableError::Missing { bytes: 2 * plain.bytes() }),
        };
        if let Some(table) = tables::wanted(&unguided.options) {
            unguided.tables.insert(tables::build(table, report)?);
        }
        Ok(unguided)
    }

    /// The size of its table.
    pub fn bytes(&self) -> u64 {
        tables::wanted(&self.options).map_or(0, |table| table.bytes)
    }

    /// Starts on a cube, for a robot's search that has these options.
    pub fn search(&self, cube: &Cube, options: &Options, threads: usize) -> Result<Search, Error> {
        let count = Some(options.budget().count.max(if self.is_enough { 1 } else { CANDIDATES }));
        // The guided search is weak with five faces, because most images of its table entries turn the sixth.
        let is_needed = self.is_enough || self.options.moves != MoveSet::FACES;
        // A search knows no clock, so any time tells it to go on past its usual effort, until it is stopped.
        let time = (is_needed && (options.time.is_some() || options.max_length.is_some())).then_some(u64::MAX);
        Search::new(cube, &Options { to: options.to, count, time, threads, ..self.options.clone() }, &self.tables)
    }
}

/// The metric whose costs are most like the robot's times, and the ratio of the slowest time for a unit of that cost
/// to the quickest. Regrips are in no metric, so a robot that makes them gets face turns, which need no table.
fn nearest_metric(robot: &Robot) -> (Metric, f64) {
    let poses = robot.mechanism.reachable();
    if poses.iter().any(|pose| pose.hold() != Hold::default()) {
        return (Metric::Htm, f64::INFINITY);
    }
    let spread = |metric: Metric| {
        let (mut quickest, mut slowest) = (f64::INFINITY, 0.0_f64);
        for movement in AxialMove::all() {
            let cost = metric.cost(&movement.turns().collect::<Vec<_>>()) as f64;
            for leg in poses.iter().filter_map(|&pose| robot.mechanism.legs(pose, movement).next()) {
                (quickest, slowest) = (quickest.min(f64::from(leg.ms) / cost), slowest.max(f64::from(leg.ms) / cost));
            }
        }
        (metric, slowest / quickest)
    };
    let spreads = [Metric::Htm, Metric::Qtm, Metric::Axial, Metric::AxialQtm].map(spread);
    spreads.into_iter().min_by(|one, other| one.1.total_cmp(&other.1)).expect("there are four")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_robot_with_motors_gets_the_metric_that_its_times_follow() {
        let six = Robot::SHIPPED[0].1;
        let singly: String = six.lines().filter(|line| !line.contains('+')).map(|line| format!("{line}\n")).collect();
        let nearest = |text: &str, half_turn| nearest_metric(&text.replace("100", half_turn).parse().unwrap());
        assert_eq!(nearest(six, "100"), (Metric::AxialQtm, 1.0));
        assert_eq!(nearest(six, "80"), (Metric::AxialQtm, 1.25));
        assert_eq!(nearest(six, "50"), (Metric::Axial, 1.0));
        assert_eq!(nearest(&singly, "100"), (Metric::Qtm, 1.0));
        assert_eq!(nearest(&singly, "55"), (Metric::Htm, 1.1));
    }
}
