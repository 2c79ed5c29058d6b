//! Describes a step from what the person can see. Sides and colours are named as the cube is held, so `{U}` is the
//! colour of the centre on top.

use rubik_cube::geometry::Vector;
use rubik_cube::words::{face as side_name, list};
use rubik_cube::{Face, Sticker};

use super::held::HeldCube;
use super::rules::Sequence;
use super::search::Action;

/// The four sides round the top.
const SIDES: [Face; 4] = [Face::F, Face::B, Face::L, Face::R];

/// A step, as the person sees it.
pub struct Situation<'a> {
    /// Where the stage's marks belong.
    pub marks: &'a [Sticker],
    /// What the step does.
    pub actions: &'a [&'a Action],
    /// The cube before each action, and after the last.
    pub cubes: &'a [HeldCube],
}

/// What is said about a step.
pub struct Wording {
    /// What to look for and where it goes.
    pub what: String,
    /// Why the moves do that.
    pub why: String,
    /// A name for each action.
    pub parts: Vec<String>,
}

impl Situation<'_> {
    fn before(&self) -> &HeldCube {
        &self.cubes[0]
    }

    fn after(&self) -> &HeldCube {
        &self.cubes[self.actions.len()]
    }

    fn sequence(&self) -> Option<&Sequence> {
        self.actions.iter().find_map(|action| action.sequence)
    }

    /// Names each sequence, and each single turn by what it does between two cubes.
    fn parts(&self, purpose: impl Fn(&HeldCube, &HeldCube) -> String) -> Vec<String> {
        let name = |(action, cubes): (&&Action, &[HeldCube])| match action.sequence {
            Some(sequence) => sequence.name.to_owned(),
            None => purpose(&cubes[0], &cubes[1]),
        };
        self.actions.iter().zip(self.cubes.windows(2)).map(name).collect()
    }

    /// The wording of a step on the last layer, where a single turn only ever lines the top up.
    fn last_layer(&self, what: String, sequel: &str) -> Wording {
        let why = self.sequence().map_or("One turn of the top is all it takes.", |sequence| sequence.why);
        Wording { what, why: format!("{why}{sequel}"), parts: self.parts(|_, _| "lines the top up".to_owned()) }
    }

    /// The positions of the marks that face up.
    fn on_top(&self, held: &HeldCube) -> Vec<Vector> {
        let squares = self.marks.iter().map(|&mark| held.square_of(mark));
        squares.filter(|square| square.face() == Face::U).map(Sticker::position).collect()
    }

    /// What to add when the step stops short of its goal.
    fn sequel(is_done: bool) -> &'static str {
        if is_done { "" } else { " This case takes more than one go, so look again afterwards." }
    }
}

/// One edge of the cross, with a reason for each turn.
pub fn cross_edge(situation: &Situation) -> Wording {
    let edge = situation.marks[0];
    let finished: Vec<_> = situation.marks.iter().filter(|&&mark| situation.before().is_home(mark)).collect();
    let is_kept = |held: &HeldCube| finished.iter().all(|&&mark| held.is_home(mark));
    let parts = situation.parts(|before, after| match (before.square_of(edge), after.square_of(edge)) {
        (from, to) if from != to && to == edge => "takes it home".to_owned(),
        (from, to) if from != to => format!("takes it to the {}", place(to.position())),
        _ if is_kept(after) => "brings the finished edges back".to_owned(),
        _ => "keeps the finished edges safe".to_owned(),
    });
    let start = situation.before().square_of(edge);
    let what = if start.position() == edge.position() {
        format!("The {} starts in its slot at the top front, but flipped: {{U}} has to face up.", piece(edge))
    } else {
        journey(situation, edge)
    };
    let mut why = "It has to arrive with {U} facing up, so that its {F} sticker touches the {F} centre.".to_owned();
    if !situation.cubes.iter().all(is_kept) {
        why += " Part of the cross moves on the way, and comes back.";
    }
    Wording { what, why, parts }
}

/// A corner or an edge that goes into its slot, or first comes out of the wrong one.
pub fn one_piece(situation: &Situation) -> Wording {
    let mark = situation.marks[0];
    let parts = situation.parts(|_, after| format!("takes it to the {}", place(after.square_of(mark).position())));
    if situation.after().is_home(mark) {
        let why = situation.sequence().map(|sequence| sequence.why.to_owned()).unwrap_or_default();
        return Wording { what: journey(situation, mark), why, parts };
    }
    let position = situation.before().square_of(mark).position();
    let fault = if position == mark.position() { "its own slot, but the wrong way round" } else { "the wrong slot" };
    let what = format!(
        "The {} starts at the {}, in {fault}. It has to come up to the top first.",
        piece(mark),
        place(position)
    );
    let why = "A sequence that puts a piece into this slot also pushes out the one that was there.".to_owned();
    Wording { what, why, parts }
}

