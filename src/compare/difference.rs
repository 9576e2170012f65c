//! Puts a mismatch into words, with a few lines around it.

use std::io;
use std::ops::Range;

use super::core::ordered::{Mismatch, Walk};
use super::core::rules::{Mode, Rules};
use super::core::unordered;
use super::rows::{self, RowPair};
use crate::base::{
    Cursor, Data, count, escape, is_space, line_count, line_start, newlines_before, spell_out,
};

/// How an output differs from its answer. All text is printable and short.
#[derive(Clone, Debug)]
pub(crate) struct Difference {
    /// As in `line 3, token 2: expected 7, got 8`.
    pub(crate) message: String,
    /// As in `1 of 1000 lines differs`. None when there is only the one line.
    pub(crate) extent: Option<String>,
    pub(crate) rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Both,
    Answer,
    Output,
}

/// One line of a diff, or the part of it that fits.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) side: Side,
    pub(crate) line: u64,
    pub(crate) text: String,
    /// The part of `text` to draw the eye to.
    pub(crate) focus: Range<usize>,
}

const LINES_BEFORE: u64 = 2;
const LINES_ALIGNED: usize = 12;
const PAIRS_SHOWN: usize = 3;
/// Two texts of at most this many lines, and of a row's length for each, are shown whole.
const WHOLE_LINES: u64 = 20;
const ROW_BYTES: usize = 80;
const TOKEN_BYTES: usize = 40;

/// One side of a mismatch.
struct Spot<'a> {
    data: &'a dyn Data,
    side: Side,
    offset: u64,
    line_start: u64,
    line: u64,
    in_whitespace: bool,
}

impl<'a> Spot<'a> {
    fn new(data: &'a dyn Data, side: Side, offset: u64) -> io::Result<Self> {
        let line = newlines_before(data, offset)? + 1;
        Ok(Self { data, side, offset, line_start: line_start(data, offset)?, line, in_whitespace: false })
    }

    fn tokens_before(&self) -> io::Result<u64> {
        Cursor::at(self.data, self.line_start).tokens_until(self.offset)
    }

    /// How many bytes at the start of `bytes` belong to what differs: a token, or whitespace up to a line end.
    fn span(&self, bytes: &[u8]) -> usize {
        let run = bytes.iter().take_while(|&&byte| is_space(byte) == self.in_whitespace).count();
        memchr::memchr(b'\n', &bytes[..run]).map_or(run, |newline| newline + 1)
    }

    /// What stands here, leaving out the first `skip` bytes of it.
    fn describe(&self, skip: u64) -> io::Result<String> {
        let bytes = self.data.slice(self.offset + skip, TOKEN_BYTES + 1)?;
        let length = self.span(&bytes);
        let shown =
            if length > TOKEN_BYTES { trim_broken_end(&bytes[..TOKEN_BYTES]) } else { &bytes[..length] };
        let shown = if skip > 0 { &shown[broken_start(shown)..] } else { shown };
        let (before, after) = (if skip > 0 { "…" } else { "" }, if length > TOKEN_BYTES { "…" } else { "" });
        Ok(match (length, bytes.first()) {
            (1.., _) if self.in_whitespace => format!("\"{}{after}\"", spell_out(shown)),
            (1.., _) => format!("{before}{}{after}", escape(shown)),
            (0, _) if self.in_whitespace => "no whitespace".to_owned(),
            (0, Some(_)) => "end of line".to_owned(),
            (0, None) => "end of output".to_owned(),
        })
    }

    /// The line at `start`, from the offset `from` on, as a row.
    fn row(&self, side: Side, line: u64, start: u64, from: u64) -> io::Result<Row> {
        let mut bytes = self.data.slice(from, ROW_BYTES + 1)?;
        let end = memchr::memchr(b'\n', &bytes);
        let clipped = end.is_none() && bytes.len() > ROW_BYTES;
        let spelled = self.in_whitespace && side != Side::Both;
        bytes.truncate(end.map_or(ROW_BYTES, |end| end + usize::from(spelled)));
        let kept = if clipped { trim_broken_end(&bytes).len() } else { bytes.len() };
        let first = if from > start { broken_start(&bytes[..kept]) } else { 0 };
        let show = |part: &[u8]| if spelled { spell_out(part) } else { escape(part) };

        let focus_start = match side != Side::Both && start == self.line_start {
            true => (self.offset.saturating_sub(from) as usize).clamp(first, kept),
            false => kept,
        };
        let focus_end = focus_start + self.span(&bytes[focus_start..kept]);
        let mut text = if from > start { "…".to_owned() } else { String::new() };
        text += &show(&bytes[first..focus_start]);
        let focus_from = text.len();
        text += &show(&bytes[focus_start..focus_end]);
        let focus = focus_from..text.len();
        text += &show(&bytes[focus_end..kept]);
        if clipped {
            text.push('…');
        }
        Ok(Row { side, line, text, focus })
    }

