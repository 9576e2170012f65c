//! Which seed and size each generated input gets. All of it follows from the run's seed alone.

use std::fmt;

/// The number that a whole run follows from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seed(pub(crate) u64);

/// The two arguments of a generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    /// Below 2³¹, so that a generator in any language can read it.
    pub(crate) seed: u32,
    pub(crate) size: u8,
}

impl Sample {
    pub(crate) const SMALLEST: u8 = 1;
    pub(crate) const LARGEST: u8 = 100;
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SEED {}, SIZE {}", self.seed, self.size)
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
        Sample { seed: u32::from_le_bytes([a, b, c, d]) >> 1, size }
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
