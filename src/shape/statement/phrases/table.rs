//! The phrases that have another, usual form.

/// A pattern, and what stands in place of it.
type Phrase = (&'static str, &'static str);

/// In the order in which they are applied.
pub(super) const PHRASES: &[&[Phrase]] =
    &[MARKS, ASSURANCES, LINES, STRINGS, ORDER, LIMITS, RANGES, COMPARISONS, REMAINDERS, LISTS];

/// Spelling, punctuation and stray signs.
const MARKS: &[Phrase] = &[
    ("⟩ , ≤", "⟩ ≤"),
    (r"[$€£] ⟨", "⟨"),
    (r"\b(integers?|numbers?|strings?) : ⟨", "$1 ⟨"),
    ("⟩ - (and|or) ⟨", "⟩ $1 ⟨"),
    (
        r"(?:an? )?(\S+ )?letters? (?:between|from) ‹[Aa]› (?:and|to) the (⟨\w⟩) (?:[-':] )?th letter (?:in|of) the alphabet",
        "one of the first $2 ${1}letters",
    ),
    (r"(⟨\d⟩) (?:- )?(?:st|nd|rd|th) (type|kind)", "$2 $1"),
    (r"(\( )?⟨[^⟩]*⟩ (\) )?([-':] )?th\b|\b[a-z][-']th\b|⟨[^⟩]*\^th⟩", "ith"),
    (r"⟨0\*s⟩", "zeros"),
    (r"\bexeed", "exceed"),
    (r"([(,;] )- ⟨(\d)", "$1⟨-$2"),
    (r"\( (⟨[^⟩]*[-+][^⟩]*⟩) \) ([a-z]+s)\b", "$1 $2"),
    (r"\b(min|max) \( ⟨(\S*)⟩ , ⟨(\S*)⟩ \)", "⟨$1($2,$3)⟩"),
    (r"⟨\(([^()⟩]*)\)⟩", "⟨$1⟩"),
    (r"\bprimes numbers", "prime numbers"),
    (r"\b(and|to|between|from) \+ ⟨", "$1 ⟨"),
    (r"⟨(-?\d{1,3})⟩ ⟨(000)⟩(?: ⟨(000)⟩)?(?: ⟨(000)⟩)?", "⟨$1$2$3$4⟩"),
    (r"\bforth (line|row)", "fourth $1"),
];

/// The ways of promising something.
const ASSURANCES: &[Phrase] = &[
    (r"\bcan (always )?be reached\b", "is reachable"),
    ("it is always the case that", "it holds that"),
    (r"\balways ((be )?(between|at most|at least ⟨|less than ⟨))", "$1"),
    (r"^(?:also (?:, )?)?(?:it(?:'s| is) (?:also )?)?guaranteed (?:, )?(?:that )+", "it is guaranteed that "),
    (
        r"^(?:it(?:'s| is)|you are) guaranteed (?:that )?(⟨|(?:the|no|there|all|each|every) )",
        "it is guaranteed that $1",
    ),
    (
        r"^((?:all|each|every|the) (?:[^ ,]+ ){1,4}|⟨\S*⟩ )(is|are) guaranteed to be",
        "it is guaranteed that $1$2",
    ),
    (r"\bwill always be possible to", "is possible to"),
    (r"^(it is guaranteed that ⟨\w\[\w\]⟩) (?:equals(?: to)?|is(?: equal to)?) (?:zero|⟨0⟩)", "$1 = ⟨0⟩"),
    (r"\bgraphs are trees", "graph is a tree"),
];

/// The ways of speaking of lines.
const LINES: &[Phrase] = &[
    (r"^each of them (contains|has) ((?:an?|one|two|three|four) (?:\S+ )?integers?)", "each line $1 $2"),
    (r"\b(follows|comes) line\b", "$1 a line"),
    (r" and continues with\b", " , followed by"),
    (r"^the input ((?:contains|has) [^.⟨]*) [io]n the (first|only) line", "the $2 line $1"),
    (r"^on the (first|second|third|fourth|next|last) row ,", "on the $1 line ,"),
    (
        r"\b(a|one|first|second|third|next|last) row ((?:of (?:the )?input |of (?:each|the) test (?:case )?)?(?:contain|with|consist))",
        "$1 line $2",
    ),
    (r"\b(next|following) (⟨[a-zA-Z]\S*⟩)(?: line\b|( each contain))", "$1 $2 lines$3"),
    (r"⟩ (?:pairs|groups|blocks) of (?:two |three )?lines", "⟩ lines"),
];

