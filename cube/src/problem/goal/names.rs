//! The goals that cubers have names for. Those that begin a solve are built on the bottom, or on the left for Roux.

use super::Goal;
use crate::Sticker;

/// A goal with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedGoal {
    /// What to call it on the command line and in JSON.
    pub name: &'static str,
    /// What it asks for, in a few words.
    pub meaning: &'static str,
    /// The goal.
    pub goal: Goal,
}

impl NamedGoal {
    /// Every named goal.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        named("solved",       "UUUUUUUUU RRRRRRRRR FFFFFFFFF DDDDDDDDD LLLLLLLLL BBBBBBBBB", "the whole cube"),
        named("cross",        "----U---- ----R--R- ----F--F- -D-DDD-D- ----L--L- ----B--B-", "the four bottom edges"),
        named("xcross",       "----U---- ---RR-RR- ----FF-FF -DDDDD-D- ----L--L- ----B--B-", "the cross and the front-right pair"),
        named("xxcross",      "----U---- ---RRRRRR ----FF-FF -DDDDD-DD ----L--L- ---BB-BB-", "the cross and both pairs on the right"),
        named("pair-fr",      "----U---- ---RR-R-- ----FF--F --D-D---- ----L---- ----B----", "the front-right pair alone"),
        named("pair-fl",      "----U---- ----R---- ---FF-F-- D---D---- ----LL--L ----B----", "the front-left pair alone"),
        named("pair-br",      "----U---- ----RR--R ----F---- ----D---D ----L---- ---BB-B--", "the back-right pair alone"),
        named("pair-bl",      "----U---- ----R---- ----F---- ----D-D-- ---LL-L-- ----BB--B", "the back-left pair alone"),
        named("f2l",          "----U---- ---RRRRRR ---FFFFFF DDDDDDDDD ---LLLLLL ---BBBBBB", "the first two layers"),
        named("oll",          "UUUUUUUUU ---RRRRRR ---FFFFFF DDDDDDDDD ---LLLLLL ---BBBBBB", "two layers, and the top face one colour"),
        named("eo",           "-o-oUo-o- ----R---- ---oFo--- -o-oDo-o- ----L---- ---oBo---", "every edge oriented, on the front-back axis"),
        named("eoline",       "-o-oUo-o- ----R---- ---oFo-F- -D-oDo-D- ----L---- ---oBo-B-", "EO, and the front and back edges of the bottom"),
        named("eocross",      "-o-oUo-o- ----R--R- ---oFo-F- -D-DDD-D- ----L--L- ---oBo-B-", "EO and the cross"),
        named("2x2x2",        "----U---- ----R---- ----F---- ---DD-DD- ---LL-LL- ----BB-BB", "the block at the bottom-back-left corner"),
        named("2x2x3",        "----U---- ----R---- ---FF-FF- DD-DD-DD- ---LLLLLL ----BB-BB", "the block along the bottom-left edge"),
        named("first-block",  "--------- --------- ---F--F-- D--D--D-- ---LLLLLL -----B--B", "Roux's block on the left"),
        named("second-block", "--------- ---RRRRRR ---F-FF-F D-DD-DD-D ---LLLLLL ---B-BB-B", "both of Roux's blocks"),
        named("cmll",         "U-U---U-U R-RRRRRRR F-FF-FF-F D-DD-DD-D L-LLLLLLL B-BB-BB-B", "both of Roux's blocks, and the top corners"),
        named("dr",           "UUUUUUUUU --------- ---FFF--- UUUUUUUUU --------- ---FFF---", "domino reduction, on the top-bottom axis"),
        named("corners",      "U-U-U-U-U R-R-R-R-R F-F-F-F-F D-D-D-D-D L-L-L-L-L B-B-B-B-B", "the eight corners"),
        named("edges",        "-U-UUU-U- -R-RRR-R- -F-FFF-F- -D-DDD-D- -L-LLL-L- -B-BBB-B-", "the twelve edges"),
    ];
}

/// `faces` has a space after each nine symbols.
const fn named(name: &'static str, faces: &str, meaning: &'static str) -> NamedGoal {
    let (mut symbols, mut index) = ([0; Sticker::COUNT], 0);
    while index < Sticker::COUNT {
        symbols[index] = faces.as_bytes()[index + index / 9];
        index += 1;
    }
    NamedGoal { name, meaning, goal: Goal(symbols) }
}
