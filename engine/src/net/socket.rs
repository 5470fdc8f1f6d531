//! UDP, and the addresses that people type.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use crate::{Error, Result};

pub(crate) const DEFAULT_PORT: u16 = 7460;

/// Sends and receives packets, and never waits. Tests have one that needs no network.
pub trait Socket {
    fn send(&mut self, packet: &[u8], to: SocketAddr) -> io::Result<()>;

    /// Fails with [`ErrorKind::WouldBlock`] if no packet is waiting.
    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)>;
}

pub(crate) struct Udp {
    socket: UdpSocket,
    is_connected: bool,
}

impl Udp {
    /// Opens a port. Returns its address too, in which a port of 0 has become a free one.
    pub fn listen(address: SocketAddr) -> Result<(Self, SocketAddr)> {
        let open = || {
            let socket = UdpSocket::bind(address)?;
            socket.set_nonblocking(true)?;
            let address = socket.local_addr()?;
            let udp = Self {
                socket,
                is_connected: false,
            };
            Ok((udp, address))
        };
        open().map_err(|error: io::Error| {
            let (cause, help) = match error.kind() {
                ErrorKind::AddrInUse => (
                    "the port is in use".to_owned(),
                    "close the other game, or give `host --listen` another port",
                ),
                _ => (error.to_string(), "0.0.0.0:7460 suits most computers"),
            };
            let error = Error::new(format_args!("cannot host at {address}: {cause}"));
            error.help(help).unusable()
        })
    }

    /// Opens a socket to which the system passes only the packets of `host`.
    pub fn connect(host: SocketAddr) -> Result<Self> {
        let own_ip = match host.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => IpAddr::V4(Ipv4Addr::LOCALHOST),
            IpAddr::V6(ip) if ip.is_loopback() => IpAddr::V6(Ipv6Addr::LOCALHOST),
            IpAddr::V4(_) => IpAddr::V4(Ipv4Addr::UNSPECIFIED),
            IpAddr::V6(_) => IpAddr::V6(Ipv6Addr::UNSPECIFIED),
        };
        let open = || {
            let socket = UdpSocket::bind((own_ip, 0))?;
            socket.connect(host)?;
            socket.set_nonblocking(true)?;
            Ok(Self {
                socket,
                is_connected: true,
            })
        };
        open().map_err(|error: io::Error| {
            Error::new(format_args!("cannot reach {host}: {error}")).unusable()
        })
    }
}

impl Socket for Udp {
    fn send(&mut self, packet: &[u8], to: SocketAddr) -> io::Result<()> {
        // macOS refuses an address for a socket that has one already.
        if self.is_connected {
            self.socket.send(packet)?;
        } else {
            self.socket.send_to(packet, to)?;
        }
        Ok(())
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        self.socket.recv_from(buffer)
    }
}

/// Reads an address or a computer's name, with or without a port. A name can take a while.
pub(crate) fn find_host(typed: &str) -> Result<SocketAddr> {
    let typed = typed.trim();
    // An IPv6 address has colons of its own, and may keep its brackets when its port is left out.
    let unbracketed = typed.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let found = if let Ok(ip) = unbracketed.unwrap_or(typed).parse::<IpAddr>() {
        Ok(vec![SocketAddr::new(ip, DEFAULT_PORT)].into_iter())
    } else if typed.contains(':') {
        typed.to_socket_addrs()
    } else {
        (typed, DEFAULT_PORT).to_socket_addrs()
    };
    // A host listens on IPv4 unless it is told otherwise.
    let address = found.into_iter().flatten().min_by_key(SocketAddr::is_ipv6);
    let address = address.filter(|address| address.port() != 0);
    address.ok_or_else(|| {
        Error::new(format_args!("`{typed}` is not an address that is known"))
            .help("an address looks like 192.168.1.20:7460")
            .unusable()
    })
}

/// The addresses at which a guest may find a host that listens at `address`. There is at least one.
pub(crate) fn own_addresses(address: SocketAddr) -> Vec<SocketAddr> {
    let mut interfaces = Vec::new();
    if address.ip().is_unspecified() {
        interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    }
    interfaces.retain(|it| it.ip().is_ipv4() == address.is_ipv4() && !it.is_link_local());
    if interfaces.iter().any(|it| !it.is_loopback()) {
        interfaces.retain(|it| !it.is_loopback());
    }
    if interfaces.is_empty() {
        return vec![address];
    }
    let with_port = |it: if_addrs::Interface| SocketAddr::new(it.ip(), address.port());
    interfaces.into_iter().map(with_port).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_lack_its_port() {
        for (typed, meant) in [
            (" 127.0.0.1 ", "127.0.0.1:7460"),
            ("127.0.0.1:9", "127.0.0.1:9"),
            ("::1", "[::1]:7460"),
            ("[::1]", "[::1]:7460"),
            ("[::1]:9", "[::1]:9"),
        ] {
            assert_eq!(find_host(typed).unwrap().to_string(), meant);
        }
        for typed in ["127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1:"] {
            assert!(find_host(typed).is_err(), "{typed}");
        }
    }
}
