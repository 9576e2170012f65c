//! Finds the user's line in the report of a Rust panic, or of a C compiler's checks.

use std::io;
use std::path::Path;

use crate::base::{Data, relative, with_slashes};
use crate::model::Cause;

/// How much of the end of stderr is searched. A backtrace has at most a hundred frames.
const TAIL: usize = 1 << 16;
const LONGEST_MESSAGE: usize = 200;

/// Whether a place is in the standard library or in a crate from a registry.
fn is_foreign(place: &str) -> bool {
    ["/rustc/", "/rust/deps/", "library/", "/usr/"].iter().any(|start| place.starts_with(start))
        || ["/rustlib/src/", "/registry/src/"].iter().any(|part| place.contains(part))
}

/// `place` from the workspace's `root`, if it is in the user's own code.
pub(super) fn own_place(place: &str, root: &Path) -> Option<String> {
    let place = with_slashes(relative(Path::new(place), root));
    (!is_foreign(&place)).then(|| place.into_owned())
}

/// The first panic in `text`: where it happened, what it said, and what follows.
fn first_panic(text: &str) -> Option<(&str, &str, std::str::Lines<'_>)> {
    let mut lines = text.lines();
    let (_, place) = lines.find_map(|line| {
        line.split_once(" panicked at ").filter(|(thread, _)| thread.contains("thread '"))
    })?;
    Some((place.trim_end_matches(':'), lines.next().unwrap_or_default(), lines))
}

/// `panicked at a.rs:7:48: attempt to divide by zero`, without the place if it would tell the user nothing.
pub(super) fn summary(text: &str) -> Option<String> {
    let (place, message, _) = first_panic(text)?;
    let place = with_slashes(Path::new(place));
    Some(if is_foreign(&place) {
        format!("panicked: {message}")
    } else {
        format!("panicked at {place}: {message}")
    })
}

fn in_own_code(text: &str, root: &Path) -> Option<Cause> {
    let (place, message, rest) = first_panic(text)?;
    let frames = rest
        .filter_map(|line| line.trim_start().strip_prefix("at "))
        .map(|place| place.trim_start_matches("./"));
    let is_rust = |place: &&str| place.contains(".rs:");
    let place = [place].into_iter().chain(frames).filter(is_rust).find_map(|place| own_place(place, root))?;
    Cause::at(&place, message.chars().take(LONGEST_MESSAGE).collect())
}

/// As in `a.cpp:7:9: runtime error: signed integer overflow`.
fn sanitizers_finding(text: &str, root: &Path) -> Option<Cause> {
    let (place, message) = text.lines().find_map(|line| line.split_once(": runtime error: "))?;
    Cause::at(&own_place(place, root)?, message.chars().take(LONGEST_MESSAGE).collect())
}

/// Where it panicked, and why. For a panic inside the standard library, the
/// place is the innermost frame of the backtrace that is the user's own.
pub(super) fn locate(stderr: &dyn Data, root: &Path) -> io::Result<Option<Cause>> {
    let size = stderr.size()?;
    let tail = stderr.slice(size.saturating_sub(TAIL as u64), TAIL.min(size as usize))?;
    let text = String::from_utf8_lossy(&tail);
    Ok(in_own_code(&text, root).or_else(|| sanitizers_finding(&text, root)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_innermost_own_frame_is_blamed(noise in "([a-z :']{0,20}\n){0,3}[a-z]{0,3}", file in "[a-z마][a-z 마]{0,8}", inside_std: bool, depth in 0..4usize) {
            let own = format!("p/{file}.rs:7:48");
            let place = if inside_std { "/rustc/0a1/library/core/src/iter/traits/accum.rs:149:1" } else { &own };
            let foreign = "   0: core::sum\n             at /home/u/.rustup/toolchains/x/lib/rustlib/src/rust/library/core/src/a.rs:1:1\n".repeat(depth);
            let text = format!("{noise}thread 'main' (12) panicked at {place}:\nboom\nstack backtrace:\n{foreign}   1: f\n      at /w/{own}\n   2: main\n      at ./p/b.rs:9:1\n");
            prop_assert_eq!(in_own_code(&text, Path::new("/w")).map(|cause| cause.to_string()), Some(format!("{own}: boom")));
        }
    }
}
