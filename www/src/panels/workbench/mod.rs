//! The workbench. Its HTML and its styles are fetched when it is first opened.

mod answers;
mod question;

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::dom::{self, Shown};
use crate::state::workbench::Work;
use crate::state::{Command, Screen, State};
use crate::store;

#[wasm_bindgen]
extern "C" {
    type Response;

    #[wasm_bindgen(catch)]
    async fn fetch(address: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn ok(this: &Response) -> bool;
    #[wasm_bindgen(method, catch)]
    async fn text(this: &Response) -> Result<JsValue, JsValue>;
}

pub fn start() -> impl FnMut(&State) {
    store::on_click("workbench-open", Command::Work(Work::Open));
    let panels: Rc<RefCell<Option<[super::Panel; 2]>>> = Rc::default();
    let mut is_open = Shown::new();
    move |state| {
        let is_new = is_open.changes_to(state.screen() == Screen::Workbench);
        match &mut *panels.borrow_mut() {
            _ if state.screen() != Screen::Workbench => {}
            Some(panels) => panels.iter_mut().for_each(|show| show(state)),
            None if is_new => wasm_bindgen_futures::spawn_local(load(panels.clone())),
            None => {}
        }
    }
}

async fn load(panels: Rc<RefCell<Option<[super::Panel; 2]>>>) {
    let meta = dom::document().query_selector("meta[name=workbench]").ok().flatten();
    let folder = meta.and_then(|meta| meta.get_attribute("content")).unwrap_or_default();
    // The styles are fetched first, so that they are at hand when the link asks for them.
    let styles = format!("{folder}/workbench.css");
    let html = match download(&styles).await {
        Some(_) => download(&format!("{folder}/workbench.html")).await,
        None => None,
    };
    match html {
        _ if panels.borrow().is_some() => {}
        Some(html) => {
            dom::element("workbench").set_inner_html(&html);
            let link = dom::append(&dom::element("workbench"), "link", "", "");
            dom::set_attribute(&link, "rel", Some("stylesheet"));
            dom::set_attribute(&link, "href", Some(&styles));
            let mut started: [super::Panel; 2] = [Box::new(question::start()), Box::new(answers::start())];
            store::read(|state| started.iter_mut().for_each(|show| show(state)));
            panels.replace(Some(started));
        }
        None if store::read(State::screen) == Screen::Workbench => {
            store::send(Command::Close);
            store::send(Command::Trouble("The workbench could not be downloaded. Check the connection.".to_owned()));
        }
        None => {}
    }
}

async fn download(address: &str) -> Option<String> {
    let response: Response = fetch(address).await.ok()?.unchecked_into();
    response.text().await.ok().filter(|_| response.ok())?.as_string()
}

fn send(work: Work) {
    store::send(Command::Work(work));
}
