//! Turns a layout into a sketch, with the names that statements tend to use.

use std::collections::HashMap;

use super::Example;
use super::field::{Field, FieldKind};
use super::pattern::{Amount, Column, CountForm, ExampleRow, LayoutNode, Tail};
use super::sketch::{Part, Sketch};

struct Namer<'a> {
    scope: Vec<String>,
    made: usize,
    kinds: &'a [&'a ExampleRow<'a>],
}

pub(super) fn sketch(
    nodes: &[LayoutNode],
    kinds: &[&ExampleRow<'_>],
    examples: &[Example],
    inputs: &[Vec<ExampleRow<'_>>],
) -> Sketch {
    let mut parts = Namer { scope: Vec::new(), made: 0, kinds }.parts(nodes);
    if has_tests(nodes, examples, inputs)
        && let [_, Part::Block { keyword, .. }] = &mut parts[..]
    {
        *keyword = "tests";
    }
    let mut sketch = Sketch { parts, sums: Vec::new() };
    invent_names(&mut sketch);
    sketch
}

/// Names each field that has no variable for what it is: `t`, then `n` for a count, `a` for a list, `s` for a string.
pub(crate) fn invent_names(sketch: &mut Sketch) {
    let mut names = HashMap::new();
    let taken: Vec<String> = sketch
        .field_list()
        .into_iter()
        .filter(|field| !field.variable.is_empty())
        .map(|field| field.name)
        .collect();
    if let [_, Part::Block { keyword: "tests", count, .. }, ..] = &sketch.parts[..]
        && !taken.iter().any(|name| name == "t" || name == count)
    {
        names.insert(count.clone(), "t".to_owned());
    }
    let counts = sketch.counts();
    let endless = |letters: &'static str| {
        (1..).flat_map(move |round: u32| {
            letters
                .chars()
                .map(move |letter| if round == 1 { letter.to_string() } else { format!("{letter}{round}") })
        })
    };
    let (mut for_counts, mut for_texts, mut for_lists, mut for_others) =
        (endless("nmkq"), endless("s"), endless("abcd"), endless("xyzuvw"));
    for (field, _) in sketch.fields().into_iter().filter(|(field, _)| field.variable.is_empty()) {
        let supply = match field.kind {
            FieldKind::Text { .. } => &mut for_texts,
            _ if counts.contains(&field.name) => &mut for_counts,
            _ if field.lengths.is_empty() => &mut for_others,
            _ => &mut for_lists,
        };
        names
            .entry(field.name.clone())
            .or_insert_with(|| supply.find(|name| !taken.contains(name)).unwrap_or_default());
    }
    sketch.rename(&names);
}

/// Whether the input is a count and that many tests. Rows of one line are taken for tests only if the
/// answers have the same number of lines for each.
fn has_tests(nodes: &[LayoutNode], examples: &[Example], inputs: &[Vec<ExampleRow<'_>>]) -> bool {
    let [
        LayoutNode::Line(columns, Tail::Nothing),
        LayoutNode::Block(Amount::Of(CountForm::SAME, 0, _), body),
    ] = nodes
    else {
        return false;
    };
    let counted = |(example, rows): (&Example, &Vec<ExampleRow<'_>>)| {
        Some((rows.first()?.tokens.first()?.count?, example.answer_lines?))
    };
    let answered: Vec<(usize, usize)> = examples.iter().zip(inputs).filter_map(counted).collect();
    let is_even = answered.iter().any(|&(tests, _)| tests > 1)
        && answered.iter().all(|&(tests, lines)| lines.is_multiple_of(tests));
    let is_edge = |vertices: usize, row: &ExampleRow<'_>| matches!(&row.tokens[..], [from, to, ..] if from.count != to.count && [from, to].iter().all(|end| end.count.is_some_and(|end| end <= vertices)));
    let is_graph = |rows: &Vec<ExampleRow<'_>>| rows.iter().skip(1).all(|row| is_edge(rows.len() - 1, row));
    let are_edges =
        body.len() == 1 && inputs.iter().all(is_graph) && inputs.iter().any(|rows| rows.len() > 3);
    !are_edges
        && columns.len() == 1
        && answered.iter().all(|(tests, lines)| lines >= tests)
        && (body.len() > 1 || is_even)
}

impl Namer<'_> {
    fn field(&mut self, kind: FieldKind) -> Field {
        self.made += 1;
        Field::new(&format!("v{}", self.made), kind)
    }

    fn column(&mut self, column: Column) -> Field {
        self.field(if column == Column::Number { FieldKind::any_integer() } else { FieldKind::any_word() })
    }

    /// An amount that the input does not state gets a `let` in `parts`.
    fn amount(&mut self, amount: Amount, parts: &mut Vec<Part>) -> String {
        match amount {
            Amount::Of(formula, one, other) => formula.text(&self.scope[one], &self.scope[other]),
            Amount::Fixed(count) => count.to_string(),
            Amount::Rest | Amount::UntilMark(..) => {
                let field = Field::unstated(&self.field(FieldKind::any_integer()).name);
                parts.push(Part::Let(field.clone()));
                field.name
            }
        }
    }

    fn parts(&mut self, nodes: &[LayoutNode]) -> Vec<Part> {
        let (outer, mut parts) = (self.scope.len(), Vec::new());
        for node in nodes {
            match node {
                LayoutNode::Line(columns, tail) => self.line(columns, *tail, &mut parts),
                LayoutNode::Keyed => parts.push(self.choice()),
                LayoutNode::Block(amount, body) => {
                    let count = self.amount(*amount, &mut parts);
                    parts.push(Part::Block { keyword: "repeat", count, body: self.parts(body) });
                    if let Amount::UntilMark(mark, width) = *amount {
                        parts.push(Part::Line(vec![
                            Field::new("", FieldKind::Literal(mark.to_string()));
                            width
                        ]));
                    }
                }
            }
        }
        self.scope.truncate(outer);
        parts
    }

    fn line(&mut self, columns: &[Column], tail: Tail, parts: &mut Vec<Part>) {
        let mut fields: Vec<Field> = columns.iter().map(|&column| self.column(column)).collect();
        self.scope.extend(fields.iter().map(|field| field.name.clone()));
        match tail {
            Tail::Nothing => {}
            Tail::Text => fields.push(self.field(FieldKind::text("0..10", "a-z "))),
            Tail::List(amount, column) => {
                let lengths = vec![self.amount(amount, parts)];
                fields.push(Field { lengths, ..self.column(column) });
            }
        }
        parts.push(Part::Line(fields));
    }

    fn choice(&mut self) -> Part {
        let mut kinds = self.kinds.to_vec();
        kinds.sort_by_key(|row| row.tokens[0].text);
        kinds.dedup_by_key(|row| row.tokens[0].text);
        let line = |row: &ExampleRow<'_>| {
            let key = row.tokens[0].count.map_or_else(
                || FieldKind::words([row.tokens[0].text]),
                |count| FieldKind::Literal(count.to_string()),
            );
            let rest = row.tokens[1..]
                .iter()
                .map(|token| self.column(if token.is_number { Column::Number } else { Column::Word }));
            Part::Line([Field::new("", key)].into_iter().chain(rest).collect())
        };
        Part::Choice(kinds.into_iter().map(line).collect(), None)
    }
}
