//! A package's solutions, each held to its tag.

use super::xml::Element;
use crate::base::{Result, name_of};
use crate::model::VerdictClass::{self, Accepted, Crashed, Slow, Wrong};
use crate::model::{Expectation, Requirement, Solution};

/// Nothing for a tag that is not known.
fn expectation(tag: &str) -> Option<Expectation> {
    let failures: &[VerdictClass] = match tag {
        "main" | "accepted" => return Some(Expectation::passing()),
        "time-limit-exceeded-or-accepted" => {
            return Some(Expectation::Meets(vec![Requirement::new(&[Accepted, Slow], &VerdictClass::ALL)]));
        }
        "wrong-answer" | "presentation-error" => &[Wrong],
        "time-limit-exceeded" => &[Slow],
        "memory-limit-exceeded" | "runtime-error" => &[Crashed],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[Slow, Crashed],
        "rejected" | "failed" => &[Wrong, Slow, Crashed],
        _ => return None,
    };
    Some(Expectation::Meets(vec![Requirement::new(&[&[Accepted], failures].concat(), failures)]))
}

/// The one tagged `main` is marked as that.
pub(super) fn solutions(package: Element<'_>, notes: &mut Vec<String>) -> Result<Vec<Solution>> {
    let mut all = Vec::new();
    for element in package.all("assets/solutions/solution") {
        let (path, tag) = (element.source()?, element.attribute("tag").unwrap_or_default());
        let name = name_of(&path);
        let Some(expectation) = expectation(tag) else {
            notes.push(format!("{name} is left out: its tag is `{tag}`"));
            continue;
        };
        let kind = element.required("source")?.attribute("type").unwrap_or_default();
        if ["python.2", "python.pypy2"].iter().any(|old| kind.starts_with(old)) {
            notes.push(format!("{name} is left out: Python 2 is not supported"));
            continue;
        }
        if element.first("extra-tags").is_some() {
            notes.push(format!("the extra tags of {name} are not checked"));
        }
        all.push(Solution {
            path,
            listed_as: Some(format!("{tag}/{name}")),
            expectation,
            is_main: tag == "main",
        });
    }
    Ok(all)
}
