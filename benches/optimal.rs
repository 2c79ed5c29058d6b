//! Times the optimal method on cubes whose shortest length is published, and checks each length.
//!
//! `cargo bench --bench optimal -- [--build] [--threads N] [SIZE LENGTH:COUNT…]…`, where a size is `small`, `medium`
//! or `large`. Tables come from the cache, unless `--build` asks to time their building.

use std::error::Error;
use std::time::Instant;

use cpu_time::ProcessTime;
use rubik::cache::Cache;
use rubik::tables::{self, Table};
use rubik::{Cube, Method, Options, Solver};

const CUBES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/shortest.tsv");
const DEFAULT_PLAN: &str = "--build small 15:20 16:20 17:5 medium 15:20 16:20 17:5";

fn main() -> Result<(), Box<dyn Error>> {
    let given: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let plan = if given.is_empty() { DEFAULT_PLAN.to_owned() } else { given.join(" ") };
    let (mut options, mut builds) = (Options { method: Method::Optimal, ..Options::default() }, false);
    let mut solver = None;
    let mut words = plan.split(' ');
    while let Some(word) = words.next() {
        if word == "--build" {
            builds = true;
        } else if word == "--threads" {
            options.threads = words.next().ok_or("--threads needs a number")?.parse()?;
        } else if let Some((length, count)) = word.split_once(':') {
            time_cubes(solver.as_ref().ok_or("name a size first")?, length.parse()?, count.parse()?)?;
        } else {
            let table = tables::all().find(|table| table.name == format!("optimal-{word}")).ok_or("no such size")?;
            println!("{}, {} MB, threads: {}", table.name, table.bytes.div_ceil(1_000_000), options.threads);
            if builds {
                time_build(table)?;
            }
            options.memory = Some(table.bytes);
            solver = Some(Solver::with_source(&options, |table| Cache::user().get(table, drop))?);
        }
    }
    Ok(())
}

fn time_build(table: &Table) -> Result<(), Box<dyn Error>> {
    let start = ProcessTime::now();
    tables::build(table, drop)?;
    println!("  built and checked in {:.1} s of CPU time", start.elapsed().as_secs_f64());
    Ok(())
}

fn time_cubes(solver: &Solver, length: usize, count: usize) -> Result<(), Box<dyn Error>> {
    let (text, prefix) = (std::fs::read_to_string(CUBES)?, format!("{length}\t"));
    let lines = text.lines().filter_map(|line| line.strip_prefix(&prefix)).take(count);
    let cubes = lines.map(str::parse).collect::<Result<Vec<Cube>, _>>()?;
    let (cpu, wall) = (ProcessTime::now(), Instant::now());
    for cube in &cubes {
        let solution = solver.solve(cube)?;
        assert_eq!((solution.moves().len(), solution.at_least()), (length, length), "{cube}");
    }
    let [cpu, wall] = [cpu.elapsed(), wall.elapsed()].map(|time| time.as_secs_f64() / cubes.len() as f64);
    println!("  {} cubes of length {length}: mean {cpu:.4} s of CPU time, {wall:.4} s on the clock", cubes.len());
    Ok(())
}
