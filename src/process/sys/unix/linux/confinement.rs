//! Confines programs with Landlock and a seccomp filter. What a kernel does not know is left out.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access as _, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, Scope, make_bitflags,
};
use rustix::process::Resource;
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

use super::super::calls::{check, set_limit};
use super::filter;
use crate::process::access::Access;
use crate::process::setup::{MOST_THREADS, SHARED, STREAMS, WORK};

/// What every program may read. Landlock itself keeps it from the private parts of other processes in `/proc`.
const SYSTEM: [&str; 18] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/snap",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
    "/proc",
    "/sys",
    "/dev/null",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir});
const REWRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate});

/// What this kernel leaves a confined program free to do.
pub(crate) fn confinement_gaps() -> Option<String> {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let lacks = |right: AccessFs| strict().handle_access(right).is_err();
    let of_landlock = if strict().scope(Scope::Signal).is_ok() {
        None
    } else if lacks(AccessFs::ReadFile) {
        Some("read and change your files, the answers among them (it has no Landlock)")
    } else if lacks(AccessFs::Truncate) {
        Some("empty your files and signal your other programs (Linux 6.12 stops both)")
    } else {
        Some("signal your other programs (Linux 6.12 stops that)")
    };
    let of_seccomp = (!filter::is_available()).then_some("use the network (it has no seccomp filters)");
    let gaps: Vec<&str> = of_landlock.into_iter().chain(of_seccomp).collect();
    (!gaps.is_empty()).then(|| format!("this kernel lets judged programs {}", gaps.join(", and ")))
}

/// A set of Landlock rules.
pub(crate) struct AccessRules(OwnedFd);

/// A path that is not there, or a pipe, needs no rule.
fn allow(ruleset: &mut RulesetCreated, file: impl AsFd, rights: BitFlags<AccessFs>) {
    let _ = ruleset.add_rule(PathBeneath::new(file, rights));
}

fn allow_paths(
    ruleset: &mut RulesetCreated,
    paths: impl IntoIterator<Item = impl AsRef<Path>>,
    rights: BitFlags<AccessFs>,
) {
    paths.into_iter().flat_map(PathFd::new).for_each(|file| allow(ruleset, file, rights));
}

impl AccessRules {
    /// For a compiler, which runs nothing of what it compiles, and so is left free to write.
    pub(crate) fn for_reading(access: &Access) -> io::Result<Option<Self>> {
        // Any set of rules forbids moving a file to another folder, unless it allows that.
        let handled = Ruleset::default().handle_access(AccessFs::ReadFile | AccessFs::Refer);
        let mut ruleset = handled.and_then(Ruleset::create).map_err(io::Error::other)?;
        allow_paths(&mut ruleset, ["/"], AccessFs::Refer.into());
        let system = SYSTEM.iter().flat_map(|path| access.public_parts(Path::new(path)));
        let given = access.readable.iter().map(PathBuf::from);
        allow_paths(&mut ruleset, system.chain(given), AccessFs::ReadFile.into());
        Ok(Option::from(ruleset).map(Self))
    }

    /// Confines this process for good. Async-signal-safe.
    pub(crate) fn enter(&self) -> io::Result<()> {
        rustix::thread::set_no_new_privs(true)?;
        // Root's powers reach past Landlock, as into the variables of other processes.
        let kept = capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
        set_capabilities(
            None,
            CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() },
        )?;
        // SAFETY: the call takes no pointers.
        check(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), 0) }).map(drop)
    }
}

