//! Cuts text into one cell for each sticker, and judges whether stickers are what it is.

use std::ops::{Range, RangeInclusive};

use super::net;
use super::tidy::Tidy;
use crate::{Colour, Face, Sticker};

/// So many cells are an attempt at 54, with up to a face too many or too few.
const NEARLY_A_CUBE: RangeInclusive<usize> = 45..=63;

/// The stickers of one face.
pub(super) const FACE: usize = 9;

/// Cutting stops here, as nothing this long is a cube.
pub(super) const MOST: usize = 200;

/// Colours that some cubes have in place of a usual one.
const OTHER_COLOURS: [&str; 5] = ["black", "pink", "purple", "grey", "gray"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Single characters.
    Symbols,
    /// Colour words in English.
    Colours,
    /// Other words, which may be colours in another language.
    Words,
    /// Measured colours, such as `#c41e3a`.
    Hex,
}

pub(super) struct Cells<'a> {
    pub tidy: &'a Tidy,
    pub kind: Kind,
    pub places: Vec<Range<usize>>,
}

impl<'a> Cells<'a> {
    /// The cells, if the text as it stands is 54 symbols, nine each of six kinds. Here even punctuation can be a symbol.
    pub fn balanced(tidy: &'a Tidy) -> Option<Self> {
        if tidy.text.bytes().filter(|&byte| byte != b' ').count() < Sticker::COUNT {
            return None;
        }
        let visible = symbols(&tidy.text, |_, character| !matches!(character, ' ' | '\n'));
        let cells = |places| Some(Self { tidy, kind: Kind::Symbols, places }).filter(Self::is_balanced);
        cells(visible).or_else(|| cells(separated_symbols(&tidy.text)))
    }

    /// The cells, if the text is a cube in which one slip has made the mark of a comment, and so would hide the rest.
    pub fn with_stray_comment(tidy: &'a Tidy) -> Option<Self> {
        let mark = tidy.text.find("//").or(tidy.text.find("# "))?;
        let cells = Self { tidy, kind: Kind::Symbols, places: separated_symbols(&tidy.text) };
        let is_slip = cells.places.len().abs_diff(Sticker::COUNT) <= 1
            && cells.places[*NEARLY_A_CUBE.start()].start > mark
            && cells.outside_six() <= 1
            && cells.letters().len() + 1 >= cells.places.len();
        is_slip.then_some(cells)
    }

    pub fn of(tidy: &'a Tidy) -> Self {
        let text = &tidy.text;
        // A word of one or two characters is no colour, and most moves are such words.
        let (long, count) =
            words(text).fold((0, 0), |(long, count), word| (long + usize::from(word.len() > 2), count + 1));
        let mostly =
            |test: &dyn Fn(&str) -> bool| 2 * words(text).filter(|word| test(&text[word.clone()])).count() > count;
        let (kind, places) = if 2 * long <= count {
            (Kind::Symbols, separated_symbols(text))
        } else if mostly(&|word| hex(word).is_some() && (count >= *NEARLY_A_CUBE.start() || word.starts_with('#'))) {
            (Kind::Hex, words(text).collect())
        } else if mostly(&|word| colour_lengths(word).is_some()) {
            (Kind::Colours, words(text).flat_map(|word| split_colours(text, word)).take(MOST).collect())
        } else if NEARLY_A_CUBE.contains(&count) && mostly(&|word| word.chars().all(char::is_alphabetic)) {
            (Kind::Words, words(text).collect())
        } else {
            (Kind::Symbols, separated_symbols(text))
        };
        Self { tidy, kind, places }
    }

