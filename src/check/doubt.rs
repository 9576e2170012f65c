//! Why a failure on a made input may be no fault of the solution's.

use super::latitude::Latitude;
use super::promise::Promise;
use crate::base::printable;
use crate::events::unknown_in_words;
use crate::judge::CaseResult;
use crate::model::{Problem, Role, Verdict};
use crate::search::{ShapeSource, sure_value};
use crate::shape::lists_constraints;

/// What the statement and the samples leave open.
pub(super) struct Doubts {
    pub(super) latitude: Latitude,
    has_statement: bool,
    has_validator: bool,
    sure_value: u64,
}

impl Doubts {
    pub(super) fn new(problem: &Problem) -> Self {
        Self {
            latitude: Latitude::new(problem),
            has_statement: problem.about.statement.is_some(),
            has_validator: problem.helper(Role::Validator).is_some(),
            sure_value: sure_value(problem),
        }
    }

    /// What might forbid `input`, or allow the output that failed on it. `shape` made it, if any did.
    pub(super) fn about(
        &self,
        shape: Option<&ShapeSource>,
        input: &[u8],
        result: &CaseResult,
    ) -> Option<String> {
        // Nonsense is as good a sign as a crash, and no better.
        let is_wrong = result.verdict() == Verdict::WrongAnswer && !result.finding.is_nonsense;
        let outputs = result.evidence.as_deref().filter(|_| is_wrong);
        if let Some(latitude) = self.latitude.about(result) {
            return Some(latitude.to_owned());
        }
        let shape = shape.filter(|_| !self.has_validator)?;
        // Two programs that end well and disagree are a better sign than a crash is.
        if !self.has_statement && !shape.file.shape.confirmed && !is_wrong {
            return Some("there is no statement to say whether this input is valid".to_owned());
        }
        // A string that nobody bounded was not understood, and most programs crash on a word that they do not expect.
        let mut assumed = shape.file.shape.assumed.iter();
        let unknown = assumed.find(|own| own.is_string && result.verdict() == Verdict::RuntimeError);
        self.against(shape, input, |promise| promise.is_kept_by(result.verdict(), outputs)).or_else(|| {
            unknown.map(|own| {
                format!("what {} may hold was only guessed from the samples", printable(&own.label))
            })
        })
    }

    /// Whether a guess may lack a rule of the input that it has no word of.
    pub(super) fn may_miss_rules(&self, problem: &Problem, shape: &ShapeSource) -> bool {
        let is_whole = || shape.file.shape.assumed.is_empty() && lists_constraints(problem);
        !shape.file.shape.confirmed && !self.has_validator && !is_whole()
    }

    /// Whether some failure on `input` would be beyond doubt.
    pub(super) fn is_promising(&self, shape: Option<&ShapeSource>, input: &[u8]) -> bool {
        shape
            .filter(|_| !self.has_validator)
            .is_none_or(|shape| self.against(shape, input, |_| true).is_none())
    }

    /// The sentence or the unknown bound that might forbid `input`. `is_kept` judges a promise by the outputs.
    fn against(
        &self,
        shape: &ShapeSource,
        input: &[u8],
        is_kept: impl Fn(Promise) -> bool,
    ) -> Option<String> {
        let is_at_risk = |sentence: &&String| {
            let promise = Promise::of(sentence);
            !(is_kept(promise) && promise.admits(shape, input))
        };
        (shape.file.unread().iter().find(is_at_risk))
            .map(|sentence| format!("the statement may forbid this input: “{}”", printable(sentence)))
            .or_else(|| unknown_in_words(&shape.bounds_at_risk(input, self.sure_value)))
    }
}
