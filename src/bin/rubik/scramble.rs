//! `rubik scramble`.

use std::fmt::Write;
use std::iter;

use rubik::cube::Scheme;
use rubik::{Problem, Turns};

use crate::args::Scramble;
use crate::failure::Stop;
use crate::problem::{Colours, parsed};
use crate::{ordered, threads};

pub fn run(arguments: &Scramble) -> Result<(), Stop> {
    let goal = parsed(arguments.keep.as_deref(), "--keep")?;
    let problem = Problem { goal, bottom: Colours::face(arguments.colour, Scheme::STANDARD), ..Problem::default() };
    let kept = arguments.keep.is_some().then(|| problem.goal_on_start());
    let mut random = arguments.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    // A seed for each scramble, so that the cubes do not depend on which thread draws them.
    let mut seeds = iter::repeat_with(|| random.u64(..)).take(arguments.count);
    let scramble = |seed, output: &mut String| {
        let random = &mut fastrand::Rng::with_seed(seed);
        let turns = match (arguments.length, &kept) {
            (Some(length), _) => Turns::random(length, random),
            (_, Some(goal)) => rubik::scramble_keeping(goal, random),
            _ => rubik::scramble(random),
        };
        let _ = writeln!(output, "{turns}");
    };
    ordered::run(threads::cores().min(arguments.count), |most| seeds.by_ref().take(most).collect(), scramble);
    Ok(())
}
