//! Lets conditions compare floats. Such a float has a slot, which holds it as a whole number of its smallest units.

use super::expr::{Expr, Operator};
use super::parser::{Parsed, Parser};
use super::syntax::{Float, Place, Range};

/// Into how many parts a unit must be cut, so that each decimal of a formula is a whole number of them.
fn decimal_units(expr: &Expr) -> i128 {
    match expr {
        Expr::Decimal(number) => {
            let places = number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
            10i128.pow(places.min(15) as u32)
        }
        Expr::Binary(_, left, right) => decimal_units(left).max(decimal_units(right)),
        _ => 1,
    }
}

impl Parser {
    /// None unless its bounds are constants.
    pub(super) fn float_slot(&mut self, label: &str, float: &Float) -> Parsed<Option<usize>> {
        let Some((low, high)) = float.ends(&[]).filter(|_| float.scale(&[]) >= 0) else { return Ok(None) };
        let [low, high] = [low, high].map(|end| Expr::Number(end.into()));
        let slot = self.new_slot(label, Range { place: float.range.place, low, high })?;
        self.shape.names[slot].units = Some(float.units(&[]) as i128);
        Ok(Some(slot))
    }

    /// The two sides of a comparison, in the smallest units that either has.
    pub(super) fn commensurable(&self, left: Expr, right: Expr, place: Place) -> Parsed<(Expr, Expr)> {
        let units = self.units_of(&left).max(self.units_of(&right));
        let units = units.map(|own| own.max(decimal_units(&left)).max(decimal_units(&right)));
        let is_decimal = |side: &Expr| matches!(side, Expr::Decimal(_));
        match units {
            None if !is_decimal(&left) && !is_decimal(&right) => Some((left, right)),
            _ => units.and_then(|units| self.in_units(&left, units).zip(self.in_units(&right, units))),
        }
        .ok_or_else(|| {
            let cause = "a decimal can only be compared with a sum of floats and of their multiples";
            place.mistake(cause, "write it as `where a + 2*b <= 0.5`, or write generator.rs")
        })
    }

    fn units_of(&self, expr: &Expr) -> Option<i128> {
        expr.slots().into_iter().filter_map(|slot| self.shape.names[slot].units).max()
    }

    fn in_units(&self, expr: &Expr, units: i128) -> Option<Expr> {
        use Operator::*;
        let times =
            |factor| if factor == 1 { expr.clone() } else { Multiply.of(expr.clone(), Expr::Number(factor)) };
        Some(match (expr, self.units_of(expr)) {
            (Expr::Decimal(number), _) => Expr::Number((number * units as f64).round() as i128),
            (_, None) => times(units),
            (Expr::Name(_), Some(own)) => times(units / own),
            (Expr::Binary(operator @ (Add | Subtract | Min | Max), left, right), _) => {
                operator.of(self.in_units(left, units)?, self.in_units(right, units)?)
            }
            (Expr::Binary(Multiply, left, right), _) => {
                let (whole, other) =
                    if self.units_of(left).is_none() { (left, right) } else { (right, left) };
                self.units_of(whole)
                    .is_none()
                    .then_some(Multiply.of((**whole).clone(), self.in_units(other, units)?))?
            }
            _ => return None,
        })
    }
}
