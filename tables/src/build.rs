//! How every table is built: in short bursts of work, into memory that the caller owns.

/// How far a build has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BuildProgress {
    /// About this fraction of the time has been spent.
    Building(f32),
    /// The table is complete, and has passed its checks.
    Done,
}

/// A table that failed its own checks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a pruning table is wrong: {0}")]
pub struct BadTable(pub String);

/// A table under construction.
pub trait Build: Send {
    /// Works for about 20 ms on every thread of the current rayon pool.
    ///
    /// `table` is the same memory on each call: zero at first, of the table's size, and aligned to 64 bytes.
    fn advance(&mut self, table: &mut [u8]) -> Result<BuildProgress, BadTable>;
}

/// A table that is too large to embed, and is built where it is used.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    /// What it is called in the cache and in messages.
    pub name: &'static str,
    /// The checksum of its contents, which is checked after every build and on every load. A change to the contents
    /// fails the next build, with a message that gives the new checksum.
    pub checksum: u64,
    /// Its size.
    pub bytes: u64,
    /// Starts building it.
    #[doc(hidden)]
    pub build: fn() -> Box<dyn Build>,
}
