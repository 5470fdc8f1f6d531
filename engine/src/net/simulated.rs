//! A bad network in memory, for tests, the fuzzer and the benchmark.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::{Code, Link, Socket};
use crate::sim::{Simulation, TICKS_PER_SECOND};
use crate::value::Random;

/// What happens to packets on their way.
#[derive(Clone)]
pub struct Faults {
    pub delay_ms: RangeInclusive<i32>,
    pub lost_percent: u8,
    pub doubled_percent: u8,
    pub spoiled_percent: u8,
}

impl Faults {
    pub const NONE: Self = Self {
        delay_ms: 0..=0,
        lost_percent: 0,
        doubled_percent: 0,
        spoiled_percent: 0,
    };
    pub const BAD: Self = Self {
        delay_ms: 25..=75,
        lost_percent: 10,
        doubled_percent: 2,
        spoiled_percent: 2,
    };

    /// The copies of a packet that arrive, each with its delay in milliseconds.
    pub fn apply(&self, packet: &[u8], random: &mut Random) -> Vec<(u64, Vec<u8>)> {
        if random.chance(self.lost_percent) {
            return Vec::new();
        }
        let copies = 1 + usize::from(random.chance(self.doubled_percent));
        let copy = |_| {
            let mut bytes = packet.to_vec();
            if random.chance(self.spoiled_percent) && !bytes.is_empty() {
                bytes[random.word() as usize % packet.len()] ^= 1 << random.range(0..=7);
            }
            (random.range(self.delay_ms.clone()) as u64, bytes)
        };
        (0..copies).map(copy).collect()
    }
}

#[derive(Clone)]
pub struct Packet {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
}

/// Clones are the same network.
#[derive(Clone)]
pub struct Network(Rc<RefCell<Wires>>);

struct Wires {
    faults: Faults,
    random: Random,
    ticks: u64,
    /// Each with the millisecond at which it arrives, in that order.
    on_the_way: Vec<(u64, Packet)>,
    sent: Vec<Packet>,
}

impl Wires {
    fn now_ms(&self) -> u64 {
        self.ticks * 1000 / u64::from(TICKS_PER_SECOND)
    }
}

impl Network {
    pub fn new(seed: u64, faults: Faults) -> Self {
        Self(Rc::new(RefCell::new(Wires {
            faults,
            random: Random::new(seed),
            ticks: 0,
            on_the_way: Vec::new(),
            sent: Vec::new(),
        })))
    }

    /// The host is computer 0.
    pub fn address(computer: u8, port: u16) -> SocketAddr {
        (Ipv4Addr::new(127, 0, 1, computer), port).into()
    }

    pub fn socket(&self, address: SocketAddr) -> impl Socket + use<> {
        (self.clone(), address)
    }

    pub fn host<S: Simulation>(&self, code: &Code) -> Link {
        Link::host::<S>(self.socket(Self::address(0, 1)), code)
    }

    pub fn join<S: Simulation>(&self, from: SocketAddr, code: &Code) -> Link {
        Link::join::<S>(self.socket(from), Self::address(0, 1), code)
    }

    /// A host's link, and that of a guest with the right code.
    pub fn links<S: Simulation>(&self) -> [Link; 2] {
        let code = Code::new("right").expect("it is not empty");
        let guest = self.join::<S>(Self::address(1, 1), &code);
        [self.host::<S>(&code), guest]
    }

    pub fn set_faults(&self, faults: Faults) {
        self.0.borrow_mut().faults = faults;
    }

    /// Lets a tick pass, and returns what was sent in it.
    pub fn tick(&self) -> Vec<Packet> {
        let wires = &mut *self.0.borrow_mut();
        wires.ticks += 1;
        std::mem::take(&mut wires.sent)
    }
}

impl Socket for (Network, SocketAddr) {
    fn send(&mut self, bytes: &[u8], to: SocketAddr) -> io::Result<()> {
        let (Network(wires), from) = (&self.0, self.1);
        let wires = &mut *wires.borrow_mut();
        for (delay_ms, bytes) in wires.faults.apply(bytes, &mut wires.random) {
            let due_ms = wires.now_ms() + delay_ms;
            let index = wires.on_the_way.partition_point(|&(ms, _)| ms <= due_ms);
            let packet = Packet { from, to, bytes };
            wires.on_the_way.insert(index, (due_ms, packet));
        }
        let bytes = bytes.to_vec();
        wires.sent.push(Packet { from, to, bytes });
        Ok(())
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let (Network(wires), address) = (&self.0, self.1);
        let wires = &mut *wires.borrow_mut();
        let is_due = |(ms, packet): &(u64, Packet)| *ms <= wires.now_ms() && packet.to == address;
        let index = wires.on_the_way.iter().position(is_due);
        let (_, packet) = wires.on_the_way.remove(index.ok_or(ErrorKind::WouldBlock)?);
        let length = packet.bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&packet.bytes[..length]);
        Ok((length, packet.from))
    }
}
