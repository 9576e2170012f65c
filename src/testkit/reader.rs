//! Reads a stream value by value, and says where it is not as expected.

use super::rng::{ends, usize_ends};
use super::verdict::{Verdict, fail};
use std::fmt::Display;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::ops::{RangeBounds, RangeInclusive};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const LONGEST_NUMBER: usize = 4096;
const LONGEST_TEXT: usize = 64 << 20;
const LONGEST_EXCERPT: usize = 40;

/// Reads an input, an answer or a solution's output.
///
/// What is not as expected ends the program with its line and column: status 1 for a solution's
/// output, and status 3 for any other stream. A validator's reader is *strict*: every space and
/// line break must be asked for. The others skip whitespace before each value.
pub struct Reader {
    // Shared so that `accept` can look for extra output.
    stream: Arc<Mutex<Stream>>,
}

impl Reader {
    pub(super) fn new(origin: Origin, source: Box<dyn Read + Send>) -> Reader {
        Reader { stream: Arc::new(Mutex::new(Stream::new(origin, source))) }
    }

    pub(super) fn share(&self) -> Reader {
        Reader { stream: Arc::clone(&self.stream) }
    }

    /// An integer in `range` (`..` for any), written with no `+`, no leading zero and no `-0`.
    pub fn int(&mut self, range: impl RangeBounds<i64>) -> i64 {
        self.expect(|stream| stream.int(ends(&range)))
    }

    /// As [`Reader::int`], for a length or an index.
    pub fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        self.expect(|stream| stream.int(usize_ends(&range))) as usize
    }

    /// `count` integers in `range`. A strict reader wants one space between each two.
    pub fn ints(&mut self, count: usize, range: impl RangeBounds<i64>) -> Vec<i64> {
        self.expect(|stream| stream.ints(count, ends(&range)))
    }

    /// A finite real number in `range`. A strict reader takes only plain decimals, such as `-0.25`.
    pub fn float(&mut self, range: RangeInclusive<f64>) -> f64 {
        self.expect(|stream| stream.float(range))
    }

    /// The text up to the next whitespace: UTF-8, not empty, and at most 64 MiB.
    pub fn word(&mut self) -> String {
        self.expect(Stream::word)
    }

    /// The rest of this line, which may be empty. The line break is read but not returned.
    pub fn line(&mut self) -> String {
        self.expect(Stream::line)
    }

    /// Exactly the text `expected`, which may be part of a word, such as a bracket or a comma.
    pub fn literal(&mut self, expected: &str) {
        self.expect(|stream| stream.literal(expected));
    }

    /// One space. Does nothing unless the reader is strict.
    pub fn space(&mut self) {
        self.expect(Stream::space);
    }

    /// One line break. Unless the reader is strict, blanks may come first, or the stream may end.
    pub fn newline(&mut self) {
        self.expect(Stream::newline);
    }

    /// The end of the stream. Unless the reader is strict, whitespace may come first.
    pub fn end(&mut self) {
        self.expect(Stream::end);
    }

    /// The character that the next value starts with, or `None` at the end of the stream.
    ///
    /// Any character that is not ASCII is given as U+FFFD.
    pub fn peek(&mut self) -> Option<char> {
        let byte = self.lock().start()?;
        Some(if byte.is_ascii() { byte.into() } else { char::REPLACEMENT_CHARACTER })
    }

    /// Ends the program, blaming this stream at the place of the last value read.
    pub fn reject(&self, message: impl Display) -> ! {
        self.lock().blame(&message)
    }

    fn expect<T>(&mut self, read: impl FnOnce(&mut Stream) -> Parsed<T>) -> T {
        let mut stream = self.lock();
        read(&mut stream).unwrap_or_else(|message| stream.blame(&message))
    }

    fn lock(&self) -> MutexGuard<'_, Stream> {
        self.stream.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a stream is, which settles how it is read and who is blamed for it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    StrictInput,
    Input,
    Output,
    Answer,
}

impl Origin {
    pub(super) fn name(self) -> &'static str {
        match self {
            Origin::StrictInput | Origin::Input => "input",
            Origin::Output => "output",
            Origin::Answer => "answer",
        }
    }
}

/// A line and a column in characters, both from 1.
#[derive(Clone, Copy)]
struct Place {
    line: u64,
    column: u64,
}

/// A value, or what is wrong at the stream's mark.
pub(super) type Parsed<T> = Result<T, String>;

