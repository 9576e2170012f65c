//! The class names that Java needs: javac wants a public class in a file of its name, and `java`
//! wants the class that has `main`.

/// The words of `source`, each with how many braces it lies within. Comments and literals are left out.
pub(crate) fn words(source: &str) -> Vec<(&str, usize)> {
    let is_word = |c: char| c.is_alphanumeric() || "_$.".contains(c);
    let (mut words, mut depth, mut rest) = (Vec::new(), 0usize, source);
    while let Some(first) = rest.chars().next() {
        let until =
            |start: usize, end: &str| rest[start..].find(end).map_or(rest.len(), |at| start + at + end.len());
        let length = match first {
            '/' if rest.starts_with("//") => until(2, "\n"),
            '/' if rest.starts_with("/*") => until(2, "*/"),
            '"' if rest.starts_with("\"\"\"") => until(3, "\"\"\""),
            '"' | '\'' => {
                let mut escaped = false;
                let closes = |c: char| {
                    !std::mem::replace(&mut escaped, false) && {
                        escaped = c == '\\';
                        c == first
                    }
                };
                rest[1..].find(closes).map_or(rest.len(), |at| at + 2)
            }
            _ if is_word(first) => {
                let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                words.push((&rest[..length], depth));
                length
            }
            _ => {
                depth = (depth + usize::from(first == '{')).saturating_sub(usize::from(first == '}'));
                first.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    words
}

fn is_type(word: &str) -> bool {
    matches!(word, "class" | "interface" | "enum" | "record")
}

pub(crate) fn public_class(source: &str) -> Option<&str> {
    let top = words(source).into_iter().filter(|&(_, depth)| depth == 0).map(|(word, _)| word);
    top.skip_while(|&word| word != "public").skip_while(|word| !is_type(word)).nth(1)
}

/// With its package.
pub(crate) fn main_class(source: &str) -> Option<String> {
    let (mut package, mut class) = (String::new(), None);
    for pair in words(source).windows(2) {
        match *pair {
            [("package", 0), (name, _)] => package = format!("{name}."),
            [(keyword, 0), (name, _)] if is_type(keyword) => class = Some(name),
            [("void", 1), ("main", _)] => return Some(package + class?),
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn comments_literals_and_inner_classes_do_not_mislead(noise in "(public class X |void main|[{}é ]){0,5}", any in "[\"'/*\\\\{}é a]{0,12}") {
            let source = format!(
                "package a.b; // {noise}\nclass Helper {{ String s = \"\\\"{noise}\\\\\"; char c = '{{'; }} /* {noise} */
                 public final class Main {{ static class Inner {{ void main() {{}} }} public static void main(String[] a) {{}} }}"
            );
            prop_assert_eq!(public_class(&source), Some("Main"));
            prop_assert_eq!(main_class(&source), Some("a.b.Main".to_owned()));
            prop_assert_eq!(main_class(&any), None);
        }
    }
}
