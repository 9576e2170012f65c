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
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    /// Of the left operand alone.
    IsPrime,
    /// A comparison gives 1 or 0.
    Below,
    AtMost,
    Above,
    AtLeast,
    Equal,
    Unequal,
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
            Self::Remainder => left.checked_rem_euclid(right)?,
            Self::Power => left.saturating_pow(right.clamp(0, u32::MAX.into()) as u32),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Gcd => gcd(left.saturating_abs(), right.saturating_abs()),
            Self::IsPrime => u64::try_from(left).is_ok_and(is_prime).into(),
            Self::Below => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Above => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
        })
    }
}

fn gcd(one: i128, other: i128) -> i128 {
    if other == 0 { one } else { gcd(other, one % other) }
}

/// Miller and Rabin's test, which these bases make exact for 64 bits.
fn is_prime(number: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if number < 2 || BASES.iter().any(|base| number % base == 0) {
        return BASES.contains(&number);
    }
    let times = |one: u64, other: u64| (u128::from(one) * u128::from(other) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    BASES.iter().all(|&base| {
        let step =
            |power, bit: u32| times(times(power, power), if (number - 1) >> bit & 1 == 1 { base } else { 1 });
        let power = (twos..64).rev().fold(1, step);
        let mut squares =
            std::iter::successors(Some(power), |&power| Some(times(power, power))).take(twos as usize);
        power == 1 || squares.any(|square| square == number - 1)
    })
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
