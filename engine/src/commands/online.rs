//! The commands `host` and `join`, in a window or with the inputs of a replay.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::environment::{print_escaped, warn_if_truncated};
use super::play::destination;
use super::window::open_window_with;
use super::{Environment, Exit};
use crate::app::{catch_signals, print_error, print_message};
use crate::net::{Code, End, Link, Recordings, Session, Ticker, Udp, find_host};
use crate::replay::{LevelRef, ReplayFile, Update, embedded_level};
use crate::sim::{Frame, Setup, Simulation};
use crate::stock::{Hooks, Hosting, Online, View, print_update};
use crate::stop::Stop;
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Host {
    /// A bundled level's id, or the path of a level, a pack or a replay
    level: PathBuf,
    /// The address and the UDP port to wait on. Port 0 is any free one [default: 0.0.0.0:7460]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
    /// The code that lets the guest in [default: four random words]
    #[arg(long, value_name = "WORDS")]
    code: Option<String>,
    /// Seed the run's random numbers [default: the level's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    side: Side,
}

#[derive(clap::Args)]
pub(super) struct Join {
    /// What the host has printed or shown. The port may be left out if it is 7460
    #[arg(value_name = "ADDRESS:PORT")]
    address: String,
    /// The host's code
    #[arg(long, value_name = "WORDS")]
    code: String,
    #[command(flatten)]
    side: Side,
}

#[derive(clap::Args)]
struct Side {
    /// Record to this file. If it is taken, as by an earlier level, a number is added
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play this replay's inputs, with no window, until they or the level end
    #[arg(long, value_name = "REPLAY")]
    inputs: Option<PathBuf>,
}

impl Host {
    pub fn run<V: View>(self, environment: &Environment, hooks: &Hooks<V>) -> Result<Exit> {
        let mut hosting = self.levels(environment, hooks).map_err(Error::unusable)?;
        hosting.seed = self.seed;
        hosting.listen = self.listen.unwrap_or(hosting.listen);
        if let Some(code) = &self.code {
            hosting.code = Code::new(code)?;
        }
        if self.side.inputs.is_some() {
            return self.side.play_inputs(|| open(&mut hosting), environment);
        }
        let start = || {
            let session = open(&mut hosting)?;
            Ok(Online::hosting(hosting, Some(session)))
        };
        self.side.play_live(start, environment, hooks)
    }

    /// A bundled level brings the others along, to go on to.
    fn levels<V: View>(
        &self,
        environment: &Environment,
        hooks: &Hooks<V>,
    ) -> Result<Hosting<V::Game>> {
        let data = &environment.data;
        let mut levels = Vec::new();
        if let Some(game) = hooks.whole_game(&self.level, data)? {
            levels.push((game.first, game.setup.level));
            let later = game.setup.series.iter().flat_map(|series| &series.later);
            let named = |(name, level): &(String, _)| {
                (LevelRef::named(name, "".as_ref()), Arc::clone(level))
            };
            levels.extend(later.map(named));
        } else if let name @ LevelRef::Bundled(_) = environment.find_level(&self.level)? {
            let mut hosting = Hosting::of_bundled_levels(data)?;
            let index = hosting.levels.iter().position(|(other, _)| *other == name);
            hosting.chosen = index.unwrap_or(0);
            return Ok(hosting);
        } else if let Some(level) = embedded_level::<V::Game>(&self.level, data)? {
            return Hosting::new(vec![level]);
        } else {
            let name = LevelRef::File(self.level.clone());
            let level = environment.load_level::<V::Game>(&name)?;
            levels.push((name, Arc::new(level)));
        }
        for (name, level) in &levels {
            name.load_art::<V::Game>(level, data);
        }
        Hosting::new(levels)
    }
}

