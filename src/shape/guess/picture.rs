//! Reads the picture of the input that AtCoder's statements have, with its elided values and rows.

use crate::shape::statement::{Section, StatementText, constant, pattern, variable};
use crate::shape::{Field, FieldKind, Part, Sketch};

/// One row: for each value its variable, and for a list its length.
#[derive(Clone)]
struct PictureRow {
    values: Vec<(String, Option<String>)>,
    /// Whether its elements have no space between them, and so are the characters of a string.
    is_joined: bool,
    sentence: usize,
}

fn base(formula: &str) -> &str {
    variable(formula).map_or(formula, |(name, _)| name)
}

fn index(formula: &str) -> &str {
    variable(formula).map_or("", |(_, index)| index)
}

/// How many there are from the element `first` to the element `last`, as `n-1` from `a[2]` to `a[n]`.
pub(super) fn span(first: &str, last: &str) -> Option<String> {
    let (first, last) = (index(first), index(last));
    let (mut from, mut to) = first.split(',').zip(last.split(',')).find(|(from, to)| from != to)?;
    // In `S[11] … S[1W]` and `S[11] … S[H1]`, two indices stand together.
    if let Some((one, other)) = from.split_at_checked(1).filter(|_| !first.contains(',') && from.len() > 1) {
        let other = other.trim_start_matches('*');
        (from, to) = match (to.strip_prefix(one), to.strip_suffix(other)) {
            (Some(rest), _) => (other, rest.trim_start_matches('*')),
            (_, Some(rest)) => (one, rest.trim_end_matches('*')),
            _ => return None,
        };
    }
    let split = pattern!(r"^([^^]*\w|.*\^.*?\w)([-+]\d+)$").captures(to);
    let (stem, shift) = split.as_ref().map_or((to, 0), |found| (&found[1], found[2].parse().unwrap_or(0i64)));
    let Ok(from) = from.parse::<i32>() else { return Some(format!("{to}-({from})+1")) };
    let count = match shift.saturating_add(1 - i64::from(from)) {
        0 => stem.to_owned(),
        shift => format!("{stem}{shift:+}"),
    };
    Some(constant(&count).map_or(count, |count| count.to_string()))
}

impl PictureRow {
    /// None for a row of dots.
    fn new(text: &str, sentence: usize) -> Option<Self> {
        let cells = pattern!(r"[A-Za-z]\w*(\[[^\]]*\])?|…|‹[^›]*›").find_iter(text);
        let mut cells = cells.map(|cell| cell.as_str()).peekable();
        let mut values: Vec<(String, Option<String>)> = Vec::new();
        while let Some(cell) = cells.next() {
            if cell != "…" {
                values.push((cell.to_owned(), None));
                continue;
            }
            let Some(&next) = cells.peek().filter(|next| **next != "…") else { continue };
            let Some(start) = values.iter().position(|(own, length)| {
                base(own) == base(next) && length.is_none() && !index(own).is_empty()
            }) else {
                continue;
            };
            let listed = values.split_off(start);
            let is_listed = |cell: &&str| listed.iter().any(|(own, _)| base(own) == base(cell));
            let ending: Vec<&str> = std::iter::from_fn(|| cells.next_if(is_listed)).collect();
            let last = ending.iter().rfind(|cell| base(cell) == base(next))?;
            let mut names: Vec<&str> = listed.iter().map(|(own, _)| base(own)).collect();
            names.sort_unstable();
            names.dedup();
            let length = span(&listed[0].0, last)
                .map(|length| if names.len() > 1 { format!("{}*({length})", names.len()) } else { length });
            values.push((listed[0].0.clone(), length));
        }
        let is_joined = pattern!(r"\]\*[A-Za-z]+\[").is_match(text);
        (!values.is_empty()).then_some(Self { values, is_joined, sentence })
    }

    fn is_like(&self, other: &Self) -> bool {
        base(&self.values[0].0) == base(&other.values[0].0) && !index(&self.values[0].0).is_empty()
    }

