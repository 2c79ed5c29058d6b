//! Everything that the command writes. Results go to standard output, and messages to standard error.

use std::fmt::Write as _;
use std::io::{self, Write};

use rubik::cube::words;
use serde::Serialize;

use crate::failure::Stop;

/// Writes results at once.
pub fn print(text: &str) -> Result<(), Stop> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::Unread,
        _ => Stop::Message(format!("Cannot write the results: {error}.")),
    })
}

/// Tells the person something, on one line.
pub fn note(message: &str) {
    tell(&(printable(message) + "\n"));
}

/// Writes text that may have colours to standard error. If that fails there is nowhere to say so, and the work goes on.
pub fn tell(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// The whole text on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    words::printable(text, usize::MAX)
}

/// One line of JSON. It may reach a terminal too, so it escapes more characters than JSON requires.
pub fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("plain data can be written as JSON");
    let mut line = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        if words::is_unprintable(character) {
            let _ = write!(line, "\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line + "\n"
}
