//! The cube unfolded: 54 elements, which the style sheet colours by their attributes.

use rubik_cube::{Face, Sticker, Turn};
use web_sys::{Element, Event, HtmlElement};

use crate::dom;
use crate::state::Picture;

/// A net inside some element, whose class should be `net`.
pub struct Net {
    squares: Vec<HtmlElement>,
    drawn: Option<Picture>,
}

impl Net {
    /// Fills `parent` with blank squares.
    pub fn new(parent: &Element) -> Self {
        let faces = Face::ALL.map(|face| dom::append(parent, "span", &format!("face face-{face}"), ""));
        let square = |sticker: Sticker| {
            let square = dom::append(&faces[sticker.face().index()], "span", "swatch", "");
            dom::set_attribute(&square, "data-sticker", Some(&sticker.index().to_string()));
            square
        };
        Self { squares: Sticker::all().map(square).collect(), drawn: None }
    }

    /// Shows a picture. A turn appears when it is complete.
    pub fn draw(&mut self, picture: &Picture) {
        let still = Picture { turning: None, ..picture.clone() };
        if self.drawn.as_ref() == Some(&still) {
            return;
        }
        for (sticker, square) in Sticker::all().zip(&self.squares) {
            let flag = |name, is_set: bool| dom::set_flag(square, name, is_set);
            flag("data-dimmed", picture.dims(sticker));
            flag("data-marked", picture.marked.contains(&sticker));
            flag("data-focused", picture.focused == Some(sticker));
            dom::set_attribute(square, "data-colour", picture.colours[sticker.index()].map(|colour| colour.name()));
            let arrow = picture.arrow.filter(|turn| Sticker::on(turn.face(), 1, 1) == sticker);
            dom::set_attribute(square, "data-arrow", arrow.map(sign));
        }
        self.drawn = Some(still);
    }
}

/// The sticker that an event happened on.
pub fn sticker_at(event: &Event) -> Option<Sticker> {
    dom::attribute_at(event, "data-sticker")?.parse::<u8>().ok()?.try_into().ok()
}

/// The net shows each face from outside, so clockwise there is clockwise.
fn sign(turn: Turn) -> &'static str {
    ["↻", "2", "↺"][usize::from(turn.quarters()) - 1]
}
