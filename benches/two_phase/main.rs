//! Times the two-phase method beside its peers: in one run, on one thread each, on the same cubes.
//!
//! Every solver runs in a fresh process, so that its start-up counts, and every answer is certified here.

mod contender;
mod trial;

use std::path::PathBuf;
use std::time::Instant;
use std::{env, fs};

use clap::Parser;
use contender::Contender;
use rubik::cache::Cache;
use rubik::{Metric, MoveSet, Options};
use trial::{Aim, Trial};

#[derive(Parser)]
struct Arguments {
    /// Use the cubes in the last column of this file, instead of seeded random and hard ones.
    #[arg(long)]
    cubes: Option<PathBuf>,
    /// Run only the trials whose names contain this.
    #[arg(long, default_value = "")]
    trials: String,
    /// Run only the solvers whose names contain this.
    #[arg(long, default_value = "")]
    solvers: String,
    /// What moves cost.
    #[arg(long, default_value = "htm", value_parser = metric)]
    metric: Metric,
    /// The faces that may turn.
    #[arg(long, default_value = "U R F D L B")]
    moves: MoveSet,
    /// How many threads work on each cube, when there is a time limit.
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Another solver to run, as NAME=COMMAND. contender.rs says how it must behave.
    #[arg(long)]
    peer: Vec<String>,
    /// Act as this native solver.
    #[arg(long, hide = true, num_args = 3)]
    serve: Vec<String>,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

fn metric(name: &str) -> Result<Metric, &'static str> {
    Metric::ALL.into_iter().find(|metric| metric.name() == name).ok_or("no such metric")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Arguments::parse();
    let Arguments { metric, moves, threads, .. } = arguments;
    let options = Options { metric: Some(metric), moves, threads, ..Options::default() };
    if let [solver, kind, amount] = &arguments.serve[..] {
        return contender::serve(solver, kind, amount.parse()?, options);
    }
    let mut contenders = Contender::built_in(&env::current_exe()?, &options);
    contenders.extend(arguments.peer.iter().filter_map(|peer| peer.split_once('=')).map(Contender::outside));
    contenders.retain(|contender| contender.name.contains(&arguments.solvers));
    if contenders.iter().any(|contender| contender.name.contains("700M")) {
        let (start, options) = (Instant::now(), Options { memory: Some(contender::LARGE), ..options.clone() });
        Cache::user().get(rubik::tables::wanted(&options).ok_or("no large table")?, drop)?;
        println!("The large table was built or loaded in {:.1?}.", start.elapsed());
    }

    let trials = match arguments.cubes {
        Some(path) => Trial::on_file(&fs::read_to_string(path)?),
        None => Trial::standard(),
    };
    let mut points = String::new();
    // The lengths that the trials aim within are those of face turns.
    let is_usual = (moves, metric) == (MoveSet::FACES, Metric::Htm);
    let suits = |trial: &&Trial| is_usual || !matches!(trial.aim, Aim::Within(_));
    for trial in trials.iter().filter(suits).filter(|trial| trial.name.contains(&arguments.trials)) {
        println!("\n{}, {} cubes (times in ms)", trial.name, trial.cubes.len());
        println!("{:<24} start-up      mean    median       99%     worst    cost  speed-up", "");
        let mut peer_mean = None;
        for contender in contenders.iter().filter(|contender| contender.takes(trial.aim)) {
            let run = contender.run(trial, &options)?;
            print!("{:<24}{:>9.1}{:>10.3}", contender.name, run.start_up, run.mean());
            [0.5, 0.99, 1.0].into_iter().for_each(|share| print!("{:>10.3}", run.percentile(share)));
            print!("{:>8.2}", run.mean_cost);
            // Each of our rows comes under the peer that it is compared with.
            match peer_mean {
                Some(peer) if contender.name.starts_with("rubik") => print!("{:>9.1}×", peer / run.mean()),
                _ if !contender.has_clock => peer_mean = Some(run.mean()),
                _ => {}
            }
            println!();
            if trial.name.starts_with("random") && !matches!(trial.aim, Aim::Default) {
                let solving = run.mean() - run.start_up / trial.cubes.len() as f64;
                points += &format!("{}\t{solving}\t{}\n", contender.name, run.mean_cost);
            }
        }
    }
    Ok(fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/two-phase.tsv"), points)?)
}