/// What the rules of all programs of one launcher share, held open.
pub(crate) struct Confinement {
    system: Vec<(&'static Path, PathFd)>,
    writable: Vec<(PathFd, BitFlags<AccessFs>)>,
}

fn everything() -> BitFlags<AccessFs> {
    READ | AccessFs::from_write(ABI::V3)
}

/// Rules that allow nothing but `access`.
fn for_program(access: &Access) -> io::Result<RulesetCreated> {
    let create = || Ruleset::default().handle_access(everything())?.scope(Scope::from_all(ABI::V6))?.create();
    let mut ruleset = create().map_err(io::Error::other)?;
    allow_paths(&mut ruleset, &access.readable, READ);
    allow_paths(&mut ruleset, &access.listable, AccessFs::ReadDir.into());
    Ok(ruleset)
}

/// Confines a program that no launcher starts. It may also use this process's streams, its `stdin`, and `writable`.
pub(crate) fn confine_foreground(
    command: &mut Command,
    access: &Access,
    stdin: Option<&File>,
    writable: &Path,
) -> io::Result<()> {
    let mut ruleset = for_program(access)?;
    allow_paths(&mut ruleset, SYSTEM.iter().flat_map(|path| access.public_parts(Path::new(path))), READ);
    allow_paths(&mut ruleset, ["/dev/null", "/dev/tty", "/dev/stdout", "/dev/stderr"], REWRITE);
    allow_paths(&mut ruleset, ["/dev/stdin"], AccessFs::ReadFile.into());
    stdin.inspect(|file| allow(&mut ruleset, file, AccessFs::ReadFile.into()));
    allow_paths(&mut ruleset, [writable], everything());
    let (rules, steps) =
        (Option::from(ruleset).map(AccessRules), filter::is_available().then(filter::program));
    let most = most_threads();
    // SAFETY: the calls are async-signal-safe.
    unsafe {
        command.pre_exec(move || {
            most.inspect(|&most| set_limit(Resource::Nproc, most));
            steps.as_deref().into_iter().try_for_each(filter::install)?;
            rules.iter().try_for_each(AccessRules::enter)
        })
    };
    Ok(())
}

impl Confinement {
    /// Takes the network from this process, and so from all that it starts, once instead of for each.
    pub(crate) fn begin(scratch: &Path) -> io::Result<Self> {
        // What the user's shell left open would be inherited, whatever the rules say. Old kernels refuse this.
        // SAFETY: the call takes no pointers, and closes nothing in this process.
        unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
        if filter::is_available() {
            filter::install(&filter::program())?;
        }
        let writable = [
            (scratch.join(WORK), everything()),
            (scratch.join(SHARED), everything()),
            (scratch.join(STREAMS), REWRITE),
            ("/dev/null".into(), REWRITE),
        ];
        let open = |path: &Path| PathFd::new(path).ok();
        // Each rule costs every run, and several of these are often only links into `/usr`.
        let is_own = |path: &&Path| !path.read_link().is_ok_and(|target| target.starts_with("usr"));
        Ok(Self {
            system: SYSTEM
                .iter()
                .map(Path::new)
                .filter(is_own)
                .filter_map(|path| Some((path, open(path)?)))
                .collect(),
            writable: writable.iter().filter_map(|(path, rights)| Some((open(path)?, *rights))).collect(),
        })
    }

    /// The rules of one run, in which `/dev/stdin` can be opened. None without Landlock.
    pub(crate) fn rules(&self, access: &Access, stdin: BorrowedFd<'_>) -> io::Result<Option<AccessRules>> {
        let mut ruleset = for_program(access)?;
        for (path, file) in &self.system {
            if access.would_expose(path) {
                allow_paths(&mut ruleset, access.public_parts(path), READ);
            } else {
                allow(&mut ruleset, file, READ);
            }
        }
        self.writable.iter().for_each(|(file, rights)| allow(&mut ruleset, file, *rights));
        allow(&mut ruleset, stdin, AccessFs::ReadFile.into());
        Ok(Option::from(ruleset).map(AccessRules))
    }
}

/// The `RLIMIT_NPROC` that refuses a program a flood of children, as between two looks of a launcher. It
/// is on all of a user's threads, and does not bind root, so it is only a backstop.
pub(crate) fn most_threads() -> Option<u64> {
    // SAFETY: all zeroes is a valid `sysinfo`, and the pointer is to a live local.
    let threads = unsafe {
        let mut system: libc::sysinfo = std::mem::zeroed();
        (libc::sysinfo(&mut system) == 0).then_some(system.procs)
    };
    threads.map(|threads| u64::from(threads) + 2 * MOST_THREADS as u64)
}
