//! Nothing is lost: not by a reload, not by a second tab, and not by an update.

use rubik_cube::{Colour, Face, Method, Sticker};
use rubik_page::state::{Command, Edit, Effect, Screen, Setting, Theme};

use crate::tab::{Tab, position};

/// Sends a command to one tab, and tells the other what that stores.
fn share(from: &mut Tab, to: &mut Tab, command: Command) {
    for effect in from.send(command) {
        if let Effect::Store(stored) = effect {
            let echoes = to.send(Command::Adopt(stored));
            assert!(echoes.iter().all(|echo| !matches!(echo, Effect::Store(_))), "{echoes:?}");
        }
    }
}

#[test]
fn two_tabs_keep_each_others_settings_and_painting() {
    let (mut first, mut second) = (Tab::open(""), Tab::open("scramble=R"));
    share(&mut first, &mut second, Command::Set(Setting::Theme(Theme::Dark)));
    share(&mut second, &mut first, Command::Set(Setting::Symbols(true)));
    assert!(first.state.settings().symbols && first.state.settings().theme == Theme::Dark);

    share(&mut first, &mut second, Command::Paint);
    share(&mut first, &mut second, Command::Edit(Edit::Write(Colour::Red)));
    let painted = first.state.picture();
    share(&mut second, &mut first, Command::Paint);
    share(&mut second, &mut first, Command::Close);
    assert_eq!((first.state.picture(), second.state.position()), (painted, position("R")));
}

#[test]
fn a_reload_keeps_the_brush_the_selected_sticker_and_the_beam() {
    let sticker = Sticker::on(Face::R, 0, 0);
    let mut tab = Tab::after("", Command::Set(Setting::Beam(Some(64))));
    tab.send(Command::Paint);
    tab.send(Command::Edit(Edit::Choose(Colour::Blue)));
    tab.reload();
    tab.send(Command::Pick(sticker));
    assert_eq!(
        (tab.state.picture().colours[sticker.index()], tab.state.settings().beam),
        (Some(Colour::Blue), Some(64))
    );

    let mut stickers = position("").cube.stickers();
    stickers[sticker] = Face::D;
    let mut tab = Tab::after("", Command::Paste(stickers.to_string()));
    tab.send(Command::Pick(sticker));
    tab.reload();
    tab.send(Command::Edit(Edit::Choose(Colour::Red)));
    assert_eq!(tab.state.picture().colours, position("").colours().map(Some));
}

#[test]
fn a_link_opens_over_the_session_and_undo_brings_that_back() {
    let mut tab = Tab::with_storage(Tab::open("scramble=R").storage, "scramble=U");
    assert_eq!(tab.state.position(), position("U"));
    tab.send(Command::Undo);
    assert_eq!(tab.state.position(), position("R"));
}

#[test]
fn the_links_of_the_first_release_open_whole() {
    let mut tab = Tab::open("scramble=R+U%27_F&colours=YRBWOG&to=U2&moves=F'_U_R'_U2&method=cfop&step=2&later=1");
    tab.finish_jobs();
    assert_eq!((tab.state.position().cube, tab.state.target()), (position("R").cube, position("U2").cube));
    assert_eq!((tab.state.position().scheme[Face::U], tab.state.method()), (Colour::Yellow, Method::Cfop));
    assert_eq!((&tab.moves_left()[..], tab.state.trouble()), ("R' U2", None));
}

/// `released.json` holds what release 0.1.0 stored in a browser, and what it then showed, in several situations.
#[test]
fn the_stored_data_of_the_first_release_opens_whole() {
    let visits: Vec<serde_json::Value> = serde_json::from_str(include_str!("released.json")).unwrap();
    assert!(visits.len() >= 4);
    for visit in visits {
        let text = |key: &str| visit[key].as_str().unwrap();
        let stored = ["settings", "paint", "session"].into_iter().filter(|key| !visit[key].is_null());
        let storage: std::collections::BTreeMap<_, _> = stored.map(|key| (key, visit[key].to_string())).collect();
        for fragment in [text("address"), ""] {
            let mut tab = Tab::with_storage(storage.clone(), fragment);
            let (state, name) = (&tab.state, text("name"));
            let shown: String =
                state.picture().colours.iter().map(|colour| colour.map_or('.', Colour::letter)).collect();
            assert_eq!((&shown[..], state.trouble()), (text("shown"), None), "{name}");
            let marked = state.shown_instruction().and_then(|now| now.turn()).map(|turn| turn.to_string());
            assert_eq!(marked.as_deref(), visit["move"].as_str(), "{name}");
            assert_eq!(state.best().is_some_and(|best| best.is_shortest()), visit["shortest"] == true, "{name}");
            assert_eq!(state.entry().text, visit["session"]["text"], "{name}");
            let settings = serde_json::to_value(state.settings()).unwrap();
            visit["settings"]
                .as_object()
                .into_iter()
                .flatten()
                .for_each(|(key, value)| assert_eq!(settings[key], *value));

            if tab.state.screen() == Screen::Painting {
                tab.send(Command::Close);
            }
            for earlier in visit["session"]["history"].as_array().unwrap().iter().rev() {
                tab.send(Command::Undo);
                assert_eq!(serde_json::to_value(tab.state.position()).unwrap(), *earlier, "{name}");
            }
        }
    }
}
