//! A simulated person, who holds a real cube and does only what the page says in words.
//!
//! Whatever else happens, their cube and the page's must agree, and an instruction must stay until they act on it. The
//! only exceptions are a slip that they have yet to report, and a command whose purpose is to replace the cube.

use fastrand::Rng;
use rubik_cube::geometry::Matrix;
use rubik_cube::{Colour, Cube, Face, Layers, Method, Move, Scheme, Sticker, Turn, words};
use rubik_page::state::{
    Command, Dialog, Edit, Hint, Instruction, Position, Report, Screen, Setting, Theme, Turning, holds,
    words as page_words,
};

use crate::tab::{Tab, outcome};

/// A real cube. It knows only where each colour is.
#[derive(Clone, Copy, Debug, PartialEq)]
struct RealCube([Colour; Sticker::COUNT]);

impl RealCube {
    fn moved(self, destination: impl Fn(Sticker) -> Sticker) -> Self {
        let mut moved = self;
        Sticker::all().for_each(|sticker| moved.0[destination(sticker).index()] = self.0[sticker.index()]);
        moved
    }

    fn after(self, movement: impl Into<Move> + Copy) -> Self {
        self.moved(|sticker| sticker.after(movement))
    }

    fn in_every_hold(self) -> impl Iterator<Item = Self> {
        Matrix::rotations().map(move |rotation| self.moved(|sticker| sticker.transformed(rotation)))
    }

    /// Takes up the hold that a sentence describes. It names the top colour first, and then the front one.
    fn held_as_told(self, sentence: &str) -> Self {
        let named = |word| Colour::ALL.into_iter().find(|colour| colour.name() == word);
        let wanted: Vec<_> = sentence.split(' ').filter_map(named).collect();
        let centres = |cube: &Self| [Face::U, Face::F].map(|face| cube.0[Sticker::on(face, 1, 1).index()]);
        self.in_every_hold().find(|held| centres(held)[..] == wanted).unwrap_or_else(|| panic!("cannot: {sentence}"))
    }
}

/// The turn that a sentence describes, found from where it says that the stickers go.
fn understand(sentence: &str) -> Turn {
    let (layer, how) = sentence.strip_prefix("Turn the ").unwrap().split_once(" layer ").unwrap();
    let face = Face::ALL.into_iter().find(|&face| words::face(face) == layer).unwrap();
    let (from, to) = match how {
        "half way round." => return Turn::new(face, 2),
        "to the left." => (Face::F, Face::L),
        "to the right." => (Face::F, Face::R),
        "up, away from you." => (Face::F, Face::U),
        "down, towards you." => (Face::F, Face::D),
        "clockwise." | "so its top goes right." => (Face::U, Face::R),
        "anticlockwise." | "so its top goes left." => (Face::U, Face::L),
        _ => panic!("cannot: {sentence}"),
    };
    let watched = Sticker::at(from.axis() + face.axis(), from).unwrap();
    [1, 3].map(|quarters| Turn::new(face, quarters)).into_iter().find(|&turn| watched.after(turn).face() == to).unwrap()
}

struct Person {
    cube: RealCube,
    tab: Tab,
    random: Rng,
    /// Slips that have not been reported: how many turns ago each was, and what was made instead.
    slips: Vec<(usize, Turn)>,
    /// How often they have followed a turn, changed the hold, reported a slip, taken a hint and reached the aim.
    counts: [usize; 5],
}

impl Person {
    fn choose<T: Clone>(&mut self, choices: &[T]) -> T {
        self.random.choice(choices).unwrap().clone()
    }

    fn sentence(&self) -> Option<String> {
        self.tab.state.shown_instruction().map(|instruction| self.tab.state.words_for(instruction))
    }

    /// Checks the line that always says which centres are on top and in front.
    fn check_hold(&mut self) {
        self.cube = self.cube.held_as_told(&page_words::hold(self.tab.state.position().scheme));
    }

    /// Makes their cube the one on screen, as after a command that says that it changes the cube.
    fn copy_the_screen(&mut self) {
        (self.cube, self.slips) = (RealCube(self.tab.state.position().colours()), Vec::new());
    }

