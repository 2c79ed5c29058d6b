//! A robot's description: reading it from TOML, and saying on which line it is wrong.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use rubik_cube::words::{self, printable};
use rubik_cube::{Error, ErrorKind, MoveSet, Moves};
use serde::Deserialize;
use toml::Spanned;

use super::ability;
use super::mechanism::{Mechanism, Transition};

const MOST_STATES: usize = 64;

/// An action counts once for each state that allows it.
const MOST_TRANSITIONS: usize = 4096;

const LONGEST_NAME: usize = 40;
const LONGEST_MS: u32 = 60_000;

/// A robot that can solve every cube. It parses from the TOML that describes it, and cloning shares it.
///
/// ```
/// let robot: rubik::robot::Robot = r#"
///     actions = [
///         { name = "tilt", does = "x", ms = 400 },
///         { name = "swivel", does = "y", ms = 300 },
///         { name = "twist", does = "D", ms = 350 },
///     ]
/// "#.parse()?;
/// assert_eq!(robot.actions()[2].name(), "twist");
/// # Ok::<(), rubik::Error>(())
/// ```
#[derive(Clone)]
pub struct Robot {
    actions: Arc<[Action]>,
    pub(super) mechanism: Arc<Mechanism>,
    /// The faces that it can turn in any sequence: all six, or five.
    pub(super) faces: MoveSet,
}

/// One thing that a robot can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    name: String,
    does: Moves,
    ms: u32,
    /// The states that allow it, as places in the description's list.
    pub(super) from: Vec<usize>,
    /// The state that it leaves, unless that is the one that it began in.
    pub(super) to: Option<usize>,
}

impl Action {
    /// What the description calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it does to the cube, as the robot holds the cube.
    pub fn does(&self) -> &Moves {
        &self.does
    }

    /// How many milliseconds it takes.
    pub fn ms(&self) -> u32 {
        self.ms
    }
}

impl Robot {
    /// The longest description that is read, in bytes.
    pub const MAX_BYTES: usize = 1_000_000;

    /// The name and the description of each robot that comes with Rubik.
    pub const SHIPPED: [(&str, &str); 4] = [
        ("six-motors", include_str!("../../robots/six-motors.toml")),
        ("five-motors", include_str!("../../robots/five-motors.toml")),
        ("two-grippers", include_str!("../../robots/two-grippers.toml")),
        ("one-arm", include_str!("../../robots/one-arm.toml")),
    ];

    /// The robot that has this name in [`Self::SHIPPED`].
    pub fn shipped(name: &str) -> Option<Self> {
        let (_, description) = Self::SHIPPED.iter().find(|(shipped, _)| shipped.eq_ignore_ascii_case(name))?;
        Some(description.parse().expect("the shipped descriptions are tested"))
    }

    /// Its actions, in the order of the description.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }
}

impl fmt::Debug for Robot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Robot").field("actions", &self.actions).finish_non_exhaustive()
    }
}

impl FromStr for Robot {
    type Err = Error;

    /// Reads a description. An error has the kind [`ErrorKind::Robot`], or [`ErrorKind::Limit`] for a text that is too
    /// long, and its message begins with the line at fault if there is one.
    fn from_str(text: &str) -> Result<Self, Error> {
        if text.len() > Self::MAX_BYTES {
            return Err(Error::new(ErrorKind::Limit, "The description is longer than the limit of 1 MB."));
        }
        let file = toml::from_str::<File>(text).map_err(|error| Mistake {
            place: error.span().filter(|place| *place != (0..0)),
            cause: format!("{}.", printable(error.message(), 200)),
        });
        file.and_then(|file| file.robot()).map_err(|Mistake { place, cause }| {
            let line = |place: &Range<usize>| 1 + text.bytes().take(place.start).filter(|&byte| byte == b'\n').count();
            let message = place.as_ref().map_or(cause.clone(), |place| format!("Line {}: {cause}", line(place)));
            Error { place, ..Error::new(ErrorKind::Robot, message) }
        })
    }
}

struct Mistake {
    place: Option<Range<usize>>,
    cause: String,
}

fn mistake<T, Value>(value: &Spanned<Value>, cause: impl Into<String>) -> Result<T, Mistake> {
    Err(Mistake { place: Some(value.span()), cause: cause.into() })
}

fn quoted(text: &Spanned<String>) -> String {
    format!("\"{}\"", printable(text.get_ref(), LONGEST_NAME))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    states: Vec<Spanned<String>>,
    #[serde(default)]
    actions: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an action, such as { name = \"turn\", does = \"D\", ms = 300 }")]
