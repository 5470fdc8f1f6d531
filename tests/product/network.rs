//! `host` and `join` as real processes on loopback, and the campaign over a network in memory.

use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use reprise::engine::net::simulated::{Faults, Network};
use reprise::engine::net::{Offer, Session};
use reprise::engine::replay::{self, Inputs, LevelRef, Replay};
use reprise::engine::sim::{Frame, Run, Setup};
use reprise::engine::value::Random;
use reprise::{Action, Reprise};

use crate::sandbox::{Output, PROJECT, Sandbox, eventually};

/// A side that is running. Dropping it kills it.
struct Side(Option<Child>);

impl Side {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut command = sandbox.reprise();
        command.args(arguments.split_whitespace());
        let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(Some(piped.spawn().unwrap()))
    }

    /// Also returns the address and the code that the host has printed.
    fn host(sandbox: &Sandbox, arguments: &str) -> (Self, SocketAddr, String) {
        let mut host = Self::start(sandbox, &format!("host --listen 127.0.0.1:0 {arguments}"));
        let mut line = String::new();
        let stdout = host.0.as_mut().unwrap().stdout.as_mut().unwrap();
        BufReader::new(stdout).read_line(&mut line).unwrap();
        let ["reprise", "join", address, "--code", code] =
            Vec::from_iter(line.split_whitespace())[..]
        else {
            panic!("{line}");
        };
        (host, address.parse().unwrap(), code.to_owned())
    }

    fn wait(mut self) -> Output {
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Side {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

/// Passes packets between a guest and `host`, badly, until `is_done`.
fn relay(socket: &UdpSocket, host: SocketAddr, is_done: &AtomicBool) {
    let mut random = Random::new(1);
    let mut guest = host;
    let mut on_the_way = Vec::new();
    let mut buffer = [0; 4096];
    let wait = Duration::from_millis(1);
    socket.set_read_timeout(Some(wait)).unwrap();
    while !is_done.load(Ordering::Relaxed) {
        if let Ok((length, from)) = socket.recv_from(&mut buffer) {
            guest = if from == host { guest } else { from };
            let to = if from == host { guest } else { host };
            for (delay_ms, bytes) in Faults::BAD.apply(&buffer[..length], &mut random) {
                on_the_way.push((Instant::now() + Duration::from_millis(delay_ms), bytes, to));
            }
        }
        for (_, bytes, to) in on_the_way.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            let _ = socket.send_to(&bytes, to);
        }
    }
}

/// Mostly rightwards, and different every few ticks, so that most predictions fail.
fn restless_inputs(seed: u64, ticks: u32) -> Inputs<Action> {
    let mut random = Random::new(seed);
    let mut inputs = Inputs::default();
    let chances = [
        (Action::Right, 80),
        (Action::Jump, 50),
        (Action::Shoot, 20),
        (Action::Dash, 5),
    ];
    while inputs.ticks() < ticks {
        let held = chances
            .iter()
            .filter(|(_, percent)| random.chance(*percent));
        let frame = Frame::from_iter(held.map(|&(action, _)| action));
        inputs.push(random.range(1..=9) as u32, frame).unwrap();
    }
    inputs.truncate(ticks);
    inputs
}

#[test]
fn two_processes_behind_a_bad_relay_record_the_same_run() {
    let sandbox = Sandbox::new();
    // The guest has no copy of this level.
    sandbox.copy_in(&format!("{PROJECT}/levels/1-2.ron"), "host/mine.ron");
    let setup = Setup::<Reprise>::new(replay::level::<Reprise>("1-2").unwrap());
    let scripts = [restless_inputs(1, 420), restless_inputs(2, 400)];
    for (name, script) in ["a.replay", "b.replay"].iter().zip(&scripts) {
        let replay = Replay::new("1-2", &setup, script.clone());
        replay.save(sandbox.path(name)).unwrap();
    }

    let arguments = "host/mine.ron --seed 9 --inputs a.replay --record host.replay";
    let (host, address, code) = Side::host(&sandbox, arguments);
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let join = format!("join {} --code {code}", socket.local_addr().unwrap());
    let is_done = AtomicBool::new(false);
    let outputs = thread::scope(|scope| {
        scope.spawn(|| relay(&socket, address, &is_done));
        let guest = sandbox.run(&format!("{join} --inputs b.replay --record guest.replay"));
        let host = (guest.code == 0).then(|| host.wait());
        is_done.store(true, Ordering::Relaxed);
        [Some(guest), host]
    });

    let mut together = setup;
    together.players = 2;
    together.seed = 9;
    let mut run = Run::new(&together);
    for (first, second) in scripts[0].frames_after(0).zip(scripts[1].frames_after(0)) {
        run.step(first.with_player(1, second));
    }
    let hash = format!("{:016x}", run.state().hash());
    for output in outputs {
        output.unwrap().exits(0).says("400 ticks").says(&hash);
    }
    for name in ["host.replay", "guest.replay"] {
        let verdict = sandbox.verdict(name);
        assert_eq!(verdict["hash"], hash);
        assert_eq!(verdict["players"], 2);
        assert_eq!(verdict["marks"][0], "tool");
    }
    sandbox.ok("diff host.replay guest.replay");
    sandbox.ok("render guest.replay shot.png --tick 200");
}

#[test]
fn a_wrong_code_and_a_full_match_are_refused_and_a_killed_host_leaves_a_recording() {
    let sandbox = Sandbox::new();
    sandbox.write("idle.ron", r#"(level: "1-1", inputs: [(9000, [])])"#);
    let (host, address, code) = Side::host(&sandbox, "1-1 --code Open_Sesame --inputs idle.ron");
    assert_eq!(code, "open-sesame");
    let join = format!("join {address} --inputs idle.ron --code");
    let wrong = sandbox.run(&format!("{join} open"));
    wrong.exits(2).says("the code is wrong");

    let guest = Side::start(&sandbox, &format!("{join} {code} --record guest.replay"));
    eventually("the match", || sandbox.path("guest.replay").exists());
    let third = sandbox.run(&format!("{join} {code}"));
    third.exits(2).says("the match is full");
    let taken = sandbox.run(&format!("host 1-1 --listen {address} --inputs idle.ron"));
    taken.exits(2).says("the port is in use");

    drop(host);
    let closed = Side::start(&sandbox, &format!("{join} {code}"));
    guest
        .wait()
        .exits(2)
        .says("is lost")
        .says("Saved guest.replay");
    assert!(sandbox.verdict("guest.replay")["ticks"].as_u64() > Some(0));
    closed.wait().exits(2).says("the port is closed");
}

#[test]
fn a_match_ends_at_the_finish_and_a_replay_of_two_gives_each_side_its_own_player() {
    let sandbox = Sandbox::new();
    let players = "players: [[(900, [Jump])], [(900, [Right])]]";
    sandbox.write("two.ron", format!(r#"(level: "flat.ron", {players})"#));
    let (host, address, code) = Side::host(&sandbox, "flat.ron --inputs two.ron");
    let guest = sandbox.run(&format!("join {address} --code {code} --inputs two.ron"));
    let verdict = sandbox.verdict("two.ron");
    let summary = format!("finished, hash {}", verdict["hash"].as_str().unwrap());
    guest.exits(0).says(&summary);
    host.wait().exits(0).says(&summary);
}

#[test]
fn a_level_with_too_many_entities_to_roll_back_is_not_hosted() {
    let sandbox = Sandbox::new();
    let row = format!("P{}F", "w".repeat(20_000));
    sandbox.write("crowd.ron", format!("(map: [{row:?}])"));
    let refused = sandbox.run("host crowd.ron --listen 127.0.0.1:0 --inputs walk.replay.ron");
    refused.exits(2).says("crowd.ron").says("2 MiB");
}

#[test]
fn each_duet_a_boss_and_a_level_with_dragging_can_be_played_over_a_bad_network() {
    for (seed, id) in (0..).zip(["duet-1", "duet-2", "duet-3", "4-boss", "bonus"]) {
        let path = format!("{PROJECT}/replays/{id}.replay.ron");
        let (replay, mut setup) = Replay::<Reprise>::open(path).unwrap();
        let network = Network::new(seed, Faults::BAD);
        let mut sides = network.links::<Reprise>().map(Session::<Reprise>::new);
        let name = LevelRef::Bundled(id.to_owned());
        sides[0].offer(Offer::new(name, Arc::clone(&setup.level), None).unwrap());
        for (player, side) in sides.iter_mut().enumerate() {
            side.set_script(replay.inputs(), player);
        }
        while sides.iter().any(|side| side.end().is_none()) {
            sides.iter_mut().for_each(|side| side.update(Frame::EMPTY));
            network.tick();
        }

        setup.players = 2;
        let mut run = Run::new(&setup);
        replay.inputs().frames_after(0).for_each(|it| run.step(it));
        assert!(run.state().finished() || !id.starts_with("duet"));
        for side in &sides {
            assert!(side.round().unwrap().confirmed() == run.state(), "{id}");
        }
    }
}
