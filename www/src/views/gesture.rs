//! Fingers and mice on the cube. A drag across a layer turns it, any other drag orbits, and a tap picks a sticker.

use rubik_cube::{Layers, Move, Turn};
use three_d::{Camera, InnerSpace, MetricSpace, Vec2, Vec3, vec2};
use web_sys::{PointerEvent, WheelEvent};

use super::orbit::{self, Hit};
use super::{VIEWS, Views, change};
use crate::state::{Command, Turning};
use crate::{dom, store};

/// A press that moves fewer pixels than this is a tap.
const TAP_RADIUS: f32 = 8.0;
/// How many pieces' widths a finger travels to make a quarter turn.
const QUARTER_TURN_TRAVEL: f32 = 2.2;
/// How many radians the camera moves for a drag across the whole view.
const ORBIT_RATE: f32 = 4.0;

/// What the pointers that are down are doing.
#[derive(Default)]
pub struct Gesture {
    /// Each pointer's id, and its pixel from the bottom left.
    pointers: Vec<(i32, Vec2)>,
    intent: Intent,
}

#[derive(Clone, Copy, Default)]
enum Intent {
    #[default]
    Orbit,
    /// It has not moved enough to tell.
    Press { start: Vec2, hit: Option<Hit> },
    /// `quarter` is the drag that would make one clockwise quarter turn.
    Turn { start: Vec2, quarter: Vec2, turning: Turning },
}

impl Gesture {
    /// The layer that is being dragged.
    pub fn turning(&self) -> Option<Turning> {
        if let Intent::Turn { turning, .. } = self.intent { Some(turning) } else { None }
    }
}

pub fn start() {
    let handle = |kind, handler: fn(&mut Views, &PointerEvent) -> Option<Command>| {
        dom::on("canvas", kind, move |event: PointerEvent| {
            // A mouse that only hovers changes nothing, and must not cost a frame.
            if kind == "pointerdown" || VIEWS.with_borrow(|views| !views.gesture.pointers.is_empty()) {
                change(|views| handler(views, &event)).into_iter().for_each(store::send);
            }
        });
    };
    handle("pointerdown", press);
    handle("pointermove", drag);
    handle("pointerup", release);
    dom::on("canvas", "pointercancel", |_: PointerEvent| change(|views| views.gesture = Gesture::default()));
    dom::on("canvas", "wheel", |event: WheelEvent| {
        event.prevent_default();
        let pixels = event.delta_y() * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
        super::zoom((-pixels as f32 / 800.0).exp());
    });
}

fn press(views: &mut Views, event: &PointerEvent) -> Option<Command> {
    if event.button() != 0 {
        return None;
    }
    let start = views.pixel(event);
    views.canvas.set_pointer_capture(event.pointer_id()).ok();
    if event.is_primary() {
        views.gesture.pointers.clear();
    }
    views.gesture.pointers.push((event.pointer_id(), start));
    views.gesture.intent = match views.gesture.pointers.len() {
        1 => Intent::Press { start, hit: orbit::hit(&views.camera(), start) },
        _ => Intent::Orbit,
    };
    None
}

fn drag(views: &mut Views, event: &PointerEvent) -> Option<Command> {
    let mut command = None;
    let pointers = &views.gesture.pointers;
    let index = pointers.iter().position(|(id, _)| *id == event.pointer_id())?;
    let (before, pixel) = (pointers[index].1, views.pixel(event));
    views.gesture.pointers[index].1 = pixel;
    if let Intent::Press { start, hit } = views.gesture.intent
        && pixel.distance(start) > TAP_RADIUS
    {
        views.gesture.intent = match hit.filter(|_| !views.is_editing) {
            Some(hit) => {
                command = Some(Command::Grab);
                take_hold(&views.camera(), hit, start, pixel - start)
            }
            None => Intent::Orbit,
        };
    }
    let Views { gesture, orbit, canvas, .. } = views;
    match (&mut gesture.intent, &gesture.pointers[..]) {
        (Intent::Press { .. }, _) => {}
        (Intent::Turn { start, quarter, turning }, _) => {
            turning.quarters = (pixel - *start).dot(*quarter) / quarter.magnitude2();
        }
        (Intent::Orbit, [_]) => {
            let side = canvas.client_width().min(canvas.client_height()).max(1);
            orbit.drag((pixel - before) * ORBIT_RATE / side as f32);
        }
        (Intent::Orbit, pinching) => {
            let (_, other) = pinching[usize::from(index == 0)];
            orbit.zoom(pixel.distance(other).max(1.0) / before.distance(other).max(1.0));
        }
    }
    command
}

fn release(views: &mut Views, event: &PointerEvent) -> Option<Command> {
    views.gesture.pointers.retain(|(id, _)| *id != event.pointer_id());
    match std::mem::take(&mut views.gesture.intent) {
        Intent::Press { hit: Some(hit), .. } => Some(Command::Pick(hit.sticker)),
        Intent::Turn { turning, .. } => Some(Command::Release(turning)),
        _ => None,
    }
}

/// Chooses, of the two layers that cross under the finger, the one that moves most nearly as the finger does.
fn take_hold(camera: &Camera, hit: Hit, start: Vec2, dragged: Vec2) -> Intent {
    let on_screen = |point: Vec3| {
        let pixel = camera.pixel_at_position(point);
        vec2(pixel.x, pixel.y)
    };
    let (side, position) = (hit.sticker.face(), hit.sticker.position());
    let agreement = |step: Vec2| step.normalize().dot(dragged).abs();
    let (face, step) = orbit::neighbours(side)
        .filter(|face| face.axis().dot(position) >= 0)
        .map(|face| (face, on_screen(hit.point + orbit::travel(face, side)) - on_screen(hit.point)))
        .max_by(|(_, one), (_, other)| agreement(*one).total_cmp(&agreement(*other)))
        .expect("two layers cross at every sticker");
    let layers = if face.axis().dot(position) > 0 { Layers::Face } else { Layers::Slice };
    let turning = Turning { movement: Move { turn: Turn::new(face, 1), layers }, quarters: 0.0 };
    Intent::Turn { start, quarter: step * QUARTER_TURN_TRAVEL, turning }
}

impl Views {
    /// The camera, in the units of pointer events.
    fn camera(&self) -> Camera {
        self.orbit.camera([self.canvas.client_width() as u32, self.canvas.client_height() as u32])
    }

    fn pixel(&self, event: &PointerEvent) -> Vec2 {
        let bounds = self.canvas.get_bounding_client_rect();
        vec2(event.client_x() as f32 - bounds.left() as f32, bounds.bottom() as f32 - event.client_y() as f32)
    }
}
