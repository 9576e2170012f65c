//! Linked into a program, this lets it be started once and forked for each run.
//!
//! It is no module of `cpjudge`, which carries it as text and compiles it with the user's compiler.
//! It runs before any of the program's own code, and does nothing unless `JUDGE_FORK_SERVER` is set.
//! Then stdin is a socket, and `forking.rs` beside this file is the other end. The layouts are those of
//! glibc on 64-bit Linux. Nothing here may panic or allocate.

#![no_std]

use core::ffi::{c_char, c_int, c_ulong};
use core::mem::{size_of, zeroed, MaybeUninit};
use core::ptr::{addr_of_mut, null_mut};

const VARIABLE: &[u8] = b"JUDGE_FORK_SERVER\0";
const SOCKET: c_int = 0;
const ARGUMENT_BYTES: usize = 1024;
const ITIMER_PROF: c_int = 2;
const PR_SET_CHILD_SUBREAPER: c_int = 36;
const POLLIN: i16 = 1;
const WNOHANG: c_int = 1;

/// It comes with the run's stdin, stdout and stderr.
#[repr(C)]
struct HookRequest {
    /// The CPU time that the run may use.
    time: Time,
    /// As many as the server was started with, each ending in a zero byte.
    arguments: [c_char; ARGUMENT_BYTES],
}

#[repr(C)]
struct HookReply {
    status: i64,
    /// A `struct rusage`.
    usage: [i64; 18],
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Time {
    seconds: i64,
    microseconds: i64,
}

/// A `struct cmsghdr` with three files.
#[repr(C)]
struct Attached {
    length: usize,
    level: c_int,
    kind: c_int,
    files: [c_int; 3],
}

/// A `struct pollfd`.
#[repr(C)]
struct Polled(c_int, i16, i16);

/// A `struct iovec`.
#[repr(C)]
struct Buffer(*mut HookRequest, usize);

/// A `struct msghdr`.
#[repr(C)]
struct Message {
    name: *mut u8,
    name_length: u32,
    buffers: *mut Buffer,
    buffer_count: usize,
    attached: *mut Attached,
    attached_length: usize,
    flags: c_int,
}

/// A `pthread_attr_t`, which on some processors has padding beyond this.
type Attributes = [u64; 7];

extern "C" {
    fn getenv(name: *const u8) -> *const c_char;
    fn unsetenv(name: *const u8) -> c_int;
    fn prctl(option: c_int, ...) -> c_int;
    fn poll(files: *mut Polled, count: c_ulong, timeout: c_int) -> c_int;
    fn recvmsg(socket: c_int, message: *mut Message, flags: c_int) -> isize;
    fn write(file: c_int, reply: *const HookReply, length: usize) -> isize;
    fn fork() -> c_int;
    fn wait4(pid: c_int, status: *mut c_int, options: c_int, usage: *mut [i64; 18]) -> c_int;
    fn dup2(from: c_int, to: c_int) -> c_int;
    fn close(file: c_int) -> c_int;
    fn setitimer(which: c_int, new: *const [Time; 2], old: *mut [Time; 2]) -> c_int;
    fn strlen(text: *const c_char) -> usize;
    fn _exit(status: c_int) -> !;
    fn pthread_self() -> c_ulong;
    fn __real_pthread_getattr_np(thread: c_ulong, attributes: *mut Attributes) -> c_int;
}

#[used]
#[link_section = ".init_array.00000"]
static BEFORE_MAIN: unsafe extern "C" fn(c_int, *mut *mut c_char) = serve;

/// A run's arguments point into this.
static mut REQUEST: MaybeUninit<HookRequest> = MaybeUninit::uninit();
/// The main thread with its attributes, until a run has taken them.
static mut MAIN_THREAD: (c_ulong, [Attributes; 2]) = (0, [[0; 7]; 2]);

/// Rust's runtime asks where the main thread's stack is, and glibc parses `/proc/self/maps` to say.
/// The answer is the same in every fork, so it is found once. The linker sends the question here.
#[no_mangle]
unsafe extern "C" fn __wrap_pthread_getattr_np(thread: c_ulong, attributes: *mut Attributes) -> c_int {
    if thread != MAIN_THREAD.0 {
        return __real_pthread_getattr_np(thread, attributes);
    }
    (MAIN_THREAD.0, *attributes) = (0, MAIN_THREAD.1[0]);
    0
}

/// Returns, and so lets the program begin, only in each fork.
unsafe extern "C" fn serve(count: c_int, arguments: *mut *mut c_char) {
    if getenv(VARIABLE.as_ptr()).is_null() {
        return;
    }
    unsetenv(VARIABLE.as_ptr());
    prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong);
    if __real_pthread_getattr_np(pthread_self(), addr_of_mut!(MAIN_THREAD.1).cast()) == 0 {
        MAIN_THREAD.0 = pthread_self();
    }
    let request: *mut HookRequest = addr_of_mut!(REQUEST).cast();
    loop {
        let streams = receive(request);
        match fork() {
            0 => return become_run(request, streams, count, arguments),
            -1 => _exit(1),
            pid => {
                close_all(streams);
                report(pid);
            }
        }
    }
}

unsafe fn receive(request: *mut HookRequest) -> [c_int; 3] {
    let (mut buffer, mut attached) = (Buffer(request, size_of::<HookRequest>()), zeroed::<Attached>());
    let mut message = Message {
        buffers: &mut buffer,
        buffer_count: 1,
        attached: &mut attached,
        attached_length: size_of::<Attached>(),
        ..zeroed()
    };
    // Waiting in `poll` spares a wake-up when the harness reads the last reply.
    poll(&mut Polled(SOCKET, POLLIN, 0), 1, -1);
    if recvmsg(SOCKET, &mut message, 0) <= 0 || message.flags != 0 {
        _exit(1);
    }
    attached.files
}

unsafe fn close_all(files: [c_int; 3]) {
    for file in files {
        close(file);
    }
}

unsafe fn become_run(request: *mut HookRequest, streams: [c_int; 3], count: c_int, arguments: *mut *mut c_char) {
    // Stdin replaces the socket, so the run cannot speak for the server.
    let [stdin, stdout, stderr] = streams;
    if dup2(stdin, 0) < 0 || dup2(stdout, 1) < 0 || dup2(stderr, 2) < 0 {
        _exit(127);
    }
    close_all(streams);
    setitimer(ITIMER_PROF, &[zeroed(), (*request).time], null_mut());
    let mut next: *mut c_char = addr_of_mut!((*request).arguments).cast();
    for index in 1..count as usize {
        *arguments.add(index) = next;
        next = next.add(strlen(next) + 1);
    }
}

/// Says how the run ended. If it left a process behind, the server ends, and the launcher cleans up.
unsafe fn report(pid: c_int) {
    let (mut status, mut reply) = (0, zeroed::<HookReply>());
    if wait4(pid, &mut status, 0, &mut reply.usage) != pid || wait4(-1, null_mut(), WNOHANG, null_mut()) != -1
    {
        _exit(1);
    }
    reply.status = status.into();
    write(SOCKET, &reply, size_of::<HookReply>());
}
