//! The choices that the command, the page and the libraries offer, in one flat record.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Budget, Cube, Face, Goal, Layers, Metric, MoveSet, Problem};

/// A way to find an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// At most 20 moves, in milliseconds.
    #[default]
    TwoPhase,
    /// A shortest answer, in seconds to hours.
    Optimal,
    /// Layer by layer, with sequences that are easy to remember.
    Beginner,
    /// Cross, four pairs, OLL and PLL, as speedcubers do it.
    Cfop,
    /// A beam search led by a network that taught itself.
    Learned,
    /// The general search, which answers whatever the chosen method does not suit, and lists every answer.
    Search,
    /// The proved code's own answer, given when another method's candidate is wrong. It cannot be asked for.
    Fallback,
}

impl Method {
    /// The methods that a person can choose.
    pub const CHOICES: [Self; 5] = [Self::TwoPhase, Self::Optimal, Self::Beginner, Self::Cfop, Self::Learned];

    /// Its name on the command line and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TwoPhase => "two-phase",
            Self::Optimal => "optimal",
            Self::Beginner => "beginner",
            Self::Cfop => "cfop",
            Self::Learned => "learned",
            Self::Search => "search",
            Self::Fallback => "fallback",
        }
    }

    /// Whether its answers come in explained stages.
    pub const fn teaches(self) -> bool {
        matches!(self, Self::Beginner | Self::Cfop)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// How to solve. The default gives the same answer, of at most 20 moves, every time.
///
/// ```
/// let quickly = rubik_cube::Options { max_length: Some(21), ..Default::default() };
/// # assert_eq!(quickly.threads, 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    /// The way to find an answer.
    pub method: Method,
    /// The cube to reach.
    pub to: Cube,
    /// How much of that cube must be reached.
    pub goal: Goal,
    /// The face to build the goal on. Answers begin with the rotation that turns it to the bottom.
    pub bottom: Face,
    /// Whether the last turn of the goal's top layer may be left unmade.
    pub auf: bool,
    /// The moves that an answer may hold.
    pub moves: MoveSet,
    /// What moves cost. It is [`Metric::Htm`] if not given, or [`Metric::Stm`] when slices are allowed.
    pub metric: Option<Metric>,
    /// Stop at the first answer that costs at most this much.
    pub max_length: Option<usize>,
    /// Keep improving for this many milliseconds.
    pub time: Option<u64>,
    /// How many of the cheapest answers to keep, if more than one.
    pub count: Option<usize>,
    /// How many bytes of tables may be built or loaded.
    pub memory: Option<u64>,
    /// How many positions the learned method keeps at each depth.
    pub beam: Option<usize>,
    /// The centre whose layer a teaching method builds first, unless another is further along.
    pub first_layer: Face,
    /// How many threads work on the one cube.
    pub threads: usize,
}

impl Options {
    /// The problem that these options set for `start`.
    pub fn problem(&self, start: Cube) -> Problem {
        let has_slices = self.moves != MoveSet::FACES && self.moves.iter().any(|it| it.layers == Layers::Slice);
        let metric = self.metric.unwrap_or(if has_slices { Metric::Stm } else { Metric::Htm });
        Problem {
            start,
            target: self.to,
            goal: self.goal,
            bottom: self.bottom,
            auf: self.auf,
            moves: self.moves,
            metric,
        }
    }

    /// The budget that they allow.
    pub fn budget(&self) -> Budget {
        Budget { max_cost: self.max_length, time: self.time, count: self.count.unwrap_or(1), threads: self.threads }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            method: Method::default(),
            to: Cube::SOLVED,
            goal: Goal::SOLVED,
            bottom: Face::D,
            auf: false,
            moves: MoveSet::FACES,
            metric: None,
            max_length: None,
            time: None,
            count: None,
            memory: None,
            beam: None,
            first_layer: Face::U,
            threads: 1,
        }
    }
}
