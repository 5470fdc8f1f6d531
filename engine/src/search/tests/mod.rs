mod lift;

use lift::Button::{self, Down, Ring, Up, Wave};
use lift::{Bug, FAULTY_FLOOR, GATE_PERIOD, Lift};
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
    })
}

fn inputs(holds: &[(u32, &[Button])]) -> Inputs<Button> {
    Inputs::of_holds(
        holds
            .iter()
            .map(|&(ticks, actions)| (ticks, actions.iter().copied().collect())),
    )
}

fn end(setup: &Setup<Lift>, inputs: &Inputs<Button>) -> State<Lift> {
    let mut run = Run::new(setup);
    inputs.frames_after(0).for_each(|frame| run.step(frame));
    run.state().clone()
}

#[test]
fn a_solution_waits_for_a_gate_and_ends_on_its_finishing_tick() {
    let setup = lift(60, Some(30), Bug::None);
    let found = Search::default().solve(&setup).unwrap();
    assert!(end(&setup, &found).finished());
    assert_eq!(end(&setup, &found).tick(), found.ticks());
    assert!(found.ticks() > GATE_PERIOD);
}

#[test]
fn shortening_takes_out_a_detour_and_keeps_a_run_that_is_already_best() {
    let setup = lift(60, None, Bug::None);
    let best = inputs(&[(60, &[Up])]);
    let detour = inputs(&[(40, &[Up]), (90, &[]), (25, &[Down]), (99, &[Up])]);
    assert_eq!(
        Search::default().shorten(&setup, &detour).unwrap().ticks(),
        60
    );
    assert_eq!(Search::default().shorten(&setup, &best).unwrap(), best);
    let off_the_grain = inputs(&[(1, &[]), (60, &[Up])]);
    assert!(
        Search::default()
            .coarse(50)
            .shorten(&lift(60, None, Bug::None), &off_the_grain)
            .unwrap()
            .ticks()
            <= 61
    );
}

#[test]
fn a_stopped_search_gives_the_best_that_it_has_and_proves_nothing() {
    let stopped = Search::default().stopped_by(Arc::new(true.into()));
    let (setup, slow) = (lift(60, None, Bug::None), inputs(&[(9, &[]), (60, &[Up])]));
    assert_eq!(stopped.shorten(&setup, &slow).unwrap(), slow);

    let stop = Arc::new(AtomicBool::new(false));
    let one_round = Search::default()
        .stopped_by(Arc::clone(&stop))
        .reporting(move |_| stop.store(true, Ordering::Relaxed));
    let unsolved = one_round.solve(&lift(62, Some(32), Bug::None)).unwrap_err();
    assert!(unsolved.proof.is_none() && unsolved.closest.ticks() >= 31);
    assert!(
        unsolved
            .to_string()
            .contains("about 50% of the way, to pixel (0, 31)"),
        "{unsolved}"
    );
    assert!(
        !stopped
            .shrink(&setup, &slow, Condition::Finish)
            .unwrap()
            .is_minimal
    );
}

#[test]
fn a_time_limit_counts_from_the_start_of_each_search() {
    let limit = Duration::from_secs(1);
    let search = Search::default().time_limit(limit);
    std::thread::sleep(limit);
    assert!(search.solve(&lift(10, None, Bug::None)).is_ok());
    assert!(
        search
            .time_limit(Duration::ZERO)
            .solve(&lift(62, Some(32), Bug::None))
            .is_err()
    );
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
        let finding = Search::default()
            .fuzz(&lift(100, None, bug), 2_000_000)
            .unwrap_err();
        assert!(finding.message.contains(message), "{finding:?}");
        // One tick more can be minimal too: ringing may come after arriving.
        assert!(
            (ticks..=ticks + 1).contains(&finding.inputs.ticks()),
            "{finding:?}"
        );
        assert!(
            finding
                .inputs
                .holds()
                .all(|(_, frame)| !frame.holds(Wave) && !frame.holds(Down)),
            "{finding:?}"
        );
    }
}

#[test]
fn verifying_paranoidly_shows_a_broken_invariant_again() {
    use crate::replay::{Checking, Replay, verify_with};

    let (folder, data) = (
        tempfile::tempdir().unwrap(),
        crate::files::Data::new(Vec::new()),
    );
    let (path, finding) = (
        folder.path().join("jam.replay"),
        Search::default().fuzz(&lift(100, None, Bug::Jams), 1 << 20),
    );
    let Finding { setup, inputs, .. } = *finding.unwrap_err();
    Replay::new("lift", &setup, inputs).save(&path).unwrap();
    let error = |paranoid| {
        verify_with::<Lift>(
            &path,
            &Checking {
                paranoid,
                ..Checking::printable(&data)
            },
        )
        .error()
        .cloned()
    };
    assert!(
        error(false).is_none()
            && error(true)
                .unwrap()
                .summary()
                .contains("the lift is jammed")
    );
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
        "no single bout is long enough to finish: {coverage:?}"
    );
    assert_eq!(fuzz(3), coverage);
}

#[test]
fn a_condition_is_a_finish_a_violation_or_a_counter() {
    let parse = |text| Condition::parse::<Lift>(text).map_err(|error| error.summary());
    assert_eq!(parse("Finish"), Ok(Condition::Finish));
    assert_eq!(
        [parse("ring"), parse("rings >= 3")],
        [Ok(Condition::Count(0, 1)), Ok(Condition::Count(0, 3))]
    );
    assert_eq!(
        parse("finsh"),
        Err("unknown condition `finsh`; did you mean `finish`?".to_owned())
    );
    assert!(parse("rings=many").is_err());
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn removing_any_one_piece_of_a_shrunk_run_loses_the_condition(
        holds in prop::collection::vec((1..9_u32, prop::sample::subsequence(&[Up, Down, Ring, Wave][..], 0..4)), 40),
    ) {
        let setup = lift(1000, None, Bug::None);
        let noisy = Inputs::of_holds(holds.into_iter().map(|(ticks, actions)| (ticks, Frame::from_iter(actions))));
        let rings = |holds: Vec<_>| end(&setup, &Inputs::of_holds(holds)).figures()["rings"].as_u64().unwrap();
        let shrink = |threads| Search::default().threads(threads).shrink(&setup, &noisy, Condition::Count(0, 3));
        let Some(shrunk) = shrink(1) else {
            prop_assert!(rings(noisy.holds().collect()) < 3);
            return Ok(());
        };
        prop_assert_eq!(&shrink(3).unwrap().inputs, &shrunk.inputs);
        let holds: Vec<_> = shrunk.inputs.holds().collect();
        prop_assert_eq!(rings(holds.clone()), 3);
        for (at, &(ticks, frame)) in holds.iter().enumerate() {
            let less = frame.actions().map(|action| (ticks, frame.without(action))).chain([(0, frame), (ticks - 1, frame)]);
            for hold in less {
                prop_assert!(rings([&holds[..at], &[hold], &holds[at + 1..]].concat()) < 3, "{:?} in {:?}", hold, holds);
            }
        }
    }
}
