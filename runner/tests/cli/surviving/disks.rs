//! Disks that are full or read-only. Each is a small tmpfs that only its test can see, so these
//! tests need `unshare`. Where that is not allowed they say so, and check nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;

use super::{add, assert_no_leftovers, assert_passes, contest, furnish, sum_case, tree, write_zip};
use crate::sandbox::{Ran, Sandbox};

const INSIDE: &str = "JUDGE_TEST_HAS_OWN_MOUNTS";
const KIB: u64 = 1024;

/// Runs the calling test again with mounts of its own, and there runs `test`.
fn with_own_mounts(test: impl FnOnce()) {
    if std::env::var_os(INSIDE).is_some() {
        return test();
    }
    let unshare = || {
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--mount"]);
        command
    };
    let (name, place) = (std::thread::current().name().unwrap().to_owned(), tempfile::tempdir().unwrap());
    let trial = unshare().args(["mount", "-t", "tmpfs", "tmpfs"]).arg(place.path()).output();
    if !trial.is_ok_and(|trial| trial.status.success()) {
        // Unlike `eprintln!`, this is shown for a test that passes.
        let notice = format!("SKIPPED {name}: `unshare` cannot mount a tmpfs here\n");
        return io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    let this = std::env::current_exe().unwrap();
    Ran::of(unshare().arg(this).args(["--exact", &name]).env(INSIDE, "1")).exits(0).says("1 passed");
}

struct Disk(PathBuf);

impl Disk {
    fn at(folder: PathBuf) -> Self {
        fs::create_dir_all(&folder).unwrap();
        Ran::of(Command::new("mount").args(["-t", "tmpfs", "-o", "size=32m", "tmpfs"]).arg(&folder)).exits(0);
        Self(folder)
    }

    /// Fills it until only `room` bytes are free.
    fn leave(&self, room: u64) {
        let mut ballast = File::options().create(true).append(true).open(self.0.join(".ballast")).unwrap();
        while ballast.write_all(&[0; 1 << 16]).is_ok() {}
        ballast.set_len(ballast.metadata().unwrap().len() - room).unwrap();
    }

    fn make_read_only(&self) {
        Ran::of(Command::new("mount").args(["-o", "remount,bind,ro"]).arg(&self.0)).exits(0);
    }

    fn files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let paths = tree(&self.0).into_iter().filter(|path| path.is_file() && !path.ends_with(".ballast"));
        let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
        files.sort();
        files
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        let _ = Command::new("umount").arg(&self.0).status();
    }
}

#[track_caller]
fn assert_blames_the_disk(ran: Ran) {
    let ran = ran.exits(2).says("space").never_says("panicked");
    assert!(!ran.text().split_whitespace().any(|word| ["WA", "RE", "CE"].contains(&word)), "{}", ran.text());
}

/// A workspace on a disk of its own, and the commands that write to it.
fn workspace_on_a_disk(sandbox: &Sandbox) -> (Disk, Vec<Command>) {
    let disk = Disk::at(sandbox.path(""));
    furnish(sandbox);
    write_zip(sandbox, "z", 1);
    let writers = vec![
        add(sandbox, 1_000_000),
        sandbox.command(&["new", "q"]),
        sandbox.command(&["import", "z.zip"]),
        sandbox.command(&["import", "z.zip", "--into", "p"]),
        sandbox.command(&["add", "p", "--generate", "1", "--seed", "1"]),
        sandbox.command(&["stress", "p", "--solution", "wrong.rs", "--seed", "1", "--shrink-time", "20ms"]),
    ];
    (disk, writers)
}

