//! Picks the sentences that promise something which a draft does not keep.
//!
//! A promise that is missed lets a search accuse a right solution, and a description that is taken for one makes it
//! doubt what it has found. So the more a sentence sounds like an assurance, the fewer words it needs to count.

use std::collections::HashSet;

use super::draft::{Draft, SentenceUse};
use super::variables::FieldScope;
use super::wording::is_denial;
use crate::shape::statement::{Relation, RelationKind, Section, Sentence, constant, pattern, variable};
use crate::shape::{Field, FieldKind, Part};

const MOST_UNREAD: usize = 8;
const LONGEST_QUOTE: usize = 240;

/// Whether `text` has a word that is a promise even in the description of a line.
fn has_property(text: &str) -> bool {
    pattern!(
        r"\b(distinct|unique|no two|(co)?primes?|convex|(vertices|points|corners) .*clockwise|clockwise order|a permutation|(in|de)creasing|(a|de)scending|sorted (in|by|order)|(is|are|be) sorted|non-?zero|balanced|valid|simple polygon|polygon (is|will be) simple|multiple of|power of|first ⟨[a-zA-Z]⟩ (\S+ ){0,2}letters|(lexicographic|alphabetical)\w* order|divisible|exactly (twice|⟨\S*⟩ (\S+ have|ones|zeroe?s|of which|of them))|(is|are) symmetric|equally many|positive area|non-?degenerate|horizontal or vertical|rearrangement|anagram|whose sum|(sums?|adds?) (up )?to)\b|(⟩|\blength( \S+){0,3}) (will be|is|are) (even|odd)\b|sum of \S+ [=≤<]|⟩ & ⟨\S*⟩ ="
    )
    .is_match(text)
}

fn has_promise(text: &str) -> bool {
    let of_values = pattern!(
        r"\b((is|are|be) (not )?(currently |already )?(present in|in the (multi)?set)|(set|stack|queue|deque) (is|will) not (be )?empty|is binary|to the ith letter|twice|more than once|duplicates?|exactly (one|once)|at (least|most) (one|once|two)|exists?|possible to|reach(able|ed)|can reach|connected|acyclic|cycles?|(forms?|is|be) an? (\S+ )?tree|never|(will|there is|there are) always|always (be|exists?|possible)|(is|are) always|(are|be) (all )?different|(is|be) (strictly )?(before|earlier|later)|sum (of|over)|total .*(most|exceed|than|≤)|none of|nobody|not (both|all|the same)|(same|equal) length|lengths? of .* (the same|equal))\b|^(no|neither) |\bno (\S+ ){1,8}(when|while)\b|› (do|does) not (appear|occur)|exactly (two|three) \S+ (\S+ )?have|\b(cactus|bipartite|planar)\b|binary (tree| )|\band (no \S+ (is|are|will|has|lies)|neither)\b|are adjacent \.|(\bnot|n't) exceed the |at (most|least) ⟨\S*⟩ (‹|different)|\b(first|last) (\S+ ){1,7}(is|are|be) (zero|⟨-?\d+⟩) \.|^the first and last characters of ⟨\w⟩ are ‹|there (is|are) exactly|will not|there (is|are|will be) no|相異|異な|存在|連結|保証|素数|互いに|順列|総和|ちょうど|少なくとも"
    );
    let of_places = pattern!(
        r"\b(intersect(s|ing)?|overlap\w*|touch\w*|disjoint|coll?inear|coincide|degenerate|common (\S+ )?(point|side)|point in common|(lie|lies|are|be) on (the same|a common|one|a single|a) (straight )?(line|circle)|strictly (inside|within|outside)|(lies?|is|are) (\S+ )?inside|surrounded by|(not|\S*n't|never) (\S+ ){1,4}outside|(on|along) the (border|boundary|edge) of)\b"
    );
    has_property(text) || of_values.is_match(text) || of_places.is_match(text)
}

/// Whether `text` promises more than a rule that keeps some of its words can: the values differ, but so must their teams.
fn says_more(text: &str) -> bool {
    pattern!(
        r"\b(belongs? to|lies? in|(are|be) in|of) (two )?different (states|components|groups|teams|types|kinds|sets|colou?rs|regions)|sum of ⟨\S*⟩ [≤<=≥>] sum of|(at least|more than) ⟨\S*⟩ (\S+ ){0,2}(apart|away)| , and (\S+ ){1,6}can ?(not|'t) be"
    )
    .is_match(text)
}

