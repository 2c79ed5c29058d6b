//! The search for the answers of one cost, on any number of threads.
//!
//! One walker lists prefixes in order, and each prefix becomes a task. Answers are released in the order of the tasks,
//! so they are the same on any number of threads.

use std::collections::VecDeque;

use fearless_simd::{Level, dispatch};

use super::grammar::START;
use super::position::Position;
use super::walker::{Branch, Pruning, Walker};
use super::{BURST, each};

/// How many tasks are under way for each thread.
pub const TASKS_EACH: usize = 16;

/// A task that holds this many sequences waits for its turn to release them.
const MOST_WAITING: usize = 2000;

pub struct Iteration {
    prefixes: Walker,
    tasks: VecDeque<Walker>,
    /// The part of the prefixes that had been listed before each task's own, which estimates the work before it.
    marks: VecDeque<f64>,
    threads: usize,
}

impl Iteration {
    /// Begins the search for sequences of `cost`, in tasks that have at most `task_cost` of it left.
    pub fn new(start: Position, cost: usize, task_cost: usize, threads: usize) -> Self {
        let root = Branch { steps: Vec::new(), position: start, left: cost as u8, state: START };
        let threads = if task_cost < cost { threads } else { 1 };
        Self { prefixes: Walker::new(root, task_cost as u8), tasks: VecDeque::new(), marks: VecDeque::new(), threads }
    }

    pub fn is_finished(&self) -> bool {
        self.prefixes.is_finished() && self.tasks.is_empty()
    }

    /// An estimate of the part that is done.
    pub fn fraction(&self) -> f64 {
        let after = self.marks.get(1).copied().unwrap_or_else(|| self.prefixes.fraction());
        let first = self.tasks.front().zip(self.marks.front());
        first.map_or(after, |(task, before)| before + (after - before) * task.fraction())
    }

    /// Does a burst of work, and adds to `found` about `wanted` sequences at most. Gives the work that it did outside
    /// the perimeter.
    pub fn advance(&mut self, pruning: &Pruning, wanted: usize, found: &mut Vec<Branch>) -> usize {
        let most_tasks = if self.threads == 1 { 1 } else { TASKS_EACH * self.threads };
        while self.tasks.len() < most_tasks && !self.prefixes.is_finished() && self.prefixes.work < BURST {
            let before = if self.prefixes.outer_work + self.marks.len() == 0 { 0.0 } else { self.prefixes.fraction() };
            walk(&mut self.prefixes, pruning, BURST, 1);
            if let Some(prefix) = self.prefixes.found.pop() {
                self.tasks.push_back(Walker::new(prefix, 0));
                self.marks.push_back(before);
            }
        }
        self.prefixes.work = 0;
        let (allowance, wanted) = (BURST * self.threads / most_tasks, wanted.min(MOST_WAITING));
        each(self.tasks.make_contiguous(), self.threads, &|task| walk(task, pruning, allowance, wanted));
        let mut outer_work = 0;
        for task in &mut self.tasks {
            (outer_work, task.outer_work, task.work) = (outer_work + task.outer_work, 0, 0);
        }
        while let Some(first) = self.tasks.front_mut().filter(|_| found.len() < wanted) {
            found.append(&mut first.found);
            if !first.is_finished() {
                break;
            }
            self.tasks.pop_front();
            self.marks.pop_front();
        }
        outer_work
    }
}

/// The one place where the walker is compiled for each instruction set.
#[inline(never)]
fn walk(walker: &mut Walker, pruning: &Pruning, allowance: usize, wanted: usize) {
    dispatch!(Level::new(), simd => walker.advance(simd, pruning, allowance, wanted));
}
