//! Asking for a solution, and deciding what to do with the replies.
//!
//! An answer is shown only when its search has ended, and is then never replaced. Whatever later searches find is
//! kept as the best answer, and offered.

use rubik_cube::protocol::Progress;
use rubik_cube::{Cube, Method, Options, Solution, Turn};

use super::{Effect, Job, Plan, Report, Screen, State, shortest};

/// How long the page looks for a shorter answer without being asked, in milliseconds.
const SECOND_LOOK_MILLIS: u64 = 1000;

/// The network's estimate of the moves left after each of [`Turn::ALL`].
pub type Estimates = [f32; Turn::COUNT];

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// An answer to follow. The person waits for it.
    Answer,
    /// The stages of a lesson that came in a link, which has room only for its moves. The person waits for them.
    Explanation,
    /// A shorter answer, briefly and unasked.
    SecondLook,
    /// A shorter answer, until the person cancels it.
    Shorter,
    /// A shortest answer.
    Shortest,
}

/// A search that is wanted.
#[derive(Clone, Debug, PartialEq)]
pub struct Solving {
    /// What it is for.
    pub purpose: Purpose,
    /// The cube to solve.
    pub cube: Cube,
    /// How to solve it.
    pub options: Options,
    /// How much of the solver or of a table is ready, while the search waits for that.
    pub preparing: Option<f32>,
    /// How far it has come.
    pub progress: Progress,
}

impl State {
    /// The search that is under way.
    pub fn solving(&self) -> Option<&Solving> {
        self.solving.as_ref()
    }

    /// Whether the person is waiting for an answer.
    pub fn is_waiting(&self) -> bool {
        self.solving().is_some_and(|solving| matches!(solving.purpose, Purpose::Answer | Purpose::Explanation))
    }

    /// The method of what is on screen, which is the chosen one unless a lesson or a hint has stood in for it.
    pub fn method(&self) -> Method {
        let is_guided = matches!(self.screen, Screen::Follow | Screen::Hints);
        let stands_in = is_guided && !are_alike(self.method_followed, self.settings.method);
        if stands_in { self.method_followed } else { self.settings.method }
    }

    /// Whether Solve would go on with a solution that has been started.
    pub fn can_continue(&self) -> bool {
        let is_under_way = |plan: &Plan| plan.place() > 0 && !plan.is_finished() && !plan.is_astray();
        self.plan
            .as_ref()
            .is_some_and(|plan| is_under_way(plan) && are_alike(plan.solution().method(), self.settings.method))
    }

    /// The shortest answer that is known for the cube that the shown plan starts from.
    pub fn best(&self) -> Option<&Solution> {
        let plan = self.shown_plan().filter(|plan| !plan.solution().method().teaches())?;
        self.best_for(&plan.start().cube, &plan.target()).or(Some(plan.solution()))
    }

    /// An answer that is shorter than the shown one, while the person can still change to it.
    pub fn shorter(&self) -> Option<&Solution> {
        let plan = self.shown_plan().filter(|plan| plan.is_at_start())?;
        self.best().filter(|best| best.moves().len() < plan.length())
    }

    /// Whether a search might find the person a shorter answer than any that is known.
    pub fn may_shorten(&self) -> bool {
        self.shown_plan().is_some_and(Plan::is_at_start) && self.best().is_some_and(|best| !best.is_shortest())
    }

    /// The network's last reply. It stays on show until the next, so that the numbers do not flicker.
    pub fn estimates(&self) -> Option<&Result<Estimates, String>> {
        self.estimates.as_ref().map(|(_, reply)| reply)
    }

    /// Whether the network's card is on screen.
    pub fn shows_network(&self) -> bool {
        self.method() == Method::Learned && matches!(self.screen, Screen::Home | Screen::Follow)
    }

    /// The chosen method if it teaches, and otherwise the beginner's.
    pub(super) fn teaching_method(&self) -> Method {
        Some(self.settings.method).filter(|method| method.teaches()).unwrap_or(Method::Beginner)
    }

    pub(super) fn solve(&mut self, method: Method) {
        if self.screen != Screen::Follow && self.has_cube_to_solve() {
            self.guide(Screen::Follow, method);
        }
    }