    /// The next few lines, from the mismatch's own on.
    fn lines(&self, most: usize) -> io::Result<Vec<Line>> {
        let mut cursor = Cursor::at(self.data, self.line_start);
        let mut lines = Vec::new();
        while lines.len() < most && cursor.peek()?.is_some() {
            let start = cursor.offset();
            cursor.skip_line()?;
            lines.push(start..cursor.offset());
        }
        Ok(lines)
    }
}

type Line = Range<u64>;

/// How many bytes at the start belong to a character that was cut.
fn broken_start(bytes: &[u8]) -> usize {
    bytes.iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count()
}

/// Drops what is left of a character that was cut at the end.
fn trim_broken_end(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len() - bytes.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len())]
}

/// The start of the line at `offset`, as a row.
pub(super) fn row_at(data: &dyn Data, side: Side, offset: u64) -> io::Result<Row> {
    let spot = Spot::new(data, side, offset)?;
    Ok(Row { focus: 0..0, ..spot.row(side, spot.line, offset, offset)? })
}

/// How many bytes two tokens share at their start.
fn shared_start(output: &Spot<'_>, answer: &Spot<'_>, rules: Rules) -> io::Result<u64> {
    let (mut left, mut right) =
        (Cursor::at(output.data, output.offset), Cursor::at(answer.data, answer.offset));
    while let (Some(a), Some(b)) = (left.peek()?, right.peek()?)
        && (a == b || rules.ignore_case && a.eq_ignore_ascii_case(&b))
        && !is_space(a)
    {
        left.advance(1);
        right.advance(1);
    }
    Ok(left.offset() - output.offset)
}

pub(super) fn in_any_order(
    output: &dyn Data,
    answer: &dyn Data,
    mismatch: unordered::UnorderedMismatch,
) -> io::Result<Difference> {
    let unordered::UnorderedMismatch { first, tally, expected_lines, got_lines } = mismatch;
    let missing = first.missing.map(|offset| row_at(answer, Side::Answer, offset)).transpose()?;
    let extra = first.extra.map(|offset| row_at(output, Side::Output, offset)).transpose()?;
    let message = match (&extra, &missing) {
        (Some(row), _) => format!("line {}: not in the answer, or not that often: {}", row.line, row.text),
        (None, Some(row)) => format!("line {} of the answer is missing: {}", row.line, row.text),
        (None, None) => "the lines differ".to_owned(),
    };
    let unpaired = tally.map_or("at least 1 line has no partner".to_owned(), |tally| {
        let bound = if tally.is_partial { "at least " } else { "" };
        format!("{bound}{} missing, {} extra", count(tally.missing, "line"), tally.extra)
    });
    let extent =
        format!("{unpaired}; expected {} in any order, got {got_lines}", count(expected_lines, "line"));
    Ok(Difference { message, extent: Some(extent), rows: missing.into_iter().chain(extra).collect() })
}

pub(super) fn in_order(
    output: &dyn Data,
    answer: &dyn Data,
    rules: Rules,
    mismatch: Mismatch,
) -> io::Result<Difference> {
    let differing = Walk::new(output, answer, rules).count_differing_lines(mismatch)?;
    let in_whitespace = mismatch.in_whitespace;
    let output = Spot { in_whitespace, ..Spot::new(output, Side::Output, mismatch.output)? };
    let answer = Spot { in_whitespace, ..Spot::new(answer, Side::Answer, mismatch.answer)? };
    let ended = !in_whitespace && output.offset == output.data.size()?;
    let located = if ended { &answer } else { &output };
    let mut place = match (in_whitespace, located.tokens_before()?) {
        (true, 0) => format!("line {}, at its start", located.line),
        (true, before) => format!("line {}, after token {before}", located.line),
        (false, before) => format!("line {}, token {}", located.line, before + 1),
    };
    // Long tokens are shown from just before the byte at which they part.
    let shared = shared_start(&output, &answer, rules)?;
    let skip = if shared >= TOKEN_BYTES as u64 { shared - TOKEN_BYTES as u64 / 4 } else { 0 };
    if skip > 0 {
        place += &format!(", byte {}", shared + 1);
    }
    let message = format!("{place}: expected {}, got {}", answer.describe(skip)?, output.describe(skip)?);

    let (expected, got) = (line_count(answer.data)?, line_count(output.data)?);
    let verb = if differing == 1 { "differs" } else { "differ" };
    let mut extent = format!("{differing} of {} {verb}", count(expected.max(got), "line"));
    if expected != got {
        extent += &format!("; expected {}, got {got}", count(expected, "line"));
    }
    Ok(Difference {
        message,
        extent: (expected.max(got) > 1).then_some(extent),
        rows: rows(&output, &answer, rules, skip, Lengths { expected, got })?,
    })
}

