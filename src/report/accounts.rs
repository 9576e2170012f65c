//! Logins and the browser extension as text.

use std::path::Path;

use super::style::{doubtful, good, labelled};
use crate::base::{printable, printable_path};

pub(super) fn signed_in(site: &str, user: Option<&str>, file: Option<&Path>) -> String {
    let name = user.map(|name| format!(" as {}", printable(name))).unwrap_or_default();
    let place = file.map_or("where it is, with the site's own tools".to_owned(), |file| {
        format!("in {}, for you alone", printable_path(file))
    });
    format!("{}\n{}", good("signed in", format!("to {site}{name}")), labelled("kept", [place]))
}

pub(super) fn signed_out(site: &str, file: Option<&Path>) -> String {
    match file {
        Some(file) => good("signed out", format!("of {site}; {} is removed", printable_path(file))),
        None => doubtful(
            "nothing is kept",
            format!("for {site}; ~/.kattisrc, ~/.netrc and variables are yours to change"),
        ),
    }
}

/// Without a `folder`, it has been turned off.
pub(super) fn extension(folder: Option<&Path>) -> String {
    let Some(folder) = folder else {
        return good("turned off", "nothing is submitted through the extension; remove it in your browser\n");
    };
    let steps = [
        (
            "Chrome",
            "open chrome://extensions, turn on Developer mode, and choose that folder under Load unpacked",
        ),
        (
            "Firefox",
            "open about:debugging#/runtime/this-firefox, and choose its manifest.json under Load Temporary Add-on",
        ),
        ("next", "judge listen, and click the extension on a problem or a contest"),
    ];
    steps.into_iter().fold(good("wrote", printable_path(folder)) + "\n", |text, (label, step)| {
        text + &labelled(label, [step])
    })
}
