//! Gives a draft what is said of figures: that points are a polygon or lie on no line, and that others keep apart.

use super::draft::Draft;
use super::gloss::stems;
use super::wording::{is_denial, is_task};
use crate::shape::statement::{Section, pattern};
use crate::shape::{Field, Part};

const MEET: &str = r"(?:touch\w*|overlap\w*|intersect\w*|cross\b|(?:have|share) (?:an?|any) (?:common )?(?:interior )?points?(?: in common)?)";

/// The numbers of each round of a `repeat` with one line.
pub(super) struct Table {
    count: String,
    columns: Vec<Field>,
}

impl Table {
    /// Those whose variable starts with this letter.
    fn along(&self, axis: char) -> Vec<&Field> {
        self.columns.iter().filter(|own| own.variable.to_lowercase().starts_with(axis)).collect()
    }

    fn point(&self) -> Option<Vec<&Field>> {
        match (&self.along('x')[..], &self.along('y')[..], &self.columns[..]) {
            (&[x], &[y], _) => Some(vec![x, y]),
            (_, _, [x, y]) => Some(vec![x, y]),
            _ => None,
        }
    }

    fn circle(&self) -> Option<Vec<&Field>> {
        match (self.point(), &self.along('r')[..], &self.columns[..]) {
            (Some(centre), &[radius], [_, _, _, ..]) => Some([centre, vec![radius]].concat()),
            (_, _, all @ [_, _, _]) if all.iter().all(|own| own.variable.is_empty()) => {
                Some(all.iter().collect())
            }
            _ => None,
        }
    }

    /// Two ends or two corners, which may share a coordinate.
    fn pair(&self) -> Option<Vec<&Field>> {
        let is_alike = |one: &Field, other: &Field| one.kind == other.kind || other.begins_at(one);
        match (&self.along('x')[..], &self.along('y')[..], &self.columns[..]) {
            (&[x1, x2], &[y1, y2], _) => Some(vec![x1, y1, x2, y2]),
            (&[x1, x2], &[y], _) => Some(vec![x1, y, x2, y]),
            (&[x], &[y1, y2], _) => Some(vec![x, y1, x, y2]),
            ([], [], [a, b, c, d]) if is_alike(a, c) && is_alike(b, d) => Some(vec![a, b, c, d]),
            _ => None,
        }
    }

    fn interval(&self) -> Option<Vec<&Field>> {
        let mut found = self.columns.windows(2).filter(|pair| pair[1].begins_at(&pair[0]));
        found
            .next()
            .filter(|_| found.next().is_none() && self.along('y').is_empty())
            .map(|pair| pair.iter().collect())
    }
}

