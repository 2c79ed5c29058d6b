//! A solver in a process of its own.
//!
//! Its command gets two more arguments, `within LENGTH` or `after MILLISECONDS`, and a cube on each line of its input.
//! It prints the milliseconds that it took to start, and then for each cube the answer, a tab, and the milliseconds from
//! the cube's text to the answer's.

use std::error::Error;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rubik::cache::Cache;
use rubik::{Cube, Method, Metric, MoveSet, Options, Problem, Solution, Solver};

use crate::trial::{Aim, Trial};

/// The memory of `--memory 700M`.
pub const LARGE: u64 = 700_000_000;

pub struct Contender {
    pub name: String,
    command: String,
    /// Whether it can be given a time limit.
    pub has_clock: bool,
}

/// Times are in milliseconds.
pub struct Run {
    pub start_up: f64,
    /// Shortest first.
    times: Vec<f64>,
    pub mean_cost: f64,
}

impl Run {
    /// The mean time, with the start-up shared among the cubes.
    pub fn mean(&self) -> f64 {
        (self.start_up + self.times.iter().sum::<f64>()) / self.times.len() as f64
    }

    pub fn percentile(&self, share: f64) -> f64 {
        self.times[((self.times.len() - 1) as f64 * share).round() as usize]
    }
}

impl Contender {
    /// Ours and the two peers that install from a registry. `this` is the benchmark's own program. For other moves or
    /// another metric, there is only ours, natively.
    pub fn built_in(this: &Path, options: &Options) -> Vec<Self> {
        let Problem { moves, metric, .. } = options.problem(Cube::SOLVED);
        let (threads, node) = (options.threads, "node benches/two_phase/serve.js");
        let native = format!("'{}' --metric {metric} --moves '{moves}' --threads {threads} --serve", this.display());
        let is_usual = (moves, metric, threads) == (MoveSet::FACES, Metric::Htm, 1);
        let all = [
            ("min2phase (crate)", &native[..], "peer"),
            ("rubik native", &native, "usual"),
            ("rubik native, 700M", &native, "large"),
            ("min2phase.js", node, "peer"),
            ("rubik wasm", node, "usual"),
            ("rubik wasm, 32M", node, "medium"),
        ];
        let contender = |(name, program, solver): (&str, &str, &str)| Self {
            name: name.into(),
            command: format!("{program} {solver}"),
            has_clock: solver != "peer",
        };
        all.into_iter().filter(|(name, ..)| is_usual || name.starts_with("rubik native")).map(contender).collect()
    }

    /// Whether it can be given this aim.
    pub fn takes(&self, aim: Aim) -> bool {
        match aim {
            Aim::Within(_) => true,
            Aim::After(_) => self.has_clock,
            Aim::Default => self.name.starts_with("rubik"),
        }
    }

    pub fn outside((name, command): (&str, &str)) -> Self {
        Self { name: name.into(), command: command.into(), has_clock: !name.starts_with("min2phase") }
    }

    /// A run on the solved cube goes first, so that the start-up does not wait for a disk.
    pub fn run(&self, trial: &Trial, options: &Options) -> Result<Run, Box<dyn Error>> {
        self.run_on(trial.aim, options, &[Cube::SOLVED])?;
        self.run_on(trial.aim, options, &trial.cubes)
    }

    fn run_on(&self, aim: Aim, options: &Options, cubes: &[Cube]) -> Result<Run, Box<dyn Error>> {
        let (aim, limit) = match aim {
            Aim::Within(length) => (format!("within {length}"), length),
            Aim::After(millis) => (format!("after {millis}"), usize::MAX),
            Aim::Default => ("default 0".to_owned(), usize::MAX),
        };
        let mut input = tempfile::tempfile()?;
        input.write_all(cubes.iter().map(|cube| format!("{cube}\n")).collect::<String>().as_bytes())?;
        input.rewind()?;
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{} {aim}", self.command)]).env("RAYON_NUM_THREADS", options.threads.to_string());
        let output = String::from_utf8(command.stdin(input).stderr(Stdio::inherit()).output()?.stdout)?;

        let mut lines = output.lines();
        let mut next_line = || lines.next().ok_or_else(|| format!("{} stopped early", self.name));
        let mut run = Run { start_up: next_line()?.parse()?, times: Vec::new(), mean_cost: 0.0 };
        for cube in cubes {
            let (moves, millis) = next_line()?.split_once('\t').ok_or("an answer has no time")?;
            let solution = Solution::replay(&options.problem(*cube), moves.parse()?, Method::TwoPhase);
            let cost = solution.map(|solution| solution.cost()).filter(|&cost| cost <= limit);
            let cost = cost.ok_or_else(|| format!("{} gave a wrong answer for {cube}: {moves}", self.name))?;
            run.times.push(millis.parse()?);
            run.mean_cost += cost as f64 / cubes.len() as f64;
        }
        run.times.sort_by(f64::total_cmp);
        Ok(run)
    }
}

/// Acts as one of the native contenders.
pub fn serve(solver: &str, kind: &str, amount: usize, options: Options) -> Result<(), Box<dyn Error>> {
    let mut last = Instant::now();
    let mut lap = || std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64() * 1e3;
    let options = Options {
        max_length: (kind == "within").then_some(amount),
        time: (kind == "after").then_some(amount as u64),
        memory: (solver == "large").then_some(LARGE),
        ..options
    };
    let cached = || Solver::with_source(&options, |table| Cache::user().get(table, drop));
    let ours = if solver == "large" { cached() } else { Solver::new(&options) }?;
    let solve = |cube: String| match solver {
        "peer" => Ok(min2phase::solve(&cube, amount as u8)),
        _ => ours.solve(&cube.parse()?).map(|solution| solution.to_string()),
    };
    // A first call sets up whatever a solver leaves until it is needed.
    solve(Cube::SOLVED.to_string())?;
    let mut output = BufWriter::new(io::stdout().lock());
    writeln!(output, "{}", lap())?;
    for cube in io::stdin().lines() {
        write!(output, "{}", solve(cube?)?)?;
        writeln!(output, "\t{:.4}", lap())?;
    }
    Ok(output.flush()?)
}
