//! Runs with sticks, with several players, and that end as a loss.

use super::*;
use crate::codec;
use crate::sim::crew::{Crew, Work, crew_of};
use crate::sim::{Action, State};
use crate::value::{Angle, Fixed};

fn verdict(text: &str) -> Verdict {
    verify_bytes::<Crew>("a.replay.ron", text.as_bytes())
}

fn any_frame() -> impl Strategy<Value = Frame<Work>> {
    let part = || prop_oneof![Just(0), -127..=127];
    let pointer = prop::option::of(any::<(i32, i32)>());
    let input = (part(), part(), part(), pointer).prop_map(|(x, y, throttle, pointer)| {
        let input = Frame::EMPTY
            .with_stick(Work::Aim, Vec2::new(x, y))
            .with_stick(Work::Steer, Vec2::new(throttle, 0))
            .with_stick(Work::Throttle, Vec2::new(throttle, 0));
        pointer.map_or(input, |(x, y)| input.pointing(Vec2::new(x, y)))
    });
    vec(input, 0..=4).prop_map(|inputs| {
        let players = inputs.into_iter().enumerate();
        players.fold(Frame::EMPTY, |frame, (player, input)| {
            frame.with_player(player, input)
        })
    })
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn both_forms_keep_the_input_of_just_those_who_play(
        holds in vec((0..400_u32, any_frame()), 0..24),
        players in 1..=4_usize,
    ) {
        let replay = Replay::new("far", &crew_of(players, i32::MAX), Inputs::from_holds(holds.clone()));
        let kept = holds.iter().map(|&(ticks, frame)| (ticks, frame.first_players(players)));
        let kept = Inputs::from_holds(kept);
        for name in ["a.replay", "a.replay.ron"].map(Path::new) {
            let bytes = replay.to_bytes(name).unwrap();
            prop_assert_eq!(verdict_for_game::<Crew>(&bytes, false).status(), Status::Ok);
            let read = ReplayFile::<Crew>::decode(name, bytes).unwrap().replay;
            prop_assert_eq!((read.inputs(), read.header.players), (&kept, players));
        }
    }

    #[test]
    fn a_piece_of_tracks_with_any_byte_changed_is_refused_or_can_be_written_again(
        holds in vec((1..9_u32, any_frame()), 1..4),
        value in prop_oneof![0..6_u8, any::<u8>()],
    ) {
        let name = Path::new("a.replay");
        let replay = Replay::new("far", &crew_of(2, i32::MAX), Inputs::from_holds(holds));
        let [setup, tracks, end] = &binary::contents_of(&replay.to_bytes(name).unwrap())[..] else {
            panic!("a short run has three pieces");
        };
        for index in 0..tracks.len() {
            let mut changed = tracks.clone();
            changed[index] = value;
            let file = binary::forged(2, &[setup, &changed, end]);
            if let Ok(read) = ReplayFile::<Crew>::decode(name, file) {
                let again = ReplayFile::<Crew>::decode(name, read.replay.to_bytes(name).unwrap());
                prop_assert_eq!(again.unwrap().replay.inputs, read.replay.inputs);
            }
        }
    }

    #[test]
    fn a_frame_comes_back_from_any_serde_format(frame in any_frame()) {
        prop_assert_eq!(codec::decode_state::<Frame<_>>(&codec::encode_state(&frame)), Ok(frame));
        prop_assert_eq!(ron::from_str::<Frame<_>>(&ron::to_string(&frame).unwrap()), Ok(frame));
    }

    #[test]
    fn any_bytes_that_decode_are_a_frame_that_the_text_form_can_spell(
        mut bytes in vec(any::<u8>(), 81),
    ) {
        // There is more, whatever else the bits say.
        bytes[3] |= 0x80;
        bytes[12] = 1;
        let frame: Frame<Work> = codec::decode_state(&bytes).unwrap();
        let lists = Vec::from_iter((0..4).map(|player| format!("[(1, {})]", frame.player(player))));
        let text = format!("(level: \"far\", players: [{}])", lists.join(", "));
        let read = ReplayFile::<Crew>::decode(Path::new("a"), text.into()).unwrap().replay;
        prop_assert!(read.inputs().holds().eq([(1, frame)]));
    }

    #[test]
    fn inputs_that_are_cut_equal_those_that_never_went_further(
        holds in vec((1..4_u32, any_frame()), 0..8),
        ticks in 0..12_u32,
    ) {
        let mut cut = Inputs::from_holds(holds);
        let frames = cut.frames_after(0).take(ticks as usize);
        let fresh = Inputs::from_holds(frames.map(|frame| (1, frame)));
        cut.truncate(ticks);
        prop_assert_eq!(cut, fresh);
    }
}

