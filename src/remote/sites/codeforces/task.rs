//! The addresses of Codeforces' problems.

use serde_json::Value;

use crate::base::Url;
use crate::remote::sites::reading::text;

/// A problem at one of the addresses that cph-submit knows. At any other it would submit blindly.
pub(super) struct CodeforcesTask {
    pub(super) contest: String,
    pub(super) index: String,
    /// The path of its submit page.
    pub(super) form: String,
    /// Whether the API lists submissions to it.
    pub(super) is_public: bool,
}

impl CodeforcesTask {
    pub(super) fn at(page: &Url) -> Option<Self> {
        let segments = page.segments();
        let (contest, index, form) = match segments[..] {
            ["problemset", "problem", contest, index] => {
                (contest, index, format!("/problemset/submit/{contest}/{index}"))
            }
            ["problemset", "gymProblem", contest, index] => {
                (contest, index, format!("/gym/{contest}/submit"))
            }
            ["problemsets", "acmsguru", "problem", contest, index] => {
                (contest, index, format!("/problemsets/acmsguru/submit/{contest}/{index}"))
            }
            ["contest" | "gym", contest, "problem", index]
            | ["group", _, "contest", contest, "problem", index]
            | ["edu", "course", _, "lesson", _, _, "practice", "contest", contest, "problem", index] => {
                (contest, index, format!("/{}/submit", segments[..segments.len() - 2].join("/")))
            }
            _ => return None,
        };
        let is_plain = contest.bytes().all(|byte| byte.is_ascii_digit())
            && index.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let is_public = !["group", "edu"].contains(&segments[0]);
        is_plain.then(|| Self {
            contest: contest.to_owned(),
            index: index.to_ascii_uppercase(),
            form,
            is_public,
        })
    }

    /// The path of the contest whose form offers it. Those of acmsguru have none.
    pub(super) fn contest_path(&self) -> Option<String> {
        match self.form.strip_suffix("/submit") {
            None if self.form.contains("acmsguru") => None,
            path => Some(path.map_or_else(|| format!("/contest/{}", self.contest), str::to_owned)),
        }
    }

    pub(super) fn has(&self, submission: &Value) -> bool {
        let contest = text(&submission["contestId"]);
        let in_contest = contest == self.contest || (contest.is_empty() && self.form.contains("acmsguru"));
        in_contest && text(&submission["problem"]["index"]) == self.index
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_path_gives_a_plain_task_or_none(
            path in "(/(problemset|problem|gym|contest|group|7|a1|%2F)){0,3}(/contest/[7x]/problem/[a-c.-]1)?",
        ) {
            let Some(task) = CodeforcesTask::at(&Url::parse(&format!("https://judge.test{path}")).unwrap()) else {
                prop_assert!(!path.starts_with("/contest/7/problem/a1") || path.len() > 21);
                return Ok(());
            };
            prop_assert!(task.contest.parse::<u32>().is_ok() && task.form.contains("/submit"));
            prop_assert!(task.index.chars().all(char::is_alphanumeric) && path.to_uppercase().ends_with(&task.index));
        }
    }
}
