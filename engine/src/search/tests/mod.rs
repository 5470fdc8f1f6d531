//! Tests of solving, shrinking and fuzzing, on a small game of their own.

mod determinism;
mod lift;
mod stopping;

use lift::Button::{self, Down, Ring, Up, Wave};
use lift::{Bug, FAULTY_FLOOR, GATE_PERIOD_TICKS, Lift};
use proptest::prelude::*;

use super::*;
use crate::replay::Inputs;
use crate::sim::{Frame, Run, Setup, State};

fn lift(top: i32, gate: Option<i32>, bug: Bug) -> Setup<Lift> {
    Setup::new(Lift {
        top,
        gate,
        bug,
        sandbox: false,
        fuse: Default::default(),
    })
}

fn inputs(holds: &[(u32, &[Button])]) -> Inputs<Button> {
    let holds = holds
        .iter()
        .map(|&(ticks, actions)| (ticks, actions.iter().copied().collect()));
    Inputs::from_holds(holds)
}

fn final_state(setup: &Setup<Lift>, inputs: &Inputs<Button>) -> State<Lift> {
    let mut run = Run::new(setup);
    for frame in inputs.frames_after(0) {
        run.step(frame);
    }
    run.state().clone()
}

#[test]
fn a_solution_waits_for_a_gate_and_ends_on_its_finishing_tick() {
    let setup = lift(60, Some(30), Bug::None);
    let found = Search::default().solve(&setup).unwrap();
    let end = final_state(&setup, &found);
    assert!(end.finished());
    assert_eq!(end.tick(), found.ticks());
    assert!(found.ticks() > GATE_PERIOD_TICKS);
}

#[test]
fn shortening_takes_out_a_detour_and_keeps_a_run_that_is_already_best() {
    let setup = lift(60, None, Bug::None);
    let best = inputs(&[(60, &[Up])]);
    let detour = inputs(&[(40, &[Up]), (90, &[]), (25, &[Down]), (99, &[Up])]);
    let search = Search::default();
    assert_eq!(search.shorten(&setup, &detour).unwrap().ticks(), 60);
    assert_eq!(search.shorten(&setup, &best).unwrap(), best);

    let too_fine = inputs(&[(1, &[]), (60, &[Up])]);
    let shortened = search.coarse(50).shorten(&setup, &too_fine).unwrap();
    assert!(shortened.ticks() <= 61);
}

#[test]
fn a_beam_waits_for_a_gate_and_finds_the_same_run_on_any_number_of_threads() {
    let setup = lift(62, Some(32), Bug::None);
    let start = Run::new(&setup);
    let guide = Lift::guide(&start);
    let run_beam = |threads, tick_to_beat| {
        let search = Search::default().threads(threads).started();
        let beam = beam::Beam::new(&search, &*guide, &start, 64).unwrap();
        search.on_threads(|| beam.run(tick_to_beat))
    };
    let found = run_beam(1, 2 * GATE_PERIOD_TICKS).unwrap();
    assert!(final_state(&setup, &found).finished());
    assert_eq!(run_beam(3, 2 * GATE_PERIOD_TICKS).as_ref(), Some(&found));
    assert_eq!(run_beam(1, found.ticks()), None);
}

#[test]
fn a_stopped_search_gives_the_best_that_it_has_and_proves_nothing() {
    let stopped = Search::default().time_limit(Duration::ZERO);
    let setup = lift(60, None, Bug::None);
    let slow = inputs(&[(9, &[]), (60, &[Up])]);
    assert_eq!(stopped.shorten(&setup, &slow).unwrap(), slow);

    let stop = Stop::default();
    let one_round = Search::default()
        .with_stop(stop.clone())
        .on_progress(move |_| stop.ask());
    let unsolved = one_round.solve(&lift(62, Some(32), Bug::None)).unwrap_err();
    assert!(unsolved.proof.is_none());
    assert!(unsolved.closest.ticks() >= 31);
    let message = unsolved.to_string();
    assert!(
        message.contains("about 50% of the way, to pixel (0, 31)"),
        "{message}"
    );

    let shrunk = stopped
        .shrink_to(&setup, &slow, Condition::of(State::finished))
        .unwrap();
    assert!(!shrunk.is_minimal);
}

#[test]
fn a_time_limit_counts_from_the_start_of_each_search() {
    let limit = Duration::from_secs(1);
    let search = Search::default().time_limit(limit);
    std::thread::sleep(limit);
    assert!(search.solve(&lift(10, None, Bug::None)).is_ok());

    let no_time = search.time_limit(Duration::ZERO);
    assert!(no_time.solve(&lift(62, Some(32), Bug::None)).is_err());
}

#[test]
fn each_planted_bug_is_found_and_shrunk_to_its_cause() {
    let floor = FAULTY_FLOOR as u32;
    let cases = [
        (Bug::Jams, "the lift is jammed", floor),
        (Bug::Overflows, "attempt to add with overflow", floor),
        (Bug::Leaks, "the world is full", floor),
        (
            Bug::ForgetsOnSaving,
            "a saved and restored state differs",
            floor,
        ),
        (Bug::JamsWhenDragged, "the lift is jammed", 1),
    ];
    for (bug, message, ticks) in cases {
        let setup = lift(100, None, bug);
        let finding = Search::default().fuzz(&setup, 2_000_000).unwrap_err();
        assert!(finding.message.contains(message), "{finding:?}");
        // One tick more can be minimal too: ringing may come after arriving.
        let minimal_ticks = ticks..=ticks + 1;
        assert!(
            minimal_ticks.contains(&finding.inputs.ticks()),
            "{finding:?}"
        );
        for (_, frame) in finding.inputs.holds() {
            assert!(!frame.holds(Wave) && !frame.holds(Down), "{finding:?}");
        }
    }
}

