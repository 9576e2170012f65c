//! Problems whose answer, not whose source, is handed in. They may have no input at all.

use std::path::{Path, PathBuf};

use super::Problem;
use super::case::{Case, Cases, NO_INPUT, answer_path};
use crate::base::error::{Error, Result};
use crate::base::text::{list_some, natural_order, nearest};

const PROJECT_EULER: &str = "project-euler";

impl Problem {
    pub(crate) fn hands_in_answer(&self) -> bool {
        self.question.is_some() || self.profile.family == PROJECT_EULER
    }

    /// The problem's cases in natural order, unless a file among them cannot be used.
    pub(crate) fn cases(&self) -> Result<Vec<Case>> {
        let mut cases = Cases::scan(&self.folder);
        if self.package.is_some() {
            cases.found.extend(self.package_cases());
            cases.found.sort_by(|a, b| natural_order(&a.name, &b.name));
        }
        if self.hands_in_answer() && cases.found.is_empty() {
            cases.assume_no_input(self.question.as_deref().unwrap_or("question"));
        }
        cases.complete()
    }

    /// Where the answer to one of its cases belongs.
    pub(crate) fn answer_path(&self, name: &str, input: &Path) -> PathBuf {
        if input == Path::new(NO_INPUT) {
            Cases::folder_for_new(&self.folder).join(format!("{name}.out"))
        } else if self.package.is_some() && input.starts_with(self.folder.path().join("data")) {
            input.with_extension("ans")
        } else {
            answer_path(input)
        }
    }

    /// The case that is the real question: the one that `question` names, or the only one.
    pub(crate) fn question_case(&self) -> Result<Case> {
        let cases = self.cases()?;
        let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
        let settings = self.folder.path().join("problem.toml");
        match (&self.question, cases.as_slice()) {
            (None, [only]) => Ok(only.clone()),
            (None, _) => {
                let remedy = format!("write `question = \"NAME\"` with one of {}", list_some(&names, 8));
                Err(Error::at(&settings, "it does not say which case is the real question", remedy))
            }
            (Some(name), _) => {
                cases.iter().find(|case| case.name.eq_ignore_ascii_case(name)).cloned().ok_or_else(|| {
                    let remedy = match nearest(name, names.iter().copied()) {
                        Some(near) => format!("did you mean `{near}`?"),
                        None => format!("name one of {}", list_some(&names, 8)),
                    };
                    Error::at(
                        &settings,
                        format!("`question` names the case `{name}`, and there is none"),
                        remedy,
                    )
                })
            }
        }
    }
}
