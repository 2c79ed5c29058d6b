//! The messages between the page and its worker.
//!
//! The worker speaks first: anything sent before [`Message::Ready`] is lost. Each [`Request`] has an id,
//! which its replies repeat, so that the page can drop a reply that it no longer wants.

use serde::{Deserialize, Serialize};

use crate::{Answer, Bound, Cube, Face, Moves, Options, Refusal, Share, ShareBound, Turn};

/// Tells one request from every other.
pub type Id = u32;

/// From the page to the worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(clippy::large_enum_variant, reason = "requests are few, and none is kept")]
pub enum Request {
    /// Begin a task. Several may run at once, taking turns.
    Start(Id, Task),
    /// Stop a task at the end of its burst of work, and say no more about it. Tables are kept, even unfinished ones.
    Cancel(Id),
}

/// What a worker can do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Task {
    /// Solve a cube, after getting whatever its method cannot do without.
    Solve(Cube, Options),
    /// Do one share of an optimal search. Its answers and its progress carry no bound: [`Reply::RuledOut`] does.
    SolveShare(Cube, Options, Share),
    /// List the answers, cheapest first, with the goal built on each of these faces.
    List(Cube, Options, Vec<Face>),
    /// Get the table that these options allow, working only while there is nothing else to do.
    Prepare(Options),
    /// Ask the network how far the cube is from solved after each turn.
    Estimate(Cube),
}

/// From the worker to the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Message {
    /// This fraction of the solver has been downloaded.
    Loading(f32),
    /// The worker has loaded, and is listening.
    Ready,
    /// The worker failed to load or has panicked, for this reason, and is of no more use.
    Crashed(String),
    /// News of a task.
    Reply(Id, Reply),
}

/// News of a task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Reply {
    /// This fraction of a table has been built or downloaded.
    Preparing(f32),
    /// An answer that is shorter than any before it.
    Better(Answer),
    /// The search goes on.
    Progress(Progress),
    /// A share's bound has risen.
    RuledOut(ShareBound),
    /// The search has ended with this answer.
    Solved(Answer),
    /// More answers of a listing, or none, and how far it has come.
    Listed(Listing),
    /// The request cannot be met.
    Refused(Refusal),
    /// The table is at hand.
    Prepared,
    /// The estimated distance after each of [`Turn::ALL`].
    Estimates([f32; Turn::COUNT]),
    /// Something other than the request is at fault, such as a download.
    Failed(String),
}

impl Reply {
    /// Whether it ends its task.
    pub const fn is_last(&self) -> bool {
        match self {
            Self::Listed(listing) => listing.is_last,
            _ => !matches!(self, Self::Preparing(_) | Self::Better(_) | Self::Progress(_) | Self::RuledOut(_)),
        }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    /// No answer is shorter than this.
    pub at_least: Bound,
    /// An estimate of the part of the work that is done, if the method has one.
    pub fraction: Option<f32>,
    /// How long it has searched, not counting the time to get its tables.
    pub millis: f64,
}

/// News of a [`Task::List`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    /// How many answers have been sent before these.
    pub first: usize,
    /// Each new answer, after the face that it builds the goal on.
    pub answers: Vec<(Face, Moves)>,
    /// The cost that is being searched.
    pub depth: usize,
    /// An estimate of the part of that cost that is done.
    pub fraction: f32,
    /// How long it has searched.
    pub millis: f64,
    /// Whether the listing has ended.
    pub is_last: bool,
}
