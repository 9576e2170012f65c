//! The prose of a statement in LaTeX. A command that is not known here stays as it was typed.

use super::command_name;
use super::formula::{self, FormulaDisplay};
use crate::base::markup::is_web_address;
use crate::base::markup::{element, escape};

/// Braces and environments that lie deeper than this are text.
const DEEPEST: usize = 32;
/// An empty paragraph parts two runs of text, wherever they lie.
const PARAGRAPH: &str = "<p></p>";
const ROW: &str = "<tr><td>";
/// The longer ones come first.
const LIGATURES: [(&str, &str); 7] =
    [("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("<<", "«"), (">>", "»"), ("~", "\u{A0}")];

#[derive(Clone, Copy, PartialEq)]
enum LatexScope<'a> {
    Braces,
    Environment(&'a str),
}

struct OpenScope<'a> {
    scope: LatexScope<'a>,
    /// The elements that have been started for the rest of it, the innermost last.
    styles: Vec<&'static str>,
    /// The markup that ends it.
    end: String,
}

struct LatexReader<'a> {
    rest: &'a str,
    markup: String,
    open: Vec<OpenScope<'a>>,
}

pub(super) fn markup(latex: &str) -> String {
    let mut reader = LatexReader { rest: latex, markup: String::new(), open: Vec::new() };
    while !reader.rest.is_empty() {
        reader.step();
    }
    while !reader.open.is_empty() {
        reader.close();
    }
    reader.markup
}

/// What a command without arguments stands for, as markup.
fn fixed(command: &str) -> Option<&'static str> {
    Some(match command {
        "dots" | "ldots" => "…",
        "," | " " | "\n" | "quad" | "qquad" => " ",
        "textbackslash" => "\\",
        "newline" => "<br>",
        "par" | "smallskip" | "medskip" | "bigskip" => PARAGRAPH,
        "-" | "noindent" | "centering" | "hline" | "toprule" | "midrule" | "bottomrule" | "newpage"
        | "small" | "footnotesize" | "large" => "",
        // Polygon's headings.
        "InputFile" => "<h2>Input</h2>",
        "OutputFile" => "<h2>Output</h2>",
        "Interaction" => "<h2>Interaction</h2>",
        "Scoring" => "<h2>Scoring</h2>",
        "Example" | "Examples" => "<h2>Examples</h2>",
        "Note" | "Notes" => "<h2>Notes</h2>",
        _ => return None,
    })
}

/// The element that a command puts its argument in.
fn wrapper(command: &str) -> Option<&'static str> {
    Some(match command {
        "problemname" => "h1",
        "section" => "h2",
        "subsection" | "subsubsection" | "paragraph" => "h3",
        "emph" | "textit" | "it" | "em" | "caption" => "em",
        "textbf" | "bf" => "strong",
        "texttt" | "tt" | "t" => "code",
        "underline" => "u",
        "textsuperscript" => "sup",
        "textsubscript" => "sub",
        "text" | "mbox" | "textrm" | "textsc" => "span",
        _ => return None,
    })
}

fn is_table(scope: LatexScope<'_>) -> bool {
    scope == LatexScope::Environment("tabular")
}

impl<'a> LatexReader<'a> {
    fn skip(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// What lies before `end`, or else all that is left. Both are passed.
    fn until(&mut self, end: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    /// The source of the argument in braces that comes next, if one does. Options before it are passed.
    fn argument(&mut self) -> &'a str {
        if self.skip("[") {
            self.until("]");
        }
        if !self.skip("{") {
            return "";
        }
        let mut depth = 1;
        let end = self.rest.find(|character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth == 0
        });
        let argument = self.take(end.unwrap_or(self.rest.len()));
        self.skip("}");
        argument
    }

    fn text(&mut self, text: &str) {
        self.markup += &escape(text);
    }

