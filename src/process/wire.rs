//! Messages between the harness and a launcher: a length, then JSON, with open files attached.

use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::execution::{Execution, Invocation};
use super::sys::{check, retry};
use crate::process::Limits;

/// The first argument that makes the `judge` binary act as a launcher.
pub(super) const LAUNCHER_FLAG: &str = "--internal-launcher";
/// The folder, within a launcher's scratch folder, that its programs run in.
pub(super) const WORK: &str = "work";
/// The folder beside it that programs may write to as well, and that is kept between runs.
pub(super) const SHARED: &str = "shared";
/// The folder of the files that catch their output. They may write to those, but not replace them.
pub(super) const STREAMS: &str = "streams";
/// The argument, after the scratch folder, that asks a launcher to confine its programs.
pub(super) const CONFINE: &str = "confine";

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    /// Comes with the program's stdin, stdout and stderr.
    Run { invocation: Invocation, limits: Limits, wall: std::time::Duration },
    /// Ends the running program, if it has not just ended.
    Stop,
}

/// How the program ran, or the `errno` that kept it from starting.
pub(super) type Reply = Result<Execution, i32>;

const MOST_FILES: usize = 3;
type Length = [u8; 4];
/// Room for one control message with [`MOST_FILES`] descriptors, aligned as its header must be.
type Control = [u64; 8];

fn header(bytes: &mut libc::iovec) -> libc::msghdr {
    // SAFETY: all zeroes is a valid `msghdr`: null pointers and zero lengths.
    let mut header: libc::msghdr = unsafe { std::mem::zeroed() };
    header.msg_iov = bytes;
    header.msg_iovlen = 1;
    header
}

pub(super) fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    files: &[BorrowedFd<'_>],
) -> io::Result<()> {
    assert!(files.len() <= MOST_FILES);
    let mut frame = Length::default().to_vec();
    serde_json::to_writer(&mut frame, message)?;
    let length: Length = ((frame.len() - size_of::<Length>()) as u32).to_ne_bytes();
    frame[..length.len()].copy_from_slice(&length);

    let mut bytes = libc::iovec { iov_base: frame.as_mut_ptr().cast(), iov_len: frame.len() };
    let mut control = Control::default();
    let mut header = header(&mut bytes);
    if !files.is_empty() {
        let size = size_of_val(files) as u32;
        header.msg_control = control.as_mut_ptr().cast();
        // SAFETY: `control` is aligned and large enough for the one message that is written into
        // it, and a `BorrowedFd` has the layout of a descriptor.
        unsafe {
            header.msg_controllen = libc::CMSG_SPACE(size) as _;
            let attachment = libc::CMSG_FIRSTHDR(&header);
            (*attachment).cmsg_level = libc::SOL_SOCKET;
            (*attachment).cmsg_type = libc::SCM_RIGHTS;
            (*attachment).cmsg_len = libc::CMSG_LEN(size) as _;
            std::ptr::copy_nonoverlapping(files.as_ptr().cast(), libc::CMSG_DATA(attachment), size as usize);
        }
    }
    // SAFETY: `header` points only at `bytes`, `frame` and `control`, which outlive the call.
    let sent = retry(|| check(unsafe { libc::sendmsg(socket.as_raw_fd(), &header, 0) }))?;
    socket.write_all(&frame[sent as usize..])
}

/// Waits for a message. A closed socket is an `UnexpectedEof`.
pub(super) fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = Length::default();
    let mut bytes = libc::iovec { iov_base: length.as_mut_ptr().cast(), iov_len: length.len() };
    let mut control = Control::default();
    let mut header = header(&mut bytes);
    header.msg_control = control.as_mut_ptr().cast();
    header.msg_controllen = size_of::<Control>() as _;
    // SAFETY: `header` points only at `bytes`, `length` and `control`, which outlive the call.
    let received = retry(|| check(unsafe { libc::recvmsg(socket.as_raw_fd(), &mut header, 0) }))?;

    let mut files = Vec::new();
    // SAFETY: the kernel wrote at most one control message, and the descriptors in it are new, so
    // nothing else owns them.
    unsafe {
        if let Some(attachment) = libc::CMSG_FIRSTHDR(&header).as_ref() {
            let count =
                (attachment.cmsg_len as u64 - u64::from(libc::CMSG_LEN(0))) as usize / size_of::<RawFd>();
            let descriptors = libc::CMSG_DATA(libc::CMSG_FIRSTHDR(&header)).cast::<RawFd>();
            for index in 0..count {
                let descriptor = descriptors.add(index).read_unaligned();
                libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
                files.push(OwnedFd::from_raw_fd(descriptor));
            }
        }
    }
    socket.read_exact(&mut length[received as usize..])?;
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