    pub fn text(&self, cell: usize) -> &'a str {
        &self.tidy.text[self.places[cell].clone()]
    }

    /// Whether these are stickers even if they could be read as moves.
    pub fn are_stickers(&self) -> bool {
        matches!(self.kind, Kind::Colours | Kind::Hex)
            || !self.tidy.labels.is_empty()
            || self.kind == Kind::Symbols && self.is_balanced()
            || self.are_letters()
    }

    /// Whether these are letters that nobody would write as moves, which makes them stickers, whole or not.
    ///
    /// Two moves in three have a prime or a 2, so a long list with hardly any is suspect. It is still moves if it only
    /// repeats a short sequence, or if it is spaced like moves and does not begin as a cube does.
    pub fn are_letters(&self) -> bool {
        if self.kind != Kind::Symbols || self.places.len() < FACE {
            return false;
        }
        let is_letter = |place: &Range<usize>| self.tidy.text[place.start..].starts_with(char::is_alphabetic);
        let marks = self.places.iter().filter(|place| !is_letter(place)).count();
        if marks > self.places.len() / 20 {
            // A whole cube may have moves or a remark beside it.
            let is_cube = |run: &[Range<usize>]| {
                NEARLY_A_CUBE.start() <= &run.len() && Self { places: run.into(), ..*self }.are_letters()
            };
            return self.places.split(|place| !is_letter(place)).any(is_cube);
        }
        let letters = self.letters();
        if NEARLY_A_CUBE.contains(&self.places.len()) {
            return self.outside_six() <= FACE;
        }
        if letters.len() > *NEARLY_A_CUBE.end() {
            return self.outside_six() <= FACE && !is_repetitive(&letters);
        }
        let groups = 1 + self.places.windows(2).filter(|pair| pair[0].end != pair[1].start).count();
        let is_packed = letters.len() > 2 * groups;
        self.are_initials()
            && (is_packed && !is_repetitive(&letters)
                || (is_packed || letters.len() >= 2 * FACE) && self.has_centres_in_place()
                || net::is_begun(&self.tidy.text, &self.places))
    }

    /// Whether every letter is the initial of a face, or every one that of a colour.
    pub fn are_initials(&self) -> bool {
        let letters = self.letters();
        [Face::ALL.map(Face::letter), Colour::ALL.map(Colour::letter)]
            .iter()
            .any(|initials| letters.iter().all(|letter| initials.contains(letter)))
    }

    /// Whether the middle of each face has that face's letter, as far as the cells go.
    pub fn has_centres_in_place(&self) -> bool {
        self.letters().iter().skip(FACE / 2).step_by(FACE).zip(Face::ALL).all(|(&shown, face)| shown == face.letter())
    }

    /// The cells that are letters, as capitals.
    pub fn letters(&self) -> Vec<char> {
        let symbols = self.places.iter().filter_map(|place| self.tidy.text[place.start..].chars().next());
        symbols.filter(|symbol| symbol.is_alphabetic()).map(|letter| letter.to_ascii_uppercase()).collect()
    }

    /// How many cells are of none of the six commonest kinds.
    pub fn outside_six(&self) -> usize {
        self.kinds().iter().skip(Face::ALL.len()).map(|(_, count)| count).sum()
    }

    /// Whether text that is not moves is better explained as faulty stickers.
    pub fn resemble_stickers(&self) -> bool {
        self.are_stickers()
            || NEARLY_A_CUBE.contains(&self.places.len()) && {
                let is_colour = |(name, count): &(String, usize)| name != "'" && (5..=13).contains(count);
                self.kinds().iter().take(6).all(is_colour) && self.outside_six() <= FACE
            }
    }

    fn is_balanced(&self) -> bool {
        self.places.len() == Sticker::COUNT && self.kinds().iter().all(|&(_, count)| count == 9)
    }

    /// What each cell is called. Symbols lose their case only if that still leaves six kinds, so `aAbBcC` can be colours.
    pub fn names(&self) -> Vec<String> {
        let written: Vec<_> = (0..self.places.len()).map(|cell| self.text(cell).to_owned()).collect();
        let distinct =
            |names: &[String]| (0..names.len()).filter(|&cell| !names[..cell].contains(&names[cell])).count();
        if self.kind == Kind::Symbols && distinct(&written) <= 6 {
            return written;
        }
        let folded: Vec<_> = written.iter().map(|name| name.chars().flat_map(char::to_lowercase).collect()).collect();
        if self.kind != Kind::Symbols || distinct(&folded) >= 6 { folded } else { written }
    }

    /// Each name with its count, the commonest first.
    pub fn kinds(&self) -> Vec<(String, usize)> {
        let mut kinds: Vec<(String, usize)> = Vec::new();
        for name in self.names() {
            let mut index = kinds.iter().position(|(known, _)| *known == name).unwrap_or(kinds.len());
            if index == kinds.len() {
                kinds.push((name, 0));
            }
            kinds[index].1 += 1;
            while index > 0 && kinds[index - 1].1 < kinds[index].1 {
                kinds.swap(index - 1, index);
                index -= 1;
            }
        }
        kinds
    }
}

