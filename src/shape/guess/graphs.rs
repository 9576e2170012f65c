//! Finds the trees and graphs among a draft's repeated lines.
//!
//! A graph is taken to have no loop and no repeated edge if no example has one, unless the statement allows them.

use super::draft::Draft;
use super::stated::{RangeEnd, set_end};
use super::variables::{FieldScope, shifted};
use super::wording::{is_denial, is_task};
use crate::shape::statement::{Relation, Section, Sentence, constant, pattern};
use crate::shape::{Basis, Field, FieldKind, Part};

/// What a statement says of its graph.
struct GraphWords {
    has_edges: bool,
    allows_loops: bool,
    allows_repeats: bool,
    is_connected: bool,
    /// As in ` route 1 n`, or empty.
    route: String,
    is_directed: bool,
    is_acyclic: bool,
    is_binary: bool,
}

/// The ways of saying that a graph is connected.
fn connectedness() -> &'static regex_lite::Regex {
    pattern!(
        r"\bconnected( (un)?directed| simple| weighted| ,)* graph|(is|are|be|and) connected ?[.,]|connected and|(any|every) two \S+ (are|will be) connected( if all| \.)|can (pass|drive) from (any|every|each) |(reach|travel|get|go|walk|path|route)\b.* (any|every|each|all) |(any|every|each) .*(reach|path)|\ball .* reachable|(any|every) (two|pair) .*(communicate|indirectly|connected (by|through|via) (a (sequence|series|chain)|some|one or more))|(possible|a way) to (reach|travel|get|go|move)|path.* (any|every|each) |connecting (any|every|each) \S+ to (any|every|each)|連結|行き来"
    )
}

/// The ways of saying that the edges are a binary tree, and no particular kind of one.
fn binary_tree() -> &'static regex_lite::Regex {
    pattern!(r"\b(forms?|is|be|describes?) a (valid |rooted )*binary tree")
}

/// The ways of saying that one vertex can be reached from another. The first and the last group are the start.
fn routes() -> &'static regex_lite::Regex {
    pattern!(&[
        r"(?:(?:possible|able|a way) to (?:reach|travel|get|go|move|walk|drive)|can (?:travel|get|go|walk|drive)|(?:is|exists?|be) (?:always )?(?:an?|at least one) (?:\S+ )?(?:path|route|way)) (?:from|between) VERTEX (?:to|and) VERTEX",
        r"(?:(?:possible|a way) to reach VERTEX|VERTEX is (?:always )?reachable) from VERTEX",
        r"(?:possible to (?:travel|get|go)|(?:will always )?(?:is|exists?|be) (?:always )?(?:an?|at least one) (?:path|route|way)) from the [a-z]+ to the [a-z]+ \.",
    ].join("|").replace("VERTEX", r"(?:[a-z]+ ){0,2}⟨(\S*)⟩"))
}

/// Whether the statement gives the range of an end of an edge. A constant in words is that of its weight.
fn is_stated(end: &Field) -> bool {
    end.basis == Basis::Statement && !(end.variable.is_empty() && constant(&end.ends().1).is_some())
}