struct Entry {
    name: Spanned<String>,
    does: Option<Spanned<String>>,
    from: Option<Spanned<OneOrMany>>,
    to: Option<Spanned<String>>,
    ms: Spanned<toml::Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the name of a state in quotes, or a list of such names")]
enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

impl File {
    fn robot(&self) -> Result<Robot, Mistake> {
        if let Some(state) = self.states.get(MOST_STATES) {
            return mistake(state, format!("there are more states than the limit of {MOST_STATES}."));
        }
        if let Some((_, state)) = self.states.iter().enumerate().find(|(place, it)| self.states[..*place].contains(it))
        {
            return mistake(state, format!("the state {} is listed twice.", quoted(state)));
        }
        if self.actions.is_empty() {
            let cause = "The description has no actions. List them as actions = [{ name = …, does = …, ms = … }, …].";
            return Err(Mistake { place: None, cause: cause.to_owned() });
        }
        let mut actions: Vec<Action> = Vec::new();
        let mut transitions: Vec<Vec<Transition>> = vec![Vec::new(); self.states.len().max(1)];
        for (place, entry) in self.actions.iter().enumerate() {
            let action = self.action(entry)?;
            for &state in &action.from {
                if transitions[state].iter().any(|other| actions[usize::from(other.action)].name == action.name) {
                    let advice = "Actions may share a name only if no state allows both.";
                    return mistake(&entry.name, format!("the name {} is taken. {advice}", quoted(&entry.name)));
                }
                let Some(transition) = Transition::new(place, &action.does, action.to.unwrap_or(state), action.ms)
                else {
                    let cause = "this turns layers about two axes. Make it two actions, with a state between them.";
                    return mistake(entry.does.as_ref().unwrap_or(&entry.name), cause);
                };
                transitions[state].push(transition);
            }
            if transitions.iter().map(Vec::len).sum::<usize>() > MOST_TRANSITIONS {
                let rule = "where an action counts once for each state that allows it";
                return mistake(
                    &entry.name,
                    format!("there are more actions than the limit of {MOST_TRANSITIONS}, {rule}."),
                );
            }
            actions.push(action);
        }

        let mechanism = Mechanism::new(transitions);
        let reachable = mechanism.reachable();
        let is_reached = |place| reachable.iter().any(|pose| pose.state() == place);
        if let Some((_, state)) = self.states.iter().enumerate().find(|&(place, _)| !is_reached(place)) {
            let (name, first) = (quoted(state), quoted(&self.states[0]));
            return mistake(
                state,
                format!("no actions lead to the state {name} from {first}, where the robot starts."),
            );
        }
        let faces = ability::faces(&mechanism).map_err(|cause| Mistake { place: None, cause })?;
        Ok(Robot { actions: actions.into(), mechanism: Arc::new(mechanism), faces })
    }

    fn action(&self, Entry { name, does, from, to, ms }: &Entry) -> Result<Action, Mistake> {
        let is_parting = |character: char| character.is_whitespace() || words::is_unprintable(character);
        if !(1..=LONGEST_NAME).contains(&name.get_ref().chars().count()) || name.get_ref().contains(is_parting) {
            let cause =
                format!("a name must be 1 to {LONGEST_NAME} characters with no spaces, which separate actions.");
            return mistake(name, cause);
        }
        let Some(ms) = ms.get_ref().as_integer().filter(|ms| (1..=LONGEST_MS.into()).contains(ms)) else {
            return mistake(
                ms,
                format!("ms must be a whole number of milliseconds from 1 to {LONGEST_MS}, without quotes."),
            );
        };
        let to = to.as_ref().map(|to| self.state(to.clone())).transpose()?;
        Ok(Action {
            name: name.get_ref().clone(),
            does: moves(does.as_ref())?,
            ms: ms as u32,
            from: self.allowing(from.as_ref())?,
            to,
        })
    }

    /// The states that an action's `from` names, each once.
    fn allowing(&self, from: Option<&Spanned<OneOrMany>>) -> Result<Vec<usize>, Mistake> {
        let Some(from) = from else { return Ok((0..self.states.len().max(1)).collect()) };
        let names = match from.get_ref() {
            OneOrMany::One(name) => std::slice::from_ref(name),
            OneOrMany::Many(names) if names.is_empty() => {
                return mistake(from, "no state allows this action. Leave from out if every state does.");
            }
            OneOrMany::Many(names) => names,
        };
        let states = names.iter().map(|name| self.state(Spanned::new(from.span(), name.clone())));
        let mut states = states.collect::<Result<Vec<_>, _>>()?;
        states.sort_unstable();
        states.dedup();
        Ok(states)
    }

    fn state(&self, name: Spanned<String>) -> Result<usize, Mistake> {
        if let Some(place) = self.states.iter().position(|state| *state == name) {
            return Ok(place);
        }
        let advice = match self.states.as_slice() {
            [] => "List the states before the actions, as states = [\"first\", \"second\"].".to_owned(),
            states => format!("The list of states has {}.", words::list(states.iter().map(quoted))),
        };
        mistake(&name, format!("there is no state {}. {advice}", quoted(&name)))
    }
}

fn moves(does: Option<&Spanned<String>>) -> Result<Moves, Mistake> {
    const MOST_MOVES: usize = 16;
    let Some(does) = does else { return Ok(Moves::default()) };
    match does.get_ref().parse::<Moves>() {
        Ok(moves) if moves.len() <= MOST_MOVES => Ok(moves),
        Ok(_) => mistake(does, format!("this action has more moves than the limit of {MOST_MOVES}.")),
        Err(error) => mistake(does, format!("{} is not moves. {error}", quoted(does))),
    }
}
