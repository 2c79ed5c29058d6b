//! Keeps the second half of a double tap from landing on a control that the first half has put under the finger.

use std::cell::Cell;

use wasm_bindgen::JsCast;
use web_sys::{DomRect, Element, MouseEvent};

use crate::dom;

/// The longest gap in a double tap. A phone may not count its taps, as a mouse counts its clicks.
const DOUBLE_TAP_MILLIS: f64 = 300.0;

/// The control that was last clicked, where it was then, and when.
struct Tap {
    control: Element,
    bounds: DomRect,
    time: f64,
}

pub fn start() {
    let last: Cell<Option<Tap>> = Cell::new(None);
    dom::intercept("click", move |event: MouseEvent| {
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        let control = target.and_then(|target| target.closest("button, a, select, label, dialog").ok()?);
        // A click by the keyboard or by a script counts no presses.
        let Some(control) = control.filter(|_| event.detail() > 0) else { return };
        if last.take().is_some_and(|tap| tap.is_repeated_by(&event) && tap.control != control) {
            event.prevent_default();
            event.stop_propagation();
        } else {
            last.set(Some(Tap { bounds: control.get_bounding_client_rect(), control, time: event.time_stamp() }));
        }
    });
}

impl Tap {
    fn is_repeated_by(&self, event: &MouseEvent) -> bool {
        let is_touch = js_sys::Reflect::get(event, &"pointerType".into()).is_ok_and(|kind| kind != "mouse");
        let is_soon = event.detail() > 1 || is_touch && event.time_stamp() - self.time < DOUBLE_TAP_MILLIS;
        let (x, y) = (f64::from(event.client_x()), f64::from(event.client_y()));
        is_soon
            && (self.bounds.left()..self.bounds.right()).contains(&x)
            && (self.bounds.top()..self.bounds.bottom()).contains(&y)
    }
}
