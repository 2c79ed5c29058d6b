//! The learned method, through the library.

use std::sync::Arc;

use rayon::prelude::*;
use rubik::cube::geometry::Matrix;
use rubik::learned::{MAX_BEAM, Network};
use rubik::tables::Tables;
use rubik::{Cube, ErrorKind, Method, Options, Search, Solution, Status, Turn, Turns, solve};
use safetensors::SafeTensors;

const WEIGHTS: &[u8] = include_bytes!("../src/learned/weights.safetensors");

fn with_beam(beam: Option<usize>) -> Options {
    Options { method: Method::Learned, beam, ..Options::default() }
}

fn random_cube(seed: u64) -> Cube {
    Cube::random(&mut fastrand::Rng::with_seed(seed))
}

/// The network's own answer: a wrong one would have been replaced by the proved code's.
fn solved(cube: &Cube, options: &Options) -> Solution {
    let solution = solve(cube, options).unwrap();
    assert_eq!(solution.method(), Method::Learned);
    solution
}

/// The shipped weights with every number of one tensor replaced.
fn weights_with(name: &str, value: f32) -> Vec<u8> {
    let (header, metadata) = SafeTensors::read_metadata(WEIGHTS).unwrap();
    let (start, end) = metadata.info(name).unwrap().data_offsets;
    let mut bytes = WEIGHTS.to_vec();
    bytes[size_of::<u64>() + header..][start..end].as_chunks_mut().0.fill(value.to_le_bytes());
    bytes
}

#[test]
fn the_network_agrees_with_pytorch() {
    let network = Network::embedded();
    let examples = include_str!("learned_examples.jsonl").lines();
    assert!(examples.clone().count() >= 16);
    for line in examples {
        let example: serde_json::Value = serde_json::from_str(line).unwrap();
        let cube = example["scramble"].as_str().unwrap().parse().unwrap();
        let outputs = [("distances", network.estimates(&cube), 0.1), ("chances", network.chances(&cube), 0.01)];
        for (name, ours, tolerance) in outputs {
            for (turn, ours) in ours.into_iter().enumerate() {
                let theirs = example[name][turn].as_f64().unwrap().max(0.0) as f32;
                assert!((ours - theirs).abs() < tolerance, "{name} of turn {turn}: {ours} against {line}");
            }
        }
    }
}

#[test]
fn estimates_do_not_depend_on_how_the_cube_is_held() {
    let (network, cube) = (Network::embedded(), random_cube(1));
    let estimates = network.estimates(&cube);
    for symmetry in Matrix::symmetries() {
        let seen = network.estimates(&cube.transformed(symmetry));
        for turn in Turn::ALL {
            assert!((estimates[turn.index()] - seen[turn.transformed(symmetry).index()]).abs() < 0.15);
        }
    }
}

#[test]
fn the_weights_are_small() {
    assert!(WEIGHTS.len() <= 500_000);
}

#[test]
fn bad_weights_are_refused_with_the_cause() {
    let refusal = |bytes: &[u8]| Network::from_safetensors(bytes).err().unwrap().to_string();
    assert!(refusal(b"<!doctype html>").contains("not a safetensors file"));
    assert!(refusal(&WEIGHTS[..WEIGHTS.len() / 2]).contains("not a safetensors file"));
    assert!(refusal(b"\x02\0\0\0\0\0\0\0{}").contains("`embedding`"));
    assert!(refusal(&weights_with("layers.3", 100.0)).contains("`layers.3`"));
    assert!(refusal(&weights_with("heads", f32::NAN)).contains("`heads`"));
}

#[test]
fn nothing_solves_the_cube_once_the_network_is_silenced() {
    let mut tables = Tables::default();
    tables.network = Some(Arc::new(Network::from_safetensors(&weights_with("heads", 0.0)).unwrap()));
    let mut search = Search::new(&"R U F' L2 D B".parse().unwrap(), &with_beam(None), &tables).unwrap();
    while search.advance() == Status::Running {}
    assert_eq!(search.outcome(0.0).unwrap_err().kind(), ErrorKind::Missed);
}

