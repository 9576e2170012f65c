//! Finds the trees and graphs among a draft's repeated lines.
//!
//! A graph is taken to have no loop and no repeated edge if no example has one, unless the statement allows them.

mod words;

use self::words::{GraphWords, binary_tree, connectedness, graph_terms, routes};
use super::draft::Draft;
use super::stated::{RangeEnd, set_end};
use super::variables::shifted;
use crate::shape::statement::{Relation, Section, constant, pattern};
use crate::shape::{Basis, EdgeHead, Field, FieldKind, Orientation, Part, Reach};

/// Whether the statement gives the range of an end of an edge. A constant in words is that of its weight.
fn is_stated(end: &Field) -> bool {
    end.basis == Basis::Statement && !(end.variable.is_empty() && constant(&end.ends().1).is_some())
}

impl GraphWords {
    /// The kinds of `graph` that the words suggest, the strictest first.
    fn graphs(&self, graph: &EdgeHead, may_loop: bool, is_simple: bool) -> Vec<EdgeHead> {
        let is_directed = self.is_directed && graph.orientation != Orientation::Ordered;
        let orientations = [
            (is_directed && self.is_acyclic).then_some(Orientation::Acyclic),
            is_directed.then_some(Orientation::Directed),
            Some(graph.orientation),
        ];
        let (connected, mut found) = (self.is_connected.then_some(Reach::Connected), Vec::new());
        for orientation in orientations.into_iter().flatten() {
            let has_loops = self.allows_loops && may_loop && orientation != Orientation::Acyclic;
            let kinds = [
                (&connected, false, has_loops),
                (&connected, true, has_loops),
                (&connected, true, true),
                (&self.route, false, has_loops),
                (&self.route, true, has_loops),
                (&Some(Reach::Any), false, has_loops),
            ];
            for (reach, has_repeats, has_loops) in kinds.into_iter().filter(|own| own.1 || is_simple) {
                let kind = |reach| EdgeHead { reach, has_repeats, has_loops, orientation, ..graph.clone() };
                found.extend(reach.clone().map(kind));
            }
        }
        found
    }
}

