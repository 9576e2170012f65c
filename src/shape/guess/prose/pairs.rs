//! Reads a line of pairs, such as `l1 r1 l2 r2`, whose two values each have bounds of their own.

use crate::shape::statement::{Section, StatementText, pattern, variable};
use crate::shape::{Field, Part};

fn name(formula: &str) -> Option<&str> {
    variable(formula).map(|(name, _)| name)
}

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

/// The line of `values`, if it ends in a list of pairs that the statement gives two variables. One that is promised
/// something as a whole stays a list.
pub(super) fn paired(values: &[Field], text: &StatementText) -> Option<Part> {
    let (place, count) = values.iter().enumerate().find_map(|(place, own)| match &own.lengths[..] {
        [length] => Some((place, length.strip_prefix("2*")?.to_owned())),
        _ => None,
    })?;
    let (head, list) = (&values[..place], &values[place]);
    let mut later = text.sentences[list.sentence?..].iter().filter(|own| own.is_binding());
    let variables = later
        .clone()
        .take(2)
        .filter(|own| own.section == Section::Input)
        .find_map(|own| variables(&own.text))?;
    let is_of_pair = |own: &Field| {
        own.variable.is_empty() || variables.iter().any(|other| name(other) == name(&own.variable))
    };
    let of_whole = pattern!(
        r"distinct|unique|(are|be) (all )?different|permutation|(in|de)creasing|scending|sorted|\b(once|twice)\b|no two"
    );
    let is_whole = later.any(|own| {
        of_whole.is_match(&own.text) && !pattern!(r"\b(pairs|points) (are|will)").is_match(&own.text)
    });
    (values[place..].iter().all(is_of_pair) && !is_whole).then_some(())?;
    let pair = variables.map(|variable| Field { variable, lengths: Vec::new(), ..list.clone() });
    let pairs = Part::Block { keyword: "repeat", count, body: vec![Part::Line(pair.into())] };
    let head = (!head.is_empty()).then(|| Part::Line(head.to_vec()));
    Some(Part::Block {
        keyword: "line",
        count: "1".to_owned(),
        body: head.into_iter().chain([pairs]).collect(),
    })
}
