//! The search for a shortest answer: what it will cost before it starts, and the best answer and bound while it runs.

use rubik_cube::{Cube, Method, Options, Solution};
use web_sys::{Event, HtmlSelectElement};

use super::Feature;
use crate::app::{self, App};
use crate::dom;
use crate::solver::{self, Job, Solver};
use crate::state::{Command, Plan, Report, Search, State, words};

/// A table on offer, and rough times on one core of a desktop, scaled from those in docs/optimal.md.
struct Size {
    megabytes: u64,
    name: &'static str,
    seconds_to_build: f64,
    /// How long it takes to rule out [`USUAL_LAST_LENGTH`].
    seconds_to_search: f64,
}

const SIZES: [Size; 2] = [
    Size { megabytes: 32, name: "32 MB: ready sooner", seconds_to_build: 3.0, seconds_to_search: 30.0 },
    Size { megabytes: 350, name: "350 MB: searches faster", seconds_to_build: 20.0, seconds_to_search: 15.0 },
];

/// Two thirds of all cubes need 18 moves, so this is usually the last length to rule out.
const USUAL_LAST_LENGTH: usize = 17;
/// How many times longer each length takes than the one before.
const GROWTH: f64 = 13.35;
/// How many times slower than a desktop a device is allowed to be.
const SLOW_DEVICE: f64 = 4.0;
/// The pace of a search says little until it has run for this long.
const SETTLING_MILLIS: f64 = 1500.0;

/// The search for a shortest answer.
#[derive(Default)]
pub struct Shortest {
    /// The cube that the card is open for.
    subject: Option<Cube>,
    was_open: bool,
    /// The search that is running, by its id.
    job: Option<(u32, Job)>,
    seconds_left: Option<f64>,
}

/// Listens to the feature's elements.
pub fn start(_app: &mut App) {
    SIZES.iter().for_each(|size| dom::add_option("shortest-size", size.name, size.name));
    dom::on("shortest-size", "change", |_, _: Event| ());
    dom::on_click("shortest-open", |app| {
        app.features.shortest.subject = Some(app.state.position().cube);
        dom::focus("shortest-start");
    });
    dom::on_click("shortest-start", |app| {
        app.send(Command::Improve(options(&app.state)));
        dom::focus("shortest-cancel");
    });
    dom::on_click("shortest-cancel", |app| {
        app.send(Command::Cancel);
        dom::focus("shortest-close");
    });
    dom::on_click("shortest-close", |app| {
        app.features.shortest.subject = None;
        dom::focus(if app.state.plan().is_some_and(may_shorten) { "shortest-open" } else { "next" });
    });
}

impl Shortest {
    /// Makes the workers run the search that the state wants, if it is for a shortest answer, and no other.
    fn run(&mut self, search: Option<&Search>, solver: &Solver) {
        if search.map(|search| search.id) != self.job.as_ref().map(|(id, _)| *id) {
            (self.job, self.seconds_left) = (None, None);
            if let Some(&Search { id, cube, ref options, .. }) = search {
                let job = solver.solve(&cube, options, move |event| app::update(move |app| hear(app, id, event)));
                (self.subject, self.job) = (Some(cube), Some((id, job)));
            }
        }
    }

    fn show_progress(&self, search: &Search) {
        let words = match (search.preparing, self.seconds_left) {
            (Some(_), _) => "Building the table…".to_owned(),
            (None, None) => "Searching…".to_owned(),
            (None, Some(seconds)) => format!("About {} left", duration(seconds)),
        };
        dom::set_text("shortest-left", &words);
        let fraction = search.preparing.or(search.progress).map(|fraction| fraction.to_string());
        dom::set_attribute(&dom::element("shortest-progress"), "value", fraction.as_deref());
    }
}

impl Feature for Shortest {
    fn show(&mut self, state: &State, solver: &Solver) {
        let (plan, search) = (state.revealed_plan(), state.search().filter(|search| self.runs(search)));
        self.run(search, solver);
        let cube = plan.map(|plan| plan.start().cube).or(state.search().map(|search| search.cube));
        self.subject = self.subject.filter(|&subject| Some(subject) == cube);
        let is_open = self.subject.is_some() && (plan.is_some() || search.is_some());
        let may_start = search.is_none() && plan.is_some_and(may_shorten);
        dom::set_visible("shortest-open", may_start && !is_open);
        dom::set_visible("shortest", is_open);
        if is_open && !self.was_open {
            // A new plan scrolls its own card into view, so this one waits until that is done.
            dom::after(0, || app::update(|_| dom::reveal("shortest")));
        }
        self.was_open = is_open;
        // A button that is hidden cannot keep the focus.
        let had_focus = dom::document().active_element().is_some_and(|element| element.id() == "shortest-cancel");
        if had_focus && search.is_none() {
            dom::focus("shortest-close");
        }
        dom::set_visible("shortest-running", search.is_some());
        if !is_open {
            return;
        }
        dom::set_visible("shortest-choices", search.is_none());
        dom::set_visible("shortest-sizes", may_start);
        dom::set_visible("shortest-start", may_start);
        dom::set_text("shortest-bound", &plan.map(|plan| bound(plan.solution())).unwrap_or_default());
        let words = match plan {
            _ if search.is_some() => "Cancel keeps the best answer so far, and what has been ruled out.".to_owned(),
            Some(plan) if plan.solution().is_shortest() => "A search has ruled out every shorter one.".to_owned(),
            Some(plan) if may_start => estimate(plan.length(), solver::workers_for(&options(state))),
            _ => "To search, go back to the first move.".to_owned(),
        };
        dom::set_text("shortest-words", &words);
        search.inspect(|search| self.show_progress(search));
    }

