//! One rule over all the cases of a solution.

use serde::Deserialize;

use super::glob::Glob;
use super::verdict::Verdict;
use crate::base::printable;

/// The four verdicts that a rule tells apart: MLE counts as RE, and OLE as WA.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Class {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    Wrong,
    #[serde(rename = "TLE")]
    Slow,
    #[serde(rename = "RE", alias = "RTE")]
    Crashed,
}

impl Class {
    pub(crate) const ALL: [Self; 4] = [Self::Accepted, Self::Wrong, Self::Slow, Self::Crashed];

    fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::OutputLimit => Some(Self::Wrong),
            Verdict::MemoryLimit => Some(Self::Crashed),
            _ => Self::ALL.into_iter().find(|class| class.verdict() == verdict),
        }
    }

    pub(crate) fn verdict(self) -> Verdict {
        match self {
            Self::Accepted => Verdict::Accepted,
            Self::Wrong => Verdict::WrongAnswer,
            Self::Slow => Verdict::TimeLimit,
            Self::Crashed => Verdict::RuntimeError,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Requirement {
    /// The cases that it is about, unless it is about all.
    pub(crate) cases: Option<Glob>,
    /// Every case gets one of these.
    pub(crate) permitted: Vec<Class>,
    /// Some case gets one of these.
    pub(crate) required: Vec<Class>,
    /// The output validator says this on some case.
    pub(crate) message: Option<String>,
}

impl Default for Requirement {
    fn default() -> Self {
        Self::new(&Class::ALL, &Class::ALL)
    }
}

/// What a requirement looks at in one case's result.
#[derive(Clone, Copy)]
pub(crate) struct Seen<'a> {
    pub(crate) case: &'a str,
    pub(crate) verdict: Verdict,
    pub(crate) feedback: &'a str,
}

fn either(classes: &[Class]) -> String {
    classes.iter().map(|class| class.verdict().code()).collect::<Vec<_>>().join(" or ")
}

impl Requirement {
    pub(crate) fn new(permitted: &[Class], required: &[Class]) -> Self {
        Self { cases: None, permitted: permitted.to_vec(), required: required.to_vec(), message: None }
    }

    pub(crate) fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|glob| glob.covers(case))
    }

    pub(crate) fn forbids(&self, case: &str, verdict: Verdict) -> bool {
        self.covers(case) && Class::of(verdict).is_some_and(|class| !self.permitted.contains(&class))
    }

    /// How `results` fall short of it, in printable words. What is missing from `partial` ones may be in the rest.
    pub(crate) fn breach(&self, results: &[Seen<'_>], partial: bool) -> Option<String> {
        if let Some(seen) = results.iter().find(|seen| self.forbids(seen.case, seen.verdict)) {
            let (case, permitted) = (printable(seen.case), either(&self.permitted));
            return Some(format!("{case} may only get {permitted}, not {}", seen.verdict));
        }
        let covered = || results.iter().filter(|seen| self.covers(seen.case));
        let place =
            self.cases.as_ref().map(|glob| format!(" on {}", printable(glob.as_str()))).unwrap_or_default();
        let is_required =
            |seen: &Seen<'_>| Class::of(seen.verdict).is_some_and(|own| self.required.contains(&own));
        if partial {
            None
        } else if self.required != Class::ALL && !covered().any(is_required) {
            let weak = covered().all(|seen| seen.verdict == Verdict::Accepted);
            let reason = if weak { ": the cases are too weak" } else { "" };
            Some(format!("it should get {}{place}{reason}", either(&self.required)))
        } else {
            let unsaid =
                self.message.as_ref().filter(|text| !covered().any(|seen| seen.feedback.contains(*text)));
            unsaid.map(|text| format!("the output validator should say \"{}\"{place}", printable(text)))
        }
    }

    /// The verdicts that sum up `all` for a reader.
    pub(crate) fn summary(all: &[Self]) -> Vec<Verdict> {
        let permitted =
            |class: &Class| all.iter().all(|one| one.cases.is_some() || one.permitted.contains(class));
        let failures =
            all.iter().map(|one| &one.required[..]).filter(|some| !some.contains(&Class::Accepted));
        let classes = failures.min_by_key(|some| some.len()).unwrap_or(&Class::ALL);
        classes.iter().copied().filter(permitted).map(Class::verdict).collect()
    }
}
