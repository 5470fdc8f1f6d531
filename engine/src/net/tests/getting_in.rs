//! Who gets in, what the others are told, and what they cannot do.

use super::desyncs::Broken;
use super::*;
use crate::net::{Code, Link, Socket, TIMEOUT_TICKS};
use crate::sim::crew::Crew;

fn code(words: &str) -> Code {
    Code::new(words).unwrap()
}

/// Updates both until the guest is in, or else returns why it is not.
fn call(network: &Network, host: &mut Link, guest: &mut Link) -> Result<(), String> {
    for _ in 0..=TIMEOUT_TICKS {
        guest.update().map_err(|error| error.message().to_owned())?;
        if guest.is_connected() {
            return Ok(());
        }
        guest.send(b"guest");
        host.update().unwrap();
        host.send(b"host");
        network.tick();
    }
    panic!("the guest was told nothing");
}

#[test]
fn each_refusal_has_its_message_and_the_host_waits_on() {
    for seed in 0..40 {
        let network = Network::new(seed, Faults::BAD);
        let from = |port| Network::address(1, port);
        let mut host = network.host::<Crew>(&code("fox owl"));
        let mut try_as = |mut guest| call(&network, &mut host, &mut guest);

        let wrong = try_as(network.join::<Crew>(from(1), &code("fox owls")));
        assert_eq!(wrong.unwrap_err(), "the code is wrong");
        let other = try_as(network.join::<Broken>(from(2), &code("fox owl")));
        assert!(
            other
                .unwrap_err()
                .contains("another version: crew (rules 1")
        );
        assert_eq!(
            try_as(network.join::<Crew>(from(3), &code("Fox-Owl"))),
            Ok(())
        );
        let third = try_as(network.join::<Crew>(from(4), &code("fox owl")));
        assert_eq!(third.unwrap_err(), "the match is full");
    }
}

#[test]
fn with_no_host_a_guest_gives_up() {
    let network = Network::new(1, Faults::NONE);
    let [_, mut guest] = network.links::<Crew>();
    let mut elsewhere = Network::new(1, Faults::NONE).host::<Crew>(&code("right"));
    let error = call(&network, &mut elsewhere, &mut guest).unwrap_err();
    assert!(error.starts_with("there is no answer from"));
}

/// Has a new guesser call on every tick for six seconds. Returns how many get a verdict.
fn guesses_answered(computer_of: fn(u16) -> u8) -> usize {
    let network = Network::new(1, Faults::NONE);
    let [mut host, mut guest] = network.links::<Crew>();
    let mut answered = 0;
    for port in 2..362 {
        let from = Network::address(computer_of(port), port);
        let mut guesser = network.join::<Crew>(from, &code("wrong"));
        guesser.update().unwrap();
        host.update().unwrap();
        answered += usize::from(guesser.update().is_err());
        let [hello, answer] = &network.tick()[..] else {
            panic!("one `Hello` gets one answer");
        };
        assert!(answer.bytes.len() <= hello.bytes.len());
    }
    assert_eq!(call(&network, &mut host, &mut guest), Ok(()));
    answered
}

#[test]
fn guesses_are_limited_for_each_computer_and_for_all() {
    assert_eq!(guesses_answered(|_| 1), 6);
    assert_eq!(guesses_answered(|port| port as u8 | 1), 24);
}

#[test]
fn packets_that_are_copied_cut_or_sent_back_change_nothing_and_get_no_larger_answer() {
    let mut game = Match::<Crew>::new(1 << 30, 1, Faults::NONE);
    let stranger = Network::address(9, 9);
    let mut overheard = Vec::new();
    for tick in 0..400 {
        game.update_side(0, Frame::EMPTY);
        game.update_side(1, Frame::EMPTY);
        overheard.extend(game.network.tick());

        let packet = overheard[tick % 7 * overheard.len() / 7].clone();
        let cut = &packet.bytes[..tick % packet.bytes.len()];
        for bytes in [&packet.bytes[..], cut] {
            for (from, to) in [(packet.from, packet.to), (packet.to, packet.from)] {
                game.network.socket(from).send(bytes, to).unwrap();
            }
            let host = Network::address(0, 1);
            game.network.socket(stranger).send(bytes, host).unwrap();
            game.update_side(0, Frame::EMPTY);
            let sent = game.network.tick();
            let answers = sent.iter().filter(|packet| packet.to == stranger);
            assert!(answers.map(|it| it.bytes.len()).sum::<usize>() <= bytes.len());
        }
    }
    game.sides[0].leave();
    game.until(Match::has_ended);
    assert!(game.confirmed[0].len() > 200 && game.confirmed[0] == game.confirmed[1]);
}
