//! The editor, in which a cube is painted, a scan is checked, or an impossible paste is mended. What it holds becomes
//! the page's cube only when the person accepts it.

use rubik_cube::{Colour, Scheme, Sticker, Stickers};
use serde::{Deserialize, Serialize};

use super::draft::{Draft, Verdict};
use super::{Painting, Picture, Position, Screen, State};

/// Something that is done in the editor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// Chooses a colour: for the selected sticker if there is one, and otherwise to paint with.
    Choose(Colour),
    /// Paints a sticker, or selects it if no colour has been chosen.
    Dab(Sticker),
    /// Paints at the cursor and moves on, as in typing.
    Write(Colour),
    /// Moves the cursor so many squares right and down.
    MoveCursor(i8, i8),
    /// Moves so many faces on.
    TurnToFace(isize),
    /// Makes the sticker at the cursor blank.
    Erase,
    /// Starts again from the centres.
    Clear,
    /// Takes back the last change.
    Undo,
    /// Lights the stickers that a repair would change, or stops that.
    Preview(Option<usize>),
    /// Applies a repair.
    Repair(usize),
    /// Makes the stickers the page's cube, and solves it.
    Accept,
}

/// What a scan gave.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Scanned {
    /// The stickers, which need not make a solvable cube.
    pub stickers: Stickers,
    /// Their real colours.
    pub scheme: Scheme,
    /// The stickers that were hard to read.
    pub doubtful: Vec<Sticker>,
    /// Whether the whole reading is only a guess.
    pub is_guess: bool,
}

/// Where the stickers came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// The person's own taps.
    Painted,
    /// Text or a link.
    Pasted,
    /// The scanner.
    Scanned,
}

/// A draft, and how the person is working on it.
#[derive(Clone, Debug)]
pub struct Editor {
    draft: Draft,
    source: Source,
    /// What to say of a solvable draft, until it is changed.
    note: String,
    /// A pasted or scanned cube starts with none, so that tapping a sticker to see it large does no harm.
    brush: Option<Colour>,
    /// Whether a sticker was tapped with no brush, so that the next colour chosen is for it alone.
    is_selected: bool,
    /// Whether it has been accepted, and not changed since.
    is_used: bool,
    previewed: Option<usize>,
}

impl Editor {
    fn new(draft: Draft, source: Source, note: String) -> Self {
        let brush = (source == Source::Painted).then_some(Colour::White);
        Self { draft, source, note, brush, is_selected: false, is_used: false, previewed: None }
    }

    /// The stickers.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Where they came from.
    pub fn source(&self) -> Source {
        self.source
    }

    /// What the person should know before they accept them, if anything.
    pub fn note(&self) -> &str {
        &self.note
    }

    /// The colour that a tap paints.
    pub fn brush(&self) -> Option<Colour> {
        self.brush
    }

    pub(super) fn picture(&self) -> Picture {
        Picture {
            lit: self.previewed.map(|repair| self.draft.changed_by(repair)).unwrap_or_default(),
            marked: self.draft.marked(),
            focused: Some(self.draft.cursor()).filter(|_| self.previewed.is_none()),
            ..Picture::of(self.draft.colours())
        }
    }

    pub(super) fn stored(&self, behind: Option<Position>) -> Painting {
        let Self { source, brush, is_selected: selected, is_used: used, .. } = *self;
        Painting { sheet: self.draft.sheet().clone(), source, behind, brush, selected, used, note: self.note.clone() }
    }

    fn change(&mut self, change: impl FnOnce(&mut Draft)) {
        change(&mut self.draft);
        (self.note, self.previewed, self.is_selected, self.is_used) = (String::new(), None, false, false);
    }

