//! Text as people write it reads the same as clean text, or is refused at the right place.

use fastrand::Rng;
use rubik_cube::read::{self, Batch};
use rubik_cube::{Colour, Cube, ErrorKind, Face, Layers, Move, Scheme, Sticker, Stickers, Turn, Turns};

const SCRAMBLED: &str = "R U2 F' L D B2 R' D2 F U' L2 B D' R2 F2 U L' B' D R";

fn scrambled() -> Cube {
    SCRAMBLED.parse().unwrap()
}

fn spelled(text: &str) -> String {
    let moves = read::any(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).moves.expect(text);
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

fn written_in(cube: &Cube, symbols: [&str; 6], separator: &str) -> String {
    cube.stickers().0.map(|colour| symbols[colour.index()]).join(separator)
}

/// The net as the command prints it, with each sticker as `draw` writes it.
fn net_with(stickers: &Stickers, draw: impl Fn(Face) -> String) -> String {
    let mut text = String::new();
    for (indent, faces) in [(9, &[Face::U][..]), (0, &[Face::L, Face::F, Face::R, Face::B]), (9, &[Face::D])] {
        for row in 0..3 {
            let squares = faces.iter().flat_map(|&face| (0..3).map(move |column| Sticker::on(face, row, column)));
            text += &squares.fold(" ".repeat(indent), |line, at| format!("{line} {} ", draw(stickers[at])));
            text += "\n";
        }
    }
    text
}

fn net(stickers: &Stickers) -> String {
    net_with(stickers, |colour| colour.to_string())
}

fn random_moves(random: &mut Rng, most: usize) -> Vec<Move> {
    let layers = [Layers::Face, Layers::Face, Layers::Wide, Layers::Slice, Layers::All];
    let length = random.usize(..=most);
    (0..length).map(|_| Move { turn: Turn::ALL[random.usize(..18)], layers: layers[random.usize(..5)] }).collect()
}

fn shared_rows(file: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(format!("{}/../../shared/data/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(|cell| cell.replace("\\n", "\n")).collect()).collect()
}

#[test]
#[ignore = "reads ../shared/data"]
fn every_sample_notation_leaves_its_stickers() {
    for row in shared_rows("notation.tsv") {
        match read::any(&row[1]) {
            Ok(reading) => assert_eq!(reading.stickers.to_string(), row[3], "{}", row[0]),
            Err(error) => assert_eq!((&*row[2], error.kind), ("REJECT", ErrorKind::Notation), "{}: {error}", row[0]),
        }
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn every_sample_reconstruction_ends_solved() {
    for row in shared_rows("reconstructions.tsv") {
        assert!(read::any(&row.join("\n")).unwrap().stickers.is_solved(), "{row:?}");
        assert!(row[0].parse::<Cube>().unwrap().after_all(&row[1].parse::<Turns>().unwrap()).is_solved(), "{row:?}");
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn every_sample_cube_gets_its_verdict() {
    for row in shared_rows("cubes.tsv") {
        let Err(error) = row[1].parse::<Cube>() else {
            assert_eq!(row[2], "ok", "{}", row[0]);
            continue;
        };
        assert_eq!(serde_json::to_value(error.kind).unwrap(), row[2].split('+').next().unwrap(), "{}", row[0]);
        assert!(row[2].split('+').skip(1).all(|cause| error.message.contains(cause)), "{error}");
        assert!(!error.repairs.is_empty(), "{}", row[0]);
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn every_sample_scan_is_read_or_offered_from_its_hex_colours() {
    for row in shared_rows("colour-readings.tsv") {
        let cube = row[1].parse::<Cube>().unwrap_or_else(|error| {
            assert_eq!(error.kind, ErrorKind::Doubtful);
            error.repairs[0].cube
        });
        assert_eq!(cube.to_string(), row[0]);
    }
}

#[test]
fn moves_are_read_as_people_write_them() {
    for (text, meant) in [
        ("", ""),
        ("// nothing yet", ""),
        ("R’U2’ Fi b² ＬＷ＇", "R' U2 F' Bw2 Lw'"),
        ("\u{feff}R\u{a0}U\u{200b}'\r\n", "R U'"),
        ("2R 3R 1Rw 2r 3r Rv 1-2R 2-3r", "M' L' R Rw x x Rw M' L'"),
        ("R99999999999999999999999999999999999999999999", "R'"),
        ("(R U)x3 (F)*2 (D) × 2 (L) x2 U", "R U R U R U F F D D L x2 U"),
        ("(R U) x2' (y) x2", "R U x2 y x2"),
        ("(x2) R (x2) U (RU RU)", "x2 R x2 U R U R U"),
        ("R | U' | F2", "R U' F2"),
        ("| R- U- |", "R' U'"),
        ("R U R' U' (4)\nx M2 (1)\nF (7)\nD (1/8)", "R U R' U' x M2 F D"),
        ("RURURURURURU", "R U R U R U R U R U R U"),
        ("R U F D L B U R F D", "R U F D L B U R F D"),
        ("moves: RUFDUBLRFD", "R U F D U B L R F D"),
        ("#12 R U", "R U"),
        ("2. (12.34=3.21+5.00+4.13[a // b [c]])   R U2", "R U2"),
        ("4. DNF(1:02.34)=3.21+59.13   R U2", "R U2"),
        ("DNF R U2", "R U2"),
        ("Généré par csTimer le 2026-01-31\nsingle: 9.58\n\nListe des temps:\n1. 9.58   F D'", "F D'"),
        ("https://alpha.twizzle.net/edit/?experimental-setup-anchor=end&experimental-setup-alg=F&alg=R", "F R'"),
        ("https://alpha.twizzle.net/explore/?puzzle-description=c+f+0.333333333333333&alg=2-3Lw", "M R'"),
        ("https://cubedb.net/?puzzle=3&amp;scramble=R-U-&amp;alg=(F_D)_x2&time=5.58", "R' U' F D x2"),
        ("https://alg.cubing.net/?alg=2%26%2345%3B3Lw-", "M' R"),
        ("https://example.org/visualcube.php?fmt=svg&pzl=3&case=RU", "U' R'"),
        ("https://example.org/?utm_source=x#scramble=R&moves=R'&step=1", "R"),
        ("[R U] {F}' [r] [u']", "R U F' x y'"),
        ("x3 R1 x3 U3", "x' R x' U'"),
        ("rur' Mu m2e2s2 RES ei", "Rw Uw Rw' M Uw M2 E2 S2 R E S E'"),
        ("[F: R, U]", "F R U R' U' F'"),
        ("[(R, U), F]", "R U F U' R' F'"),
        ("R /* U */ F # a note\nD // L\\nB", "R F D B"),
        ("1. R U\n2) F\n3: D", "R U F D"),
        ("1.R 2.U' 3.F2", "R U' F2"),
        ("Scramble: R U\nF2L: F\n2nd pair: D", "R U F D"),
        ("R U (2f*)\nF (1 move)\nD2 (1f, 2q)", "R U F D2"),
        ("\"R U'\"", "R U'"),
        ("'R U''", "R U'"),
        ("```text\nR U\n```", "R U"),
        ("1. (1:02.34+)[lockup]   R U2   @2026-01-31 09:15:00", "R U2"),
        ("3. DNF(12.34)   R U2", "R U2"),
        ("Generated By csTimer on 2026-01-31\nsingle: 9.58\n\nTime List:\n1. 9.58   F D'", "F D'"),
        ("R@0 U'@120 F2@1.5s", "R U' F2"),
        ("https://alg.cubing.net/?alg=U-_%2F%2F_it-s_done%0A%5BR,_F%5D&setup=R_U2&title=x", "R U2 U' R F R' F'"),
        ("https://alpha.twizzle.net/edit/?puzzle=3x3x3&setup-alg=R+U%27&alg=F2", "R U' F2"),
        ("https://alpha.twizzle.net/edit/?alg=R+U+//+case&setup-anchor=end&setup-alg=F", "F U' R'"),
        ("https://alg.cubing.net/?alg=R_U-&type=alg", "U R'"),
        (" <https://example.org/rubik/#scramble=R%20U'> ", "R U'"),
    ] {
        assert_eq!(spelled(text), meant, "{text:?}");
    }
}

#[test]
fn an_error_points_at_the_place() {
    let list = format!("1. {SCRAMBLED}\n2. F {SCRAMBLED}");
    for (text, fault, reason) in [
        ("R U Q F", "Q", "At character 5: “Q” is not a move"),
        ("R’ U’ // fine\r\nF’ В", "В", "At line 2, character 4"),
        ("R U move", "move", "“move” is not a move"),
        ("RUQF", "Q", "not a move"),
        ("R U 2'", "2", "belongs to no move"),
        ("R '", "'", "belongs to no move"),
        ("R 4Rw2", "4Rw", "layers"),
        ("2M", "2M", "layers"),
        ("R’’", "’’", "unclear"),
        ("R++", "+", "Megaminx"),
        ("F (R [U, D) L", "[", "never closed"),
        ("R U)", ")", "never opened"),
        ("[R, U, F]", ",", "two parts"),
        ("R U: F", ":", "conjugate"),
        ("(R U)x2", "x2", "repeat"),
        ("(R U R' U') x2", "x2", "repeat the group or rotate"),
        ("[R, U] X2 // twice\nF", "X2", "repeat the group or rotate"),
        ("f (R U R' U') x2 f'", "x2", "repeat the group or rotate"),
        ("(R U) x2 (F D) x3", "x2", "repeat the group or rotate"),
        ("(R U R' U')(3)", "(3)", "repeat the moves or count them"),
        ("(R U R' U')(4)", "(4)", "repeat the moves or count them"),
        ("R U R' U' (6)\nF", "(6)", "repeat the moves or count them"),
        ("R U R' U' (x2)", "x2", "(R U)2 to repeat, or x2' to rotate"),
        ("x3 (R U R' U')", "x3", "(R U)3 to repeat, or x' to rotate"),
        ("(UF, UR, UB)", "(UF, UR, UB)", "cycle of pieces"),
        ("Full R U", "Full", "word"),
        ("Club timer\nR U Q\nF", "Q", "not a move"),
        ("R-U-F", "-", "separate the moves or be a prime"),
        ("R'–U2–F", "–", "separate the moves or be a prime"),
        ("R U|F D", "|", "two scrambles or two parts"),
        ("https://alpha.twizzle.net/explore/?puzzle-description=c+f+0&alg=R", "c+f+0", "puzzle"),
        ("https://example.org/visualcube.php?pzl=2&alg=R", "2", "puzzle"),
        ("https://example.org/?initmove=U&alg=R", "U", "“initmove” may change the cube"),
        ("https://example.org/?alg=R&alg=U", "U", "two cubes"),
        ("R U R' U' x6", "x6", "repeat"),
        ("(R U) (x3) F", "x3", "repeat"),
        ("F (sexy) F'", "sexy", "word"),
        ("Fred, R U", "Fred", "word"),
        ("R U\u{fffd} F", "\u{fffd}", "UTF-8"),
        ("R /* U", "/*", "never closed"),
        ("12.34", "12.34", "no moves"),
        ("R \u{1b}]0;title\u{7}", "\u{1b}", "“�”"),
        ("see https://alg.cubing.net/?alg=R", "//", "by itself"),
        ("https://alg.cubing.net/?alg=R_Q&view=playback", "R_Q", "“Q”"),
        ("https://alg.cubing.net/?puzzle=4x4x4&alg=R", "4x4x4", "puzzle"),
        (&list, &list[list.find("F R U2").unwrap()..], "list of 2 scrambles"),
    ] {
        let error = read::any(text).expect_err(text);
        assert_eq!((error.kind, &text[error.place.clone().unwrap()]), (ErrorKind::Notation, fault), "{error}");
        assert!(error.message.contains(reason), "{text:?}: {error}");
    }
    assert!(read::any("https://example.org/solve/123").unwrap_err().message.contains("no cube"));
}

#[test]
fn limits_are_met_exactly() {
    let nested = |depth| format!("{}R{}", "(".repeat(depth), ")".repeat(depth));
    for (within, beyond) in [
        (" ".repeat(read::MAX_BYTES), " ".repeat(read::MAX_BYTES + 1)),
        ("(R U)50000".into(), "(R U)50000 F".into()),
        ("R ".repeat(read::MAX_MOVES), "R ".repeat(read::MAX_MOVES + 1)),
        ("[(R)25000, (U)25000]".into(), "[(R)25001, (U)25000]".into()),
        ("()99999999999999999999999".into(), "(R)99999999999999999999999".into()),
        ("((R)100000)0".into(), "((R)100000)0".repeat(2)),
        (nested(read::MAX_NESTING), nested(read::MAX_NESTING + 1)),
        (format!("{}R{}", "[".repeat(10), ",U]".repeat(10)), format!("{}R{}", "[".repeat(60), ",U]".repeat(60))),
    ] {
        assert!(read::any(&within).is_ok());
        assert_eq!(read::any(&beyond).unwrap_err().kind, ErrorKind::Limit);
    }
}

#[test]
fn stickers_are_read_in_any_symbols_and_spacing() {
    let mut random = Rng::with_seed(1);
    let standard = Some(Scheme::STANDARD);
    for (symbols, scheme) in [
        (["U", "R", "F", "D", "L", "B"], None),
        (["d", "l", "b", "u", "r", "f"], None),
        (["0", "1", "2", "3", "4", "5"], None),
        (["a", "A", "b", "B", "c", "C"], None),
        (["白", "红", "绿", "黄", "橙", "蓝"], None),
        (["@", "#", "$", "%", "&", "*"], None),
        (["black", "red", "green", "yellow", "orange", "blue"], None),
        (["w", "r", "g", "y", "o", "b"], standard),
        (["⬜\u{fe0f}", "🟥", "🟩", "🟨", "🟧", "🟦"], standard),
        (["White", "RED", "green", "yellow", "orange", "blue"], standard),
        (["Y", "R", "B", "W", "O", "G"], "YRBWOG".parse().ok()),
    ] {
        for separator in ["", " ", ",", ", ", "\r\n", "\t", " | ", "/", "."] {
            let cube = Cube::random(&mut random);
            let text = written_in(&cube, symbols, separator);
            for reading in [read::any(&text), read::facelets(&text)] {
                let reading = reading.unwrap_or_else(|error| panic!("{text}: {error}"));
                assert_eq!((reading.cube(), reading.cube_scheme()), (Ok(cube), scheme), "{text}");
            }
        }
    }
}

#[test]
fn stickers_are_read_among_labels_quotes_and_comments() {
    let (cube, letters) = (scrambled(), ["U", "R", "F", "D", "L", "B"]);
    let plain = cube.to_string();
    let face = |face: Face| &plain[9 * face.index()..][..9];
    let hex =
        Colour::ALL.map(|colour| colour.rgb().iter().fold("#".to_owned(), |hex, part| hex + &format!("{part:02X}")));
    let [u, r, f, d, l, b] = Face::ALL.map(face);
    for text in [
        format!("{} {}", &plain[..27], plain[27..].to_lowercase()),
        format!("['{}']", written_in(&cube, letters, "', '")),
        format!("[\"{}\"]", written_in(&cube, letters, "\",\"")),
        format!("1. {plain} // from the drawer"),
        format!("Cube: \"{plain}\""),
        Face::ALL.map(face).join("-"),
        format!("Up: {u}\nLeft: {l}\nFront: {f}\nRight: {r}\nBack: {b}\nDown: {d}"),
        format!("{{\"F\": \"{f}\", \"B\": \"{b}\", \"U\": \"{u}\", \"D\": \"{d}\", \"L\": \"{l}\", \"R\": \"{r}\"}}"),
        format!("https://example.org/#cube={plain}&step=3"),
        written_in(&cube, ["weiß", "rot", "grün", "gelb", "orange", "blau"], " "),
        written_in(&cube, ["blanc", "rouge", "vert", "jaune", "orangé", "bleu"], ", "),
        written_in(&cube, hex.each_ref().map(String::as_str), " "),
        written_in(&cube, hex.each_ref().map(String::as_str), ""),
        net(&cube.stickers()).replace("  ", " | "),
        net_with(&cube.stickers(), |colour| format!("\u{1b}[30;48;5;20m{colour}\u{1b}[0m")),
        net_with(&cube.stickers(), |colour| Scheme::STANDARD[colour].to_string()),
        net_with(&cube.stickers(), |colour| hex[colour.index()].clone()),
    ] {
        assert_eq!(text.parse(), Ok(cube), "{text}");
    }
}

#[test]
fn about_54_bare_letters_are_stickers_unless_forced() {
    for (length, kind) in [
        (44, None),
        (45, Some(ErrorKind::Length)),
        (54, Some(ErrorKind::Counts)),
        (63, Some(ErrorKind::Length)),
        (64, None),
    ] {
        let text: String = "R U F ".chars().cycle().take(2 * length).collect();
        let error = text.parse::<Cube>().err();
        assert_eq!(error.as_ref().map(|error| error.kind), kind, "{length}");
        assert!(error.is_none_or(|error| error.could_be_moves && error.message.contains("Moves:")));
        assert_eq!(read::scramble(&text).unwrap().moves.unwrap().len(), length);
        assert_eq!(read::any(&format!("Moves: {text}")).unwrap().moves.unwrap().len(), length);
    }
    assert_eq!(read::facelets("R U").unwrap_err().kind, ErrorKind::Length);
    assert_eq!(read::any("red blue").unwrap_err().kind, ErrorKind::Length, "these are also the moves r e d b l u e");
}

#[test]
fn a_faulty_list_of_stickers_is_located_and_mended() {
    let (cube, plain) = (scrambled(), scrambled().to_string());
    for (text, kind) in [
        (format!("{}X{}", &plain[..20], &plain[21..]), ErrorKind::Counts),
        (format!("{}?{}?{}", &plain[..20], &plain[21..40], &plain[41..]), ErrorKind::Counts),
        (format!("{}{}", &plain[..20], &plain[21..]), ErrorKind::Length),
        (format!("{}{}", &plain[..21], &plain[20..]), ErrorKind::Length),
    ] {
        let error = text.parse::<Cube>().unwrap_err();
        assert_eq!((error.kind, error.repairs[0].cube), (kind, cube), "{text}: {error}");
        assert!(error.place.unwrap().start.abs_diff(20) <= 2, "{text}");
    }
    let net = net(&cube.stickers());
    let short = net.replacen(net.lines().nth(4).unwrap(), &net.lines().nth(4).unwrap()[2..], 1);
    assert!(read::any(&short).unwrap_err().message.starts_with("At line 5, character 3: This row of the net needs 12"));
    assert_eq!(net.replacen(" U ", "[R]", 1).parse::<Cube>().unwrap_err().repairs[0].cube, cube);
    assert_eq!(net.replace('\n', " ").parse::<Cube>().unwrap_err().repairs[0].cube, cube);
}

#[test]
fn a_cube_in_the_order_of_a_nets_rows_is_mended_even_with_a_second_fault() {
    let mut random = Rng::with_seed(8);
    for _ in 0..20 {
        let cube = Cube::random(&mut random);
        let repairs = |stickers| net(&stickers).replace([' ', '\n'], "").parse::<Cube>().unwrap_err().repairs;
        let mut twisted = *cube.pieces();
        twisted.corners[0].orientation = (twisted.corners[0].orientation + 1) % 3;
        let message = &repairs(twisted.stickers())[0].message;
        assert!(message.starts_with("Read the stickers as the nine rows of a net.") && message.contains("twist"));
        let mut mistyped = cube.stickers();
        mistyped.0[1] = mistyped.0[1].opposite();
        assert_eq!(repairs(mistyped)[0].cube, cube);
    }
}

#[test]
fn what_is_printed_reads_back() {
    let mut random = Rng::with_seed(2);
    for _ in 0..500 {
        let moves = random_moves(&mut random, 30);
        let stickers = Stickers::SOLVED.after_all(&moves);
        let text = moves.iter().map(Move::to_string).collect::<Vec<_>>().join(["", " ", ", ", "\n"][random.usize(..4)]);
        assert_eq!(read::scramble(&text).unwrap().stickers, stickers, "{text}");
        assert_eq!(stickers.to_string().parse(), Ok(stickers));
        assert_eq!(net(&stickers).parse(), Ok(stickers));
    }
}

#[test]
fn groups_obey_their_algebra() {
    let mut random = Rng::with_seed(3);
    for _ in 0..500 {
        let [a, b] =
            [(); 2].map(|()| random_moves(&mut random, 6).iter().map(|one| format!(" {one}")).collect::<String>());
        for (short, long) in [
            (format!("[{a} ,{b} ]"), format!("{a}{b} ({a})' ({b})'")),
            (format!("[ {a} :{b}]2'"), format!("{a} ({b})' ({a})'").repeat(2)),
            (format!("({a}{b})3"), format!("{a}{b}").repeat(3)),
        ] {
            assert_eq!(read::moves(&short), read::moves(&long), "{short}");
        }
        assert_eq!(read::scramble(&format!("({a})'{a}")).unwrap().stickers, Stickers::SOLVED);
    }
}

#[test]
fn face_turns_make_the_same_cube_held_as_at_the_start() {
    let mut random = Rng::with_seed(4);
    for _ in 0..500 {
        let moves = random_moves(&mut random, 30);
        let rotations =
            moves.iter().filter(|one| one.layers != Layers::Face).map(|one| Move { layers: Layers::All, ..*one });
        let turned = Stickers::SOLVED.after_all(&read::face_turns(&moves));
        assert_eq!(turned.after_all(&rotations.collect::<Vec<_>>()), Stickers::SOLVED.after_all(&moves));
    }
}

#[test]
fn no_text_makes_a_panic_or_an_unsafe_message() {
    let cube = scrambled();
    let words = written_in(&cube, Colour::ALL.map(Colour::name), " ");
    let link = "https://alg.cubing.net/?setup=R_U-&alg=%5BR,U%5D";
    let seeds = [
        &cube.to_string(),
        &net(&cube.stickers()),
        &words,
        link,
        "1. 9.58 [R: (U f)2'] (4f) // x",
        "cube,\"a\"",
        REID_SOLVED,
        "[{\"cube\":\"R\"}]",
    ];
    let pieces: Vec<_> = "()[]{}:,.;'\"’-_/*#@?&=%+\\\n\r\t\0\u{1b}\u{202e}\u{feff} 0129RUrxwnİß白🟥".chars().collect();
    let (mut random, mut batch) = (Rng::with_seed(5), Batch::default());
    for _ in 0..10_000 {
        let mut characters: Vec<_> = seeds[random.usize(..seeds.len())].chars().collect();
        for _ in 0..random.usize(1..6) {
            let start = random.usize(..=characters.len());
            let end = characters.len().min(start + random.usize(..3));
            characters.splice(
                start..end,
                random.choose_multiple(pieces.iter().copied(), 2).into_iter().skip(random.usize(..3)),
            );
        }
        let text = String::from_iter(characters);
        text.lines().for_each(|line| batch.push(line));
        for error in
            [read::any(&text), read::facelets(&text), read::scramble(&text)].into_iter().filter_map(Result::err)
        {
            assert_eq!(error.excerpt(&text).is_some(), error.place.is_some(), "{text:?}");
            let shown = error.message.clone() + &error.excerpt(&text).unwrap_or_default().replacen('\n', "", 1);
            assert!(!shown.contains(|character: char| character.is_control() || character == '\u{202e}'), "{shown:?}");
        }
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn every_awkward_text_gives_its_cube_or_its_refusal() {
    for row in shared_rows("awkward/texts.tsv") {
        let refusal = |kind| format!("REJECT {}", serde_json::to_value(kind).unwrap().as_str().unwrap());
        let verdict = row[0].parse::<Cube>().map_or_else(|error| refusal(error.kind), |cube| cube.to_string());
        assert_eq!(verdict, row[1], "{}", row[2]);
    }
}

const REID_SOLVED: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";

fn in_reids_notation(cube: &Cube) -> String {
    let piece = |slot: &str| -> String {
        let faces = slot.chars().filter_map(Face::from_letter);
        let position = faces.clone().map(Face::axis).reduce(|sum, axis| sum + axis).unwrap();
        faces.map(|face| cube.stickers()[Sticker::at(position, face).unwrap()].letter()).collect()
    };
    REID_SOLVED.split(' ').map(piece).collect::<Vec<_>>().join(" ")
}

#[test]
fn reids_notation_names_the_piece_in_each_slot() {
    let after_r = "UF FR UB UL DF BR DB DL DR FL UR BL FDR FRU UBL ULF BRD DFL DLB BUR";
    assert_eq!(after_r.parse::<Cube>(), "R".parse());
    for text in [
        after_r.to_lowercase(),
        after_r.replace(' ', ",\n"),
        format!("['{}']", after_r.replace(' ', "', '")),
        format!("Cube: \"{after_r}\" // one turn"),
    ] {
        assert_eq!(read::facelets(&text).unwrap().cube(), "R".parse(), "{text}");
        assert_eq!(text.parse::<Cube>(), "R".parse(), "{text}");
    }
    for (piece, mistyped, kind) in [
        ("UF ", "FU ", ErrorKind::Flip),
        ("UF ", "UD ", ErrorKind::Counts),
        ("UF ", "UX ", ErrorKind::Notation),
        ("UF ", "", ErrorKind::Length),
    ] {
        assert_eq!(REID_SOLVED.replacen(piece, mistyped, 1).parse::<Cube>().unwrap_err().kind, kind, "{mistyped}");
    }
    assert_eq!(spelled("RU RU RU RU RU RU").len(), 23);
    assert_eq!(spelled("RU' FD LB' UR DF'"), "R U' F D L B' U R D F'");
}

#[test]
fn no_single_edit_or_truncation_of_a_written_cube_is_read_as_moves() {
    let mut random = Rng::with_seed(6);
    let typed: Vec<_> = "URFDLBurfdlbMESxyzwi0123'’-_,.;:|/#*@=()[]{}\" \n".chars().collect();
    let patterns = ["", "U2 D2 F2 B2 L2 R2", "R", "U"].map(|moves| moves.parse().unwrap());
    for cube in patterns.into_iter().chain((0..40).map(|seed| Cube::random(&mut Rng::with_seed(seed)))) {
        let letters: Vec<_> = cube.to_string().chars().collect();
        let grouped = |size, separator| letters.chunks(size).map(String::from_iter).collect::<Vec<_>>().join(separator);
        // Each form, with the fewest letters that are known for the start of it. Fewer may well be moves.
        for (text, fewest) in [
            (cube.to_string(), 9),
            (cube.to_string().to_lowercase(), 9),
            (written_in(&cube, ["Y", "R", "B", "W", "O", "G"], ""), 9),
            (format!("[{cube}]"), 9),
            (format!("https://example.org/#cube={cube}"), 19 + 9),
            (grouped(9, " "), 9),
            (grouped(9, "\n"), 9),
            (grouped(3, "/"), 9),
            (grouped(1, " "), 18),
            (grouped(1, ","), 18),
            (net(&cube.stickers()), 13),
            (in_reids_notation(&cube), 10),
        ] {
            assert_eq!(text.parse(), Ok(cube), "{text}");
            let is_moves = |text: &str| read::any(text).is_ok_and(|reading| reading.moves.is_some());
            for end in (0..text.len()).filter(|&end| text[..end].matches(char::is_alphabetic).count() >= fewest) {
                assert!(!is_moves(&text[..end]), "{:?}", &text[..end]);
            }
            assert!(!is_moves(&text.repeat(2)) && !is_moves(&format!("{text} R U' F2 D' L2 B' R2 U'")), "{text}");
            for _ in 0..60 {
                let (mut edited, at) = (text.clone(), random.usize(..text.len()));
                let inserted = random.choice(&typed).filter(|_| random.u8(..8) > 0);
                edited.replace_range(at..at + random.usize(..2), &String::from_iter(inserted));
                assert!(!is_moves(&edited), "{edited:?}");
            }
        }
    }
}

#[test]
fn real_scrambles_are_moves_however_they_are_spaced() {
    let mut random = Rng::with_seed(7);
    for _ in 0..2000 {
        let turns = Turns::random(random.usize(15..70), &mut random);
        let text = turns.to_string().replace(' ', ["", " ", ", "][random.usize(..3)]);
        assert_eq!(text.parse(), Ok(Cube::SOLVED.after_all(&turns)), "{text}");
    }
}

#[test]
fn several_scrambles_are_not_joined_unasked() {
    let undone = SCRAMBLED.parse::<Turns>().unwrap().inverse();
    for separator in ["\n", "; ", ","] {
        let two = format!("{SCRAMBLED}{separator}{SCRAMBLED}");
        assert!(read::any(&two).unwrap_err().message.contains("2 scrambles or one long one"));
        assert_eq!(read::moves(&two).unwrap().len(), 40);
        assert!(read::any(&format!("{SCRAMBLED}{separator}{undone}")).unwrap().stickers.is_solved());
    }
}

#[test]
fn a_target_in_colours_is_those_colours_however_it_is_held() {
    let reading = |moves: &str, symbols: [&str; 6]| {
        let stickers = read::scramble(moves).unwrap().stickers;
        read::any(&stickers.0.map(|colour| symbols[colour.index()]).join(" ")).unwrap()
    };
    let (colours, french) = (["W", "R", "G", "Y", "O", "B"], ["blanc", "rouge", "vert", "jaune", "orangé", "bleu"]);
    for top in ["", "x", "x2", "x'", "z", "z'"] {
        for front in ["", "y", "y2", "y'"] {
            for symbols in [colours, french] {
                let goal = reading(&format!("F D' {top} {front}"), symbols);
                assert_eq!(read::target(&reading("R U", symbols), &goal), "F D'".parse());
                assert_eq!(read::target(&read::any("R U").unwrap(), &goal), goal.cube());
            }
        }
    }
    let mirrored = reading("", ["W", "O", "G", "Y", "R", "B"]);
    assert_eq!(read::target(&reading("R", colours), &mirrored).unwrap_err().kind, ErrorKind::Centres);
}
