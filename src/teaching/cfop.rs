//! CFOP, as speedcubers do it: the cross, the first two layers in pairs, then one sequence to orient the last layer
//! (OLL) and one to permute it (PLL). The cases have their customary numbers and names.

use rubik_cube::Face::{D, U};

use super::beginner::ALL_FACES;
use super::rules::{Objective, Pace, Sequence, StageRules};
use super::words;

const LAST_LAYER: &str = "UF UR UB UL UFR UBR UBL UFL";

/// The stages, in order.
pub static STAGES: [StageRules; 4] = [
    StageRules {
        name: "Cross",
        explanation: "Make the {D} cross on the bottom, planning all four edges at once. It never takes more than \
            eight turns.",
        first_layer: D,
        marks: "DF DR DB DL",
        goal: Objective::Home,
        faces: ALL_FACES,
        sequences: &[],
        pace: Pace::Objective,
        describe: words::whole_cross,
    },
    StageRules {
        name: "F2L",
        explanation: "Finish the first two layers. Join each {D} corner to the edge that belongs above it, and put \
            the pair in as one. The easiest pair goes first.",
        first_layer: D,
        marks: "DFR FR",
        goal: Objective::Slot,
        faces: &[U],
        sequences: &[
            trigger("R U R'"),
            trigger("R U' R'"),
            trigger("R U2 R'"),
            trigger("F' U' F"),
            trigger("F' U F"),
            trigger("F' U2 F"),
        ],
        pace: Pace::Objective,
        describe: words::pair,
    },
    StageRules {
        name: "OLL",
        explanation: "Orient the last layer: make the whole top {U} with one sequence, chosen from 57 by the \
            pattern of the {U} stickers.",
        first_layer: D,
        marks: LAST_LAYER,
        goal: Objective::OnTop,
        faces: &[],
        sequences: &OLL,
        pace: Pace::Sequence,
        describe: words::orientation_case,
    },
    StageRules {
        name: "PLL",
        explanation: "Permute the last layer: move every top piece to its own slot with one sequence, chosen from 21.",
        first_layer: D,
        marks: LAST_LAYER,
        goal: Objective::Home,
        faces: &[U],
        sequences: &PLL,
        pace: Pace::Sequence,
        describe: words::permutation_case,
    },
];

const fn trigger(written: &'static str) -> Sequence {
    let why = "A trigger lifts one slot to the top, turns the top, and lowers the slot again, so the cross and the \
        finished pairs stay as they are.";
    Sequence::new("trigger", written, why)
}

const fn oll(name: &'static str, written: &'static str) -> Sequence {
    Sequence::new(name, written, "Its sequence turns every {U} sticker to the top, and keeps the first two layers.")
}

static OLL: [Sequence; 57] = [
    oll("OLL 1 (dot)", "R U2 R2 F R F' U2 R' F R F'"),
    oll("OLL 2 (dot)", "r U r' U2 r U2 R' U2 R U' r'"),
    oll("OLL 3 (dot)", "f R U R' U' f' U' F R U R' U' F'"),
    oll("OLL 4 (dot)", "f R U R' U' f' U F R U R' U' F'"),
    oll("OLL 5 (square)", "r' U2 R U R' U r"),
    oll("OLL 6 (square)", "r U2 R' U' R U' r'"),
    oll("OLL 7 (small lightning)", "r U R' U R U2 r'"),
    oll("OLL 8 (small lightning)", "r' U' R U' R' U2 r"),
    oll("OLL 9 (fish)", "R U R' U' R' F R2 U R' U' F'"),
    oll("OLL 10 (fish)", "R U R' U R' F R F' R U2 R'"),
    oll("OLL 11 (small lightning)", "r U R' U R' F R F' R U2 r'"),
    oll("OLL 12 (small lightning)", "F R U R' U' F' U F R U R' U' F'"),
    oll("OLL 13 (knight move)", "F U R U' R2 F' R U R U' R'"),
    oll("OLL 14 (knight move)", "R' F R U R' F' R F U' F'"),
    oll("OLL 15 (knight move)", "r' U' r R' U' R U r' U r"),
    oll("OLL 16 (knight move)", "r U r' R U R' U' r U' r'"),
    oll("OLL 17 (dot)", "R U R' U R' F R F' U2 R' F R F'"),
    oll("OLL 18 (dot)", "r U R' U R U2 r2 U' R U' R' U2 r"),
    oll("OLL 19 (dot)", "M U R U R' U' M' R' F R F'"),
    oll("OLL 20 (dot)", "r U R' U' M2 U R U' R' U' M'"),
    oll("OLL 21 (H)", "R U2 R' U' R U R' U' R U' R'"),
    oll("OLL 22 (Pi)", "R U2 R2 U' R2 U' R2 U2 R"),
    oll("OLL 23 (headlights)", "R2 D' R U2 R' D R U2 R"),
    oll("OLL 24 (chameleon)", "r U R' U' r' F R F'"),
    oll("OLL 25 (bowtie)", "F' r U R' U' r' F R"),
    oll("OLL 26 (Anti-Sune)", "R U2 R' U' R U' R'"),
    oll("OLL 27 (Sune)", "R U R' U R U2 R'"),
    oll("OLL 28 (corners done)", "r U R' U' M U R U' R'"),
    oll("OLL 29 (awkward)", "R U R' U' R U' R' F' U' F R U R'"),
    oll("OLL 30 (awkward)", "F R' F R2 U' R' U' R U R' F2"),
    oll("OLL 31 (P shape)", "R' U' F U R U' R' F' R"),
    oll("OLL 32 (P shape)", "L U F' U' L' U L F L'"),
    oll("OLL 33 (T shape)", "R U R' U' R' F R F'"),
    oll("OLL 34 (C shape)", "R U R2 U' R' F R U R U' F'"),
    oll("OLL 35 (fish)", "R U2 R2 F R F' R U2 R'"),
    oll("OLL 36 (W shape)", "L' U' L U' L' U L U L F' L' F"),
    oll("OLL 37 (fish)", "F R' F' R U R U' R'"),
    oll("OLL 38 (W shape)", "R U R' U R U' R' U' R' F R F'"),
    oll("OLL 39 (big lightning)", "L F' L' U' L U F U' L'"),
    oll("OLL 40 (big lightning)", "R' F R U R' U' F' U R"),
    oll("OLL 41 (awkward)", "R U R' U R U2 R' F R U R' U' F'"),
    oll("OLL 42 (awkward)", "R' U' R U' R' U2 R F R U R' U' F'"),
    oll("OLL 43 (P shape)", "F' U' L' U L F"),
    oll("OLL 44 (P shape)", "F U R U' R' F'"),
    oll("OLL 45 (T shape)", "F R U R' U' F'"),
    oll("OLL 46 (C shape)", "R' U' R' F R F' U R"),
    oll("OLL 47 (L shape)", "F' L' U' L U L' U' L U F"),
    oll("OLL 48 (L shape)", "F R U R' U' R U R' U' F'"),
    oll("OLL 49 (L shape)", "r U' r2 U r2 U r2 U' r"),
    oll("OLL 50 (L shape)", "r' U r2 U' r2 U' r2 U r'"),
    oll("OLL 51 (line)", "F U R U' R' U R U' R' F'"),
    oll("OLL 52 (line)", "R U R' U R U' B U' B' R'"),
    oll("OLL 53 (L shape)", "r' U' R U' R' U R U' R' U2 r"),
    oll("OLL 54 (L shape)", "r U R' U R U' R' U R U2 r'"),
    oll("OLL 55 (line)", "R U2 R2 U' R U' R' U2 F R F'"),
    oll("OLL 56 (line)", "r U r' U R U' R' U R U' R' r U' r'"),
    oll("OLL 57 (corners done)", "R U R' U' M' U R U' r'"),
];

