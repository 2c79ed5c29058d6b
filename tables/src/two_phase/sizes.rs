//! The sizes on offer for each set of rules, and how many states they have to hold.

use rubik_cube::Metric;

use super::Layout;
use super::layout::PerimeterLayout;
use crate::Table;
use crate::rules::Rules;

/// A layout that is built where it is used.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    /// Its name, its checksum and its builder.
    pub table: Table,
    /// What it holds.
    pub layout: Layout,
}

/// Small enough that a page can load its solver at once. It serves until a larger one has been built.
pub const EMBEDDED_IN_WASM: Layout = FACE_TURNS.layout((5, &[10, 16]), 4, (6, &[8, 16]));

/// What the command and the library use for face turns, unless they are allowed more memory.
pub const EMBEDDED_NATIVELY: Layout = FACE_TURNS.layout((8, &[7, 16, 24]), 6, (10, &[5, 10, 16, 24]));

macro_rules! size {
    ($name:literal, $checksum:literal, $layout:expr) => {{
        const LAYOUT: Layout = $layout;
        let table = Table { name: $name, checksum: $checksum, bytes: LAYOUT.bytes(), build: || LAYOUT.builder() };
        Size { table, layout: LAYOUT }
    }};
}

/// The sizes that are not embedded. Those of one set of rules come smallest first.
pub const SIZES: &[Size] = &[
    #[cfg(target_arch = "wasm32")]
    size!("two-phase-small", 0x89a8_c4b2_a58a_6ee0, FACE_TURNS.layout((7, &[10, 14, 24]), 5, (9, &[4, 9, 14, 24]))),
    #[cfg(target_arch = "wasm32")]
    size!("two-phase-medium", 0xdeec_a59f_9787_c3f6, EMBEDDED_NATIVELY),
    size!(
        "two-phase-large",
        0x78f0_eae9_92e8_1ee0,
        FACE_TURNS.layout((8, &[10, 24]), 8, (11, &[8, 12, 16, 24])).with_move_masks(9)
    ),
    size!("qtm", 0x4783_6024_eb89_9bfe, QTM.layout((9, &[8, 16, 24]), 7, (14, &[12, 16]))),
    size!("qtm-large", 0x5950_6895_18bb_bb5a, QTM.layout((9, &[12, 24]), 8, (16, &[12, 16]))),
    size!("axial", 0xae68_2dc9_a5c3_81c4, AXIAL.layout((6, &[12, 24]), 5, (8, &[8, 16]))),
    size!("axial-large", 0x5c63_4413_e676_4806, AXIAL.layout((6, &[16]), 6, (8, &[16]))),
    size!("axial-qtm", 0xfc9d_f5f8_0108_d6a6, AXIAL_QTM.layout((7, &[12, 24]), 6, (12, &[12, 16]))),
    size!("axial-qtm-large", 0x34ba_efe2_25e8_ef68, AXIAL_QTM.layout((7, &[16]), 7, (13, &[16]))),
    size!("five-faces", 0x5887_cc3e_5fa5_0bf2, FIVE.layout((8, &[8, 16, 24]), 6, (10, &[6, 12, 16]))),
    size!("five-faces-large", 0xfbb4_03cb_34ab_9591, FIVE.layout((9, &[8, 16, 24]), 7, (10, &[12, 16]))),
    size!("five-faces-qtm", 0x33c5_18d2_5917_edf6, FIVE_QTM.layout((9, &[8, 16, 24]), 7, (15, &[8, 12, 16]))),
    size!("five-faces-qtm-large", 0x8980_bafb_d968_1ae7, FIVE_QTM.layout((10, &[8, 16, 24]), 8, (16, &[12, 16]))),
    size!("five-faces-axial", 0xcf89_1b2c_eeb8_2ffd, FIVE_AXIAL.layout((7, &[6, 16]), 5, (8, &[8, 16]))),
    size!("five-faces-axial-large", 0x27e8_27dd_5a8c_cb07, FIVE_AXIAL.layout((7, &[12, 24]), 6, (8, &[16]))),
    size!("five-faces-axial-qtm", 0x3a78_628d_4812_7887, FIVE_AXIAL_QTM.layout((8, &[6, 16]), 6, (13, &[8, 12, 16]))),
    size!(
        "five-faces-axial-qtm-large",
        0x5ced_e317_a50a_b2fa,
        FIVE_AXIAL_QTM.layout((8, &[12, 24]), 7, (14, &[12, 16]))
    ),
];

/// How many states lie at each cost from the goal of each phase, under one set of rules.
///
/// Those of face turns are as Herbert Kociemba published them. The others are this builder's own counts, except for
/// the round numbers at the end of each list, which are estimates and only size the filters.
struct Census {
    rules: Rules,
    one: &'static [u64],
    two: &'static [u64],
    /// The greatest cost up to which a build may count the states of each phase, which it must hold in memory to do.
    counted: (usize, usize),
}