impl GraphWords {
    fn of(draft: &Draft<'_>) -> Self {
        let sentences = || {
            draft
                .text
                .sentences
                .iter()
                .filter(|own| !matches!(own.section, Section::Other | Section::Scoring))
        };
        let says = |words| draft.says(words);
        let allows = |what: &regex_lite::Regex| {
            let allowed =
                pattern!(r"\b(may|can|might|could|possibl[ye]|allowed|not necessarily)\b|とは限|こともあ");
            sentences().any(|own| {
                what.is_match(&own.text)
                    && allowed.is_match(&pattern!("(may|can) (safely )?assume").replace_all(&own.text, ""))
                    && !pattern!(r"\b(no|not|never|cannot) (be|have|contain|self|loop|multi|two|edge|road)")
                        .is_match(&own.text)
            })
        };
        let is_silent = draft.binding().next().is_none();
        // An author who takes care to exclude loops would have excluded repeated edges too.
        let rules_out_only_loops = draft
            .binding()
            .any(|(_, own)| pattern!(r"⟨[a-zA-Z]\S*⟩ [≠<] ⟨[a-zA-Z]\S*⟩ [≤),;]").is_match(&own.text))
            && !says(pattern!(
                r"-1\)/2|\b(once|twice|(most|than|only|exactly) (one|⟨1⟩)|no (\S+ )?(two|pair)|distinct|different|unique|simple|multi\w*|duplicate\w*|repeat\w*|same|friend\w*)\b|≠ (\( )?⟨\w+\[[jl]\]⟩|異な|単純|多重"
            ));
        Self {
            has_edges: is_silent
                || says(pattern!(
                    r"\b(edges?|roads?|graph|tree|links?|friends\w*|bridges?|streets?|connect\w*|trails?|flights?|pairs?|corridors?|tunnels?|cycles?|cables?|highways?|reachable|dependenc\w+|prerequisites?|loops?|(be|at) most one \S+ between|no two (\S+ ){2,5}(twice|more than once))\b|between (\S+ )?⟨[a-zA-Z]\S*⟩ and (\S+ )?⟨[a-zA-Z]|辺|道|グラフ|木|友"
                )),
            allows_loops: allows(pattern!(r"loops?\b|itself|(be|necessarily) simple|自己")),
            allows_repeats: allows(pattern!(
                r"(multiple|several|more than one\b).*(edge|road|between|same|connect|pair)|multi-?(edge|graph)|parallel|same (route|pair)|twice|(be|necessarily) simple|多重"
            )) && !says(pattern!(r"\b(no|without) (\S+ (or|and|,) )?multiple edges"))
                && (says(pattern!("(can|may) be (multiple|several)"))
                    || !draft
                        .binding()
                        .any(|(_, own)| pattern!(r"at most one \S+ between").is_match(&own.text)))
                || rules_out_only_loops,
            is_connected: is_silent
                || sentences().any(|own| {
                    connectedness().is_match(&own.text)
                        && !is_task(own)
                        && !pattern!("not guaranteed|no guarantee").is_match(&own.text)
                        && draft.route(own).is_none()
                }) && !says(pattern!(
                    r"(not necessarily|(may|might|need) not be) connected|(may|can|might) be disconnected|連結とは"
                )),
            route: sentences()
                .filter(|own| !is_task(own))
                .find_map(|own| draft.route(own))
                .unwrap_or_default(),
            is_directed: says(pattern!(
                r"\b(directed|one-way|unidirectional|one-directional|dependenc\w+|prerequisites?)\b|⟩ (\S+ ){1,4}(before|depends on) (\S+ )?⟨[a-zA-Z]|from (\S+ )?⟨[a-zA-Z]\S*⟩ to (\S+ )?⟨[a-zA-Z]|有向|一方通行"
            )) && !says(pattern!(
                r"undirected|bidirection|both direction|two-way|vice versa|無向|双方向"
            )),
            is_binary: draft
                .binding()
                .any(|(_, own)| binary_tree().is_match(&own.text) && !is_denial(&own.text))
                && !says(pattern!(r"root(ed)? (at|is|in) (\S+ ){0,2}⟨[^01]")),
            is_acyclic: says(pattern!(
                r"acyclic|\bdag\b|no (cyclic|circular)|(\bno |not (\S+ ){1,2})(directed )?cycles?|閉路.*(ない|ません)"
            )),
        }
    }
}