/// How many lines the answer and the output have.
#[derive(Clone, Copy)]
struct Lengths {
    expected: u64,
    got: u64,
}

fn rows(
    output: &Spot<'_>,
    answer: &Spot<'_>,
    rules: Rules,
    skip: u64,
    lengths: Lengths,
) -> io::Result<Vec<Row>> {
    let is_whole = lengths.expected.max(lengths.got) <= WHOLE_LINES
        && output.data.size()?.max(answer.data.size()?) <= WHOLE_LINES * ROW_BYTES as u64;
    let (before, window) =
        if is_whole { (WHOLE_LINES, WHOLE_LINES as usize) } else { (LINES_BEFORE, LINES_ALIGNED) };
    let mut rows = Vec::new();
    let mut start = output.line_start;
    for back in 1..=before.min(output.line - 1) {
        start = line_start(output.data, start - 1)?;
        rows.insert(0, output.row(Side::Both, output.line - back, start, start)?);
    }

    let (expected, got) = (answer.lines(window)?, output.lines(window)?);
    let row = |spot: &Spot<'_>, side: Side, lines: &[Line], index: usize| {
        let start = lines[index].start;
        let target = spot.offset + skip;
        let far_in =
            index == 0 && target - start > ROW_BYTES as u64 / 2 && lines[0].end - start > ROW_BYTES as u64;
        let from = if far_in { target - ROW_BYTES as u64 / 4 } else { start };
        spot.row(side, spot.line + index as u64, start, from)
    };
    let (expected_keys, got_keys) = keys(answer, &expected, output, &got, rules)?;
    let pair_up = if lengths.expected == lengths.got { rows::by_position } else { rows::aligned };
    let pairs = pair_up(&expected_keys, &got_keys);
    for pair in if is_whole { pairs } else { rows::excerpt(pairs, PAIRS_SHOWN, LINES_BEFORE as usize) } {
        match pair {
            RowPair::Same { got: index } => rows.push(row(output, Side::Both, &got, index)?),
            RowPair::Different { expected: old, got: new } => {
                rows.extend(old.map(|index| row(answer, answer.side, &expected, index)).transpose()?);
                rows.extend(new.map(|index| row(output, output.side, &got, index)).transpose()?);
            }
        }
    }
    Ok(rows)
}

/// Numbers the lines so that two get the same number when the rules call them equal. Aligning the
/// numbers then shows one missing line as that, and not as every later line being wrong.
fn keys(
    answer: &Spot<'_>,
    expected: &[Line],
    output: &Spot<'_>,
    got: &[Line],
    rules: Rules,
) -> io::Result<(Vec<usize>, Vec<usize>)> {
    const LONGEST_ALIGNED: u64 = 4096;
    let mut classes: Vec<Vec<u8>> = Vec::new();
    let mut key = |data: &dyn Data, line: &Line| -> io::Result<usize> {
        let length = line.end - line.start;
        let bytes = data.slice(line.start, length.min(LONGEST_ALIGNED) as usize)?;
        for (index, class) in classes.iter().enumerate() {
            let (left, right) = (bytes.as_slice(), class.as_slice());
            if length < LONGEST_ALIGNED && Walk::new(&left, &right, rules).next_mismatch()?.is_none() {
                return Ok(index);
            }
        }
        classes.push(bytes);
        Ok(classes.len() - 1)
    };
    // Lines too long to align end the excerpt, since nothing is known about them.
    let known = |lines: &[Line]| {
        lines.iter().skip(1).take_while(|line| line.end - line.start < LONGEST_ALIGNED).count() + 1
    };
    let shown = if rules.mode == Mode::Tokens && answer.line != output.line { 1 } else { usize::MAX };
    let mut keys_of = |spot: &Spot<'_>, lines: &[Line]| -> io::Result<Vec<usize>> {
        lines.iter().take(known(lines).min(shown)).map(|line| key(spot.data, line)).collect()
    };
    let (mut expected_keys, mut got_keys) = (keys_of(answer, expected)?, keys_of(output, got)?);
    // Where one side's keys end early, the other's further lines would seem to have no partner.
    if expected_keys.len() < expected.len() {
        got_keys.truncate(expected_keys.len());
    }
    if got_keys.len() < got.len() {
        expected_keys.truncate(got_keys.len());
    }
    if let (Some(first), Some(other)) = (expected_keys.first_mut(), got_keys.first())
        && first == other
    {
        *first = usize::MAX;
    }
    Ok((expected_keys, got_keys))
}
