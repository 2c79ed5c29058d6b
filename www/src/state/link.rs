//! The part of an address after `#`, which holds the cube, the plan and the place in it.
//!
//! Links outlive releases: a key may be added, but never changed. Unknown keys are ignored.

use rubik_cube::{Answer, Candidate, Cube, Method, Scheme, Solution, Turns, words};

use super::workbench::Question;
use super::{Effect, HandTurn, Plan, Position, Screen, State};

/// What a link says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// The cube, as text for the reader.
    pub cube: Option<String>,
    /// The colours of its centres.
    pub colours: Option<Scheme>,
    /// The cube to reach.
    pub to: Cube,
    /// A solution, as yet unchecked.
    pub moves: Option<Turns>,
    /// What found it.
    pub method: Method,
    /// How many of its moves have been made.
    pub step: usize,
    /// The turns that have been made since then, in the frame of the cube.
    pub astray: Turns,
    /// The colours of the centres as the cube is held now.
    pub holding: Option<Scheme>,
    /// What is asked at the workbench.
    pub question: Option<Question>,
    /// The parts that are there but cannot be read, in plain words.
    pub damaged: Vec<&'static str>,
}

impl Link {
    /// Reads the part of an address after `#`.
    pub fn read(fragment: &str) -> Self {
        fn parse<T: std::str::FromStr>(value: &str, field: &mut T) -> bool {
            value.parse().map(|parsed| *field = parsed).is_ok()
        }
        let mut link = Self::default();
        for (key, value) in form_urlencoded::parse(without_punctuation(fragment).trim_start_matches('#').as_bytes()) {
            let value = value.replace('_', " ");
            let (part, is_read) = match &*key {
                "cube" | "scramble" => ("cube", !link.cube.insert(value).trim().is_empty() || key == "scramble"),
                "colours" => ("colours", parse(&value, link.colours.insert(Scheme::STANDARD))),
                "to" => ("pattern", parse(&value, &mut link.to)),
                "moves" => ("moves", parse(&value, link.moves.insert(Turns::default()))),
                "method" => {
                    ("method", method_named(&value).map(|named| link.method = named).is_some() || value == "fallback")
                }
                "step" => ("step", parse(&value, &mut link.step)),
                "astray" => ("step", parse(&value, &mut link.astray)),
                "holding" => ("hold", value.parse().map(|scheme| link.holding = Some(scheme)).is_ok()),
                _ => continue,
            };
            link.damaged.extend((!is_read).then_some(part));
        }
        match Question::from_link(without_punctuation(fragment).trim_start_matches('#')) {
            Some(Err(())) => link.damaged.push("search"),
            question => link.question = question.and_then(Result::ok),
        }
        link
    }

    /// The link in pasted text, if it is one of this page's own. Links to other sites are left to the reader.
    pub fn in_text(text: &str) -> Option<Self> {
        let (page, fragment) = text.trim().split_once('#')?;
        Some(Self::read(fragment)).filter(|link| link.cube.is_some() && !page.contains(char::is_whitespace))
    }
}

/// Leaves out the punctuation that a chat app takes for the end of a link, when it is really the end of a sentence.
fn without_punctuation(mut fragment: &str) -> &str {
    loop {
        fragment = fragment.trim_end_matches(['.', ',', ';', ':', '!', '?', '>', '"', ' ']);
        let is_unopened =
            |[open, close]: &[char; 2]| fragment.matches(*close).count() > fragment.matches(*open).count();
        match [['(', ')'], ['[', ']']]
            .into_iter()
            .filter(is_unopened)
            .find_map(|[_, close]| fragment.strip_suffix(close))
        {
            // Counting is slow on a long run of brackets, and no sentence ends with one.
            Some(shorter) if !shorter.ends_with("))))") && !shorter.ends_with("]]]]") => fragment = shorter,
            _ => return fragment,
        }
    }
}

/// The choice of method with this name.
pub fn method_named(name: &str) -> Option<Method> {
    Method::CHOICES.into_iter().find(|method| method.name() == name)
}

/// Turns with no space or apostrophe, either of which would end the link in a chat app.
fn escaped(turns: &Turns) -> String {
    turns.to_string().replace(' ', "_").replace('\'', "%27")
}

