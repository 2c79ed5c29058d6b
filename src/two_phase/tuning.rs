//! The numbers that depend on the rules. None of them affects whether an answer or a bound is right.

use rubik_cube::Metric;
use rubik_tables::rules::Rules;

#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// By default, a cube that can be solved for this cost gets a cheapest answer, however long that takes.
    pub always_cheapest: usize,
    /// The exhaustive search can reach this cost in seconds.
    pub within_reach: usize,
    /// The probes that are spent on improving an answer when the budget sets neither a time nor a cost.
    pub default_probes: u64,
    /// How much more a phase 2 must cost to take about seven times as long to search.
    pub phase_two_stride: usize,
    /// The most that phase 2 is usually allowed to cost.
    pub phase_two_cap: usize,
    /// A phase 1 that costs less than this is far cheaper than a random cube's.
    pub cheap_phase_one: usize,
}

impl Tuning {
    pub fn of(rules: Rules) -> Self {
        let (always_cheapest, within_reach, phase_two_stride, phase_two_cap, cheap_phase_one) = match rules.metric() {
            Metric::Htm | Metric::Stm => (12, 16, 1, 12, 7),
            Metric::Qtm => (14, 18, 2, 18, 8),
            Metric::Axial => (8, 12, 1, 9, 5),
            Metric::AxialQtm => (10, 14, 2, 15, 6),
        };
        let default_probes = match rules.metric() {
            _ if rules == Rules::FACE_TURNS => 1_600_000,
            Metric::Axial => 2_500_000,
            _ => 2_200_000,
        };
        let phase_two_cap = phase_two_cap + usize::from(rules.has_five_faces());
        Self { always_cheapest, within_reach, default_probes, phase_two_stride, phase_two_cap, cheap_phase_one }
    }
}
