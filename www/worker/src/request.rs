//! The arguments of a call from JavaScript. It checks no types, so they arrive as any value and are checked here.

use js_sys::{Object, TypeError};
use rubik::cube::read::{self, Reading};
use rubik::cube::{Colour, Face, Scheme};
use rubik::{Cube, Method, Options, ReadError};
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

use crate::calls::js_error;

/// A cube, and what is asked about it.
pub struct Request {
    pub cube: Cube,
    /// The colours of its centres.
    pub scheme: Scheme,
    pub options: Options,
    /// The faces to build the goal on, if a colour was chosen.
    pub bottoms: Option<Vec<Face>>,
}

impl Request {
    pub fn new(cube: JsValue, options: JsValue) -> Result<Self, JsValue> {
        let (Choices { mut options, target, colours, niss }, text) = (Choices::new(options)?, read_text(cube)?);
        let mut reading = read::any(&text).map_err(js_error)?;
        if niss && reading.moves.is_some() {
            reading = read::niss_position(&text).map_err(js_error)?;
        }
        let cube = reading.cube().map_err(js_error)?;
        if let Some(target) = target {
            options.to = read::target(&reading, &target).map_err(js_error)?;
        }
        let scheme = reading.scheme.unwrap_or_default().by_centres(&reading.stickers);
        let faces = |colours: Vec<Colour>| Face::ALL.into_iter().filter(|&it| colours.contains(&scheme[it])).collect();
        let bottoms: Option<Vec<Face>> = colours.map(faces);
        options.bottom = bottoms.iter().flatten().next().copied().unwrap_or(Face::D);
        Ok(Self { cube, scheme, options, bottoms })
    }
}

pub fn read_text(cube: JsValue) -> Result<String, TypeError> {
    cube.as_string().ok_or_else(|| TypeError::new("a cube is a string: moves, or 54 stickers"))
}

/// The options, with those that mean something only beside a cube.
#[derive(Default)]
pub struct Choices {
    pub options: Options,
    target: Option<Reading>,
    colours: Option<Vec<Colour>>,
    niss: bool,
}

impl Choices {
    /// Refuses a misspelt option, which would otherwise be ignored.
    pub fn new(given: JsValue) -> Result<Self, JsValue> {
        let mut choices = Self::default();
        let Self { options, target, colours, niss } = &mut choices;
        if given.is_undefined() {
            return Ok(choices);
        }
        let given = Object::try_from(&given).ok_or_else(|| TypeError::new("the options are an object"))?;
        for (name, value) in Object::keys(given).into_iter().zip(Object::values(given)) {
            let name = name.as_string().unwrap_or_default();
            let option = Given { name: &name, value };
            match &*name {
                "method" => {
                    option.read(&mut options.method, "two-phase, optimal, beginner, cfop or learned", |value| {
                        plain(value).filter(|method| Method::CHOICES.contains(method))
                    })?
                }
                "to" => option.parse(target, |text| read::any(text).map(Some))?,
                "goal" => option.parse(&mut options.goal, str::parse)?,
                "colour" => option.read(colours, "white, red, green, yellow, orange, blue or all", |value| {
                    let name = value.as_string()?;
                    let named: Vec<_> =
                        Colour::ALL.into_iter().filter(|it| name == "all" || name == it.name()).collect();
                    (!named.is_empty()).then_some(Some(named))
                })?,
                "auf" => option.read(&mut options.auf, "true or false", |value| value.as_bool())?,
                "niss" => option.read(niss, "true or false", |value| value.as_bool())?,
                "moves" => option.parse(&mut options.moves, str::parse)?,
                "metric" => option.read(&mut options.metric, "htm, stm, qtm, axial or axial-qtm", plain)?,
                "count" => option.read(&mut options.count, "a whole number, from 1", plain)?,
                "maxLength" => option.read(&mut options.max_length, "a whole number, from 0", plain)?,
                "time" => option.read(&mut options.time, "a number of milliseconds, from 0", |value| {
                    value.as_f64().filter(|&time| time >= 0.0).map(|time| Some(time.ceil() as u64))
                })?,
                "memory" => option.read(&mut options.memory, "a whole number of bytes", plain)?,
                "beam" => option.read(&mut options.beam, "a whole number, from 1", plain)?,
                "firstLayer" => option.read(&mut options.first_layer, "one of the letters URFDLB", plain)?,
                _ => return Err(TypeError::new(&format!("there is no option {name}")).into()),
            }
        }
        Ok(choices)
    }
}

/// One option, as JavaScript gave it. One that is `undefined` keeps its default.
struct Given<'a> {
    name: &'a str,
    value: JsValue,
}

impl Given<'_> {
    /// Sets `field`, unless the value is not what is `expected`.
    fn read<T>(self, field: &mut T, expected: &str, read: impl FnOnce(JsValue) -> Option<T>) -> Result<(), TypeError> {
        if !self.value.is_undefined() {
            let bad = || TypeError::new(&format!("the option {} must be {expected}", self.name));
            *field = read(self.value).ok_or_else(bad)?;
        }
        Ok(())
    }

    /// Sets `field` from text, whose mistakes are errors of reading.
    fn parse<T>(self, field: &mut T, parse: fn(&str) -> Result<T, ReadError>) -> Result<(), JsValue> {
        let mut text = None;
        self.read(&mut text, "a string", |value| value.as_string().map(Some))?;
        if let Some(text) = text {
            *field = parse(&text).map_err(js_error)?;
        }
        Ok(())
    }
}

fn plain<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    from_value(value).ok()
}
