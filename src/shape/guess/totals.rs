//! Gives a draft its limits on totals.

use std::collections::HashSet;

use super::draft::Draft;
use super::gloss::stems;
use super::spelling::spelled;
use super::stated::{RangeEnd, set_end};
use super::variables::FieldScope;
use super::wording::is_denial;
use crate::shape::statement::{Section, Sentence, constant, formula, pattern};
use crate::shape::{Basis, Field, Part, Sketch};

/// The limit on a total that the statement does not give, where inputs would else be enormous.
const USUAL_TOTAL: i128 = 1_000_000;

/// The term whose sum is the length of all of a field's strings, or else of all of its lists.
pub(super) fn length_term(field: &Field) -> String {
    format!(
        "{}({})",
        if field.is_text() && !field.lengths.is_empty() { "letters" } else { "len" },
        field.name
    )
}

fn is_term(term: &str, field: &Field) -> bool {
    term == field.name || term == length_term(field)
}

impl Draft<'_> {
    /// As in "the sum of n over all test cases does not exceed 2·10^5".
    pub(super) fn take_sums(&mut self) {
        let total = pattern!(
            r"\b(?:sums?|total|combined)\b(.*?)(?:exceeds?|at most|(?:more|greater|larger|less) than|≤|bounded by|up to|or equal to|は) ⟨([^⟩]*)⟩|^(.*)の(?:総和|合計|和)は (?:, )?⟨([^⟩]*)⟩"
        );
        let same = pattern!(
            r"(?:^(?:the same|this) (?:is (?:also )?(?:guaranteed|true)|(?:also )?holds) for|⟩ , as well as the sums? of)( [^≤<]*⟨[^≤<]*)$"
        );
        let mut limits = Vec::new();
        let is_limit = |own: &Sentence| {
            own.section != Section::Other && !pattern!(r"\b(may|can|might|could) exceed").is_match(&own.text)
        };
        for (sentence, own) in self.text.sentences.iter().enumerate().filter(|(_, own)| is_limit(own)) {
            let text = pattern!(r"⟨\d⟩ ≤ ⟨[ij]⟩ [≤<] ⟨[^⟩]*⟩").replace_all(&own.text, "");
            let text = pattern!(
                r"at most (⟨[^⟩]*⟩) ((?:\S+ ){1,2})(?:in total|(?:in all (?:\S+ ){1,2})?(?:al)?together)"
            )
            .replace(&text, "total $2 at most $1");
            let in_total = pattern!(r"(number of \S+) in total");
            let text = in_total.replace(&text, "total $1");
            // "Let s be the sum of n" has its limit in another sentence.
            let named =
                pattern!(r"^let ⟨(\w+)⟩ (?:and ⟨(\w+)⟩ )?(?:be|denote|=)").captures(&text).and_then(|name| {
                    let limits = self
                        .text
                        .relations
                        .iter()
                        .filter(|own| own.left == name[1] && own.sentence >= sentence);
                    let limit = limits.max_by_key(|own| constant(&own.right))?;
                    let has_it = |other: &str| {
                        self.text.relations.iter().any(|own| own.left == other && own.right == limit.right)
                    };
                    name.get(2).is_none_or(|other| has_it(other.as_str())).then_some(())?;
                    let definition = in_total
                        .replace(self.bare[sentence].split(" , and ").next().unwrap_or_default(), "total $1");
                    Some((format!("{definition} at most ⟨{}⟩", limit.right), limit.sentence))
                });
            let is_sure = own.is_binding() || own.section == Section::Scoring && named.is_some();
            let (text, limiting) = named.unwrap_or((text.to_string(), sentence));
            for found in total.captures_iter(&text) {
                let [what, limit] = [1, 2]
                    .map(|group| found.get(group).or(found.get(group + 2)).map_or("", |own| own.as_str()));
                let Some(limit) = constant(limit) else { continue };
                limits.push((is_sure, limit, what.to_owned(), sentence, limiting));
                let likewise = self.text.sentences[sentence..].iter().take(2).zip(sentence..);
                limits.extend(likewise.filter_map(|(own, sentence)| {
                    Some((is_sure, limit, same.captures(&own.text)?[1].to_owned(), sentence, sentence))
                }));
            }
        }
        // Of those in the story or in subtasks, the largest stands in for a bound that is missing.
        limits.sort_by_key(|&(is_sure, limit, ..)| (!is_sure).then_some(-limit));
        for (is_sure, limit, what, sentence, limiting) in limits {
            let (terms, is_shared) = self.terms(&what, sentence);
            // As in "the total length of each name", which has two words.
            if pattern!(r"^ lengths? of (each|an?|any) ").is_match(&what)
                && !pattern!("test|case|input|set").is_match(&what)
                && is_sure
                && terms.len() > 1
            {
                self.limit_line(&terms, limit, sentence);
                continue;
            }
            let share = if is_shared { terms.len().max(1) as i128 } else { 1 };
            for term in terms {
                let is_missing =
                    self.sketch.field_list().iter().any(|own| is_term(&term, own) && own.is_assumed());
                let sum = (term.clone(), spelled(limit / share));
                if (is_sure || is_missing)
                    && (self.sketch.sums.contains(&sum) || self.attempt(|sketch| sketch.sums.push(sum)))
                {
                    self.keep(sentence, pattern!(r"whose sum|sums? of|total|will not|総和"));
                    self.uses[limiting].is_used = true;
                    self.bound_by_total(&term, limit);
                }
            }
        }
    }

    fn limit_line(&mut self, terms: &[String], limit: i128, sentence: usize) {
        let last = self.sketch.field_list().iter().rposition(|own| terms.contains(&length_term(own)));
        let condition = format!("{} <= {}", terms.join("+"), spelled(limit));
        if last.is_some_and(|last| self.attempt_condition(last, condition)) {
            self.keep(sentence, pattern!("total|combined"));
        }
    }

    /// As in "they add up to n", or a limit that is no constant.
    pub(super) fn take_list_totals(&mut self) {
        let said = pattern!(
            r"(?:(?:sums?|adds?|total) (?:up )?to|(?:sum|total)\b[^.;]*? (?:=|is|be|equals?|(≤|at most|not exceed|(≥|at least)))(?: exactly| always| equal to| to)?) ⟨([^⟩]*)⟩"
        );
        for (sentence, own) in self.binding().filter(|(_, own)| !is_denial(&own.text)) {
            let Some(found) = said.captures(&own.text).filter(|_| self.uses[sentence].is_open(said)) else {
                continue;
            };
            let (all, is_limit) =
                (self.sketch.field_list(), found.get(1).is_some() && found.get(2).is_none());
            // The sum may be of something else, or of a part of the list.
            let (lists, is_named) = self.columns(sentence);
            if pattern!(r"\b(any|two|three|adjacent|consecutive|prefix|first|tests?|squares|absolute)\b")
                .is_match(&found[0])
                || !is_named && pattern!(r"of (all )?⟨\S*⟩ (over|is|does|[≤=])").is_match(&found[0])
            {
                continue;
            }
            // "The sum of `a` and `b`" is that of each round.
            let is_of_column =
                lists.len() == 1 || self.named_in(sentence).iter().all(|own| !lists.contains(own));
            // The limit on a column is that of a `sum`.
            for index in
                lists.into_iter().filter(|&index| !all[index].lengths.is_empty() || !is_limit && is_of_column)
            {
                let Some(total) = FieldScope::before(&all, index).render(&found[3]) else { continue };
                let range = match all[index].ends().0 {
                    _ if found.get(2).is_some() => format!("{total}..9e18"),
                    _ if !is_limit => total,
                    low if low.starts_with('-') => format!("-9e18..{total}"),
                    low => format!("{low}..{total}"),
                };
                if self.add_rule(index, format!("total {range}")) {
                    self.keep(sentence, said);
                    self.uses[sentence].has_failed = false;
                }
            }
        }
    }

    /// A value that is "the total number of ports" is that of the later numbers of ports, and "at least 3 links in total"
    /// is the least that the only list adds up to.
    pub(super) fn take_stated_totals(&mut self) {
        let all = self.sketch.field_list();
        let many = Vec::from_iter(
            (0..all.len()).filter(|&own| all[own].is_integer() && self.sketch.amount(&all[own]).is_some()),
        );
        for (index, total) in
            all.iter().enumerate().filter(|(index, own)| own.is_integer() && !many.contains(index))
        {
            let gloss = self.gloss(total, &all).join(" ");
            let Some(things) =
                pattern!(r"\btotal (?:number of |amount of )?(\S+)(?: [.,]|$)").captures(&gloss)
            else {
                continue;
            };
            for &part in many.iter().filter(|&&own| own > index) {
                if !stems(&self.gloss(&all[part], &all).join(" ")).is_disjoint(&stems(&things[1]))
                    && self.seen.texts(&all[part]).len() > 2
                {
                    self.add_rule(part, format!("total {}", total.name));
                }
            }
        }
        let least = pattern!(
            r"at least ⟨(\d+)⟩ (\S+ ){1,3}in total|\b(?:sum|total)\b[^.;]* (?:is|be) at least ⟨(\d+)⟩"
        );
        for (sentence, own) in self.binding().filter(|(_, own)| !is_denial(&own.text)) {
            if let (Some(found), &[only]) = (least.captures(&own.text), &many[..])
                && self.add_rule(
                    only,
                    format!("total {}..9e18", found.get(1).or(found.get(3)).map_or("", |own| own.as_str())),
                )
            {
                self.keep(sentence, least);
            }
        }
    }

    /// As in "their sum is negative", and "not all are zero" where none is negative.
    pub(super) fn take_signs_of_totals(&mut self) {
        let said = pattern!(
            r"\b(?:sum|total)\b.* (?:is|be) (?:(negative)|positive)|(not all (?:\S+ ){1,4}(?:zero|⟨0⟩)|at least one (?:\S+ ){0,4}(?:positive|non-?zero|(?:is|be) ⟨1⟩))"
        );
        for (sentence, own) in self.binding().filter(|(_, own)| !is_denial(&own.text)) {
            let Some(found) = said.captures(&own.text) else { continue };
            let (all, columns) = (self.sketch.field_list(), self.columns(sentence).0);
            let [index] = columns[..] else { continue };
            let (low, high) = all[index].ends();
            let is_sum = found.get(2).is_none() || low == "0" && (high == "1" || !found[0].ends_with("⟨1⟩"));
            let total = if found.get(1).is_some() { "-9e18..-1" } else { "1..9e18" };
            if is_sum && self.add_rule(index, format!("total {total}")) {
                self.keep(sentence, said);
            }
        }
    }

    /// What the words `what` add up, and whether one limit is for all of them together.
    fn terms(&mut self, what: &str, sentence: usize) -> (Vec<String>, bool) {
        let (all, counts) = (self.sketch.field_list(), self.sketch.counts());
        let scope = FieldScope::before(&all, all.len());
        // The number of a value's divisors or digits is not that value, and nor is its square.
        if pattern!(r"number of (divisors|digits|factors|bits) (of|in) ").is_match(what)
            && !all.iter().any(Field::is_text)
            || pattern!("(squares|absolute values) of").is_match(what)
        {
            return (Vec::new(), false);
        }
        // In "the m strings", `m` only counts them.
        let count =
            pattern!(r"⟨(\w)⟩ (\S+ )?[a-z]+s\b").captures(what).and_then(|found| scope.render(&found[1]));
        let what = pattern!(
            r" (over|across|through|in all|for all|among) .*?(\band (the )?(sum|total)|$)|⟨\w⟩ (\S+ )?(strings|words|lists|sequences|lines)"
        )
        .replace_all(what, " ");
        let is_length = pattern!("length|characters|letters|長さ").is_match(&what);
        let term = |own: &str| {
            let measured =
                own.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).or(is_length.then_some(own));
            let string = measured.and_then(|own| scope.find(own)).filter(|&own| all[own].is_text());
            string.map(|own| length_term(&all[own])).or_else(|| scope.render(own))
        };
        let named =
            what.split(' ').filter_map(formula).filter_map(term).filter(|term| constant(term).is_none());
        let repeated: Vec<Field> = self
            .sketch
            .fields()
            .into_iter()
            .filter(|(_, is_repeated)| *is_repeated)
            .map(|(field, _)| field.clone())
            .collect();
        let counted = Vec::from_iter(
            all.iter().filter(|own| count.is_some() && self.sketch.amount(own) == count).cloned(),
        );
        let lengths = |fields: &[Field]| {
            Vec::from_iter(fields.iter().filter(|own| is_length && own.is_text()).map(length_term))
        };
        let sizes: Vec<String> = repeated
            .iter()
            .map(|own| own.name.clone())
            .filter(|own| counts.contains(own) && !what.contains('⟨'))
            .collect();
        let is_whole =
            self.sketch.part_list().iter().all(|part| !matches!(part, Part::Block { keyword: "tests", .. }));
        let (columns, is_sum) =
            (self.columns(sentence).0, !is_length && self.text.sentences[sentence].text.contains("sum"));
        let column = Vec::from_iter(
            columns
                .iter()
                .filter(|_| is_whole && is_sum && columns.len() == 1)
                .map(|&own| all[own].name.clone()),
        );
        let likeliest = [
            named.collect(),
            lengths(&counted),
            lengths(&repeated),
            lengths(&all),
            column,
            if sizes.len() == 1 { sizes } else { Vec::new() },
        ];
        let mut terms = likeliest.into_iter().find(|terms| !terms.is_empty()).unwrap_or_default();
        let mut seen = HashSet::new();
        terms.retain(|term| seen.insert(term.clone()));
        (terms, is_length)
    }

    /// A limit on a total bounds each of its terms, and their number too, where nothing else does.
    fn bound_by_total(&mut self, term: &str, limit: i128) {
        let is_term = |field: &Field| is_term(term, field);
        let around = |part: Part| match part {
            Part::Block { count, body, .. } => {
                Sketch { parts: body, sums: Vec::new() }.field_list().iter().any(is_term).then_some(count)
            }
            _ => None,
        };
        let counts: Vec<String> = self.sketch.part_list().into_iter().filter_map(around).collect();
        for (index, field) in self.sketch.field_list().iter().enumerate() {
            if field.basis != Basis::Statement && (is_term(field) || counts.contains(&field.name)) {
                self.attempt_field(index, |field| set_end(field, RangeEnd::High, &spelled(limit), 0));
            }
        }
    }

    /// Where the bounds allow enormous inputs, the statement limits a total in words that were not understood.
    pub(super) fn limit_sums(&mut self) {
        let (mut terms, mut outer) = (Vec::new(), Vec::new());
        for part in self.sketch.part_list().iter().rev() {
            if let Part::Line(fields) = part {
                let lengths =
                    fields.iter().flat_map(|field| field.lengths.first()).filter(|own| !own.contains(".."));
                outer.extend(
                    fields.iter().filter(|own| own.is_text() && !own.lengths.is_empty()).map(length_term),
                );
                outer.extend(lengths.cloned());
            }
            let Part::Block { count, body, .. } = part else { continue };
            let mut inner = Sketch { parts: body.clone(), sums: Vec::new() };
            let own = inner.field_list();
            inner.each_count(|length| {
                let is_own = own
                    .iter()
                    .any(|field| pattern!(r"\w+").find_iter(length).any(|word| word.as_str() == field.name));
                terms.extend(
                    (!length.contains(".."))
                        .then(|| if is_own { length.clone() } else { format!("({count})*({length})") }),
                );
            });
            terms.extend(own.iter().filter(|field| field.is_text()).map(length_term));
        }
        let all = self.sketch.field_list();
        let highest = all
            .iter()
            .filter_map(|field| constant(&field.ends().1))
            .filter(|&high| high <= 5 * USUAL_TOTAL)
            .max();
        let limit = spelled(highest.unwrap_or_default().max(USUAL_TOTAL));
        for term in terms.into_iter().chain(outer) {
            let term = pattern!(r"\((\w+)\)\*\((\w+)\)").replace(&term, "$1*$2").into_owned();
            if !self.generates(&self.sketch) && self.sketch.sums.iter().all(|(own, _)| *own != term) {
                self.attempt(|sketch| {
                    // The largest input now rests on a limit that nobody gave.
                    let is_limited =
                        |name: &str| pattern!(r"\w+").find_iter(&term).any(|word| word.as_str() == name);
                    for (field, _) in sketch.fields().into_iter().filter(|(field, _)| is_limited(&field.name))
                    {
                        field.basis = Basis::Nothing;
                    }
                    sketch.sums.push((term, limit.clone()));
                });
            }
        }
    }
}
