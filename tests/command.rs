//! The `rubik` command, run as a user runs it.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

use rubik::{Cube, Turns};
use serde_json::{Value, json};
use tempfile::TempDir;

const SOLVED: &str = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
const FLIPPED: &str = "UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
const SCRAMBLE: &str = "D2 F' U2 B R2 B2 L2 F' D2 B' R' U' F2 L' D B' R U2 F L2";

/// A user with an empty cache folder.
struct User(TempDir);

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl User {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rubik"));
        command
            .args(arguments)
            .env("RUBIK_CACHE_DIR", self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn start(&self, arguments: &[&str]) -> Child {
        self.command(arguments).spawn().unwrap()
    }

    fn feed(&self, arguments: &[&str], input: impl Into<Vec<u8>>) -> Outcome {
        let mut child = self.start(arguments);
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
        thread::spawn(move || stdin.write_all(&input));
        finish(child)
    }
}

impl Outcome {
    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn finish(child: Child) -> Outcome {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { status: output.status.code().unwrap(), out, err }
}

fn rubik(arguments: &[&str]) -> Outcome {
    User::new().feed(arguments, "")
}

fn cube(text: &str) -> Cube {
    text.parse().unwrap()
}

fn after(start: &str, moves: &str) -> Cube {
    cube(start).after_all(&moves.parse::<Turns>().unwrap())
}

#[test]
fn an_answer_is_one_line_and_nothing_is_written_to_disk() {
    let user = User::new();
    for (input, answer) in [("R U R' F2", "F2 R U' R'\n"), ("", "\n"), (SOLVED, "\n"), ("x y", "\n")] {
        let Outcome { status, out, err } = user.feed(&["solve", input], "");
        assert_eq!((status, out.as_str(), err.as_str()), (0, answer, ""));
    }
    assert_eq!(fs::read_dir(user.0.path()).unwrap().count(), 0);
}

#[test]
fn json_describes_the_answer() {
    let mut answer = rubik(&["solve", "--json", "--scramble", "U2 R'"]).objects().remove(0);
    assert!(answer.as_object_mut().unwrap().remove("millis").unwrap().is_f64());
    let expected = json!({
        "cube": cube("U2 R'"), "moves": "R U2", "length": 2, "cost": 2, "shortest": true, "at_least": 2, "method": "two-phase"
    });
    assert_eq!(answer, expected);
}

#[test]
fn every_method_that_needs_no_table_reaches_a_target() {
    for method in ["two-phase", "beginner", "cfop", "learned"] {
        let answer = &rubik(&["solve", "R U F' L", "--to", "D2 B", "--method", method, "--json"]).objects()[0];
        assert_eq!(answer["method"], method);
        assert_eq!(after("R U F' L", answer["moves"].as_str().unwrap()), cube("D2 B"));
    }
}

#[test]
fn time_that_ends_with_an_answer_is_success_unless_the_length_is_unmet() {
    for time in ["0", "30"] {
        let Outcome { status, out, err } = rubik(&["solve", SCRAMBLE, "--time", time]);
        assert!(status == 0 && after(SCRAMBLE, &out).is_solved() && err.is_empty(), "{err}");
    }
    for (input, length, kind) in [(SCRAMBLE, "15", "timeout"), ("R U F", "2", "no-solution")] {
        let unmet = rubik(&["solve", input, "--max-length", length, "--time", "30", "--json"]);
        assert_eq!((unmet.status, &unmet.objects()[0]["error"]["kind"]), (1, &json!(kind)));
    }
}

#[test]
fn bad_usage_exits_with_2_and_says_what_to_do() {
    let cases: [(&[&str], &str); 11] = [
        (&["solve", "-", "--to", "-"], "only one"),
        (&["solve", "R", "--column", "1"], "--file"),
        (&["solve", "--file", "-", "--column", "0"], "from 1"),
        (&["solve", "R", "U"], "quote"),
        (&["verify", "R U", "U'", "R'"], "quote"),
        (&["solve"], "required"),
        (&["solve", "R", "--file", "-"], "cannot be used"),
        (&["solve", "R", "--method", "fallback"], "two-phase"),
        (&["solve", "R", "--memory", "700"], "unit"),
        (&["solve", "R", "--threads", "0"], "--threads"),
        (&["solve", "R", "--beam", "8"], "learned"),
    ];
    for (arguments, advice) in cases {
        let Outcome { status, out, err } = rubik(arguments);
        assert!(status == 2 && out.is_empty() && err.contains(advice), "{arguments:?}: {err}");
    }
}

#[test]
fn a_bad_cube_is_refused_with_its_stickers_and_repairs_before_a_table_is_built() {
    let user = User::new();
    let refusal = user.feed(&["solve", FLIPPED, "--method", "optimal", "--json"], "");
    let object = &refusal.objects()[0];
    assert_eq!((refusal.status, &object["input"], &object["error"]["kind"]), (1, &json!(FLIPPED), &json!("flip")));
    assert_eq!((&object["error"]["stickers"], &object["repairs"][0]["cube"]), (&json!([7, 19]), &json!(SOLVED)));
    assert_eq!(fs::read_dir(user.0.path()).unwrap().count(), 0);

    let Outcome { status, out, err } = rubik(&["check", FLIPPED]);
    assert!(status == 1 && out.is_empty() && err.contains(" U [F] U") && err.contains(SOLVED), "{err}");
    assert_eq!(rubik(&["check", SOLVED]).out, "legal\n");
}

#[test]
fn an_error_points_at_the_place_and_echoes_no_control_code() {
    assert!(rubik(&["solve", "R U Q F"]).err.ends_with("  R U Q F\n      ^\n"));
    let text = "R \u{1b}]0;title\u{7} \u{9b}31m U";
    let user = User::new();
    let [single, missing] = [["solve", "--scramble", text], ["solve", "--file", text]]
        .map(|arguments| user.command(&arguments).env("CLICOLOR_FORCE", "1").output().unwrap().stderr);
    for shown in [single, missing, user.feed(&["solve", "--file", "-"], text).out.into_bytes()] {
        let shown = String::from_utf8(shown).unwrap();
        assert!(
            shown.contains("error") && !shown.contains("\u{1b}]") && !shown.contains(['\u{7}', '\u{9b}']),
            "{shown}"
        );
    }
}

#[test]
fn a_net_reads_back_and_has_colour_only_when_it_is_wanted() {
    let user = User::new();
    let net = |variables: &[(&str, &str)]| {
        let output = user.command(&["show", SCRAMBLE]).envs(variables.iter().copied()).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let (plain, coloured) = (net(&[]), net(&[("CLICOLOR_FORCE", "1")]));
    assert!(!plain.contains('\u{1b}') && coloured.contains('\u{1b}'));
    assert_eq!(net(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), plain);
    for net in [plain, coloured] {
        assert_eq!(user.feed(&["show", "-", "--json"], net).objects(), [json!({ "cube": cube(SCRAMBLE) })]);
    }
}

#[test]
fn steps_draw_the_cube_after_each_move_or_stage() {
    let nets = ["R U", "R", ""].map(|moves| rubik(&["show", moves]).out);
    let expected = format!("U' R'\n\nStart\n{}\n1. U'\n{}\n2. R'\n{}", nets[0], nets[1], nets[2]);
    assert_eq!(rubik(&["solve", "R U", "--steps"]).out, expected);

    let answer = &rubik(&["solve", SCRAMBLE, "--method", "beginner", "--json"]).objects()[0];
    let lesson = rubik(&["solve", SCRAMBLE, "--method", "beginner", "--steps"]).out;
    let stages = answer["stages"].as_array().unwrap();
    assert!(stages.len() > 3 && !lesson.contains('{'));
    for (number, stage) in (1..).zip(stages) {
        assert!(lesson.contains(&format!("\n{number}. {} (", stage["name"].as_str().unwrap())));
    }
    assert!(cube(lesson.rsplit("\n\n").next().unwrap()).is_solved());
}

#[test]
fn a_lesson_begins_with_white_wherever_that_is() {
    let yellow_up: String = cube(SCRAMBLE).stickers().0.iter().map(|face| b"YRBWOG"[face.index()] as char).collect();
    let lesson = rubik(&["solve", &yellow_up, "--method", "beginner", "--steps"]).out;
    assert!(lesson.contains("Start with the yellow centre on top") && lesson.contains("white cross"), "{lesson}");
}

#[test]
fn verify_accepts_any_moves_that_solve() {
    for (start, moves, status) in
        [("R U", "U' R'", 0), ("R", "Lw'", 0), ("", "", 0), ("R U", "R' U'", 1), ("R", "Q", 1)]
    {
        assert_eq!(rubik(&["verify", start, moves]).status, status, "{start} then {moves}");
    }
    assert_eq!(rubik(&["verify", "R", "U", "--to", "R U"]).status, 0);
}

#[test]
fn verify_says_when_brackets_would_solve_as_niss() {
    let Outcome { status, err, .. } = rubik(&["verify", "R U F", "F' (R U)"]);
    assert!(status == 1 && err.contains("NISS") && err.contains("F' U' R'"), "{err}");
    assert!(!rubik(&["verify", "R U F", "F' (U R)"]).err.contains("NISS"));
}

/// The real colours that these moves leave, as initials.
fn in_colours(moves: &str) -> String {
    let stickers = rubik::cube::read::scramble(moves).unwrap().stickers;
    stickers.0.iter().map(|face| b"WRGYOB"[face.index()] as char).collect()
}

#[test]
fn a_target_in_colours_is_reached_however_each_cube_is_held() {
    let (start, goal) = (in_colours("R U"), in_colours("R U F x y"));
    assert_eq!(User::new().feed(&["solve", &start, "--to", "-"], &*goal).out, "F\n");
    let rows = [start.clone(), in_colours("R U y"), in_colours("R U F z2")].join("\n");
    assert_eq!(User::new().feed(&["solve", "--file", "-", "--to", &goal], rows).out, "F\nL\n\n");
    for (moves, status) in [("F", 0), ("y L", 0), ("L", 1)] {
        assert_eq!(rubik(&["verify", &start, moves, "--to", &goal]).status, status, "{moves}");
    }
}

#[test]
fn an_unclear_column_is_refused_until_it_is_chosen() {
    let solve =
        |more: &[&str]| User::new().feed(&[&["solve", "--file", "-"], more].concat(), "setup,scramble\nR U,F D");
    assert!(solve(&[]).out.contains("--column"));
    assert_eq!([solve(&["--column", "1"]).out, solve(&["--column", "Scramble"]).out], ["U' R'\n", "D' F'\n"]);
}

#[test]
fn json_escapes_what_a_terminal_would_obey() {
    let text = "R \u{9b}31m \u{202e}\u{7f}\u{2028}é";
    let outcome = rubik(&["check", "--json", text]);
    assert!(!outcome.out.contains(['\u{9b}', '\u{202e}', '\u{7f}', '\u{2028}']), "{}", outcome.out);
    assert_eq!(outcome.objects()[0]["input"], text);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_or_little_address_space_is_no_crash() {
    let user = User::new();
    for (script, status) in [
        ("$0 solve Q 2>/dev/full", 1),
        ("$0 tables list 2>/dev/full", 0),
        ("$0 solve R >/dev/full 2>/dev/full", 1),
        ("$0 check Q --json >/dev/full", 1),
        ("ulimit -v 300000; $0 scramble --count 2000 --length 5 | $0 solve --file - --threads 1024", 0),
        ("ulimit -v 100000; $0 solve 'R U F' --time 10 --threads 1024", 0),
    ] {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_rubik")]).env("RUBIK_CACHE_DIR", user.0.path());
        assert_eq!(shell.output().unwrap().status.code(), Some(status), "{script}");
    }
}

#[test]
fn a_seed_repeats_its_scrambles() {
    let [first, again, other] = ["1", "1", "2"].map(|seed| rubik(&["scramble", "--count", "20", "--seed", seed]).out);
    assert!(first == again && first != other && first.lines().count() == 20);
    assert!(first.lines().all(|line| (15..=21).contains(&line.split(' ').count())));
    assert_eq!(rubik(&["scramble", "--length", "7"]).out.split(' ').count(), 7);
}

#[test]
fn a_batch_keeps_its_order_on_any_number_of_threads() {
    let scrambles = rubik(&["scramble", "--count", "1000", "--length", "6", "--seed", "3"]).out;
    let solve = |threads| User::new().feed(&["solve", "--file", "-", "--threads", threads], scrambles.as_str()).out;
    let answers = solve("1");
    assert_eq!(answers.lines().count(), 1000);
    assert!(scrambles.lines().zip(answers.lines()).all(|(scramble, answer)| after(scramble, answer).is_solved()));
    assert_eq!(solve("5"), answers);
}

#[test]
fn a_bad_line_gets_its_own_output_and_the_rest_go_on() {
    // Its first megabyte alone would be a cube.
    let endless = format!("R{}U", " ".repeat(3_000_000));
    let input = [b"R\n\nQ\n\xff\n", endless.as_bytes(), b"\nU"].concat();
    let text = User::new().feed(&["solve", "--file", "-"], input.clone());
    let starts = ["R'", "error: line 3: ", "error: line 4: ", "error: line 5: ", "U'"];
    assert!(text.status == 1 && text.out.lines().count() == starts.len(), "{}", text.out);
    assert!(text.out.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{}", text.out);
    let objects = User::new().feed(&["solve", "--file", "-", "--json"], input).objects();
    assert_eq!((&objects[3]["line"], &objects[3]["error"]["kind"]), (&json!(5), &json!("limit")));
}

#[test]
fn files_from_windows_and_spreadsheets_give_the_same_answers() {
    let windows = "\u{feff}R U’\r\nF2\r\n";
    let files: [Vec<u8>; 5] = [
        windows.into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "R U'\rF2".into(),
        "No.;Scramble\r\n1;\"R U'\"\r\n;\r\n2;F2\r\n".into(),
    ];
    for bytes in files {
        let user = User::new();
        let path = user.0.path().join("cubes.csv");
        fs::write(&path, bytes).unwrap();
        assert_eq!(user.feed(&["solve", "--file", path.to_str().unwrap()], "").out, "U R'\nF2\n");
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let mut child = User::new().start(&["solve", "--file", "-", "--threads", "3"]);
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (sent, answer) in
        [("R\n", "R'"), ("U2\r\n\r\n", "U2"), ("F\nD", "F'"), ("2\n", "D2"), ("R U F\n", "F' U' R'")].repeat(5)
    {
        stdin.write_all(sent.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert_eq!(finish(child).status, 0);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child = User::new().start(&["scramble", "--length", "5", "--count", "1000000000"]);
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let Outcome { status, err, .. } = finish(child);
    assert_eq!((status, err.as_str()), (0, ""));
}

#[test]
fn tables_are_listed_checked_and_removed() {
    let user = User::new();
    let table = rubik::tables::all().next().unwrap();
    let state = |action| {
        let Outcome { status, out, .. } = user.feed(&["tables", action], "");
        assert_eq!(out.lines().count(), rubik::tables::all().count());
        (status, out.lines().next().unwrap().rsplit("  ").next().unwrap().to_owned())
    };
    assert_eq!(state("list"), (0, "not built".to_owned()));
    fs::write(rubik::cache::Cache::at(user.0.path()).path(table), "truncated").unwrap();
    assert_eq!(state("check"), (1, "damaged or out of date".to_owned()));
    assert_eq!(state("remove"), (0, "removed".to_owned()));
    assert_eq!(state("check"), (0, "not built".to_owned()));
}

#[test]
fn the_optimal_method_says_what_it_builds_and_then_loads_it() {
    let user = User::new();
    let arguments = ["solve", "R U F' L D2 B R' U2 F L'", "--method", "optimal", "--memory", "32M"];
    let [first, second] = [(); 2].map(|()| user.feed(&arguments, ""));
    assert!(
        first.err.contains("optimal-small") && first.err.contains(user.0.path().to_str().unwrap()),
        "{}",
        first.err
    );
    assert_eq!((second.status, second.err.as_str()), (0, "10 moves; none is shorter\n"));

    let stopped =
        user.feed(&["solve", SCRAMBLE, "--method", "optimal", "--memory", "32M", "--time", "100", "--json"], "");
    let answer = &stopped.objects()[0];
    assert!(stopped.status == 0 && answer["shortest"] == false && answer["at_least"].as_u64() > Some(0), "{answer}");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_keeps_the_best_answer() {
    let child = User::new().start(&["solve", SCRAMBLE, "--time", "600000"]);
    let catches_interrupts = || {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 2 != 0 || status.contains("zombie")
    };
    while !catches_interrupts() {
        thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let Outcome { status, out, err } = finish(child);
    assert!(status == 0 && after(SCRAMBLE, &out).is_solved() && err.contains(" moves"), "{err}");
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(rubik(&["completions", shell]).out.contains("max-length"));
    }
}

const UA_PERM: &str = "R2 U R U R' U' R' U' R' U R'";

#[test]
fn search_lists_ten_answers_or_a_count_or_all_within_a_length() {
    let listed = |more: &[&str]| rubik(&[&["search", UA_PERM, "--moves", "R U"], more].concat());
    let usual = listed(&[]).out;
    assert_eq!((usual.lines().count(), usual.lines().next()), (10, Some("R U' R U R U R U' R' U' R2")));
    assert!(usual.lines().all(|answer| cube(&format!("{UA_PERM} {answer}")).is_solved()));
    assert_eq!(listed(&["--count", "3"]).out.lines().count(), 3);
    assert_eq!(listed(&["--max-length", "15"]).out.lines().count(), 20);
    let first = &listed(&["--metric", "qtm", "--json"]).objects()[0];
    assert_eq!([&first["length"], &first["cost"], &first["shortest"]], [&json!(11), &json!(12), &json!(true)]);
    let none = listed(&["--max-length", "10", "--json"]);
    assert_eq!((none.status, &none.objects()[0]["error"]["kind"]), (1, &json!("no-solution")));
}

#[test]
fn search_compares_colours_and_solve_takes_one() {
    let crosses = rubik(&["search", "D R F", "--goal", "cross", "--colour", "all", "--count", "1"]).out;
    assert_eq!((crosses.lines().count(), crosses.lines().next()), (6, Some("z2 F' L' // white, 2")));
    assert_eq!(rubik(&["solve", "D R F", "--goal", "cross", "--color", "White"]).out, "z2 F' L'\n");
    assert_eq!(rubik(&["solve", "D R F", "--colour", "all"]).status, 2);
    let stickers = "----U--------R--R-----F--F--D-DDD-D-----L--L-----B--B-";
    assert_eq!(rubik(&["solve", "U F", "--goal", stickers]).out, "F'\n");
}

#[test]
fn search_reads_brackets_as_niss_on_request() {
    let best = |more: &[&str]| rubik(&[&["search", "R U F (R)", "--count", "1"], more].concat()).out;
    assert_eq!([best(&[]), best(&["--niss"])], ["R' F' U' R'\n", "F' U'\n"]);
}

#[test]
fn search_says_where_a_goal_or_a_layer_is_unreadable_and_when_the_moves_cannot_reach_the_goal() {
    let refusal = |arguments: &[&str]| rubik(&[&["search", "F"], arguments].concat());
    assert!(refusal(&["--goal", "cross+pear"]).err.ends_with("  cross+pear\n        ^^^^\n"));
    assert!(refusal(&["--moves", "R Q"]).err.ends_with("  R Q\n    ^\n"));
    let unreachable = refusal(&["--moves", "R U"]);
    assert!(unreachable.status == 1 && unreachable.err.contains("No sequence of the moves U R"));
}

#[test]
fn search_goes_through_a_file_and_keeps_what_it_found_when_its_time_is_up() {
    let batch = User::new().feed(&["search", "--file", "-", "--moves", "R U", "--count", "1"], "R U\nF\nU2\n");
    let lines: Vec<_> = batch.out.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!((batch.status, lines), (1, vec!["// R U", "U' R'", "// F", "error", "// U2", "U2"]));
    let cut = rubik(&["search", "R U", "--max-length", "30", "--time", "500"]);
    assert!(cut.status == 0 && cut.out.starts_with("U' R'\n") && cut.err.starts_with("Stopped early."));
}

#[test]
fn scrambles_keep_a_goal_on_a_colour() {
    let f2l: rubik::Goal = "f2l".parse().unwrap();
    for (colour, hold) in [("yellow", ""), ("white", "z2")] {
        let scrambles = rubik(&["scramble", "--keep", "f2l", "--colour", colour, "--count", "5", "--seed", "1"]).out;
        let cubes: Vec<_> = scrambles.lines().map(|scramble| cube(&format!("{scramble} {hold}"))).collect();
        assert!(cubes.len() == 5 && cubes.iter().all(|cube| f2l.is_met_by(cube) && !cube.is_solved()));
    }
}

#[test]
fn a_metric_is_counted_listed_and_never_called_a_number_of_moves() {
    let listed = rubik(&["solve", "R2 U D", "--metric", "axial-qtm", "--moves", "U R F D L", "--count", "3", "--json"]);
    let answer: serde_json::Value = serde_json::from_str(&listed.out).unwrap();
    assert!(answer["length"] == 3 && answer["cost"] == 3 && answer["shortest"] == true, "{answer}");
    assert_eq!(answer["answers"].as_array().unwrap().len(), 3);
    assert_eq!(answer["answers"][0]["moves"], answer["moves"]);

    let unmet = rubik(&["solve", "R2 U2 F", "--metric", "qtm", "--max-length", "4"]);
    assert!(unmet.status == 1 && unmet.err.contains("3 moves, cost 5; none costs less"), "{}", unmet.err);
}