    fn innermost(&self) -> Option<LatexScope<'a>> {
        self.open.last().map(|open| open.scope)
    }

    fn enter(&mut self, scope: LatexScope<'a>, start: &str, end: &str) {
        if self.open.len() < DEEPEST {
            self.markup += start;
            self.open.push(OpenScope { scope, styles: Vec::new(), end: end.to_owned() });
        } else if scope == LatexScope::Braces {
            self.text("{");
        }
    }

    fn close(&mut self) {
        let Some(OpenScope { scope, styles, end }) = self.open.pop() else { return };
        // The last row's end has begun another.
        if is_table(scope)
            && let Some(before) = self.markup.trim_end().strip_suffix(ROW)
        {
            self.markup.truncate(before.len());
        }
        self.markup.extend(styles.iter().rev().flat_map(|name| ["</", name, ">"]));
        self.markup += &end;
    }

    fn step(&mut self) {
        let start = self.rest;
        if let Some((typed, sign)) = LIGATURES.iter().find(|(typed, _)| self.skip(typed)) {
            return self.text(if self.is_in_code() { typed } else { sign });
        }
        match self.take(start.chars().next().map_or(0, char::len_utf8)) {
            "\\" => self.command(start),
            "$" if self.skip("$") => self.formula(start, "$$", FormulaDisplay::Display),
            "$" => self.formula(start, "$", FormulaDisplay::Inline),
            "%" => {
                self.until("\n");
                self.end_line("");
            }
            "\n" => self.end_line("\n"),
            "{" => self.enter(LatexScope::Braces, "", ""),
            "}" if self.innermost() == Some(LatexScope::Braces) => self.close(),
            "&" if self.innermost().is_some_and(is_table) => self.markup += "<td>",
            other => self.text(other),
        }
    }

    fn is_in_code(&self) -> bool {
        self.open.iter().any(|open| open.styles.contains(&"code"))
    }

    fn end_line(&mut self, space: &str) {
        let blank = self.take(self.rest.len() - self.rest.trim_start().len());
        let is_in_table = self.innermost().is_some_and(is_table);
        self.markup += if blank.contains('\n') && !is_in_table { PARAGRAPH } else { space };
    }

    /// The formula whose first delimiter is at `start`, and has been passed. Without `end`, its paragraph is text.
    fn formula(&mut self, start: &'a str, end: &str, placing: FormulaDisplay) {
        let inside = self.rest;
        while !(self.rest.is_empty() || self.rest.starts_with(end) || self.rest.starts_with("\n\n")) {
            self.skip("\\");
            self.take(self.rest.chars().next().map_or(0, char::len_utf8));
        }
        let tex = &inside[..inside.len() - self.rest.len()];
        let is_closed = self.skip(end);
        let source = &start[..start.len() - self.rest.len()];
        if is_closed { self.markup += &formula::markup(tex, placing, source) } else { self.text(source) }
    }

    /// The command whose backslash is at `start`, and has been passed.
    fn command(&mut self, start: &'a str) {
        let name = self.take(command_name(self.rest).len());
        match name {
            "(" => self.formula(start, "\\)", FormulaDisplay::Inline),
            "[" => self.formula(start, "\\]", FormulaDisplay::Display),
            "%" | "$" | "&" | "#" | "_" | "{" | "}" => self.text(name),
            "\\" if self.innermost().is_some_and(is_table) => self.markup += ROW,
            "\\" => self.markup += "<br>",
            "item" if matches!(self.innermost(), Some(LatexScope::Environment("itemize" | "enumerate"))) => {
                self.markup += "<li>";
            }
            "begin" => self.begin(start),
            "end" => {
                if Some(LatexScope::Environment(self.argument())) == self.innermost() {
                    self.close();
                } else {
                    self.text(&start[..start.len() - self.rest.len()]);
                }
            }
            "verb" => {
                let fence = self.take(self.rest.chars().next().map_or(0, char::len_utf8));
                let code = self.until(fence);
                self.markup += &element("code", code);
            }
            "url" | "href" => {
                let url = self.argument();
                self.link(url, name == "href");
            }
            "includegraphics" | "illustration" => {
                if name == "illustration" {
                    self.argument();
                }
                let file = self.argument();
                self.text(&format!("[image: {file}] "));
            }
            "label" | "vspace" | "hspace" | "cline" => {
                self.skip("*");
                self.argument();
            }
            "footnote" if self.skip("{") => self.enter(LatexScope::Braces, " (", ")"),
            _ => self.styled(name),
        }
    }

    fn link(&mut self, url: &str, has_words: bool) {
        let anchor = format!("a href=\"{}\"", escape(url));
        match (has_words && self.skip("{"), is_web_address(url)) {
            (true, true) => self.enter(LatexScope::Braces, &format!("<{anchor}>"), "</a>"),
            (true, false) => self.enter(LatexScope::Braces, "", &escape(&format!(" ({url})"))),
            (false, true) => self.markup += &element(&anchor, url),
            (false, false) => self.text(url),
        }
    }

    fn styled(&mut self, command: &str) {
        if let Some(markup) = fixed(command) {
            self.markup += markup;
            return;
        }
        let Some(name) = wrapper(command) else {
            self.text(&format!("\\{command}"));
            if self.skip("{") {
                self.enter(LatexScope::Braces, "{", "}");
            }
            return;
        };
        if self.skip("{") || self.skip("*{") {
            self.enter(LatexScope::Braces, "", "");
        }
        // Without braces of its own, as in `{\bf bold}`, it holds to the end of those that it is in.
        if let Some(open) = self.open.last_mut().filter(|open| open.scope == LatexScope::Braces)
            && !open.styles.contains(&name)
        {
            open.styles.push(name);
            self.markup.extend(["<", name, ">"]);
        }
    }

    fn begin(&mut self, start: &'a str) {
        let name = self.argument();
        let (scope, end) = (LatexScope::Environment(name), format!("\\end{{{name}}}"));
        match name.trim_end_matches('*') {
            "equation" | "displaymath" => self.formula(start, &end, FormulaDisplay::Display),
            kind @ ("align" | "gather" | "multline") => {
                let rows = self.until(&end);
                let inner = if kind == "align" { "aligned" } else { "gathered" };
                let tex = format!("\\begin{{{inner}}}{rows}\\end{{{inner}}}");
                self.markup +=
                    &formula::markup(&tex, FormulaDisplay::Display, &start[..start.len() - self.rest.len()]);
            }
            "verbatim" | "lstlisting" => {
                let code = self.until(&end);
                self.markup += &element("pre", code);
            }
            "itemize" => self.enter(scope, "<ul>", "</ul>"),
            "enumerate" => self.enter(scope, "<ol>", "</ol>"),
            "quote" => self.enter(scope, "<blockquote>", "</blockquote>"),
            "tabular" if is_table(scope) => {
                self.argument();
                self.enter(scope, &format!("<table>{ROW}"), "</table>");
            }
            "center" | "figure" | "table" | "example" | "Input" | "Output" => {
                if self.skip("[") {
                    self.until("]");
                }
                let heading = matches!(name, "Input" | "Output").then(|| element("h2", name));
                self.enter(scope, heading.as_deref().unwrap_or(PARAGRAPH), PARAGRAPH);
            }
            // Polygon gives a title, and then the files and limits that the card has already.
            "problem" => {
                let [title, ..] = [(); 5].map(|()| self.argument());
                self.enter(scope, &element("h1", title), "");
            }
            _ => self.enter(scope, &escape(&start[..start.len() - self.rest.len()]), &escape(&end)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn prose_is_set_and_the_rest_stays_as_typed() {
        for (latex, wanted) in [
            ("\\section*{In} a % no\nb\n\nc", "<h2>In</h2> a b<p></p>c"),
            (r"{\bf a \emph{b}} -- \texttt{--x}", "<strong> a <em>b</em></strong> – <code>--x</code>"),
            (r"\$5 and \$6, 1 <b> \foo{x}", r"$5 and $6, 1 &lt;b&gt; \foo{x}"),
            (r"\begin{itemize}\item a\item b\end{itemize}", "<ul><li> a<li> b</ul>"),
            (
                r"\begin{tabular}{|p{1cm}|}a&b\\\hline c\\ \end{tabular}",
                "<table><tr><td>a<td>b<tr><td> c</table>",
            ),
            (
                r"\href{javascript:f()}{a} \url{http://x/}",
                r#"a (javascript:f()) <a href="http://x/">http://x/</a>"#,
            ),
            ("\\begin{verbatim}$a$ %\\end{verbatim}", "<pre>$a$ %</pre>"),
            (
                r"\begin{problem}{Sum}{in}{out}{1 s}{1 MB}\InputFile\end{problem}",
                "<h1>Sum</h1><h2>Input</h2>",
            ),
            ("$\\frac1$ $open\n\n\\emph{x", "<code>$\\frac1$</code> $open<p></p><em>x</em>"),
        ] {
            assert_eq!(markup(latex), wanted);
        }
    }

    #[test]
    fn braces_without_end_nest_no_deeper_than_the_bound() {
        let markup = markup(&r"\emph{".repeat(10_000));
        assert_eq!([markup.matches("<em>").count(), markup.matches("</em>").count()], [DEEPEST; 2]);
    }

    #[test]
    fn every_kind_of_delimiter_makes_a_formula() {
        let markup = markup(
            r"$a\$$ \(b\) $$c$$ \[d\] \begin{equation}e\label{x}\end{equation} \begin{align}f&=g\nonumber\end{align}",
        );
        let [inline, display] =
            ["inline", "block"].map(|kind| markup.matches(&format!("=\"{kind}\"")).count());
        assert_eq!((inline, display), (2, 4), "{markup}");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_statement_panics_or_yields_other_tags_than_those_of_prose(
            latex in r#"([{}$%&é"\n\[\\]|<img>|\\(bf|emph|verb|url|href|item|begin|end|\\|\[)|\{(tabular|itemize|problem|<img>|http://"<img>)\}){0,20}"#,
        ) {
            let prose = "p br em strong code h1 ul li table tr td a";
            for tag in markup(&latex).split('<').skip(1).map(|tag| tag.trim_start_matches('/')) {
                let (tag, _) = tag.split_once('>').unwrap();
                let is_link = tag.starts_with("a href=\"http://") && tag.matches('"').count() == 2;
                prop_assert!(is_link || tag.starts_with('m') || prose.split(' ').any(|known| known == tag), "{tag}");
            }
        }
    }
}
