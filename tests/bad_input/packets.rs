//! What the other player may send: anything at all, with the right code.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use reprise::engine::files::Data;
use reprise::engine::net::simulated::{Faults, Network};
use reprise::engine::net::{Link, Offer, Session, Socket};
use reprise::engine::replay::{Inputs, LevelRef};
use reprise::engine::sim::{Frame, Simulation};
use reprise::engine::text::Source;
use reprise::engine::value::Vec2;
use reprise::engine::{Error, Result};
use reprise::{Action, Reprise};

use super::pieces;

/// A signed packet has its sender's number before its payload, and a tag after it.
const TAG_BYTES: usize = 32;
const TICKS: u32 = 40;

static LEVEL: LazyLock<Arc<<Reprise as Simulation>::Level>> = LazyLock::new(|| {
    let source = Source::new("", "(map: [\"..P.o........F\", \"##############\"])");
    let data = Data::new(Reprise::files());
    Arc::new(Reprise::read_level(source.root().unwrap(), Some(&data)).unwrap())
});

fn scripted(link: Link, player: usize) -> Session<Reprise> {
    let mut script = Inputs::default();
    for tick in 0..TICKS as i32 / 2 {
        let frame = Frame::from_iter([Action::Right]).pointing(Vec2::new(tick, 9));
        script.push(2, frame).unwrap();
    }
    let mut session = Session::new(link);
    session.set_script(&script, 0);
    if player == 0 {
        let name = LevelRef::Bundled("small".to_owned());
        session.offer(Offer::new(name, Arc::clone(&LEVEL), None).unwrap());
    }
    session
}

/// For each side of an honest match: the side's number, and then all that it has sent.
pub fn samples() -> Vec<Vec<u8>> {
    let network = Network::new(1, Faults::NONE);
    let [host, guest] = network.links::<Reprise>();
    let mut sides = [scripted(host, 0), scripted(guest, 1)];
    let mut sent = [vec![vec![0]], vec![vec![1]]];
    while sides.iter().any(|side| side.end().is_none()) {
        sides.iter_mut().for_each(|side| side.update(Frame::EMPTY));
        for packet in network.tick() {
            let sender = usize::from(packet.to == Network::address(0, 1));
            let is_signed = packet.bytes[0] < 2;
            sent[sender].push(match is_signed {
                true => packet.bytes[1..packet.bytes.len() - TAG_BYTES].to_vec(),
                false => packet.bytes[..packet.bytes.len() - 4].to_vec(),
            });
        }
    }
    sent.map(|parts| parts.join(pieces::SEPARATOR)).into()
}

/// Sends each part to an honest side: first with a valid CRC, and then signed.
///
/// It has to end its match by itself. The bytes count as accepted if it has played to the end.
pub fn read(bytes: &[u8], _: &Path) -> Result<()> {
    let parts = pieces::split_parts(bytes);
    let liar_is_host = parts[0] == [0];
    let network = Network::new(1, Faults::NONE);
    let [host, guest] = network.links::<Reprise>();
    let (mut liar, mut victim) = match liar_is_host {
        true => (host, scripted(guest, 1)),
        false => (guest, scripted(host, 0)),
    };

    let mut stranger = network.socket(Network::address(9, 9));
    let to = Network::address(liar_is_host.into(), 1);
    for part in parts.iter().take(3) {
        let packet = [part, &crc32fast::hash(part).to_le_bytes()[..]].concat();
        stranger.send(&packet, to).unwrap();
    }
    // The liar's first signed packet connects it.
    for _ in 0..4 {
        liar.update().unwrap();
        liar.send(&[]);
        victim.update(Frame::EMPTY);
    }
    assert!(victim.is_connected());

    for part in &parts[1..] {
        liar.send(part);
        victim.update(Frame::EMPTY);
        liar.update().unwrap();
        network.tick();
    }
    for _ in 0..600 {
        victim.update(Frame::EMPTY);
    }
    assert!(victim.end().is_some(), "it hangs");
    match victim.round() {
        Some(round) if round.is_done() && round.confirmed().tick() == TICKS => Ok(()),
        _ => Err(Error::new("the match was cut short")),
    }
}
