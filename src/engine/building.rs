//! Telling the user why a build takes long, while it does.

use std::sync::mpsc::{self, RecvTimeoutError};

use super::Screen;
use crate::base::cancel::Cancel;
use crate::base::text::printable;
use crate::build::Builder;
use crate::report::style::{WARNING, paint};

pub(super) fn show_notices(builder: &Builder, screen: &mut dyn Screen) {
    for notice in builder.notices() {
        screen.warn(&format!("{} {}\n", paint(WARNING, "note:"), printable(&notice)));
    }
}

/// Runs `job`, which uses `builder`, and shows that one's notices meanwhile.
pub(super) fn building<T: Send>(
    builder: &Builder,
    screen: &mut dyn Screen,
    job: impl FnOnce() -> T + Send,
) -> T {
    let (alive, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let _alive = alive;
            job()
        });
        while ended.recv_timeout(Cancel::POLL) == Err(RecvTimeoutError::Timeout) {
            show_notices(builder, screen);
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