/// The four edges of the cross at once.
pub fn whole_cross(situation: &Situation) -> Wording {
    let astray = situation.marks.iter().filter(|&&mark| !situation.before().is_home(mark));
    let whereabouts = astray.map(|&mark| {
        let side = sides(mark.position()).find(|&side| side != Face::D).unwrap_or(Face::D);
        format!("{{{side}}} at the {}", place(situation.before().square_of(mark).position()))
    });
    let what =
        format!("Find the {{D}} edges by their other colours: {}. Each goes under its own centre.", list(whereabouts));
    let why = "No {D} cross is shorter. The edges are first put in the right order round the bottom, and \
        need to match their centres only at the end.";
    let purpose = |before: &HeldCube, after: &HeldCube| {
        let is_down = |held: &HeldCube, mark| held.square_of(mark).face() == Face::D;
        let moved = |&&mark: &&Sticker| before.square_of(mark) != after.square_of(mark);
        match situation.marks.iter().filter(moved).find(|&&mark| is_down(after, mark)) {
            Some(&mark) if is_down(before, mark) => "turns the bottom into line",
            Some(_) => "brings an edge down",
            None => "sets an edge up",
        }
        .to_owned()
    };
    Wording { what, why: why.to_owned(), parts: situation.parts(purpose) }
}

/// A corner and an edge that go in together.
pub fn pair(situation: &Situation) -> Wording {
    let [corner, edge] = [0, 1].map(|index| situation.marks[index]);
    let at = |mark| place(situation.before().square_of(mark).position());
    let what = format!(
        "The {} starts at the {}, and the {} starts at the {}. They go together into the slot at the front right.",
        piece(corner),
        at(corner),
        piece(edge),
        at(edge)
    );
    let in_top = |held: &HeldCube| {
        situation.marks.iter().filter(|&&mark| is_in_top_layer(held.square_of(mark).position())).count()
    };
    let name = |(action, cubes): (&&Action, &[HeldCube])| match action.sequence {
        None => "lines the top up".to_owned(),
        Some(Sequence { name, .. }) if in_top(&cubes[1]) == 0 && cubes[1].is_home(corner) && cubes[1].is_home(edge) => {
            format!("{name}: puts the pair in")
        }
        Some(Sequence { name, .. }) if in_top(&cubes[1]) > in_top(&cubes[0]) => format!("{name}: lifts a piece out"),
        Some(Sequence { name, .. }) => format!("{name}: sets the pair up"),
    };
    let why = situation.sequence().map(|sequence| sequence.why.to_owned()).unwrap_or_default();
    Wording { what, why, parts: situation.actions.iter().zip(situation.cubes.windows(2)).map(name).collect() }
}

/// The edges of the last layer, turned to face up.
pub fn top_cross(situation: &Situation) -> Wording {
    let up = situation.on_top(situation.before());
    let arms = list(SIDES.into_iter().filter(|side| up.contains(&(side.axis() + Face::U.axis()))).map(side_name));
    let seen = match up[..] {
        [first, second] if first.dot(second) == 0 => format!("The {{U}} ones make a line, at the {arms}."),
        [_, _] => format!("The {{U}} ones make an L shape, at the {arms}."),
        _ => "None is {U} on top, which leaves just a dot.".to_owned(),
    };
    let what = format!("Look down at the four top edges, and ignore the corners. {seen} All four must show {{U}}.");
    situation.last_layer(what, Situation::sequel(situation.on_top(situation.after()).len() == 4))
}

/// The corners of the last layer, turned to face up.
pub fn top_face(situation: &Situation) -> Wording {
    let corners = |positions: Vec<Vector>| list(positions.into_iter().map(from_above));
    let seen = match situation.on_top(situation.before()) {
        up if up.is_empty() => "None shows {U} on top".to_owned(),
        up if up.len() == 1 => format!("Only the one at the {} shows {{U}} on top", corners(up)),
        up => format!("Those at the {} show {{U}} on top", corners(up)),
    };
    let squares = || situation.marks.iter().map(|&mark| situation.before().square_of(mark));
    let landmark = squares().filter(|square| square.face() != Face::U).max_by_key(|at| at.position().0);
    let clue = landmark.map_or_else(String::new, |square| {
        let corner = from_above(square.position());
        format!(", and the {corner} one has {{U}} on the {}", side_name(square.face()))
    });
    let what = format!("Look at the four top corners. {seen}{clue}. All four must show {{U}} on top.");
    situation.last_layer(what, Situation::sequel(situation.on_top(situation.after()).len() == 4))
}

