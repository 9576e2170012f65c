//! When a site may next be asked.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// So many requests may follow one another at once, as those of one page do in a browser.
const BURST: u32 = 3;

pub(super) struct Pace {
    gap: Duration,
    /// When the requests so far would have ended, had each waited for its gap.
    booked: Mutex<Instant>,
    /// The end of the pause that the site has asked for.
    resumes: Mutex<Instant>,
}

impl Pace {
    pub(super) fn new(gap: Duration) -> Self {
        Self { gap, booked: Mutex::new(Instant::now()), resumes: Mutex::new(Instant::now()) }
    }

    /// Books a request at `now`, and says how long it has to wait for its turn.
    pub(super) fn book(&self, now: Instant) -> Duration {
        let mut booked = self.booked.lock();
        *booked = booked.max(now) + self.gap;
        booked.duration_since(now).saturating_sub(self.gap * BURST)
    }

    pub(super) fn pause(&self, time: Duration) {
        *self.resumes.lock() = Instant::now() + time;
    }

    pub(super) fn pause_left(&self) -> Duration {
        self.resumes.lock().duration_since(Instant::now())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_short_burst_each_request_waits_for_its_gap() {
        let (pace, start) = (Pace::new(Duration::from_secs(1)), Instant::now());
        let waits = |now| [(); 5].map(|()| pace.book(now).as_secs());
        assert_eq!(waits(start), [0, 0, 0, 1, 2]);
        // Idle time earns no longer burst.
        assert_eq!(waits(start + Duration::from_secs(600)), [0, 0, 0, 1, 2]);
    }
}
