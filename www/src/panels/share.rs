//! Taking the cube elsewhere: as a link, as moves, or to Twizzle.

use wasm_bindgen::prelude::*;

use super::notices;
use crate::browser::address;
use crate::dom::{self, Shown};
use crate::state::{Command, Plan, State, patterns};
use crate::store;

#[wasm_bindgen]
extern "C" {
    // Unlike the binding in web-sys, this one fails softly on a page that has no clipboard.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    async fn write_text(text: String) -> Result<JsValue, JsValue>;
}

pub fn start() -> impl FnMut(&State) {
    dom::on_click("copy-link", || copy(address::whole(&store::read(State::link)), "Link copied."));
    dom::on_click("copy-moves", || {
        copy(store::read(|state| state.shown_plan().map(Plan::written)).unwrap_or_default(), "Moves copied.");
    });
    let mut linked = Shown::new();
    move |state| {
        if let Some(plan) = state.shown_plan().filter(|plan| linked.changes_to(plan.at(0))) {
            link_to_twizzle(plan);
        }
    }
}

pub fn copy(text: String, success: &'static str) {
    wasm_bindgen_futures::spawn_local(async move {
        match write_text(text.clone()).await {
            Ok(_) => notices::toast(success),
            Err(_) => store::send(Command::Trouble(format!("The browser would not copy this, so here it is: {text}"))),
        }
    });
}

/// Twizzle sets its cube up by moves, so it can show only a plan whose target we have moves for.
fn link_to_twizzle(plan: &Plan) {
    let address = patterns::find(plan.target()).map(|(_, to_target)| {
        let setup = format!("{to_target} {}", plan.solution().moves().inverse());
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("setup-alg", setup.trim()).append_pair("alg", &plan.written());
        format!("https://alpha.twizzle.net/edit/?{}", query.finish())
    });
    dom::set_visible("twizzle", address.is_some());
    dom::set_attribute(&dom::element("twizzle"), "href", address.as_deref());
}
