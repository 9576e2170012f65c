//! Files that can change with no event under their own name.

use std::path::{Path, PathBuf};

use crate::base::{FileFacts, RealPath};

/// Past this, Linux takes a chain of links for a loop.
const LONGEST_CHAIN: usize = 40;

/// Each path that the link `file` leads through, as a change to it is reported. The last need not exist.
pub(super) fn targets(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let follow = |link: &PathBuf| {
        let target = link.parent()?.join(link.read_link().ok()?);
        Some(target.parent()?.real_path().ok()?.join(target.file_name()?))
    };
    std::iter::successors(follow(&file.to_owned()), follow).take(LONGEST_CHAIN)
}

/// What to watch, besides its folder, to see every change to `file`.
pub(super) fn behind(file: &Path) -> Vec<PathBuf> {
    let mut places = Vec::new();
    for target in targets(file) {
        places.extend(target.parent().map(Path::to_owned));
        // Naming it keeps its changes from being passed over.
        places.extend(super::saves::is_noise(&target).then_some(target));
    }
    // A write through another hard link shows only on the file itself.
    places.extend(
        (file.is_file() && FileFacts::of(file).is_ok_and(|facts| facts.hard_links > 1))
            .then(|| file.to_owned()),
    );
    places
}