    fn apply(&mut self, edit: Edit, scheme: Scheme) {
        match (edit, self.brush) {
            (Edit::Choose(colour), _) if self.is_selected => self.change(|draft| draft.paint(draft.cursor(), colour)),
            (Edit::Choose(colour), _) => self.brush = Some(colour),
            (Edit::Dab(sticker), Some(colour)) => self.change(|draft| draft.paint(sticker, colour)),
            (Edit::Dab(sticker), None) => {
                self.draft.point_at(sticker);
                self.is_selected = true;
            }
            (Edit::Write(colour), _) => self.change(|draft| draft.write(colour)),
            (Edit::MoveCursor(right, down), _) => self.draft.move_cursor(right, down),
            (Edit::TurnToFace(ahead), _) => {
                self.draft.turn_to_face(ahead);
                self.is_selected = false;
            }
            (Edit::Erase, _) => self.change(Draft::erase),
            (Edit::Clear, _) => {
                self.change(|draft| draft.clear(scheme));
                (self.source, self.brush) = (Source::Painted, self.brush.or(Some(Colour::White)));
            }
            (Edit::Undo, _) => self.change(|draft| _ = draft.undo()),
            (Edit::Preview(repair), _) => self.previewed = repair,
            (Edit::Repair(index), _) if index < self.draft.repairs().len() => {
                self.change(|draft| draft.repair(index));
                "Repaired. Check that the picture now matches your cube.".clone_into(&mut self.note);
            }
            (Edit::Repair(_) | Edit::Accept, _) => {}
        }
    }
}

impl From<Painting> for Editor {
    fn from(Painting { sheet, source, brush, selected, used, note, .. }: Painting) -> Self {
        Self { draft: sheet.into(), source, note, brush, is_selected: selected, is_used: used, previewed: None }
    }
}

impl State {
    /// The editor, if it is on screen.
    pub fn editor(&self) -> Option<&Editor> {
        match self.screen {
            Screen::Painting => self.painting.as_ref(),
            Screen::Review => self.review.as_ref(),
            _ => None,
        }
    }

    pub(super) fn paint(&mut self) {
        self.go_to(Screen::Painting);
        let scheme = self.settings.scheme;
        let blank = || Editor::new(Draft::blank(scheme), Source::Painted, String::new());
        let painting = self.painting.get_or_insert_with(blank);
        // That cube has been solved since, so this is a new one. Undo still brings the old one back.
        if painting.is_used && self.position.cube.is_solved() {
            painting.apply(Edit::Clear, scheme);
        }
    }

    pub(super) fn review_scan(&mut self, Scanned { stickers, scheme, doubtful, is_guess }: Scanned) {
        let note = match doubtful.len() {
            _ if is_guess => "The scan was not sure, so this is a guess. Check every sticker.".to_owned(),
            0 => "This is what the scan shows. Check it against your cube.".to_owned(),
            1 => "One sticker was hard to read, and is marked. Check it against your cube.".to_owned(),
            count => format!("{count} stickers were hard to read, and are marked. Check them against your cube."),
        };
        self.begin_review(Draft::of(&stickers, scheme, doubtful), Source::Scanned, note);
    }

    pub(super) fn begin_review(&mut self, draft: Draft, source: Source, note: String) {
        self.go_to(Screen::Review);
        self.review = Some(Editor::new(draft, source, note));
    }

    /// Keeps a cube that was being checked as the painting, unless that would replace work that has not been used.
    pub(super) fn end_review(&mut self) {
        if let Some(review) = self.review.take()
            && self.painting.as_ref().is_none_or(|kept| kept.is_used || kept.source != Source::Painted)
        {
            self.painting = Some(review);
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        let editor = match self.screen {
            Screen::Painting => self.painting.as_mut(),
            Screen::Review => self.review.as_mut(),
            _ => None,
        };
        let Some(editor) = editor else { return };
        match (edit, editor.draft.verdict()) {
            (Edit::Accept, &Verdict::Solvable(position)) => {
                editor.is_used = true;
                self.load(position);
                self.asks_hold = true;
                self.solve(self.settings.method);
            }
            (Edit::Undo, _) if self.screen == Screen::Review && !editor.draft.can_undo() => {
                self.review = None;
                self.go_to(Screen::Home);
            }
            _ => editor.apply(edit, self.settings.scheme),
        }
    }
}
