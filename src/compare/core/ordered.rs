//! Walks an output and its answer side by side, for the modes in which order matters.

use std::io;

use super::rules::{LONGEST_NUMBER, Mode, Rules, number};
use crate::base::text::{Cursor, Data, is_space};

/// Where the two first part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mismatch {
    pub(crate) output: u64,
    pub(crate) answer: u64,
    /// Whether the offsets are the starts of unequal whitespace, as opposed to tokens or line ends.
    pub(crate) in_whitespace: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Next {
    Token,
    LineEnd,
    End,
}

/// An FNV-1a hash of a run of whitespace, which can be too long to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Gap(u128);

/// Moves past whitespace, and says what it was and what follows.
fn read_gap(cursor: &mut Cursor<'_>, stop_at_line_end: bool) -> io::Result<(Gap, Next)> {
    let mut hash: u128 = 0x6c62272e07bb014262b821756295c58d;
    loop {
        let next = match cursor.peek()? {
            None => Next::End,
            Some(b'\n') if stop_at_line_end => Next::LineEnd,
            Some(byte) if is_space(byte) => {
                hash = (hash ^ u128::from(byte)).wrapping_mul(0x1000000000000000000013b);
                cursor.advance(1);
                continue;
            }
            Some(_) => Next::Token,
        };
        return Ok((Gap(hash), next));
    }
}

/// Reads on in the token at `cursor`. A piece shorter than [`LONGEST_NUMBER`] is its last.
fn read_piece(cursor: &mut Cursor<'_>, piece: &mut Vec<u8>) -> io::Result<()> {
    piece.clear();
    loop {
        let bytes = cursor.ahead()?;
        let room = bytes.len().min(LONGEST_NUMBER - piece.len());
        let end = bytes[..room].iter().position(|&byte| is_space(byte));
        piece.extend_from_slice(&bytes[..end.unwrap_or(room)]);
        cursor.advance(end.unwrap_or(room));
        if room == 0 || end.is_some() {
            return Ok(());
        }
    }
}

fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    const BLOCK: usize = 32;
    let blocks = left.chunks_exact(BLOCK).zip(right.chunks_exact(BLOCK));
    let start = blocks.take_while(|(a, b)| a == b).count() * BLOCK;
    start + left[start..].iter().zip(&right[start..]).take_while(|(a, b)| a == b).count()
}

pub(crate) struct Walk<'a> {
    output: Cursor<'a>,
    answer: Cursor<'a>,
    rules: Rules,
    /// Whether line ends must pair up.
    by_line: bool,
    pub(super) whitespace_differs: bool,
    output_piece: Vec<u8>,
    answer_piece: Vec<u8>,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(output: &'a dyn Data, answer: &'a dyn Data, rules: Rules) -> Self {
        Self {
            output: Cursor::new(output),
            answer: Cursor::new(answer),
            rules,
            by_line: rules.mode != Mode::Tokens,
            whitespace_differs: false,
            output_piece: Vec::new(),
            answer_piece: Vec::new(),
        }
    }

    pub(crate) fn next_mismatch(&mut self) -> io::Result<Option<Mismatch>> {
        let exact = self.rules.mode == Mode::Exact;
        self.skip_blank_lines()?;
        loop {
            self.skip_common_tokens()?;
            let gaps = Mismatch { in_whitespace: true, ..self.here() };
            let (output_gap, output_next) = read_gap(&mut self.output, self.by_line)?;
            let (answer_gap, answer_next) = read_gap(&mut self.answer, self.by_line)?;
            let here = self.here();
            let same_gap = output_gap == answer_gap;
            self.whitespace_differs |= !same_gap || output_next != answer_next;
            match (output_next, answer_next) {
                (Next::Token, Next::Token) if !self.tokens_match()? => return Ok(Some(here)),
                (Next::Token, Next::Token) if same_gap || self.rules.mode.frees_spacing() => {}
                (Next::Token, Next::Token) => return Ok(Some(gaps)),
                (Next::Token, _) | (_, Next::Token) => return Ok(Some(here)),
                _ if exact && (!same_gap || output_next != answer_next) => return Ok(Some(gaps)),
                (Next::End, Next::End) => return Ok(None),
                _ => self.skip_lines()?,
            }
        }
    }

    /// Pairs up the lines from `first` on, and counts the pairs that differ.
    pub(crate) fn count_differing_lines(mut self, first: Mismatch) -> io::Result<u64> {
        self.by_line = true;
        let (mut count, mut next) = (0, Some(first));
        while let Some(mismatch) = next {
            count += 1;
            self.output.seek(mismatch.output);
            self.answer.seek(mismatch.answer);
            self.skip_lines()?;
            next = self.next_mismatch()?;
        }
        Ok(count)
    }

    fn here(&self) -> Mismatch {
        Mismatch { output: self.output.offset(), answer: self.answer.offset(), in_whitespace: false }
    }

    fn skip_lines(&mut self) -> io::Result<()> {
        self.output.skip_line()?;
        self.answer.skip_line()?;
        self.skip_blank_lines()
    }

    /// At the start of a line, moves on to the next token if the mode lets blank lines pass.
    fn skip_blank_lines(&mut self) -> io::Result<()> {
        if self.rules.mode == Mode::NonblankLineTokens {
            self.whitespace_differs |=
                read_gap(&mut self.output, false)? != read_gap(&mut self.answer, false)?;
        }
        Ok(())
    }

    /// The fast path: moves over identical bytes, to the end of the last whole token among them.
    fn skip_common_tokens(&mut self) -> io::Result<()> {
        let (output, answer) = (self.output.ahead()?, self.answer.ahead()?);
        // Blank stretches are left to `read_gap`; looking through them again at each line would be quadratic.
        if output.iter().take(2).all(|&byte| is_space(byte)) {
            return Ok(());
        }
        let common = &output[..common_prefix(output, answer)];
        if let Some(last) = common.windows(2).rposition(|pair| !is_space(pair[0]) && is_space(pair[1])) {
            self.output.advance(last + 1);
            self.answer.advance(last + 1);
        }
        Ok(())
    }

    fn tokens_match(&mut self) -> io::Result<bool> {
        let mut tolerance = self.rules.tolerance;
        loop {
            read_piece(&mut self.output, &mut self.output_piece)?;
            read_piece(&mut self.answer, &mut self.answer_piece)?;
            let (output, answer) = (&self.output_piece, &self.answer_piece);
            if !(output == answer || self.rules.ignore_case && output.eq_ignore_ascii_case(answer)) {
                let close = || Some(tolerance?.accepts(number(output)?, number(answer)?));
                return Ok(close().unwrap_or(false));
            }
            if output.len() < LONGEST_NUMBER {
                return Ok(true);
            }
            // The rest of a long token is text, whatever it looks like.
            tolerance = None;
        }
    }
}
