//! No text makes the reader panic, hang, point outside the text, or pass control characters on.

#![no_main]

use rubik_cube::read::{self, Batch};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut batch = Batch::default();
    text.lines().for_each(|line| batch.push(line));
    batch.finish();
    while let Some(row) = batch.pop() {
        assert!((1..=text.lines().count()).contains(&row.line));
        assert!(!row.read().is_err_and(|error| error.message.contains(char::is_control)));
    }
    for reading in [read::any(text), read::scramble(text), read::facelets(text)] {
        match reading.and_then(|reading| reading.cube()) {
            Ok(cube) => assert_eq!(cube.to_string().parse(), Ok(cube)),
            Err(error) => {
                assert_eq!(error.excerpt(text).is_some(), error.place.is_some());
                assert!(!error.message.contains(char::is_control));
                assert!(error.repairs.iter().all(|repair| repair.stickers.try_into() == Ok(repair.cube)));
            }
        }
    }
});
