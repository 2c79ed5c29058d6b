//! The `rubik` command. Results go to standard output, and messages and progress to standard error.

mod args;
mod failure;
mod given;
mod inspect;
mod lines;
mod net;
mod ordered;
mod output;
mod problem;
mod progress;
mod report;
mod robot;
mod scan;
mod scramble;
mod search;
mod solve;
mod tables;
mod threads;

use std::process::ExitCode;

use clap::CommandFactory;

use crate::args::{Arguments, Command};

fn main() -> ExitCode {
    let (outcome, json) = match Arguments::from_command_line().command {
        Command::Solve(arguments) => (solve::run(&arguments), arguments.json),
        Command::Search(arguments) => (search::run(&arguments), arguments.json),
        Command::Show(arguments) => (inspect::show(&arguments), arguments.json),
        Command::Check(arguments) => (inspect::check(&arguments), arguments.json),
        Command::Verify(arguments) => (inspect::verify(&arguments), false),
        Command::Scan(arguments) => (scan::run(&arguments), arguments.json),
        Command::Scramble(arguments) => (scramble::run(&arguments), false),
        Command::Robots { name } => (robot::show(name.as_deref()), false),
        Command::Tables(action) => (tables::run(&action), false),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "rubik", &mut script);
            (output::print(&String::from_utf8_lossy(&script)), false)
        }
    };
    ExitCode::from(match outcome {
        Ok(()) => 0,
        Err(stop) => stop.report(json),
    })
}
