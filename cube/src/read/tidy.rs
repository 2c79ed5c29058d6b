//! Text with the differences between keyboards, editors and terminals taken out. It remembers where each byte was.

use std::ops::Range;

use crate::{Error, Face};

#[derive(Default)]
pub(super) struct Tidy {
    /// Every prime is `'`, every line ends in `\n`, and every other space is ` `.
    pub text: String,
    /// Where the text says which face comes next, as in `Up:`, if it does so for all six.
    pub labels: Vec<(usize, Face)>,
    /// Each bare number in brackets that ended a line, which should be a count of moves, and where it was.
    pub counts: Vec<(Range<usize>, usize)>,
    /// Whether the text is from a site that has one meaning for all that is unclear when a person writes it.
    pub is_standard: bool,
    /// For each byte, where it came from. It is empty if nothing has moved.
    origins: Vec<Range<u32>>,
}

impl Tidy {
    pub fn new(original: &str) -> Self {
        let mut tidy = Self::default();
        if original.bytes().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'`' | b'\\')) {
            tidy.text = original.into();
        } else {
            tidy.push(original, None);
        }
        tidy
    }

    /// Adds `piece`, which is the whole original unless it was decoded from the bytes at `source`.
    pub fn push(&mut self, piece: &str, source: Option<Range<usize>>) {
        let mut rest = piece;
        while let Some(first) = rest.chars().next() {
            let (plain, length) = match first {
                // A line break, as a shell or a one-line file spells it.
                '\\' if rest.starts_with("\\n") => (Some('\n'), 2),
                '\r' if rest.starts_with("\r\n") => (Some('\n'), 2),
                '\u{1b}' => colour_code(rest).map_or((Some(first), 1), |length| (None, length)),
                _ => (plain(first), first.len_utf8()),
            };
            let start = piece.len() - rest.len();
            let source = source.clone().unwrap_or(start..start + length);
            self.text.extend(plain);
            self.origins.resize(self.text.len(), source.start as u32..source.end as u32);
            rest = &rest[length..];
        }
    }

    /// Hides some bytes from the readers, without moving the rest.
    pub fn blank(&mut self, place: Range<usize>) {
        self.text.replace_range(place.clone(), &" ".repeat(place.len()));
    }

    /// Makes an error about the tidy text point into the `original`, and say where that is.
    pub fn locate(&self, mut error: Error, original: &str) -> Error {
        let Some(place) = &mut error.place else { return error };
        if let (Some(first), Some(last)) =
            (self.origins.get(place.start), self.origins.get(place.end.saturating_sub(1)))
        {
            *place = first.start as usize..last.end.max(first.end) as usize;
        }
        let before = &original[..place.start];
        let character = before.chars().rev().take_while(|&character| !matches!(character, '\n' | '\r')).count() + 1;
        error.message = if original.trim_end().contains('\n') {
            format!("At line {}, character {character}: {}", before.split('\n').count(), error.message)
        } else {
            format!("At character {character}: {}", error.message)
        };
        error
    }
}

/// The length of the terminal's colour code that starts the text.
fn colour_code(text: &str) -> Option<usize> {
    let parameters = text.strip_prefix("\u{1b}[")?;
    let rest = parameters.trim_start_matches(|character| matches!(character, '0'..='9' | ';' | ':'));
    Some(text.len() - rest.strip_prefix('m')?.len())
}

/// The character that was meant, or `None` for one that cannot be seen.
pub(super) fn plain(character: char) -> Option<char> {
    Some(match character {
        '`' | '´' | 'ʹ' | 'ʻ' | 'ʼ' | 'ˈ' | 'ˊ' | '՚' | '׳' | 'ߴ' | '᾽' | '᾿' | '‘' | '’' | '‛' | '′' | '‵' | 'ꞌ'
        | '｀' => '\'',
        '“' | '”' | '„' | '″' => '"',
        '‐' | '‑' | '–' | '−' => '-',
        '²' => '2',
        '³' => '3',
        '×' => '*',
        '、' => ',',
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        // Soft hyphens, marks of width and direction, emoji selectors and the byte-order mark.
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => return None,
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}
