//! Getting a cube in: what the page shows is what the person has.

use rubik_cube::{Colour, Face, Scheme, Sticker};
use rubik_page::state::{Command, Edit, Instruction, Position, Scanned, Screen, Setting};

use crate::scanning::scan_of;
use crate::tab::{MIXED, Tab, position};

fn set_scheme(tab: &mut Tab, scheme: &str) {
    tab.run(Command::Set(Setting::Scheme(scheme.parse().unwrap())));
}

fn paste(tab: &mut Tab, text: &str) {
    tab.run(Command::Paste(text.to_owned()));
}

#[test]
fn a_pasted_scramble_starts_from_white_up_and_green_front_in_the_persons_own_colours() {
    for (home_view, expected) in [("YRBWOG", "WRGYOB"), ("BRYWOG", "WRGBOY")] {
        let mut tab = Tab::open("");
        set_scheme(&mut tab, home_view);
        paste(&mut tab, "R U F");
        assert_eq!(tab.state.position(), Position { scheme: expected.parse().unwrap(), ..position("R U F") });
    }
}

#[test]
fn a_whole_reconstruction_offers_its_scramble() {
    for text in [
        "R U F2\nF2 // cross\nU' R' // the rest",
        "R U\r\nF2\r\n\r\nF2 U'\r\nR'",
        "https://alg.cubing.net/?setup=R_U_F2&alg=F2_U-_R-",
        "https://alpha.twizzle.net/edit/?alg=F2+U%27+R%27&setup-alg=R+U+F2",
    ] {
        let mut tab = Tab::open("scramble=L");
        paste(&mut tab, text);
        assert_eq!(
            (tab.state.position(), &tab.state.entry().suggestions[0].moves[..]),
            (position("L"), "R U F2"),
            "{text}"
        );
        tab.send(Command::TakeSuggestion(0));
        assert_eq!(tab.state.position(), position("R U F2"));
    }
    let tab = Tab::after("L", Command::Paste("R R'".to_owned()));
    assert_eq!(tab.toasts, ["These moves end at the solved cube."]);
}

#[test]
fn no_scheme_or_home_view_repaints_a_loaded_cube_or_changes_its_moves() {
    let mut tab = Tab::open("");
    set_scheme(&mut tab, "YRBWOG");
    tab.turn("R U F");
    let loaded = tab.state.position();
    tab.run(Command::Solve);
    for scheme in ["WRGBOY", "WRGYOB"] {
        set_scheme(&mut tab, scheme);
        assert_eq!((tab.state.position(), &tab.moves_left()[..]), (loaded, "F' U' R'"));
    }
    tab.send(Command::Close);
    set_scheme(&mut tab, "WRGBOY");
    set_scheme(&mut tab, "WRGYOB");
    assert_eq!(Some(tab.state.position()), loaded.held_as(Scheme::STANDARD));
    tab.send(Command::Solve);
    assert_eq!(tab.state.shown_instruction(), Some(Instruction::Hold(loaded.scheme)));
}

#[test]
fn a_link_survives_a_chat_app() {
    let mut tab = Tab::after(MIXED, Command::Solve);
    tab.send(Command::Next);
    let link = tab.state.link();
    assert!(link.chars().all(|letter| letter.is_ascii_alphanumeric() || "=&_%-".contains(letter)), "{link}");
    for ending in ["", ".", ")", ").", "!", ">,"] {
        let pasted = Tab::after("", Command::Paste(format!("https://example.org/#{link}{ending}")));
        for other in [Tab::open(&format!("{link}{ending}")), pasted] {
            assert_eq!((other.moves_left(), other.state.trouble()), (tab.moves_left(), None));
        }
    }
    assert_eq!(Tab::open("scramble=(R_U)").state.position(), position("R U"));
}

#[test]
fn a_damaged_link_says_so() {
    for link in [
        "scramble=R_U&moves=U%27",
        "scramble=R_U&moves=U%27_R%2",
        "scramble=R_U&moves=U%27_R%27&step=7",
        "scramble=R_U&colours=WRG",
        "scramble=R_U&to=Q",
        "scramble=R_Q",
        "cube=",
        "ube=UUU&colours=WRGYOB",
    ] {
        assert!(Tab::open(link).state.trouble().is_some_and(|trouble| trouble.contains("link is damaged")), "{link}");
    }
}

#[test]
fn typed_text_is_what_solve_solves_and_bad_text_is_kept() {
    let mut tab = Tab::after("L", Command::Type("R Q".to_owned()));
    tab.run(Command::Solve);
    assert!(
        tab.state.screen() == Screen::Home && tab.state.entry().text == "R Q" && !tab.state.entry().message.is_empty()
    );
    tab.send(Command::Type("R U".to_owned()));
    tab.reload();
    tab.run(Command::Solve);
    assert_eq!(tab.moves_left(), "U' R'");
}

#[test]
fn accepting_a_scan_solves_it_and_first_says_how_to_hold_it() {
    let Position { cube, scheme } = position("R U");
    let scanned = Scanned { stickers: cube.stickers(), scheme, doubtful: Vec::new(), is_guess: false };
    let mut tab = Tab::open("");
    tab.send_all(scan_of(scanned));
    assert_eq!(tab.state.position(), position(""));
    tab.run(Command::Edit(Edit::Accept));
    assert_eq!(tab.state.shown_instruction(), Some(Instruction::Hold(scheme)));
    tab.send(Command::Next);
    assert_eq!((tab.marked().to_string(), tab.state.position()), ("U'".to_owned(), position("R U")));
}

#[test]
fn neither_a_scan_nor_an_impossible_paste_touches_an_unfinished_painting() {
    let mut stickers = position("R U").cube.stickers();
    stickers[Sticker::on(Face::U, 0, 0)] = Face::D;
    let scanned = Scanned { stickers, scheme: Scheme::STANDARD, doubtful: Vec::new(), is_guess: true };
    for intruder in [scan_of(scanned), vec![Command::Paste(stickers.to_string())]] {
        let mut tab = Tab::after("", Command::Paint);
        tab.send(Command::Edit(Edit::Write(Colour::Blue)));
        let painted = tab.state.picture();
        tab.send(Command::Close);
        tab.send_all(intruder);
        tab.reload();
        assert_eq!(tab.state.screen(), Screen::Review);
        tab.send(Command::Edit(Edit::Repair(0)));
        tab.run(Command::Edit(Edit::Accept));
        assert_eq!(tab.state.position(), position("R U"));
        tab.reload();
        tab.send(Command::Paint);
        assert_eq!(tab.state.picture(), painted);
    }
}
