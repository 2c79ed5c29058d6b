//! The fit of a legal cube to 54 measured colours.

use std::array;

use fastrand::Rng;
use rubik_cube::scan::{Verdict, assemble, fit};
use rubik_cube::{Colour, Cube, ErrorKind, Face, Pieces, Scheme, Sticker, Stickers};

use crate::studio::{Mix, Studio, after_turns, is_same_cube, jumbled, sittings};

#[test]
fn clean_colours_are_read_surely_and_named() {
    let mut marked = 0;
    for (mut studio, truth) in sittings(Mix::Scrambled, 100) {
        let reading = fit(&studio.readings(&truth, 3.0));
        assert_eq!((reading.verdict, reading.accept(), reading.scheme), (Verdict::Sure, Ok(truth), Scheme::STANDARD));
        marked += reading.doubtful.len();
    }
    assert!(marked <= 2, "{marked} of 5,400 stickers were marked");
}

#[test]
fn any_colour_scheme_is_read() {
    for (mut studio, truth) in sittings(Mix::Scrambled, 20) {
        let mut scheme = Scheme::STANDARD;
        studio.random.shuffle(&mut scheme.0);
        let colours = truth.0.map(|face| scheme[face].rgb());
        assert_eq!((fit(&colours).accept(), fit(&colours).scheme), (Ok(truth), scheme));
        let readings = assemble(&jumbled(&colours, &mut studio.random));
        assert!(readings.iter().any(|reading| is_same_cube(&reading.stickers, &truth)));
        assert!(readings.iter().all(|reading| reading.scheme[Face::U] == Colour::White));
    }
}

#[test]
fn noisy_colours_are_right_or_flagged() {
    let read = |(mut studio, truth): (Studio, Stickers)| (fit(&studio.readings(&truth, 12.0)), truth);
    let readings: Vec<_> = sittings(Mix::Scrambled, 100).map(read).collect();
    assert!(readings.iter().all(|(reading, truth)| reading.accept().is_err() || reading.stickers == *truth));
    assert!(readings.iter().filter(|(reading, truth)| reading.stickers == *truth).count() >= 93);
}

#[test]
fn a_sticker_of_the_wrong_colour_is_put_right_and_marked() {
    for (mut studio, truth) in sittings(Mix::Scrambled, 50) {
        let sticker = Sticker::all().filter(|at| at.index() % 9 != 4).nth(studio.random.usize(..48)).unwrap();
        let mut seen = truth;
        seen[sticker] = Face::ALL[(truth[sticker].index() + studio.random.usize(1..6)) % 6];
        let reading = fit(&studio.readings(&seen, 4.0));
        // Where two colours are close, a reassembled cube may explain it as well, and then the truth is offered.
        let offered = reading.accept().unwrap_or_else(|refusal| refusal.repairs[0].stickers);
        assert_eq!(offered, truth);
        assert!(reading.doubtful.contains(&sticker), "{reading:?}");
    }
}

#[test]
fn a_centre_hidden_by_its_logo_does_no_harm() {
    for (mut studio, truth) in sittings(Mix::Scrambled, 30) {
        let mut colours = studio.readings(&truth, 4.0);
        colours[4] = colours[49];
        assert_eq!(fit(&colours).accept(), Ok(truth));
        assert_eq!(assemble(&jumbled(&colours, &mut studio.random))[0].stickers, truth);
    }
}

#[test]
fn misarranged_colours_get_the_arrangement_that_fits_as_their_first_repair() {
    for (mut studio, truth) in sittings(Mix::Scrambled, 20) {
        let mut colours = studio.readings(&truth, 3.0);
        let all_jumbled = jumbled(&colours, &mut studio.random);
        let refusal = fit(all_jumbled.as_flattened().try_into().unwrap()).accept().unwrap_err();
        assert!(is_same_cube(&refusal.repairs[0].stickers, &truth));

        // With one face upside down, the other five also stay where they were.
        let face = Face::ALL[studio.random.usize(..6)];
        colours[9 * face.index()..][..9].reverse();
        let text: Vec<_> = colours.iter().map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}")).collect();
        let refusal = text.join(" ").parse::<Cube>().unwrap_err();
        assert_eq!((refusal.kind, refusal.repairs[0].stickers), (ErrorKind::Doubtful, truth));
        assert!(!refusal.stickers.is_empty() && refusal.stickers.iter().all(|sticker| sticker.face() == face));
    }
}

