//! The spaces, lines, brackets and quotes of an input.

use super::syntax::Notation;

/// How much of a shape an input is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strictness {
    /// Its lines, its counts, and which values are numbers.
    Layout,
    /// Also every bound and property. Spaces may end a line, and empty lines may end the input.
    Values,
    /// Also every byte of whitespace.
    Exact,
}

/// Where an input departs from its shape, and how.
pub(super) struct Departure {
    pub(super) offset: usize,
    pub(super) cause: String,
}

pub(super) type Scanned<T> = Result<T, Departure>;

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    input: &'a [u8],
    pub(super) strictness: Strictness,
    pub(super) notation: Notation,
    pub(super) offset: usize,
    /// Whether the current line has had a value.
    begun: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(input: &'a [u8], strictness: Strictness, notation: Notation) -> Self {
        Self { input, strictness, notation, offset: 0, begun: false }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.input[self.offset..]
    }

    /// What has been read from `start` on.
    pub(super) fn since(&self, start: usize) -> &'a [u8] {
        &self.input[start..self.offset]
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().position(|&byte| !wanted(byte)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    fn skip_spaces(&mut self) {
        self.take_while(|byte| matches!(byte, b' ' | b'\t'));
    }

    pub(super) fn take(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text.as_bytes());
        self.offset += if found { text.len() } else { 0 };
        found
    }

    /// Takes a bracket, a comma or a quote of LeetCode's notation.
    pub(super) fn take_mark(&mut self, mark: &str) -> bool {
        self.take_while(|byte| byte.is_ascii_whitespace());
        self.take(mark)
    }

    pub(super) fn expected(&self, wanted: &str) -> Departure {
        let found = match self.rest().first() {
            None => "the end of the input".to_owned(),
            Some(b'\n') => "the end of the line".to_owned(),
            Some(b' ') => "a space".to_owned(),
            Some(_) => {
                let word =
                    self.rest().iter().take(20).take_while(|byte| !matches!(byte, b' ' | b'\n')).count();
                format!("`{}`", String::from_utf8_lossy(&self.rest()[..word]))
            }
        };
        Departure { offset: self.offset, cause: format!("expected {wanted}, found {found}") }
    }

    /// Goes to where the next value starts, which messages call `label`.
    pub(super) fn separate(&mut self, label: &str) -> Scanned<()> {
        if self.notation == Notation::LeetCode {
            self.skip_argument_name();
        } else if std::mem::replace(&mut self.begun, true) && !self.take(" ") && !self.take_layout_tab() {
            return Err(self.expected(label));
        }
        Ok(())
    }

    fn take_layout_tab(&mut self) -> bool {
        self.strictness == Strictness::Layout && self.take("\t")
    }

    /// A statement's example reads `Input: nums = [1,2], k = 3`.
    fn skip_argument_name(&mut self) {
        self.take_mark("Input:");
        self.take_mark(",");
        self.take_while(|byte| byte.is_ascii_whitespace());
        let mut ahead = *self;
        ahead.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if ahead.take_mark("=") {
            *self = ahead;
        }
    }

    /// The next value, and where it starts.
    pub(super) fn token(&mut self) -> (&'a [u8], Self) {
        if self.strictness == Strictness::Layout || self.notation == Notation::LeetCode {
            self.skip_spaces();
        }
        let (start, in_list) = (*self, self.notation == Notation::LeetCode);
        (
            self.take_while(|byte| !(byte.is_ascii_whitespace() || in_list && matches!(byte, b',' | b']'))),
            start,
        )
    }

    /// The next `length` bytes, as a part of a value, and where they start.
    pub(super) fn part(&mut self, length: usize) -> (&'a [u8], Self) {
        let start = *self;
        self.offset += length;
        (&start.rest()[..length], start)
    }

    /// A string in quotes, without them.
    pub(super) fn quoted(&mut self, label: &str) -> Scanned<Vec<u8>> {
        if !self.take_mark("\"") {
            return Err(self.expected(&format!("{label} in quotes")));
        }
        let mut text = Vec::new();
        loop {
            text.extend(self.take_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n')));
            match *self.rest() {
                [b'"', ..] => break,
                [b'\\', escaped, ..] => text.push(escaped),
                _ => return Err(self.expected("a closing quote")),
            }
            self.offset += 2;
        }
        self.offset += 1;
        Ok(text)
    }

    pub(super) fn line_goes_on(&self) -> bool {
        let mut ahead = *self;
        ahead.skip_spaces();
        !matches!(ahead.rest().first(), None | Some(b'\n'))
    }

    pub(super) fn end_line(&mut self) -> Scanned<()> {
        if self.notation == Notation::LeetCode {
            return Ok(());
        }
        let is_lenient = self.strictness < Strictness::Exact;
        // People leave out the line of an empty list.
        if !std::mem::take(&mut self.begun) && is_lenient && self.line_goes_on() {
            return Ok(());
        }
        if is_lenient {
            self.skip_spaces();
        }
        if self.take("\n") || is_lenient && self.rest().is_empty() {
            return Ok(());
        }
        Err(self.expected("the end of the line"))
    }

    pub(super) fn is_at_line(&self, words: &str) -> bool {
        let line = self.rest().split(|&byte| byte == b'\n').next().unwrap_or_default();
        line.split(u8::is_ascii_whitespace)
            .filter(|word| !word.is_empty())
            .eq(words.split_whitespace().map(str::as_bytes))
    }

    pub(super) fn is_on_last_line(&self) -> bool {
        self.rest().iter().skip_while(|&&byte| byte != b'\n').all(u8::is_ascii_whitespace)
    }

    pub(super) fn is_at_end(&self) -> bool {
        let is_lenient = self.strictness < Strictness::Exact || self.notation == Notation::LeetCode;
        self.rest().iter().all(|byte| is_lenient && byte.is_ascii_whitespace())
    }
}
