//! Driving the timer of a LiveSplit Server on this computer.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::Duration;

use crate::app::{Context, Notifier};
use crate::jobs::Queue;
use crate::replay::{LandmarkKind, Splits, long_clock};
use crate::value::Vec2;

/// How often the game's time is sent between splits.
const UPDATE_PERIOD_TICKS: u32 = 3;
const TIMEOUT: Duration = Duration::from_millis(500);
const START: &str = "starttimer";

#[derive(Default)]
pub(super) struct LiveSplit {
    /// The job that sends commands, once there has been one to send.
    sender: Option<Queue<String>>,
    /// While the timer runs: the splits that it has yet to get, as `splits` would write them.
    coming_splits: Option<Vec<Option<Vec2>>>,
}

impl LiveSplit {
    /// Starts the timer afresh, if the user has asked for that.
    pub fn start(&mut self, splits: &Splits, cx: &Context) {
        if cfg!(page) || !cx.preferences().livesplit {
            return;
        }
        self.sender.get_or_insert_with(|| {
            let mut connection = Connection {
                address: (Ipv4Addr::LOCALHOST, cx.preferences().livesplit_port).into(),
                stream: None,
                has_warned: false,
                notifier: cx.notices.notifier.clone(),
            };
            Queue::start("livesplit", move |command: String| {
                connection.send(&command)
            })
        });
        // Only a finished run shows all the splits. Until there is one, each split is sent.
        let route = splits
            .best()
            .map(|best| best.segments())
            .unwrap_or_default();
        self.coming_splits = Some(route.iter().map(|segment| segment.to).collect());
        self.send(START.to_owned());
    }

    /// Follows one tick of the run, which may have reached a split.
    pub fn follow(&mut self, tick: u32, split: Option<LandmarkKind>) {
        if self.coming_splits.is_none() {
            return;
        }
        if split.is_some() || tick.is_multiple_of(UPDATE_PERIOD_TICKS) {
            self.send(format!("setgametime {}", long_clock(tick)));
        }
        match split {
            Some(LandmarkKind::Split(place)) => self.split(Some(place)),
            Some(LandmarkKind::Finish) => {
                self.split(None);
                self.coming_splits = None;
            }
            _ => {}
        }
    }

    /// Skips the splits that the run has gone round, and ignores one that the timer lacks.
    fn split(&mut self, place: Option<Vec2>) {
        let Some(coming) = &mut self.coming_splits else {
            return;
        };
        let mut skipped = 0;
        if !coming.is_empty() {
            let Some(index) = coming.iter().position(|&other| other == place) else {
                return;
            };
            coming.drain(..=index);
            skipped = index;
        }
        for _ in 0..skipped {
            self.send("skipsplit".to_owned());
        }
        self.send("split".to_owned());
    }

    /// Resets a running timer. A finished one keeps its time until the next start.
    pub fn abandon(&mut self) {
        if self.coming_splits.take().is_some() {
            self.send("reset".to_owned());
        }
    }

    /// Lets the last commands get out before the program ends.
    pub fn close(&mut self, cx: &Context) {
        if let Some(job) = self.sender.take().and_then(|mut sender| sender.close()) {
            cx.worker.run("await LiveSplit", move || job.join());
        }
    }

    fn send(&self, command: String) {
        if let Some(sender) = &self.sender {
            sender.push(command);
        }
    }
}

struct Connection {
    address: SocketAddr,
    stream: Option<TcpStream>,
    has_warned: bool,
    notifier: Notifier,
}

impl Connection {
    fn send(&mut self, command: &str) {
        let sent = match command {
            START => self.start(),
            _ => self.write(command),
        };
        if sent.is_ok() {
            return;
        }
        self.stream = None;
        if !std::mem::replace(&mut self.has_warned, true) {
            let port = self.address.port();
            let message = format!("No LiveSplit Server answers on port {port}");
            self.notifier.toast(message);
        }
    }

    /// Connects if need be, so that the server can be started or restarted between runs.
    fn start(&mut self) -> io::Result<()> {
        if !self.stream.as_ref().is_some_and(is_open) {
            let stream = TcpStream::connect_timeout(&self.address, TIMEOUT)?;
            stream.set_nodelay(true)?;
            // A server that has stopped reading is dropped, and never waited for.
            stream.set_nonblocking(true)?;
            self.stream = Some(stream);
            self.has_warned = false;
        }
        // With its own game time paused, the timer shows only the ticks that it is told of.
        ["reset", START, "pausegametime"]
            .into_iter()
            .try_for_each(|command| self.write(command))
    }

    fn write(&mut self, command: &str) -> io::Result<()> {
        match &mut self.stream {
            Some(stream) => stream.write_all(format!("{command}\r\n").as_bytes()),
            None => Ok(()),
        }
    }
}

/// The server answers none of these commands, so it has nothing to read until it hangs up.
fn is_open(stream: &TcpStream) -> bool {
    let peeked = stream.peek(&mut [0]);
    peeked.is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
}
