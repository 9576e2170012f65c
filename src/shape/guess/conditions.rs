//! Gives a draft the statement's comparisons that are no bound of a range.

use super::draft::Draft;
use super::stated::is_conditional;
use super::variables::{FieldScope, any_variable, shifted};
use super::wording::is_task;
use crate::shape::statement::{Relation, RelationKind, Section, constant, pattern, variable};
use crate::shape::{Field, FieldProperty, Part, Sketch};

/// The variables of a formula. Of `nk`, they are `n` and `k` unless a field has that name.
fn variables(formula: &str, scope: FieldScope<'_>) -> Vec<String> {
    let words = any_variable().find_iter(formula).map(|found| found.as_str());
    let split = |word: &str| {
        let letters: Vec<String> = word.chars().map(String::from).collect();
        let is_product = scope.find(word).is_none() && letters.iter().all(|own| scope.find(own).is_some());
        if is_product { letters } else { vec![word.to_owned()] }
    };
    words.flat_map(split).collect()
}

/// Whether a relation is about a sum, as in "the sum of n ≤ 9", and not about each of its terms.
fn is_of_total(relation: &Relation, sentence: &str) -> bool {
    let end = sentence.rfind(&format!("⟨{}⟩", relation.left)).unwrap_or(sentence.len());
    pattern!(r"\b(sum|total)\b([^()]|\([^()]*\))*$").is_match(&sentence[..end])
}