#[test]
fn verifying_paranoidly_shows_a_broken_invariant_again() {
    use crate::replay::{Replay, VerifyOptions, verify_with};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("jam.replay");
    let finding = Search::default().fuzz(&lift(100, None, Bug::Jams), 1 << 20);
    let Finding { setup, inputs, .. } = *finding.unwrap_err();
    Replay::new("lift", &setup, inputs).save(&path).unwrap();

    let data = crate::files::Data::new(Vec::new());
    let verify = |paranoid| {
        let checking = VerifyOptions {
            paranoid,
            ..VerifyOptions::new(&data)
        };
        verify_with::<Lift>(&path, &checking)
    };
    assert!(verify(false).error().is_none());
    let summary = verify(true).error().unwrap().summary();
    assert!(summary.contains("the lift is jammed"));
}

#[test]
fn fuzzing_a_sound_game_plays_just_the_ticks_asked_for_and_gets_far_from_the_start() {
    let fuzz = |threads| {
        Search::default()
            .threads(threads)
            .fuzz(&lift(1000, None, Bug::None), 300_001)
            .unwrap()
    };
    let coverage = fuzz(1);
    assert_eq!(coverage.ticks, 300_001);
    assert!(
        coverage.finishes > 0,
        "no single episode is long enough to finish: {coverage:?}"
    );
    assert_eq!(fuzz(3), coverage);
}

#[test]
fn a_condition_is_a_finish_a_violation_or_a_counter() {
    let setup = lift(20, None, Bug::None);
    let [ring, up] = [Ring, Up].map(|action| Frame::from_iter([action]));
    let mut holds = [(1, ring), (1, Frame::EMPTY)].repeat(3);
    holds.push((100, up));
    let parse = |text| {
        let condition = Condition::<Lift>::parse(text).map_err(|error| error.summary())?;
        let met = condition.first_met(&Search::default(), &Run::new(&setup), &holds);
        Ok(met.map(|met| met.tick))
    };
    assert_eq!(parse("Finish"), Ok(Some(26)));
    assert_eq!(parse("loss"), Ok(None));
    assert_eq!(parse("ring"), Ok(Some(1)));
    assert_eq!(parse("rings >= 3"), Ok(Some(5)));
    assert_eq!(
        parse("finsh"),
        Err("unknown condition `finsh`; did you mean `finish`?".to_owned())
    );
    assert!(parse("rings=many").is_err());
}

#[test]
fn the_searches_play_for_every_player_and_keep_clear_of_a_loss() {
    use crate::sim::crew::{Work, crew_of};

    let setup = crew_of(3, 1000);
    let solved = Search::default().solve(&setup).unwrap();
    let aiming = Frame::EMPTY.with_stick(Work::Aim, crate::value::Vec2::new(100, 0));
    let crowded = solved.painted(0..solved.ticks(), |frame| frame.with_player(1, aiming));
    let shrunk = Search::default().shrink(&setup, &crowded.unwrap(), State::finished);
    let shrunk = shrunk.unwrap();
    assert_eq!(shrunk.ticks(), 8);
    assert_eq!(
        shrunk,
        Inputs::default().with_player(2, &shrunk.of_player(2))
    );
    assert!(Search::default().fuzz(&setup, 20_000).unwrap().finishes > 0);
}

/// Forty short holds of random buttons.
fn noisy_inputs() -> impl Strategy<Value = Inputs<Button>> {
    let actions = prop::sample::subsequence(&[Up, Down, Ring, Wave][..], 0..4);
    let hold = (1..9_u32, actions.prop_map(Frame::from_iter));
    prop::collection::vec(hold, 40).prop_map(Inputs::from_holds)
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn removing_any_one_piece_of_a_shrunk_run_loses_the_condition(noisy in noisy_inputs()) {
        let setup = lift(1000, None, Bug::None);
        let rings = |inputs: &Inputs<Button>| {
            final_state(&setup, inputs).figures()["rings"].as_u64().unwrap()
        };
        let three_rings = |state: &State<Lift>| state.count(0) >= 3;
        let shrink = |threads| {
            Search::default().threads(threads).shrink(&setup, &noisy, three_rings)
        };
        let Some(shrunk) = shrink(1) else {
            prop_assert!(rings(&noisy) < 3);
            return Ok(());
        };
        prop_assert_eq!(&shrink(3).unwrap(), &shrunk);
        prop_assert_eq!(rings(&shrunk), 3);

        let holds: Vec<_> = shrunk.holds().collect();
        for (index, &(ticks, frame)) in holds.iter().enumerate() {
            let mut smaller_holds = vec![(0, frame), (ticks - 1, frame)];
            for action in frame.actions() {
                smaller_holds.push((ticks, frame.without(action)));
            }
            for smaller in smaller_holds {
                let mut edited = holds.clone();
                edited[index] = smaller;
                let edited = Inputs::from_holds(edited);
                prop_assert!(rings(&edited) < 3, "{:?} in {:?}", smaller, holds);
            }
        }
    }
}