    /// Carries out the instruction on screen, and tells the page so in one of the ways that there are.
    fn obey(&mut self) {
        let Some(sentence) = self.sentence() else { return };
        if sentence.contains("centre") {
            self.cube = self.cube.held_as_told(&sentence);
            self.counts[1] += 1;
            return drop(self.tab.send(Command::Next));
        } else if !sentence.contains("layer") {
            self.counts[4] += 1;
            return assert!(self.tab.state.is_at_aim());
        }
        let (turn, wrong) = (understand(&sentence), self.choose(&Turn::ALL));
        self.counts[0] += 1;
        self.slips.iter_mut().for_each(|(ago, _)| *ago += 1);
        let way = self.random.u8(..20);
        if way == 0 && wrong != turn {
            self.slips.push((1, wrong));
        }
        self.cube = self.cube.after(if way == 0 { wrong } else { turn });
        match way {
            1..=3 => _ = self.tab.send(Command::Turn(turn.into())),
            4..=6 if turn.quarters() == 2 && self.slips.is_empty() => {
                let quarter = Turn::new(turn.face(), self.choose(&[1, 3]));
                self.tab.send(Command::Turn(quarter.into()));
                self.tab.send(Command::Turn(quarter.into()));
            }
            7 => {
                self.tab.send(Command::Play);
                while self.tab.send(Command::Tick(100.0)).is_empty() {
                    assert_eq!(self.sentence().as_ref(), Some(&sentence));
                    self.tab.send(Command::Spoken);
                }
                self.tab.send(Command::Hidden);
            }
            _ => _ = self.tab.send(Command::Next),
        }
    }

    fn report_a_slip(&mut self) {
        self.tab.finish_jobs();
        let (ago, made) = self.slips.swap_remove(self.random.usize(..self.slips.len()));
        self.tab.send(Command::Open(Dialog::Mistake));
        self.tab.send(Command::Mistake { ago, made: Some(made) });
        self.counts[2] += 1;
    }

    fn take_a_hint(&mut self) {
        let state = &self.tab.state;
        let turns = match state.hint() {
            Some(Hint::Hold(scheme)) => {
                self.cube = self.cube.held_as_told(&state.words_for(Instruction::Hold(scheme)));
                Vec::new()
            }
            Some(Hint::Moves(at)) => {
                let plan = state.lesson().unwrap();
                let half_made = plan.detour().iter().map(|turn| plan.as_held(turn.inverse(), state.position().scheme));
                let listed = at.step.parts.iter().flat_map(|part| part.as_held.iter().copied());
                half_made.chain(listed.skip(plan.place() - at.begins)).collect()
            }
            Some(Hint::WayBack(turns)) => turns.0,
            _ => Vec::new(),
        };
        self.counts[3] += usize::from(!turns.is_empty());
        self.cube = turns.into_iter().map(|turn| understand(&page_words::turn(turn))).fold(self.cube, RealCube::after);
        self.tab.send(Command::Hint);
    }

    /// Something that must leave the instruction on screen as it is.
    fn be_distracted(&mut self) {
        let before = self.tab.state.shown_instruction();
        let family = self.choose(&["WRGYOB", "WRGBOY", "WOGYRB"]).parse().unwrap();
        let scheme = self.choose(&holds(family).collect::<Vec<Scheme>>());
        let is_fresh = self.tab.state.screen() == Screen::Home && self.tab.state.position().cube.is_solved();
        match self.random.u8(..10) {
            0 | 1 => {
                self.tab.reload();
                if self.tab.state.is_waiting() {
                    return;
                }
            }
            2 => {
                self.tab.send(Command::Set(Setting::Scheme(scheme)));
                if is_fresh {
                    self.copy_the_screen();
                }
            }
            3 => {
                let setting = self.choose(&[Setting::Theme(Theme::Dark), Setting::Speech(true), Setting::Pace(250)]);
                self.tab.send(Command::Set(setting));
            }
            4 => {
                self.tab.send(Command::Open(Dialog::Help));
                self.tab.send(Command::Tick(60_000.0));
                self.tab.send(Command::Close);
            }
            5 if before.is_some() => {
                let command = self.choose(&[Command::KeepLooking, Command::FindShortest, Command::Cancel]);
                self.tab.send(command);
            }
            6 => {
                // A reply to a job that has been stopped, or that never was.
                let report = self.tab.jobs.values().next().map_or(Report::Failed(String::new()), outcome);
                self.tab.send(Command::Report(self.tab.jobs.keys().next().map_or(0, |id| id - 1), Box::new(report)));
            }
            _ => _ = self.tab.finish_job(),
        }
        assert!(before.is_none() || before == self.tab.state.shown_instruction(), "{before:?} was replaced");
    }

