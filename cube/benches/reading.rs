//! How long reading takes, and how often the true cube is among the repairs of each kind of slip.

#[path = "../tests/slips/mod.rs"]
mod slips;

use std::hint::black_box;
use std::time::Instant;

use rubik_cube::{Cube, Scheme, Turns, read};

fn main() {
    let random = &mut fastrand::Rng::with_seed(1);
    let cubes: Vec<_> = (0..1000).map(|_| Cube::random(random)).collect();
    let written = |name: &dyn Fn(rubik_cube::Face) -> String| -> Vec<String> {
        cubes.iter().map(|cube| cube.stickers().0.map(name).concat()).collect()
    };
    for (name, texts) in [
        ("54 letters URFDLB", written(&|colour| colour.to_string())),
        ("54 colour letters", written(&|colour| Scheme::STANDARD[colour].letter().to_string())),
        ("54 colour words", written(&|colour| format!("{} ", Scheme::STANDARD[colour]))),
        ("20 face turns", (0..1000).map(|_| Turns::random(20, random).to_string()).collect()),
        ("100,000 face turns", vec![Turns::random(read::MAX_MOVES, random).to_string()]),
    ] {
        let pass = |_| {
            let start = Instant::now();
            texts.iter().for_each(|text| assert!(black_box(text.parse::<Cube>()).is_ok()));
            start.elapsed() / texts.len() as u32
        };
        println!("{name:40} {:>9.2?}", (0..20).map(pass).min().unwrap_or_default());
    }

    let scrambles: Vec<_> = (0..1000).map(|_| Turns::random(20, random).to_string()).collect();
    let table: Vec<_> = scrambles.iter().map(|moves| format!("1;9.58;;{moves};2026-01-31 09:15:00")).collect();
    for (name, header, rows) in [
        ("finding 20 turns in a list", "", scrambles),
        ("the same in a table", "No.;Time;Comment;Scramble;Date", table),
    ] {
        let pass = |_| {
            let (mut batch, start) = (read::Batch::default(), Instant::now());
            batch.push(header);
            for row in &rows {
                batch.push(row);
                black_box(batch.pop());
            }
            start.elapsed() / rows.len() as u32
        };
        println!("{name:40} {:>9.2?}", (0..20).map(pass).min().unwrap_or_default());
    }

    println!("\n{:40} {:>6} {:>6} {:>9}", "of 1,000 cubes after", "first", "top 3", "each");
    for (name, slip, ..) in slips::TARGETS {
        let start = Instant::now();
        let ranks: Vec<_> =
            slips::trials(slip, 2026).filter_map(|(cube, stickers)| slips::rank(cube, stickers)).collect();
        let within = |places| ranks.iter().filter(|&&rank| rank < places).count();
        println!("{name:40} {:>6} {:>6} {:>9.2?}", within(1), within(3), start.elapsed() / 1000);
    }
}
