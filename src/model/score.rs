//! A score, a range of scores, and what a checker may say of one.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::settings::scalar;

/// How far a score may lie from a bound, and still count as on it. Kattis' grader keeps six decimals.
const SLACK: f64 = 1e-6;

/// A finite number of points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Score(f64);

impl Score {
    pub(crate) const ZERO: Self = Self(0.0);
    pub(crate) const ONE: Self = Self(1.0);

    pub(crate) fn new(value: f64) -> Option<Self> {
        // Adding zero takes the sign off a negative zero.
        value.is_finite().then_some(Self(value + 0.0))
    }

    /// The result of a calculation, without the noise in its last digits: three thirds of 100 are 100.
    pub(crate) fn calculated(value: f64) -> Option<Self> {
        Self::new(if value.fract() == 0.0 { value } else { format!("{value:.12e}").parse().ok()? })
    }

    /// The number.
    pub(crate) fn value(self) -> f64 {
        self.0
    }

    pub(crate) fn is_near(self, value: f64) -> bool {
        (self.0 - value).abs() <= SLACK
    }

    /// One of `count` equal parts.
    pub(crate) fn share(self, count: usize) -> Self {
        Self(self.0 / count.max(1) as f64)
    }
}

impl Eq for Score {}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// With six decimals at most.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 != 0.0 && !(SLACK..1e21).contains(&self.0.abs()) {
            return f.pad(&format!("{:e}", self.0));
        }
        f.pad(format!("{:.6}", self.0).trim_end_matches('0').trim_end_matches('.'))
    }
}

/// A whole number has no decimal point.
impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = scalar(deserializer)?;
        let fault = || D::Error::custom(format!("`{text}` is not a score; write a finite number, like 30"));
        text.trim().parse().ok().and_then(Self::new).ok_or_else(fault)
    }
}

/// The scores between two bounds, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ScoreRange {
    pub(crate) least: Option<Score>,
    pub(crate) most: Option<Score>,
}

impl ScoreRange {
    /// From nothing to `most`.
    pub(crate) fn up_to(most: Option<Score>) -> Self {
        Self { least: Some(Score::ZERO), most }
    }

    /// An infinite bound is none.
    pub(crate) fn between(least: f64, most: f64) -> Option<Self> {
        let is_sound = least <= most && least != f64::INFINITY && most != f64::NEG_INFINITY;
        is_sound.then(|| Self { least: Score::new(least), most: Score::new(most) })
    }

    pub(crate) fn bounds(self) -> [f64; 2] {
        [self.least.map_or(f64::NEG_INFINITY, Score::value), self.most.map_or(f64::INFINITY, Score::value)]
    }

    pub(crate) fn contains(self, score: Score) -> bool {
        let [least, most] = self.bounds();
        (least - SLACK..=most + SLACK).contains(&score.0)
    }
}

/// `30`, `30..60`, `30..` or `..60`.
impl FromStr for ScoreRange {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let bound =
            |word: &str, open: f64| if word.is_empty() { Ok(open) } else { word.parse().map_err(drop) };
        let range = Self::between(bound(least, f64::NEG_INFINITY)?, bound(most, f64::INFINITY)?);
        range.filter(|range| *range != Self::default()).ok_or(())
    }
}

impl fmt::Display for ScoreRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least, self.most) {
            (Some(least), Some(most)) if least == most => write!(f, "{least}"),
            (Some(least), Some(most)) => write!(f, "{least} to {most}"),
            (Some(least), None) => write!(f, "{least} or more"),
            (None, Some(most)) => write!(f, "{most} or less"),
            (None, None) => f.write_str("any finite number"),
        }
    }
}

impl Serialize for ScoreRange {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bounds().serialize(serializer)
    }
}

/// One number, or two as a list or in one text.
impl<'de> Deserialize<'de> for ScoreRange {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "this is no range of scores; write one number, or two like [0, 100]")]
        enum WrittenScore {
            One(f64),
            List(Vec<f64>),
            Text(String),
        }
        let numbers = match WrittenScore::deserialize(deserializer)? {
            WrittenScore::One(number) => vec![number],
            WrittenScore::List(numbers) => numbers,
            WrittenScore::Text(text) => {
                text.split_whitespace().map(|word| word.parse().unwrap_or(f64::NAN)).collect()
            }
        };
        let range = match numbers[..] {
            [only] => Self::between(only, only),
            [least, most] => Self::between(least, most),
            _ => None,
        };
        range
            .ok_or_else(|| D::Error::custom("this is no range of scores; write two numbers, the lower first"))
    }
}

/// The number that a checker or an interactor gave a case, before it has been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Award {
    /// A part of what the case is worth.
    Fraction(f64),
    Points(f64),
    /// Whichever of the two the case's [`Worth`](super::Worth) asks for.
    Number(f64),
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_score_is_shown_without_noise() {
        for (value, shown) in [(100.0, "100"), (-0.0, "0"), (100.0 / 3.0, "33.333333"), (2e-9, "2e-9")] {
            assert_eq!(Score::new(value).unwrap().to_string(), shown);
        }
        assert_eq!(Score::calculated(0.1 + 0.2), Score::new(0.3));
        assert_eq!(Score::calculated(f64::MAX + f64::MAX), None);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_text_is_refused_or_is_a_range_that_holds_its_bounds(text in "(-?[0-9]{1,2}|inf|nan|\\.|\\.\\.|e){0,4}") {
            if let Ok(range) = text.parse::<ScoreRange>() {
                let bounds: Vec<Score> = range.least.into_iter().chain(range.most).collect();
                prop_assert!(!bounds.is_empty() && bounds.iter().all(|&bound| range.contains(bound)));
            }
        }
    }
}