    /// Loads any text that is waiting in the field, and says so if there is then nothing to solve.
    pub(super) fn has_cube_to_solve(&mut self) -> bool {
        if self.editor().is_some() || self.entry.is_pending() && !self.load_text() {
            return false;
        }
        if self.is_at_aim() {
            let solved = "This cube is solved already. Scan, paint or scramble one first.";
            self.tell(if self.aim.cube.is_solved() { solved } else { "The cube already shows that pattern." });
        }
        !self.is_at_aim()
    }

    /// Opens a screen that guides by `method`. A plan of that method goes on from where it is.
    pub(super) fn guide(&mut self, screen: Screen, method: Method) {
        self.go_to(screen);
        self.plan.take_if(|plan| !are_alike(plan.solution().method(), method) || plan.is_finished());
        (self.method_followed, self.solving) = (method, None);
        self.is_shortest_open = method == Method::Optimal;
        self.told.update(self.plan.as_ref());
        self.effects.push(Effect::Recentre);
        if self.plan.as_ref().is_none_or(Plan::is_astray) {
            self.find_answer(method);
        } else {
            self.explain_if_needed();
        }
    }

    pub(super) fn change_method(&mut self) {
        match self.screen {
            Screen::Follow if !self.is_at_aim() => self.guide(Screen::Follow, self.settings.method),
            Screen::Hints if !self.is_at_aim() => self.guide(Screen::Hints, self.teaching_method()),
            _ => {}
        }
    }

    pub(super) fn find_answer(&mut self, method: Method) {
        // A shortest answer can take minutes, so the person gets a quick one and is told what the other will cost.
        let method = if are_alike(method, Method::TwoPhase) { Method::TwoPhase } else { method };
        let known = self.best_for(&self.position.cube, &self.target()).filter(|_| method == Method::TwoPhase).cloned();
        self.solving = None;
        match known {
            Some(best) => self.take_answer(best),
            None => self.search(Purpose::Answer, self.position.cube, self.options(method)),
        }
    }

    /// Has the stages of a lesson worked out again, if it came without them.
    pub(super) fn explain_if_needed(&mut self) {
        let is_bare = |plan: &&Plan| plan.solution().method().teaches() && !plan.is_lesson() && plan.length() > 0;
        if let Some(plan) = self.plan.as_ref().filter(is_bare) {
            let (method, first_layer) = (plan.solution().method(), plan.start().scheme.first_layer());
            let options = Options { method, to: plan.target(), first_layer, ..Options::default() };
            self.search(Purpose::Explanation, plan.start().cube, options);
        }
    }

    pub(super) fn keep_looking(&mut self) {
        self.shorten(Purpose::Shorter, Options { time: Some(u64::MAX), ..Options::default() });
    }

    pub(super) fn find_shortest(&mut self) {
        self.is_shortest_open = self.may_shorten();
        self.shorten(Purpose::Shortest, shortest::options(self.settings.table));
    }

    fn shorten(&mut self, purpose: Purpose, options: Options) {
        if let Some(plan) = self.shown_plan().filter(|_| self.may_shorten()).cloned() {
            self.record(plan.solution());
            self.search(purpose, plan.start().cube, Options { to: plan.target(), ..options });
        }
    }

    pub(super) fn take_shorter(&mut self) {
        if let Some((shorter, plan)) = self.shorter().zip(self.plan.as_ref()) {
            self.plan = Some(Plan::new(shorter.clone(), plan.start().scheme));
        }
    }

    pub(super) fn cancel(&mut self) {
        if self.is_waiting() {
            self.go_to(Screen::Home);
        }
        self.solving = None;
    }

    fn options(&self, method: Method) -> Options {
        let options = Options { method, to: self.target(), ..Options::default() };
        match method {
            Method::Learned => Options { beam: self.settings.beam, ..options },
            _ if method.teaches() => Options { first_layer: self.position.scheme.first_layer(), ..options },
            _ => options,
        }
    }

    fn search(&mut self, purpose: Purpose, cube: Cube, options: Options) {
        self.solving = Some(Solving { purpose, cube, options, preparing: None, progress: Progress::default() });
    }

    pub(super) fn solving_job(&self) -> Option<Job> {
        self.solving().map(|solving| Job::Solve(solving.cube, Box::new(solving.options.clone())))
    }