impl Draft<'_> {
    /// The fields that a sentence can speak of: in the input's description, only those that it has come to.
    pub(super) fn scope_of<'f>(&self, sentence: usize, all: &'f [Field]) -> FieldScope<'f> {
        let last = all.iter().rposition(|field| field.sentence <= Some(sentence));
        let last = last.filter(|_| self.text.sentences[sentence].section == Section::Input);
        FieldScope::before(all, last.map_or(all.len(), |last| last + 1))
    }

    /// Whether the statement lists the elements of a variable as `a[0], a[1], …`.
    pub(super) fn counts_from_zero(&self, list: &str) -> bool {
        let first = format!("⟨{}[0]⟩", list.trim_end_matches("[i]"));
        self.binding().any(|(_, own)| {
            own.text.contains(&first) && (own.is_row || own.text.contains(&format!("{first} ,")))
        })
    }

    /// Takes each relation but the `used` ones, or notes that its sentence says more than the shape.
    pub(super) fn take_conditions(&mut self, used: &[usize]) {
        for (number, relation) in self.text.relations.iter().enumerate() {
            let sentence = &self.text.sentences[relation.sentence];
            if used.contains(&number) {
                self.uses[relation.sentence].is_used = true;
            } else if sentence.section == Section::Story && !is_task(sentence) && sentence.text.contains('…')
            {
                // A story may put a whole list in order.
                let all = self.sketch.field_list();
                self.take_order(relation, self.scope_of(relation.sentence, &all));
            } else if (relation.distance == 0
                || relation.distance == 1 && relation.kind == RelationKind::Equal)
                && sentence.is_binding()
                && !is_of_total(relation, &sentence.text)
            {
                let is_conditional = is_conditional(&sentence.text);
                let all = self.sketch.field_list();
                let scope = self.scope_of(relation.sentence, &all);
                let is_kept = self
                    .take_order(relation, scope)
                    .or_else(|| self.take_unequal_neighbours(relation, scope))
                    .or_else(|| self.is_in_square(relation, scope))
                    .or_else(|| self.take_other_round(relation, scope))
                    .or_else(|| (!is_conditional).then(|| self.take_element(relation, scope)).flatten())
                    .or_else(|| self.take_condition(relation, scope, is_conditional));
                let own = &mut self.uses[relation.sentence];
                own.is_used |= is_kept == Some(true);
                own.has_failed |= is_kept == Some(false)
                    && (!is_conditional
                        && (relation.kind != RelationKind::Equal
                            || relation.left.contains('+')
                            || pattern!("guarantee|assume").is_match(&sentence.text))
                        || sentence.section == Section::Constraints);
            }
        }
    }

    /// As in `a[i-1] < a[i]`, or `r[i] < l[i+1]`.
    fn take_order(&mut self, relation: &Relation, scope: FieldScope<'_>) -> Option<bool> {
        let ((name, left), (other, right)) = (variable(&relation.left)?, variable(&relation.right)?);
        let RelationKind::Below(steps) = relation.kind else { return None };
        let (left, right) = match left.starts_with('j') && right.starts_with('j') {
            true => (&*left.replace('j', "i"), &*right.replace('j', "i")),
            false => (left, right),
        };
        let is_before = self.text.sentences[relation.sentence].text.contains("⟨i⟩ < ⟨j⟩");
        let place = |index| {
            ["i-1", "i", "i+1", "j"].iter().take(3 + usize::from(is_before)).position(|own| *own == index)
        };
        let (left, right) = (place(left)?, place(right)?);
        let find = |name| scope.find(&format!("{name}[i]")).or(scope.find(name)).filter(|_| left != right);
        let (index, later) = (find(name)?, find(other)?);
        if index != later {
            let condition = format!(
                "{} >{} previous({})",
                scope.all[later].name,
                if steps > 0 { "" } else { "=" },
                scope.all[index].name
            );
            return Some(left < right && self.attempt_condition(index, condition));
        }
        let order = if left < right { FieldProperty::Sorted } else { FieldProperty::Descending };
        Some(self.attempt_field(index, |field| {
            field.properties =
                [order].into_iter().chain((steps > 0).then_some(FieldProperty::Distinct)).collect()
        }))
    }

    /// As in `a[i] ≠ a[i+1]`. No rule compares any other two elements, or only some.
    fn take_unequal_neighbours(&mut self, relation: &Relation, scope: FieldScope<'_>) -> Option<bool> {
        let ((name, left), (other, right)) = (variable(&relation.left)?, variable(&relation.right)?);
        let is_of_list = relation.kind == RelationKind::Unequal
            && name == other
            && !right.contains(['j', 'l', ','])
            && !left.contains(['j', ',']);
        let index = scope.find(&format!("{name}[i]")).or(scope.find(name)).filter(|_| is_of_list)?;
        let is_next = matches!((left, right), ("i", "i+1" | "i-1") | ("i+1" | "i-1", "i"));
        let text = &self.text.sentences[relation.sentence].text;
        let is_of_all = !is_conditional(text) && !pattern!(r"\b(some|at least|odd|even)\b").is_match(text);
        Some(is_next && is_of_all && self.add_rule(index, "changing".to_owned()))
    }

    /// As in `a[i,i] = 0` and `a[i,j] = a[j,i]`, which a table may have taken on already.
    fn is_in_square(&self, relation: &Relation, scope: FieldScope<'_>) -> Option<bool> {
        let sides = format!("{} {}", relation.left, relation.right).replace(',', "");
        let is_kept = |property: &FieldProperty| match property {
            FieldProperty::Diagonal(_) => sides.contains("[ii]"),
            FieldProperty::Symmetric => sides.contains("[ji]"),
            _ => false,
        };
        scope.all.iter().flat_map(|own| &own.properties).any(is_kept).then_some(true)
    }

    /// As in `a[j] ≠ i`, of a list on the line of `i`.
    fn take_other_round(&mut self, relation: &Relation, scope: FieldScope<'_>) -> Option<bool> {
        let is_of_round =
            relation.kind == RelationKind::Unequal && relation.right == "i" && scope.find("i").is_none();
        let index = scope.find(&relation.left).filter(|_| is_of_round && relation.left.ends_with("j]"))?;
        let Field { name, .. } = &scope.all[index];
        let round = if scope.all[index].ends().0 == "0" { "round-1" } else { "round" };
        Some(self.attempt_condition(index, format!("{name} != {round}")))
    }

    /// As in `a[1] = 0` and `a[n] > 0`, which are about one element of many.
    fn take_element(&mut self, relation: &Relation, scope: FieldScope<'_>) -> Option<bool> {
        let element = |side: &str| {
            let (name, index) = variable(side)
                .filter(|(_, index)| scope.find(side).is_none() && !index.contains(['i', 'j', ',']))?;
            let own = scope.find(&format!("{name}[i]")).filter(|&own| scope.all[own].is_integer())?;
            let place = shifted(&scope.render(index)?, self.counts_from_zero(name).into());
            (place != "0"
                && !(relation.left.starts_with(&format!("{name}["))
                    && relation.right.starts_with(&format!("{name}["))))
            .then_some((own, place))
        };
        let (own, place, left, right) = match (element(&relation.left), element(&relation.right)) {
            (Some((own, place)), None) => {
                (own, place, scope.all[own].name.clone(), scope.render(&relation.right)?)
            }
            (None, Some((own, place))) => {
                (own, place, scope.render(&relation.left)?, scope.all[own].name.clone())
            }
            _ => return None,
        };
        let is_bound = relation.kind == RelationKind::Below(0)
            && (scope.all[own].ends().0 == left || scope.all[own].ends().1 == right);
        Some(
            is_bound
                || self.attempt_condition(
                    own,
                    format!("index != {place} or {left} {} {right}", relation.kind.sign()),
                ),
        )
    }

    /// Whether a relation stands in the bracket that has a field's bounds, where it holds whatever else the sentence
    /// makes depend on something. An "if" before that bracket may only say which kind of line is meant.
    fn is_among_bounds(&self, relation: &Relation, field: &Field) -> bool {
        let text = &self.text.sentences[relation.sentence].text;
        let has_it = |aside: &str| {
            [&relation.left, &relation.right].iter().all(|side| aside.contains(&format!("⟨{side}⟩")))
        };
        let has_field = |part: Part| {
            let Part::Choice(parts, _) = part else { return false };
            Sketch { parts, sums: Vec::new() }.field_list().iter().any(|own| own.name == field.name)
        };
        let bounds = pattern!(r"\( ⟨\S*⟩ [≤<](?: [^() a-z]\S*| and)* \)")
            .find_iter(text)
            .find(|own| has_it(own.as_str()));
        let is_of_kind = || self.sketch.part_list().into_iter().any(has_field);
        let told =
            pattern!(r"^(?:\S+ ){0,2}if (?:\S+ ){1,4}(?:with|=|is) [‹⟨]\S* (.*followed by.*)").captures(text);
        field.sentence == Some(relation.sentence)
            && (bounds.is_some_and(|bounds| !is_conditional(&text[..bounds.start()]) || is_of_kind())
                || told.is_some_and(|told| !is_conditional(&told[1]) && is_of_kind()))
    }

    /// Says whether the shape keeps a relation, or None if that is about no value of the input.
    fn take_condition(
        &mut self,
        relation: &Relation,
        scope: FieldScope<'_>,
        is_conditional: bool,
    ) -> Option<bool> {
        let (all, sides) = (scope.all, [&relation.left, &relation.right]);
        let has_index = |index| sides.iter().any(|side| side.ends_with(index));
        // Beside a list, `index` would be that of the list.
        let is_beside_list = sides.iter().filter_map(|side| scope.find(side)).any(|own| {
            all[own].lengths.is_empty()
                && all.iter().any(|other| other.sentence == all[own].sentence && !other.lengths.is_empty())
        });
        let scope = FieldScope {
            index: (has_index("[i]") && !is_beside_list)
                .then_some("index")
                .or((has_index("[i,j]") || has_index("[i]")).then_some("round")),
            ..scope
        };
        let is_stray = |side: &&String| {
            variable(side).is_some_and(|(name, _)| {
                scope.render(side).is_none()
                    && scope.find(name).or(scope.find(&format!("{name}[i]"))).is_none()
            })
        };
        let both = sides.map(|side| variables(side, scope)).concat();
        let last = both.iter().filter_map(|own| scope.find(own)).max()?;
        let is_conditional = is_conditional && !self.is_among_bounds(relation, &all[last]);
        let is_other = |own: &String| own.ends_with("[j]") || own.ends_with("[l]");
        let is_of_last = both.contains(&all[last].variable) && all[last].variable.ends_with("[j]");
        if sides.iter().any(is_stray)
            || !is_of_last
                && both.iter().any(is_other)
                && (both.len() > 1 || relation.kind == RelationKind::Equal)
        {
            return None;
        }
        let (Some(left), Some(right)) = (scope.render(&relation.left), scope.render(&relation.right)) else {
            return Some(false);
        };
        if let RelationKind::Below(steps) = relation.kind {
            // A second constant for the same end is that of a subtask, or of another field with this variable.
            let (low, high) = all[last].ends();
            let own = |side: &str| side == all[last].name || side == format!("len({})", all[last].name);
            let is_number = |text: &str| constant(text).is_some() || text.parse::<f64>().is_ok();
            let repeats = |bound: &str, steps, end: &str| {
                shifted(bound, steps) == end || is_number(bound) && is_number(end)
            };
            let is_positive =
                |own: &String| scope.find(own).is_some_and(|own| constant(&all[own].ends().0) >= Some(1));
            let is_trivial = steps == 0
                && (left == "0" && relation.right.starts_with('|')
                    || left == "1" && !right.contains(['-', '/']) && both.iter().all(is_positive));
            if is_trivial
                || own(&left) && repeats(&right, -steps, &high)
                || own(&right) && repeats(&left, steps, &low)
                || left.starts_with("max(")
                    && constant(&right).is_some()
                    && variable(relation.left.trim_matches('|')).is_some()
            {
                return Some(true);
            }
        }
        if left == right || relation.kind == RelationKind::Equal && both.len() < 2 && !left.contains("gcd") {
            return Some(false);
        }
        Some(
            !is_conditional
                && self.attempt_condition(last, format!("{left} {} {right}", relation.kind.sign())),
        )
    }
}
