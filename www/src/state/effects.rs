//! What the state asks of the browser.
//!
//! No command starts a job, stores a value or speaks by itself. After each one, what the state now wants is compared
//! with what it has already asked for, and the differences are the effects. So none can be forgotten.

use rubik_cube::protocol::Progress;
use rubik_cube::{Cube, Options, Solution};

use super::workbench::{Batch, Query};
use super::{Estimates, Painting, Session, Settings, State, Stored};

/// Something that the browser must do.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Start a job, and [report](super::Command::Report) on it under this id.
    Start(JobId, Job),
    /// Stop a job. A late report of it is ignored.
    Stop(JobId),
    /// Keep a value on the device.
    Store(Stored),
    /// Stop speaking, and then say this if there is anything.
    Speak(Option<String>),
    /// Show a few words for a few seconds.
    Toast(String),
    /// Have a screen reader say something that is otherwise only seen.
    Announce(String),
    /// Return the camera to the view that the instructions describe.
    Recentre,
}

/// Tells one job from every other.
pub type JobId = u32;

/// Work for the solver.
#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    /// Solve a cube.
    Solve(Cube, Box<Options>),
    /// Ask the network how far the cube is from solved after each turn.
    Estimate(Cube),
    /// List the answers to a goal.
    List(Box<Query>),
}

/// News of a job. Every solution in it has been certified on this side of the worker.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    /// This much of the solver or of a table is ready.
    Preparing(f32),
    /// The search goes on, and has come this far in all the workers that share it.
    Progress(Progress),
    /// An answer that is shorter than any before it. The search goes on.
    Found(Solution),
    /// The search has ended with this answer.
    Solved(Solution),
    /// The network's answer.
    Estimated(Estimates),
    /// More answers to a goal.
    Listed(Batch),
    /// The job has ended with no answer, for this reason.
    Failed(String),
}

impl Report {
    /// Whether it ends its job.
    pub fn is_last(&self) -> bool {
        matches!(
            self,
            Self::Solved(_) | Self::Estimated(_) | Self::Failed(_) | Self::Listed(Batch { is_last: true, .. })
        )
    }
}

/// What the browser has been asked for so far.
#[derive(Debug, Default)]
pub(super) struct Asked {
    jobs: Vec<(JobId, Job)>,
    last_id: JobId,
    pub settings: Settings,
    pub painting: Option<Painting>,
    session: Session,
    /// The words, and the length of the trail, which tells two instructions with the same words apart.
    speech: Option<(String, usize)>,
}

impl State {
    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        self.ask_for_jobs();
        self.ask_to_store();
        self.ask_to_speak();
        std::mem::take(&mut self.effects)
    }

    /// Passes a report to whatever wants its job.
    pub(super) fn hear(&mut self, id: JobId, report: Report) {
        let Some(index) = self.asked.jobs.iter().position(|(asked, _)| *asked == id) else { return };
        let job = if report.is_last() { self.asked.jobs.remove(index).1 } else { self.asked.jobs[index].1.clone() };
        match job {
            Job::Estimate(cube) => self.hear_estimates(cube, report),
            Job::List(query) => self.hear_answers(*query, report),
            job if Some(&job) == self.scramble_job().as_ref() => self.hear_scramble(report),
            Job::Solve(..) => self.hear_solving(report),
        }
    }

    fn ask_for_jobs(&mut self) {
        let wanted: Vec<Job> = [self.scramble_job(), self.solving_job(), self.estimate_job(), self.workbench_job()]
            .into_iter()
            .flatten()
            .collect();
        let Asked { jobs, last_id, .. } = &mut self.asked;
        self.effects.extend(jobs.extract_if(.., |(_, job)| !wanted.contains(job)).map(|(id, _)| Effect::Stop(id)));
        for job in wanted {
            if jobs.iter().all(|(_, running)| *running != job) {
                *last_id += 1;
                jobs.push((*last_id, job.clone()));
                self.effects.push(Effect::Start(*last_id, job));
            }
        }
    }

    /// A value is written only when this tab has changed it, so that an idle tab never overwrites a busy one.
    fn ask_to_store(&mut self) {
        if self.settings != self.asked.settings {
            self.asked.settings = self.settings.clone();
            self.effects.push(Effect::Store(Stored::Settings(self.settings.clone())));
        }
        if let Some(painting) = self.stored_painting().filter(|now| self.asked.painting.as_ref() != Some(now)) {
            self.asked.painting = Some(painting.clone());
            self.effects.push(Effect::Store(Stored::Painting(Box::new(painting))));
        }
        let session = self.session();
        if session != self.asked.session {
            self.asked.session = session.clone();
            self.effects.push(Effect::Store(Stored::Session(Box::new(session))));
        }
    }

    fn ask_to_speak(&mut self) {
        let speech = self.settings.speech.then(|| self.spoken_words()).flatten().map(|words| (words, self.trail.len()));
        if speech != self.asked.speech {
            self.is_speaking = speech.is_some();
            self.effects.push(Effect::Speak(speech.clone().map(|(words, _)| words)));
            self.asked.speech = speech;
        }
    }
}
