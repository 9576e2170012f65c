//! The lines of a C or C++ source, as the preprocessor reads them.

/// A line, with those that a backslash, a comment or a raw string joins to it.
pub(super) struct CLine<'a> {
    /// As it is written, with its end.
    pub(super) text: &'a str,
    /// The same with a space for each comment.
    pub(super) code: String,
}

impl CLine<'_> {
    /// The keyword after a `#`, and what follows it.
    pub(super) fn directive(&self) -> Option<(&str, &str)> {
        let rest = self.code.trim_start().strip_prefix('#')?.trim_start();
        let keyword = leading_word(rest);
        Some((keyword, rest[keyword.len()..].trim()))
    }
}

fn is_of_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn leading_word(text: &str) -> &str {
    &text[..text.find(|c| !is_of_word(c)).unwrap_or(text.len())]
}

/// The length of the start of `text` up to the first of `ends` that no backslash escapes.
fn unescaped_length(text: &str, ends: &[char]) -> usize {
    let mut is_escaped = false;
    let is_end = |c: char| {
        let counts = !std::mem::replace(&mut is_escaped, false);
        is_escaped = counts && c == '\\';
        counts && ends.contains(&c)
    };
    text.find(is_end).unwrap_or(text.len())
}

/// The length of the word, literal, comment or other character that `text` starts with.
fn token_length(text: &str, first: char) -> usize {
    let through =
        |start: usize, end: &str| text[start..].find(end).map_or(text.len(), |at| start + at + end.len());
    let word = leading_word(text);
    match first {
        '/' if text.starts_with("//") => unescaped_length(text, &['\n']),
        '/' if text.starts_with("/*") => through(2, "*/"),
        '\\' if text.starts_with("\\\n") => 2,
        // One that is not closed, as in `#error don't`, ends with its line.
        '"' | '\'' => {
            let length = 1 + unescaped_length(&text[1..], &[first, '\n']);
            length + usize::from(text[length..].starts_with(first))
        }
        '0'..='9' => text.find(|c| !is_of_word(c) && c != '\'' && c != '.').unwrap_or(text.len()),
        _ if matches!(word, "R" | "LR" | "uR" | "UR" | "u8R") && text[word.len()..].starts_with('"') => {
            let delimiter = text[word.len() + 1..].split('(').next().unwrap_or_default();
            through(word.len(), &format!("){delimiter}\""))
        }
        _ => word.len().max(first.len_utf8()),
    }
}

pub(super) fn lines(text: &str) -> Vec<CLine<'_>> {
    let (mut all, mut code, mut start, mut at) = (Vec::new(), String::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let token = &text[at..at + token_length(&text[at..], first)];
        code += if token.starts_with("//") || token.starts_with("/*") { " " } else { token };
        at += token.len();
        if first == '\n' || at == text.len() {
            all.push(CLine { text: &text[start..at], code: std::mem::take(&mut code) });
            start = at;
        }
    }
    all
}

/// `text` without comments, indentation and empty lines.
pub(super) fn minified(text: &str) -> String {
    let lines = lines(text);
    let kept = lines.iter().filter(|line| !matches!(line.directive(), Some(("line", _))));
    kept.map(|line| line.code.trim()).filter(|code| !code.is_empty()).flat_map(|code| [code, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_a_hash_that_starts_a_line_of_code_is_a_directive() {
        let text = "/* a\n#b */ # c 1'0 // d \\\n#e\nR\"x(\n#f)\"\n)x\" '\"' \"/*\\\"\"\n#g \\\n#h don't\n#i";
        let lines = lines(text);
        let keywords: Vec<&str> = lines.iter().filter_map(|line| Some(line.directive()?.0)).collect();
        assert_eq!(keywords, ["c", "g", "i"]);
        assert_eq!(minified("  a/**/b // c\n\n\"//\"\n"), "a b\n\"//\"\n");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_lines_make_up_the_text(text in "([/*\\\\\"'()#é1 \n]|R\"){0,16}") {
            prop_assert_eq!(lines(&text).iter().map(|line| line.text).collect::<String>(), text);
        }
    }
}
