//! The editor: one face large, the colours, and what the stickers amount to. Whatever can grow is below the controls.

use rubik_cube::{Colour, Sticker, words};
use web_sys::Event;

use crate::dom::{self, Shown};
use crate::state::draft::{Draft, Verdict};
use crate::state::words::capitalised;
use crate::state::{Command, Edit, Editor, Source, State};
use crate::store;

pub fn start() -> impl FnMut(&State) {
    for (index, colour) in Colour::ALL.into_iter().enumerate() {
        let button = dom::append(&dom::element("paint-palette"), "button", "", "");
        dom::set_attribute(&button, "data-brush", Some(&index.to_string()));
        dom::set_attribute(&dom::append(&button, "span", "swatch", ""), "data-colour", Some(colour.name()));
        dom::append(&button, "span", "", "").set_id(&format!("paint-left-{colour}"));
    }
    for square in 0..9 {
        dom::append(&dom::element("paint-face"), "button", "swatch", "").set_id(&format!("paint-square-{square}"));
    }
    store::on_click("paint-open", Command::Paint);
    store::on_click("paint-clear", Command::Edit(Edit::Clear));
    store::on_click("paint-previous", Command::Edit(Edit::TurnToFace(-1)));
    store::on_click("paint-next", Command::Edit(Edit::TurnToFace(1)));
    dom::on_click("paint-use", || {
        store::send(Command::Edit(Edit::Accept));
        dom::reveal("paint-mending");
    });
    store::on_numbered("paint-palette", "click", "data-brush", |brush| Command::Edit(Edit::Choose(Colour::ALL[brush])));
    dom::on("paint-face", "click", |event: Event| {
        crate::views::net::sticker_at(&event).map(Command::Pick).into_iter().for_each(store::send);
    });
    dom::on("paint-repairs", "click", |event: Event| {
        if let Some(repair) = dom::number_at(&event, "data-repair") {
            store::send(Command::Edit(Edit::Repair(repair)));
            dom::element("panel").set_scroll_top(0);
            dom::focus("paint-use");
        }
    });
    for (enters, leaves) in [("pointerover", "pointerleave"), ("focusin", "focusout")] {
        store::on_numbered("paint-repairs", enters, "data-repair", |repair| Command::Edit(Edit::Preview(Some(repair))));
        dom::on("paint-repairs", leaves, |_: Event| store::send(Command::Edit(Edit::Preview(None))));
    }
    let (mut listed, mut screen) = (Shown::new(), Shown::new());
    move |state| {
        let has_opened = screen.changes_to(state.screen());
        let Some(editor) = state.editor() else { return };
        show_verdict(editor);
        show_easel(editor);
        if listed.changes_to(editor.draft().repairs().to_vec()) {
            list_repairs(editor.draft());
        }
        if has_opened && editor.source() != Source::Painted {
            dom::reveal("paint-mending");
        }
    }
}

/// Moves the focus to the sticker that the keyboard paints.
pub fn focus_cursor() {
    if let Some(cursor) = store::read(|state| Some(state.editor()?.draft().cursor())) {
        dom::focus(&format!("paint-square-{}", cursor.index() % 9));
    }
}

fn show_verdict(editor: &Editor) {
    let draft = editor.draft();
    let blanks = draft.colours().iter().filter(|colour| colour.is_none()).count();
    let (tone, status) = match draft.verdict() {
        Verdict::Unfinished => {
            ("plain", format!("Choose a colour, then tap the stickers that have it. {blanks} to go."))
        }
        Verdict::Impossible(_) => ("bad", "No turns can solve these stickers. Check the marked ones.".to_owned()),
        Verdict::Solvable(_) if !editor.note().is_empty() => ("note", editor.note().to_owned()),
        Verdict::Solvable(_) if draft.marked().is_empty() => ("good", "This cube can be solved.".to_owned()),
        Verdict::Solvable(_) => {
            ("note", "This cube can be solved, but check the marked stickers against yours.".to_owned())
        }
    };
    let error = if let Verdict::Impossible(error) = draft.verdict() { Some(error) } else { None };
    let title = match editor.source() {
        _ if error.is_some() => "Impossible cube",
        Source::Painted => "Paint your cube",
        Source::Pasted | Source::Scanned => "Check your cube",
    };
    dom::set_text("paint-title", title);
    dom::set_attribute(&dom::element("paint-status"), "data-tone", Some(tone));
    // A count that changes with every tap would talk over the name of the sticker.
    dom::set_attribute(&dom::element("paint-status"), "aria-live", Some(if blanks > 0 { "off" } else { "polite" }));
    dom::set_text("paint-status", &status);
    dom::set_text("paint-verdict", error.map_or("", |error| &error.message));
    dom::set_visible("paint-mending", error.is_some());
    dom::set_visible("paint-repairs-title", !draft.repairs().is_empty());
    dom::set_enabled("paint-use", blanks == 0);
    dom::set_text("paint-use", if error.is_some() { "See what is wrong" } else { "Solve this cube" });
}

fn list_repairs(draft: &Draft) {
    let list = dom::emptied("paint-repairs");
    for (index, repair) in draft.repairs().iter().enumerate() {
        let button = dom::append(&dom::append(&list, "li", "", ""), "button", "", &repair.message);
        dom::set_attribute(&button, "data-repair", Some(&index.to_string()));
    }
}

fn show_easel(editor: &Editor) {
    let draft = editor.draft();
    let (face, marked) = (draft.cursor().face(), draft.marked());
    let [near, above] = draft.hold().map(|colour| colour.map_or("blank", Colour::name));
    dom::set_text("paint-hold", &capitalised(&format!("{near} centre facing you, {above} on top")));
    for (square, button) in (0..).zip(dom::all(&dom::element("paint-face"), "button")) {
        let sticker = Sticker::on(face, square / 3, square % 3);
        let colour = draft.colours()[sticker.index()].map(Colour::name);
        let remark = if marked.contains(&sticker) { ", to check" } else { "" };
        let label = format!("{}: {}{remark}", words::sticker(sticker), colour.unwrap_or("blank"));
        dom::set_flag(&button, "data-marked", marked.contains(&sticker));
        dom::set_attribute(&button, "aria-label", Some(&label));
        dom::set_attribute(&button, "data-sticker", Some(&sticker.index().to_string()));
        dom::set_attribute(&button, "data-colour", colour);
        dom::set_attribute(&button, "tabindex", (sticker != draft.cursor()).then_some("-1"));
    }
    for (colour, button) in Colour::ALL.into_iter().zip(dom::all(&dom::element("paint-palette"), "button")) {
        let left = draft.left(colour);
        let count = if left < 0 { format!("{} over", -left) } else { format!("{left} left") };
        dom::set_text(&format!("paint-left-{colour}"), &count);
        dom::set_attribute(&button, "aria-label", Some(&format!("{colour}, {count}")));
        dom::set_flag(&button, "data-over", left < 0);
        dom::set_attribute(&button, "aria-pressed", Some(&(editor.brush() == Some(colour)).to_string()));
    }
}
