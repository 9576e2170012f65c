//! A submission that waits for a browser extension, as files that whoever holds the port can serve.
//!
//! Each step forward renames the job's file, and withdrawing removes it, so exactly one of the two succeeds.
//! Its maker holds a lock, and a job without that is never served: the maker has been killed.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::base::{AdvisoryLock, IoContext, Result, lock_folder, make_private};

const LOCK: &str = "lock";
const REPORTS: &str = "reports";

/// What cph-submit is given.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CphJob {
    /// The problem's page. It alone decides where the extension submits.
    pub(crate) url: String,
    pub(crate) problem_name: String,
    /// Codeforces' number for the compiler.
    pub(crate) language_id: u32,
}

/// What our own extension is given. `runner/browser/messages.d.ts` describes it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FormJob {
    pub(crate) form: String,
    pub(crate) list: String,
    pub(crate) task: String,
    pub(crate) language: String,
}

/// One submission, for whichever extension asks first.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Jobs {
    pub(crate) cph: Option<CphJob>,
    pub(crate) form: Option<FormJob>,
    pub(crate) source: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum JobReport {
    Waiting { reason: String },
    Failed { reason: String },
    Before { html: String },
    Sending,
    Landed { html: String },
    List { html: String },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Waiting,
    /// cph-submit has it, and says no more.
    Forwarded,
    /// Our extension has it, and will ask before it sends it.
    Taken,
    Sending,
}

impl Stage {
    /// In the order in which they follow one another, so that a search does not miss a file that moves on.
    const ALL: [Self; 4] = [Self::Waiting, Self::Forwarded, Self::Taken, Self::Sending];

    fn file(self, offer: &Path) -> PathBuf {
        offer.with_extension(match self {
            Self::Waiting => "waiting",
            Self::Forwarded => "forwarded",
            Self::Taken => "taken",
            Self::Sending => "sending",
        })
    }
}

fn folder(state: &Path, port: u16) -> PathBuf {
    state.join(port.to_string())
}

/// Withdrawn when it is dropped.
pub(super) struct Offer {
    lock: NamedTempFile,
    reports: BufReader<File>,
    /// The start of a report that is still being written.
    line: Vec<u8>,
}

impl Offer {
    /// Offers `jobs` on `port` for at most `time`, even if this process is suspended.
    pub(super) fn make(state: &Path, port: u16, jobs: &Jobs, time: Duration) -> Result<Self> {
        let folder = folder(state, port);
        let write = || {
            make_private(&folder)?;
            let suffix = format!(".{LOCK}");
            let lock = tempfile::Builder::new()
                .prefix("offer")
                .rand_bytes(24)
                .suffix(&suffix)
                .tempfile_in(&folder)?;
            lock.as_file().hold()?;
            let reports = BufReader::new(File::create_new(lock.path().with_extension(REPORTS))?);
            let offer = Self { lock, reports, line: Vec::new() };
            let mut draft = NamedTempFile::with_prefix_in("draft", &folder)?;
            draft.write_all(&serde_json::to_vec(jobs)?)?;
            draft.as_file().set_modified(SystemTime::now() + time)?;
            draft.persist(Stage::Waiting.file(offer.lock.path()))?;
            io::Result::Ok(offer)
        };
        write().on("write to", &folder)
    }

    pub(super) fn stage(&self) -> Option<Stage> {
        Stage::ALL.into_iter().find(|stage| stage.file(self.lock.path()).exists())
    }

    /// Says whether it came in time. If so, no extension has sent it or ever will.
    pub(super) fn withdraw(&self) -> bool {
        let _turn = self.lock.path().parent().map(lock_folder);
        let _ = [Stage::Waiting, Stage::Taken].map(|stage| fs::remove_file(stage.file(self.lock.path())));
        self.stage().is_none()
    }

    pub(super) fn next_report(&mut self) -> Option<JobReport> {
        self.reports.read_until(b'\n', &mut self.line).ok().filter(|_| self.line.ends_with(b"\n"))?;
        serde_json::from_slice(&std::mem::take(&mut self.line)).ok()
    }
}

impl Drop for Offer {
    fn drop(&mut self) {
        remove(self.lock.path());
    }
}

fn remove(offer: &Path) {
    let others = [REPORTS, LOCK].map(|extension| offer.with_extension(extension));
    Stage::ALL
        .map(|stage| stage.file(offer))
        .iter()
        .chain(&others)
        .for_each(|file| drop(fs::remove_file(file)));
}

