//! `problem.yaml`, and the time limit, which that file has no key for.

use std::fmt::Write;
use std::time::Duration;

use super::draft::PackageDraft;
use crate::base::{Result, Size};
use crate::model::Problem;

/// How many times the slowest accepted run a derived time limit is, unless the package says otherwise.
const USUAL_MULTIPLIER: f64 = 5.0;

/// A YAML string that no reader takes for anything else.
fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control()
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}') =>
        {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// The same for every export of a problem, so that an archive sees a new one as an update.
fn uuid(problem: &Problem, title: &str) -> String {
    let identity = [&problem.id, title, problem.about.url.as_deref().unwrap_or_default()].join("\0");
    let hex = blake3::hash(identity.as_bytes()).to_hex();
    // Version 8 is the one for identifiers of one's own making.
    format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..32])
}

/// `validation` is the lines that say how outputs are judged. `slowest` is the longest accepted run.
pub(crate) fn write_metadata(
    draft: &mut PackageDraft,
    problem: &Problem,
    title: &str,
    validation: &str,
    slowest: Duration,
) -> Result<()> {
    let limits = problem.limits;
    let mut yaml =
        format!("problem_format_version: legacy\nname: {}\nuuid: {}\n", quoted(title), uuid(problem, title));
    if let Some(url) = &problem.about.url {
        let source = if problem.site().is_some() { &problem.profile.title } else { url };
        let _ = writeln!(yaml, "source: {}\nsource_url: {}", quoted(source), quoted(url));
    }
    let mib = |size: Size| size.as_bytes().div_ceil(Size::mib(1).as_bytes());
    let _ = writeln!(
        yaml,
        "{validation}limits:\n  memory: {}\n  output: {}",
        mib(limits.memory),
        mib(limits.output)
    );
    // A derived limit above the problem's own would let slow attempts pass.
    let room = limits.time.div_duration_f64(slowest);
    if room < USUAL_MULTIPLIER {
        let _ = writeln!(yaml, "  time_multiplier: {:.1}", ((room * 10.0).floor() / 10.0).max(1.0));
    }
    let _ = writeln!(yaml, "  validation_time: {}", problem.helper_limits.time.as_secs_f64().ceil());
    let _ = writeln!(yaml, "  validation_memory: {}", mib(problem.helper_limits.memory));
    // An adapter hands the output to its checker as a file.
    let _ = writeln!(yaml, "  validation_output: {}", mib(problem.helper_limits.output));
    draft.write("problem.yaml", yaml)?;
    draft.write(".timelimit", format!("{}\n", limits.time.as_secs_f64())).map(drop)
}
