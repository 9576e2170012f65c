//! Gives a Java source the class that a site starts.

use std::ops::Range;
use std::path::Path;

use crate::base::{Error, Result};
use crate::model::{Family, java_words, main_class, public_class};

/// The name that a site insists on for the class with `main`.
fn class_on(site: Family) -> Option<&'static str> {
    match site {
        Family::Codeforces | Family::Cses | Family::Default | Family::Domjudge | Family::Kattis => None,
        Family::LeetCode | Family::ProjectEuler => None,
        Family::HackerRank => Some("Solution"),
        _ => Some("Main"),
    }
}

/// `text` outside any package, and with the class that `site` starts. Every line stays where it was.
pub(super) fn for_site(path: &Path, text: &str, site: Family) -> Result<String> {
    let top: Vec<&str> =
        java_words(text).into_iter().filter(|&(_, depth)| depth == 0).map(|(word, _)| word).collect();
    let start = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let statement =
        |word: &str| start(word)..text[start(word)..].find(';').map_or(text.len(), |at| start(word) + at + 1);
    let last = |keyword: &str| top.iter().rfind(|word| **word == keyword);

    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    edits.extend(last("package").map(|word| (statement(word), String::new())));
    let main = main_class(text).unwrap_or_default();
    let own = main.rsplit('.').next().unwrap_or_default();
    if let Some(wanted) = class_on(site).filter(|&wanted| wanted != own && !own.is_empty()) {
        if top.windows(2).any(|pair| pair == ["class", wanted]) {
            let cause = format!("the site starts the class `{wanted}`, but `main` is in `{own}`");
            return Err(Error::at(path, cause, format!("move `main` into `{wanted}`, or rename that class")));
        }
        let place = last("import").or(last("package")).map_or(0, |word| statement(word).end);
        let starter = format!(
            "public class {wanted} {{ public static void main(String[] words) throws Throwable {{ {own}.main(words); }} }} "
        );
        edits.push((place..place, starter));
        let public = last("public").filter(|_| public_class(text).is_some());
        edits.extend(public.map(|word| (start(word)..start(word) + word.len(), String::new())));
    }
    edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    let (mut result, mut copied) = (String::new(), 0);
    for (bytes, new) in edits {
        result.extend([&text[copied..bytes.start.max(copied)], &new]);
        copied = bytes.end.max(copied);
    }
    Ok(result + &text[copied..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_gets_no_package_and_the_class_that_it_starts() {
        let on = |text: &str, site| for_site(Path::new("a.java"), text, site);
        let source =
            "package a.b;\nimport java.util.*;\npublic class E { public static void main(String[] a) {} }\n";
        assert_eq!(on(source, Family::Codeforces).unwrap(), source.replace("package a.b;", ""));
        let started = on(source, Family::AtCoder).unwrap();
        assert_eq!((public_class(&started), main_class(&started).as_deref()), (Some("Main"), Some("Main")));
        assert_eq!(started.lines().nth(2), Some(" class E { public static void main(String[] a) {} }"));
        assert_eq!(on(&started, Family::AtCoder).unwrap(), started);
        assert!(on(&format!("{source}class Main {{}}"), Family::AtCoder).is_err());
    }
}
