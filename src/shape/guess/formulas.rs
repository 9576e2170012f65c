//! Makes a statement's markup plain, and picks formulas out of its prose.

/// LaTeX, HTML and Unicode, in the order in which they are made plain.
const SPELLINGS: [(&str, &str); 32] = [
    ("\\leqslant", "≤"),
    ("\\left", ""),
    ("\\right", ""),
    ("\\leqq", "≤"),
    ("\\leq", "≤"),
    ("\\le", "≤"),
    ("&lt;", "<"),
    ("&le;", "≤"),
    ("\\<", "<"),
    ("<=", "≤"),
    ("≦", "≤"),
    ("\\lt", "<"),
    ("<sup>", "^"),
    ("</sup>", ""),
    ("<sub>", "_"),
    ("</sub>", ""),
    ("\\times", "*"),
    ("\\cdot", "*"),
    ("×", "*"),
    ("⋅", "*"),
    ("·", "*"),
    ("−", "-"),
    ("\\,", ""),
    ("{,}", ""),
    ("\\lvert", "|"),
    ("\\rvert", "|"),
    ("\\(", "$"),
    ("\\)", "$"),
    ("\\_", "_"),
    ("\\[", "["),
    ("\\]", "]"),
    ("\\*", "*"),
];

pub(super) fn plain(statement: &str) -> String {
    let text = SPELLINGS.iter().fold(statement.to_lowercase(), |text, (from, to)| text.replace(from, to));
    let (mut plain, mut raised) = (String::new(), false);
    for character in text.chars() {
        let digit = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|own| own == character);
        plain.extend((digit.is_some() && !raised).then_some('^'));
        plain.push(digit.map_or(character, |digit| char::from(b'0' + digit as u8)));
        raised = digit.is_some();
    }
    // `100,000` and `100 000` are one number.
    let letters: Vec<char> = plain.chars().collect();
    let is_digit = |index: usize| letters.get(index).is_some_and(char::is_ascii_digit);
    let groups = |index: usize| {
        index > 0 && is_digit(index - 1) && (1..=3).all(|step| is_digit(index + step)) && !is_digit(index + 4)
    };
    let kept =
        letters.iter().enumerate().filter(|&(index, letter)| !(matches!(letter, ',' | ' ') && groups(index)));
    kept.map(|(_, letter)| letter).collect()
}

/// The formula that `characters` start with. It ends where prose or a bracket of the prose does.
fn formula(characters: impl Iterator<Item = char>, opening: &str, closing: &str) -> String {
    let (mut found, mut depth, mut gap) = (String::new(), 0, false);
    for character in characters {
        let continues = found.ends_with(|last: char| !last.is_alphanumeric() && !closing.contains(last));
        match character {
            ' ' | '\u{a0}' => gap = true,
            _ if opening.contains(character) && !(gap && !continues && !found.is_empty()) => depth += 1,
            _ if closing.contains(character) && depth > 0 => depth -= 1,
            ',' if depth > 0 => {}
            _ if character.is_alphanumeric() && (found.is_empty() || !gap || continues) => {}
            '+' | '-' | '*' | '/' | '^' | '.' | '_' => {}
            _ => break,
        }
        if !character.is_whitespace() {
            found.push(character);
            gap = false;
        }
    }
    found
}

pub(super) fn leading(text: &str) -> String {
    tidy(&formula(text.trim_start_matches([' ', '$', '`']).chars(), "({[", ")}]"))
}

pub(super) fn trailing(text: &str) -> String {
    let text = text.trim_end();
    // The dash of a list item is no minus.
    let text = text.trim_start().strip_prefix("- ").or(text.trim_start().strip_prefix("* ")).unwrap_or(text);
    tidy(&formula(text.chars().rev(), ")}]", "({[").chars().rev().collect::<String>())
}

fn tidy(formula: &str) -> String {
    let formula = formula.trim_matches(['.', '*']).replace('{', "(").replace('}', ")");
    match formula.strip_suffix(".length") {
        Some(name) => format!("len({name})"),
        None => formula,
    }
}
