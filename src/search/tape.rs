//! The files through which `testkit::Rng` reports its draws and is given others.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::{IoContext, Result};
use crate::process::Invocation;
use crate::shape::Draw;

pub(super) struct Tape {
    /// The generator writes three little-endian `i64` for each draw: its value and its bounds.
    record: PathBuf,
    /// It reads one for each draw.
    replay: Option<PathBuf>,
}

impl Tape {
    pub(super) fn prepare(folder: &Path, values: Option<&[i64]>) -> Result<Self> {
        let (record, replay) = (folder.join("record"), folder.join("replay"));
        for stale in [&record, &replay] {
            let _ = fs::remove_file(stale);
        }
        if let Some(values) = values {
            fs::write(&replay, values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>())
                .on("write", &replay)?;
        }
        Ok(Self { record, replay: values.map(|_| replay) })
    }

    /// Tells `generator` where the files are.
    pub(super) fn attach(&self, generator: Invocation) -> Invocation {
        let recording = generator.variable("TESTKIT_RECORD", &self.record);
        self.replay.iter().fold(recording, |generator, path| generator.variable("TESTKIT_REPLAY", path))
    }

    /// Empty for a generator that has randomness of its own.
    pub(super) fn recorded(&self) -> Result<Vec<Draw>> {
        let bytes =
            if self.record.exists() { fs::read(&self.record).on("read", &self.record)? } else { Vec::new() };
        let draws = bytes.as_chunks().0.as_chunks().0.iter().map(|numbers| numbers.map(i64::from_le_bytes));
        let draws = draws.map(|[value, low, high]| Draw { value, low, high });
        Ok(draws.filter(|draw| draw.low <= draw.high).collect())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_record_that_is_cut_anywhere_gives_its_whole_draws(numbers: Vec<[i64; 3]>, cut in 0..24usize) {
            let folder = tempfile::tempdir().unwrap();
            let tape = Tape::prepare(folder.path(), None).unwrap();
            let bytes = numbers.as_flattened().iter().flat_map(|number| number.to_le_bytes());
            fs::write(&tape.record, bytes.chain(vec![1; cut]).collect::<Vec<u8>>()).unwrap();
            let read = tape.recorded().unwrap().into_iter().map(|draw| [draw.value, draw.low, draw.high]);
            prop_assert!(read.eq(numbers.into_iter().filter(|[_, low, high]| low <= high)));
        }
    }
}
