//! The default output validator's flags, as rules for comparing.

use super::reader::Format;
use crate::base::settings::unknown_name;
use crate::base::{Error, Result};
use crate::compare::{Mode, Rules, Tolerance, absolute_bound, likely_meant};
use crate::formats::bound::Bound;

const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_absolute_tolerance",
    "float_relative_tolerance",
    "float_tolerance",
];

pub(super) fn rules(flags: &[String], format: Format) -> Result<Rules> {
    let mut rules = Rules { mode: Mode::Tokens, ignore_case: true, tolerance: None };
    let (mut absolute, mut relative) = (None, None);
    let mut words = flags.iter().map(String::as_str);
    while let Some(flag) = words.next() {
        let bounds = match flag {
            "case_sensitive" => {
                rules.ignore_case = false;
                continue;
            }
            "space_change_sensitive" => {
                rules.mode = Mode::Exact;
                continue;
            }
            "float_absolute_tolerance" => vec![&mut absolute],
            "float_relative_tolerance" => vec![&mut relative],
            "float_tolerance" => vec![&mut absolute, &mut relative],
            _ => return Err(unknown_name("default validator flag", flag, &FLAGS)),
        };
        let word = words.next().unwrap_or_default();
        let Bound(value) = word.parse().map_err(|_| {
            Error::new(format!("`{flag}` has no tolerance after it"), "write a number from 0 up, like 1e-6")
        })?;
        if flag != "float_absolute_tolerance" && value >= 1.0 {
            let cause = format!("with `{flag} {value}`, almost any number would pass");
            return Err(Error::new(cause, format!("did you mean {}?", likely_meant(value))));
        }
        absolute_bound(value, word.parse::<u64>().is_ok()).map_err(|cause| Error::new(cause, ""))?;
        for bound in bounds {
            // A legacy group's flags follow the problem's, and override them.
            if bound.replace(value).is_some() && format == Format::Current {
                return Err(Error::new(format!("`{flag}` sets a tolerance again"), "keep one of the two"));
            }
        }
    }
    rules.tolerance = Tolerance::of(absolute, relative);
    Ok(rules)
}
