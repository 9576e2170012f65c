//! Mutants, and the cases that catch them, as text.

use super::console::Console;
use super::style::{FAINT, WARNING, doubtful, good, note, paint};
use crate::base::{count, printable};
use crate::events::{ChosenCase, Hardening, Saving};
use crate::mutate::Slip;

const MOST_CATCHES: usize = 3;
/// Of a piece of code, in characters.
const WIDTH: usize = 44;

pub(super) fn caught(possible: usize, tried: usize, built: usize, survived: usize, cases: usize) -> String {
    let mut asides = Vec::new();
    asides.extend((tried > built).then(|| format!("{} more did not compile", tried - built)));
    asides.extend((possible > tried).then(|| format!("{} more were not tried", possible - tried)));
    let (caught, mutants) = (built - survived, count(built, "mutant"));
    let words =
        format!("{} caught {caught} of {mutants}  {}", count(cases, "case"), paint(FAINT, asides.join(", ")));
    if survived == 0 { good("✓", words) } else { words }
}

impl Console<'_> {
    pub(super) fn hardened(&mut self, hardening: &Hardening<'_>) {
        let Hardening { source, built, survivors, chosen, saving, tried, has_brute, was_interrupted, .. } =
            hardening;
        if !survivors.is_empty() && !was_interrupted {
            let inputs = match *tried {
                (fewest, most) if fewest < most => format!("{fewest} to {most} inputs"),
                (_, most) => count(most, "input"),
            };
            let (source, words) = (
                self.path(source),
                if hardening.tried_everything {
                    "equivalent, since all"
                } else {
                    "possibly equivalent, since"
                },
            );
            let words = format!("in {source}: {words} {inputs} showed no difference");
            self.print(format!("\n{}", doubtful(count(survivors.len(), "survivor"), words)));
            survivors.iter().for_each(|survivor| self.print(slip(survivor)));
        }
        let verb = if *saving == Saving::Wanted { "are" } else { "would be" };
        let (caught, cases) = (built - survivors.len(), count(*chosen, "new case"));
        let words = format!("with {cases}, {caught} of {} {verb} caught", count(*built, "mutant"));
        self.print(format!(
            "\n{}",
            if *was_interrupted { doubtful("stopped early:", words) } else { good("✓", words) }
        ));
        if *chosen > 0 && *saving == Saving::Withheld {
            self.print(note("not saved, since the inputs come from a guess; if they are valid, run this again with --save"));
        }
        if *chosen > 0 && !has_brute {
            self.print(note("no brute force checked the answers, so they are the solution's own"));
        }
    }
}

pub(super) fn chosen_case(chosen: &ChosenCase) -> String {
    let ChosenCase { name, input, catches, lacks_brute } = chosen;
    let start =
        name.as_ref().map_or_else(|| doubtful("would add", ""), |name| good("added", printable(name) + "  "));
    let aside = if *lacks_brute { "; the brute force gave no answer, so it has the solution's" } else { "" };
    let mut lines =
        vec![format!("{start}{input}  {}", paint(FAINT, format!("catches {}{aside}", catches.len())))];
    lines.extend(catches.iter().take(MOST_CATCHES).map(slip));
    lines.join("\n")
}

/// At most [`WIDTH`] characters of `code`, with the one at `near` among them.
fn clipped(code: &str, near: usize) -> String {
    let length = code.chars().count();
    let skipped = near.saturating_sub(WIDTH / 3).min(length.saturating_sub(WIDTH));
    let dots = |is_cut| if is_cut { "…" } else { "" };
    let kept: String = code.chars().skip(skipped).take(WIDTH).collect();
    format!("{}{}{}", dots(skipped > 0), printable(&kept), dots(skipped + WIDTH < length))
}

fn slip(slip: &Slip) -> String {
    let Slip { line, column, before, after, is_everywhere, context } = slip;
    let same = before.chars().zip(after.chars()).take_while(|(old, new)| old == new).count();
    let new = paint(WARNING, if after.is_empty() { "dropped".to_owned() } else { clipped(after, same) });
    let place = match before.chars().count() {
        _ if *is_everywhere => "  everywhere".to_owned(),
        ..8 => format!("  in {}", clipped(context, 0)),
        _ => String::new(),
    };
    format!(
        "    {}{} → {new}{}",
        paint(FAINT, format!("{:<8}", format!("{line}:{column}"))),
        clipped(before, same),
        paint(FAINT, place)
    )
}
