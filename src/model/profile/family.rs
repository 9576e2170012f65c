//! The kinds of site that the program knows.

macro_rules! families {
    ($($(#[$attribute:meta])* $family:ident = $name:literal,)*) => {
        /// One for each file in `sites/`.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) enum Family {
            $($(#[$attribute])* $family,)*
        }

        impl Family {
            pub(super) const ALL: &[Self] = &[$(Self::$family),*];

            /// The name of its built-in profile.
            pub(crate) fn as_str(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// That profile, as TOML.
            pub(super) fn settings(self) -> &'static str {
                [$(include_str!(concat!("sites/", $name, ".toml"))),*][self as usize]
            }
        }
    };
}

families! {
    Aoj = "aoj",
    AtCoder = "atcoder",
    Codeforces = "codeforces",
    Cses = "cses",
    /// What all others start from, and what a problem without a site gets.
    #[default]
    Default = "default",
    Domjudge = "domjudge",
    HackerRank = "hackerrank",
    Kattis = "kattis",
    LeetCode = "leetcode",
    LibraryChecker = "library-checker",
    ProjectEuler = "project-euler",
    Yukicoder = "yukicoder",
}