#[test]
fn a_full_workspace_is_left_as_it_was() {
    with_own_mounts(|| {
        let sandbox = Sandbox::bare();
        let (disk, mut writers) = workspace_on_a_disk(&sandbox);
        let before = disk.files();
        for (room, too_large) in [(0, 6), (8 * KIB, 6), (36 * KIB, 1)] {
            disk.leave(room);
            for writer in &mut writers[..too_large] {
                Ran::of(writer).exits(2).says("No space left on device; free some disk space");
                assert!(disk.files() == before, "{writer:?} with {room} bytes");
            }
        }
        // Room for some of an import's cases.
        assert_blames_the_disk(Ran::of(&mut writers[3]));
        assert!(disk.files() == before);
        assert_no_leftovers(&sandbox);
        disk.leave(0);
        assert_passes(&sandbox);
    });
}

#[test]
fn a_read_only_workspace_can_be_tested_and_keeps_what_was_piped() {
    with_own_mounts(|| {
        let sandbox = Sandbox::bare();
        let (disk, writers) = workspace_on_a_disk(&sandbox);
        disk.make_read_only();
        for mut writer in writers {
            Ran::of(&mut writer).exits(2).says("Read-only file system; use a folder that can be written to");
        }
        let ran = sandbox.judge_with_stdin(&["add", "p"], "4 5\n").exits(2);
        let kept = ran.stderr.lines().find_map(|line| line.strip_prefix("your input is kept in ")).unwrap();
        assert_eq!(fs::read_to_string(kept).unwrap(), "4 5\n");
        fs::remove_file(kept).unwrap();
        assert_passes(&sandbox);
        sandbox.judge(&["bundle", "p"]).exits(0);
        sandbox.judge(&["list"]).exits(0);
    });
}

#[test]
fn a_full_cache_is_no_compile_error_and_loses_no_input() {
    with_own_mounts(|| {
        let sandbox = contest();
        let disk = Disk::at(sandbox.path("cache"));
        let judge = |arguments| {
            let mut command = sandbox.command(arguments);
            command.env("JUDGE_CACHE_DIR", &disk.0);
            command
        };
        for room in [600 * KIB, 16 * KIB, 0] {
            disk.leave(room);
            assert_blames_the_disk(Ran::of(&mut judge(&["test", "problems/p/solution.rs"])));
        }
        let piped = File::open(sandbox.write("piped", "4 5\n").write("answer", "9\n").path("piped")).unwrap();
        Ran::of(judge(&["add", "p", "--output", "answer"]).stdin(piped)).exits(0);
        assert_eq!(sandbox.read("problems/p/tests/custom-1.in"), "4 5\n");
        disk.leave(24 * KIB * KIB);
        Ran::of(&mut judge(&["test", "problems/p/solution.rs"])).exits(0);
        assert_no_leftovers(&sandbox);
    });
}

#[test]
fn a_read_only_cache_costs_only_a_warning() {
    with_own_mounts(|| {
        let sandbox = contest();
        let disk = Disk::at(sandbox.path("cache"));
        disk.make_read_only();
        let mut test = sandbox.command(&["test", "problems/p/solution.rs"]);
        Ran::of(test.env("JUDGE_CACHE_DIR", &disk.0)).exits(0).says("cannot keep builds there");
        assert_no_leftovers(&sandbox);
    });
}

#[test]
fn a_full_folder_for_temporary_files_is_not_blamed_on_the_solution() {
    with_own_mounts(|| {
        let sandbox = contest();
        let disk = Disk::at(sandbox.temp());
        write_zip(&sandbox, "z", 1);
        sandbox.write("big", sum_case(1).0);
        disk.leave(0);
        let before = tree(&sandbox.path(""));
        let commands: [&[&str]; 6] = [
            &["test", "p"],
            &["stress", "p", "--count", "5"],
            &["stress", "p", "--count", "5", "--solution", "wrong.rs"],
            &["add", "p", "--generate", "1"],
            &["add", "p", "--input", "big", "--from", "brute"],
            &["import", "z.zip"],
        ];
        commands.into_iter().for_each(|arguments| assert_blames_the_disk(sandbox.judge(arguments)));
        assert_eq!((tree(&sandbox.path("")), disk.files()), (before, Vec::new()));
    });
}
