//! Short ways to find, fill and listen to elements. Text is always set as text, never as markup.
//!
//! Elements are named by id. The ids are in our own HTML, so a missing one is a bug, and panics.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Document, Element, Event, EventTarget, HtmlElement, HtmlSelectElement, Window};

/// The property in which an element remembers the text that it was given.
const GIVEN_TEXT: &str = "givenText";

/// The browser's window.
pub fn window() -> Window {
    web_sys::window().expect("the page runs in a window")
}

/// The page's document.
pub fn document() -> Document {
    window().document().expect("a window has a document")
}

/// The element with this id.
pub fn element(id: &str) -> HtmlElement {
    get(id)
}

/// The element with this id, as its own type.
pub fn get<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).unwrap_or_else(|| panic!("the page has no #{id}")).unchecked_into()
}

/// Adds a new element with this class and text to the end of `parent`.
pub fn append(parent: &Element, tag: &str, class: &str, text: &str) -> HtmlElement {
    let child: HtmlElement = document().create_element(tag).expect("the tag is valid").unchecked_into();
    set_attribute(&child, "class", Some(class).filter(|class| !class.is_empty()));
    child.set_text_content(Some(text));
    parent.append_child(&child).expect("an element can have children");
    child
}

/// The elements inside `parent` that match a CSS selector.
pub fn all(parent: &Element, selector: &str) -> impl Iterator<Item = HtmlElement> + use<> {
    let found = parent.query_selector_all(selector).expect("the selector is valid");
    (0..found.length()).filter_map(move |index| found.get(index)).map(JsCast::unchecked_into)
}

/// Adds moves in notation, which a browser's translation must leave alone.
pub fn append_notation(parent: &Element, tag: &str, moves: &str) -> HtmlElement {
    let child = append(parent, tag, "notation", moves);
    set_attribute(&child, "translate", Some("no"));
    child
}

/// Notes the text that an element is about to be given, and returns whether it is new. The page's own text is never
/// read back, since a browser may have translated it.
pub fn is_new_text(element: &Element, text: &str) -> bool {
    let given = Reflect::get(element, &GIVEN_TEXT.into()).ok().and_then(|given| given.as_string());
    given.as_deref() != Some(text) && Reflect::set(element, &GIVEN_TEXT.into(), &text.into()).is_ok()
}

/// Sets an element's text, unless it is already so: a screen reader would read a live region again.
pub fn set_text(id: &str, text: &str) {
    let element = element(id);
    if is_new_text(&element, text) {
        element.set_text_content(Some(text));
    }
}

/// Removes an element's children, and returns it to be filled again.
pub fn emptied(id: &str) -> HtmlElement {
    let element = element(id);
    element.set_text_content(None);
    element
}

/// Gives an element an attribute with no value, or removes it.
pub fn set_flag(element: &Element, name: &str, is_set: bool) {
    set_attribute(element, name, is_set.then_some(""));
}

/// Sets a `<progress>` to a fraction, or to none if that is not known.
pub fn set_progress(id: &str, fraction: Option<f32>) {
    set_attribute(&element(id), "value", fraction.map(|part| ((part * 100.0) as u32).to_string()).as_deref());
}

/// Sets an attribute, or removes it.
pub fn set_attribute(element: &Element, name: &str, value: Option<&str>) {
    if element.get_attribute(name).as_deref() != value {
        value
            .map_or_else(|| element.remove_attribute(name), |value| element.set_attribute(name, value))
            .expect("the attribute's name is valid");
    }
}

/// Shows or hides an element.
pub fn set_visible(id: &str, is_visible: bool) {
    set_attribute(&element(id), "hidden", (!is_visible).then_some(""));
}

/// Greys a button out, or restores it. It stays focusable, so that the keyboard keeps its place, and
/// [`on_click`] ignores it.
pub fn set_enabled(id: &str, is_enabled: bool) {
    set_attribute(&element(id), "aria-disabled", (!is_enabled).then_some("true"));
}

