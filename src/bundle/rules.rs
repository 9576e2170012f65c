//! Expands one call of a `macro_rules!` macro, far enough to see which crates it re-exports.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::item::SourceItem;
use super::source::{Source, TokenKind};

/// The longest text that a call may come to, in bytes.
pub(super) const LONGEST: usize = 1 << 20;

/// What the variables of a pattern matched, as tokens of the call.
#[derive(Default)]
struct Bindings<'a> {
    fragments: BTreeMap<&'a str, Range<usize>>,
    /// For each `$(…)*`, its variables and what they matched each time.
    repeats: Vec<(BTreeSet<&'a str>, Vec<Bindings<'a>>)>,
}

/// A `$(…)` with what follows it.
struct Repetition {
    body: Range<usize>,
    separator: Option<usize>,
    /// The position of its `*`, `+` or `?`.
    operator: usize,
}

pub(super) struct MacroCall<'a> {
    pub(super) definition: &'a Source,
    pub(super) caller: &'a Source,
}

impl<'a> MacroCall<'a> {
    /// The text, on one line, that the first of `rules` to match `arguments` gives.
    pub(super) fn expand(&self, rules: Range<usize>, arguments: Range<usize>) -> Option<String> {
        let source = self.definition;
        for arrow in source.level(rules.clone()).collect::<Vec<_>>().windows(3) {
            let mut bindings = Bindings::default();
            if source.at(arrow[1]) == "=>"
                && self.take(source.group(arrow[0]), arguments.clone(), &mut bindings) == Some(arguments.end)
            {
                let mut text = String::new();
                return self.write(source.group(arrow[2]), &[&bindings], &mut text).map(|()| text);
            }
        }
        None
    }

    fn repetition(&self, dollar: usize) -> Repetition {
        let next = self.definition.after(dollar + 1);
        let separator = (!matches!(self.definition.at(next), "*" | "+" | "?")).then_some(next);
        let operator = next + usize::from(separator.is_some());
        Repetition { body: self.definition.group(dollar + 1), separator, operator }
    }

