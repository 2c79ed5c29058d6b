//! `Solution::certify`: the proved code, and the glue around it that is not proved.

use fastrand::Rng;
use rubik_cube::stage::{Stage, Step, Words};
use rubik_cube::{Bound, Candidate, Cube, Face, Method, MoveSet, Problem, Solution, Turn, Turns};

/// A cube, and turns that solve it.
fn scrambled(length: usize, random: &mut Rng) -> (Cube, Turns) {
    let scramble = Turns::random(length, random);
    (Cube::SOLVED.after_all(&scramble), scramble.inverse())
}

fn certify(cube: &Cube, moves: Turns, method: Method, at_least: usize) -> Solution {
    Solution::certify(
        cube,
        &Cube::SOLVED,
        Candidate { moves, method, at_least: Bound::established(at_least), stages: Vec::new() },
    )
}

fn assert_fallback(solution: &Solution) {
    assert_eq!(solution.method(), Method::Fallback);
    assert!(solution.cube().stickers().after_all(solution.moves()).is_solved());
    assert!(solution.moves().len() <= Solution::LONGEST);
    assert!(solution.stages().is_empty());
}

#[test]
fn a_right_candidate_is_kept_with_its_method_and_bound() {
    let mut random = Rng::with_seed(1);
    for length in 0..=Solution::LONGEST {
        let (cube, moves) = scrambled(length, &mut random);
        let solution = certify(&cube, moves.clone(), Method::Optimal, length.min(1));
        assert_eq!(
            (solution.moves(), solution.method(), solution.at_least()),
            (&moves, Method::Optimal, length.min(1))
        );
    }
}

#[test]
fn a_lying_candidate_ends_in_the_fallback_and_loses_its_bound() {
    let mut random = Rng::with_seed(2);
    for method in Method::CHOICES.into_iter().cycle().take(500) {
        let (cube, right) = scrambled(20, &mut random);
        let place = random.usize(..right.len());
        let mut lies = [right.clone(), right.clone(), right.clone(), Turns::random(20, &mut random)];
        lies[0].0.remove(place);
        lies[1].0.insert(place, Turn::ALL[random.usize(..Turn::COUNT)]);
        lies[2].0[place] = Turn::ALL[(right[place].index() + random.usize(1..Turn::COUNT)) % Turn::COUNT];
        for lie in lies {
            let solution = certify(&cube, lie, method, 19);
            assert_fallback(&solution);
            assert_eq!(solution.at_least(), 0);
        }
    }
}

#[test]
fn a_search_that_found_nothing_keeps_its_bound() {
    let mut random = Rng::with_seed(3);
    for _ in 0..5000 {
        let solution = certify(&Cube::random(&mut random), Turns::default(), Method::Optimal, 9);
        assert_fallback(&solution);
        assert_eq!(solution.at_least(), 9);
    }
}

#[test]
fn a_bound_that_the_answer_refutes_is_dropped() {
    let (cube, moves) = scrambled(5, &mut Rng::with_seed(4));
    let solution = certify(&cube, moves, Method::TwoPhase, 6);
    assert_eq!((solution.at_least(), solution.is_shortest()), (0, false));
}

#[test]
fn only_a_teaching_method_may_take_up_to_a_thousand_moves() {
    let mut random = Rng::with_seed(5);
    let cases = [(Solution::LONGEST + 1, Method::TwoPhase), (1001, Method::Beginner), (1_000_000, Method::Cfop)];
    for (length, method) in cases {
        let (cube, moves) = scrambled(length, &mut random);
        assert_fallback(&certify(&cube, moves, method, 0));
    }
    let (cube, moves) = scrambled(1000, &mut random);
    assert_eq!(certify(&cube, moves, Method::Beginner, 0).method(), Method::Beginner);
}

#[test]
fn stages_must_join_to_the_moves() {
    let (cube, moves) = scrambled(30, &mut Rng::with_seed(6));
    let staged = |parts: [&[Turn]; 2]| {
        let steps = parts.map(|part| Step { moves: Turns(part.to_vec()), ..Step::default() });
        let stages = steps.map(|step| Stage::of("", Words::default(), vec![step])).to_vec();
        let candidate = Candidate { moves: moves.clone(), method: Method::Beginner, at_least: Bound::NONE, stages };
        Solution::certify(&cube, &Cube::SOLVED, candidate)
    };
    assert_eq!(staged([&moves[..10], &moves[10..]]).stages().len(), 2);
    assert_fallback(&staged([&moves[..10], &moves[11..]]));
    assert_fallback(&staged([&moves[10..], &moves[..10]]));
}

#[test]
fn the_fallback_reaches_any_target_and_certifies_again_unchanged() {
    let mut random = Rng::with_seed(7);
    for _ in 0..200 {
        let (cube, target) = (Cube::random(&mut random), Cube::random(&mut random));
        let solution = Solution::certify(&cube, &target, Candidate::default());
        assert_eq!(cube.after_all(solution.moves()), target);
        assert_eq!(Solution::certify(&cube, &target, rubik_cube::Answer::new(&solution, 0.0).into()), solution);
    }
}

#[test]
fn the_fallback_keeps_to_any_five_faces_and_has_no_answer_for_fewer() {
    let mut random = Rng::with_seed(8);
    for face in Face::ALL.into_iter().cycle().take(60) {
        let problem = Problem { moves: MoveSet::faces_but(face), ..Problem::new(Cube::random(&mut random)) };
        let solution = Solution::fallback(&problem).unwrap();
        assert!(problem.start.after_all(solution.moves()).is_solved());
        assert!(solution.moves().iter().all(|turn| turn.face() != face));
        assert_eq!(Solution::fallback(&Problem { moves: "R U F D".parse().unwrap(), ..problem }), None);
    }
}

#[test]
fn a_solution_remembers_its_target() {
    let (cube, target) = ("R U".parse().unwrap(), "R F".parse().unwrap());
    let solution =
        Solution::certify(&cube, &target, Candidate { moves: "U' F".parse().unwrap(), ..Candidate::default() });
    assert_eq!((solution.cube(), solution.target(), solution.method()), (&cube, &target, Method::TwoPhase));
}
