//! Holding a loopback port, in a way that other runs of `judge` can recognise.
//!
//! Whoever holds a port also holds a lock on a file named for it. So a port that is in use while
//! its file is free belongs to another program, and nothing has to be sent there to find that out.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};

use crate::base::{AdvisoryLock, Error, make_private};

/// The one port that cph-submit asks, and one of those that Competitive Companion sends to.
pub(crate) const EXTENSION_PORT: u16 = 27121;

/// Where one user's runs of `judge` meet, given the cache folder.
pub(crate) fn state_folder(cache: &Path) -> PathBuf {
    cache.join("handover")
}

/// Why a port cannot be had.
#[derive(Debug)]
pub(crate) enum Unavailable {
    Judge,
    OtherProgram,
    Failed(io::Error),
}

impl Unavailable {
    pub(crate) fn error(&self, number: u16) -> Error {
        let elsewhere = "use `--port 10043`, which Competitive Companion also sends to";
        let elsewhere = if number == 10043 { "choose another with `--port N`" } else { elsewhere };
        match self {
            Self::Judge => Error::new(
                format!(
                    "port {number} is in use by another `judge listen`, or a `judge submit` that is waiting"
                ),
                format!("stop that one, or {elsewhere}"),
            ),
            Self::OtherProgram => Error::new(
                format!("port {number} is in use by another program, such as an editor with cph"),
                format!("close it, or {elsewhere}"),
            ),
            Self::Failed(error) => {
                Error::io(&format!("listen on port {number}"), error).with_remedy(elsewhere)
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct Port {
    /// Closed before the lock is given up.
    listeners: Vec<TcpListener>,
    _lock: Option<File>,
    pub(crate) number: u16,
    pub(super) state: PathBuf,
}

impl Port {
    /// Listens on `number`, or on a free port if that is 0.
    pub(crate) fn open(number: u16, state: &Path) -> Result<Self, Unavailable> {
        if number == 0 {
            // The system picks a port that is free for IPv4, which is not always free for IPv6.
            let (listeners, number) = (0..8).fold(bind(0), |bound, _| bound.or_else(|_| bind(0)))?;
            return Ok(Self { _lock: lock(number, state)?, listeners, number, state: state.to_owned() });
        }
        let lock = lock(number, state)?;
        Ok(Self { listeners: bind(number)?.0, _lock: lock, number, state: state.to_owned() })
    }

    /// The connections that are waiting, at most one for each address.
    pub(super) fn accept(&self) -> impl Iterator<Item = TcpStream> {
        self.listeners.iter().filter_map(|listener| Some(listener.accept().ok()?.0))
    }
}

/// Problems can be received without the lock, so a folder that cannot be written to is no failure.
fn lock(number: u16, state: &Path) -> Result<Option<File>, Unavailable> {
    let file = make_private(state).and_then(|()| File::create(state.join(format!("{number}.lock"))));
    let Ok(file) = file else { return Ok(None) };
    match file.try_hold() {
        Err(TryLockError::WouldBlock) => Err(Unavailable::Judge),
        _ => Ok(Some(file)),
    }
}

fn bind(number: u16) -> Result<(Vec<TcpListener>, u16), Unavailable> {
    let both = || {
        let first = TcpListener::bind((Ipv4Addr::LOCALHOST, number))?;
        let number = first.local_addr()?.port();
        let mut listeners = vec![first];
        match TcpListener::bind((Ipv6Addr::LOCALHOST, number)) {
            Ok(second) => listeners.push(second),
            // Browsers try this address first, so its holder would get the requests.
            Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
            Err(_) => {}
        }
        listeners.iter().try_for_each(|listener| listener.set_nonblocking(true))?;
        Ok((listeners, number))
    };
    both().map_err(|error: io::Error| match error.kind() {
        ErrorKind::AddrInUse => Unavailable::OtherProgram,
        _ => Unavailable::Failed(error),
    })
}
