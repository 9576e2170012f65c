//! Reads the names and types of an input from a solution's `proconio::input!`.
//!
//! The macro does not say where lines end. So it gives a sketch for each way of ending them, likeliest
//! first, and the examples choose.

use std::collections::HashMap;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::shape::{Field, FieldKind, Part, Sketch};

const DEEPEST: usize = 12;
const MOST_ENTRIES: usize = 40;
/// Beyond this many places where a line may end, the usual choice is taken.
const MOST_CHOICES: u32 = 9;

enum Type {
    Single(FieldKind),
    Tuple(Vec<Type>),
    /// With no length, the input states it just before.
    List(Box<Type>, Option<String>),
}

enum InputDeclaration {
    Value(String, Type),
    Loop(String, Vec<InputDeclaration>),
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(own) if own == word)
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(own) if own.as_char() == mark)
}

fn listed(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

fn braces(token: &TokenTree) -> Option<Vec<TokenTree>> {
    let TokenTree::Group(group) = token else { return None };
    (group.delimiter() == Delimiter::Brace).then(|| listed(group.stream()))
}

fn expression(tokens: &[TokenTree]) -> String {
    let end = tokens.iter().position(|token| is_word(token, "as")).unwrap_or(tokens.len());
    let text = tokens[..end].iter().map(ToString::to_string).collect::<String>().replace(' ', "");
    text.strip_prefix("1<<").map_or_else(|| text.clone(), |power| format!("2^{power}"))
}

/// `n-1` for `(n-1)`, which is how a tree is known.
fn unbracketed(formula: &str) -> String {
    let inner = formula.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inner.filter(|inner| !inner.contains('(')).unwrap_or(formula).to_owned()
}

fn type_of(tokens: &[TokenTree], depth: usize) -> Option<Type> {
    let group = match tokens.last().filter(|_| depth < DEEPEST)? {
        TokenTree::Group(group) => group,
        name => {
            return Some(Type::Single(match &*name.to_string() {
                "String" | "Chars" | "Bytes" => FieldKind::any_word(),
                "char" => FieldKind::text("1", "a-z"),
                "f32" | "f64" => FieldKind::any_float(),
                name if name.starts_with(['i', 'u', 'I', 'U']) => FieldKind::any_integer(),
                _ => return None,
            }));
        }
    };
    let inner = listed(group.stream());
    if group.delimiter() == Delimiter::Parenthesis {
        let members = inner.split(|token| is_mark(token, ',')).filter(|member| !member.is_empty());
        return members.map(|member| type_of(member, depth + 1)).collect::<Option<_>>().map(Type::Tuple);
    }
    let mut halves = inner.splitn(2, |token| is_mark(token, ';'));
    Some(Type::List(Box::new(type_of(halves.next()?, depth + 1)?), halves.next().map(expression)))
}

struct Walker {
    functions: HashMap<String, Vec<TokenTree>>,
    visits: usize,
}

impl Walker {
    /// What `tokens` read. None if it is read on a condition, or in a way that has no shape.
    fn entries(&mut self, tokens: &[TokenTree], depth: usize) -> Option<Vec<InputDeclaration>> {
        self.visits += 1;
        let (mut found, mut rest) = (Vec::new(), tokens);
        while depth < DEEPEST && self.visits < 5000 && !rest.is_empty() {
            let block = || rest.iter().enumerate().find_map(|(index, token)| Some((index, braces(token)?)));
            let mut length = 1;
            match rest {
                [name, bang, TokenTree::Group(body), ..] if is_word(name, "input") && is_mark(bang, '!') => {
                    for entry in listed(body.stream()).split(|token| is_mark(token, ',')) {
                        let Some(colon) = entry.iter().position(|token| is_mark(token, ':')) else {
                            continue;
                        };
                        let name = entry[..colon].last()?.to_string().replace([' ', '(', ')'], "");
                        found.push(InputDeclaration::Value(name, type_of(&entry[colon + 1..], 0)?));
                    }
                    length = 3;
                }
                [word, ..] if is_word(word, "for") => {
                    let (end, body) = block()?;
                    let inner = self.entries(&body, depth + 1)?;
                    if !inner.is_empty() {
                        let range = expression(
                            &rest[rest[..end].iter().position(|token| is_word(token, "in"))? + 1..end],
                        );
                        let count = range.strip_prefix("0..").or(range.strip_prefix("1..=")).map(unbracketed);
                        found.push(InputDeclaration::Loop(
                            count.or_else(|| Some(format!("{}-1", range.strip_prefix("1..")?)))?,
                            inner,
                        ));
                    }
                    length = end + 1;
                }
                [TokenTree::Ident(name), TokenTree::Group(_), ..] => {
                    // It is taken out while it is walked, since it may call itself.
                    if let Some((name, body)) = self.functions.remove_entry(&name.to_string()) {
                        found.extend(self.entries(&body, depth + 1)?);
                        self.functions.insert(name, body);
                    }
                }
                [TokenTree::Group(group), ..] => {
                    let inner = self.entries(&listed(group.stream()), depth + 1)?;
                    (inner.is_empty() || group.delimiter() != Delimiter::Brace).then_some(())?;
                    found.extend(inner);
                }
                _ => {}
            }
            rest = &rest[length..];
        }
        (found.len() <= MOST_ENTRIES).then_some(found)
    }
}

/// Lays entries out in lines. Each bit of `unusual` overturns one usual choice.
struct LineLayout {
    unusual: u32,
    choices: u32,
    names: Vec<String>,
}

impl LineLayout {
    fn choose(&mut self, usual: bool) -> bool {
        self.choices += 1;
        usual != (self.choices <= MOST_CHOICES && self.unusual >> (self.choices - 1) & 1 == 1)
    }

    fn field(&mut self, name: &str, kind: FieldKind) -> Field {
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}{number}")));
        let name = names.find(|name| !self.names.contains(name)).unwrap_or_default();
        self.names.push(name.clone());
        Field::new(&name, kind)
    }

    /// Adds a field to the last line, or starts a line with it.
    fn put(&mut self, field: Field, parts: &mut Vec<Part>) {
        let is_plain = |field: &Field| {
            field.lengths.is_empty()
                && !matches!(&field.kind, FieldKind::Text { length, .. } if length != "1")
        };
        match parts.last_mut() {
            Some(Part::Line(line)) if self.choose(is_plain(&field) && line.iter().all(is_plain)) => {
                line.push(field)
            }
            _ => parts.push(Part::Line(vec![field])),
        }
    }

    fn list(&mut self, name: &str, kind: &FieldKind, count: String, parts: &mut Vec<Part>) {
        let field = Field { lengths: vec![count], ..self.field(name, kind.clone()) };
        self.put(field, parts);
    }

    fn value(&mut self, name: &str, value: &Type, parts: &mut Vec<Part>) {
        match value {
            Type::Single(kind) => {
                let field = self.field(name, kind.clone());
                self.put(field, parts);
            }
            Type::Tuple(members) => {
                // `(a, b): (i32, i32)` and `ab: [(i32, i32); n]` both name their members.
                let mut names: Vec<String> = name.split(',').map(str::to_owned).collect();
                if names.len() != members.len()
                    && name.len() == members.len()
                    && name.chars().all(char::is_alphabetic)
                {
                    names = name.chars().map(String::from).collect();
                }
                members
                    .iter()
                    .zip(names.iter().cycle())
                    .for_each(|(member, name)| self.value(name, member, parts));
            }
            Type::List(element, length) => {
                let count = length.clone().unwrap_or_else(|| {
                    let field = self.field("k", FieldKind::any_integer());
                    self.put(field.clone(), parts);
                    field.name
                });
                match &**element {
                    Type::Single(kind) if self.choose(*kind != FieldKind::any_word()) => {
                        self.list(name, kind, count, parts)
                    }
                    _ => {
                        let mut body = Vec::new();
                        self.value(name, element, &mut body);
                        parts.push(Part::Block { keyword: "repeat", count, body });
                    }
                }
            }
        }
    }

    fn parts(&mut self, entries: &[InputDeclaration]) -> Vec<Part> {
        let mut parts = Vec::new();
        for entry in entries {
            match entry {
                InputDeclaration::Value(name, value) => self.value(name, value, &mut parts),
                InputDeclaration::Loop(count, body) => match &body[..] {
                    // A loop that reads one value at a time may be reading a list on one line.
                    [InputDeclaration::Value(name, Type::Single(kind))] if self.choose(false) => {
                        self.list(name, kind, count.clone(), &mut parts)
                    }
                    _ => parts.push(Part::Block {
                        keyword: "repeat",
                        count: count.clone(),
                        body: self.parts(body),
                    }),
                },
            }
        }
        parts
    }
}

