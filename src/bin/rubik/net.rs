//! Draws a cube unfolded: U on top, L F R B across the middle, and D below.

use std::fmt::Write;
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use rubik::cube::read::Reading;
use rubik::cube::{Colour, Scheme, Sticker, Stickers};

/// The colours of [`Colour::ALL`] in the 256 that every terminal has.
const SHADES: [u8; 6] = [231, 196, 40, 226, 208, 33];
const BLACK: Ansi256Color = Ansi256Color(16);

/// How the colours of a cube are shown.
#[derive(Clone, Copy)]
pub struct Palette {
    pub scheme: Scheme,
    /// Whether a sticker shows its colour's initial, and not its face's.
    pub initials: bool,
}

impl Palette {
    /// For the stickers just as they were read: in the colours that the text names, or else in the usual ones.
    pub fn as_read(reading: &Reading) -> Self {
        Self { scheme: reading.scheme.unwrap_or_default(), initials: reading.scheme.is_some() }
    }

    /// For the cube that was read, whose colours are named by its centres.
    pub fn of_cube(reading: &Reading) -> Self {
        let palette = Self::as_read(reading);
        Self { scheme: palette.scheme.by_centres(&reading.stickers), ..palette }
    }

    /// The net for standard output, in colour if that is a terminal which wants it.
    pub fn net(self, stickers: &Stickers) -> String {
        static COLOURED: LazyLock<bool> =
            LazyLock::new(|| AutoStream::choice(&std::io::stdout()) != ColorChoice::Never);
        self.marked_net(stickers, &[], *COLOURED)
    }

    /// Nine lines of letters, with the `marked` stickers in brackets.
    pub fn marked_net(self, stickers: &Stickers, marked: &[Sticker], coloured: bool) -> String {
        let mut text = String::new();
        for row in Sticker::net_rows() {
            let mut line = " ".repeat(if row.len() == 3 { 9 } else { 0 });
            for sticker in row {
                let colour: Colour = self.scheme[stickers[sticker]];
                let letter = if self.initials { colour.letter() } else { stickers[sticker].letter() };
                let style = if coloured { BLACK.on(Ansi256Color(SHADES[colour as usize])) } else { Style::new() };
                let (open, close) = if marked.contains(&sticker) { ('[', ']') } else { (' ', ' ') };
                let _ = write!(line, "{style}{open}{letter}{close}{style:#}");
            }
            let _ = writeln!(text, "{}", line.trim_end());
        }
        text
    }
}
