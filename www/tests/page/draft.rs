//! Painting and mending, without a browser.

use rubik_cube::{Colour, Cube, ErrorKind, Face, Scheme, Slot, Sticker};
use rubik_page::state::Position;
use rubik_page::state::draft::{Draft, Sheet, Verdict};

fn position(seed: u64, scheme: &str) -> Position {
    Position { cube: Cube::random(&mut fastrand::Rng::with_seed(seed)), scheme: scheme.parse().unwrap() }
}

#[test]
fn typing_each_face_gives_the_cube_in_any_scheme() {
    for (seed, scheme) in [(1, "WRGYOB"), (2, "YRBWOG"), (3, "WRGBOY"), (4, "OGYRBW")] {
        let (truth, mut draft) = (position(seed, scheme), Draft::blank(Scheme::STANDARD));
        for _ in Sticker::all() {
            draft.write(truth.colours()[draft.cursor().index()]);
        }
        assert_eq!(*draft.verdict(), Verdict::Solvable(truth));
        assert!(draft.marked().is_empty());
    }
}

#[test]
fn no_sticker_is_filled_in_or_blamed_before_the_last_and_so_every_slip_is_caught() {
    let truth = position(5, "WRGYOB").colours();
    for wrong in Sticker::all().filter(|sticker| sticker.index() % 9 != 4) {
        let mut draft = Draft::blank(Scheme::STANDARD);
        for sticker in Sticker::all().filter(|sticker| sticker.index() % 9 != 4) {
            assert!(draft.colours()[sticker.index()].is_none() && draft.marked().is_empty());
            draft.paint(sticker, Colour::ALL[(truth[sticker.index()] as usize + usize::from(sticker == wrong)) % 6]);
        }
        assert!(matches!(draft.verdict(), Verdict::Impossible(_)) && draft.marked().contains(&wrong));
    }
}

#[test]
fn a_twist_offers_every_corner_and_a_flip_every_edge() {
    for (slots, words) in [(&Slot::corners()[..], "clockwise."), (Slot::edges(), "")] {
        let (mut stickers, squares) = (position(7, "WRGYOB").cube.stickers(), &slots[0].stickers);
        squares.windows(2).for_each(|pair| stickers.0.swap(pair[0].index(), pair[1].index()));
        let draft = Draft::of(&stickers, Scheme::STANDARD, Vec::new());
        let changes: Vec<_> = (0..draft.repairs().len()).map(|repair| draft.changed_by(repair)).collect();
        let mut directions = Vec::new();
        for slot in slots {
            let repair =
                changes.iter().position(|changed| changed.iter().all(|at| slot.stickers.contains(at))).unwrap();
            directions.push(draft.repairs()[repair].message.contains("anticlockwise"));
            assert!(draft.repairs()[repair].message.ends_with(words) && draft.marked().contains(&slot.stickers[0]));
        }
        assert!(directions.iter().all(|&direction| direction == directions[0]), "any corner mends it the same way");
    }
}

#[test]
fn a_repair_waits_to_be_asked_for_and_can_be_undone() {
    let truth = position(6, "YRBWOG");
    let (mut stickers, wrong) = (truth.cube.stickers(), Sticker::on(Face::B, 0, 0));
    stickers[wrong] = stickers[wrong].opposite();
    let mut draft = Draft::of(&stickers, truth.scheme, vec![wrong]);
    let entered = stickers.0.map(|colour| Some(truth.scheme[colour]));
    assert!(matches!(draft.verdict(), Verdict::Impossible(error) if error.kind == ErrorKind::Counts));
    assert_eq!((draft.colours(), draft.changed_by(0)), (entered, vec![wrong]));
    assert_eq!(draft.left(truth.scheme[stickers[wrong]]), -1);
    draft.repair(0);
    assert_eq!((draft.verdict(), draft.marked()), (&Verdict::Solvable(truth), vec![]));
    assert!(draft.undo() && draft.colours() == entered && !draft.undo());
}

#[test]
fn the_cursor_crosses_the_net_and_says_how_to_hold_each_face() {
    let mut draft = Draft::blank(Scheme::STANDARD);
    draft.move_cursor(0, -1);
    assert_eq!((draft.cursor(), draft.hold()), (Sticker::on(Face::U, 2, 0), [Colour::White, Colour::Blue].map(Some)));
    draft.move_cursor(-1, 0);
    assert_eq!(draft.cursor(), Sticker::on(Face::U, 2, 0));
    draft.turn_to_face(1);
    assert_eq!(draft.hold(), [Colour::Yellow, Colour::Green].map(Some));
}

#[test]
fn a_stored_sheet_opens() {
    let face = |centre| format!(r#"[null,null,null,null,"{centre}",null,null,null,null]"#);
    let painted = Colour::ALL.map(face).join(",");
    let sheet: Sheet =
        serde_json::from_str(&format!(r#"{{"painted":[{painted}],"doubtful":[],"cursor":18}}"#)).unwrap();
    assert_eq!(Draft::from(sheet).sheet(), Draft::blank(Scheme::STANDARD).sheet());
}