/// Letters and lengths.
const STRINGS: &[Phrase] = &[
    (r"(‹\w›) — (‹\w›)", "$1 - $2"),
    (r"⟨([aA])⟩ [—-] ⟨([b-zB-Z])⟩|⟨(a)-(z)⟩|⟨(A)-(Z)⟩", "‹$1$3$5› - ‹$2$4$6›"),
    (r"\b(digits (?:\( )?)⟨0⟩ [—-] ⟨9⟩", "$1‹0› - ‹9›"),
    (r"\b(?:large|big) ((?:english |latin )?letter)", "uppercase $1"),
    (r"\b(string (?:⟨\S*⟩ )?)of size\b", "${1}of length"),
    (r"\b(?:integer|number) whose length (?:is|equals)(?: exactly)? (⟨[a-zA-Z]⟩)", "string of $1 digits"),
    (r"\( (?:the )?length of (?:the string )?⟨(\S*)⟩ \) ([≤<])", "⟨|$1|⟩ $2"),
    (r"^(⟨\S*⟩ is) an? (\S+ )?(?:english|latin) letter \.$", "$1 a string of ⟨1⟩ ${2}letters ."),
    (
        r"\b(?:integer|number) (⟨\w⟩) (?:, )?(?:written )?in (?:the |its )?binary (?:notation|form|representation)",
        "binary string $1",
    ),
    (r"\b(?:digits|characters|symbols) [⟨‹]0[⟩›] (?:and|or) [⟨‹]1[⟩›]", "characters ‹0› or ‹1›"),
    (r"(⟨\w+⟩) first ((?:\S+ ){0,2}letters)", "first $1 $2"),
    (
        r"binary (?:number|integer) ⟨(\w)⟩ \( ⟨[01]⟩ ≤ ⟨\w⟩ < ⟨2\^(\d+)⟩",
        "binary string ⟨$1⟩ ( ⟨1⟩ ≤ ⟨|$1|⟩ ≤ ⟨$2⟩",
    ),
    (r"(⟨[a-zA-Z]⟩) - digit (?:integer|number)\b", "string of $1 digits"),
    (r"number of digits (?:of|in) (?:the )?(?:number |integer )?(⟨[a-zA-Z]⟩) is\b", "length of $1 is"),
    (r"\bone or two (letters|characters)", "⟨1⟩ to ⟨2⟩ $1"),
    (r"⟨(\w+)⟩ \[ ⟨[01]⟩ … ⟨([a-zA-Z]+)(?:-1)?⟩ \]", "⟨$1⟩ of length ⟨$2⟩"),
    (
        r"\b(string|word) (?:⟨\w⟩ = )?⟨(\w)\[1\]⟩ (?:⟨\w\[\d\]⟩ )*… ⟨\w\[([a-zA-Z]+)\]⟩",
        "$1 ⟨$2⟩ of length ⟨$3⟩",
    ),
];

/// Order and repetition.
const ORDER: &[Phrase] = &[
    (r"\b(?:no|not) more than (one|once|twice)\b", "at most $1"),
    (r"\bstrictly ((?:in|de)creas)es?\b", "are strictly ${1}ing"),
    (r" and not necessarily (?:sorted|in [a-z ]*order) \.", " ."),
    (
        r"there (?:is no|are no|do(?:es)? not exist)(?: [a-z]+){0,3} (?:⟨1⟩ ≤ )?⟨i⟩ [,≠<] ⟨j⟩ [^.]*?such that ⟨(\w)\[i\]⟩ = ⟨\w\[j\]⟩ ([.)])",
        "all ⟨$1[i]⟩ are distinct $2",
    ),
    (
        r"\bthere will (?:be no|not be(?: any)?) ((?:self|duplicate|repeated|multiple|parallel)\b|\S+ from )",
        "there are no $1",
    ),
    (r"\bnor (?:will there be|is there) more than one", "and there is at most one"),
    (r"(\bno two (?:\S+ ){1,5}(?:at|in|on)) one (point|cell|square|place|position)", "$1 the same $2"),
    (r"\bexists (at most one)", "is $1"),
    (r"(tuple|pair)( \( ⟨\S*⟩ , ⟨\S*⟩ \))? is present in", "pair$2 occurs in"),
    (
        r"each (?:of the (?:numbers|integers)|number|integer) (?:from |between )?(⟨[01]⟩) (?:(?:, ⟨\d⟩ )?, … ,|to|through|and) (⟨\S*⟩) (?:appears|occurs) exactly once",
        "all the values are distinct , and between $1 and $2",
    ),
    (
        r"\bthe ((?:numbers|integers) (?:from )?⟨[01]⟩ (?:to|through) ⟨\S*⟩) (?:, )?in (?:some|any|arbitrary) order",
        "a permutation of the $1",
    ),
    ("exactly one time", "exactly once"),
    (r"\b(?:with no|without(?: any)?) (?:repetitions?|repeats|duplicates)\b", "all distinct"),
    (
        r"for (?:all|each|every) ⟨[ij]⟩ [^;.]*there (?:is|exists) (?:an?|exactly one) [^;.]*such that ⟨(\w)\[\w\]⟩ = ⟨[ij]⟩ \.",
        "each value appears at least once in ⟨$1[i]⟩ .",
    ),
];

