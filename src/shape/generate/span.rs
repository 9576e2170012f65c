//! How low, how high and how varied a value can be, before any is drawn.

use crate::shape::{Expr, Operator, Range, ValueSpec};

/// The lowest and the highest value.
pub(super) type Span = (i128, i128);

pub(super) fn span(expr: &Expr, names: &[Span]) -> Span {
    let (operator, left, right) = match expr {
        Expr::Name(slot) => return names[*slot],
        Expr::Binary(operator, left, right) => (operator, span(left, names), span(right, names)),
        constant => return constant.value(&[]).map_or((0, 0), |value| (value, value)),
    };
    if *operator == Operator::Remainder && (left.0 != left.1 || right.0 != right.1) {
        return (0, right.0.saturating_abs().max(right.1.saturating_abs()).max(1) - 1);
    }
    let is_uneven = match operator {
        Operator::Divide => right.0 <= 0 && right.1 >= 0,
        Operator::Power => left.0 < 0,
        Operator::Gcd => true,
        _ => false,
    };
    if is_uneven && (left.0 != left.1 || right.0 != right.1) {
        return (i128::MIN, i128::MAX);
    }
    let corners = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
    let corners = corners.map(|(left, right)| operator.apply(left, right).unwrap_or_default());
    corners.into_iter().fold((i128::MAX, i128::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

pub(super) fn range_span(range: &Range, names: &[Span]) -> Span {
    let low = span(&range.low, names).0;
    (low, span(&range.high, names).1.max(low))
}

/// How many values it has.
pub(super) fn width(range: &Range) -> Expr {
    Operator::Add.of(Operator::Subtract.of(range.high.clone(), range.low.clone()), Expr::Number(1))
}

/// How many different words it can be, if that is plain to see.
pub(super) fn variety(value: &ValueSpec) -> Option<i128> {
    match value {
        ValueSpec::Word(words) => Some(words.len() as i128),
        ValueSpec::Integer(range) => width(range).value(&[]),
        ValueSpec::Text(text) => {
            Operator::Power.apply(text.alphabet.len() as i128, text.length.expr.value(&[])?)
        }
        ValueSpec::Parts(parts) => {
            parts.iter().try_fold(1, |all: i128, part| Some(all.saturating_mul(variety(&part.value)?)))
        }
        ValueSpec::Float(_) | ValueSpec::Either(_) => None,
    }
}