/// Opens the port, and prints the command for the guest.
fn open<S: Simulation>(hosting: &mut Hosting<S>) -> Result<Session<S>> {
    let session = hosting.open()?;
    print_message("Waiting for a friend, who joins with:");
    for address in &hosting.addresses {
        // Some shells take the brackets of an IPv6 address for a pattern.
        let quote = if address.is_ipv6() { "\"" } else { "" };
        let code = hosting.code.for_shell();
        print_escaped(&format!(
            "{} join {quote}{address}{quote} --code {code}",
            S::NAME
        ))?;
    }
    Ok(session)
}

impl Join {
    pub fn run<V: View>(self, environment: &Environment, hooks: &Hooks<V>) -> Result<Exit> {
        Setup::<V::Game>::check_players(2)?;
        let code = Code::new(&self.code)?;
        let host = find_host(&self.address)?;
        let call = || {
            let link = Link::join::<V::Game>(Udp::connect(host)?, host, &code);
            Ok(Session::new(link))
        };
        if self.side.inputs.is_some() {
            return self.side.play_inputs(call, environment);
        }
        // No window opens for a guest who does not get in.
        let start = || {
            let mut session = call()?;
            let mut ticker = Ticker::default();
            while !session.is_connected() {
                ticker.wait();
                session.update(Frame::EMPTY);
                if let Some(End::Failed(error)) = session.end() {
                    return Err(error.clone());
                }
            }
            Ok(Online::joined(session, host, &code))
        };
        self.side.play_live(start, environment, hooks)
    }
}

impl Side {
    /// `start` is called only once there is known to be a display.
    fn play_live<V: View>(
        self,
        start: impl FnOnce() -> Result<Online<V>>,
        environment: &Environment,
        hooks: &Hooks<V>,
    ) -> Result<Exit> {
        let destination = destination(self.record)?;
        open_window_with::<V>(environment, || {
            let scene = start()?.recording_to(destination);
            Ok(Box::new((hooks.wrap_online)(scene, &environment.data)?))
        })
    }

    fn play_inputs<S: Simulation>(
        self,
        start: impl FnOnce() -> Result<Session<S>>,
        environment: &Environment,
    ) -> Result<Exit> {
        let opened = ReplayFile::<S>::open(&self.inputs.unwrap_or_default())?;
        warn_if_truncated(&opened);
        let has_failed_to_save = Arc::new(AtomicBool::new(false));
        let has_failed = Arc::clone(&has_failed_to_save);
        let notify = move |update| match update {
            Update::Failed(error) => {
                print_error("error", &error);
                has_failed.store(true, Ordering::Relaxed);
            }
            update => print_update(&update),
        };
        let home = environment.home()?;
        let mut recordings = Recordings::new(home, destination(self.record)?, notify);
        let stop = Stop::on_flag(catch_signals()?);

        let mut session = start()?;
        // A replay of one player serves either side.
        let player = session.player().min(opened.replay.header.players - 1);
        session.set_script(opened.replay.inputs(), player);
        let script_ticks = opened.replay.inputs().ticks();
        let end = play_to_end(&mut session, &mut recordings, &stop);

        let last = session.round().map(|round| round.confirmed());
        let is_whole = last.is_some_and(|state| state.is_over() || state.tick() == script_ticks);
        match end {
            End::Desync => return Err(recordings.report_desync(&session)),
            End::Failed(error) => return Err(error),
            End::PeerLeft if !is_whole => print_message("The other player has left."),
            End::Left | End::PeerLeft => {}
        }
        Ok(match has_failed_to_save.load(Ordering::Relaxed) {
            true => Exit::Unable,
            false => Exit::Yes,
        })
    }
}

/// Runs a match in real time, and waits for its recording.
fn play_to_end<S: Simulation>(
    session: &mut Session<S>,
    recordings: &mut Recordings<S>,
    stop: &Stop,
) -> End {
    let mut ticker = Ticker::default();
    let mut saving = None;
    loop {
        ticker.wait();
        if stop.is_due() {
            session.leave();
        }
        session.update(Frame::EMPTY);
        saving = recordings.follow(session, stop).or(saving);
        if let Some(end) = session.end() {
            if let Some(saving) = saving {
                saving.join();
            }
            return end.clone();
        }
    }
}
