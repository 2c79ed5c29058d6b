//! Turns a file or standard input into lines of text and those into rows, in bounded memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::mem;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use rubik::cube::read::{self, Batch, Row};

/// A portion of a batch ends once it holds this much text, which bounds the memory that long lines take.
const PORTION_BYTES: usize = 1 << 16;

/// The rows of a file.
pub struct Rows {
    lines: Lines,
    batch: Batch,
    /// How many have been taken.
    pub count: usize,
    /// How the input ended, once it has.
    pub end: Option<io::Result<()>>,
}

impl Rows {
    pub fn new(lines: Lines, batch: Batch) -> Self {
        Self { lines, batch, count: 0, end: None }
    }

    /// Waits for one row, and adds up to `most` in all from those that have already arrived.
    pub fn take(&mut self, most: usize) -> Vec<Row> {
        let (mut portion, mut bytes) = (Vec::new(), 0);
        while portion.len() < most && bytes < PORTION_BYTES {
            if self.end.is_none() && portion.is_empty() && !self.lines.is_ready() {
                self.batch.pause();
            }
            if let Some(row) = self.batch.pop() {
                bytes += row.text.len();
                portion.push(row);
            } else if self.end.is_none() && (portion.is_empty() || self.lines.is_ready()) {
                self.read_line();
            } else {
                break;
            }
        }
        self.count += portion.len();
        portion
    }

    fn read_line(&mut self) {
        match self.lines.read() {
            Ok(Some(line)) => self.batch.push(&line),
            ending => {
                self.end = Some(ending.map(drop));
                self.batch.finish();
            }
        }
    }
}

/// The lines of a text in UTF-8 or UTF-16, with any system's line endings.
pub struct Lines {
    reader: BufReader<Box<dyn Read + Send>>,
    /// Whether the last line ended at a carriage return, so that a line feed now belongs to it.
    after_return: bool,
}

impl Lines {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Self> {
        let bytes: Box<dyn Read + Send> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut reader = BufReader::with_capacity(1 << 16, bytes);
        // The decoder waits for three bytes to look for a byte-order mark, and a typed line may have only two.
        if reader.fill_buf()?.first().is_some_and(|byte| !byte.is_ascii()) {
            reader = BufReader::with_capacity(1 << 16, Box::new(DecodeReaderBytes::new(reader)));
        }
        Ok(Self { reader, after_return: false })
    }

    /// Everything, as one cube that may span lines.
    pub fn whole(self) -> io::Result<String> {
        let mut bytes = Vec::new();
        // One byte past the limit is enough for the reader to refuse the text.
        self.reader.take(read::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(text(bytes))
    }

    /// The next line, which may have to be waited for. It is cut just past the limit, so that it is still refused.
    fn read(&mut self) -> io::Result<Option<String>> {
        if mem::take(&mut self.after_return) && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let mut line = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then(|| text(line)));
            }
            let end = line_end(buffer);
            let length = end.unwrap_or(buffer.len());
            let longest = Batch::longest_line(if line.is_empty() { buffer } else { &line });
            line.extend_from_slice(&buffer[..length.min((longest + 1).saturating_sub(line.len()))]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(text(line)));
            }
        }
    }

    /// Whether the next line has already arrived.
    fn is_ready(&self) -> bool {
        let buffer = self.reader.buffer();
        line_end(buffer.strip_prefix(b"\n").filter(|_| self.after_return).unwrap_or(buffer)).is_some()
    }
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'))
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8_lossy(&bytes).into_owned()
}
