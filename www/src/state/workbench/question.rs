//! What is asked at the workbench, and how a link holds it.

use rubik_cube::{Colour, Face, Goal, Metric, Move, MoveSet, NamedGoal, Options, Scheme};

/// The layers that can be ticked.
pub const LAYERS: [&str; 18] =
    ["U", "D", "R", "L", "F", "B", "u", "d", "r", "l", "f", "b", "M", "E", "S", "x", "y", "z"];

/// How many answers are asked for at first, and at most. Each is a row of the page.
const COUNTS: [usize; 2] = [24, 1536];

/// The colours to build a goal on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colours {
    /// The one that is at the bottom.
    #[default]
    AsHeld,
    /// This one.
    One(Colour),
    /// Each of the six, to compare them.
    All,
}

impl Colours {
    /// The faces that have these colours. There is at least one.
    pub fn faces(self, scheme: Scheme) -> Vec<Face> {
        match self {
            Self::AsHeld => vec![Face::D],
            Self::One(colour) => Face::ALL.into_iter().filter(|&face| scheme[face] == colour).collect(),
            Self::All => Face::ALL.into(),
        }
    }

    /// Its name in a link.
    pub fn name(self) -> &'static str {
        match self {
            Self::AsHeld => "bottom",
            Self::One(colour) => colour.name(),
            Self::All => "all",
        }
    }

    /// The choice with this name.
    pub fn named(name: &str) -> Option<Self> {
        Colour::ALL.map(Self::One).into_iter().chain([Self::AsHeld, Self::All]).find(|it| it.name() == name)
    }
}

/// How answers are sorted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Cheapest first.
    #[default]
    Length,
    /// Easiest for the hands first.
    Ease,
}

/// What is asked.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// What to solve.
    pub goal: Goal,
    /// The colours to solve it on.
    pub colours: Colours,
    /// Whether the last turn of the top layer is free.
    pub auf: bool,
    /// The moves that an answer may hold.
    pub moves: MoveSet,
    /// What they cost, unless that follows from the layers.
    pub metric: Option<Metric>,
    /// How the answers are sorted.
    pub order: Order,
    /// How many answers are wanted, on all the colours together.
    pub count: usize,
}

impl Default for Question {
    fn default() -> Self {
        let goal = NamedGoal::ALL.iter().find(|named| named.name == "cross").map_or(Goal::SOLVED, |named| named.goal);
        let (colours, moves, order) = Default::default();
        Self { goal, colours, auf: false, moves, metric: None, order, count: COUNTS[0] }
    }
}

impl Question {
    /// The moves of the one of [`LAYERS`] at this place that are allowed.
    pub fn allowed_of(&self, layer: usize) -> impl Iterator<Item = Move> {
        moves_of(layer).iter().filter(|&movement| self.moves.has(movement))
    }

    /// Returns whether it could be done, which it cannot to the last layer that turns.
    pub(super) fn toggle_layer(&mut self, layer: usize) -> bool {
        let (own, is_allowed) = (moves_of(layer), self.allowed_of(layer).next().is_some());
        let others = self.moves.iter().filter(|&movement| !own.has(movement));
        let toggled: MoveSet = others.chain(own.iter().filter(|_| !is_allowed)).collect();
        toggled.iter().next().map(|_| self.moves = toggled).is_some()
    }

    /// Whether more answers can be asked for.
    pub fn can_want_more(&self) -> bool {
        self.count < COUNTS[1]
    }

    pub(super) fn want_more(&mut self) {
        self.count = (4 * self.count).min(COUNTS[1]);
    }

    /// The options for a search on each of so many colours.
    pub(super) fn options(&self, colours: usize) -> Options {
        let Self { goal, auf, moves, metric, count, .. } = *self;
        Options { goal, auf, moves, metric, count: Some(count.div_ceil(colours)), ..Options::default() }
    }

    /// Its keys in a link, each after `&`. The last is always there, so that a link which is cut short is seen to be.
    pub fn link(&self) -> String {
        let mut link = form_urlencoded::Serializer::new(String::new());
        link.append_pair("search", &self.goal.to_string()).append_pair("on", self.colours.name());
        link.extend_pairs(self.auf.then_some(("auf", "free")));
        link.extend_pairs(self.metric.map(|metric| ("metric", metric.name())));
        link.extend_pairs((self.order == Order::Ease).then_some(("sort", "ease")));
        link.append_pair("layers", &self.moves.to_string().replace(' ', ""));
        format!("&{}&count={}", link.finish(), self.count)
    }

    /// Reads the keys of a link. It gives nothing if they ask no question, and `Err` if they are damaged.
    pub fn from_link(fragment: &str) -> Option<Result<Self, ()>> {
        let value = |wanted| form_urlencoded::parse(fragment.as_bytes()).find(|(key, _)| key == wanted).map(|it| it.1);
        let goal = value("search")?;
        let read = || {
            let metric = value("metric").map(|name| Metric::ALL.into_iter().find(|metric| metric.name() == name));
            Some(Self {
                goal: goal.parse().ok()?,
                colours: Colours::named(&value("on")?)?,
                auf: value("auf").is_some(),
                moves: value("layers")?.parse().ok()?,
                metric: metric.map_or(Some(None), |metric| metric.map(Some))?,
                order: if value("sort").is_some_and(|order| order == "ease") { Order::Ease } else { Order::Length },
                count: value("count")?.parse::<usize>().ok()?.clamp(COUNTS[0], COUNTS[1]),
            })
        };
        Some(read().ok_or(()))
    }
}

fn moves_of(layer: usize) -> MoveSet {
    LAYERS[layer].parse().expect("each is the name of a layer")
}