/// Never waits for more than the byte that ends a value: a solution may be waiting for a reply.
pub(super) struct Stream {
    origin: Origin,
    source: BufReader<Box<dyn Read + Send>>,
    next: Place,
    /// Where the last value, or the fault, starts.
    mark: Place,
    token: Vec<u8>,
}

impl Stream {
    pub(super) fn new(origin: Origin, source: Box<dyn Read + Send>) -> Stream {
        let start = Place { line: 1, column: 1 };
        let source = BufReader::with_capacity(1 << 16, source);
        Stream { origin, source, next: start, mark: start, token: Vec::new() }
    }

    pub(super) fn int(&mut self, (lo, hi): (i128, i128)) -> Parsed<i64> {
        self.start_value();
        // A strict number ends with its digits, so that punctuation may follow it.
        let whole = if self.is_strict() {
            self.take(LONGEST_NUMBER, |byte| byte.is_ascii_digit() || byte == b'-')
        } else {
            self.take(LONGEST_NUMBER, |byte| !is_space(byte))
        };
        let negative = self.token.starts_with(b"-");
        let digits = &self.token[usize::from(negative)..];
        if !all_digits(digits) {
            return Err(self.unexpected("an integer"));
        }
        if digits[0] == b'0' && self.token.len() > 1 {
            return Err(self.unexpected("an integer with no leading zero"));
        }
        if whole && digits.len() <= 19 {
            let size = digits.iter().fold(0, |size, digit| size * 10 + u64::from(digit - b'0'));
            let value = if negative { -i128::from(size) } else { i128::from(size) };
            if (lo..=hi).contains(&value) {
                return Ok(value as i64);
            }
        }
        Err(self.unexpected(&format!("an integer in {lo}..={hi}")))
    }

    pub(super) fn ints(&mut self, count: usize, ends: (i128, i128)) -> Parsed<Vec<i64>> {
        // The count may come from the solution, so it reserves nothing.
        let mut values = Vec::new();
        for index in 0..count {
            if index > 0 {
                self.space()?;
            }
            values.push(self.int(ends)?);
        }
        Ok(values)
    }

    pub(super) fn float(&mut self, range: RangeInclusive<f64>) -> Parsed<f64> {
        self.start_value();
        let well_formed = if self.is_strict() {
            self.take(LONGEST_NUMBER, |byte| matches!(byte, b'0'..=b'9' | b'-' | b'.'))
                && is_plain_decimal(&self.token)
        } else {
            self.take(LONGEST_NUMBER, |byte| !is_space(byte))
        };
        match String::from_utf8_lossy(&self.token).parse::<f64>() {
            Ok(value) if well_formed && value.is_finite() && range.contains(&value) => Ok(value),
            Ok(value) if well_formed && value.is_finite() => {
                Err(self.unexpected(&format!("a number in {range:?}")))
            }
            _ => Err(self.unexpected("a number")),
        }
    }

    pub(super) fn word(&mut self) -> Parsed<String> {
        self.start_value();
        let word = self.text(|byte| !is_space(byte))?;
        if word.is_empty() { Err(self.unexpected("a word")) } else { Ok(word) }
    }

    pub(super) fn line(&mut self) -> Parsed<String> {
        self.set_mark();
        if self.peek().is_none() {
            return Err(self.unexpected("a line"));
        }
        let strict = self.is_strict();
        let mut line = self.text(|byte| byte != b'\n' && !(strict && byte == b'\r'))?;
        if line.ends_with('\r') {
            line.pop();
        }
        self.newline()?;
        Ok(line)
    }

    pub(super) fn literal(&mut self, expected: &str) -> Parsed<()> {
        self.start_value();
        for byte in expected.bytes() {
            if !self.eat(byte) {
                return Err(self.unexpected(&format!("{expected:?}")));
            }
            self.token.push(byte);
        }
        Ok(())
    }

    pub(super) fn space(&mut self) -> Parsed<()> {
        if !self.is_strict() || self.eat(b' ') { Ok(()) } else { self.missing("a space") }
    }

    pub(super) fn newline(&mut self) -> Parsed<()> {
        if !self.is_strict() && self.skip(|byte| is_space(byte) && byte != b'\n').is_none() {
            return Ok(());
        }
        if self.eat(b'\n') { Ok(()) } else { self.missing("a line break") }
    }

