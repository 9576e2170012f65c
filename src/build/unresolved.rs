//! Reads from rustc's errors which crates a source is asking for.
//!
//! Only the compiler can tell `num::gcd` from `std::num`, or from a comment. So a source is first
//! compiled without any crate, and is given those that the errors name.

use std::collections::BTreeSet;

/// An unresolved import, an unresolved path, and an `extern crate` that is not found.
const CODES: [&str; 3] = ["error[E0432]", "error[E0433]", "error[E0463]"];

/// The first segment of every path that such an error quotes. Their wording changes between releases; this does not.
pub(super) fn names(errors: &str) -> BTreeSet<String> {
    let mut relevant = false;
    let mut names = BTreeSet::new();
    for line in errors.lines() {
        if line.starts_with("error") {
            relevant = CODES.iter().any(|code| line.starts_with(code));
        }
        let is_source = line.trim_start().starts_with(|c: char| c.is_ascii_digit());
        if relevant && !is_source && !line.contains("help:") {
            let roots = line
                .split('`')
                .skip(1)
                .step_by(2)
                .filter_map(|path| path.split("::").find(|part| !part.is_empty()));
            names.extend(
                roots.filter(|root| root.chars().all(|c| c.is_alphanumeric() || c == '_')).map(str::to_owned),
            );
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn only_the_roots_of_unresolved_paths_are_taken(name in "[a-z][a-z_]{0,8}", rest in "(::[a-z]{1,3}){0,2}", code in 0..3usize) {
            let errors = format!(
                "error[E0425]: cannot find value `x1`\n{}: unresolved import `{name}{rest}`\n --> a.rs:1:5\n  |\n\
                 1 | use y; // `x2`\n  |     ^ no crate `{name}`\n  = help: try `x3`\nerror: aborting `x4`",
                CODES[code]
            );
            prop_assert_eq!(names(&errors), BTreeSet::from([name]));
        }
    }
}