    pub(super) fn hear_solving(&mut self, report: Report) {
        let Some(solving) = &mut self.solving else { return };
        let (purpose, cube, target) = (solving.purpose, solving.cube, solving.options.to);
        solving.preparing = None;
        match report {
            Report::Preparing(fraction) => solving.preparing = Some(fraction),
            Report::Progress(progress) => {
                solving.progress = progress;
                if let Some(best) = self.best_for(&cube, &target) {
                    self.best = Some(best.clone().with_bound(progress.at_least));
                }
            }
            Report::Found(found) => self.record(&found),
            Report::Solved(found) if is_for(&found, &cube, &target) => {
                self.solving = None;
                self.record(&found);
                match purpose {
                    Purpose::Answer => self.take_answer(found),
                    Purpose::Explanation => self.take_explanation(found),
                    Purpose::SecondLook | Purpose::Shorter | Purpose::Shortest => {}
                }
            }
            Report::Solved(_) | Report::Estimated(_) | Report::Listed(_) => {
                self.give_up("The solver answered another question.".to_owned())
            }
            Report::Failed(reason) => self.give_up(reason),
        }
        // The workers do not know the best answer, and would go on until they found one as short themselves.
        if !self.is_waiting() && self.best_for(&cube, &target).is_some_and(Solution::is_shortest) {
            self.solving = None;
        }
    }

    fn give_up(&mut self, reason: String) {
        self.cancel();
        self.trouble = Some(reason);
    }

    /// Follows a new answer, unless the way back to the old plan is better.
    fn take_answer(&mut self, found: Solution) {
        let scheme = self.position.scheme;
        let found = match self.plan.take() {
            Some(old) if old.is_lesson() && restarts(&found, &old) => {
                self.plan = Some(old);
                return self.told.tell_way_back(self.plan.as_ref());
            }
            Some(old) if !found.method().teaches() => {
                old.rest(scheme).filter(|rest| rest.moves().len() < found.moves().len()).unwrap_or(found)
            }
            _ => found,
        };
        let is_quick = found.method() == Method::TwoPhase;
        (self.plan, self.told) = (Some(Plan::new(found, scheme)), Default::default());
        if is_quick {
            self.shorten(Purpose::SecondLook, Options { time: Some(SECOND_LOOK_MILLIS), ..Options::default() });
        }
    }

    fn take_explanation(&mut self, found: Solution) {
        if let Some(plan) = self.plan.as_ref().filter(|plan| plan.solution().moves() == found.moves()) {
            let scheme = plan.start().scheme;
            self.plan = Plan::new(found, scheme).at(plan.place()).after(plan.detour(), scheme);
        } else if self.screen == Screen::Hints {
            self.plan = None;
            self.find_answer(self.method_followed);
        }
    }

    fn best_for(&self, cube: &Cube, target: &Cube) -> Option<&Solution> {
        self.best.as_ref().filter(|best| is_for(best, cube, target))
    }

    /// Keeps the shorter of this answer and the best so far, with what both searches have ruled out.
    pub(super) fn record(&mut self, found: &Solution) {
        if found.method().teaches() {
            return;
        }
        let known = self.best_for(found.cube(), found.target()).unwrap_or(found);
        let (shorter, other) = if found.moves().len() < known.moves().len() { (found, known) } else { (known, found) };
        self.best = Some(shorter.clone().with_bound(other.bound()));
    }

    pub(super) fn estimate_job(&self) -> Option<Job> {
        let cube = self.shows_network().then(|| self.position.cube.relative_to(&self.target()))?;
        self.estimates.as_ref().is_none_or(|(asked, _)| *asked != cube).then_some(Job::Estimate(cube))
    }

    pub(super) fn hear_estimates(&mut self, cube: Cube, report: Report) {
        match report {
            Report::Estimated(estimates) => self.estimates = Some((cube, Ok(estimates))),
            Report::Failed(reason) => self.estimates = Some((cube, Err(reason))),
            _ => {}
        }
    }
}

/// Whether an answer by one method serves someone who asks for the other.
fn are_alike(first: Method, second: Method) -> bool {
    let is_plain = |method: Method| !method.teaches() && method != Method::Learned;
    first == second || is_plain(first) && is_plain(second)
}

fn is_for(solution: &Solution, cube: &Cube, target: &Cube) -> bool {
    solution.cube() == cube && solution.target() == target
}

/// Whether a new lesson begins with a stage that the old one has left behind. It does in the middle of a sequence,
/// which breaks the finished layers for a moment.
fn restarts(new: &Solution, old: &Plan) -> bool {
    let stages = old.solution().stages();
    let left = &stages[old.step_at(old.place()).map_or(stages.len(), |at| at.stage_index)..];
    new.stages().first().is_some_and(|first| left.iter().all(|stage| stage.name != first.name))
}
