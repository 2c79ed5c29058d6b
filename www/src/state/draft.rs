//! A cube that is being painted, checked or mended. It may be unfinished or impossible, and only the person changes it.
//!
//! No sticker is filled in, even where only one colour would fit, because those stickers are what reveals a slip. Nothing
//! is judged until all are painted, because before then the piece at fault cannot be told from the pieces that it clashes with.

use rubik_cube::{
    Colour, Cube, Error, ErrorKind, Face, Pieces, Repair, Scheme, Slot, Sticker, Stickers, diagnose, words,
};
use serde::{Deserialize, Serialize};

use super::Position;

/// The order in which a hand most easily turns the faces towards the eye.
const FACE_ORDER: [Face; 6] = [Face::F, Face::R, Face::B, Face::L, Face::U, Face::D];
/// How many changes Undo can take back.
const MAX_HISTORY: usize = 500;

type Colours = [Option<Colour>; Sticker::COUNT];

/// What the person has entered, which is what is stored and what Undo brings back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    /// The painted stickers, face by face.
    painted: [[Option<Colour>; 9]; 6],
    /// Stickers that a scan was unsure of.
    doubtful: Vec<Sticker>,
    cursor: Sticker,
}

impl Sheet {
    fn at(&mut self, sticker: Sticker) -> &mut Option<Colour> {
        &mut self.painted.as_flattened_mut()[sticker.index()]
    }

    fn colours(&self) -> Colours {
        std::array::from_fn(|index| self.painted.as_flattened()[index])
    }
}

/// What the stickers amount to.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// Some are blank.
    Unfinished,
    /// They are a solvable cube.
    Solvable(Position),
    /// They are not, for these reasons.
    Impossible(Error),
}

/// A [`Sheet`], its history, and what follows from it.
#[derive(Clone, Debug)]
pub struct Draft {
    sheet: Sheet,
    history: Vec<Sheet>,
    verdict: Verdict,
}

impl Draft {
    /// Nothing but the centres.
    pub fn blank(scheme: Scheme) -> Self {
        let painted = Face::ALL.map(|face| std::array::from_fn(|square| (square == 4).then(|| scheme[face])));
        Self::from(Sheet { painted, doubtful: Vec::new(), cursor: Sticker::on(FACE_ORDER[0], 0, 0) })
    }

    /// Stickers that were pasted or scanned, with the cursor on the first that needs a look.
    pub fn of(stickers: &Stickers, scheme: Scheme, doubtful: Vec<Sticker>) -> Self {
        let mut sheet = Sheet { doubtful, ..Self::blank(scheme).sheet };
        Sticker::all().for_each(|sticker| *sheet.at(sticker) = Some(scheme[stickers[sticker]]));
        let mut draft = Self::from(sheet);
        draft.sheet.cursor = draft.marked().first().copied().unwrap_or(draft.cursor());
        draft
    }

    /// What to store.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// The colour of each sticker that is not blank.
    pub fn colours(&self) -> Colours {
        self.sheet.colours()
    }

    /// What the stickers amount to.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// How many more stickers of a colour are needed. It is negative if there are too many.
    pub fn left(&self, colour: Colour) -> i32 {
        9 - self.colours().iter().filter(|&&shown| shown == Some(colour)).count() as i32
    }

    /// The stickers to check against the real cube.
    pub fn marked(&self) -> Vec<Sticker> {
        let at_fault = if let Verdict::Impossible(error) = &self.verdict { &error.stickers[..] } else { &[] };
        Sticker::all().filter(|sticker| at_fault.contains(sticker) || self.sheet.doubtful.contains(sticker)).collect()
    }

    /// The sticker that the keyboard paints.
    pub fn cursor(&self) -> Sticker {
        self.sheet.cursor
    }

    /// Moves the cursor to a sticker.
    pub fn point_at(&mut self, sticker: Sticker) {
        self.sheet.cursor = sticker;
    }

    /// Moves the cursor one square over the net, unless that is off its edge.
    pub fn move_cursor(&mut self, right: i8, down: i8) {
        let on_net = |sticker: Sticker| {
            let [across, band] = [[1, 0], [2, 1], [1, 1], [1, 2], [0, 1], [3, 1]][sticker.face().index()];
            (3 * across + sticker.column() as i8, 3 * band + sticker.row() as i8)
        };
        let (column, row) = on_net(self.cursor());
        let next = Sticker::all().find(|&sticker| on_net(sticker) == (column + right, row + down));
        self.point_at(next.unwrap_or(self.cursor()));
    }

    /// Moves the cursor to the start of the face that is `ahead` faces on, round and round.
    pub fn turn_to_face(&mut self, ahead: isize) {
        let place = FACE_ORDER.iter().position(|&face| face == self.cursor().face()).unwrap_or_default();
        self.point_at(Sticker::on(FACE_ORDER[(place as isize + ahead).rem_euclid(6) as usize], 0, 0));
    }

    /// The centres to have towards you and on top, to see the cursor's face as it is drawn.
    pub fn hold(&self) -> [Option<Colour>; 2] {
        let face = self.cursor().face();
        let above = Face::at(Sticker::on(face, 0, 1).position() + -face.axis()).expect("an edge touches two faces");
        [face, above].map(|face| self.colours()[centre(face).index()])
    }

