//! Puts in the macros that a statement defines, such as `\newcommand{\maxn}{10^5}`, in prose and formulas alike.

use std::collections::HashMap;

use super::math::command_name;
use super::prose::DEEPEST;

/// How many times its own length a statement may gain, or spend on arguments. Later macros stay as they were typed.
const MOST_GROWTH: usize = 16;

#[derive(Default)]
pub(super) struct MacroExpander {
    /// Each one's count of arguments, and its text.
    macros: HashMap<String, (usize, String)>,
    /// In bytes.
    room: usize,
    expanded: String,
}

impl MacroExpander {
    /// For the parts of `statement`, in their order.
    pub(super) fn new(statement: &str) -> Self {
        Self { room: MOST_GROWTH * statement.len(), ..Self::default() }
    }

    pub(super) fn expanded(&mut self, tex: &str) -> String {
        self.expand(tex, 0);
        std::mem::take(&mut self.expanded)
    }

    fn expand(&mut self, mut rest: &str, depth: usize) {
        while let Some(at) = rest.find(['\\', '%']) {
            self.push(&rest[..at]);
            let start = &rest[at..];
            let name = start.strip_prefix('\\').map(command_name);
            let (typed, after) = start.split_at(match name {
                Some(name) => 1 + name.len(),
                None => start.find('\n').unwrap_or(start.len()),
            });
            let used = name.filter(|_| self.room > 0 && depth < DEEPEST).and_then(|name| match name {
                "newcommand" | "renewcommand" | "providecommand" | "def" | "gdef" => self.define(after),
                _ => self.call(name, after, depth),
            });
            rest = used.unwrap_or_else(|| {
                self.push(typed);
                after
            });
        }
        self.push(rest);
    }

    /// Keeps letters from joining a command that a macro brought next to them.
    fn push(&mut self, text: &str) {
        if text.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let end = self.expanded.bytes().rev().take(32).position(|byte| !byte.is_ascii_alphabetic());
            if end.is_some_and(|end| end > 0 && self.expanded[..self.expanded.len() - end].ends_with('\\')) {
                self.expanded.push(' ');
            }
        }
        self.expanded += text;
    }

    /// The content of the braces that `text` starts with, and what follows them.
    fn group<'a>(&mut self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let inside = text.trim_start().strip_prefix('{')?;
        let (mut depth, mut is_escaped) = (1, false);
        let end = inside.find(|character| {
            depth += i32::from(!is_escaped) * (i32::from(character == '{') - i32::from(character == '}'));
            is_escaped = character == '\\' && !is_escaped;
            depth == 0
        });
        self.room = self.room.saturating_sub(end.unwrap_or(inside.len()));
        Some((&inside[..end?], &inside[end? + 1..]))
    }

    /// Notes the definition that `text` starts with, and returns what follows it.
    fn define<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let named = text.trim_start_matches(['*', '{', ' ']).strip_prefix('\\')?;
        let name = command_name(named);
        let rest = named[name.len()..].trim_start_matches(['}', ' ']);
        // `\newcommand` counts them as `[2]`, and `\def` as `#1#2`.
        let body = rest.trim_start_matches(|c: char| c.is_ascii_digit() || "[]#".contains(c));
        let count = rest[..rest.len() - body.len()].chars().rev().find_map(|c| c.to_digit(10));
        let (body, rest) = self.group(body)?;
        self.macros.insert(name.to_owned(), (count.unwrap_or(0) as usize, body.to_owned()));
        Some(rest)
    }

    /// Writes the macro `name`, and returns what follows its arguments in `rest`.
    fn call<'a>(&mut self, name: &str, mut rest: &'a str, depth: usize) -> Option<&'a str> {
        let (count, body) = self.macros.get(name)?.clone();
        self.room = self.room.saturating_sub(body.len() + 1);
        let mut arguments = Vec::new();
        for _ in 0..count {
            let argument;
            (argument, rest) = self.group(rest)?;
            arguments.push(argument);
        }
        let mut text = String::new();
        for (index, piece) in body.split('#').enumerate() {
            let number = piece.chars().next().and_then(|c| c.to_digit(10)).filter(|_| index > 0);
            match number.and_then(|number| arguments.get((number as usize).checked_sub(1)?)) {
                Some(argument) => {
                    self.room = self.room.saturating_sub(argument.len());
                    (self.room > 0).then(|| text.extend([argument, &piece[1..]]))?;
                }
                None => text.extend([if index > 0 { "#" } else { "" }, piece]),
            }
        }
        self.expand(&text, depth + 1);
        Some(rest)
    }
}
