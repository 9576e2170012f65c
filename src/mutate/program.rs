//! Writes mutants into one program.
//!
//! Each site becomes a `match` on the chosen mutant. The original comes first, so that it sets the
//! type, and each mutant has lines of its own, so that the compiler's errors say which one is at fault.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};

use super::{Mutants, MutationSite, Replacement};

/// The variable that holds the number of the mutant to run. Without it, the program is the original.
pub(crate) const SELECTOR: &str = "JUDGE_MUTANT";

const CHOSEN: &str = "crate::judge_chosen_mutant()";
const CHOOSER: &str = r#"
#[inline]
fn judge_chosen_mutant() -> usize {
    static CHOSEN: ::std::sync::OnceLock<usize> = ::std::sync::OnceLock::new();
    *CHOSEN.get_or_init(|| ::std::env::var("SELECTOR").ok().and_then(|text| text.parse().ok()).unwrap_or(!0))
}
"#;
const BEGIN: &str = "/*judge-mutant ";
const END: &str = "/*judge-mutant-end*/";

pub(crate) struct MutantProgram {
    pub(crate) text: String,
}

impl Mutants {
    /// A program with these mutants. One that stands alone must be the only one, and always runs.
    pub(crate) fn program(&self, mutants: &[usize]) -> MutantProgram {
        let whole = 0..self.source.len();
        if let [only] = *mutants
            && self.stands_alone(only)
        {
            return MutantProgram { text: self.edited(whole, &self.all[only].edits) };
        }
        let (uses, mut wrappers) = self.lazy_tables(mutants);
        // By start, and the outer of two first.
        let mut sites: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for &mutant in mutants {
            let Range { start, end } = self.all[mutant].bytes;
            sites.entry((start, Reverse(end))).or_default().push(mutant);
        }
        wrappers.extend(sites.values().map(|mutants| self.choice(mutants, &uses)));

        // Where edits meet, what ends comes before what begins, and brackets nest.
        let mut edits = Vec::new();
        for (order, Wrapper { bytes, before, after }) in (0isize..).zip(wrappers) {
            edits.push((
                (bytes.start, 1, order),
                Replacement { bytes: bytes.start..bytes.start, text: before },
            ));
            edits.push(((bytes.end, 0, -order), Replacement { bytes: bytes.end..bytes.end, text: after }));
        }
        edits.extend(uses.into_iter().map(|edit| ((edit.bytes.start, 2, 0), edit)));
        edits.sort_by_key(|(place, _)| *place);
        let text = self.edited(whole, edits.iter().map(|(_, edit)| edit));
        MutantProgram { text: text + &CHOOSER.replace("SELECTOR", SELECTOR) }
    }

    /// For the tables that hold one of `mutants`: the edits of their uses, and what declares their statics.
    fn lazy_tables(&self, mutants: &[usize]) -> (Vec<Replacement>, Vec<Wrapper>) {
        let (mut uses, mut wrappers) = (Vec::new(), Vec::new());
        for table in &self.tables {
            if !mutants.iter().any(|&mutant| table.value.contains(&self.all[mutant].bytes.start)) {
                continue;
            }
            let (kind, value) = (&self.source[table.kind.clone()], &self.source[table.value.clone()]);
            let (name, lazy) = (format!("JUDGE_{}", table.name), "::std::sync::LazyLock");
            let before = format!("{value}; static {name}: {lazy}<{kind}> = {lazy}::new(|| ");
            wrappers.push(Wrapper { bytes: table.value.clone(), before, after: ")".to_owned() });
            let own = self.constants.iter().filter(|&bytes| self.source[bytes.clone()] == table.name);
            uses.extend(own.map(|bytes| Replacement { bytes: bytes.clone(), text: format!("(*{name})") }));
        }
        (uses, wrappers)
    }

    /// The `match` for `mutants`, which share a site.
    fn choice(&self, mutants: &[usize], uses: &[Replacement]) -> Wrapper {
        let first = &self.all[mutants[0]];
        let numbers: Vec<String> = mutants.iter().map(usize::to_string).collect();
        let is_original = format!("judge_mutant if !matches!(judge_mutant, {})", numbers.join(" | "));
        let (open, close, original_open, original_close) =
            if first.site == MutationSite::Statement { ("", ";", "{ ", " }") } else { ("(", ")", "(", ")") };
        let mut after = format!("{original_close},\n");
        for (rank, &mutant) in mutants.iter().enumerate() {
            let mut edits: Vec<&Replacement> = self.all[mutant].edits.iter().chain(uses).collect();
            edits.sort_by_key(|edit| (edit.bytes.start, edit.bytes.end));
            let text = self.edited(first.bytes.clone(), edits);
            let pattern = if rank + 1 == mutants.len() { "_" } else { &numbers[rank] };
            after +=
                &format!("{BEGIN}{mutant}*/ {pattern} => {original_open}{text}{original_close}, {END}\n");
        }
        Wrapper {
            bytes: first.bytes.clone(),
            before: format!("{open}match {CHOSEN} {{ {is_original} => {original_open}"),
            after: format!("{after}}}{close}"),
        }
    }
}

/// Text to put around these bytes.
struct Wrapper {
    bytes: Range<usize>,
    before: String,
    after: String,
}

impl MutantProgram {
    /// Each mutant's own lines, from 1.
    fn lines(&self) -> Vec<(usize, RangeInclusive<usize>)> {
        let (mut all, mut open) = (Vec::new(), None);
        for (number, line) in (1..).zip(self.text.lines()) {
            let begun = line.strip_prefix(BEGIN).and_then(|rest| rest.split_once('*')?.0.parse().ok());
            open = begun.map(|mutant| (mutant, number)).or(open);
            all.extend(open.take_if(|_| line.ends_with(END)).map(|(mutant, first)| (mutant, first..=number)));
        }
        all
    }

    /// The mutants that rustc's `errors` point at, for a program in a file called `name`.
    pub(crate) fn blamed(&self, errors: &str, name: &str) -> BTreeSet<usize> {
        let lines = self.lines();
        let owner =
            |line: usize| lines.iter().find(|(_, own)| own.contains(&line)).map(|(mutant, _)| *mutant);
        let place = |line: &str| {
            let (file, line) =
                line.trim_start().strip_prefix("--> ")?.rsplit_once(':')?.0.rsplit_once(':')?;
            line.parse().ok().filter(|_| file.ends_with(name))
        };
        let quoted = |line: &str| line.split_once(" |")?.0.trim().parse().ok();
        // An error that lies elsewhere, such as a variable with no value, may still quote the mutant.
        let of_error = |error: &str| {
            let placed = error.lines().find_map(place).and_then(owner);
            placed.or_else(|| error.lines().filter_map(quoted).find_map(owner))
        };
        errors.split("\nerror").filter_map(of_error).collect()
    }
}