const FACE_TURNS: Census = Census {
    rules: Rules::FACE_TURNS,
    one: &[1, 4, 50, 592, 7_156, 87_236, 1_043_817, 12_070_278, 124_946_368],
    two: &[1, 10, 67, 456, 3_079, 19_948, 123_074, 736_850, 4_185_118, 22_630_733, 116_767_872, 552_538_680],
    counted: (7, 9),
};

#[rustfmt::skip]
const QTM: Census = Census {
    rules: Rules::new(Metric::Qtm, false),
    one: &[1, 4, 34, 312, 2_772, 24_996, 225_949, 2_017_078, 17_554_890, 140_000_000],
    two: &[
        1, 4, 10, 36, 123, 368, 1_192, 3_792, 11_263, 34_352, 102_638, 287_320, 810_144, 2_261_028, 5_941_838,
        16_000_000, 42_000_000,
    ],
    counted: (8, 14),
};

const AXIAL: Census = Census {
    rules: Rules::new(Metric::Axial, false),
    one: &[1, 6, 132, 2_953, 69_582, 1_633_644, 37_000_000],
    two: &[1, 21, 195, 2_155, 19_740, 164_281, 1_176_567, 7_463_608, 43_000_000],
    counted: (5, 7),
};

const AXIAL_QTM: Census = Census {
    rules: Rules::new(Metric::AxialQtm, false),
    one: &[1, 6, 76, 1_081, 15_694, 226_930, 3_269_948, 44_861_272],
    two: &[1, 8, 13, 96, 467, 1_082, 5_845, 22_462, 59_704, 253_702, 759_241, 2_069_654, 7_000_000, 19_000_000],
    counted: (6, 11),
};

const FIVE: Census = Census {
    rules: Rules::new(Metric::Htm, true),
    one: &[1, 3, 31, 315, 3_123, 31_213, 306_558, 2_915_811, 26_000_000, 200_000_000],
    two: &[1, 9, 50, 284, 1_607, 8_790, 46_174, 242_549, 1_234_443, 6_174_977, 30_000_000],
    counted: (7, 8),
};

#[rustfmt::skip]
const FIVE_QTM: Census = Census {
    rules: Rules::new(Metric::Qtm, true),
    one: &[1, 3, 21, 157, 1_137, 8_361, 61_570, 445_464, 3_158_642, 22_000_000, 135_000_000],
    two: &[
        1, 4, 9, 28, 90, 244, 700, 2_044, 5_523, 15_084, 42_664, 114_780, 304_757, 830_744, 2_162_377, 5_600_000,
        14_000_000,
    ],
    counted: (8, 14),
};

const FIVE_AXIAL: Census = Census {
    rules: Rules::new(Metric::Axial, true),
    one: &[1, 4, 70, 1_176, 20_149, 332_832, 5_346_688, 75_000_000],
    two: &[1, 19, 125, 1_196, 8_201, 58_443, 391_778, 2_435_714, 15_000_000],
    counted: (5, 7),
};

#[rustfmt::skip]
const FIVE_AXIAL_QTM: Census = Census {
    rules: Rules::new(Metric::AxialQtm, true),
    one: &[1, 4, 40, 427, 4_642, 50_039, 543_311, 5_769_205, 57_000_000],
    two: &[
        1, 8, 11, 64, 309, 600, 2_620, 10_230, 22_762, 90_256, 302_966, 712_082, 2_500_000, 7_000_000, 18_000_000,
    ],
    counted: (6, 11),
};

/// The cost that a perimeter reaches, and the bits given to each key in its outer filters, outermost first.
type Reach = (usize, &'static [u8]);

impl Census {
    /// The layout with these perimeters, and with endings up to this cost.
    const fn layout(&self, one: Reach, ending: usize, two: Reach) -> Layout {
        const fn perimeter(states: &'static [u64], counted: usize, (depth, bits): Reach) -> PerimeterLayout {
            PerimeterLayout { states, counted: if counted < depth { counted } else { depth - 1 }, depth, bits }
        }
        let (one, two) = (perimeter(self.one, self.counted.0, one), perimeter(self.two, self.counted.1, two));
        Layout { rules: self.rules, one, two, ending, move_mask_bits: 0 }
    }
}

impl Layout {
    pub(super) const fn with_move_masks(self, bits: u8) -> Self {
        Self { move_mask_bits: bits, ..self }
    }
}

/// A small layout for each set of rules.
#[cfg(test)]
pub(super) fn for_tests() -> [Layout; Rules::COUNT] {
    let all = [FACE_TURNS, QTM, AXIAL, AXIAL_QTM, FIVE, FIVE_QTM, FIVE_AXIAL, FIVE_AXIAL_QTM];
    all.map(|census| {
        let depth = if census.rules.metric() == Metric::Axial { 4 } else { 5 };
        let counted = (depth - 2, depth - 1);
        Census { counted, ..census }.layout((depth, &[]), depth, (depth + 1, &[]))
    })
}