/// The corners of the last layer, moved to their slots.
pub fn top_corners(situation: &Situation) -> Wording {
    let shows = |side, column| situation.before().colour_at(Sticker::on(side, 0, column));
    let matching: Vec<_> = SIDES.into_iter().filter(|&side| shows(side, 0) == shows(side, 2)).collect();
    let seen = match matching[..] {
        [] => "They match on no side".to_owned(),
        [side] => format!("They match only at the {}, where both are {{{}}}", side_name(side), shows(side, 0)),
        _ => "They match on every side".to_owned(),
    };
    let what = format!(
        "Compare the two top corners on each side. {seen}. Each must end above the centres of its own colours."
    );
    situation.last_layer(what, Situation::sequel(situation.marks.iter().all(|&mark| situation.after().is_home(mark))))
}

/// The edges of the last layer, moved to their slots.
pub fn top_edges(situation: &Situation) -> Wording {
    let shows = |side| situation.before().colour_at(Sticker::on(side, 0, 1));
    let what = match SIDES.into_iter().find(|&side| shows(side) == side) {
        Some(side) => format!(
            "The {} side is finished. The other three top edges have to change places: the one at the front is \
            {{{}}}, so it goes to the {}.",
            side_name(side),
            shows(Face::F),
            side_name(shows(Face::F))
        ),
        None => "No top edge matches the centre below it. All four have to change places.".to_owned(),
    };
    situation.last_layer(what, Situation::sequel(situation.marks.iter().all(|&mark| situation.after().is_home(mark))))
}

/// The whole last layer, turned to face up by one named case.
pub fn orientation_case(situation: &Situation) -> Wording {
    let up = situation.on_top(situation.before());
    let count = |stickers, kind| match up.iter().filter(|at| at.dot(**at) == stickers).count() {
        1 => format!("one {kind}"),
        count => format!("{} {kind}s", ["no", "one", "two", "three", "four"][count]),
    };
    let name = situation.sequence().map_or("", |sequence| sequence.name);
    let (edges, corners) = (count(2, "edge"), count(3, "corner"));
    situation.last_layer(format!("The top has {{U}} on {edges} and {corners}. This case is {name}."), "")
}

/// The whole last layer, moved home by one named case.
pub fn permutation_case(situation: &Situation) -> Wording {
    let what = match situation.sequence() {
        Some(sequence) => format!("Look at the sides of the top layer. This case is the {}.", sequence.name),
        None => "The top layer is in order, and only has to match the centres. This is a PLL skip.".to_owned(),
    };
    situation.last_layer(what, "")
}

/// Where a piece is and where it goes.
fn journey(situation: &Situation, mark: Sticker) -> String {
    let (from, to) = (place(situation.before().square_of(mark).position()), place(mark.position()));
    format!("The {} starts at the {from}. It goes to the {to}, where the centres match its colours.", piece(mark))
}

/// A piece by its colours, as in "{U} and {F} edge".
fn piece(home: Sticker) -> String {
    let kind = if sides(home.position()).count() == 3 { "corner" } else { "edge" };
    format!("{} {kind}", list(sides(home.position()).map(|side| format!("{{{side}}}"))))
}

/// A position, as in "top front right" or "middle back left".
fn place(position: Vector) -> String {
    let layer = if Face::U.axis().dot(position) == 0 { "middle " } else { "" };
    format!("{layer}{}", bearing(sides(position)))
}

/// Where a corner of the top layer is, seen from above.
fn from_above(position: Vector) -> String {
    bearing(sides(position).skip(1))
}

fn bearing(sides: impl Iterator<Item = Face>) -> String {
    sides.map(side_name).collect::<Vec<_>>().join(" ")
}

/// The sides that a position touches, in the order in which people say them.
fn sides(position: Vector) -> impl Iterator<Item = Face> {
    [Face::U, Face::D].into_iter().chain(SIDES).filter(move |side| side.axis().dot(position) > 0)
}

fn is_in_top_layer(position: Vector) -> bool {
    Face::U.axis().dot(position) > 0
}
