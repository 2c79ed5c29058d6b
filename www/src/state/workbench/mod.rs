//! The workbench, where a speedcuber lists every way to reach a goal from the page's cube.
//!
//! Its search follows from the [`Question`] and the cube, so changing either starts another. Playing an answer changes
//! only the picture.

mod answers;
mod ease;
mod playback;
mod question;

pub use answers::{Answers, Batch, End, Listed, Query};
pub use playback::Playback;
pub use question::{Colours, LAYERS, Order, Question};
use rubik_cube::geometry::Vector;
use rubik_cube::{Error, Face, Goal, Metric, Move, Problem, Sticker, read};

use super::cube::TURN_MILLIS;
use super::{Job, Picture, Position, Report, Screen, State, pieces};

/// The symbol of a sticker that does not matter.
const ANY: u8 = b'-';

/// The most memory that a search may take, however much the device has.
const MOST_MEMORY: u64 = 250_000_000;

/// Something that a person does at the workbench.
#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    /// Opens it.
    Open,
    /// Replaces the cube with the one in a text, whose brackets may be NISS.
    Load(String, bool),
    /// Sets the goal by its name or its symbols.
    Goal(String),
    /// Adds the piece that belongs here to the goal, or takes it out.
    TogglePiece(Vector),
    /// Chooses the colours to build the goal on.
    Colours(Colours),
    /// Frees the last turn of the top layer, or asks for it.
    Auf(bool),
    /// Allows the one of [`LAYERS`] at this place, or forbids it.
    ToggleLayer(usize),
    /// Sets the layers from text.
    Layers(String),
    /// Sets the metric, or leaves it to follow the layers.
    Metric(Option<Metric>),
    /// Sorts the answers.
    Order(Order),
    /// Stops the search, and keeps its answers.
    Stop,
    /// Goes on with a search that was stopped, or else asks for more answers.
    More,
    /// Plays the answer that was found at this place.
    Play(usize),
    /// Shows the cube after this many moves of the answer that was played.
    Show(usize),
    /// Makes the moves of that answer on the page's cube.
    Apply,
    /// Replaces the cube with a random one that meets the goal, which these bits choose.
    Practise([u64; 2]),
}

/// What the workbench holds. It is kept while another screen is open.
#[derive(Debug, Default)]
pub struct Workbench {
    /// What is asked.
    pub question: Question,
    /// Why the last text or choice was refused, and the lines that point at the fault.
    pub error: Option<(String, Option<String>)>,
    answers: Option<Answers>,
    playback: Option<Playback>,
}

impl State {
    /// The workbench, whether or not it is open.
    pub fn workbench(&self) -> &Workbench {
        &self.workbench
    }

    /// What has been found for the present question and cube.
    pub fn answers(&self) -> Option<&Answers> {
        self.workbench.answers.as_ref().filter(|answers| answers.query.is_same_problem(&self.query()))
    }

    /// The answer that the picture is showing.
    pub fn playback(&self) -> Option<&Playback> {
        let is_current = |playback: &&Playback| self.screen == Screen::Workbench && playback.start == self.position;
        self.workbench.playback.as_ref().filter(is_current)
    }

    pub(super) fn work(&mut self, work: Work) {
        self.workbench.error = None;
        if !matches!(work, Work::Order(_) | Work::Stop | Work::More | Work::Show(_) | Work::Apply) {
            self.end_playback();
        }
        let question = &mut self.workbench.question;
        match work {
            Work::Open => self.go_to(Screen::Workbench),
            Work::Load(text, is_niss) => self.try_text(&text, |state| state.load_case(&text, is_niss)),
            Work::Goal(text) => self.try_text(&text, |state| text.parse().map(|it| state.workbench.question.goal = it)),
            Work::TogglePiece(home) => self.toggle_piece(home),
            Work::Colours(colours) => question.colours = colours,
            Work::Auf(auf) => question.auf = auf,
            Work::ToggleLayer(layer) => {
                let is_last = !question.toggle_layer(layer);
                self.workbench.error = is_last.then(|| ("At least one layer must turn.".to_owned(), None));
            }
            Work::Layers(text) => {
                self.try_text(&text, |state| text.parse().map(|it| state.workbench.question.moves = it))
            }
            Work::Metric(metric) => question.metric = metric,
            Work::Order(order) => question.order = order,
            Work::Stop => _ = self.current_answers().end.get_or_insert(End::Stopped),
            Work::More if self.current_answers().end.take() == Some(End::Full) => self.workbench.question.want_more(),
            Work::More => {}
            Work::Play(place) => self.play_answer(place),
            Work::Show(made) => self.show_move(made),
            Work::Apply => self.apply_answer(),
            Work::Practise(entropy) => {
                let random = &mut fastrand::Rng::with_seed(entropy[0]);
                let scheme = self.settings.scheme;
                let bottom = self.workbench.question.colours.faces(scheme)[0];
                let kept = Problem { goal: self.workbench.question.goal, bottom, ..Problem::default() }.goal_on_start();
                self.mix_to(kept.random_cube(random), random);
            }
        }
    }