/// Bounds on one side.
const LIMITS: &[Phrase] = &[
    (r"\bno ((?:\S+ ){1,6})(?:may|can) exceed", "no ${1}exceeds"),
    (r"\bnever (?:may|can) exceed", "does not exceed"),
    // What may exceed a limit has none.
    (r" \( [^()]*\b(?:may|can|might|could) exceed[^()]*\)", ""),
    (r" , (?:but|and|though|while) [^,;]*\b(?:may|can|might|could) exceed[^,;]* \.$", " ."),
    (r"\bthere (?:are|will be) not? more than ⟨", "there are at most ⟨"),
    (r"\b(?:will )?not be over ⟨", "is at most ⟨"),
    (r"\b(most|than|exceeds?) that of ⟨", "$1 ⟨"),
    // A sign with nothing to its left is read out.
    (r"(\b(?:and|is|are|be|all)|\() ≤", "$1 at most"),
    (r"\b(and|is|are|be|all) ≥", "$1 at least"),
];

/// Bounds on both sides.
const RANGES: &[Phrase] = &[
    (r"\bat least one (?:(?:letter|character) )?and (?:at most|no more than) ⟨", "between ⟨1⟩ and ⟨"),
    (r"^(⟨\S*⟩) (?:is|=) (?:one of )?(⟨\d⟩) , ⟨\d⟩ , … (?:, )?(?:or |and )?(⟨\S*⟩)( \.)?$", "$2 ≤ $1 ≤ $3 ."),
    (r"(\bsum\b.* is) not less than (⟨\S*⟩) and not (?:greater|more) than", "$1 between $2 and"),
    (r"(\bsum\b.* is) not? less than ⟨", "$1 at least ⟨"),
    (r"([≤<] )⟨2\*pi⟩", "${1}⟨6.283185⟩"),
    (r"([≤<] )⟨pi⟩( [).,;])", "${1}⟨3.141592⟩$2"),
    (r"⟨-pi⟩( [≤<])", "⟨-3.141592⟩$1"),
    (r"\bis ⟨1⟩ if ([^;.]*), and ⟨0⟩ (?:otherwise|if not)", "is between ⟨0⟩ and ⟨1⟩ , by whether $1"),
    (r"(\bno .*|not )(?:less|fewer) than (\S+) n?or more than", "${1}between $2 and"),
    (r"\b(range|interval|length(?: of)?) (?:⟨(\d+)⟩ — ⟨(\d+)⟩|⟨(\d+)-(\d+)⟩)", "$1 ⟨$2$4⟩ to ⟨$3$5⟩"),
    (r"⟨([1-9])(?:-|⟩ [—-] ⟨)(\d+)⟩ ((?:\S+ ){0,2}(?:characters|letters))", "⟨$1⟩ to ⟨$2⟩ $3"),
    (
        r"(?:at most|no more than) (⟨\S*⟩) and (?:at least|no (?:fewer|less) than) (⟨\S*⟩)",
        "between $2 and $1",
    ),
    (
        r"(⟨\S*⟩) is either (⟨\S*⟩) (?:, )?or (?:an integer )?between (⟨\S*⟩) and (⟨\S*⟩)",
        "$1 = $2 or $3 ≤ $1 ≤ $4",
    ),
    (r"(⟨\S*⟩) ∈ ⟨-1⟩ , ⟨1⟩ , (?:⟨2⟩ , )?… , (⟨\S*⟩)", "$1 = ⟨-1⟩ or ⟨1⟩ ≤ $1 ≤ $2"),
    ("⟩ up to (and including )?⟨", "⟩ to ⟨"),
    (r"\b(?:belongs? to|lies? in|within) the (?:segment|range|interval) \[", "is in ["),
    (r"\[ (⟨\S*⟩) ; (⟨\S*⟩) \]", "[ $1 , $2 ]"),
    (r"is one of (?:the )?(?:following )?(?:numbers|integers|values) (?:: )?⟨", "is one of ⟨"),
    (r"is either ‹(-?\d+)› or ‹(-\d+)›|is either ‹(-\d+)› or ‹(\d+)›", "is either ⟨$1$3⟩ or ⟨$2$4⟩"),
    (r"from (⟨\S*⟩) (?:up )?to (?:, )?but (?:not including|excluding) (?:, )?(⟨\S*⟩)", "in [ $1 , $2 )"),
    (r"\b(?:in|from) (⟨[-\d]\S*⟩) (?:, )?(?:⟨\d⟩ , )?… (?:, )?⟨", "from $1 to ⟨"),
];

