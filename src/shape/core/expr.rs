//! Integer expressions over names. Arithmetic saturates, far beyond any value that is allowed.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Number(i128),
    /// Only ever a whole bound of a float.
    Decimal(f64),
    Name(usize),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

impl Operator {
    pub(crate) fn of(self, left: Expr, right: Expr) -> Expr {
        Expr::Binary(self, Box::new(left), Box::new(right))
    }

    /// None for a division by zero.
    pub(crate) fn apply(self, left: i128, right: i128) -> Option<i128> {
        Some(match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.checked_div(right)?,
            Self::Power => left.saturating_pow(right.clamp(0, u32::MAX.into()) as u32),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        })
    }
}

impl Expr {
    /// None if it divides by zero, or needs a name that has no value.
    pub(crate) fn value(&self, names: &[Option<i128>]) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Decimal(number) => Some(*number as i128),
            Self::Name(slot) => *names.get(*slot)?,
            Self::Binary(operator, left, right) => operator.apply(left.value(names)?, right.value(names)?),
        }
    }

    pub(crate) fn real(&self, names: &[Option<i128>]) -> Option<f64> {
        match self {
            Self::Decimal(number) => Some(*number),
            whole => whole.value(names).map(|number| number as f64),
        }
    }

    pub(crate) fn slots(&self) -> Vec<usize> {
        match self {
            Self::Number(_) | Self::Decimal(_) => Vec::new(),
            Self::Name(slot) => vec![*slot],
            Self::Binary(_, left, right) => [left.slots(), right.slots()].concat(),
        }
    }
}