    fn line(&self, is_repeated: bool) -> Part {
        let field = |(own, length): &(String, Option<String>)| {
            if let Some(word) = own.strip_prefix('‹') {
                return Field::new("", FieldKind::words([word.trim_end_matches('›')]));
            }
            let is_alone = self.values.iter().filter(|(other, _)| base(other) == base(own)).count() == 1;
            let variable = match index(own).rsplit(',').next() {
                _ if length.is_some() || is_repeated && is_alone => format!("{}[i]", base(own)),
                Some(last) if is_repeated => format!("{}[{last}]", base(own)),
                _ => own.clone(),
            };
            let field = Field::stated(&variable, self.sentence);
            match length {
                Some(length) if self.is_joined => Field { kind: FieldKind::text(length, "a-z"), ..field },
                _ => Field { lengths: Vec::from_iter(length.clone()), ..field },
            }
        };
        Part::Line(self.values.iter().map(field).collect())
    }
}

/// The parts that rows stand for, where None is a row of dots. `later` is the next picture, which shows a test.
fn parts(rows: &[Option<PictureRow>], later: &[Part]) -> Vec<Part> {
    let Some(dots) = rows.iter().position(Option::is_none) else {
        return rows.iter().flatten().map(|row| row.line(false)).collect();
    };
    let before: Vec<&PictureRow> = rows[..dots].iter().flatten().collect();
    let rest = &rows[dots + rows[dots..].iter().take_while(|row| row.is_none()).count()..];
    let after: Vec<&PictureRow> = rest.iter().map_while(Option::as_ref).collect();
    let are_alike = |one: &[&PictureRow], other: &[&PictureRow]| {
        one.iter().zip(other).all(|(one, other)| one.is_like(other))
    };
    let period = (1..=before.len().min(after.len()))
        .find(|&period| are_alike(&before[dots - period..], &after[..period]));
    let Some(period) = period else { return [parts(&rows[..dots], later), parts(rest, later)].concat() };
    let start =
        dots - period * before.rchunks_exact(period).take_while(|round| are_alike(round, &after)).count();
    let end = period * after.chunks_exact(period).take_while(|round| are_alike(round, &after)).count();

    let first = &before[start].values[0].0;
    let count = span(first, &after[end - period].values[0].0).unwrap_or_default();
    let is_word = base(first).len() > 3 && before[start].values.len() == 1;
    let (keyword, body) = match base(first).to_lowercase() {
        name if is_word && (name.contains("case") || name.contains("test")) => ("tests", later.to_vec()),
        name if is_word && pattern!("quer|event|oper").is_match(&name) => ("repeat", later.to_vec()),
        _ => ("repeat", before[start..start + period].iter().map(|row| row.line(true)).collect()),
    };
    [parts(&rows[..start], later), vec![Part::Block { keyword, count, body }], parts(&rest[end..], later)]
        .concat()
}

pub(super) fn outline(text: &StatementText) -> Option<Sketch> {
    let numbered: Vec<_> =
        text.sentences.iter().enumerate().filter(|(_, own)| own.section == Section::Input).collect();
    let pictures = numbered.split(|(_, own)| !own.is_row).filter(|rows| !rows.is_empty());
    let mut pictures = pictures
        .map(|rows| Vec::from_iter(rows.iter().map(|(index, own)| PictureRow::new(&own.text, *index))));
    let (first, later) = (pictures.next()?, parts(&pictures.next().unwrap_or_default(), &[]));
    let mut parts = parts(&first, &later);
    if let [Part::Line(head), rest @ ..] = &parts[..]
        && let [tests] = &head[..]
        && !later.is_empty()
        && matches!(rest, [] | [Part::Block { keyword: "tests", .. }])
    {
        parts = vec![
            parts[0].clone(),
            Part::Block { keyword: "tests", count: tests.variable.clone(), body: later },
        ];
    }
    Some(Sketch { parts, sums: Vec::new() })
}
