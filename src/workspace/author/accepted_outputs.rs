//! The outputs that were accepted beside a case's answer go where the case goes, and count only beside that answer.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::{IoContext, Result, open_regular, rename};
use crate::model::{Problem, fingerprint};

fn move_folder(old: &Path, new: &Path) -> Result<()> {
    let Ok(files) = old.read_dir() else { return Ok(()) };
    for file in files.flatten().filter(|file| file.path().is_file()) {
        fs::create_dir_all(new)
            .and_then(|()| rename(&file.path(), &new.join(file.file_name())))
            .on("move", old)?;
    }
    // It stays if it is also the folder of a group.
    let _ = fs::remove_dir(old);
    Ok(())
}

pub(super) fn follow_name(problem: &Problem, old: &str, new: &str) -> Result<()> {
    move_folder(&problem.other_answers().join(old), &problem.other_answers().join(new))
}

/// Where the outputs for an input and an answer wait while no case has those.
pub(super) struct SetAside(PathBuf);

impl SetAside {
    pub(super) fn of(problem: &Problem, input: &Path, answer: Option<&Path>) -> Self {
        let hash = |file: &Path| open_regular(file).and_then(|file| fingerprint(&file)).ok();
        let hashes = [Some(input), answer].into_iter().flatten().filter_map(hash);
        let name: String = hashes.map(|hash| hash.to_hex()[..8].to_owned()).collect();
        Self(problem.other_answers().join(".set-aside").join(name))
    }

    pub(super) fn take_from(&self, problem: &Problem, case: &str) -> Result<()> {
        move_folder(&problem.other_answers().join(case), &self.0)
    }

    pub(super) fn give_to(&self, problem: &Problem, case: &str) -> Result<()> {
        move_folder(&self.0, &problem.other_answers().join(case))
    }
}

/// For cases that are named by their places, once the one at `place` has gone, or else has come.
pub(super) fn renumber(problem: &Problem, place: &str, has_gone: bool) -> Result<()> {
    let (Ok(place), count) = (place.parse::<usize>(), problem.cases().map_or(0, |cases| cases.len())) else {
        return Ok(());
    };
    let follow = |old: usize, new: usize| follow_name(problem, &old.to_string(), &new.to_string());
    if has_gone {
        (place..count).try_for_each(|number| follow(number + 1, number))
    } else {
        (place..=count).rev().try_for_each(|number| follow(number, number + 1))
    }
}
