//! Records and replays a generator's draws, which is how `judge stress` shrinks an input, and steers
//! them, which is how `judge scale` gets the largest one.
//!
//! `TESTKIT_RECORD` names a file that receives three little-endian `i64` a draw: value, lowest,
//! highest. `TESTKIT_REPLAY` names a file of one little-endian `i64` a draw.

use super::verdict::fail;
use std::fs::{self, File};
use std::io::Write;
use std::panic::Location;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

/// Past the end every draw is the same, so a loop that waits for another value would never stop.
const MOST_DRAWS_PAST_THE_END: usize = 100_000;

pub(super) struct Tape {
    replay: Option<Vec<i64>>,
    drawn: usize,
    record: Option<File>,
}

impl Tape {
    /// The one tape of this process, if the environment asks for one.
    pub(super) fn shared() -> Option<Arc<Mutex<Tape>>> {
        static TAPE: OnceLock<Option<Arc<Mutex<Tape>>>> = OnceLock::new();
        let open = || {
            let path = |name| std::env::var_os(name).filter(|path| !path.is_empty());
            let replay = path("TESTKIT_REPLAY").map(|path| load(path.as_ref()));
            let record = path("TESTKIT_RECORD").map(|path| create(path.as_ref()));
            (replay.is_some() || record.is_some()).then(|| Tape::new(replay, record))
        };
        TAPE.get_or_init(open).clone()
    }

    pub(super) fn new(replay: Option<Vec<i64>>, record: Option<File>) -> Arc<Mutex<Tape>> {
        Arc::new(Mutex::new(Tape { replay, drawn: 0, record }))
    }

    /// The next draw in `lo..=hi`: the replayed one, or else `random`.
    pub(super) fn draw(&mut self, random: i64, lo: i64, hi: i64) -> i64 {
        let value = match &self.replay {
            None => random,
            Some(values) if self.drawn >= values.len() + MOST_DRAWS_PAST_THE_END => {
                fail(format!("more than {MOST_DRAWS_PAST_THE_END} draws past the end of the tape"))
            }
            Some(values) => values.get(self.drawn).map_or(0, |value| *value).clamp(lo, hi),
        };
        self.drawn += 1;
        if let Some(file) = &mut self.record {
            let mut entry = [0; 24];
            for (bytes, number) in entry.chunks_exact_mut(8).zip([value, lo, hi]) {
                bytes.copy_from_slice(&number.to_le_bytes());
            }
            // Unbuffered, because a generator may exit without running any destructor.
            if let Err(error) = file.write_all(&entry) {
                fail(format!("cannot write to TESTKIT_RECORD: {error}"));
            }
        }
        value
    }
}

/// What `TESTKIT_STEER` asks for: a style, a number of halvings, and the places that draw counts.
///
/// A place is where the generator calls the kit. Places are numbered from 0 as they first draw.
pub(super) struct Steering {
    pub(super) style: String,
    halvings: u32,
    counts: Vec<usize>,
    places: Vec<&'static Location<'static>>,
}

impl Steering {
    pub(super) fn asked() -> Option<Steering> {
        let text = std::env::var("TESTKIT_STEER").ok()?;
        let mut words = text.split_whitespace();
        let (style, halvings) = (words.next()?.to_owned(), words.next()?.parse().ok()?);
        Some(Steering { style, halvings, counts: words.flat_map(str::parse).collect(), places: Vec::new() })
    }

    /// The value in `lo..=hi` that stands in for `random`.
    pub(super) fn draw(&mut self, place: &'static Location<'static>, random: i64, lo: i64, hi: i64) -> i64 {
        let number = self.places.iter().position(|known| *known == place).unwrap_or(self.places.len());
        if number == self.places.len() {
            self.places.push(place);
        }
        match self.style.as_str() {
            _ if self.counts.contains(&number) => (hi >> self.halvings.min(63)).clamp(lo, hi),
            "equal" => hi,
            "extreme" => [lo, hi][(random & 1) as usize],
            _ => random,
        }
    }
}

fn load(path: &Path) -> Vec<i64> {
    let bytes =
        fs::read(path).unwrap_or_else(|error| fail(format!("cannot read TESTKIT_REPLAY {path:?}: {error}")));
    bytes.chunks_exact(8).flat_map(<[u8; 8]>::try_from).map(i64::from_le_bytes).collect()
}

fn create(path: &Path) -> File {
    File::create(path).unwrap_or_else(|error| fail(format!("cannot create TESTKIT_RECORD {path:?}: {error}")))
}
