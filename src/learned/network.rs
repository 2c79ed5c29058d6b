//! The network: from a position to an opinion of each of its 18 turns.
//!
//! It is an embedding, some residual pairs of [layers](super::layer), and two heads. `training/network.py` is the
//! same network in floating point.

use std::array;
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch};
use rubik_cube::{Cube, Face, Turn};
use safetensors::{Dtype, SafeTensors};

use super::encoding::{ENCODING, FEATURES, Position, SYMMETRIES};
use super::layer::{self, BATCH, CHANNELS, Embedding, Layer, ONE, Reflections, Rows, SharedWeights};
use crate::TableError;

/// The integer that stands for 1 in an [`Opinion`].
pub(super) const UNIT: i32 = 512;
/// The heads' outputs are scaled by this in training.
const HEAD_GAIN: f32 = 0.1;
/// The distance head gives `(distance - MIDDLE_DISTANCE) / DISTANCE_SPREAD`.
const MIDDLE_DISTANCE: i32 = 10;
const DISTANCE_SPREAD: f32 = 4.0;
/// Every turn is one of these two under some symmetry.
const MODEL_TURNS: [Turn; 2] = [Turn::new(Face::U, 1), Turn::new(Face::U, 2)];

/// What the network makes of each turn of one position, in [`UNIT`]s.
#[derive(Debug, PartialEq)]
pub(super) struct Opinion {
    /// The log-odds that the turn undoes a random walk, up to a constant.
    pub logits: [i32; Turn::COUNT],
    /// The distance from solved after the turn.
    pub distances: [i32; Turn::COUNT],
}

/// A trained network, ready to run.
///
/// ```
/// use rubik::learned::Network;
///
/// let estimates = Network::embedded().estimates(&"F R U".parse()?);
/// let best = rubik::Turn::ALL.into_iter().min_by(|a, b| estimates[a.index()].total_cmp(&estimates[b.index()]));
/// assert_eq!(best.unwrap().to_string(), "U'");
/// assert_eq!(estimates[best.unwrap().index()].round(), 2.0);
/// # Ok::<(), rubik::Error>(())
/// ```
pub struct Network {
    embedding: Box<Embedding>,
    residuals: Vec<[Layer; 2]>,
    /// The heads as one more layer, with a channel for each head and each of the [`MODEL_TURNS`].
    heads: Layer,
    /// For each turn, the row in which it is a model turn, and which of the two it is.
    readings: [(usize, usize); Turn::COUNT],
}

impl Network {
    /// The network that comes with the library. WebAssembly builds leave it out, and fetch it when it is needed.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn embedded() -> std::sync::Arc<Self> {
        use std::sync::Arc;
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(Network::from_safetensors(include_bytes!("weights.safetensors")).expect("the weights are tested"))
        });
        Arc::clone(&EMBEDDED)
    }

    /// Reads weights that the trainer saved.
    ///
    /// # Errors
    /// If the bytes are not such a file, or a weight is too large for 16-bit arithmetic.
    pub fn from_safetensors(bytes: &[u8]) -> Result<Self, TableError> {
        Self::read(bytes).map_err(TableError::Weights)
    }

    fn read(bytes: &[u8]) -> Result<Self, String> {
        let file = SafeTensors::deserialize(bytes).map_err(|error| format!("not a safetensors file ({error})"))?;
        let too_large = |name: &str| format!("`{name}` holds a number that is too large for 16 bits");

        let mut embedding = bytemuck::zeroed_box::<Embedding>();
        let values = tensor::<f32>(&file, "embedding", &[FEATURES, CHANNELS])?;
        for (channel, value) in embedding.0.as_flattened_mut().iter_mut().zip(values) {
            *channel = layer::quantised(value * ONE).ok_or_else(|| too_large("embedding"))?;
        }

        let pairs = file.names().iter().filter(|name| name.starts_with("layers.")).count().div_ceil(2).max(1);
        let biases = tensor(&file, "biases", &[2 * pairs, CHANNELS])?;
        let layer = |index: usize| {
            let name = format!("layers.{index}");
            let shared = tensor(&file, &name, &[SYMMETRIES, CHANNELS, CHANNELS])?;
            Layer::new(&shared[0], &biases[index]).ok_or_else(|| too_large(&name))
        };
        let residuals = (0..pairs).map(|pair| Ok([layer(2 * pair)?, layer(2 * pair + 1)?]));
        let residuals = residuals.collect::<Result<_, String>>()?;

        let heads = heads_as_layer(&tensor(&file, "heads", &[2, Turn::COUNT, CHANNELS])?);
        let heads = Layer::new(&heads, &[0.0; CHANNELS]).ok_or_else(|| too_large("heads"))?;
        let readings = ENCODING.turn_seen.map(|seen| {
            let model = |row: usize| MODEL_TURNS.iter().position(|model| model.index() == usize::from(seen[row]));
            (0..SYMMETRIES).find_map(|row| Some((row, model(row)?))).expect("every face is U from some side")
        });
        Ok(Self { embedding, residuals, heads, readings })
    }

    /// How many moves it thinks are left after each turn, in the order of [`Turn::ALL`].
    pub fn estimates(&self, cube: &Cube) -> [f32; Turn::COUNT] {
        self.opinion(cube).distances.map(|distance| distance.max(0) as f32 / UNIT as f32)
    }

    /// For each turn, the chance that it undoes the last move of a random scramble that made `cube`.
    pub fn chances(&self, cube: &Cube) -> [f32; Turn::COUNT] {
        self.opinion(cube).surprises().map(|surprise| (-surprise as f32 / UNIT as f32).exp())
    }

    fn opinion(&self, cube: &Cube) -> Opinion {
        let mut only = None;
        self.evaluate(Level::new(), &[Position::new(cube)], |_, opinion| only = Some(opinion));
        only.expect("each position gets an opinion")
    }

    /// Gives `receive` the place of each position and the opinion of it, in order.
    pub(super) fn evaluate(&self, level: Level, positions: &[Position], mut receive: impl FnMut(usize, Opinion)) {
        let mut scratch = bytemuck::zeroed_box::<[Rows; 3]>();
        for (index, batch) in positions.chunks(BATCH).enumerate() {
            self.forward(level, batch, &mut scratch);
            for slot in 0..batch.len() {
                let head = |head: usize, turn: usize| {
                    let (row, model) = self.readings[turn];
                    i32::from(scratch[0][row].0[CHANNELS * slot + 2 * head + model])
                };
                let logits = array::from_fn(|turn| head(0, turn));
                let distances = array::from_fn(|turn| head(1, turn) + MIDDLE_DISTANCE * UNIT);
                receive(BATCH * index + slot, Opinion { logits, distances });
            }
        }
    }

    /// Leaves the heads' outputs in the first of `scratch`.
    fn forward(&self, level: Level, batch: &[Position], scratch: &mut [Rows; 3]) {
        dispatch!(level, simd => self.forward_with(simd, batch, scratch));
    }

    #[inline(always)]
    fn forward_with<S: Simd>(&self, simd: S, batch: &[Position], [hidden, input, output]: &mut [Rows; 3]) {
        for (slot, position) in batch.iter().enumerate() {
            layer::embed(simd, &self.embedding, &position.features(), slot, hidden);
        }
        for place in Reflections::<S>::places() {
            Reflections::load(simd, hidden, place).hadamard().store(input, place);
        }
        for (index, [inner, outer]) in self.residuals.iter().enumerate() {
            inner.multiply(simd, input, output);
            for place in Reflections::<S>::places() {
                Reflections::load(simd, output, place).hadamard().rectified().hadamard().store(input, place);
            }
            outer.multiply(simd, input, output);
            let last = index + 1 == self.residuals.len();
            for place in Reflections::<S>::places() {
                let sum =
                    Reflections::load(simd, output, place).hadamard().plus(Reflections::load(simd, hidden, place));
                sum.store(hidden, place);
                if last { sum.rectified() } else { sum }.hadamard().store(input, place);
            }
        }
        self.heads.multiply(simd, input, output);
        for place in Reflections::<S>::places() {
            Reflections::load(simd, output, place).hadamard().store(hidden, place);
        }
    }
}