/// Whether `text` makes one promise in words, and then says it again as a condition on the values.
fn is_spelled_out(text: &str) -> bool {
    let both = pattern!(
        r"^it is (?:also )?guaranteed that ([^⟨,]*) , meaning(?: that)?(?: ⟨\S*⟩ [≤<≥>≠=])+ ⟨\S*⟩ \.$"
    );
    both.captures(text).is_some_and(|found| !pattern!(r"\b(and|or|without)\b").is_match(&found[1]))
}

/// Whether `text` holds of every input that the other sentences allow, so that it forbids none.
fn is_theorem(text: &str) -> bool {
    let always = pattern!(
        r"\b(under|within|given) (the )?((given|above|problem's|these) constraints|constraints (of the problem|above|given))|for (any|all|every) (possible|valid) (input|test)[^⟨]*$|^(one|we) can (show|prove)|(can be (represented|expressed|written)|is representable) as (an? )?(\S+ )?(fraction|rational)"
    );
    let if_at_all = pattern!(
        r"\bif (\S+ ){1,6}(solution|answer|way|sequence|strategy)s?\b[^.]*\bthere (also |always )?(is|exists)\b"
    );
    always.is_match(text) && !text.contains(" and ") || if_at_all.is_match(text)
}

/// A story also assumes things about its world, so there that word alone is not enough.
fn is_assurance_in_story(Sentence { section, text, .. }: &Sentence, has_figures: bool) -> bool {
    *section == Section::Story
        && (pattern!(r"\b(is|are) guaranteed|保証され").is_match(text)
            || has_figures
                && pattern!(
                    r"((no two|none of) (\S+ ){1,4}|(do|will) not |n't |never )(intersect|overlap|cross)\b"
                )
                .is_match(text)
            || pattern!(r"\b(may|can) (safely )?assume").is_match(text) && has_promise(text))
}

