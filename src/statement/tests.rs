//! From source to markup and to text, since no reader can be seen without a writer.

use proptest::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::form::StatementForm::{self, Latex, Markdown, Text};
use super::{html, library_checker, terminal};

fn markup(form: StatementForm, source: &str) -> String {
    html::markup(&form.read(source).unwrap(), &mut |_| None).replace(">\n", ">")
}

/// Without its styles.
fn text_within(width: usize, form: StatementForm, source: &str) -> String {
    let styled = format!("m{}", terminal::text(&form.read(source).unwrap(), width));
    let text: String = styled.split("\x1b[").map(|piece| piece.split_once('m').unwrap().1).collect();
    text.trim_end().to_owned()
}

fn text(form: StatementForm, source: &str) -> String {
    text_within(60, form, source)
}

#[test]
fn nothing_in_a_formula_is_markdown() {
    assert_eq!(
        text(Markdown, "|a|b|\n|-|-:|\n|$|a_i - a_j|$|7|"),
        "a         │ b\n──────────┼──\n|aᵢ − aⱼ| │ 7"
    );
    for (markdown, wanted) in [
        ("So\n$$\na\n- b\n=\nc\n$$\nholds", "So\n    a − b = c\nholds"),
        (r"$$\begin{cases} 1 \\ 2 \end{cases} - x$$", "    {1; 2} − x"),
        ("$$\na\n\n    + b\n$$", "    a + b"),
        ("> $$\n> a\n> > b\n> $$", "│     a > b"),
        ("- $a*b$ and $c*d$, $x_1$ or $y_2$", "• a ∗ b and c ∗ d, x₁ or y₂"),
        ("$$$n$$$$$$m$$$ and $$$$$$k$$$$$$", "nm and\n    k"),
        ("\\(a<b\\), $ n $ and $\\text{if $x$}$", "a < b, n and if x"),
        ("\\begin{align*}\na &= 1 \\\\\nbc &= 2\n\\end{align*}", "    a  = 1\n    bc = 2"),
        ("$\\def\\twice#1{2#1}$So $\\twice{n}$", "So 2n"),
        (r"$\begin{cases} a &lt; b &amp; c \end{cases}$", "{a < b  c}"),
        ("$a$ $...$$b$", "a ...b"),
        ("[a](http://x/$b$)", "a (http://x/$b$)"),
    ] {
        assert_eq!(text(Markdown, markdown), wanted, "{markdown}");
    }
}

#[test]
fn prices_maps_and_code_are_no_formulas() {
    for prose in ["$5 and $6", "$5-$6", "US$5, US$6 or $ 7", "$5/$10/$20", "a $ or a $", ".$.#$", "win $$$"] {
        assert_eq!(markup(Markdown, prose), format!("<p>{prose}</p>"));
    }
    assert_eq!(text(Markdown, "$5 for the $5$th, \\$a\\$ and \\[1\\]"), "$5 for the 5th, $a$ and [1]");
    assert_eq!(text(Markdown, "`$` and `a$b$c`\n\n## Sample\n\n    $a$"), "$ and a$b$c\n\nSample\n\n    $a$");
    assert_eq!(text(Markdown, "```\n$N$ $M$\n$A_1$ ... $A_n$\n```"), "    N M\n    A₁ ... Aₙ");
}

#[test]
fn a_formula_reads_as_text() {
    for (tex, wanted) in [
        (r"1 \le n \leq 2 \cdot 10^{5}, -1 < x = -y", "1 ≤ n ≤ 2⋅10⁵, −1 < x = −y"),
        (r"A_N 2 + a_{b+1}^2 + 2^{2^n}", "A_N 2 + a_{b+1}² + 2^{2ⁿ}"),
        (
            r"\frac{a+1}{2b} + \frac12 x + 1/\frac{a}{b} + {\frac12}^2",
            "(a + 1)/(2b) + (1/2)x + 1/(a/b) + (1/2)²",
        ),
        (r"\sqrt{n} m + \sqrt{a+b} + {n \choose k}", "√n m + √(a + b) + C(n, k)"),
        (r"n \log_2 n + \max(a, b) \bmod 7 \mod p", "n log₂ n + max(a, b) mod 7 mod p"),
        (r"\overline{ab} \cancel{5} \hat x", "a\u{305}b\u{305}5\u{336}x\u{302}"),
        (r"\sum_{i=1}^n |a_i| \in \mathbb{Z}, 100\,000", "∑ᵢ₌₁ⁿ |aᵢ| ∈ ℤ, 100 000"),
        (r"\begin{cases} 1 & x \\[2pt] 2 & y \end{cases}", "{1  x; 2  y}"),
        (r"a := b \and c, u' += n! = 1 \cdot \ldots \cdot n", "a := b ∧ c, u′ += n! = 1⋅…⋅n"),
        (r"\texttt{a^b}", "a^b"),
        (r"\texttt{a_b#} \mbox{ or } a \\ b", "a_b# or a; b"),
    ] {
        assert_eq!(text(Markdown, &format!("${tex}$")), wanted);
    }
}