    fn try_text(&mut self, text: &str, take: impl FnOnce(&mut Self) -> Result<(), Error>) {
        self.workbench.error = take(self).err().map(|error| (error.message.clone(), error.excerpt(text)));
    }

    fn load_case(&mut self, text: &str, is_niss: bool) -> Result<(), Error> {
        let mut reading = read::any(text)?;
        if is_niss && reading.moves.is_some() {
            reading = read::niss_position(text)?;
        }
        let scheme = reading.scheme.get_or_insert(self.settings.scheme).by_centres(&reading.stickers);
        self.load(Position { cube: reading.cube()?, scheme });
        self.go_to(Screen::Workbench);
        Ok(())
    }

    /// The goal as it lies on the cube as it is held. There is none while all the colours are compared.
    pub fn goal_as_held(&self) -> Option<Goal> {
        let Question { goal, colours, .. } = self.workbench.question;
        let [bottom] = colours.faces(self.position.scheme)[..] else { return None };
        Some(Problem { goal, bottom, ..Problem::default() }.goal_on_start())
    }

    /// Taps the piece that the picture shows at a sticker.
    pub(super) fn pick_piece(&mut self, sticker: Sticker) {
        let homes = Goal::from_fn(|home| b'0' + home.index() as u8).worn_by(&self.position.cube);
        let shown = self.playback().map_or(homes, |playback| playback.carried(homes, &self.animation));
        if let Ok(home) = Sticker::try_from(shown[sticker] - b'0') {
            self.work(Work::TogglePiece(home.position()));
        }
    }

    fn toggle_piece(&mut self, home: Vector) {
        // A piece has one colour, so comparing all six gives way to the cube as it is held.
        let goal = self.goal_as_held().unwrap_or(self.workbench.question.goal);
        let is_kept = pieces::squares(home).any(|square| goal[square] != ANY);
        let toggled = Goal::from_fn(|square| match square.position() == home {
            true if is_kept => ANY,
            true => square.face().letter() as u8,
            false => goal[square],
        });
        let question = &mut self.workbench.question;
        if question.colours == Colours::All {
            question.colours = Colours::AsHeld;
        }
        let bottom = question.colours.faces(self.position.scheme)[0];
        let toggled =
            Problem { bottom, ..Problem::default() }.opening().map_or(toggled, |opening| toggled.after(opening));
        question.goal = toggled.named().map_or(toggled, |named| named.goal);
    }

    /// Lights the stickers that the goal is about, wherever they have got to.
    pub(super) fn light_goal(&self, picture: &mut Picture) {
        let worn = match self.playback() {
            Some(playback) => {
                let goal = playback.solution.problem().goal_on_start();
                Some(playback.carried(goal.worn_by(&self.position.cube), &self.animation))
            }
            None => self.goal_as_held().map(|goal| goal.worn_by(&self.position.cube)),
        };
        picture.lit = Sticker::all().filter(|&sticker| worn.is_some_and(|worn| worn[sticker] != ANY)).collect();
    }

    fn apply_answer(&mut self) {
        let moves: Vec<Move> = self.playback().map(|playback| playback.solution.written().to_vec()).unwrap_or_default();
        self.end_playback();
        self.remember();
        moves.into_iter().for_each(|movement| self.make(movement, TURN_MILLIS));
        self.animation.clear();
    }

    fn query(&self) -> Query {
        let bottoms: Vec<Face> = self.workbench.question.colours.faces(self.position.scheme);
        let mut options = self.workbench.question.options(bottoms.len());
        options.memory = Some((self.device.spare_memory / 2).min(MOST_MEMORY));
        Query { cube: self.position.cube, options, bottoms }
    }

    fn current_answers(&mut self) -> &mut Answers {
        let query = self.query();
        let answers = self.workbench.answers.take().filter(|answers| answers.query.is_same_problem(&query));
        self.workbench.answers.insert(answers.unwrap_or_else(|| Answers::new(query)))
    }

    pub(super) fn workbench_job(&self) -> Option<Job> {
        let is_wanted = self.screen == Screen::Workbench && self.answers().is_none_or(|answers| answers.end.is_none());
        is_wanted.then(|| Job::List(Box::new(self.query())))
    }

    pub(super) fn hear_answers(&mut self, query: Query, report: Report) {
        if query == self.query() {
            self.current_answers().hear(&query, report);
        }
    }
}