#[test]
fn short_scrambles_take_no_more_than_their_length() {
    let mut random = fastrand::Rng::with_seed(1);
    let scrambles = (0..=10).flat_map(|length| [length; 5]).map(|length| Turns::random(length, &mut random));
    // A single pass gives 11 or 12 moves for each of these.
    let awkward = ["R' U' F2 R F' R' F' U R U", "R U2 F U F' R' U' F' R' F", "L2 F2 L2 U' L2 R2 D' L2 R2 U2"];
    for scramble in scrambles.chain(awkward.map(|text| text.parse().unwrap())) {
        let solution = solved(&Cube::SOLVED.after_all(&scramble), &with_beam(None));
        assert!(solution.moves().len() <= scramble.len(), "{scramble}");
    }
}

#[test]
fn shortest_is_claimed_only_while_the_beam_held_everything() {
    let shortest = |scramble: &str, beam| solved(&scramble.parse().unwrap(), &with_beam(Some(beam))).is_shortest();
    assert!(shortest("R U", 1));
    // One turn at either end makes 36 positions, and each has an inverse.
    assert!(!shortest("R U F", 35));
    assert!(shortest("R U F", 72));
    assert!(!shortest("R U F L", 1024));
    assert!(shortest("R U F L", 2048));
}

#[test]
fn a_symmetric_cube_does_not_fill_the_beam_with_mirror_images() {
    let superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2".parse().unwrap();
    assert!(solved(&superflip, &with_beam(None)).at_least() > 3);
}

#[test]
fn threads_do_not_change_the_answer() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    let answer = |threads| pool.install(|| solved(&random_cube(2), &Options { threads, ..with_beam(Some(2500)) }));
    let alone = answer(1);
    for threads in [2, 5, usize::MAX] {
        assert_eq!(answer(threads).moves(), alone.moves());
    }
}

#[test]
fn progress_only_rises() {
    let mut search = Search::new(&random_cube(3), &with_beam(None), &Tables::default()).unwrap();
    let mut fractions = Vec::new();
    while search.advance() == Status::Running {
        fractions.push(search.fraction().unwrap());
    }
    assert!(fractions.is_sorted() && fractions[0] < 0.1 && (0.7..1.0).contains(fractions.last().unwrap()));
}

#[test]
fn time_widens_the_beam_until_the_length_is_met() {
    let (cube, narrow) = (random_cube(4), Options { max_length: Some(20), ..with_beam(Some(1)) });
    assert_eq!(solve(&cube, &narrow).unwrap_err().kind(), ErrorKind::Missed);
    assert!(solved(&cube, &Options { time: Some(u64::MAX), ..narrow }).moves().len() <= 20);
}

#[test]
fn an_unmet_length_is_a_miss_unless_it_is_impossible() {
    let within = |cube: &Cube, limit| solve(cube, &Options { max_length: Some(limit), ..with_beam(None) }).unwrap_err();
    let missed = within(&random_cube(5), 12);
    assert!(missed.kind() == ErrorKind::Missed && missed.best().is_some());
    assert_eq!(within(&random_cube(5), 2).kind(), ErrorKind::NoSolution);
    assert_eq!(within(&"R".parse().unwrap(), 0).kind(), ErrorKind::NoSolution);
}

#[test]
fn a_beam_outside_the_limits_is_refused_with_them() {
    for beam in [0, MAX_BEAM + 1, usize::MAX] {
        let error = solve(&Cube::SOLVED, &with_beam(Some(beam))).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(&MAX_BEAM.to_string()));
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_default_beam_solves_random_cubes() {
    let cubes = std::fs::read_to_string("../shared/data/random-cubes.txt").unwrap();
    let cubes: Vec<_> = cubes.lines().take(200).collect();
    let lengths = cubes.par_iter().map(|cube| solved(&cube.parse().unwrap(), &with_beam(None)).moves().len());
    assert!(lengths.sum::<usize>() as f64 / 200.0 <= 20.3);
}

#[test]
fn the_answer_is_the_same_on_every_machine() {
    // tests/browser/network.spec.js expects the same answer from WebAssembly.
    let cube = "F2 D' L U2 B R' D2 F L' U R2 B' D L2 F' U' R B2 D' F U2 L' B R D".parse().unwrap();
    assert_eq!(solved(&cube, &with_beam(None)).to_string(), "F2 L2 U2 B2 U2 D L' U L' U B F' L' B' D' F' D2 R2 L D2");
}