#[test]
fn a_cube_that_was_twisted_flipped_or_swapped_is_read_as_it_is() {
    for (mut studio, truth) in sittings(Mix::Reassembled, 30) {
        let reading = fit(&studio.readings(&truth, 2.0));
        assert_eq!((reading.stickers, reading.verdict), (truth, Verdict::Reassembled));
    }
}

#[test]
fn a_twisted_cube_with_jumbled_faces_never_passes_as_a_solvable_one() {
    for (mut studio, truth) in sittings(Mix::Reassembled, 120) {
        let readings = assemble(&jumbled(&studio.readings(&truth, 3.0), &mut studio.random));
        assert!(readings.iter().all(|reading| reading.verdict != Verdict::Sure));
        assert!(readings.iter().any(|reading| reading.stickers == truth));
    }
}

#[test]
fn colours_that_are_no_cube_are_refused() {
    let mut random = Rng::with_seed(1);
    for colours in [[[0; 3]; 54], [[255; 3]; 54], array::from_fn(|_| array::from_fn(|_| random.u8(..)))] {
        assert_eq!(fit(&colours).accept().unwrap_err().kind, ErrorKind::Doubtful);
        let readings = assemble(&jumbled(&colours, &mut random));
        assert!(!readings.is_empty() && readings.iter().all(|reading| reading.accept().is_err()));
    }
}

#[test]
fn a_solved_cube_has_one_assembly() {
    let mut studio = Studio::new(0);
    let readings = assemble(&jumbled(&studio.readings(&Stickers::SOLVED, 3.0), &mut studio.random));
    let found: Vec<_> = readings.iter().map(|reading| (reading.stickers, reading.scheme, reading.verdict)).collect();
    assert_eq!(found, [(Stickers::SOLVED, Scheme::STANDARD, Verdict::Sure)]);
}

/// Every solvable cube that the faces make, by trying each of the others in every place and rotation around U.
fn by_brute_force(stickers: &Stickers) -> Vec<Stickers> {
    let mut partial = vec![(*stickers, 1_u8)];
    for place in 1..6 {
        let choices = |(so_far, used): (Stickers, u8)| {
            (4..24).filter(move |choice| used & 1 << (choice / 4) == 0).map(move |choice| {
                let (mut next, side) = (so_far, stickers.0.as_chunks().0[choice / 4]);
                next.0[9 * place..][..9].copy_from_slice(&after_turns(side, choice % 4));
                (next, used | 1 << (choice / 4))
            })
        };
        partial = partial.into_iter().flat_map(choices).collect();
    }
    let named = partial.into_iter().filter_map(|(stickers, _)| stickers.named_by_centres());
    named.filter(|named| Pieces::showing(named).is_some_and(|pieces| pieces.is_legal())).collect()
}

#[test]
fn every_assembly_of_a_nearly_solved_cube_is_offered() {
    let mut ambiguous = 0;
    for (mut studio, truth) in sittings(Mix::NearlySolved, 12) {
        let colours = studio.readings(&truth, 3.0);
        let readings = assemble(&jumbled(&colours, &mut studio.random));
        let is_offered = |cube: &Stickers| readings.iter().any(|reading| is_same_cube(&reading.stickers, cube));
        assert!(by_brute_force(&truth).iter().all(is_offered), "{truth}");
        assert!(readings.len() == 1 || readings.iter().all(|reading| reading.verdict == Verdict::Doubtful));
        ambiguous += usize::from(readings.len() > 1);
    }
    assert!(ambiguous >= 3);
}
