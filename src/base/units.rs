//! Sizes and durations as people write and read them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::error::Error;

/// An amount of memory or data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Size(u64);

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;
const LARGEST_SIZE: u64 = 1 << 40;
const LONGEST_DURATION: Duration = Duration::from_secs(24 * 60 * 60);

impl Size {
    pub(crate) const fn bytes(count: u64) -> Self {
        Self(count)
    }

    pub(crate) const fn kib(count: u64) -> Self {
        Self(count * KIB)
    }

    pub(crate) const fn mib(count: u64) -> Self {
        Self(count * MIB)
    }

    pub(crate) const fn as_bytes(self) -> u64 {
        self.0
    }

    pub(crate) const fn as_kib(self) -> u64 {
        self.0 / KIB
    }
}

impl std::ops::Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Reads `256MiB`, `256 MB` or a bare number of MiB. Judges write MB for MiB, so both mean 2²⁰.
impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bytes = number_and_unit(text).and_then(|(number, unit)| {
            let scale = match unit.as_str() {
                "b" | "byte" | "bytes" => 1,
                "k" | "kb" | "kib" | "kilobytes" => KIB,
                "" | "m" | "mb" | "mib" | "megabytes" => MIB,
                "g" | "gb" | "gib" | "gigabytes" => GIB,
                _ => return None,
            };
            Some((number * scale as f64) as u64)
        });
        match bytes {
            Some(bytes @ 1..=LARGEST_SIZE) => Ok(Self(bytes)),
            _ => Err(Error::new(
                format!("`{text}` is not a size from 1 B to 1024 GiB"),
                "write it like \"256MiB\", or as a number of MiB",
            )),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scale, unit) = match self.0 {
            ..KIB => return f.pad(&format!("{} B", self.0)),
            KIB..MIB => (KIB, "KiB"),
            MIB..GIB => (MIB, "MiB"),
            GIB.. => (GIB, "GiB"),
        };
        let amount = self.0 as f64 / scale as f64;
        let decimals = usize::from(amount < 10.0);
        f.pad(&format!("{amount:.decimals$} {unit}"))
    }
}

/// Reads `2s`, `500ms`, `1.5 min` or a bare number of seconds.
pub(crate) fn parse_duration(text: &str) -> Result<Duration, Error> {
    number_and_unit(text)
        .and_then(|(number, unit)| {
            let scale = match unit.as_str() {
                "ms" | "msec" | "milliseconds" => 1e-3,
                "" | "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
                "m" | "min" | "minute" | "minutes" => 60.0,
                "h" | "hour" | "hours" => 3600.0,
                _ => return None,
            };
            Duration::try_from_secs_f64(number * scale).ok()
        })
        .filter(|duration| (Duration::from_millis(1)..=LONGEST_DURATION).contains(duration))
        .ok_or_else(|| {
            Error::new(
                format!("`{text}` is not a time from 1 ms to 24 h"),
                "write it like \"2s\" or \"500ms\", or as a number of seconds",
            )
        })
}

/// A duration to the precision that a contestant cares about.
pub(crate) fn show_duration(duration: Duration) -> String {
    if duration < Duration::from_micros(999_500) {
        format!("{:.0} ms", (duration.as_secs_f64() * 1e3).max(1.0))
    } else {
        let seconds = format!("{:.2}", duration.as_secs_f64());
        format!("{} s", seconds.trim_end_matches('0').trim_end_matches('.'))
    }
}

fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let digits = text.find(|c: char| !c.is_ascii_digit() && c != '.');
    let (number, unit) = text.split_at(digits.unwrap_or(text.len()));
    Some((number.parse().ok()?, unit.trim().to_ascii_lowercase()))
}

/// `41,000`
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_documented_spelling_is_read() {
        for text in ["256MiB", "256 MB", "256", " 0.25 gb ", "262144kb"] {
            assert_eq!(text.parse::<Size>().unwrap(), Size::mib(256), "{text}");
        }
        for text in ["0.5", "500ms", "500 MS", ".5 seconds"] {
            assert_eq!(parse_duration(text).unwrap(), Duration::from_millis(500), "{text}");
        }
    }

    #[test]
    fn nonsense_and_extremes_are_refused() {
        for text in ["", "0", "-1", "1,5", "NaN", "inf", "1e99", "99999999999999999999", "2 cows"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn what_is_shown_reads_back_within_rounding(bytes in 1..LARGEST_SIZE / 2, ms in 1..80_000_000u64) {
            let size: Size = Size(bytes).to_string().parse().unwrap();
            prop_assert!(size.0.abs_diff(bytes) <= bytes / 19 + 1);
            let duration = Duration::from_millis(ms);
            let read = parse_duration(&show_duration(duration)).unwrap();
            prop_assert!(read.abs_diff(duration) <= Duration::from_millis(6));
        }

        #[test]
        fn any_text_is_read_in_range_or_refused(text in "[0-9. a-zé-]{0,12}") {
            prop_assert!(text.parse::<Size>().map_or(true, |size| size.0 <= LARGEST_SIZE));
            prop_assert!(parse_duration(&text).map_or(true, |time| time <= LONGEST_DURATION));
        }
    }
}
