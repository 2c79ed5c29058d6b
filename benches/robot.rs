//! The time that each robot takes over its answers, for several times of search, on the same random cubes.
//!
//! `cargo bench --bench robot [-- OPTIONS]`, where `--help` lists the options. The first row of each robot is the
//! quickest way to make the default two-phase answer, which knows nothing of the robot.

use std::error::Error;
use std::fs;
use std::time::Instant;

use clap::Parser;
use rubik::robot::{Plan, Planner, Robot};
use rubik::{Cube, Options, Rng, Solver};

#[derive(Parser)]
struct Arguments {
    /// Names of shipped robots, or files [default: all that are shipped]
    robots: Vec<String>,
    /// How many cubes
    #[arg(long, default_value_t = 100)]
    cubes: usize,
    /// The milliseconds of search for each row, where 0 is the default effort
    #[arg(long, value_delimiter = ',', default_value = "0,1,10,100,1000")]
    times: Vec<u64>,
    /// The megabytes of tables
    #[arg(long)]
    megabytes: Option<u64>,
    /// How many threads work on each cube
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { mut robots, cubes, times, megabytes, threads, .. } = Arguments::parse();
    if robots.is_empty() {
        robots = Robot::SHIPPED.map(|(name, _)| name.to_owned()).into();
    }
    let mut random = Rng::with_seed(1);
    let cubes: Vec<_> = (0..cubes).map(|_| Cube::random(&mut random)).collect();
    let options = Options { memory: megabytes.map(|megabytes| megabytes * 1_000_000), threads, ..Options::default() };
    let unguided = Solver::new(&Options::default())?;
    for name in robots {
        let robot = match Robot::shipped(&name) {
            Some(robot) => robot,
            None => fs::read_to_string(&name)?.parse()?,
        };
        let start = Instant::now();
        let planner = Planner::new(&robot, &options)?;
        println!("\n{name}: tables in {:.2} s", start.elapsed().as_secs_f64());
        println!("search     actions  most  turns  robot ms  longest  search ms  slowest");
        report("unguided", &cubes, |cube| Ok(robot.plan(&unguided.solve(cube)?)))?;
        for &time in &times {
            let planner = planner.with_options(&Options { time: (time > 0).then_some(time), ..options.clone() })?;
            let label = if time > 0 { format!("{time} ms") } else { "default".to_owned() };
            report(&label, &cubes, |cube| planner.plan(cube).map(Some))?;
        }
    }
    Ok(())
}

/// Prints a row of means and worst cases, unless some cube gets no plan.
fn report(
    label: &str,
    cubes: &[Cube],
    plan: impl Fn(&Cube) -> Result<Option<Plan>, rubik::Error>,
) -> Result<(), rubik::Error> {
    let mut rows = Vec::new();
    for cube in cubes {
        let start = Instant::now();
        let Some(plan) = plan(cube)? else { return Ok(()) };
        let millis = start.elapsed().as_secs_f64() * 1e3;
        rows.push([plan.actions().len() as f64, plan.solution().moves().len() as f64, plan.cost() as f64, millis]);
    }
    let column = |place: usize| rows.iter().map(move |row| row[place]);
    let [actions, turns, cost, millis] = [0, 1, 2, 3].map(|place| column(place).sum::<f64>() / rows.len() as f64);
    let [most, longest, slowest] = [0, 2, 3].map(|place| column(place).fold(0.0, f64::max));
    println!("{label:9} {actions:8.2} {most:5} {turns:6.2} {cost:9.0} {longest:8} {millis:10.2} {slowest:8.2}");
    Ok(())
}