    /// Paints a sticker, and moves the cursor there. A centre trades colours with the one that had its new colour.
    pub fn paint(&mut self, sticker: Sticker, colour: Colour) {
        let centres = Face::ALL.map(|face| self.colours()[centre(face).index()]);
        let are_distinct = Colour::ALL.iter().all(|&colour| centres.contains(&Some(colour)));
        self.point_at(sticker);
        self.change(|sheet| {
            let before = sheet.at(sticker).replace(colour);
            if sticker == centre(sticker.face())
                && are_distinct
                && let Some(other) = centres.iter().position(|&shown| shown == Some(colour))
            {
                *sheet.at(centre(Face::ALL[other])) = before;
            }
            sheet.doubtful.retain(|&other| other != sticker);
        });
    }

    /// Paints at the cursor and moves on, row by row and face by face, as in typing.
    pub fn write(&mut self, colour: Colour) {
        let at = self.cursor();
        self.paint(at, colour);
        match (at.row(), at.column()) {
            (2, 2) => self.turn_to_face(1),
            (row, 2) => self.point_at(Sticker::on(at.face(), row + 1, 0)),
            _ => self.move_cursor(1, 0),
        }
    }

    /// Makes the sticker at the cursor blank, unless it is a centre.
    pub fn erase(&mut self) {
        if self.cursor() != centre(self.cursor().face()) {
            self.change(|sheet| *sheet.at(sheet.cursor) = None);
        }
    }

    /// Starts again from the centres.
    pub fn clear(&mut self, scheme: Scheme) {
        self.change(|sheet| *sheet = Self::blank(scheme).sheet);
    }

    /// The stickers that the repair at this place in the list would change.
    pub fn changed_by(&self, repair: usize) -> Vec<Sticker> {
        let Some(mended) = self.mended(repair) else { return Vec::new() };
        Sticker::all().filter(|sticker| mended[sticker.index()] != self.colours()[sticker.index()]).collect()
    }

    /// Applies the repair at this place in the list.
    pub fn repair(&mut self, repair: usize) {
        let Some(mended) = self.mended(repair) else { return };
        self.change(|sheet| {
            sheet.doubtful.retain(|sticker| mended[sticker.index()] == sheet.painted.as_flattened()[sticker.index()]);
            sheet.painted.as_flattened_mut().copy_from_slice(&mended);
        });
    }

    /// Whether there is a change to take back.
    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// The repairs on offer, likeliest first.
    pub fn repairs(&self) -> &[Repair] {
        if let Verdict::Impossible(error) = &self.verdict { &error.repairs } else { &[] }
    }

    /// Takes back the last change. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(sheet) = self.history.pop() else { return false };
        *self = Self { history: std::mem::take(&mut self.history), ..Self::from(sheet) };
        true
    }

    fn mended(&self, repair: usize) -> Option<Colours> {
        Some(self.repairs().get(repair)?.stickers.0.map(|colour| Some(Scheme::STANDARD[colour])))
    }

    fn change(&mut self, change: impl FnOnce(&mut Sheet)) {
        let mut sheet = self.sheet.clone();
        change(&mut sheet);
        let mut history = std::mem::take(&mut self.history);
        if history.len() == MAX_HISTORY {
            history.remove(0);
        }
        history.push(self.sheet.clone());
        *self = Self { history, ..Self::from(sheet) };
    }
}

impl From<Sheet> for Draft {
    fn from(sheet: Sheet) -> Self {
        // The standard scheme only numbers the colours here: which face each belongs on is up to the centres.
        let known = sheet.colours().map(|colour| colour.map(|colour| Face::ALL[colour as usize]));
        let verdict = if known.contains(&None) {
            Verdict::Unfinished
        } else {
            let stickers = Stickers(known.map(|colour| colour.unwrap_or(Face::U)));
            match diagnose(&stickers, Some(Scheme::STANDARD)) {
                Ok(cube) => Verdict::Solvable(Position { cube, scheme: Scheme::STANDARD.by_centres(&stickers) }),
                Err(error) => Verdict::Impossible(with_every_candidate(error, &stickers)),
            }
        };
        Self { sheet, history: Vec::new(), verdict }
    }
}

/// A twist belongs to no one corner, and a flip to no one edge. So each of them is marked, and has its repair.
fn with_every_candidate(mut error: Error, stickers: &Stickers) -> Error {
    let slots: &[Slot] = match error.kind {
        ErrorKind::Twist => Slot::corners(),
        ErrorKind::Flip => Slot::edges(),
        _ => return error,
    };
    for slot in slots {
        let squares = &slot.stickers;
        for shift in 1..squares.len() {
            let mut mended = *stickers;
            for (index, &square) in squares.iter().enumerate() {
                mended[squares[(index + shift) % squares.len()]] = stickers[square];
            }
            if mended
                .named_by_centres()
                .and_then(|named| Pieces::showing(&named))
                .is_none_or(|pieces| !pieces.is_legal())
            {
                continue;
            }
            let cube = Cube::try_from(mended).expect("legal pieces make a cube");
            error.stickers.extend(squares);
            if error.repairs.iter().all(|repair| repair.cube != cube) {
                error.repairs.push(Repair { cube, message: turn_by_hand(slot, shift), stickers: mended });
            }
        }
    }
    error
}

/// How to turn the piece in a slot, so that each of its colours moves `shift` stickers on.
fn turn_by_hand(slot: &Slot, shift: usize) -> String {
    let (piece, [from, to]) = (words::slot(slot.position), [0, shift].map(|index| slot.stickers[index].face().axis()));
    match from.cross(to).dot(slot.position) {
        0 => format!("By hand, flip the {piece}."),
        1.. => format!("By hand, twist the {piece} anticlockwise."),
        _ => format!("By hand, twist the {piece} clockwise."),
    }
}

fn centre(face: Face) -> Sticker {
    Sticker::on(face, 1, 1)
}
