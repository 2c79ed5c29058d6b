//! How often scanning is right, and how long it takes, on made-up scans with seeds that the tests do not use.
//!
//! The arguments `colours`, `photos`, `films` and `decoys` choose parts, and a number makes each that many times smaller.

#[path = "../tests/scan/studio/mod.rs"]
mod studio;

use std::time::Duration;

use cpu_time::ThreadTime;
use fastrand::Rng;
use rubik_cube::geometry::Vector;
use rubik_cube::{Face, Stickers};
use rubik_scan::{Progress, Scanner};
use studio::decoys::Decoy;
use studio::render::{Body, Stage};
use studio::{Mix, Studio, Views, is_same_cube};

const FIRST_SEED: u64 = 5_000_000;

/// The processor time of each call.
#[derive(Default)]
struct Times(Vec<Duration>);

impl Times {
    fn of<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = ThreadTime::now();
        let result = work();
        self.0.push(start.elapsed());
        result
    }

    fn report(mut self, name: &str) {
        self.0.sort();
        let [median, high, worst] = [50, 99, 100].map(|share| self.0[(self.0.len() - 1) * share / 100]);
        println!("{name}: median {median:.1?}, 99th percentile {high:.1?}, worst {worst:.1?}");
    }
}

#[derive(Debug, Default)]
struct Tally {
    sure_and_right: usize,
    unsure_but_first: usize,
    unsure_otherwise: usize,
    sure_and_wrong: usize,
}

impl Tally {
    fn count(&mut self, progress: &Progress, truth: &Stickers) {
        let is_right = progress.reading.as_ref().is_some_and(|reading| is_same_cube(&reading.stickers, truth));
        *match (progress.wanted.is_none(), is_right) {
            (true, true) => &mut self.sure_and_right,
            (false, true) => &mut self.unsure_but_first,
            (false, false) => &mut self.unsure_otherwise,
            (true, false) => &mut self.sure_and_wrong,
        } += 1;
    }
}

/// Scans from made-up colours: six faces, two corners, or random views until every face has been seen.
fn colours(divisor: u64) {
    let mut times = Times::default();
    for (mix, count) in [(Mix::Scrambled, 4000), (Mix::NearlySolved, 3000), (Mix::Reassembled, 3000)] {
        let mut tallies: [Tally; 3] = Default::default();
        for seed in 0..count / divisor {
            let mut studio = Studio::new(FIRST_SEED * (1 + mix as u64) + seed).unsteady();
            let truth = studio.cube(mix);
            let mut scanner = studio.scan(&truth, Views::ALL[seed as usize % 3]);
            tallies[seed as usize % 3].count(times.of(|| scanner.progress()), &truth);
        }
        for (views, tally) in Views::ALL.iter().zip(tallies) {
            println!("{mix:?}, {views:?}: {tally:?}");
        }
    }
    times.report("Putting the faces together");
}

fn stage(seed: u64, mix: Mix) -> (Stage, Stickers) {
    let mut studio = Studio::new(FIRST_SEED + seed);
    let truth = studio.cube(mix);
    (Stage::new(studio, truth, Body::of(seed)), truth)
}

fn photos(divisor: u64) {
    let mut times = Times::default();
    let corners = [Vector([1, 1, 1]), Vector([-1, -1, -1])];
    for (name, views, wobble) in [("Two corners", &corners[..], 0.2), ("Six faces", &Face::ALL.map(Face::axis), 0.4)] {
        for body in [Body::Stickerless, Body::Black, Body::White] {
            let (mut tally, mut shown, mut read, mut invented) = (Tally::default(), 0, 0, 0);
            for seed in (0..200 / divisor).filter(|&seed| Body::of(seed) == body) {
                let ((mut stage, truth), mut scanner) = (stage(seed, Mix::Scrambled), Scanner::default());
                for &view in views {
                    let moment = stage.hold(view, wobble);
                    let photo = stage.photograph(moment);
                    shown += view.dot(view) as usize;
                    for seen in times.of(|| scanner.add_photo(&photo)).iter().flat_map(|sighting| &sighting.faces) {
                        match stage.face_under(seen, &moment) {
                            Some(face) => read += usize::from(face.axis().dot(view) > 0),
                            None => invented += 1,
                        }
                    }
                }
                tally.count(scanner.progress(), &truth);
            }
            println!("{name}, {body:?}: {read} of {shown} faces read, {invented} misplaced. {tally:?}");
        }
    }
    times.report("Finding the cube in a photo");
}

fn films(divisor: u64) {
    let mut times = Times::default();
    for (mix, count) in [(Mix::Scrambled, 60), (Mix::NearlySolved, 20), (Mix::Reassembled, 20)] {
        let (mut tally, mut lengths) = (Tally::default(), Vec::new());
        for seed in 0..count / divisor {
            let ((mut stage, truth), mut scanner) = (stage(seed + 100 * mix as u64, mix), Scanner::default());
            let is_last = |frame| {
                times.of(|| {
                    scanner.add_frame(&frame);
                    scanner.progress().wanted.is_none()
                })
            };
            lengths.push(stage.film().take(600).position(is_last).unwrap_or(600));
            tally.count(scanner.progress(), &truth);
        }
        lengths.sort();
        println!(
            "Films, {mix:?}: median {} frames, longest {:?}. {tally:?}",
            lengths[lengths.len() / 2],
            lengths.last()
        );
    }
    times.report("A frame");
}

fn decoys(divisor: u64) {
    for decoy in Decoy::ALL {
        let is_captured = |&seed: &u64| {
            Scanner::default().add_frame(&decoy.photograph(&mut Rng::with_seed(FIRST_SEED + seed))).is_some()
        };
        println!("{decoy:?}: {} of {} captured", (0..200 / divisor).filter(is_captured).count(), 200 / divisor);
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let divisor = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    let parts = [("colours", colours as fn(u64)), ("photos", photos), ("films", films), ("decoys", decoys)];
    let is_named = |name: &str| arguments.iter().any(|argument| argument == name);
    let is_any_named = parts.iter().any(|(name, _)| is_named(name));
    parts.iter().filter(|(name, _)| is_named(name) || !is_any_named).for_each(|(_, run)| run(divisor));
}
