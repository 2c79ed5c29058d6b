//! The two pictures of the cube: in three dimensions, and as a net. The net is the whole view without WebGL2.
//!
//! Frames are asked for only while something moves, so an idle page draws nothing.

mod gesture;
pub mod net;
mod orbit;
mod palette;
mod scene;

use std::cell::RefCell;

use three_d::vec2;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlCanvasElement, ResizeObserver};

use self::gesture::Gesture;
use self::net::Net;
use self::orbit::Orbit;
use self::scene::Scene;
use crate::state::{Command, Picture, State, Turning};
use crate::{dom, store};

/// Everything that decides what is drawn. A frame that equals the last is skipped.
#[derive(PartialEq)]
struct Frame {
    picture: Picture,
    symbols: bool,
    orbit: Orbit,
    /// The canvas, in device pixels.
    size: [u32; 2],
}

/// The views, and how the person is handling them. None of this changes what the page knows.
struct Views {
    /// Whether the net is the larger of the two.
    is_flat: bool,
    is_editing: bool,
    canvas: HtmlCanvasElement,
    /// Missing without WebGL2, and while the context is lost.
    scene: Option<Scene>,
    net: Net,
    orbit: Orbit,
    gesture: Gesture,
    drawn: Option<Frame>,
    /// When the frame that has been asked for began, if one has.
    frame_began: Option<f64>,
    on_frame: fn(&State, Option<Turning>),
}

thread_local! {
    static VIEWS: RefCell<Views> = RefCell::new(Views::new());
}

/// Listens to the views. `on_frame` is told of each frame, with any layer that is part of the way round.
pub fn start(on_frame: fn(&State, Option<Turning>)) {
    VIEWS.with_borrow_mut(|views| views.on_frame = on_frame);
    gesture::start();
    dom::on("net", "click", |event: Event| {
        net::sticker_at(&event).map(Command::Pick).into_iter().for_each(store::send)
    });
    dom::on_click("flat", || change(|views| views.is_flat ^= true));
    dom::on_click("recentre", || {
        recentre();
        dom::focus("flat");
    });
    dom::on("canvas", "webglcontextlost", |event: Event| {
        // This tells the browser that we want the context back.
        event.prevent_default();
        change(|views| views.scene = None);
    });
    dom::on("canvas", "webglcontextrestored", |_: Event| {
        change(|views| (views.scene, views.drawn) = (Scene::new(&views.canvas), None));
    });
    // A change of pixel density resizes the window, and not always the canvas.
    dom::listen(&dom::window(), "resize", |_: Event| change(|_| ()));
    let redraw = Closure::<dyn Fn()>::new(|| change(|_| ())).into_js_value();
    ResizeObserver::new(redraw.unchecked_ref()).expect("a function can observe").observe(&dom::element("canvas"));
}

/// Brings the views up to date with the state.
pub fn show(state: &State) {
    let is_editing = state.editor().is_some();
    change(|views| {
        // Stickers are easiest to check and to paint where all of them are in sight.
        if std::mem::replace(&mut views.is_editing, is_editing) != is_editing {
            views.is_flat = is_editing;
        }
    });
}

/// Returns the camera to where it began.
pub fn recentre() {
    change(|views| views.orbit = Orbit::HOME);
}

/// Moves the camera as a drag of so many radians to the right and upwards would.
pub fn orbit(right: f32, up: f32) {
    change(|views| views.orbit.drag(vec2(right, up)));
}

/// Magnifies the cube.
pub fn zoom(factor: f32) {
    change(|views| views.orbit.zoom(factor));
}

/// Changes the views, and asks for a frame.
fn change<T>(change: impl FnOnce(&mut Views) -> T) -> T {
    VIEWS.with_borrow_mut(|views| {
        let result = change(views);
        views.lay_out();
        views.draw_soon(dom::now());
        result
    })
}

fn frame() {
    let now = dom::now();
    store::send(Command::Tick(now - VIEWS.with_borrow(|views| views.frame_began.unwrap_or(now))));
    store::read(|state| {
        VIEWS.with_borrow_mut(|views| {
            let mut picture = state.picture();
            if let Some(turning) = views.gesture.turning() {
                (picture.turning, picture.arrow) = (Some(turning), None);
            }
            (views.on_frame)(state, picture.turning);
            views.draw(picture, state.settings().symbols);
            views.frame_began = None;
            dom::set_attribute(&dom::element("stage"), "aria-busy", None);
            if state.is_moving() {
                // Drawing takes time too, and that counts towards the next frame.
                views.draw_soon(now);
            }
        });
    });
}

impl Views {
    fn new() -> Self {
        let canvas = dom::get("canvas");
        Self {
            is_flat: false,
            is_editing: false,
            scene: Scene::new(&canvas),
            canvas,
            net: Net::new(&dom::element("net")),
            orbit: Orbit::HOME,
            gesture: Gesture::default(),
            drawn: None,
            frame_began: None,
            on_frame: |_, _| (),
        }
    }

    fn lay_out(&self) {
        let layout = match (&self.scene, self.is_flat) {
            (None, _) => "net-only",
            (_, true) => "net",
            (_, false) => "cube",
        };
        dom::set_attribute(&dom::element("stage"), "data-layout", Some(layout));
        dom::set_attribute(&dom::element("flat"), "aria-pressed", Some(&self.is_flat.to_string()));
        dom::set_visible("recentre", self.orbit != Orbit::HOME);
    }

    /// Asks for a frame, unless one is on its way.
    fn draw_soon(&mut self, began: f64) {
        if self.frame_began.is_none() {
            self.frame_began = Some(began);
            dom::set_attribute(&dom::element("stage"), "aria-busy", Some("true"));
            let frame = Closure::once_into_js(frame);
            dom::window().request_animation_frame(frame.unchecked_ref()).expect("a function can be a frame");
        }
    }

    /// Draws a picture, unless it is already there.
    fn draw(&mut self, picture: Picture, symbols: bool) {
        let density = dom::window().device_pixel_ratio();
        let size = [self.canvas.client_width(), self.canvas.client_height()];
        let size = size.map(|side| (f64::from(side) * density).round() as u32);
        let frame = Frame { picture, symbols, orbit: self.orbit, size };
        if self.drawn.as_ref() == Some(&frame) {
            return;
        }
        if self.drawn.as_ref().is_none_or(|drawn| drawn.symbols != symbols) {
            palette::publish(symbols);
        }
        self.net.draw(&frame.picture);
        if let Some(scene) = self.scene.as_ref().filter(|_| !size.contains(&0)) {
            // Setting a canvas's size clears its buffers, even if the size is the same.
            if [self.canvas.width(), self.canvas.height()] != size {
                self.canvas.set_width(size[0]);
                self.canvas.set_height(size[1]);
            }
            scene.draw(&frame);
        }
        self.drawn = Some(frame);
    }
}
