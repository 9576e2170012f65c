//! The kinds of site that the program knows.

/// One for each table of `profiles.toml`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Family {
    Aoj,
    AtCoder,
    Codeforces,
    Cses,
    /// What all others start from, and what a problem without a site gets.
    #[default]
    Default,
    Domjudge,
    HackerRank,
    Kattis,
    LeetCode,
    #[serde(rename = "library-checker")]
    LibraryChecker,
    #[serde(rename = "project-euler")]
    ProjectEuler,
    Yukicoder,
}

impl Family {
    /// The name of its built-in profile.
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Aoj => "aoj",
            Self::AtCoder => "atcoder",
            Self::Codeforces => "codeforces",
            Self::Cses => "cses",
            Self::Default => "default",
            Self::Domjudge => "domjudge",
            Self::HackerRank => "hackerrank",
            Self::Kattis => "kattis",
            Self::LeetCode => "leetcode",
            Self::LibraryChecker => "library-checker",
            Self::ProjectEuler => "project-euler",
            Self::Yukicoder => "yukicoder",
        }
    }
}