impl State {
    /// The part of the address after `#` that brings back what is on screen. A fresh page needs none.
    pub fn link(&self) -> String {
        if self.screen == Screen::Workbench {
            let Position { cube, scheme } = self.position;
            return format!("cube={cube}&colours={scheme}{}", self.workbench.question.link());
        }
        self.link_with(self.plan.as_ref().filter(|_| self.screen == Screen::Follow))
    }

    pub(super) fn link_with(&self, plan: Option<&Plan>) -> String {
        let Position { cube, scheme } = plan.map_or(self.position, Plan::start);
        let mut link = format!("cube={cube}&colours={scheme}");
        if !self.aim.cube.is_solved() {
            link += &format!("&to={}", plan.map_or(self.target(), Plan::target));
        } else if plan.is_none() && self.position == Position::solved(self.settings.scheme) {
            return String::new();
        }
        let Some(plan) = plan else { return link };
        link += &format!("&moves={}&method={}", escaped(plan.solution().moves()), plan.solution().method());
        if plan.solution().method().teaches() || self.position.scheme != scheme {
            link += &format!("&holding={}", self.position.scheme);
        }
        if !plan.detour().is_empty() {
            link += &format!("&astray={}", escaped(plan.detour()));
        }
        link + &format!("&step={}", plan.place())
    }

    pub(super) fn navigate(&mut self, fragment: String) {
        if fragment != self.address && fragment.contains('=') {
            self.open_link(Link::read(&fragment), None);
        }
        self.address = fragment;
    }

    /// Opens a link, with the stored `answer` to it if there is one. Returns whether its cube was loaded.
    pub(super) fn open_link(&mut self, mut link: Link, answer: Option<Answer>) -> bool {
        // A link must show everyone the same cube, whatever their settings.
        let scheme = link.colours.unwrap_or(Scheme::STANDARD);
        let text = link.cube.take().filter(|_| !link.damaged.contains(&"cube"));
        let is_loaded = text.as_ref().is_some_and(|text| self.load_cube(text, scheme));
        if is_loaded {
            self.set_aim(link.to);
            self.resume(&mut link, answer);
            if let Some(question) = link.question.take() {
                self.workbench.question = question;
                self.go_to(Screen::Workbench);
            }
        } else if self.editor().is_none() && self.entry.suggestions.iter().all(|suggestion| suggestion.moves.is_empty())
        {
            link.damaged = vec!["cube"];
        }
        if !link.damaged.is_empty() {
            link.damaged.dedup();
            let parts = words::list(&link.damaged);
            let advice = if is_loaded { "Check the picture against your cube." } else { "Ask for it again." };
            self.trouble = Some(format!("This link is damaged or cut short: its {parts} could not be read. {advice}"));
        }
        is_loaded
    }

    /// Takes up the link's solution, if it does take the cube to the target.
    fn resume(&mut self, link: &mut Link, answer: Option<Answer>) {
        let Some(moves) = link.moves.take() else { return };
        let stored = answer.map(Candidate::from).filter(|stored| stored.moves == moves);
        let candidate =
            stored.unwrap_or(Candidate { moves: moves.clone(), method: link.method, ..Candidate::default() });
        let solution = Solution::certify(&self.position.cube, &link.to, candidate);
        let scheme = self.position.scheme;
        let plan = (*solution.moves() == moves).then(|| Plan::new(solution, scheme).at(link.step));
        let Some(plan) = plan.and_then(|plan| plan.after(&link.astray, scheme)) else {
            return link.damaged.push("moves");
        };
        link.damaged.extend((link.step > plan.length()).then_some("step"));
        let holding = link.holding.unwrap_or_else(|| plan.scheme_at(plan.place()));
        self.position = plan.position().held_as(holding).unwrap_or(plan.position());
        let made =
            (0..plan.place()).filter_map(|at| Some(HandTurn { turn: plan.listed(at)?, scheme: plan.scheme_at(at) }));
        made.chain(plan.detour().iter().map(|&turn| HandTurn { turn, scheme }))
            .for_each(|made| self.extend_trail(made));
        self.record(plan.solution());
        self.go_to(Screen::Follow);
        (self.method_followed, self.plan) = (plan.solution().method(), Some(plan));
        self.effects.push(Effect::Recentre);
        self.explain_if_needed();
    }
}
