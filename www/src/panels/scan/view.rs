//! Shows the state of a scan in its dialog.

use rubik_cube::scan::Reading;
use rubik_cube::{Face, Scheme};

use super::Scan;
use crate::dom;
use crate::state::Picture;
use crate::views::net::Net;

/// How many of the cubes that fit are added to the list at a time.
const CHOICES: usize = 6;

/// Makes the six buttons that show the faces.
pub fn add_faces() {
    for place in 0..6 {
        let button = dom::append(&dom::element("scan-faces"), "button", "face", "");
        dom::set_attribute(&button, "data-place", Some(&place.to_string()));
        for _ in 0..9 {
            dom::append(&button, "span", "swatch", "");
        }
    }
}

pub fn show(scan: &Scan) {
    let (is_live, count, is_asking) = (scan.camera.is_some(), scan.faces.count(), !scan.choices.is_empty());
    let listed = dom::element("scan-choices").child_element_count() as usize;
    for (id, is_visible) in [
        ("scan-about", !is_live && count == 0),
        ("scan-live", is_live),
        ("scan-faces", (is_live || count > 0) && !is_asking),
        ("scan-choices", is_asking),
        ("scan-more", listed < scan.choices.len()),
        ("scan-check", count == 6 && !is_asking),
        ("scan-sources", count < 6),
        ("scan-camera", !is_live),
        ("scan-capture", is_live),
        ("scan-clear", count > 0),
    ] {
        dom::set_visible(id, is_visible);
    }
    dom::set_text("scan-trouble", &scan.trouble);
    dom::set_text("scan-news", &scan.news);
    dom::set_text("scan-hint", &scan.hint);

    let step = scan.faces.step();
    dom::set_text("scan-words", &format!("Face {} of 6. {}", count + 1, step.words));
    dom::set_attribute(&dom::element("scan-guide"), "data-turn", Some(step.picture));
    dom::set_attribute(&dom::element("scan-view"), "data-mirrored", scan.faces.mirrored.then_some(""));

    for (place, (button, side)) in dom::all(&dom::element("scan-faces"), "button").zip(scan.faces.sides).enumerate() {
        let name = if side.is_some() { "Retake face" } else { "No picture yet of face" };
        for attribute in ["aria-label", "title"] {
            dom::set_attribute(&button, attribute, Some(&format!("{name} {}", place + 1)));
        }
        dom::set_attribute(&button, "aria-disabled", side.is_none().then_some("true"));
        dom::set_attribute(&button, "aria-current", (scan.faces.next() == Some(place)).then_some("step"));
        for (square, swatch) in dom::all(&button, "span").enumerate() {
            let colour = side.map(|side| side[square]).map(|[red, green, blue]| format!("rgb({red} {green} {blue})"));
            swatch.style().set_property("--colour", &colour.unwrap_or_default()).expect("a style can be set");
        }
    }
}

/// Lists the next few of the cubes that fit. The focus moves on to them from Show more.
pub fn add_choices(choices: &[Reading]) {
    let list = dom::element("scan-choices");
    let listed = list.child_element_count() as usize;
    for (place, reading) in choices.iter().enumerate().skip(listed).take(CHOICES) {
        let button = dom::append(&list, "button", "", "");
        dom::set_attribute(&button, "data-choice", Some(&place.to_string()));
        let picture = Picture::of(reading.stickers.0.map(|face| Some(reading.scheme[face])));
        Net::new(&dom::append(&button, "span", "net", "")).draw(&picture);
        let side = if reading.scheme[Face::F] == Scheme::STANDARD[Face::F] { Face::R } else { Face::F };
        let place_of_side = if side == Face::R { "on the right" } else { "in front" };
        dom::append(&button, "span", "", &format!("Cube {}: {} {place_of_side}", place + 1, reading.scheme[side]));
        if place == listed && listed > 0 {
            button.focus().ok();
        }
    }
}