const THREE_CORNERS: &str = "Its sequence moves three corners round.";
const THREE_EDGES: &str = "Its sequence moves three edges round.";
const THREE_OF_EACH: &str = "Its sequence moves three corners round, and three edges.";
const FOUR_CORNERS: &str = "Its sequence swaps four corners, in twos.";
const FOUR_EDGES: &str = "Its sequence swaps four edges, in twos.";
const NEIGHBOURS: &str = "Its sequence swaps two neighbouring corners, and two edges.";
const DIAGONAL: &str = "Its sequence swaps two opposite corners, and two edges.";

static PLL: [Sequence; 21] = [
    Sequence::new("Aa perm", "x R' U R' D2 R U' R' D2 R2 x'", THREE_CORNERS),
    Sequence::new("Ab perm", "x R2 D2 R U R' D2 R U' R x'", THREE_CORNERS),
    Sequence::new("E perm", "x' R U' R' D R U R' D' R U R' D R U' R' D' x", FOUR_CORNERS),
    Sequence::new("F perm", "R' U' F' R U R' U' R' F R2 U' R' U' R U R' U R", NEIGHBOURS),
    Sequence::new("Ga perm", "R2 U R' U R' U' R U' R2 U' D R' U R D'", THREE_OF_EACH),
    Sequence::new("Gb perm", "R' U' R U D' R2 U R' U R U' R U' R2 D", THREE_OF_EACH),
    Sequence::new("Gc perm", "R2 U' R U' R U R' U R2 U D' R U' R' D", THREE_OF_EACH),
    Sequence::new("Gd perm", "R U R' U' D R2 U' R U' R' U R' U R2 D'", THREE_OF_EACH),
    Sequence::new("H perm", "M2 U M2 U2 M2 U M2", FOUR_EDGES),
    Sequence::new("Ja perm", "R' U L' U2 R U' R' U2 R L", NEIGHBOURS),
    Sequence::new("Jb perm", "R U R' F' R U R' U' R' F R2 U' R'", NEIGHBOURS),
    Sequence::new("Na perm", "R U R' U R U R' F' R U R' U' R' F R2 U' R' U2 R U' R'", DIAGONAL),
    Sequence::new("Nb perm", "R' U R U' R' F' U' F R U R' F R' F' R U' R", DIAGONAL),
    Sequence::new("Ra perm", "R U' R' U' R U R D R' U' R D' R' U2 R'", NEIGHBOURS),
    Sequence::new("Rb perm", "R2 F R U R U' R' F' R U2 R' U2 R", NEIGHBOURS),
    Sequence::new("T perm", "R U R' U' R' F R2 U' R' U' R U R' F'", NEIGHBOURS),
    Sequence::new("Ua perm", "R U' R U R U R U' R' U' R2", THREE_EDGES),
    Sequence::new("Ub perm", "R2 U R U R' U' R' U' R' U R'", THREE_EDGES),
    Sequence::new("V perm", "R' U R' U' y R' F' R2 U' R' U R' F R F", DIAGONAL),
    Sequence::new("Y perm", "F R U' R' U' R U R' F' R U R' U' R' F R F'", DIAGONAL),
    Sequence::new("Z perm", "M' U M2 U M2 U M' U2 M2", FOUR_EDGES),
];
