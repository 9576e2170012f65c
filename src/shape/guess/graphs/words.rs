//! What a statement says of its graph, in whichever words.

use super::super::draft::Draft;
use super::super::variables::FieldScope;
use super::super::wording::{is_denial, is_task};
use crate::shape::statement::{Section, Sentence, pattern};
use crate::shape::{Field, Reach};

pub(super) struct GraphWords {
    pub(super) has_edges: bool,
    pub(super) allows_loops: bool,
    pub(super) allows_repeats: bool,
    pub(super) is_connected: bool,
    pub(super) route: Option<Reach>,
    pub(super) is_directed: bool,
    pub(super) is_acyclic: bool,
    pub(super) is_binary: bool,
}

/// The words of a sentence that is about a graph.
pub(super) fn graph_terms() -> &'static regex_lite::Regex {
    pattern!(
        r"\b(edges?|roads?|graph|tree|links?|friends\w*|bridges?|streets?|connect\w*|pairs?|loops?|reach\w*|travel|path\w*|routes?|trails?|flights?|cables?|wires?|relationships?|between|a?cycl\w*|circular)\b|辺|道|グラフ|木"
    )
}

/// The ways of saying that a graph is connected.
pub(super) fn connectedness() -> &'static regex_lite::Regex {
    pattern!(
        r"\bconnected( (un)?directed| simple| weighted| ,)* graph|(is|are|be|and) connected ?[.,]|connected and|(any|every) two \S+ (are|will be) connected( if all| \.)|can (pass|drive) from (any|every|each) |(reach|travel|get|go|walk|path|route)\b.* (any|every|each|all) |(any|every|each) .*(reach|path)|\ball .* reachable|(any|every) (two|pair) .*(communicate|indirectly|connected (by|through|via) (a (sequence|series|chain)|some|one or more))|(possible|a way) to (reach|travel|get|go|move)|path.* (any|every|each) |connecting (any|every|each) \S+ to (any|every|each)|連結|行き来"
    )
}

/// The ways of saying that the edges are a binary tree, and no particular kind of one.
pub(super) fn binary_tree() -> &'static regex_lite::Regex {
    pattern!(r"\b(forms?|is|be|describes?) a (valid |rooted )*binary tree")
}

/// The ways of saying that one vertex can be reached from another. The first and the last group are the start.
pub(super) fn routes() -> &'static regex_lite::Regex {
    pattern!(&[
        r"(?:(?:possible|able|a way) to (?:reach|travel|get|go|move|walk|drive)|can (?:travel|get|go|walk|drive)|(?:is|exists?|be) (?:always )?(?:an?|at least one) (?:\S+ )?(?:path|route|way)) (?:from|between) VERTEX (?:to|and) VERTEX",
        r"(?:(?:possible|a way) to reach VERTEX|VERTEX is (?:always )?reachable) from VERTEX",
        r"(?:possible to (?:travel|get|go)|(?:will always )?(?:is|exists?|be) (?:always )?(?:an?|at least one) (?:path|route|way)) from the [a-z]+ to the [a-z]+ \.",
    ].join("|").replace("VERTEX", r"(?:[a-z]+ ){0,2}⟨(\S*)⟩"))
}

impl GraphWords {
    pub(super) fn of(draft: &Draft<'_>) -> Self {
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
            route: sentences().filter(|own| !is_task(own)).find_map(|own| draft.route(own)),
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
    fn route(&self, sentence: &Sentence) -> Option<Reach> {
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
            return Some(Reach::Route(from.name.clone(), to.name.clone()));
        }
        Some(Reach::Route(end(&[1, 5])?, end(&[2, 3, 4])?))
    }
}