#[test]
fn what_browsers_lack_of_the_older_mathml_is_left_to_the_style() {
    for (tex, wanted) in [
        (r"\cancel{x}", r#"<mrow class="updiagonalstrike"><mi>x</mi></mrow>"#),
        (r"\mathbf{x}", r#"<mi class="bold" mathvariant="normal">x</mi>"#),
        (r"\overline{x}", r#"<mrow class="overline"><mi>x</mi></mrow>"#),
        (r"n\log n", r#"<mo class="function" lspace="0.17em" rspace="0.17em">log</mo>"#),
        (r"\begin{array}{r|l}1&2\end{array}", r#"<mtd class="right line-right">"#),
    ] {
        let markup = markup(Markdown, &format!("${tex}$"));
        assert!(markup.contains(wanted), "{markup}");
    }
}

#[test]
fn punctuation_stays_on_the_line_of_its_formula() {
    let math = "<math><mrow><mi>n</mi></mrow></math>";
    assert_eq!(
        markup(Markdown, "a ($n$), $n$ b"),
        format!(r#"<p>a <span class="whole">({math}),</span> {math} b</p>"#)
    );
}

#[test]
fn library_checker_escapes_its_subscripts() {
    let filled = library_checker::filled(r"$G\_{k\_1}$", "nowhere".as_ref());
    assert_eq!(text(Markdown, &filled), "G_{k₁}");
}

#[test]
fn a_bad_or_huge_formula_shows_as_its_source() {
    let nested = |open: &str, close: &str, times| format!("{}x{}", open.repeat(times), close.repeat(times));
    let huge = [
        nested("{", "}", 2000),
        nested(r"\sqrt{", "}", 500),
        nested(r"\left(", r"\right)", 249),
        nested(r"\color{red}", "", 499),
        nested(r"\sqrt[", "]x", 499),
        "x+".repeat(5000),
    ];
    let bad = [
        r"\frac{1}",
        r"\frac{a",
        r"\nonesuch",
        r"\begin{alignat}{999999999}",
        r"\message{x}",
        r"\href{a}{b}",
        "a & b",
        r"50% n^2",
    ];
    for tex in huge.iter().map(String::as_str).chain(bad).chain([r"\def\a#1{\a{#1#1}}\a{x}"]) {
        let wanted = format!("<p><code>${}$</code></p>", tex.replace('&', "&amp;"));
        assert!(markup(Markdown, &format!("${tex}$")) == wanted, "{tex:.40}");
    }
}

#[test]
fn only_a_few_tags_and_links_to_the_web_work() {
    for (markdown, wanted) in [
        (
            "10<SUP>9</sup><br />a<sub>i <sup onclick=f()> <!-- c -->",
            "<p>10<sup>9</sup><br>a&lt;sub&gt;i &lt;sup onclick=f()&gt; </p>",
        ),
        ("<br>\n<b>\n\n<div>$a$", "<p><br>&lt;b&gt;\n</p><pre>&lt;div&gt;$a$</pre>"),
        (
            "[a](https://x) [b](javascript:f()) ![c](d.png)",
            "<p><a href=\"https://x\">a</a> b (javascript:f()) [image: c (d.png)]</p>",
        ),
    ] {
        assert_eq!(markup(Markdown, markdown), wanted);
    }
}

#[test]
fn latex_is_set_and_the_rest_stays_as_typed() {
    for (latex, wanted) in [
        ("\\section*{In} a % no\nb\n\nc", "<h2>In</h2><p>a b</p><p>c</p>"),
        (
            "{\\bf a\n\n\\emph{b}} -- \\texttt{--x}",
            "<p><strong>a</strong></p><p><strong><em>b</em></strong> – <code>--x</code></p>",
        ),
        (r#"\$5, <b> \foo{x}{y} G\"odel \ss"#, "<p>$5, &lt;b&gt; \\foo{x}{y} Go\u{308}del ß</p>"),
        (r"\newenvironment{a}[1]{\b}{\c}\Constraints\makebox[1cm]{d}", "<h2>Constraints</h2><p>d</p>"),
        (r"a\\[2pt] b\\ [1, 2]", "<p>a<br> b<br> [1, 2]</p>"),
        (
            r"\begin{itemize}\item a\item[x)] b\end{itemize}",
            r#"<ul><li>a</li><li class="labelled"><span>x)</span><div>b</div></li></ul>"#,
        ),
        (
            r"\begin{tabular}{|p{1cm}|r|}\hline\multicolumn{2}{c}{a}\\[2pt] &b\\\hline\end{tabular}",
            r#"<table><tr><td colspan="2" class="center">a</td></tr><tr><td></td><td class="right">b</td></tr></table>"#,
        ),
        (
            r"\href{javascript:f()}{a} \url{http://x/%20}",
            r#"<p>a (javascript:f()) <a href="http://x/%20">http://x/%20</a></p>"#,
        ),
        ("\\begin{verbatim}\n$a$ %\\end{verbatim}\\verb|}|", "<pre>$a$ %</pre><p><code>}</code></p>"),
        (r"\begin{problem}{Sum}{in}{out}{1 s}{1 MB}\InputFile\end{problem}", "<h1>Sum</h1><h2>Input</h2>"),
        ("$\\frac1$ $open\n\n\\emph{x", "<p><code>$\\frac1$</code> $open</p><p><em>x</em></p>"),
    ] {
        assert_eq!(markup(Latex, latex), wanted);
    }
    let latex = r"\newcommand{\most}{10^5}$n\le\most$, see \ref{a}\begin{figure}[h]\caption{Map}\label{a}\end{figure}";
    assert_eq!(text(Markdown, &Latex.stored(latex)), "n ≤ 10⁵, see 1\n\nFigure 1: Map");
}

#[test]
fn pasted_text_keeps_its_lines_and_signs() {
    let pasted = "1≤n≤2⋅105, a*b*c <b>\n# . #\n- 1  2\n\n~~~\n$$$a_i$$$\n";
    assert_eq!(StatementForm::of("", pasted), Text);
    assert_eq!(text(Markdown, &Text.stored(pasted)), pasted.replace("$$$a_i$$$\n", "aᵢ"));
    assert_eq!(
        ["x\n## Input", "x\n\\section*{Input}"].map(|text| StatementForm::of("", text)),
        [Markdown, Latex]
    );
}

#[test]
fn text_and_tables_are_wrapped() {
    assert_eq!(
        text_within(16, Markdown, "1. one two $a + b + c$\n2. 長い長い長い長い。"),
        "1. one two\n   a + b + c\n2. 長い長い長い\n   長い。"
    );
    let table = "|n|what it says|\n|-|-|\n|1|a b|";
    assert_eq!(text_within(12, Markdown, table), "n │ what it\n  │ says\n──┼─────────\n1 │ a b");
}

#[test]
fn what_nests_or_repeats_without_end_stays_in_proportion() {
    let table =
        |size: usize| format!("{}\n{}\n{}\n", "|a".repeat(size), "|-".repeat(size), "|b\n".repeat(size));
    assert_eq!(markup(Markdown, &table(20)).matches("<td>").count(), 400);
    let repeated = [
        r"\emph{",
        r"\bf ",
        r"\begin{quote}",
        r"\begin{tabular}{c}",
        r"\def\a{\a\a}\a",
        "${",
        r"\(",
        "> ",
        "<sup>",
    ];
    for source in
        repeated.map(|part| part.repeat(3000) + "x").into_iter().chain([table(3000), table(200).repeat(20)])
    {
        for form in [Markdown, Latex] {
            let size = markup(form, &source).len().max(text(form, &source).len());
            assert!(size < 64 * source.len(), "{source:.30}");
        }
    }
}

const PIECES: &str = r#"([{}$%&é漢"\n\[\]\\<>`*|#_^ \x1b]|<img>|</?sup>|!?\[a\]\((javascript:|http://)x"?\)|```\n|\|a\|\n\|:-\|\n|\\(bf|emph|verb|url|href|item|begin|end|def|frac|text|operatorname|color|multicolumn|'|\\|\[)|\{(tabular|itemize|problem|cases|<img>|http://"<img>)\}){0,24}"#;

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_statement_yields_other_tags_than_those_of_prose(source in PIECES) {
        let prose = "p br hr em strong code pre sup blockquote h1 h2 h3 h4 h5 h6 ul li table tr th td a span div";
        for markup in [Markdown, Latex, Text].map(|form| markup(form, &source)) {
            for tag in markup.split('<').skip(1).map(|tag| tag.trim_start_matches('/').split_once('>').unwrap().0) {
                let name = tag.split(' ').next().unwrap();
                prop_assert!(name.starts_with('m') || prose.split(' ').any(|known| known == name), "{tag}");
                prop_assert!(!tag.starts_with("a ") || (tag.starts_with("a href=\"http://") && tag.matches('"').count() == 2));
            }
        }
    }

    #[test]
    fn no_statement_commands_the_terminal_and_prose_fits_it(source in PIECES) {
        for form in [Markdown, Latex] {
            prop_assert!(!text(form, &source).contains(|c: char| c.is_control() && c != '\n'));
        }
        prop_assert!(text_within(14, Text, &source).lines().all(|line| line.width() <= 14));
    }
}
