//! The values at which programs tend to go wrong.

use fastrand::Rng;

use crate::shape::Draw;

const MOST_CONSTANTS: usize = 200;
/// Each of these has more divisors than any smaller number.
const MANY_DIVISORS: [i64; 16] = [
    60,
    840,
    7560,
    83_160,
    166_320,
    720_720,
    8_648_640,
    73_513_440,
    735_134_400,
    6_983_776_800,
    97_772_875_200,
    963_761_198_400,
    97_821_761_637_600,
    866_421_317_361_600,
    74_801_040_398_884_800,
    897_612_484_786_617_600,
];

/// The integers that a solution and a statement mention.
pub(super) struct Constants(Vec<i64>);

/// `1_000`, `0xFF`, `2e5` or `7usize`, in any language.
fn integer(word: &str) -> Option<i64> {
    let word = word.replace('_', "").to_ascii_lowercase();
    if let Some(digits) = word.strip_prefix("0x") {
        return i64::from_str_radix(digits.split(['i', 'u', 'l']).next()?, 16).ok();
    }
    let number = word
        .split(['i', 'u', 'l', 'f'])
        .next()
        .filter(|number| number.starts_with(|first: char| first.is_ascii_digit()))?;
    number
        .parse()
        .ok()
        .or_else(|| Some(number.parse::<f64>().ok().filter(|value| value.abs() < 9e18)? as i64))
}

/// Fermat's test to the base 2, which few other numbers pass.
fn seems_prime(number: i64) -> bool {
    let modulus = number as u128;
    let power = (0..64)
        .rev()
        .fold(1, |power: u128, bit| (power * power % modulus) * (1 + ((modulus - 1) >> bit & 1)) % modulus);
    power == 1
}

impl Constants {
    pub(super) fn of(source: &str, stated: Vec<i64>) -> Self {
        let words = source.split(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_');
        let mut found = Vec::new();
        for value in stated.into_iter().chain(words.filter_map(integer)).filter(|&value| value > 2) {
            if found.len() < MOST_CONSTANTS && !found.contains(&value) {
                found.push(value);
            }
        }
        Self(found)
    }

    /// A value of the range that is worth trying.
    pub(super) fn pick(&self, Draw { low, high, .. }: Draw, rng: &mut Rng) -> i64 {
        let mut propose = || {
            let (near, constant) = (rng.i64(-1..=1), rng.choice(&self.0).copied());
            let value = match rng.u8(0..12) {
                0 => low.checked_add(rng.i64(0..=2))?,
                1 | 2 => high.checked_sub(rng.i64(0..=2))?,
                3 => near,
                4 | 5 => constant?.checked_add(near)?,
                6 => constant?
                    .checked_mul(rng.i64(2..=(high / constant?).max(2)))?
                    .checked_add(near * rng.i64(0..=1))?,
                7 => constant?.checked_pow(2)? + near,
                8 => [2, 2, 10i64][rng.usize(0..3)].checked_pow(rng.u32(1..63))? + near,
                9 => {
                    // Floating point loses the roots of the largest.
                    let power = [2, 2, 3][rng.usize(0..3)];
                    let top = (high.max(1) as f64).powf(1.0 / f64::from(power)) as i64;
                    let most_below = if rng.bool() { top / 2 } else { top.min(3) };
                    (top - rng.i64(0..=most_below)).checked_pow(power)? + near
                }
                10 => (high.checked_sub(1500)?.max(3)..=high).rev().find(|&number| seems_prime(number))?,
                _ => MANY_DIVISORS.into_iter().rfind(|&number| number <= high)?,
            };
            let value = if low < 0 && rng.u8(0..3) == 0 { value.checked_neg()? } else { value };
            Some(value).filter(|value| (low..=high).contains(value))
        };
        (0..16).find_map(|_| propose()).unwrap_or(high)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn numbers_are_read_as_programs_write_them() {
        let text = "y % 400 == 0 && x1 < 1_000_000_007u64 + 0xFF, at most 2e5 (or 7LL), 400 again, u32";
        assert_eq!(Constants::of(text, vec![400]).0, [400, 1_000_000_007, 255, 200_000, 7]);
        assert_eq!(
            (999_999_990..=1_000_000_010).filter(|&n| seems_prime(n)).collect::<Vec<_>>(),
            [1_000_000_007, 1_000_000_009]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_pick_lies_in_its_range(ends: (i64, i64), shift in 0..64u32, constant in 3..i64::MAX, seed: u64) {
            let (low, high) = (ends.0.min(ends.1) >> shift, ends.0.max(ends.1) >> shift);
            let value = Constants(vec![constant]).pick(Draw { value: low, low, high }, &mut fastrand::Rng::with_seed(seed));
            prop_assert!((low..=high).contains(&value));
        }
    }
}
