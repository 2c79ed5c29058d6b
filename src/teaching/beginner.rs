//! Layer by layer. No sequence is longer than nine turns, and most come in twos: a mirror image, or the same
//! turns backwards.

use rubik_cube::Face::{self, B, D, F, L, R, U};

use super::rules::{Objective, Pace, Sequence, StageRules};
use super::words;

/// Every face, those that are easiest to turn first.
pub const ALL_FACES: &[Face] = &[F, R, L, U, D, B];

/// The stages, in order.
pub static STAGES: [StageRules; 7] = [
    StageRules {
        name: "Cross",
        explanation: "Make the {U} cross on top, one edge at a time. An edge is a piece with two colours. The centres \
            never change places, so they show each piece's slot: the place where it belongs.",
        first_layer: U,
        marks: "UF UR UB UL",
        goal: Objective::OneMore,
        faces: ALL_FACES,
        sequences: &[],
        pace: Pace::Objective,
        describe: words::cross_edge,
    },
    StageRules {
        name: "First-layer corners",
        explanation: "With the cross underneath, put in the four {D} corners to finish the bottom layer. A corner is \
            a piece with three colours. Bring each above its slot, then drop it in.",
        first_layer: D,
        marks: "DFR",
        goal: Objective::Slot,
        faces: &[U],
        sequences: &[
            Sequence::new(
                "right drop",
                "R U R'",
                "Above its slot, the corner has {D} facing right. So lift the right side, turn the top to join the \
                corner to the cross, and lower the right side again.",
            ),
            Sequence::new(
                "front drop",
                "F' U' F",
                "Above its slot, the corner has {D} facing you. So lift the slot with the front, turn the top to \
                join the corner to the cross, and turn the front back.",
            ),
            Sequence::new(
                "twist and drop",
                "R U2 R' U' R U R'",
                "Above its slot, the corner has {D} facing up. The first four turns twist it so that {D} faces \
                right, and the last three are the right drop.",
            ),
        ],
        pace: Pace::Sequence,
        describe: words::one_piece,
    },
    StageRules {
        name: "Middle edges",
        explanation: "Fill the middle layer with the four edges that have no {U} on them. Each one picks up the \
            corner below its slot, and the two go in together.",
        first_layer: D,
        marks: "FR",
        goal: Objective::Slot,
        faces: &[U],
        sequences: &[
            Sequence::new(
                "right insert",
                "R U' R' U' F' U F",
                "The edge has {R} on top, so line it up across from the {R} centre, at the top left. Three turns lift \
                the corner out and join it to the edge. Four more put both in.",
            ),
            Sequence::new(
                "front insert",
                "F' U F U R U' R'",
                "The edge has {F} on top, so line it up across from the {F} centre, at the top back. Three turns lift \
                the corner out and join it to the edge. Four more put both in.",
            ),
        ],
        pace: Pace::Sequence,
        describe: words::one_piece,
    },
    StageRules {
        name: "Top cross",
        explanation: "Two layers are done. Now make the {U} cross on top. From here on, each sequence breaks the lower \
            layers and mends them again, so always finish it.",
        first_layer: D,
        marks: "UF UR UB UL",
        goal: Objective::OnTop,
        faces: &[],
        sequences: &[
            Sequence::new("line flip", "F R U R' U' F'", "This sequence turns over the front and back edges."),
            Sequence::new(
                "L flip",
                "F U R U' R' F'",
                "This sequence turns over the front and right edges. It is the line flip backwards.",
            ),
        ],
        pace: Pace::Sequence,
        describe: words::top_cross,
    },
    StageRules {
        name: "Top face",
        explanation: "Twist the top corners until the whole top is {U}. Their other colours need not match yet.",
        first_layer: D,
        marks: "UFR UBR UBL UFL",
        goal: Objective::OnTop,
        faces: &[],
        sequences: &[
            Sequence::new(
                "Sune",
                "R U R' U R U2 R'",
                "The sequence called Sune twists every top corner but the front left one, and keeps the cross.",
            ),
            Sequence::new(
                "Anti-Sune",
                "R U2 R' U' R U' R'",
                "Anti-Sune, which is Sune backwards, twists every top corner but the back right one, and keeps the \
                cross.",
            ),
        ],
        pace: Pace::Sequence,
        describe: words::top_face,
    },
    StageRules {
        name: "Top corners",
        explanation: "Move the top corners to their own slots, keeping {U} on top.",
        first_layer: D,
        marks: "UFR UBR UBL UFL",
        goal: Objective::Home,
        faces: &[U],
        sequences: &[Sequence::new(
            "corner cycle",
            "R' F R' B2 R F' R' B2 R2",
            "The corner cycle leaves the front left corner alone, and moves the other three round clockwise.",
        )],
        pace: Pace::Sequence,
        describe: words::top_corners,
    },
    StageRules {
        name: "Top edges",
        explanation: "Move the top edges to their own slots, and the cube is solved.",
        first_layer: D,
        marks: "UF UR UB UL",
        goal: Objective::Home,
        faces: &[],
        sequences: &[
            Sequence::new(
                "clockwise edge cycle",
                "F2 U L R' F2 L' R U F2",
                "This cycle leaves the back edge alone, and moves the other three round clockwise.",
            ),
            Sequence::new(
                "anticlockwise edge cycle",
                "F2 U' L R' F2 L' R U' F2",
                "This cycle leaves the back edge alone, and moves the other three round anticlockwise.",
            ),
        ],
        pace: Pace::Sequence,
        describe: words::top_edges,
    },
];
