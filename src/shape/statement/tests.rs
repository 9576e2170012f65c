use proptest::prelude::*;

use super::*;

/// The comparisons that a statement makes itself, as in `1<=n n<5`.
fn comparisons(statement: &str) -> String {
    let spelled =
        |relation: &Relation| format!("{}{}{}", relation.left, relation.kind.sign(), relation.right);
    let relations = StatementText::read(statement).relations;
    let is_chained = statement.contains(['≤', '<', '\\', '&', '≥']);
    let own = relations.iter().filter(|own| own.distance == 0 || !is_chained && own.distance < IMPLIED);
    own.map(spelled).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_way_of_writing_a_bound_gives_the_same_comparisons() {
    for statement in [
        r"$1 \le a_i \leq 2 \cdot 10^5$",
        "$$$1\\le a _ {i}\n\\leqslant 2\\times10^{5}$$$",
        r"\(1 \le a\_i \le 2\*10^5\)",
        "## Input\n<span>1 &le; *a*<sub>*i*</sub> &#8804; 2·10<sup>5</sup></span>",
        "# Sum\n<p><span>1 &le; <i>a</i><sub><i>i</i></sub> &#8804; 2·10<sup>5</sup></span></p>",
        "# Sum\n<h3>Constraints</h3>\n<ul>\n\t<li><code>1 &lt;= a[i] &lt;= 2 * 10<sup>5</sup></code></li>\n</ul>",
        "# Sum\n<div class=\"part\"><p><var>1 \\le a_i \\le 2 \\times 10^5</var></p></div>",
        "1 ≤ aᵢ ≤ 2×10⁵",
        "the values (1≤ai≤2⋅105) follow",
        "the values (1≤𝑎𝑖≤2⋅105\n) follow",
        "the values (1≤ai≤2⋅1051≤ai≤2⋅105) follow",
        "• 1 ≤ ai ≤ 2 · 10\n5\n, as the ex-\nample shows",
        "1≤a \ni\n\u{200b}\n ≤2×10 \n5\n ",
        "## Constraints\n- `1 <= a[i] <= 2 * 10^5`",
    ] {
        assert_eq!(comparisons(statement), "1<=a[i] a[i]<=2*10^5", "{statement}");
    }
    for number in [r"200\,000", r"200 \, 000", "200{,}000", "200,000", "200 000", "200\u{2009}000"] {
        assert_eq!(comparisons(&format!(r"$\ell \le {number}$")), "l<=200000", "{number}");
    }
}

#[test]
fn chains_lists_and_words_give_their_comparisons() {
    for (statement, expected) in [
        (r"$1 \le a, b \le n, a \ne b$", "1<=a 1<=b a<=n b<=n a!=b"),
        (r"$m, 0 \le m \le \frac{n(n-1)}{2}$", "0<=m m<=((n*(n-1))/2)"),
        (r"$0 < x_1 < \dots < x_k < 10^{100}$", "x[i]<x[i+1] 0<x[i] x[i]<10^100"),
        ("## Input\nn <= 2*10^5, m <= 3*10^5", "n<=2*10^5 m<=3*10^5"),
        ("1 ≤ n ≤ 100, 1 ≤ k ≤ 1000, k ≥ n", "1<=n n<=100 1<=k k<=1000 n<=k"),
        ("Each value lies between 0 and 10^9.", "?<=10^9 0<=?"),
        ("It has at most 1000 lowercase letters.", "|?|<=1000"),
        ("$K$ is at least $2$ and at most $50$.", "2<=K K<=50"),
        ("$A$ は $2$ 以上 $100$ 以下の整数", "2<=A A<=100"),
        ("There is at most one road, with at most 6 digits after the point.", ""),
    ] {
        assert_eq!(comparisons(statement), expected, "{statement}");
    }
}

#[test]
fn text_from_a_pdf_gets_its_signs_and_indices_back() {
    for (statement, expected) in [
        ("1 ≤ Ui 6= Vi", "1<=U[i] U[i]!=V[i]"),
        ("1 ≤ Ui \u{338}= Vi", "1<=U[i] U[i]!=V[i]"),
        ("0 ≤ Ti < Ti+1", "0<=T[i] T[i]<T[i+1]"),
        ("0 ≤ Gi,j ≤ N×(N−1)\n2\n, always", "0<=G[i,j] G[i,j]<=N*(N-1)/2"),
        ("0 ≤ Amin, Amax ≤ 9", "0<=Amin 0<=Amax Amin<=9 Amax<=9"),
    ] {
        assert_eq!(comparisons(statement), expected, "{statement}");
    }
    let pages = "Spring Open 2031 Finals\nn ≤ 9 is guar-\nanteed.\nSpring Open 2031 Finals\n";
    assert_eq!(StatementText::read(pages).sentences.pop().unwrap().shown, "n ≤ 9 is guaranteed.");
}

#[test]
fn each_promise_is_a_sentence() {
    let sentences = StatementText::read("You may assume that it rains, and that it ends.").sentences;
    let shown = Vec::from_iter(sentences.iter().map(|own| &*own.shown));
    assert_eq!(shown, ["You may assume that it rains.", "You may assume that it ends."]);
}

#[test]
fn constants_are_those_before_the_examples() {
    let statement = "Years that 400 divides, modulo $10^9+7$.\n\nInput\n\nA year $y$ ($y \\le 3\\,000$).\n\nExample\n\n1999\n";
    assert_eq!(StatementText::read(statement).constants(), [400, 3000, 1_000_000_007]);
}

#[test]
fn an_accent_of_its_own_does_not_cut_its_word() {
    let sentences = StatementText::read("The cafe\u{301}s number $n$.").sentences;
    assert!(sentences[0].text.contains("cafes"), "{}", sentences[0].text);
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 100, ..crate::seeded() })]

    #[test]
    fn any_markup_gives_sentences_whose_formulas_are_whole(statement in r#"([a-c1²𝑛é$_^(){}|,.≤<`'"\n\\ -]|\\le|\\frac|<sub>|Input\n|…){0,40}"#) {
        for sentence in StatementText::read(&statement).sentences {
            prop_assert_eq!(sentence.formulas().count(), sentence.text.matches('⟨').count());
        }
    }
}
