//! Both sides confirm the same states, whatever the network and the players do.

use super::*;
use crate::net::{End, MAX_INPUT_DELAY, TIMEOUT_TICKS};
use crate::replay::Inputs;
use crate::sim::Run;
use crate::sim::crew::{Crew, Work, crew_of};
use crate::value::{Random, Vec2};

const FAR: i32 = 1 << 30;

fn random_frame(random: &mut Random) -> Frame<Work> {
    let tilt = Vec2::new(random.range(-60..=127), random.range(-127..=127));
    let frame = Frame::EMPTY.with_stick(Work::Aim, tilt);
    match random.chance(20) {
        true => frame.pointing(Vec2::new(random.word() as i32, 5)),
        false => frame,
    }
}

fn random_script(random: &mut Random) -> Inputs<Work> {
    let holds = 0..random.range(0..=16);
    Inputs::from_holds(holds.map(|_| (random.range(1..=5) as u32, random_frame(random))))
}

fn random_faults(random: &mut Random) -> Faults {
    let min_ms = random.range(0..=120);
    Faults {
        delay_ms: min_ms..=min_ms + random.range(0..=80),
        lost_percent: random.range(0..=25) as u8,
        ..Faults::BAD
    }
}

#[track_caller]
fn failure_of(side: &Session<Crew>) -> String {
    match side.end() {
        Some(End::Failed(error)) => error.message().to_owned(),
        other => panic!("the match has not failed: {other:?}"),
    }
}

#[test]
fn two_thousand_scripted_matches_end_as_on_one_computer() {
    let mut finishes = 0;
    let mut deepest_rollback = 0;
    for seed in 0..2000 {
        let mut random = Random::new(seed);
        let goal = random.range(100..=3000);
        let scripts = [(); 2].map(|()| random_script(&mut random));
        let mut game = Match::<Crew>::new(goal, seed, random_faults(&mut random));
        for (side, script) in game.sides.iter_mut().zip(&scripts) {
            side.set_script(script, 0);
        }
        while !game.has_ended() {
            game.tick([Frame::EMPTY; 2]);
            let rolled_back = game.sides[0].round().map(|it| it.rolled_back_ticks);
            deepest_rollback = deepest_rollback.max(rolled_back.unwrap_or(0));
        }

        let mut run = Run::new(&crew_of(2, goal));
        let mut expected = Vec::new();
        for (host, guest) in scripts[0].frames_after(0).zip(scripts[1].frames_after(0)) {
            if !run.state().is_over() {
                run.step(host.with_player(1, guest));
                expected.push(run.state().clone());
            }
        }
        finishes += u32::from(run.state().finished());
        for (side, confirmed) in game.sides.iter().zip(&game.confirmed) {
            let end = side.end();
            assert!(
                matches!(end, Some(End::Left | End::PeerLeft)),
                "{seed}: {end:?}"
            );
            assert!(*confirmed == expected, "seed {seed}");
        }
    }
    assert!((200..1800).contains(&finishes), "{finishes}");
    assert!(deepest_rollback >= 8);
}

#[test]
fn live_matches_agree_through_new_levels_changes_of_delay_pauses_and_leaving() {
    let mut later_rounds = 0;
    for seed in 0..150 {
        let mut random = Random::new(seed);
        let mut game = Match::<Crew>::new(6000, seed, random_faults(&mut random));
        let mut frames = [Frame::EMPTY; 2];
        for _ in 0..random.range(0..=900) {
            let player = random.range(0..=1) as usize;
            frames[player] = random_frame(&mut random);
            match random.range(0..=299) {
                0 => game.sides[0].offer(offer(random.range(500..=6000))),
                // The other side's game hangs for a while.
                1 => (0..40).for_each(|_| game.update_side(player, frames[player])),
                2..30 => game.sides[player].input_delay = random.range(0..=9) as u8,
                _ => {}
            }
            game.tick(frames);
        }
        game.until(|game| game.sides.iter().all(Session::is_connected));
        game.sides[seed as usize % 2].leave();
        if seed % 5 == 0 {
            game.sides[1 - seed as usize % 2].leave();
        }
        game.until(Match::has_ended);

        for side in &game.sides {
            let end = side.end();
            assert!(
                matches!(end, Some(End::Left | End::PeerLeft)),
                "{seed}: {end:?}"
            );
        }
        assert!(game.confirmed[0] == game.confirmed[1], "seed {seed}");
        later_rounds += game.sides[1].round().map_or(0, |round| round.number);
    }
    assert!(later_rounds > 50, "{later_rounds}");
}

