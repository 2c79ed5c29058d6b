//! The cubes in JSON: csTimer's export, a list of texts, or any objects that have a key for a scramble or a cube.

use serde_json::{Map, Value};

use super::Fault;
use super::cell::Content;
use super::header::{self, Heading};
use crate::Cube;
use crate::read::{any, puzzle};

type Found = Vec<Result<String, Fault>>;

/// Whether the text begins as JSON does and as no moves do.
pub fn is_begun(text: &[u8]) -> bool {
    let mut visible = text
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(text)
        .iter()
        .take(100)
        .filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (visible.next(), visible.next()),
        (Some(b'{' | b'['), None | Some(b'"' | b'}' | b']')) | (Some(b'['), Some(b'{'))
    )
}

/// Whether this first line of some JSON ends where a writer would break it. One that was cut short seldom does.
pub fn runs_on(line: &str) -> bool {
    line.trim_end().ends_with(['{', '[', ',']) && brackets_opened(line) > 0
}

/// How many more brackets a line of JSON opens than it closes. A string never runs on to the next line.
pub fn brackets_opened(line: &str) -> isize {
    let unescaped = line.replace("\\\\", "").replace("\\\"", "");
    let outside_strings = unescaped.split('"').step_by(2).flat_map(str::bytes);
    outside_strings.map(|byte| isize::from(b"{[".contains(&byte)) - isize::from(b"}]".contains(&byte))).sum()
}

/// Each cube's text, or `None` if the whole is one cube, such as a list of 54 stickers. `key` chooses where they are.
pub fn cubes(text: &str, key: Option<&str>) -> Result<Option<Found>, serde_json::Error> {
    let value: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
    let mut found = Vec::new();
    match &value {
        Value::Object(export) if export.keys().any(|key| session_number(key).is_some()) => cstimer(export, &mut found),
        Value::Array(texts) if !texts.is_empty() && texts.iter().all(Value::is_string) => {
            if any(text).is_ok_and(|reading| reading.moves.is_none()) {
                return Ok(None);
            }
            let texts: Vec<_> = texts.iter().filter_map(Value::as_str).collect();
            if texts.iter().all(|text| text.len() <= 4) {
                return Ok(Some(vec![Ok(texts.join(" "))]));
            }
            found.extend(texts.into_iter().map(|text| cube(&text.into(), None)));
        }
        _ => {
            search(&value, key, None, &mut found);
            if found.is_empty() && Content::of(text) == Content::Stickers {
                return Ok(None);
            }
        }
    }
    if found.is_empty() {
        found.push(Err(Fault::unclear("This JSON holds no scramble or cube under a key that is known.".into())));
    }
    Ok(Some(found))
}

fn session_number(key: &str) -> Option<u32> {
    key.strip_prefix("session")?.parse().ok()
}

/// Each session is a list of solves, and a solve is `[times, scramble, note, date]`.
fn cstimer(export: &Map<String, Value>, found: &mut Found) {
    // Some parts are JSON within a string.
    let opened =
        |value: &Value| value.as_str().map_or(value.clone(), |text| serde_json::from_str(text).unwrap_or_default());
    let settings =
        export.get("properties").map(|properties| opened(&opened(properties)["sessionData"])).unwrap_or_default();
    let mut sessions: Vec<_> = export.iter().filter_map(|(key, solves)| Some((session_number(key)?, solves))).collect();
    sessions.sort_by_key(|&(number, _)| number);
    for (number, solves) in sessions {
        let settings = &settings[number.to_string()];
        let puzzle = settings["opt"]["scrType"].as_str().or(settings["scr"].as_str());
        let from_text = solves.is_string().then(|| opened(solves));
        let solves = from_text.as_ref().unwrap_or(solves).as_array().into_iter().flatten();
        found.extend(solves.map(|solve| cube(&solve[1], puzzle)));
    }
}

/// Takes one cube from each object that has a key for it, and looks inside the others.
fn search<'a>(value: &'a Value, key: Option<&str>, puzzle: Option<&'a str>, found: &mut Found) {
    match value {
        Value::Array(values) => values.iter().for_each(|value| search(value, key, puzzle, found)),
        Value::Object(object) => {
            let mut puzzles = object.iter().filter(|(name, _)| header::names_puzzle(name) || *name == "scrambler");
            let puzzle = puzzles.find_map(|(_, name)| name.as_str().filter(|name| puzzle::is_other(name))).or(puzzle);
            let rank = |name: &str, value: &Value| match (key, Heading::of(name)) {
                (Some(key), _) => key.eq_ignore_ascii_case(name).then_some(Heading::Cube),
                // Block Keeper's `scrambler` names a puzzle.
                (_, Some(Heading::Cube)) if name != "scrambler" => Some(Heading::Cube),
                (_, Some(Heading::Vague)) => (Content::of(value.as_str()?) > Content::Prose).then_some(Heading::Vague),
                _ => None,
            };
            let ranked = object.iter().filter_map(|(name, value)| Some((rank(name, value)?, value)));
            let ranked: Vec<_> = ranked.filter(|(_, value)| !value.is_object()).collect();
            let texts = ranked.iter().filter_map(|(_, value)| value.as_str());
            let mut cubes =
                texts.filter(|text| ranked.len() > 1 && Content::of(text) >= Content::Moves).map(str::parse::<Cube>);
            if cubes.next().is_some_and(|first| cubes.any(|other| other != first)) {
                return found.push(Err(Fault::unclear("This object has different cubes under two keys.".into())));
            }
            match ranked.into_iter().min_by_key(|&(rank, _)| rank) {
                Some((_, Value::Array(values))) if values.iter().all(is_long_text) => {
                    found.extend(values.iter().map(|value| cube(value, puzzle)));
                }
                Some((_, Value::Array(values))) if values.iter().any(Value::is_object) => {
                    values.iter().for_each(|value| search(value, key, puzzle, found));
                }
                Some((_, value)) => found.push(cube(value, puzzle)),
                None => object.values().for_each(|value| search(value, key, puzzle, found)),
            }
        }
        _ => {}
    }
}

/// Whether this is a text too long to be one move or one sticker.
fn is_long_text(value: &Value) -> bool {
    value.as_str().is_some_and(|text| Content::of(text) >= Content::Moves && text.len() > 2)
}

fn cube(value: &Value, puzzle: Option<&str>) -> Result<String, Fault> {
    if let Some(name) = puzzle.filter(|name| puzzle::is_other(name)) {
        return Err(puzzle::refusal(name).into());
    }
    match value {
        Value::String(text) if !text.trim().is_empty() => Ok(text.clone()),
        Value::Array(parts) if !parts.is_empty() => Ok(value.to_string().replace(['"', '[', ']', ','], " ")),
        _ => Err(Fault::new("This entry has no scramble or cube.".into())),
    }
}
