//! Plain calls from JavaScript, which return when their work is done. `npm/index.d.ts` describes them to their users.
//!
//! JavaScript checks no types, so the arguments arrive as any value and are checked here.

use js_sys::{Math, Number, Object, Reflect, TypeError};
use rubik::cube::Refusal;
use rubik::cube::read::{self, Reading};
use rubik::tables::BuildProgress;
use rubik::{Answer, Cube, Method, Options, ReadError, Solver};
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::{store, to_js};

/// Solves a cube, after building any table that the options call for.
#[wasm_bindgen]
pub fn solve(cube: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let (mut options, goal) = read_options(options)?;
    let reading = read::any(&read_text(cube)?).map_err(js_error)?;
    let cube = reading.cube().map_err(js_error)?;
    if let Some(goal) = goal {
        options.to = read::target(&reading, &goal).map_err(js_error)?;
    }
    build_table(&options)?;
    let start = Instant::now();
    let answers = Solver::with_tables(&options, store::tables()).answers(&cube).map_err(js_error)?;
    let listed = if options.count.is_some() { &answers[..] } else { &[] };
    Ok(to_js(&Answer::new(&answers[0], start.elapsed().as_secs_f64() * 1e3).listing(listed)))
}

/// Builds the table that the options call for, and keeps it for every later call.
#[wasm_bindgen]
pub fn prepare(options: JsValue) -> Result<(), JsValue> {
    build_table(&read_options(options)?.0)
}

/// Gives the learned method its weights.
#[wasm_bindgen(js_name = loadNetwork)]
pub fn load_network(weights: JsValue) -> Result<(), JsValue> {
    store::add_network(&js_sys::Uint8Array::new(&weights).to_vec()).map(drop).map_err(js_error)
}

/// Gives `{cube}` for a cube that can be solved, and otherwise `{error}`.
#[wasm_bindgen]
pub fn check(cube: JsValue) -> Result<Object, JsValue> {
    let (key, value) = match read_text(cube)?.parse::<Cube>() {
        Ok(cube) => ("cube", to_js(&cube)),
        Err(error) => ("error", js_error(error)),
    };
    let verdict = Object::new();
    Reflect::set(&verdict, &key.into(), &value)?;
    Ok(verdict)
}

/// The moves that make a uniformly random cube.
#[wasm_bindgen]
pub fn scramble(seed: JsValue) -> Result<String, JsValue> {
    let seed: Option<u64> = from_value(seed).map_err(|_| TypeError::new("a seed is a whole number, from 0"))?;
    let seed = seed.unwrap_or_else(|| (Math::random() * Number::MAX_SAFE_INTEGER) as u64);
    Ok(rubik::scramble(&mut fastrand::Rng::with_seed(seed)).to_string())
}

fn read_text(cube: JsValue) -> Result<String, TypeError> {
    cube.as_string().ok_or_else(|| TypeError::new("a cube is a string: moves, or 54 stickers"))
}

/// The options, and the cube that `to` shows. It refuses a misspelt option, which would otherwise be ignored.
fn read_options(given: JsValue) -> Result<(Options, Option<Reading>), JsValue> {
    let (mut options, mut goal) = (Options::default(), None);
    if given.is_undefined() {
        return Ok((options, goal));
    }
    let given = Object::try_from(&given).ok_or_else(|| TypeError::new("the options are an object"))?;
    for (name, value) in Object::keys(given).into_iter().zip(Object::values(given)) {
        let name = name.as_string().unwrap_or_default();
        let option = Given { name: &name, value };
        match &*name {
            "method" => option.read(&mut options.method, "two-phase, optimal, beginner, cfop or learned", |value| {
                plain(value).filter(|method| Method::CHOICES.contains(method))
            })?,
            "to" => option.parse(&mut goal, |text| read::any(text).map(Some))?,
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
    Ok((options, goal))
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

fn build_table(options: &Options) -> Result<(), JsValue> {
    for table in store::missing(options) {
        while store::build(table).map_err(js_error)? != BuildProgress::Done {}
    }
    Ok(())
}

/// A JavaScript error that carries the evidence as its properties.
fn js_error(error: impl Into<Refusal>) -> JsValue {
    let error = error.into();
    Object::assign(&js_sys::Error::new(&error.message), to_js(&error).unchecked_ref()).into()
}
