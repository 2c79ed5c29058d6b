//! Lower bounds, which are what lets an answer be called shortest.
//!
//! A bound is checked by search and not proved, so it is guarded by its type instead: only a search makes one, a bound
//! on part of a search is another type, and there is one rule for putting bounds together.

use serde::{Deserialize, Serialize};

/// A cost that no answer to some problem is below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Bound(usize);

impl Bound {
    /// The bound that says nothing.
    pub const NONE: Self = Self(0);

    /// For a search that has ruled out every answer below `cost`, and for nobody else.
    #[doc(hidden)]
    pub const fn established(cost: usize) -> Self {
        Self(cost)
    }

    /// The cost.
    pub const fn cost(self) -> usize {
        self.0
    }

    /// The higher of two bounds, when an answer of this cost is known. A bound above that cost is false, and is
    /// dropped. It is never lowered to fit, since that would call the answer shortest on the word of a faulty search.
    pub(crate) fn merged(self, other: Self, cost: usize) -> Self {
        [self, other].into_iter().filter(|bound| bound.0 <= cost).max().unwrap_or(Self::NONE)
    }

    /// The bound of a whole search, which is the least of its shares'. It is none until every share has reported.
    #[doc(hidden)]
    pub fn of_shares(reports: &[ShareBound]) -> Self {
        let count = reports.first().map_or(0, |report| report.share.count);
        let best_of = |index| {
            let reports = reports.iter().filter(move |report| report.share == Share { index, count });
            reports.map(|report| report.at_least).max().unwrap_or(0)
        };
        Self((0..count).map(best_of).min().unwrap_or(0))
    }
}

/// One part of an optimal search that is split among workers with no memory in common.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Share {
    /// Which part, from 0.
    pub index: usize,
    /// How many parts there are.
    pub count: usize,
}

impl Share {
    /// A search that is not split.
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

/// A length that no answer in one share is below. Alone it says nothing of the cube: see [`Bound::of_shares`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ShareBound {
    share: Share,
    at_least: usize,
}

impl ShareBound {
    /// For a search that has ruled out every answer in `share` below the length `at_least`.
    pub const fn established(share: Share, at_least: usize) -> Self {
        Self { share, at_least }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refuted_bound_is_dropped_and_never_lowered_to_fit() {
        assert_eq!(Bound(3).merged(Bound(5), 5), Bound(5));
        assert_eq!(Bound(3).merged(Bound(6), 5), Bound(3));
        assert_eq!(Bound(7).merged(Bound(6), 5), Bound::NONE);
    }

    #[test]
    fn shares_bound_the_whole_only_when_all_of_one_split_have_reported() {
        let report = |index, count, at_least| ShareBound::established(Share { index, count }, at_least);
        assert_eq!(Bound::of_shares(&[]), Bound::NONE);
        assert_eq!(Bound::of_shares(&[report(7, 1000, 19)]), Bound::NONE);
        assert_eq!(Bound::of_shares(&[report(0, 2, 17), report(0, 2, 17)]), Bound::NONE);
        assert_eq!(Bound::of_shares(&[report(0, 2, 17), report(1, 3, 17)]), Bound::NONE);
        assert_eq!(Bound::of_shares(&[report(0, 2, 17), report(1, 2, 15), report(1, 2, 16)]), Bound(16));
    }
}
