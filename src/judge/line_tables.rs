//! From places in a built program to the user's lines.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;

use addr2line::Context;
use addr2line::gimli::{Dwarf, EndianSlice, NativeEndian};
use object::{Object, ObjectSection, ObjectSegment};

use super::panic::own_place;
use crate::base::relative;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SourceLine {
    pub(super) file: String,
    pub(super) number: u32,
}

#[derive(Clone)]
pub(super) struct SampledPlace {
    pub(super) line: SourceLine,
    pub(super) column: u32,
}

/// The line tables of one program.
pub(super) struct LineTables<'a> {
    tables: Context<EndianSlice<'a, NativeEndian>>,
    /// Where the program lies. Samples count from its first byte.
    addresses: Range<u64>,
    root: &'a Path,
    known: HashMap<u64, Option<SampledPlace>>,
}

impl<'a> LineTables<'a> {
    pub(super) fn read(program: &'a [u8], root: &'a Path) -> Option<Self> {
        let file = object::File::parse(program).ok()?;
        let section = |name| file.section_by_name(name).and_then(|section| section.data().ok());
        let dwarf = Dwarf::load(|id| {
            Ok::<_, ()>(EndianSlice::new(section(id.name()).unwrap_or_default(), NativeEndian))
        });
        let start = file.segments().find(|segment| segment.file_range().0 == 0)?.address();
        let end = file.segments().map(|segment| segment.address().saturating_add(segment.size())).max()?;
        let tables = Context::from_dwarf(dwarf.ok()?).ok()?;
        Some(Self { tables, addresses: start..end, root, known: HashMap::new() })
    }

    /// The innermost place in the user's code among the calls that were inlined at `offset`.
    fn look_up(&self, offset: u64) -> Option<SampledPlace> {
        // The outermost frame has no caller, so its sample is the highest address of all, on which addr2line overflows.
        let address = self.addresses.start.checked_add(offset).filter(|own| self.addresses.contains(own))?;
        let mut frames = self.tables.find_frames(address).skip_all_loads().ok()?;
        std::iter::from_fn(|| frames.next().ok()?).find_map(|frame| {
            let location = frame.location?;
            let file = location.file.filter(|file| file.ends_with(".rs"))?;
            let line = SourceLine { number: location.line?, file: own_place(file, self.root)? };
            Some(SampledPlace { line, column: location.column.unwrap_or_default().max(1) })
        })
    }

    pub(super) fn place(&mut self, offset: u64) -> Option<SampledPlace> {
        if !self.known.contains_key(&offset) {
            self.known.insert(offset, self.look_up(offset));
        }
        self.known[&offset].clone()
    }
}

/// For each of the `blocks` of an unoptimised program, given by their offsets, the lines of `source` that it has code of.
pub(crate) fn lines_of_blocks(
    program: &Path,
    blocks: &[u64],
    source: &Path,
    root: &Path,
) -> Vec<BTreeSet<u32>> {
    let program = std::fs::read(program).unwrap_or_default();
    let Some(lines) = LineTables::read(&program, root) else { return Vec::new() };
    let (starts, source) = (BTreeSet::from_iter(blocks.iter().copied()), relative(source, root));
    let is_own = |file: &str| relative(Path::new(file), root) == source;
    let of_block = |&start: &u64| {
        let end = starts.range(start.saturating_add(1)..).next().copied().unwrap_or(start);
        let [start, end] = [start, end].map(|offset| lines.addresses.start.saturating_add(offset));
        let rows = lines.tables.find_location_range(start, end).into_iter().flatten();
        // The counting at a block's start bears the line of whatever stands before it.
        let rows =
            rows.filter(|(address, _, location)| *address >= start && location.file.is_some_and(is_own));
        rows.filter_map(|(_, _, location)| location.line).collect()
    };
    blocks.iter().map(of_block).collect()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_frame_beyond_the_program_is_on_no_line() {
        let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        let lines = LineTables::read(&program, Path::new("/")).unwrap();
        assert!(lines.look_up(u64::MAX - lines.addresses.start).is_none());
    }
}