    /// Solve, with this method chosen, finds a quick answer and then says what the shortest will cost.
    fn command(&mut self, state: &mut State, command: &Command) -> bool {
        if *command != Command::Solve {
            return false;
        }
        let is_asked = state.settings.method == Method::Optimal;
        if is_asked {
            state.concealed = false;
            state.apply(Command::SolveWith(state.options(Method::TwoPhase)));
        }
        self.subject = is_asked.then(|| state.position().cube);
        is_asked
    }

    fn runs(&self, search: &Search) -> bool {
        search.options.method == Method::Optimal
    }
}

/// Passes news on to the state. A better bound goes into the plan at once, so that it outlives the search.
fn hear(app: &mut App, id: u32, event: solver::Event) {
    if let solver::Event::Progress { at_least, fraction, millis } = event {
        let done = fraction.map(f64::from).filter(|&done| done > 0.0 && millis > SETTLING_MILLIS);
        app.features.shortest.seconds_left = done.map(|done| millis / 1e3 * (1.0 - done) / done);
        if let Some(plan) = app.state.plan().filter(|plan| plan.solution().bound() < at_least) {
            let bounded = plan.solution().clone().with_bound(at_least);
            // The workers do not know the plan's answer, and would go on to find one as short themselves.
            let report = if bounded.is_shortest() { Report::Done(Ok(bounded)) } else { Report::Found(bounded) };
            app.state.report(id, report);
        }
    }
    app.state.report(id, event.into());
}

fn may_shorten(plan: &Plan) -> bool {
    plan.place() == 0 && !plan.solution().is_shortest() && !plan.solution().method().teaches()
}

fn chosen_size() -> &'static Size {
    SIZES.get(dom::get::<HtmlSelectElement>("shortest-size").selected_index() as usize).unwrap_or(&SIZES[0])
}

fn options(state: &State) -> Options {
    Options { memory: Some(chosen_size().megabytes * 1_000_000), ..state.options(Method::Optimal) }
}

fn bound(solution: &Solution) -> String {
    let moves = words::moves(solution.moves().len());
    match solution.at_least() {
        _ if solution.is_shortest() => format!("{moves}; none is shorter"),
        0 | 1 => format!("{moves} so far"),
        at_least => format!("{moves}; none under {at_least}"),
    }
}

/// What it will take to rule out every answer shorter than `length`, or to find one.
fn estimate(length: usize, workers: usize) -> String {
    let Size { megabytes, seconds_to_build, seconds_to_search, .. } = chosen_size();
    let seconds = seconds_to_search / GROWTH.powi(USUAL_LAST_LENGTH.saturating_sub(length - 1) as i32) / workers as f64;
    let may_be_hard = length > USUAL_LAST_LENGTH + 1;
    let warning = if may_be_hard { " About one cube in 30 takes ten times as long, or more." } else { "" };
    format!(
        "The search should take {}.{warning} The first time, it also builds a {megabytes} MB table, in {}, and keeps \
         it in this browser.",
        span(seconds),
        span(*seconds_to_build),
    )
}

/// From a time on a desktop to the same on a slow device.
fn span(seconds: f64) -> String {
    let (quick, slow) = (duration(seconds), duration(SLOW_DEVICE * seconds));
    match quick.split_once(' ') {
        _ if SLOW_DEVICE * seconds < 5.0 => "a few seconds".to_owned(),
        Some((count, unit)) if slow.contains(unit) => format!("{count} to {slow}"),
        _ => format!("{quick} to {slow}"),
    }
}

/// A time, as roughly as an estimate deserves.
fn duration(seconds: f64) -> String {
    let units = [("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0)];
    let (unit, length) = units.into_iter().find(|(_, length)| seconds >= 1.5 * length).unwrap_or(("second", 1.0));
    let step = if seconds / length > 12.0 { 5.0 } else { 1.0 };
    let count = ((seconds / length / step).round() * step).max(1.0);
    format!("{count} {unit}{}", if count == 1.0 { "" } else { "s" })
}
