//! Plain calls from JavaScript, which return when their work is done. `npm/index.d.ts` describes them to their users.

use js_sys::{Object, Reflect, TypeError};
use rubik::cube::{Face, Refusal, Scheme};
use rubik::tables::BuildProgress;
use rubik::{Answer, Cube, Goal, Options, Rng, Solver};
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::request::{Choices, Request, read_text};
use crate::{store, to_js};

/// Solves a cube, after building any table that the options call for.
#[wasm_bindgen]
pub fn solve(cube: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let Request { cube, options, bottoms, .. } = Request::new(cube, options)?;
    if bottoms.is_some_and(|bottoms| bottoms.len() > 1) {
        return Err(TypeError::new("only search can compare all the colours").into());
    }
    build_table(&options)?;
    let start = Instant::now();
    let answers = Solver::with_tables(&options, store::tables()).answers(&cube).map_err(js_error)?;
    let listed = if options.count.is_some() { &answers[..] } else { &[] };
    Ok(to_js(&Answer::new(&answers[0], start.elapsed().as_secs_f64() * 1e3).listing(listed)))
}

/// The answers to a problem, cheapest first. `npm/search.js` makes it an iterator.
#[wasm_bindgen]
pub struct Listing {
    answers: rubik::Listing,
    /// The cube's colours, if the answers are to name the one that they are built on.
    scheme: Option<Scheme>,
}

#[wasm_bindgen]
impl Listing {
    /// Starts the search, or refuses it.
    #[wasm_bindgen(constructor)]
    pub fn new(cube: JsValue, options: JsValue) -> Result<Self, JsValue> {
        let Request { cube, scheme, options, bottoms } = Request::new(cube, options)?;
        let answers = rubik::Listing::new(&cube, &options, bottoms.as_deref().unwrap_or(&[Face::D]), &store::tables());
        Ok(Self { answers: answers.map_err(js_error)?, scheme: bottoms.map(|_| scheme) })
    }

    /// Works until it has the next answer. After the last it gives `undefined`.
    #[wasm_bindgen(js_name = next)]
    pub fn next_answer(&mut self) -> Result<JsValue, JsValue> {
        let Some(solution) = self.answers.next() else { return Ok(JsValue::UNDEFINED) };
        let answer = to_js(&Answer::new(&solution, self.answers.spent().as_secs_f64() * 1e3));
        if let Some(scheme) = self.scheme {
            Reflect::set(&answer, &"colour".into(), &scheme[solution.problem().bottom].name().into())?;
        }
        Ok(answer)
    }
}

/// Builds the table that the options call for, and keeps it for every later call.
#[wasm_bindgen]
pub fn prepare(options: JsValue) -> Result<(), JsValue> {
    build_table(&Choices::new(options)?.options)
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

/// The moves that make a uniformly random cube, or one of those that meet the goal `keep`.
#[wasm_bindgen]
pub fn scramble(seed: JsValue, keep: JsValue) -> Result<String, JsValue> {
    let seed: Option<u64> = from_value(seed).map_err(|_| TypeError::new("a seed is a whole number, from 0"))?;
    let keep: Option<String> = from_value(keep).map_err(|_| TypeError::new("a goal is a string"))?;
    let keep: Option<Goal> = keep.map(|text| text.parse()).transpose().map_err(js_error)?;
    let cube = match (seed, keep) {
        (None, None) => Cube::from_entropy(entropy()),
        (Some(seed), None) => Cube::random(&mut Rng::with_seed(seed)),
        (_, Some(goal)) => goal.random_cube(&mut Rng::with_seed(seed.unwrap_or_else(|| entropy()[0]))),
    };
    Ok(rubik::scramble_to(&cube).to_string())
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_randomly(bytes: &mut [u8]);
}

/// Random bits from the system.
fn entropy() -> [u64; 2] {
    let mut bytes = [[0; 8]; 2];
    fill_randomly(bytes.as_flattened_mut());
    bytes.map(u64::from_le_bytes)
}

fn build_table(options: &Options) -> Result<(), JsValue> {
    for table in store::missing(options) {
        while store::build(table).map_err(js_error)? != BuildProgress::Done {}
    }
    Ok(())
}

/// A JavaScript error that carries the evidence as its properties.
pub fn js_error(error: impl Into<Refusal>) -> JsValue {
    let error = error.into();
    Object::assign(&js_sys::Error::new(&error.message), to_js(&error).unchecked_ref()).into()
}
