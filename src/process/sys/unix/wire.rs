//! Messages between the harness and a launcher: a length, then JSON, with open files attached.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::calls::retry;
use crate::process::execution::{Execution, Invocation};
use crate::process::limits::Limits;

/// The first argument that makes the `judge` binary act as a launcher.
pub(super) const LAUNCHER_FLAG: &str = "--internal-launcher";
/// The argument, after the scratch folder, that asks a launcher to confine its programs.
pub(super) const CONFINE: &str = "confine";

#[derive(Serialize, Deserialize)]
pub(super) enum LauncherRequest {
    /// Comes with the program's stdin, stdout and stderr. Without an `invocation`, it is the last one again.
    Run { invocation: Option<Box<Invocation>>, limits: Limits, wall: std::time::Duration },
    /// Ends the running program, if it has not just ended.
    Stop,
}

/// How the program ran, or the `errno` that kept it from starting.
pub(super) type LauncherReply = Result<Execution, i32>;

const MOST_FILES: usize = 3;
type Length = [u8; 4];
const ROOM_FOR_FILES: usize = rustix::cmsg_space!(ScmRights(MOST_FILES));

pub(super) fn send(
    socket: &UnixStream,
    message: &impl Serialize,
    files: &[BorrowedFd<'_>],
) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    send_bytes(socket, &[&(body.len() as u32).to_ne_bytes()[..], &body].concat(), files)
}

pub(super) fn send_bytes(mut socket: &UnixStream, frame: &[u8], files: &[BorrowedFd<'_>]) -> io::Result<()> {
    let mut room = [MaybeUninit::uninit(); ROOM_FOR_FILES];
    let mut attached = SendAncillaryBuffer::new(&mut room);
    assert!(files.is_empty() || attached.push(SendAncillaryMessage::ScmRights(files)));
    let sent = retry(|| sendmsg(socket, &[IoSlice::new(frame)], &mut attached, SendFlags::empty()))?;
    socket.write_all(&frame[sent..])
}

/// Waits for a message. A closed socket is an `UnexpectedEof`.
pub(super) fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = Length::default();
    let mut room = [MaybeUninit::uninit(); ROOM_FOR_FILES];
    let mut attached = RecvAncillaryBuffer::new(&mut room);
    let received =
        retry(|| recvmsg(socket, &mut [IoSliceMut::new(&mut length)], &mut attached, RecvFlags::empty()))?;
    let files: Vec<OwnedFd> = match attached.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(files)) => files.collect(),
        _ => Vec::new(),
    };
    // Not every Unix can set this while it receives them.
    files.iter().try_for_each(|file| fcntl_setfd(file, FdFlags::CLOEXEC))?;
    socket.read_exact(&mut length[received.bytes..])?;
    let mut body = vec![0; u32::from_ne_bytes(length) as usize];
    socket.read_exact(&mut body)?;
    Ok((serde_json::from_slice(&body)?, files))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use std::os::fd::AsFd;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn messages_arrive_apart_with_their_own_files(messages in prop::collection::vec((".{0,20}", 0..=MOST_FILES), 0..5)) {
            let (near, far) = UnixStream::pair().unwrap();
            let file = tempfile::tempfile().unwrap();
            for (text, files) in &messages {
                send(&near, text, &vec![file.as_fd(); *files]).unwrap();
            }
            near.shutdown(std::net::Shutdown::Write).unwrap();
            for message in messages {
                let (text, files) = receive::<String>(&far).unwrap();
                prop_assert_eq!((text, files.len()), message);
            }
            prop_assert_eq!(receive::<String>(&far).unwrap_err().kind(), io::ErrorKind::UnexpectedEof);
        }
    }
}