impl Draft<'_> {
    /// Whether a sentence only lists the characters or words that the shape has.
    fn is_vocabulary(&self, sentence: &Sentence) -> bool {
        let shape = self.sketch.text();
        pattern!(r"› (, )?(or|または|か) |one of|いずれか").is_match(&sentence.text)
            && sentence.quotes().next().is_some()
            && sentence.quotes().all(|quote| shape.contains(&quote) || quote.parse::<u8>().is_ok())
    }

    /// Whether a sentence only says how numbers or strings are written, as every shape writes them.
    fn is_of_writing(&self, sentence: &Sentence) -> bool {
        let (all, text) =
            (self.sketch.field_list(), sentence.text.trim_start_matches("it is guaranteed that "));
        let of_zeros =
            pattern!(r"^([a-z]\S* |⟨\w+⟩ |, ){1,8}(without|no|any|contain) leading zeroe?s( in \S+)? \.$");
        let of_length = pattern!(r"^(\S+ ){1,2}(is|are) (not empty|non-?empty) \.$");
        let of_spaces = pattern!(
            r"^[^⟨,]*\b(no|not|never|without)\b [^⟨,]*\b(spaces|space characters?|whitespaces?|tabs|control characters)( characters?)?( (in|at|on|before|after) [^⟨,]*)? \.$"
        );
        let has_spaces =
            |own: &Field| matches!(&own.kind, FieldKind::Text { alphabet, .. } if alphabet.contains(' '));
        of_spaces.is_match(text) && !text.contains(" and ") && !all.iter().any(has_spaces)
            || of_zeros.is_match(text) && all.iter().all(Field::is_number)
            || of_length.is_match(text) && all.iter().all(|own| own.is_text() && own.ends().0 != "0")
    }

    /// Whether a line is to hold something such as "a lucky number", where the story says what that is.
    fn has_defined_term(&self, sentence: &Sentence) -> bool {
        let terms = pattern!(
            r"\b(?:contains?|given|is) (?:an? |the |one |two |⟨\S*⟩ )?(?:single )?([a-z]{4,}) (?:number|integer|string|word|sequence|array|matrix|grid)s?\b"
        );
        let is_defined = |term: &str| {
            let story = self.text.sentences.iter().filter(|own| own.section == Section::Story);
            let definition = pattern!(
                r"\bcall(?:s|ed)? (?:\S+ ){0,5}?([a-z]+) (?:, )?if|\bis ([a-z]+) (?:, )?if|^([a-z]+) [a-z]+s are (?:the |those )?(?:\S+ ){1,2}(?:whose|that|which)"
            );
            story
                .flat_map(|own| definition.captures_iter(&own.text))
                .any(|found| found.iter().flatten().any(|own| own.as_str() == term))
        };
        sentence.section == Section::Input
            && terms.captures_iter(&sentence.text).any(|found| {
                is_defined(&found[1])
                    && !pattern!("binary|prime|positive|balanced|regular").is_match(&found[1])
            })
    }

    /// Notes each sentence that bounds a variable for which the sketch has no value, so that its layout is in doubt.
    pub(super) fn doubt_layout(&mut self, used: &[usize]) {
        let (all, relations) = (self.sketch.field_list(), &self.text.relations);
        let has_kinds = self.sketch.part_list().iter().any(|part| matches!(part, Part::Choice(..)));
        let is_missing = |own: &&Relation| {
            let (subject, sentence) = (own.left.trim_matches('|'), &self.text.sentences[own.sentence]);
            // It may be an element of a list, a product, an index, a total, or the number of a kind of line.
            let element = pattern!(r"\[[^A-Z]*\]|\[.*[-+].*\]").replace(subject, "[i]");
            let is_found = |name: &str| FieldScope::before(&all, all.len()).render(name).is_some();
            let is_other = is_found(subject)
                || is_found(&element)
                || ["i", "j"].contains(&subject)
                || self.text.sentences.iter().any(|own| {
                    let defined = pattern!(r"^let (\S+ )?⟨\S*⟩( (and|,|=) ⟨\S*⟩)?").find(&own.text);
                    defined.is_some_and(|defined| defined.as_str().contains(&format!("⟨{subject}⟩")))
                })
                || pattern!(r"^you (may|can) use|\bfor (some|all|each|every|any)\b").is_match(&sentence.text)
                || has_kinds && constant(&own.right).is_some_and(|most| most < 10);
            sentence.is_binding()
                && own.distance == 0
                && matches!(own.kind, RelationKind::Below(_))
                && variable(subject).is_some()
                && used.iter().all(|&other| relations[other].left != own.left)
                && !is_other
        };
        for relation in Vec::from_iter(relations.iter().filter(is_missing)) {
            self.uses[relation.sentence].has_failed = true;
        }
    }

    fn is_unread(&self, index: usize, sentence: &Sentence) -> bool {
        let SentenceUse { is_used, has_failed, rest } = &self.uses[index];
        if sentence.is_row || is_theorem(&sentence.text) || self.is_of_writing(sentence) {
            return false;
        }
        if *has_failed || self.has_defined_term(sentence) {
            return true;
        }
        let is_promise = pattern!(r"guarantee|assume|^(each|every|no|all|sum) ").is_match(&sentence.text);
        if is_promise && !rest.is_empty() && says_more(&sentence.text) && !is_denial(&sentence.text) {
            return true;
        }
        if *is_used && is_spelled_out(&sentence.text) {
            return false;
        }
        // What is allowed promises nothing. Nor does a query that is there only so that the output is not empty.
        let allowed = pattern!(
            r"(\b(not necessar(il)?y|not guaranteed|(there is )?no guarantee|(there (is|are) )?no (constraints?|limit\w*|bounds?)|n't have to|possible (that|to find)|((may|might)( not)?|can|could) (also |partially )?(exist|be|have|contain|appear|overlap|coincide|intersect|touch|connect|serve|repeat|occur))\b|at least one (\S+ ){0,2}(query|queries|request)\b)[^;]*"
        );
        let idle = pattern!(
            r"(is|are) (both )?(not bounded|allowed)|とは限|integers? ?\.?$|整数(である|です|からなる)? ?[。.]?$|:$|^\S*( \S*)?$|that$|^\( [^≠]* \)$"
        );
        let is_guaranteed = pattern!("(is|are|'s|also) guaranteed").is_match(rest);
        let said = if is_guaranteed { rest.replace(" can be ", " will always be ") } else { rest.clone() };
        let said = allowed.replace_all(&said, "");
        let said = pattern!(
            r" , which implies .*|(is|are) always (constructed|generated|such|(given|determined|defined) by)"
        )
        .replace(&said, "");
        let said = pattern!(r"at least one (character|letter) [.,]|exactly one (line|(integer|number|word|string|character|space) \.$)")
            .replace_all(&said, "");
        // These are about the output or the spaces, or only lead up to a list.
        let aside = pattern!(
            r"^(your|the output|this (problem has|guarantees|ensures)|it (is possible to|can be) (prove[dn]?|shown?)|you may use|for example|you (may|can|should) ?not assume)\b|you (may|can) (output|print)|precision .* enough|n't fit into|not contain any other characters|takes? no time|no (additional|further) constraints|^the number of tests? cases|(may|can|might) exceed|negligible|instantaneous|separated by ((a )?single|exactly one) space(s| character)? \.$|^there are no (other |extra )?spaces in|no extra (limitations|characters)|^[a-z ]{1,16}$"
        );
        let is_numbering = pattern!(r"^[^≤<]* are (numbered|indexed) [^≤<]*$").is_match(rest)
            && !pattern!(r"\b(so|such|way|[bd]fs|topological)\b").is_match(rest);
        if (aside.is_match(rest) || is_numbering) && (!has_property(rest) || rest.starts_with("this "))
            || idle.is_match(rest) && !is_used && (!rest.contains('⟨') || !has_property(rest))
        {
            return false;
        }
        let assures = pattern!(
            r"guarantee|assume|it holds|ensure[ds]|(will|always) be such|such a way that|additional constraint"
        );
        let goes_on = pattern!(r"^(furthermore|moreover|additionally|in addition|also) ,").is_match(rest)
            && self.text.sentences[..index].last().is_some_and(|last| assures.is_match(&last.text));
        if sentence.section == Section::Constraints || goes_on || assures.is_match(rest) {
            let is_settled = *is_used || said.len() < rest.len() || self.is_vocabulary(sentence);
            return has_promise(&said) || !is_settled;
        }
        if pattern!(r"^(if|print|output|you should|your|let|(more )?formally|in other words|that is|(this|it) means)\b|^⟨\S*⟩ (and ⟨\S*⟩ )?(denotes?|means?)\b").is_match(rest) {
            return false;
        }
        // What follows these in a description is what a value means.
        let meaning = pattern!(
            r"( — | - | , (the|which|where|denoting|meaning|indicating|representing) | which (is|are) | (denoting|meaning|indicating|representing|describ\w+|if) ).*"
        );
        let said =
            pattern!(r" , which (is (a power|a multiple|a permutation|always|guaranteed)|(sum|add)s? )")
                .replace(&said, " $1");
        let said = meaning.replace(&said, "");
        if pattern!(r"\b(lines?|row|input) (\S+ ){0,3}(contain|consist|with|has|follow)").is_match(&said) {
            return has_property(&said);
        }
        !is_used
            && pattern!(r"\b(at (most|least)|exceeds?|no (more|fewer|less) than|exactly) ⟨|⟩ ≠ ⟨")
                .is_match(&said)
            || has_promise(&if *is_used { pattern!("^(no|none of) ").replace(&said, "") } else { said })
    }

    pub(super) fn unread(&self) -> Vec<String> {
        let quote = |(_, sentence): (usize, &Sentence)| match sentence.shown.char_indices().nth(LONGEST_QUOTE)
        {
            Some((end, _)) => format!("{} …", &sentence.shown[..end]),
            None => sentence.shown.clone(),
        };
        let has_spans = self
            .sketch
            .field_list()
            .windows(2)
            .any(|own| own[1].begins_at(&own[0]) && self.sketch.amount(&own[0]).is_some());
        let has_figures = has_spans
            || !self.tables().is_empty()
            || self.sketch.part_list().iter().any(|part| part.grid_row().is_some());
        let sentences = self.text.sentences.iter().enumerate();
        let is_said_again = |own: &Sentence| self.binding().any(|(_, other)| other.text == own.text);
        let mut seen = HashSet::new();
        sentences
            .filter(|(_, own)| {
                own.is_binding() || is_assurance_in_story(own, has_figures) && !is_said_again(own)
            })
            .filter(|&(index, own)| self.is_unread(index, own))
            .map(quote)
            .filter(|own| seen.insert(own.clone()))
            .take(MOST_UNREAD)
            .collect()
    }
}