/// Of two values, or of one with zero.
const COMPARISONS: &[Phrase] = &[
    (
        r"(?:either|at least one of) (⟨\S*⟩) (?:or|and) (⟨\S*⟩) (?:is|will be) (?:greater|larger|more) than (⟨\S*⟩)",
        "$1 > $3 or $2 > $3",
    ),
    (
        r"(?:either|at least one of) (⟨\S*⟩) (?:or|and) (⟨\S*⟩) (?:is|will be) (?:positive|non-?zero)",
        "$1 ≠ ⟨0⟩ or $2 ≠ ⟨0⟩",
    ),
    (
        r"((⟨\S*⟩) and (⟨\S*⟩) (?:\( [^()]* \) )?)(?:, )?(?:are |will )?(?:not|never) both (?:be )?(?:zero|⟨0⟩)",
        "$1; $2 ≠ ⟨0⟩ or $3 ≠ ⟨0⟩",
    ),
    (r"⟩ (?:is|will be) (?:always )?(?:strictly )?(?:greater|larger) than ⟨", "⟩ > ⟨"),
    (r"(⟨\S*⟩) (?:and (⟨\S*⟩) are (?:not|never) equal|is (?:not|never) equal to (⟨\S*⟩))", "$1 ≠ $2$3"),
];

/// Divisors, parity and powers.
const REMAINDERS: &[Phrase] = &[
    (r"(?:— )?is (?:the|an?) power of (?:the )?(?:number )?⟨2⟩", "is a power of two"),
    (r"⟩ (?:will (?:always )?be|is always) (?:an )?(even|odd)(?: number| integer)?\b", "⟩ is $1"),
    (r"(⟨\S*⟩) (?:divides|is a (?:divisors?|factor) of) (⟨\S*⟩)", "$2 is divisible by $1"),
    (r"⟩ (?:% (⟨\S*⟩) = ⟨0⟩|= ⟨0⟩ (?:\( )?% (⟨\S*⟩))", "⟩ is divisible by $1$2"),
    (r"⟩ (?:% ⟨2⟩ = ⟨1⟩|= ⟨1⟩ (?:\( )?% ⟨2⟩)", "⟩ is odd"),
    (r"⟨(\w+)⟩ (?:= ⟨([1-9])⟩ (?:\( )?% (⟨\S*⟩)|% (⟨\S*⟩) = ⟨([1-9])⟩)", "⟨$1-$2$5⟩ is divisible by $3$4"),
    (r"⟩ can be (?:represented|written) as ⟨2\^\w⟩", "⟩ is a power of two"),
    (r"⟨(\S*)⟩ and ⟨(\S*)⟩ have the same parity", "⟨$1+$2⟩ is even"),
];

/// A bound is not part of the list that follows it.
const LISTS: &[Phrase] = &[(r"([≤<] ⟨\S*⟩) , (⟨\S*⟩ is )", "$1 ; $2")];
