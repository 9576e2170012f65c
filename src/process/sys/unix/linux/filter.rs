//! A seccomp filter that leaves a program no way to a network, to the user's keyrings, or to a file's permissions.
//!
//! Landlock alone would not do: it covers UDP and Unix sockets only in the newest kernels.

use std::io;

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter};

use super::super::calls::check;

/// One of the ways in which a program can call the kernel.
struct Abi {
    /// Its `AUDIT_ARCH`.
    id: u32,
    refused: &'static [c_long],
    /// The calls that set a file's permissions, owner, times or attributes, which Landlock does not cover. They seem to
    /// succeed, since copying a file makes some of them.
    ignored: &'static [c_long],
    socket_pair: c_long,
}

/// `io_uring` can make a socket without the call for that.
const REFUSED: &[c_long] =
    &[libc::SYS_socket, libc::SYS_io_uring_setup, libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl];

/// `fchmodat2`, `setxattrat` and `removexattrat` have the same numbers everywhere.
const IGNORED: [c_long; 3] = [452, 463, 466];

/// The processor's own, and that of its 32-bit programs, which on x86 also have `socketcall`.
const ABIS: &[Abi] = if cfg!(target_arch = "x86_64") {
    &[
        Abi {
            id: 0xC000_003E,
            ignored: &[90, 91, 92, 93, 94, 132, 188, 189, 190, 197, 198, 199, 235, 260, 261, 268, 280],
            refused: REFUSED,
            socket_pair: libc::SYS_socketpair,
        },
        Abi {
            id: 0x4000_0003,
            ignored: &[
                15, 16, 30, 94, 95, 182, 198, 207, 212, 226, 227, 228, 235, 236, 237, 271, 298, 299, 306,
                320, 412,
            ],
            refused: &[359, 425, 286, 287, 288, 102],
            socket_pair: 360,
        },
    ]
} else if cfg!(target_arch = "aarch64") {
    &[
        Abi {
            id: 0xC000_00B7,
            ignored: &[5, 6, 7, 14, 15, 16, 52, 53, 54, 55, 88],
            refused: REFUSED,
            socket_pair: libc::SYS_socketpair,
        },
        Abi {
            id: 0x4000_0028,
            ignored: &[
                15, 16, 94, 95, 182, 198, 207, 212, 226, 227, 228, 235, 236, 237, 269, 325, 326, 333, 348,
                412,
            ],
            refused: &[281, 425, 309, 310, 311],
            socket_pair: 288,
        },
    ]
} else {
    &[]
};

/// Places in the kernel's `seccomp_data`.
const CALL: u32 = 0;
const ABI: u32 = 4;
const SECOND_ARGUMENT: u32 = 24;
/// The bit that tells a call of the x32 ABI from the same one of x86-64.
const X32: u32 = 1 << 30;
const SOCKET_KIND: u32 = 0xF;

const ALLOW: sock_filter = step(BPF_RET, libc::SECCOMP_RET_ALLOW);
const IGNORE: sock_filter = step(BPF_RET, libc::SECCOMP_RET_ERRNO);
const REFUSE: sock_filter = step(BPF_RET, libc::SECCOMP_RET_ERRNO | libc::EACCES as u32);

const fn step(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn load(place: u32, mask: u32) -> Vec<sock_filter> {
    vec![step(BPF_LD | BPF_W | BPF_ABS, place), step(BPF_ALU | BPF_AND, mask)]
}

/// Takes `steps`, which must end in an answer, if what was loaded is `value`.
fn when(value: u32, steps: &[sock_filter]) -> Vec<sock_filter> {
    [&[sock_filter { jf: steps.len() as u8, ..step(BPF_JMP | BPF_JEQ, value) }], steps].concat()
}

pub(super) fn program() -> Vec<sock_filter> {
    // A pair of datagram sockets can send to any address. The other kinds are no more than a pipe.
    let mut pair = load(SECOND_ARGUMENT, SOCKET_KIND);
    pair.extend(
        [libc::SOCK_STREAM, libc::SOCK_SEQPACKET].iter().flat_map(|&kind| when(kind as u32, &[ALLOW])),
    );
    pair.push(REFUSE);

    let mut program = load(ABI, u32::MAX);
    for abi in ABIS {
        let mut steps = load(CALL, !X32);
        steps.extend(abi.refused.iter().flat_map(|&call| when(call as u32, &[REFUSE])));
        steps.extend(abi.ignored.iter().chain(&IGNORED).flat_map(|&call| when(call as u32, &[IGNORE])));
        steps.extend(when(abi.socket_pair as u32, &pair));
        steps.push(ALLOW);
        program.extend(when(abi.id, &steps));
    }
    program.push(REFUSE);
    program
}

pub(super) fn is_available() -> bool {
    let action = libc::SECCOMP_RET_ERRNO;
    // SAFETY: the pointer is to a live local.
    !ABIS.is_empty()
        && unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_GET_ACTION_AVAIL, 0, &raw const action) }
            == 0
}

/// Binds this thread for good, and all that it starts, to the `steps` of [`program`]. Async-signal-safe.
pub(super) fn install(steps: &[sock_filter]) -> io::Result<()> {
    let program = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_ptr().cast_mut() };
    // Without the flag, kernels before 5.16 slow a filtered program down to guard it against speculation.
    let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    rustix::thread::set_no_new_privs(true)?;
    // SAFETY: the pointers are to live locals, and the length is that of the steps.
    check(unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    })
    .map(drop)
}
