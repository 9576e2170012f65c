//! Rust code that reads an input of a given shape.

mod types;

use self::types::{ReadType, ReadingStyle};
use super::file::BoundKind;
use super::{
    Choice, Count, Expr, Item, Operator, Repeat, Shape, Statement, TextForm, ValueSpec, examples, guess,
    read_shape,
};
use crate::model::Problem;

const KEYWORDS: &str = "as async await box break const continue crate do dyn else enum extern false final fn for gen if impl \
    in input let lines loop macro match mod move mut next pub ref return self static struct super tokens trait true try \
    type unsafe use where while words yield";

struct CodeWriter<'a> {
    shape: &'a Shape,
    style: ReadingStyle,
    /// By slot: whether it counts something, and the code for its value.
    counting: Vec<bool>,
    values: Vec<Option<String>>,
    /// What is yet to be read, by one `input!` or by a `let` each.
    pending: Vec<(String, ReadType)>,
    lines: Vec<String>,
    depth: usize,
    /// Whether the lines of the shape are all one of the input.
    is_joined: bool,
}

/// The statements that read a problem's input, by its shape or by a guess. Where it has neither, or a mistake in
/// its shape, they only make ready to read.
pub(crate) fn reading_code(problem: &Problem) -> String {
    let guessed = || guess(problem, None, &examples(problem).ok()?);
    match read_shape(problem).ok().flatten().or_else(guessed).and_then(|file| file.code(problem).ok()) {
        Some(code) => code,
        _ if has_proconio(problem) => "proconio::input! {}".to_owned(),
        _ => ReadingStyle::Words.preamble().join("\n"),
    }
}

fn has_proconio(problem: &Problem) -> bool {
    problem.profile.crates.contains_key("proconio")
}

impl Shape {
    /// The statements that read an input, with `proconio` if the problem's site has it.
    pub(super) fn code(&self, problem: &Problem) -> String {
        self.code_with(if has_proconio(problem) { ReadingStyle::Proconio } else { ReadingStyle::Words })
    }

    fn code_with(&self, style: ReadingStyle) -> String {
        let style = if self.minds_lines(&self.body) { ReadingStyle::Lines } else { style };
        let (counting, values) = (
            Vec::from_iter(self.kinds_of_slots().into_iter().map(|kind| kind != BoundKind::Value)),
            vec![None; self.names.len()],
        );
        let lines = style.preamble().iter().map(|&line| line.to_owned()).collect();
        let (pending, depth, is_joined) = Default::default();
        let mut writer =
            CodeWriter { shape: self, style, counting, values, pending, lines, depth, is_joined };
        writer.block(&self.body);
        writer.lines.join("\n")
    }

    fn minds_lines(&self, body: &[Statement]) -> bool {
        let is_open = |item: &Item| {
            let may_be_empty =
                |count: &Count| count.fresh.is_some_and(|slot| self.names[slot].range.low == Expr::Number(0));
            item.lengths.iter().any(|length| length.fresh.is_some())
                || item.has_spaces()
                || matches!(&item.value, ValueSpec::Text(text) if may_be_empty(&text.length))
        };
        body.iter().any(|statement| match statement {
            Statement::Line(items) => items.iter().any(is_open),
            Statement::Edges(graph) => graph.items.iter().any(is_open),
            Statement::Joined(body) => self.minds_lines(body),
            Statement::Let(_) => true,
            Statement::Repeat(repeat) => repeat.count.fresh.is_some() || self.minds_lines(&repeat.body),
            Statement::Choice(Choice { kinds, .. }) => {
                keyed(kinds).is_none() || kinds.iter().any(|kind| self.minds_lines(kind))
            }
        })
    }
}

/// Each constant that a kind of line starts with, and the first such kind. None unless that tells how much to read.
fn keyed(kinds: &[Vec<Statement>]) -> Option<Vec<(String, &[Statement])>> {
    let width = |kind: &[Statement]| match kind {
        [Statement::Line(items)] if items.iter().all(|own| own.lengths.is_empty()) => Some(items.len()),
        _ => None,
    };
    let mut found: Vec<(String, &[Statement])> = Vec::new();
    for kind in kinds {
        let Some(Statement::Line(items)) = kind.first() else { return None };
        let key = items.first()?.constant()?;
        match found.iter().find(|(own, _)| *own == key) {
            Some((_, first)) => (width(first)? == width(kind)?).then_some(())?,
            None => found.push((key, kind)),
        }
    }
    Some(found)
}