impl Draft<'_> {
    /// The heads that edges between `from` and `to` may have, the strictest first.
    fn heads(&self, words: &GraphWords, count: &str, from: &Field, to: &Field) -> Vec<EdgeHead> {
        let (all, (low, high), is_stated) = (self.sketch.field_list(), to.ends(), is_stated(to));
        let is_ordered = low == format!("{}+1", from.name);
        let before_count = all.windows(2).find(|pair| pair[1].name == count).map(|pair| pair[0].name.clone());
        let is_of_tree = count.ends_with("-1")
            && !high.starts_with(count.trim_end_matches("-1"))
            && self.says(pattern!(r"\bis a tree"));
        let vertices = match is_stated && !is_of_tree {
            true => vec![(shifted(&high, i128::from(from.ends().0 == "0")), from.ends().0 == "0")],
            false => count
                .strip_suffix("-1")
                .map(str::to_owned)
                .or(before_count)
                .or(Some(high.clone()))
                .into_iter()
                .flat_map(|own| [(own.clone(), false), (own, true)])
                .collect(),
        };
        let most = |name: &str| {
            all.iter()
                .find(|field| field.name == name && field.basis == Basis::Statement)
                .and_then(|field| constant(&field.ends().1))
        };
        let mut heads = Vec::new();
        for (vertices, is_from_zero) in vertices.into_iter().filter(|(own, _)| constant(own).is_none()) {
            let tree = EdgeHead {
                orientation: if is_ordered { Orientation::Ordered } else { Orientation::Undirected },
                is_from_zero,
                among: if let FieldKind::Among { names, .. } = &from.kind {
                    Some(names.clone())
                } else {
                    None
                },
                ..EdgeHead::tree(vertices.clone())
            };
            if count == shifted(&vertices, -1) {
                heads.extend(words.is_binary.then(|| EdgeHead { is_binary: true, ..tree.clone() }));
                heads.push(tree.clone());
            }
            let is_crowded = most(&vertices)
                .zip(most(count))
                .is_some_and(|(vertices, edges)| edges > vertices.saturating_mul(vertices));
            let is_shown = is_stated || self.seen.get(&from.name).is_some_and(|seen| seen.texts().len() >= 3);
            if words.has_edges && is_shown {
                let graph = EdgeHead { edges: Some(count.to_owned()), ..tree };
                let may_loop = !is_ordered && !to.conditions.iter().any(|own| own.contains("!="));
                heads.extend(words.graphs(&graph, may_loop, !words.allows_repeats && !is_crowded));
            }
        }
        heads
    }

    /// A statement that bounds only the vertices of a small simple graph allows any number of edges.
    fn bound_edges(&mut self, head: &EdgeHead) {
        let (all, EdgeHead { vertices, edges: Some(edges), .. }) = (self.sketch.field_list(), head) else {
            return;
        };
        let is_small = |own: &Field| {
            own.name == *vertices
                && !own.is_assumed()
                && constant(&own.ends().1).is_some_and(|most| most <= 2000)
        };
        // A second mention may be a bound that was not understood.
        let mentions = |sentence: usize, count: &Field| {
            self.text.sentences[sentence].formulas().filter(|own| *own == count.variable).count()
        };
        if let Some(count) = all.iter().position(|own| own.name == *edges && own.is_assumed())
            && all.iter().any(is_small)
            && all[count].sentence.is_none_or(|own| mentions(own, &all[count]) < 2)
            && !head.has_repeats
            && !head.has_loops
        {
            let pairs = format!(
                "{vertices}*({vertices}-1){}",
                if head.orientation == Orientation::Directed { "" } else { "/2" }
            );
            self.attempt_field(count, |count| set_end(count, RangeEnd::High, &pairs, 0));
        }
    }

    /// The ends of an edge keep no condition but that they differ, from each other and from other edges.
    fn doubt_conditions(&mut self, from: &Field, to: &Field) {
        let is_kept = |own: &String| pattern!(r"^(\w+ (!=|<) \w+|distinct\(\w+, \w+\))$").is_match(own);
        if from.conditions.iter().chain(&to.conditions).all(is_kept) {
            return;
        }
        let text = self.text;
        let is_of_ends = |own: &&Relation| {
            let both = format!("{} {}", own.left, own.right);
            text.sentences[own.sentence].is_binding()
                && both.contains(['+', '*', '/', '-', '%'])
                && [from, to].iter().all(|end| both.contains(&end.variable))
        };
        text.relations.iter().filter(is_of_ends).for_each(|own| self.uses[own.sentence].has_failed = true);
    }

    /// As in "the boss of each person, or 0 for the head", where a boss may have a higher number.
    pub(super) fn take_parents(&mut self) {
        let (all, said) = (
            self.sketch.field_list(),
            pattern!(r"parent|the ancestor|boss|supervisor|superior|mentor|manager|rooted tree"),
        );
        for (index, field) in all.iter().enumerate().filter(|(_, own)| own.is_integer()) {
            let high = field.ends().1;
            let is_described = field
                .sentence
                .is_some_and(|own| self.bare[own..].iter().take(3).any(|own| said.is_match(own)));
            let vertices = self
                .sketch
                .amount(field)
                .filter(|own| own.trim_end_matches("-1") == high.trim_end_matches("-1"));
            // With no bound of its own, it is taken to be below the child.
            let marks = if field.is_assumed() { &[", 0", ", -1"][..] } else { &[", 0", ", -1", ""] };
            if is_described
                && vertices.is_some()
                && marks
                    .iter()
                    .any(|mark| self.attempt_condition(index, format!("rooted({}{mark})", field.name)))
            {
                self.keep_everywhere(pattern!(r"(forms?|is|be|represents?) an? (\S+ )?tree|no cycles?|acyclic|(there (is|will be) )?exactly one \S+ [.,]"));
            }
        }
    }

    /// Notes what the edges between `from` and `to` keep, now that they have this head.
    fn keep_graph_promises(&mut self, head: &EdgeHead, is_directed: bool, from: &Field, to: &Field) {
        let mut kept = vec![pattern!(
            r"^no |\band no \S+ is (\S+ ){1,3}itself|there (is|are) no|(is )?connected (by|with) (more than|at most) one|(there is )?(never|not) (be )?more than one|at most (one|once)|more than once|exactly once|twice|no two|distinct|different|simple|self-loop|no pair|(to|with) itself|no \S+ is (their|its) own|loops|repeated|duplicate edges?( exists?)?|単純|異な|≠ (\( )?⟨\w+\[j\]⟩"
        )];
        let is_joined = head.edges.is_none() || head.reach == Reach::Connected && !is_directed;
        kept.splice(..0, matches!(head.reach, Reach::Route(..)).then(routes));
        kept.splice(..0, head.is_binary.then(binary_tree));
        kept.extend(is_joined.then(|| {
                    pattern!(
                        r"connected|(always )?possible( to)?|reach\w*|exists?|exactly one|more than once|travel|path|can (go|get|walk|drive|move|pass)|連結|行き来"
                    )
                }));
        kept.extend(
            (head.edges.is_none() || matches!(head.orientation, Orientation::Acyclic | Orientation::Ordered))
                .then(|| pattern!(r"(valid )?tree|acyclic|(no )?(cycl|circular)\w*|unique|木")),
        );
        let all = self.sketch.field_list();
        let is_query = |own: &Field| {
            own.sentence > from.sentence
                && self.sketch.amount(own).is_some()
                && ![&from.variable, &to.variable].contains(&&own.variable)
        };
        let queried = Vec::from_iter((0..all.len()).filter(|&own| is_query(&all[own])));
        for (sentence, own) in self.text.sentences.iter().enumerate() {
            // A promise about the values of later lines is none about the graph.
            if own.section == Section::Input
                && Some(sentence) > from.sentence
                && own.text.contains("guaranteed")
                && self.named_in(sentence).iter().any(|own| queried.contains(own))
            {
                continue;
            }
            let names_ends = own.formulas().any(|formula| formula == from.variable || formula == to.variable);
            for promise in kept.iter().filter(|promise| {
                (names_ends
                    || [graph_terms(), routes(), connectedness(), pattern!(r"\b(own|itself)\b")]
                        .iter()
                        .any(|words| words.is_match(&own.text)))
                    && promise.is_match(&own.text)
            }) {
                self.keep(sentence, promise);
            }
            let is_way_back =
                pattern!(r"⟩ (, )?and (back|from|vice versa|an? (path|route|way))").is_match(&own.text);
            self.uses[sentence].has_failed |= is_way_back && routes().is_match(&own.text) && is_directed;
        }
    }

    pub(super) fn take_graphs(&mut self) {
        let (words, mut edge_count) = (GraphWords::of(self), None);
        for place in 0.. {
            let Some(part) = self.sketch.part_list().into_iter().nth(place) else { break };
            let Part::Block { keyword: "repeat", count, body } = &part else { continue };
            let [Part::Line(fields)] = &body[..] else { continue };
            let [from, to, rest @ ..] = &fields[..] else { continue };
            let is_end = |end: &Field| {
                matches!(end.kind, FieldKind::Integer { .. } | FieldKind::Among { .. })
                    && end.lengths.is_empty()
                    && end.properties.is_empty()
            };
            let (own, other) = (from.ends(), to.ends());
            let are_alike = own == other
                || other.0 == format!("{}+1", from.name) && shifted(&own.1, 1) == other.1
                || !is_stated(to) && !is_stated(from);
            let is_box = matches!(rest, [start, end, ..] if to.begins_at(from) && end.begins_at(start));
            // After the edges come the queries.
            let described = from.sentence.map(|own| &self.text.sentences[own]).filter(|own| !own.is_row);
            let is_of_edges = edge_count.as_ref() == Some(count)
                || described.is_none_or(|own| graph_terms().is_match(&own.text.replace("pair", "")));
            let is_queries = edge_count.is_some() && (count.starts_with('q') || !is_of_edges) || count == "q";
            if !is_end(from)
                || !is_end(to)
                || from.is_integer() != to.is_integer()
                || !are_alike
                || is_queries
                || is_box
            {
                continue;
            }
            let heads = self.heads(&words, count, from, to);
            let head = heads.into_iter().find(|head| {
                self.attempt_part(place, Part::Edges { head: head.clone(), rest: rest.to_vec() })
            });
            if let Some(head) = head {
                edge_count = Some(count.clone());
                self.doubt_conditions(from, to);
                self.bound_edges(&head);
                self.keep_graph_promises(&head, words.is_directed, from, to);
            }
        }
    }
}
