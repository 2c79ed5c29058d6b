//! Builds the parts of a layout one after another.

use super::breadth_first::BreadthFirstFill;
use super::layout::Parts;
use super::walks::Walks;
use super::{Layout, MoveTables, PhaseOne, PhaseTwo};
use crate::{BadTable, Build, BuildProgress};

pub(super) struct Builder {
    layout: Layout,
    moves: Box<MoveTables>,
    part: Part,
}

/// The part being built. Each one's scratch memory is freed before the next is started.
enum Part {
    Endings(Walks),
    One(BreadthFirstFill<PhaseOne>),
    Two(BreadthFirstFill<PhaseTwo>),
}

impl Builder {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            moves: MoveTables::generate(layout.rules.has_five_faces()),
            part: Part::Endings(Walks::new(layout.rules, layout.ending)),
        }
    }
}

impl Build for Builder {
    fn advance(&mut self, table: &mut [u8]) -> Result<BuildProgress, BadTable> {
        let Self { layout, moves, part } = self;
        let mut words: &mut [u64] = bytemuck::cast_slice_mut(table);
        let Parts { endings, move_masks, mut one, mut two } =
            layout.split(|count| words.split_off_mut(..count).expect("a table has its layout's size"));
        // Each part's share of the time is rough, and is only for the progress bar.
        let (done, before, share) = match part {
            Part::Endings(walks) => {
                (walks.advance(&moves.one, bytemuck::cast_slice_mut(endings), move_masks)?, 0.0, 0.5)
            }
            Part::One(fill) => (fill.advance(&moves.one, &mut one[..=layout.depth_one()])?, 0.5, 0.1),
            Part::Two(fill) => (fill.advance(&moves.two, &mut two[..=layout.depth_two()])?, 0.6, 0.4),
        };
        if done == 1.0 {
            *part = match part {
                Part::Endings(_) => Part::One(BreadthFirstFill::new(layout.rules, layout.one)),
                Part::One(_) => Part::Two(BreadthFirstFill::new(layout.rules, layout.two)),
                Part::Two(_) => return Ok(BuildProgress::Done),
            };
        }
        Ok(BuildProgress::Building(before + share * done))
    }
}
