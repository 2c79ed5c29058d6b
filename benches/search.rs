//! The general search beside rokicki/twsearch: both as commands, on one thread and with the same memory.
//!
//! Set `TWSEARCH` to the path of that program. Without it, only Rubik is timed. An argument picks cases by name.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use rubik::cube::{Face, Move, Slot, Sticker};
use rubik::{Goal, MoveSet, Rng, Turns};

const MEGABYTES: usize = 1024;
const FACES: &str = "U R F D L B";

enum Wanted {
    /// Every answer within this cost, for this scramble.
    Within(usize, &'static str),
    /// The same in quarter turns.
    WithinQuarters(usize, &'static str),
    /// One shortest answer for each of so many random scrambles.
    Shortest(usize),
}

use Wanted::*;

const UA_PERM: &str = "R2 U R U R' U' R' U' R' U R'";
const T_PERM: &str = "F R U' R' U R U R2 F' R U R U' R'";

/// A name, a goal, the moves, and the answers to find.
const CASES: &[(&str, &str, &str, Wanted)] = &[
    ("Ua perm", "solved", "R U", Within(23, UA_PERM)),
    ("T perm", "solved", "R U F", Within(18, T_PERM)),
    ("G perm", "solved", "R U D", Within(19, "D R' U' R D' U R2 U R' U R U' R U' R2")),
    ("Dot OLL", "oll", FACES, Within(13, "F R' F' R U2 F R' F' R2 U2 R'")),
    ("XXCross", "xxcross", FACES, Shortest(20)),
    ("Y perm", "solved", FACES, Within(14, "F R U' R' U' R U R' F' R U R' U' R' F R F'")),
    ("J perm", "solved", "R U L", Within(17, "R U2 R' U' R U2 L' U R' U' L")),
    ("Z perm", "solved", "R U M", Within(14, "U2 M U2 M2 U2 M U' M2 U' M2")),
    ("T perm, qtm", "solved", "R U F", WithinQuarters(21, T_PERM)),
    ("Sune", "oll", "R U F", Within(17, "R U2 R' U' R U' R'")),
    ("Domino", "solved", "U D R2 L2 F2 B2", Within(16, "R2 U F2 D' L2 U2 B2 D R2 U' F2 L2 U B2 D2")),
    ("EOCross", "eocross", FACES, Shortest(200)),
    ("2x2x3", "2x2x3", FACES, Shortest(200)),
    ("DR", "dr", FACES, Shortest(20)),
    ("Corners", "corners", FACES, Shortest(100)),
    ("Edges", "edges", FACES, Shortest(3)),
    ("Cross", "cross", FACES, Shortest(1)),
    ("Crosses", "cross", FACES, Shortest(1000)),
    ("XCross", "xcross", FACES, Shortest(1)),
    ("Short Ua perm", "solved", "R U", Within(11, UA_PERM)),
    ("Short Z perm", "solved", "M U", Within(14, "U2 M U2 M2 U2 M U' M2 U' M2")),
];

fn main() {
    let (peer, folder) = (env::var_os("TWSEARCH"), tempfile::tempdir().expect("there is a temporary folder"));
    let (scrambles, puzzle) = (folder.path().join("scrambles.txt"), folder.path().join("cube.tws"));
    let chosen = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!(
        "{:14} {:16} {:>8} {:>9} {:>8} {:>9} {:>6}",
        "", "moves", "answers", "Rubik, s", "answers", "peer, s", "ratio"
    );
    let mut ratios = Vec::new();
    for (name, goal, moves, wanted) in CASES.iter().filter(|case| case.0.contains(&chosen)) {
        let (mut random, mut ours) = (Rng::with_seed(1), Command::new(env!("CARGO_BIN_EXE_rubik")));
        ours.args(["search", "--file", "-", "--threads", "1", "--goal", goal, "--moves", moves]);
        ours.args(["--memory", &format!("{MEGABYTES}MiB")]);
        let mut theirs = Command::new(peer.as_deref().unwrap_or_default());
        theirs.args(["-M", &MEGABYTES.to_string(), "-t", "1", "--nowrite", "--noearlysolutions", "--quiet", "-s"]);
        let lines = match *wanted {
            Shortest(count) => {
                ours.args(["--count", "1"]);
                (0..count).map(|_| format!("{}\n", Turns::random(30, &mut random))).collect()
            }
            Within(cost, scramble) | WithinQuarters(cost, scramble) => {
                ours.args(["--max-length", &cost.to_string()]);
                theirs.args(["-c", "1000000000", "--maxdepth", &cost.to_string()]);
                format!("{scramble}\n")
            }
        };
        if matches!(wanted, WithinQuarters(..)) {
            ours.args(["--metric", "qtm"]);
            theirs.arg("-q");
        }
        theirs.args(["--moves", &moves.replace(' ', ",")]).arg(&puzzle);
        fs::write(&scrambles, lines).expect("the folder can be written");
        fs::write(&puzzle, definition(&goal.parse().unwrap(), moves.parse().unwrap()))
            .expect("the folder can be written");

        let (count, seconds) = run(&mut ours, &scrambles, |line| !line.starts_with("//"));
        print!("{name:14} {moves:16} {count:8} {seconds:9.3}");
        if peer.is_some() {
            let (peer_count, peer_seconds) = run(&mut theirs, &scrambles, |line| line.starts_with(' '));
            print!(" {peer_count:8} {peer_seconds:9.3} {:6.1}", peer_seconds / seconds);
            ratios.extend((peer_seconds >= 1.0).then_some(peer_seconds / seconds));
        }
        println!();
    }
    if let Some(least) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!(
            "Where the peer takes a second or more: at least {least:.1} times, and {mean:.1} in the geometric mean."
        );
    }
}

/// How many answers a command prints, and how many seconds it takes from start to exit.
fn run(command: &mut Command, input: &Path, is_answer: impl Fn(&str) -> bool) -> (usize, f64) {
    let start = Instant::now();
    let output = command.stdin(fs::File::open(input).unwrap()).stderr(Stdio::inherit()).output().expect("it starts");
    let seconds = start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{command:?} failed");
    (String::from_utf8_lossy(&output.stdout).lines().filter(|line| is_answer(line)).count(), seconds)
}

/// The cube in the peer's format, with the goal as its solved state. It has centres only if the moves carry them.
fn definition(goal: &Goal, moves: MoveSet) -> String {
    let squares = |slots: &[Slot]| slots.iter().map(|slot| slot.stickers.clone()).collect::<Vec<_>>();
    let mut kinds = vec![("EDGE", squares(Slot::edges())), ("CORNER", squares(Slot::corners()))];
    if !MoveSet::FACES.includes(moves) {
        kinds.push(("CENTER", Face::ALL.map(|face| vec![Sticker::on(face, 1, 1)]).into()));
    }
    let mut text = "Name Cube\n".to_owned();
    for (kind, slots) in &kinds {
        let _ = writeln!(text, "Set {kind} {} {}", slots.len(), slots[0].len());
    }
    // For each slot, the first piece that shows its symbols, and how far round that piece is turned.
    let mut block = |title: &str, home: &Goal, shown: &Goal| {
        let _ = writeln!(text, "{title}");
        for (kind, slots) in &kinds {
            let (mut pieces, mut twists) = (String::new(), String::new());
            for slot in slots {
                let shows = |&(piece, turned): &(usize, usize)| {
                    slots[piece].iter().zip(slot.iter().cycle().skip(turned)).all(|(&own, &at)| home[own] == shown[at])
                };
                let ways: Vec<_> =
                    (0..slots.len()).flat_map(|it| (0..slot.len()).map(move |by| (it, by))).filter(shows).collect();
                let (piece, turned) = ways[0];
                let _ = write!(pieces, "{piece} ");
                twists += &if ways.contains(&(piece, turned + 1)) { "? ".to_owned() } else { format!("{turned} ") };
            }
            let _ = writeln!(text, "{kind}\n{pieces}\n{twists}");
        }
        text += "End\n";
    };
    block("StartState", goal, goal);
    let distinct = Goal::from_fn(|sticker| b'0' + sticker.index() as u8);
    let layers = format!("{FACES} {moves}").parse::<MoveSet>().unwrap();
    for movement in layers.iter().filter(|movement: &Move| movement.turn.quarters() == 1) {
        block(&format!("MoveTransformation {movement}"), &distinct, &distinct.after(movement));
    }
    text
}