/// Whether the letters are a short sequence, made twice or more. One face of one colour is not.
fn is_repetitive(letters: &[char]) -> bool {
    letters.len() > FACE
        && (1..FACE.min(letters.len() / 2 + 1)).any(|period| letters[period..] == letters[..letters.len() - period])
}

fn symbols(text: &str, is_symbol: impl Fn(usize, char) -> bool) -> Vec<Range<usize>> {
    let symbols = text.char_indices().filter(|&(at, character)| is_symbol(at, character));
    let mut places = Vec::with_capacity(64);
    places.extend(symbols.take(MOST).map(|(at, character)| at..at + character.len_utf8()));
    places
}

/// The characters that are not separators. A prime after a letter is the mark of a move, so it is kept.
fn separated_symbols(text: &str) -> Vec<Range<usize>> {
    let is_letter = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
    let opens_quote = |at: usize| at == 0 || b" \n[(,".contains(&text.as_bytes()[at - 1]);
    let has_quotes = text.bytes().enumerate().any(|(at, byte)| byte == b'\'' && opens_quote(at) && is_letter(at + 1));
    symbols(text, |at, character| match character {
        '\'' => !has_quotes,
        '-' => is_letter(at.wrapping_sub(1)) && !is_letter(at + 1),
        ' ' | '\n' | ',' | ';' | ':' | '.' | '|' | '/' | '_' | '=' | '+' | '"' | '─'..='╿' => false,
        '(' | ')' | '[' | ']' | '{' | '}' => false,
        _ => true,
    })
}

/// Runs of letters and digits. A `#` starts a new one.
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    let next = move || {
        let start = end + text[end..].find(|character: char| character == '#' || character.is_alphanumeric())?;
        let rest = text[start..].strip_prefix('#').unwrap_or(&text[start..]);
        end = text.len() - rest.trim_start_matches(char::is_alphanumeric).len();
        Some(start..end)
    };
    std::iter::from_fn(next).take(MOST)
}

/// The lengths of the colour words that make up a word, which may have no spaces between them.
fn colour_lengths(mut word: &str) -> Option<Vec<usize>> {
    let mut lengths = Vec::new();
    while !word.is_empty() {
        let mut colours = Colour::ALL.map(Colour::name).into_iter().chain(OTHER_COLOURS);
        let colour =
            colours.find(|name| word.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)))?;
        lengths.push(colour.len());
        word = &word[colour.len()..];
    }
    Some(lengths)
}

fn split_colours(text: &str, word: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let lengths = colour_lengths(&text[word.clone()]).unwrap_or(vec![word.len()]);
    lengths.into_iter().scan(word.start, |end, length| {
        *end += length;
        Some(*end - length..*end)
    })
}

/// The colour written as `c41e3a`, `#c41e3a`, `0xc41e3a` or `#c13`.
pub(super) fn hex(word: &str) -> Option<[u8; 3]> {
    let digits = word.strip_prefix('#').or(word.strip_prefix("0x")).unwrap_or(word);
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some([16, 8, 0].map(|shift| (value >> shift) as u8)),
        3 if word.starts_with('#') => Some([8, 4, 0].map(|shift| (value >> shift & 0xf) as u8 * 0x11)),
        _ => None,
    }
}