/// Empty if the solution does not read its input with `input!`, or not in a way that has a shape.
pub(super) fn sketches(source: &str) -> impl Iterator<Item = Sketch> {
    let tokens =
        source.contains("input!").then(|| source.parse().map(listed).ok()).flatten().unwrap_or_default();
    let function = |start: usize| {
        let (name, rest) = tokens[start + 1..].split_first()?;
        Some((name.to_string(), rest.iter().find_map(braces)?))
    };
    let starts = (0..tokens.len()).filter(|&index| is_word(&tokens[index], "fn"));
    let mut walker = Walker { functions: starts.filter_map(function).collect(), visits: 0 };
    let main = walker.functions.remove("main").unwrap_or_default();
    let entries = walker.entries(&main, 0).unwrap_or_default();
    let has_tests = matches!(&entries[..], [InputDeclaration::Value(name, _), InputDeclaration::Loop(count, _)] if name == count && name.starts_with(['t', 'T']));

    let mut ways: Vec<u32> = if entries.is_empty() { Vec::new() } else { (0..1 << MOST_CHOICES).collect() };
    ways.sort_by_key(|unusual| unusual.count_ones());
    ways.into_iter().filter_map(move |unusual| {
        let mut layout = LineLayout { unusual, choices: 0, names: Vec::new() };
        let mut parts = layout.parts(&entries);
        if let (true, [_, Part::Block { keyword, .. }]) = (has_tests, &mut parts[..]) {
            *keyword = "tests";
        }
        (unusual >> layout.choices.min(MOST_CHOICES) == 0).then(|| Sketch { parts, sums: Vec::new() })
    })
}
