//! Which seed and size each generated input gets. All of it follows from the run's seed alone.

use std::fmt;
use std::str::FromStr;

use crate::base::Error;

/// The number that a whole run follows from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seed(pub(crate) u64);

/// Which input to make. A generator is told the seed and the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    /// Below 2³¹, so that a generator in any language can read it.
    pub(crate) seed: u32,
    pub(crate) size: u8,
    pub(crate) manner: Manner,
}

/// How a shape comes by an input's counts and values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    Drawn,
    /// The counts are drawn, and the values are as in [`Style::Mixed`].
    Mixed,
    /// With how often its outermost counts are halved besides, since no input was found that has them.
    Full(Full, u8),
}

/// An input whose counts are as large as they can be, or an exact share of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Full {
    /// How often each count is halved. Zero is the true maximum.
    pub(crate) halvings: u8,
    pub(crate) style: Style,
}

/// How the values of an input are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Random,
    Sorted,
    Reversed,
    /// In a full input, each is the highest of its range.
    Equal,
    /// Each is at one end of its range.
    Extreme,
    Path,
    Star,
    /// As many tests as there can be, where the other styles have as few as use up a sum.
    ManyTests,
    /// How two counts split a limit on their product: the first at its least, at its most, or both alike.
    /// The other styles split it as `Square` does.
    Wide,
    Tall,
    Square,
    /// Each value of the shape has a range and a pattern of its own, which follow from the seed. Some counts are lower.
    Mixed,
}

impl Style {
    /// Those of which one input shows all.
    pub(crate) const ALL: [Self; 11] = [
        Self::Random,
        Self::Sorted,
        Self::Reversed,
        Self::Equal,
        Self::Extreme,
        Self::Path,
        Self::Star,
        Self::ManyTests,
        Self::Wide,
        Self::Tall,
        Self::Square,
    ];

    /// Whether it sets counts, which only a shape can do, and not the order of values.
    pub(crate) fn sets_counts(self) -> bool {
        matches!(self, Self::ManyTests | Self::Wide | Self::Tall | Self::Square)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Sorted => "sorted",
            Self::Reversed => "reversed",
            Self::Equal => "equal",
            Self::Extreme => "extreme",
            Self::Path => "path",
            Self::Star => "star",
            Self::ManyTests => "many tests",
            Self::Wide => "wide",
            Self::Tall => "tall",
            Self::Square => "square",
            Self::Mixed => "mixed",
        }
    }
}

/// How large generated cases are. It is parsed from a SIZE in `1..=100`, or from `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct InputSize(pub(crate) Option<u8>);

impl FromStr for InputSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.parse() {
            Ok(size @ Sample::SMALLEST..=Sample::LARGEST) => Ok(Self(Some(size))),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self(None)),
            _ => Err(Error::new("it is not a size", "give a number from 1 to 100, or `max`")),
        }
    }
}

impl Sample {
    pub(crate) const SMALLEST: u8 = 1;
    pub(crate) const LARGEST: u8 = 100;

    /// Stands for an input whose values were chosen one by one. No seed is that high.
    pub(crate) const CRAFTED: Self = Self { seed: u32::MAX, size: Self::SMALLEST, manner: Manner::Drawn };

    pub(crate) fn new(seed: u32, size: u8) -> Self {
        Self { seed, size, manner: Manner::Drawn }
    }

    pub(crate) fn full(seed: u32, full: Full) -> Self {
        Self { seed, size: Self::LARGEST, manner: Manner::Full(full, 0) }
    }

    pub(crate) fn mixed(seed: u32, size: u8) -> Self {
        Self { seed, size, manner: Manner::Mixed }
    }

    /// What a shape takes its counts from, if it draws none of them.
    pub(super) fn fullness(self) -> Option<Full> {
        if let Manner::Full(full, _) = self.manner { Some(full) } else { None }
    }

    /// How often the counts of a full input have been halved for want of one that has them.
    pub(crate) fn shortfall(self) -> u8 {
        if let Manner::Full(_, shortfall) = self.manner { shortfall } else { 0 }
    }

    pub(super) fn falling_short(self, full: Full, shortfall: u8) -> Self {
        Self { manner: Manner::Full(full, shortfall), ..self }
    }

    pub(super) fn is_mixed(self) -> bool {
        matches!(self.manner, Manner::Mixed | Manner::Full(Full { style: Style::Mixed, .. }, _))
    }

    /// Whether a shape gives it values from their whole ranges, however small its size. That finds
    /// overflows on inputs of a few numbers.
    pub(crate) fn is_bold(self) -> bool {
        self.is_mixed() || self.size > Self::SMALLEST && self.seed.is_multiple_of(4)
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.manner {
            Manner::Drawn if *self == Self::CRAFTED => f.write_str("chosen values"),
            Manner::Mixed => write!(f, "SEED {}, SIZE {}, mixed", self.seed, self.size),
            Manner::Drawn => write!(f, "SEED {}, SIZE {}", self.seed, self.size),
            Manner::Full(Full { halvings: 0, style }, 0) => {
                write!(f, "SEED {}, SIZE max, {}", self.seed, style.name())
            }
            Manner::Full(Full { halvings, style }, shortfall) => {
                write!(f, "SEED {}, SIZE max/2^{}, {}", self.seed, halvings + shortfall, style.name())
            }
        }
    }
}

impl Seed {
    /// How many inputs it takes to get from the smallest size to the largest, before starting over.
    const RAMP: u64 = 200;

    /// A short seed that differs from run to run.
    pub(crate) fn fresh() -> Self {
        use std::hash::BuildHasher;
        Self(std::hash::RandomState::new().hash_one(()) % 1_000_000)
    }

    pub(crate) fn sample(self, index: u64, size: u8) -> Sample {
        let hash = blake3::hash(&[self.0.to_le_bytes(), index.to_le_bytes()].concat());
        let [a, b, c, d, ..] = *hash.as_bytes();
        Sample::new(u32::from_le_bytes([a, b, c, d]) >> 1, size)
    }

    /// The input at `index` of a stress run of `count` inputs. Sizes grow geometrically, since most
    /// bugs show on small inputs and those are quick: half of all inputs have a size up to 10.
    pub(crate) fn ramped(self, index: u64, count: Option<u64>) -> Sample {
        let ramp = count.unwrap_or(Self::RAMP).clamp(2, Self::RAMP);
        let height = (index % ramp) as f64 / (ramp - 1) as f64;
        self.sample(index, f64::from(Sample::LARGEST).powf(height).round() as u8)
    }

    /// The size of the case at `index` among `count`, spread evenly and ending at the largest.
    pub(crate) fn spread_size(index: u32, count: u32) -> u8 {
        let below_top = u64::from(count - 1 - index) * u64::from(Sample::LARGEST - Sample::SMALLEST);
        Sample::LARGEST - (below_top / u64::from(count - 1).max(1)) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_run_from_the_smallest_to_the_largest_for_any_count() {
        for count in [2, 7, 200, 5000] {
            let sizes: Vec<u8> =
                (0..count.min(200)).map(|index| Seed(1).ramped(index, Some(count)).size).collect();
            assert!(sizes.is_sorted() && sizes[0] == 1 && sizes.last() == Some(&100), "{sizes:?}");
        }
        assert_eq!([0, 1, 2, 3].map(|index| Seed::spread_size(index, 4)), [1, 34, 67, 100]);
        assert_eq!(Seed::spread_size(0, 1), 100);
    }
}
