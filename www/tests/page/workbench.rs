//! The workbench.

use rubik::Solver;
use rubik_cube::protocol::Listing;
use rubik_cube::{Colour, Face, Goal, Sticker};
use rubik_page::state::workbench::{Colours, End, LAYERS, Order, Query, Work};
use rubik_page::state::{Command, Job, Report, Screen};

use crate::tab::Tab;

const UA_PERM: &str = "R2_U_R_U_R'_U'_R'_U'_R'_U_R'";

fn listing(answers: Vec<(Face, rubik_cube::Moves)>) -> Listing {
    Listing { first: 0, answers, depth: 0, fraction: 0.0, millis: 0.0, is_last: true }
}

/// What the worker reports of a whole search.
pub fn listed(query: &Query) -> Report {
    match Solver::new(&query.options).unwrap().search_on(&query.cube, &query.bottoms) {
        Ok(answers) => {
            let answers = answers.map(|answer| (answer.problem().bottom, answer.written().clone()));
            Report::Listed(query.certify(listing(answers.collect())).ok().unwrap())
        }
        Err(error) => Report::Failed(error.to_string()),
    }
}

fn open(scramble: &str, works: impl IntoIterator<Item = Work>) -> Tab {
    let mut tab = Tab::open(&format!("scramble={scramble}"));
    [Work::Open].into_iter().chain(works).for_each(|work| _ = tab.send(Command::Work(work)));
    tab.finish_jobs();
    tab
}

fn answers(tab: &Tab) -> Vec<String> {
    let answers = tab.state.answers().unwrap();
    let places = answers.sorted(tab.state.workbench().question.order);
    places.into_iter().map(|place| answers.listed[place].solution.to_string()).collect()
}

fn whole_cube_in(layers: &str) -> [Work; 2] {
    [Work::Goal("solved".into()), Work::Layers(layers.into())]
}

#[test]
fn it_lists_crosses_at_once_and_searches_again_when_the_cube_or_the_question_changes() {
    let mut tab = open("R_F", []);
    assert_eq!((answers(&tab)[0].as_str(), answers(&tab).len()), ("F' R'", 24));
    tab.turn("F'");
    assert!(tab.state.answers().is_none());
    tab.finish_jobs();
    assert_eq!(answers(&tab)[0], "R'");
    tab.run(Command::Work(Work::More));
    assert_eq!(answers(&tab).len(), 96);
    tab.run(Command::Work(Work::ToggleLayer(LAYERS.iter().position(|&layer| layer == "R").unwrap())));
    assert!(answers(&tab).iter().all(|answer| !answer.contains('R')));
}

#[test]
fn a_link_and_a_reload_bring_back_the_question_and_a_link_that_is_cut_short_says_so() {
    let works = [Work::Colours(Colours::One(Colour::Red)), Work::Auf(true), Work::Order(Order::Ease)];
    let mut tab =
        open("R_F_D", works.into_iter().chain([Work::Goal("eo+pair-fl".into()), Work::Layers("RUFMrD2".into())]));
    let (link, question, expected) = (tab.state.link(), tab.state.workbench().question.clone(), answers(&tab));
    tab.reload();
    for mut tab in [tab, Tab::open(&link)] {
        tab.finish_jobs();
        assert_eq!((tab.state.screen(), &tab.state.workbench().question), (Screen::Workbench, &question));
        assert_eq!(answers(&tab), expected);
    }
    let cut = Tab::open(&link[..link.len() - 10]);
    assert!(cut.state.screen() == Screen::Home && cut.state.trouble().unwrap().contains("its search"));
}

#[test]
fn playing_an_answer_animates_its_slices_and_leaves_the_cube_until_it_is_applied() {
    let mut tab = open("U_M2_U_M_U'_M", whole_cube_in("M U"));
    let start = tab.state.position();
    tab.send(Command::Work(Work::Play(0)));
    let mut seen = Vec::new();
    while tab.state.is_moving() {
        tab.send(Command::Tick(50.0));
        seen.extend(tab.state.picture().turning.map(|turning| turning.movement.to_string()));
    }
    seen.dedup();
    assert_eq!(seen.join(" "), answers(&tab)[0]);
    assert!(seen.contains(&"M2".to_owned()) && tab.state.shown().0.cube.is_solved() && tab.state.position() == start);
    tab.run(Command::Work(Work::Apply));
    assert!(tab.state.position().cube.is_solved() && answers(&tab) == [""]);
    tab.send(Command::Undo);
    assert_eq!(tab.state.position(), start);
}

#[test]
fn tapping_a_piece_where_it_lies_adds_it_to_the_goal_or_takes_it_out() {
    // R has taken the front-right pair to the top.
    let mut tab = open("R", []);
    let pair = [Sticker::on(Face::U, 2, 2), Sticker::on(Face::U, 1, 2)];
    let corner_at = Sticker::on(Face::F, 0, 2);
    pair.into_iter().for_each(|sticker| _ = tab.send(Command::Pick(sticker)));
    assert_eq!(tab.state.workbench().question.goal, "xcross".parse::<Goal>().unwrap());
    assert!(tab.state.picture().lit.contains(&corner_at));
    tab.send(Command::Pick(corner_at));
    assert!(!tab.state.picture().lit.contains(&corner_at) && tab.state.workbench().question.goal.named().is_none());
}

#[test]
fn sorting_by_ease_reorders_the_same_answers() {
    let mut tab = open("R_F_B_L_D", [Work::Colours(Colours::All)]);
    let mut by_length = answers(&tab);
    tab.send(Command::Work(Work::Order(Order::Ease)));
    let (mut by_ease, found) = (answers(&tab), tab.state.answers().unwrap());
    assert!(by_ease != by_length && found.sorted(Order::Ease).is_sorted_by_key(|&place| found.listed[place].effort));
    by_length.sort();
    by_ease.sort();
    assert_eq!(by_ease, by_length);
}

#[test]
fn refusals_are_explained_and_a_stopped_search_stays_stopped() {
    let mut tab = open("F", whole_cube_in("R U"));
    assert!(matches!(&tab.state.answers().unwrap().end, Some(End::Failed(reason)) if reason.contains("No sequence")));
    tab.send(Command::Work(Work::Layers("R Q".into())));
    assert_eq!(tab.state.workbench().error.clone().unwrap().1.unwrap(), "R Q\n  ^");
    tab.send(Command::Work(Work::Load(UA_PERM.replace('_', " "), false)));
    assert!(tab.jobs.values().any(|job| matches!(job, Job::List(_))));
    tab.send(Command::Work(Work::Stop));
    assert!(tab.jobs.is_empty());
    tab.run(Command::Work(Work::More));
    assert_eq!(answers(&tab)[0], "R U' R U R U R U' R' U' R2");
}

#[test]
fn a_wrong_answer_from_the_worker_is_never_shown() {
    let tab = open("R_F", []);
    let certify =
        |moves: &str| tab.state.answers().unwrap().query.certify(listing(vec![(Face::D, moves.parse().unwrap())]));
    assert!(certify("F' R'").is_ok() && certify("F' R").is_err() && certify("F' r'").is_err());
}

#[test]
fn a_practice_scramble_keeps_the_goal() {
    let mut tab = open("", [Work::Goal("f2l".into())]);
    tab.run(Command::Work(Work::Practise([1, 2])));
    let cube = tab.state.position().cube;
    assert!(!cube.is_solved() && "f2l".parse::<Goal>().unwrap().is_met_by(&cube) && tab.state.scramble().is_some());
}
