//! `rubik scramble`.

use std::fmt::Write;
use std::iter;

use rubik::cube::Scheme;
use rubik::{Cube, Problem, Rng, Turns};

use crate::args::Scramble;
use crate::failure::Stop;
use crate::problem::{Colours, parsed};
use crate::{ordered, threads};

pub fn run(arguments: &Scramble) -> Result<(), Stop> {
    let goal = parsed(arguments.keep.as_deref(), "--keep")?;
    let problem = Problem { goal, bottom: Colours::face(arguments.colour, Scheme::STANDARD), ..Problem::default() };
    let kept = arguments.keep.is_some().then(|| problem.goal_on_start());
    let mut seeded = arguments.seed.map(Rng::with_seed);
    // Each scramble has bits of its own, so that the cubes do not depend on which thread draws them.
    let draw = || match &mut seeded {
        Some(random) => Ok([random.u64(..), 0]),
        None => getrandom::u64().and_then(|first| Ok([first, getrandom::u64()?])),
    };
    let mut failure = None;
    let mut draws =
        iter::repeat_with(draw).take(arguments.count).map_while(|bits| bits.map_err(|it| failure = Some(it)).ok());
    let scramble = |bits: [u64; 2], output: &mut String| {
        let random = &mut Rng::with_seed(bits[0]);
        let turns = match (arguments.length, &kept, arguments.seed) {
            (Some(length), ..) => Turns::random(length, random),
            (_, Some(goal), _) => rubik::scramble_to(&goal.random_cube(random)),
            (.., Some(_)) => rubik::scramble(random),
            _ => rubik::scramble_to(&Cube::from_entropy(bits)),
        };
        let _ = writeln!(output, "{turns}");
    };
    ordered::run(threads::cores().min(arguments.count), |most| draws.by_ref().take(most).collect(), scramble);
    failure.map_or(Ok(()), |error| Err(Stop::Message(format!("The system gives no random bits: {error}."))))
}