#[test]
fn a_frame_has_the_bytes_of_the_first_release_until_it_needs_more() {
    let frame = Frame::from_iter([Work::Quit]).pointing(Vec2::new(3, 4));
    assert_eq!(
        codec::encode_state(&frame),
        codec::encode_state(&[0b101, 3, 4])
    );
    assert_eq!(codec::encode_state(&frame.with(Work::Aim)).len(), 81);
    assert_eq!(Work::POINTER, Some(Work::Grab));
}

#[test]
fn the_shorter_list_of_a_player_goes_on_with_nothing_held() {
    let text =
        r#"(level: "far", players: [[(3, [Aim(-90, 127)])], [(2, []), (8, [Throttle(125)])]])"#;
    let json = verdict(text).to_json();
    assert!(
        json.contains(r#""players":2,"#) && verdict(text).finished(),
        "{json}"
    );
    let opened = ReplayFile::<Crew>::decode(Path::new("a"), text.into()).unwrap();
    assert_eq!(
        format!("{:?}", opened.replay.inputs()),
        "[(2, [Aim(-90, 127)]), (1, [Aim(-90, 127)] | [Throttle(125)]), (7, [] | [Throttle(125)])]"
    );
}

#[test]
fn a_mistake_in_sticks_or_players_is_named() {
    for (fields, message) in [
        (
            "inputs: [(1, [Aim])]",
            "`Aim` needs two numbers, as in `Aim(-90, 127)`",
        ),
        (
            "inputs: [(1, [Throttle(1, 2)])]",
            "`Throttle` needs one number, as in `Throttle(90)`",
        ),
        (
            "inputs: [(1, [Throttle(-1)])]",
            "-1 is out of range: expected 0 to 127",
        ),
        (
            "inputs: [(1, [Quit])], expect: (outcome: finished)",
            "expected outcome: finished, found lost",
        ),
        (
            "inputs: [(1, [Aim(0, -128)])]",
            "-128 is out of range: expected -127 to 127",
        ),
        (
            "inputs: [(1, [Aim(0, 0), Aim(0, 1)])]",
            "`Aim` is listed twice",
        ),
        (
            "players: [[], [], [], [], []]",
            "this game is for 1 to 4 players, not 5",
        ),
        ("players: [(30, [Quit])]", "expected a list of lists"),
        (
            "players: 2, inputs: []",
            "`players` takes the place of `inputs`",
        ),
    ] {
        let refused = verdict(&format!("(level: \"far\", {fields})"));
        assert_eq!(refused.error().map(|error| error.message()), Some(message));
    }
}

#[test]
fn a_lost_run_is_over_is_no_finish_and_survives_saving() {
    let lost = verdict(
        r#"(level: "far", players: [[(9, [])], [(4, []), (5, [Quit])]], expect: (finish_by: 9))"#,
    );
    assert_eq!((lost.ticks(), lost.finished()), (Some(5), false));
    let message = lost.error().unwrap().message();
    assert_eq!(
        message,
        "expected to finish by tick 9, but was lost at tick 5"
    );

    // The goal is reached in the same tick, but the loss comes first.
    let mut run = Run::new(&crew_of(1, 100));
    run.step(Frame::from_iter([Work::Quit, Work::Aim]));
    run.step(Frame::EMPTY);
    let from_text: State<Crew> = ron::from_str(&ron::to_string(run.state()).unwrap()).unwrap();
    for state in [State::load(&run.state().save()).unwrap(), from_text] {
        assert!(state.lost() && state.is_over() && !state.finished());
        assert_eq!((state.tick(), state.hash()), (1, run.state().hash()));
    }
}

/// Two sticks that never rest: each sweeps round at a changing speed, with a hand's tremor.
#[test]
fn a_minute_of_two_restless_sticks_takes_under_ten_kilobytes() {
    let random = &mut Random::new(22);
    let mut angles = [Angle(0); 2];
    let mut turns = [0; 2];
    let mut inputs = Inputs::default();
    for _ in 0..3600 {
        let mut frame = Frame::EMPTY;
        for stick in 0..2 {
            if random.chance(5) {
                turns[stick] = random.range(-1500..=1500);
            }
            angles[stick] += Angle(turns[stick] as u16);
            let Vec2 { x, y } = Vec2::polar(Fixed(random.range(122..=127)), angles[stick]);
            let input = Frame::EMPTY.with_stick(Work::Aim, Vec2::new(x.0, y.0));
            frame = frame.with_player(stick, input);
        }
        inputs.push(1, frame).unwrap();
    }
    let replay = Replay::new("far", &crew_of(2, i32::MAX), inputs);
    let size = replay.to_bytes(Path::new("a.replay")).unwrap().len();
    assert!(size < 10_000, "{size}");
}