    /// Turns a layer on screen and on their cube alike, unless the page says that it has not taken the turn.
    fn turn_freely(&mut self) {
        let layers = self.choose(&[Layers::Face, Layers::Face, Layers::Face, Layers::Slice]);
        let movement = Move { turn: Turn::new(self.choose(&Face::ALL), 1), layers };
        self.check_hold();
        self.tab.toasts.clear();
        let command = self.choose(&[Command::Turn(movement), Command::Release(Turning { movement, quarters: 1.0 })]);
        self.tab.send(command);
        if self.tab.toasts.is_empty() {
            self.cube = self.cube.after(movement);
        }
    }

    /// Paints the cube that they hold, face by face as the editor asks.
    fn paint(&mut self) {
        self.tab.send(Command::Paint);
        for sticker in Sticker::all() {
            self.tab.send(Command::Edit(Edit::Choose(self.cube.0[sticker.index()])));
            self.tab.send(Command::Pick(sticker));
        }
        self.tab.send(Command::Edit(Edit::Accept));
    }

    fn change_course(&mut self) {
        let pattern = self.choose(&["", "", "U2 D2 F2 B2 L2 R2", "U D' R L' F B' U D'"]).parse::<Cube>().unwrap();
        let method = Command::Set(Setting::Method(self.choose(&Method::CHOICES)));
        let commands =
            [Command::Solve, Command::Solve, Command::Learn, Command::Aim(pattern), method, Command::TakeShorter];
        let command = if self.tab.state.screen() == Screen::Home && self.random.u8(..3) == 0 {
            Command::Hint
        } else if self.random.u8(..4) == 0 {
            Command::Close
        } else {
            self.choose(&commands)
        };
        self.tab.send(command);
        self.check_hold();
    }

    fn change_the_cube(&mut self) {
        let scramble = Command::Scramble([self.random.u64(..), self.random.u64(..)]);
        let jump = Command::Jump(self.random.usize(..200));
        let paste = Command::Paste("R U2 F' x L".to_owned());
        let command =
            self.choose(&[scramble.clone(), scramble, paste, Command::Reset, Command::Undo, Command::Previous, jump]);
        self.tab.send(command);
        self.copy_the_screen();
    }

    fn act(&mut self) {
        match self.random.u8(..100) {
            0..=24 => self.be_distracted(),
            25..=39 if !self.slips.is_empty() => self.report_a_slip(),
            _ if !self.slips.is_empty() => self.obey(),
            25..=28 => self.turn_freely(),
            29..=33 => self.change_course(),
            34..=36 => self.change_the_cube(),
            37 if self.random.u8(..4) == 0 => self.paint(),
            _ if self.tab.state.is_waiting() => _ = self.tab.finish_job(),
            _ if self.tab.state.is_at_aim() && self.random.bool() => self.change_the_cube(),
            _ if self.tab.state.screen() == Screen::Hints => self.take_a_hint(),
            _ if self.tab.state.screen() == Screen::Home => self.change_course(),
            _ => self.obey(),
        }
    }

    fn check(&self, context: &str) {
        let state = &self.tab.state;
        let on_screen = RealCube(state.position().colours());
        if let Some(plan) = state.shown_plan().or(state.lesson()) {
            assert_eq!(plan.position().held_as(state.position().scheme), Some(state.position()), "{context}");
            let target = Position { cube: plan.target(), ..plan.start() };
            assert_eq!(target.held_as(state.position().scheme).unwrap().cube, state.target(), "{context}");
        }
        assert!(state.screen() != Screen::Follow || state.is_waiting() || state.shown_plan().is_some(), "{context}");
        let is_taught = state.screen() != Screen::Hints || state.method().teaches();
        assert!(is_taught, "{context}");
        assert_eq!(state.trouble(), None, "{context}");
        if self.slips.is_empty() && state.screen() == Screen::Home {
            assert!(self.cube.in_every_hold().any(|held| held == on_screen), "{context}");
        } else if self.slips.is_empty() {
            assert_eq!(self.cube, on_screen, "{context}");
        }
    }
}

#[test]
fn a_person_who_does_what_the_page_says_always_holds_the_cube_that_it_shows() {
    let mut counts = [0; 5];
    for seed in 0..16 {
        let tab = Tab::open("");
        let cube = RealCube(tab.state.position().colours());
        let mut person = Person { cube, tab, random: Rng::with_seed(seed), slips: Vec::new(), counts };
        for action in 0..600 {
            let was_home = person.tab.state.screen() == Screen::Home;
            person.act();
            if was_home {
                person.check_hold();
            }
            person.check(&format!("seed {seed}, action {action}"));
        }
        counts = person.counts;
    }
    assert!(counts.iter().all(|&count| count >= 20), "some paths were hardly taken: {counts:?}");
}
