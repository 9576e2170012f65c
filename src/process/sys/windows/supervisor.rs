//! Runs one program at a time, watches its limits, and leaves nothing behind.

use std::cell::Cell;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{STATUS_STACK_OVERFLOW, WAIT_TIMEOUT};
use windows_sys::Win32::System::Threading::{
    PROCESS_QUERY_INFORMATION, PROCESS_VM_READ, WaitForSingleObject,
};

use super::granted_stack;
use super::job::{Job, JobPlace, open_process, peak_memory};
use super::pipes::{Awaited, Stream};
use crate::base::{Cancel, IoContext, Result, Scratch, Size, is_regular};
use crate::process::execution::{Activity, Execution, Exit, Invocation, Stop};
use crate::process::limits::{Limits, MEMORY_GRACE};
use crate::process::setup::{LauncherSettings, MOST_PROCESSES, WORK};

/// How often a running program's CPU time, memory and output are read.
const TICK: Duration = Duration::from_millis(10);
/// How long killed processes get to let go of their files.
const LONGEST_DYING: Duration = Duration::from_secs(2);
/// What Windows itself, or an interpreter, does not work without.
const NEEDED: [&str; 8] =
    ["SystemRoot", "SystemDrive", "windir", "PATHEXT", "ComSpec", "USERPROFILE", "APPDATA", "LOCALAPPDATA"];

/// Nothing outlives a killed harness here, so the next run clears it away.
pub(crate) type LauncherFolder = Scratch;

pub(crate) fn launcher_folder(_: &Path) -> io::Result<LauncherFolder> {
    Scratch::new()
}

/// What the harness shares with the thread that watches a run.
struct Running {
    job: Job,
    is_asked_to_stop: AtomicBool,
    ended: OnceLock<io::Result<Execution>>,
}

pub(crate) struct Supervisor {
    work: PathBuf,
    environment: Vec<(OsString, OsString)>,
    is_capped: bool,
    running: Option<Arc<Running>>,
    /// The program's CPU time when its activity was last asked for.
    cpu_seen: Cell<Duration>,
}

impl Supervisor {
    pub(crate) fn start(settings: &LauncherSettings, scratch: &Path) -> Result<Self> {
        let work = scratch.join(WORK);
        let mut environment = settings.environment(&work, &NEEDED);
        environment.extend(["TEMP", "TMP"].map(|name| (name.into(), work.clone().into())));
        // Python would read and print in the system's code page.
        environment.push(("PYTHONUTF8".into(), "1".into()));
        Ok(Self { work, environment, is_capped: settings.confined, running: None, cpu_seen: Cell::default() })
    }

    /// There is no process of its own to end here.
    pub(crate) fn end_if_idle(&mut self) -> bool {
        false
    }

    /// Starts a program on its stdin, stdout and stderr. [`Self::finish`] must follow.
    pub(crate) fn begin(
        &mut self,
        invocation: &Invocation,
        streams: [Stream<'_>; 3],
        limits: Limits,
        wall: Duration,
    ) -> Result<()> {
        let start = || -> io::Result<Arc<Running>> {
            let [stdin, stdout, stderr] = streams.map(|stream| stream.try_clone_to_owned().map(File::from));
            let (stdout, stderr) = (stdout?, stderr?);
            // Holding a pipe would hide that the program has closed it.
            let files = [&stdout, &stderr].into_iter().filter(|file| is_regular(file));
            let outputs = files.map(File::try_clone).collect::<io::Result<_>>()?;
            let mut command = Command::new(invocation.program());
            command
                .args(&invocation.arguments)
                .current_dir(&self.work)
                .stdin(stdin?)
                .stdout(stdout)
                .stderr(stderr);
            command.env_clear().envs(self.environment.iter().chain(&invocation.variables).cloned());
            let job = Job::new(self.is_capped)?;
            let child = job.spawn(&mut command, JobPlace::Background)?;
            let running = Arc::new(Running { job, is_asked_to_stop: false.into(), ended: OnceLock::new() });
            let watch = JobWatch {
                child,
                running: Arc::clone(&running),
                limits,
                wall,
                // A stack is left to overflow, whatever else the program holds.
                most_memory: limits.memory
                    + MEMORY_GRACE
                    + granted_stack(&limits).max(invocation.thread_stack),
                is_capped: self.is_capped,
                outputs,
                work: self.work.clone(),
                given: invocation.files.iter().map(|(name, _)| self.work.join(name)).collect(),
                peak: Size::default(),
            };
            let waiter = thread::current();
            thread::Builder::new().spawn(move || {
                let running = Arc::clone(&watch.running);
                let _ = running.ended.set(watch.until_end());
                waiter.unpark();
            })?;
            Ok(running)
        };
        self.running = Some(start().map_err(|error| invocation.cannot_start(&error))?);
        self.cpu_seen.take();
        Ok(())
    }

    /// Ready when the program has ended.
    pub(crate) fn ending(&self) -> Awaited<'_> {
        Box::new(|| self.running.as_ref().is_none_or(|running| running.ended.get().is_some()))
    }