    fn variables(&self, tokens: Range<usize>) -> BTreeSet<&'a str> {
        let source = self.definition;
        let is_variable =
            |&index: &usize| source.before(index, 1) == "$" && source.is(index, TokenKind::Word);
        tokens.filter(is_variable).map(|index| source.at(index)).collect()
    }

    /// Matches `pattern` against the start of `input`, and returns where the match ends.
    fn take(&self, pattern: Range<usize>, input: Range<usize>, bindings: &mut Bindings<'a>) -> Option<usize> {
        let (source, caller) = (self.definition, self.caller);
        let (mut index, mut at) = (pattern.start, input.start);
        while index < pattern.end {
            if (source.at(index), source.at(index + 1)) == ("$", "(") {
                let repetition = self.repetition(index);
                at = self.take_repeatedly(&repetition, at..input.end, bindings)?;
                index = repetition.operator + 1;
            } else if source.at(index) == "$" {
                let end = self.fragment(source.at(index + 3), at..input.end)?;
                bindings.fragments.insert(source.at(index + 1), at..end);
                (index, at) = (index + 4, end);
            } else {
                if at >= input.end || source.at(index) != caller.at(at) {
                    return None;
                }
                if source.is(index, TokenKind::Open)
                    && self.take(source.group(index), caller.group(at), bindings)? != caller.group(at).end
                {
                    return None;
                }
                (index, at) = (source.after(index), caller.after(at));
            }
        }
        Some(at)
    }

    fn take_repeatedly(
        &self,
        it: &Repetition,
        input: Range<usize>,
        bindings: &mut Bindings<'a>,
    ) -> Option<usize> {
        let (operator, mut at, mut rounds) = (self.definition.at(it.operator), input.start, Vec::new());
        while at < input.end && (operator != "?" || rounds.is_empty()) {
            let start = match it.separator.filter(|_| !rounds.is_empty()) {
                Some(separator) if self.definition.at(separator) != self.caller.at(at) => break,
                Some(_) => at + 1,
                None => at,
            };
            let mut round = Bindings::default();
            let Some(end) = self.take(it.body.clone(), start..input.end, &mut round).filter(|&end| end > at)
            else {
                break;
            };
            rounds.push(round);
            at = end;
        }
        let is_enough = operator != "+" || !rounds.is_empty();
        bindings.repeats.push((self.variables(it.body.clone()), rounds));
        is_enough.then_some(at)
    }

    /// Where a fragment of the kind `kind` ends.
    fn fragment(&self, kind: &str, input: Range<usize>) -> Option<usize> {
        let (source, start) = (self.caller, input.start);
        let end = match kind {
            "vis" if source.at(start) != "pub" => return Some(start),
            _ if input.is_empty() => return None,
            "vis" if source.at(start + 1) == "(" => source.after(start + 1),
            "ident" if !source.is(start, TokenKind::Word) => return None,
            "literal" | "lifetime" if !source.is(start, TokenKind::Literal) => return None,
            "ident" | "literal" | "lifetime" | "vis" | "tt" | "block" => source.after(start),
            "item" => SourceItem::read(source, start, input.end).tokens.end,
            _ => {
                let follows = |&index: &usize| matches!(source.at(index), "," | ";" | "=>" | "as" | "{");
                source.level(input.clone()).find(follows).unwrap_or(input.end)
            }
        };
        (end > start).then_some(end)
    }

    fn write(&self, template: Range<usize>, scopes: &[&Bindings], text: &mut String) -> Option<()> {
        let (source, mut index) = (self.definition, template.start);
        while index < template.end {
            let name = source.at(index + 1);
            let fragment = || scopes.iter().rev().find_map(|scope| scope.fragments.get(name));
            if text.len() > LONGEST {
                return None;
            } else if source.at(index) != "$" {
                copy(source, index..index + 1, text);
                index += 1;
            } else if name == "(" {
                let repetition = self.repetition(index);
                self.write_repeatedly(&repetition, scopes, text)?;
                index = repetition.operator + 1;
            } else {
                text.push(' ');
                match name {
                    "crate" => text.push_str(name),
                    _ => copy(self.caller, fragment()?.clone(), text),
                }
                text.push(' ');
                index += 2;
            }
        }
        Some(())
    }

    fn write_repeatedly(&self, it: &Repetition, scopes: &[&Bindings], text: &mut String) -> Option<()> {
        let mut open = self.variables(it.body.clone());
        let mut driving = Vec::new();
        for scope in scopes.iter().rev() {
            open.retain(|name| !scope.fragments.contains_key(name));
            for (names, rounds) in &scope.repeats {
                driving.extend((!open.is_disjoint(names)).then_some(rounds));
                open.retain(|name| !names.contains(name));
            }
        }
        for round in 0..driving.iter().map(|rounds| rounds.len()).min()? {
            if let Some(separator) = it.separator.filter(|_| round > 0) {
                copy(self.definition, separator..separator + 1, text);
            }
            text.push(' ');
            let inner = scopes.iter().copied().chain(driving.iter().map(|rounds| &rounds[round]));
            self.write(it.body.clone(), &inner.collect::<Vec<_>>(), text)?;
        }
        text.push(' ');
        Some(())
    }
}

/// Copies tokens without their documentation. Those that touched still do, as in `==`.
fn copy(source: &Source, tokens: Range<usize>, text: &mut String) {
    for index in tokens.filter(|&index| !source.is(index, TokenKind::DocComment)) {
        if index == 0 || source.tokens[index - 1].bytes.end != source.tokens[index].bytes.start {
            text.push(' ');
        }
        text.push_str(source.written(index));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn expand(rules: &str, arguments: &str) -> Option<String> {
        let [definition, caller] =
            [rules, arguments].map(|text| Source::new("a.rs".as_ref(), text.to_owned()).ok());
        let call = MacroCall { definition: &definition?, caller: &caller? };
        let text = call.expand(0..call.definition.tokens.len(), 0..call.caller.tokens.len())?;
        Some(text.split_whitespace().collect())
    }

    #[test]
    fn repetitions_nest_and_the_first_rule_that_matches_wins() {
        let rules = "() => {}; ($($v:vis $m:ident { $($c:ident $(as $n:ident)?),* $(,)? })+) => { $($v mod $m { $(use $c $(as $n)?;)* })+ };";
        let text = expand(rules, "pub x { a, b as c, } y {}");
        assert_eq!(text.as_deref(), Some("pubmodx{usea;usebasc;}mody{}"));
        assert_eq!((expand(rules, "").as_deref(), expand(rules, "1")), (Some(""), None));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_rules_give_a_text_or_nothing(
            pattern in r"(\$a:(ident|tt|vis|path)|\$\((\$b:(tt|vis))?\),?[*+?]?|[$,a]| ){0,4}",
            template in r"(\$[ab]|\$\((\$b)?\),?\*?|[$;]| ){0,4}",
            arguments in r"([a,]|\(a\)| ){0,5}",
        ) {
            let text = expand(&format!("({pattern}) => {{ {template} }}"), &arguments);
            prop_assert!(text.is_none_or(|text| !text.contains('$')));
        }
    }
}