impl Draft<'_> {
    /// The route that a sentence promises, if its ends are known from the first line on.
    fn route(&self, sentence: &Sentence) -> Option<String> {
        let is_denied =
            pattern!(r"\b(not|no|n't|may|might)\b").is_match(&sentence.text.replace("may assume", ""));
        let (found, all) =
            (routes().captures(&sentence.text).filter(|_| !is_denied)?, self.sketch.field_list());
        let head = all.iter().take_while(|own| self.sketch.amount(own).is_none()).count();
        let end = |groups: &[usize]| {
            FieldScope::before(&all, head).render(groups.iter().find_map(|&group| found.get(group))?.as_str())
        };
        if found.iter().skip(1).all(|own| own.is_none()) {
            // It names them in words, so they are the only two vertices before the edges.
            let is_vertex =
                |own: &&Field| own.is_integer() && own.ends().1.trim_end_matches("-1") == all[0].name;
            let counts = self.sketch.counts();
            let ends = all[..head].iter().filter(is_vertex).filter(|own| !counts.contains(&own.name));
            let [from, to] = Vec::from_iter(ends)[..] else { return None };
            return Some(format!(" route {} {}", from.name, to.name));
        }
        Some(format!(" route {} {}", end(&[1, 5])?, end(&[2, 3, 4])?))
    }

    /// The heads that edges between `from` and `to` may have, the strictest first.
    fn heads(&self, words: &GraphWords, count: &str, from: &Field, to: &Field) -> Vec<String> {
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
            let ending = format!(
                "{}{}{}",
                if is_ordered { " ordered" } else { "" },
                if is_from_zero { " from 0" } else { "" },
                if let FieldKind::Among { names, .. } = &from.kind {
                    format!(" among {names}")
                } else {
                    String::new()
                }
            );
            if count == shifted(&vertices, -1) {
                heads.extend(words.is_binary.then(|| format!("tree {vertices}{ending} binary")));
                heads.push(format!("tree {vertices}{ending}"));
            }
            let is_crowded = most(&vertices)
                .zip(most(count))
                .is_some_and(|(vertices, edges)| edges > vertices.saturating_mul(vertices));
            if words.has_edges
                && (!words.allows_repeats && !is_crowded || words.is_connected || !words.route.is_empty())
                && (is_stated || self.seen.get(&from.name).is_some_and(|seen| seen.texts().len() >= 3))
            {
                let orientations = [
                    (words.is_acyclic && words.is_directed, " acyclic"),
                    (words.is_directed, " directed"),
                    (true, ""),
                ];
                for (_, orientation) in orientations
                    .into_iter()
                    .filter(|(is_said, own)| *is_said && (own.is_empty() || !is_ordered))
                {
                    let loops = if words.allows_loops
                        && !is_ordered
                        && !to.conditions.iter().any(|own| own.contains("!="))
                        && orientation != " acyclic"
                    {
                        " loops"
                    } else {
                        ""
                    };
                    let is_simple = !words.allows_repeats && !is_crowded;
                    let kinds = [
                        (words.is_connected && is_simple, " connected", loops),
                        (words.is_connected, " connected multi", loops),
                        (words.is_connected, " connected multi", " loops"),
                        (!words.route.is_empty() && is_simple, &words.route, loops),
                        (!words.route.is_empty(), &format!("{} multi", words.route), loops),
                        (is_simple, "", loops),
                    ];
                    for (_, kind, loops) in kinds.into_iter().filter(|(is_likely, ..)| *is_likely) {
                        heads.push(format!("graph {vertices} {count}{kind}{loops}{orientation}{ending}"));
                    }
                }
            }
        }
        heads
    }

    /// A statement that bounds only the vertices of a small simple graph allows any number of edges.
    fn bound_edges(&mut self, head: &str) {
        let (all, words) = (self.sketch.field_list(), Vec::from_iter(head.split(' ')));
        let ["graph", vertices, edges, ref kind @ ..] = words[..] else { return };
        let is_small = |own: &Field| {
            own.name == vertices
                && !own.is_assumed()
                && constant(&own.ends().1).is_some_and(|most| most <= 2000)
        };
        // A second mention may be a bound that was not understood.
        let mentions = |sentence: usize, count: &Field| {
            self.text.sentences[sentence].formulas().filter(|own| *own == count.variable).count()
        };
        if let Some(count) = all.iter().position(|own| own.name == edges && own.is_assumed())
            && all.iter().any(is_small)
            && all[count].sentence.is_none_or(|own| mentions(own, &all[count]) < 2)
            && !kind.iter().any(|own| ["multi", "loops"].contains(own))
        {
            let pairs =
                format!("{vertices}*({vertices}-1){}", if kind.contains(&"directed") { "" } else { "/2" });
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

    pub(super) fn take_graphs(&mut self) {
        let (words, mut edge_count) = (GraphWords::of(self), None);
        let about = pattern!(
            r"\b(edges?|roads?|graph|tree|links?|friends\w*|bridges?|streets?|connect\w*|pairs?|loops?|reach\w*|travel|path\w*|routes?|trails?|flights?|cables?|wires?|relationships?|between|a?cycl\w*|circular)\b|辺|道|グラフ|木"
        );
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
                || described.is_none_or(|own| about.is_match(&own.text.replace("pair", "")));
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
                let mut kept = vec![pattern!(
                    r"^no |\band no \S+ is (\S+ ){1,3}itself|there (is|are) no|(is )?connected (by|with) (more than|at most) one|(there is )?(never|not) (be )?more than one|at most (one|once)|more than once|exactly once|twice|no two|distinct|different|simple|self-loop|no pair|(to|with) itself|no \S+ is (their|its) own|loops|repeated|duplicate edges?( exists?)?|単純|異な|≠ (\( )?⟨\w+\[j\]⟩"
                )];
                let is_joined = head.starts_with("tree") || head.contains("connected") && !words.is_directed;
                kept.splice(..0, head.contains(" route ").then(routes));
                kept.splice(..0, head.ends_with(" binary").then(binary_tree));
                kept.extend(is_joined.then(|| {
                    pattern!(
                        r"connected|(always )?possible( to)?|reach\w*|exists?|exactly one|more than once|travel|path|can (go|get|walk|drive|move|pass)|連結|行き来"
                    )
                }));
                kept.extend(
                    (head.starts_with("tree") || head.contains("acyclic") || head.contains("ordered"))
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
                    let names_ends =
                        own.formulas().any(|formula| formula == from.variable || formula == to.variable);
                    for promise in kept.iter().filter(|promise| {
                        (names_ends
                            || [about, routes(), connectedness(), pattern!(r"\b(own|itself)\b")]
                                .iter()
                                .any(|words| words.is_match(&own.text)))
                            && promise.is_match(&own.text)
                    }) {
                        self.keep(sentence, promise);
                    }
                    let is_way_back = pattern!(r"⟩ (, )?and (back|from|vice versa|an? (path|route|way))")
                        .is_match(&own.text);
                    self.uses[sentence].has_failed |=
                        is_way_back && routes().is_match(&own.text) && words.is_directed;
                }
            }
        }
    }
}
