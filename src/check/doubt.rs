//! Why a failure on a made input may be no fault of the solution's.

use super::Checkup;
use crate::base::{Size, printable, read_text};
use crate::convert::import::wording::{allows_several_answers, sentences};
use crate::events::unknown_in_words;
use crate::model::{Role, Verdict};
use crate::search::ShapeSource;

impl Checkup<'_> {
    /// What might forbid `input`, or allow the output that got `verdict` on it. `shape` made it, if any did.
    pub(super) fn doubt(
        &self,
        shape: Option<&ShapeSource>,
        input: &[u8],
        verdict: Verdict,
    ) -> Option<String> {
        if verdict == Verdict::WrongAnswer
            && !self.problem.needs_no_answers()
            && self.allows_several_answers()
        {
            return Some("the statement allows several answers, and there is no checker".to_owned());
        }
        let shape = shape.filter(|_| self.problem.helper(Role::Validator).is_none())?;
        // Two programs that end well and disagree are a better sign than a crash is.
        if self.problem.about.statement.is_none()
            && !shape.file.shape.confirmed
            && verdict != Verdict::WrongAnswer
        {
            return Some("there is no statement to say whether this input is valid".to_owned());
        }
        let promise = shape
            .file
            .unread()
            .first()
            .map(|sentence| format!("the statement may forbid this input: “{}”", printable(sentence)));
        promise.or_else(|| unknown_in_words(&shape.bounds_at_risk(input, self.problem)))
    }

    fn allows_several_answers(&self) -> bool {
        let about = &self.problem.about;
        let statement = about.statement.as_ref().and_then(|path| read_text(path, Size::mib(1)).ok());
        about.several_answers || statement.is_some_and(|text| allows_several_answers(&sentences(&text)))
    }
}
