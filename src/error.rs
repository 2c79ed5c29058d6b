//! The errors of solving and of tables, and one type that holds those and the errors of reading.

use rubik_cube::{Answer, ErrorKind, Method, Metric, MoveSet, Refusal};

use crate::ReadError;

/// Any error of this library. `?` turns each of the others into it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// Text or stickers are not a cube.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A request cannot be met.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// A table cannot be had.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl Error {
    /// The cause, as JSON names it.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Read(error) => error.kind,
            Self::Solve(error) => error.kind(),
            Self::Table(_) => ErrorKind::Limit,
        }
    }

    /// The best answer found before the request went unmet.
    pub fn best(&self) -> Option<&Answer> {
        match self {
            Self::Solve(SolveError::Unmet { best, .. }) => best.as_deref(),
            Self::Solve(SolveError::TooSlow { best, .. }) => Some(best),
            _ => None,
        }
    }
}

/// Why a request cannot be met.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The method cannot honour an option, which this message names.
    #[error("{0}")]
    Option(String),
    /// An option is past a stated limit, which this message names.
    #[error("{0}")]
    Limit(String),
    /// No sequence of these moves, however long, reaches the goal.
    #[error("No sequence of the moves {0} takes this cube to the goal, however long it is. Allow more layers.")]
    Unreachable(MoveSet),
    /// The search ended with no answer, or with none within the maximum cost.
    #[error("{}", shortfall.message(*method, *limit))]
    Unmet {
        /// Why.
        shortfall: Shortfall,
        /// The method that searched.
        method: Method,
        /// The maximum cost and its metric, if one was set.
        limit: Option<(usize, Metric)>,
        /// The best answer that it did find.
        best: Option<Box<Answer>>,
    },
    /// The search ended with no actions that take a robot at most so many milliseconds.
    #[error("No answer was found that takes the robot {limit} ms or less. The quickest takes {} ms.", best.cost)]
    TooSlow {
        /// The milliseconds that were allowed.
        limit: usize,
        /// Whether the search was stopped, by its time limit or by its caller.
        is_stopped: bool,
        /// The quickest answer that it did find.
        best: Box<Answer>,
    },
}

impl SolveError {
    /// The cause, as JSON names it.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Option(_) => ErrorKind::Option,
            Self::Limit(_) => ErrorKind::Limit,
            Self::Unreachable(_) | Self::Unmet { shortfall: Shortfall::Impossible, .. } => ErrorKind::NoSolution,
            Self::Unmet { shortfall: Shortfall::Stopped, .. } => ErrorKind::Timeout,
            Self::Unmet { shortfall: Shortfall::Missed, .. } => ErrorKind::Missed,
            Self::TooSlow { is_stopped: true, .. } => ErrorKind::Timeout,
            Self::TooSlow { is_stopped: false, .. } => ErrorKind::Missed,
        }
    }
}

/// Why a search has no answer that meets the request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shortfall {
    /// It has established that there is none.
    Impossible,
    /// It was stopped, by its time limit or by its caller.
    Stopped,
    /// The method has done all that it can. Another may find one.
    Missed,
}

impl Shortfall {
    fn message(self, method: Method, limit: Option<(usize, Metric)>) -> String {
        let within = match limit {
            None => String::new(),
            Some((limit, Metric::Htm)) => format!(" of length {limit} or less"),
            Some((limit, metric)) => format!(" that costs {limit} or less in {metric}"),
        };
        match self {
            Self::Impossible => format!("This cube has no solution{within}."),
            Self::Stopped => format!("The search stopped before it found an answer{within}."),
            Self::Missed if limit.is_none() && method == Method::Learned => {
                "The network found no answer. Try a wider beam.".to_owned()
            }
            Self::Missed => format!(
                "The {method} method found no answer{within}. The optimal method can tell whether there is one."
            ),
        }
    }
}

/// Why a pruning table, or the network, cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// It does not fit in the free memory.
    #[error("There is not enough free memory for the table {name}, which takes {} MB.", bytes.div_ceil(1_000_000))]
    TooLarge {
        /// The table.
        name: &'static str,
        /// Its size.
        bytes: u64,
    },
    /// The search needs a table that it was not given, or that the options do not allow.
    #[error("This search needs a table, and the smallest takes {} MB of memory.", bytes.div_ceil(1_000_000))]
    Missing {
        /// The size of the smallest table that would do.
        bytes: u64,
    },
    /// It failed a check, for a fault in this program, in the machine or in storage.
    #[error("The table {name} is wrong: {cause}.")]
    Wrong {
        /// The table.
        name: &'static str,
        /// The check that it failed.
        cause: String,
    },
    /// The network's weights are missing or unreadable, for this reason.
    #[error("The network's weights cannot be used: {0}.")]
    Weights(String),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Read(error) => error.into(),
            _ => Self { best: error.best().cloned().map(Box::new), ..Self::new(error.kind(), error.to_string()) },
        }
    }
}

impl From<SolveError> for Refusal {
    fn from(error: SolveError) -> Self {
        Error::from(error).into()
    }
}

impl From<TableError> for Refusal {
    fn from(error: TableError) -> Self {
        Error::from(error).into()
    }
}
