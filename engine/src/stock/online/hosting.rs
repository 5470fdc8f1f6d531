//! What a host has: a port, a code, and the levels to choose from.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use crate::files::Data;
use crate::net::{Code, DEFAULT_PORT, Link, Offer, Session, Udp, own_addresses};
use crate::replay::{LevelRef, level_ids};
use crate::sim::{Setup, Simulation};
use crate::wording::printable;
use crate::{Error, Result};

pub(crate) struct Hosting<S: Simulation> {
    pub listen: SocketAddr,
    pub code: Code,
    pub seed: Option<u64>,
    /// There is at least one.
    pub levels: Vec<(LevelRef, Arc<S::Level>)>,
    pub chosen: usize,
    /// Where a guest may find this host, once the port is open.
    pub addresses: Vec<SocketAddr>,
}

impl<S: Simulation> Hosting<S> {
    pub fn new(levels: Vec<(LevelRef, Arc<S::Level>)>) -> Result<Self> {
        Setup::<S>::check_players(2)?;
        if levels.is_empty() {
            return Err(Error::new("the game has no levels"));
        }
        Ok(Self {
            listen: (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            code: Code::random()?,
            seed: None,
            levels,
            chosen: 0,
            addresses: Vec::new(),
        })
    }

    pub fn of_bundled_levels(data: &Data) -> Result<Self> {
        let load = |id| {
            let name = LevelRef::Bundled(id);
            let level = Arc::new(name.load::<S>(data)?);
            Ok((name, level))
        };
        let levels: Result<_> = level_ids(data).into_iter().map(load).collect();
        Self::new(levels?)
    }

    /// Opens the port, with the chosen level on offer.
    pub fn open(&mut self) -> Result<Session<S>> {
        let offer = self.offer()?;
        let (socket, address) = Udp::listen(self.listen)?;
        // To host again is to use the same port, even if the system chose it.
        self.listen = address;
        self.addresses = own_addresses(address);
        let mut session = Session::new(Link::host::<S>(socket, &self.code));
        session.offer(offer);
        Ok(session)
    }

    pub fn offer(&self) -> Result<Offer<S>> {
        let (name, level) = self.levels[self.chosen].clone();
        Offer::new(name, level, self.seed)
    }

    /// A level's id or file name, and its title.
    pub fn label(&self, index: usize) -> String {
        let (name, level) = &self.levels[index];
        let title = S::level_name(level).unwrap_or_default();
        printable(format!("{}  {title}", name.slug()).trim_end())
    }
}