impl Opinion {
    /// Minus the logarithm of each turn's chance.
    pub fn surprises(&self) -> [i32; Turn::COUNT] {
        let total = self.logits.into_iter().reduce(log_of_sum).expect("there are turns");
        self.logits.map(|logit| total - logit)
    }
}

/// `ln(exp(one) + exp(other))`, from a table so that it is the same on every machine.
fn log_of_sum(one: i32, other: i32) -> i32 {
    /// Beyond a gap of 7, the smaller adds less than half a unit.
    static EXCESS: LazyLock<Vec<i16>> = LazyLock::new(|| {
        let unit = f64::from(UNIT);
        (0..7 * UNIT).map(|gap| ((-f64::from(gap) / unit).exp().ln_1p() * unit).round() as i16).collect()
    });
    one.max(other) + EXCESS.get(one.abs_diff(other) as usize).map_or(0, |&excess| i32::from(excess))
}

/// A turn's output sums, over the rows, the weights of what that turn looks like from each. That is a layer too.
fn heads_as_layer(heads: &[[[f32; CHANNELS]; Turn::COUNT]]) -> SharedWeights {
    let mut shared = SharedWeights::zeroed();
    for (quotient, weights) in shared.iter_mut().enumerate() {
        for (head, spread) in [1.0, DISTANCE_SPREAD].into_iter().enumerate() {
            for (model, turn) in MODEL_TURNS.into_iter().enumerate() {
                let seen = usize::from(ENCODING.turn_seen[turn.index()][quotient]);
                for (weights, weight) in weights.iter_mut().zip(heads[head][seen]) {
                    weights[2 * head + model] = weight * HEAD_GAIN * spread * UNIT as f32 / ONE;
                }
            }
        }
    }
    shared
}

/// A tensor of 32-bit floats, cut into pieces of type `T`.
fn tensor<T: Pod>(file: &SafeTensors<'_>, name: &str, shape: &[usize]) -> Result<Vec<T>, String> {
    match file.tensor(name) {
        Ok(view) if view.dtype() == Dtype::F32 && view.shape() == shape => {
            Ok(bytemuck::pod_collect_to_vec(view.data()))
        }
        _ => Err(format!("it needs a tensor `{name}` of 32-bit floats, with the shape {shape:?}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_the_same_numbers() {
        let mut random = fastrand::Rng::with_seed(1);
        let cubes: Vec<_> = (0..3 * BATCH + 1).map(|_| Cube::random(&mut random)).collect();
        let positions: Vec<_> = cubes.iter().map(Position::new).collect();
        let network = Network::embedded();
        let mut levels = vec![Level::new(), Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        for level in levels {
            let mut opinions = Vec::new();
            network.evaluate(level, &positions, |_, opinion| opinions.push(opinion));
            assert_eq!(opinions, cubes.iter().map(|cube| network.opinion(cube)).collect::<Vec<_>>());
        }
    }
}