impl Draft<'_> {
    pub(super) fn tables(&self) -> Vec<Table> {
        let table = |part: Part| {
            let Part::Block { keyword: "repeat", count, mut body } = part else { return None };
            let Some(Part::Line(mut columns)) = body.pop().filter(|_| body.is_empty()) else { return None };
            columns.retain(|own| own.is_number() && own.lengths.is_empty());
            (columns.len() > 1).then_some(Table { count, columns })
        };
        self.sketch.part_list().into_iter().filter_map(table).collect()
    }

    /// The table whose rounds `words` of a sentence name, or else the last before it, or else the only one.
    fn table_meant(&self, sentence: usize, words: &str) -> Option<Table> {
        let (mut tables, all) = (self.tables(), self.sketch.field_list());
        let things = stems(words);
        let is_named = |table: &Table| self.counts_any(&table.count, &things, &all);
        let is_before = |table: &Table| table.columns[0].sentence.is_some_and(|own| own <= sentence);
        let place = tables.iter().position(is_named).or_else(|| tables.iter().rposition(is_before));
        place.or((tables.len() == 1).then_some(0)).map(|place| tables.swap_remove(place))
    }

    /// Gives the last of `values` a condition.
    fn attempt_last(&mut self, values: &[&Field], condition: String) -> bool {
        let last = self
            .sketch
            .field_list()
            .iter()
            .rposition(|own| values.iter().any(|value| value.name == own.name));
        last.is_some_and(|last| self.attempt_condition(last, condition))
    }

    fn attempt_figure(&mut self, word: &str, values: &[&Field], ending: &str) -> bool {
        let names = Vec::from_iter(values.iter().map(|own| &*own.name));
        self.attempt_last(values, format!("{word}({}){ending}", names.join(", ")))
    }

    pub(super) fn take_figures(&mut self) {
        if self.take_polygons() {
            return;
        }
        for (sentence, own) in self.text.sentences.iter().enumerate() {
            if (own.is_binding() || own.section == Section::Story) && !is_task(own) {
                self.take_scattered(sentence);
                self.take_apart(sentence);
            }
        }
    }

    /// Says whether it has found one.
    fn take_polygons(&mut self) -> bool {
        let straight = pattern!(
            r"((there (is|are|will be) )?no (three|⟨3⟩)|any three) [^,;]*(linear|(same|one|single|a|common) (straight )?line)|strictly convex"
        );
        let ways = [pattern!(r"(counter|anti)[- ]?clockwise"), pattern!(r"(^|[^ri]) clockwise")];
        let direction = match ways.map(|way| self.affirms(way) == Some(true)) {
            [true, false] => " counterclockwise",
            [false, true] => " clockwise",
            _ => "",
        };
        let is_convex = self.affirms(pattern!(r"(^| )convex( [^h]|$)")) == Some(true);
        let endings = if self.says(straight) { ["", " touching"].as_slice() } else { &[" touching"] };
        let mut has_found = false;
        let is_tangled = self.says(pattern!(r"(\b(may|can|might)|not necessarily) (be |have )?(self-?)?(intersect\w*( itself| [.,])|simple|cross itself)"));
        let tables = if self.says(pattern!("polygon|convex|clockwise")) && !is_tangled {
            self.tables()
        } else {
            Vec::new()
        };
        for table in tables {
            let (Some(point), Some(start)) = (table.point(), table.columns[0].sentence) else { continue };
            let mut near =
                self.text.sentences[start.saturating_sub(1)..].iter().take(4).filter(|own| own.is_binding());
            let (corners, chosen) = (
                pattern!(r"polygon|vertex|vertices|corner|clockwise"),
                pattern!(r"\b(choose|select|pick|some of|subset)\b"),
            );
            if !near.any(|own| corners.is_match(&own.text) && !chosen.is_match(&own.text)) {
                continue;
            }
            let words = ["convex", "polygon"].into_iter().skip((!is_convex).into());
            let mut kinds = words.flat_map(|word| endings.iter().map(move |ending| (word, *ending)));
            let Some((word, ending)) = kinds
                .find(|(word, ending)| self.attempt_figure(word, &point, &format!("{direction}{ending}")))
            else {
                continue;
            };
            has_found = true;
            let simple = pattern!(&format!(
                r"no two (sides|edges|segments) (\S+ )?{MEET}( , except .*)?|(\S+ )?clockwise( order)?|simple( polygon)?|(not|never|no) (\S+ )?(self-)?{MEET}( (or|nor) (self-)?{MEET})?( itself| each other)?|non-self-intersecting|(positive|non-?zero) area|area [a-z ]*positive|non-?degenerate"
            ));
            for (sentence, own) in self.text.sentences.iter().enumerate() {
                let is_of_it =
                    pattern!(r"polygon|convex|clockwise|\b(sides|edges|segments|vertices|corners|itself)\b")
                        .is_match(&own.text);
                let is_never_straight = ending.is_empty()
                    && (word == "convex"
                        || pattern!("consecutive|adjacent|successive|in a row").is_match(&own.text));
                let kept = [
                    (is_of_it, simple),
                    (is_never_straight, straight),
                    (word == "convex", pattern!(r"\bconvex\b")),
                ];
                self.uses[sentence].has_failed |= is_of_it
                    && pattern!(
                        r"\b(sides?|edges?) .*parallel to .*\bax[ei]s|axis-(aligned|parallel)|rectilinear"
                    )
                    .is_match(&own.text)
                    && own.is_binding();
                for (_, promise) in
                    kept.into_iter().filter(|(is_kept, promise)| *is_kept && promise.is_match(&own.text))
                {
                    self.keep(sentence, promise);
                }
            }
        }
        has_found
    }

    fn take_scattered(&mut self, sentence: usize) {
        let said = pattern!(
            r"(there (is|are|will be) )?no (three|⟨3⟩) (\S+ ){0,8}?(col{1,2}inear|co-linear|(lie|be|are) (on|in) (the same|a common|one|a single|a) (straight )?line)"
        );
        if said.is_match(&self.text.sentences[sentence].text)
            && let [table] = &self.tables()[..]
            && table.point().is_some_and(|point| self.attempt_figure("scattered", &point, ""))
        {
            self.keep(sentence, said);
        }
    }

    fn take_apart(&mut self, sentence: usize) {
        let said = pattern!(&[
            r"(?:(?:there (?:is|are|will be) )?no (?:two|pair of) (?:\S+ ){1,5}?MEETS|(?:none of the|no) (?:\S+ ){1,3}?MEETS (?:with )?(?:each other|one another|an(?:y )?other)|none of the (?:\S+ ){1,3}?MEETS [.,]",
            r"[a-z]+s (?:do not|will not|don't|never|will never) MEETS (?:(?:with )?(?:each other|one another)|[.,(])",
            r"[a-z]+s (?:are|will be) (?:all |pairwise |mutually )*(?:disjoint|non-overlapping|non-intersecting))",
        ].join("|").replace("MEETS", &format!("{MEET}(?: (?:, |or |nor )+{MEET})*")));
        let text = &self.text.sentences[sentence].text;
        let Some(found) = said.find(text) else { return };
        let Some(table) = self.table_meant(sentence, found.as_str()) else { return };
        let is_boxes =
            self.says(pattern!(r"rectang|corner")) && !pattern!("segment|wall").is_match(found.as_str());
        let is_sized =
            table.columns[0].sentence.is_some_and(|own| pattern!("width|height").is_match(&self.bare[own]));
        let (word, values) = match (table.circle(), table.pair(), table.interval()) {
            (Some(circle), ..) if self.says(pattern!(r"radi(us|i)\b")) => ("circles", circle),
            // Along an axis, a segment is a flat box.
            (_, Some(pair), _)
                if !is_sized
                    && (is_boxes || pair[0].name == pair[2].name || pair[1].name == pair[3].name) =>
            {
                ("boxes", pair)
            }
            (_, Some(pair), _) if self.says(pattern!(r"segment|end ?points")) => ("segments", pair),
            (.., Some(interval)) => ("intervals", interval),
            _ => return,
        };
        let is_ordered =
            table.columns.iter().flat_map(|own| &own.conditions).any(|own| own.contains("previous"));
        let may_touch = pattern!("interior|except|other than").is_match(text)
            || self
                .text
                .sentences
                .iter()
                .any(|own| is_denial(&own.text) && pattern!("touch").is_match(&own.text));
        let mut endings = ["", " touching"].into_iter().skip(may_touch.into());
        let is_kept = is_ordered || endings.any(|ending| self.attempt_figure(word, &values, ending));
        if !is_kept {
            return;
        }
        self.keep(sentence, said);
        let slanted =
            pattern!(r"(none|no \S+) (is|are|will be) (vertical or horizontal|horizontal or vertical)");
        if let [x1, y1, x2, y2] = values[..]
            && slanted.is_match(text)
            && self
                .attempt_last(&values, format!("{} != {} and {} != {}", x1.name, x2.name, y1.name, y2.name))
        {
            self.keep(sentence, slanted);
        }
        // Another clause may keep them from something else.
        self.uses[sentence].has_failed |=
            self.uses[sentence].is_open(pattern!(r"(,|and) (no [^t]|none|never|neither)"));
    }
}