/// The value of `attribute` on the event's target or its nearest ancestor that has it. With this, one listener on a
/// container serves children that come and go.
pub fn attribute_at(event: &Event, attribute: &str) -> Option<String> {
    event.target()?.dyn_into::<Element>().ok()?.closest(&format!("[{attribute}]")).ok()??.get_attribute(attribute)
}

/// The same, as a number.
pub fn number_at(event: &Event, attribute: &str) -> Option<usize> {
    attribute_at(event, attribute)?.parse().ok()
}

/// Whether an event happened inside an element that matches a CSS selector.
pub fn is_within(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

/// Whether the keyboard's focus is inside an element that matches a CSS selector.
pub fn is_focus_in(selector: &str) -> bool {
    document().active_element().is_some_and(|focused| matches!(focused.closest(selector), Ok(Some(_))))
}

/// Moves the keyboard's focus, without scrolling anything.
pub fn focus(id: &str) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    element(id).focus_with_options(&options).ok();
}

/// Scrolls just enough to show an element.
pub fn reveal(id: &str) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element(id).scroll_into_view_with_scroll_into_view_options(&options);
}

/// Handles an element's events for the life of the page.
pub fn on<E: JsCast>(id: &str, kind: &str, handler: impl Fn(E) + 'static) {
    listen(&element(id), kind, handler);
}

/// Handles clicks on a button, unless it is greyed out.
pub fn on_click(id: &str, handler: impl Fn() + 'static) {
    on(id, "click", move |event: Event| {
        if attribute_at(&event, "aria-disabled").is_none() {
            handler();
        }
    });
}

/// Handles changes of a `<select>`, given the value that was chosen.
pub fn on_choice(id: &'static str, handler: impl Fn(&str) + 'static) {
    on(id, "change", move |_: Event| handler(&get::<HtmlSelectElement>(id).value()));
}

/// Makes a `<select>` show the choice with this value.
pub fn set_choice(id: &str, value: &str) {
    let select: HtmlSelectElement = get(id);
    if select.value() != value {
        select.set_value(value);
    }
}

/// Listens to any target for the life of the page.
pub fn listen<E: JsCast>(target: &EventTarget, kind: &str, handler: impl Fn(E) + 'static) {
    add_listener(target, kind, false, Box::new(move |event| handler(event.unchecked_into())));
}

/// Hears of an event anywhere in the page before any element does.
pub fn intercept<E: JsCast>(kind: &str, handler: impl Fn(E) + 'static) {
    add_listener(&window(), kind, true, Box::new(move |event| handler(event.unchecked_into())));
}

fn add_listener(target: &EventTarget, kind: &str, captures: bool, handler: Box<dyn Fn(Event)>) {
    let (closure, options) = (Closure::wrap(handler), AddEventListenerOptions::new());
    options.set_passive(false);
    options.set_capture(captures);
    target
        .add_event_listener_with_callback_and_add_event_listener_options(
            kind,
            closure.into_js_value().unchecked_ref(),
            &options,
        )
        .expect("a function can listen");
}

/// Runs `action` once, after a delay.
pub fn after(millis: i32, action: impl FnOnce() + 'static) {
    window()
        .set_timeout_with_callback_and_timeout_and_arguments_0(Closure::once_into_js(action).unchecked_ref(), millis)
        .expect("a function can be timed");
}

/// The time in milliseconds since the page opened.
pub fn now() -> f64 {
    window().performance().expect("a window has a clock").now()
}

/// Reports something to the browser's console.
pub fn log_error(error: &impl std::fmt::Display) {
    web_sys::console::error_1(&error.to_string().into());
}

/// Adds a choice to a `<select>`.
pub fn add_option(id: &str, value: &str, text: &str) {
    set_attribute(&append(&element(id), "option", "", text), "value", Some(value));
}

/// Remembers what a part of the page last showed, so that it is rebuilt only when that changes.
pub struct Shown<T>(Option<T>);

impl<T: PartialEq> Shown<T> {
    /// Nothing has been shown yet.
    pub fn new() -> Self {
        Self(None)
    }

    /// Notes the value, and returns whether it differs from the last.
    pub fn changes_to(&mut self, value: T) -> bool {
        let is_new = self.0.as_ref() != Some(&value);
        self.0 = Some(value);
        is_new
    }
}