    pub(super) fn end(&mut self) -> Parsed<()> {
        match self.start() {
            None => Ok(()),
            Some(_) => self.missing(&format!("the end of the {}", self.origin.name())),
        }
    }

    /// The message with the stream's name and mark before it.
    pub(super) fn locate(&self, message: &dyn Display) -> String {
        let Place { line, column } = self.mark;
        format!("{} line {line}, column {column}: {message}", self.origin.name())
    }

    fn blame(&self, message: &dyn Display) -> ! {
        let verdict = if self.origin == Origin::Output { Verdict::Rejected } else { Verdict::Failed };
        verdict.exit(&self.locate(message))
    }

    fn is_strict(&self) -> bool {
        self.origin == Origin::StrictInput
    }

    /// Moves to where the next value starts, and gives its first byte.
    fn start(&mut self) -> Option<u8> {
        if self.is_strict() { self.peek() } else { self.skip(is_space) }
    }

    fn start_value(&mut self) {
        self.start();
        self.set_mark();
    }

    fn set_mark(&mut self) {
        self.mark = self.next;
        self.token.clear();
    }

    fn text(&mut self, wanted: impl Fn(u8) -> bool) -> Parsed<String> {
        if !self.take(LONGEST_TEXT, wanted) {
            return Err(self.unexpected("at most 64 MiB of text"));
        }
        match std::str::from_utf8(&self.token) {
            Ok(text) => Ok(text.to_owned()),
            Err(_) => Err(self.unexpected("UTF-8 text")),
        }
    }

    fn missing(&mut self, expected: &str) -> Parsed<()> {
        self.set_mark();
        Err(self.unexpected(expected))
    }

    /// Describes the token just taken, or what stands in its place.
    fn unexpected(&mut self, expected: &str) -> String {
        self.take(LONGEST_EXCERPT + 1, |byte| !is_space(byte));
        let found = if self.token.is_empty() {
            match self.peek() {
                None => format!("the end of the {}", self.origin.name()),
                Some(b' ') => "a space".to_owned(),
                Some(b'\n') => "a line break".to_owned(),
                Some(b'\r') => "a carriage return".to_owned(),
                Some(byte) => excerpt(&[byte]),
            }
        } else {
            excerpt(&self.token)
        };
        format!("expected {expected}, got {found}")
    }

    /// Adds the wanted bytes to the token. False if it would then be longer than `limit`.
    fn take(&mut self, limit: usize, wanted: impl Fn(u8) -> bool) -> bool {
        while let Some(byte) = self.peek().filter(|byte| wanted(*byte)) {
            if self.token.len() >= limit {
                return false;
            }
            self.token.push(byte);
            self.advance(byte);
        }
        true
    }

    /// Passes the unwanted bytes, and gives the one after them.
    fn skip(&mut self, unwanted: impl Fn(u8) -> bool) -> Option<u8> {
        loop {
            match self.peek() {
                Some(byte) if unwanted(byte) => self.advance(byte),
                other => return other,
            }
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        if found {
            self.advance(byte);
        }
        found
    }

    #[inline]
    fn peek(&mut self) -> Option<u8> {
        self.source.buffer().first().copied().or_else(|| self.refill())
    }

    #[cold]
    fn refill(&mut self) -> Option<u8> {
        loop {
            match self.source.fill_buf() {
                Ok(bytes) => return bytes.first().copied(),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => fail(format!("cannot read the {}: {error}", self.origin.name())),
            }
        }
    }

    #[inline]
    fn advance(&mut self, byte: u8) {
        self.source.consume(1);
        match byte {
            b'\n' => self.next = Place { line: self.next.line + 1, column: 1 },
            // These continue a UTF-8 character.
            0x80..=0xbf => {}
            _ => self.next.column += 1,
        }
    }
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn all_digits(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().all(u8::is_ascii_digit)
}

fn is_plain_decimal(token: &[u8]) -> bool {
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    let padded = matches!(unsigned, [b'0', b'0'..=b'9', ..]);
    !padded && unsigned.splitn(2, |byte| *byte == b'.').all(all_digits)
}

/// The start of a token in quotes, with all but printable ASCII escaped.
fn excerpt(token: &[u8]) -> String {
    let shown = &token[..token.len().min(LONGEST_EXCERPT)];
    let more = if shown.len() < token.len() { "..." } else { "" };
    format!("\"{}\"{more}", shown.escape_ascii())
}
