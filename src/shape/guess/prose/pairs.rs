//! Reads a line of pairs, such as `l1 r1 l2 r2`, whose two values each have bounds of their own.

use crate::shape::statement::{StatementText, pattern, variable};
use crate::shape::{Field, Part};

/// The variables of a pair, as in "k pairs of integers s and t", or `x[1], y[1], …, x[k], y[k]`.
fn variables(text: &str) -> Option<[String; 2]> {
    let two = pattern!(r"\bpairs\b[^⟨]*⟨(\S*)⟩ (?:, |and )?⟨(\S*)⟩|⟨(\w+\[1\])⟩ (?:, )?⟨(\w+\[1\])⟩ .*…");
    let found = two.captures(text)?;
    let mut names = found.iter().skip(1).flatten().map(|own| {
        let (name, index) = variable(own.as_str())?;
        Some(if index == "1" { format!("{name}[i]") } else { own.as_str().to_owned() })
    });
    Some([names.next()??, names.next()??]).filter(|[one, other]| one != other)
}

/// The line of `values`, if it ends in a list of pairs that the statement gives two variables.
pub(super) fn paired(values: &[Field], text: &StatementText) -> Option<Part> {
    let place =
        values.iter().position(|own| matches!(&own.lengths[..], [length] if length.starts_with("2*")))?;
    let (head, list, rest) = (&values[..place], &values[place], &values[place + 1..]);
    let mut told = text.sentences[list.sentence?..].iter().take(2);
    let variables = told.find_map(|own| variables(&own.text))?;
    let name = |own: &str| variable(own).map(|(name, _)| name.to_owned());
    rest.iter().all(|own| variables.iter().any(|other| name(other) == name(&own.variable))).then_some(())?;
    let pair = variables.map(|variable| Field { variable, lengths: Vec::new(), ..list.clone() });
    let count = list.lengths[0].strip_prefix("2*")?.to_owned();
    let pairs = Part::Block { keyword: "repeat", count, body: vec![Part::Line(pair.into())] };
    let head = (!head.is_empty()).then(|| Part::Line(head.to_vec()));
    Some(Part::Block {
        keyword: "line",
        count: "1".to_owned(),
        body: head.into_iter().chain([pairs]).collect(),
    })
}