    /// The system does not say what a thread waits for.
    pub(crate) fn activity(&self) -> Activity {
        let cpu = self.running.as_ref().map(|running| running.job.cpu()).unwrap_or_default();
        if cpu > self.cpu_seen.replace(cpu) { Activity::Busy } else { Activity::Other }
    }

    pub(crate) fn stop(&mut self) -> Result<()> {
        self.running.iter().for_each(|running| running.is_asked_to_stop.store(true, Ordering::Relaxed));
        Ok(())
    }

    /// Waits for the program to end. Afterwards none of its descendants are left.
    pub(crate) fn finish(&mut self, invocation: &Invocation) -> Result<Execution> {
        let running = self.running.take().expect("a program was begun");
        let ended = running.ended.wait().as_ref().copied();
        ended.map_err(|error| io::Error::from(error.kind())).on("wait for", invocation.program())
    }

    /// There are no fork servers here.
    pub(crate) fn run_forked(
        &mut self,
        _: &Invocation,
        _: [Stream<'_>; 3],
        _: Limits,
        _: &Cancel,
    ) -> Result<Option<Execution>> {
        Ok(None)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.running.iter().for_each(|running| running.job.kill());
    }
}

struct JobWatch {
    child: Child,
    running: Arc<Running>,
    limits: Limits,
    wall: Duration,
    most_memory: Size,
    is_capped: bool,
    /// Those of its stdout and stderr that are files.
    outputs: Vec<File>,
    work: PathBuf,
    /// The files that were put there for it.
    given: Vec<PathBuf>,
    peak: Size,
}

impl JobWatch {
    fn until_end(mut self) -> io::Result<Execution> {
        let (started, running) = (Instant::now(), Arc::clone(&self.running));
        let mut stop = None;
        while stop.is_none() && self.outlasts(TICK) {
            let asked = running.is_asked_to_stop.load(Ordering::Relaxed).then_some(Stop::Asked);
            stop = self.excess().or((started.elapsed() > self.wall).then_some(Stop::Wall)).or(asked);
        }
        let wall = started.elapsed();
        running.job.kill();
        let exit = Exit::from(self.child.wait()?);
        while !running.job.processes().is_empty() && started.elapsed() < wall + LONGEST_DYING {
            thread::sleep(Duration::from_millis(1));
        }
        let overflowed = (exit == Exit::Signal(STATUS_STACK_OVERFLOW)).then_some(Stop::Stack);
        Ok(Execution {
            exit,
            stop: stop.or(overflowed).or_else(|| self.has_flooded().then_some(Stop::Output)),
            cpu: running.job.cpu(),
            wall,
            memory: self.peak.max(peak_memory(self.child.as_handle())),
            starved: Duration::ZERO,
        })
    }

    fn outlasts(&self, time: Duration) -> bool {
        // SAFETY: the handle is open for as long as the child is held.
        unsafe { WaitForSingleObject(self.child.as_raw_handle(), time.as_millis() as u32) == WAIT_TIMEOUT }
    }

    /// The limit that the program has passed so far, if any.
    fn excess(&mut self) -> Option<Stop> {
        let ids = self.running.job.processes();
        let processes =
            ids.iter().flat_map(|&id| open_process(id, PROCESS_QUERY_INFORMATION | PROCESS_VM_READ));
        self.peak = processes.map(|process| peak_memory(process.as_handle())).fold(self.peak, Size::max);
        [
            (self.has_flooded(), Stop::Output),
            (self.is_capped && ids.len() > MOST_PROCESSES, Stop::Processes),
            (self.peak > self.most_memory, Stop::Memory),
            (self.running.job.cpu() > self.limits.time, Stop::Cpu),
        ]
        .into_iter()
        .find_map(|(is_passed, stop)| is_passed.then_some(stop))
    }

    /// Windows has no limit on the size of a file.
    fn has_flooded(&self) -> bool {
        // A folder's listing lags behind a file that is being written.
        let paths = walkdir::WalkDir::new(&self.work).into_iter().flatten().map(walkdir::DirEntry::into_path);
        let written = paths.filter(|path| !self.given.contains(path)).flat_map(|path| path.metadata());
        let mut files = self.outputs.iter().flat_map(File::metadata).chain(written);
        files.any(|file| Size::bytes(file.len()) > self.limits.output)
    }
}
