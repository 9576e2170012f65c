//! `problem.toml`, and the same keys as defaults in `judge.toml`.

use std::path::Path;
use std::time::Duration;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};

use crate::compare::{Mode, Rules, Tolerance};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::text::{nearest, read_text};
use crate::units::{Size, parse_duration};

const LARGEST_FILE: Size = Size::mib(1);
/// The newest layout of workspaces and problem folders that this release reads.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Config {
    #[serde(deserialize_with = "format")]
    format: (),
    pub(super) name: Option<String>,
    url: Option<String>,
    site: Option<String>,
    #[serde(deserialize_with = "duration")]
    time_limit: Option<Duration>,
    #[serde(deserialize_with = "size")]
    memory_limit: Option<Size>,
    #[serde(deserialize_with = "size")]
    output_limit: Option<Size>,
    #[serde(deserialize_with = "keyword")]
    compare: Option<Mode>,
    ignore_case: Option<bool>,
    #[serde(deserialize_with = "tolerance")]
    tolerance: Option<Tolerance>,
    #[serde(deserialize_with = "duration")]
    helper_time_limit: Option<Duration>,
    #[serde(deserialize_with = "file_name")]
    pub(super) input_file: Option<String>,
    #[serde(deserialize_with = "file_name")]
    pub(super) output_file: Option<String>,
}

impl Config {
    pub(super) fn read(path: &Path) -> Result<Self> {
        parse(&read_text(path, LARGEST_FILE)?).map_err(|error| error.in_file(path))
    }

    pub(super) fn read_defaults(path: &Path) -> Result<Self> {
        let config = Self::read(path)?;
        if config.name.is_some() || config.url.is_some() {
            return Err(Error::at(
                path,
                "`name` and `url` belong to one problem",
                "move them to its problem.toml",
            ));
        }
        Ok(config)
    }

    /// These settings, with `defaults` where they are silent.
    pub(super) fn over(self, defaults: &Self) -> Self {
        Self {
            site: self.site.or_else(|| defaults.site.clone()),
            time_limit: self.time_limit.or(defaults.time_limit),
            memory_limit: self.memory_limit.or(defaults.memory_limit),
            output_limit: self.output_limit.or(defaults.output_limit),
            compare: self.compare.or(defaults.compare),
            ignore_case: self.ignore_case.or(defaults.ignore_case),
            tolerance: self.tolerance.or(defaults.tolerance),
            helper_time_limit: self.helper_time_limit.or(defaults.helper_time_limit),
            input_file: self.input_file.or_else(|| defaults.input_file.clone()),
            output_file: self.output_file.or_else(|| defaults.output_file.clone()),
            ..self
        }
    }

    pub(super) fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            time: self.time_limit.unwrap_or(usual.time),
            memory: self.memory_limit.unwrap_or(usual.memory),
            output: self.output_limit.unwrap_or(usual.output),
            ..usual
        }
    }

    pub(super) fn helper_limits(&self) -> Limits {
        let relaxed = self.limits().relaxed();
        Limits { time: self.helper_time_limit.unwrap_or(relaxed.time), ..relaxed }
    }

    pub(super) fn rules(&self) -> Rules {
        Rules {
            mode: self.compare.unwrap_or_default(),
            ignore_case: self.ignore_case.unwrap_or_default(),
            tolerance: self.tolerance,
        }
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let index = before.matches('\n').count();
        reword(error.message(), text.lines().nth(index).unwrap_or_default()).on_line(index + 1)
    })
}

/// Adds a remedy to the parser's message about `line`.
fn reword(message: &str, line: &str) -> Error {
    // Serde lists the names that it knows only in its message: "unknown field `a`, expected one of `b`, `c`".
    let unknown = [("unknown field `", "key"), ("unknown variant `", "value")]
        .into_iter()
        .find_map(|(start, noun)| Some((message.strip_prefix(start)?.rsplit_once("`, expected ")?, noun)));
    let shorten = |text: &str| text.chars().take(200).collect::<String>();
    if let Some(((typed, known), noun)) = unknown {
        let known: Vec<&str> = known.split('`').skip(1).step_by(2).collect();
        let remedy = match nearest(typed, known.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the {noun}s are {}", known.join(", ")),
        };
        return Error::new(format!("unknown {noun} `{}`", shorten(typed)), remedy);
    }
    let remedy = if message.contains("; ") {
        String::new()
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes".to_owned()
    } else {
        format!("write `key = value`, with text in quotes, in place of `{}`", shorten(line.trim()))
    };
    Error::new(shorten(message), remedy)
}

/// A value that may be written as a number or as text.
fn scalar<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number, or text in quotes")]
    enum Scalar {
        Number(f64),
        Text(String),
    }
    Ok(match Scalar::deserialize(deserializer)? {
        Scalar::Number(number) => number.to_string(),
        Scalar::Text(text) => text,
    })
}

fn duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    parse_duration(&scalar(deserializer)?).map(Some).map_err(D::Error::custom)
}

fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Size>, D::Error> {
    scalar(deserializer)?.parse().map(Some).map_err(D::Error::custom)
}

fn tolerance<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Tolerance>, D::Error> {
    let text = scalar(deserializer)?;
    match text.trim().parse() {
        Ok(bound) if (0.0..f64::INFINITY).contains(&bound) => Ok(Some(Tolerance::either(bound))),
        _ => {
            Err(D::Error::custom(format!("`{text}` is not a tolerance; write a number from 0 up, like 1e-6")))
        }
    }
}

fn file_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(deserializer)?;
    if matches!(name.as_str(), "" | "." | "..")
        || name.len() > 200
        || name.contains(|c: char| c.is_control() || "/\\".contains(c))
    {
        return Err(D::Error::custom(format!(
            "`{name}` is not a plain file name; write one like \"input.txt\", with no folder"
        )));
    }
    Ok(Some(name))
}

/// One of an enum's names, in any letter case.
fn keyword<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<Option<T>, D::Error> {
    let word = String::deserialize(deserializer)?.trim().to_ascii_lowercase().replace('_', "-");
    T::deserialize(serde::de::value::StringDeserializer::new(word)).map(Some)
}

fn format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match u32::deserialize(deserializer)? {
        1..=FORMAT => Ok(()),
        other => Err(D::Error::custom(format!(
            "this release reads format {FORMAT}, not {other}; install a newer judge"
        ))),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_file_is_read_or_refused_on_one_of_its_lines(
            text in "((time_limit|compare|tolerance|[a-zé`]{1,4}) ?[=:] ?[\"“]?[0-9a-z.\\[{-]{0,5}\"?\n){0,3}",
        ) {
            if let Err(error) = parse::<Config>(&text) {
                let shown = error.in_file(Path::new("p")).to_string();
                let line: usize = shown.split(':').nth(1).unwrap().parse().unwrap();
                prop_assert!(line <= text.lines().count() + 1 && shown.contains("; "), "{shown}");
            }
        }

        #[test]
        fn limits_mean_the_same_as_numbers_and_as_text(seconds in 1..100u64, mib in 1..5000u64) {
            let numbers: Config = parse(&format!("time_limit = {seconds}\nmemory_limit = {mib}")).unwrap();
            let text: Config = parse(&format!("time_limit = '{seconds}000ms'\nmemory_limit = '{mib} MB'")).unwrap();
            prop_assert_eq!(numbers.limits(), text.limits());
            prop_assert_eq!((text.limits().time, text.limits().memory), (Duration::from_secs(seconds), Size::mib(mib)));
        }
    }
}