/// The offers on `port` whose makers live. What the others left is removed.
fn live_offers(state: &Path, port: u16) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(folder(state, port)).into_iter().flatten().flatten().map(|entry| entry.path());
    // The file of reports is made once the lock is held.
    paths.filter(|path| path.extension().is_some_and(|extension| extension == REPORTS)).filter(|offer| {
        // A shared lock, so that two who look at once do not take each other for the maker.
        let is_held = |lock: File| matches!(lock.try_hold_shared(), Err(TryLockError::WouldBlock));
        let is_live = File::open(offer.with_extension(LOCK)).is_ok_and(is_held);
        if !is_live {
            remove(offer);
        }
        is_live
    })
}

/// The id and the jobs of a waiting offer that `is_wanted`, which moves to `stage`. Nobody else will get it.
pub(super) fn claim(
    state: &Path,
    port: u16,
    stage: Stage,
    is_wanted: impl Fn(&Jobs) -> bool,
) -> Option<(String, Jobs)> {
    // On Windows, two who rename one file at once may both succeed.
    let _turn = lock_folder(&folder(state, port));
    live_offers(state, port).find_map(|offer| {
        let waiting = Stage::Waiting.file(&offer);
        let jobs = serde_json::from_slice(&fs::read(&waiting).ok()?).ok().filter(&is_wanted)?;
        let is_open = waiting.metadata().ok()?.modified().ok()? > SystemTime::now();
        let id = offer.file_stem()?.to_str()?.to_owned();
        (is_open && fs::rename(&waiting, stage.file(&offer)).is_ok()).then_some((id, jobs))
    })
}

/// Passes `report` to the maker of the offer `id`, unless that has ended or has been sent already.
pub(super) fn deliver(state: &Path, port: u16, id: &str, report: &JobReport) -> Option<()> {
    let _turn = lock_folder(&folder(state, port));
    let offer = live_offers(state, port).find(|offer| offer.file_stem().is_some_and(|stem| stem == id))?;
    if *report == JobReport::Sending {
        fs::rename(Stage::Taken.file(&offer), Stage::Sending.file(&offer)).ok()?;
    }
    let mut line = serde_json::to_vec(report).ok()?;
    line.push(b'\n');
    File::options().append(true).open(&offer).ok()?.write_all(&line).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: Duration = Duration::from_secs(600);

    fn take(state: &Path, port: u16) -> Option<String> {
        claim(state, port, Stage::Taken, |_| true).map(|(id, _)| id)
    }

    #[test]
    fn of_many_who_ask_at_once_one_gets_the_offer_and_may_send_it_once() {
        let state = tempfile::tempdir().unwrap();
        let mut offer = Offer::make(state.path(), 1, &Jobs::default(), LONG).unwrap();
        assert_eq!(take(state.path(), 2), None);
        let got: Vec<String> = std::thread::scope(|scope| {
            let askers: Vec<_> = (0..8).map(|_| scope.spawn(|| take(state.path(), 1))).collect();
            askers.into_iter().filter_map(|asker| asker.join().unwrap()).collect()
        });
        let [id] = &got[..] else { panic!("{got:?}") };
        let leaves = [id, id, "other"].map(|id| deliver(state.path(), 1, id, &JobReport::Sending));
        assert_eq!(leaves, [Some(()), None, None]);
        assert_eq!([offer.next_report(), offer.next_report()], [Some(JobReport::Sending), None]);
        assert!(!offer.withdraw());
    }

    #[test]
    fn a_job_that_was_withdrawn_gets_no_leave_to_be_sent() {
        let state = tempfile::tempdir().unwrap();
        let offer = Offer::make(state.path(), 1, &Jobs::default(), LONG).unwrap();
        let id = take(state.path(), 1).unwrap();
        assert!(offer.withdraw());
        assert_eq!(deliver(state.path(), 1, &id, &JobReport::Sending), None);
    }

    #[test]
    fn an_offer_is_not_served_once_it_has_expired_or_its_maker_has_died() {
        let state = tempfile::tempdir().unwrap();
        let expired = Offer::make(state.path(), 1, &Jobs::default(), Duration::ZERO).unwrap();
        let mut killed = Offer::make(state.path(), 1, &Jobs::default(), LONG).unwrap();
        *killed.lock.as_file_mut() = tempfile::tempfile().unwrap();
        assert_eq!(take(state.path(), 1), None);
        assert!(killed.stage().is_none() && expired.withdraw());
    }
}
