//! A browser tab without the browser: it carries out the state's effects, with the real solver and real JSON.

use std::collections::BTreeMap;

use rubik_cube::{Method, Options, Scheme, Turn, Turns, read};
use rubik_page::state::{Command, Effect, Job, JobId, Kept, Position, Report, State, Stored};

#[derive(Default)]
pub struct Tab {
    pub state: State,
    pub jobs: BTreeMap<JobId, Job>,
    pub storage: BTreeMap<&'static str, String>,
    pub toasts: Vec<String>,
    pub spoken: Vec<String>,
}

impl Tab {
    pub fn open(fragment: &str) -> Self {
        Self::with_storage(BTreeMap::new(), fragment)
    }

    pub fn with_storage(storage: BTreeMap<&'static str, String>, fragment: &str) -> Self {
        let kept = Kept {
            settings: storage.get("settings").map(|json| serde_json::from_str(json).unwrap()),
            painting: storage.get("paint").map(|json| serde_json::from_str(json).unwrap()),
            session: storage.get("session").map(|json| serde_json::from_str(json).unwrap()),
            fragment: fragment.to_owned(),
        };
        let mut tab = Self { storage, ..Self::default() };
        tab.send(Command::Start(Box::new(kept)));
        tab
    }

    /// A tab that has been given a scramble and a command, and has had its answer.
    pub fn after(scramble: &str, command: Command) -> Self {
        let mut tab = Self::open(&format!("scramble={scramble}"));
        tab.run(command);
        tab
    }

    pub fn reload(&mut self) {
        *self = Self::with_storage(self.storage.clone(), self.state.address());
    }

    pub fn send(&mut self, command: Command) -> Vec<Effect> {
        // A test that fails prints how it got there.
        if !matches!(command, Command::Addressed(_) | Command::Tick(_)) {
            println!("{:.70}", format!("{:?}: {command:?}", self.state.screen()));
        }
        let effects = self.state.apply(command);
        for effect in effects.clone() {
            match effect {
                Effect::Start(id, job) => _ = self.jobs.insert(id, job),
                Effect::Stop(id) => _ = self.jobs.remove(&id),
                Effect::Store(stored) => {
                    let (key, json) = match stored {
                        Stored::Settings(settings) => ("settings", serde_json::to_string(&settings)),
                        Stored::Painting(painting) => ("paint", serde_json::to_string(&painting)),
                        Stored::Session(session) => ("session", serde_json::to_string(&session)),
                    };
                    self.storage.insert(key, json.unwrap());
                }
                Effect::Toast(words) => self.toasts.push(words),
                Effect::Speak(words) => self.spoken.extend(words),
                Effect::Announce(_) | Effect::Recentre => {}
            }
        }
        if self.state.link() != self.state.address() {
            self.send(Command::Addressed(self.state.link()));
        }
        effects
    }

    pub fn send_all(&mut self, commands: Vec<Command>) {
        commands.into_iter().for_each(|command| drop(self.send(command)));
    }

    /// Sends a command, and lets every job finish.
    pub fn run(&mut self, command: Command) {
        self.send(command);
        self.finish_jobs();
    }

    pub fn finish_jobs(&mut self) {
        while self.finish_job() {}
    }

    /// Finishes the oldest job, and returns whether there was one.
    pub fn finish_job(&mut self) -> bool {
        let Some((id, job)) = self.jobs.pop_first() else { return false };
        self.send(Command::Report(id, Box::new(outcome(&job))));
        true
    }

    pub fn turn(&mut self, moves: &str) {
        read::moves(moves).unwrap().into_iter().for_each(|movement| _ = self.send(Command::Turn(movement)));
    }

    /// The turn that is on screen.
    pub fn marked(&self) -> Turn {
        self.state.shown_instruction().unwrap().turn().unwrap()
    }

    pub fn moves_left(&self) -> String {
        self.state.shown_plan().unwrap().rest(self.state.position().scheme).unwrap().to_string()
    }
}

/// To be quick, a first answer may have 23 moves, and every search for a shorter one stops at 21.
pub fn outcome(job: &Job) -> Report {
    if let Job::List(query) = job {
        return crate::workbench::listed(query);
    }
    let Job::Solve(cube, options) = job else { return Report::Estimated([0.0; Turn::COUNT]) };
    let max_length = Some(if options.time.is_some() || options.method == Method::Optimal { 21 } else { 23 });
    let quick = Options { to: options.to, max_length, ..Options::default() };
    let solution = rubik::solve(cube, if options.method.teaches() { options } else { &quick }).unwrap();
    Report::Solved(if options.method == Method::Learned { relabelled(&solution, Method::Learned) } else { solution })
}

fn relabelled(solution: &rubik_cube::Solution, method: Method) -> rubik_cube::Solution {
    let (cube, moves) = (solution.cube(), solution.moves().clone());
    let target = cube.after_all(&moves);
    rubik_cube::Solution::certify(cube, &target, rubik_cube::Candidate { moves, method, ..Default::default() })
}

pub fn turns(text: &str) -> Turns {
    text.parse().unwrap()
}

pub fn position(scramble: &str) -> Position {
    Position { cube: scramble.parse().unwrap(), scheme: Scheme::STANDARD }
}

pub const MIXED: &str = "D2 F' R2 U B2 L' D' R F2 U' B L2 D R' U2 F L' B2 D' R2 F U2";