#[test]
fn an_input_is_played_after_its_delay() {
    for delay in [0, 3, MAX_INPUT_DELAY] {
        let mut game = Match::<Crew>::new(FAR, 1, Faults::NONE);
        game.sides[1].input_delay = delay;
        game.until(|game| game.confirmed[1].len() > 60);
        let pressed_at = game.sides[1].round().unwrap().tick() + 1;
        game.tick([Frame::EMPTY, Frame::EMPTY.with(Work::Throttle)]);
        game.until(|game| game.confirmed[0].len() > 90);

        let mut moved = game.confirmed[0]
            .iter()
            .filter(|it| it.input() != Frame::EMPTY);
        assert_eq!(moved.next().unwrap().tick(), pressed_at + u32::from(delay));
        assert!(moved.next().is_none());
    }
}

#[test]
fn the_ping_is_the_round_trip_and_a_side_that_is_ahead_waits_for_the_other() {
    let faults = Faults {
        delay_ms: 34..=49,
        ..Faults::NONE
    };
    let mut game = Match::<Crew>::new(FAR, 1, faults);
    game.until(|game| game.confirmed[0].len() > 10);
    let gap = |game: &Match<Crew>| {
        let [host, guest] = [0, 1].map(|side| game.sides[side].round().unwrap().tick());
        host.abs_diff(guest)
    };
    (0..9).for_each(|_| game.update_side(1, Frame::EMPTY));
    assert!(gap(&game) >= 6);
    game.until(|game| game.confirmed[0].len() > 400);
    assert!(gap(&game) <= 1);
    let ping_ms = game.sides[0].ping_ms().unwrap();
    assert!(ping_ms.abs_diff(34 + 49) <= 5, "{ping_ms}");
}

#[test]
fn a_match_outlives_a_blackout_but_not_a_peer_that_is_gone() {
    let blackout = Faults {
        lost_percent: 100,
        ..Faults::NONE
    };
    let mut game = Match::<Crew>::new(FAR, 1, Faults::BAD);
    game.until(|game| game.confirmed[0].len() > 50);
    game.network.set_faults(blackout.clone());
    game.until(|game| game.sides[0].round().unwrap().stalled_ticks > 400);
    game.network.set_faults(Faults::BAD);
    game.until(|game| game.confirmed[0].len() > 200);

    game.network.set_faults(blackout);
    assert!(game.until(Match::has_ended) < TIMEOUT_TICKS + 10);
    for side in &game.sides {
        assert!(failure_of(side).contains("is lost"));
    }
}

#[test]
fn a_peer_that_answers_but_never_plays_is_given_up() {
    let mut game = Match::<Crew>::new(FAR, 1, Faults::NONE);
    game.until(|game| game.sides[1].round().is_some());
    game.sides[1].round.as_mut().unwrap().countdown_ticks = u32::MAX;
    game.until(Match::has_ended);
    assert!(failure_of(&game.sides[0]).contains("stopped playing"));
}

#[test]
fn a_side_that_cannot_keep_up_ends_the_match_and_both_are_told_why() {
    for slow in [0, 1] {
        let mut game = Match::<Crew>::new(FAR, 1, Faults::BAD);
        game.until(|game| game.confirmed[slow].len() > 50);
        game.sides[slow].give_up();
        let last_played = game.sides[slow].round().unwrap().tick();
        assert!(game.until(Match::has_ended) < TIMEOUT_TICKS);

        assert_eq!(game.sides[slow].round().unwrap().tick(), last_played);
        assert!(failure_of(&game.sides[slow]).contains("too slow"));
        assert!(failure_of(&game.sides[1 - slow]).ends_with("cannot play this level"));
    }
}

#[test]
fn a_setup_of_many_pieces_arrives_and_a_bad_or_huge_one_is_refused_on_both_sides() {
    let with_bytes = |change: fn(&mut Vec<u8>)| {
        let mut game = Match::<Crew>::new(FAR, 1, Faults::BAD);
        let mut offer = offer(77);
        change(&mut offer.bytes);
        game.sides[0].offer(offer);
        game.until(|game| game.has_ended() || !game.confirmed[1].is_empty());
        game
    };
    // What follows the replay is art, which this game ignores.
    let game = with_bytes(|bytes| bytes.resize(300_000, 1));
    assert_eq!(*game.sides[1].round().unwrap().setup.level, 77);

    let game = with_bytes(|bytes| bytes[40] ^= 1);
    assert!(failure_of(&game.sides[0]).ends_with("cannot play this level"));
    assert!(failure_of(&game.sides[1]).contains("damaged"));
    let game = with_bytes(|bytes| bytes.resize(9 << 20, 0));
    assert!(failure_of(&game.sides[1]).contains("over 8 MiB"));
}

#[test]
fn a_level_s_name_reaches_the_guest_as_no_path() {
    let name = "../../secret.ron";
    let replay = crate::replay::Replay::new(name, &crew_of(4, 5), Inputs::default());
    let replay = replay.to_bytes("a.replay".as_ref()).unwrap();
    let bytes = [&(replay.len() as u32).to_le_bytes(), &replay[..]].concat();
    let (level, setup) = crate::net::read_setup::<Crew>(&bytes).unwrap();
    assert_eq!(level, LevelRef::Bundled("secret-ron".to_owned()));
    assert_eq!(setup.players, 2);
}