fn identifier(label: &str) -> String {
    match label.to_lowercase() {
        name if name == "a row of the grid" => "grid".to_owned(),
        name if name.contains(' ') => "value".to_owned(),
        name if KEYWORDS.split_whitespace().any(|keyword| keyword == name) => name + "_",
        // `N` beside `n` stays apart from it.
        _ => label.to_owned(),
    }
}

impl CodeWriter<'_> {
    fn write(&mut self, line: impl AsRef<str>) {
        let line = line.as_ref();
        self.depth -= usize::from(line.starts_with('}'));
        self.lines.push("    ".repeat(self.depth) + line);
        self.depth += usize::from(line.ends_with('{'));
    }

    fn flush(&mut self) {
        let (pending, style) = (std::mem::take(&mut self.pending), self.style);
        if style != ReadingStyle::Proconio {
            let word = if style == ReadingStyle::Words { "next()" } else { "words.next().unwrap_or(\"\")" };
            pending.iter().for_each(|(name, own)| {
                self.write(format!("let {name}: {} = {};", own.name(style), own.reading(word, style)))
            });
        } else if !pending.is_empty() {
            self.write("proconio::input! {");
            pending.iter().for_each(|(name, own)| self.write(format!("{name}: {},", own.name(style))));
            self.write("}");
        }
    }

    /// None while it needs a length that the input has not shown.
    fn expression(&self, expr: &Expr, is_inner: bool) -> Option<String> {
        let Expr::Binary(operator, left, right) = expr else {
            return if let Expr::Name(slot) = expr {
                self.values[*slot].clone()
            } else {
                expr.value(&[]).map(|value| value.to_string())
            };
        };
        let (left, right) = (self.expression(left, true)?, self.expression(right, true)?);
        let sign = match operator {
            Operator::Power => return Some(format!("usize::pow({left}, {right} as u32)")),
            Operator::Min => return Some(format!("usize::min({left}, {right})")),
            Operator::Max => return Some(format!("usize::max({left}, {right})")),
            Operator::Add => '+',
            Operator::Subtract => '-',
            Operator::Multiply => '*',
            Operator::Divide => '/',
            _ => '%',
        };
        Some(if is_inner { format!("({left} {sign} {right})") } else { format!("{left} {sign} {right}") })
    }

    fn length(&self, count: &Count) -> Option<String> {
        self.expression(&count.expr, false).filter(|_| count.fresh.is_none())
    }

    /// Sizes and indices are `usize`. A bound that was only assumed says nothing of the sign.
    fn element(&self, item: &Item) -> ReadType {
        let is_assumed = self.shape.assumed.iter().any(|own| own.label == item.label);
        ReadType::Single(match &item.value {
            _ if item.among.is_some() => "Vec<char>",
            ValueSpec::Integer(_)
                if item.slot.is_some_and(|slot| self.counting.get(slot) != Some(&false)) =>
            {
                "usize"
            }
            ValueSpec::Integer(range) => {
                let is_size = |slot: &usize| {
                    self.counting.get(*slot) == Some(&true) || self.shape.names[*slot].is_index
                };
                let is_natural =
                    |slot: &usize| self.shape.names[*slot].range.low.value(&[]).is_some_and(|low| low >= 0);
                let starts_at_zero = match &range.low {
                    Expr::Name(slot) => is_natural(slot),
                    Expr::Binary(Operator::Add, name, _) => {
                        matches!(&**name, Expr::Name(slot) if is_natural(slot))
                    }
                    low => low.value(&[]).is_some_and(|low| low >= 0),
                };
                if !is_assumed && starts_at_zero && range.high.slots().iter().any(is_size) {
                    "usize"
                } else {
                    "i64"
                }
            }
            ValueSpec::Float(_) => "f64",
            ValueSpec::Text(text) if text.length.expr == Expr::Number(1) => "char",
            ValueSpec::Text(text) if !matches!(text.form, TextForm::Number { .. }) => "Vec<char>",
            ValueSpec::Word(words) if words.iter().all(|word| word.parse::<i64>().is_ok()) => "i64",
            _ => "String",
        })
    }

    fn value(&mut self, item: &Item) -> (String, ReadType) {
        let (name, element) = (identifier(&item.label), self.element(item));
        let length = item.lengths.first().or(if let ValueSpec::Text(text) = &item.value {
            Some(&text.length)
        } else {
            None
        });
        let own = match item.lengths.first() {
            Some(count) => ReadType::List(Box::new(element), self.length(count)),
            None => element,
        };
        match (length.map(|count| &count.expr), item.slot) {
            (Some(Expr::Name(slot)), _) => drop(self.values[*slot].get_or_insert(format!("{name}.len()"))),
            (None, Some(slot)) => self.values[slot] = Some(name.clone()),
            _ => {}
        }
        (name, own)
    }

    /// `before` is what its line has first.
    fn line(&mut self, before: Vec<(String, ReadType)>, items: &[Item]) {
        let is_blank = |item: &&Item| matches!(&item.value, ValueSpec::Word(words) if words[..] == [""]);
        self.pending.extend(before);
        for item in items.iter().filter(|item| !is_blank(item)) {
            let (name, own) = self.value(item);
            if item.has_spaces() {
                self.flush();
                self.write(format!("let {name}: String = words.by_ref().collect::<Vec<_>>().join(\" \");"));
            } else {
                self.pending.push((name, own));
            }
        }
    }

    fn begin_line(&mut self) {
        if self.style == ReadingStyle::Lines && !self.is_joined {
            self.flush();
            self.write("let mut words = lines.pop_front().unwrap_or(\"\").split_ascii_whitespace();");
        }
    }

    /// Lines of `ends` and `items` as one list, unless a value counts something other than the list right after it.
    fn rows(
        &mut self,
        count: &Count,
        ends: &[(String, ReadType)],
        items: &[Item],
    ) -> Option<(String, ReadType)> {
        let is_even = count.beside.iter().all(|&slot| !self.counting[slot]);
        let length = self.length(count).filter(|_| is_even && self.style != ReadingStyle::Lines)?;
        let mut members = ends.to_vec();
        for (index, item) in items.iter().enumerate() {
            let is_own =
                |slot: &usize| Some(*slot) == count.index || items.iter().any(|own| own.slot == Some(*slot));
            let (name, mut own) = self.value(item);
            if let (Some(inner), ReadType::List(_, length)) = (item.lengths.first(), &mut own)
                && inner.expr.slots().iter().any(is_own)
            {
                (index > 0 && items[index - 1].slot.map(Expr::Name) == Some(inner.expr.clone()))
                    .then_some(())?;
                (_, *length) = (members.pop(), None);
            }
            members.push((name, own));
        }
        let (names, mut types): (Vec<String>, Vec<ReadType>) = members.into_iter().unzip();
        let name = names.join(if names.iter().all(|name| name.len() == 1) { "" } else { "_" });
        let row = if types.len() == 1 { types.pop()? } else { ReadType::Tuple(types) };
        Some((identifier(&name), ReadType::List(Box::new(row), Some(length))))
    }

    /// Opens a loop. One of open length stops at the line `end`, or else leaves the last `later` lines.
    fn begin_loop(&mut self, count: &Count, end: Option<&str>, later: usize) {
        self.flush();
        let lengths = Vec::from_iter(count.beside.iter().copied().filter(|&slot| self.counting[slot]));
        let head = match self.length(count) {
            Some(length) if count.index.is_some() || !lengths.is_empty() => {
                count.index.into_iter().for_each(|slot| self.values[slot] = Some("index".to_owned()));
                for slot in lengths {
                    self.values[slot] = Some(identifier(&self.shape.names[slot].text) + "[index - 1]");
                }
                format!("for index in 1..={length} {{")
            }
            Some(length) => format!("for _ in 0..{length} {{"),
            None => match end {
                Some(end) => format!("while lines.front().is_some_and(|line| line.trim() != {end:?}) {{"),
                None => format!("while lines.len() > {later} {{"),
            },
        };
        self.write(head);
    }

    fn end_block(&mut self) {
        self.flush();
        self.write("}");
    }

    fn repeat(&mut self, repeat: &Repeat, later: usize) {
        if let ([Statement::Line(items)], false) = (&repeat.body[..], repeat.is_tests)
            && let Some(rows) = self.rows(&repeat.count, &[], items)
        {
            return self.pending.push(rows);
        }
        self.begin_loop(&repeat.count, repeat.end.as_deref(), later);
        self.block(&repeat.body);
        self.end_block();
    }

    fn choice(&mut self, kinds: &[Vec<Statement>]) {
        self.begin_line();
        let Some(keyed) = keyed(kinds) else {
            return self.write("let words: Vec<&str> = words.collect();");
        };
        self.pending.push(("kind".to_owned(), ReadType::Single("String")));
        self.flush();
        self.write("match kind.as_str() {");
        for (key, kind) in keyed {
            self.write(format!("{key:?} => {{"));
            if let [Statement::Line(items), rest @ ..] = kind {
                self.line(Vec::new(), &items[1..]);
                self.block(rest);
            }
            self.end_block();
        }
        self.write("_ => unreachable!(),");
        self.write("}");
    }

    fn block(&mut self, body: &[Statement]) {
        for (index, statement) in body.iter().enumerate() {
            match statement {
                Statement::Line(items) => {
                    self.begin_line();
                    self.line(Vec::new(), items);
                }
                Statement::Joined(body) => {
                    self.begin_line();
                    self.is_joined = true;
                    self.block(body);
                    self.is_joined = false;
                }
                Statement::Let(_) => {}
                Statement::Repeat(repeat) => self.repeat(repeat, body.len() - index - 1),
                Statement::Choice(Choice { kinds, .. }) => self.choice(kinds),
                Statement::Edges(graph) => {
                    let vertex = if graph.among.is_some() { "Vec<char>" } else { "usize" };
                    let ends = ["u", "v"].map(|name| (name.to_owned(), ReadType::Single(vertex)));
                    if let Some((_, rows)) = self.rows(&graph.edges, &ends, &graph.items) {
                        let earlier = self
                            .lines
                            .iter()
                            .chain(self.pending.iter().map(|(name, _)| name))
                            .filter(|own| own.contains("edges"))
                            .count();
                        self.pending.push((
                            if earlier == 0 { "edges".to_owned() } else { format!("edges{}", earlier + 1) },
                            rows,
                        ));
                        continue;
                    }
                    self.begin_loop(&graph.edges, None, 0);
                    self.begin_line();
                    self.line(ends.to_vec(), &graph.items);
                    self.end_block();
                }
            }
        }
        self.flush();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn proconio_reads_rows_as_lists_and_queries_in_a_loop() {
        let shape =
            "n: 1..9, q: 1..9; s: grid n 2*n '.#'; tree n, w: 1..1e9; repeat n { k: 0..3, a[k]: 1..n }
            repeat q { choice { 1, l: 1..n, r: l..n; 2, type: -5..5 } }";
        let code = Shape::of_text(shape).code_with(ReadingStyle::Proconio);
        assert_eq!(
            code.split_whitespace().collect::<Vec<_>>().join(" "),
            "proconio::input! { n: usize, q: usize, s: [proconio::marker::Chars; n], edges: [(usize, usize, i64); n - 1], \
            a: [[usize]; n], } for _ in 0..q { proconio::input! { kind: String, } match kind.as_str() { \
            \"1\" => { proconio::input! { l: usize, r: usize, } } \"2\" => { proconio::input! { type_: i64, } } \
            _ => unreachable!(), } }"
        );
    }

    #[test]
    fn pairs_on_one_line_are_read_from_its_words() {
        let pairs = "line { k: 1..9; repeat k { x: 1..9, y: 1..9 } }";
        assert!(Shape::of_text(pairs).code_with(ReadingStyle::Proconio).contains("xy: [(i64, i64); k],"));
        let code = Shape::of_text(&format!("{pairs}; a[1..9]: 1..9")).code_with(ReadingStyle::Words);
        assert_eq!(code.matches("lines.pop_front()").count(), 2, "{code}");
    }

    #[test]
    fn kinds_that_start_alike_share_an_arm_if_they_are_equally_long() {
        let code = |shape| Shape::of_text(shape).code_with(ReadingStyle::Words);
        assert_eq!(code("choice { 1, x: 1..5; 1, x: 7..9; 2 }").matches("\"1\" =>").count(), 1);
        assert!(code("choice { 1, x: 1..5; 1, x: 7..9, y: 1..9 }").contains("words.collect()"));
    }

    #[test]
    fn an_open_block_is_read_up_to_its_last_line() {
        let code = Shape::of_text("repeat 1..5 { x: 0..3 }; 0; y: 1..9").code_with(ReadingStyle::Words);
        assert!(code.contains("while lines.front().is_some_and(|line| line.trim() != \"0\") {"), "{code}");
    }

    #[test]
    fn a_row_has_the_length_that_an_earlier_list_gives_it() {
        let code =
            Shape::of_text("n: 1..9; k[n]: 0..9; repeat n { a[k]: 1..9 }").code_with(ReadingStyle::Proconio);
        assert!(code.contains("for index in 1..=n {") && code.contains("; k[index - 1]],"), "{code}");
    }
}
